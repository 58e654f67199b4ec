"""The ids that two copies of a project gave to one row."""

from collections.abc import Sequence

import numpy as np

from namefold.core.base.array_steps import components, find
from namefold.core.base.arrays import Ints

Pairs = Sequence[Sequence[int]]


def lowest(ids: Ints, pairs: Pairs) -> Ints:
    """The lowest id of each of these rows, which is the same by whichever id it was named."""
    if not pairs:
        return ids
    known, number = np.unique(np.array(pairs, np.int64).ravel(), return_inverse=True)
    at, there = find(known, ids)
    return np.where(there, known[components(len(known), number[::2], number[1::2])[at]], ids)


def with_aliases(ids: Ints, pairs: Pairs) -> Ints:
    """Every id of these rows."""
    if not pairs:
        return ids
    known = np.unique(np.array(pairs, np.int64))
    return np.union1d(ids, known[np.isin(lowest(known, pairs), lowest(ids, pairs))])
