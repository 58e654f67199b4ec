"""Turning folded text into words, for many spellings at once."""

import re
from collections.abc import Sequence

from namefold.core.project.version_1.engine.folding import is_letter

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
NUMERALS = {"x" * (n // 10) + _ROMAN_UNITS[n % 10]: str(n) for n in range(1, 40)}

# "[sic]" and "[i.e. somebody else]" are the cataloguer's words; other brackets hold part of the name.
_ASIDE = re.compile(r"[\[(] ?(?:sic\b|i\. ?e\b|or |recte )[^\])\n]*[\])]?")
_SQUARE_BRACKET = re.compile(r"[\[\]?']")
_BEFORE_OR_AFTER_DIGITS = re.compile(r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])")
_WORD_WITH_DIGITS = re.compile(r"\b[^\W\d]*\d\w*")
_MISREAD_LETTER = re.compile(r"(?=.{4})[^\W\d]+[01][^\W\d]+")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")

_SPACE_BETWEEN_SYLLABLES = re.compile(
    r"(?<=[\u3040-\ud7a3])[ ,・]+(?=[\u3040-\ud7a3])"
)  # Chinese, Japanese, Korean
_NICKNAME = re.compile(r' ["“][^"”\n]*["”](?= \w)| \([^\d()\n]*\)(?= \w)')
_OPEN_DATE = re.compile(r"\b(?:b|d|c|ca|fl|born|died|circa|approximately|active)\.? ?(?=\d{3})")

_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}\b)")
_LOOSE_STOP = re.compile(r"[.:/-](?:(?<!\d.)(?<![ \n]-)|(?!\d))")
SIGNS = "%$£€¥<>=+#"
_JOINING_SIGN = re.compile(r"[+#](?:(?<=[ \n].)|(?=\w))")  # "A + B" and "#12", but not "C++"
_SPACED_LETTERS = re.compile(r"(?<![^ \n])[^\W\d](?: +(?:, )?[^\W\d])+(?![^ \n])")


def words_of_people(folded: Sequence[str]) -> list[str]:
    """Each text as words between spaces. A comma is a word; a stop or hyphen stays on the word before."""
    text = _without_brackets(folded)
    text = _NICKNAME.sub("", text if text.isascii() else _SPACE_BETWEEN_SYLLABLES.sub("", text))
    if any(digit in text for digit in "0123456789"):
        text = _WORD_WITH_DIGITS.sub(_split_digits, _OPEN_DATE.sub("", text))
    return _spaced(text, {".": ". ", ":": ". ", "-": "- ", "&": " and ", **dict.fromkeys(",;(", " , ")})


def words_of_things(folded: Sequence[str]) -> list[str]:
    """Each text as words between spaces. A comma is a word, and a number keeps the stops inside it."""
    text = _WORD_WITH_DIGITS.sub(_split_digits, _THOUSANDS.sub("", _without_brackets(folded)))
    text = _JOINING_SIGN.sub(" ", _LOOSE_STOP.sub(" ", "\n" + text))[1:]
    marks = {mark: mark for mark in ".:/-"} | {sign: f" {sign} " for sign in SIGNS}
    marks |= {"&": " and "} | dict.fromkeys(",;(", " , ")
    text = "\n".join(_spaced(text, marks))
    return _SPACED_LETTERS.sub(lambda letters: letters[0].replace(" ", "").replace(",", ""), text).split("\n")


def _without_brackets(folded: Sequence[str]) -> str:
    return _SQUARE_BRACKET.sub("", _ASIDE.sub(" ", "\n".join(folded)))


def _split_digits(match: re.Match[str]) -> str:
    word = match[0]
    if word.isdigit() or _MISREAD_LETTER.fullmatch(word):
        return word
    return _BEFORE_OR_AFTER_DIGITS.sub(" ", _ORDINAL.sub("", word))


def _spaced(text: str, marks: dict[str, str]) -> list[str]:
    """Replace these marks as given, and all other punctuation with a space."""
    others = {mark for mark in set(text) if not is_letter(mark)} - {" ", "\n", *marks}
    if others:
        text = re.sub(f"[{re.escape(''.join(others))}]", " ", text)
    for mark, spaced in marks.items():
        text = text.replace(mark, spaced)
    return text.split("\n")
