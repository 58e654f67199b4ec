"""The prescreen: the pairs of forms that are worth comparing in full.

Indexes bring together forms that share a rare word, or nearly so. A glance at their letters then keeps each
form's likeliest partners. A smaller file can afford a wider search.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from namefold.core.base.array_steps import distinct, find, pack, spread, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.candidates.glance import Glance, InitialsTest
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.index import Prefixes, hashes, mixed, pairs_one_edit_apart, pairs_sharing
from namefold.core.matching.letters.skeletons import COARSE, FINE, skeletons
from namefold.core.matching.spelling.profiles import NAME, Profiles
from namefold.core.matching.spelling.tuning import (
    ALL_GLANCED_UP_TO,
    CLOSEST,
    INDEXED_STEM,
    LEAST_GLANCE,
    LONE_WORD,
    OUTGROWN,
    PAIRS_A_SEARCH,
    PARTNERS,
    ROUGHNESS,
    THOROUGH_UP_TO,
    WORDS_FILED,
)
from namefold.core.matching.spelling.vetoes import any_of, plain_vetoes
from namefold.core.matching.threads import in_parallel

ALL_PAIRS_UP_TO = 150
_AT_ONCE = 100_000


def likely_pairs(profiles: Profiles, costs: CostTable) -> Ints:
    """Packed pairs of forms, sorted, the lower form first."""
    count = profiles.form_count
    is_outgrown = count > OUTGROWN * profiles.fitted_count
    size = count if is_outgrown else profiles.fitted_count
    load = int(np.minimum(profiles.size, 2).sum())
    load = load if is_outgrown else profiles.names.fit.figure("load", load)
    if size <= ALL_PAIRS_UP_TO:
        return pack(*np.triu_indices(count, 1))
    index = _Index(profiles, costs, size, load <= THOROUGH_UP_TO)
    ways = [lambda: pack(*np.triu_indices(count, 1))] if size <= ALL_GLANCED_UP_TO else index.ways()
    tasks: list[Callable[[], Any]] = [partial(Glance, profiles, index.fine), *ways]
    glance: Glance
    glance, *found = in_parallel(lambda task: task(), tasks)
    least, initials = _by_size(LEAST_GLANCE, size), InitialsTest(profiles)

    def promising(pairs: Ints) -> tuple[Ints, Floats]:
        pairs = pairs.compress(~initials.clash(*unpack(pairs)))
        score = glance.rough(*unpack(pairs))
        at = np.flatnonzero(score >= least - ROUGHNESS)
        at = at[~any_of(plain_vetoes(profiles, *unpack(pairs[at])))]
        score = glance.closer(*unpack(pairs[at]), score[at])
        return pairs[at[score >= least]], score[score >= least]

    def screened(pairs: Ints) -> tuple[Ints, Floats]:
        lots = list(in_parallel(promising, np.array_split(pairs, len(pairs) // _AT_ONCE + 1)))
        return np.concatenate([pairs for pairs, _ in lots]), np.concatenate([score for _, score in lots])

    pairs, score = screened(distinct(np.concatenate([found.pop() for _ in tasks[1:]])))
    if size > ALL_GLANCED_UP_TO and index.thorough:
        more = _with_a_partner_in_common(pairs[_among_the_best(*unpack(pairs), score, profiles.key, CLOSEST)])
        more, more_score = screened(more[~find(pairs, more)[1]])
        pairs, score = np.append(pairs, more), np.append(score, more_score)
    partners = round(_by_size(PARTNERS, size))
    return np.sort(pairs[_among_the_best(*unpack(pairs), score, profiles.key, partners)])


def _by_size(table: dict[int, float], form_count: int) -> float:
    return float(np.interp(np.log(form_count), np.log(list(table)), list(table.values())))


def _with_a_partner_in_common(pairs: Ints) -> Ints:
    """Two forms that are too unlike for an index may both be like a third."""
    a, b = unpack(pairs)
    return distinct(pairs_sharing(np.append(a, b), np.append(b, a), np.zeros(2 * len(a), int), 10 * len(a)))


class _Index:
    def __init__(self, profiles: Profiles, costs: CostTable, size: int, thorough: bool) -> None:
        self._profiles, self._costs = profiles, costs
        lexicon = profiles.lexicon
        self._words = lexicon.words.tolist()
        self.thorough = thorough
        usual = costs == profiles.usual_costs
        self.fine: list[str] = lexicon.fine.tolist() if usual else skeletons(self._words, costs, FINE)
        self._most = PAIRS_A_SEARCH + 2 * size

    def ways(self) -> Iterator[Callable[[], Ints]]:
        """Searches for packed pairs, which may overlap."""
        profiles, lexicon, most = self._profiles, self._profiles.lexicon, self._most
        fine, each = Prefixes(self.fine), np.arange(len(self.fine))
        stem = fine.up_to(each, np.minimum(fine.length, INDEXED_STEM))
        ending = fine.after(each, np.maximum(fine.length - INDEXED_STEM - 1, 0))
        form, word, block = self._main_words()
        one_edit_apart = partial(pairs_one_edit_apart, item=form, word=word, block=block, most=most)
        yield partial(one_edit_apart, fine)
        if self.thorough or self._costs != profiles.usual_costs:
            yield lambda: one_edit_apart(Prefixes(skeletons(self._words, self._costs, COARSE, drop=False)))
        yield lambda: one_edit_apart(Prefixes(lexicon.sound.tolist()))
        for key in (lexicon.consonant_hash, stem, ending):
            yield partial(pairs_sharing, key[word], form, block, most // 2)
        every = np.flatnonzero(profiles.linkable)
        marks = profiles.marks[every]
        if profiles.personal:
            yield lambda: pairs_sharing(hashes(profiles.unspaced[every].tolist()), every, marks, most)
            yield partial(pairs_sharing, profiles.family[profiles.last[every]], every, marks, most // 4)
        else:
            yield lambda: pairs_one_edit_apart(
                Prefixes(profiles.unspaced.tolist()), every, every, marks, most
            )
        yield from self._by_rare_words(profiles.gist, stem)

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

    def _by_rare_words(self, key: Ints, stem: Ints) -> Iterator[Callable[[], Ints]]:
        """Forms that share two of their rarest words, or one unless both are two-word names."""
        profiles = self._profiles
        entry = self._rarest(profiles.lexicon.length[profiles.word] > 1, WORDS_FILED)
        form, word = profiles.form[entry], profiles.word[entry]
        marks = profiles.marks[form]
        folded = key[word] ^ key[word] >> 29
        twos = [np.flatnonzero(form[gap:] == form[:-gap]) for gap in range(1, WORDS_FILED)]
        one = np.concatenate(twos)
        other = np.concatenate([at + gap for gap, at in enumerate(twos, 1)])
        yield partial(pairs_sharing, folded[one] + folded[other], form[one], marks[one], self._most)

        def sharing_one(key: Ints) -> Ints:
            unusual = (profiles.size != 2) | (not profiles.personal)
            at = np.flatnonzero(np.isin(key, key[unusual[form]]))
            pairs = pairs_sharing(key[at], form[at], marks[at], self._most)
            kept: Ints = pairs[np.logical_or(*(unusual[side] for side in unpack(pairs)))]
            return kept

        yield partial(sharing_one, profiles.family[word])
        yield partial(sharing_one, key[word])
        yield partial(sharing_one, stem[word])

    def _rarest(self, wanted: Bools, count: int) -> Ints:
        """Each form's weightiest entries of those wanted, form by form."""
        profiles = self._profiles
        entry = np.flatnonzero(wanted & profiles.linkable[profiles.form])
        weight = profiles.weight[entry] * np.where(profiles.holders[profiles.word[entry]] > 1, 1, LONE_WORD)
        weight += profiles.part[entry] == NAME
        entry = entry[
            np.argsort(pack(profiles.form[entry], (3000 - 1000 * weight).astype(np.int64)), kind="stable")
        ]
        form = profiles.form[entry]
        return entry.compress(np.arange(len(form)) - np.searchsorted(form, form) < count)


def _among_the_best(a: Ints, b: Ints, score: Floats, key: Ints, few: int) -> Bools:
    """Whether each pair is one of the best few of either of its forms."""
    # Ties are broken by a hash, so that forms that all look the same are not all tied to the first few.
    rank = ((1.001 - score) * 1000).astype(np.int64) << 20 | mixed(key[a] + key[b]) >> 20 & 0xFFFFF
    keys = np.sort(np.append(pack(a, rank), pack(b, rank)))
    count = np.bincount(a, minlength=len(key)) + np.bincount(b, minlength=len(key))
    last = np.cumsum(count) - count + np.minimum(count, few) - 1
    bar = unpack(keys[last])[1] if len(keys) else count
    kept: Bools = (rank <= bar[a]) | (rank <= bar[b])
    return kept
