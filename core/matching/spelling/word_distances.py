"""How differently the paired words of two forms are spelled. Only here does the user's cost table count."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import find, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.lexicon import Lexicon, Likeness, measure, measure_where
from namefold.core.matching.spelling.alignment import WordAlignment
from namefold.core.matching.spelling.forenames import COUNTERPARTS
from namefold.core.matching.spelling.profiles import NAME, Profiles
from namefold.core.matching.spelling.tuning import PLAINLY_USUAL

_FREE_SWAP = 0.02  # Keeps a ratio of two distances finite.


@dataclass(frozen=True, eq=False)
class Spelling:
    """One entry a pair. `words` packs the two words that differ most, and `difference` hashes how; or 0."""

    features: dict[str, Floats]
    words: Ints
    difference: Ints


def compare_spelling(
    profiles: Profiles, a: Ints, b: Ints, words: WordAlignment, respaced: Bools, costs: CostTable
) -> Spelling:
    """The main word is measured in every way: the surname, or else the least alike. The others are summed."""
    near, lexicon = words.near, profiles.lexicon
    spelled = (words.relation < COUNTERPARTS) & ~respaced[near.pair]
    at = np.flatnonzero(spelled & (profiles.part[near.i] == NAME) & (profiles.part[near.j] == NAME))
    pair, i, j = near.pair[at], near.i[at], near.j[at]
    keys, first, key = np.unique(
        pack_unordered(profiles.word[i], profiles.word[j]), return_index=True, return_inverse=True
    )
    x, y = unpack(keys)
    likeness = Likeness(*(part[at[first]] for part in words.likeness))
    sounds = measure(lexicon.sound, x, y)
    measures = _measures(lexicon, x, y, likeness, sounds, profiles.usual_costs, costs)
    # The share of the sounds' difference that is not in a case ending.
    declined = profiles.has_ending[x] | profiles.has_ending[y]
    in_stems = np.where(declined, measure_where(declined, profiles.stems, x, y), sounds) / sounds.clip(1)
    measures["sound edits in the stems"] = measures["sound edits"] * np.minimum(in_stems, 1)
    measures["distance a letter, in the stems"] = measures["distance a letter"] * np.minimum(in_stems, 1)
    measures["a case ending"] = find(profiles.declined, keys)[1].astype(np.float32)
    measures["a usual ending"] = profiles.endings.usual(x, y)
    explained = np.maximum(
        measures["a case ending"], np.minimum(measures["a usual ending"] / PLAINLY_USUAL, 1)
    )
    measures["distance beyond usual endings"] = measures["distance"] * (1 - explained)
    measures["rarer word's bearers"] = np.log(np.minimum(profiles.bearers[x], profiles.bearers[y]))
    measures["commoner word's bearers"] = np.log(np.maximum(profiles.bearers[x], profiles.bearers[y]))
    measures["rarer word's uses"] = np.log(np.minimum(profiles.uses[x], profiles.uses[y]))

    given = profiles.is_given[i] & profiles.is_given[j]
    rank = ((2 - words.affinity[at]) * 1000).astype(np.int64) << 32 | np.arange(len(at))
    top = np.zeros(len(a), np.int64)
    np.maximum.at(top, pair[~given], rank[~given])
    is_main = top[pair] == rank
    main, main_key = pair[is_main], key[is_main]
    features: dict[str, Floats] = {name: np.zeros(len(a), np.float32) for name in measures}
    for name, values in measures.items():
        features[name][main] = values[main_key]
    for name, source, rest in (
        ("forenames' distance", "distance", given),
        ("forenames' distance a letter", "distance a letter", given),
        ("forenames' sounds", "sound edits", given),
        ("forenames' starts", "unshared start", given),
        ("forenames' distance beyond usual endings", "distance beyond usual endings", given),
        ("other words' distance", "distance a letter", ~given & ~is_main),
        ("other words' starts", "unshared start", ~given & ~is_main),
        ("other words' distance beyond usual endings", "distance beyond usual endings", ~given & ~is_main),
    ):
        features[name] = np.bincount(pair[rest], measures[source][key[rest]], len(a)).astype(np.float32)
    packed, difference = np.zeros((2, len(a)), np.int64)
    packed[main], difference[main] = keys[main_key], lexicon.difference(x, y)[main_key]

    if respaced.any():
        for name, values in _measure_joined(profiles, a[respaced], b[respaced], costs).items():
            features[name][respaced] = values
        for name, source in (
            ("sound edits in the stems", "sound edits"),
            ("distance a letter, in the stems", "distance a letter"),
        ):
            features[name][respaced] = features[source][respaced]
    features["surnames' distance a letter"] = features["distance a letter"] * profiles.personal
    features["surnames' consonants"] = features["consonant edits"] * profiles.personal
    distance = features["distance"] + features["forenames' distance"]
    features["distance a letter of the name"] = np.sqrt(
        distance / (profiles.letters[a] + profiles.letters[b] + 1)
    )
    return Spelling(features, packed, difference)


def _measure_joined(profiles: Profiles, a: Ints, b: Ints, costs: CostTable) -> dict[str, Floats]:
    """The measures of the words that the two do not share, run together as one."""
    texts: list[str] = []
    for one, other in zip(a.tolist(), b.tolist(), strict=True):
        shared = frozenset(profiles.names.forms[one].words).intersection(profiles.names.forms[other].words)
        texts += profiles.joined(one, shared), profiles.joined(other, shared)
    lexicon = Lexicon(texts, profiles.usual_costs)
    x = np.arange(0, len(texts), 2)
    likeness, sounds = lexicon.likeness(x, x + 1), measure(lexicon.sound, x, x + 1)
    return _measures(lexicon, x, x + 1, likeness, sounds, profiles.usual_costs, costs)


def _measures(
    lexicon: Lexicon, x: Ints, y: Ints, likeness: Likeness, sounds: Floats, usual: CostTable, costs: CostTable
) -> dict[str, Floats]:
    """Every measure of unlikeness shrinks or grows with what the user's costs make of the difference."""
    length = np.maximum((lexicon.length[x] + lexicon.length[y]) / 2, 1)
    shorter = np.maximum(np.minimum(lexicon.fine_length[x], lexicon.fine_length[y]), 1)
    distance = usual_distance = lexicon.distances(x, y, usual)
    if costs != usual:
        distance = lexicon.distances(x, y, costs)
    kept = np.minimum((distance + _FREE_SWAP) / (usual_distance + _FREE_SWAP), 1)
    added = np.maximum(distance - usual_distance, 0)

    def edits(count: Floats) -> Floats:
        return count * kept + added

    def share(part: Floats) -> Floats:
        return part * kept + added / length

    unexplained = np.maximum(shorter - likeness.start - likeness.end, 0)
    return {
        "distance": np.sqrt(distance),
        "distance a letter": distance / length,
        "edits": edits(measure(lexicon.words, x, y)),
        "edits past cheap swaps": edits(likeness.fine_edits),
        "sound edits": edits(sounds),
        "whispered edits": edits(measure_where(sounds > 0, lexicon.whisper, x, y)),
        "consonant edits": edits(likeness.consonant_edits),
        "letters out of place": share(lexicon.jaro_winkler(x, y)),
        "first letter": share((likeness.start == 0).astype(np.float32)),
        "unshared start": share(1 - likeness.start / shorter),
        "unshared end": share(1 - likeness.end / shorter),
        "unshared middle": share(unexplained / shorter),
        "letters added": edits(abs(lexicon.fine_length[x] - lexicon.fine_length[y])),
        "shortness": share(4 / (np.minimum(lexicon.length[x], lexicon.length[y]) + 1)),
        "few consonants": share(2 / (np.minimum(lexicon.consonant_count[x], lexicon.consonant_count[y]) + 1)),
    }
