"""Sorting rows by a column: numbers by size, dates by time, and text so that "MS 2" comes before "MS 10"."""

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.progress import still_working
from namefold.core.edits.column import Column
from namefold.core.edits.dating import holds_dates, years
from namefold.core.edits.tidying import without_accents

_WORD = 8
_FEW = 2_000


def sorted_rows(column: Column, descending: bool = False) -> Ints:
    """Rows that tie stay in the file's order. What is no number or date comes after, and blanks last."""
    sign = -1 if descending else 1
    if column.numeric or holds_dates(column):
        size = np.fmin(*years(column)) if holds_dates(column) else column.numbers
        rank, rest = np.zeros(len(size), np.int64), np.isnan(size)
        rank[~rest] = np.unique(sign * size[~rest], return_inverse=True)[1]
        rank[rest] = len(size) + _places(column.values[rest].tolist(), descending)
        rank = rank[column.codes]
    elif len(set(column.sample)) == len(column.sample):  # Finding the distinct values would save nothing.
        rank = _places(column.cells, descending)
    else:
        rank = _places(column.values.tolist(), descending)[column.codes]
    # One key for both, since NumPy's stable sort is several times slower.
    return np.sort(rank * len(column) + np.arange(len(column))) % len(column)


def text_ranks(values: list[str]) -> Ints:
    """For each value, how many come before it, without regard to capitals and accents."""
    return _ranks(*_sort_keys(values))


def _places(values: list[str], descending: bool) -> Ints:
    data, starts, ends = _sort_keys(values)
    rank = _ranks(data, starts, ends)
    places = len(values) - rank if descending else rank
    maybe_blank = np.flatnonzero(data[starts] <= ord(" ")).tolist()
    places[[at for at in maybe_blank if not values[at].strip()]] = len(values) + 1
    return places


def _ranks(data: np.ndarray, starts: Ints, ends: Ints) -> Ints:
    """Python would take seconds to compare a million texts. Here those that still tie are sorted again and
    again by one number, which holds the run that they are in and as many more of their bytes as fit."""
    words = np.ndarray((len(data) - _WORD + 1,), ">u8", data, strides=(1,))
    rank, tied, depth = np.zeros(len(starts), np.int64), np.arange(len(starts)), 0
    run = np.zeros(len(starts), np.uint64)
    while len(tied):
        still_working()
        start, end = starts[tied] + depth, ends[tied]
        if len(tied) < _FEW:
            rests = np.array([data[a:b].tobytes() for a, b in zip(start, end, strict=True)], object)
            size, key = 4, np.unique(rests, return_inverse=True)[1].astype(np.uint64)
            left = np.zeros(len(tied), np.int64)
        else:
            size, left = _WORD - (int(run[-1]).bit_length() + 7) // 8, (end - start).clip(0)
            spare = (8 * (size - left).clip(0)).astype(np.uint64)
            key = words[np.minimum(start, end)] >> np.uint64(8 * (_WORD - size)) >> spare << spare
        key, depth = key | run << np.uint64(8 * size), depth + size
        order = np.argsort(key)
        new = np.r_[True, np.diff(key[order]) != 0]
        tied, left = tied[order], left[order]
        rank[tied] += _run_starts(new) - _run_starts(np.r_[True, run[1:] != run[:-1]])
        # Texts that tie have ended together, or none has.
        going_on = ~(new & np.r_[new[1:], True]) & (left >= size)
        tied, run = tied[going_on], (np.cumsum(new[going_on]) - 1).astype(np.uint64)
    return rank


def _run_starts(new: np.ndarray) -> Ints:
    return np.maximum.accumulate(np.where(new, np.arange(len(new)), 0))


def _sort_keys(values: list[str]) -> tuple[np.ndarray, Ints, Ints]:
    """The values as bytes that sort as they should, and where each starts and ends."""
    whole = "\0".join(values)
    if not whole.isascii() or whole.count("\0") != len(values) - 1:
        plain = (value if value.isascii() else without_accents(value) for value in values)
        whole = "\0".join(value.replace("\0", "") for value in plain)
    data = np.frombuffer(whole.encode("utf-8", "replace").lower() + bytes(_WORD + 1), np.uint8)
    edges = np.flatnonzero(np.diff(data - ord("0") < 10, prepend=False))
    # Each number is led by its length, so that the shorter comes first.
    lengths = np.minimum(edges[1::2] - edges[::2], ord("A") - ord("0") - 1)
    data = np.insert(data, edges[::2], (ord("0") + lengths).astype(np.uint8))
    ends = np.flatnonzero(data == 0)[: len(values)]
    return data, np.r_[0, ends + 1][:-1], ends
