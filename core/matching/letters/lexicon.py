"""A list of words, made ready for measuring how unlike any two of them are."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, JaroWinkler
from rapidfuzz.process import cpdist

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.distance import Distances, letter_codes
from namefold.core.matching.letters.index import hashes
from namefold.core.matching.letters.skeletons import FINE, skeletons, sounds, whispered

Texts = NDArray[np.object_]

LONGEST_WEIGHED = 40  # Longer words are measured in plain edits.
_END_LETTERS = 16  # A shared start or end is followed this far.
_PLACES = np.array([pow(0x9E3779B97F4A7C15, n + 1, 2**64) for n in range(4)], np.uint64).view(np.int64)


class Likeness(NamedTuple):
    """The cheap measures of pairs of words. `start` and `end` count the letters that they share there."""

    fine_edits: Floats
    consonant_edits: Floats
    start: Floats
    end: Floats


class Lexicon:
    """Everything but `distances` comes from `usual`, the preset's own costs, and not from the user's."""

    def __init__(self, words: Sequence[str], usual: CostTable) -> None:
        self.words = np.array(words, object)
        self.fine = np.array(skeletons(words, usual, FINE), object)
        self.sound, self.consonants = (np.array(texts, object) for texts in sounds(words))
        self.whisper = np.array(whispered(self.sound.tolist()), object)
        self._letters, self._start, length = letter_codes(words)
        self.length = length.astype(np.float32)
        self.consonant_count = np.fromiter(map(len, self.consonants), np.float32, len(words))
        letters, start, length = letter_codes(self.fine.tolist())
        self.fine_length, self.initial = length.astype(np.float32), letters[start]
        self._heads, self._tails = _ends(letters, start, length)
        self.letter_set = np.bitwise_or.reduceat((letters > 0) << (letters % 31), start)
        self._weighers: dict[CostTable, Distances] = {}

    def ending_in(self, endings: Iterable[str]) -> Bools:
        """Which words have one of these endings."""
        last = self._start + self.length.astype(np.int64) - 1
        found = np.zeros(len(last), bool)
        final = self._letters[last]
        for ending in endings:
            at = np.flatnonzero(final == ord(ending[-1])) if ending else np.arange(len(last))
            for back, letter in enumerate(reversed(ending)):
                at = at[self._letters[last[at] - back] == ord(letter)]
            found[at] = True
        return found

    def likeness(self, x: Ints, y: Ints) -> Likeness:
        shorter = np.minimum(self.fine_length[x], self.fine_length[y])
        start, end = (np.minimum(_shared(ends, x, y), shorter) for ends in (self._heads, self._tails))
        return Likeness(measure(self.fine, x, y), measure(self.consonants, x, y), start, end)

    def jaro_winkler(self, x: Ints, y: Ints) -> Floats:
        return measure(self.fine, x, y, JaroWinkler.distance)

    def distances(self, x: Ints, y: Ints, costs: CostTable) -> Floats:
        """The weighted edit distance. Shared starts and ends are passed over, but for what a rule reaches."""
        long = np.maximum(self.length[x], self.length[y]) > LONGEST_WEIGHED
        found = np.empty(len(x), np.float32)
        found[long] = measure(self.words, x[long], y[long])
        x, y = x[~long], y[~long]
        found[~long] = self.weigher(costs).between(x, y, self._start_and_end(x, y))
        return found

    def weigher(self, costs: CostTable) -> Distances:
        if costs not in self._weighers:
            self._weighers[costs] = Distances(self.words.tolist(), costs)
        return self._weighers[costs]

    def difference(self, x: Ints, y: Ints) -> Ints:
        """A hash of the letters that differ, and of whether they end the word; 0 if they are many."""
        start, end = self._start_and_end(x, y)
        hashed, longest = np.zeros((2, len(x)), np.int64)
        for word in (x, y):
            differing = self.length[word].astype(np.int64) - start - end
            at = np.minimum((self._start[word] + start)[:, None] + np.arange(4), len(self._letters) - 1)
            run = (self._letters[at] * _PLACES * (np.arange(4) < differing[:, None])).sum(axis=1)
            hashed += run ^ run >> 31
            longest = np.maximum(longest, differing)
        return np.where(longest <= len(_PLACES), hashed + (end == 0), 0)

    def _start_and_end(self, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        """How many letters the words, as written, share at the start, and how many others at the end."""
        shorter = np.minimum(self.length[x], self.length[y]).astype(np.int64)
        heads, tails = self._written_ends
        start = np.minimum(_shared(heads, x, y), shorter)
        return start, np.minimum(_shared(tails, x, y), shorter - start)

    @cached_property
    def consonant_hash(self) -> Ints:
        return hashes(self.consonants.tolist())

    @cached_property
    def _written_ends(self) -> tuple[Ints, Ints]:
        return _ends(self._letters, self._start, self.length.astype(np.int64))


def measure(texts: Texts, x: Ints, y: Ints, scorer: Callable[..., Any] = OSA.distance) -> Floats:
    """Plain edits, or another measure, between texts[x[i]] and texts[y[i]]."""
    found: Floats = cpdist(texts[x].tolist(), texts[y].tolist(), scorer=scorer, dtype=np.float32)
    return found


def measure_where(wanted: Bools, texts: Texts, x: Ints, y: Ints) -> Floats:
    """Plain edits for the wanted pairs, and 0 for the rest."""
    found = np.zeros(len(x), np.float32)
    found[wanted] = measure(texts, x[wanted], y[wanted])
    return found


def _ends(letters: Ints, start: Ints, length: Ints) -> tuple[Ints, Ints]:
    """Each word's first letters, and its last from the end, a row a word."""
    steps = np.minimum(np.arange(_END_LETTERS, dtype=np.int32), length.astype(np.int32)[:, None])
    narrow = letters.astype(np.int16)
    return narrow[start[:, None] + steps], narrow[(start + length - 1)[:, None] - steps]


def _shared(ends: Ints, x: Ints, y: Ints) -> Ints:
    differ = ends.take(x, axis=0) != ends.take(y, axis=0)
    differ[:, -1] = True
    shared: Ints = differ.argmax(axis=1).astype(np.int16)
    return shared
