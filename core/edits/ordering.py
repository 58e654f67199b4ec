"""Sorting rows by a column: numbers by size, dates by time, and text so that "MS 2" comes before "MS 10"."""

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.progress import still_working
from namefold.core.edits.column import Column, Texts
from namefold.core.edits.dating import holds_dates, years
from namefold.core.edits.tidying import without_accents

_WORD = 8
_FEW = 2_000


def sorted_rows(column: Column, descending: bool = False) -> Ints:
    """Rows that tie stay in the file's order. What is no number or date comes after, and blanks last."""
    sign, rank = -1 if descending else 1, np.zeros(len(column.values), np.int64)
    size = column.numbers if column.numeric else np.fmin(*years(column)) if holds_dates(column) else None
    sized = np.zeros(len(rank), bool) if size is None else ~np.isnan(size)
    if size is not None:
        rank[sized] = np.unique(sign * size[sized], return_inverse=True)[1]
    rest = np.flatnonzero(~sized)
    rank[rest] = 2 * len(rank) + sign * text_ranks(column.values[rest])
    rank[rest[column.blank[rest]]] = 3 * len(rank)
    # One key for both, since NumPy's stable sort is several times slower.
    return np.sort(rank[column.codes] * len(column) + np.arange(len(column))) % len(column)


def text_ranks(values: Texts) -> Ints:
    """For each value, how many come before it, without regard to capitals and accents.

    Python would take seconds to compare a million texts. Here they are sorted by eight bytes at a time, for
    as long as they tie.
    """
    data, starts, ends = _sort_keys(values)
    words = np.ndarray((len(data) - _WORD + 1,), ">u8", data, strides=(1,))
    rank, tied, depth = np.zeros(len(values), np.int64), np.arange(len(values)), 0
    while len(tied):
        still_working()
        if len(tied) < _FEW:
            rests = [data[start:end].tobytes() for start, end in zip(starts[tied], ends[tied], strict=True)]
            key, depth = np.unique(np.array(rests, object), return_inverse=True)[1], len(data)
        else:
            at = np.minimum(starts[tied] + depth, ends[tied])
            spare = (8 * np.clip(at + _WORD - ends[tied], 0, _WORD)).astype(np.uint64)
            key, depth = words[at].astype(np.uint64) >> spare << spare, depth + _WORD
            if key.min() == key.max() > 0:
                continue
            key = np.unique(key, return_inverse=True)[1]
        both = rank[tied] * len(values) + key
        order = np.argsort(both)
        tied, both = tied[order], both[order]
        new = np.r_[True, both[1:] != both[:-1]]
        rank[tied] += _run_starts(new) - _run_starts(np.r_[True, np.diff(rank[tied]) != 0])
        run = np.cumsum(new) - 1
        goes_on = np.bincount(run, starts[tied] + depth < ends[tied]) > 0
        tied = tied[(goes_on & (np.bincount(run) > 1))[run]]
    return rank


def _run_starts(new: np.ndarray) -> Ints:
    return np.maximum.accumulate(np.where(new, np.arange(len(new)), 0))


def _sort_keys(values: Texts) -> tuple[np.ndarray, Ints, Ints]:
    """The values as bytes that sort as they should, and where each starts and ends."""
    listed = [value if value.isascii() else without_accents(value) for value in values.tolist()]
    whole = "\0".join([*listed, ""])
    if whole.count("\0") != len(listed):
        whole = "\0".join([*(value.replace("\0", "") for value in listed), ""])
    data = np.frombuffer(whole.encode("utf-8", "replace").lower() + bytes(_WORD), np.uint8)
    edges = np.flatnonzero(np.diff(data - ord("0") < 10, prepend=False))
    # Each number is led by its length, so that the shorter comes first.
    lengths = np.minimum(edges[1::2] - edges[::2], ord("A") - ord("0") - 1)
    data = np.insert(data, edges[::2], (ord("0") + lengths).astype(np.uint8))
    ends = np.flatnonzero(data == 0)[: len(listed)]
    return data, np.r_[0, ends + 1][:-1], ends
