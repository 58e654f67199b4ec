"""Lasting ids of batches, rows, columns and mentions. Projects store them, so these sums never change."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from namefold.core.base.array_steps import is_first
from namefold.core.base.arrays import Ints
from namefold.core.mentions.readings import Readings
from namefold.core.sheets.sheet import Sheet

_ROW_BITS = 23


@dataclass(frozen=True, eq=False)
class Identity:
    """The id of a batch, and of each row and column of its present edition.

    `aliases` are pairs of ids that two copies of the project gave to one mention. `readings` are the cells
    that are read as an earlier release read them, so that their mentions keep their ids.
    """

    batch: str
    rows: Ints
    columns: tuple[int, ...]
    aliases: Sequence[Sequence[int]] = ()
    readings: Readings = field(default_factory=dict)

    @classmethod
    def of(cls, sheet: Sheet, taken: Sequence[str] = ()) -> "Identity":
        """For a new batch. Two people who add the same file get the same ids, so their work can be merged."""
        batch = digest(sheet.source.data, repr((sheet.options.sheet, sheet.options.header_row)).encode())
        while batch in taken:
            batch = digest(batch.encode())
        return cls(batch, new_row_ids(batch, sheet.row_count), tuple(range(len(sheet.columns))))


def digest(*parts: bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(part)
    return total.hexdigest()[:20]


def new_row_ids(seed: str, count: int) -> Ints:
    """`seed` is a digest. The ids are consecutive, which makes them small to store."""
    return (int(seed[:10], 16) << _ROW_BITS) + np.arange(count, dtype=np.int64)


def text_sums(texts: Sequence[str]) -> Ints:
    return np.fromiter((zlib.crc32(text.encode("utf-8", "replace")) for text in texts), np.int64, len(texts))


def mention_ids(row_ids: Ints, column_ids: Ints, text_sums: Ints, *, repeats: bool) -> Ints:
    """An id is made of the row, the column and the text, so it can never pass to another row or name.

    `repeats` says that a cell may hold the same name twice.
    """
    ids = mixed(mixed(row_ids) ^ (column_ids.astype(np.int64) << 32 | text_sums))
    if repeats:
        order = np.argsort(ids, kind="stable")
        first, at = is_first(ids[order]), np.arange(len(ids))
        ids[order] ^= at - np.maximum.accumulate(np.where(first, at, 0))
    return ids


def mixed(numbers: Ints) -> Ints:
    """Scatter numbers over the non-negative 64-bit ones."""
    bits = numbers.astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits ^= bits >> np.uint64(shift)
        bits *= np.uint64(factor)
    return ((bits ^ (bits >> np.uint64(31))) >> np.uint64(1)).astype(np.int64)
