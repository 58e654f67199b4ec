"""The names of a list, however long, that are worth judging against a field's.

Each word of a name is looked up among the list's words, with those that are spelled or sound like it. A
listed name scores by the rare words that it so shares, and by its initials.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from namefold.core.base.array_steps import among, cheapest, distinct, join, pack, spread, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import Progress, still_working
from namefold.core.matching.letters.index import Prefixes, hashes, mixed
from namefold.core.matching.letters.skeletons import sounds
from namefold.core.matching.threads import in_parallel
from namefold.core.names.folding import fold_all, unaccented

_WORD_OR_END = re.compile(r"[^\W\d_]+|\n")
_MOST_WORDS = 12
_LEAST_LIKENESS, _LIKE_WORDS = 0.6, 25
"""A word stands for the so many words of the list that share most of its letters or sounds, and this much."""
_PREFIX = 4
_INITIALS = 0.2
"""What having all the same initials adds to a score of at most 1. It ranks, and admits nothing."""
_LEAST_SCORE, _BEHIND_THE_BEST = 0.35, 0.45
"""The name model links next to nothing that scores less, or so much less than the best."""
_MOST_NAMES, _NAMES_IN_ALL, _FEWEST_NAMES = 20, 50_000, 4
"""The distinct names kept for each: fewer in a large field, since each must be parsed and compared."""
_CROWDED = 3000
"""A word that so many names have, or one like it, is searched for only by a name that has no rarer."""
_POSTINGS_AT_ONCE, _TEXTS_AT_ONCE, _WORDS_AT_ONCE = 2_000_000, 300, 50_000


@dataclass(frozen=True, eq=False)
class ListIndex:
    """Names with the same words, in any order, are one.

    `words_of` is a sparse matrix of the words by those names. `owner` is sorted by `name`, and says where
    the list has each.
    """

    words: list[str]
    words_of: Any
    initials: Ints
    name: Ints
    owner: Ints
    _found: dict[str, Ints] = field(default_factory=dict)

    @classmethod
    def of(cls, lots: Iterable[tuple[Sequence[str], Ints]]) -> "ListIndex":
        """Each lot has some names, and an owner for each."""
        from scipy.sparse import csr_array

        numbers: dict[str, int] = {"\n": 0}
        parts = [(*_split(names, numbers), owner) for names, owner in lots]
        size, word, owner = (np.concatenate([np.zeros(0, np.int32), *each]) for each in _by_kind(parts))
        still_working()
        start, summed = np.cumsum(size) - size, np.cumsum(np.r_[0, mixed(word.astype(np.int64))])
        _, first, name = np.unique(
            summed[start + size] - summed[start], return_index=True, return_inverse=True
        )
        of_name, at = spread(start[first], size[first])
        words, order = list(numbers), np.argsort(name, kind="stable")
        still_working()
        held = csr_array((np.ones(len(at), np.float32), (word[at], of_name)), (len(words), len(first)))
        return cls(words, held, _initials(words, of_name, word[at], len(first)), name[order], owner[order])

    def owners(self, names: Ints) -> tuple[Ints, Ints]:
        """Positions among these names, and the owners of each."""
        at, entry = join(names, self.name)
        return at, self.owner[entry]

    def shortlist(self, texts: Sequence[str], progress: Progress) -> tuple[Ints, Ints]:
        """Positions among the texts, and the names that each may be, the likest first.

        What is found is kept, so that after an edit or a new batch only the new texts are searched for.
        """
        most = int(np.clip(_NAMES_IN_ALL // max(len(texts), 1), _FEWEST_NAMES, _MOST_NAMES))
        if new := [text for text in texts if text not in self._found]:
            text, name = self._search(new, progress)
            self._found.update(
                zip(new, np.split(name, np.searchsorted(text, range(1, len(new)))), strict=True)
            )
        found = [self._found[text][:most] for text in texts]
        return np.repeat(np.arange(len(texts)), list(map(len, found))), np.concatenate(found)

    def _search(self, texts: Sequence[str], progress: Progress) -> tuple[Ints, Ints]:
        numbers: dict[str, int] = {"\n": 0}
        size, word = _split(texts, numbers)
        text, words = np.repeat(np.arange(len(texts)), size), list(numbers)
        asked, searched = self._weights(words, text, word, len(texts))
        initials, spelled = _initials(words, text, word, len(texts)), self.words_of.T.tocsr()
        is_word = np.array([not _is_initial(each) for each in self.words])
        length = np.sqrt(spelled @ (self._rarity**2 * is_word)).clip(1e-6)
        work = np.cumsum(np.maximum(searched @ self._bearers, _POSTINGS_AT_ONCE // _TEXTS_AT_ONCE))
        lots = np.split(np.arange(len(texts)), np.flatnonzero(np.diff(work // _POSTINGS_AT_ONCE)) + 1)

        def likest(lot: Ints) -> Ints:
            met = (searched[lot] @ self.words_of).tocoo()
            score = _summed(asked[lot], met.row, spelled[met.col]) / length[met.col]
            at = np.flatnonzero(score >= _LEAST_SCORE)
            row, name = lot[met.row[at]], met.col[at]
            ours, theirs = initials[row], self.initials[name]
            alike = np.bitwise_count(ours & theirs) / np.bitwise_count(ours | theirs)
            score = score[at].clip(max=1) + _INITIALS * alike
            kept = _best(row, score, _MOST_NAMES)
            row, name, score = row[kept], name[kept], score[kept]
            kept = np.flatnonzero(score >= score[np.searchsorted(row, row)] - _BEHIND_THE_BEST)
            return pack(row[kept], name[kept])

        found = []
        for pairs in in_parallel(likest, lots):
            found.append(pairs)
            progress("Searching the authority list", len(found) / len(lots))
        return unpack(np.concatenate(found))

    @cached_property
    def _bearers(self) -> Ints:
        bearers: Ints = np.diff(self.words_of.indptr).astype(np.int64)
        return bearers

    @cached_property
    def _rarity(self) -> Floats:
        rarity: Floats = np.log1p(len(self.initials) / self._bearers.clip(1)).astype(np.float32)
        return rarity

    def _weights(self, words: list[str], text: Ints, word: Ints, count: int) -> tuple[Any, Any]:
        """Sparse matrices of the texts by the list's words: what each scores, and which are searched for."""
        from scipy.sparse import csr_array

        own, like, likeness = self._like_words(words)
        # A word is as rare as the one that it is likest, so that a slip does not make a forename rare.
        weight, best = np.full(len(words), self._rarity.max()), np.diff(own, prepend=-1) > 0
        weight[own[best]] = self._rarity[like[best]]
        weight[list(map(_is_initial, words))] = 0
        shared = likeness * np.minimum(self._rarity[like], weight[own])
        alike = csr_array((shared, (own, like)), (len(words), len(self.words)))
        length = np.sqrt(np.bincount(text, weight[word] ** 2, count)).clip(1e-6)
        asked = csr_array(
            ((weight[word] / length[text]).astype(np.float32), (text, word)), (count, len(words))
        )

        crowd = np.bincount(own, self._bearers[like] * (shared > 0), len(words))[word]
        sought = crowd <= _CROWDED
        sought[cheapest(text, np.where(crowd > 0, crowd, np.inf))] = True
        searched = csr_array((sought.astype(np.float32), (text, word)), asked.shape) @ alike
        return asked @ alike, (searched > 0).astype(np.float32)

    def _like_words(self, words: list[str]) -> tuple[Ints, Ints, Floats]:
        """Each of these words with those of the list that are like it, the likest first."""
        sound, (key, owner) = _keys(words)
        order, found = np.argsort(key), []
        ours, our_sounds = np.array(words, object), np.array(sound, object)
        for start in range(0, len(self.words), _WORDS_AT_ONCE):
            still_working()
            lot = self.words[start : start + _WORDS_AT_ONCE]
            sound, (their_key, their_owner) = _keys(lot)
            wanted = among(their_key, key)
            at, entry = join(their_key[wanted], key[order])
            own, like = unpack(distinct(pack(owner[order[entry]], their_owner[wanted][at])))
            by_letters = _likeness(ours[own], np.array(lot, object)[like])
            by_sound = _likeness(our_sounds[own], np.array(sound, object)[like])
            likeness = np.maximum(by_letters, (by_letters + 2 * by_sound) / 3)
            kept = likeness >= _LEAST_LIKENESS
            found.append((own[kept], start + like[kept], likeness[kept]))
        own, like, likeness = map(np.concatenate, _by_kind(found))
        best = _best(own, likeness, _LIKE_WORDS)
        return own[best], like[best], likeness[best]


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.isascii()


