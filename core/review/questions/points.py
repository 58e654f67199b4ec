"""What speaks for and against the two sides of a question being the same."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.fuzz import token_sort_ratio
from rapidfuzz.utils import default_process

from namefold.core.authority.agreeing import agreements, bare_name
from namefold.core.matching.explaining import compare, explain
from namefold.core.matching.reasons import reasons
from namefold.core.matching.spelling.differences import Span
from namefold.core.matching.spelling.links import RIVAL
from namefold.core.matching.spelling.model import log_odds_of
from namefold.core.review.questions.question import Ask, Option, Question
from namefold.core.review.questions.weighing import bare_initials
from namefold.core.review.state import State

_MOST_EACH_WAY = 3
_SAME_NAME = 2.0
_OF_THE_FILE = ("prior", "neighbours", "commonness")
"""Topics that weigh two spellings by the rest of their file, which an entry is not in."""


class Arguments(NamedTuple):
    """`difference` is how the typical spellings differ, and `marks` where. Weights are log-odds above 0."""

    difference: str
    marks: tuple[tuple[Span, ...], tuple[Span, ...]]
    speak_for: list[tuple[str, float]]
    against: list[tuple[str, float]]

    def __str__(self) -> str:
        lists = (("For", self.speak_for), ("Against", self.against))
        said = [f"{word}: {'; '.join(text for text, _ in points)}." for word, points in lists if points]
        return " ".join(
            [f"{self.difference[:1].upper()}{self.difference[1:]}."] * bool(self.difference) + said
        )


def points_of(state: State, question: Question, option: Option) -> Arguments:
    if option.typical is None:
        return _of_entry(state, question, option)
    links, mentions = state.links, state.catalogue.mentions
    a, b = mentions.spelling[[question.typical, option.typical]].tolist()
    one, other = links.names.form[[a, b]].tolist()
    sides = question.held_against(option), option.mentions
    # Initials are weighed against the people whom they may stand for, and a part against its group.
    found = reasons(state.judge, *(sides if question.ask is Ask.INITIAL else sides[::-1]))
    marks: tuple[tuple[Span, ...], tuple[Span, ...]] = ((), ())
    if bare_initials(state)[[question.typical, option.typical]].any() and one != other:
        text = ""
        found.append(("the initials fit", _SAME_NAME / 2))
    else:
        reason = explain(links, mentions, a, b)
        text, marks = reason.text * (a != b), (reason.marks_a, reason.marks_b)
        found += [("the same name", _SAME_NAME)] * (one == other)
        # The model knows the years of two spellings, not those of the two sides.
        own_years = links.names.preset.personal
        said = (point for point in links.points(one, other) if not (own_years and point.feature == "years"))
        found += (of_names := [(point.text, point.weight) for point in said])
        if one != other and not any(weight < 0 for _, weight in of_names):
            odds = float(log_odds_of(links.chances(np.array([one]), np.array([other])))[0])
            found += [("the names alone would not be joined", odds)] * (odds < 0)
    if option.chance < 0.5 and not any(weight < 0 for _, weight in found):
        rivalled = question.ask is Ask.INITIAL and len(question.options) > 1
        words = "others fit as well" if rivalled else "too little speaks for it"
        found.append((words, float(log_odds_of(np.array(max(option.chance, 0.01))))))
    return _sorted(text, marks, found)


def _of_entry(state: State, question: Question, option: Option) -> Arguments:
    authority, catalogue, places = state.inputs.authority, state.catalogue, state.naming.places
    assert authority and option.entry
    spelling = catalogue.mentions.spellings[catalogue.mentions.spelling[question.typical]]
    entries, names = authority.locate([option.entry]), [option.entry.name]
    found: list[tuple[str, float]] = []
    if entries[0] >= 0:
        names += (name for row in authority.rows_of(entries)[1].tolist() for name in authority.names(row))
        mentions = question.held_against(option)
        found += agreements(catalogue.evidence, mentions, spelling, authority, int(entries[0]), places=places)
    ours, *listed = (bare_name(name, places=places)[0] for name in (spelling, *names))
    theirs = max(listed, key=lambda name: token_sort_ratio(ours, name, processor=default_process))
    compared = compare(ours, theirs, state.inputs.settings, state.results.fit)
    found += [(point.text, point.weight) for point in compared.points if point.feature not in _OF_THE_FILE]
    found += [("the same name", _SAME_NAME)] * (compared.chance == 1)
    if rivals := sum(each.chance for each in question.options if each.entry != option.entry):
        found += [("other entries fit as well", -_SAME_NAME)] * (rivals >= RIVAL * option.chance)
    if not any(weight < 0 for _, weight in found):
        found.append(("too little speaks for it", -_SAME_NAME / 2))
    text = compared.reason * (ours != theirs)
    return _sorted(text if theirs == listed[0] else f"the list also has it as “{theirs}”", ((), ()), found)


def _sorted(
    text: str, marks: tuple[tuple[Span, ...], tuple[Span, ...]], found: list[tuple[str, float]]
) -> Arguments:
    found.sort(key=lambda point: -abs(point[1]))
    speak_for = [point for point in found if point[1] > 0]
    against = [(words, -weight) for words, weight in found if weight < 0]
    return Arguments(text, marks, speak_for[:_MOST_EACH_WAY], against[:_MOST_EACH_WAY])
