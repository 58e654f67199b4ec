"""What answers teach: one logistic regression on top of the judge. By itself it changes no group."""

from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from namefold.core.base.array_steps import numbered
from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.spelling.model import chance_of, log_odds_of
from namefold.core.names.forms import Form
from namefold.core.review.questions.answers import Answered
from namefold.core.review.questions.doubts import COLUMN_CUT, LIKENESS
from namefold.core.review.questions.question import Answer, Ask
from namefold.core.review.state import State

_KIND_SPREAD, _TERM_SPREAD, _DIFFERENCE_SPREAD = 1.0, 0.5, 1.5
"""By how much, in log-odds, a file may differ from the judge: for a whole kind of question, for one of its
terms, and for names that differ in just one way."""
_FULL_TERM = 3.0
_UNLINKED = 0.3
"""About so many of the pairs that look most alike are one name, though no link says so."""
_MOST_LETTERS, _ROUNDS, _LATEST = 3, 12, 400


class Learner:
    """For some doubts, which have an entry each in the arguments. `one` and `other` are typical mentions."""

    def __init__(
        self,
        state: State,
        asks: Sequence[str],
        chance: Floats,
        terms: Mapping[str, Floats],
        one: Ints,
        other: Ints,
    ) -> None:
        self._state, self._terms = state, sorted(terms)
        self.untaught = self._expected(asks, chance, terms)
        self._columns = self._table(asks, self.untaught, terms)
        self._difference, differences = numbered(self._differences(asks, one, other), "")
        self._known = {text: at for at, text in enumerate(differences)}

    def taught(self, answered: Answered) -> Floats:
        """Each doubt's log-odds after these answers.

        Questions are no random sample, so each answer is held against what was expected of its own question.
        """
        told = np.array(["terms" in each for each in answered.values], bool)
        at = np.flatnonzero(told & answered.about(Ask.PAIR, Ask.PART, Ask.NAMESAKES))[-_LATEST:]
        if not len(at):
            return self.untaught
        values = [answered.values[each] for each in at]
        asks, chance = [each["ask"] for each in values], np.array([each["chance"] for each in values])
        terms = {name: np.array([each["terms"].get(name, 0) for each in values]) for name in self._terms}
        expected = self._expected(asks, chance, terms)
        texts = self._differences(asks, answered.one[at], answered.other[at])
        difference = np.array([self._known.get(text, 0) for text in texts])
        met = np.unique(difference[difference > 0])
        columns = np.hstack(
            [self._table(asks, expected, terms), _DIFFERENCE_SPREAD * (difference[:, None] == met)]
        )
        weights = _regression(
            columns, expected, np.array([each["answer"] == Answer.SAME for each in values], float)
        )
        by_difference, shared = np.zeros(len(self._known)), self._columns.shape[1]
        by_difference[met] = _DIFFERENCE_SPREAD * weights[shared:]
        # Rounded, so that the order of the questions does not hang on the last bits of a sum.
        return np.round(self.untaught + self._columns @ weights[:shared] + by_difference[self._difference], 4)

    def _table(self, asks: Sequence[str], expected: Floats, terms: Mapping[str, Floats]) -> Floats:
        kinds = np.array(asks, str)[:, None] == np.array([Ask.PAIR, Ask.PART, Ask.NAMESAKES], str)
        sized = [
            4 * (terms[name] - 0.5) if name == LIKENESS else terms[name] / _FULL_TERM for name in self._terms
        ]
        measured = np.column_stack([expected / _FULL_TERM, *sized]).clip(-2, 2)
        return np.hstack([_KIND_SPREAD * kinds, _TERM_SPREAD * measured])

    def _differences(self, asks: Sequence[str], one: Ints, other: Ints) -> list[str]:
        names, spelling = self._state.names, self._state.catalogue.mentions.spelling
        ends = zip(
            asks, names.form[spelling[one]].tolist(), names.form[spelling[other]].tolist(), strict=True
        )
        return [
            "" if ask == Ask.NAMESAKES else difference(names.forms[a], names.forms[b]) for ask, a, b in ends
        ]

    def _expected(self, asks: Sequence[str], chance: Floats, terms: Mapping[str, Floats]) -> Floats:
        """Names that look alike are worth a look though a veto parts them, unless evidence has spoken."""
        likeness = terms[LIKENESS]
        alike = (np.array(asks, str) == Ask.PAIR.value) & (likeness < 0.999) & (not self._state.judge.weighs)
        return (
            log_odds_of(np.maximum(chance, _UNLINKED * likeness**2 * alike).clip(0.001, 0.999))
            + terms[COLUMN_CUT]
        )


def _regression(columns: Floats, expected: Floats, same: Floats) -> Floats:
    """The weights on top of `expected`, each being about 0 ± 1 a priori."""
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
