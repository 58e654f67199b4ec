"""From a question's clues to its chance: by weights fitted beforehand, amended by the user's answers."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from namefold.core.base.arrays import Floats
from namefold.core.matching.spelling.lessons import fit_shifts
from namefold.core.review.questions.clues import GIVEN, Clues
from namefold.core.review.questions.question import Answer, Ask
from namefold.resources import FOLDER

FITTED = (Ask.PAIR, Ask.PART, Ask.NAMESAKES)
_CLUE_SPREAD, _KIND_SPREAD = 0.5, 1.0
"""By how much a clue's weight, and the log-odds of a whole kind of question, may differ from file to file."""
_LEAST_YIELD = 0.05
_LATEST = 1000


@cache
def load_weights() -> dict[str, dict[str, dict[str, float]]]:
    weights: dict[str, dict[str, dict[str, float]]] = json.loads(
        (FOLDER / "questions.json").read_text("utf-8")
    )
    return weights


def expected_log_odds(ask: Ask, clues: Clues) -> Floats:
    """That the two sides are the same, before any answer."""
    return np.where(np.isnan(clues[GIVEN]), _weighed(load_weights()[ask]["chance"], clues), clues[GIVEN])


def expected_yield(ask: Ask, clues: Clues) -> Floats:
    """The share of its stake that a mending answer does mend. It is less where a side is itself a mixture."""
    found = _weighed(load_weights()[ask]["yield"], clues).clip(_LEAST_YIELD, 1)
    return np.where(np.isnan(clues[GIVEN]), found, 1)


def _weighed(weights: Mapping[str, float], clues: Clues) -> Floats:
    total = np.full(len(clues[GIVEN]), weights[""])
    for name in sorted(weights.keys() & clues.keys()):
        total += weights[name] * clues[name]
    return total


def instructive(value: Mapping[str, Any]) -> bool:
    """Whether a remembered answer has something to teach."""
    return bool(value["clues"]) and value["answer"] != Answer.UNSURE and value["ask"] in FITTED


def as_clues(values: Sequence[Mapping[str, Any]], names: Sequence[str]) -> Clues:
    """The clues of remembered answers."""
    return {
        name: np.array([value["clues"].get(name, np.nan if name == GIVEN else 0) for value in values], float)
        for name in (*names, GIVEN)
    }


def expected_of(values: Sequence[Mapping[str, Any]]) -> Floats:
    """The log-odds that remembered answers' questions have before any answer."""
    clues = as_clues(values, sorted({name for value in values for name in value["clues"]}))
    asks = np.array([value["ask"] for value in values], str)
    return np.select([asks == ask.value for ask in FITTED], [expected_log_odds(ask, clues) for ask in FITTED])


class Amender:
    """Fits the answers so far, and gives the shift in log-odds of many possible questions."""

    def __init__(self, asks: Sequence[Ask], clues: Clues) -> None:
        self._names = sorted(clues.keys() - {GIVEN})
        self._middle = np.array([clues[name].sum() for name in self._names]) / max(len(asks), 1)
        self._columns = self._table(asks, clues)

    def shifts(self, answers: Sequence[Mapping[str, Any]]) -> Floats:
        values = list(filter(instructive, answers))[-_LATEST:]
        if not values:
            return np.zeros(len(self._columns))
        columns = self._table([value["ask"] for value in values], as_clues(values, self._names))
        same = np.array([value["answer"] == Answer.SAME for value in values], float)
        # Rounded, so that the order of the questions does not hang on the last bits of a sum.
        return np.round(self._columns @ fit_shifts(columns, expected_of(values), same), 4)

    def _table(self, asks: Sequence[str], clues: Clues) -> Floats:
        kinds = np.array(asks, str)[:, None] == np.array(FITTED, str)
        measured = np.column_stack([clues[name] for name in self._names]) - self._middle
        return np.hstack([_CLUE_SPREAD * measured, _KIND_SPREAD * kinds])
