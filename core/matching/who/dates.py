"""Dates of birth and the like, brought to one spelling."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache

from namefold.core.base.arrays import Ints
from namefold.core.dates.years import read_years
from namefold.core.mentions.header_words import vocabulary
from namefold.core.names.folding import fold_all
from namefold.core.names.mentions import UNKNOWN_YEAR

WHOLE = len("18200304")
_TIME = re.compile(r"[ t]*\d\d?:\d\d.*")
_PART = re.compile(r"\d+|[^\W\d_]{3,}")
_SERIAL = re.compile(r"-\d{5,6}|\d{5}")
_DAY_ZERO = date(1899, 12, 30)


def read_dates(texts: Sequence[str]) -> tuple[list[str], Ints]:
    """Each text as year, month and day ("18200304"), as a year alone, or as ""; and its year.

    In "04/03/1820" the day comes first, unless more of the column's dates can only be read the other way.
    """
    years = read_years(texts)[0]
    folded = fold_all([text[:60] for text in texts])
    found = [_month_and_day(text, year) for text, year in zip(folded, years.tolist(), strict=True)]
    month_first = sum((month > 12) - (day > 12) for month, day, sure in found if not sure) > 0
    dates = []
    for year, (month, day, sure) in zip(years.tolist(), found, strict=True):
        if month_first and not sure:
            month, day = day, month
        dates.append(
            "" if year == UNKNOWN_YEAR else f"{year:04}{month:02}{day:02}" if day or month else str(year)
        )
    return dates, years


def _month_and_day(text: str, year: int) -> tuple[int, int, bool]:
    """Both are 0 unless both are given. The third says whether they cannot be the other way round."""
    if year > 0 and _SERIAL.fullmatch(text) and int(text) > -_DAY_ZERO.toordinal():
        day = _DAY_ZERO + timedelta(int(text))
        return day.month, day.day, True
    parts, digits = _PART.findall(_TIME.sub("", text) if ":" in text else text), f"{year:04}"
    if len(parts) == 1 and len(whole := parts[0]) == WHOLE and whole.isdecimal():
        parts = (
            [digits, whole[4:6], whole[6:]] if whole.startswith(digits) else [whole[:2], whole[2:4], digits]
        )
    numbers = [int(part) for part in parts if len(part) < 3]
    if len(numbers) == 2:
        return (numbers[0], numbers[1], True) if parts[0] == digits else (numbers[1], numbers[0], False)
    month = next(filter(None, map(_month, parts)), 0)
    return (month, numbers[0], True) if month and len(numbers) == 1 else (0, 0, True)


@cache
def _month(word: str) -> int:
    return next((month for month in range(1, 13) if vocabulary()[f"month_{month}"].fullmatch(word)), 0)
