"""Lining up cells that run in parallel: "Lee, A.|Fry, J." beside "engraver|artist"."""

import re
from collections.abc import Sequence

from namefold.core.base.arrays import Ints

_MARKS = ("|", ";", "\n")
# A list of subjects is as long as the list of names now and then, but not this often.
_LEAST_IN_STEP = 0.8


class Lineup:
    """Where the names that start at `start` in these `rows` stand among those of their cell."""

    def __init__(self, names: Sequence[str], separators: Sequence[str], rows: Ints, start: Ints) -> None:
        self._rows: list[int] = rows.tolist()
        self._marks = tuple(dict.fromkeys((*filter(None, separators), *_MARKS)))
        self._listed: dict[int, tuple[int, int]] = {}
        """From a mention that shares its cell to its position there, and the length of the list."""
        if any(separators):
            between = re.compile("|".join(map(re.escape, sorted(filter(None, separators), key=len)[::-1])))
            for mention, (row, at) in enumerate(zip(self._rows, start.tolist(), strict=True)):
                if gaps := [gap.start() for gap in between.finditer(names[row])]:
                    self._listed[mention] = sum(gap < at for gap in gaps), len(gaps) + 1

    def cells(self, column: Sequence[str]) -> list[str]:
        """Each mention's cell, or its own part of it if the column runs in parallel with the names."""
        cells = [column[row] for row in self._rows]
        filled = [(cells[mention], size) for mention, (_, size) in self._listed.items() if cells[mention]]
        for mark in self._marks if filled else ():
            if sum(cell.count(mark) + 1 == size for cell, size in filled) >= _LEAST_IN_STEP * len(filled):
                for mention, (position, size) in self._listed.items():
                    parts = cells[mention].split(mark)
                    cells[mention] = parts[position] if len(parts) == size else ""
                break
        return cells