def _summed(weights: Any, row: Ints, names: Any) -> Floats:
    """For each of the names, the sum of its words' weights in that row."""
    used = distinct(weights.indices)
    table = np.c_[np.zeros(weights.shape[0], np.float32), weights[:, used].toarray()]
    column = np.zeros(weights.shape[1], np.int32)
    column[used] = np.arange(1, len(used) + 1)
    each = table[np.repeat(row, np.diff(names.indptr)), column[names.indices]]
    return np.add.reduceat(each, names.indptr[:-1]) if len(row) else each


def _by_kind(parts: Sequence[tuple[Any, Any, Any]]) -> list[list[Any]]:
    return [[part[kind] for part in parts] for kind in range(3)]


def _split(names: Sequence[str], numbers: dict[str, int]) -> tuple[Ints, Ints]:
    """How many words each name has, and their numbers. New words are added to `numbers`."""
    text = unaccented("\n".join([*fold_all(names), ""])).replace("'", "")
    found = [numbers.setdefault(word, len(numbers)) for word in _WORD_OR_END.findall(text)]
    word = np.array(found, np.int32)
    ends = np.flatnonzero(word == 0)
    size = np.diff(ends, prepend=-1) - 1
    return size.clip(max=_MOST_WORDS), word[spread(ends - size, size.clip(max=_MOST_WORDS))[1]]


