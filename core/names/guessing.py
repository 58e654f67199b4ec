"""Guessing the preset from a column."""

import re
from collections.abc import Sequence, Set

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.names.folding import fold, fold_all
from namefold.core.names.forenames import load_forenames
from namefold.core.names.languages import with_packs
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.names.packs import built_in_packs
from namefold.core.names.presets import PRESET_NAMES, load_preset
from namefold.core.names.punctuation import BREAKS, words_of_things
from namefold.core.names.settings import ParseSettings
from namefold.core.names.tuning import END_OF_THE_PERIOD, HEADER_WEIGHT, PERIOD_SHARE, PRESET_SAMPLE
from namefold.core.names.words import load_words

_PERIOD_SPELLING = re.compile(
    r"ſ|VV|\bVv|\b[IV][aeou]?[ho]\w*:|\bI[aeou][hmsnc][enu]|\b[A-Z][a-z]{1,4}: |\w\[[a-z]"
)
_LIFE_DATES = re.compile(r"\b\d{3,4}\??[-–]\d{3,4}\b|\b(?:b|d|fl)\. ?\d{3,4}\b")
_INITIAL = re.compile(r"(?<![\w.])[^\W\d_a-zа-я]\.")
_HAN_OR_HANGUL_NAME = re.compile("[\u4e00-\u9fff\uac00-\ud7a3]{2,3}")
_HAN_PLACE_ENDINGS = tuple("市县縣省区區镇鎮村州府町")


def guess_preset(header: str, values: Sequence[str], years: Ints | None = None) -> str:
    """The preset that suits the values best. The header settles what they leave open."""
    distinct = sorted({value[:200].strip() for value in values} - {""})
    sample = distinct[:: len(distinct) // PRESET_SAMPLE + 1]
    signs = _Signs(distinct)
    scores = dict.fromkeys(PRESET_NAMES, 0.0) | {"people": 0.05}
    names = [text.split() for text in words_of_things(fold_all(sample))]
    for text, words in zip(sample, names, strict=False):
        for name, score in signs.votes(text, words).items():
            scores[name] += score / len(sample)
    heading = {
        word.removesuffix("s")
        for word in re.findall(r"[^\W\d_]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", header)))
    }
    for name in PRESET_NAMES:
        if not heading.isdisjoint(fold(word).removesuffix("s") for word in load_preset(name).headers):
            scores["people" if name == "early-modern" else name] += HEADER_WEIGHT
    best = max(scores, key=scores.__getitem__)
    return "early-modern" if best == "people" and _is_early(sample, names, years) else best


class _Signs:
    """What the language packs know of each kind of name."""

    def __init__(self, spellings: Sequence[str]) -> None:
        every = tuple(built_in_packs())
        people = load_words(with_packs(spellings, ParseSettings("early-modern")))
        bodies, places = (
            load_words(ParseSettings(name, packs=every)) for name in ("organisations", "places")
        )
        self._forenames = people.forenames.keys()
        self._personal = people.singles("filiation", "common_surnames", "male_titles", "female_titles")
        self._particles = people.singles("particles")
        self._surname_endings = people.suffixes("surname_endings") + people.suffixes("patronymics")
        self._same = bodies.phrases("same")
        self._bodies = bodies.singles("legal_forms", "seats", "institutions", "units", "telltales")
        self._last_of_bodies = bodies.singles("everyday_legal_forms")
        self._features, self._place_endings = (
            places.singles("minor", "telltales"),
            places.suffixes("place_endings"),
        )
        self._same_places = places.phrases("same")
        self._regions = places.phrases("regions", "countries")

    def votes(self, text: str, typed: list[str]) -> dict[str, float]:
        words = [word for word in typed if word not in BREAKS]
        if not words:
            return {}
        if len(words) == 1:
            return self._of_one_word(text, words[0])
        if words[0][0].isdigit():
            return {"text": 1.0}
        if not self._bodies.isdisjoint(self._same.replace(words)) or words[-1] in self._last_of_bodies:
            return (
                {"organisations": 1.5}
                if len(words) < 9 or "," in typed
                else {"organisations": 0.5, "text": 0.6}
            )
        after = typed[typed.index(",") + 1 :] if "," in typed else []
        if after and len(words) < 7 and self._is_region(after) and not _INITIAL.search(text):
            return {"places": 1.2}
        if _LIFE_DATES.search(text) and len(words) < 16 and after:
            return {"people": 1.5}
        if words[-1][0].isdigit() and words[0] not in self._forenames:
            return {"text": 0.9}
        is_named = not self._forenames.isdisjoint([words[0], *after[:1]]) or _INITIAL.search(text)
        if (is_named or not self._personal.isdisjoint(words)) and len(words) <= (7 if is_named else 10):
            return {"people": 1.5}
        if len(words) > 6 or any(word[0].isdigit() for word in words):
            return {"text": 0.9}
        if not self._features.isdisjoint(self._same_places.replace(words)):
            return {"places": 0.9}
        if words[-1] in self._forenames or words[-1].endswith(self._surname_endings):
            return {"people": 0.6}
        is_proper = all(word[0].isupper() or word in self._particles for word in text.split())
        return {"people": 0.3, "places": 0.15} if is_proper else {"text": 0.5}

    def _of_one_word(self, text: str, word: str) -> dict[str, float]:
        if any(map(str.isdigit, word)):
            return {"text": 0.9}
        if _HAN_OR_HANGUL_NAME.fullmatch(word):
            return {"places" if word.endswith(_HAN_PLACE_ENDINGS) else "people": 0.6}
        if word in self._features or self._is_region([word]):
            return {"places": 1.5}
        if word.endswith(self._place_endings):
            return {"places": 0.8}
        if word in self._forenames or word.startswith(("mc", "fitz")) or word.endswith(self._surname_endings):
            return {"people": 1.2}
        # A list of subjects or trades is typed in lower case more often than one of places is.
        return {"text": 0.15} if text[0].islower() else {"places": 0.2}

    def _is_region(self, words: list[str]) -> bool:
        return self._regions.at(words, 0)[0] == len(words) and words[0] not in self._forenames


def _is_early(sample: Sequence[str], names: Sequence[list[str]], years: Ints | None) -> bool:
    if years is not None and (years != UNKNOWN_YEAR).any():
        middle = np.median(years[years != UNKNOWN_YEAR])
        if not END_OF_THE_PERIOD < middle < END_OF_THE_PERIOD + 100:
            return bool(middle <= END_OF_THE_PERIOD)
    period = _period_forenames()
    living = tuple(name for name, pack in built_in_packs().items() if not pack.translates)
    modern = load_forenames("people", living)
    signs = sum(
        bool(
            _PERIOD_SPELLING.search(value)
            or (len(words) > 1 and words[0] in period and words[0] not in modern)
        )
        for value, words in zip(sample, names, strict=False)
    )
    return signs > PERIOD_SHARE * len(sample)


def _period_forenames() -> Set[str]:
    return load_forenames("early-modern", load_preset("early-modern").packs).keys()
