"""Which values each of many owners has, and how often. An owner is a mention, or many of them pooled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import find, pack, run_starts, spread, unpack
from namefold.core.base.arrays import Bools, Floats, Ints

BLANK = 0


@dataclass(frozen=True, eq=False)
class Profiles:
    """`keys` packs owner and value, and is sorted. `rows` counts each owner's mentions that are not blank."""

    keys: Ints
    weight: Floats
    rows: Floats

    @classmethod
    def of_values(cls, value: Ints) -> "Profiles":
        """One value an owner, or BLANK."""
        filled = np.flatnonzero(value)
        return cls(pack(filled, value[filled]), np.ones(len(filled), np.float32), np.float32(1) * (value > 0))

    @classmethod
    def of_sets(cls, keys: Ints, count: int) -> "Profiles":
        """Several values an owner, weighted so that two equal sets agree wholly."""
        owner = unpack(keys)[0]
        size = np.bincount(owner, minlength=count)
        return cls(keys, (size[owner] ** -0.5).astype(np.float32), np.float32(1) * (size > 0))

    @cached_property
    def starts(self) -> Ints:
        starts: Ints = np.r_[0, np.cumsum(self.sizes)]
        return starts

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.keys >> 32, minlength=len(self.rows))

    @cached_property
    def value(self) -> Ints:
        return (self.keys & 0xFFFFFFFF).astype(np.int32)

    @cached_property
    def share(self) -> Floats:
        share: Floats = self.weight / self.rows[self.keys >> 32]
        return share

    @cached_property
    def lead(self) -> Ints:
        """Each owner's commonest value, or BLANK. The lowest wins a tie."""
        lead, filled = np.zeros(len(self.rows), np.int32), np.flatnonzero(self.sizes)
        if len(filled):
            most = np.repeat(np.maximum.reduceat(self.weight, self.starts[filled]), self.sizes[filled])
            top = np.flatnonzero(self.weight == most)
            lead[filled] = self.value[top[run_starts(self.keys[top] >> 32)]]
        return lead

    def quantile(self, share: float) -> Ints:
        """The value that this share of each owner's mentions does not exceed, or BLANK."""
        passed = np.r_[0, np.cumsum(self.weight, dtype=np.float64)]
        at = np.searchsorted(passed, passed[self.starts[:-1]] + share * self.rows)
        return np.where(self.rows > 0, np.r_[BLANK, self.value][at], BLANK)

    def pooled(self, owner: Ints, count: int) -> "Profiles":
        """Each owner's values given to `owner[it]`, or left out where that is negative."""
        new, staying = owner[self.keys >> 32], owner >= 0
        keys, weight = pack(new, self.value)[new >= 0], self.weight[new >= 0]
        order = np.argsort(keys)
        starts = run_starts(keys[order])
        # Summed in whole 1024ths, so that the order of the rows cannot show in the rounding.
        total = np.add.reduceat(np.rint(weight[order] * 1024.0).astype(np.int64), starts) / 1024
        rows = np.bincount(owner[staying], self.rows[staying], count)
        return Profiles(keys[order[starts]], total.astype(np.float32), rows.astype(np.float32))

    def of(self, members: Ints, owner: Ints, count: int) -> "Profiles":
        """Like `pooled`, for a few: the values of each of `members` are given to its `owner`."""
        which, at = spread(self.starts[members], self.sizes[members])
        return Profiles(pack(which, self.value[at]), self.weight[at], self.rows[members]).pooled(owner, count)

    def commonest(self, most: int, first: Bools) -> "Profiles":
        """Only each owner's commonest values, beginning with those of its entries that are `first`."""
        if self.sizes.max(initial=0) <= most:
            return self
        owner = self.keys >> 32
        order = np.lexsort((-self.weight, ~first, owner))
        kept = np.sort(order[np.arange(len(order)) - self.starts[owner] < most])
        return Profiles(self.keys[kept], self.weight[kept], self.rows)

    def shared(self, a: Ints, b: Ints) -> tuple[Ints, Ints, Floats]:
        """For every value that both of a pair have: the pair, the value, and the product of its shares."""
        swap = self.sizes[a] > self.sizes[b]
        fewer, more = np.where(swap, b, a), np.where(swap, a, b)
        pair, mine = spread(self.starts[fewer], self.sizes[fewer])
        theirs, there = find(self.keys, pack(more[pair], self.value[mine]))
        mine, theirs = mine[there], theirs[there]
        return pair[there], self.value[mine], self.share[mine] * self.share[theirs]

    def crossed(self, a: Ints, b: Ints) -> tuple[Ints, Ints, Ints, Floats]:
        """For every value of a with every value of b: the pair, both values, and their shares' product."""
        pair, mine = spread(self.starts[a], self.sizes[a])
        each, theirs = spread(self.starts[b[pair]], self.sizes[b[pair]])
        mine = mine[each]
        return pair[each], self.value[mine], self.value[theirs], self.share[mine] * self.share[theirs]
