"""The base of read-only tables whose cells are worked out as they come into view."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QAbstractItemView

from namefold.gui import look

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()

# Plain numbers: Qt asks for a dozen roles of every cell in every frame, and enums are slow to look up.
_DISPLAY = Qt.ItemDataRole.DisplayRole.value
_TIP = Qt.ItemDataRole.ToolTipRole.value
_ICON = Qt.ItemDataRole.DecorationRole.value
_ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# Keeps a number clear of the text in the next column.
_GAP = "\u00a0" * 3


class TextTable(QAbstractTableModel):
    """A subclass sets `headers` and `count` inside a model reset, and gives `text`."""

    def __init__(self) -> None:
        super().__init__()
        self.headers: list[str] = []
        self.count = 0
        self.numeric: frozenset[int] = frozenset()

    def text(self, row: int, column: int) -> str:
        raise NotImplementedError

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
            text = self.text(index.row(), index.column())[:600].replace("\n", " ")
            return text + _GAP if index.column() in self.numeric else text
        if role == _ALIGNMENT:
            return _RIGHT if index.column() in self.numeric else None
        if role == _ICON:
            return self.icon(index.row(), index.column())
        if role == _TIP:
            return look.plain_tip(self.tip(index.row(), index.column()))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            return self.headers[section] + _GAP if section in self.numeric else self.headers[section]
        if role == _ALIGNMENT and section in self.numeric:
            return _RIGHT
        return None


def selected_rows(view: QAbstractItemView) -> list[int]:
    """By ranges, since Qt's own list takes seconds when 100,000 rows are selected."""
    selection = view.selectionModel().selection()
    ranges = (selection.at(index) for index in range(selection.count()))
    return sorted({row for each in ranges for row in range(each.top(), each.bottom() + 1)})
