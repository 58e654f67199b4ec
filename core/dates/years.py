"""One year for each cell of a column, and spans of years as they are shown."""

from collections.abc import Sequence

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.dates.cell import read_date, without_century, year_alone
from namefold.core.dates.column import habits_of
from namefold.core.dates.reading import UNKNOWN_YEAR, Habits


def read_years(cells: Sequence[str]) -> tuple[Ints, int]:
    """Give a year a cell (UNKNOWN_YEAR if none), and how many cells were neither blank nor readable.

    A range gives its first year, and a decade or century its middle. A year before Christ is negative.
    """
    known = dict.fromkeys(cells, UNKNOWN_YEAR)
    habits = habits_of(known)[0]
    for cell in known:
        reading = read_date(cell, habits)
        known[cell] = reading.year if reading else year_alone(cell, habits)
    unread = {cell for cell, year in known.items() if year == UNKNOWN_YEAR and cell.strip()}
    years = np.fromiter(map(known.__getitem__, cells), np.int32, len(cells))
    return years, sum(map(unread.__contains__, cells)) if unread else 0


def lacks_century(cell: str) -> bool:
    """Whether a cell is a date such as 6/2/06, which gives no year because it could be in any century."""
    return without_century(cell, Habits()) is not None and read_date(cell, Habits()) is None


def year_span(first: int, last: int) -> str:
    """Years as a catalogue prints them: 1590–94."""
    if first == UNKNOWN_YEAR:
        return ""
    if first < 0:
        start = f"{-first} BC"
        return start if first == last else f"{-first}–{-last} BC" if last < 0 else f"{start}–AD {last}"
    if first == last:
        return str(first)
    return f"{first}–{last % 100:02}" if first // 100 == last // 100 else f"{first}–{last}"
