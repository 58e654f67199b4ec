"""The edits that remove rows, and the one that makes them."""

import zlib
from dataclasses import replace
from itertools import chain

import numpy as np

from namefold.core.base.arrays import Bools
from namefold.core.base.progress import still_working
from namefold.core.edits.cells import written
from namefold.core.edits.column import each_of
from namefold.core.edits.step import Step
from namefold.core.edits.table import Misfit, Table

_MOST_ROWS = 5_000_000


def removed(table: Table, step: Step) -> Table:
    return _without(table, table.rows_with(step.rows))


def without_duplicates(table: Table, step: Step) -> Table:
    """A row goes only while an equal one stays above it, so no update can leave the table with neither."""
    return _without(table, duplicates(table) & table.rows_with(step.rows))


def duplicates(table: Table) -> Bools:
    """The rows that repeat an earlier one in every cell. Empty rows may be there to part others."""
    import pandas

    suspects, alike = np.arange(len(table)), np.zeros(len(table), np.int64)
    filled = np.zeros(len(table), bool)
    for column in (each.column for each in table.columns):
        still_working()
        if len(suspects):
            alike = pandas.factorize(alike * len(column.values) + column.codes[suspects])[0]
            filled[suspects] |= ~column.blank[column.codes[suspects]]
            shared = np.bincount(alike)[alike] > 1
            suspects, alike = suspects[shared], alike[shared]
    found = np.zeros(len(table), bool)
    found[suspects[pandas.Index(alike).duplicated()]] = True
    return found & filled


def split(table: Table, step: Step) -> Table:
    """Each of a cell's values gets a row, with a copy of the other cells. Several columns split in step."""
    separator, rows = step.given["separator"], table.rows_with(step.rows)
    if not separator:
        raise Misfit("Type what separates the values.")
    rows = rows & ~np.any([table.locked(column_id) for column_id in step.columns], axis=0)
    lists, lengths = {}, {}
    for column_id in step.columns:
        column = table[column_id]
        lists[column_id] = each_of(
            column.values, lambda text: text.rstrip().removesuffix(separator).split(separator)
        )
        lengths[column_id] = np.fromiter(map(len, lists[column_id]), np.int64)
    most = np.max([lengths[each][table[each].codes] for each in step.columns], axis=0)
    copies = np.where(rows, most, 1)
    if copies.sum() > max(_MOST_ROWS, len(table)):
        raise Misfit(f"That would make {copies.sum():,} rows. A table may have {_MOST_ROWS:,}.")
    if copies.sum() == len(table):
        return table
    parent = np.repeat(np.arange(len(table)), copies)
    nth = np.arange(len(parent)) - np.repeat(np.cumsum(copies) - copies, copies)
    longer = table.taking(parent)
    for column_id, length in lengths.items():
        flat = each_of(np.fromiter(chain(chain.from_iterable(lists[column_id]), [""]), object), str.strip)
        code = table[column_id].codes[parent]
        at = np.where(nth < length[code], (np.cumsum(length) - length)[code] + nth, -1)
        longer = written(longer, column_id, copies[parent] > 1, flat[at])
    seed = np.uint64(zlib.crc32(step.key.encode()) << 24)
    # Odd multipliers scatter the bits, so that a copy's id is no other row's.
    fresh = longer.row_ids.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + seed + nth.astype(np.uint64)
    fresh = (fresh * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(1)).astype(np.int64)
    return replace(longer, row_ids=np.where(nth == 0, longer.row_ids, fresh))


def _without(table: Table, rows: Bools) -> Table:
    if rows.all():
        raise Misfit("That would remove every row. Choose the rows to remove with a facet first.")
    return table.taking(np.flatnonzero(~rows)) if rows.any() else table
