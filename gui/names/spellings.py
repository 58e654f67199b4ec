"""The spellings of the current group, folded, each with its chance and the reason that it is there."""

import time
from dataclasses import dataclass, replace
from itertools import accumulate

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QIcon, QKeySequence, QPainter, QPen, QShortcut, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QVBoxLayout, QWidget

from namefold.core.matching.explaining import Reason
from namefold.core.review.close_up import CloseUp
from namefold.core.review.folds import Fold
from namefold.core.review.rulings import Seen
from namefold.gui.names.wording import per_cent, span_of
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import CellPainter, TextTable, selected_rows, text_view

SPELLING, FOLDED, ROWS, YEARS, CHANCE, WHY = range(6)
_INDENT = 18
_EXPLAINING_SECONDS = 0.015


@dataclass(frozen=True)
class SpellingLine:
    """A fold, or with `inner` one spelling of a fold that has been opened."""

    fold: Fold
    inner: bool = False


class SpellingTable(TextTable):
    close_up: CloseUp

    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self.headers = [tr("Spelling"), "", tr("Rows"), tr("Years"), tr("Chance"), tr("Why it is here")]
        self.numeric = frozenset((ROWS, CHANCE))
        self.lines: list[SpellingLine] = []
        self.opened: set[int] = set()
        self._reasons: dict[int, Reason | None] = {}
        self._icons = {Seen.SINGLY: look.icon("same", "good"), Seen.IN_BULK: look.icon("same", "muted")}
        self._doubtful, self._blank = look.icon("unsure", "warning"), look.icon("blank")
        self._asked: dict[int, None] = {}
        self._soon = QTimer(self, interval=1)
        self._soon.timeout.connect(self._explain_next)

    def show(self, close_up: CloseUp | None, opened: set[int]) -> None:
        """`opened` holds the best spellings of the folds to list in full."""
        self.beginResetModel()
        self.lines, self.opened, self._reasons, self._asked = [], opened, {}, {}
        if close_up:
            self.close_up = close_up
            for fold in close_up.folds:
                self.lines.append(SpellingLine(fold))
                if fold.spelling in opened and len(fold.spellings) > 1:
                    self.lines += [SpellingLine(one, inner=True) for one in close_up.unfolded(fold)]
        self.count = len(self.lines)
        self.endResetModel()

    def reason(self, row: int) -> Reason | None:
        """None until it has been worked out. That comes a moment later, so the group is on screen first."""
        if row not in self._reasons:
            self._asked[row] = None
            if not self._soon.isActive():
                self._soon.start()
        return self._reasons.get(row)

    def _explain_next(self) -> None:
        """As many as can be had without holding up a key."""
        until = time.monotonic() + _EXPLAINING_SECONDS
        while self._asked and time.monotonic() < until:
            self._explain(next(iter(self._asked)))
        if not self._asked:
            self._soon.stop()

    def _explain(self, row: int) -> None:
        del self._asked[row]
        close_up, line = self.close_up, self.lines[row]
        link = close_up.link_to_explain(line.fold.spelling)
        reason = close_up.reason(link) if link else close_up.initials_reason(line.fold.spelling)
        if link and reason and link.a != close_up.best and not line.inner:
            text = self.tr("{0} (like “{1}”)").format(reason.text, close_up.text(link.a))
            reason = replace(reason, text=text)
        self._reasons[row] = reason
        for column in (SPELLING, WHY):
            self.dataChanged.emit(self.index(row, column), self.index(row, column))

    def text(self, row: int, column: int) -> str:
        close_up, fold = self.close_up, self.lines[row].fold
        if column == SPELLING:
            return close_up.text(fold.spelling)
        if column == FOLDED:
            return f"+{len(fold.spellings) - 1:,}" if len(fold.spellings) > 1 else ""
        if column == ROWS:
            return f"{len(fold.mentions):,}"
        if column == YEARS:
            return span_of(close_up.years(fold.mentions))
        if column == CHANCE:
            judged = {Seen.SINGLY: self.tr("checked"), Seen.IN_BULK: self.tr("in bulk")}
            return judged.get(fold.seen) or ("" if fold.spelling == close_up.best else per_cent(fold.chance))
        return self._why(row)

    def _why(self, row: int) -> str:
        close_up, spelling = self.close_up, self.lines[row].fold.spelling
        if spelling == close_up.best:
            return self.tr("The best form") if len(close_up.mentions_of) > 1 else self.tr("The only spelling")
        if reason := self.reason(row):
            return reason.text
        if row not in self._reasons:
            return ""
        if close_up.is_bound(spelling):
            return self.tr("Your decision")
        if not close_up.linked:
            return self.tr("Working it out…")
        if close_up.group in close_up.state.groups.matches:
            return self.tr("Matches the same authority entry")
        return self.tr("Linked through other spellings")

    def tip(self, row: int, column: int) -> str:
        fold = self.lines[row].fold
        if column in (SPELLING, FOLDED) and len(fold.spellings) > 1:
            hint = self.tr(
                "These differ only in punctuation, capitals or surrounding words. Space opens them."
            )
            return "\n".join((hint, *map(self.close_up.text, fold.spellings[:12])))
        if column == CHANCE:
            return {
                Seen.SINGLY: self.tr("You said that this belongs here"),
                Seen.IN_BULK: self.tr("Accepted with many other groups, and not looked at singly"),
                Seen.NEVER: self.tr("The chance that this belongs here. Nobody has checked it"),
            }[fold.seen]
        return self.text(row, column)

    def icon(self, row: int, column: int) -> QIcon | None:
        if column != SPELLING:
            return None
        fold = self.lines[row].fold
        return self._icons.get(fold.seen, self._doubtful if self.close_up.is_doubtful(fold) else self._blank)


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
        line, font = self._model.lines[row], painter.font()
        layout = QTextLayout(text, font)
        layout.setFormats(ranges)
        layout.beginLayout()
        laid = layout.createLine()
        laid.setNumColumns(offsets[-1])
        layout.endLayout()
        painter.save()
        painter.setClipRect(area)
        corner = area.toRectF().topLeft()
        corner.setY(corner.y() + (area.height() - laid.height()) / 2)
        corner.setX(corner.x() - laid.naturalTextRect().left() + _INDENT * line.inner)
        layout.draw(painter, corner)
        painter.restore()


