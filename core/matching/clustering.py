"""The one clusterer, for forms and for people: it joins the likeliest two, again and again."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import distinct, find, pack, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.letters.index import mixed
from namefold.core.matching.spelling.model import chance_of

HOPELESS = -4.0
"""A pair with lower log-odds, under 2%, is not looked at again."""


class Pace(NamedTuple):
    """How many joins are made between two weighings. Strictly one after another would take a round each."""

    sure: float
    """A pair with these log-odds need not wait for its sides' better ones to be joined."""
    nearly_best: float
    """Nor need one that is this near to them."""
    turns: int
    """How often in a round those that are left pair off."""
    crowd: int
    """A side this many times as large as others is hardly changed by them, and takes in many at once."""
    share: float
    """It takes those that have this share of its best one's chance."""


CAREFUL, BRISK = Pace(np.inf, 0, 1, 16, 0.9), Pace(5, 0.6, 4, 4, 0)
"""For forms, which are quick to weigh and may chain; and for the judge's sides, which are not."""

Weigh = Callable[[Ints, Ints, Ints], Floats]
"""From each item's leader and some pairs of leaders to the pairs' log-odds."""


class Clustering:
    """`leader` has each item's side. The side that item i led joined that of `parent[i]` at `joined[i]`.

    `known` has bits for the facts that an item states, which a constraint could hold against another.
    Ties are broken by `token`, a hash of each item, so that other items' coming and going has no say.
    """

    def __init__(
        self,
        leader: Ints,
        rows: Ints,
        token: Ints,
        known: Ints,
        weigh: Weigh,
        pace: Pace = BRISK,
        hopeless: float = HOPELESS,
    ) -> None:
        self.leader, self.parent = leader, leader.copy()
        self.joined, self._floor = np.full((2, len(leader)), np.inf, np.float32)
        self.chance = np.ones(len(leader), np.float32)
        """For each item, that every join which moved it was right."""
        self.rows, self._known = np.bincount(leader, rows, len(leader)), np.zeros(len(leader), np.int64)
        np.bitwise_or.at(self._known, leader, known)
        self._token, self._weigh, self._pace, self._hopeless = token, weigh, pace, hopeless
        self.a, self.b, self.score = np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32)

    def consider(self, keys: Ints) -> None:
        """Weigh those of these packed pairs of leaders that are not under consideration already."""
        keys = distinct(keys)
        self._add(keys[~find(np.sort(pack(self.a, self.b)), keys)[1]])

    def join(self, needed: float, refuse: Callable[[Ints, Ints], Bools] | None = None) -> bool:
        """Until no pair has these log-odds. False if none had. `refuse` is asked before each round."""
        before = self.leader
        while len(good := np.flatnonzero(self.score >= needed)):
            still_working()
            mover, target, link = self._next_joins(self.a[good], self.b[good], self.score[good])
            score, dropped = self.score[good][link], np.zeros(len(self.a), bool)
            if refuse:
                refused = dropped[good[link]] = refuse(target, mover)
                mover, target, score = mover[~refused], target[~refused], score[~refused]
            into, changed = np.arange(len(self.leader)), np.zeros(len(self.leader), bool)
            into[mover], changed[target] = target, True
            self._move(mover, target, score, into)
            a, b = into[self.a], into[self.b]
            stale = changed[a] | changed[b]
            kept = ~stale & ~dropped
            self.a, self.b, self.score = a[kept], b[kept], self.score[kept]
            self._add(distinct(pack_unordered(a, b)[stale & ~dropped]))
        return self.leader is not before

    def _add(self, keys: Ints) -> None:
        a, b = unpack(keys)
        a, b = a[a != b], b[a != b]
        score = self._weigh(self.leader, a, b)
        kept = score > self._hopeless
        self.a, self.b = np.r_[self.a, a[kept]], np.r_[self.b, b[kept]]
        self.score = np.r_[self.score, score[kept]]

    def _move(self, mover: Ints, target: Ints, score: Floats, into: Ints) -> None:
        chance = np.ones(len(into), np.float32)
        chance[mover] = chance_of(score)
        self.chance, self.leader = self.chance * chance[self.leader], into[self.leader]
        # A join is never surer than those that made its parts, so that any cut of the tree is whole.
        floor = np.minimum(score, np.minimum(self._floor[mover], self._floor[target]))
        self.parent[mover], self.joined[mover] = target, floor
        np.minimum.at(self._floor, target, floor)
        np.add.at(self.rows, target, self.rows[mover])
        np.bitwise_or.at(self._known, target, self._known[mover])

    def _next_joins(self, a: Ints, b: Ints, score: Floats) -> tuple[Ints, Ints, Ints]:
        """Who joins whom in this round, and by which pair. Nobody both moves and is joined."""
        rows, token, pace = self.rows, self._token, self._pace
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
        waiting = np.flatnonzero((score >= pace.sure) | (score + pace.nearly_best >= top))
        taken, chosen = np.zeros(len(rows), bool), []
        for _ in range(pace.turns):
            left = best_of(waiting)
            now = waiting[(left[a[waiting]] == rank[waiting]) & (left[b[waiting]] == rank[waiting])]
            taken[a[now]] = taken[b[now]] = True
            chosen.append(now)
            waiting = waiting[~taken[a[waiting]] & ~taken[b[waiting]]]
        # Those who state nothing new cannot conflict with each other. One who is counted in a census can.
        small = (rank == best[mover]) & ~taken[mover] & (rows[target] >= pace.crowd * rows[mover])
        small &= (self._known[mover] & ~self._known[target] == 0) & (self._known[mover] >= 0)
        small &= chance_of(score) >= pace.share * chance_of(top)
        moving = np.zeros(len(rows), bool)
        moving[mover[np.concatenate(chosen)]] = moving[mover[small]] = True
        link = np.concatenate([*chosen, np.flatnonzero(small & ~moving[target])])
        return mover[link], target[link], link
