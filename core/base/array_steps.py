"""Array steps that stand in for Python loops: sorting into runs of equal keys, and joining on them."""

from collections.abc import Hashable, Iterable
from itertools import chain, count
from typing import Any, TypeVar

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import still_working

T = TypeVar("T", bound=Hashable)


def numbered(values: Iterable[T], *first: T) -> tuple[Ints, list[T]]:
    """A number for each value, and the distinct values in order of appearance, after `first`."""
    still_working()
    seen: dict[T, int] = {}
    first_seen = np.fromiter(map(seen.setdefault, chain(first, values), count()), np.int64)
    number = np.cumsum(first_seen == np.arange(len(first_seen))) - 1
    return number[first_seen[len(first) :]], list(seen)


def is_first(keys: Ints) -> Bools:
    """True where a key differs from the one before."""
    starts = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=starts[1:])
    return starts


def run_starts(keys: Ints) -> Ints:
    """Where each run of equal keys begins."""
    return np.flatnonzero(is_first(keys))


def distinct(keys: Ints) -> Ints:
    """The keys, sorted, once each. Several times as fast as np.unique, which hashes."""
    still_working()
    keys = np.sort(keys)
    return keys[is_first(keys)]


def pack(a: Ints, b: Ints) -> Ints:
    """One key for each pair of numbers, which sorts by the first and then the second."""
    return a.astype(np.int64) << 32 | b


def unpack(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> 32, keys & 0xFFFFFFFF


def pack_unordered(a: Ints, b: Ints) -> Ints:
    return pack(np.minimum(a, b), np.maximum(a, b))


def find(sorted_keys: Ints, keys: Ints) -> tuple[Ints, Bools]:
    """Where each key is among the sorted keys, and whether it is there at all."""
    if not len(sorted_keys):
        return np.zeros(len(keys), np.int64), np.zeros(len(keys), bool)
    at = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return at, sorted_keys[at] == keys


def among(keys: Ints, hashes: Ints) -> Bools:
    """Whether each key is one of the hashes. Quick where few are: their last bits rule most out."""
    size = 1 << len(hashes).bit_length() + 3
    possible = np.zeros(size, bool)
    possible[hashes & size - 1] = True
    found: Bools = possible[keys & size - 1]
    found[found] = find(distinct(hashes), keys[found])[1]
    return found


def spread(start: Ints, length: Ints) -> tuple[Ints, Ints]:
    """Lay the ranges end to end: which range each element is from, and the element."""
    owner = np.repeat(np.arange(len(start)), length)
    return owner, np.arange(len(owner)) + (start - np.cumsum(length) + length)[owner]


def join(keys: Ints, sorted_keys: Ints) -> tuple[Ints, Ints]:
    """Every (i, j) with keys[i] == sorted_keys[j], in order of i."""
    start = np.searchsorted(sorted_keys, keys)
    return spread(start, np.searchsorted(sorted_keys, keys, "right") - start)


def cheapest(keys: Ints, costs: Floats | Ints) -> Ints:
    """The position of the lowest cost for each key, in order of key. The first wins a tie."""
    order = np.lexsort((costs, keys))
    return order[is_first(keys[order])]


def tops(parent: Ints) -> Ints:
    """Where following the parents ends, for each node. A node at the top is its own parent."""
    while not np.array_equal(above := parent[parent], parent):
        parent = above
    return parent


def components(size: int, a: Ints, b: Ints) -> Ints:
    """The lowest node of each node's connected component.

    SciPy's takes 1.6 times as long (13 ms against 8 for 90,000 nodes), after 0.24 s to import it.
    """
    top = np.arange(size)
    while len(a):
        np.minimum.at(top, np.maximum(a, b), np.minimum(a, b))
        top = tops(top)
        apart = top[a] != top[b]
        a, b = top[a[apart]], top[b[apart]]
    return top


def dense(labels: Ints) -> Ints:
    """Renumber non-negative labels from 0, keeping their order."""
    used = np.zeros(labels.max(initial=-1) + 1, bool)
    used[labels] = True
    return np.take(np.cumsum(used) - 1, labels)


def count_pairs(keys: Ints, values: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct pairs of non-negative key and value, sorted, and how often each occurs."""
    bits = int(values.max(initial=0)).bit_length()
    # Narrow numbers sort several times faster.
    width: type[np.signedinteger[Any]] = (
        np.int32 if int(keys.max(initial=0)).bit_length() + bits < 32 else np.int64
    )
    packed = np.sort(keys.astype(width) << bits | values.astype(width))
    starts = run_starts(packed)
    pairs = packed[starts].astype(np.int64)
    return pairs >> bits, pairs & ((1 << bits) - 1), np.diff(np.r_[starts, len(packed)])


def commonest(keys: Ints, values: Ints) -> tuple[Ints, Ints]:
    """Each distinct key and its commonest value; the lowest wins a tie."""
    key, value, times = count_pairs(keys, values)
    first = cheapest(key, -times)
    return key[first], value[first]
