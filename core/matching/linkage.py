"""Average linkage on chances: a tree of joins that can be cut at any strictness."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import pack_unordered, run_starts, tops, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import still_working


@dataclass(frozen=True, eq=False)
class Tree:
    """The cluster that item i leads joins that of `parent[i]` at a mean chance of `height[i]`."""

    parent: Ints
    height: Floats

    def clusters(self, least: float) -> Ints:
        """The leader of each item's cluster, when a join needs this chance."""
        return tops(np.where(self.height >= least, self.parent, np.arange(len(self.parent))))


def link_up(a: Ints, b: Ints, chance: Floats, sizes: Floats | Ints, lowest: float = 0.02) -> Tree:
    """Join clusters, likeliest first, by the mean chance between their items, down to `lowest`.

    Each pair is given at most once, and one that is not given has a chance of 0. Items count by `sizes`.
    A cluster's leader is that of its larger part. The order of the pairs changes nothing.
    """
    size = sizes.astype(np.float64)
    parent, height = np.arange(len(size)), np.zeros(len(size), np.float32)
    keys, total = pack_unordered(a, b), chance * size[a] * size[b]
    while len(keys):
        still_working()
        order = np.argsort(keys, kind="stable")
        starts = run_starts(keys[order])
        a, b = unpack(keys[order[starts]])
        total = np.add.reduceat(total[order], starts)
        mean = (total / (size[a] * size[b])).astype(np.float32)
        # Clusters that are each other's best can all join at once. Ties are broken by a hash, not in a chain.
        rank = mean.view(np.int32).astype(np.int64) << 32 | np.arange(len(a)) * 0x9E3779B1 & 0xFFFFFFFF
        best = np.zeros(len(size), np.int64)
        np.maximum.at(best, a, rank)
        np.maximum.at(best, b, rank)
        now = (best[a] == rank) & (best[b] == rank) & (mean >= lowest)
        if not now.any():
            break
        a_leads = size[a[now]] >= size[b[now]]
        leader, mover = np.where(a_leads, a[now], b[now]), np.where(a_leads, b[now], a[now])
        parent[mover], height[mover] = leader, mean[now]
        size[leader] += size[mover]
        keys, total = pack_unordered(parent[a[~now]], parent[b[~now]]), total[~now]
    return Tree(parent, height)
