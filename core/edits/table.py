"""A batch's table, with lasting ids for its rows and columns, as some edits leave it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from namefold.core.base.array_steps import is_first
from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.edits.column import Column
from namefold.core.sheets.sheet import Origin, Sheet, column_letter


class Misfit(NamefoldError):
    """An edit cannot be made to this table."""


@dataclass(frozen=True, eq=False)
class Headed:
    """A column in a table. `origin` is its place in the file, or None if an edit made it.

    `dating` is what its dates were last read with, if they have been.
    """

    id: int
    header: str
    column: Column
    origin: int | None = None
    dating: Mapping[str, Any] | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """`origin_rows` gives each row's place in `source`. `lapsed` has the key of each step that could not be
    made, with the reason."""

    source: Sheet
    columns: tuple[Headed, ...]
    row_ids: Ints
    origin_rows: Ints
    lapsed: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, sheet: Sheet, row_ids: Ints | None = None, column_ids: Sequence[int] = ()) -> "Table":
        """Without ids, rows and columns are numbered from 0."""
        rows, ids = np.arange(sheet.row_count), column_ids or range(len(sheet.columns))
        columns = (Headed(key, sheet.header[at], Column(sheet.columns[at]), at) for at, key in enumerate(ids))
        return cls(sheet, tuple(columns), rows if row_ids is None else row_ids, rows)

    @classmethod
    def back_from(cls, sheet: Sheet) -> "Table":
        """An edited sheet, with the ids that `of` gives the sheet as read."""
        if sheet.origin is None:
            return cls.of(sheet)
        rows, places = sheet.origin.rows, enumerate(sheet.origin.columns)
        columns = (
            Headed(-1 - at if was is None else was, sheet.header[at], Column(sheet.columns[at]), was)
            for at, was in places
        )
        ids = np.where(is_first(rows), rows, -1 - np.arange(len(rows)))
        return cls(sheet.as_read, tuple(columns), ids, rows)

    def __len__(self) -> int:
        return len(self.row_ids)

    def __getitem__(self, column_id: int) -> Column:
        return self.columns[self.position(column_id)].column

    @cached_property
    def column_ids(self) -> tuple[int, ...]:
        return tuple(each.id for each in self.columns)

    def position(self, column_id: int) -> int:
        if column_id not in self.column_ids:
            raise Misfit("Its column is no longer in the table.")
        return self.column_ids.index(column_id)

    def name(self, column_id: int) -> str:
        at = self.position(column_id)
        return self.columns[at].header.strip() or column_letter(at)

    def rows_with(self, ids: Ints | None) -> Bools:
        """None is every row."""
        return np.ones(len(self), bool) if ids is None else np.isin(self.row_ids, ids)

    def locked(self, column_id: int) -> Bools:
        """The cells that no edit changes: a workbook's formulas and the like."""
        origin = self.columns[self.position(column_id)].origin
        rows = () if origin is None else self.source.locked.get(origin, ())
        return np.isin(self.origin_rows, list(rows)) if rows else np.zeros(len(self), bool)

    def as_read(self, row: int, column_id: int) -> str | None:
        """What the file has in a cell; None in a new column."""
        origin = self.columns[self.position(column_id)].origin
        return None if origin is None else self.source.columns[origin][self.origin_rows[row]]

    def with_column(self, column_id: int, column: Column) -> "Table":
        columns = (replace(each, column=column) if each.id == column_id else each for each in self.columns)
        return replace(self, columns=tuple(columns))

    def taking(self, rows: Ints) -> "Table":
        columns = tuple(replace(each, column=Column(each.column.array[rows])) for each in self.columns)
        return replace(self, columns=columns, row_ids=self.row_ids[rows], origin_rows=self.origin_rows[rows])

    @cached_property
    def sheet(self) -> Sheet:
        """What fields read and exports write. If nothing is edited it is the source itself."""
        source, header = self.source, tuple(each.header for each in self.columns)
        cells = [each.column.cells for each in self.columns]
        if header == source.header and all(a is b for a, b in zip(cells, source.columns, strict=True)):
            return source
        locked = {
            at: frozenset(np.flatnonzero(self.locked(each.id)).tolist())
            for at, each in enumerate(self.columns)
            if each.origin in source.locked
        }
        top = (*source.top[:-1], header) if source.options.header_row else source.top
        origin = Origin(source, self.origin_rows, tuple(each.origin for each in self.columns))
        return replace(source, header=header, columns=cells, top=top, locked=locked, origin=origin)
