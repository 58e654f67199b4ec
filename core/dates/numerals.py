"""Numbers in Roman numerals, in Hebrew letters and in words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from namefold.core.dates.vocabulary import loose, vocabulary

# Scribes and printers also wrote IIII, VIIII and LXXXX.
_ROMAN = re.compile(r"m{0,2}(cm|cd|d?c{0,4}|c{5,8})(xc|xl|l?x{0,4})(ix|iv|v?i{0,4})")
_ROMAN_VALUES = {"m": 1000, "d": 500, "c": 100, "l": 50, "x": 10, "v": 5, "i": 1}
_HEBREW_VALUES = dict(
    zip("אבגדהוזחטיכלמנסעפצקרשת", (*range(1, 10), *range(10, 100, 10), 100, 200, 300, 400), strict=True)
) | {"ך": 20, "ם": 40, "ן": 50, "ף": 80, "ץ": 90}
_LONGEST_NUMBER_WORD = 60


def roman(word: str) -> int:
    """0 if it is no numeral. A last I is often written J."""
    word = word.replace("j", "i")
    if not _ROMAN.fullmatch(word) or not word:
        return 0
    values = [_ROMAN_VALUES[letter] for letter in word]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def hebrew(word: str) -> int:
    """A day, or a year of the world, whose thousands are often left out. 0 if it is no number."""
    values = [_HEBREW_VALUES[letter] for letter in word if letter in _HEBREW_VALUES]
    if len(values) > 1 and values[0] == 5 < values[1]:
        del values[0]
    if values != sorted(values, reverse=True):
        return 0
    return sum(values) + 5000 * (sum(values) > 30)


@lru_cache(maxsize=4096)
def spelled(word: str) -> tuple[int, ...]:
    """The numbers that a word is made of: "sechshundertzwei" gives 6, 100 and 2."""
    return _pieces(loose(word)) if len(word) <= _LONGEST_NUMBER_WORD else ()


@lru_cache(maxsize=4096)
def _pieces(word: str) -> tuple[int, ...]:
    words = vocabulary()
    for end in range(len(word), 0, -1):
        value, rest = words.numbers.get(word[:end]), word[end:]
        if value is None:
            continue
        if not rest or (value and end > 2 and rest in words.number_endings):
            return (value,)
        # A letter that ends one word and starts the next is left single by `loose`.
        if others := _pieces(rest) or (end > 2 and _pieces(word[end - 1 :])):
            return (value, *others)
    return ()


def total(pieces: Sequence[int]) -> int:
    """What numbers come to when said in a row, or 0 if they make no one number. A piece of 0 is "and"."""
    whole, small = 0, 0
    for piece in filter(None, pieces):
        if piece in (100, 1000) and 0 < small < 20:
            if whole % (piece * 10) or (whole and small > 9):
                return 0
            whole, small = whole + small * piece, 0
        elif piece >= 100:
            # D and C are set apart in "M. D. C."
            if small or (whole % 1000 and not whole % 1000 == 500 > piece) or (whole and piece >= 1000):
                return 0
            whole, small = whole + piece - piece % 100, piece % 100
        elif (small, piece) == (4, 20):
            small = 80
        elif (
            not small
            or (small % 10 == 0 and piece < (20 if small in (60, 80) else 10))
            or (small < 10 and piece % 10 == 0)
            or (small % 10 == 5 and piece < 5 and small > 10)
        ):
            small += piece
        else:
            return 0
    return whole + small
