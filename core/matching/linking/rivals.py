"""Rivals in both files share a chance."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import cheapest
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.assigning import Candidates

_ROUNDS, QUICK_SHARING = 12, 4
"""Of sharing: for the chances that are shown, and for those that are only summed."""
_SUREST = 14
"""Log-odds are held to this, since no model has seen enough errors to tell greater ones apart."""
_A_TIE = 0.9
"""A rival with this share of the best one's chance is as good as it."""


@dataclass(frozen=True, eq=False)
class LinkOdds:
    """Mentions of the first file and of the second, sorted, and their log-odds as if they had no rivals."""

    first: Ints
    second: Ints
    log_odds: Floats

    def only(self, kept: Bools | Ints) -> "LinkOdds":
        return LinkOdds(self.first[kept], self.second[kept], self.log_odds[kept])

    def shared(self, one_to_one: bool, rounds: int = _ROUNDS) -> Candidates:
        """One to one, a row that another wants is less free: Williams and Lau's belief propagation."""
        a, b = self.first, self.second
        odds = offered = np.exp(self.log_odds.clip(max=_SUREST).astype(np.float64))
        for _ in range(rounds * one_to_one):
            claim = odds / (1 + np.bincount(a, offered)[a] - offered)
            offered = odds / (1 + np.bincount(b, claim)[b] - claim)
        return Candidates.by_odds(a, b, offered)


def chosen(found: Candidates, needed: float, one_to_one: bool) -> Bools:
    """The entries that have the chance needed and lead all their rivals. Where two tie, neither is taken."""
    taken: Bools = found.chance >= needed
    for row in (found.asker, found.candidate) if one_to_one else (found.asker,):
        rest, leads = found.chance.copy(), np.zeros(len(row), bool)
        best = cheapest(row, -found.chance)
        rest[best], leads[best] = 0, True
        second = np.zeros(row.max(initial=0) + 1)
        np.maximum.at(second, row, rest)
        taken &= leads & (_A_TIE * found.chance > second[row])
    return taken
