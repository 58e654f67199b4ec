"""How two forenames are related: spellings of one name, initials, abbreviations, nicknames, or two names."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import numpy as np

from namefold.core.base.array_steps import numbered, pack, unpack
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.skeletons import FINE, SAME_LETTER, skeletons
from namefold.core.names.forenames import Forename
from namefold.core.names.forms import UNKNOWN_SEX

UNRELATED, TWO_NAMES, COUNTERPARTS, SAME_NAME, SHORTENED = range(5)
# How much a word says about the name: an abbreviation counts its letters, and a nickname comes between.
ABBREVIATED, _NICKNAME, FULL = 20, 40, 50
ONE_NAME = _NICKNAME - 1
"""The least rank of a word that stands for only one name."""
_UNKNOWN = Forename(frozenset(), False, False, UNKNOWN_SEX)


def recognise(words: Sequence[str], table: Mapping[str, Forename], costs: CostTable) -> list[Forename]:
    """What each word stands for. A word that is in no table may be a cheap respelling of one that is."""
    found = [table.get(word, _UNKNOWN) for word in words]
    for ceiling in (SAME_LETTER, FINE):
        unknown = [
            at for at, word in enumerate(words) if found[at] is _UNKNOWN and len(word) > 2 and word[-1] != "."
        ]
        known = _by_skeleton(table, costs, ceiling) if unknown else {}
        for at, skeleton in zip(
            unknown, skeletons([words[at] for at in unknown], costs, ceiling), strict=True
        ):
            found[at] = known.get(skeleton, _UNKNOWN)
    return found


def _by_skeleton(table: Mapping[str, Forename], costs: CostTable, ceiling: float) -> Mapping[str, Forename]:
    known: dict[str, Forename] = {}
    for skeleton, forename in zip(skeletons(list(table), costs, ceiling), table.values(), strict=True):
        if known.setdefault(skeleton, forename).names != forename.names:
            known[skeleton] = _UNKNOWN
    return known


class Forenames:
    """The words that some forms have before their surname. Word 0 is "", for any other word."""

    def __init__(self, words: Sequence[str], table: Mapping[str, Forename], costs: CostTable) -> None:
        bare = [word.removesuffix(".") for word in words]
        known = recognise(words, table, costs)
        self.sex = np.array([forename.sex for forename in known])
        self._meaning, self._meanings = numbered(
            ((forename.names, forename.kin) for forename in known), (frozenset[str](), frozenset[str]())
        )
        self.recognised = self._meaning > 0
        self.rank = np.array([_rank(word, forename) for word, forename in zip(words, known, strict=True)])
        self.rank[0] = FULL
        self.is_vague = self.rank < ONE_NAME

        # "I." and "W." both fit Guilielmus Iones, so a word also starts as the name that it stands for does.
        self.standard = [min(one.names, default=word) for word, one in zip(bare, known, strict=True)]
        plain = skeletons(bare + self.standard, costs, SAME_LETTER)
        self._prefixes = [_Prefixes(bare, bare), _Prefixes(bare, self.standard)]
        self._prefixes += [
            _Prefixes(plain[: len(bare)], part) for part in (plain[: len(bare)], plain[len(bare) :])
        ]
        names = sorted(set(bare).union(*(names | kin for names, kin in self._meanings)))
        initial = {
            name: ord(word[:1] or " ")
            for name, word in zip(names, skeletons(names, costs, SAME_LETTER), strict=True)
        }
        self.initials = [
            {initial[name] for name in (word, *forename.names, *forename.kin)}
            for word, forename in zip(bare, known, strict=True)
        ]

    def relation(self, a: Ints, b: Ints) -> Ints:
        swapped = self.rank[a] > self.rank[b]
        short, full = np.where(swapped, b, a), np.where(swapped, a, b)
        low, high = self.rank[short], self.rank[full]
        keys, key = np.unique(pack(self._meaning[short], self._meaning[full]), return_inverse=True)
        pairs = zip(*(side.tolist() for side in unpack(keys)), strict=True)
        found = np.array([self._by_tables(*pair) for pair in pairs], np.int64)[key]
        starts = [prefixes.start(short, full) for prefixes in self._prefixes]
        # A listed short form must start the name as it is written: with oe read as o, Joe would fit Joan.
        listed = (starts[0] | starts[1]) & (low < high) & self.recognised[full]
        fits = (listed | np.logical_or.reduce(starts) & (low < ABBREVIATED)) & (short > 0) & (full > 0)
        return np.where(fits | (found == SAME_NAME), np.where(low < high, SHORTENED, SAME_NAME), found)

    def _by_tables(self, short: int, full: int) -> int:
        if not short or not full:
            return UNRELATED
        (names, kin), (other_names, other_kin) = self._meanings[short], self._meanings[full]
        if other_names <= names:
            return SAME_NAME
        return COUNTERPARTS if kin & other_kin or names & other_names else TWO_NAMES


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
