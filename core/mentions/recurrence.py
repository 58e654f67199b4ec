"""What the way in which names recur says of a table: of its years, its lists and its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import count_pairs, numbered
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.names.folding import fold_all
from namefold.core.names.mentions import UNKNOWN_YEAR

FEWEST_PAIRS = 20
"""Fewer pairs than this show nothing, and the header is believed."""

_WORD = re.compile(r"[^\W\d_]+")
_NEIGHBOURS = 8
_LONGEST_CAREER = 70
# Of rare names, up to a tenth outlast a career in registers of the living, and over a third in catalogues.
_MOST_OUTLASTING = 0.2
_FEWEST_FOR_A_LIST = 200
# A list in which one row in 200 is entered twice is worth searching for them.
_MOST_TWICE = 0.005
# Namesakes are born this many years apart about as often as in one year. One person is not.
_CONTROL_GAPS = (3, 4, 5)
# Even a census has some people twice: up to this share of the rare names, and of the rate between two.
_MOST_TWICE_IN_A_CENSUS, _MOST_WITHIN_A_CENSUS = 0.03, 0.2


class Recurrence:
    """Of some mentions' names. `a` and `b` are pairs of them that bear one rare name: mostly one person."""

    def __init__(self, names: Sequence[str]) -> None:
        self._spelling, spellings = numbered(names)
        self._words = [sorted(_WORD.findall(text)) for text in fold_all([s[:100] for s in spellings])]
        self.name = numbered(" ".join(words) for words in self._words)[0][self._spelling]
        self._frequency = Counter(word for words in {*map(tuple, self._words)} for word in words)
        self.a, self.b = _pairs(self.name, self.rare)

    @cached_property
    def rare(self) -> Bools:
        """The half of the mentions whose words are least likely to come together by chance."""
        total = len(self._words) + 1
        odds = [sum(np.log(self._frequency[word] / total) for word in words) for words in self._words]
        chance = np.array(odds)[self._spelling]
        return chance <= np.median(chance) if len(chance) else np.zeros(0, bool)

    @property
    def recurring(self) -> float:
        """The share of the rare names' mentions that are not alone."""
        return len(np.union1d(self.a, self.b)) / max(int(self.rare.sum()), 1)

    def steadiness(self, values: Ints, slack: int = 0) -> float | None:
        """How often one name keeps its value, 0 being none. Each name counts once. None if too few tell."""
        known = (values[self.a] != 0) & (values[self.b] != 0)
        a, b = self.a[known], self.b[known]
        return self._by_name(a, abs(values[a] - values[b]) <= slack)

    def wandering(self, values: Ints) -> float:
        """Of the mentions of much used names, the share whose name has more than one value, 0 being none."""
        name = self.name[values != 0]
        several = np.bincount(count_pairs(name, values[values != 0])[0]) > 1
        much_used = name[np.bincount(name)[name] >= FEWEST_PAIRS]
        return float(several[much_used].sum() / max(len(much_used), 1))

    def outlast_their_bearers(self, years: Ints) -> bool:
        """Whether even rare names recur over more than a lifetime, so that the years are not the people's."""
        known = self.rare & (years != UNKNOWN_YEAR)
        name, year = self.name[known], years[known]
        first, last = np.full(len(self.name), 9999), np.full(len(self.name), -9999)
        np.minimum.at(first, name, year)
        np.maximum.at(last, name, year)
        spans = (last - first)[last > first]
        return 2 * len(spans) >= FEWEST_PAIRS and bool(np.mean(spans > _LONGEST_CAREER) > _MOST_OUTLASTING)

    def each_is_another(self, births: Ints) -> bool:
        """Whether like names share their year of birth no more often than namesakes would."""
        known = int((births != UNKNOWN_YEAR).sum())
        if known < max(_FEWEST_FOR_A_LIST, len(births) / 2):
            return False
        weight = self._twice(births)[2]
        return bool(weight.sum() < _MOST_TWICE * known and self.recurring < 10 * _MOST_TWICE)

    def once_in_each(self, lists: Ints, births: Ints | None) -> bool:
        """Whether people recur between these lists, and far less within one than chance would have it."""
        a, b, weight = (self.a, self.b, np.ones(len(self.a))) if births is None else self._twice(births)
        listed = (lists[a] != 0) & (lists[b] != 0)
        shares = np.bincount(lists)[1:] / max(int((lists != 0).sum()), 1)
        together = min(float(shares @ shares), 0.999)
        within, between = (weight[listed & ((lists[a] == lists[b]) == same)].sum() for same in (True, False))
        by_chance = between * together / (1 - together)
        most = min(_MOST_WITHIN_A_CENSUS * by_chance, _MOST_TWICE_IN_A_CENSUS * self.rare.sum())
        return bool(min(between, by_chance) >= FEWEST_PAIRS and within < most)

    def _twice(self, births: Ints) -> tuple[Ints, Ints, Floats]:
        """Pairs with weights that sum to the number of people entered twice: controls count against."""
        a, b = _pairs(self._loosely, self.rare & (births != UNKNOWN_YEAR))
        gap = abs(births[a] - births[b])
        return a, b, (gap == 0) - np.isin(gap, _CONTROL_GAPS) / (2 * len(_CONTROL_GAPS))

    @cached_property
    def _loosely(self) -> Ints:
        """A number for each mention that most slips leave alone: the first letters of its longer words."""
        keys = (" ".join(word[:4] for word in words if len(word) > 1) for words in self._words)
        number: Ints = numbered(keys)[0][self._spelling]
        return number

    def _by_name(self, mentions: Ints, agree: Bools) -> float | None:
        pairs = np.bincount(self.name[mentions])
        if (pairs > 0).sum() < FEWEST_PAIRS:
            return None
        return float(np.mean(np.bincount(self.name[mentions], agree)[pairs > 0] / pairs[pairs > 0]))


def _pairs(keys: Ints, among: Bools) -> tuple[Ints, Ints]:
    """Each mention with the next few that have its key."""
    order = np.flatnonzero(among)
    order = order[np.argsort(keys[order], kind="stable")]
    steps = [(order[:-step], order[step:]) for step in range(1, _NEIGHBOURS + 1)]
    a, b = map(np.concatenate, zip(*steps, strict=True))
    return a[keys[a] == keys[b]], b[keys[a] == keys[b]]
