"""The list of decisions, from which any one can be taken back."""

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLineEdit,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.core.review.commands import take_back
from namefold.core.review.history import History
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, selected_rows, text_view
from namefold.gui.work.recorder import Recorder

DECISION, MADE, STANDING = range(3)


class _HistoryTable(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self.headers = [self.tr("Decision"), self.tr("Made"), self.tr("Status")]
        self.history = History()
        self.positions: list[int] = []

    def show(self, history: History, query: str) -> None:
        self.beginResetModel()
        self.history = history
        newest_first = reversed(range(len(history.made)))
        self.positions = [at for at in newest_first if query.casefold() in history.made[at].label.casefold()]
        self.count = len(self.positions)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        position = self.positions[row]
        decision = self.history.made[position]
        if column == MADE:
            made = QDateTime.fromString(decision.made, Qt.DateFormat.ISODate).toLocalTime()
            return QLocale().toString(made, "d MMM yyyy, HH:mm")
        if column == STANDING:
            return self.tr("Taken back") if decision.id in self.history.withdrawn else self.tr("Stands")
        return decision.label


class HistoryDialog(QDialog):
    def __init__(self, recorder: Recorder, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("History"))
        self.resize(720, 460)
        self._recorder = recorder
        self.search = QLineEdit(placeholderText=self.tr("Search the decisions"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.model = _HistoryTable()
        self.table = text_view(self.tr("Decisions, newest first"), self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setSectionResizeMode(DECISION, QHeaderView.ResizeMode.Stretch)
        self.table.setColumnWidth(MADE, self.fontMetrics().horizontalAdvance("28 May 2000, 00:00") + 24)
        self._hint = look.plain_label(role="muted", wrap=True)
        self.take_back = look.button(
            self.tr("&Take back"), self.tr("Withdraw this decision and keep the later ones")
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton(self.take_back, QDialogButtonBox.ButtonRole.ActionRole)
        self.take_back.setAutoDefault(False)
        layout = QVBoxLayout(self)
        for widget in (self.search, self.table, self._hint, buttons):
            layout.addWidget(widget)
        buttons.rejected.connect(self.reject)
        self.take_back.clicked.connect(self._take_back)
        self.search.textChanged.connect(self._refresh)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        recorder.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        history = self._recorder.history
        self.model.show(history, self.search.text().strip())
        self._hint.setText(
            self.tr("Select a decision to take it back. The later ones stand.")
            if history.done
            else self.tr("No decisions yet. Each one that you make is listed here.")
        )
        self._enable()

    def _selected(self) -> int | None:
        return next((self.model.positions[row] for row in selected_rows(self.table)), None)

    def _enable(self) -> None:
        position = self._selected()
        self.take_back.setEnabled(
            position is not None and self.model.history.made[position].id not in self.model.history.withdrawn
        )

    def _take_back(self) -> None:
        if (position := self._selected()) is not None:
            self._recorder.decide(take_back(self.model.history.made[position]))
            self._refresh()
