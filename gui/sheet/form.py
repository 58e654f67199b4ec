"""What the user says of an edit before it is made."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.sheets.sheet import one_line
from namefold.gui.files.drop_downs import choice_box, offer


def fill_height(listed: QWidget) -> None:
    """A form gives a list its spare height only if the list asks so."""
    policy = listed.sizePolicy()
    policy.setVerticalStretch(1)
    listed.setSizePolicy(policy)


class EditForm(QWidget):
    """Each of its fields gives one of the step's values, by name. With `on_rows`, facets can narrow it."""

    changed = Signal()

    def __init__(self, do: str, title: str, about: str, *columns: int, on_rows: bool = True) -> None:
        super().__init__()
        self.do, self.title, self.about, self.on_rows = do, title, about, on_rows
        self.columns: Callable[[], Sequence[int]] = lambda: columns
        self.given: dict[str, Callable[[], Any]] = {}
        self.fields: dict[str, Any] = {}
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)

    def step(self) -> Step:
        return Step(self.do, tuple(self.columns()), {name: value() for name, value in self.given.items()})

    def study(self, table: Table, step: Step) -> Any:
        """Runs in the background with each preview, so it touches no widget. `show_study` gets the result."""

    def show_study(self, found: Any) -> str:
        """Returns what must be answered before the edit can be made, if anything."""
        return ""

    def finish_typing(self) -> None:
        """Take in what is still being typed in a list."""

    def text(self, name: str, label: str, tip: str, value: str = "") -> QLineEdit:
        box = QLineEdit(maxLength=2**30)
        box.setText(value)
        box.textChanged.connect(self.changed)
        self._add(name, label, box, box.text, tip)
        return box

    def separator(self, label: str, value: str) -> None:
        """A new line is typed as ↵ or \\n."""
        box = self.text("separator", label, self.tr("Type \\n for a new line"), value.replace("\n", "\\n"))
        self.given["separator"] = lambda: box.text().replace("\\n", "\n")

    def flag(self, name: str, label: str, tip: str) -> QCheckBox:
        box = QCheckBox(label)
        box.toggled.connect(self.changed)
        self._add(name, "", box, box.isChecked, tip)
        return box

    def number(self, name: str, label: str, tip: str, value: int, limits: tuple[int, int]) -> QSpinBox:
        box = QSpinBox(minimum=limits[0], maximum=limits[1])
        box.setValue(value)
        box.valueChanged.connect(self.changed)
        self._add(name, label, box, box.value, tip)
        return box

    def choice(self, name: str, label: str, entries: Mapping[Any, str], value: Any) -> QComboBox:
        box = choice_box(label.replace("&", ""), label.replace("&", ""))
        offer(box, entries.items(), value)
        box.currentIndexChanged.connect(self.changed)
        self._add(name, label, box, box.currentData, box.toolTip())
        return box

    def tick_columns(self, table: Table, *, in_order: bool = False) -> None:
        """Let the user choose other columns too. With `in_order` they count in the order of ticking."""
        ticked = list(self.columns())
        listed = QListWidget()
        listed.setToolTip(self.tr("Tick the columns to edit"))
        every = QCheckBox(self.tr("&Every column"))
        every.setToolTip(self.tr("Tick or clear them all"))
        for column_id in table.column_ids:
            item = QListWidgetItem(one_line(table.name(column_id)), listed)
            item.setCheckState(Qt.CheckState.Checked if column_id in ticked else Qt.CheckState.Unchecked)
        listed.setCurrentRow(table.position(ticked[0]))

        def note(item: QListWidgetItem) -> None:
            column_id = table.column_ids[listed.row(item)]
            ticked[:] = [each for each in ticked if each != column_id]
            ticked.extend([column_id] * (item.checkState() == Qt.CheckState.Checked))
            self.changed.emit()

        def tick_all() -> None:
            for row in range(listed.count()):
                listed.item(row).setCheckState(every.checkState())

        listed.itemChanged.connect(note)
        every.toggled.connect(tick_all)
        self.columns = lambda: ticked if in_order else sorted(ticked, key=table.position)
        self.fields |= {"columns": listed, "every": every}
        self.rows.addRow(
            self.tr("&Columns, in the order ticked") if in_order else self.tr("&Columns"), listed
        )
        self.rows.addRow(every)
        fill_height(listed)

    def _add(self, name: str, label: str, field: QWidget, value: Callable[[], Any], tip: str) -> None:
        field.setToolTip(tip)
        self.fields[name], self.given[name] = field, value
        self.rows.addRow(label, field) if label else self.rows.addRow(field)
