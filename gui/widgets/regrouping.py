"""The groups that a change joins and parts."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QTableView, QVBoxLayout, QWidget

from namefold.core.review.changes import SHOWN, Regrouped, Regrouping
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, selected_rows, text_view

CHANGE, GROUP, PARTS = range(3)
_PARTS_SHOWN = 40


class _Table(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self.headers = [self.tr("Change"), self.tr("Group"), self.tr("Its parts, with their rows")]
        self.entries: list[tuple[bool, Regrouped]] = []
        self._icons = {True: look.icon("merge", "accent"), False: look.icon("split", "warning")}

    def show(self, regrouping: Regrouping | None) -> None:
        self.beginResetModel()
        joined, parted = (regrouping.joined, regrouping.parted) if regrouping else ([], [])
        self.entries = [*((True, each) for each in joined), *((False, each) for each in parted)]
        self.count = len(self.entries)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        joined, entry = self.entries[row]
        if column == CHANGE:
            return self.tr("Joined") if joined else self.tr("Parted")
        if column == GROUP:
            return entry.whole
        parts = (f"{name} ({rows:,})" for name, rows in entry.parts[:_PARTS_SHOWN])
        return ("  +  " if joined else "  |  ").join(parts)

    def icon(self, row: int, column: int) -> QIcon | None:
        return self._icons[self.entries[row][0]] if column == CHANGE else None


class RegroupingView(QWidget):
    visited = Signal(int)
    """A line was double-clicked. This is one of the mentions that moved, in the later state."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.model = _Table()
        self.sentence = look.plain_label(wrap=True)
        self.table = text_view(self.tr("Groups that are joined or parted"), self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.setColumnWidth(CHANGE, self.fontMetrics().averageCharWidth() * 13)
        self.table.setColumnWidth(GROUP, self.fontMetrics().averageCharWidth() * 28)
        self.table.activated.connect(self.visit)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.sentence)
        layout.addWidget(self.table, 1)

    def show_regrouping(self, regrouping: Regrouping | None) -> None:
        self.model.show(regrouping)
        self.table.selectRow(0)
        text = regrouping.sentence if regrouping else ""
        if regrouping and SHOWN in (len(regrouping.joined), len(regrouping.parted)):
            text += " " + self.tr("The largest {0:,} changes of each kind are listed.").format(SHOWN)
        self.sentence.setText(text)

    def visit(self) -> None:
        for row in selected_rows(self.table):
            self.visited.emit(self.model.entries[row][1].mention)
