"""The decisions that sort out a family."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.review import commands
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.facts import GENERATIONS, Facts, facts_in_words, inherited
from namefold.core.review.families.finding import Family, form_of
from namefold.core.review.state import State
from namefold.core.review.wording import named


def new_person(state: State, mentions: Ints, name: str = "") -> Decision:
    """These mentions, all of one group, are a person of their own. With no name, their spellings give it."""
    leaving = commands.take_out(state, state.groups.of_mention[mentions[0]], mentions)
    members = (state.catalogue.members(mentions),)
    clauses = [*(leaving.clauses if leaving else ()), Clause(Kind.SAME, members)]
    if name:
        clauses.append(Clause(Kind.RENAME, members, name))
    arguments = named([name]) if name else commands.mentions_named(state, mentions)
    return commands.decision(state, "new person", arguments, clauses)


def settle(family: Family) -> Decision | None:
    """Each of the people is one person, and another than the others. Unplaced rows stay open."""
    state, people = family.state, family.people
    arguments = {"surname": family.surname, **named([state.groups.name(g) for g in people[:1]], len(people))}
    clauses = as_shown(state, [family.mentions[person] for person in people])
    return commands.decision(state, "settle family", arguments, clauses) if people else None


def as_shown(state: State, people: Sequence[Ints]) -> list[Clause]:
    members = tuple(map(state.catalogue.members, people))
    each = [Clause(kind, (one,)) for one in members for kind in (Kind.SAME, Kind.ONE_PERSON)]
    return [*each, *[Clause(Kind.DIFFERENT, members)] * (len(members) > 1)]


def state_facts(family: Family, person: int, facts: Facts) -> Decision | None:
    """What is known of one of the family, with the moves and partings that follow. None if nothing is new."""
    state, mentions = family.state, family.state.catalogue.mentions
    groups, before = state.groups, state.groups.facts.get(person, Facts())
    namesake = facts.successor is not None and _bear_one_name(state, person, facts.successor)
    if (facts := replace(facts, namesake=namesake)) == before:
        return None
    own, clauses = groups.mentions_of(person), list[Clause]()
    others = {each: groups.mentions_of(each) for each in _others(family, person, facts)}
    for leaving, target in _leaving(family, person, facts):
        leaving = np.intersect1d(own, leaving)
        if 0 < len(leaving) < len(own):
            own = np.setdiff1d(own, leaving)
            clauses.append(commands.parting(state, [own, leaving]))
            if target is not None:
                clauses.append(commands.joining(state, [others[target]], leaving))
    # The statement stays with the rows of the lifetime, should the later ones be given to another.
    alive = own if facts.died is None else own[mentions.year[own] <= facts.died]
    alive = alive if len(alive) else own
    members, ours = state.catalogue.members(alive), commands.core(state, alive)
    clauses += [commands.parting(state, [ours, commands.core(state, theirs)]) for theirs in others.values()]
    for kind, value, old in (
        (Kind.DIED, facts.died, before.died),
        (Kind.GENERATION, facts.generation, before.generation),
    ):
        if value != old:
            clauses.append(Clause(kind, (members,), value))
    for kind, other, former in (
        (Kind.WIDOW_OF, facts.widow_of, before.widow_of),
        (Kind.SUCCEEDED_BY, facts.successor, before.successor),
    ):
        if other != former:
            second = () if other is None else (state.catalogue.members(others[other]),)
            clauses.append(Clause(kind, (members, *second), namesake if kind is Kind.SUCCEEDED_BY else None))
    words = "; ".join(facts_in_words(facts, groups.name)) or "nothing is stated"
    return commands.decision(state, "state", {"group": groups.name(person), "facts": words}, clauses)


def _bear_one_name(state: State, one: int, other: int) -> bool:
    """Of two in one family, whose surnames are alike."""
    ours, theirs = form_of(state, one), form_of(state, other)
    return ours.words[:1] == theirs.words[:1] and ours.marks == theirs.marks


def _of_the_other_generation(family: Family, person: int, facts: Facts) -> list[int]:
    state = family.state
    return [
        other
        for other in family.people
        if facts.generation
        and other != person
        and state.groups.facts.get(other, Facts()).generation not in (None, facts.generation)
        and _bear_one_name(state, person, other)
    ]


def _others(family: Family, person: int, facts: Facts) -> list[int]:
    """Those whom the facts show to be someone else."""
    related = [other for other in (facts.widow_of, facts.successor) if other is not None]
    return [*related, *_of_the_other_generation(family, person, facts)]


def _leaving(family: Family, person: int, facts: Facts) -> list[tuple[Ints, int | None]]:
    """The mentions that the facts rule out, and whose they are if that is known."""
    state, mentions = family.state, family.state.catalogue.mentions
    own = state.groups.mentions_of(person)
    found = [(inherited(mentions, state.groups.of_mention, own, facts), facts.successor)]
    if facts.generation:
        opposite = GENERATIONS[facts.generation == GENERATIONS[0]]
        forms = state.names.form[mentions.spelling[own]].tolist()
        styled = np.array([opposite in state.names.forms[form].details for form in forms])
        bearers = _of_the_other_generation(family, person, facts)
        found.append((own[styled], bearers[0] if len(bearers) == 1 else None))
    return found
