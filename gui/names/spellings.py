"""The spellings of the current group, each with its rows, its years and why it is there."""

from dataclasses import replace
from itertools import accumulate

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, QTimer, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import (
    QVBoxLayout,
    QWidget,
)

from namefold.core.matching.explaining import Reason
from namefold.core.review.close_up import Evidence
from namefold.gui.names.wording import span_of
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import CellPainter, TextTable, selected_rows, text_view

SPELLING, ROWS, YEARS, WHY = range(4)


class SpellingTable(TextTable):
    evidence: Evidence

    def __init__(self) -> None:
        super().__init__()
        self.headers = [self.tr("Spelling"), self.tr("Rows"), self.tr("Years"), self.tr("Why it is here")]
        self.numeric = frozenset((ROWS,))
        self._reasons: dict[int, Reason | None] = {}
        self._accepted, self._new = look.icon("same", "good"), look.icon("add", "accent")
        self._partly_accepted = False
        self._asked: dict[int, None] = {}
        self._soon = QTimer(self, interval=1)
        self._soon.timeout.connect(self._explain_next)

    def show(self, evidence: Evidence) -> None:
        self.beginResetModel()
        self.evidence, self.count, self._reasons, self._asked = evidence, len(evidence.spellings), {}, {}
        self._partly_accepted = bool((evidence.state.rulings.bond[evidence.mentions] >= 0).any())
        self.endResetModel()

    def reason(self, row: int) -> Reason | None:
        """None until it has been worked out. That comes a moment later, so the group is on screen first."""
        if row not in self._reasons:
            self._asked[row] = None
            if not self._soon.isActive():
                self._soon.start()
        return self._reasons.get(row)

    def _explain_next(self) -> None:
        if not self._asked:
            self._soon.stop()
            return
        row = next(iter(self._asked))
        del self._asked[row]
        link = self.evidence.link_to_explain(self.evidence.spellings[row])
        reason = self.evidence.reason(link) if link else None
        if link and reason and link.a != self.evidence.best:
            text = self.tr("{0} (like “{1}”)").format(reason.text, self.evidence.text(link.a))
            reason = replace(reason, text=text)
        self._reasons[row] = reason
        for column in (SPELLING, WHY):
            self.dataChanged.emit(self.index(row, column), self.index(row, column))

    def text(self, row: int, column: int) -> str:
        evidence = self.evidence
        spelling = evidence.spellings[row]
        if column == SPELLING:
            return evidence.text(spelling)
        if column == ROWS:
            return f"{len(evidence.mentions_of[spelling]):,}"
        if column == YEARS:
            return span_of(evidence.years(evidence.mentions_of[spelling]))
        if spelling == evidence.best:
            return self.tr("The best form") if self.count > 1 else self.tr("The only spelling")
        if reason := self.reason(row):
            return reason.text
        if row not in self._reasons:
            return ""
        if evidence.is_bound(spelling):
            return self.tr("Your decision")
        if evidence.group in evidence.state.groups.matches:
            return self.tr("Matches the same authority entry")
        return self.tr("Linked through other spellings")

    def tip(self, row: int, column: int) -> str:
        text = self.text(row, column)
        if column != SPELLING or not self._partly_accepted:
            return text
        bound = self.icon(row, column) is self._accepted
        return f"{text}\n" + (self.tr("You accepted this spelling") if bound else self.tr("Newly proposed"))

    def icon(self, row: int, column: int) -> QIcon | None:
        if column != SPELLING or not self._partly_accepted:
            return None
        return self._accepted if self.evidence.is_bound(self.evidence.spellings[row]) else self._new


class _MarkedLetters(CellPainter):
    """Paints a spelling with the letters that differ marked. It uses no markup, so text stays text."""

    _model: SpellingTable

    def paint_text(self, painter: QPainter, area: QRect, text: str, row: int) -> None:
        marked = QTextCharFormat()
        marked.setBackground(QColor(look.colours().mark))
        marked.setFontUnderline(True)
        # Qt counts in UTF-16 units.
        offsets = [0, *accumulate(1 + (ord(letter) > 0xFFFF) for letter in text)]
        reason, ranges = self._model.reason(row), []
        for start, end in reason.marks_a if reason else ():
            if start < len(text):
                each = QTextLayout.FormatRange()
                each.start, each.format = offsets[start], marked
                each.length = offsets[min(end, len(text))] - each.start
                ranges.append(each)
        layout = QTextLayout(text, painter.font())
        layout.setFormats(ranges)
        layout.beginLayout()
        line = layout.createLine()
        line.setNumColumns(offsets[-1])
        layout.endLayout()
        painter.save()
        painter.setClipRect(area)
        corner = area.toRectF().topLeft()
        corner.setY(corner.y() + (area.height() - line.height()) / 2)
        corner.setX(corner.x() - line.naturalTextRect().left())
        layout.draw(painter, corner)
        painter.restore()


class SpellingList(QWidget):
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.model = SpellingTable()
        self.table = text_view(self.tr("Spellings of this group"), self.model)
        self.table.setItemDelegateForColumn(SPELLING, _MarkedLetters(self.model, self.table))
        self.table.selectionModel().selectionChanged.connect(self.selection_changed)
        header, width = self.table.horizontalHeader(), self.fontMetrics().horizontalAdvance
        header.resizeSection(ROWS, width("9,999") + 24)
        header.resizeSection(YEARS, width("1590–1640") + 14)
        header.resizeSection(WHY, 150)
        header.setStretchLastSection(True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table)

    @property
    def selected(self) -> list[int]:
        return [self.model.evidence.spellings[row] for row in selected_rows(self.table)]

    def show_evidence(self, evidence: Evidence) -> None:
        self.model.show(evidence)
        self.table.setColumnHidden(YEARS, not evidence.state.groups.spans.first[evidence.group])
        width = self.fontMetrics().horizontalAdvance
        # A long spelling is shown whole, even if that takes a scroll bar: it may differ only at its end.
        widths = sorted(width(evidence.text(spelling)[:150]) for spelling in evidence.spellings[:8])
        self.table.setColumnWidth(SPELLING, max(widths[len(widths) // 2], min(widths[-1], 200), 110) + 32)

    def select(self, spellings: list[int]) -> None:
        selection = QItemSelection()
        for spelling in spellings:
            index = self.model.index(self.model.evidence.spellings.index(spelling), SPELLING)
            selection.select(index, index)
            self.table.scrollTo(index)
        flags = QItemSelectionModel.SelectionFlag
        self.table.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
