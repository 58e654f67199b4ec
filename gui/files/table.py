"""A sheet in a table view, with its changes marked. Cells are looked up only as they are painted."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from namefold.core.sheets.changes import Changes
from namefold.core.sheets.sheet import column_letter, one_line
from namefold.gui.files.marked_names import Mark, PreviewMarks, marked_width, paint_marked
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import Index, TextTable

_DISPLAY = Qt.ItemDataRole.DisplayRole.value
_BACKGROUND = Qt.ItemDataRole.BackgroundRole.value
_SPOKEN = Qt.ItemDataRole.AccessibleTextRole.value
BEFORE = Qt.ItemDataRole.UserRole.value

_SHOWN_LENGTH = 200
_MEASURED_ROWS = 40
_MEASURED_COLUMNS = 100


class SheetModel(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self._changes: Changes | None = None
        self._rows: Sequence[int] = ()
        self._origins: Mapping[int, int] = {}
        self._tags: Mapping[int, str] = {}
        self._marks: PreviewMarks | None = None

    def show(
        self,
        changes: Changes | None,
        rows: Sequence[int] | None = None,
        origins: Mapping[int, int] | None = None,
        marks: PreviewMarks | None = None,
    ) -> None:
        """Show all rows, or only `rows`. A column in `origins` is marked where it differs from that other."""
        self.beginResetModel()
        self._changes, self._origins, self._tags, self._marks = changes, origins or {}, {}, marks
        self._rows = range(changes.sheet.row_count if changes else 0) if rows is None else rows
        self.headers, self.count = list(changes.header if changes else ()), len(self._rows)
        self.endResetModel()

    def tag_columns(self, tags: Mapping[int, str]) -> None:
        """Tint these columns, and say above each header why."""
        self._tags = tags
        if self.headers and self.count:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.headers) - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(self.count - 1, len(self.headers) - 1))

    def text(self, row: int, column: int) -> str:
        return _shown(self.cell(row, column))

    def marks(self, row: int, column: int) -> Sequence[Mark]:
        return self._marks(self._rows, row, column) if self._marks else ()

    def tip(self, row: int, column: int) -> str:
        text, before = self.cell(row, column), self._before(row, column)
        if marks := self.marks(row, column):
            return "\n".join([text[:400], "", *(mark.line for mark in marks)])
        return text if before is None else self.tr("{0}\nWas: {1}").format(text[:400], before)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == BEFORE:
            return _shown(self._before(index.row(), index.column()) or "")
        if role == _SPOKEN:
            return self.tip(index.row(), index.column())[:1000]
        if role != _BACKGROUND:
            return super().data(index, role)
        if self._before(index.row(), index.column()) is not None:
            return QColor(look.colours().mark)
        if index.column() not in self._tags or (self._marks and index.column() in self._marks.cells):
            return None
        tint = QColor(look.colours().accent)
        tint.setAlpha(28)
        return tint

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY or self._changes is None:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._changes.sheet.row_number(self._rows[section])) if section < self.count else None
        tag = f" · {self._tags[section]}" if section in self._tags else ""
        return f"{column_letter(section)}{tag}\n{one_line(self.headers[section], _SHOWN_LENGTH)}"

    def cell(self, row: int, column: int) -> str:
        assert self._changes
        return self._changes.cell(self._rows[row], column)

    def _before(self, row: int, column: int) -> str | None:
        """What a changed cell takes the place of."""
        assert self._changes
        columns, at = self._changes.sheet.columns, self._rows[row]
        if column in self._origins:
            before, text = columns[self._origins[column]][at], self.cell(row, column)
            return before if text and text != before else None
        return columns[column][at] if at in self._changes.replaced.get(column, ()) else None


class ChangeDelegate(QStyledItemDelegate):
    """Follows a changed cell's text with the old one struck out, so that colour is not the only sign."""

    def __init__(self, model: SheetModel, view: QTableView) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if marks := self._model.marks(index.row(), index.column()):
            if option.state & QStyle.StateFlag.State_Selected:
                painter.fillRect(option.rect, look.colours().selection)
            text = self._model.cell(index.row(), index.column())
            paint_marked(painter, option.rect.adjusted(4, 0, -3, 0), option.font, text, marks)
            return
        super().paint(painter, option, index)
        if not (before := index.data(BEFORE)):
            return
        font = QFont(option.font)
        font.setStrikeOut(True)
        metrics = QFontMetrics(font)
        room = option.rect.adjusted(metrics.horizontalAdvance(index.data()) + 14, 0, -3, 0)
        painter.save()
        painter.setFont(font)
        painter.setPen(look.colours().text)
        painter.setOpacity(0.7)
        text = metrics.elidedText(before, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft, text)
        painter.restore()


def sheet_view(name: str, model: SheetModel) -> QTableView:
    view = look.table_view(name)
    model.setParent(view)
    view.setModel(model)
    view.setItemDelegate(ChangeDelegate(model, view))
    # Selecting a whole column of two million rows would stall the window.
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
    view.setCornerButtonEnabled(False)
    view.setShowGrid(True)
    view.setAlternatingRowColors(False)
    view.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    view.verticalHeader().setHighlightSections(False)
    view.verticalHeader().show()
    return view


def fit_columns(view: QTableView, reveal: int | None) -> None:
    """Size the columns by their first rows, old texts included, and bring one of them into view."""
    model, advance = view.model(), view.fontMetrics().horizontalAdvance
    em = advance("m")
    for column in range(min(model.columnCount(), _MEASURED_COLUMNS)):
        cells = [model.index(row, column) for row in range(min(model.rowCount(), _MEASURED_ROWS))]
        widths = [min(advance(c.data()), 22 * em) + min(advance(c.data(BEFORE)), 14 * em) for c in cells]
        if isinstance(model, SheetModel):
            marked = [(model.cell(c.row(), column), model.marks(c.row(), column)) for c in cells]
            room = max(view.viewport().width() - 10 * em, 22 * em)
            widths += [min(marked_width(view.font(), *each), room) for each in marked if each[1]]
        heading = map(advance, model.headerData(column, Qt.Orientation.Horizontal).split("\n"))
        view.setColumnWidth(column, max([min(max(heading), 22 * em), 4 * em, *widths]) + 2 * em)
    # The view learns how far it can scroll only on the next turn of the event loop.
    if reveal is not None:
        QTimer.singleShot(20, view, lambda: view.scrollTo(model.index(max(view.rowAt(0), 0), reveal)))


def _shown(text: str) -> str:
    return text[:_SHOWN_LENGTH].replace("\r\n", "\n").replace("\r", "\n").replace("\n", " ↵ ")
