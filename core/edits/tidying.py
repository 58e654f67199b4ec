"""The edits that need nothing but one cell's text."""

import re
import unicodedata
from collections.abc import Callable

from namefold.core.names.mending import unscrambled

_SPACES = " \t\r\n\u00a0\u2007\u202f\u3000"
_DOUBLED = re.compile("  +")
_ODD_SPACE = re.compile("[\t\x0b\x0c\u00a0\u2000-\u200a\u202f\u205f]")
# \x1c to \x1f stay: databases put them between a cell's values. So do the joiners, outside Latin words.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u2060\ufeff]|(?<=[ -~])[\u200c\u200d](?![^ -~])")
_DIRECTION = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_AFTER_MARK = re.compile("['’0-9][A-Z]")
_OPENING, _SENTENCE = re.compile(r"^\W*[^\W\d]"), re.compile(r"[.!?]\s+[^\W\d]")
_ACCENT = re.compile("[\u0300-\u036f]")
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0")


def trimmed(text: str) -> str:
    """Without spaces at its ends or doubled within, or at the end of one of its several values."""
    bare = text.strip(_SPACES)
    if "  " in bare:
        bare = _DOUBLED.sub(" ", bare)
    if " |" in bare and " | " not in bare:
        bare = bare.replace(" |", "|")
    return text if bare == text or _scrambled(text) else bare


def visible(text: str) -> str:
    """Without characters that cannot be seen, and with plain spaces for odd ones."""
    if text.isprintable() or _scrambled(text):
        return text
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))
    return text if _RIGHT_TO_LEFT.search(text) else _DIRECTION.sub("", text)


def whole_number(text: str) -> str:
    """ "1970.0" is "1970"."""
    return text[:-2] if text.endswith(".0") and _WHOLE_NUMBER.fullmatch(text) else text


def without_accents(text: str) -> str:
    """And without capitals, for comparing."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))


def _scrambled(text: str) -> bool:
    """In mojibake an odd space or a soft hyphen is half of a letter, which mending needs."""
    return unscrambled(text) != text


def _title(text: str) -> str:
    return _AFTER_MARK.sub(_within_word, text.title())


def _within_word(found: re.Match[str]) -> str:
    """str.title() makes "John'S" and "1St". It is right about "O'Brien", "12B" and an opening quote."""
    before, after = found.string[: found.start()][-2:], found.string[found.end() :][:1].isalpha()
    if found[0][0].isdigit():
        return found[0].lower() if after else found[0]
    ending = (len(before) == 2 and before.isalnum()) or (before[-1:].isalnum() and not after)
    return found[0].lower() if ending else found[0]


def _sentence(text: str) -> str:
    text = text.capitalize() if text[:1].isalpha() else _OPENING.sub(_capital, text.lower())
    return _SENTENCE.sub(_capital, text)


def _capital(found: re.Match[str]) -> str:
    return found[0].upper()


TIDYING: dict[str, Callable[[str], str]] = {
    "trim": trimmed,
    "invisible": visible,
    "mojibake": unscrambled,
    "whole numbers": whole_number,
}
CASES: dict[str, Callable[[str], str]] = {
    "title": _title,
    "sentence": _sentence,
    "lower": str.lower,
    "upper": str.upper,
}
