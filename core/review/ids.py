"""Lasting group ids.

Each id is pinned to one mention for as long as that exists, and a group goes by the lowest id that it holds.
So an id follows its name through regrouping, and undoing a merge or a split brings the old ids back.
"""

import numpy as np

from namefold.core.base.array_steps import cheapest
from namefold.core.base.arrays import Bools, Ints
from namefold.core.mentions.catalogue import Catalogue

_NONE = np.iinfo(np.int64).max


def assign_ids(group: Ints, bound: Bools, anchors: Ints, heads: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Each group's id, and `anchors` with those of any new ids added.

    `anchors[n]` is the mention of id n + 1, or -1 if that is gone. `heads` offers one for each group.
    """
    ids = np.flatnonzero(anchors >= 0) + 1
    held = anchors[ids - 1]
    lowest = np.full(len(heads), _NONE)
    # An accepted group keeps its id when a mention with a lower one is merely proposed for it.
    np.minimum.at(lowest, group[held], np.where(bound[held], 0, 1 << 32) + ids)
    fresh = np.flatnonzero(lowest == _NONE)
    if len(fresh):
        fresh = fresh[np.argsort(-rows[fresh], kind="stable")]
        lowest[fresh] = len(anchors) + 1 + np.arange(len(fresh))
        anchors = np.r_[anchors, heads[fresh]]
    return lowest & 0xFFFFFFFF, anchors


def anchors_of(pins: Ints, catalogue: Catalogue) -> Ints:
    """The mention that each id is pinned to, or -1. `pins` holds their lasting ids."""
    return catalogue.locate(pins) if len(pins) else pins


def carried_over(pins: Ints, ids: Ints, group: Ints, old: Catalogue, new: Catalogue) -> Ints:
    """`pins`, with the id of each group whose pinned mention has gone moved to one of its other mentions."""
    staying = np.flatnonzero(new.locate(old.ids) >= 0)
    # Of the pinned spelling if any is left, since that is what the group is known by.
    pinned = old.mentions.spelling[old.locate(pins[ids - 1])]
    heirs = staying[cheapest(group[staying], 1 * (old.mentions.spelling[staying] != pinned[group[staying]]))]
    numbers = ids[group[heirs]] - 1
    gone = new.locate(pins[numbers]) < 0
    pins = pins.copy()
    pins[numbers[gone]] = old.ids[heirs[gone]]
    return pins
