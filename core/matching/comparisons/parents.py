"""A father or a mother, as a family tree states them. Other parents mean another person."""

from dataclasses import replace

import numpy as np
from rapidfuzz.fuzz import ratio

from namefold.core.base.array_steps import pack, unpack
from namefold.core.base.arrays import Bools
from namefold.core.base.fit import Fit
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.texts import Texts
from namefold.core.matching.sides import Pairs
from namefold.core.mentions.evidence import EvidenceColumn
from namefold.core.names.folding import fold

_ALIKE = 60
"""Whoever is entered twice may have their parents twice, in other spellings: Ann and Hannah score 67."""


class Parents(Texts):
    parts_names = True

    def __init__(self, column: EvidenceColumn, cases: Cases, fit: Fit) -> None:
        super().__init__(replace(column, kind="person"), cases, fit)

    def conflicts(self, pairs: Pairs) -> Bools:
        found, lead = pairs.disjoint(self.values), pairs.tally(self.values).lead
        keys, key = np.unique(pack(lead[pairs.a[found]], lead[pairs.b[found]]), return_inverse=True)
        names = ([self._shown[at] for at in side.tolist()] for side in unpack(keys))
        found[found] = ~np.fromiter(map(_may_be_one, *names), bool, len(keys))[key]
        return found


def _may_be_one(one: str, other: str) -> bool:
    """Whether the first and the last word of the shorter name are both in the longer."""
    few, many = sorted((fold(name).split() for name in (one, other)), key=len)
    return all(
        any(ratio(word, each) >= _ALIKE or word.rstrip(".") == each[0] for each in many)
        for word in (*few[:1], *few[-1:])
    )
