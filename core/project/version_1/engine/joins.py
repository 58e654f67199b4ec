"""Joining linked forms into clusters, cheapest link first, without letting them chain."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import cheapest, find, pack_unordered, tops, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import Progress

_SLACK = 1.5  # Two centres may be this much further apart than the link that joins their clusters.
_LEVELS = np.linspace(0.05, 1, 20, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Joins:
    """Form i's cluster joins that of `parent[i]` once the cost limit reaches `height[i]`."""

    parent: Ints
    height: Floats

    def centres(self, limit: float) -> Ints:
        """The centre of each form's cluster at this limit."""
        return tops(self._parents(limit))

    def strain(self, limit: float) -> Floats:
        """The dearest join between each form and its centre."""
        parent, strain = self._parents(limit), np.where(self.height <= limit, self.height, 0)
        while True:
            strain = np.maximum(strain, strain[parent])
            if np.array_equal(above := parent[parent], parent):
                return strain
            parent = above

    def _parents(self, limit: float) -> Ints:
        return np.where(self.height <= limit, self.parent, np.arange(len(self.parent)))


def find_joins(pairs: Ints, cost: Floats, precedence: Ints, progress: Progress) -> Joins:
    """Join two clusters when a link runs between them and their centres are linked too.

    `pairs` are packed and sorted. A cluster's centre is its form of highest `precedence`, which has no ties.
    Asking for the link between centres is what stops John from reaching Joan by way of Joahn.
    """
    parent = np.arange(len(precedence))
    height = np.full(len(parent), np.inf, np.float32)
    centre = parent.copy()
    first, second = unpack(pairs)
    level_of = np.searchsorted(_LEVELS, cost)
    waiting = np.empty(0, np.int64)
    for level, limit in enumerate(_LEVELS):
        progress("Joining names", level / len(_LEVELS))
        links = np.append(waiting, np.flatnonzero(level_of == level))
        refused = [links[:0]]
        while len(links := links[centre[first[links]] != centre[second[links]]]):
            a, b = centre[first[links]], centre[second[links]]
            at, linked = find(pairs, pack_unordered(a, b))
            needed = np.where(linked, np.maximum(cost[links], cost[at] / _SLACK), np.inf)
            ready = needed <= limit
            refused.append(links[~ready & linked])
            links, a, b, needed = links[ready], a[ready], b[ready], needed[ready]
            a_leads = precedence[a] > precedence[b]
            mover, target = np.where(a_leads, b, a), np.where(a_leads, a, b)
            best = cheapest(mover, needed - 1e-3 * precedence[target] / len(parent))
            # A cluster whose target is itself about to move waits, to be judged against the new centre.
            moving = np.zeros(len(parent), bool)
            moving[mover] = True
            best = best[~moving[target[best]]]
            parent[mover[best]], height[mover[best]] = target[best], needed[best]
            centre = parent[centre]
        waiting = np.concatenate(refused)
    return Joins(parent, height)
