"""The prescreen: the pairs of forms that are worth comparing in full.

Indexes bring together forms that share a rare word, or nearly so. A glance at their letters then keeps each
form's likeliest partners.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from namefold.core.base.array_steps import distinct, is_first, pack, spread, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.index import (
    bits_in_common,
    hashes,
    pairs_one_edit_apart,
    pairs_sharing,
    signatures,
)
from namefold.core.matching.letters.skeletons import COARSE, FINE, skeletons, sounds
from namefold.core.matching.profiles import NAME, Profiles
from namefold.core.matching.threads import in_parallel
from namefold.core.matching.vetoes import any_of, plain_vetoes

ALL_PAIRS_UP_TO = 150
_PARTNERS = 24
_WORDS_FILED = 4
_LEAST_GLANCE = 0.42
_STEM = 4


def likely_pairs(profiles: Profiles, costs: CostTable) -> Ints:
    """Packed pairs of forms, sorted, the lower form first."""
    if profiles.form_count <= ALL_PAIRS_UP_TO:
        return pack(*np.triu_indices(profiles.form_count, 1))
    index = _Index(profiles, costs)
    glance = _Glance(profiles, index.fine, index.consonants)

    def search(way: Callable[[], Ints]) -> Ints:
        pairs = way()
        return pairs[glance.score(*unpack(pairs)) >= _LEAST_GLANCE]

    pairs = distinct(np.concatenate(list(in_parallel(search, list(index.ways())))))
    pairs = pairs[~any_of(plain_vetoes(profiles, *unpack(pairs)))]
    a, b = unpack(pairs)
    return pairs[_among_the_best(a, b, glance.score(a, b), profiles.form_count)]


class _Index:
    def __init__(self, profiles: Profiles, costs: CostTable) -> None:
        self._profiles, self._costs = profiles, costs
        lexicon = profiles.lexicon
        self._words = lexicon.words.tolist()
        usual = costs == profiles.usual_costs
        self.fine: list[str] = lexicon.fine.tolist() if usual else skeletons(self._words, costs, FINE)
        self.consonants: list[str] = lexicon.consonants.tolist()
        # Each search may find this many pairs, which keeps the time in step with the forms.
        self._most = 400_000 + 2 * profiles.form_count

    def ways(self) -> Iterator[Callable[[], Ints]]:
        """Searches for packed pairs, which may overlap."""
        profiles, lexicon, most = self._profiles, self._profiles.lexicon, self._most
        coarse = skeletons(self._words, self._costs, COARSE, drop=False)
        stem = hashes([word[:_STEM] for word in self.fine])
        consonants = hashes(self.consonants)
        form, word, block = self._main_words()
        for texts in (self.fine, coarse, lexicon.sound.tolist()):
            yield partial(pairs_one_edit_apart, texts, form, word, block, most)
        for key in (consonants, stem, hashes([word[-_STEM - 1 :] for word in self.fine])):
            yield partial(pairs_sharing, key[word], form, block, most // 2)
        every = np.flatnonzero(profiles.linkable)
        marks = profiles.marks[every]
        if profiles.personal:
            yield partial(pairs_sharing, hashes(profiles.unspaced[every].tolist()), every, marks, most)
            yield partial(pairs_sharing, profiles.family[profiles.last[every]], every, marks, most // 4)
        else:
            yield partial(pairs_one_edit_apart, profiles.unspaced.tolist(), every, every, marks, most)
        standard = np.where(
            profiles.forenames.recognised[profiles.forename],
            hashes(profiles.forenames.standard)[profiles.forename],
            consonants,
        )
        yield from self._by_rare_words(standard)

    def _main_words(self) -> tuple[Ints, Ints, Ints]:
        """Forms, words and blocks: a person's surname with each initial, or a thing's two rarest words."""
        profiles = self._profiles
        if not profiles.personal:
            entry = self._rarest(profiles.part == NAME, 2)
            return profiles.form[entry], profiles.word[entry], profiles.marks[profiles.form[entry]]
        named = np.flatnonzero(profiles.linkable)
        initials, first = profiles.forenames.initials, profiles.forename[profiles.first[named]]
        count = np.array(list(map(len, initials)))
        owner, at = spread((np.cumsum(count) - count)[first], count[first])
        form, initial = named[owner], np.array([letter for letters in initials for letter in letters])[at]
        return form, profiles.last[form], profiles.marks[form] << 21 | initial

    def _by_rare_words(self, key: Ints) -> Iterator[Callable[[], Ints]]:
        """Forms that share two of their rarest words, or one unless both are two-word names."""
        profiles = self._profiles
        entry = self._rarest(profiles.lexicon.length[profiles.word] > 1, _WORDS_FILED)
        form, word = profiles.form[entry], profiles.word[entry]
        marks = profiles.marks[form]
        mixed = key[word] ^ key[word] >> 29
        twos = [np.flatnonzero(form[gap:] == form[:-gap]) for gap in range(1, _WORDS_FILED)]
        one = np.concatenate(twos)
        other = np.concatenate([at + gap for gap, at in enumerate(twos, 1)])
        yield partial(pairs_sharing, mixed[one] + mixed[other], form[one], marks[one], self._most)

        def sharing_one(key: Ints) -> Ints:
            unusual = (profiles.size != 2) | (not profiles.personal)
            at = np.flatnonzero(np.isin(key, key[unusual[form]]))
            pairs = pairs_sharing(key[at], form[at], marks[at], self._most)
            return pairs[np.logical_or(*(unusual[side] for side in unpack(pairs)))]

        yield partial(sharing_one, profiles.family[word])
        yield partial(sharing_one, key[word])

    def _rarest(self, wanted: Bools, count: int) -> Ints:
        """Each form's weightiest entries of those wanted, form by form."""
        profiles = self._profiles
        entry = np.flatnonzero(wanted & profiles.linkable[profiles.form])
        # A word that no other form has may be a slip, or noise: it finds fewer partners than a rare one.
        weight = profiles.weight[entry] * np.where(profiles.holders[profiles.word[entry]] > 1, 1, 0.6)
        weight += profiles.part[entry] == NAME
        entry = entry[
            np.argsort(pack(profiles.form[entry], (3000 - 1000 * weight).astype(np.int64)), kind="stable")
        ]
        form = profiles.form[entry]
        return entry.compress(np.arange(len(form)) - np.searchsorted(form, form) < count)


