"""What the current group could also be: near misses, an open initial's candidates, authority entries."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QPushButton, QVBoxLayout, QWidget

from namefold.core.review.close_up import Evidence
from namefold.gui.names.wording import Wording
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, text_view


class _OfferTable(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self.headers = [self.tr("Could also be"), ""]
        self.lines: list[tuple[str, ...]] = []

    def show(self, lines: list[tuple[str, ...]]) -> None:
        self.beginResetModel()
        self.lines, self.count = lines, len(lines)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        # A line separator, because the table shows a line feed as a space.
        return "" if column else "\u2028".join(self.lines[row])


class Offers(QWidget):
    joined = Signal(int)
    visited = Signal(int)
    matched = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._wording = Wording(self)
        self._groups: dict[int, int] = {}
        self.buttons: list[QPushButton] = []
        self.model = _OfferTable()
        self.table = text_view(self.tr("What this group could also be"), self.model)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.setColumnWidth(1, self.fontMetrics().horizontalAdvance(self.tr("Match")) + 32)
        self.table.verticalHeader().setDefaultSectionSize(3 * self.fontMetrics().height() + 6)
        self.table.activated.connect(lambda index: self._visit(index.row()))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table)

    def show_evidence(self, evidence: Evidence) -> None:
        groups = evidence.state.groups
        lines: list[tuple[str, ...]] = []
        choices: list[tuple[str, str, Callable[[], object]]] = []
        for entry in evidence.entries:
            lines.append((entry.name, self.tr("In the authority list"), entry.id))
            tip = self.tr("This group is that entry of the authority list")
            choices.append((self.tr("Match"), tip, partial(self.matched.emit, entry)))
        self._groups = {len(lines) + row: miss.group for row, miss in enumerate(evidence.near_misses)}
        for miss in evidence.near_misses:
            why = evidence.reason(miss.link, miss.group).text
            lines.append((groups.name(miss.group), self._wording.size(groups, miss.group), why))
            tip = self.tr("Merge the two groups. Double-click the name to look at it first")
            choices.append((self.tr("Join"), tip, partial(self.joined.emit, miss.group)))
        self.model.show(lines)
        self.buttons = []
        for row, (text, tip, choose) in enumerate(choices):
            button = look.button(text, tip)
            button.setAccessibleName(f"{text} {lines[row][0]}")
            button.clicked.connect(lambda _=False, choose=choose: choose())
            holder = QWidget()
            layout = QVBoxLayout(holder)
            layout.setContentsMargins(0, 0, 4, 0)
            layout.addWidget(button)
            self.table.setIndexWidget(self.model.index(row, 1), holder)
            self.buttons.append(button)

    def take_current(self) -> None:
        """Press the button of the selected offer, or else of the first."""
        if self.buttons:
            self.buttons[max(self.table.currentIndex().row(), 0)].click()

    def _visit(self, row: int) -> None:
        if row in self._groups:
            self.visited.emit(self._groups[row])
