"""What comparing two forms gives, and the part of it that people and things have in common."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from namefold.core.base.array_steps import numbered, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.project.version_1.engine.forms import Form

_MISSING_DETAIL = 0.3


class Scores(NamedTuple):
    """One entry a pair (a, b).

    `slip` is the cost of differences in spelling, inf for a conflict; `gap` that of what one leaves out.
    `a_short` says that a leaves out something that b has, and `b_short` the reverse.
    """

    slip: Floats
    gap: Floats
    a_short: Bools
    b_short: Bools

    @classmethod
    def of(cls, slip: Floats) -> "Scores":
        return cls(
            slip, np.zeros(len(slip), np.float32), np.zeros(len(slip), bool), np.zeros(len(slip), bool)
        )

    def add(self, at: Ints | slice, part: "Scores") -> None:
        """Count in the scores of another part of the names, for these pairs."""
        self.slip[at] += part.slip
        self.gap[at] += part.gap
        self.a_short[at] |= part.a_short
        self.b_short[at] |= part.b_short


class Scorer(Protocol):
    """Compares the forms of one kind of name. The arrays have one entry a form."""

    fullness: Ints
    """Higher in a form than in any of its short forms."""
    standing: Ints
    """Higher in forms that conflict with more, which therefore make better centres of groups."""
    vague: Bools
    """Forms such as "R. Jones", which many people share."""
    spelled_out: Bools
    """Forms with a forename in full."""

    def candidates(self) -> Iterator[Ints]:
        """Packed pairs of forms worth scoring, in lots that may overlap."""

    def score(self, a: Ints, b: Ints) -> Scores: ...


class Qualifiers:
    """The marks and details of some forms."""

    def __init__(self, forms: Sequence[Form]) -> None:
        self.marks = numbered((form.marks for form in forms), ())[0]
        self._details, self._distinct = numbered((form.details for form in forms), ())
        self.detail_count = np.array(list(map(len, self._distinct)))[self._details]
        # Any detail of a person but a year: "junior", "II".
        self.generation = np.array([any(len(d) != 4 for d in one) for one in self._distinct])[self._details]

    def score(self, a: Ints, b: Ints) -> Scores:
        x, y = self._details[a], self._details[b]
        conflict = self.marks[a] != self.marks[b]
        fewer = np.sign(self.detail_count[b] - self.detail_count[a])
        conflict |= (x != y) & (fewer == 0)
        unsure = np.flatnonzero(~conflict & (fewer != 0) & (x > 0) & (y > 0))
        keys, key = np.unique(pack(x[unsure], y[unsure]), return_inverse=True)
        nested = [self._nested(i, j) for i, j in zip(*unpack(keys), strict=True)]
        conflict[unsure] = ~np.array(nested, bool)[key]
        slip = np.where(conflict, np.inf, 0).astype(np.float32)
        return Scores(slip, np.float32(_MISSING_DETAIL) * (fewer != 0), fewer > 0, fewer < 0)

    def _nested(self, i: int, j: int) -> bool:
        one, other = set(self._distinct[i]), set(self._distinct[j])
        return one < other or other < one
