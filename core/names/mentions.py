"""Names as they occur: one mention for each name in each cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import numbered
from namefold.core.base.arrays import Ints
from namefold.core.dates.reading import UNKNOWN_YEAR as UNKNOWN_YEAR


@dataclass(frozen=True, eq=False)
class Mentions:
    """`spelling` and `year` have one entry a mention; `spelling` indexes `spellings`.

    `spellings` is sorted, so nothing that is computed from it depends on the order of the rows.
    """

    spellings: list[str]
    spelling: Ints
    year: Ints

    @classmethod
    def of(cls, texts: Sequence[str], years: Sequence[int] | Ints | None = None) -> "Mentions":
        number, found = numbered(texts)
        order = sorted(range(len(found)), key=found.__getitem__)
        place = np.empty(len(found), np.int32)
        place[order] = np.arange(len(found))
        # Fresh copies lie in memory in their order, which makes every later pass over them quicker.
        spellings, spelling = [(found[at] + " ")[:-1] for at in order], place[number]
        year = np.full(len(texts), UNKNOWN_YEAR, np.int32) if years is None else np.asarray(years, np.int32)
        return cls(spellings, spelling, year)

    def __len__(self) -> int:
        return len(self.spelling)

    @cached_property
    def counts(self) -> Ints:
        """How many mentions each spelling has."""
        return np.bincount(self.spelling, minlength=len(self.spellings))
