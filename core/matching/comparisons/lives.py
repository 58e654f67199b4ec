"""Dates of birth and of death. A person has one of each, which a source may give loosely or with a slip."""

import numpy as np

from namefold.core.base.array_steps import numbered, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.base.plurals import counted
from namefold.core.dates.column import read_days
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.careers import YEAR_ZERO
from namefold.core.matching.comparisons.comparison import (
    Comparison,
    beyond_chance,
    frequencies,
    leads,
    quoted,
    rarest_shared,
)
from namefold.core.matching.comparisons.years import Windows, least_gap
from namefold.core.matching.fitting import Worth
from namefold.core.matching.letters.lexicon import measure
from namefold.core.matching.sides import Pairs, Values
from namefold.core.mentions.evidence import EvidenceColumn
from namefold.core.names.mentions import UNKNOWN_YEAR

FURTHEST_APART = 12
"""Ages are misstated by up to about ten years, and a father is older than his son by more than this."""
_WIDTHS = {0: 0.35, 1: 0.2, 4: 0.1}
_SAME_DAY, _A_SLIP, _NEAR_DAYS, _UNSEEN_DAYS = 0.25, 0.03, 20, 3000
_OFTEN = 0.1
"""Where slips are this common, a year that is one digit off is likelier one of them than a father's."""
_NEARLY_ALWAYS = 0.6
"""Where one person's rows agree to the day this often, and seldom slip, another day is another person."""
_WIDEST_POINT = 4
"""A date that may be any of more years than this only sets bounds."""
_NO_BOUND = 10**6


