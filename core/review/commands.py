"""The decisions that a user can make about the groups of a state."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from namefold.core.authority.entries import Entry
from namefold.core.base.arrays import Ints
from namefold.core.mentions.catalogue import LastingMentions
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.groups import Status
from namefold.core.review.rulings import FREE, clash
from namefold.core.review.state import State
from namefold.core.review.wording import named


def accept(state: State, groups: Sequence[int]) -> Decision:
    """Each group is right as it stands, and so is any authority match that it shows."""
    clauses = []
    for group, members in zip(groups, _members_of_each(state, groups), strict=True):
        clauses.append(Clause(Kind.SAME, (members,)))
        if (match := state.groups.matches.get(group)) and (match.entry or not match.sure):
            clauses.append(Clause(Kind.MATCH, (members,), match.entry))
    return _about_groups(state, "accept", groups, clauses)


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
            clauses.append(parting(state, parts))
        elif doubtful:
            clauses.append(Clause(Kind.MATCH, (state.catalogue.members(mentions),), None))
    return _about_groups(state, "reject", groups, clauses) if clauses else None


def doubt(state: State, groups: Sequence[int]) -> Decision:
    clauses = tuple(Clause(Kind.UNSURE, (members,)) for members in _members_of_each(state, groups))
    return _about_groups(state, "doubt", groups, clauses)


def confident_groups(state: State, confidence: float) -> Ints:
    """The groups still to review whose confidence is at least this, bar flagged ones and doubtful matches."""
    groups = state.groups
    chosen = (groups.status == Status.TO_REVIEW) & (
        np.round(groups.confidence * 100) >= round(confidence * 100)
    )
    chosen[[group for group, match in groups.matches.items() if not match.sure]] = False
    return np.flatnonzero(chosen & ~groups.namesakes)


def merge(state: State, groups: Sequence[int]) -> Decision:
    """These groups are one. Only their cores are bound: the other spellings follow, still to be judged."""
    arguments = named([state.groups.name(group) for group in groups])
    return decision(
        state, "merge", arguments, [joining(state, state.groups.mentions_of_each(np.array(groups)))]
    )


def keep_apart(state: State, group: int, other: int) -> Decision:
    arguments = {"group": state.groups.name(group), "other": state.groups.name(other)}
    cores = [core(state, state.groups.mentions_of(each)) for each in (group, other)]
    return decision(state, "keep apart", arguments, [parting(state, cores)])


def take_out(state: State, group: int, mentions: Ints) -> Decision | None:
    """These mentions are someone other than the rest of the group; None if either side is empty."""
    rest = np.setdiff1d(state.groups.mentions_of(group), mentions)
    if not len(rest) or not len(mentions):
        return None
    arguments = mentions_named(state, mentions) | {"group": state.groups.name(group)}
    return decision(state, "take out", arguments, [parting(state, [rest, mentions])])


def split_at(state: State, group: int, year: int) -> Decision | None:
    """The mentions from this year on are a second person. Undated ones stay with the first."""
    mentions = state.groups.mentions_of(group)
    taken = take_out(state, group, mentions[state.catalogue.mentions.year[mentions] >= year])
    arguments = {"group": state.groups.name(group), "year": int(year)}
    return taken and decision(state, "split", arguments, taken.clauses)


def move(state: State, mentions: Ints, target: int) -> Decision:
    """These mentions, all of one group, belong to another. The rest of that one stays as it was judged."""
    leaving = take_out(state, state.groups.of_mention[mentions[0]], mentions)
    arriving = joining(state, [state.groups.mentions_of(target)], mentions)
    arguments = mentions_named(state, mentions) | {"group": state.groups.name(target)}
    return decision(state, "move", arguments, [*(leaving.clauses if leaving else ()), arriving])


def not_a_name(state: State, mentions: Ints) -> Decision:
    """These mentions name nobody. They leave their groups, and are exported without a name or an id."""
    clause = Clause(Kind.NOT_A_NAME, (state.catalogue.members(mentions),))
    return decision(state, "not a name", mentions_named(state, mentions), [clause])


def one_person(state: State, group: int) -> Decision:
    """The group is never again flagged as perhaps two people."""
    return _mark(state, group, Kind.ONE_PERSON, None, "one person")


def rename(state: State, group: int, name: str) -> Decision:
    return _mark(state, group, Kind.RENAME, name, "rename", name=name)


def note(state: State, group: int, text: str) -> Decision:
    return _mark(state, group, Kind.NOTE, text, "note")


def match(state: State, group: int, entry: Entry | None) -> Decision:
    name = state.groups.mentions.spellings[state.groups.best_spelling[group]]
    verb, entry_name = ("match", entry.name) if entry else ("no match", None)
    return _mark(state, group, Kind.MATCH, entry, verb, entry=entry_name, group_name=name)


def take_back(earlier: Decision) -> Decision:
    arguments = {"verb": earlier.verb, "arguments": earlier.arguments}
    return Decision("take back", arguments, field_id=earlier.field_id, withdraws=(earlier.id,))


def decision(
    state: State, verb: str, arguments: Mapping[str, Any], clauses: Sequence[Clause], *, bulk: bool = False
) -> Decision:
    return Decision(verb, arguments, tuple(clauses), state.inputs.field_id, bulk)


def core(state: State, mentions: Ints) -> Ints:
    """What stands for some mentions of one group: those the user has bound, or else the best spelling."""
    bound: Ints = mentions[state.rulings.bond[mentions] != FREE]
    if len(bound):
        return bound
    spelling = state.catalogue.mentions.spelling[mentions]
    present = np.unique(spelling)
    return np.compress(spelling == present[state.naming.merit[present].argmax()], mentions)


def joining(state: State, sides: Sequence[Ints], *whole: Ints) -> Clause:
    """The cores of `sides` and all of `whole` are the same.

    Mentions that an earlier decision would hold back are named too, so that no side falls apart.
    """
    rulings, everyone = state.rulings, np.concatenate([*sides, *whole])
    present = np.unique(rulings.side[everyone]).tolist()
    held = [a for a in present if any(clash(rulings.sides[a], rulings.sides[b]) for b in present)]
    bound = [*(core(state, side) for side in sides), *whole, everyone[np.isin(rulings.side[everyone], held)]]
    return Clause(Kind.SAME, (state.catalogue.members(np.unique(np.concatenate(bound))),))


def parting(state: State, parts: Sequence[Ints]) -> Clause:
    return Clause(Kind.DIFFERENT, tuple(map(state.catalogue.members, parts)))


def _mark(
    state: State, group: int, kind: Kind, value: Any, verb: str, group_name: str = "", **arguments: Any
) -> Decision:
    clause = Clause(kind, (*_members_of_each(state, [group]),), value)
    return decision(state, verb, {"group": group_name or state.groups.name(group), **arguments}, [clause])


def _members_of_each(state: State, groups: Sequence[int]) -> list[LastingMentions]:
    return list(map(state.catalogue.members, state.groups.mentions_of_each(np.array(groups))))


def _about_groups(state: State, verb: str, groups: Sequence[int], clauses: Sequence[Clause]) -> Decision:
    arguments = named([state.groups.name(group) for group in groups[:1]], len(groups))
    return decision(state, verb, arguments, clauses, bulk=len(groups) > 1)


def mentions_named(state: State, mentions: Ints) -> dict[str, Any]:
    known = state.catalogue.mentions
    spellings = np.unique(known.spelling[mentions])
    arguments = named([known.spellings[spelling] for spelling in spellings])
    return (
        arguments if known.counts[spellings].sum() == len(mentions) else arguments | {"rows": len(mentions)}
    )
