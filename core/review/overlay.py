"""Laying decisions over suggestions, so that every ruling holds whatever the engine proposes."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from namefold.core.arrays import Ints
from namefold.core.names.mentions import Mentions
from namefold.core.review.rulings import FREE, Rulings, Sides, clash, nearest
from namefold.core.review.runs import count_pairs, dense, run_starts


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
    count = int(suggested.max()) + 1
    label_of = np.arange(count)
    touched, bonds, _ = count_pairs(suggested[bound], bond[bound])
    label_of[touched] = count + bonds
    labels = np.where(bound, count + bond, label_of[suggested])

    has_free = np.bincount(suggested[~bound], minlength=count) > 0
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
    first = mentions[starts]
    units = zip(
        suggested[first].tolist(),
        bond[first].tolist(),
        side[first].tolist(),
        labels[first].tolist(),
        starts.tolist(),
        [*starts[1:].tolist(), len(mentions)],
        strict=True,
    )
    catalogue = rulings.catalogue.mentions
    bond_sides: dict[int, Sides] = {}
    next_label = int(labels.max()) + 1
    for _, run in groupby(units, key=lambda unit: unit[0]):
        hosts: list[_Host] = []
        # Bonds first, then the larger units; last the mentions that no decision names.
        for _, unit_bond, unit_side, label, start, end in sorted(
            run, key=lambda unit: (unit[1] == FREE, unit[2] == 0, unit[4] - unit[5])
        ):
            unit, sides = mentions[start:end], rulings.sides[unit_side]
            if unit_bond != FREE:
                hosts.append(_Host(label, bond_sides.setdefault(unit_bond, dict(sides)), unit))
            elif not sides:
                _follow_nearest(catalogue, unit, hosts, labels)
            elif fitting := [host for host in hosts if not clash(sides, host.sides)]:
                several = len(fitting) > 1
                host = fitting[nearest(catalogue, unit[0], [h.mentions for h in fitting]) if several else 0]
                host.sides.update(sides)
                labels[unit] = host.label
            else:
                hosts.append(_Host(next_label, dict(sides), unit))
                labels[unit] = next_label
                next_label += 1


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