class _Opener(CellPainter):
    """Paints the number of spellings that a line folds away, after an arrow that shows if it is open."""

    _model: SpellingTable

    def paint_text(self, painter: QPainter, area: QRect, text: str, row: int) -> None:
        if not text:
            return
        is_open = self._model.lines[row].fold.spelling in self._model.opened
        arrow = ((-4, -2), (0, 2), (4, -2)) if is_open else ((-2, -4), (2, 0), (-2, 4))
        middle = QPointF(area.left() + 4, area.center().y() + 1)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(look.colours().accent), 1.5))
        painter.drawPolyline([middle + QPointF(*point) for point in arrow])
        super().paint_text(painter, area.adjusted(12, 0, 4, 0), text, row)
        painter.restore()


class SpellingList(QWidget):
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.model = SpellingTable()
        self.table = table = text_view(self.tr("Spellings of this group"), self.model)
        table.setItemDelegateForColumn(SPELLING, _MarkedLetters(self.model, table))
        table.setItemDelegateForColumn(FOLDED, _Opener(self.model, table))
        table.selectionModel().selectionChanged.connect(self.selection_changed)
        table.clicked.connect(
            lambda index: self._toggle_line(index.row()) if index.column() == FOLDED else None
        )
        QShortcut(
            QKeySequence(Qt.Key.Key_Space),
            table,
            lambda: self._toggle_line(table.currentIndex().row()),
            context=Qt.ShortcutContext.WidgetShortcut,
        )
        header, width = table.horizontalHeader(), self.fontMetrics().horizontalAdvance
        header.resizeSection(FOLDED, width("+99") + 24)
        header.resizeSection(ROWS, width("9,999") + 22)
        header.resizeSection(YEARS, width("1590–1640") + 12)
        header.resizeSection(CHANCE, width(self.tr("checked")) + 22)
        header.resizeSection(WHY, 120)
        header.setStretchLastSection(True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(table)

    @property
    def selected(self) -> list[int]:
        """A fold's line stands for all its spellings."""
        return list(dict.fromkeys(one for line in self._selected_lines for one in line.fold.spellings))

    @property
    def only_selected(self) -> int | None:
        """The spelling that the line shows, if just one is selected."""
        lines = self._selected_lines
        return lines[0].fold.spelling if len(lines) == 1 else None

    @property
    def _selected_lines(self) -> list[SpellingLine]:
        return [self.model.lines[row] for row in selected_rows(self.table)]

    def show_group(self, close_up: CloseUp | None, *, again: bool = False) -> None:
        """With `again`, it is the group that was shown before, and what was selected or open stays so."""
        selected, scrolled = self.selected, self.table.verticalScrollBar().value()
        self.model.show(close_up, self.model.opened if again else set())
        if close_up is None:
            return
        self.table.setColumnHidden(YEARS, not close_up.state.groups.spans.first[close_up.group])
        self.table.setColumnHidden(FOLDED, len(close_up.folds) == len(close_up.mentions_of))
        width = self.fontMetrics().horizontalAdvance
        # A long spelling is shown whole, even if that takes a scroll bar: it may differ only at its end.
        lines = self.model.lines[:14]
        widths = sorted(
            width(close_up.text(each.fold.spelling)[:150]) + _INDENT * each.inner for each in lines
        )
        self.table.setColumnWidth(SPELLING, max(widths[len(widths) // 2], min(widths[-1], 230), 110) + 32)
        if again:
            self.select(selected)
            self.table.doItemsLayout()
            self.table.verticalScrollBar().setValue(scrolled)

    def toggle(self, spelling: int) -> None:
        """Open or close the fold of this spelling."""
        fold = self.model.close_up.fold_of[spelling]
        if len(fold.spellings) > 1:
            self.model.opened ^= {fold.spelling}
            self.show_group(self.model.close_up, again=True)
            self.table.selectRow(self.model.lines.index(SpellingLine(fold)))

    def _toggle_line(self, row: int) -> None:
        if row >= 0:
            self.toggle(self.model.lines[row].fold.spelling)

    def select(self, spellings: list[int]) -> None:
        selection, wanted = QItemSelection(), set(spellings)
        for row, line in enumerate(self.model.lines):
            if wanted.issuperset(line.fold.spellings):
                wanted.difference_update(line.fold.spellings)
                selection.select(index := self.model.index(row, SPELLING), index)
                self.table.scrollTo(index)
        flags = QItemSelectionModel.SelectionFlag
        self.table.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
