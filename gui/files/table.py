"""A sheet in a table view, with its changes marked. Cells are looked up only as they are painted."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from namefold.core.sheets.changes import Changes
from namefold.core.sheets.sheet import column_letter, one_line
from namefold.gui import look

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
BEFORE = Role.UserRole

_ROOT = QModelIndex()
_SHOWN_LENGTH = 200
_MEASURED_ROWS = 40
_MEASURED_COLUMNS = 100


class SheetModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self._changes: Changes | None = None
        self._header: tuple[str, ...] = ()
        self._rows: Sequence[int] = ()
        self._origins: Mapping[int, int] = {}
        self._tags: Mapping[int, str] = {}

    def show(
        self,
        changes: Changes | None,
        rows: Sequence[int] | None = None,
        origins: Mapping[int, int] | None = None,
    ) -> None:
        """Show all rows, or only `rows`. A column in `origins` is marked where it differs from that other."""
        self.beginResetModel()
        self._changes, self._origins, self._tags = changes, origins or {}, {}
        self._header = changes.header if changes else ()
        self._rows = range(changes.sheet.row_count if changes else 0) if rows is None else rows
        self.endResetModel()

    def tag_columns(self, tags: Mapping[int, str]) -> None:
        """Tint these columns, and say under each header why."""
        self._tags = tags
        if self._header:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self._header) - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(len(self._rows) - 1, len(self._header) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._header)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            shown = role == Role.DisplayRole and self._changes and section < len(self._rows)
            return (
                str(self._changes.sheet.row_number(self._rows[section])) if shown and self._changes else None
            )
        if role == Role.DisplayRole and section < len(self._header):
            tag = f" · {self._tags[section]}" if section in self._tags else ""
            return f"{column_letter(section)}{tag}\n{one_line(self._header[section], _SHOWN_LENGTH)}"
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self._changes is None or role not in _ROLES:
            return None
        row, column = self._rows[index.row()], index.column()
        text = self._changes.cell(row, column)
        if role == Role.DisplayRole:
            return _shown(text)
        before = self._before(row, column, text)
        if role == BEFORE:
            return None if before is None else _shown(before)
        if role == Role.BackgroundRole:
            tint = QColor(look.colours().accent)
            tint.setAlpha(28)
            return (
                QColor(look.colours().mark) if before is not None else tint if column in self._tags else None
            )
        said = text if before is None else self.tr("{0}\nWas: {1}").format(text[:400], before)
        return look.plain_tip(said) if role == Role.ToolTipRole else said[:1000]

    def _before(self, row: int, column: int, text: str) -> str | None:
        """What a changed cell takes the place of."""
        assert self._changes
        columns = self._changes.sheet.columns
        if column in self._origins:
            before = columns[self._origins[column]][row]
            return before if text and text != before else None
        return columns[column][row] if row in self._changes.replaced.get(column, ()) else None


_ROLES = frozenset((Role.DisplayRole, BEFORE, Role.BackgroundRole, Role.ToolTipRole, Role.AccessibleTextRole))


class _ChangeDelegate(QStyledItemDelegate):
    """Follows a changed cell's text with the old one struck out, so that colour is not the only sign."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if not (before := index.data(BEFORE)):
            return
        font = QFont(option.font)
        font.setStrikeOut(True)
        metrics = QFontMetrics(font)
        room = option.rect.adjusted(metrics.horizontalAdvance(index.data()) + 14, 0, -3, 0)
        painter.save()
        painter.setFont(font)
        painter.setPen(QColor(look.colours().muted))
        text = metrics.elidedText(before, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft, text)
        painter.restore()


def sheet_view(name: str, model: SheetModel) -> QTableView:
    view = look.table_view(name)
    model.setParent(view)
    view.setModel(model)
    view.setItemDelegate(_ChangeDelegate(view))
    # Selecting a whole column of two million rows would stall the window.
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setCornerButtonEnabled(False)
    view.setShowGrid(True)
    view.setAlternatingRowColors(False)
    view.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    view.verticalHeader().setHighlightSections(False)
    view.verticalHeader().show()
    return view


def fit_columns(view: QTableView) -> None:
    """Size the columns by their first rows, leaving room for the old text beside a changed cell."""
    model, advance = view.model(), view.fontMetrics().horizontalAdvance
    em = advance("m")
    for column in range(min(model.columnCount(), _MEASURED_COLUMNS)):
        cells = [model.index(row, column) for row in range(min(model.rowCount(), _MEASURED_ROWS))]
        widths = [
            min(advance(c.data()), 22 * em) + min(advance(c.data(BEFORE) or ""), 14 * em) for c in cells
        ]
        heading = map(advance, model.headerData(column, Qt.Orientation.Horizontal).split("\n"))
        view.setColumnWidth(column, max([min(max(heading), 22 * em), 4 * em, *widths]) + 2 * em)


def _shown(text: str) -> str:
    return text[:_SHOWN_LENGTH].replace("\r\n", "\n").replace("\r", "\n").replace("\n", " ↵ ")
