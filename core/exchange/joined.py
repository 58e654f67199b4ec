"""Two linked files as one table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.review.links.standing import NO_LINK, RowLinks
from namefold.core.sheets.numbers import with_numbers
from namefold.core.sheets.sheet import Edits, Sheet

_ROW, _LINKED_ROW, _CHANCE, _STATUS = "row", "linked row", "link chance", "link status"
_MOST_UNCONFIRMED = 0.999
"""Only the user's own links have a chance of 1."""


@dataclass(frozen=True)
class Joining:
    """For each file, the columns left out, and whether its rows without a link are kept."""

    left_out: tuple[Collection[int], Collection[int]] = ((), ())
    unlinked: tuple[bool, bool] = (True, True)


def linked_columns(links: RowLinks, left_out: Collection[int] = ()) -> Edits:
    """What the first file gains: the linked row's number, the chance, and that row's cells."""
    second, (other, chance) = links.catalogue.batches[1].sheet, links.row_partners()
    rows = other.tolist()
    sure = np.zeros(len(rows), bool)
    sure[links.catalogue.row[np.flatnonzero(links.confirmed)]] = True
    chances = np.where(sure, 1, chance.clip(max=_MOST_UNCONFIRMED)).tolist()
    added = [
        (_LINKED_ROW, ["" if row == NO_LINK else str(second.row_number(row)) for row in rows]),
        (_CHANCE, ["" if row == NO_LINK else f"{each:.3f}" for row, each in zip(rows, chances, strict=True)]),
    ]
    for at in _kept(second, left_out):
        cells = [*second.columns[at], ""]
        added.append((f"{second.column_name(at)} (linked)", [cells[row] for row in rows]))
    return Edits({}, added)


def unlinked_rows(links: RowLinks) -> list[int]:
    """Those of the second file. Empty rows are left out."""
    second = links.catalogue.batches[1].sheet
    rows = np.setdiff1d(np.arange(second.row_count), links.row_partners()[0]).tolist()
    return [row for row in rows if any(cells[row] for cells in second.columns)]


def unlinked_table(links: RowLinks) -> list[list[str]]:
    second, rows = links.catalogue.batches[1].sheet, unlinked_rows(links)
    numbers = with_numbers([[_ROW, *(str(second.row_number(row)) for row in rows)]], [_ROW])
    return [
        *numbers,
        *([second.column_name(at), *(cells[row] for row in rows)] for at, cells in enumerate(second.columns)),
    ]


def joined_table(links: RowLinks, joining: Joining) -> list[list[str]]:
    """Columns, each beginning with its header. The second file's rows without a link come last."""
    first, second = (batch.sheet for batch in links.catalogue.batches)
    other, confirmed = (
        links.row_partners()[0],
        {*links.catalogue.row[np.flatnonzero(links.confirmed)].tolist()},
    )
    rows = np.flatnonzero((other != NO_LINK) | joining.unlinked[0]).tolist()
    left = unlinked_rows(links) if joining.unlinked[1] else []
    blank = [""] * len(left)

    def column(header: str, cells: Sequence[str], after: Sequence[str] = blank) -> list[str]:
        return [header, *map(cells.__getitem__, rows), *after]

    numbers, chances, *theirs = linked_columns(links, joining.left_out[1]).added
    status = [
        "only in the first" if partner == NO_LINK else "confirmed" if row in confirmed else "suggested"
        for row, partner in enumerate(other.tolist())
    ]
    own = [column(first.column_name(at), first.columns[at]) for at in _kept(first, joining.left_out[0])]
    counts = [
        column(_ROW, [str(first.row_number(row)) for row in range(first.row_count)]),
        column(*numbers, [str(second.row_number(row)) for row in left]),
        column(*chances),
    ]
    return [
        *with_numbers(counts, (_ROW, _LINKED_ROW, _CHANCE)),
        column(_STATUS, status, ["only in the second"] * len(left)),
        *own,
        *(
            column(*each, [second.columns[at][row] for row in left])
            for each, at in zip(theirs, _kept(second, joining.left_out[1]), strict=True)
        ),
    ]


def _kept(sheet: Sheet, left_out: Collection[int]) -> list[int]:
    return [at for at in range(len(sheet.header)) if at not in left_out]
