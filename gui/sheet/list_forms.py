"""The two forms that hold a list to work through: values to rename, and dates that could not be read."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QHeaderView, QLabel, QTableView

from namefold.core.dates.cell import read_date
from namefold.core.dates.column import WIDEST_CIRCA
from namefold.core.dates.reading import DEFAULT_CIRCA, Habits, Order
from namefold.core.edits.date_columns import Unread, unread_of
from namefold.core.edits.faults import Fault, settled
from namefold.core.edits.previews import revealed
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.sheets.sheet import one_line
from namefold.gui.sheet.form import EditForm, fill_height
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import Index, TextTable

_TICK, _EDIT = Qt.ItemDataRole.CheckStateRole.value, Qt.ItemDataRole.EditRole.value
_VALUE, _COUNT, _TYPED, _RESULT = range(4)


class _Answers(TextTable):
    """Values with their counts, and for each what the user would have instead. Ticks are optional."""

    answered = Signal()

    def __init__(self, headers: list[str], typed: Mapping[str, str], ticked: set[str] | None) -> None:
        super().__init__()
        self.headers, self.numeric = headers, frozenset({_COUNT})
        self.typed, self.ticked = dict(typed), ticked
        self.lines: Sequence[tuple[str, int]] = ()

    def show(self, lines: Sequence[tuple[str, int]]) -> None:
        self.beginResetModel()
        self.lines, self.count = lines, len(lines)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        value, count = self.lines[row]
        typed = self.typed.get(value, "")
        if column == _RESULT:
            reading = read_date(typed, Habits(), DEFAULT_CIRCA) if typed else None
            return reading.edtf if reading else self.tr("no date") if typed else ""
        blank = self.tr("(blank)") if self.ticked is not None else ""
        return (revealed(value), f"{count:,}  ", revealed(typed) or blank)[column]

    def data(self, index: Index, role: int = 0) -> Any:
        value = self.lines[index.row()][0]
        if role == _TICK and index.column() == _VALUE and self.ticked is not None:
            return Qt.CheckState.Checked if value in self.ticked else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.TextAlignmentRole and index.column() == _COUNT:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return self.typed.get(value, "") if role == _EDIT else super().data(index, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        more = {_VALUE: Qt.ItemFlag.ItemIsUserCheckable, _TYPED: Qt.ItemFlag.ItemIsEditable}
        return super().flags(index) | more.get(index.column(), Qt.ItemFlag.NoItemFlags)

    def setData(self, index: Index, given: Any, role: int = _EDIT) -> bool:
        value = self.lines[index.row()][0]
        if role == _EDIT and given == self.typed.get(value, ""):
            return False
        if role == _EDIT:
            self.typed[value] = given
        if self.ticked is not None:
            on = role == _EDIT or Qt.CheckState(given) == Qt.CheckState.Checked
            self.ticked.add(value) if on else self.ticked.discard(value)
        self.dataChanged.emit(self.index(index.row(), 0), self.index(index.row(), len(self.headers) - 1))
        self.answered.emit()
        return True


class _ListForm(EditForm):
    def add_list(self, label: str, model: _Answers, letters: int) -> QTableView:
        self.model, view = model, look.table_view(label.replace("&", ""))
        view.setModel(model)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        trigger = QAbstractItemView.EditTrigger
        view.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        view.clicked.connect(lambda index: view.edit(index) if index.column() == _TYPED else None)
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.horizontalHeader().setSectionResizeMode(_COUNT, QHeaderView.ResizeMode.ResizeToContents)
        if model.ticked is None:
            view.horizontalHeader().setSectionResizeMode(_RESULT, QHeaderView.ResizeMode.ResizeToContents)
        view.setMinimumWidth(self.fontMetrics().averageCharWidth() * letters)
        fill_height(view)
        self.label = QLabel(label)
        self.label.setBuddy(view)
        self.rows.addRow(self.label)
        self.rows.addRow(view)
        model.answered.connect(self.changed)
        self.list = view
        return view

    def finish_typing(self) -> None:
        if editor := self.list.indexWidget(self.list.currentIndex()):
            self.list.commitData(editor)


class RenamingsForm(_ListForm):
    def __init__(self, title: str, fault: Fault) -> None:
        assert fault.column is not None
        super().__init__("rename", title, "", fault.column)
        self.about = self.tr(
            "Each ticked value is changed. Those that may be meant as they are come unticked."
        )
        ticked = {each.value for each in fault.renamings if each.sure}
        headers = [self.tr("Value"), self.tr("Cells"), self.tr("Becomes")]
        model = _Answers(headers, {each.value: each.to for each in fault.renamings}, ticked)
        model.show([(each.value, each.count) for each in fault.renamings])
        self.add_list(self.tr("&Values. Click under Becomes to type another."), model, 92)
        self.every = QCheckBox(self.tr("&Every value"))
        self.every.setToolTip(self.tr("Tick or clear them all"))
        self.every.setChecked(len(ticked) == model.count)
        self.every.toggled.connect(self._tick_all)
        self.rows.addRow(self.every)
        self.given["values"] = lambda: settled({value: model.typed[value] for value in sorted(ticked)})
        self.given["separator"] = lambda: fault.separator

    def _tick_all(self, on: bool) -> None:
        assert self.model.ticked is not None
        self.model.ticked.update(self.model.typed) if on else self.model.ticked.clear()
        self.list.viewport().update()
        self.changed.emit()


class DatesForm(_ListForm):
    """`earlier` is what the last reading of this column was given."""

    def __init__(self, table: Table, column: int, earlier: Mapping[str, Any]) -> None:
        super().__init__("dates", "", "", column)
        tr = self.tr
        self.title = tr("Read the dates in “{0}”").format(one_line(table.name(column)))
        self.about = tr(
            "Three new columns get each date in the standard form EDTF (ISO 8601-2), and its earliest and "
            "latest day. Doubt is kept: ~ is “circa”, and ? is uncertain. The column itself stays as it is."
        )
        tip = tr("It widens the earliest and latest day: by years for a year, by months or days for those")
        circa = earlier.get("circa", DEFAULT_CIRCA)
        self.number(
            "circa", tr("“c.” and “ca.” &reach this many years either way"), tip, circa, (0, WIDEST_CIRCA)
        )
        orders = {"": tr("Choose…"), Order.DAY_FIRST.value: tr("The day first: 03/04 is 3 April")}
        orders[Order.MONTH_FIRST.value] = tr("The month first: 03/04 is 4 March")
        self.order = self.choice("order", tr("&Which comes first?"), orders, earlier.get("order", ""))
        self.rows.setRowVisible(self.order, bool(self.order.currentData()))
        headers = [tr("Not read"), tr("Cells"), tr("Read it as"), tr("Gives")]
        model = _Answers(headers, earlier.get("corrections", {}), None)
        self.add_list(tr("&Not read, commonest first. One correction serves every cell like it."), model, 72)
        self.given["corrections"] = lambda: {
            text: typed for text, typed in sorted(model.typed.items()) if typed
        }

    def study(self, table: Table, step: Step) -> Unread:
        return unread_of(table, step)

    def show_study(self, found: Unread) -> str:
        if found.question:
            self.rows.setRowVisible(self.order, True)
        if found.lines != self.model.lines:
            self.model.show(found.lines)
        return found.question
