"""What every comparison has to do, and how common its values are."""

from abc import ABC, abstractmethod

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.cases import Cases
from namefold.core.matching.fitting import Worth
from namefold.core.matching.sides import Pairs, Tally, Values, totals

_LONGEST_QUOTED = 40
_STEPS = 4
"""Frequencies are rounded to this many steps in each doubling, so that one more row seldom changes any."""


class Comparison(ABC):
    """`values` are what the cases hold. `usual` has each level of agreement, with its m in most files."""

    kind: str
    usual: dict[str, float]
    topic = ""
    """The network reads the comparisons of a topic apart from the other columns."""
    always_counts = False
    """True for what has a meaning however the file's rows agree in it."""
    parts_names = False
    """True if it has `conflicts`."""

    def __init__(self, name: str, values: Values) -> None:
        self.name, self.values = name, values

    @property
    def key(self) -> str:
        """Its name among the judge's terms and in the fit."""
        return f"{self.name} ({self.kind})"

    @abstractmethod
    def ratios(self, pairs: Pairs) -> Floats:
        """A row a level: how many times as often as strangers each pair agrees at it."""

    @abstractmethod
    def words(self, pair: Pairs) -> tuple[str, str]:
        """What speaks for one pair and what against it. Each is true of its rows, or else empty."""

    def learn(self, worth: Worth) -> None:  # noqa: B027
        """Told once what the file shows of it."""

    def conflicts(self, pairs: Pairs) -> Bools:
        """The pairs that it keeps apart, whatever else agrees."""
        return np.zeros(len(pairs), bool)

    def features(self, pairs: Pairs) -> dict[str, Floats]:
        """What the judge needs to know of the pairs besides their likelihood ratio."""
        return {}

    def for_initials(self, log_ratio: Floats, features: dict[str, Floats]) -> Floats:
        """The log-odds that it adds for bare initials."""
        return log_ratio

    def stated(self) -> Ints:
        """For each case, a number for what it states that could conflict, and 0 for nothing."""
        return (
            self.values.cell
            if self.values.several is None
            else self.values.cell * (self.values.several[1][self.values.cell] > 0)
        )

    def sorted_by(self) -> list[Values]:
        """The values by which to look for pairs worth judging."""
        return [self.values]


def frequencies(values: Values, cases: Cases, fit: Fit, name: str, unseen: float) -> Floats:
    """The chance that a stranger has each value (u). Names count, not rows, and its chief bearer does not.

    A short table is a glimpse of a larger world, in which `unseen` more values are in use.
    """
    names, name_of = np.unique(cases.name, return_inverse=True)
    tally = Tally.of(values, name_of, np.arange(len(cases)), cases.rows, len(names))
    say = np.sqrt(tally.rows)
    held, chief = tally.share * say[tally.side], np.zeros(values.count)
    np.maximum.at(chief, tally.value, held)
    total, kinds = fit.table(
        f"judge: totals of {name}", np.array([say.sum().round(), np.count_nonzero(chief)])
    )
    others = (np.bincount(tally.value, held, values.count) - chief).clip(0)
    return rounded(others / (total + 1) + 0.5 / (kinds + unseen))


def rounded(frequency: Floats) -> Floats:
    found: Floats = np.exp2(np.rint(np.log2(frequency.clip(max=1)) * _STEPS) / _STEPS)
    return found


def beyond_chance(pairs: Pairs, values: Values, frequency: Floats) -> Floats:
    """The sum of p(a) p(b) / u over the shared values, which is 1 on average for strangers."""
    pair, value, product = pairs.tally(values).shared(pairs.a, pairs.b)
    return totals(pair, product / frequency[value], len(pairs))


def rarest_shared(pair: Pairs, values: Values, frequency: Floats) -> tuple[int, bool] | None:
    """The value that says most for one pair, and whether it is the only one that their rows have."""
    tally = pair.tally(values)
    _, shared, product = tally.shared(pair.a, pair.b)
    if not len(shared):
        return None
    return int(shared[(product / frequency[shared]).argmax()]), bool(tally.size.max() == 1)


def leads(pair: Pairs, values: Values) -> Ints:
    """The commonest value of each side of one pair."""
    return pair.tally(values).lead[np.r_[pair.a, pair.b]]


def quoted(text: str) -> str:
    text = " ".join(text.split()).strip(" :;,[]")
    return text if len(text) <= _LONGEST_QUOTED else text[: _LONGEST_QUOTED - 1] + "…"
