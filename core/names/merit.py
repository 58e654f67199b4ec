"""How well a spelling would serve as its group's standard name, apart from how common it is."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.names.folding import fold_all
from namefold.core.names.forms import Form
from namefold.core.names.scripts import has_other_script
from namefold.core.names.words import Words, phrase_of

# In points, where a spelling twice as common gains about two.
_NO_SURNAME = 1000.0
_DAMAGED = 200.0
_JUNK = 100.0
_RARER_SCRIPT = 90.0
_FULL_FORENAME = 60.0
_SHORT_FORENAME = 20.0
_CLEAN = 30.0
_LISTED_FORENAME = 7.0
_USUAL_FORENAME = 1.0
_MIXED_CASE = 8.0
_EXTRA_WORD = 12.0
_OLD_TYPE = 12.0
_ABBREVIATED = 12.0
_A_LEVEL = 8.0
_TIE_BREAK = 0.01

# Patterns that start with a fixed letter or set are searched many times faster than one with alternatives.
_DAMAGE = ("\ufffd", r"&#?\w+;")
_UNTIDY = (r"[\[\]?*;:_<>\x00-\x1f\xa0\xad\u200b-\u200f\u2060\ufeff]", " [ ,]", r",[^\W\d]")
_LOOSE_ENDS = (r"\|[ ,&.-]", r"[ ,&-]\|")
_ONE_LETTER = re.compile("[\x00-\u08ff]")
_PLAIN = re.compile(r"(?:[A-Za-z]+ )+[A-Z][A-Za-z]+")
_STOPPED = re.compile(r"(\w{4,})\. ")
_PERIOD_LETTERS = ("VV", "Vv", "vv", "ſ")
_I_FOR_J_OR_U_FOR_V = ("I[aehou]", "V[^aeiouyvA-Z .|]", "u(?<=[aeio]u)e")


def merit_of(spellings: Sequence[str], mended: Sequence[str], forms: Sequence[Form], words: Words) -> Floats:
    """Whole beats damaged, a name alone beats one with stray words, full beats clean, and clean beats common.

    Among equals, the longer wins, and one with its accents.
    """
    size, text = len(spellings), "|" + "|".join(spellings) + "|"
    length = np.fromiter(map(len, spellings), np.int64, size)

    def count(patterns: Sequence[str]) -> Ints:
        places = [match.start() for pattern in patterns for match in re.finditer(pattern, text)]
        return np.bincount(np.searchsorted(np.cumsum(length + 1), places, "right"), minlength=size)

    merit: Floats = _CLEAN * (count(_UNTIDY + _LOOSE_ENDS) == 0)
    is_mended = spellings != mended and np.fromiter(map(str.__ne__, spellings, mended), bool, size)
    merit -= _DAMAGED * (count(_DAMAGE) + is_mended > 0)
    merit += _MIXED_CASE * np.array(
        [one.istitle() or not (one.isupper() or one.islower()) for one in spellings]
    )
    merit += _TIE_BREAK * (np.minimum(length, 60) + ~np.fromiter(map(str.isascii, spellings), bool, size))
    if words.preset.personal:
        merit += _personal(words).merits(spellings, forms)
        merit -= _OLD_TYPE * count(_PERIOD_LETTERS + _I_FOR_J_OR_U_FOR_V * words.preset.historic)
    else:
        merit -= _EXTRA_WORD * np.array([bool(form.about) for form in forms])
    if "places" in words.preset.sections:
        merit -= _faults_of_places(spellings, words)
    return merit


def _faults_of_places(spellings: Sequence[str], words: Words) -> Floats:
    """A word that leads up to the name, as in "Of Ashby", and a county or country that is cut short.

    Each level that is given makes up for some of that, so that a standard name seldom drops one.
    """
    leading, regions = words.singles("leading"), words.phrases("regions", "countries")

    def faults(folded: str) -> float:
        first, *others = map(phrase_of, folded.split(","))
        cut_short = sum(len(" ".join(part)) < len(regions.whole(part)) for part in others)
        levels = len({part for part in (first, *others) if not leading.issuperset(part)})
        return _JUNK * (not leading.isdisjoint(first[:1])) + _ABBREVIATED * cut_short - _A_LEVEL * levels

    return np.fromiter(map(faults, fold_all(spellings)), float, len(spellings))


def merit_of_script(spellings: Sequence[str], fit: Fit) -> Floats:
    """In a file of several scripts, standard names are in the commoner kind: Latin, or not."""
    is_other = np.array([has_other_script(text) for text in spellings], bool)
    mostly = fit.figure("mostly in another script", bool(2 * is_other.sum() > len(is_other)))
    merit: Floats = -_RARER_SCRIPT * (is_other != mostly).astype(float)
    return merit


class _Personal:
    def __init__(self, words: Words) -> None:
        self._forenames = {
            word: _SHORT_FORENAME
            if known.short
            else _FULL_FORENAME + _LISTED_FORENAME * (-1 if known.latin else 1)
            for word, known in words.forenames.items()
        }
        for word, known in words.forenames.items():
            self._forenames[word] += _USUAL_FORENAME * (word in known.names)
        self._full = {word for word, known in words.forenames.items() if not known.short}
        self._articles = words.singles("descriptions")
        self._historic = words.preset.historic
        self._stray = words.singles("conjunctions", "agents") | {"and"}
        if self._historic:
            self._stray |= words.singles("leading", "trailing") - words.singles("female_titles")

    def merits(self, spellings: Sequence[str], forms: Sequence[Form]) -> Floats:
        names = [form.words for form in forms]
        firsts = [words[0] if len(words) > 1 else "." for words in names]
        of_first = {
            first: self._forenames.get(first, 0.0 if len(first) == 1 or first[-1] == "." else _FULL_FORENAME)
            for first in set(firsts)
        }
        merit = np.fromiter(map(of_first.__getitem__, firsts), float, len(firsts))
        for at, (text, words) in enumerate(zip(spellings, names, strict=True)):
            forename, _, surname = text.partition(" ")
            if (
                len(words) != 2
                or not surname.isalpha()
                or not 1 < len(surname) == len(words[1])
                or (len(forename) > 2 and not forename.isalpha())
            ):
                merit[at] -= self._faults(text, forms[at])
        return merit

    def _faults(self, text: str, form: Form) -> float:
        if (
            len(form.words) > 1
            and not any(form[1:])
            and text.lower() == " ".join(form.words)
            and _PLAIN.fullmatch(text)
        ):
            return 0
        if len(form.words) == 1 and not form.unread and text.partition(" ")[0].lower() in self._articles:
            return -_FULL_FORENAME  # "the author" lacks no forename.
        faults = _NO_SURNAME * bool(form.words and _ONE_LETTER.fullmatch(form.words[-1]))
        typed = [
            word for word in re.findall(r"\w+", text.lower()) if word not in (*form.words, form.particle)
        ]
        is_unclear = bool(form.unread) and not form.marks
        if (
            not form.marks and any(word in self._stray and word + "." not in form.words for word in typed)
        ) or ((form.about or is_unclear) and self._historic):
            faults += _JUNK
        if any(word in self._full for word in _STOPPED.findall(text.lower())):
            faults += _CLEAN  # "Philip. Brooksby"
        spare = text.count(" ") - len(form.words)
        if spare >= 2 * (
            bool(form.particle) + len(form.details) + len(form.marks) + bool(form.born or form.died)
        ):
            faults += _EXTRA_WORD
        elif (
            len(form.words) > 2
            and not form.details
            and text[:1].isupper()
            and text.rpartition(" ")[2].islower()
        ):
            faults += _EXTRA_WORD  # Not a second surname, or it would have a capital.
        if "," in text:
            faults += 1
        elif text[-1:] == "." and form.words and len(form.words[-1]) > 1:
            faults += 1 if form.details else _MIXED_CASE
        return faults


@lru_cache(maxsize=16)
def _personal(words: Words) -> _Personal:
    return _Personal(words)
