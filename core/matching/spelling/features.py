"""A pair's features: named, measured facts about its two forms. resources/features.toml describes each."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.lexicon import measure
from namefold.core.matching.spelling.alignment import WordAlignment, align_words
from namefold.core.matching.spelling.forenames import COUNTERPARTS, SAME_NAME, SHORTENED, TWO_NAMES
from namefold.core.matching.spelling.model import Features
from namefold.core.matching.spelling.profiles import ABOUT, DETAIL, NAME, UNREAD, Profiles
from namefold.core.matching.spelling.tuning import OFTEN_SPARED, SMALL_FILE
from namefold.core.matching.spelling.vetoes import (
    any_of,
    date_gaps,
    plain_vetoes,
    spelling_vetoes,
    word_vetoes,
)
from namefold.core.matching.spelling.word_distances import compare_spelling


@dataclass(frozen=True, eq=False)
class Comparisons:
    """One entry a pair. `shorter` is -1 where a is a short form of b, 1 for the reverse, and otherwise 0.

    `words` and `difference` are those of `Spelling`.
    """

    features: Features
    vetoes: dict[str, Bools]
    shorter: Ints
    words: Ints
    difference: Ints

    @property
    def vetoed(self) -> Bools:
        return any_of(self.vetoes)


def compare_forms(profiles: Profiles, a: Ints, b: Ints, costs: CostTable) -> Comparisons:
    words = align_words(profiles, a, b)
    respaced = _respaced(profiles, a, b, words)
    vetoes = plain_vetoes(profiles, a, b) | word_vetoes(profiles, a, b, words)
    spelling = compare_spelling(profiles, a, b, words, respaced, costs)
    left, lacking = _left_over(profiles, a, b, words, respaced)
    forenames, shortened = _forenames(profiles, a, b, words)
    a_short, b_short = (one | other for one, other in zip(lacking, shortened, strict=True))
    features = {
        **spelling.features,
        **_shared(profiles, a, b, words, respaced),
        **left,
        **forenames,
        **_standing(profiles, a, b),
        **_years(profiles, a, b),
        "spacing": respaced,
        "each is fuller in a way": a_short & b_short,
    }
    small = np.interp(profiles.fitted_count, SMALL_FILE, (1, 0))
    for name in ("distance", "distance a letter", "forenames' distance a letter", "only one has: words"):
        features[f"in a small file: {name}"] = small * features[name]
    vetoes |= spelling_vetoes(profiles, a, b, spelling)
    shorter = b_short.astype(np.int8) - a_short
    return Comparisons(features, vetoes, shorter, spelling.words, spelling.difference)


def _respaced(profiles: Profiles, a: Ints, b: Ints, words: WordAlignment) -> Bools:
    """Pairs that are much more alike with their spaces taken out, as "Sea Ford" and "Seaforde" are."""
    lexicon = profiles.lexicon
    by_word = np.bincount(words.near.pair, words.likeness.fine_edits, len(a))
    uneven = (profiles.particle[a] != profiles.particle[b]) | (profiles.name_size[a] != profiles.name_size[b])
    initials, unpaired = np.zeros((2, len(a)), bool)
    for pair, entry in words.left:
        named = profiles.part[entry] == NAME
        by_word = by_word + np.bincount(pair[named], lexicon.fine_length[profiles.word[entry[named]]], len(a))
        unpaired[pair[named]] = True
        initials[pair[profiles.rank[entry] == 1]] = True
    at = np.flatnonzero(
        (uneven | unpaired) & ~initials & (by_word > 1) & (abs(profiles.letters[a] - profiles.letters[b]) < 8)
    )
    joined = measure(profiles.unspaced, a[at], b[at])
    respaced = np.zeros(len(a), bool)
    # With as many words on each side, two short unlike words would pass for one spaced otherwise.
    slips = np.where(uneven[at], 3, not profiles.personal)
    respaced[at] = (joined + 2 <= by_word[at]) & (2 * joined < by_word[at]) & (joined <= slips)
    return respaced


def _shared(profiles: Profiles, a: Ints, b: Ints, words: WordAlignment, respaced: Bools) -> Features:
    same, near = words.same, words.near
    pair, i, j = np.append(same.pair, near.pair), np.append(same.i, near.i), np.append(same.j, near.j)
    weight = np.minimum(profiles.weight[i], profiles.weight[j])
    weight[len(same.pair) :] *= words.affinity
    named_a, named_b = profiles.part[i] == NAME, profiles.part[j] == NAME
    named = named_a & named_b
    in_names = np.bincount(pair, weight * named, len(a))
    rarest = _highest(pair, weight * (named_a | named_b), len(a))
    # Words that are only spaced otherwise are in common too.
    lighter = np.minimum(profiles.name_weight[a], profiles.name_weight[b]) * respaced
    rarest = np.maximum(rarest, np.minimum(lighter - in_names, 1))
    in_names = np.maximum(in_names, lighter)
    exact = np.bincount(same.pair, (weight * named)[: len(same.pair)], len(a))
    step = np.where(named, profiles.place[j], 0)
    disorder = np.zeros(len(a), bool)
    order = np.argsort(pair[named] << 32 | i[named], kind="stable")
    in_order, steps = pair[named][order], step[named][order]
    disorder[in_order[1:][(in_order[1:] == in_order[:-1]) & (steps[1:] < steps[:-1])]] = True
    detailed = (profiles.part[i] == DETAIL) | (profiles.part[j] == DETAIL)
    moved = (
        np.bincount(pair, named & (profiles.is_last[i] != profiles.is_last[j]), len(a)) * profiles.personal
    )
    sure = profiles.names.sure_surname
    return {
        "the same name": (profiles.name[a] == profiles.name[b])
        & (profiles.details[a] == profiles.details[b]),
        "details in common": np.bincount(pair, weight * detailed, len(a)),
        "forenames in common": np.bincount(
            pair, weight * (profiles.is_given[i] & profiles.is_given[j]), len(a)
        ),
        "share in common, descriptions too": np.bincount(pair, weight**2, len(a))
        / (profiles.length[a] * profiles.length[b] + 1e-3),
        "words in common": np.sqrt(in_names),
        "words exactly in common": np.sqrt(exact),
        "rarest word in common": rarest,
        "share in common": in_names / np.sqrt(profiles.name_weight[a] * profiles.name_weight[b] + 1e-3),
        "name in the other's description": np.bincount(pair, weight * (named_a != named_b), len(a)),
        "description in common": np.sqrt(np.bincount(pair, weight * ~(named_a | named_b), len(a))),
        "another order": disorder,
        "surname in another place": moved,
        "a stated surname in another place": (moved > 0) & sure[a] & sure[b],
    }


def _left_over(
    profiles: Profiles, a: Ints, b: Ints, words: WordAlignment, respaced: Bools
) -> tuple[Features, tuple[Bools, Bools]]:
    """Features of the words that only one side has, and whether each side lacks any of the other's."""
    sides = []
    for (pair, entry), form in zip(words.left, (a, b), strict=True):
        kept = (profiles.part[entry] != NAME) | ~respaced[pair]
        pair, entry = pair[kept], entry[kept]
        word, part, weight = profiles.word[entry], profiles.part[entry], profiles.weight[entry]
        named, initial = part == NAME, profiles.rank[entry] == 1
        major = named & ~initial & ~profiles.minor[word]
        last = profiles.is_last[entry] & ~profiles.minor[word]
        sums = {
            "words": major,
            "weight": weight * named,
            "known words": weight * named * (profiles.holders[word] > 2),
            "needed words": weight * named * np.maximum(1 - profiles.spare[word] / OFTEN_SPARED, 0),
            "first word": profiles.is_first[entry] & ~profiles.minor[word],
            "last word": last,
            "sure surname": last & profiles.names.sure_surname[form[pair]],
            "last word a forename": last & profiles.is_forename[word],
            "forenames": profiles.is_given[entry] & ~initial & profiles.is_forename[word],
            "initials": initial,
            "minor words": named & profiles.minor[word],
            "details": part == DETAIL,
            "description": weight * (part == ABOUT),
            "unread": weight * (part == UNREAD),
        }
        side: dict[str, Floats | Ints] = {
            name: np.bincount(pair, values, len(a)) for name, values in sums.items()
        }
        side["share"] = side["weight"] / np.maximum(profiles.name_weight[form], 1e-3)
        side["rarest"] = _highest(pair, weight * named, len(a))
        sides.append(side)
    one, other = sides
    features: dict[str, Floats | Bools | Ints] = {}
    for name in (
        "words",
        "share",
        "rarest",
        "known words",
        "needed words",
        "description",
        "last word",
        "first word",
    ):
        features[f"only one has: {name}"] = np.maximum(one[name], other[name])
        features[f"each has its own: {name}"] = np.minimum(one[name], other[name])
    for name in ("sure surname", "last word a forename", "initials", "minor words", "details", "unread"):
        features[f"only one has: {name}"] = one[name] + other[name]
    # Without its forename a name says less; with one more, it may be a sister's.
    both_have = (profiles.first[a] > 0) & (profiles.first[b] > 0)
    added = (one["forenames"] + other["forenames"]) * both_have
    old = profiles.historic[a] | profiles.historic[b]
    features["another forename"], features["an old name with another forename"] = added, (added > 0) & old
    features["an old name with a detail"] = (one["details"] + other["details"] > 0) & old & both_have
    features["only one person has: description"] = features["only one has: description"] * profiles.personal
    features["surnames left over"] = features["each has its own: last word"] * profiles.personal
    features["another first word"] = (one["first word"] + other["first word"]) * both_have
    features["forenames without their surname"] = (
        profiles.ends_in_forename[a] & (other["last word"] > one["last word"])
    ) | (profiles.ends_in_forename[b] & (one["last word"] > other["last word"]))
    more_a, more_b = (side["words"] + side["initials"] + side["details"] > 0 for side in sides)
    features["an old name with more to it"] = (more_a | more_b) & old & both_have
    features["the shorter is commoner"] = (more_b.astype(np.int8) - more_a) * np.log(
        profiles.names.count[a] / profiles.names.count[b]
    )
    differ = (profiles.particle[a] != profiles.particle[b]) & ~respaced
    features["only one has: particle"] = differ
    features["each has its own: particle"] = differ & (profiles.particle[a] > 0) & (profiles.particle[b] > 0)
    return features, (more_b, more_a)


