"""Weighing a trait: how often one person's mentions agree in it, against how often strangers do."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.who.profiles import Profiles
from namefold.core.matching.who.traits import FIRST_GAP, GAPS, SAME, YEAR_ZERO, Trait, gap_levels

_NEAR_YEARS = 12
_LAST_NEAR = FIRST_GAP + int(np.searchsorted(GAPS, _NEAR_YEARS))
_MOST_REPEATS = 4


@dataclass(frozen=True, eq=False)
class Scale:
    """`same` and `strangers` have the share of pairs at each level; `frequency` has one entry a value."""

    trait: Trait
    same: Floats
    strangers: Floats
    frequency: Floats
    pairs: float = 0
    """How many of one person's pairs it was learned from."""
    trust: tuple[float, float] = (1, 1)
    """By the user's decisions, how many times its log-odds count where they are for a pair, and against."""

    @cached_property
    def worth(self) -> float:
        """The log-odds that the trait gives on average to one person's mentions, where neither is blank."""
        return float(self.same @ np.log(self.same / self.strangers))

    @cached_property
    def _crowding(self) -> Floats:
        """For each date, how many times the usual share of people lie within a few years of it."""
        assert self.trait.year is not None
        by_year = np.bincount(self.trait.year[1:], self.frequency[1:], YEAR_ZERO + 1).astype(float)
        near = np.convolve(by_year, np.ones(7), "same")
        crowding: Floats = (near * by_year.sum() / (near @ by_year))[self.trait.year].clip(min=0.1)
        return crowding

    def by_chance(self, level: Ints, a: Ints, b: Ints) -> Floats:
        """How often a stranger would be this like these values: rare values weigh more."""
        usual = self.strangers[level]
        if self.trait.kind == "year":
            return usual
        last_near = self.trait.unlike - 1
        near = usual
        if self.trait.year is not None:
            last_near, near = _LAST_NEAR, usual * np.maximum(self._crowding[a], self._crowding[b])
        # A misspelling of a common value is no rarer than the value.
        common = (
            np.maximum(self.frequency[a], self.frequency[b])
            * np.minimum(self.same / self.same[SAME], 1)[level]
        )
        near = np.maximum(near * (level != SAME), common)
        return np.where(level <= last_near, near, usual)

    def compare(self, held: Profiles, a: Ints, b: Ints) -> tuple[Ints, Floats]:
        """The level of pairs of single mentions, or -1 for a blank, and how often strangers reach it."""
        level, by_chance = np.full(len(a), -1, np.int8), np.ones(len(a), np.float32)
        x, y = held.lead[a], held.lead[b]
        at = np.flatnonzero((x > 0) & (y > 0))
        level[at] = self.trait.levels(x[at], y[at])
        by_chance[at] = self.by_chance(level[at], x[at], y[at])
        if self.trait.several:
            rarity = self._overlap(held, a[at], b[at])[1]
            level[at[rarity > 0]], by_chance[at[rarity > 0]] = SAME, 1 / rarity[rarity > 0]
        return level, by_chance

    def log_odds(self, held: Profiles, a: Ints, b: Ints) -> Floats:
        """What the trait says for pairs of owners. Many mentions count as one drawn from among them."""
        found = self.untaught(held, a, b)
        trust_for, trust_against = map(np.float32, self.trust)
        found *= np.where(found > 0, trust_for, trust_against)
        return found

    def untaught(self, held: Profiles, a: Ints, b: Ints) -> Floats:
        found = np.zeros(len(a), np.float32)
        at = np.flatnonzero((held.rows[a] > 0) & (held.rows[b] > 0))
        a, b = a[at], b[at]
        if self.trait.kind == "year":
            ends, weight = (held.quantile(0.2), held.quantile(0.8)), np.log(self.same / self.strangers)
            found[at] = sum(weight[gap_levels(x[a] - y[b])] for x in ends for y in ends) / 4
            return found
        x, y = held.lead[a], held.lead[b]
        level = self.trait.levels(x, y)
        ratio = self.same[level] / self.by_chance(level, x, y)
        unlike = level == self.trait.unlike
        mixed = np.flatnonzero((held.sizes[a] > 1) | (held.sizes[b] > 1))
        agreement, rarity = self._overlap(held, a[mixed], b[mixed])
        otherwise = np.where(level[mixed] == SAME, self.same[-1] / self.strangers[-1], ratio[mixed])
        ratio[mixed] = self.same[SAME] * rarity + (1 - agreement).clip(min=0) * otherwise
        unlike[mixed[agreement > 0]] = False
        if self.trait.lifelong:
            unlike |= (level > _LAST_NEAR) & (ratio < 1)
        # One row may be mistaken. Several on each side are not, unless people's values often change.
        repeats = np.minimum(held.rows[a], held.rows[b]).clip(max=_MOST_REPEATS) - 1
        found[at] = np.log(ratio) + unlike * repeats * np.log(np.minimum(2 * ratio, 1))
        return found

    def _overlap(self, held: Profiles, a: Ints, b: Ints) -> tuple[Floats, Floats]:
        """The chance that values drawn from each agree, and the same with each value over its frequency."""
        pair, value, both = held.shared(a, b)
        agreement, rarity = (np.bincount(pair, part, len(a)) for part in (both, both / self.frequency[value]))
        return agreement.astype(float, copy=False), rarity.astype(float, copy=False)
