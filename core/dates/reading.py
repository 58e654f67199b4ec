"""What a date was read as."""

from enum import StrEnum
from typing import NamedTuple

UNKNOWN_YEAR = 0
LAST_YEAR = 2099
"""A greater number is taken for no year of the common era."""
DEFAULT_CIRCA = 5
"""In years either way: a decade in all, as museums commonly index "c."."""

Day = tuple[int, int, int]
"""Year, month and day. 44 BC is -44, and there is no year 0."""


class Order(StrEnum):
    """How 03/04/1820 is read."""

    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class Habits(NamedTuple):
    """What a column's other cells say of the spellings that could be read in two ways."""

    month_first: bool = False
    short_ranges: bool = False
    """1902-03 is two years, not March."""
    signed: bool = False
    """-1600 is 1600 BC, not "until 1600"."""
    classical: bool = False
    """The word "imperial" is Roman, and "archaic" Greek."""
    serials: bool = True
    """45000 is a spreadsheet's count of days."""


class Reading(NamedTuple):
    """An open end is None. `year` is the one year that stands for the date: see `read_years`."""

    edtf: str
    earliest: Day | None
    latest: Day | None
    year: int
    approximate: bool = False
    uncertain: bool = False
    is_range: bool = False
    """It runs from one date to another, as 1720/1765 does. A century, or a choice of dates, does not."""

    @property
    def cells(self) -> tuple[str, str, str]:
        """The EDTF, the earliest day and the latest, as they are exported."""
        return self.edtf, day_text(self.earliest), day_text(self.latest)


def day_text(day: Day | None) -> str:
    if day is None:
        return ""
    return f"{'-' if day[0] < 0 else ''}{abs(day[0]):04}-{day[1]:02}-{day[2]:02}"
