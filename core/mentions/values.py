"""Reading single cells of evidence: placeholders, sexes, ages, life dates, identifiers and countries."""

import re
from functools import cache

from namefold.core.mentions.header_words import is_listed, vocabulary
from namefold.core.names.folding import fold
from namefold.core.names.non_names import is_error_value
from namefold.core.names.packs import built_in_packs
from namefold.core.names.settings import ParseSettings
from namefold.core.names.words import Phrases, load_words
from namefold.core.sheets.sheet import plain

OLDEST = 110
"""Hardly anyone in a record is older."""

_LONGEST_PLACEHOLDER = 30
_NOT_LETTERS = re.compile(r"[\W_]+")
_DUMMY_NUMBER = re.compile(r"[\W0]*|-?9{3,}(?:\.0+)?|-1(?:\.0+)?|9999\W\d\d\W\d\d|\d\d\W\d\d\W9999")
# The first days of spreadsheets and databases, which an empty date is exported as.
_DUMMY_DAY = re.compile(
    r"(?:(?:1900|0001|1753)\W?0?1\W?0?[01]|0?[01]\W(?:0?[01]|jan\w*)\W(?:1900|0001|1753)"
    r"|1899\W12\W3[01]|(?:3[01]\W12|12\W3[01])\W1899)(?:[ t][0:.]+z?)?"
)
_AGE = re.compile(
    r"(?:(?:c|ca|abt|about|aged?)\.? ?)?(\d{1,3})(?:[.,]\d+| ?\d/\d+|½)? ?([^\W\d]*)\.?(?: .*)?"
)
_UNDER_A_YEAR = re.compile(
    r"\d+/\d+|inf(?:ant)?\.?|\d+ ?(?:m|mo\w*|mths?|maand\w*|mes\w*|w\w*|d\w*|tag\w*|h\w*)\.?"
)
_SPAN = re.compile(r"(?<!\d)(\d{3,4})(?:/\d+)?\??\s*[-–—]\s*(?:[^\W\d]{1,6}\.? ?)?(\d{3,4})(?!\d)")
_BORN = re.compile(r"(?:\b(?:born|b\.|née?|geb\w*\.?)|\*)[^\d)]{0,30}(\d{4})|(?<!\d)(\d{4})\s*[-–—]\s*\)?$")
_DIED = re.compile(r"(?:\b(?:died|d\.|morte?|gest\w*\.?)|†)[^\d)]{0,30}(\d{4})|^\(?[-–—]\s*(\d{4})")
_NOT_A_LIFE = re.compile(
    r"\b(?:active|fl|documented|recorded|founded|established|reigned|r|bce?|tätig|actif)\b"
)


def is_placeholder(cell: str) -> bool:
    """Whether a cell only says that nothing is known."""
    if len(cell) > _LONGEST_PLACEHOLDER:
        return False
    text = plain(cell)
    letters = _NOT_LETTERS.sub("", text)
    return bool(
        _DUMMY_NUMBER.fullmatch(text)
        or _DUMMY_DAY.fullmatch(text)
        or is_listed(letters, "no_value")
        or (letters != text and is_listed(letters, "no_value_abbreviated"))
        or is_error_value(cell)
    )


def sex_of(cell: str) -> str:
    """ "m", "f" or ""."""
    word = _NOT_LETTERS.sub("", plain(cell[:_LONGEST_PLACEHOLDER]))
    return "m" if is_listed(word, "male") else "f" if is_listed(word, "female") else ""


def years_of_age(cell: str) -> int | None:
    """None for "full age" and the like. Months, weeks and days are no years."""
    text = plain(cell[:_LONGEST_PLACEHOLDER])
    if _UNDER_A_YEAR.fullmatch(text):
        return 0
    found = _AGE.fullmatch(text)
    return int(found[1]) if found and int(found[1]) <= OLDEST else None


def life_dates(cell: str) -> tuple[str, str]:
    """The years of birth and death in "Dutch, Leiden 1606-1669", "born 1930" and the like, or blanks."""
    text = cell[:300].lower()
    # What follows "active" is a career.
    text = _NOT_A_LIFE.split(text)[0] if "bc" not in text else ""
    if (span := _SPAN.search(text)) and 0 <= int(span[2]) - int(span[1]) <= OLDEST:
        return span[1], span[2]
    born, died = (found[1] or found[2] if (found := each.search(text)) else "" for each in (_BORN, _DIED))
    return born, died


def identifier_of(cell: str) -> str:
    """The same for an id and its web address."""
    return re.sub(r"[\s-]|\.0$", "", cell.rstrip("/").rpartition("/")[2] if "://" in cell else cell).upper()


def region_of(cell: str) -> str:
    """The same for all names of a county or country, and blank for one that is in doubt."""
    words = _NOT_LETTERS.sub(" ", fold(cell[:100])).split()
    if any(mark in cell for mark in "?|;/") or not words:
        return ""
    known = _regions().whole(words)
    if not known and any(is_listed(word, "doubt") for word in words):
        return ""
    key = (known or "".join(words)).replace(" ", "")
    return next((name for name in vocabulary() if name.startswith("country_") and is_listed(key, name)), key)


def is_known_region(cell: str) -> bool:
    return bool(_regions().whole(_NOT_LETTERS.sub(" ", fold(cell[:100])).split()))


@cache
def _regions() -> Phrases:
    return load_words(ParseSettings("places", packs=tuple(built_in_packs()))).phrases("regions", "countries")
