"""Answers as decisions, and as they are remembered. An answer holds for every row of the sides shown."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from namefold.core.base.arrays import Bools, Ints
from namefold.core.mentions.catalogue import LastingMentions
from namefold.core.review import commands
from namefold.core.review.decisions import OTHER_YEARS, Clause, Decision, Kind
from namefold.core.review.families.deciding import as_shown
from namefold.core.review.families.finding import surname_of
from namefold.core.review.questions.portrait import MOST_SPELLINGS
from namefold.core.review.questions.question import Answer, Ask, Option, Question
from namefold.core.review.state import State
from namefold.core.review.wording import named


def answer(
    state: State, question: Question, said: Answer, option: int = 0, out: Collection[int] = ()
) -> Decision:
    """`option` is the one that is meant. Of a group's parts, Same says that all belong but those in `out`."""
    chosen = question.options[option]
    if question.ask is Ask.FAMILY:
        return _of_a_family(state, question, said)
    names = [
        text_of(state, question.typical),
        chosen.entry.name if chosen.entry else text_of(state, chosen.typical),
    ]
    if question.ask is Ask.PART and said in (Answer.SAME, Answer.DIFFERENT, Answer.UNSURE):
        each = [
            (part, Answer.DIFFERENT if said is Answer.SAME and at in out else said)
            for at, part in enumerate(question.options)
        ]
        clauses = [
            clause
            for part, its in sorted(each, key=lambda each: each[1])
            for clause in _clauses(state, question, part, its, shown=True)
        ]
        clauses += _aside(state, [part.mentions for part, its in each if its is Answer.DIFFERENT])
        said = Answer.DIFFERENT if out and said is Answer.SAME else said
        names[1:] = [text_of(state, part.typical) for part, its in each if its is said]
    else:
        clauses = _clauses(state, question, chosen, said, shown=True)
    if said in (Answer.MIXTURE, Answer.OTHER_MIXTURE):
        names, said = [names[said is Answer.OTHER_MIXTURE]], Answer.MIXTURE
    return commands.decision(
        state, "answer", {"answer": said.value, **named(list(dict.fromkeys(names)))}, clauses
    )


def answer_all(state: State, answered: Sequence[tuple[Question, Answer]], file: str) -> Decision:
    """One decision for a table of answers. Of two that contradict each other, the later wins."""
    return commands.decision(
        state, "answers", {"count": len(answered), "file": file}, clauses_of(state, answered)
    )


def clauses_of(state: State, answered: Sequence[tuple[Question, Answer]]) -> list[Clause]:
    """What one answer takes out of a group is no longer meant by another answer about that group."""
    piece = np.zeros(len(state.groups.of_mention), np.int64)
    for number, (question, said) in enumerate(answered, 1):
        if question.ask.together and said is Answer.DIFFERENT:
            leaving = question.other.mentions
            piece[leaving[piece[leaving] == piece[question.other.typical]]] = number

    def left(mentions: Ints, typical: int | None) -> Ints:
        return mentions if typical is None else np.compress(piece[mentions] == piece[typical], mentions)

    gone = np.flatnonzero(piece)
    clauses = _aside(state, [gone[piece[gone] == number] for number in np.unique(piece[gone])])
    for question, said in answered:
        other = replace(question.other, mentions=left(question.other.mentions, question.other.typical))
        question = replace(question, mentions=left(question.mentions, question.typical), options=(other,))
        clauses += _clauses(state, question, other, said, shown=False)
    return clauses


def _aside(state: State, parts: Sequence[Ints]) -> list[Clause]:
    """Parts that leave one group together are not thereby the same. Whether they are can still be asked."""
    of_group = defaultdict(list)
    for part in parts:
        of_group[state.groups.of_mention[part[0]]].append(part)
    return [
        replace(commands.parting(state, each), value=OTHER_YEARS)
        for each in of_group.values()
        if len(each) > 1
    ]


def text_of(state: State, mention: int | None) -> str:
    mentions = state.catalogue.mentions
    return "" if mention is None else mentions.spellings[mentions.spelling[mention]]


def _of_a_family(state: State, question: Question, said: Answer) -> Decision:
    people = [option.mentions for option in question.options]
    clauses = as_shown(state, people) if said is Answer.SAME else []
    seen = np.concatenate(people) if clauses else None
    clauses.append(_memory(state, question, question.options[-1], said, seen))
    surname = surname_of(state, state.groups.of_mention[question.typical])
    arguments = {"answer": "right" if said is Answer.SAME else said.value, **named([surname])}
    return commands.decision(state, "answer", arguments, clauses)


