"""Years as evidence that one name was borne by two people."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import count_pairs, run_starts
from namefold.core.base.arrays import Bools, Ints
from namefold.core.names.mentions import UNKNOWN_YEAR

WORKING_LIFE = 45
LONG_GAP = 20


@dataclass(frozen=True, eq=False)
class Spans:
    """For each group, its first and last year (UNKNOWN_YEAR if it has none) and its longest gap."""

    first: Ints
    last: Ints
    gap: Ints

    @classmethod
    def of(cls, group: Ints, year: Ints, count: int) -> "Spans":
        dated = year > UNKNOWN_YEAR
        key, years, _ = count_pairs(group[dated], year[dated])
        first, last, gap = np.zeros((3, count), np.int32)
        if len(key):
            starts = run_starts(key)
            steps = np.r_[0, np.diff(years)]
            steps[starts] = 0
            first[key[starts]] = years[starts]
            last[key[starts]] = np.maximum.reduceat(years, starts)
            gap[key[starts]] = np.maximum.reduceat(steps, starts)
        return cls(first, last, gap)

    @property
    def too_long(self) -> Bools:
        return (self.last - self.first > WORKING_LIFE) | (self.gap >= LONG_GAP)


def split_year(years: Ints) -> int | None:
    """The likeliest first year of a second person, or None if the years cannot be divided."""
    distinct, counts = np.unique(years[years > UNKNOWN_YEAR], return_counts=True)
    if len(distinct) < 2:
        return None
    before = np.cumsum(counts)[:-1]
    # A gap counts for more with many mentions on both sides: one misdated row is not a second career.
    weight = np.diff(distinct) * np.sqrt(np.minimum(before, counts.sum() - before))
    return int(distinct[weight.argmax() + 1])
