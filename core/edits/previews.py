"""What an edit would do, as a small table. Cells that change alike are listed once, commonest first."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.edits.differences import Difference
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table

_LINES = 2_000
_LONGEST = 300
_CONTEXT = 14
"""How much of a long cell is shown before its first change."""
_STRAY_SPACES = re.compile(r"^ +| +$|  +")
Preview = tuple[list[str], list[list[str]]]
"""The headers, and the lines."""


def preview(difference: Difference, step: Step) -> Preview:
    before, after = difference.before, difference.after
    if len(difference.removed):
        return _rows(before, difference.removed, before.column_ids)
    if len(difference.added):
        others = [each for each in after.column_ids if each not in step.columns]
        rows = np.flatnonzero(np.isin(difference.was, difference.was[difference.added]))
        return _rows(after, rows, [*step.columns, *others])
    if difference.gone_columns:
        return _rows(before, np.arange(len(before)), difference.gone_columns)
    if difference.new_columns or (step.do == "dates" and difference.changed):
        columns = list(dict.fromkeys((*step.columns, *difference.new_columns, *difference.changed)))
        rows = np.unique(np.concatenate([[], *difference.changed.values()])).astype(np.int64)
        if len(step.columns) > 1:
            return _rows(after, rows, columns)
        rows, counts = _commonest(rows, after[step.columns[0]].codes[rows])
        lines = [
            [f"{n:,}", *line[1:]] for n, line in zip(counts, _rows(after, rows, columns)[1], strict=True)
        ]
        return ["Rows", *map(after.name, columns)], lines
    if not difference.changed:
        return _rows(after, np.arange(len(after) if difference.counts else 0), after.column_ids)
    return ["Rows", "Column", "Before", "After"], list(islice(_changes(difference, step), 5 * _LINES))


def _changes(difference: Difference, step: Step) -> Iterator[list[str]]:
    for column_id, rows in difference.changed.items():
        old, new = difference.before[column_id], difference.after[column_id]
        # What a cell becomes follows from what it was, unless it is filled from another.
        by = old if step.do != "fill down" and column_id in step.columns else new
        for row, count in zip(*_commonest(rows, by.codes[rows]), strict=True):
            texts = old.array[row], new.array[row]
            same = next(
                (at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), min(map(len, texts))
            )
            shown = ("…" + text[same - _CONTEXT :] if same > 2 * _CONTEXT else text for text in texts)
            yield [f"{count:,}", difference.after.name(column_id), *map(revealed, shown)]


def revealed(text: str) -> str:
    """With a sign for each stray space and each character that cannot be seen."""
    text = _STRAY_SPACES.sub(lambda spaces: "␣" * len(spaces[0]), text[:_LONGEST])
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else "↵" if c in "\r\n" else f"⟨{ord(c):04X}⟩" for c in text)


def _commonest(rows: Ints, codes: Ints) -> tuple[Ints, list[int]]:
    """The first row with each code, and how many have it."""
    _, first, counts = np.unique(codes, return_index=True, return_counts=True)
    top = np.argsort(-counts, kind="stable")[:_LINES]
    return rows[first[top]], counts[top].tolist()


def _rows(table: Table, rows: Ints, columns: Sequence[int]) -> Preview:
    rows = rows[:_LINES]
    numbers = [str(table.source.row_number(row)) for row in rows.tolist()]
    cells = [map(revealed, table[each].array[rows]) for each in columns]
    return ["Row", *map(table.name, columns)], list(map(list, zip(numbers, *cells, strict=True)))
