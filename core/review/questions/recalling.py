"""From two mentions, as a table of answers names them, back to a question about the groups as they stand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from namefold.core.authority.entries import Entry
from namefold.core.base.arrays import Ints
from namefold.core.review.questions.doubts import Doubts, namesakes_in_groups, parts_of_groups
from namefold.core.review.questions.initials import around
from namefold.core.review.questions.question import Ask, Option, Question
from namefold.core.review.questions.sides import SideTable
from namefold.core.review.questions.weighing import central, followers
from namefold.core.review.state import State


class Asked(NamedTuple):
    """`ask` is None where the table does not say."""

    one: int
    other: int | Entry
    ask: Ask | None = None


def recall(state: State, asked: Sequence[Asked]) -> list[Question]:
    """A question for each. Two mentions of one group stand for the parts that it falls into between them."""
    groups, found = state.groups, dict[int, Question]()
    group, apart, together = groups.of_mention, list[tuple[int, int, int]](), list[tuple[int, int, int]]()
    for at, (one, other, ask) in enumerate(asked):
        if isinstance(other, Entry):
            ours = groups.mentions_of(group[one])
            found[at] = Question(Ask.ENTRY, ours, one, (Option(ours[:0], None, 0.5, other),))
        elif group[one] == group[other]:
            together.append((at, one, other))
        elif ask is not Ask.PAIR and groups.open[group[[one, other]]].any():
            one, other = (one, other) if groups.open[group[one]] else (other, one)
            option = Option(groups.mentions_of(group[other]), other, 0.5)
            found[at] = Question(Ask.INITIAL, around(state, one), one, (option,))
        else:
            apart.append((at, one, other))

    if apart:
        _, ones, others = np.array(apart).T
        pairs = Doubts.weighed(Ask.PAIR, SideTable.of_groups(state), group[ones], group[others])
        found |= {at: _question(pairs, place, one, other) for place, (at, one, other) in enumerate(apart)}
    within = np.zeros(len(groups), bool)
    within[[group[one] for _, one, _ in together]] = True
    cuts = [parts_of_groups(state, within), namesakes_in_groups(state, within)] if together else []
    for doubts in cuts:
        for at, one, other in together:
            fits = at not in found and (doubts.ask is Ask.NAMESAKES or asked[at].ask is not Ask.NAMESAKES)
            if fits and (place := _cut_between(doubts, one, other)) is not None:
                found[at] = _question(doubts, place, one, other)
    for at, one, other in together:
        if at not in found:
            found[at] = _by_nearest_year(state, one, other, asked[at].ask)
    if together and state.judge.weighs:
        places = [at for at, *_ in together]
        found |= zip(places, _narrowed(state, [found[at] for at in places]), strict=True)
    return [found[at] for at in range(len(asked))]


def for_a_table(state: State, questions: Sequence[Question]) -> list[Question]:
    """In a table one row speaks for each side, and the sides are those that its answer is read as."""
    found = list(questions)
    places = [at for at, each in enumerate(found) if each.ask not in (Ask.ENTRY, Ask.INITIAL)]
    rows = np.array([(found[at].typical, found[at].other.typical) for at in places])
    if places and state.judge.weighs:
        rows = central(
            state, [side for at in places for side in (found[at].mentions, found[at].other.mentions)]
        )
    asked = [
        Asked(one, other, found[at].ask)
        for at, (one, other) in zip(places, rows.reshape(-1, 2).tolist(), strict=True)
    ]
    for at, question in zip(places, recall(state, asked), strict=True):
        found[at] = replace(question, worth=found[at].worth)
    return found


def _narrowed(state: State, questions: Sequence[Question]) -> list[Question]:
    """Whoever answered saw two rows. So the smaller side is only those that the evidence ties to its row."""
    rests, sides, rows = list[Ints](), list[Ints](), list[tuple[int, int]]()
    for each in questions:
        assert each.other.typical is not None
        both = [(each.mentions, each.typical), (each.other.mentions, each.other.typical)]
        (rest, staying), (side, leaving) = sorted(both, key=lambda one: -len(one[0]))
        rests.append(rest)
        sides.append(side)
        rows.append((staying, leaving))
    gone = followers(state, [row for _, row in rows], sides, rests)
    halves = [
        half
        for rest, side, own in zip(rests, sides, gone, strict=True)
        for half in (np.setdiff1d(np.r_[rest, side], own), own)
    ]
    first = 2 * np.arange(len(questions))
    doubts = Doubts.weighed(Ask.PART, SideTable.of(state, halves), first, first + 1)
    return [replace(_question(doubts, at, *rows[at]), ask=each.ask) for at, each in enumerate(questions)]


def _question(doubts: Doubts, place: int, one: int, other: int) -> Question:
    option = doubts.option(place)
    if other not in option.mentions:
        one, other = other, one
    return Question(
        doubts.ask, doubts.sides.mentions(doubts.a[place]), one, (replace(option, typical=other),)
    )


def _cut_between(doubts: Doubts, one: int, other: int) -> int | None:
    """Of the parts that hold just one of the two, the one that is most in doubt."""
    if not len(doubts):
        return None
    sides = doubts.sides
    has_one, has_other = sides.has(one)[doubts.b], sides.has(other)[doubts.b]
    at = np.flatnonzero(has_one != has_other)
    if not len(at):
        return None
    return int(at[((1 - doubts.chance[at]) * doubts.stake[at]).argmax()])


def _by_nearest_year(state: State, one: int, other: int, ask: Ask | None) -> Question:
    """Where nothing else divides the two, `other` takes those of its spelling that are nearer in time."""
    mentions, these = state.catalogue.mentions, state.groups.mentions_of(state.groups.of_mention[one])
    year, spelling = mentions.year[these], mentions.spelling[these]
    nearer = abs(year - mentions.year[other]) < abs(year - mentions.year[one])
    respelled = mentions.spelling[one] != mentions.spelling[other]
    theirs: Ints = these[(spelling == mentions.spelling[other]) & (nearer | respelled) | (these == other)]
    kind = Ask.NAMESAKES if ask is Ask.NAMESAKES else Ask.PART
    return Question(kind, np.setdiff1d(these, theirs), one, (Option(theirs, other, 0.5),))