class _Glance:
    """How alike two forms look by the pairs of letters, and of consonants, in their names: 0 to 1."""

    def __init__(self, profiles: Profiles, fine: list[str], consonants: list[str]) -> None:
        entry = np.flatnonzero((profiles.part == NAME) & ~profiles.minor[profiles.word] & (profiles.rank > 1))
        starts = np.flatnonzero(is_first(profiles.form[entry]))
        word, every = profiles.word[entry], np.arange(profiles.form_count)
        # A forename counts as the name that it stands for.
        standard = skeletons(profiles.forenames.standard, profiles.usual_costs, FINE)
        self._views = []
        for texts, forenames in ((fine, standard), (consonants, sounds(standard)[1])):
            of_entry = np.where(
                profiles.is_known[entry],
                signatures(forenames)[:, profiles.forename[word]],
                signatures(texts)[:, word],
            )
            of_form = np.zeros((2, profiles.form_count), np.uint64)
            of_form[:, profiles.form[entry[starts]]] = np.bitwise_or.reduceat(of_entry, starts, axis=1)
            self._views.append((of_form, np.maximum(bits_in_common(of_form, every, every), 1)))

    def score(self, a: Ints, b: Ints) -> Floats:
        found = []
        for signature, size in self._views:
            x, y = size[a], size[b]
            found.append(bits_in_common(signature, a, b) / (0.7 * np.minimum(x, y) + 0.3 * np.maximum(x, y)))
        return 0.6 * found[0] + 0.4 * found[1]


def _among_the_best(a: Ints, b: Ints, score: Floats, size: int) -> Bools:
    """Whether each pair is one of the best few of either of its forms."""
    # Ties are broken by a hash, so that forms that all look the same are not all tied to the first few.
    rank = ((1.001 - score) * 1000).astype(np.int64) << 20 | (a * 0x9E3779B1 + b * 0x85EBCA77) >> 8 & 0xFFFFF
    keys = np.sort(np.append(pack(a, rank), pack(b, rank)))
    count = np.bincount(a, minlength=size) + np.bincount(b, minlength=size)
    last = np.cumsum(count) - count + np.minimum(count, _PARTNERS) - 1
    bar = unpack(keys[last])[1] if len(keys) else count
    kept: Bools = (rank <= bar[a]) | (rank <= bar[b])
    return kept
