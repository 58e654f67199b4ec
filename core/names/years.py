"""Years as catalogues give them."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.names.mentions import UNKNOWN_YEAR

_UNREADABLE = -1
LAST_YEAR = 2099
_SPREADSHEET_EPOCH = date(1899, 12, 30)

_YEAR = r"(1\d{3}|20\d\d)"
_MONTH = r"(?:0\d|1[0-2])"
_DAY = r"(?:[0-2]\d|3[01])"
# The first pattern that is found gives the year; its groups, joined, are the year's digits.
_EXACT = tuple(
    map(
        re.compile,
        (
            rf"\bi\. ?e\b\D*{_YEAR}(?!\d)",  # 1624 [i.e. 1642]: the cataloguer's correction
            rf"(?<!\d){_YEAR}(?!\d)",
            rf"(?<!\d){_YEAR}{_MONTH}{_DAY}(?:\d{{6}})?(?!\d)",
            rf"(?<!\d){_DAY}{_DAY}{_YEAR}(?!\d)",
            r"^([12])[,. '](\d{3})(?:[.,]0+)?$",  # a cell formatted with a thousands separator
            r"^(?:(?:c|ca|circa|ad|a\.d)\.? ?)?0?([1-9]\d\d)(?:\.0+|-\d\d-\d\d|-\d{3}| ?(?:ad|a\.d\.|ce))?$",
        ),
    )
)
_SERIAL = re.compile(r"(-\d{5,6}|[1-9]\d{4})(?:[.,]\d+)?")
_DECADE = re.compile(r"(?<![\d/.-])(1\d\d|20\d)[-_?ux*](?!\w)")
_CENTURY = re.compile(r"(?<![\d/.-])(1\d|20)[-_?ux*]{2}(?!\w)")
_ORDINAL_CENTURY = re.compile(r"(?<!\d)(\d\d?)(?:st|nd|rd|th)[ -]?c(?:ent(?:ury)?)?\b")
_ROMAN_WORDS = re.compile(r"\bm[mdclxvij]*\b(?:[ .,·:]+[mdclxvij]+\b)*")
# Printers also wrote IIII and LXXXX.
_ROMAN_YEAR = re.compile(r"m{1,2}(?=.)(cm|cd|d?c{0,4})(xc|xl|l?x{0,4})(ix|iv|v?i{0,4})")
_ROMAN_VALUES = {"m": 1000, "d": 500, "c": 100, "l": 50, "x": 10, "v": 5, "i": 1}


def read_years(cells: Sequence[str]) -> tuple[Ints, int]:
    """Give a year a cell (UNKNOWN_YEAR if none), and how many cells were neither blank nor readable.

    A range gives its first year, and a decade or century with digits left open gives its middle.
    """
    known = {cell: _read_year(cell) for cell in set(cells)}
    years = np.fromiter(map(known.__getitem__, cells), np.int32, len(cells))
    unreadable = years == _UNREADABLE
    years[unreadable] = UNKNOWN_YEAR
    return years, int(unreadable.sum())


def from_hijri(year: int) -> int:
    """The year of the common era in which most of an Islamic year fell."""
    return int(year * 0.970224 + 621.5774 + 0.485)


def _read_year(cell: str) -> int:
    text = " ".join((cell if cell.isascii() else _plain(cell)).lower().split())
    if not text:
        return UNKNOWN_YEAR
    # Brackets also stand inside a year, around the digits that the cataloguer supplied: 16[42].
    joined = re.sub(r"[][()]", "", text)
    year = _serial(text) or _exact(text) or _exact(joined) or _vague(joined) or _roman(joined)
    return year if 0 < year <= LAST_YEAR else _UNREADABLE


def _plain(cell: str) -> str:
    """Make every script's digits and every dash ASCII, and drop invisible marks."""
    letters = []
    for letter in unicodedata.normalize("NFKC", cell):
        category = unicodedata.category(letter)
        if category == "Nd":
            letters.append(str(int(letter)))
        elif category == "Pd" or letter == "−":
            letters.append("-")
        elif category != "Cf":
            letters.append(letter)
    return "".join(letters)


def _serial(text: str) -> int:
    """Read a date that has lost its format and shows as days since 1900."""
    found = _SERIAL.fullmatch(text)
    if not found or int(found[1]) <= -_SPREADSHEET_EPOCH.toordinal():
        return UNKNOWN_YEAR
    return (_SPREADSHEET_EPOCH + timedelta(days=int(found[1]))).year


def _exact(text: str) -> int:
    for pattern in _EXACT:
        if found := pattern.search(text):
            return int("".join(found.groups()))
    return UNKNOWN_YEAR


def _vague(text: str) -> int:
    if found := _DECADE.search(text):
        return int(found[1]) * 10 + 5
    if found := _CENTURY.search(text):
        return int(found[1]) * 100 + 50
    if found := _ORDINAL_CENTURY.search(text):
        return int(found[1]) * 100 - 50
    return UNKNOWN_YEAR


def _roman(text: str) -> int:
    # CIↃ and IↃ are the printers' M and D, and a final I is often set as J.
    text = re.sub(r"i[ .]?[ↄɔ]", "d", re.sub(r"c[ .]?i[ .]?[ↄɔ]", "m", text))
    for words in _ROMAN_WORDS.findall(text):
        numeral = re.sub(r"[^a-z]", "", words).replace("j", "i")
        if _ROMAN_YEAR.fullmatch(numeral):
            values = [_ROMAN_VALUES[letter] for letter in numeral]
            return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
    return UNKNOWN_YEAR


def year_span(first: int, last: int) -> str:
    """Years as a catalogue prints them: 1590–94."""
    if first == UNKNOWN_YEAR:
        return ""
    if first == last:
        return str(first)
    return f"{first}–{last % 100:02}" if first // 100 == last // 100 else f"{first}–{last}"
