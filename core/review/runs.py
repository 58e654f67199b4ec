"""Sorting pairs of numbers into runs, which is how groups are summed up without a Python loop."""

import numpy as np

from namefold.core.arrays import Ints


def run_starts(values: Ints) -> Ints:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.r_[True, values[1:] != values[:-1]][: len(values)])


def dense(labels: Ints) -> Ints:
    """Renumber non-negative labels from 0, keeping their order."""
    used = np.zeros(labels.max() + 1, bool)
    used[labels] = True
    return np.take(np.cumsum(used) - 1, labels)


def count_pairs(keys: Ints, values: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct pairs of non-negative key and value, sorted, and how often each occurs."""
    bits = int(values.max(initial=0)).bit_length()
    # Narrow numbers sort several times faster.
    width = np.int32 if int(keys.max(initial=0)).bit_length() + bits < 32 else np.int64
    packed = np.sort(keys.astype(width) << bits | values.astype(width))
    starts = run_starts(packed)
    pairs = packed[starts].astype(np.int64)
    return pairs >> bits, pairs & ((1 << bits) - 1), np.diff(np.r_[starts, len(packed)])


def commonest(keys: Ints, values: Ints) -> tuple[Ints, Ints]:
    """Each distinct key and its commonest value; the lowest wins a tie."""
    key, value, count = count_pairs(keys, values)
    order = np.lexsort((-count, key))
    first = order[run_starts(key[order])]
    return key[first], value[first]
