"""When the people of a list lived, and how well the year of a row fits each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.dates.column import read_days
from namefold.core.names.mentions import UNKNOWN_YEAR

_WORDS = r"(?:(?:b|d|fl|c|ca|born|died|active|approximately|circa|geb|gest|née?|morte?)\b\.?\s*|[*†])"
_YEAR = r"\d{3,4}(?:/\d{1,4}| or \d{1,4})?\??"
_DATES = re.compile(
    rf"(?<=\S)[\s,]*[\s,(\[]((?:{_WORDS}*{_YEAR}\s*[-–—]\s*(?:{_WORDS}*\d{{1,4}}\??)?"
    rf"|[-–—]\s*{_WORDS}*{_YEAR}|{_WORDS}+{_YEAR}))[)\].]*\s*$",
    re.I,
)
_ACTIVE = re.compile(r"\b(?:fl|active|tätig|actif)\b\D{0,20}(\d{3,4})(?:\D{1,20}(\d{3,4}))?", re.I)
_LONGEST_LIFE, _GROWN_UP, _OLD_AGE, _WORKING_LIFE = 105, 18, 75, 45
_AFTER_DEATH = 2
"""A name lingers for so many years, on what was already under way."""
_UNLIKELY, _FADING_YEARS = 0.03, 4
"""Outside a working life the fit falls by a factor of e in so many years, as far as this."""
_FAR, _ABOUT = 10_000, 10


def without_dates(name: str) -> tuple[str, str]:
    """“Lee, Anne, 1590-1650” as a name and its dates."""
    found = _DATES.search(name) if len(name) < 300 and not name[-5:].isalpha() else None
    return (name[: found.start()], found[1]) if found else (name, "")


def exact_years(cells: Sequence[str]) -> Ints:
    """The year of each date that lies within a decade, and else UNKNOWN_YEAR."""
    days = read_days(cells)
    first, last = days.earliest[:, 0], days.latest[:, 0]
    narrow = (first != UNKNOWN_YEAR) & (last != UNKNOWN_YEAR) & (last - first <= _ABOUT)
    years: Ints = np.where(narrow, (first + last) // 2, UNKNOWN_YEAR)
    return years


def active_years(texts: Sequence[str]) -> Ints:
    """The first and last years of each “fl. 1604-1630”, in two rows."""
    found = (_ACTIVE.search(text[:300]) for text in texts)
    years = [(int(each[1]), int(each[2] or each[1])) if each else (UNKNOWN_YEAR,) * 2 for each in found]
    return np.array(years, np.int64).reshape(-1, 2).T


@dataclass(frozen=True, eq=False)
class Lifetimes:
    """One item an entry, and UNKNOWN_YEAR where it is not given. `first` and `last` bound a "fl."."""

    born: Ints
    died: Ints
    first: Ints
    last: Ints

    def fit(self, entry: Ints, year: Ints, *, outlived: bool) -> Floats:
        """1 for a year in the entry's prime or an unknown one, 0 for an impossible one, and else between.

        `outlived` says that the table names people long after their deaths, as reprints do authors.
        """
        born, died, first, last = (each[entry] for each in (self.born, self.died, self.first, self.last))
        has = [born != UNKNOWN_YEAR, died != UNKNOWN_YEAR, first != UNKNOWN_YEAR]
        earliest = np.select(has, [born - 1, died - _LONGEST_LIFE, first - _WORKING_LIFE], -_FAR)
        latest = np.select(has, [born + _LONGEST_LIFE, _FAR, last + _WORKING_LIFE], _FAR)
        grown = np.where(has[0], born + _GROWN_UP, died - _WORKING_LIFE)
        start = np.select(has[::-1], [first, grown, born + _GROWN_UP], -_FAR)
        end = np.select(has[::-1], [last, died, born + _OLD_AGE], _FAR)
        outside = np.maximum(start - year, (year - end) * (not outlived)).clip(min=0)
        fit = np.maximum(np.exp(-outside / _FADING_YEARS), _UNLIKELY)
        too_late = year > np.where(has[1], died + _AFTER_DEATH, latest)
        fit[(year < earliest) | too_late & (not outlived)] = 0
        return np.where(year == UNKNOWN_YEAR, 1, fit)
