"""The names of a column of imprints as mentions, with the user's markings laid over them."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import numpy as np

from namefold.core.base.progress import Progress
from namefold.core.mentions.finding import FindSettings, Found, Stretch, unless_blank
from namefold.core.mentions.imprints.column import read_imprints
from namefold.core.mentions.imprints.names import ImprintName, plain


def find_in_imprints(
    cells: Sequence[str], settings: FindSettings, marked: Mapping[int, Sequence[Stretch]], progress: Progress
) -> Found:
    readings = read_imprints(cells, progress)
    by_row: list[Sequence[ImprintName]] = [readings[cell].names for cell in cells]
    for row, stretches in marked.items():
        by_row[row] = _as_marked(cells[row], by_row[row], stretches)
    names = [name for each in by_row for name in each]
    return Found(
        np.repeat(np.arange(len(cells), dtype=np.int64), [len(each) for each in by_row]),
        np.array([name.start for name in names], np.int64),
        np.array([name.end for name in names], np.int64),
        [
            f"{name.relation} {name.spelling}"
            if name.relation and not settings.relations_count
            else name.spelling
            for name in names
        ],
        unless_blank([name.role for name in names]),
        unless_blank([name.relation for name in names]),
        unless_blank([name.address for name in names]),
        tuple(row for row, cell in enumerate(cells) if readings[cell].unclear and row not in marked),
    )


def _as_marked(cell: str, read: Sequence[ImprintName], stretches: Sequence[Stretch]) -> list[ImprintName]:
    """A marked name keeps what was read around it, and a shared surname if its letters are the same."""
    starts = [name.start for name in read]
    names = []
    for start, end, role in sorted(stretches):
        name = ImprintName(start, end, plain(cell[start:end]) or cell[start:end], role)
        if (at := bisect_left(starts, end) - 1) >= 0 and (old := read[at]).end > start:
            spelling = old.spelling if (old.start, old.end) == (start, end) else name.spelling
            # If the user's letters take in the "widow of", it is in the spelling already.
            relation = old.relation if old.start <= start else ""
            name = name._replace(spelling=spelling, relation=relation, address=old.address)
        names.append(name)
    return names
