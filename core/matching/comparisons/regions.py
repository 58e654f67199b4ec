"""The country or county that locates a place or a firm. Only this can part one spelling of such a name."""

import numpy as np

from namefold.core.base.array_steps import distinct, join, pack, unpack
from namefold.core.base.arrays import Bools
from namefold.core.base.fit import Fit
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.texts import Texts
from namefold.core.matching.sides import Pairs
from namefold.core.mentions.evidence import EvidenceColumn

_FEWEST_SHARED, _LEAST_SHARE = 2, 1 / 3
"""Two regions that hold so many of the same names are one region, or one lies in the other."""
_MOST_REGIONS = 30


class Regions(Texts):
    parts_names = True

    def __init__(self, column: EvidenceColumn, cases: Cases, fit: Fit) -> None:
        super().__init__(column, cases, fit)
        at, region, _ = self.values.held(np.arange(len(cases)))
        name, region = unpack(distinct(pack(cases.name[at], region)))
        telling = np.bincount(name)[name] <= _MOST_REGIONS if len(name) else np.zeros(0, bool)
        i, j = join(name[telling], name[telling])
        keys, shared = np.unique(pack(region[telling][i], region[telling][j]), return_counts=True)
        fewer = np.minimum(*(np.bincount(region, minlength=1)[side] for side in unpack(keys)))
        self._overlapping = set(keys[(shared >= _FEWEST_SHARED) & (shared >= _LEAST_SHARE * fewer)].tolist())

    def conflicts(self, pairs: Pairs) -> Bools:
        found, lead = pairs.disjoint(self.values), pairs.tally(self.values).lead
        found &= self._slips(pairs, np.zeros(len(pairs))) == 0
        keys, key = np.unique(pack(lead[pairs.a[found]], lead[pairs.b[found]]), return_inverse=True)
        found[found] = np.array([not self._one(both) for both in keys.tolist()], bool)[key]
        return found

    def _one(self, both: int) -> bool:
        """England and the United Kingdom by their places; "probably Peru" and Peru by their words."""
        words, others = sorted((self._keys[at].split() for at in divmod(both, 1 << 32)), key=len)
        initials = "".join(word[0] for word in others if len(word) > 2)
        abbreviated = len(initials) > 1 and "".join(words).startswith(initials) and len("".join(words)) <= 4
        return both in self._overlapping or set(words) <= set(others) or abbreviated
