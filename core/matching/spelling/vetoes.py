"""What keeps two forms apart, however alike they are otherwise. Each veto is named by its reason."""

import numpy as np

from namefold.core.base.array_steps import find, pack, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.spelling.alignment import WordAlignment
from namefold.core.matching.spelling.forenames import ABBREVIATED, FULL, TWO_NAMES
from namefold.core.matching.spelling.profiles import DETAIL, NAME, Profiles
from namefold.core.matching.spelling.tuning import (
    BOTH_DATES_APART,
    CHEAP_SWAPS,
    ESTABLISHED,
    FEW_WORDS,
    LONG_WORD,
    NEARLY_ALIKE,
    ONE_DATE_APART,
    SHORT_WORD,
    SLIP_IN_A_FIRM,
)
from namefold.core.matching.spelling.word_distances import Spelling
from namefold.core.names.forms import UNKNOWN_SEX


def plain_vetoes(profiles: Profiles, a: Ints, b: Ints) -> dict[str, Bools]:
    """Those that need no comparison of words."""
    found = {
        "one is no name, or only initials": ~(profiles.linkable[a] & profiles.linkable[b]),
        "a number or a word that marks another name": profiles.marks[a] != profiles.marks[b],
    }
    if profiles.personal:
        sex_a, sex_b = profiles.sex[a], profiles.sex[b]
        found["a man and a woman"] = (sex_a != sex_b) & (sex_a != UNKNOWN_SEX) & (sex_b != UNKNOWN_SEX)
        found["details that conflict"] = _other_details(profiles, a, b)
    if profiles.has_dates:
        found["different life dates"] = _other_dates(profiles, a, b)
    return found


