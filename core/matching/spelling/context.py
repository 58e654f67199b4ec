"""What the rest of the file says of a pair: its rivals, its neighbours, and whether its difference recurs.

All of it comes from a first look at the likely pairs under the preset's own costs. Were it from the user's,
making a swap cheaper could raise a rival, and so lower a chance.
"""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import find, is_first, pack, spread
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.spelling.model import Features, log_odds_of
from namefold.core.matching.spelling.tuning import LINKS_OF_A_SMALL_FILE, NEAR, NEIGHBOURS, THRONG


@dataclass(frozen=True, eq=False)
class FirstLook:
    """Pairs of forms, judged by themselves. `shorter`, `words` and `difference` are as in `Comparisons`."""

    a: Ints
    b: Ints
    chance: Floats
    shorter: Ints
    words: Ints
    difference: Ints

    def part(self, kept: Bools) -> "FirstLook":
        return FirstLook(*(values[kept] for values in vars(self).values()))


class Context:
    def __init__(self, size: int, look: FirstLook, fit: Fit) -> None:
        near = look.chance >= NEAR
        a, b = np.append(look.a[near], look.b[near]), np.append(look.b[near], look.a[near])
        chance = np.tile(look.chance[near], 2)
        fuller = np.append(look.shorter[near] < 0, look.shorter[near] > 0)
        order = np.argsort(pack(a, b))
        a, b, chance, fuller = a[order], b[order], chance[order], fuller[order]
        self._pairs, self._chance = pack(a, b), np.append(chance, np.float32(0))
        self._crowd = np.bincount(a, chance, size).astype(np.float32)

        order = np.argsort(pack(a, ((1 - chance) * 1e6).astype(np.int64)), kind="stable")
        self._neighbour, self._nearness, self._fuller = b[order], chance[order], fuller[order]
        count = np.bincount(a, minlength=size)
        self._start, self._count = np.cumsum(count) - count, np.minimum(count, NEIGHBOURS)
        self._count_habits(look, fit)

    def thronged(self, forms: Ints) -> Floats:
        """From 0 to 1: how surely a form has more variants than the prescreen keeps partners for."""
        return np.interp(self._crowd[forms], THRONG, (0, 1)).astype(np.float32)

    def _count_habits(self, look: FirstLook, fit: Fit) -> None:
        """Each pair of words votes once for its difference, with the best chance that it has anywhere."""
        at = np.flatnonzero(look.difference)
        at = at[np.argsort(look.words[at])]
        starts = np.flatnonzero(is_first(look.words[at]))
        self._voters, self._vote = look.words[at[starts]], np.maximum.reduceat(look.chance[at], starts)
        differences, which = np.unique(look.difference[at[starts]], return_inverse=True)
        votes, turnout = np.bincount(which, self._vote), np.bincount(which)
        self._all_votes = fit.figure("all votes", float(votes.sum())) + LINKS_OF_A_SMALL_FILE
        recurs = turnout > 1
        self._differences = fit.table("differences", differences[recurs])
        self._votes = fit.table("votes", np.append(votes[recurs], [0]))
        self._turnout = fit.table("turnout", np.append(turnout[recurs], [0]))
        self._vote = np.append(self._vote, [0])

    def features(self, look: FirstLook) -> Features:
        one, other = self._side(look.a, look.b), self._side(look.b, look.a)

        def both(name: str) -> tuple[Floats, Floats]:
            return np.maximum(one[name], other[name]), np.minimum(one[name], other[name])

        best, rival, strangers, share = map(both, ("best", "rival", "strangers", "share"))
        at, seen = find(self._differences, look.difference)
        voter, voted = find(self._voters, look.words)
        at, voter = np.where(seen, at, -1), np.where(voted & seen, voter, -1)
        votes, turnout = np.maximum(self._votes[at] - self._vote[voter], 0), self._turnout[at] - (voter >= 0)
        return {
            "first look": log_odds_of(look.chance),
            "behind the best other link": np.maximum(
                log_odds_of(best[0].clip(NEAR)) - log_odds_of(look.chance), 0
            ),
            "behind the second side's": np.maximum(
                log_odds_of(best[1].clip(NEAR)) - log_odds_of(look.chance), 0
            ),
            "best other link": best[0],
            "second side's best other link": best[1],
            "nearer rival": rival[0],
            "further rival": rival[1],
            "more strangers": np.log1p(strangers[0]),
            "fewer strangers": np.log1p(strangers[1]),
            "rival fuller form": one["fuller"] * (look.shorter < 0) + other["fuller"] * (look.shorter > 0),
            "crowding": np.log1p(one["crowd"] + other["crowd"]),
            "best path": both("path")[0],
            "larger share in common": share[0],
            "smaller share in common": share[1],
            "the difference recurs": np.log1p(1000 * votes / self._all_votes),
            "the difference is trusted": (votes - 0.3 * turnout) / (turnout + 5),
        }

    def _side(self, a: Ints, b: Ints) -> dict[str, Floats]:
        """How b stands with the nearest other neighbours of a."""
        pair, at = spread(self._start[a], self._count[a])
        third = self._neighbour[at]
        itself = third == b[pair]
        own = np.bincount(pair[itself], self._nearness[at[itself]], len(a))
        pair, at, third = pair[~itself], at[~itself], third[~itself]
        to_a, to_b = self._nearness[at], self.chance(b[pair], third)
        starts = np.flatnonzero(is_first(pair))

        def over_pairs(step: np.ufunc, values: Floats) -> Floats:
            found = np.zeros(len(a), np.float32)
            found[pair[starts]] = step.reduceat(values, starts)
            return found

        lead = np.maximum(to_a - to_b, 0)
        common, total = over_pairs(np.add, to_a * to_b), over_pairs(np.add, to_a)
        return {
            "best": over_pairs(np.maximum, to_a),
            "rival": over_pairs(np.maximum, lead),
            "fuller": over_pairs(np.maximum, to_a * (to_b < NEAR) * self._fuller[at]),
            "path": over_pairs(np.maximum, np.minimum(to_a, to_b)),
            "strangers": over_pairs(np.add, lead),
            "share": common / (total + 0.5),
            "crowd": np.maximum(self._crowd[a] - own, 0),
        }

    def chance(self, a: Ints, b: Ints) -> Floats:
        """The first look's chance, or 0 if that was slight."""
        at, known = find(self._pairs, pack(a, b))
        return self._chance[np.where(known, at, -1)]
