"""Which columns hold dates, and when those are, for facets and sorting."""

import re
from weakref import WeakKeyDictionary

import numpy as np

from namefold.core.base.arrays import Floats
from namefold.core.base.progress import still_working
from namefold.core.dates.column import DateSettings, read_column
from namefold.core.dates.reading import Habits, Order, Reading
from namefold.core.dates.tokens import tokens_of
from namefold.core.edits.column import MOSTLY, Column, is_number

_CELLS_TRIED = 200
# "British, Ipswich 1817–1905 Hastings" has dates in it, and is no date.
_MOST_LETTERS = 12
_CODE = re.compile(r"[$£€¥%]|^\s*[A-Z]\d|\d ?[x×] ?\d+ ?[a-z]")
_THREE_NUMBERS = re.compile(r"\d+(?:\.\d+){2,}")
_ACCESSION = re.compile(r"\d{4}\.(\d+)\.(\d+)")
_SLIPS, _LATER_MONTHS = 0.05, 0.2
"""Of real days, at most the first share do not exist, and at least the second fall after June."""
_YEAR = re.compile(r"\s*[12]\d{3}(?:\.0)?\s*")

_holding: WeakKeyDictionary[Column, bool] = WeakKeyDictionary()
_years: WeakKeyDictionary[Column, tuple[Floats, Floats]] = WeakKeyDictionary()


def holds_dates(column: Column) -> bool:
    """Bare years alone count as numbers. With a "[1603?]" among them they are dates."""
    if column not in _holding:
        cells = column.sample
        if column.numeric:
            figures = [cell for cell in cells if is_number(cell)]
            are_years = sum(_YEAR.fullmatch(cell) is not None for cell in figures) >= MOSTLY * len(figures)
            _holding[column] = are_years and _share_read([c for c in cells if not is_number(c)]) > 0
        else:
            _holding[column] = _share_read(cells) >= MOSTLY
    return _holding[column]


def _share_read(cells: list[str]) -> float:
    cells = cells[:: len(cells) // _CELLS_TRIED + 1]
    letters = [sum(map(str.isalpha, cell)) for cell in cells]
    if not cells or np.median(letters) > _MOST_LETTERS or _are_accession_numbers(cells):
        return 0
    found = read_column(cells)
    readings = dict(zip(found.texts, found.readings, strict=True))
    # The reader finds a year in "Add. 1850" and "£1200" too. In a column of dates, most cells are no more.
    if 2 * sum(_more_than_a_date(cell, readings[cell]) for cell in cells) >= len(cells):
        return 0
    return (found.read + sum(count for _, count in found.undecided)) / len(cells)


def _are_accession_numbers(cells: list[str]) -> bool:
    """1975.1.23 is a year, a lot and an item. Those are not padded, begin at 1, and run past the calendar."""
    found = [each.groups() for cell in cells if (each := _ACCESSION.match(cell.strip()))]
    if 2 * len(found) < len(cells) or any(lot.startswith("0") for lot, _ in found):
        return False
    lots, items = np.array(found, float).T
    return bool(np.mean((lots > 12) | (items > 31)) > _SLIPS or np.mean(lots > 6) < _LATER_MONTHS)


def _more_than_a_date(cell: str, reading: Reading | None) -> bool:
    if _CODE.search(cell) or (reading and reading.edtf.isdecimal() and _THREE_NUMBERS.fullmatch(cell)):
        return True
    words = (token for token in tokens_of(cell, Habits()) if token.text.isalpha())
    return any(token.unknown for token in words)


def years(column: Column) -> tuple[Floats, Floats]:
    """For each value its first and last day, as years with a fraction. NaN is an open end, or no date."""
    if column not in _years:
        # Which of day and month comes first is not asked here: it changes no year.
        found = read_column(column.values.tolist(), DateSettings(circa=0), lambda *_: still_working())
        if found.undecided:
            found = read_column(found.texts, DateSettings(0, Order.DAY_FIRST), lambda *_: still_working())
        none = (np.nan, 1, 1)
        days = [(*(r.earliest or none), *(r.latest or none)) if r else none * 2 for r in found.readings]
        ends = (np.array(days, float).reshape(-1, 2, 3) - (0, 1, 1)) @ (1, 1 / 12, 1 / 372)
        _years[column] = ends[:, 0], ends[:, 1]
    return _years[column]
