"""Choosing the language packs from the data."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from namefold.core.names.folding import fold_all
from namefold.core.names.packs import DATE_LISTS, PAIR_LISTS, Pack, entries_of, known_packs
from namefold.core.names.presets import Preset, load_preset
from namefold.core.names.settings import ParseSettings
from namefold.core.names.tuning import LEAST_PACK_SHARE, PACK_SAMPLE, SURE_OF_ORDER

_LONGEST_ENDING = 8
_ENDING_LISTS = ("patronymics", "surname_endings", "place_endings")
_NO_SIGN = (
    *DATE_LISTS,
    *PAIR_LISTS,
    "affixes",
    "surnames",
    "syllable_starts",
    "syllable_ends",
    "corrections",
    "unnamed",
)
_WORD = re.compile(r"[^\W\d]+-?")
_OLD_LETTERS = str.maketrans("jv", "iu")


def with_packs(spellings: Sequence[str], settings: ParseSettings) -> ParseSettings:
    """The settings, with the packs chosen from these spellings unless the user has named some."""
    return (
        settings if settings.packs is not None else replace(settings, packs=choose_packs(spellings, settings))
    )


def choose_packs(spellings: Sequence[str], settings: ParseSettings) -> tuple[str, ...]:
    """The user's own packs, and those whose words, letters or endings the names have; the most used first.

    A pack is taken only for what those already taken do not explain. `spellings` are sorted.
    """
    preset, packs = load_preset(settings.preset), known_packs(settings)
    sample = [text[:200] for text in spellings[:: len(spellings) // PACK_SAMPLE + 1]]
    folded = [text.translate(_OLD_LETTERS) for text in fold_all(sample)]
    seen = _signs_in(sample, folded)
    signs = {name: _signs_of(pack, preset) & seen.keys() for name, pack in packs.items()}

    def weight(some: set[str]) -> float:
        """A short ending says less than a word does."""
        return sum(seen[sign] * (min(max(len(sign) - 3, 1) / 4, 1) if sign[0] == "-" else 1) for sign in some)

    own = [name for name, _ in settings.own_packs]
    chosen = list(dict.fromkeys([*own, *preset.packs]))
    while rest := [name for name in packs if name not in chosen]:
        explained = set[str]().union(*(signs[name] for name in chosen))
        gain, best = max((weight(signs[name] - explained), name) for name in rest)
        if gain < max(1, LEAST_PACK_SHARE * len(sample)):
            break
        chosen.append(best)
    chosen.sort(key=lambda name: (name not in own, -weight(signs[name])))
    if preset.personal and _has_surnames_first(folded, [packs[name] for name in chosen], preset):
        chosen += [name for name in rest if packs[name].surname_first and not packs[name].sections]
    return tuple(chosen)


def _signs_in(sample: Sequence[str], folded: Sequence[str]) -> Counter[str]:
    """How many names have each word, ending and unusual letter."""
    words = Counter(_WORD.findall(" ".join(folded)))
    seen = Counter(letter for text in sample if not text.isascii() for letter in set(text.lower()))
    seen = Counter({letter: count for letter, count in seen.items() if not letter.isascii()})
    for word, count in words.items():
        if len(word) > 1:
            seen[word] += count
        if len(word) > 3 and word[-1] == "-":
            seen[word[:-1]] += count
    for length in range(2, _LONGEST_ENDING):
        seen.update("-" + word[-length:] for word in words.elements() if len(word) > length + 2)
    return seen


@lru_cache(maxsize=128)
def _signs_of(pack: Pack, preset: Preset) -> set[str]:
    signs = set(pack.letters)
    for name, text in pack.lists(preset):
        text = text.translate(_OLD_LETTERS)
        if name in _ENDING_LISTS:
            signs.update(entries_of(text))
        elif name not in _NO_SIGN:
            # Counterparts, short forms and the first word of a set are often another language's.
            entries = entries_of(re.sub(r"=[^,;\n]*|\([^)]*\)", "", text))
            words = " ".join(entries).split() if name in ("men", "women", "either") else entries
            signs.update(word for word in words if len(word) > 2)
    return signs


def _has_surnames_first(folded: Sequence[str], packs: Sequence[Pack], preset: Preset) -> bool:
    texts = (
        text for pack in packs for name, text in pack.lists(preset) if name in ("men", "women", "either")
    )
    forenames = set(_WORD.findall(" ".join(texts).translate(_OLD_LETTERS)))
    names = [words for text in folded if "," not in text and len(words := _WORD.findall(text)) > 1]
    order = Counter((words[0] in forenames, words[1] in forenames) for words in names)
    return order[False, True] >= max(SURE_OF_ORDER, 4 * order[True, False], 0.3 * len(names))
