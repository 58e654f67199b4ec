"""Guessing the preset from a column."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.names.folding import fold, fold_all
from namefold.core.names.forenames import load_forenames
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.names.presets import PRESET_NAMES, load_preset
from namefold.core.names.punctuation import words_of_people, words_of_things
from namefold.core.names.words import load_words

_SAMPLE = 1000
_HEADER_WEIGHT = 0.45
_END_OF_THE_PERIOD = 1700
_PERIOD_SPELLING = re.compile(
    r"ſ|VV|\bVv|\b[IV][aeou]?[ho]\w*:|\bI[aeou][hmsnc][enu]|\b[A-Z][a-z]{1,4}: |\w\[[a-z]"
)


def guess_preset(header: str, values: Sequence[str], years: Ints | None = None) -> str:
    """The preset that suits the values best. The header settles what they leave open."""
    distinct = sorted({value[:200] for value in values if value.strip()})
    sample = distinct[:: len(distinct) // _SAMPLE + 1]
    folded = fold_all(sample)
    people = [[word.rstrip(".-") for word in text.split()] for text in words_of_people(folded)]
    things = [text.split() for text in words_of_things(folded)]
    forenames = load_forenames("early-modern")
    bodies = load_words("organisations").singles("legal_forms", "telltales")
    features = load_words("places").singles("minor", "telltales")

    def share(names: list[list[str]], test: Callable[[list[str]], bool]) -> float:
        return sum(map(test, filter(None, names))) / len(names)

    def is_person(words: list[str]) -> bool:
        starts = [words[0], *words[words.index(",") + 1 :][:1]] if "," in words else words[:1]
        named = any(word in forenames or (len(word) == 1 and word.isalpha()) for word in starts)
        return 2 <= len(words) <= 7 and named and bodies.isdisjoint(words)

    scores = dict.fromkeys(PRESET_NAMES, 0.0)
    scores["people"] = 0.1 + 1.5 * share(people, is_person)
    scores["organisations"] = 1.5 * share(
        things, lambda words: len(words) < 9 and not bodies.isdisjoint(words)
    )
    scores["places"] = 0.4 * share(things, lambda words: len(words) == 1 and words[0].isascii())
    scores["places"] += 0.7 * share(things, lambda words: len(words) < 6 and not features.isdisjoint(words))
    scores["text"] = 0.9 * share(things, lambda words: len(words) > 6 or any(w[0].isdigit() for w in words))
    scores["text"] += 0.5 * sum(value[0].islower() for value in sample) / max(len(sample), 1)
    heading = {
        word.removesuffix("s")
        for word in re.findall(r"[^\W\d_]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", header)))
    }
    for name in PRESET_NAMES:
        if not heading.isdisjoint(word.removesuffix("s") for word in load_preset(name).headers):
            scores["people" if name == "early-modern" else name] += _HEADER_WEIGHT
    best = max(scores, key=scores.__getitem__)
    return "early-modern" if best == "people" and _is_early(sample, people, years) else best


def _is_early(sample: Sequence[str], people: Sequence[list[str]], years: Ints | None) -> bool:
    if years is not None and (years != UNKNOWN_YEAR).any():
        middle = np.median(years[years != UNKNOWN_YEAR])
        if not _END_OF_THE_PERIOD < middle < _END_OF_THE_PERIOD + 100:
            return bool(middle <= _END_OF_THE_PERIOD)
    period, modern = load_forenames("early-modern"), load_forenames("people")
    signs = sum(
        bool(_PERIOD_SPELLING.search(value) or (words and words[0] in period and words[0] not in modern))
        for value, words in zip(sample, people, strict=False)
    )
    return signs > 0.08 * len(sample)
