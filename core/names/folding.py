"""Folding: removing the differences in text that never tell two names apart."""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import cache

# Also written as two letters (ü as ue), so the cost table prices them instead.
_KEPT = "äöüåø"
_UNKEPT = str.maketrans(_KEPT, "aouao")
_PLAIN = {
    "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i", "ŧ": "t", "ŋ": "ng",
    "ȝ": "y", "ƿ": "w", "ꝛ": "r", "ə": "e", "ى": "ي", "ی": "ي", "ک": "ك", "ة": "ه", "ٱ": "ا", "ـ": "",
    "−": "-", "،": ",", "、": ",", "؛": ";", "。": ".",
    **dict.fromkeys("‘’‛ʼʻʹʾʿ′`׳", "'"),
}  # fmt: skip
# Accents, Cyrillic titlos, Hebrew and Arabic points, and variation selectors, which writers may leave
# out. Other marks, such as Indic vowel signs and Japanese voicing, are part of the letter.
_OPTIONAL_MARK = re.compile(
    "[\u0300-\u036f\u0483-\u0489\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u180b-\u180f"
    "\u1ab0-\u1aff\u1dc0-\u1dff\ufe00-\ufe0f\ufe20-\ufe2f\U000e0100-\U000e01ef]"
)
_ENTITY = re.compile(r"&#?\w+;")
_NOT_PLAIN = re.compile(r"[^\n -_a-~]")
_LATIN_WORD_WITH_LOOK_ALIKES = re.compile(r"\b(?=\w*[a-z])(?=\w*[а-јα-ω])\w{2,40}\b")
_LOOK_ALIKES = ("авекмнорстухіјѕαβεικμνορτχ", "abekmhopctyxijsabeikmnoptx")
_TO_LATIN = str.maketrans(*_LOOK_ALIKES)
_TO_CYRILLIC = str.maketrans(_LOOK_ALIKES[1][:12], _LOOK_ALIKES[0][:12])


def fold(text: str) -> str:
    """Lower case, without accents, ligatures or invisible characters. Punctuation stays."""
    return fold_all([text])[0]


def fold_all(texts: Sequence[str]) -> list[str]:
    """Fold many texts as one, which is far quicker than one at a time."""
    if not texts:
        return []
    text = "\n".join(texts)
    if text.count("\n") >= len(texts):
        text = "\n".join([text.replace("\n", " ") for text in texts])
    text = _ENTITY.sub(lambda match: html.unescape(match[0]).replace("\n", " "), text)
    text = unicodedata.normalize("NFC", text).casefold()
    if "\u0364" in text:  # The small e above a vowel, from which the umlaut came.
        text = text.replace("a\u0364", "ä").replace("o\u0364", "ö").replace("u\u0364", "ü")
    text = _NOT_PLAIN.sub(lambda match: fold_letter(match[0]), text)
    if not text.isascii() and re.search("[а-јα-ω]", text):
        text = _LATIN_WORD_WITH_LOOK_ALIKES.sub(_in_one_script, text)
    return text.split("\n")


@cache
def fold_letter(letter: str) -> str:
    """What one character folds to: nothing, one character or several."""
    letter = letter.casefold()
    if letter in _KEPT:
        return letter
    if letter.isspace():
        return " "
    if letter in "´΄":
        return "'"
    if letter in "™®©":
        return ""
    parts = unicodedata.normalize("NFKD", letter).casefold()
    return unicodedata.normalize("NFC", "".join(map(_fold_part, parts)))


def unaccented(folded: str) -> str:
    """Folded text without even the accents that folding keeps."""
    return folded if folded.isascii() else folded.translate(_UNKEPT)


def is_letter(character: str) -> bool:
    """Letters, digits and the marks that belong to letters, in any script."""
    return unicodedata.category(character)[0] in "LNM"


def _fold_part(part: str) -> str:
    category = unicodedata.category(part)
    if category in ("Cf", "Cc") or (category == "Mn" and _OPTIONAL_MARK.match(part)):
        return ""
    if category == "Pd":
        return "-"
    if category == "Nd":
        return str(unicodedata.digit(part))
    return _PLAIN.get(part, part)


def _in_one_script(match: re.Match[str]) -> str:
    """Mend a word typed with a look-alike letter from another alphabet."""
    word = match[0]
    latin = sum(letter.isascii() for letter in word)
    return word.translate(_TO_LATIN if 2 * latin >= len(word) else _TO_CYRILLIC)
