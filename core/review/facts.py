"""What the user has stated of people, and where the rows go that are dated after a death."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from namefold.core.base.array_steps import commonest, dense
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.dates.years import year_span
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.review.decisions import Kind
from namefold.core.review.rulings import FREE, Rulings

GENERATIONS = "senior", "junior"
_STRAY_YEARS = 2
"""Rows of so few years under a dead person's name are reprints. More may be the career of a namesake."""


@dataclass(frozen=True)
class Facts:
    """`widow_of` and `successor` are groups. With `namesake`, the successor bears the same name."""

    died: int | None = None
    generation: str | None = None
    widow_of: int | None = None
    successor: int | None = None
    namesake: bool = False


def facts_in_words(facts: Facts, name: Callable[[int], str]) -> list[str]:
    """`name` gives a group's name."""
    said = (
        facts.generation,
        facts.died is not None and f"died {year_span(facts.died, facts.died)}",
        facts.widow_of is not None and f"widow of {name(facts.widow_of)}",
        facts.successor is not None and f"succeeded by {name(facts.successor)}",
    )
    return [words for words in said if words]


def stated(group: Ints, rulings: Rulings) -> dict[int, Facts]:
    """Of each group, the latest statement of each kind. `group` has an entry a mention."""
    found = defaultdict[int, dict[str, Any]](dict)
    for kind, name in (
        (Kind.DIED, "died"),
        (Kind.GENERATION, "generation"),
        (Kind.WIDOW_OF, "widow_of"),
        (Kind.SUCCEEDED_BY, "successor"),
    ):
        for person, numbers in rulings.marks_by_group(group, kind).items():
            clause = rulings.clauses[numbers[-1]][1]
            if kind in (Kind.DIED, Kind.GENERATION):
                found[person][name] = clause.value
            elif theirs := [m for part in clause.parts[1:] for m in rulings.catalogue.resolve(part)]:
                other = int(commonest(np.zeros(len(theirs), np.int64), group[theirs])[1][0])
                found[person][name] = None if other == person else other
                if kind is Kind.SUCCEEDED_BY:
                    found[person]["namesake"] = bool(clause.value)
    return {person: facts for person, said in found.items() if (facts := Facts(**said)) != Facts()}


def inherited(mentions: Mentions, group: Ints, these: Ints, facts: Facts) -> Ints:
    """Those of a person's mentions that go to the successor: the later ones, if the name fits."""
    if facts.died is None or facts.successor is None:
        return these[:0]
    year = mentions.year[these]
    late: Ints = these[(year > facts.died) & (year != UNKNOWN_YEAR)]
    if facts.namesake or not len(late):
        return late
    return np.compress(np.isin(mentions.spelling[late], mentions.spelling[group == facts.successor]), late)


def after_deaths(group: Ints, rulings: Rulings, merit: Floats) -> Ints:
    """The groups with every stated death observed, by the mentions that no decision has placed.

    It holds for rows of later batches too, and whatever the engine suggests.
    """
    facts, mentions = stated(group, rulings), rulings.catalogue.mentions
    dead = sorted((each.died, person) for person, each in facts.items() if each.died is not None)
    if not dead:
        return group
    group, undecided = group.copy(), (rulings.bond == FREE) & (rulings.side == 0)
    for died, person in dead:
        these = np.flatnonzero(group == person)
        own = np.unique(mentions.spelling[these])
        if not len(own):
            continue
        bearers = np.unique(group[rulings.catalogue.spelled(own[merit[own].argmax()])])
        later = [np.flatnonzero(group == other) for other in bearers.tolist() if other != person]
        later = [each for each in later if mentions.year[each].max() > died]
        # A namesake who outlives them has the better claim to a stray.
        if all(len(np.unique(mentions.year[each])) <= _STRAY_YEARS for each in later):
            for each in later:
                if undecided[each].all() and mentions.year[each].min() > died and group[each[0]] not in facts:
                    group[each] = person
                    these = np.r_[these, each]
        if (successor := facts[person].successor) is not None:
            group[inherited(mentions, group, these[undecided[these]], facts[person])] = successor
    return dense(group)


def posthumous(mentions: Mentions, group: Ints, facts: Mapping[int, Facts]) -> Bools:
    """For each mention, whether it is dated after its person's stated death."""
    deaths = {person: each.died for person, each in facts.items() if each.died is not None}
    if not deaths:
        return np.zeros(len(group), bool)
    last = np.full(group.max() + 1, np.iinfo(np.int32).max)
    last[list(deaths)] = list(deaths.values())
    late: Bools = (mentions.year > last[group]) & (mentions.year != UNKNOWN_YEAR)
    return late
