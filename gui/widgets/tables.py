"""The base of read-only tables whose cells are worked out as they come into view."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from namefold.gui.widgets import look

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()

# Plain numbers: Qt asks for a dozen roles of every cell in every frame, and enums are slow to look up.
_DISPLAY = Qt.ItemDataRole.DisplayRole.value
_TIP = Qt.ItemDataRole.ToolTipRole.value
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter).value
_BY_SCRIPT = Qt.LayoutDirection.LayoutDirectionAuto
_ELIDE = Qt.TextElideMode.ElideRight
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected.value, QStyle.StateFlag.State_HasFocus.value
# Keeps the header of a number clear of the next one.
_GAP = "\u00a0" * 3


class TextTable(QAbstractTableModel):
    """A subclass sets `headers` and `count` inside a model reset, and gives `text`."""

    def __init__(self) -> None:
        super().__init__()
        self.headers: list[str] = []
        self.count = 0
        self.numeric: frozenset[int] = frozenset()
        self.sorted_by: tuple[int, Qt.SortOrder] | None = None
        """Marked in the column's title. Qt's own arrow would lie over a title that is set to the right."""

    def text(self, row: int, column: int) -> str:
        raise NotImplementedError

    def line(self, row: int, column: int) -> str:
        """As much of the text as a cell could show."""
        return self.text(row, column)[:600].replace("\n", " ")

    def tip(self, row: int, column: int) -> str:
        return self.text(row, column)

    def icon(self, row: int, column: int) -> QIcon | None:
        return None

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.line(index.row(), index.column())
        if role == _TIP:
            return look.plain_tip(self.tip(index.row(), index.column()))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            title = self.headers[section]
            if self.sorted_by and self.sorted_by[0] == section:
                title += " ▾" if self.sorted_by[1] == Qt.SortOrder.DescendingOrder else " ▴"
            return title + _GAP if section in self.numeric else title
        if role == _ALIGNMENT and section in self.numeric:
            return _RIGHT
        return None


class FixedTable(TextTable):
    """Rows of text that never change."""

    def __init__(self, headers: list[str], rows: Sequence[Sequence[str]], parent: QObject) -> None:
        super().__init__()
        self.setParent(parent)
        self.headers, self.rows, self.count = headers, rows, len(rows)

    def text(self, row: int, column: int) -> str:
        return self.rows[row][column]


class CellPainter(QStyledItemDelegate):
    """Paints a TextTable's cell in one call. Qt's own delegate makes eight into Python."""

    def __init__(self, model: TextTable, view: QTableView) -> None:
        super().__init__(view)
        self._model, self._view = model, view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, row, column, area = self._model, index.row(), index.column(), option.rect
        colours, state = look.colours(), option.state.value
        if state & _SELECTED:
            painter.fillRect(area, colours.selection)
        elif state & _FOCUSED:
            painter.fillRect(area.left(), area.top(), 2, area.height(), colours.accent)
        area = area.adjusted(4, 0, -4, 0)
        if (icon := model.icon(row, column)) is not None:
            icon.paint(painter, area.left(), area.center().y() - 7, 16, 16)
            area.setLeft(area.left() + 20)
        painter.setPen(colours.text)
        painter.setLayoutDirection(_BY_SCRIPT)
        if column in model.numeric:
            painter.drawText(area.adjusted(0, 0, -10, 0), _RIGHT.value, model.line(row, column))
        else:
            lines = model.line(row, column).split("\u2028")
            elide = painter.fontMetrics().elidedText
            self.paint_text(
                painter, area, "\n".join(elide(line, _ELIDE, area.width()) for line in lines), row
            )

    def paint_text(self, painter: QPainter, area: QRect, text: str, row: int) -> None:
        painter.drawText(area, _LEFT, text)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.fontMetrics().size(0, self._model.line(index.row(), index.column())[:100])


def text_view(name: str, model: TextTable) -> QTableView:
    """`name` is for screen readers."""
    view = look.table_view(name)
    view.setModel(model)
    view.setItemDelegate(CellPainter(model, view))
    return view


def selected_rows(view: QAbstractItemView) -> list[int]:
    """By ranges, since Qt's own list takes seconds when 100,000 rows are selected."""
    selection = view.selectionModel().selection()
    ranges = (selection.at(index) for index in range(selection.count()))
    return sorted({row for each in ranges for row in range(each.top(), each.bottom() + 1)})
