"""The years that each group spans, which tell namesakes apart."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.names.mentions import UNKNOWN_YEAR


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
