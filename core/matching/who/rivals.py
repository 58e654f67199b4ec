"""A second look at mentions that say too little to choose between people, as "R. Jones" with no place."""

import numpy as np

from namefold.core.base.array_steps import cheapest, dense, distinct, pack, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.who.odds import Odds, People

_CLEAR_SHARE = 0.6


def settle_rivals(odds: Odds, people: People, a: Ints, b: Ints, leader: Ints, chance: Floats) -> Suggestions:
    """Each of `people` that fits several persons goes to the likeliest, or stays open if none stands out.

    `leader` is as gathered, and a and b are the pairs that were likely enough to be joined.
    """
    count, known = len(people), odds.known(people)
    known_in_all = np.zeros(count, np.int64)
    np.bitwise_or.at(known_in_all, leader, known)
    one, other = np.r_[a, b], leader[np.r_[b, a]]
    contested = np.zeros(count, bool)
    contested[one[leader[one] != other]] = True
    contested &= known != known_in_all[leader]
    has_others = np.bincount(leader[~contested], minlength=count) > 0
    contested &= has_others[leader]
    these, is_open = np.flatnonzero(contested), np.zeros(count, bool)
    if not len(these):
        return Suggestions(leader, chance, is_open)

    one, other = unpack(distinct(np.r_[pack(one, other)[contested[one]], pack(these, leader[these])]))
    wanted = np.isin(leader, other) | contested
    without = people.pooled(
        np.where(wanted, np.where(contested, count + np.arange(count), leader), -1), 2 * count
    )
    weight = np.exp(odds.between(without, count + one, other).astype(float))
    best, total = cheapest(one, -weight), np.bincount(one, weight)[these]
    # Where nobody is likely without the rest of the contested, they were joined through each other.
    fits = total > 1
    these, best, total = these[fits], best[fits], total[fits]
    is_open[these] = weight[best] < _CLEAR_SHARE * total
    person, chance = leader.copy(), chance.copy()
    apart = np.unique(pack(leader[these], people.forms.lead[these]), return_inverse=True)[1]
    person[these] = np.where(is_open[these], count + apart, other[best])
    chance[these] = weight[best] / (1 + total)
    return Suggestions(dense(person), chance, is_open)
