"""What differs between a table and an edited one, for a preview and for the change log."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.base.progress import still_working
from namefold.core.edits.table import Table


@dataclass(frozen=True, eq=False)
class Difference:
    """Rows are places in `after`, but for those `removed`. Columns are ids.

    `was` gives each row's place in `before`; for one of the rows `added`, that of the row it was split from.
    """

    before: Table
    after: Table
    was: Ints
    added: Ints
    removed: Ints
    changed: dict[int, Ints]
    """By column, the rows whose text differs; in a new column, those that are filled."""

    @classmethod
    def between(cls, before: Table, after: Table) -> "Difference":
        same_rows = after.row_ids is before.row_ids
        was, added, removed = np.arange(len(after)), np.zeros(0, np.int64), np.zeros(0, np.int64)
        if not same_rows:
            old = np.isin(after.row_ids, before.row_ids)
            added, removed = np.flatnonzero(~old), np.flatnonzero(~np.isin(before.row_ids, after.row_ids))
            # No edit reorders rows, and a copy follows the row that it was split from.
            was = np.searchsorted(before.origin_rows, after.origin_rows)
            was[old] = np.delete(np.arange(len(before)), removed)
            last_old = np.maximum.accumulate(np.where(old, np.arange(len(after)), 0))
            was = np.where(after.origin_rows[last_old] == after.origin_rows, was[last_old], was)
        changed = {}
        for each in after.columns:
            still_working()
            if each.id not in before.column_ids:
                changed[each.id] = np.flatnonzero(each.column.array != "")
            elif each.column is not before[each.id]:
                changed[each.id] = np.flatnonzero(each.column.array != before[each.id].array[was])
        return cls(before, after, was, added, removed, {k: rows for k, rows in changed.items() if len(rows)})

    @property
    def new_columns(self) -> list[int]:
        return [each for each in self.after.column_ids if each not in self.before.column_ids]

    @property
    def gone_columns(self) -> list[int]:
        return [each for each in self.before.column_ids if each not in self.after.column_ids]

    @property
    def retitled(self) -> list[int]:
        headers = {each.id: each.header for each in self.before.columns}
        return [each.id for each in self.after.columns if headers.get(each.id, each.header) != each.header]

    @property
    def reordered(self) -> bool:
        before, after = self.before.column_ids, self.after.column_ids
        return [each for each in before if each in after] != [each for each in after if each in before]

    @property
    def counts(self) -> list[str]:
        """Such as "12 cells changed". Empty if nothing differs."""
        new = self.new_columns
        cells = sum(len(rows) for each, rows in self.changed.items() if each not in new)
        counts = (
            (cells, "cell", "changed"),
            (len(self.added), "row", "added"),
            (len(self.removed), "row", "removed"),
            (len(new), "column", "added"),
            (sum(len(self.changed.get(each, ())) for each in new), "cell", "filled"),
            (len(self.gone_columns), "column", "removed"),
            (len(self.retitled), "column", "renamed"),
            (int(self.reordered), "column", "moved"),
        )
        return [f"{counted(count, what)} {how}" for count, what, how in counts if count]

    def text_before(self, row: int, column_id: int) -> str:
        return str(self.before[column_id].array[self.was[row]]) if column_id in self.before.column_ids else ""
