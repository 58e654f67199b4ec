"""The other names in a mention's record."""

import numpy as np

from namefold.core.base.array_steps import distinct, join, pack, unpack
from namefold.core.base.arrays import Floats
from namefold.core.base.fit import Fit
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.comparison import (
    Comparison,
    beyond_chance,
    frequencies,
    quoted,
    rarest_shared,
)
from namefold.core.matching.sides import Pairs, Values
from namefold.core.names.parsing import Names

_LARGEST_RECORD = 40
"""Those who are named in a longer list hardly know each other."""
_UNSEEN = 100
_TWICE_IN_A_RECORD = -2.0
"""The log-odds against initials standing for someone whom their record names in full."""


class Partners(Comparison):
    kind = topic = "partners"
    always_counts = True

    def __init__(self, cases: Cases, names: Names, fit: Fit) -> None:
        record = cases.record
        named = np.array([bool(form.words) for form in names.forms])[cases.form]
        held, name = unpack(distinct(pack(record, cases.name)[named]))
        small = np.bincount(held, minlength=record.max() + 1)[held] <= _LARGEST_RECORD
        case, other = join(record, held[small])
        partner = np.where(name[small][other] == cases.name[case], 0, name[small][other] + 1)
        super().__init__("Partners", Values.of_sets(np.arange(len(cases)), case, partner))
        self.usual, self.records = {"the same": 0.2}, Values.single(record + 1)
        self._frequency = frequencies(self.values, cases, fit, self.name, _UNSEEN)
        self._cases, self._names = cases, names

    def ratios(self, pairs: Pairs) -> Floats:
        # Two names in one record have the same partners, whoever they are.
        return np.where(self.together(pairs) > 0.5, 1, beyond_chance(pairs, self.values, self._frequency))[
            None
        ]

    def features(self, pairs: Pairs) -> dict[str, Floats]:
        together = self.together(pairs)
        return {"in one record": np.sign(together), "share in one record": together}

    def for_initials(self, log_ratio: Floats, features: dict[str, Floats]) -> Floats:
        return np.where(features["in one record"] > 0, _TWICE_IN_A_RECORD, log_ratio)

    def together(self, pairs: Pairs) -> Floats:
        """The share of the smaller side's records that the other is in too."""
        records = pairs.tally(self.records)
        shared = np.bincount(records.shared(pairs.a, pairs.b)[0], minlength=len(pairs))
        share: Floats = shared / np.minimum(records.size[pairs.a], records.size[pairs.b]).clip(1)
        return share

    def words(self, pair: Pairs) -> tuple[str, str]:
        together = "named together in one record" if self.together(pair)[0] else ""
        if not pair.tally(self.values).both(pair.a, pair.b)[0]:
            return together, together
        if not (shared := rarest_shared(pair, self.values, self._frequency)):
            return together, together or "no partner in common"
        forms = self._cases.form[self._cases.name == shared[0] - 1]
        best = self._names.best_spelling[forms[self._names.count[forms].argmax()]]
        return f"both named with {quoted(self._names.spellings[best])}", together or "few partners in common"
