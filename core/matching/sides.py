"""Sides: some mentions taken as one, and the values that they hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import count_pairs, distinct, find, pack, run_starts, spread, unpack
from namefold.core.base.arrays import Bools, Floats, Ints

BLANK = 0


def totals(place: Ints, amount: Floats | Ints, count: int) -> Floats:
    """The sum of the amounts at each place. Unlike np.bincount's it is fractional even if there are none."""
    return np.bincount(place, amount, count).astype(np.float64, copy=False)


@dataclass(frozen=True, eq=False)
class Sides:
    """Side i holds the `size[i]` cases from `start[i]`, each so many `times`. Sides may overlap."""

    start: Ints
    size: Ints
    case: Ints
    times: Ints

    @classmethod
    def of(cls, side: Ints, case: Ints, count: int, times: Ints | None = None) -> "Sides":
        """Each case is in the side beside it, or in none for -1. With `times`, none is given twice."""
        inside = side >= 0
        if times is None:
            side, case, times = count_pairs(side[inside], case[inside])
        else:
            order = np.argsort(side[inside], kind="stable")
            side, case, times = (each[inside][order] for each in (side, case, times))
        size = np.bincount(side, minlength=count)
        return cls(np.cumsum(size) - size, size, case, times)

    @classmethod
    def each_alone(cls, rows: Ints) -> "Sides":
        """A side for each case."""
        return cls(np.arange(len(rows)), np.ones(len(rows), np.int64), np.arange(len(rows)), rows)

    def __len__(self) -> int:
        return len(self.size)


