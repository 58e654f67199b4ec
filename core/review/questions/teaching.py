"""From the standing answers to the lesson that the model is given."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from namefold.core.matching.spelling.lessons import TOPIC, Example, lesson_from
from namefold.core.matching.who.weights import learn_evidence
from namefold.core.review.questions.answers import Answered, difference_of
from namefold.core.review.questions.chances import FITTED, expected_of, instructive
from namefold.core.review.questions.clues import GIVEN, TYPICAL_PAIR
from namefold.core.review.questions.question import Answer, Ask
from namefold.core.review.state import State

_LINKED = -1.3  # The clue of a pair with a chance of 2%.


def lesson_of(state: State) -> str:
    """What all the standing answers teach, for `Settings.lesson`."""
    answered = Answered.of(state)
    usable = [
        at for at in np.flatnonzero(answered.about(*FITTED)).tolist() if instructive(answered.values[at])
    ]
    of_names = [at for at in usable if _about_a_link(answered.values[at])]
    values = [answered.values[at] for at in of_names]
    examples = [
        Example(
            value["answer"] == Answer.SAME,
            expected - value.get("taught", 0),
            {name.removeprefix(TOPIC): x for name, x in value["clues"].items() if name.startswith(TOPIC)},
            difference_of(state, answered.one[at], answered.other[at]),
        )
        for at, value, expected in zip(of_names, values, expected_of(values).tolist(), strict=True)
    ]
    lesson = lesson_from(examples)

    def pairs(said: Answer) -> list[tuple[int, int]]:
        chosen = (at for at in usable if answered.values[at]["answer"] == said)
        return [(int(answered.one[at]), int(answered.other[at])) for at in chosen]

    if usable and (evidence := learn_evidence(state.weights, pairs(Answer.SAME), pairs(Answer.DIFFERENT))):
        lesson["evidence"] = evidence
    return json.dumps(lesson, sort_keys=True) if lesson else ""


def _about_a_link(value: Mapping[str, Any]) -> bool:
    """Namesakes say nothing of links, nor does what the evidence decided, nor an unlinked pair."""
    clues = value["clues"]
    linked = clues.get(TYPICAL_PAIR, -np.inf) > _LINKED
    return bool(value["ask"] != Ask.NAMESAKES and GIVEN not in clues and linked)
