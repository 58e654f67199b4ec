"""Decisions from elsewhere that contradict the project's own: both sides of each, to be chosen singly."""

from functools import partial

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.core.review.conflicts import OfferedDecisions, Side
from namefold.core.sheets.sheet import one_line
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, selected_rows, text_view

CHOICE, ABOUT, OURS, THEIRS = range(4)
_LOST_SHOWN = 5


def lost_in_words(offer: OfferedDecisions) -> str:
    text = QCoreApplication.translate(
        "Conflicts",
        "The two copies have different versions of the spreadsheet. Decisions that cannot follow: {0:,}.",
    )
    shown = [one_line(line, 200) for line in offer.lost[:_LOST_SHOWN]]
    return "\n".join([text.format(len(offer.lost)), *shown, *["…"] * (len(offer.lost) > len(shown))])


class _Table(TextTable):
    def __init__(self, offer: OfferedDecisions) -> None:
        super().__init__()
        self.headers = [self.tr("Chosen"), self.tr("About"), self.tr("Yours"), self.tr("Theirs")]
        self.conflicts, self.count = offer.conflicts, len(offer.conflicts)
        self.take_theirs: list[bool | None] = [None] * self.count
        self._icons = {True: look.icon("waiting", "muted"), False: look.icon("same", "good")}

    def choose(self, rows: list[int], theirs: bool) -> None:
        for row in rows:
            self.take_theirs[row] = theirs
        self.dataChanged.emit(self.index(0, CHOICE), self.index(self.count - 1, CHOICE))

    def text(self, row: int, column: int) -> str:
        conflict, theirs = self.conflicts[row], self.take_theirs[row]
        if column == CHOICE:
            return self.tr("Not yet") if theirs is None else self.headers[THEIRS if theirs else OURS]
        return (conflict.about, conflict.ours.text, conflict.theirs.text)[column - ABOUT]

    def icon(self, row: int, column: int) -> QIcon | None:
        return self._icons[self.take_theirs[row] is None] if column == CHOICE else None


class _Card(QFrame):
    def __init__(self, title: str, answer: str, tip: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.text = look.plain_label(wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setMinimumHeight(self.fontMetrics().height() * 4)
        self.by = look.plain_label(role="muted", wrap=True)
        self.button = look.button(answer, tip)
        self.button.setAutoDefault(False)
        layout = QVBoxLayout(self)
        layout.addWidget(look.plain_label(title, "heading", wrap=True))
        layout.addWidget(self.text, 1)
        layout.addWidget(self.by)
        layout.addWidget(self.button, 0, Qt.AlignmentFlag.AlignLeft)

    def show_side(self, side: Side) -> None:
        self.text.setText(one_line(side.text, 320))
        self.text.setToolTip(look.plain_tip(side.text))
        self.by.setText(", ".join(filter(None, (one_line(side.author), look.when(side.made)))))


class ConflictsDialog(QDialog):
    def __init__(self, offer: OfferedDecisions, file: str, parent: QWidget) -> None:
        super().__init__(parent)
        tr = self.tr
        self.setWindowTitle(tr("Bring in {0}").format(one_line(file)))
        self.resize(1000, 580)
        self.model = _Table(offer)
        self.table = text_view(tr("Conflicts"), self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        for column in (ABOUT, OURS, THEIRS):
            self.table.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.about = look.plain_label(role="heading", wrap=True)
        self.ours = _Card(tr("Yours"), tr("Keep &mine"), tr("Let your decision stand in this conflict"))
        self.theirs = _Card(
            tr("Theirs, in {0}").format(one_line(file)),
            tr("Take &theirs"),
            tr("Let theirs win this conflict"),
        )
        self.left = look.plain_label(role="muted")
        self.rest = look.button(tr("Keep mine for the &rest"), tr("Settle every open conflict your way"))
        self.rest.setAutoDefault(False)
        self.go = look.button(
            tr("&Bring in"), tr("Add their decisions. Undo takes them all back"), primary=True
        )
        self._lay_out(offer)
        self.table.selectionModel().selectionChanged.connect(self._show_current)
        self.ours.button.clicked.connect(partial(self._choose, theirs=False))
        self.theirs.button.clicked.connect(partial(self._choose, theirs=True))
        self.rest.clicked.connect(self._keep_the_rest)
        self.table.selectRow(0)
        self._count()

    @property
    def take_theirs(self) -> list[bool]:
        return [bool(each) for each in self.model.take_theirs]

    @property
    def _open(self) -> list[int]:
        return [row for row, theirs in enumerate(self.model.take_theirs) if theirs is None]

    @property
    def _current(self) -> int:
        return next(iter(selected_rows(self.table)), max(self.table.currentIndex().row(), 0))

    def _lay_out(self, offer: OfferedDecisions) -> None:
        text = self.tr(
            "New decisions: {0:,}. Conflicts with yours: {1:,}. Choose a side in each; the rest is added."
        )
        cards = QHBoxLayout()
        cards.addWidget(self.ours, 1)
        cards.addWidget(self.theirs, 1)
        buttons = look.dialog_buttons(self, self.go)
        foot = QHBoxLayout()
        foot.addWidget(self.rest)
        foot.addWidget(self.left, 1)
        foot.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.setSpacing(look.SPACING)
        layout.addWidget(look.plain_label(text.format(offer.count, len(offer.conflicts)), wrap=True))
        if offer.lost:
            layout.addWidget(look.plain_label(lost_in_words(offer), "notice", wrap=True))
        layout.addWidget(self.table, 1)
        layout.addWidget(self.about)
        layout.addLayout(cards)
        layout.addLayout(foot)
        self.go.setDefault(True)

    def _show_current(self) -> None:
        conflict = self.model.conflicts[self._current]
        self.about.setText(one_line(conflict.about, 200))
        self.ours.show_side(conflict.ours)
        self.theirs.show_side(conflict.theirs)

    def _choose(self, *, theirs: bool) -> None:
        row = self._current
        self.model.choose([row], theirs)
        if waiting := self._open:
            self.table.selectRow(next((each for each in waiting if each > row), waiting[0]))
        self._count()

    def _keep_the_rest(self) -> None:
        self.model.choose(self._open, theirs=False)
        self._count()

    def _count(self) -> None:
        left = len(self._open)
        self.left.setText(self.tr("Still to choose: {0:,}").format(left) if left else "")
        self.rest.setEnabled(left > 0)
        self.go.setEnabled(left == 0)
