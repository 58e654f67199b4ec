"""Laying decisions over suggestions, so that every ruling holds whatever the engine proposes."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import count_pairs, dense, run_starts
from namefold.core.base.arrays import Ints
from namefold.core.names.mentions import Mentions
from namefold.core.review.rulings import FREE, Rulings, Sides, clash, nearest


class _Unit(NamedTuple):
    bond: int
    side: int
    label: int
    start: int
    size: int


@dataclass
class _Host:
    """A group being put together. A bond's hosts share one `sides`, which grows as mentions join."""

    label: int
    sides: Sides
    mentions: Ints


def overlay(suggested: Ints, rulings: Rulings) -> Ints:
    """Each mention's group, numbered from 0.

    A bond is always whole, and two bonds never share a group. Free mentions join the bond that they are
    suggested with, unless a decision keeps them apart from anything in it.
    """
    bond, side = rulings.bond, rulings.side
    bound = bond != FREE
    count = int(suggested.max(initial=-1)) + 1
    label_of = np.arange(count)
    at = np.flatnonzero(bound)  # Faster to index by than a mask.
    touched, bonds, rows = count_pairs(suggested[at], bond[at])
    label_of[touched] = count + bonds
    labels = label_of.take(suggested)
    labels[at] = count + bond[at]

    has_free = np.bincount(suggested) > np.bincount(touched, rows, count)
    contested = has_free & (np.bincount(touched, minlength=count) > 1)
    contested[suggested[~bound & (side > 0)]] = True
    if contested.any():
        _settle(np.flatnonzero(contested[suggested]), suggested, rulings, labels)
    return dense(labels)


def _settle(mentions: Ints, suggested: Ints, rulings: Rulings, labels: Ints) -> None:
    """Relabel the free mentions of the suggested groups that decisions divide."""
    bond, side = rulings.bond, rulings.side
    # A unit is the mentions of one suggested group that the decisions treat alike.
    kind = np.where(bond[mentions] == FREE, side[mentions], len(rulings.sides) + bond[mentions])
    key = suggested[mentions].astype(np.int64) << 32 | kind
    order = np.argsort(key, kind="stable")
    mentions, starts = mentions[order], run_starts(key[order])
    first, sizes = mentions[starts], np.diff(np.r_[starts, len(mentions)])
    # Each free unit begins as a group of its own, which is how most of them end.
    own = np.where(bond[first] == FREE, labels.max() + 1 + np.arange(len(first)), labels[first])
    labels[mentions] = np.repeat(own, sizes)
    units = list(map(_Unit, *(column.tolist() for column in (bond[first], side[first], own, starts, sizes))))

    bond_sides: dict[int, Sides] = {}
    for begin, end in pairwise([*run_starts(suggested[first]).tolist(), len(units)]):
        if _all_apart([rulings.sides[unit.side] for unit in units[begin:end]]):
            continue
        hosts: list[_Host] = []
        # Bonds first, then the larger units; last the mentions that no decision names.
        for unit in sorted(units[begin:end], key=lambda unit: (unit.bond == FREE, not unit.side, -unit.size)):
            held, sides = mentions[unit.start : unit.start + unit.size], rulings.sides[unit.side]
            if unit.bond != FREE:
                hosts.append(_Host(unit.label, bond_sides.setdefault(unit.bond, dict(sides)), held))
            elif not sides:
                _follow_nearest(rulings.catalogue.mentions, held, hosts, labels)
            elif fitting := [host for host in hosts if not clash(sides, host.sides)]:
                host = fitting[nearest(rulings.catalogue.mentions, held[0], [h.mentions for h in fitting])]
                host.sides.update(sides)
                labels[held] = host.label
            else:
                hosts.append(_Host(unit.label, dict(sides), held))


def _all_apart(units: list[Sides]) -> bool:
    """Whether one decision puts every unit in a part of its own."""
    parts = ({sides.get(clause) for sides in units} - {None} for clause in units[0])
    return any(len(distinct) == len(units) for distinct in parts)


def _follow_nearest(mentions: Mentions, unit: Ints, hosts: list[_Host], labels: Ints) -> None:
    if len(hosts) == 1:
        labels[unit] = hosts[0].label
        return
    choices = [host.mentions for host in hosts]
    known = set(mentions.spelling[np.concatenate(choices)].tolist())
    chosen: dict[tuple[int, int], int] = {}
    spellings, years = mentions.spelling[unit].tolist(), mentions.year[unit].tolist()
    for mention, spelling, year in zip(unit.tolist(), spellings, years, strict=True):
        # Only a spelling that decisions have already placed is shared out year by year.
        key = spelling, year if spelling in known else 0
        if key not in chosen:
            chosen[key] = hosts[nearest(mentions, mention, choices)].label
        labels[mention] = chosen[key]
