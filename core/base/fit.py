"""What is learned from a file as a whole. It is kept, so that a new row moves only the names it concerns."""

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from namefold.core.base.array_steps import find
from namefold.core.base.arrays import Bools, Ints

Array = NDArray[Any]
Figure = TypeVar("Figure", bool, int, float, str)


class Fit:
    """Named figures and tables. The first value offered under a name is kept, and given for every later one.

    A stage offers what it finds in the data and goes on with what it is given. So an empty fit learns, and
    one that has been through the stages holds them to what it learned.
    """

    def __init__(self, arrays: Mapping[str, Array] | None = None) -> None:
        self.arrays = dict(arrays or {})

    def figure(self, name: str, found: Figure) -> Figure:
        kept: Figure = self.table(name, np.array(found)).item()
        return kept

    def table(self, name: str, found: Array) -> Array:
        return self.arrays.setdefault(name, found)

    def by_key(self, name: str, keys: Ints, worth_keeping: Bools, *found: Array) -> list[Array]:
        """Arrays with an entry a key. A key that is new, or was not worth keeping, stays as found."""
        if name not in self.arrays:
            at = np.flatnonzero(worth_keeping)
            at = at[np.argsort(keys[at])]
            self.arrays |= {name: keys[at]} | {f"{name} {n}": values[at] for n, values in enumerate(found)}
            return list(found)
        place, known = find(self.arrays[name], keys)
        columns = [values.copy() for values in found]
        for number, values in enumerate(columns):
            values[known] = self.arrays[f"{name} {number}"][place[known]]
        return columns
