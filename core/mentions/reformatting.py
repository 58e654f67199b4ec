"""Which cells of two editions of a column hold one date or number, written in two ways."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from decimal import Decimal
from itertools import product

import numpy as np

from namefold.core.base.array_steps import components, numbered
from namefold.core.base.arrays import Ints
from namefold.core.base.progress import still_working
from namefold.core.dates.cell import read_date, without_century
from namefold.core.dates.reading import Habits

_LONGEST = 40
"""No date or number takes more letters."""
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?")
_PADDING = re.compile(r"[\s'’$£€]")
_Keys = list[Hashable]


def same_values(texts: Sequence[str], old_counts: Ints, new_counts: Ints) -> tuple[Ints, Ints] | None:
    """For each edition, a text that stands for each text's value; None if no value was written anew.

    10/09/1963 and 1,200 can each be read in two ways. The readings under which the editions agree best are
    taken. Values that two such readings confuse become one, so that they tell no rows apart.
    """
    moved = old_counts != new_counts
    # Where most cells changed, 03/04 may have become 04/03 although both are as common as before.
    moved |= np.abs(old_counts - new_counts).sum() > new_counts[1:].sum()
    wanted = [at for at in np.flatnonzero(moved).tolist() if _may_be_value(texts[at])]
    old, new = ([at for at in wanted if counts[at]] for counts in (old_counts, new_counts))
    if not old or not new:
        return None
    old_ways, new_ways = (_ways([texts[at] for at in side]) for side in (old, new))

    def agreement(old_keys: _Keys, new_keys: _Keys) -> int:
        return (_tally(old_keys, old_counts[old]) & _tally(new_keys, new_counts[new])).total()

    best, most = [], int(np.minimum(old_counts, new_counts)[wanted].sum())
    for olds, news in zip(old_ways, new_ways, strict=True):
        scored = [(agreement(*pair), pair) for pair in product(olds, news)]
        if (top := max(score for score, _ in scored)) > most:
            best, most = [pair for score, pair in scored if score == top], top
    if not best:
        return None
    size = len(texts)
    nodes = np.r_[old, size + np.array(new)]
    keys = [(way, key) for way, pair in enumerate(best) for side in pair for key in side]
    numbers, distinct = numbered(keys)
    lowest = components(2 * size + len(distinct), np.tile(nodes, len(best)), 2 * size + numbers)
    # A new value that no old one equals keeps a number of its own, beyond those of the old texts.
    unread = np.setdiff1d(np.arange(size), new)
    lowest[size + unread] = lowest[unread]
    return lowest[:size], lowest[size : 2 * size]


def _may_be_value(text: str) -> bool:
    return len(text) <= _LONGEST and any(map(str.isdigit, text))


def _tally(keys: _Keys, counts: Ints) -> Counter[Hashable]:
    tally: Counter[Hashable] = Counter()
    for key, count in zip(keys, counts.tolist(), strict=True):
        tally[key] += count
    return tally


def _ways(texts: list[str]) -> list[list[_Keys]]:
    """The texts as numbers, as dates, and as dates without their centuries; each under its two readings."""
    numbers: list[_Keys] = [[_number(text, point) for text in texts] for point in ".,"]
    dates: list[_Keys] = []
    short: list[_Keys] = []
    for month_first in (False, True):
        read = [_date(text, Habits(month_first=month_first)) for text in texts]
        dates.append([full for full, _ in read])
        short.append([brief for _, brief in read])
    return [ways[: 1 + (ways[0] != ways[1])] for ways in (numbers, dates, short)]


def _number(text: str, point: str) -> Hashable:
    bare = _PADDING.sub("", text).replace("," if point == "." else ".", "").replace(point, ".")
    return Decimal(bare) if _NUMBER.fullmatch(bare) else text


def _date(text: str, habits: Habits) -> tuple[Hashable, Hashable]:
    still_working()
    reading = read_date(text, habits)
    if not reading:
        return text, without_century(text, habits) or text
    day = reading.earliest if reading.earliest == reading.latest else None
    return reading.edtf, (day[0] % 100, day[1], day[2]) if day else reading.edtf
