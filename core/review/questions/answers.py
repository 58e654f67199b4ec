"""Answers as decisions, and as they are remembered."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.spelling.lessons import difference
from namefold.core.mentions.catalogue import Members
from namefold.core.review import commands
from namefold.core.review.decisions import OTHER_YEARS, Clause, Decision, Kind
from namefold.core.review.questions.question import Answer, Ask, Question
from namefold.core.review.state import State
from namefold.core.review.wording import named


def answer(state: State, question: Question, said: Answer, option: int = 0) -> Decision:
    """`option` is the one that Same is said of. Only the two typical spellings count as seen."""
    chosen = question.options[option]
    other = chosen.entry.name if chosen.entry else text_of(state, chosen.typical)
    names = list(dict.fromkeys([text_of(state, question.typical), other]))
    clauses = clauses_for(state, question, said, option)
    return commands.decision(state, "answer", {"answer": said.value, **named(names)}, clauses)


def answer_all(state: State, answered: Sequence[tuple[Question, Answer]], file: str) -> Decision:
    """One decision for a table of answers. Of two that contradict each other, the later wins."""
    clauses = [clause for question, said in answered for clause in clauses_for(state, question, said)]
    return commands.decision(state, "answers", {"count": len(answered), "file": file}, clauses)


def text_of(state: State, mention: int | None) -> str:
    mentions = state.catalogue.mentions
    return "" if mention is None else mentions.spellings[mentions.spelling[mention]]


def difference_of(state: State, one: int, other: int) -> str:
    names = state.names
    a, b = names.form[state.catalogue.mentions.spelling[[one, other]]].tolist()
    return difference(names.forms[a], names.forms[b])


def spelled_like(state: State, mentions: Ints, typical: int | None) -> Ints:
    spelling = state.catalogue.mentions.spelling
    return mentions[:0] if typical is None else np.compress(spelling[mentions] == spelling[typical], mentions)


def clauses_for(state: State, question: Question, said: Answer, option: int = 0) -> list[Clause]:
    catalogue, chosen = state.catalogue, question.options[option]
    ours = spelled_like(state, question.mentions, question.typical)
    theirs = spelled_like(state, chosen.mentions, chosen.typical)
    typical = question.typical, question.typical if chosen.typical is None else chosen.typical
    parts = [Members(ids=(int(catalogue.ids[mention]),)) for mention in typical]
    if said is not Answer.UNSURE:
        parts.append(catalogue.members(np.union1d(ours, theirs)))
    clues = {} if option else {name: round(value, 2) for name, value in question.clues.items()}
    value = {"ask": question.ask.value, "answer": said.value, "clues": clues}
    if clues and (lesson := state.inputs.settings.lesson):
        # The clues already show this much of a lesson, which the next one must not count twice.
        value["taught"] = json.loads(lesson).get("differences", {}).get(difference_of(state, *typical), 0)
    memory = Clause(Kind.ASKED, tuple(parts), value)
    if said is Answer.UNSURE:
        return [memory]
    if question.ask is Ask.ENTRY:
        entry = chosen.entry if said is Answer.SAME else None
        return [Clause(Kind.MATCH, (catalogue.members(question.mentions),), entry), memory]
    if said is Answer.SAME:
        return [*_same(state, question, chosen.mentions, ours, theirs), memory]
    if question.ask.together:
        return [commands.parting(state, [question.mentions, chosen.mentions]), memory]
    if question.ask is Ask.INITIAL:
        ours = question.mentions
    else:
        ours = np.union1d(commands.core(state, question.mentions), ours)
    return [
        commands.parting(state, [ours, np.union1d(commands.core(state, chosen.mentions), theirs)]),
        memory,
    ]


def _same(state: State, question: Question, other: Ints, ours: Ints, theirs: Ints) -> list[Clause]:
    if question.ask is Ask.NAMESAKES:
        whole = np.union1d(question.mentions, other)
        return [Clause(Kind.ONE_PERSON, (state.catalogue.members(whole),))]
    if question.ask is not Ask.INITIAL:
        return [commands.joining(state, [question.mentions, other], ours, theirs)]
    group = state.groups.mentions_of(state.groups.of_mention[question.typical])
    rest = np.setdiff1d(group, question.mentions)
    leaving = (
        [replace(commands.parting(state, [rest, question.mentions]), value=OTHER_YEARS)] if len(rest) else []
    )
    return [*leaving, commands.joining(state, [other], question.mentions, theirs)]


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
        """Which answers are to these kinds of question, and have both their mentions."""
        found: Bools = np.array([value["ask"] in asks for value in self.values], bool)
        return found & (self.one >= 0) & (self.other >= 0)
