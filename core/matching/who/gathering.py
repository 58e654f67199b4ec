"""Gathering mentions into people, likeliest first. Each join is judged on all that its sides hold."""

import numpy as np

from namefold.core.base.array_steps import distinct, pack_unordered, run_starts, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.who.odds import Odds, People, chance_of
from namefold.core.matching.who.pairs import pairs_by_name

HOPELESS = -4
"""Pairs with lower log-odds are not looked at again."""
_NEAR_THE_BEST = 0.6
_SURE = 6
_ESTABLISHED = 4
_MOST_ROUNDS = 60


def gather(odds: Odds, people: People, a: Ints, b: Ints, score: Floats, needed: float) -> tuple[Ints, Floats]:
    """For each of `people`: the one that leads its person, and the chance that it belongs with that one.

    `score` has the log-odds of the pairs, and a join needs `needed`.
    """
    leader, chance = _rounds(odds, people, a, b, score, needed)
    # Two large halves of one person may have been compared only by a few rows that had little in common.
    large = np.flatnonzero(np.bincount(leader, people.forms.rows) >= _ESTABLISHED)
    number = np.full(len(people), -1)
    number[large] = np.arange(len(large))
    persons, x, y = people.pooled(number[leader], len(large)), number[leader[a]], number[leader[b]]
    x, y = unpack(
        distinct(np.r_[pack_unordered(x, y)[(x != y) & (x >= 0) & (y >= 0)], pairs_by_name(odds, persons)])
    )
    into, sureness = _rounds(odds, persons, x, y, odds.between(persons, x, y), needed)
    at = np.flatnonzero(number[leader] >= 0)
    chance[at] = np.minimum(chance[at], sureness[number[leader[at]]])
    leader[at] = large[into[number[leader[at]]]]
    return leader, chance


def _rounds(
    odds: Odds, people: People, a: Ints, b: Ints, score: Floats, needed: float
) -> tuple[Ints, Floats]:
    leader, chance = np.arange(len(people)), np.ones(len(people), np.float32)
    # Those who can still be joined are renumbered after every round, so that later rounds are quick.
    place, first = leader.copy(), leader.copy()
    for _ in range(_MOST_ROUNDS):
        size = people.forms.rows
        good = np.flatnonzero(score >= needed)
        if not len(good):
            break
        mover, target, link = _joins(a[good], b[good], score[good], size, odds.known(people))
        into, sureness = np.arange(len(people)), np.ones(len(people), np.float32)
        into[mover], sureness[mover] = target, chance_of(score[good][link])
        active = np.flatnonzero(place >= 0)
        leader[active] = first[into[place[active]]]
        chance[active] = np.minimum(chance[active], sureness[place[active]])
        changed = np.zeros(len(people), bool)
        changed[target] = True
        keys = pack_unordered(into[a], into[b])
        kept = np.flatnonzero((into[a] != into[b]) & (score > HOPELESS))
        kept = kept[np.argsort(keys[kept])]
        kept = kept[run_starts(keys[kept])]
        (a, b), score = unpack(keys[kept]), score[kept]
        stale = changed[a] | changed[b]
        staying = _within_reach(len(people), a, b, stale | (score >= needed))
        kept = np.flatnonzero(staying[a] & staying[b])
        number = np.where(staying, np.cumsum(staying) - 1, -1)
        people, first = people.pooled(number[into], int(staying.sum())), first[staying]
        place[active] = number[into[place[active]]]
        a, b, score, stale = number[a[kept]], number[b[kept]], score[kept], stale[kept]
        score[stale] = odds.between(people, a[stale], b[stale])
    return leader, chance


def _within_reach(count: int, a: Ints, b: Ints, live: Bools) -> Bools:
    """Those with a pair that may yet be joined, and their neighbours."""
    near = np.zeros(count, bool)
    near[a[live]] = near[b[live]] = True
    touched = near[a] | near[b]
    near[a[touched]] = near[b[touched]] = True
    return near


def _joins(a: Ints, b: Ints, score: Floats, size: Floats, known: Ints) -> tuple[Ints, Ints, Ints]:
    """Who joins whom in this round, and by which pair. Nobody both moves and is joined."""
    # Ties are broken by a hash, not in a chain.
    rank = (np.rint(score * 256).astype(np.int64) + (1 << 20)) << 32 | np.arange(
        len(a)
    ) * 0x9E3779B1 & 0xFFFFFFFF
    a_leads = (size[a] > size[b]) | (size[a] == size[b]) & (known[a] >= known[b])
    target, mover = np.where(a_leads, a, b), np.where(a_leads, b, a)

    def best_of(pairs: Ints) -> Ints:
        best = np.zeros(len(size), np.int64)
        np.maximum.at(best, a[pairs], rank[pairs])
        np.maximum.at(best, b[pairs], rank[pairs])
        return best

    best = best_of(np.arange(len(a)))
    slack = int(_NEAR_THE_BEST * 256) << 32
    # A pair whose sides have much better ones waits to see what becomes of those.
    waiting = np.flatnonzero((score >= _SURE) | (rank + slack >= np.maximum(best[a], best[b])))
    taken, chosen = np.zeros(len(size), bool), []
    for _ in range(4):
        left = best_of(waiting)
        now = waiting[(left[a[waiting]] == rank[waiting]) & (left[b[waiting]] == rank[waiting])]
        taken[a[now]] = taken[b[now]] = True
        chosen.append(now)
        waiting = waiting[~taken[a[waiting]] & ~taken[b[waiting]]]
    # Someone well attested is hardly changed by a row that says nothing new, and can take in many at once.
    small = (rank == best[mover]) & ~taken[mover] & (size[target] >= _ESTABLISHED * size[mover])
    small &= known[mover] & ~known[target] == 0
    moving = np.zeros(len(size), bool)
    moving[mover[np.concatenate(chosen)]] = moving[mover[small]] = True
    link = np.concatenate([*chosen, np.flatnonzero(small & ~moving[target])])
    return mover[link], target[link], link
