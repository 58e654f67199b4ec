"""The guard against chaining: two names that a veto parts are not joined by way of a third."""

import numpy as np

from namefold.core.base.array_steps import find, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.spelling.features import compare_forms
from namefold.core.matching.spelling.pairs import NameModel
from namefold.core.matching.spelling.vetoes import any_of, established_words, plain_vetoes


class ChainGuard:
    """Two forms stand for each cluster: the one that conflicts with most, and the commonest."""

    def __init__(self, judge: NameModel, a: Ints, b: Ints) -> None:
        """Forms a[i] and b[i] are linked, so no veto parts them."""
        self._judge, self._linked = judge, np.sort(pack_unordered(a, b))
        profiles = judge.profiles
        self._sternest, self._commonest = np.tile(np.arange(profiles.form_count), (2, 1))
        self._established = established_words(profiles)[profiles.last] & profiles.personal

    def barred(self, leader: Ints, mover: Ints) -> Bools:
        """Which of these joins are refused. The others are taken to be made."""
        profiles = self._judge.profiles
        refused = any_of(plain_vetoes(profiles, self._sternest[leader], self._sternest[mover]))
        a, b = self._commonest[leader], self._commonest[mover]
        # Rare forms are spared the comparison: a slip may be far from its name, and still belong with it.
        at = np.flatnonzero(self._established[a] & self._established[b] & ~refused)
        pairs = pack_unordered(a[at], b[at])
        unknown = ~find(self._linked, pairs)[1]
        if unknown.any():
            refused[at[unknown]] = compare_forms(profiles, *unpack(pairs[unknown]), self._judge.costs).vetoed
        for standing, rank in ((self._sternest, profiles.sternness), (self._commonest, profiles.names.count)):
            higher_ranked = ~refused & (rank[standing[mover]] > rank[standing[leader]])
            standing[leader[higher_ranked]] = standing[mover[higher_ranked]]
        return refused
