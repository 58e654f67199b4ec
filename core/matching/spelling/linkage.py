"""Average linkage on chances: a tree of joins that can be cut at any strictness."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import pack_unordered, run_starts, tops, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.letters.index import mixed
from namefold.core.matching.spelling.tuning import CROWD, NEARLY_ITS_BEST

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


def plain_mean(total: Floats, given: Floats, size_a: Floats, size_b: Floats) -> Floats:
    """A pair that is not given has a chance of 0."""
    return total / (size_a * size_b)


def link_up(
    a: Ints,
    b: Ints,
    chance: Floats,
    sizes: Floats | Ints,
    lowest: float = 0.02,
    mean: Mean = plain_mean,
    barred: Callable[[Ints, Ints], Bools] | None = None,
    key: Ints | None = None,
) -> Tree:
    """Join clusters, likeliest first, by the mean chance between their items, down to `lowest`.

    Each pair is given at most once, in any order. Items count by `sizes`. A cluster's leader is that of its
    larger part. `barred(leaders, others)` is asked about each join, and those that it refuses stay apart.
    Ties are broken by `key`, a hash of each item, so that other items' coming and going has no say.
    """
    size = sizes.astype(np.float64)
    parent, height = np.arange(len(size)), np.zeros(len(size), np.float32)
    floor, items = np.ones(len(size), np.float32), np.ones(len(size), np.int64)
    key = np.arange(len(size)) if key is None else key
    keys, given = pack_unordered(a, b), size[a] * size[b]
    total = chance * given
    while len(keys):
        still_working()
        order = np.argsort(keys, kind="stable")
        starts = run_starts(keys[order])
        a, b = unpack(keys[order[starts]])
        total, given = np.add.reduceat(total[order], starts), np.add.reduceat(given[order], starts)
        likely = np.maximum(mean(total, given, size[a], size[b]), 0).astype(np.float32)
        now = np.flatnonzero(_ready(a, b, likely, items, mixed(key[a] + key[b])) & (likely >= lowest))
        if not len(now):
            break
        a_leads = np.where(
            np.maximum(items[a[now]], items[b[now]]) >= CROWD, items[a[now]] >= items[b[now]],
            size[a[now]] >= size[b[now]],
        )  # fmt: skip
        leader, mover = np.where(a_leads, a[now], b[now]), np.where(a_leads, b[now], a[now])
        if barred:
            refused = barred(leader, mover)
            total[now[refused]] = -np.inf
            now, leader, mover = now[~refused], leader[~refused], mover[~refused]
        # A join is never surer than those that made its parts, so that any cut of the tree is whole.
        parent[mover], height[mover] = (
            leader,
            np.minimum(likely[now], np.minimum(floor[leader], floor[mover])),
        )
        np.minimum.at(floor, leader, height[mover])
        np.add.at(size, leader, size[mover])
        np.add.at(items, leader, items[mover])
        hopeful = np.zeros(len(size), bool)
        hopeful[a[likely >= lowest]] = hopeful[b[likely >= lowest]] = True
        kept = hopeful[a] & hopeful[b] & (parent[a] != parent[b])
        keys, total, given = pack_unordered(parent[a[kept]], parent[b[kept]]), total[kept], given[kept]
    return Tree(parent, height)


def _ready(a: Ints, b: Ints, likely: Floats, items: Ints, tie: Ints) -> Bools:
    """Clusters that are each other's best can all join at once. So can a crowd and those nearly its best."""
    # Ties are broken by a hash, not in a chain.
    rank = likely.view(np.int32).astype(np.int64) << 32
    rank[np.argsort(tie, kind="stable")] |= np.arange(len(a))
    best = np.zeros(len(items), np.int64)
    np.maximum.at(best, a, rank)
    np.maximum.at(best, b, rank)
    ready: Bools = (best[a] == rank) & (best[b] == rank)
    at = np.flatnonzero((items[a] >= CROWD * items[b]) | (items[b] >= CROWD * items[a]))
    crowd, few = np.where(items[a[at]] > items[b[at]], (a[at], b[at]), (b[at], a[at]))
    taking = np.zeros(len(items), bool)
    taking[crowd[ready[at]]] = True
    bar = NEARLY_ITS_BEST * (best[crowd] >> 32).astype(np.int32).view(np.float32)
    ready[at] |= taking[crowd] & (best[few] == rank[at]) & (likely[at] >= bar)
    return ready