@dataclass(frozen=True, eq=False)
class Values:
    """What each case holds of one thing. Its `cell` has the `size` values from `start`, sorted.

    Where no cell has several, the cell is the value itself. Values are below `count`, and never BLANK.
    """

    cell: Ints
    count: int
    several: tuple[Ints, Ints, Ints] | None = None
    """The start, the size and the values."""

    @classmethod
    def single(cls, value: Ints) -> "Values":
        return cls(value.astype(np.int32), int(value.max(initial=BLANK)) + 1)

    @classmethod
    def of_sets(cls, cell: Ints, owner: Ints, value: Ints) -> "Values":
        """Cell `owner[i]` holds `value[i]`."""
        owner, value = unpack(distinct(pack(owner, value)[value != BLANK]))
        size = np.bincount(owner, minlength=cell.max(initial=0) + 1)
        if size.max() > 1:
            held = np.cumsum(size) - size, size, value.astype(np.int32)
            return cls(cell.astype(np.int32), int(value.max()) + 1, held)
        only = np.zeros(len(size), np.int32)
        only[owner] = value
        return cls.single(only[cell])

    def held(self, cases: Ints) -> tuple[Ints, Ints, Floats]:
        """Positions among these cases, a value of each, and its part of its cell."""
        cell = self.cell[cases]
        if self.several is None:
            at = np.flatnonzero(cell)
            return at, cell[at], np.ones(len(at), np.float32)
        start, size, value = self.several
        at, entry = spread(start[cell], size[cell])
        return at, value[entry], (1 / size[cell][at]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Tally:
    """The values of some sides, sorted by side and value. `rows` counts a side's rows that have any."""

    side: Ints
    value: Ints
    weight: Floats
    size: Ints
    rows: Floats

    @classmethod
    def of(cls, values: Values, side: Ints, case: Ints, times: Ints, count: int) -> "Tally":
        at, value, part = values.held(case)
        owner, weight = side[at], part * times[at]
        if len(at) and not (np.diff(side) > 0).all():
            keys = pack(owner, value)
            order = np.argsort(keys, kind="stable")
            starts = run_starts(keys[order])
            (owner, value), weight = unpack(keys[order[starts]]), np.add.reduceat(weight[order], starts)
        size, rows = np.bincount(owner, minlength=count), totals(owner, weight, count)
        return cls(owner, value, weight, size, rows.round(2))

    @cached_property
    def start(self) -> Ints:
        return np.cumsum(self.size) - self.size

    @cached_property
    def share(self) -> Floats:
        share: Floats = self.weight / self.rows[self.side]
        return share

    @cached_property
    def keys(self) -> Ints:
        return pack(self.side, self.value)

    @cached_property
    def lead(self) -> Ints:
        """Each side's commonest value, or BLANK."""
        return self.best(self.weight)

    def best(self, merit: Floats | Ints) -> Ints:
        """Each side's value of highest merit, which is given for each entry. The lowest wins a tie."""
        found, filled = np.zeros(len(self.size), np.int64), self.size > 0
        if len(self.value) == np.count_nonzero(filled):
            found[filled] = self.value
        else:
            at = np.flatnonzero(
                merit == np.repeat(np.maximum.reduceat(merit, self.start[filled]), self.size[filled])
            )
            found[filled] = self.value[at[run_starts(self.side[at])]]
        return found

    def holds(self, side: Ints, value: Ints) -> Bools:
        return find(self.keys, pack(side, value))[1]

    def both(self, a: Ints, b: Ints) -> Bools:
        return (self.size[a] > 0) & (self.size[b] > 0)

    def entries(self, sides: Ints) -> tuple[Ints, Ints]:
        """Positions among these sides, and the entries of each."""
        return spread(self.start[sides], self.size[sides])

    def across(self, a: Ints, b: Ints) -> tuple[Ints, Ints, Ints]:
        """For each value of each pair's side that has fewer: the pair, its entry, and the other side."""
        fewer, more = np.where(self._rank[a] <= self._rank[b], (a, b), (b, a))
        pair, entry = self.entries(fewer)
        return pair, entry, more[pair]

    def shared(self, a: Ints, b: Ints) -> tuple[Ints, Ints, Floats]:
        """For each value that both sides hold: the pair, the value, and the product of its shares."""
        pair, entry, other = self.across(a, b)
        there = self.start[other]
        many = np.flatnonzero(self.size[other] > 1)
        there[many] = find(self.keys, pack(other[many], self.value[entry[many]]))[0]
        at = np.flatnonzero((self.value[there] == self.value[entry]) & (self.side[there] == other))
        return pair[at], self.value[entry[at]], self.share[entry[at]] * self.share[there[at]]

    def agreement(self, a: Ints, b: Ints) -> Floats:
        """The chance that a value drawn from each side is the same."""
        pair, _, product = self.shared(a, b)
        return totals(pair, product, len(a))

    def disjoint(self, a: Ints, b: Ints) -> Bools:
        """Whether both sides have values, and share none."""
        apart: Bools = self.both(a, b) & (self.agreement(a, b) == 0)
        return apart

    def below(self, side: Ints, value: Ints) -> Floats:
        """A running count, whose difference at two values of a side is that side's rows between them."""
        passed: Floats = self._passed[np.searchsorted(self.keys, pack(side, value))]
        return passed

    def quantile(self, share: float) -> Ints:
        """The value that this share of each side's rows do not pass; of no meaning where it has none."""
        wanted = self._passed[self.start] + np.maximum(share * self.rows, 0.01)
        at = np.minimum(np.searchsorted(self._passed, wanted - 1e-6) - 1, len(self.value))
        value: Ints = np.take(np.r_[self.value, BLANK], at)
        return value

    @cached_property
    def _rank(self) -> Ints:
        """Orders sides by size and then by their values, so that a pair is the same either way round."""
        return pack(
            self.size, np.bincount(self.side, self.value, len(self.size)).astype(np.int64) & 0x7FFFFFFF
        )

    @cached_property
    def _passed(self) -> Floats:
        return np.cumsum(np.r_[0, self.weight], dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pairs of sides under comparison. Only their own sides are tallied, and `a` and `b` number those."""

    a: Ints
    b: Ints
    side: Ints
    case: Ints
    times: Ints
    rows: Floats
    _tallies: dict[Values, Tally] = field(default_factory=dict)

    @classmethod
    def of(cls, sides: Sides, a: Ints, b: Ints) -> "Pairs":
        used, number = np.unique(np.r_[a, b], return_inverse=True)
        side, at = spread(sides.start[used], sides.size[used])
        rows = totals(side, sides.times[at], len(used))
        return cls(number[: len(a)], number[len(a) :], side, sides.case[at], sides.times[at], rows)

    def __len__(self) -> int:
        return len(self.a)

    def only(self, kept: Bools | Ints | Sequence[int]) -> "Pairs":
        return replace(self, a=self.a[kept], b=self.b[kept])

    def tally(self, values: Values) -> Tally:
        if values not in self._tallies:
            self._tallies[values] = Tally.of(values, self.side, self.case, self.times, len(self.rows))
        return self._tallies[values]

    def disjoint(self, values: Values) -> Bools:
        if values.count < 3:
            return np.zeros(len(self), bool)
        return self.tally(values).disjoint(self.a, self.b)
