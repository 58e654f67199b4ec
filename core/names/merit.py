"""How well a spelling would serve as its group's standard name, apart from how common it is."""

import re
from collections.abc import Sequence

from namefold.core.names.forenames import load_forenames
from namefold.core.names.forms import Form
from namefold.core.names.presets import Preset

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

_UNTIDY = re.compile(r"[\[\]?*;:_<>\x00-\x1f\xa0\xad\u200b-\u200f\u2060\ufeff]|  |&#| ,|^[\s.,&-]|[\s,&-]$")
_PERIOD_LETTERS = re.compile(r"VV|[vV]v|ſ")


def merit_of(spellings: Sequence[str], forms: Sequence[Form], preset: Preset) -> list[float]:
    """Full beats clean, which beats common. Among equals, the longer wins, and one with its accents."""
    merit = [
        (0.0 if _UNTIDY.search(text) else _CLEAN)
        + (0.0 if text.isupper() or text[:1].islower() else _MIXED_CASE)
        + _TIE_BREAK * (min(len(text), 60) + (not text.isascii()))
        for text in spellings
    ]
    if not preset.personal:
        return merit
    forenames = {
        word: _SHORT_FORENAME
        if known.short
        else _FULL_FORENAME + _LISTED_FORENAME * (not known.latin) + _USUAL_FORENAME * (word in known.names)
        for word, known in load_forenames(preset.name).items()
    }
    for at, (text, form) in enumerate(zip(spellings, forms, strict=True)):
        first = form.words[0] if len(form.words) > 1 else "."
        merit[at] += forenames.get(first, 0.0 if len(first) == 1 or first[-1] == "." else _FULL_FORENAME)
        if text.count(" ") >= len(form.words) + 2 * (
            bool(form.particle) + len(form.details) + len(form.marks)
        ):
            merit[at] -= _EXTRA_WORD
        if text[-1:] == "." or "," in text:
            merit[at] -= 1 if form.details or "," in text else _MIXED_CASE
        if _PERIOD_LETTERS.search(text):
            merit[at] -= _OLD_TYPE
    return merit
