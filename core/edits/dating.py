"""Which columns hold dates, and when those are, for facets and sorting."""

from weakref import WeakKeyDictionary

import numpy as np

from namefold.core.base.arrays import Floats
from namefold.core.base.progress import still_working
from namefold.core.dates.column import DateSettings, read_column
from namefold.core.dates.reading import Order
from namefold.core.edits.column import MOSTLY, Column

_CELLS_TRIED = 200
# "British, Ipswich 1817–1905 Hastings" has dates in it, and is no date.
_MOST_LETTERS = 12

_holding: WeakKeyDictionary[Column, bool] = WeakKeyDictionary()
_years: WeakKeyDictionary[Column, tuple[Floats, Floats]] = WeakKeyDictionary()


def holds_dates(column: Column) -> bool:
    if column not in _holding:
        cells = column.sample[:: len(column.sample) // _CELLS_TRIED + 1]
        short = [cell for cell in cells if sum(map(str.isalpha, cell)) <= 3 * _MOST_LETTERS]
        letters = [sum(map(str.isalpha, cell)) for cell in cells]
        found = read_column(short) if cells and np.median(letters) <= _MOST_LETTERS else None
        dated = found.read + sum(count for _, count in found.undecided) if found else 0
        _holding[column] = dated > 0 and dated >= MOSTLY * len(cells)
    return _holding[column]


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
