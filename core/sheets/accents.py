"""A few accented cells, by which a person can see whether a file was read in the right encoding."""

import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse, islice

from namefold.core.sheets.sheet import one_line

_CELLS_PER_COLUMN = 500
_LENGTH = 40
_ACCENT = re.compile(r"[^\x00-\x7f]")


def accented_cells(columns: Iterable[Sequence[str]], count: int = 3) -> list[str]:
    """Short excerpts that between them show the most letters beyond ASCII, if there are any."""
    cells = (
        cell for column in columns for cell in islice(filterfalse(str.isascii, column), _CELLS_PER_COLUMN)
    )
    unseen = {text: set(_ACCENT.findall(text)) for text in map(_excerpt, dict.fromkeys(cells))}
    chosen: list[str] = []
    while len(chosen) < count and any(unseen.values()):
        chosen.append(max(unseen, key=lambda text: len(unseen[text])))
        unseen = {text: letters - unseen[chosen[-1]] for text, letters in unseen.items()}
    return chosen


def _excerpt(cell: str) -> str:
    first = next(_ACCENT.finditer(cell)).start()
    if len(cell) <= _LENGTH or first < _LENGTH // 2:
        return one_line(cell, _LENGTH)
    word = max(cell.rfind(" ", 0, first) + 1, first - _LENGTH // 2)
    return "…" + one_line(cell[word:], _LENGTH)
