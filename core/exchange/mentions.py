"""The table of mentions: a row for each name in each cell."""

from collections.abc import Sequence

import numpy as np

from namefold.core.review.groups import Status
from namefold.core.review.state import State
from namefold.core.review.towns import towns_of
from namefold.core.sheets.numbers import with_numbers

_HEADERS = (
    "row",
    "column",
    "text",
    "role",
    "standard",
    "group",
    "chance",
    "relation",
    "address",
    "year",
    "record",
    "town",
)


def mention_table(states: Sequence[State], batch: int) -> list[list[str]]:
    """The table's columns, each under its header, for one batch in these fields, in the sheet's order."""
    lines = sorted(line for state in states for line in _lines(state, batch))
    columns = [[header, *(line[-1][at] for line in lines)] for at, header in enumerate(_HEADERS)]
    columns = with_numbers(columns, ("row", "group", "chance", "year"))
    fixed = _HEADERS.index("chance") + 1
    return columns[:fixed] + [column for column in columns[fixed:] if any(column[1:])]


def _lines(state: State, batch: int) -> list[tuple[int, int, int, tuple[str, ...]]]:
    catalogue, groups = state.catalogue, state.groups
    source = catalogue.batches[batch]
    sheet = source.sheet
    cells = [source.name_cells(column) for column in source.name_columns]
    records = None if source.record_column is None else source.cells(source.record_column)
    named = groups.status[groups.of_mention] != Status.NOT_A_NAME
    mentions = np.flatnonzero((catalogue.batch == batch) & named)
    arrays = catalogue.slot, catalogue.row, catalogue.start, catalogue.end, catalogue.mentions.year
    towns = towns_of(catalogue)
    names, ids = groups.names, groups.id.tolist()
    lines: list[tuple[int, int, int, tuple[str, ...]]] = []
    for mention, slot, row, start, end, year, group, chance in zip(
        mentions.tolist(),
        *(each[mentions].tolist() for each in (*arrays, groups.of_mention, groups.chance)),
        strict=True,
    ):
        column = source.name_columns[slot]
        role, relation, address = (
            texts[mention] if texts else ""
            for texts in (catalogue.role, catalogue.relation, catalogue.address)
        )
        line = (
            str(sheet.row_number(row)), sheet.column_name(column), cells[slot][row][start:end], role,
            names[group], str(ids[group]), f"{chance:.3f}", relation, address,
            str(year or ""),
            records[row] if records else "", towns.names[towns.of_mention[mention]],
        )  # fmt: skip
        lines.append((row, column, start, line))
    return lines
