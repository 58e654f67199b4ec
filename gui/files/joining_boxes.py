"""The export dialog's choice of what the joined table takes from each of two linked files."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QListWidget, QListWidgetItem, QWidget

from namefold.core.exchange.joined import Joining
from namefold.core.sheets.sheet import Sheet, one_line
from namefold.gui.widgets import look


class JoiningBoxes(QWidget):
    changed = Signal()

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        super().__init__()
        self.columns: list[QListWidget] = []
        self.unlinked: list[QCheckBox] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for side, sheet in enumerate(sheets):
            name, columns = one_line(sheet.source.name, 30), QListWidget()
            columns.setAccessibleName(self.tr("Columns of {0}").format(name))
            columns.setStyleSheet("QListView::item { padding: 2px; }")
            columns.setToolTip(self.tr("The ticked columns are exported"))
            for at in range(len(sheet.header)):
                QListWidgetItem(one_line(sheet.column_name(at)), columns).setCheckState(Qt.CheckState.Checked)
            unlinked = QCheckBox(self.tr("With its rows that have no link"))
            unlinked.setChecked(True)
            unlinked.setToolTip(self.tr("Their cells of the other file are empty"))
            columns.itemChanged.connect(self.changed)
            unlinked.toggled.connect(self.changed)
            for line, widget in enumerate((look.plain_label(name), columns, unlinked)):
                grid.addWidget(widget, line, side)
            self.columns.append(columns)
            self.unlinked.append(unlinked)

    @property
    def joining(self) -> Joining:
        if not self.columns:
            return Joining()
        first, second = (
            tuple(at for at in range(each.count()) if each.item(at).checkState() != Qt.CheckState.Checked)
            for each in self.columns
        )
        return Joining((first, second), (self.unlinked[0].isChecked(), self.unlinked[1].isChecked()))
