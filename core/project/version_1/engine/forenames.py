"""Comparing forenames: spellings of one name, initials, abbreviations and nicknames."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from namefold.core.base.array_steps import numbered, pack, unpack
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.project.version_1.engine.forename_tables import Forename, load_forenames
from namefold.core.project.version_1.engine.forms import UNKNOWN_SEX
from namefold.core.project.version_1.engine.lexicon import Lexicon
from namefold.core.project.version_1.engine.scores import Scores
from namefold.core.project.version_1.engine.skeletons import FINE, SAME_LETTER, skeletons

_SAME_NAME = 0.08
_OTHER_NAME = 0.3
_SHORTENED = 0.12
# How much a word says about the name: an abbreviation counts its letters, and a nickname comes between.
_NICKNAME, FULL = 40, 50
_UNKNOWN = Forename(frozenset(), False, False, UNKNOWN_SEX)


def recognise(words: Sequence[str], preset: str, costs: CostTable) -> list[Forename]:
    """What each word stands for. A word that is in no table may be a cheap respelling of one that is."""
    table = load_forenames(preset)
    found = [table.get(word, _UNKNOWN) for word in words]
    for ceiling in (SAME_LETTER, FINE):
        unknown = [
            at for at, word in enumerate(words) if found[at] is _UNKNOWN and len(word) > 2 and word[-1] != "."
        ]
        known = _by_skeleton(preset, costs, ceiling)
        for at, skeleton in zip(
            unknown, skeletons([words[at] for at in unknown], costs, ceiling), strict=True
        ):
            found[at] = known.get(skeleton, _UNKNOWN)
    return found


@lru_cache(maxsize=8)
def _by_skeleton(preset: str, costs: CostTable, ceiling: float) -> Mapping[str, Forename]:
    table = load_forenames(preset)
    known: dict[str, Forename] = {}
    for skeleton, forename in zip(skeletons(list(table), costs, ceiling), table.values(), strict=True):
        if known.setdefault(skeleton, forename).names != forename.names:
            known[skeleton] = _UNKNOWN
    return known


class Forenames:
    """The distinct forenames of some forms. Word 0 is "", for no forename."""

    def __init__(
        self, words: Sequence[str], preset: str, costs: CostTable, endings: Sequence[tuple[str, str]]
    ) -> None:
        bare = [word.removesuffix(".") for word in words]
        self.known = known = recognise(words, preset, costs)
        self.lexicon = Lexicon(bare, costs, gendered_pairs(bare, endings))
        self.sex = np.array([forename.sex for forename in known])
        self._meaning, meanings = numbered((forename.names for forename in known), frozenset())
        self._within = np.array([[bool(x) and x <= y for y in meanings] for x in meanings])
        self.recognised = self._meaning > 0
        self.rank = np.array([_rank(word, forename) for word, forename in zip(words, known, strict=True)])

        # "I." and "W." both fit Guilielmus Iones, so a word also starts as the name that it stands for does.
        standard = [min(forename.names, default=word) for word, forename in zip(bare, known, strict=True)]
        plain = skeletons(bare + standard, costs, SAME_LETTER)
        self._prefixes = [_Prefixes(bare, bare), _Prefixes(bare, standard)]
        self._prefixes += [
            _Prefixes(plain[: len(bare)], part) for part in (plain[: len(bare)], plain[len(bare) :])
        ]
        names = sorted(set(bare).union(*meanings))
        initial = {
            name: ord(word[:1] or " ")
            for name, word in zip(names, skeletons(names, costs, SAME_LETTER), strict=True)
        }
        self.initials = [
            {initial[name] for name in (word, *forename.names)}
            for word, forename in zip(bare, known, strict=True)
        ]

    def score(self, a: Ints, b: Ints) -> Scores:
        keys, key = np.unique(pack(a, b), return_inverse=True)
        slip, gap, a_short, b_short = self._score_distinct(*unpack(keys))
        return Scores(slip[key], gap[key], a_short[key], b_short[key])

    def _score_distinct(self, a: Ints, b: Ints) -> Scores:
        swapped = self.rank[a] > self.rank[b]
        short, full = np.where(swapped, b, a), np.where(swapped, a, b)
        low, high = self.rank[short], self.rank[full]
        same_name = self._within[self._meaning[full], self._meaning[short]]
        starts = np.logical_or.reduce([prefixes.start(short, full) for prefixes in self._prefixes])
        abbreviated = low < _NICKNAME // 2
        fits = same_name | starts & (short > 0) & (abbreviated | (low < high) & self.recognised[full])
        slip = np.where(fits, np.where((low == high) & (a != b), _SAME_NAME, 0), np.inf).astype(np.float32)
        slip[a == b] = 0
        # Two names from the tables are two names, as John and Joan are. Only Anna and Anne may be confused.
        two_names = self.recognised[a] & self.recognised[b]
        confusable = (low == FULL) & (self.sex[a] == self.sex[b]) & (self.sex[a] != UNKNOWN_SEX)
        measured = ~fits & ~abbreviated & (~two_names | confusable)
        slip[measured] = self.lexicon.cost(a[measured], b[measured]) + _OTHER_NAME * two_names[measured]
        shortened = fits & (low < high)
        return Scores(slip, np.float32(_SHORTENED) * shortened, shortened & ~swapped, shortened & swapped)


def gendered_pairs(words: Sequence[str], endings: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each word that has a feminine ending, with the masculine that it would have."""
    feminine = tuple(ending for ending, _ in endings)
    found = [word for word in words if word.endswith(feminine)]
    return [
        (word, word.removesuffix(her) + his) for word in found for her, his in endings if word.endswith(her)
    ]


def _rank(word: str, forename: Forename) -> int:
    if forename.short:
        return _NICKNAME - min(len(forename.names), 10)
    if not forename.names and (len(word) < 2 or word.endswith(".")):
        return min(len(word.removesuffix(".").replace("vv", "w")), 10)
    return FULL


class _Prefixes:
    """Which of some words start with which others. Sorted, those that start alike are a range."""

    def __init__(self, starts: Sequence[str], words: Sequence[str]) -> None:
        ordered = sorted(words)
        self._place = np.array([bisect_left(ordered, word) for word in words])
        self._low = np.array([bisect_left(ordered, start) for start in starts])
        self._high = np.array([bisect_left(ordered, start + "\U0010ffff") for start in starts])

    def start(self, start: Ints, word: Ints) -> Bools:
        return (self._low[start] <= self._place[word]) & (self._place[word] < self._high[start])
