"""The judge's terms in words. Each sentence is true of the rows that it is said of."""

import numpy as np

from namefold.core.base.array_steps import distinct
from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.matching.comparisons.comparison import Comparison
from namefold.core.matching.fitting import Worth
from namefold.core.matching.judge import BARRED, NAME, NAMESAKES, Judge
from namefold.core.matching.sides import Pairs

_WORTH_SAYING = 0.25
_GRADES = ((3, "Very strong"), (1.5, "Strong"), (0.5, "Useful"), (-np.inf, "Weak"))
_MOSTLY_FILLED = 0.8


def reasons(judge: Judge, these: Ints, those: Ints) -> list[tuple[str, float]]:
    """What all but their spelling says of two sets of mentions, each with its log-odds, the weightiest first.

    Mentions on both sides count only among `these`, and bare initials do not speak for `those`, so that
    nothing is cited in a mention's favour that it brought itself.
    """
    those = np.setdiff1d(those, these)
    in_full = ~judge.bare_initials[judge.mentions.spelling[those]]
    those = those[in_full] if in_full.any() else those
    if not len(these) or not len(those):
        return []
    pair = Pairs.of(judge.sides_of([these, those]), np.array([0]), np.array([1]))
    found = dict.fromkeys(judge.constraints.reasons(pair), BARRED)
    terms = {name: float(term[0]) for name, term in judge.terms_of(pair).items()}
    for each in judge.comparisons:
        if pair.tally(each.values).both(pair.a, pair.b)[0] or each.kind == "partners":
            weight = terms.get(each.key, 0)
            if (
                each.kind == "year"
                and not weight
                and (not in_full.all() or judge.bare_initials[judge.mentions.spelling[these]].all())
            ):
                weight = terms[NAME]
            if abs(weight) >= _WORTH_SAYING:
                found.setdefault(each.words(pair)[weight < 0], weight)
    # The names may be alike and the chance still low, with no column to blame.
    rest = terms.get(NAMESAKES, 0)
    if rest < -_WORTH_SAYING and sum(terms.values()) < 0 < terms[NAME]:
        found["such names are often shared here, and too little else agrees"] = rest
    return sorted(((text, weight) for text, weight in found.items() if text), key=lambda each: -abs(each[1]))


def worth_in_words(judge: Judge) -> dict[str, str]:
    """A sentence for each column, by its name. That of a column which is not used begins "Not used"."""
    if not judge.has_evidence:
        return {}
    said = {each.name: _worth(judge, each, judge.worth.get(each)) for each in judge.comparisons}
    return {name: text for name, text in said.items() if text}


def _worth(judge: Judge, each: Comparison, worth: Worth | None) -> str:
    if worth is None or not (judge.weighs and each in judge.telling):
        if each.parts_names:
            return "Names that differ in it are kept apart."
        if each.kind == "year" or (worth is None and each.kind == "partners"):
            return ""
        if len(distinct(each.stated())) == 1:
            return f"Not used, since it has {'one value throughout' if each.stated().any() else 'no value'}."
        if each in judge.repeats:
            return f"Not used, since it repeats {judge.repeats[each]}."
        if worth is None:
            return "Not used, since only a column that locates them parts such names."
        return "Not used, since rows with one name agree in it no more often than others do."
    if worth.measured:
        grade = next(word for least, word in _GRADES if worth.gain >= least)
        times = counted(min(max(round(100 * worth.steadiness), 1), 99), "time")
        text = f"{grade}. Rows with one rare name agree in it, or nearly, {times} in 100 more than by chance."
    else:
        text = "Too few names recur to measure it, so it counts as such evidence usually does."
    at = np.unique(each.values.held(np.arange(len(judge.cases)))[0])
    if (filled := judge.cases.rows[at].sum() / len(judge.mentions)) < _MOSTLY_FILLED:
        text += f" It says nothing of {min(1 - filled, 0.99):.0%} of the names."
    return text
