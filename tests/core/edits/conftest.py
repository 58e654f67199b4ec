import pytest

from namefold.core.edits.applying import applied
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source


@pytest.fixture
def table_of():
    def make(**columns):
        cells = [list(column) for column in columns.values()]
        top = (tuple(columns),)
        return Table.of(Sheet(Source("t.csv", b""), ReadOptions(header_row=1), top[0], cells, top=top))

    return make


@pytest.fixture
def table_in():
    return lambda name, data, **options: Table.of(read_sheet(Source(name, data), ReadOptions(**options)))


@pytest.fixture
def do():
    def make(table, what, *columns, rows=None, **given):
        ids = None if rows is None else table.row_ids[rows]
        return applied(table, Step(what, columns, given, ids, key=what))

    return make
