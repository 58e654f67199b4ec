"""Choosing the questions: every doubt about a field's groups, in order of what its answer would mend.

A survey takes a second or so to make. It then serves later states of the same catalogue at once, passing
over what they have settled, until it is worth making another.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np
from scipy.sparse import csr_array, vstack

from namefold.core.base.array_steps import count_pairs, numbered, pack_unordered
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, one_step, share, silent
from namefold.core.matching.spelling.model import chance_of
from namefold.core.review.decisions import OTHER_YEARS, Kind
from namefold.core.review.groups import Status
from namefold.core.review.questions.answers import Answered
from namefold.core.review.questions.chances import Amender, expected_log_odds, expected_yield
from namefold.core.review.questions.clues import GIVEN
from namefold.core.review.questions.doubts import (
    Doubts,
    namesakes_in_groups,
    pairs_of_groups,
    parts_of_groups,
)
from namefold.core.review.questions.entries import entry_questions
from namefold.core.review.questions.initials import (
    MOST_OPTIONS,
    around,
    bare_initials_questions,
    is_undecided,
    share_asked,
)
from namefold.core.review.questions.question import Ask, Option, Question
from namefold.core.review.questions.sides import dots, holding
from namefold.core.review.rulings import FREE
from namefold.core.review.state import State

_STAGE = "Choosing questions"
_SLIPS = 0.02
"""How often an answer is taken to be wrong. A doubt with less chance does more harm than good."""
_NOT_WORTH_ASKING = 0.002


class Survey:
    """The arrays have an entry a doubt. `one` and `other` are the typical mentions of its sides."""

    def __init__(self, state: State, progress: Progress = silent) -> None:
        state.stages.weights(share(progress, 0, 0.4))
        self.state, self._kinds = state, list[Doubts]()
        for done, find in enumerate((pairs_of_groups, parts_of_groups, namesakes_in_groups)):
            with one_step(progress, _STAGE, 0.4 + 0.15 * done):
                if len(doubts := find(state)) and doubts.clues:
                    self._kinds.append(doubts)
        with one_step(progress, _STAGE, 0.85):
            self.with_options = [*bare_initials_questions(state), *entry_questions(state)]
        kinds, none = self._kinds, np.zeros(0, np.int64)
        self._places = [(doubts, at) for doubts in kinds for at in range(len(doubts))]
        self.asks = np.array([doubts.ask for doubts, _ in self._places], str)
        self.one = np.concatenate([none, *(d.sides.typical[d.a] for d in kinds)])
        self.other = np.concatenate([none, *(d.sides.typical[d.b] for d in kinds)])
        self.stake: Floats = np.concatenate(
            [np.zeros(0), *(d.stake * expected_yield(d.ask, d.clues) for d in kinds)]
        )
        asked = share_asked(state.groups)[state.groups.of_mention]
        self.stake *= np.where(self.asks == Ask.PAIR.value, np.minimum(asked[self.one], asked[self.other]), 1)
        self.expected: Floats = np.concatenate([none, *(expected_log_odds(d.ask, d.clues) for d in kinds)])
        names = kinds[0].clues if kinds else ()
        clues = {name: np.concatenate([d.clues[name] for d in kinds]) for name in names}
        self.amender = Amender(self.asks.tolist(), clues) if kinds else None
        smaller = (d.sides.matrix[np.where(d.sides.rows[d.a] < d.sides.rows[d.b], d.a, d.b)] for d in kinds)
        self.moved = vstack([csr_array((0, len(state.catalogue.mentions))), *smaller], format="csr")
        """A row a doubt: the mentions that a mending answer would give another standard name."""

    def serves(self, state: State) -> bool:
        return state.catalogue is self.state.catalogue

    def question(self, doubt: int, chance: float) -> Question:
        """With its sides as they were surveyed."""
        return question_of(*self._places[doubt], chance, float(self.stake[doubt]))

    def outlook(self, state: State) -> "Outlook":
        return Outlook(self, state)


def question_of(doubts: Doubts, at: int, chance: float, stake: float) -> Question:
    sides, a, b = doubts.sides, doubts.a[at], doubts.b[at]
    clues = {name: float(values[at]) for name, values in doubts.clues.items()}
    if np.isnan(clues[GIVEN]):
        del clues[GIVEN]
    option = Option(sides.mentions(b), int(sides.typical[b]), chance)
    return Question(doubts.ask, sides.mentions(a), int(sides.typical[a]), (option,), stake, clues)


class Outlook:
    """A survey's doubts as they stand in one state."""

    def __init__(self, survey: Survey, state: State) -> None:
        self.survey, self.state, self.answered = survey, state, Answered.of(state)
        shifts = survey.amender.shifts(self.answered.values) if survey.amender else np.zeros(0)
        self.chance = chance_of(survey.expected + shifts)
        group = state.groups.of_mention
        self._ours, self._theirs = group[survey.one], group[survey.other]
        self._is_pair = survey.asks == Ask.PAIR.value
        unsettled = self._unsettled()
        self.wrong: Floats = abs(~self._is_pair - self.chance) * unsettled
        """For each doubt, the chance that the groups are wrong there; 0 if a decision has settled it."""
        self.wrong_at_first: Floats = abs(~self._is_pair - chance_of(survey.expected)) * unsettled
        """The same, had the answers taught nothing."""

    def questions(self) -> Iterator[Question]:
        """The best first. None was answered before, and none is about just the same as one before it."""
        listed = sorted(self.listed, key=lambda question: -question.worth)
        met: set[tuple[object, ...]] = set()
        for doubt in self._order.tolist():
            while listed and listed[0].worth > self._worth[doubt]:
                yield listed.pop(0)
            ours, theirs = int(self._ours[doubt]), int(self._theirs[doubt])
            if self._is_pair[doubt]:
                initials = next((g for g in (theirs, ours) if self.state.groups.open[g]), None)
                key: tuple[object, ...] = (*sorted((ours, theirs)),) if initials is None else (initials,)
            else:
                initials, key = None, ("mention", int(self.survey.other[doubt]))
            if key not in met:
                met.add(key)
                question = self._as_it_stands(doubt) if initials is None else self._about_initials(initials)
                if question:
                    yield question
        yield from listed

    def lot(self, count: int) -> list[Question]:
        """Questions to be answered together, without those that the others' answers are likely to settle."""
        chosen, put_off = list[Question](), list[Question]()
        group = self.state.groups.of_mention
        joined, parted = np.arange(len(self.state.groups)), np.zeros(len(group), bool)
        for question in islice(self.questions(), 3 * count):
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
        return [*chosen, *put_off][:count]

    def mendable(self, answers: int) -> float:
        """How many rows the next answers are expected to mend."""
        best, listed = self._order[:answers], self.listed
        worth = np.r_[self._worth[best], [question.worth for question in listed]]
        rows = np.r_[
            self.wrong[best] * np.diff(self.survey.moved.indptr)[best],
            [question.chance * len(question.mentions) for question in listed],
        ]
        return float(rows[np.argsort(-worth, kind="stable")[:answers]].sum())

    @cached_property
    def listed(self) -> list[Question]:
        """The questions about bare initials and authority entries that are still open."""
        state, groups = self.state, self.state.groups
        asked = set(groups.of_mention[self.answered.one[self.answered.about(Ask.ENTRY)]].tolist())
        found = []
        for question in self.survey.with_options:
            group = int(groups.of_mention[question.typical])
            if question.ask is Ask.INITIAL:
                if not self._asked_initials[question.mentions].any() and is_undecided(
                    state, question.mentions
                ):
                    found.append(question)
            elif (match := groups.matches.get(group)) and not match.sure and group not in asked:
                asked.add(group)
                found.append(question)
        return found

    @cached_property
    def _worth(self) -> Floats:
        return (self.wrong - _SLIPS) * self.survey.stake

    @cached_property
    def _order(self) -> Ints:
        at = np.flatnonzero((self.wrong >= _NOT_WORTH_ASKING) & ~self._asked())
        return at[np.argsort(-self._worth[at], kind="stable")]

    @cached_property
    def _asked_initials(self) -> Bools:
        asked = np.zeros(len(self.state.groups.of_mention), bool)
        asked[self.answered.one[self.answered.about(Ask.INITIAL)]] = True
        return asked

    def _as_it_stands(self, doubt: int) -> Question | None:
        question, groups = self.survey.question(doubt, float(self.chance[doubt])), self.state.groups
        ours = groups.mentions_of(self._ours[doubt])
        if question.ask is Ask.PAIR:
            theirs = groups.mentions_of(self._theirs[doubt])
        else:
            theirs = np.intersect1d(ours, question.other.mentions, assume_unique=True)
            ours = np.setdiff1d(ours, theirs, assume_unique=True)
            bound = [(self.state.rulings.bond[side] != FREE).any() for side in (ours, theirs)]
            if question.ask is Ask.PART and all(bound):
                return None
        return replace(question, mentions=ours, options=(replace(question.other, mentions=theirs),))

    def _about_initials(self, group: int) -> Question | None:
        """A short form that fits several groups is asked about once, with all of them to choose from."""
        survey, groups, order = self.survey, self.state.groups, self._order
        doubts = order[self._is_pair[order] & ((self._ours[order] == group) | (self._theirs[order] == group))]
        doubts = doubts[np.argsort(-self.chance[doubts], kind="stable")]
        first = self._ours[doubts] == group
        ours, theirs = np.where(
            first, (survey.one[doubts], survey.other[doubts]), (survey.other[doubts], survey.one[doubts])
        )
        distinct = np.sort(np.unique(groups.of_mention[theirs], return_index=True)[1])[:MOST_OPTIONS]
        chances = self.chance[doubts[distinct]] / max(1, self.chance[doubts[distinct]].sum())
        options = tuple(
            Option(groups.mentions_of(groups.of_mention[typical]), typical, chance)
            for typical, chance in zip(theirs[distinct].tolist(), chances.tolist(), strict=True)
        )
        typical = int(ours[0])
        return Question(
            Ask.INITIAL, around(self.state, typical), typical, options, float(survey.stake[doubts[0]])
        )

    def _unsettled(self) -> Bools:
        survey, groups, rulings = self.survey, self.state.groups, self.state.rulings
        ours, theirs = self._ours, self._theirs
        bound = rulings.bond != FREE
        one_person = rulings.marked(Kind.ONE_PERSON) != FREE
        accepted = (groups.status[ours] == Status.SAME) & ~groups.namesakes[ours]
        is_open = np.where(
            self._is_pair,
            (ours != theirs) & ~self._kept_apart(),
            (ours == theirs)
            & np.where(
                survey.asks == Ask.PART.value,
                ~(bound[survey.one] & bound[survey.other]),
                ~(one_person[survey.one] & one_person[survey.other]) & ~accepted,
            ),
        )
        named = groups.status != Status.NOT_A_NAME
        unsettled: Bools = is_open & named[ours] & named[theirs]
        return unsettled

    def _kept_apart(self) -> Bools:
        rulings, groups = self.state.rulings, self.state.groups
        sided = np.flatnonzero(rulings.side)
        group, side, _ = count_pairs(groups.of_mention[sided], rulings.side[sided])
        held = {
            (g, clause, part)
            for g, s in zip(group.tolist(), side.tolist(), strict=True)
            for clause, part in rulings.sides[s].items()
            if rulings.clauses[clause][1].value != OTHER_YEARS
        }
        if not held:
            return np.zeros(len(self._ours), bool)
        owner, clause, _ = np.array(list(held)).T
        part, parts = numbered(entry[1:] for entry in held)
        in_clause = holding(owner, clause, (len(groups), len(rulings.clauses)))
        in_part = holding(owner, part, (len(groups), len(parts)))
        # Two groups are kept apart if they meet in more clauses than parts of clauses.
        ends = self._ours, self._theirs
        return dots(in_clause, in_clause, *ends) > dots(in_part, in_part, *ends)

    def _asked(self) -> Bools:
        """Doubts that were answered without being settled: by Unsure, or by Same before a regrouping."""
        answered, survey, group = self.answered, self.survey, self.state.groups.of_mention
        at = answered.about(Ask.PAIR, Ask.PART, Ask.NAMESAKES, Ask.INITIAL)
        one, other = answered.one[at], answered.other[at]
        pairs = np.isin(pack_unordered(self._ours, self._theirs), pack_unordered(group[one], group[other]))
        pairs |= self._asked_initials[survey.one] | self._asked_initials[survey.other]
        asked = np.where(self._is_pair, pairs, False)
        asked |= np.isin(pack_unordered(survey.one, survey.other), pack_unordered(one, other))
        for ask in (Ask.PART, Ask.NAMESAKES):
            asked |= (survey.asks == ask.value) & np.isin(survey.other, answered.other[answered.about(ask)])
        return asked
