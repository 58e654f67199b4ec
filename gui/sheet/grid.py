"""The table itself: edited cells are marked, and any cell of the user's own can be typed in."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QLineEdit,
    QStyleOptionViewItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.edits.viewing import Sort, View
from namefold.core.exchange.plan import Plan
from namefold.core.sheets.changes import Changes
from namefold.core.sheets.sheet import plain
from namefold.gui.files.table import ChangeDelegate, SheetModel, fit_columns, sheet_view
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import Index

_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TYPABLE = _FLAGS | Qt.ItemFlag.ItemIsEditable


class GridModel(SheetModel):
    """The table's own columns come first, and then those that an export adds."""

    typed = Signal(Step)

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self._sort: Sort | None = None
        self._waiting: dict[tuple[int, int], str] = {}
        """What has been typed and is not yet in the table."""

    def show_view(self, view: View, plan: Plan | None, sort: Sort | None, names: frozenset[int]) -> None:
        table = self.table = view.table
        self._sort, self._waiting = sort, {}
        changes = plan.changes if plan else Changes(table.sheet, {}, ())
        rows: Any = view.rows
        self.show(changes, rows, standard_columns(plan) if plan else {})
        tags = dict.fromkeys(range(len(table.columns), len(changes.header)), self.tr("on export"))
        tags |= {at: self.tr("new") for at, each in enumerate(table.columns) if each.origin is None}
        self.tag_columns(tags | {table.position(each): self.tr("names") for each in names})

    def column_id(self, column: int) -> int | None:
        return self.table.columns[column].id if self.table and 0 <= column < len(self.table.columns) else None

    def place(self, row: int) -> int:
        return int(self._rows[row])

    def own_text(self, row: int, column: int) -> str:
        """Without any standard name in its place."""
        assert self.table
        return self._waiting.get((row, column), self.table.columns[column].column.cells[self.place(row)])

    def cell(self, row: int, column: int) -> str:
        return self._waiting[row, column] if (row, column) in self._waiting else super().cell(row, column)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if self.column_id(index.column()) is None else _TYPABLE

    def type_in(self, row: int, column: int, text: str) -> None:
        table, column_id = self.table, self.column_id(column)
        if table and column_id is not None and row < self.count and text != self.own_text(row, column):
            self._waiting[row, column], place = text, self.place(row)
            given = {"text": text, "as read": table.as_read(place, column_id)}
            self.typed.emit(Step("type", (column_id,), given, table.row_ids[place : place + 1]))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        text = super().headerData(section, orientation, role)
        if text is None or orientation == Qt.Orientation.Vertical or self.column_id(section) is None:
            return text
        letter, _, header = text.partition("\n")
        if self._sort and self._sort.column == self.column_id(section):
            letter += " · " + (self.tr("sorted ↓") if self._sort.descending else self.tr("sorted ↑"))
        return f"▾ {letter}\n{header}"

    def _before(self, row: int, column: int) -> str | None:
        before, column_id = super()._before(row, column), self.column_id(column)
        if before is not None or self.table is None or column_id is None:
            return before
        as_read = self.table.as_read(self.place(row), column_id)
        return None if as_read == self.cell(row, column) else as_read


class _Typing(ChangeDelegate):
    def __init__(self, model: GridModel, view: QTableView) -> None:
        super().__init__(model, view)
        self._grid_model = model

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=2**30)
        editor.setAccessibleName(self.tr("The cell's text"))
        editor.setText(self._grid_model.own_text(index.row(), index.column()))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """It has its text from the start, and no refresh may take away what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        self._grid_model.type_in(index.row(), index.column(), editor.text())


class SheetGrid:
    """The view and its model. Through every change it keeps its place, and each column its width."""

    def __init__(self, name: str, empty: str) -> None:
        self.model = GridModel()
        self.view = view = sheet_view(name, self.model)
        view.setItemDelegate(_Typing(self.model, view))
        trigger = QAbstractItemView.EditTrigger
        view.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self._widths: dict[object, int] = {}
        self._column = 0
        """The current one while there is no row."""
        self._empty = look.plain_label(empty, "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        QVBoxLayout(view.viewport()).addWidget(self._empty)
        self._empty.hide()

    @property
    def typing(self) -> bool:
        return self.view.state() == QAbstractItemView.State.EditingState

    @property
    def column_id(self) -> int | None:
        """Of the current cell, or of the header that was last clicked."""
        return self.model.column_id(self._current)

    @property
    def _current(self) -> int:
        index = self.view.currentIndex()
        return index.column() if index.isValid() else self._column

    def go_to(self, column: int) -> None:
        row, self._column = self.view.currentIndex().row(), column
        if not self.view.rowAt(0) <= row <= self.view.rowAt(0) + self.view.verticalScrollBar().pageStep():
            row = max(self.view.rowAt(0), 0)  # Or the view would scroll back to it.
        self.view.setCurrentIndex(self.model.index(row, column))

    def finish_typing(self) -> None:
        if self.typing and (editor := self.view.indexWidget(self.view.currentIndex())):
            self.view.commitData(editor)
            self.view.closeEditor(editor, _Typing.EndEditHint.NoHint)

    def show(
        self, shown: View, plan: Plan | None, sort: Sort | None, names: frozenset[int], *, top: bool
    ) -> None:
        view, model = self.view, self.model
        keys, row, column = self._keys(), view.currentIndex().row(), self._current
        self._widths |= {key: view.columnWidth(at) for at, key in enumerate(keys)}
        key = keys[column] if 0 <= column < len(keys) else None
        across, down = view.horizontalScrollBar().value(), view.verticalScrollBar().value()
        model.show_view(shown, plan, sort, names)
        now = self._keys()
        if any(each not in self._widths for each in now):
            fit_columns(view, None)
        for at, each in enumerate(now):
            if each in self._widths:
                view.setColumnWidth(at, self._widths[each])
        column = self._column = now.index(key) if key in now else int(np.clip(column, 0, len(now) - 1))
        self._empty.setVisible(not model.count)
        index = model.index(0 if top else int(np.clip(row, 0, max(model.count - 1, 0))), column)
        view.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        view.updateGeometries()
        view.horizontalScrollBar().setValue(across)
        view.verticalScrollBar().setValue(0 if top else down)

    def _keys(self) -> list[object]:
        ids = map(self.model.column_id, range(len(self.model.headers)))
        return [header if key is None else key for key, header in zip(ids, self.model.headers, strict=True)]


def standard_columns(plan: Plan) -> Mapping[int, int]:
    """For each column of standard names, the name column that it is made from."""
    if plan.choices.replace:
        return {}
    headers = list(map(plain, plan.changes.header))
    origins: dict[int, int] = {}
    for column, ((header, _), *_) in plan.derived.items():
        if column not in plan.by_role:
            added = next(i for i, name in enumerate(headers) if name == plain(header) and i not in origins)
            origins[added] = column
    return origins
