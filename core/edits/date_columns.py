"""The edit that reads a column of dates into three: EDTF, earliest and latest."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import still_working
from namefold.core.dates.column import HEADINGS, DateColumn, DateSettings, read_column
from namefold.core.dates.reading import Order
from namefold.core.edits.cells import written
from namefold.core.edits.column import Column, texts
from namefold.core.edits.columns import free_header, placed
from namefold.core.edits.differences import Difference
from namefold.core.edits.step import Step, new_column_id
from namefold.core.edits.table import Headed, Misfit, Table
from namefold.core.sheets.sheet import one_line, plain


class Unread(NamedTuple):
    """Texts with their counts, commonest first; and what has to be asked, if anything."""

    lines: list[tuple[str, int]]
    question: str


def read_dates(column: Column, given: Mapping[str, Any]) -> DateColumn:
    """Its rows are the column's distinct values."""
    try:
        order = Order(given["order"]) if given["order"] else None
        settings = DateSettings(given["circa"], order, given["corrections"])
        return read_column(column.values.tolist(), settings, lambda *_: still_working())
    except (NamefoldError, ValueError) as error:
        raise Misfit(str(error)) from None


def dated(table: Table, step: Step) -> Table:
    """Read again, a column fills the same three afresh."""
    (column_id,), rows = step.columns, table.rows_with(step.rows)
    column, beside = table[column_id], [column_id]
    found = read_dates(column, step.given)
    for heading, (header, cells) in zip(HEADINGS, found.columns(table.name(column_id)), strict=True):
        made = _made_from(table, column_id, heading)
        if made is None:
            made = new_column_id(f"{column_id}/{heading}", table.column_ids)
            blank = Column(np.full(len(table), "", object))
            table = placed(table, beside, [Headed(made, free_header(table, header), blank)])
        table = written(table, made, rows, texts(cells)[column.codes])
        beside.append(made)
    columns = (replace(each, dating=step.given) if each.id == column_id else each for each in table.columns)
    return replace(table, columns=tuple(columns))


def dates_following(before: Table, table: Table) -> Table:
    """Read again each date that an edit has changed, so that its three columns never contradict it."""
    edited = [
        e for e in table.columns if e.dating and e.id in before.column_ids and e.column is not before[e.id]
    ]
    changed = Difference.between(before, table).changed if edited else {}
    for each in edited:
        if each.dating and each.id in changed:
            rows = np.zeros(len(table), bool)
            rows[changed[each.id]] = True
            found = read_dates(each.column, each.dating).columns("")
            for heading, (_, cells) in zip(HEADINGS, found, strict=True):
                if (made := _made_from(table, each.id, heading)) is not None:
                    table = written(table, made, rows, texts(cells)[each.column.codes])
    return table


def undecided_question(table: Table, step: Step) -> str:
    """What has to be asked before a step on dates is made; "" if nothing."""
    found = read_dates(table[step.columns[0]], step.given).undecided if not step.given["order"] else []
    if not found:
        return ""
    name = one_line(table.name(step.columns[0]))
    return f"“{name}” does not show whether “{one_line(found[0][0])}” has its day or its month first."


def unread_of(table: Table, step: Step) -> Unread:
    """What a step on dates cannot read by itself, whether or not it has been given a correction."""
    column = table[step.columns[0]]
    counts = np.bincount(column.codes[table.rows_with(step.rows)], minlength=len(column.values))
    found = read_dates(column, {**step.given, "corrections": {}})
    unread = np.array([reading is None for reading in found.readings]) & ~column.blank & (counts > 0)
    lines = zip(column.values[unread].tolist(), counts[unread].tolist(), strict=True)
    question = undecided_question(table, step) if found.undecided or step.given["corrections"] else ""
    return Unread(sorted(lines, key=lambda line: (-line[1], line[0])), question)


def unread_in(table: Table, column_id: int) -> Ints | None:
    """The rows whose dates gave nothing; None if the column has not been read."""
    made = _made_from(table, column_id, HEADINGS[0])
    if made is None:
        return None
    given, read = table[column_id], table[made]
    return np.flatnonzero(~given.blank[given.codes] & read.blank[read.codes])


def date_outputs(table: Table) -> set[int]:
    """The columns that reading dates has filled."""
    made = (_made_from(table, each, heading) for each in table.column_ids for heading in HEADINGS)
    return {each for each in made if each is not None}


def _made_from(table: Table, column_id: int, heading: str) -> int | None:
    key, header = new_column_id(f"{column_id}/{heading}", ()), plain(f"{table.name(column_id)} ({heading})")
    if key in table.column_ids:
        return key
    return next((each.id for each in table.columns if plain(each.header) == header), None)
