"""What sort of thing is named, where one column has people, bodies and places: Paris is not Mr Paris.

Such names are headings, in which every word counts: "Leeds. Council" is not "Leeds", nor "New York" "York".
A field reads all its names by one preset, which can be trusted with that only where both are of people.
"""

import re

import numpy as np
from rapidfuzz.fuzz import ratio

from namefold.core.base.array_steps import pack, unpack
from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.texts import Texts
from namefold.core.matching.sides import Pairs, Values
from namefold.core.mentions.evidence import EvidenceColumn
from namefold.core.names.folding import fold, unaccented
from namefold.core.names.parsing import Names
from namefold.core.sheets.outline import PERSON

_WORD = re.compile(r"([^\W_]+)(\.?)")
_A_SLIP = 80
"""One letter in five. North and South score 60, Eastern and Western 71, and Greensboro and -borough 87."""
_PARTICLE = 3
"""A word of so few letters, in lower case or "The", may come and go."""


class Sorts(Texts):
    parts_names = True

    def __init__(self, column: EvidenceColumn, cases: Cases, fit: Fit, names: Names) -> None:
        super().__init__(column, cases, fit)
        self._spellings, self._spelling = names.spellings, Values.single(cases.spelling + 1)
        self._word_by_word = (self._keys != "") & ((self._keys != PERSON) | (not names.preset.personal))
        held, sort, _ = self.values.held(np.arange(len(cases)))
        self._of_headings = np.bincount(held, self._word_by_word[sort], len(cases)) > 0

    def conflicts(self, pairs: Pairs) -> Bools:
        found, sort = pairs.disjoint(self.values), pairs.tally(self.values).lead
        asked = ~found & (self._word_by_word[sort[pairs.a]] | self._word_by_word[sort[pairs.b]])
        spelling = pairs.tally(self._spelling).lead - 1
        keys, key = np.unique(pack(spelling[pairs.a[asked]], spelling[pairs.b[asked]]), return_inverse=True)
        texts = ([self._spellings[at] for at in side.tolist()] for side in unpack(keys))
        found[asked] = ~np.fromiter(map(_pair_off, *texts), bool, len(keys))[key]
        return found

    def stated(self) -> Ints:
        return np.where(self._of_headings, self.values.count + self._spelling.cell, super().stated())

    def words(self, pair: Pairs) -> tuple[str, str]:
        said, against = super().words(pair)
        differ = self.conflicts(pair)[0] and not pair.disjoint(self.values)[0]
        return said, "one heading has a word that the other lacks" if differ else against


def _pair_off(one: str, other: str) -> bool:
    """Whether each word of either is in the other, but for a slip or an abbreviation."""
    a, b = _words(one), _words(other)
    if "".join(word for word, _ in a) == "".join(word for word, _ in b):
        return True
    return all(
        any(_alike(word, match) or _alike(match, word) for match in theirs)
        for own, theirs in ((a, b), (b, a))
        for word in own
    )


def _words(text: str) -> list[tuple[str, bool]]:
    """Each with whether a full stop follows."""
    return [
        (unaccented(fold(word)), bool(stop))
        for word, stop in _WORD.findall(text)
        if word != "The" and not (word.islower() and len(word) <= _PARTICLE)
    ]


def _alike(word: tuple[str, bool], other: tuple[str, bool]) -> bool:
    (letters, is_cut), whole = word, other[0]
    if letters.isdigit():
        return letters == whole
    remaining = iter(whole)
    shortens = is_cut and letters[:1] == whole[:1] and all(letter in remaining for letter in letters)
    return shortens or ratio(letters, whole) >= _A_SLIP
