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
# After str.title(): the S of "John'S" and of "1St", but not the B of "O'Brien".
_WITHIN_WORD = re.compile(r"(?<=\w\w['’])\w|(?<=\d)[^\W\d](?=[^\W\d])|(?<=['’])[ST]\b")
_SENTENCE = re.compile(r"(?:^\W*|[.!?]\s+)[^\W\d]")
_ACCENT = re.compile("[\u0300-\u036f]")
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0")


def trimmed(text: str) -> str:
    """Without spaces at its ends or doubled within."""
    bare = text.strip(_SPACES)
    if "  " in bare:
        bare = _DOUBLED.sub(" ", bare)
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
    text = text.title()
    return text if text.replace(" ", "").isalpha() else _WITHIN_WORD.sub(lambda at: at[0].lower(), text)


def _sentence(text: str) -> str:
    return _SENTENCE.sub(lambda at: at[0].upper(), text.lower())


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
