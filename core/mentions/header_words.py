"""The words of resources/evidence.txt, by which headers and a few cells are understood."""

import re
from functools import cache, lru_cache

from namefold.core.sheets.sheet import plain
from namefold.resources import FOLDER

_WORD = re.compile(r"[^\W\d_]+")
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_OF_CELLS = ("month_", "country_", "no_value", "male", "female", "doubt")


def header_words(header: str) -> list[str]:
    return [word for word in _WORD.findall(plain(_CAMEL_HUMP.sub(" ", header[:100]))) if word != "s"]


def header_kinds(header: str) -> set[str]:
    """The sections that have a word of this header."""
    words = header_words(header)
    # A lone "b" or "d" abbreviates only beside a word for a date: otherwise it letters a column.
    if not any(is_listed(word, "date") for word in words) and not header.strip().endswith("."):
        words = [word for word in words if len(word) > 1 or not word.isascii()]
    return {kind for word in words for kind in _sections(word)}


def is_listed(word: str, section: str) -> bool:
    return vocabulary()[section].fullmatch(word) is not None


@lru_cache(4096)
def _sections(word: str) -> tuple[str, ...]:
    return tuple(kind for kind in vocabulary() if not kind.startswith(_OF_CELLS) and is_listed(word, kind))


@cache
def vocabulary() -> dict[str, re.Pattern[str]]:
    """Each section as a pattern for one word."""
    text = re.sub("(?m)^#.*", "", (FOLDER / "evidence.txt").read_text("utf-8"))
    return {
        kind: re.compile(
            "(?:{}){}".format(
                "|".join(re.findall(r"[\w*]+", plain(words))).replace("*", ".*"),
                "" if kind.startswith(_OF_CELLS) else "s?",
            )
        )
        for kind, words in re.findall(r"^\[(\w+)\]$([^\[]*)", text, re.MULTILINE)
    }
