"""The names that the user marked by hand in a cell, in place of those that Namefold found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.mentions.finding import Stretch

Cell = tuple[int, int]
"""A row's id and a column's."""


@dataclass(frozen=True)
class Marking:
    """It holds for one cell or, if `cell` is None, for every cell; and only while that reads `text`."""

    text: str
    stretches: tuple[Stretch, ...]
    cell: Cell | None = None


def marked_rows(
    markings: Sequence[Marking], cells: Sequence[str], row_ids: Ints, column_id: int
) -> Mapping[int, Sequence[Stretch]]:
    """The stretches of each marked row of one column. A later marking wins."""
    rows: dict[str, list[int]] = {marking.text: [] for marking in markings}
    for row, cell in enumerate(cells):
        if cell in rows:
            rows[cell].append(row)
    marked: dict[int, Sequence[Stretch]] = {}
    for marking in markings:
        reading = np.array(rows[marking.text], np.int64)
        if marking.cell:
            reading = reading[(row_ids[reading] == marking.cell[0]) & (column_id == marking.cell[1])]
        marked |= dict.fromkeys(reading.tolist(), marking.stretches)
    return marked