def _initials(words: list[str], name: Ints, word: Ints, count: int) -> Ints:
    """For each name, a bit for each letter that begins a word of it."""
    found = np.zeros(count, np.int32)
    np.bitwise_or.at(found, name, np.array([1 << ord(each[0]) % 31 for each in words], np.int32)[word])
    return found


def _keys(words: list[str]) -> tuple[list[str], tuple[Ints, Ints]]:
    """The words' sounds; and hashes that like words share, each with its word."""
    sound, consonants = sounds([word.strip() for word in words])
    spoken, each = Prefixes(sound), np.arange(len(words))
    long = each[spoken.length >= _PREFIX]
    key, entry = spoken.with_deletions(long)
    written = Prefixes([word.strip() for word in words])
    letters, position = written.with_deletions(long)
    firm = np.flatnonzero([len(text) > 2 for text in consonants])
    keys = [
        key,
        letters,
        spoken.whole,
        spoken.up_to(long, _PREFIX + 1 - (spoken.length[long] == _PREFIX)) + 1,
        hashes(consonants)[firm] + 2,
    ]
    return sound, (np.concatenate(keys), np.concatenate([long[entry], long[position], each, long, firm]))


def _likeness(ours: Any, theirs: Any) -> Floats:
    found: Floats = cpdist(ours.tolist(), theirs.tolist(), scorer=OSA.normalized_similarity, dtype=np.float32)
    return found


def _best(asker: Ints, score: Floats, most: int) -> Ints:
    """The positions of each asker's highest scores, in order of asker and score."""
    order = np.argsort(pack(asker, ((2 - score) * 1e6).astype(np.int64)), kind="stable")
    ranked = asker[order]
    return order[np.arange(len(order)) - np.searchsorted(ranked, ranked) < most]
