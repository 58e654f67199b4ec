"""Places, categories, other people's names and free text: the same value, a slip for it, or its words."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np

from namefold.core.base.array_steps import distinct, find, numbered, pack, pack_unordered, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.comparison import (
    Comparison,
    beyond_chance,
    frequencies,
    leads,
    quoted,
    rarest_shared,
)
from namefold.core.matching.letters.lexicon import measure
from namefold.core.matching.letters.skeletons import sounds
from namefold.core.matching.sides import Pairs, Values
from namefold.core.mentions.evidence import EvidenceColumn
from namefold.core.names.folding import fold_all

_WORD = re.compile(r"[^\W_]+")
_SEVERAL = re.compile(r"[;|]")
_LONGEST, _MOST_PIECES = 400, 24
"""More letters, or more values or words in a cell, cost time and add little."""
_STEM = 6
"""Words that begin with so many of the same letters are taken for one, in whatever grammatical case."""
_LETTERS_A_SLIP, _NEAR_VALUES = 5, 8
"""A value may have one slip for so many letters, up to two; and about so many others are a slip away."""
_WORDY = 0.2
"""A column is also compared word by word if this share of its values have several."""
_USUAL = {  # m for the same value, a slip and shared words, and the values that a small file has not seen
    "place": (0.5, 0.02, 0.03, 30),
    "category": (0.4, 0.01, 0.03, 10),
    "person": (0.3, 0.02, 0.1, 100),
    "text": (0.05, 0.01, 0.1, 200),
    "sex": (0.9, 0.001, 0.001, 10),
    "identifier": (0.9, 0.001, 0.001, 1000),
}


class Texts(Comparison):
    def __init__(self, column: EvidenceColumn, cases: Cases, fit: Fit) -> None:
        self.kind, cell = column.kind, column.value[cases.mention]
        same, slip, by_words, unseen = _USUAL.get(column.kind, _USUAL["category"])
        owner, pieces = _pieces(column.values)
        words = [_WORD.findall(piece) for piece in fold_all(pieces)]
        # "Vere, Thomas" is "Thomas Vere".
        number, keys = numbered(map(" ".join, map(sorted, words) if self.kind == "person" else words), "")
        super().__init__(column.name, Values.of_sets(cell, owner, number))
        self._shown = dict(zip(number[::-1].tolist(), pieces[::-1], strict=True))
        self._keys, self._length = np.array(keys, object), np.fromiter(map(len, keys), np.int64, len(keys))
        self._frequency = frequencies(self.values, cases, fit, self.name, unseen)
        self.usual, self._words = {"the same": same, "a slip": slip}, None
        count = np.fromiter(map(len, words), np.int64, len(words))
        if self.kind != "identifier" and fit.figure(
            f"judge: {self.key} is wordy", bool(np.mean(count > 1) > _WORDY)
        ):
            word, spelled = numbered(chain.from_iterable(each[:_MOST_PIECES] for each in words), "")
            stems = sounds(spelled)[0] if self.kind == "person" else spelled
            stem = numbered((text[:_STEM] if len(text) > 1 else "" for text in stems), "")[0]
            self._spelled = dict(zip(stem[::-1].tolist(), spelled[::-1], strict=True))
            self._words = Values.of_sets(cell, np.repeat(owner, count.clip(max=_MOST_PIECES)), stem[word])
            if self.kind in ("text", "person"):
                self._words = _without_own_name(
                    self._words, cases, dict(zip(spelled, stem.tolist(), strict=True))
                )
            self._word_frequency = frequencies(self._words, cases, fit, f"{self.name}, words", unseen)
            self.usual["words"] = by_words

    def texts_of(self, cases: Ints) -> list[str]:
        """The first value of each, folded."""
        at, value, _ = self.values.held(cases)
        found = np.full(len(cases), "", object)
        found[at[::-1]] = self._keys[value[::-1]]
        return list(found)

    def ratios(self, pairs: Pairs) -> Floats:
        found = [same := beyond_chance(pairs, self.values, self._frequency), self._slips(pairs, same)]
        if self._words:
            found.append(beyond_chance(pairs, self._words, self._word_frequency))
        return np.array(found)

    def _slips(self, pairs: Pairs, same: Floats) -> Floats:
        lead, found = pairs.tally(self.values).lead, np.zeros(len(pairs))
        x, y = lead[pairs.a], lead[pairs.b]
        allowed = np.minimum(np.minimum(self._length[x], self._length[y]) // _LETTERS_A_SLIP, 2)
        at = np.flatnonzero((same == 0) & (allowed > 0) & (abs(self._length[x] - self._length[y]) <= allowed))
        keys, key = np.unique(pack_unordered(x[at], y[at]), return_inverse=True)
        at = at[measure(self._keys, *unpack(keys))[key] <= allowed[at]]
        found[at] = 1 / (_NEAR_VALUES * np.maximum(self._frequency[x[at]], self._frequency[y[at]]))
        return found

    def words(self, pair: Pairs) -> tuple[str, str]:
        if shared := rarest_shared(pair, self.values, self._frequency):
            value = quoted(self._shown[shared[0]])
            if shared[1]:
                return f"same {self.name}: {value}", ""
            return f"both have “{value}” in {self.name}", f"{self.name} agrees in few of their rows"
        one, other = (quoted(self._shown[lead]) for lead in leads(pair, self.values).tolist())
        only = pair.tally(self.values).size.max() == 1
        against = f"{self.name}: {one} against {other}" if only else f"no {self.name} in common"
        if self._slips(pair, np.zeros(1))[0]:
            return f"{self.name} is alike: {one} and {other}", against
        word = self._words and rarest_shared(pair, self._words, self._word_frequency)
        return f"both have a word like “{self._spelled[word[0]]}” in {self.name}" if word else "", against

    def sorted_by(self) -> list[Values]:
        return (
            [self.values, self._words] if self._words and self.kind in ("text", "person") else [self.values]
        )


def _without_own_name(words: Values, cases: Cases, stem_of: dict[str, int]) -> Values:
    """A title that holds its author's name, or a father's that holds the child's, says nothing new by it."""
    own = [
        [stem_of[word] for word in _WORD.findall(name) if word in stem_of]
        for name in fold_all(cases.spellings)
    ]
    spelling = np.repeat(np.arange(len(own)), list(map(len, own)))
    named = distinct(pack(spelling, np.fromiter(chain.from_iterable(own), np.int64)))
    case, stem, _ = words.held(np.arange(len(cases)))
    other = ~find(named, pack(cases.spelling[case], stem))[1]
    return words if other.all() else Values.of_sets(np.arange(len(cases)), case[other], stem[other])


def _pieces(cells: Sequence[str]) -> tuple[Ints, list[str]]:
    """The several values in these cells, each with the number of its cell."""
    pieces = [_SEVERAL.split(cell[:_LONGEST], _MOST_PIECES) for cell in cells]
    owner = np.repeat(np.arange(len(cells)), np.fromiter(map(len, pieces), np.int64, len(cells)))
    return owner, list(chain.from_iterable(pieces))
