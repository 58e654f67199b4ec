"""The edits that make, move and remove columns."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from namefold.core.edits.column import Column, Texts, each_of
from namefold.core.edits.step import Step, new_column_id
from namefold.core.edits.table import Headed, Misfit, Table
from namefold.core.sheets.sheet import one_line, plain

MOST_PIECES = 50


def added(table: Table, step: Step) -> Table:
    """A copy of the step's column if `copy` is given, or else one with `text` in each of the step's rows."""
    (beside,) = step.columns
    cells = table[beside].array if step.given["copy"] else np.array([step.given["text"]], object)
    return _with_made(table, step, [(step.given["header"], cells)])


def split(table: Table, step: Step) -> Table:
    """The last new column takes all that is left, so nothing is lost. The column itself stays."""
    (column_id,), separator, headers = step.columns, step.given["separator"], step.given["headers"]
    if not separator:
        raise Misfit("Type what separates the parts.")
    if not 1 < len(headers) <= MOST_PIECES:
        raise Misfit(f"A column can be split into 2 to {MOST_PIECES} columns.")
    column, count = table[column_id], len(headers)
    parts = np.full((count, len(column.values)), "", object)
    rest = column.values
    for number in range(count - 1):
        filled = np.flatnonzero(rest != "")
        left, rest = rest[filled], np.full(len(rest), "", object)
        parts[number, filled] = each_of(left, lambda text: text.strip(" ").partition(separator)[0].strip())
        rest[filled] = each_of(left, lambda text: text.strip(" ").partition(separator)[2])
    parts[-1] = each_of(rest, str.strip)
    return _with_made(table, step, list(zip(headers, parts[:, column.codes], strict=True)))


def guess_split(column: Column) -> tuple[str, int]:
    """The likeliest separator, and the number of columns that nearly every cell's parts would fit in."""
    cells = column.sample
    marks = (
        mark for mark in (",", " - ", "/", ":", " ") if 2 * sum(mark in cell for cell in cells) > len(cells)
    )
    separator = column.separator or next(marks, ",")
    counts = [cell.strip().count(separator) + 1 for cell in cells]
    return separator, int(np.clip(np.percentile([1, *counts], 95, method="higher"), 2, MOST_PIECES))


def joined(table: Table, step: Step) -> Table:
    """Blank cells are passed over. The columns themselves stay."""
    if len(step.columns) < 2:
        raise Misfit("Tick two or more columns to join.")
    cells, between = np.full(len(table), "", object), np.array([step.given["separator"]], object)
    for column in map(table.__getitem__, step.columns):
        filled = ~column.blank[column.codes]
        cells[filled & (cells != "")] += between
        cells[filled] += column.array[filled]
    return _with_made(table, step, [(step.given["header"], cells)])


def retitled(table: Table, step: Step) -> Table:
    at, header = table.position(step.columns[0]), step.given["header"]
    if not table.source.options.header_row:
        raise Misfit("This file has no row of headers to hold the name.")
    others = (*table.columns[:at], *table.columns[at + 1 :])
    _check_header(header, others)
    return replace(table, columns=(*others[:at], replace(table.columns[at], header=header), *others[at:]))


def moved(table: Table, step: Step) -> Table:
    """The step's first column goes after its second, or to the front if there is no second."""
    moving, *after = step.columns
    others = [each for each in table.columns if each.id != moving]
    column = table.columns[table.position(moving)]
    at = replace(table, columns=tuple(others)).position(after[0]) + 1 if after else 0
    return replace(table, columns=(*others[:at], column, *others[at:]))


def removed(table: Table, step: Step) -> Table:
    gone = set(map(table.position, step.columns))
    if len(gone) == len(table.columns):
        raise Misfit("A table needs one column.")
    return replace(table, columns=tuple(each for at, each in enumerate(table.columns) if at not in gone))


def placed(table: Table, beside: Sequence[int], made: Sequence[Headed]) -> Table:
    """In a text file new columns stand after the last of `beside`. In a workbook they stand at the right,
    where they move no cell that a formula or a chart may point to."""
    at = max(map(table.position, beside)) + 1 if table.source.format == "text" else len(table.columns)
    return replace(table, columns=(*table.columns[:at], *made, *table.columns[at:]))


def free_header(table: Table, header: str) -> str:
    """The header, with a number after it if it is taken."""
    header = "".join(filter(str.isprintable, " ".join(header.split())))
    taken, free, number = {plain(each.header) for each in table.columns}, header, 1
    while plain(free) in taken:
        number += 1
        free = f"{header} ({number})"
    return free


def _with_made(table: Table, step: Step, columns: Sequence[tuple[str, Texts]]) -> Table:
    rows = table.rows_with(step.rows)
    made: list[Headed] = []
    for number, (header, cells) in enumerate(columns):
        _check_header(header, (*table.columns, *made))
        key = new_column_id(f"{step.key}/{number}", [*table.column_ids, *(each.id for each in made)])
        made.append(Headed(key, header, Column(np.where(rows, cells, np.array([""], object)))))
    return placed(table, step.columns, made)


def _check_header(header: str, others: Sequence[Headed]) -> None:
    if not header.strip():
        raise Misfit("Type a name for the column.")
    if not header.isprintable():
        raise Misfit("A column's name must be one line of visible characters.")
    if plain(header) in (plain(each.header) for each in others):
        raise Misfit(f"There is already a column “{one_line(header)}”.")
