"""How well a spelling would serve as its group's standard name, apart from how common it is."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.names.forms import Form
from namefold.core.names.words import Words

# In points, where a spelling twice as common gains about two.
_FULL_FORENAME = 60.0
_SHORT_FORENAME = 20.0
_CLEAN = 30.0
_LISTED_FORENAME = 16.0
_USUAL_FORENAME = 1.0
_MIXED_CASE = 8.0
_EXTRA_WORD = 12.0
_OLD_TYPE = 8.0
_TIE_BREAK = 0.01

# Patterns that start with a fixed letter or set are searched many times faster than one with alternatives.
_UNTIDY = (r"[\[\]?*;:_<>\x00-\x1f\xa0\xad\u200b-\u200f\u2060\ufeff]", " [ ,]", "&#")
_LOOSE_ENDS = frozenset(" ,&-")
_PERIOD_LETTERS = ("VV", "Vv", "vv", "ſ")
_I_FOR_J_OR_U_FOR_V = ("I[aehou]", "V[^aeiouyvA-Z .|]", "u(?<=[aeio]u)e")


def merit_of(spellings: Sequence[str], forms: Sequence[Form], words: Words) -> Floats:
    """Full beats clean, which beats common. Among equals, the longer wins, and one with its accents."""
    preset = words.preset
    length = np.array(list(map(len, spellings)))
    text = "|".join(spellings)

    def count(patterns: Sequence[str]) -> Ints:
        places = [match.start() for pattern in patterns for match in re.finditer(pattern, text)]
        return np.bincount(np.searchsorted(np.cumsum(length + 1), places, "right"), minlength=len(length))

    loose = [one[:1] in _LOOSE_ENDS or one[:1] == "." or one[-1:] in _LOOSE_ENDS for one in spellings]
    merit: Floats = _CLEAN * (count(_UNTIDY) + loose == 0)
    merit += _MIXED_CASE * np.array([not (one.isupper() or one[:1].islower()) for one in spellings])
    merit += _TIE_BREAK * (np.minimum(length, 60) + [not one.isascii() for one in spellings])
    if preset.personal:
        merit += _merit_of_words(spellings, forms, _merit_of_forenames(words))
        merit -= _OLD_TYPE * count(_PERIOD_LETTERS + _I_FOR_J_OR_U_FOR_V * preset.historic)
    return merit


def _merit_of_words(
    spellings: Sequence[str], forms: Sequence[Form], forenames: dict[str, float]
) -> list[float]:
    found = []
    for text, (words, particle, _, marks, details, *_) in zip(spellings, forms, strict=True):
        first = words[0] if len(words) > 1 else "."
        merit = forenames.get(first, 0.0 if len(first) == 1 or first[-1] == "." else _FULL_FORENAME)
        spare = text.count(" ") - len(words)
        if spare >= 0 and spare >= 2 * (bool(particle) + len(details) + len(marks)):
            merit -= _EXTRA_WORD
        elif len(words) > 2 and not details and text[:1].isupper() and text.rpartition(" ")[2].islower():
            merit -= _EXTRA_WORD  # Not a second surname, or it would have a capital.
        if text[-1:] == "." or "," in text:
            merit -= 1 if details or "," in text else _MIXED_CASE
        found.append(merit)
    return found


@lru_cache(maxsize=16)
def _merit_of_forenames(words: Words) -> dict[str, float]:
    return {
        word: _SHORT_FORENAME
        if known.short
        else _FULL_FORENAME + _LISTED_FORENAME * (not known.latin) + _USUAL_FORENAME * (word in known.names)
        for word, known in words.forenames.items()
    }
