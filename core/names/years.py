"""Years as catalogues give them."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.names.mentions import UNKNOWN_YEAR

_UNREADABLE = 9999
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
            r"^(?:a\.? ?d\.? ?([1-9]\d?)|([1-9]\d?) ?(?:ad|a\.d\.|ce))$",
            r"^(?:(?:c|ca|circa|ad|a\.d)\.? ?)?0?([1-9]\d\d)(?:\.0+|-\d\d-\d\d|-\d{3}| ?(?:ad|a\.d\.|ce))?$",
        ),
    )
)
_SERIAL = re.compile(r"(-\d{5,6}|[1-9]\d{4})(?:[.,]\d+)?")
_DECADE = re.compile(r"(?<![\d/.-])(1\d\d|20\d)[-_?ux*](?!\w)")
_CENTURY = re.compile(r"(?<![\d/.-])(1\d|20)[-_?ux*]{2}(?!\w)")
_NUMBER = r"(\d\d?|[xv]{0,3}[ivx]{1,4})"
_CENTURY_WORD = (
    r"c(?:ent(?:ury|uries)?)?|jhd?t?|jahrh\w*|(?<= )s|si[eè]cle|eeuw|sec(?:olo)?|w|wiek|stol|årh|в|век"
)
_NUMBERED_CENTURY = tuple(
    map(
        re.compile,
        (
            rf"(?<![\w/.]){_NUMBER}(?:st|nd|rd|th|e|de|ste|[eè]me|[.°º])?[ -]?(?:{_CENTURY_WORD})\b",
            rf"\b(?:s\.|(?:saec|s[eé]c(?:[ou]lo)?|siglo)\.?|c(?=[12]\d(?:th)?$)) ?{_NUMBER}(?:th|in|ex)?\b",
        ),
    )
)
_SHELF_NUMBER = re.compile(
    r"\b(?:e?stc|wing|no|nr|mss?|vol|pp?|fol|item|box|ref|cat|lot|inv)\b[.: ]*[a-z]?\d[\d.]*"
)
_BEFORE_CHRIST = re.compile(
    r"(?<![a-z])(?:b\.? ?c(?:\.? ?e)?|v\. ?chr|f\. ?kr|av\. ?j\.?-?c|a\. ?c|до н\. ?э)\b"
)
_OTHER_ERAS = {
    "hijri": r"a\.? ?h|h|hijri|هـ?(?:\.? ?ق)?|ق",
    "persian": r"s\.? ?h|a\.? ?p|(?:هـ?\.? ?)?ش",
    "jewish": r"a\.? ?m",
}
_IN_ERA = {
    era: re.compile(
        rf"(?<![\d:])(\d{{3,4}})(?:[-/]\d+)? ?(?:{marks})(?!\w)|^\W*(?:{marks})\.? ?(\d{{2,4}})(?!\d)"
    )
    for era, marks in _OTHER_ERAS.items()
}
_SHORT_DATE = re.compile(
    r"\W*(?:\d\d?[/.-]\d\d?[/.-]|\d\d?[ -][^\W\d]{3,9}\.?[ -]|[^\W\d]{3,9}\.?[ -](?:\d\d?, )?|['’])?\d\d\W*"
)
_ROMAN_WORDS = re.compile(r"\bm[mdclxvij]*\b(?:[ .,·:]+[mdclxvij]+\b)*")
# Printers also wrote IIII and LXXXX.
_ROMAN_YEAR = re.compile(r"m{1,2}(?=.)(cm|cd|d?c{0,4})(xc|xl|l?x{0,4})(ix|iv|v?i{0,4})")
_ROMAN_VALUES = {"m": 1000, "d": 500, "c": 100, "l": 50, "x": 10, "v": 5, "i": 1}


def read_years(cells: Sequence[str]) -> tuple[Ints, int]:
    """Give a year a cell (UNKNOWN_YEAR if none), and how many cells were neither blank nor readable.

    A range gives its first year, and a decade or century its middle. A year before Christ is negative.
    """
    known = {cell: _read_year(cell) for cell in set(cells)}
    years = np.fromiter(map(known.__getitem__, cells), np.int32, len(cells))
    unreadable = years == _UNREADABLE
    years[unreadable] = UNKNOWN_YEAR
    return years, int(unreadable.sum())


def lacks_century(cell: str) -> bool:
    """Whether a cell is a date such as 6/2/06, which gives no year because it could be in any century."""
    return _SHORT_DATE.fullmatch(cell) is not None and _read_year(cell) == _UNREADABLE


def from_hijri(year: int) -> int:
    """The year of the common era in which most of an Islamic year fell."""
    return int(year * 0.970224 + 621.5774 + 0.485)


def _read_year(cell: str) -> int:
    text = " ".join((cell if cell.isascii() else _plain(cell)).lower().split())
    if not text:
        return UNKNOWN_YEAR
    if len(text) > 4 and not (text[-1].isdigit() and text.replace("-", "").isdigit()):
        text = _SHELF_NUMBER.sub(" ", text).strip()
        if year := _of_another_era(text):
            return year
    # Brackets also stand inside a year, around the digits that the cataloguer supplied: 16[42].
    joined = re.sub(r"[][()]", "", text)
    year = _serial(text) or _exact(text) or _exact(joined) or _vague(joined) or _roman(joined)
    return year if 0 < year <= LAST_YEAR else _UNREADABLE


def _of_another_era(text: str) -> int:
    """A year that is marked as reckoned otherwise, or that stands beside its equal in the common era."""
    numbers = [int(number) for number in re.findall(r"(?<!\d)\d{1,4}(?!\d)", text)]
    if mark := _BEFORE_CHRIST.search(text):
        return -(_vague(text[: mark.start()]) or max(numbers, default=0))
    for year in numbers:
        equals = (equal for other in numbers if other > 99 for equal in _in_common_era(other))
        if 99 < year <= LAST_YEAR and any(abs(year - equal) <= 1 for equal in equals):
            return year
    for at, pattern in enumerate(_IN_ERA.values()):
        if found := pattern.search(text):
            year = _in_common_era(int(found[1] or found[2]))[at]
            if 0 < year <= LAST_YEAR:
                return year
    return UNKNOWN_YEAR


def _in_common_era(year: int) -> tuple[int, int, int]:
    """What a year is if it is of each of the other eras."""
    return from_hijri(year), year + 621, year - 3760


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
            return int("".join(found.groups("")))
    return UNKNOWN_YEAR


def _vague(text: str) -> int:
    if found := _DECADE.search(text):
        return int(found[1]) * 10 + 5
    if found := _CENTURY.search(text):
        return int(found[1]) * 100 + 50
    for pattern in _NUMBERED_CENTURY:
        if found := pattern.search(text):
            return (int(found[1]) if found[1].isdigit() else _value_of(found[1])) * 100 - 50
    return UNKNOWN_YEAR


def _roman(text: str) -> int:
    # CIↃ and IↃ are the printers' M and D, and a final I is often set as J.
    text = re.sub(r"i[ .]?[ↄɔ]", "d", re.sub(r"c[ .]?i[ .]?[ↄɔ]", "m", text))
    for words in _ROMAN_WORDS.findall(text):
        numeral = re.sub(r"[^a-z]", "", words).replace("j", "i")
        if _ROMAN_YEAR.fullmatch(numeral):
            return _value_of(numeral)
    return UNKNOWN_YEAR


def _value_of(numeral: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in numeral]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def year_span(first: int, last: int) -> str:
    """Years as a catalogue prints them: 1590–94."""
    if first == UNKNOWN_YEAR:
        return ""
    if first < 0:
        start = f"{-first} BC"
        return start if first == last else f"{-first}–{-last} BC" if last < 0 else f"{start}–AD {last}"
    if first == last:
        return str(first)
    return f"{first}–{last % 100:02}" if first // 100 == last // 100 else f"{first}–{last}"
