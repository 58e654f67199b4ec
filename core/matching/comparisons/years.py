"""The rows' own years: how near two sides' are, and whether they would make one career."""

import numpy as np

from namefold.core.base.array_steps import pack, run_starts, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.base.plurals import counted
from namefold.core.dates.years import year_span
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.careers import YEAR_ZERO, find_careers
from namefold.core.matching.comparisons.comparison import Comparison, frequencies, rounded
from namefold.core.matching.sides import BLANK, Pairs, Tally, Values, totals
from namefold.core.names.mentions import UNKNOWN_YEAR

_USUAL = {0: 0.05, 3: 0.2, 10: 0.3, 30: 0.35}
_USUAL_FOR_OBJECTS = 0.3
"""The years of objects agree this much as often as those of a working life."""
_SURELY_ONE_CAREER = 20
_UNSEEN = 100


class Windows:
    """Agreement within so many years."""

    def __init__(self, year: Ints, cases: Cases, fit: Fit, name: str, widths: list[int]) -> None:
        self.values = Values.single(np.where(year == UNKNOWN_YEAR, BLANK, year.clip(-9000, 9000) + YEAR_ZERO))
        self._widths = widths
        passed = np.r_[0, np.cumsum(frequencies(self.values, cases, fit, name, _UNSEEN))]
        every = np.arange(self.values.count)
        self.frequency = [
            rounded(passed[(every + width + 1).clip(max=len(every))] - passed[(every - width).clip(0)])
            for width in widths
        ]

    def ratios(self, pairs: Pairs) -> list[Floats]:
        tally = pairs.tally(self.values)
        pair, entry, other = tally.across(pairs.a, pairs.b)
        year, many = tally.value[entry].astype(np.int64), np.flatnonzero(tally.size[other] > 1)
        gap, side, found = abs(year - tally.lead[other]), other[many], []
        for width, frequency in zip(self._widths, self.frequency, strict=True):
            near = (gap <= width).astype(np.float64)
            within = tally.below(side, year[many] + width + 1) - tally.below(side, year[many] - width)
            near[many] = within / tally.rows[side]
            found.append(totals(pair, near * tally.share[entry] / frequency[year], len(pairs)))
        return found


def least_gap(tally: Tally, a: Ints, b: Ints) -> Ints:
    """Between the nearest values of each pair's sides; 0 unless both have some."""
    pair, entry, other = tally.across(a, b)
    value, first = tally.value[entry].astype(np.int64), tally.start[other]
    after = np.searchsorted(tally.keys, pack(other, value)).clip(first, first + tally.size[other] - 1)
    gap = np.minimum(abs(tally.value[after] - value), abs(tally.value[np.maximum(after - 1, first)] - value))
    found, starts = np.zeros(len(a), np.int64), run_starts(pair)
    found[pair[starts]] = np.minimum.reduceat(gap, starts) if len(gap) else 0
    return found


class Years(Comparison):
    kind, topic = "year", "years"

    def __init__(self, year: Ints, cases: Cases, fit: Fit, *, active: bool, name: str = "Year") -> None:
        """`year` has an entry a case. Unless they are `active` years, no length of career is too long."""
        self._windows, self.active = Windows(year, cases, fit, name, list(_USUAL)), active
        super().__init__(name, self._windows.values)
        self.always_counts = active
        scale = 1 if active else _USUAL_FOR_OBJECTS
        self.usual = {f"within {width} years": scale * share for width, share in _USUAL.items()}

    def ratios(self, pairs: Pairs) -> Floats:
        return np.array(self._windows.ratios(pairs))

    def features(self, pairs: Pairs) -> dict[str, Floats]:
        if not self.active:
            return {}
        tally, a, b = pairs.tally(self.values), pairs.a, pairs.b
        both, early, late = tally.both(a, b), tally.quantile(0.1), tally.quantile(0.9)
        span = both * (np.maximum(late[a], late[b]) - np.minimum(early[a], early[b]))
        between = both * (np.maximum(early[a], early[b]) - np.minimum(late[a], late[b]))
        fewer = np.log1p(np.minimum(tally.rows[a], tally.rows[b]))
        return {
            "active years": both,
            "nearest years": np.sqrt(least_gap(tally, a, b)),
            "years between": np.sqrt(between.clip(0)),
            "years between many rows": np.sqrt(between.clip(0)) * fewer,
            "years together": np.sqrt((-between).clip(0)),
            "span of years": span.clip(max=100),
            "span added": np.sqrt(both * (span - np.maximum((late - early)[a], (late - early)[b]))),
            "two careers": self.two_careers(pairs),
        }

    def for_initials(self, log_ratio: Floats, features: dict[str, Floats]) -> Floats:
        """The years of a working life are in their odds already."""
        return log_ratio * (not self.active)

    def two_careers(self, pairs: Pairs) -> Floats:
        """By how much joining each pair would raise the chance that their years are two people's."""
        tally, a, b, found = pairs.tally(self.values), pairs.a, pairs.b, np.zeros(len(pairs))
        first, last = tally.quantile(0), tally.quantile(1)
        span = np.maximum(last[a], last[b]) - np.minimum(first[a], first[b])
        at = np.flatnonzero(tally.both(a, b) & (span > _SURELY_ONE_CAREER))
        if len(at):
            sides = np.r_[a[at], b[at]]
            owner, entry = tally.entries(sides)
            keys, key = np.unique(pack(owner % len(at), tally.value[entry]), return_inverse=True)
            (pair, year), rows = unpack(keys), np.bincount(key, tally.weight[entry]).astype(np.int64)
            joined = find_careers(year - YEAR_ZERO, pair, len(at), rows).chance
            years, rows = tally.value.astype(np.int64) - YEAR_ZERO, tally.weight.astype(np.int64)
            alone = find_careers(years, tally.side, len(first), rows).chance
            found[at] = (joined - np.maximum(alone[a[at]], alone[b[at]])).clip(0)
        return found

    def words(self, pair: Pairs) -> tuple[str, str]:
        tally, sides = pair.tally(self.values), np.r_[pair.a, pair.b]
        first, last, early, late = (tally.quantile(share)[sides] - YEAR_ZERO for share in (0, 1, 0.2, 0.8))
        ours, theirs = (year_span(int(first[side]), int(last[side])) for side in (0, 1))
        label = "" if self.name == "Year" else f"{self.name}: "
        if (gap := int(first.max() - last.min())) > 0:
            apart = f"{label}{counted(gap, 'year')} between them: {ours} and {theirs}"
            return apart, apart
        usual = [year_span(int(early[side]), int(late[side])) for side in (0, 1)]
        against = f"{label}mostly in {usual[0]} and in {usual[1]}" if usual[0] != usual[1] else ""
        return label + (
            f"both in {ours}" if ours == theirs else f"years that overlap: {ours} and {theirs}"
        ), against