def word_vetoes(profiles: Profiles, a: Ints, b: Ints, words: WordAlignment) -> dict[str, Bools]:
    def among(pairs: Ints) -> Bools:
        return np.bincount(pairs, minlength=len(a)) > 0

    def left_over(wanted: Bools) -> list[Bools]:
        return [among(pair[wanted[entry]]) for pair, entry in words.left]

    near = words.near
    opposed = find(profiles.opposites, pack_unordered(profiles.word[near.i], profiles.word[near.j]))[1]
    if not profiles.personal:
        x, y = profiles.christened[profiles.word[near.i]], profiles.christened[profiles.word[near.j]]
        return {
            "different forenames": among(near.pair[(x != y) & (x > 0) & (y > 0)]),
            "words of opposite meaning": among(near.pair[opposed]),
            "details that conflict": np.logical_and(*left_over(profiles.part == DETAIL)),
            "one lies within the other": _lies_within(profiles, a, b, words),
        }
    given_a, given_b = left_over(profiles.is_given)
    initial_a, initial_b = left_over(profiles.rank < ABBREVIATED // 5)
    known_a, known_b = left_over(profiles.is_first & profiles.is_known)
    # Two listed forenames may be confused only if both are in full and nearly alike, as Anna and Anne are.
    # Donald and Ronald, who do not even begin alike, are twins.
    in_full = np.minimum(profiles.rank[near.i], profiles.rank[near.j]) == FULL
    one_initial = (
        profiles.lexicon.initial[profiles.word[near.i]] == profiles.lexicon.initial[profiles.word[near.j]]
    )
    misfit = (words.relation == TWO_NAMES) & ~(in_full & one_initial & (words.affinity >= NEARLY_ALIKE))
    few_words = np.maximum(profiles.name_size[a], profiles.name_size[b]) <= FEW_WORDS
    exchanged = (profiles.first[a] == profiles.last[b]) & (profiles.last[a] == profiles.first[b])
    surname_a, surname_b = left_over(profiles.is_last)
    stated = profiles.names.sure_surname[a] & profiles.names.sure_surname[b]
    same = words.same
    demoted_a = among(same.pair[profiles.is_last[same.i] & profiles.is_given[same.j]])
    demoted_b = among(same.pair[profiles.is_given[same.i] & profiles.is_last[same.j]])
    known = profiles.forenames.recognised[profiles.forename[profiles.first]]
    pair, i, j = np.append(same.pair, near.pair), np.append(same.i, near.i), np.append(same.j, near.j)
    i, j, filial = profiles.place[i], profiles.place[j], profiles.names.names_father
    crossed = among(pair[(i == 0) & (j == 1)]) & among(pair[(i == 1) & (j == 0)])
    own_a, own_b = left_over((profiles.part == NAME) & ~profiles.minor[profiles.word])
    unlike = among(near.pair[words.affinity < SLIP_IN_A_FIRM])
    return {
        "the father's name and the child's exchanged": crossed & filial[a] & filial[b],
        "two firms, each with a word of its own": profiles.is_firm[a] & (own_a & own_b | unlike),
        "a man's and a woman's form of a name": among(near.pair[opposed & (words.relation <= TWO_NAMES)]),
        "an initial that does not fit": initial_a & given_b | initial_b & given_a,
        "different forenames": (known_a & known_b | among(near.pair[misfit])) & few_words,
        "forename and surname exchanged": exchanged & known[a] & known[b] & (a != b),
        "one's surname is the other's middle name": (demoted_a & surname_b | demoted_b & surname_a)
        & stated
        & few_words,
    }


def _lies_within(profiles: Profiles, a: Ints, b: Ints, words: WordAlignment) -> Bools:
    """Whether one's name is only what follows the other's own, as Kent is in "Ashby, Kent"."""
    same, near = words.same, words.near
    pair, i, j = np.append(same.pair, near.pair), np.append(same.i, near.i), np.append(same.j, near.j)
    named, found = (profiles.part == NAME) & ~profiles.minor[profiles.word], np.zeros(len(a), bool)

    def among(pairs: Ints) -> Bools:
        return np.bincount(pairs, minlength=len(a)) > 0

    shared = among(pair[named[i] & named[j]])
    for outer, inner, (left, entry) in ((i, j, words.left[1]), (j, i, words.left[0])):
        follows = among(pair[named[outer] & (profiles.part[inner] == DETAIL)]) & ~shared
        found |= follows & among(left[named[entry]])
        # In "Ashby Hall, Ashby" the word is there twice, and its second token is left over.
        again = (profiles.part[entry] == DETAIL) & (profiles.token[entry] % 4 > 0)
        found |= shared & among(left[again]) & among(left[profiles.part[entry] == NAME])
    return found & ("places" in profiles.names.preset.sections)


def spelling_vetoes(profiles: Profiles, a: Ints, b: Ints, spelling: Spelling) -> dict[str, Bools]:
    """Differences that make two names, unless cheap swaps explain them."""
    x, y, lexicon, features = profiles.last[a], profiles.last[b], profiles.lexicon, spelling.features
    syllabic = profiles.is_syllabic[x] & profiles.is_syllabic[y] & (x != y)
    swapped = (spelling.words != 0) & (features["distance"] <= np.sqrt(CHEAP_SWAPS))
    found = {"a character that differs": syllabic & ~swapped}
    if not profiles.personal:
        return found
    established = established_words(profiles)
    # Where they sound alike, a long word leaves little doubt, and nor do letters that only change places.
    roomy = np.minimum(lexicon.length[x], lexicon.length[y]) >= LONG_WORD
    alike = (features["sound edits"] == 0) & (roomy | (lexicon.letter_set[x] == lexicon.letter_set[y]))
    # A whole syllable more, as in Roberts and Robertson, makes another name, however usual that is here.
    longer = (features["letters added"] >= 2) & (features["a case ending"] == 0)
    distance = np.where(longer, features["distance"], features["distance beyond usual endings"])
    unlike = (distance > np.sqrt(CHEAP_SWAPS)) & ~alike
    surnames = (spelling.words == pack_unordered(x, y)) & (profiles.name_size[a] + profiles.name_size[b] <= 4)
    found["two surnames that others in the file bear"] = established[x] & established[y] & surnames & unlike
    return found


def established_words(profiles: Profiles) -> Bools:
    """Words too much used to be slips. A longer one that only one person bears may be their own variant."""
    short = profiles.lexicon.length <= SHORT_WORD
    established: Bools = ((profiles.bearers > 1) | short) & (profiles.uses >= ESTABLISHED)
    return established


def any_of(vetoes: dict[str, Bools]) -> Bools:
    found: Bools = np.logical_or.reduce(list(vetoes.values()))
    return found


def date_gaps(profiles: Profiles, a: Ints, b: Ints) -> list[Ints]:
    """The years between the births and between the deaths; -1 where either is not given."""
    return [
        np.where((year[a] != 0) & (year[b] != 0), abs(year[a] - year[b]), -1)
        for year in (profiles.born, profiles.died)
    ]


def _other_dates(profiles: Profiles, a: Ints, b: Ints) -> Bools:
    gaps = date_gaps(profiles, a, b)
    least, most = np.minimum(*gaps), np.maximum(*gaps)
    return np.where(least < 0, most > ONE_DATE_APART, least > BOTH_DATES_APART)


def _other_details(profiles: Profiles, a: Ints, b: Ints) -> Bools:
    """Whether each has a detail that the other lacks."""
    x, y = profiles.details[a], profiles.details[b]
    conflict: Bools = (x != y) & (x > 0) & (y > 0)
    keys, key = np.unique(pack(x[conflict], y[conflict]), return_inverse=True)
    sides = ([set(profiles.distinct_details[at]) for at in side.tolist()] for side in unpack(keys))
    nested = [one <= other or other <= one for one, other in zip(*sides, strict=True)]
    conflict[conflict] = ~np.array(nested, bool)[key]
    return conflict
