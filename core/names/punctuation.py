"""Turning folded text into words, for many spellings at once."""

import re
from collections.abc import Sequence

from namefold.core.names.folding import is_letter

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
NUMERALS = {"x" * (n // 10) + _ROMAN_UNITS[n % 10]: str(n) for n in range(1, 40)}

BREAKS = frozenset(",;()")
_BREAKS = {mark: f" {mark} " for mark in sorted(BREAKS)}

SIC = re.compile(r"[\[(] ?(?:sic\b[^\])\n]*|!)[\])]", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"\[(or [^\]\n]*)\]?")
_SQUARE_BRACKET = re.compile(r"[\[\]?']")
_BEFORE_OR_AFTER_DIGITS = re.compile(r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])")
_WORD_WITH_DIGITS = re.compile(r"\b[^\W\d]*\d\w*")
_MISREAD_LETTER = re.compile(r"(?=.{4})[^\W\d]+[01][^\W\d]+")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")

_SPACE_BETWEEN_SYLLABLES = re.compile(
    r"(?<=[\u3040-\ud7a3])[ ,・]+(?=[\u3040-\ud7a3])"
)  # Chinese, Japanese, Korean
# "Gray, A. [Ann]" and "A. [Ann] Gray", but not "G. [Gray]".
_INITIALS_SPELLED_OUT = re.compile(
    r"((?:(?<=, )|^(?=[^\]\n]*\] \w))(\w)\.(?: ?\w\.)*) \[(\2[^\]\n]+)\]", re.M
)
_NICKNAME = re.compile(r' ["“„«]([^"”“»\n]*)["”“»]')
_EMAIL = re.compile(
    r"(?:; *)?\(?(?:e-?mail:? *)?(?:[{\[][^{\[@\n]*[}\]]|(?<![\w.+-])[\w.+-]+) ?@[\w.-]+|e-?mail:"
)
_INITIALS_WITH_AND = re.compile(r"(?<![\w.])([a-z]{1,2})\.? ?& ?([a-z])\b(?!\w)")  # "AT&T" and "P. & O."

_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}\b)")
_LOOSE_STOP = re.compile(r"[.:/-](?:(?<!\d.)(?<![ \n]-)|(?!\d))")
SIGNS = "%$£€¥<>=+#"
_JOINING_SIGN = re.compile(r"[+#](?:(?<=[ \n].)|(?=\w))")  # "A + B" and "#12", but not "C++"
_SPACED_LETTERS = re.compile(r"(?<![^ \n])[^\W\d](?: +(?:, )?[^\W\d])+(?![^ \n])")


def words_of_people(folded: Sequence[str]) -> list[str]:
    """Each text as words between spaces.

    A comma, a semicolon and a round bracket are words; a stop or hyphen stays on the word before.
    """
    text = "\n".join(folded).replace(" / ", ";")
    if ". [" in text:
        text = _INITIALS_SPELLED_OUT.sub(r"\1 (\3)", text)
    text = _without_brackets(text)
    text = _NICKNAME.sub(r" (\1)", text if text.isascii() else _SPACE_BETWEEN_SYLLABLES.sub("", text))
    if any(digit in text for digit in "0123456789"):
        text = _WORD_WITH_DIGITS.sub(_split_digits, text)
    text = text.replace("*1", " b. 1").replace("†", " d. ").replace("|", ";")
    return _spaced(text, {".": ". ", ":": ". ", "-": "- ", "&": " and "} | _BREAKS)


def words_of_things(folded: Sequence[str], *, bodies: bool = False) -> list[str]:
    """Each text as words between spaces. Breaks are words, and a number keeps the stops inside it."""
    text = "\n".join(folded).replace(" / ", ";")
    if bodies and "&" in text:
        text = _INITIALS_WITH_AND.sub(r"\1\2", text)
    if bodies and "@" in text:
        text = _EMAIL.sub(lambda found: " (" + re.sub(r"\W", "", found[0].rpartition("@")[2]) + ")", text)
    text = _WORD_WITH_DIGITS.sub(_split_digits, _THOUSANDS.sub("", _without_brackets(text)))
    text = _JOINING_SIGN.sub(" ", _LOOSE_STOP.sub(" ", "\n" + text))[1:]
    marks = {mark: mark for mark in ".:/-"} | {sign: f" {sign} " for sign in SIGNS}
    text = "\n".join(_spaced(text, marks | {"&": " and "} | _BREAKS))
    return _SPACED_LETTERS.sub(lambda letters: letters[0].replace(" ", "").replace(",", ""), text).split("\n")


def _without_brackets(text: str) -> str:
    """Square brackets hold part of the name, but for "[sic]" and "[or somebody else]"."""
    return _SQUARE_BRACKET.sub("", _ALTERNATIVE.sub(r" (\1) ", SIC.sub(" ", text)))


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
