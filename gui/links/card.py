"""One row of the first file beside its candidates in the second, and the reasons for the one chosen."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QVBoxLayout, QWidget

from namefold.core.review.links.comparing import Line, link_reasons, side_by_side
from namefold.core.review.links.listing import with_words
from namefold.core.review.links.standing import RowLinks
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.links.tables import SideBySide, percent
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import text_view
from namefold.gui.work.jobs import Jobs

_MOST_RIVALS, _MOST_FOUND = 5, 30
_BEFORE_CANDIDATES = 2
_WORTH_SHOWING = 0.005


class LinkCard(QWidget):
    chosen_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.jobs, self.model = Jobs(self), SideBySide()
        self.candidates: list[int] = []
        self.folded: list[str] = []
        """The field's spellings, for the search."""
        self._shown: tuple[State, RowLinks, int, bool] | None = None
        self.title = look.plain_label(role="heading", wrap=True)
        self.said, self.why = look.plain_label(role="muted", wrap=True), look.plain_label(wrap=True)
        self.table = text_view(self.tr("The row and its candidates"), self.model)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectColumns)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setStretchLastSection(False)
        self.search = QLineEdit(placeholderText=self.tr("Not among these? Search the second file by name"))
        self.search.setClearButtonEnabled(True)
        self.search.setAccessibleName(self.tr("Search the second file"))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.title, self.said, self.table, self.why, self.search):
            layout.addWidget(widget, int(widget is self.table))
        self.table.selectionModel().selectionChanged.connect(self._explain)
        self.search.textEdited.connect(self._fill)
        self.search.returnPressed.connect(self.table.setFocus)

    @property
    def chosen(self) -> int | None:
        selected = self.table.selectionModel().selectedIndexes()
        at = selected[0].column() - _BEFORE_CANDIDATES if selected else -1
        return self.candidates[at] if at >= 0 else None

    def show_row(self, state: State, links: RowLinks, mention: int, blind: bool) -> None:
        """If `blind`, the candidates are in the file's order, with no chances and none chosen."""
        if not self._shown or self._shown[2] != mention:
            self.search.clear()
        self._shown = state, links, mention, blind
        self._fill()

    def show_nothing(self, title: str, said: str) -> None:
        self._shown, self.candidates = None, []
        self.model.show([], [])
        self.title.setText(title)
        self.said.setText(said)
        self.search.setEnabled(False)
        self._explain()

    def step(self, by: int) -> None:
        if self.candidates:
            at = -1 if self.chosen is None else self.candidates.index(self.chosen) + by
            self.choose(at % len(self.candidates) if self.chosen is not None else 0)

    def choose(self, at: int) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.table.selectionModel().setCurrentIndex(
            self.model.index(0, at + _BEFORE_CANDIDATES), flags.ClearAndSelect | flags.Columns
        )

    def _fill(self) -> None:
        if not self._shown:
            return
        state, links, mention, blind = self._shown
        catalogue, chances = state.catalogue, dict(links.rivals(mention))
        rivals = [*chances][:_MOST_RIVALS]
        self.candidates = (
            sorted(rivals)
            if blind
            else [*filter(lambda c: chances[c] >= _WORTH_SHOWING, rivals)] or rivals[:1]
        )
        if searching := self.search.text().strip():
            theirs = np.arange(len(links.partner), len(catalogue.ids))
            self.candidates = with_words(theirs, catalogue.mentions.spelling, self.folded, searching)[
                :_MOST_FOUND
            ].tolist()
        lines = side_by_side(links, mention, self.candidates)
        if not blind:
            lines[:0] = self._standing(links, mention, chances)
        first, second = (one_line(batch.sheet.source.name, 30) for batch in catalogue.batches)
        numbers = [catalogue.row_number(each) for each in (mention, *self.candidates)]
        headers = [
            self.tr("This row, {0}").format(numbers[0]),
            *(self.tr("Their row {0}").format(n) for n in numbers[1:]),
        ]
        self.model.show(headers, lines)
        self._size(lines)
        name = one_line(catalogue.mentions.spellings[catalogue.mentions.spelling[mention]])
        self.title.setText(self.tr("Which row is {0}?").format(name))
        said = self.tr("A row of {0}, beside its candidates in {1}. Choose one with the arrow keys.")
        if not self.candidates:
            said = (
                self.tr("No row of {1} has those words.")
                if searching
                else self.tr("No row of {1} is left that is like it.")
            )
        self.said.setText(said.format(first, second))
        self.search.setEnabled(True)
        if self.candidates and not blind:
            self.choose(0)
        self._explain()

    def _standing(self, links: RowLinks, mention: int, chances: dict[int, float]) -> list[Line]:
        def words(other: int) -> str:
            if links.partner[mention] == other:
                return (
                    self.tr("your link")
                    if links.confirmed[mention]
                    else self.tr("{0}, linked").format(percent(chances[other]))
                )
            chance = percent(chances.get(other, 0))
            holders = np.flatnonzero(links.partner == other)
            if len(holders) and links.catalogue.batches[0].once:
                return self.tr("{0}, row {1} has it").format(
                    chance, links.catalogue.row_number(int(holders[0]))
                )
            return chance

        return [Line(self.tr("Chance"), ["", *map(words, self.candidates)])]

    def _size(self, lines: list[Line]) -> None:
        metrics, header = self.fontMetrics(), self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        for column in range(self.model.columnCount()):
            texts = (
                part
                for row in range(len(lines))
                for part in self.model.line(row, column)[:36].split("\u2028")
            )
            widest = max(map(metrics.horizontalAdvance, (*texts, self.model.headers[column])))
            header.resizeSection(column, widest + 2 * look.MARGIN)
        usual = self.table.verticalHeader().defaultSectionSize()
        for row, line in enumerate(lines):
            self.table.setRowHeight(
                row, usual + metrics.lineSpacing() * max(c.count("\u2028") for c in line.cells)
            )

    def _explain(self) -> None:
        self.jobs.cancel()
        self.why.clear()
        self.chosen_changed.emit()
        if not self._shown or self._shown[3] or (other := self.chosen) is None or not self._shown[0].linked:
            return
        state, links, mention, _ = self._shown
        self.jobs.start(lambda progress: link_reasons(state.judge, links, mention, other), self._show_reasons)

    def _show_reasons(self, found: list[tuple[str, float]]) -> None:
        sides = (self.tr("For: {0}."), True), (self.tr("Against: {0}."), False)
        said = (
            (words, [text for text, weight in found if (weight > 0) == speaks_for])
            for words, speaks_for in sides
        )
        self.why.setText("\n".join(words.format("; ".join(texts[:4])) for words, texts in said if texts))