def _clauses(state: State, question: Question, option: Option, said: Answer, *, shown: bool) -> list[Clause]:
    """A table has not `shown` the sides in full, so only their two typical spellings count as seen."""
    members, ours, theirs = state.catalogue.members, question.mentions, option.mentions
    if said is Answer.UNSURE:
        return [_memory(state, question, option, said)]
    if said in (Answer.MIXTURE, Answer.OTHER_MIXTURE):
        mixed = ours if said is Answer.MIXTURE else theirs
        return [
            Clause(Kind.UNSURE, (members(mixed),), Answer.MIXTURE.value),
            _memory(state, question, option, said),
        ]
    if question.ask is Ask.INITIAL and said is Answer.SAME:
        theirs = _of_the_same_years(state, theirs, ours, option.typical)
    seen = np.concatenate(
        [_seen(state, ours, question.typical, shown), _seen(state, theirs, option.typical, shown)]
    )
    memory = _memory(state, question, option, said, seen)
    if question.ask is Ask.ENTRY:
        return [Clause(Kind.MATCH, (members(ours),), option.entry if said is Answer.SAME else None), memory]
    if said is Answer.DIFFERENT:
        refused = question.options if question.ask is Ask.INITIAL else (option,)
        return [*(commands.parting(state, [ours, each.mentions]) for each in refused), memory]
    both = (members(np.union1d(ours, theirs)),)
    clauses = [Clause(Kind.SAME, both)]
    if question.ask is Ask.INITIAL:
        clauses = [commands.joining(state, [], ours, theirs)]
        rest = np.setdiff1d(state.groups.mentions_of(state.groups.of_mention[question.typical]), ours)
        if len(rest):
            clauses.insert(0, replace(commands.parting(state, [rest, ours]), value=OTHER_YEARS))
    elif question.ask is not Ask.PART:
        clauses.append(Clause(Kind.ONE_PERSON, both))
    return [*clauses, memory]


def _of_the_same_years(state: State, person: Ints, initials: Ints, typical: int | None) -> Ints:
    """To say who some initials are is not to say that this person's whole career is one person's."""
    year, held = state.catalogue.mentions.year, commands.core(state, person)
    distance = abs(year[held] - np.median(year[initials]))
    return np.compress(distance <= distance.min(), held)


def _seen(state: State, mentions: Ints, typical: int | None, shown: bool) -> Ints:
    spelling = state.catalogue.mentions.spelling
    if typical is None or not shown:
        return (
            mentions[:0]
            if typical is None
            else np.compress(spelling[mentions] == spelling[typical], mentions)
        )
    _, fold, rows = np.unique(state.names.form[spelling[mentions]], return_inverse=True, return_counts=True)
    return np.compress(np.isin(fold, np.argsort(-rows, kind="stable")[:MOST_SPELLINGS]), mentions)


def _memory(
    state: State, question: Question, option: Option, said: Answer, seen: Ints | None = None
) -> Clause:
    catalogue = state.catalogue
    typical = question.typical, question.typical if option.typical is None else option.typical
    parts = [LastingMentions(ids=(int(catalogue.ids[mention]),)) for mention in typical]
    value: dict[str, Any] = {"ask": question.ask.value, "answer": said.value}
    if seen is not None:
        parts.append(catalogue.members(np.unique(seen)))
        if option.terms:
            value |= {
                "chance": round(option.chance, 3),
                "terms": {k: round(v, 3) for k, v in option.terms.items()},
            }
    return Clause(Kind.ASKED, tuple(parts), value)


@dataclass(frozen=True, eq=False)
class Answered:
    """The standing answers, oldest first, with the two typical mentions of each, or -1 where one has gone."""

    values: list[dict[str, Any]]
    one: Ints
    other: Ints

    @classmethod
    def of(cls, state: State) -> "Answered":
        clauses = [clause for _, clause in state.rulings.clauses if clause.kind is Kind.ASKED]
        ids = np.array([[part.ids[0] for part in clause.parts[:2]] for clause in clauses], np.int64)
        one, other = (state.catalogue.locate(side) for side in ids.reshape(-1, 2).T)
        return cls([clause.value for clause in clauses], one, other)

    def __len__(self) -> int:
        return len(self.values)

    def about(self, *asks: Ask) -> Bools:
        """Which answers are to these kinds of question, and have both their mentions.

        To say that a side is a mixture only puts the question off, so it is none of them.
        """
        put_off = Answer.MIXTURE, Answer.OTHER_MIXTURE
        found: Bools = np.array(
            [each["ask"] in asks and each["answer"] not in put_off for each in self.values], bool
        )
        return found & (self.one >= 0) & (self.other >= 0)
