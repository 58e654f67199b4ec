"""The edits that change the text of cells."""

from collections.abc import Callable
from functools import partial

import numpy as np

from namefold.core.base.arrays import Bools
from namefold.core.base.plurals import counted
from namefold.core.edits.column import Column, Texts, each_of
from namefold.core.edits.patterns import replacer
from namefold.core.edits.step import Step
from namefold.core.edits.table import Misfit, Table
from namefold.core.edits.tidying import CASES, TIDYING
from namefold.core.sheets.sheet import one_line


def typed(table: Table, step: Step) -> Table:
    """What was typed gives way if the file's own cell has been corrected since."""
    (column_id,), rows = step.columns, table.rows_with(step.rows)
    if not rows.any():
        raise Misfit("Its row is no longer in the table.")
    text, as_read = step.given["text"], step.given["as read"]
    now = table.as_read(int(rows.argmax()), column_id)
    if as_read is not None and now not in (as_read, text, None):
        raise Misfit(f"The file now has “{one_line(now or '')}” in that cell, not “{one_line(as_read)}”.")
    if table.locked(column_id)[rows].any():
        raise Misfit("That cell holds a formula, or lies under a merged cell. Change it in the workbook.")
    cells = table[column_id].array.copy()
    cells[rows] = text
    return table.with_column(column_id, Column(cells))


def renamed(table: Table, step: Step) -> Table:
    names, separator = step.given["values"], step.given["separator"]
    change = partial(_renamed_parts, names, separator) if separator else lambda text: names.get(text, text)
    return _changed(table, step, change)


def replaced(table: Table, step: Step) -> Table:
    how = {name: step.given[name] for name in ("pattern", "case", "whole")}
    return _changed(table, step, replacer(step.given["find"], step.given["put"], **how))


def tidied(table: Table, step: Step) -> Table:
    return _changed(table, step, TIDYING[step.do])


def recased(table: Table, step: Step) -> Table:
    if step.given["to"] not in CASES:
        raise Misfit(f"There are {counted(len(CASES), 'case')} to choose from: {', '.join(CASES)}.")
    return _changed(table, step, CASES[step.given["to"]])


def filled_down(table: Table, step: Step) -> Table:
    """A blank cell takes the last filled one above it in the table, whether or not that row is shown."""
    rows = table.rows_with(step.rows)
    for column_id in step.columns:
        column = table[column_id]
        above = np.maximum.accumulate(np.where(column.blank[column.codes], -1, np.arange(len(table))))
        wanted = rows & column.blank[column.codes] & (above >= 0)
        table = written(table, column_id, wanted, column.array[above])
    return table


def written(table: Table, column_id: int, rows: Bools, cells: Texts) -> Table:
    """A column that does not change stays the very same, by which later stages know it."""
    rows = rows & ~table.locked(column_id)
    if not rows.any():
        return table
    return table.with_column(column_id, Column(np.where(rows, cells, table[column_id].array)))


def _changed(table: Table, step: Step, change: Callable[[str], str]) -> Table:
    rows = table.rows_with(step.rows)
    for column_id in step.columns:
        column = table[column_id]
        values = column.values.copy()
        present = np.bincount(column.codes[rows], minlength=len(values)) > 0
        values[present] = each_of(values[present], change)
        table = written(
            table, column_id, rows & (values != column.values)[column.codes], values[column.codes]
        )
    return table


def _renamed_parts(names: dict[str, str], separator: str, text: str) -> str:
    """The other values keep their places, since a neighbouring column may list theirs in step."""
    parts = text.split(separator)
    if not text.strip():
        return names.get("", text)
    for at, part in enumerate(parts):
        if (bare := part.strip()) and bare in names:
            parts[at] = part.replace(bare, names[bare], 1)
    joined = separator.join(parts)
    return joined if joined == text or any(map(str.strip, parts)) else ""
