"""The decisions that a user can make about the groups of a state."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.mentions.catalogue import Members
from namefold.core.review.authority import Entry
from namefold.core.review.decisions import Clause, Decision, History, Kind
from namefold.core.review.groups import Status
from namefold.core.review.rulings import FREE
from namefold.core.review.state import State


def accept(state: State, groups: Sequence[int]) -> Decision:
    """Each group is right as it stands, and so is any doubtful authority match that it shows."""
    clauses = []
    for group, members in zip(groups, _members_of_each(state, groups), strict=True):
        clauses.append(Clause(Kind.SAME, (members,)))
        if (match := state.groups.matches.get(group)) and not match.sure:
            clauses.append(Clause(Kind.MATCH, (members,), match.entry))
    return Decision(f"Same: {_groups_named(state, groups)}", tuple(clauses))


def reject(state: State, groups: Sequence[int]) -> Decision | None:
    """The spellings of each group are all different names; None if that says nothing.

    Where a group was accepted and has since been offered more, only the newcomers are turned away.
    With no spellings to turn away, a doubtful authority match is.
    """
    clauses = []
    for group, mentions in zip(groups, state.groups.mentions_of_each(np.array(groups)), strict=True):
        match = state.groups.matches.get(group)
        doubtful = match is not None and not match.sure
        bound = state.rulings.bond[mentions] != FREE
        part = state.catalogue.mentions.spelling[mentions]
        if doubtful or not bound.all():
            part = np.where(bound, FREE, part)
        parts = [mentions[part == each] for each in np.unique(part)]
        if len(parts) > 1:
            clauses.append(_different(state, parts))
        elif doubtful:
            clauses.append(Clause(Kind.MATCH, (state.catalogue.members(mentions),), None))
    return Decision(f"Different: {_groups_named(state, groups)}", tuple(clauses)) if clauses else None


def doubt(state: State, groups: Sequence[int]) -> Decision:
    clauses = tuple(Clause(Kind.UNSURE, (members,)) for members in _members_of_each(state, groups))
    return Decision(f"Unsure: {_groups_named(state, groups)}", clauses)


def confident_groups(state: State, confidence: float) -> Ints:
    """The groups still to review whose confidence is at least this, bar doubtful authority matches."""
    groups = state.groups
    chosen = (groups.status == Status.TO_REVIEW) & (
        np.round(groups.confidence * 100) >= round(confidence * 100)
    )
    chosen[[group for group, match in groups.matches.items() if not match.sure]] = False
    return np.flatnonzero(chosen)


def merge(state: State, groups: Sequence[int]) -> Decision:
    members = state.catalogue.members(np.flatnonzero(np.isin(state.groups.of_mention, groups)))
    names = _listed([state.groups.name(group) for group in groups])
    return Decision(f"Merge {names}", (Clause(Kind.SAME, (members,)),))


def take_out(state: State, group: int, mentions: Ints) -> Decision | None:
    """These mentions are someone other than the rest of the group; None if either side is empty."""
    rest = np.setdiff1d(state.groups.mentions_of(group), mentions)
    if not len(rest) or not len(mentions):
        return None
    label = f"Take {_mentions_named(state, mentions)} out of “{state.groups.name(group)}”"
    return Decision(label, (_different(state, [rest, mentions]),))


def split_at(state: State, group: int, year: int) -> Decision | None:
    """The mentions from this year on are a second person. Undated ones stay with the first."""
    mentions = state.groups.mentions_of(group)
    decision = take_out(state, group, mentions[state.catalogue.mentions.year[mentions] >= year])
    return decision and Decision(f"Split “{state.groups.name(group)}” at {year}", decision.clauses)


def move(state: State, mentions: Ints, target: int) -> Decision:
    """These mentions, all of one group, belong to another. The rest of that one stays as it was judged."""
    theirs = state.groups.mentions_of(target)
    core = theirs[state.rulings.bond[theirs] != FREE]
    if not len(core):
        core = theirs[state.catalogue.mentions.spelling[theirs] == state.groups.best_spelling[target]]
    leaving = take_out(state, state.groups.of_mention[mentions[0]], mentions)
    joining = Clause(Kind.SAME, (state.catalogue.members(np.r_[mentions, core]),))
    label = f"Move {_mentions_named(state, mentions)} to “{state.groups.name(target)}”"
    return Decision(label, (*(leaving.clauses if leaving else ()), joining))


def rename(state: State, group: int, name: str) -> Decision:
    return _mark(state, group, Kind.RENAME, name, f"Rename “{state.groups.name(group)}” to “{name}”")


def note(state: State, group: int, text: str) -> Decision:
    return _mark(state, group, Kind.NOTE, text, f"Note on “{state.groups.name(group)}”")


def match(state: State, group: int, entry: Entry | None) -> Decision:
    name = state.groups.mentions.spellings[state.groups.best_spelling[group]]
    label = f"Match “{name}” to “{entry.name}”" if entry else f"“{name}” is not in the authority list"
    return _mark(state, group, Kind.MATCH, entry, label)


def take_back(history: History, position: int) -> Decision:
    return Decision(f"Take back: {history.decisions[position].label}", withdraws=(position,))


def _mark(state: State, group: int, kind: Kind, value: Any, label: str) -> Decision:
    return Decision(label, (Clause(kind, (*_members_of_each(state, [group]),), value),))


def _different(state: State, parts: Sequence[Ints]) -> Clause:
    return Clause(Kind.DIFFERENT, tuple(map(state.catalogue.members, parts)))


def _members_of_each(state: State, groups: Sequence[int]) -> list[Members]:
    return list(map(state.catalogue.members, state.groups.mentions_of_each(np.array(groups))))


def _listed(names: Sequence[str]) -> str:
    shown = ", ".join(f"“{name}”" for name in names[:3])
    return shown if len(names) <= 3 else f"{shown} and {len(names) - 3:,} more"


def _groups_named(state: State, groups: Sequence[int]) -> str:
    return f"“{state.groups.name(groups[0])}”" if len(groups) == 1 else f"{len(groups):,} groups"


def _mentions_named(state: State, mentions: Ints) -> str:
    known = state.catalogue.mentions
    spellings = np.unique(known.spelling[mentions])
    names = _listed([known.spellings[spelling] for spelling in spellings])
    if known.counts[spellings].sum() == len(mentions):
        return names
    return f"{counted(len(mentions), 'row')} of {names}"
