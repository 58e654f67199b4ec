"""The years that each group spans, which tell namesakes apart."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import count_pairs, is_first
from namefold.core.base.arrays import Bools, Ints
from namefold.core.names.mentions import UNKNOWN_YEAR

_SILENCE = 12
"""Years without a row, after which a last few are likelier reprints or misprinted dates than work."""
_STRAYS = 0.03
"""The share of a person's rows, at either end, that may be strays. One row always may."""
_CAREER_ROWS = 5
"""Fewer rows leave long silences by chance."""


@dataclass(frozen=True, eq=False)
class Spans:
    """For each group, its first and last year, or UNKNOWN_YEAR if it has none."""

    first: Ints
    last: Ints

    @classmethod
    def of(cls, group: Ints, year: Ints, count: int) -> "Spans":
        dated = year != UNKNOWN_YEAR
        group, year = group[dated], year[dated].astype(np.int32)
        first = np.full(count, UNKNOWN_YEAR, np.int32)
        first[group] = year
        last = first.copy()
        np.minimum.at(first, group, year)
        np.maximum.at(last, group, year)
        return cls(first, last)

    @classmethod
    def of_careers(cls, group: Ints, year: Ints, count: int, people: Bools) -> "Spans":
        """The same, less the strays of the groups in `people`: a few rows far from all the others."""
        dated = year != UNKNOWN_YEAR
        earliest = int(year.min(initial=0))
        owner, years, rows = count_pairs(group[dated], year[dated] - earliest)
        total = np.bincount(owner, rows, count)[owner]
        before = np.cumsum(rows) - rows
        before -= before[np.searchsorted(owner, owner)]
        fewer = np.minimum(before, total - before)
        cut = ~is_first(owner) & (np.diff(years, prepend=0) >= _SILENCE) & people[owner]
        # One reprint may be catalogued in many parts, so a last year that stands far off is a stray too.
        reprint = (rows == total - before) & (rows == fewer) & (np.diff(years, prepend=0) >= 2 * _SILENCE)
        cut &= ((fewer <= np.maximum(_STRAYS * total, 1)) | reprint) & (total - fewer >= _CAREER_ROWS)
        late = cut & (2 * before >= total)
        start, end = np.zeros(count, np.int64), np.full(count, years.max(initial=0) + 1)
        np.maximum.at(start, owner[cut & ~late], years[cut & ~late])
        np.minimum.at(end, owner[late], years[late])
        kept = (years >= start[owner]) & (years < end[owner])
        return cls.of(owner[kept], years[kept] + earliest, count)
