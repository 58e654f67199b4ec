"""One of several, or someone else: the one way in which rival candidates share a chance."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import cheapest
from namefold.core.base.arrays import Bools, Floats, Ints

CLEAR_SHARE = 0.75
"""The likeliest candidate is taken only if it has this share of all the candidates' chance: 3 to 1."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each entry is something that asks, one of its candidates, and the chance that it is that one.

    What an asker's chances lack of 1 is the chance of someone else.
    """

    asker: Ints
    candidate: Ints
    chance: Floats

    @classmethod
    def by_odds(cls, asker: Ints, candidate: Ints, odds: Floats) -> "Candidates":
        """`odds` are each candidate's against someone else, as if it had no rival."""
        return cls(asker, candidate, odds / (1 + np.bincount(asker, odds)[asker]))

    def likeliest(self, needed: float) -> tuple["Candidates", Bools]:
        """Each asker's best entry, and whether it has the chance needed and is clear of its rivals."""
        best = cheapest(self.asker, -self.chance)
        found = Candidates(self.asker[best], self.candidate[best], self.chance[best])
        return found, (found.chance >= needed) & (
            found.chance >= CLEAR_SHARE * self.any_of_them()[found.asker]
        )

    def any_of_them(self) -> Floats:
        """By asker."""
        return np.bincount(self.asker, self.chance).astype(np.float64)
