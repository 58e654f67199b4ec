"""Learning from the user's decisions how far to trust each column.

The pairs that get decided are no fair sample, so they are not counted as the file's own pairs are. A logistic
regression, which does not mind how its pairs were chosen, corrects what each column was found to be worth.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from namefold.core.base.arrays import Floats
from namefold.core.matching.who.odds import Odds, People, chance_of

_FIRMNESS = 12  # How hard a column's trust is held at 1: the inverse of its variance before any decision.
_FIRMNESS_OF_OFFSET = 0.5
_MOST_TRUST = 2
_TRUST_STEP = 0.25  # Finer steps would move the groups that are on the edge to and fro with every answer.
_MOST_PAIRS = 300  # Of each verdict. More, as from accepting groups in bulk, share this much say.
_STEPS = 25


def lesson_from(
    odds: Odds, singly: People, same: Sequence[tuple[int, int]], different: Sequence[tuple[int, int]]
) -> dict[str, Any]:
    """By the name of each trait, its `Scale.trust`. What `odds` was taught before makes no difference."""
    if not len(same) and not len(different):
        return {}
    a, b = np.array([*same, *different], np.int64).T
    verdict = np.arange(len(a)) < len(same)
    say = np.minimum(_MOST_PAIRS / np.where(verdict, len(same), len(different)), 1)
    said = [scale.untaught(held, a, b) for scale, held in zip(odds.scales, singly.traits, strict=True)]
    terms = np.column_stack([*(side for each in said for side in (each.clip(min=0), each.clip(max=0)))])
    untaught = replace(odds, scales=tuple(replace(scale, trust=(1, 1)) for scale in odds.scales))
    change = _regress(untaught.between(singly, a, b).clip(-6, 6), terms, verdict * 1.0, say)
    trust = (np.round((1 + change).clip(0, _MOST_TRUST) / _TRUST_STEP) * _TRUST_STEP).reshape(-1, 2).tolist()
    return {scale.trait.name: each for scale, each in zip(odds.scales, trust, strict=True) if each != [1, 1]}


def _regress(start: Floats, terms: Floats, verdict: Floats, say: Floats) -> Floats:
    """What to add to the weight of each term. An offset takes up the user's leaning, and is not kept."""
    terms = np.column_stack([terms, np.ones(len(start))])
    firmness = np.r_[np.full(terms.shape[1] - 1, _FIRMNESS), _FIRMNESS_OF_OFFSET]
    # The steepest that the loss can curve, so that no step overshoots.
    curve = (terms.T * say) @ terms / 4 + np.diag(firmness)
    change = np.zeros(terms.shape[1])
    for _ in range(_STEPS):
        missed = say * (verdict - chance_of(start + terms @ change))
        change += np.linalg.solve(curve, missed @ terms - firmness * change)
    return change[:-1]


def taught(odds: Odds, lesson: Mapping[str, Any]) -> Odds:
    scales = (replace(scale, trust=tuple(lesson.get(scale.trait.name, (1, 1)))) for scale in odds.scales)
    return replace(odds, scales=tuple(scales))
