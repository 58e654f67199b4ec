"""Which doubts the user's decisions have settled. `one` and `other` are the typical mentions of each."""

import numpy as np

from namefold.core.base.array_steps import count_pairs, numbered, pack_unordered
from namefold.core.base.arrays import Bools, Ints
from namefold.core.review.decisions import OTHER_YEARS, Kind
from namefold.core.review.groups import Status
from namefold.core.review.questions.answers import Answered
from namefold.core.review.questions.question import Answer, Ask
from namefold.core.review.questions.sides import dots, holding
from namefold.core.review.questions.survey import Survey
from namefold.core.review.rulings import FREE
from namefold.core.review.state import State


def still_open(survey: Survey, state: State) -> Bools:
    groups, rulings, one, other = state.groups, state.rulings, survey.one, survey.other
    ours, theirs = groups.of_mention[one], groups.of_mention[other]
    bound, one_person = rulings.bond != FREE, rulings.marked(Kind.ONE_PERSON) != FREE
    accepted = (groups.status[ours] == Status.SAME) & ~groups.namesakes[ours]
    inside = np.where(
        survey.asks == Ask.PART.value,
        ~(bound[one] & bound[other]),
        ~(one_person[one] & one_person[other]) & ~accepted,
    )
    is_open = np.where(
        survey.asks == Ask.PAIR.value,
        (ours != theirs) & ~kept_apart(state, ours, theirs),
        (ours == theirs) & inside,
    )
    named = groups.status != Status.NOT_A_NAME
    found: Bools = is_open & named[ours] & named[theirs]
    return found


def kept_apart(state: State, ours: Ints, theirs: Ints) -> Bools:
    """For pairs of groups, whether a decision says that they are different."""
    rulings, groups = state.rulings, state.groups
    sided = np.flatnonzero(rulings.side)
    group, side, _ = count_pairs(groups.of_mention[sided], rulings.side[sided])
    held = {
        (g, clause, part)
        for g, s in zip(group.tolist(), side.tolist(), strict=True)
        for clause, part in rulings.sides[s].items()
        if rulings.clauses[clause][1].value != OTHER_YEARS
    }
    found = np.zeros(len(ours), bool)
    if held:
        owner, clause, _ = np.array(list(held)).T
        part, parts = numbered(entry[1:] for entry in held)
        in_clause = holding(owner, clause, (len(groups), len(rulings.clauses)))
        in_part = holding(owner, part, (len(groups), len(parts)))
        at = np.flatnonzero(np.isin(ours, owner) & np.isin(theirs, owner))
        # Two groups are kept apart if they meet in more clauses than parts of clauses.
        found[at] = dots(in_clause, in_clause, ours[at], theirs[at]) > dots(
            in_part, in_part, ours[at], theirs[at]
        )
    return found


def asked_before(survey: Survey, state: State, answered: Answered) -> Bools:
    """Doubts that were answered without being settled, as Unsure leaves them."""
    group, at = state.groups.of_mention, answered.about(Ask.PAIR, Ask.PART, Ask.NAMESAKES, Ask.INITIAL)
    one, other = answered.one[at], answered.other[at]
    pairs = np.isin(
        pack_unordered(group[survey.one], group[survey.other]), pack_unordered(group[one], group[other])
    )
    initials = answered.one[answered.about(Ask.INITIAL)]
    pairs |= np.isin(survey.one, initials) | np.isin(survey.other, initials)
    asked: Bools = (survey.asks == Ask.PAIR.value) & pairs
    # A cut was asked about if it runs between the two rows of an answer.
    together = group[one] == group[other]
    asked |= abs(survey.seconds[:, one[together]] - survey.seconds[:, other[together]]).sum(axis=1) > 0
    return asked


def mixtures(state: State) -> list[int]:
    """The groups that the user has called a mixture and said nothing of since, the latest first."""
    rulings, group = state.rulings, state.groups.of_mention
    marks = rulings.marks_by_group(group, Kind.UNSURE)
    mixed = {
        g: numbers[-1]
        for g, numbers in marks.items()
        if rulings.clauses[numbers[-1]][1].value == Answer.MIXTURE
    }
    for number in range(min(mixed.values(), default=len(rulings.clauses)), len(rulings.clauses)):
        clause = rulings.clauses[number][1]
        if clause.kind is Kind.ASKED and clause.value["ask"] in (Ask.PART, Ask.NAMESAKES):
            for each in group[state.catalogue.resolve(clause.parts[0])].tolist():
                if number > mixed.get(each, number) + 1:
                    del mixed[each]
    return sorted(mixed, key=mixed.__getitem__, reverse=True)
