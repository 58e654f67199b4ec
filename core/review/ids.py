"""Lasting group ids.

Each id is pinned to a mention, and a group goes by the oldest id that it holds. So an id follows its name
through regrouping, and undoing a merge or a split brings the old ids back.

A field's first groups are numbered from 1. A later id is a hash of its mention's id, because a counter would
give one number to different people in two copies of the project.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from namefold.core.base.array_steps import cheapest, is_first
from namefold.core.base.arrays import Bools, Ints
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.identity import mixed

_NONE = np.iinfo(np.int64).max
# Ten digits. A spreadsheet shows them in full, and two copies that each gain a thousand groups have an id in
# common once in 9,000 times.
_LOWEST_HASH, _HASHES = 10**9, 9 * 10**9


def _empty() -> Ints:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Pins:
    """Group ids with the ids of their mentions, in order of `born` and then of `id`.

    `born` counts the occasions on which ids were given. An id has several pins if rows were removed under it,
    and the first whose mention is there holds it.
    """

    id: Ints = field(default_factory=_empty)
    mention: Ints = field(default_factory=_empty)
    born: Ints = field(default_factory=_empty)

    @classmethod
    def numbered(cls, mentions: Ints) -> "Pins":
        return cls(np.arange(1, len(mentions) + 1), mentions, np.zeros(len(mentions), np.int64))

    def __len__(self) -> int:
        return len(self.id)

    def taken(self, at: Ints | Bools) -> "Pins":
        return Pins(self.id[at], self.mention[at], self.born[at])

    def joined(self, other: "Pins") -> "Pins":
        both = Pins(
            np.r_[self.id, other.id], np.r_[self.mention, other.mention], np.r_[self.born, other.born]
        )
        return both.taken(np.lexsort((both.id, both.born)))

    def anchors(self, catalogue: Catalogue) -> Ints:
        """For each pin that holds its id, where its mention is. For the others, -1."""
        at = catalogue.locate(self.mention) if len(self) else _empty()
        there = np.flatnonzero(at >= 0)
        at[there[~is_first(self.id[there])]] = -1
        return at


def assign_ids(
    group: Ints, bound: Bools, heads: Bools, mention_ids: Ints, pins: Pins, anchors: Ints
) -> tuple[Ints, Pins, Ints]:
    """Each group's id, and the pins and anchors with any new ones. A new id is pinned to one of `heads`."""
    holding = np.flatnonzero(anchors >= 0)
    held, oldest = anchors[holding], np.full(int(group.max(initial=-1)) + 1, _NONE)
    # An accepted group keeps its id when a mention with an older one is merely proposed for it.
    np.minimum.at(oldest, group[held], np.where(bound[held], 0, 1 << 32) + holding)
    if (fresh := oldest == _NONE).any():
        offered = np.flatnonzero(heads & fresh[group])
        chosen = offered[cheapest(group[offered], mention_ids[offered])]
        if len(pins):
            ids = _hashed(mention_ids[chosen], pins.id)
            chosen = chosen[np.argsort(ids)]
            born = np.full(len(ids), pins.born[-1] + 1)
            more = Pins(np.sort(ids), mention_ids[chosen], born)
        else:
            chosen = chosen[np.argsort(-np.bincount(group), kind="stable")]
            more = Pins.numbered(mention_ids[chosen])
        oldest[group[chosen]] = len(pins) + np.arange(len(chosen))
        pins, anchors = pins.joined(more), np.r_[anchors, chosen]
    return pins.id[oldest & 0xFFFFFFFF], pins, anchors


def _hashed(mention_ids: Ints, used: Ints) -> Ints:
    seeds, order = mention_ids.copy(), np.argsort(mention_ids)
    while True:
        ids = _LOWEST_HASH + seeds % _HASHES
        again = np.ones(len(ids), bool)
        again[order[np.unique(ids[order], return_index=True)[1]]] = False
        again |= np.isin(ids, used)
        if not again.any():
            return ids
        seeds[again] = mixed(seeds[again] + 1)


def carried_over(
    pins: Pins, ids: Ints, group: Ints, old: Catalogue, new: Catalogue, brought: Sequence[Pins] = ()
) -> Pins:
    """`pins` and those `brought`, with one more for each group of `old` that stays but would lose its id."""
    # A pin that waits behind another may be in someone else's group by now.
    pins = pins.taken((pins.anchors(old) >= 0) | (old.locate(pins.mention) < 0))
    pins = united(pins, brought, new)
    anchors = pins.anchors(old)
    gone = np.flatnonzero((anchors >= 0) & ~np.isin(pins.id, pins.id[pins.anchors(new) >= 0]))
    gone = gone[pins.id[gone] == ids[group[anchors[gone]]]]
    pin = np.full(len(ids), -1)
    pin[group[anchors[gone]]] = gone
    staying = np.flatnonzero((pin[group] >= 0) & (new.locate(old.ids) >= 0))
    staying = staying[np.argsort(old.ids[staying])]
    # Of the pinned spelling if any is left, since that is what the group is known by.
    spelling = old.mentions.spelling
    other = spelling[staying] != spelling[anchors[pin[group[staying]]]]
    heirs = staying[cheapest(group[staying], 1 * other)]
    passed = pins.taken(pin[group[heirs]])
    return pins.joined(Pins(passed.id, old.ids[heirs], passed.born))


def united(ours: Pins, brought: Sequence[Pins], catalogue: Catalogue) -> Pins:
    """With the pins of colleagues' copies. An id that is in use here stays where it is."""
    for theirs in brought:
        ids, number = np.unique(np.r_[ours.id, theirs.id], return_inverse=True)
        born = np.full(len(ids), _NONE)
        np.minimum.at(born, number, np.r_[ours.born, theirs.born])
        # Release 2 counted on, so two of its copies may mean different people by one id.
        firsts = theirs.taken(is_first(theirs.id))
        meant = firsts.id[np.isin(firsts.mention, ours.mention) | ~np.isin(firsts.id, ours.id)]
        wanted = np.isin(theirs.id, meant) & ~np.isin(theirs.id, ours.id[ours.anchors(catalogue) >= 0])
        more = theirs.taken(wanted & ~np.isin(theirs.id ^ theirs.mention, ours.id ^ ours.mention))
        first, second = (Pins(p.id, p.mention, born[np.searchsorted(ids, p.id)]) for p in (ours, more))
        if len(more) or not np.array_equal(first.born, ours.born):
            ours = first.joined(second)
    return ours
