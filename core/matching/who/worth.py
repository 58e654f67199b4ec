"""Saying what each column of evidence turned out to be worth."""

from collections.abc import Mapping, Sequence

import numpy as np

from namefold.core.base.plurals import counted
from namefold.core.matching.who.scales import Scale
from namefold.core.matching.who.traits import FIRST_GAP, GAPS, Trait

_GRADES = ((3, "Very strong"), (1.5, "Strong"), (0.6, "Useful"), (-np.inf, "Weak"))
_MOSTLY_FILLED = 0.8
_NOTICEABLE = 0.15
_FEW_PAIRS = 10


def worth_of(traits: Sequence[Trait], idle: Mapping[Trait, str], scales: Sequence[Scale]) -> dict[str, str]:
    """A sentence for each trait. Those that are neither idle nor have a scale were found to be noise."""
    found = {scale.trait: _worth(scale) for scale in scales}
    noise = "rows with one name agree in it no more often than others do"
    return {
        trait.name: found.get(trait) or f"Not used, since {idle.get(trait, noise)}."
        for trait in traits
        if trait in found or trait.kind != "year"
    }


def _worth(scale: Scale) -> str:
    trait, trust = scale.trait, sum(scale.trust) / 2
    grade = next(word for least, word in _GRADES if scale.worth * trust >= least)
    last = int(np.cumsum(scale.same - scale.strangers)[:-1].argmax())
    same, strangers = (float(shares[: last + 1].sum()) for shares in (scale.same, scale.strangers))
    if scale.pairs < _FEW_PAIRS:
        text = "Too few names recur to measure it, so it counts as such evidence usually does."
    elif trait.year is not None and same < strangers + 0.1:
        text = f"{grade}. Rows that belong together have their own pattern of years between them."
    else:
        agree = _agreement(trait, last, same > scale.same[0] + 0.01)
        text = (
            f"{grade}. Rows that belong together {agree} {_often(same)}, and other rows {_often(strangers)}."
        )
    if (filled := np.count_nonzero(trait.held.rows) / len(trait.held.rows)) < _MOSTLY_FILLED:
        text += f" It says nothing of {min(1 - filled, 0.99):.0%} of the names."
    if abs(trust - 1) >= _NOTICEABLE:
        text += f" Your decisions have made it count for {'more' if trust > 1 else 'less'}."
    return text


def _agreement(trait: Trait, last: int, nearly: bool) -> str:
    """What it means to be at this level or a better one."""
    if trait.year is not None and last >= FIRST_GAP:
        gap = int(GAPS[last - FIRST_GAP])
        return f"are within {counted(gap, 'year')} of each other" if gap else "have the same year"
    if trait.kind in ("partners", "text"):
        return "share a partner" if trait.kind == "partners" else "share a word"
    return "agree, or nearly," if nearly else "agree"


def _often(share: float) -> str:
    if share < 0.005:
        return f"less than once in {200 if share > 0.001 else 1000:,}"
    times = min(max(round(100 * share), 1), 99)
    return f"{'once' if times == 1 else f'{times} times'} in 100"
