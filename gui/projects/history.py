"""The list of decisions and changes, with who made each and when. Any one can be taken back."""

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
from namefold.core.review.decisions import Decision
from namefold.core.review.history import LEARN, History
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, selected_rows, text_view
from namefold.gui.work.recorder import Recorder

DECISION, FIELD, WHO, WHEN, HOW, STANDING = range(6)
_OF_EVERY_FIELD = ("add batch", "update batch", "remove batch", "bring in", "themes")


class _HistoryTable(TextTable):
    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self.headers = [tr("Decision"), tr("Field"), tr("Who"), tr("When"), tr("How"), tr("Status")]
        self.history = History()
        self.decisions: list[Decision] = []
        self.fields: dict[str, str] = {}

    def show(self, history: History, fields: dict[str, str], query: str) -> None:
        self.beginResetModel()
        self.history, self.fields, query = history, fields, query.casefold()
        self.decisions = [
            each
            for each in reversed(history.made)
            if not query or query in f"{each.label} {each.author}".casefold()
        ]
        self.count = len(self.decisions)
        self.endResetModel()

    def stands(self, decision: Decision) -> bool:
        return decision.id not in self.history.withdrawn

    def text(self, row: int, column: int) -> str:
        decision = self.decisions[row]
        if column == FIELD:
            return "" if decision.verb in _OF_EVERY_FIELD else self.fields.get(decision.field_id, "")
        if column == WHO:
            return decision.author
        if column == WHEN:
            return look.when(decision.made)
        if column == HOW:
            if decision.verb == LEARN:
                return self.tr("By itself")
            return self.tr("In bulk") if decision.bulk or decision.brought else self.tr("Singly")
        if column == STANDING:
            return self.tr("Stands") if self.stands(decision) else self.tr("Taken back")
        return decision.label


class HistoryDialog(QDialog):
    def __init__(self, recorder: Recorder, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("History"))
        self.resize(980, 500)
        self._recorder = recorder
        self.search = QLineEdit(placeholderText=self.tr("Search the decisions and their authors"))
        self.search.setClearButtonEnabled(True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.model = _HistoryTable()
        self.table = text_view(self.tr("Decisions, newest first"), self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setSectionResizeMode(DECISION, QHeaderView.ResizeMode.Stretch)
        for column, letters in ((FIELD, 14), (WHO, 18), (WHEN, 22), (HOW, 11), (STANDING, 13)):
            self.table.setColumnWidth(column, self.fontMetrics().averageCharWidth() * letters)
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
        recorder.recorded.connect(self._follow)
        self._refresh()

    def _follow(self) -> None:
        if self._recorder.history is not self.model.history:
            self._refresh()

    def _refresh(self) -> None:
        history, workspace = self._recorder.history, self._recorder.workspace
        fields = {key: state.inputs.name for key, state in workspace.fields.items()} if workspace else {}
        self.model.show(history, fields, self.search.text().strip())
        self.table.setColumnHidden(FIELD, len(fields) < 2)
        self._hint.setText(
            self.tr("Select a decision, a setting or a batch to take it back. The later ones stand.")
            if history.done
            else self.tr("No decisions yet. Each one that you make is listed here.")
        )
        self._enable()

    def _selected(self) -> Decision | None:
        chosen = (self.model.decisions[row] for row in selected_rows(self.table))
        return next(filter(self.model.stands, chosen), None)

    def _enable(self) -> None:
        self.take_back.setEnabled(self._selected() is not None)

    def _take_back(self) -> None:
        if decision := self._selected():
            self.table.clearSelection()
            self._recorder.decide(take_back(decision))
