"""Gathering the evidence columns and records of all batches, for each mention."""

from collections.abc import Mapping, Sequence

import numpy as np

from namefold.core.base.array_steps import dense
from namefold.core.base.arrays import Ints
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.evidence import Evidence, EvidenceColumn
from namefold.core.sheets.sheet import plain


def gather_evidence(batches: Sequence[Batch], row: Ints, own: Mapping[str, list[str] | None]) -> Evidence:
    """`row` is each mention's, among the rows of all batches. `own` is what the names themselves came with.

    Columns of different batches are one if their headers are.
    """
    chosen: dict[str, tuple[str, str, dict[int, int]]] = {}
    for number, batch in enumerate(batches):
        for column, kind in batch.evidence:
            name = batch.sheet.column_name(column)
            key = plain(name)
            while key in chosen and number in chosen[key][2]:
                key += "'"
            chosen.setdefault(key, (name, kind, {}))[2][number] = column
    columns = []
    for name, kind, where in chosen.values():
        values, value = _numbered(_through(batches, where))
        columns.append(EvidenceColumn(name, kind, values, value[row]))
    columns += [EvidenceColumn(name, "", *_numbered(cells)) for name, cells in own.items() if cells]
    return Evidence(tuple(columns), _records(batches, row))


def _through(batches: Sequence[Batch], where: Mapping[int, int | None]) -> list[str]:
    cells: list[str] = []
    for number, batch in enumerate(batches):
        column = where.get(number)
        cells += [""] * batch.sheet.row_count if column is None else batch.cells(column)
    return cells


def _numbered(cells: Sequence[str]) -> tuple[list[str], Ints]:
    stripped = {cell: cell.strip() for cell in {"", *cells}}
    values = sorted(set(stripped.values()))
    index = dict(zip(values, range(len(values)), strict=True))
    number = {cell: index[value] for cell, value in stripped.items()}
    return values, np.fromiter(map(number.__getitem__, cells), np.int32, len(cells))


def _records(batches: Sequence[Batch], row: Ints) -> Ints | None:
    record = row
    if any(batch.record_column is not None for batch in batches):
        values, value = _numbered(_through(batches, dict(enumerate(b.record_column for b in batches))))
        record = np.where(value[row] > 0, value[row], len(values) + row)
    record = dense(record)
    return record if record.max() + 1 < len(record) else None
