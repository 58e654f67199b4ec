"""What a regrouping changed: the groups that it joins and parts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import pack
from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.review.groups import Groups, Status
from namefold.core.review.state import State

SHOWN = 500


class Regrouped(NamedTuple):
    """A group, and the name and rows of each part that it was joined from or parted into.

    `mention`, of the later state, is one of those that moved.
    """

    whole: str
    parts: list[tuple[str, int]]
    mention: int


@dataclass(frozen=True)
class Regrouping:
    """The first SHOWN of each, by the rows that moved. `sentence` counts them all."""

    joined: list[Regrouped]
    parted: list[Regrouped]
    sentence: str


def regrouping(before: State, after: State) -> Regrouping:
    old, new = before.groups, after.groups
    mentions = at = np.arange(len(new.of_mention))
    if after.catalogue is not before.catalogue:
        at = before.catalogue.locate(after.catalogue.ids)
        mentions = np.flatnonzero(at >= 0)
    keys = pack(old.of_mention[at[mentions]], new.of_mention[mentions])
    _, first, rows = np.unique(keys, return_index=True, return_counts=True)
    typical = mentions[first]
    was, now = old.of_mention[at[typical]], new.of_mention[typical]
    joined, joins = _several(new, now, old, was, rows, typical)
    parted, partings = _several(old, was, new, now, rows, typical)
    said = [
        f"{counted(count, 'group')} {verb}, such as “{found[0].whole}”"
        for found, count, verb in ((joined, joins, "grew"), (parted, partings, "lost spellings"))
        if count
    ]
    return Regrouping(joined, parted, f"{'; '.join(said) or 'No group changed'}.")


def _several(
    wholes: Groups, whole: Ints, parts: Groups, part: Ints, rows: Ints, typical: Ints
) -> tuple[list[Regrouped], int]:
    """The wholes that have several parts, and how many there are."""
    largest = np.zeros(len(wholes), np.int64)
    np.maximum.at(largest, whole, rows)
    moved = np.bincount(whole, rows, len(wholes)) - largest
    changed = np.flatnonzero(moved)
    order = np.lexsort((-rows, whole))
    chosen = changed[np.lexsort((-largest[changed], -moved[changed]))[:SHOWN]]
    starts, ends = (np.searchsorted(whole[order], chosen, side).tolist() for side in ("left", "right"))
    found = [
        Regrouped(
            wholes.name(group),
            [(parts.name(int(part[at])), int(rows[at])) for at in order[start:end]],
            int(typical[order[start + 1]]),
        )
        for group, start, end in zip(chosen.tolist(), starts, ends, strict=True)
    ]
    return found, len(changed)


def describe_change(before: State, after: State) -> str:
    old, new = before.groups, after.groups
    waiting = counted(int((new.status == Status.TO_REVIEW).sum()), "group")
    if after.catalogue is not before.catalogue:
        added = before.catalogue.locate(after.catalogue.ids) < 0
        settled = counted(int(new.accepted[added].sum()), "is", "are")
        said = [f"Added {counted(int(added.sum()), 'name')}, of which {settled} settled."] * bool(added.any())
        if removed := len(old.of_mention) - int((~added).sum()):
            said.append(f"Removed {counted(removed, 'name')}.")
        return " ".join((*said, f"{waiting} to review."))
    if after.inputs.authority and after.inputs.authority is not before.inputs.authority:
        if after.listed and after.listed.failure:
            return after.listed.failure
        sure = sum(1 for match in new.matches.values() if match.sure and match.entry)
        doubtful = sum(1 for match in new.matches.values() if not match.sure)
        return f"{counted(sure, 'group')} matched to the authority list, and {doubtful:,} more to check."
    suggested = ""
    if after.curves and after.inputs.settings.strictness is None is not before.inputs.settings.strictness:
        source = "With so few variants, the preset suggests" if after.curves.rough else "The curves suggest"
        suggested = f"{source} a strictness of {after.strictness}. "
    return f"{suggested}{regrouping(before, after).sentence} {waiting} to review."