class Lives(Comparison):
    topic = "life dates"
    always_counts = parts_names = True

    def __init__(self, column: EvidenceColumn, cases: Cases, fit: Fit) -> None:
        self.kind, self._texts, cell = column.kind, column.values, column.value[cases.mention]
        days = read_days(column.values)
        self.has_century = np.count_nonzero(days.short[:, 1]) <= np.count_nonzero(days.year)
        first, last = days.earliest, days.latest
        if not self.has_century:
            # Any century will do, since only the gaps within one are compared.
            first = last = np.where(days.short[:, 1:2] > 0, days.short, first) % 100 + [1900, 0, 0]
            first[first[:, 1] == 0] = 0
        earliest = np.where(first[:, 0] == UNKNOWN_YEAR, -_NO_BOUND, first[:, 0])
        latest = np.where(last[:, 0] == UNKNOWN_YEAR, _NO_BOUND, last[:, 0])
        read, loose = (
            (first[:, 0] != UNKNOWN_YEAR) | (last[:, 0] != UNKNOWN_YEAR),
            latest - earliest > _WIDEST_POINT,
        )
        year, whole = (
            np.where(loose, UNKNOWN_YEAR, (earliest + latest) // 2),
            read & (first == last).all(axis=1),
        )
        self._years = Windows(year[cell], cases, fit, column.name, list(_WIDTHS))
        super().__init__(column.name, self._years.values)
        number, digits = numbered(map(str, (whole * (first @ [10_000, 100, 1])).tolist()), "0")
        self._days, self._digits = Values.single(number[cell]), np.array(digits, object)
        self._frequency = frequencies(self._days, cases, fit, f"{self.name}, days", _UNSEEN_DAYS)
        self._shown = dict(zip(number.tolist(), column.values, strict=True))
        self.usual = {"the same day": _SAME_DAY, "a slip": _A_SLIP}
        self.usual |= {f"within {width} years": share for width, share in _WIDTHS.items()}
        self._cells = Values.single(cell * read[cell])
        # A birth is often reckoned from a misstated age, but a death is recorded when it happens.
        slack = _WIDEST_POINT * (self.kind == "birth")
        self._earliest = np.where(loose, earliest, np.minimum(earliest, year - slack))
        self._latest = np.where(loose, latest, np.maximum(latest, year + slack))
        self._whole, self._loose = whole, loose & read
        self._slips_often = self._to_the_day = False

    def ratios(self, pairs: Pairs) -> Floats:
        by_year, same = self._years.ratios(pairs), beyond_chance(pairs, self._days, self._frequency)
        both = pairs.tally(self._days).both(pairs.a, pairs.b)
        slip, lead = (self._edits(pairs) == 1) & (same == 0), pairs.tally(self._days).lead
        slipped = slip / (
            _NEAR_DAYS * np.maximum(self._frequency[lead[pairs.a]], self._frequency[lead[pairs.b]])
        )
        # Where either gives no day, the same year is as well as the two can agree.
        return np.array([np.where(both, same, by_year[0]), slipped, *by_year])

    def _edits(self, pairs: Pairs) -> Floats:
        """The digits that differ between the sides' usual dates; 0 unless both give the day."""
        tally, found = pairs.tally(self._days), np.zeros(len(pairs))
        x, y = tally.lead[pairs.a], tally.lead[pairs.b]
        at = np.flatnonzero((x != y) & (x > 0) & (y > 0))
        keys, key = np.unique(pack_unordered(x[at], y[at]), return_inverse=True)
        found[at] = measure(self._digits, *unpack(keys))[key]
        return found

    def _gap(self, pairs: Pairs) -> Ints:
        gap = least_gap(pairs.tally(self.values), pairs.a, pairs.b)
        return gap if self.has_century else np.minimum(gap, 100 - gap)

    def features(self, pairs: Pairs) -> dict[str, Floats]:
        tally, a, b = pairs.tally(self.values), pairs.a, pairs.b
        both, other_day, edits = tally.both(a, b), pairs.disjoint(self._days), self._edits(pairs)
        return {
            "both have a life date": both,
            "life dates apart": np.sqrt(self._gap(pairs).clip(max=FURTHEST_APART)) * (edits != 1),
            "another day": other_day,
            "digits that differ": other_day * edits.clip(max=4),
        }

    def differ(self, pairs: Pairs) -> Bools:
        """Whether both give the day, and it differs by more than a slip or the order of day and month."""
        found, lead = pairs.disjoint(self._days) & (self._edits(pairs) > 1), pairs.tally(self._days).lead
        ours, theirs = (self._digits[lead[side[found]]].astype(np.int64) for side in (pairs.a, pairs.b))
        found[found] = ours // 10_000 * 10_000 + ours % 100 * 100 + ours // 100 % 100 != theirs
        return np.asarray(found)

    def conflicts(self, pairs: Pairs) -> Bools:
        a, b, found = pairs.a, pairs.b, self._gap(pairs) > FURTHEST_APART
        # One wrong digit in a date that is otherwise the same to the day is a slip.
        found[found] = (self._edits(pairs.only(found)) != 1) & ~self._year_slipped(pairs.only(found))
        if self._to_the_day:
            found |= self.differ(pairs)
        if self._loose.any():
            earliest, latest = self.bounds(pairs)
            cells = pairs.tally(self._cells)
            loose = np.bincount(cells.side, self._loose[cells.value], len(earliest)) > 0
            found |= (loose[a] | loose[b]) & ((earliest[a] > latest[b]) | (earliest[b] > latest[a]))
        return found

    def _year_slipped(self, pairs: Pairs) -> Bools:
        """Whether a bare year is one digit off, in a column that has shown itself full of such slips."""
        year = pairs.tally(self.values).lead - YEAR_ZERO
        wrong = sum(year[pairs.a] // unit % 10 != year[pairs.b] // unit % 10 for unit in (1, 10, 100, 1000))
        bare = ~self._whole[pairs.tally(self._cells).lead]
        slipped: Bools = np.logical_and(wrong == 1, bare[pairs.a] | bare[pairs.b]) & self._slips_often
        return slipped

    def learn(self, worth: Worth) -> None:
        self._slips_often = worth.measured and worth.m[1] >= _OFTEN
        self._to_the_day = worth.measured and worth.m[0] >= _NEARLY_ALWAYS and not self._slips_often

    def bounds(self, pairs: Pairs) -> tuple[Ints, Ints]:
        """For each side, the years between which all its rows allow the date to lie."""
        tally = pairs.tally(self._cells)
        earliest, latest = np.full(len(tally.size), -_NO_BOUND), np.full(len(tally.size), _NO_BOUND)
        np.maximum.at(earliest, tally.side, self._earliest[tally.value])
        np.minimum.at(latest, tally.side, self._latest[tally.value])
        return np.minimum(earliest, latest), np.maximum(earliest, latest)

    def words(self, pair: Pairs) -> tuple[str, str]:
        verb, cells = "born" if self.kind == "birth" else "died", pair.tally(self._cells)
        if not cells.both(pair.a, pair.b)[0]:
            return "", ""
        if self._loose[leads(pair, self._cells)].any():
            earliest, latest = (each[np.r_[pair.a, pair.b]] for each in self.bounds(pair))
            apart = f"one {'was born' if self.kind == 'birth' else 'died'} by {latest.min()}"
            if earliest.max() > latest.min():
                return "", f"{apart}, the other not before {earliest.max()}"
            if not self.conflicts(pair)[0]:
                return "", ""
        one, other = (quoted(self._texts[lead]) for lead in leads(pair, self._cells).tolist())
        usually = "" if cells.size.max() == 1 else "mostly "
        stated = f"{usually}{verb} {one} and {other}"
        if one == other and not usually:
            return f"both {verb} {one}", ""
        if shared := rarest_shared(pair, self._days, self._frequency):
            return f"both have rows that say {verb} {quoted(self._shown[shared[0]])}", stated
        if shared := rarest_shared(pair, self.values, self._years.frequency[0]):
            year = f"in {shared[0] - YEAR_ZERO}" if self.has_century else "in the same year"
            return f"both {verb} {year}" if shared[1] else f"both have rows that say {verb} {year}", stated
        if not usually and (gap := int(self._gap(pair)[0])):
            stated = f"{verb} {counted(gap, 'year')} apart, {one} and {other}"
        return stated, stated

    def stated(self) -> Ints:
        return self._cells.cell

    def sorted_by(self) -> list[Values]:
        return [self._days, self.values] if self._days.count > 1 else [self.values]
