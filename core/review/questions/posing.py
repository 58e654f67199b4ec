"""Putting a doubt as a question about the groups as they stand."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.close_up import CloseUp
from namefold.core.review.offers import offers_of
from namefold.core.review.questions.doubts import Doubts, namesakes_in_groups, parts_of_groups
from namefold.core.review.questions.initials import around
from namefold.core.review.questions.question import MOST_OPTIONS, Ask, Option, Question
from namefold.core.review.questions.sides import SideTable
from namefold.core.review.state import State


def between(state: State, ask: Ask, ours: Ints, theirs: Ints, worth: float = 0) -> Question:
    """Any two sides, put to the judge afresh."""
    sides = SideTable.of(state, [ours, theirs])
    doubts = Doubts.weighed(ask, sides, np.array([0]), np.array([1]))
    return Question(ask, ours, int(sides.typical[0]), (doubts.option(0),), worth)


def as_it_stands(state: State, doubts: Doubts, at: int, worth: float) -> Question:
    """A pair of groups, or a group and its part, which decisions may have changed since they were weighed."""
    groups, option = state.groups, doubts.option(at)
    was, typical = doubts.sides.mentions(doubts.a[at]), int(doubts.sides.typical[doubts.a[at]])
    ours = groups.mentions_of(groups.of_mention[typical])
    if doubts.ask is Ask.PAIR:
        theirs = groups.mentions_of(int(groups.of_mention[doubts.sides.typical[doubts.b[at]]]))
    else:
        theirs = np.intersect1d(ours, option.mentions, assume_unique=True)
        ours = np.setdiff1d(ours, theirs, assume_unique=True)
    if doubts.ask is Ask.PART or (np.array_equal(ours, was) and np.array_equal(theirs, option.mentions)):
        return Question(doubts.ask, ours, typical, (replace(option, mentions=theirs),), worth)
    return between(state, doubts.ask, ours, theirs, worth)


def of_all_parts(state: State, first: Question, others: Iterable[Option]) -> Question:
    """The question about one part, with those of the others that overlap no earlier one."""
    trunk, options = first.mentions, [first.other]
    for option in others:
        inside = np.isin(option.mentions, trunk).all() and first.typical not in option.mentions
        if inside and len(options) < MOST_OPTIONS:
            trunk = np.setdiff1d(trunk, option.mentions, assume_unique=True)
            options.append(option)
    return replace(first, mentions=trunk, options=tuple(options))


def of_a_short_form(state: State, typical: int, worth: float) -> Question | None:
    """Its options are what the Names tab offers: people if there are any, and else other short forms."""
    groups, these = state.groups, around(state, typical)
    offers = offers_of(CloseUp(state, int(groups.of_mention[typical])), these)
    offers = [each for each in offers if not groups.open[each.group]] or offers
    sides = SideTable.of(state, [groups.mentions_of(each.group) for each in offers])
    options = (
        Option(sides.mentions(at), int(sides.typical[at]), each.chance) for at, each in enumerate(offers)
    )
    return Question(Ask.INITIAL, these, typical, tuple(options), worth) if offers else None


def of_a_mixture(state: State, group: int) -> Question | None:
    """The likeliest way in which a group is more than one. None if nothing divides it."""
    within = np.arange(len(state.groups)) == group
    kinds = [
        each for each in (parts_of_groups(state, within), namesakes_in_groups(state, within)) if len(each)
    ]
    if not kinds:
        return None
    doubts = max(kinds, key=lambda each: ((1 - each.chance) * each.stake).max())
    first, *others = np.argsort((doubts.chance - 1) * doubts.stake, kind="stable").tolist()
    return of_all_parts(state, as_it_stands(state, doubts, first, np.inf), map(doubts.option, others))


def of_a_family(state: State, people: Sequence[int], typical: int, worth: float) -> Question:
    each = state.groups.mentions_of_each(np.array(people))
    options = tuple(Option(mentions, int(mentions[0]), 1) for mentions in each)
    return Question(
        Ask.FAMILY, state.groups.mentions_of(state.groups.of_mention[typical]), typical, options, worth
    )


def cut_at(state: State, question: Question, year: int) -> Question | None:
    """The same two people, with the second from this year on. None if one would have no row."""
    whole = np.union1d(question.mentions, question.other.mentions)
    years = state.catalogue.mentions.year[whole]
    later = (years >= year) & (years != UNKNOWN_YEAR)
    if later.all() or not later.any():
        return None
    return between(state, Ask.NAMESAKES, whole[~later], whole[later], question.worth)
