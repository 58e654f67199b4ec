"""Average linkage on chances: a tree of joins that can be cut at any strictness."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import pack, pack_unordered, run_starts, tops, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.clustering import CAREFUL, Clustering
from namefold.core.matching.spelling.model import chance_of, log_odds_of

_MAY_RISE = 1.5
"""The same mean says more between larger clusters, by up to about these log-odds."""

Mean = Callable[[Floats, Floats, Floats, Floats], Floats]
"""Gives the chance between two clusters from the sum over their pairs, the pairs given, and their sizes."""


@dataclass(frozen=True, eq=False)
class Tree:
    """The cluster that item i leads joins that of `parent[i]` at a mean chance of `height[i]`."""

    parent: Ints
    height: Floats

    def clusters(self, least: float) -> Ints:
        """The leader of each item's cluster, when a join needs this chance."""
        return tops(np.where(self.height >= least, self.parent, np.arange(len(self.parent))))


def link_up(
    a: Ints,
    b: Ints,
    chance: Floats,
    sizes: Floats | Ints,
    lowest: float,
    mean: Mean,
    barred: Callable[[Ints, Ints], Bools] | None = None,
    key: Ints | None = None,
    known: Ints | None = None,
) -> Tree:
    """Join clusters by the mean chance between their items, down to `lowest`.

    Each pair is given at most once, in any order, and items count by `sizes`. `barred(leaders, others)` is
    asked about each join, and those that it refuses stay apart. For `key` and `known` see Clustering.
    """
    everyone, between = np.arange(len(sizes)), _Between(a, b, chance, sizes, mean)
    least = float(log_odds_of(np.array(lowest)))
    clustering = Clustering(
        everyone, sizes.astype(np.int64), everyone if key is None else key,
        0 * everyone if known is None else known, between.log_odds, CAREFUL,
        least - _MAY_RISE,
    )  # fmt: skip

    def refuse(leader: Ints, mover: Ints) -> Bools:
        refused = barred(leader, mover) if barred else np.zeros(len(mover), bool)
        between.bar(pack_unordered(leader, mover)[refused])
        return refused

    clustering.consider(pack_unordered(a, b))
    clustering.join(least, refuse)
    return Tree(clustering.parent, chance_of(clustering.joined) * (clustering.parent != everyone))


class _Between:
    """The sum of the chances between each two clusters, and how many pairs of their items that is over."""

    def __init__(self, a: Ints, b: Ints, chance: Floats, sizes: Floats | Ints, mean: Mean) -> None:
        self._sizes, self._mean = sizes.astype(np.float64), mean
        self._keys, self._given = pack_unordered(a, b), self._sizes[a] * self._sizes[b]
        self._total = chance * self._given

    def bar(self, keys: Ints) -> None:
        self._total[np.searchsorted(self._keys, keys)] = -np.inf

    def log_odds(self, leader: Ints, a: Ints, b: Ints) -> Floats:
        x, y = (leader[side] for side in unpack(self._keys))
        order = np.flatnonzero(x != y)
        keys = pack_unordered(x[order], y[order])
        order, keys = order[at := np.argsort(keys, kind="stable")], keys[at]
        starts, size = run_starts(keys), np.bincount(leader, self._sizes, len(leader)).astype(np.float64)
        self._keys = keys[starts]
        self._total, self._given = (
            np.add.reduceat(each[order], starts) for each in (self._total, self._given)
        )
        at = np.searchsorted(self._keys, pack(a, b))
        chance = self._mean(self._total[at], self._given[at], size[a], size[b])
        return np.where(chance > 0, log_odds_of(chance), -np.inf).astype(np.float32)
