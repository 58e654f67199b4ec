"""The second pass: where someone's housemates are linked, they are looked for in the same household."""

import numpy as np

from namefold.core.base.array_steps import distinct, join, pack, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.assigning import Candidates
from namefold.core.matching.linking.rows import TwoFiles

_LARGEST = 25
"""Those in a larger household, such as a barracks, say little of each other."""
_LIKELY = 0.3
_USUAL_STAYING, _USUAL_LINKS = 0.7, 5
"""In most files this share of linked housemates are still together, which counts as so many links."""


class Households:
    def __init__(self, files: TwoFiles, household: Ints) -> None:
        self._of, size = household, np.bincount(household)[household]
        self._shares = (size > 1) & (size <= _LARGEST) & files.named
        # Among those of one surname, being in this household is less of a coincidence than among all.
        surname = files.family[files.last]
        kin = np.unique(pack(household, surname), return_inverse=True)[1]
        bearers = np.bincount(surname, files.second)[surname]
        self._by_chance = np.maximum(np.bincount(kin)[kin] / (bearers + 2 * size), size / files.second.sum())

    def more_pairs(self, found: Candidates) -> Ints:
        """Packed: everyone with everyone, in each two households that a likely link joins."""
        likely = (found.chance >= _LIKELY) & self._shares[found.asker] & self._shares[found.candidate]
        here, there = unpack(distinct(pack(self._of[found.asker[likely]], self._of[found.candidate[likely]])))
        members = np.flatnonzero(self._shares)
        members = members[np.argsort(self._of[members], kind="stable")]
        pair, one = join(here, self._of[members])
        each, other = join(there[pair], self._of[members])
        return pack(members[one[each]], members[other])

    def log_ratio(self, found: Candidates, fit: Fit | None = None) -> Floats:
        """What the links of the others in its two households add to each pair."""
        a, b = found.asker, found.candidate
        chance = found.chance * (self._shares[a] & self._shares[b])

        def among(one: Ints, other: Ints) -> Floats:
            key = np.unique(pack(one, other), return_inverse=True)[1]
            return np.take(np.bincount(key, chance), key)

        here, there = self._of[a], self._of[b]
        together = (among(here, there) - among(a, there) - among(here, b) + chance).clip(0)
        anywhere = (np.bincount(here, chance)[here] - np.bincount(a, chance)[a]).clip(0)
        with_them, known = together.clip(max=1), anywhere.clip(max=1)
        staying = (chance @ with_them + _USUAL_STAYING * _USUAL_LINKS) / (chance @ known + _USUAL_LINKS)
        if fit:
            staying = fit.figure("linking: housemates who stay", round(float(staying), 6))
        staying = min(staying, 0.98)
        ratio: Floats = 1 - staying * known + staying * with_them / self._by_chance[b].clip(max=1)
        return np.log(ratio)
