"""The standard names as they were shown. A later release shows the same, without the code that chose them."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import find
from namefold.core.base.arrays import Ints


@dataclass(frozen=True, eq=False)
class ShownNames:
    """`names` go by `keys`, which are sorted, and are those of `group_keys`."""

    keys: Ints
    names: list[str]

    @classmethod
    def of(cls, keys: Ints, names: list[str]) -> "ShownNames":
        order = np.argsort(keys)
        return cls(keys[order], list(map(names.__getitem__, order.tolist())))

    def of_groups(self, keys: Ints) -> dict[int, str]:
        at, there = find(self.keys, keys)
        groups = np.flatnonzero(there)
        return dict(zip(groups.tolist(), map(self.names.__getitem__, at[groups].tolist()), strict=True))


def group_keys(group: Ints, mention_ids: Ints, decided: Mapping[int, str]) -> Ints:
    """A group keeps its key while it has the same mentions, and the same name from the user or a list."""
    keys = np.zeros(int(group.max(initial=-1)) + 1, np.int64)
    np.add.at(keys, group, mention_ids)
    sums = (zlib.crc32(name.encode("utf-8", "replace")) for name in decided.values())
    keys[list(decided)] ^= np.fromiter(sums, np.int64, len(decided))
    return keys
