"""Choosing the questions: a survey's doubts in one state, in order of what their answers would mend."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.spelling.model import chance_of
from namefold.core.review.families.finding import NO_FAMILY, Families, Family, has_families
from namefold.core.review.questions import posing
from namefold.core.review.questions.answers import Answered
from namefold.core.review.questions.initials import is_undecided
from namefold.core.review.questions.question import MOST_OPTIONS, Ask, Question
from namefold.core.review.questions.recalling import for_a_table
from namefold.core.review.questions.settled import asked_before, mixtures, still_open
from namefold.core.review.questions.survey import Survey
from namefold.core.review.rulings import FREE
from namefold.core.review.state import State

_SLIPS = 0.02
"""How often an answer is taken to be wrong. A doubt with less chance does more harm than good."""
_NOT_WORTH_ASKING = 0.002
_IN_DOUBT, _FAMILY_IN_DOUBT = 0.1, 0.25
"""From these chances of being wrong, a doubt is part of one question about its whole group, or family."""
_FAMILY_DOUBTS = 2
_MISLEADING = 1.2
"""In a table one row speaks for a side. Among namesakes about one in eight is not who most of its side are,
and would part a sound group. A row that is spoiled so counts as ten that are mended."""


class Outlook:
    """The arrays have an entry for each of the survey's doubts.

    Unless it is for a `table`, one question takes in all the doubtful parts of a group, or all of a family.
    """

    def __init__(self, survey: Survey, state: State, *, table: bool = False) -> None:
        self._whole = not table
        self.survey, self.state, self.answered = survey, state, Answered.of(state)
        group = state.groups.of_mention
        self.ours, self.theirs = group[survey.one], group[survey.other]
        self.is_pair = survey.asks == Ask.PAIR.value
        unsettled = still_open(survey, state)
        self.wrong: Floats = abs(~self.is_pair - chance_of(survey.learner.taught(self.answered))) * unsettled
        """How likely the groups are wrong there, by the judge and the answers; 0 once it is settled."""
        self.wrong_at_first: Floats = abs(~self.is_pair - chance_of(survey.learner.untaught)) * unsettled
        """The same, had the answers taught nothing."""

    def questions(self) -> Iterator[Question]:
        """The best first. None was answered before, and none is about just the same as one before it."""
        whole, state, mixed = self._whole, self.state, mixtures(self.state)
        for group in mixed:
            if question := posing.of_a_mixture(state, group):
                yield question
        listed = sorted([*self.listed, *(self._families if whole else ())], key=lambda each: -each.worth)
        met: set[tuple[object, ...]] = set()
        for doubt in self.order.tolist():
            while listed and listed[0].worth > self._worth[doubt]:
                yield listed.pop(0)
            ours, theirs = int(self.ours[doubt]), int(self.theirs[doubt])
            if self.is_pair[doubt]:
                initials = next((g for g in (theirs, ours) if state.groups.open[g]), None)
                key: tuple[object, ...] = (*sorted((ours, theirs)),) if initials is None else (initials,)
            else:
                initials, key = None, (self.survey.asks[doubt], ours if whole else self.survey.other[doubt])
            if key not in met and ours not in mixed and theirs not in mixed:
                met.add(key)
                if (
                    question := self.question(doubt, whole=whole)
                    if initials is None
                    else self._of_initials(initials)
                ):
                    yield question
        yield from listed

    def question(self, doubt: int, *, whole: bool = False) -> Question | None:
        survey, state = self.survey, self.state
        question = posing.as_it_stands(state, *survey.places[doubt], float(self._worth[doubt]))
        if question.ask is not Ask.PART:
            return question
        if all(
            (state.rulings.bond[side] != FREE).any() for side in (question.mentions, question.other.mentions)
        ):
            return None
        order = self.order[
            (self.ours[self.order] == self.ours[doubt]) & (self.wrong[self.order] >= _IN_DOUBT)
        ]
        others = (survey.places[each] for each in order[survey.asks[order] == Ask.PART.value] if whole)
        return posing.of_all_parts(state, question, (doubts.option(at) for doubts, at in others))

    def lot(self, count: int) -> list[Question]:
        """Questions to be answered together, without those that the others' answers are likely to settle."""
        chosen, put_off = list[Question](), list[Question]()
        group = self.state.groups.of_mention
        joined, parted = np.arange(len(self.state.groups)), np.zeros(len(group), bool)
        for question in islice(Outlook(self.survey, self.state, table=True).questions(), 3 * count):
            other = question.other
            if question.ask.together:
                smaller = min(question.mentions, other.mentions, key=len)
                settled = parted[smaller].mean() > 0.5
                parted[smaller] |= not settled
            elif question.ask is Ask.PAIR:
                ours, theirs = joined[group[[question.typical, other.mentions[0]]]]
                settled = ours == theirs
                if question.chance >= 0.3:
                    joined[joined == theirs] = ours
            else:
                settled = False
            (put_off if settled else chosen).append(question)
            if len(chosen) == count:
                break
        return for_a_table(self.state, [*chosen, *put_off][:count])

    def mendable(self, answers: int) -> float:
        """How many rows the next answers are expected to mend."""
        best, listed = self.order[:answers], self.listed
        worth = np.r_[self._worth[best], [question.worth for question in listed]]
        rows = np.r_[
            self.wrong[best] * np.diff(self.survey.moved.indptr)[best],
            [question.chance * len(question.mentions) for question in listed],
        ]
        return float(rows[np.argsort(-worth, kind="stable")[:answers]].sum())

    @cached_property
    def listed(self) -> list[Question]:
        """The questions about bare initials and authority entries that are still open."""
        state, groups, answered = self.state, self.state.groups, self.answered
        asked = set(groups.of_mention[answered.one[answered.about(Ask.ENTRY)]].tolist())
        initials = np.zeros(len(groups.of_mention), bool)
        initials[answered.one[answered.about(Ask.INITIAL)]] = True
        found = []
        for question in self.survey.with_options:
            group = int(groups.of_mention[question.typical])
            if question.ask is Ask.INITIAL:
                if not initials[question.mentions].any() and is_undecided(state, question.mentions):
                    found.append(question)
            elif (match := groups.matches.get(group)) and not match.sure and group not in asked:
                asked.add(group)
                found.append(question)
        return found

    @cached_property
    def order(self) -> Ints:
        """The doubts that are still to be asked about, best first."""
        at = np.flatnonzero((self.wrong >= _NOT_WORTH_ASKING) & ~self._asked)
        return at[np.argsort(-self._worth[at], kind="stable")]

    @cached_property
    def _worth(self) -> Floats:
        """Same would settle a whole group, so where one is probably two people, that is asked first."""
        worth = (self.wrong - _SLIPS) * self.survey.stake
        if not self._whole and self.state.judge.weighs:
            worth -= (
                _MISLEADING
                * (1 - np.minimum(self.wrong, self.wrong_at_first))
                * ~self.is_pair
                * self.survey.stake
            )
        cuts = (self.survey.asks == Ask.NAMESAKES.value) & (self.wrong >= 0.5) & ~self._asked
        ceiling = np.full(len(self.state.groups), np.inf)
        ceiling[self.ours[cuts]] = worth[cuts] * 0.99
        return np.where(~cuts, np.minimum(worth, np.minimum(ceiling[self.ours], ceiling[self.theirs])), worth)

    @cached_property
    def _asked(self) -> Bools:
        return asked_before(self.survey, self.state, self.answered)

    @cached_property
    def _families(self) -> list[Question]:
        """For the two families with most at stake in several doubts about namesakes."""
        state, order = self.state, self.order
        if not has_families(state):
            return []
        groups, family = state.groups, Families(state).of_group
        ours, theirs = self.ours[order], self.theirs[order]
        asked = family[groups.of_mention[self.answered.one[self.answered.about(Ask.FAMILY)]]]
        name = state.names.form[groups.best_spelling]
        kin = (name[ours] == name[theirs]) & ~np.isin(family[ours], [NO_FAMILY, *asked]) & ~groups.open[ours]
        kin &= (self.survey.asks[order] != Ask.PART.value) & (self.wrong[order] >= _FAMILY_IN_DOUBT)
        at = order[kin & ~groups.open[theirs]]
        worth, doubts = (np.bincount(family[self.ours[at]], each) for each in (self._worth[at], None))
        found = list[Question]()
        for each in np.argsort(-worth, kind="stable").tolist():
            if doubts[each] < _FAMILY_DOUBTS or len(found) == 2:
                continue
            # The bearers of each name in doubt, by stake, for as long as they can be taken in at a glance.
            own, people = at[family[self.ours[at]] == each], list[int]()
            for form in dict.fromkeys(name[self.ours[own]].tolist()):
                bearers = np.flatnonzero((name == form) & ~groups.open).tolist()
                people += bearers * (len(people) + len(bearers) <= MOST_OPTIONS)
            if len(own := own[np.isin(self.ours[own], people)]) >= _FAMILY_DOUBTS:
                typical, lines = int(self.survey.one[own[0]]), Family.of(state, people).groups
                found.append(posing.of_a_family(state, lines, typical, float(self._worth[own].sum())))
        return found

    def _of_initials(self, group: int) -> Question | None:
        """A short form that fits several groups is asked about once, with all of them to choose from."""
        order = self.order
        doubt = order[self.is_pair[order] & ((self.ours[order] == group) | (self.theirs[order] == group))][0]
        typical = int((self.survey.one if self.ours[doubt] == group else self.survey.other)[doubt])
        return posing.of_a_short_form(self.state, typical, float(self._worth[doubt]))
