"""Pairing off the words of two forms: each with itself or, failing that, with the likest that is left."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import find, pack, pack_unordered, spread, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.letters.lexicon import Likeness
from namefold.core.matching.spelling.forenames import ABBREVIATED, COUNTERPARTS, UNRELATED
from namefold.core.matching.spelling.profiles import NAME, Profiles
from namefold.core.matching.spelling.tuning import (
    CONSONANT_EDIT,
    KIN_AFFINITY,
    LEAST_AFFINITY,
    MOST_COMBINATIONS,
    ONE_END,
    OTHER_PART,
    SAME_PLACE,
)


@dataclass(frozen=True, eq=False)
class Matches:
    """Entry i of a pair's first form goes with entry j of its second. Sorted by pair."""

    pair: Ints
    i: Ints
    j: Ints


@dataclass(frozen=True, eq=False)
class WordAlignment:
    """`same` match equal words and `near` others. `left` holds, for each side, the pairs and entries left.

    `relation`, `likeness` and `affinity`, which is about 0 to 1, have one entry for each of `near`.
    """

    same: Matches
    near: Matches
    relation: Ints
    likeness: Likeness
    affinity: Floats
    left: tuple[tuple[Ints, Ints], tuple[Ints, Ints]]


def align_words(profiles: Profiles, a: Ints, b: Ints) -> WordAlignment:
    """No cost table but the preset's own has a say, so the user's costs move no word."""
    pair_a, i = spread(profiles.start[a], profiles.size[a])
    pair_b, j = spread(profiles.start[b], profiles.size[b])
    at, shared = find(profiles.tokens, pack(b[pair_a], profiles.token[i]))
    same = Matches(pair_a[shared], i[shared], profiles.by_token[at[shared]])
    free_b = np.ones(len(j), bool)
    free_b[same.j + (np.cumsum(profiles.size[b]) - profiles.size[b] - profiles.start[b])[same.pair]] = False
    pair_a, i, pair_b, j = pair_a[~shared], i[~shared], pair_b[free_b], j[free_b]

    count_a, count_b = (np.bincount(pair, minlength=len(a)) for pair in (pair_a, pair_b))
    offered = count_b * (count_a * count_b <= MOST_COMBINATIONS)
    m, n = spread((np.cumsum(count_b) - count_b)[pair_a], offered[pair_a])
    hopeful = _hopeful(profiles, i[m], j[n])
    m, n = m[hopeful], n[hopeful]
    relation, likeness, affinity = _affinities(profiles, i[m], j[n])
    chosen = _best_first(m, n, affinity + SAME_PLACE * _same_place(profiles, i[m], j[n]))
    m, n = m[chosen], n[chosen]
    return WordAlignment(
        same,
        Matches(pair_a[m], i[m], j[n]),
        relation[chosen],
        Likeness(*(part[chosen] for part in likeness)),
        affinity[chosen],
        ((np.delete(pair_a, m), np.delete(i, m)), (np.delete(pair_b, n), np.delete(j, n))),
    )


def _same_place(profiles: Profiles, i: Ints, j: Ints) -> Bools:
    same: Bools = np.logical_or(
        profiles.is_last[i] & profiles.is_last[j], profiles.is_first[i] & profiles.is_first[j]
    )
    return same


def _hopeful(profiles: Profiles, i: Ints, j: Ints) -> Bools:
    """False for words in different places that have too few letters in common to be worth measuring."""
    x, y = profiles.lexicon.letter_set[profiles.word[i]], profiles.lexicon.letter_set[profiles.word[j]]
    fewer = np.minimum(np.bitwise_count(x), np.bitwise_count(y))
    alike = np.bitwise_count(x & y) * 3 >= fewer * 2
    hopeful: Bools = np.logical_or(
        alike | _same_place(profiles, i, j), profiles.is_given[i] & profiles.is_given[j]
    )
    return hopeful


def _affinities(profiles: Profiles, i: Ints, j: Ints) -> tuple[Ints, Likeness, Floats]:
    lexicon = profiles.lexicon
    keys, key = np.unique(pack_unordered(profiles.word[i], profiles.word[j]), return_inverse=True)
    x, y = unpack(keys)
    likeness = lexicon.likeness(x, y)
    lengths = lexicon.fine_length[x], lexicon.fine_length[y]
    shorter, longer = np.minimum(*lengths), np.maximum(np.maximum(*lengths), 1)
    consonants = np.maximum(lexicon.consonant_count[x], lexicon.consonant_count[y])
    by_letters = 1 - likeness.fine_edits / longer
    by_consonants = (consonants - CONSONANT_EDIT * likeness.consonant_edits) / (consonants + CONSONANT_EDIT)
    shared_end = np.maximum(likeness.start, likeness.end - 1)
    by_one_end = ONE_END * shared_end / np.maximum(shorter, 3)
    affinity = np.maximum(by_letters, np.maximum(by_consonants, by_one_end))[key]

    given = np.flatnonzero((profiles.forename[x] > 0) & (profiles.forename[y] > 0))
    relation = np.zeros(len(keys), np.int64)
    relation[given] = profiles.forenames.relation(profiles.forename[x[given]], profiles.forename[y[given]])
    relation = np.where(profiles.is_given[i] & profiles.is_given[j], relation[key], UNRELATED)
    # An initial or an abbreviation fits a name, or it does not.
    affinity[np.minimum(profiles.rank[i], profiles.rank[j]) < ABBREVIATED // 5] = 0
    affinity = np.maximum(affinity, np.float32(KIN_AFFINITY) * (relation >= COUNTERPARTS))
    named_i, named_j = profiles.part[i] == NAME, profiles.part[j] == NAME
    affinity -= np.float32(OTHER_PART) * ~(named_i & named_j)
    # A surname is taken for a word of a description only if they are nearly the same.
    affinity -= np.float32(OTHER_PART) * ((named_i != named_j) & profiles.personal)
    return relation, Likeness(*(part[key] for part in likeness)), affinity


def _best_first(m: Ints, n: Ints, affinity: Floats) -> Ints:
    """Which of the offers of word m for word n are taken, when each word takes its best that is free."""
    offers = np.flatnonzero(affinity >= LEAST_AFFINITY)
    rank = (affinity * 1000).astype(np.int64) << 32 | np.arange(len(m))[::-1]
    taken = np.zeros(len(m), bool)
    while len(offers):
        x, y, bid = m[offers], n[offers], rank[offers]
        best_x, best_y = np.zeros(x.max() + 1, np.int64), np.zeros(y.max() + 1, np.int64)
        np.maximum.at(best_x, x, bid)
        np.maximum.at(best_y, y, bid)
        won = (best_x[x] == bid) & (best_y[y] == bid)
        taken[offers[won]] = True
        best_x[x[won]] = best_y[y[won]] = 0
        offers = offers[(best_x[x] > 0) & (best_y[y] > 0)]
    return np.flatnonzero(taken)
