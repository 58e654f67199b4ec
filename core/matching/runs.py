"""Array steps that the stages of matching share: sorting into runs of equal keys, and joining on them."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np

from namefold.core.arrays import Bools, Floats, Ints

T = TypeVar("T", bound=Hashable)


def numbered(values: Iterable[T], *first: T) -> tuple[Ints, list[T]]:
    """A number for each value, and the distinct values in order of appearance, after `first`."""
    number = {value: at for at, value in enumerate(first)}
    numbers = np.array([number.setdefault(value, len(number)) for value in values], np.int64)
    return numbers, list(number)


def run_starts(keys: Ints) -> Bools:
    """True where a key differs from the one before."""
    starts = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=starts[1:])
    return starts


def distinct(keys: Ints) -> Ints:
    """The keys, sorted, once each. Several times as fast as np.unique, which hashes."""
    keys = np.sort(keys)
    return keys[run_starts(keys)]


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


def spread(start: Ints, length: Ints) -> tuple[Ints, Ints]:
    """Lay the ranges end to end: which range each element is from, and the element."""
    owner = np.repeat(np.arange(len(start)), length)
    return owner, np.arange(len(owner)) + (start - np.cumsum(length) + length)[owner]


def join(keys: Ints, sorted_keys: Ints) -> tuple[Ints, Ints]:
    """Every (i, j) with keys[i] == sorted_keys[j], in order of i."""
    start = np.searchsorted(sorted_keys, keys)
    return spread(start, np.searchsorted(sorted_keys, keys, "right") - start)


def cheapest(keys: Ints, costs: Floats) -> Ints:
    """The position of the lowest cost for each key, in order of key. The first wins a tie."""
    order = np.lexsort((costs, keys))
    return order[run_starts(keys[order])]


def tops(parent: Ints) -> Ints:
    """Where following the parents ends, for each node. A node at the top is its own parent."""
    while not np.array_equal(above := parent[parent], parent):
        parent = above
    return parent


def components(size: int, a: Ints, b: Ints) -> Ints:
    """The lowest node of each node's connected component."""
    top = np.arange(size)
    while len(a):
        np.minimum.at(top, np.maximum(a, b), np.minimum(a, b))
        top = tops(top)
        apart = top[a] != top[b]
        a, b = top[a[apart]], top[b[apart]]
    return top
