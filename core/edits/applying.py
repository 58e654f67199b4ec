"""Every kind of edit, and laying a list of them over a table."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

from namefold.core.base.progress import Progress, one_step, silent
from namefold.core.edits import cells, columns, date_columns, rows
from namefold.core.edits.step import Step
from namefold.core.edits.table import Misfit, Table
from namefold.core.edits.tidying import TIDYING

ANY = range(1, 2**31)
_TABLES_KEPT = 4


@dataclass(frozen=True)
class Edit:
    """What a step of this kind must be `given`, by name and type, and how many `columns` it takes."""

    make: Callable[[Table, Step], Table]
    columns: range = ANY
    given: Mapping[str, type] = field(default_factory=dict)


_NONE, _ONE = range(1), range(1, 2)
EDITS = {
    "type": Edit(cells.typed, _ONE, {"text": str, "as read": object}),
    "rename": Edit(cells.renamed, ANY, {"values": dict, "separator": str}),
    "replace": Edit(
        cells.replaced, ANY, {"find": str, "put": str, "pattern": bool, "case": bool, "whole": bool}
    ),
    **dict.fromkeys(TIDYING, Edit(cells.tidied)),
    "case": Edit(cells.recased, ANY, {"to": str}),
    "fill down": Edit(cells.filled_down),
    "dates": Edit(date_columns.dated, _ONE, {"circa": int, "order": str, "corrections": dict}),
    "add column": Edit(columns.added, _ONE, {"header": str, "copy": bool, "text": str}),
    "split column": Edit(columns.split, _ONE, {"separator": str, "headers": list}),
    "join columns": Edit(columns.joined, ANY, {"separator": str, "header": str}),
    "rename column": Edit(columns.retitled, _ONE, {"header": str}),
    "move column": Edit(columns.moved, range(1, 3)),
    "remove columns": Edit(columns.removed),
    "split cells": Edit(rows.split, ANY, {"separator": str}),
    "remove rows": Edit(rows.removed, _NONE),
    "remove duplicates": Edit(rows.without_duplicates, _NONE),
}
"""The keys are stored in projects and recipes."""

_EACH_COLUMN_ALONE = {"rename", "replace", *TIDYING, "case", "fill down", "remove columns"}


def applied(table: Table, step: Step) -> Table:
    """Raises Misfit. A step on several columns carries on with those that are left."""
    left = tuple(each for each in step.columns if each in table.column_ids)
    if left and step.do in _EACH_COLUMN_ALONE:
        step = replace(step, columns=left)
    elif not step.columns and 0 not in EDITS[step.do].columns:
        raise Misfit("Tick a column.")
    return date_columns.dates_following(table, EDITS[step.do].make(table, step))


class Replay:
    """The tables that steps make of one source. The last few are kept, for Undo and for a preview's Apply."""

    def __init__(self, source: Table) -> None:
        self.source = source
        self._known: WeakValueDictionary[tuple[str, ...], Table] = WeakValueDictionary()
        self._known[()] = source
        self._recent: deque[Table] = deque(maxlen=_TABLES_KEPT)

    def table(self, steps: Sequence[Step], progress: Progress = silent) -> Table:
        """A step that no longer fits is passed over, and listed in `lapsed`."""
        keys = tuple(step.key for step in steps)
        done = len(keys)
        while (table := self._known.get(keys[:done])) is None:
            done -= 1
        for at in range(done, len(steps)):
            with one_step(progress, "Making the edits", (at - done) / (len(steps) - done)):
                try:
                    table = applied(table, steps[at])
                except Misfit as misfit:
                    table = replace(table, lapsed=(*table.lapsed, (keys[at], str(misfit))))
            self._known[keys[: at + 1]] = table
            self._recent.append(table)
        return table
