"""What the user's answers teach the model about one file.

A lesson shifts the log-odds of the links: by how much each topic of features counts here, and by what the
user said of other pairs that differ in just the same way. It is plain data. A name in it that this engine
does not know counts for nothing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.spelling.links import Links
from namefold.core.matching.spelling.model import chance_of, log_odds_of
from namefold.core.names.forms import Form

TOPIC = "topic: "
"""Begins the name of a clue that is a topic's weight."""
_SETTLED = 0.97  # No topic's shift could bring a link as sure as this into doubt.
_SHARED_SPREAD, _TOPIC_SPREAD, _DIFFERENCE_SPREAD = 0.5, 0.15, 1.5
"""By how much each kind of shift may be expected to differ from 0, in log-odds."""
_LEAST_SHIFT = 0.5
_MOST_LETTERS = 3
_ROUNDS = 12


@dataclass(frozen=True)
class Example:
    """One answer. `expected` is the log-odds that were stated before any answer was given."""

    same: bool
    expected: float
    topics: Mapping[str, float]
    difference: str


def lesson_from(examples: Sequence[Example]) -> dict[str, Any]:
    """Only where the answers were a surprise is there anything to learn.

    Questions are no random sample, being about large groups in doubt. So each answer is held against the
    chance of its own question, every shift is drawn towards 0, and whatever surprise all the answers share
    is put down to the choice of questions and not passed on.
    """
    topics = sorted({topic for example in examples for topic in example.topics})
    differences = sorted({example.difference for example in examples} - {""})
    columns = np.column_stack(
        [
            np.ones(len(examples)),
            *([example.topics.get(topic, 0) for example in examples] for topic in topics),
            *([example.difference == text for example in examples] for text in differences),
        ]
    )
    spread = np.repeat(
        [_SHARED_SPREAD, _TOPIC_SPREAD, _DIFFERENCE_SPREAD], [1, len(topics), len(differences)]
    )
    expected, same = np.array([(example.expected, example.same) for example in examples]).reshape(-1, 2).T
    shifts = (fit_shifts(columns * spread, expected, same) * spread)[1:].round(1).tolist()
    by_difference = zip(differences, shifts[len(topics) :], strict=True)
    lesson = {
        "topics": {topic: shift for topic, shift in zip(topics, shifts, strict=False) if shift},
        "differences": {text: shift for text, shift in by_difference if abs(shift) >= _LEAST_SHIFT},
    }
    return {name: part for name, part in lesson.items() if part}


def fit_shifts(columns: Floats, expected: Floats, same: Floats) -> Floats:
    """The weights of a logistic regression on top of `expected`, each being about 0 ± 1 a priori."""
    weights = np.zeros(columns.shape[1])
    for _ in range(_ROUNDS):
        chance = chance_of(expected + columns @ weights)
        curvature = (columns.T * (chance * (1 - chance))) @ columns + np.eye(len(weights))
        step = np.linalg.solve(curvature, columns.T @ (same - chance) - weights)
        # Newton's method overshoots where the expected chances were far out.
        weights += step / max(1, np.abs(columns @ step).max(initial=0) / 2)
        if np.abs(step).max() < 1e-3:
            break
    return weights


def taught(links: Links, lesson: Mapping[str, Any]) -> Links:
    """The links with the chances that the lesson gives them."""
    if not lesson.keys() & {"topics", "differences"} or not len(links):
        return links
    shift = np.zeros(len(links))
    if by_difference := lesson.get("differences"):
        shift += [by_difference.get(text, 0) for text in _differences_of(links)]
    if lesson.get("topics"):
        at, topics = _topics_of(links)
        for topic, weight in sorted(lesson["topics"].items()):
            shift[at] += weight * topics.get(topic, 0)
    return links.with_chances(
        np.where(shift == 0, links.chance, chance_of(log_odds_of(links.chance) + shift))
    )


def by_topic(links: Links, a: Ints, b: Ints) -> dict[str, Floats]:
    """What each topic adds for any pairs of forms, on a scale of about -2 to 2."""
    topics, added = replace(links, a=a, b=b).features(np.arange(len(a)))
    return {topic: added[:, at].clip(-6, 6) / 3 * (a != b) for at, topic in enumerate(topics)}


def difference(one: Form, other: Form) -> str:
    """All that tells two forms apart, if that is one word or one short run of letters; otherwise ""."""
    ours, theirs = set(str(one).split()), set(str(other).split())
    fewer, more = sorted((sorted(ours - theirs), sorted(theirs - ours)), key=len)
    if len(more) != 1:
        return ""
    if not fewer:
        return f"with or without “{more[0]}”" if len(more[0]) > 1 else "with or without an initial"
    a, b = sorted((fewer[0], more[0]))
    start = Prefix.similarity(a, b)
    end = Postfix.similarity(a[start:], b[start:])
    runs = a[start : len(a) - end], b[start : len(b) - end]
    if start + end < _MOST_LETTERS or max(map(len, runs)) > _MOST_LETTERS:
        return f"“{a}” or “{b}”"
    first, second = (f"“{'-' * (start > 0)}{run}{'-' * (end > 0)}”" for run in sorted(runs))
    return f"{first} or {second}" if all(runs) else f"with or without {second}"


# Both take a moment to work out, and serve every later lesson.
_differences: WeakKeyDictionary[Links, list[str]] = WeakKeyDictionary()
_topics: WeakKeyDictionary[Links, tuple[Ints, dict[str, Floats]]] = WeakKeyDictionary()


def _differences_of(links: Links) -> list[str]:
    if links not in _differences:
        forms, found = links.names.forms, list[str]()
        for a, b in zip(links.a.tolist(), links.b.tolist(), strict=True):
            if not len(found) % 2000:
                still_working()
            found.append(difference(forms[a], forms[b]))
        _differences[links] = found
    return _differences[links]


def _topics_of(links: Links) -> tuple[Ints, dict[str, Floats]]:
    """The links in some doubt, and their topics."""
    if links not in _topics:
        at = np.flatnonzero(links.chance < _SETTLED)
        _topics[links] = at, by_topic(links, links.a[at], links.b[at]) if len(at) else {}
    return _topics[links]
