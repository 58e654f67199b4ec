"""Ditto marks: cells that mean "the same as above"."""

import re
from collections.abc import Sequence

# "Do" is a surname too, but far more often a ditto when it stands alone in a cell.
_WORDS = (
    "dº",
    "d°",
    "do",
    "dto",
    "dtto",
    "dito",
    "ditto",
    "detto",
    "idem",
    "id.",
    "ibid",
    "ibidem",
    "desgl",
    "ebenso",
)
_PHRASES = (*_WORDS, "as above", "same as above", "то же")
DITTO_WORDS = frozenset(" ".join(_PHRASES).split())
_WORD = "|".join(map(re.escape, _PHRASES))
_MARK = r"""["“”„″〃]|''|’’|,,"""
_DITTO = re.compile(rf"[-–—\s(\[]*(?:(?:(?:{_WORD})(?!\w)|{_MARK})[-–—\s.)\]]*){{1,4}}", re.IGNORECASE)
_LONGEST = 30


def is_ditto(cell: str) -> bool:
    return len(cell) <= _LONGEST and _DITTO.fullmatch(cell) is not None


def fill_dittos(cells: Sequence[str]) -> list[str]:
    """A column with each ditto mark replaced by the nearest value above it. One with none above stays."""
    dittos = set(filter(is_ditto, set(cells)))
    filled, above = list(cells), ""
    for row, cell in enumerate(cells if dittos else ()):
        if cell in dittos:
            filled[row] = above or cell
        elif cell.strip():
            above = cell
    return filled