def _forenames(
    profiles: Profiles, a: Ints, b: Ints, words: WordAlignment
) -> tuple[Features, tuple[Bools, Bools]]:
    """Features of how the forenames are related, and whether each side has one that is cut short."""
    near, relation = words.near, words.relation

    def count(wanted: Bools) -> Ints:
        return np.bincount(near.pair[wanted], minlength=len(a))

    shortened, a_lower = relation == SHORTENED, profiles.rank[near.i] < profiles.rank[near.j]
    features: Features = {
        "a forename cut short": count(
            shortened & (np.minimum(profiles.rank[near.i], profiles.rank[near.j]) > 1)
        ),
        "forms of one forename": count(relation == SAME_NAME),
        "a forename in two languages": count(relation == COUNTERPARTS),
        "two listed forenames": count(relation == TWO_NAMES),
        "only an initial": profiles.vague[a] | profiles.vague[b],
        "only initials": profiles.vague[a] & profiles.vague[b],
        "a title": (profiles.sex[a] != profiles.sex[b]) & (profiles.titled[a] | profiles.titled[b]),
    }
    return features, (count(shortened & a_lower) > 0, count(shortened & ~a_lower) > 0)


def _standing(profiles: Profiles, a: Ints, b: Ints) -> Features:
    attested = np.log(profiles.attested[a]), np.log(profiles.attested[b])
    count = np.log(profiles.names.count[a]), np.log(profiles.names.count[b])
    sizes = profiles.name_size[a], profiles.name_size[b]
    apart = profiles.variant[a] != profiles.variant[b]
    return {
        "both are common": np.minimum(*count),
        "both are well attested": np.minimum(*attested) * apart,
        "one is far commoner": abs(attested[0] - attested[1]),
        "one is a single word": np.minimum(*sizes) == 1,
        "a surname alone, as many here are": (np.minimum(*sizes) == 1)
        * (np.maximum(*sizes) > 1)
        * profiles.bare_share,
        "both are single words": np.maximum(*sizes) == 1,
        "words are often added": np.full(len(a), profiles.names.preset.added_words),
        "a place": np.full(len(a), "places" in profiles.names.preset.sections),
        "numbers in common": profiles.marks[a] > 0,
    }


def _years(profiles: Profiles, a: Ints, b: Ints) -> Features:
    first, last = profiles.names.first_year, profiles.names.last_year
    dated = (last[a] >= first[a]) & (last[b] >= first[b])
    gap = np.maximum(np.maximum(first[a], first[b]) - np.minimum(last[a], last[b]), 0) * dated
    births, deaths = date_gaps(profiles, a, b)
    lived = np.maximum(np.maximum(profiles.died, profiles.active), profiles.born)
    both_lived = (lived[a] > 0) & (lived[b] > 0)
    return {
        "years apart, where namesakes are common": np.log1p(gap / 10) * profiles.namesakes,
        "years apart, for this file": np.log1p(gap / profiles.usual_span) * profiles.years_tell,
        "the same years": dated / (1 + gap / 2),
        "life dates agree": ((births >= 0) & (births <= 2)).astype(np.int8) + ((deaths >= 0) & (deaths <= 2)),
        "life dates differ": np.log1p(abs(lived[a] - lived[b]) / 10) * both_lived,
    }


def _highest(pair: Ints, values: Floats, size: int) -> Floats:
    found = np.zeros(size, values.dtype)
    np.maximum.at(found, pair, values)
    return found
