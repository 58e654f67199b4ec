"""Joining sides, the likeliest two again and again. Each join is judged on all that its sides hold."""

from collections.abc import Callable

import numpy as np

from namefold.core.base.array_steps import distinct, pack_unordered, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.letters.index import mixed

HOPELESS = -4.0
"""A pair with lower log-odds, under 2%, is not looked at again."""
_SURE, _NEARLY_BEST = 5, 0.6
"""A pair waits for its sides' better ones to be joined, unless it is this sure or this near to them."""
_ESTABLISHED = 4
"""A side this many times as large as others is hardly changed by them, and takes in many at once."""
_TURNS = 4

Weigh = Callable[[Ints, Ints, Ints], Floats]
"""From each item's leader and some pairs of leaders to the pairs' log-odds."""


class Joining:
    """`leader` has each item's side, and `height` the log-odds of the weakest join that led it there.

    `known` has bits for the facts that an item states, which a constraint could hold against another.
    """

    def __init__(
        self, leader: Ints, rows: Ints, token: Ints, known: Ints, weigh: Weigh, needed: float
    ) -> None:
        self.leader, self.height = leader, np.full(len(leader), np.inf, np.float32)
        self.rows, self.known = np.bincount(leader, rows, len(leader)), np.zeros(len(leader), np.int64)
        np.bitwise_or.at(self.known, leader, known)
        self._token, self._weigh, self._needed = token, weigh, needed
        self.a, self.b, self.score = np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32)

    def consider(self, keys: Ints) -> None:
        """Weigh these packed pairs of leaders. Those that are still open are replaced."""
        a, b = unpack(distinct(keys))
        a, b = a[a != b], b[a != b]
        score, others = self._weigh(self.leader, a, b), ~np.isin(pack_unordered(self.a, self.b), keys)
        self.a, self.b, self.score = (
            np.r_[old[others], new[score > HOPELESS]]
            for old, new in ((self.a, a), (self.b, b), (self.score, score))
        )

    def join(self) -> None:
        """Until no pair has the log-odds that are needed."""
        while len(good := np.flatnonzero(self.score >= self._needed)):
            still_working()
            mover, target, link = self._next_joins(self.a[good], self.b[good], self.score[good])
            into, height = np.arange(len(self.leader)), np.full(len(self.leader), np.inf, np.float32)
            into[mover], height[mover] = target, self.score[good][link]
            self.height, self.leader = np.minimum(self.height, height[self.leader]), into[self.leader]
            np.add.at(self.rows, target, self.rows[mover])
            np.bitwise_or.at(self.known, target, self.known[mover])
            changed = np.zeros(len(into), bool)
            changed[target] = True
            a, b = into[self.a], into[self.b]
            stale = changed[a] | changed[b]
            self.a, self.b, self.score = a[~stale], b[~stale], self.score[~stale]
            self.consider(pack_unordered(a[stale], b[stale]))

    def _next_joins(self, a: Ints, b: Ints, score: Floats) -> tuple[Ints, Ints, Ints]:
        """Who joins whom in this round, and by which pair. Nobody both moves and is joined."""
        rows, token = self.rows, self._token
        # Ties are broken by what the sides say, so that no other name's rows have a part in it.
        rank = np.empty(len(a), np.int64)
        rank[np.lexsort((b, a, mixed(token[a] + token[b]), score))] = np.arange(len(a))
        a_leads = (rows[a] > rows[b]) | (rows[a] == rows[b]) & (token[a] >= token[b])
        target, mover = np.where(a_leads, (a, b), (b, a))

        def best_of(pairs: Ints) -> Ints:
            best = np.zeros(len(rows), np.int64)
            np.maximum.at(best, a[pairs], rank[pairs])
            np.maximum.at(best, b[pairs], rank[pairs])
            return best

        best = best_of(np.arange(len(a)))
        top = np.sort(score)[np.maximum(best[a], best[b])]
        waiting = np.flatnonzero((score >= _SURE) | (score + _NEARLY_BEST >= top))
        taken, chosen = np.zeros(len(rows), bool), []
        for _ in range(_TURNS):
            left = best_of(waiting)
            now = waiting[(left[a[waiting]] == rank[waiting]) & (left[b[waiting]] == rank[waiting])]
            taken[a[now]] = taken[b[now]] = True
            chosen.append(now)
            waiting = waiting[~taken[a[waiting]] & ~taken[b[waiting]]]
        # Those who state nothing new cannot conflict with each other. One who is counted in a census can.
        small = (rank == best[mover]) & ~taken[mover] & (rows[target] >= _ESTABLISHED * rows[mover])
        small &= (self.known[mover] & ~self.known[target] == 0) & (self.known[mover] >= 0)
        moving = np.zeros(len(rows), bool)
        moving[mover[np.concatenate(chosen)]] = moving[mover[small]] = True
        link = np.concatenate([*chosen, np.flatnonzero(small & ~moving[target])])
        return mover[link], target[link], link
