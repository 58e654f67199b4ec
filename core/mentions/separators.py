"""Guessing what stands between several names in a cell."""

import re
from collections.abc import Callable, Sequence
from statistics import median_low

from namefold.core.mentions.imprints.formulas import key_of, load_formulas

# These seldom mean anything else. The joining words also stand within names: "Marks & Spencer".
_MARKS = ("|", ";", "\n")
_JOINS = (" and ", " & ", "/", " + ", " und ", " et ", " en ", ",")
_SHARE_FOR_A_MARK, _SHARE_FOR_A_JOIN = 0.5, 0.8
_SAMPLE = 300
_LONGEST_NAME = 120
_MOST_PIECES = 20
_ENTITY = re.compile(r"&#?\w+;")
_WORD = re.compile(r"[^\W\d_]+")


def guess_separators(cells: Sequence[str]) -> tuple[str, ...]:
    """Each separator that mostly leaves whole names, however few of the cells have it."""
    distinct = set(cells)
    separators: list[str] = []
    for separator in (*_MARKS, *_JOINS):
        having = sorted(cell for cell in distinct if separator in cell and separator in cell.strip(" |;\n"))
        earlier = re.compile("|".join(map(re.escape, separators)) or "(?!)")
        lists = [
            part
            for cell in having[:: len(having) // _SAMPLE + 1]
            for part in earlier.split(cell, maxsplit=_MOST_PIECES)[:_MOST_PIECES]
            if separator in part
        ]
        if not lists:
            continue
        is_mark = separator in _MARKS
        is_name = _like_the_others(distinct, separator) if is_mark else _is_whole_name
        good = sum(_leaves_names(text, separator, is_name) for text in lists)
        if good >= (_SHARE_FOR_A_MARK if is_mark else _SHARE_FOR_A_JOIN) * len(lists):
            separators.append(separator)
    return tuple(separators)


def _leaves_names(text: str, separator: str, is_name: Callable[[str], bool]) -> bool:
    pieces = [name for piece in text.split(separator, _MOST_PIECES)[:_MOST_PIECES] if (name := piece.strip())]
    if separator == ";" and _ENTITY.search(text):
        return False
    # A list within brackets describes one name: "Studio Nine (Ann Lee; Jo Fry)".
    if any(piece.count("(") != piece.count(")") for piece in pieces):
        return False
    return len(pieces) > 1 and all(len(piece) <= _LONGEST_NAME and is_name(piece) for piece in pieces)


def _like_the_others(distinct: set[str], mark: str) -> Callable[[str], bool]:
    """A piece is a name if it is a cell elsewhere, or has the shape of the cells that hold one name."""
    single = [cell for cell in distinct if mark not in cell and cell]
    single = sorted(single)[:: len(single) // _SAMPLE + 1]
    one_word = not single or median_low(len(cell.split()) for cell in single) < 2
    cased = 2 * sum(cell[0].islower() for cell in single) < len(single)

    def is_name(piece: str) -> bool:
        words = _WORD.findall(piece)
        # A script without capitals may have no spaces either.
        whole = len(words) > 1 or one_word or piece.lower() == piece.upper()
        return piece in distinct or (bool(words) and whole and not (cased and piece.islower()))

    return is_name


def _is_whole_name(piece: str) -> bool:
    """A forename or an initial with a surname, in either order."""
    forenames = load_formulas().forenames
    surname, comma, given = piece.partition(",")
    words = _WORD.findall(f"{given} {surname}" if comma else piece)
    if not 2 <= len(words) <= 5 or len(words[-1]) < 2 or words[0].islower() or words[-1].islower():
        return False
    if any(map(str.isdigit, piece)) or key_of(words[-1]) in load_formulas().no_surnames:
        return False
    return len(words[0]) == 1 or key_of(words[0]) in forenames
