"""The Couples tab: each couple with their marriage and children."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QLineEdit, QSplitter, QTableView, QVBoxLayout, QWidget

from namefold.core.base.plurals import counted
from namefold.core.dates.years import year_span
from namefold.core.names.folding import fold
from namefold.core.review.couples import Couple, Relative, find_couples
from namefold.core.review.state import State
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.widgets.tables import TextTable, selected_rows, text_view
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs


class _CoupleTable(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self.headers = [
            self.tr("Husband"),
            self.tr("Wife"),
            self.tr("Married"),
            self.tr("Years"),
            self.tr("Children"),
        ]
        self.numeric = frozenset({4})
        self.couples: list[Couple] = []

    def show(self, couples: list[Couple]) -> None:
        self.beginResetModel()
        self.couples, self.count = couples, len(couples)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        couple = self.couples[row]
        names = (each.name if each else self.tr("not named") for each in (couple.husband, couple.wife))
        years = year_span(*couple.years) if any(couple.years) else ""
        return (*names, couple.marriage.date if couple.marriage else "", years, str(len(couple.children)))[
            column
        ]


class _MemberTable(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self.headers = ["", self.tr("Name"), self.tr("Born"), self.tr("Baptised"), self.tr("Abode")]
        self.members: list[tuple[str, Relative]] = []

    def show(self, couple: Couple | None) -> None:
        self.beginResetModel()
        self.members = []
        if couple:
            two = (self.tr("Husband"), couple.husband), (self.tr("Wife"), couple.wife)
            self.members = [(word, each) for word, each in two if each]
            self.members += [(self.tr("Child"), child) for child in couple.children]
        self.count = len(self.members)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        word, member = self.members[row]
        baptism = (member.baptism.date, member.baptism.abode) if member.baptism else ("", "")
        return (word, member.name, member.born, *baptism)[column]

    def tip(self, row: int, column: int) -> str:
        baptism = self.members[row][1].baptism
        return baptism.source if baptism and column > 1 else self.text(row, column)


class CouplesTab(QWidget):
    export_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        tr, add = self.tr, partial(action, self)
        self._document, self.jobs = document, Jobs(self)
        self._state: State | None = None
        self._all: list[tuple[str, Couple]] = []
        """Each with the text that is searched."""
        self.search = QLineEdit(placeholderText=tr("Search the names"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.listed, self.members = _CoupleTable(), _MemberTable()
        self.table, self.member_table = (
            text_view(tr("Couples"), self.listed),
            text_view(tr("Family"), self.members),
        )
        self.count, self.said = look.plain_label(role="muted"), look.plain_label(role="muted", wrap=True)
        self.title = look.plain_label(role="heading", wrap=True)
        tip = tr("See this person’s rows, to split or merge them. The families follow.")
        self.visit = add(tr("Show in &Names"), tip, "B", self._visit)
        tip = tr("Save a table with a row for each couple")
        self.save = add(
            tr("&Export the families…"), tip, "T", lambda: self.export_wanted.emit("families"), "export"
        )
        find = add(tr("&Find"), tr("Search the names"), QKeySequence.StandardKey.Find, self.search.setFocus)
        self.actions_for_menu: list[QAction | None] = [self.visit, self.save, None, find]
        self._lay_out()
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self.table.setFocus)
        self.table.selectionModel().selectionChanged.connect(self._show_couple)
        self.member_table.activated.connect(self._visit)
        self.jobs.failed.connect(document.jobs.failed)
        document.changed.connect(self._refresh)
        self.setFocusProxy(self.table)
        self._show_couple()

    @property
    def couple(self) -> Couple | None:
        return self.listed.couples[rows[0]] if (rows := selected_rows(self.table)) else None

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _lay_out(self) -> None:
        width = self.fontMetrics().averageCharWidth()
        for view, stretched, widths in (
            (self.table, (0, 1), {2: 17, 3: 14, 4: 14}),
            (self.member_table, (1,), {0: 12, 2: 17, 3: 17, 4: 17}),
        ):
            view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
            view.horizontalHeader().setStretchLastSection(False)
            for column in stretched:
                view.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
            for column, letters in widths.items():
                view.setColumnWidth(column, letters * width)
        buttons = QHBoxLayout()
        buttons.addWidget(button_for(self.visit, self.tr("Show in Names")))
        buttons.addStretch()
        buttons.addWidget(button_for(self.save, self.tr("Export the families…")))
        across = QSplitter(childrenCollapsible=False, handleWidth=look.MARGIN)
        for widgets in ((self.search, self.table, self.count), (self.title, self.said, self.member_table)):
            across.addWidget(side := QWidget())
            inner = QVBoxLayout(side)
            inner.setContentsMargins(0, 0, 0, 0)
            for widget in widgets:
                inner.addWidget(widget)
        inner.addLayout(buttons)
        across.setSizes([640, 600])
        self.splitters = {"across": across}
        QVBoxLayout(self).addWidget(across)

    def _refresh(self) -> None:
        state = self._document.state
        if not self.isVisible() or state is self._state:
            return

        def finish(found: list[tuple[str, Couple]]) -> None:
            self._state, self._all = state, found
            self._list()

        self.jobs.start(
            lambda progress: [(_words(each), each) for each in find_couples(state, progress)], finish
        )

    def _list(self) -> None:
        words, before = fold(self.search.text()).split(), self.couple
        couples = [couple for text, couple in self._all if all(word in text for word in words)]
        self.listed.show(couples)
        wanted = {*before.mentions} if before else set()
        self.table.selectRow(next((at for at, c in enumerate(couples) if wanted.intersection(c.mentions)), 0))
        married = sum(each.marriage is not None for each in couples)
        self.count.setText(
            self.tr("{0}, {1:,} with their marriage.").format(
                counted(len(couples), "family", "families"), married
            )
        )
        self._show_couple()

    def _show_couple(self) -> None:
        self.members.show(couple := self.couple)
        self.visit.setEnabled(couple is not None)
        if couple is None:
            self.title.setText(self.tr("No family is shown"))
            self.said.setText(self.tr("Search for fewer words.") if self.search.text() else "")
            return
        self.title.setText(self.tr(" and ").join(each.name for each in (couple.husband, couple.wife) if each))
        said = [self.tr("No marriage of theirs was found.")]
        if couple.marriage:
            said = [self.tr("Married {0} ({1}).").format(couple.marriage.date, couple.marriage.source)]
        if couple.wife and couple.wife.later_name:
            said.append(self.tr("She is later called {0}.").format(couple.wife.later_name))
        self.said.setText(" ".join(said))

    def _visit(self) -> None:
        if self.members.members and self._state is self._document.state:
            row = next(iter(selected_rows(self.member_table)), 0)
            self._document.show_in("names", [self.members.members[row][1].mention])


def _words(couple: Couple) -> str:
    people: Sequence[Relative | None] = (couple.husband, couple.wife, *couple.children)
    return fold(" ".join(f"{each.name} {each.later_name}" for each in people if each))
