"""The words of dates, from each language pack's dates.toml. docs/dates.md says what the lists mean."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from namefold.resources import FOLDER

Meanings = Mapping[str, int]
"""The lists that hold a word, each with the word's number there, or 1."""

WORD = re.compile(r"\d+|[^\W\d_]+")
_LOOSE = (("ß", "s"), ("y", "i"), ("j", "i"), ("v", "u"), ("th", "t"), ("dt", "t"), ("tz", "z"), ("ck", "k"))
_DOUBLED = re.compile(r"(.)\1+")
_MARKS = {"−": "-", "⁄": "/", "’": "'", "‘": "'", "׳": "'", "״": '"', "…": "..", "ـ": "", "،": ",", "؟": "?"}


@dataclass(frozen=True)
class Vocabulary:
    """`phrases` has each phrase's words joined by spaces. The keys of `months` and `numbers` are loose."""

    phrases: Mapping[str, Meanings]
    openings: frozenset[str]
    months: Mapping[str, int]
    numbers: Mapping[str, int]
    number_endings: frozenset[str]


def plain(text: str) -> str:
    """Without accents and invisible marks, in ASCII digits. Any dash but a hyphen becomes an en dash."""
    return text if text.isascii() else "".join(map(_plain_letter, unicodedata.normalize("NFKD", text)))


@cache
def _plain_letter(letter: str) -> str:
    category = unicodedata.category(letter)
    if category == "Nd":
        return str(int(letter))
    if category == "Pd":
        return "-" if letter in "-‐־" else "–"
    return "" if category in ("Mn", "Cf") else _MARKS.get(letter, letter)


def loose(word: str) -> str:
    """A word without what scribes varied freely, so that "jully" finds "juli"."""
    for old, new in _LOOSE:
        word = word.replace(old, new)
    return _DOUBLED.sub(r"\1", word)


def _numbered(name: str, key: str) -> dict[str, int]:
    """A period's key holds its first year and its last."""
    return dict(zip((name, f"{name}_end"), map(int, key.split()), strict=False))


@cache
def vocabulary() -> Vocabulary:
    phrases: dict[str, dict[str, int]] = {}
    for path in sorted((FOLDER / "packs").glob("*/dates.toml")):
        for name, value in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for number, text in value.items() if isinstance(value, dict) else [("1", value)]:
                for entry in plain(text).lower().replace("\n", ",").split(","):
                    if phrase := " ".join(WORD.findall(entry)):
                        phrases.setdefault(phrase, {}).update(_numbered(name, number))

    def loosely(name: str) -> dict[str, int]:
        return {loose(phrase): lists[name] for phrase, lists in phrases.items() if name in lists}

    split = [phrase.split() for phrase in phrases]
    openings = frozenset(" ".join(words[:end]) for words in split for end in range(1, len(words)))
    return Vocabulary(
        phrases, openings, loosely("month"), loosely("number"), frozenset(loosely("number_ending"))
    )
