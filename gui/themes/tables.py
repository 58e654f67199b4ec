"""The models behind the table of themes and the table of a theme's rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor

from namefold.core.arrays import Ints
from namefold.core.buckshot.result import NO_THEME, Themes
from namefold.core.review.catalogue import Catalogue
from namefold.gui import look

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LONGEST_SHOWN = 400


def theme_colour(number: int) -> QColor:
    return QColor(
        look.colours().muted if number == NO_THEME else look.CATEGORIES[number % len(look.CATEGORIES)]
    )


class RowTexts:
    """What each row holds in the columns that themes were found in."""

    def __init__(self, catalogue: Catalogue, columns: tuple[str, ...]) -> None:
        self._catalogue = catalogue
        self._cells = [catalogue.column(name) for name in columns]
        self.header = " · ".join(columns)

    def text(self, row: int) -> str:
        return " · ".join(" ".join(cells[row][:_LONGEST_SHOWN].split()) for cells in self._cells)

    def number(self, row: int) -> str:
        """As the spreadsheet shows it, after the batch's number if there are several."""
        batches = self._catalogue.batches
        batch = next(index for index in range(len(batches)) if row < self._catalogue.rows_of(index).stop)
        number = batches[batch].sheet.row_number(row - self._catalogue.rows_of(batch).start)
        return f"{batch + 1}: {number}" if len(batches) > 1 else str(number)


class _Table(QAbstractTableModel):
    headers: tuple[str, ...] = ()
    counted = 0
    """The column that holds numbers."""

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole:
            return self.headers[section]
        return None

    def _cell(self, index: Index, role: int, text: Callable[[], str]) -> Any:
        if role in (Role.DisplayRole, Role.EditRole):
            return text()
        if index.column() == self.counted:
            return _RIGHT if role == Role.TextAlignmentRole else None
        return look.plain_tip(text()) if role == Role.ToolTipRole else None


@dataclass(frozen=True)
class _Line:
    number: int
    cells: tuple[str, int, str, str]


class ThemeTable(_Table):
    """The themes, then the rows that have none."""

    renamed = Signal(int, str)
    counted = 1

    def __init__(self) -> None:
        super().__init__()
        self.headers = (self.tr("Theme"), self.tr("Rows"), self.tr("Top words"), self.tr("Typical row"))
        self._lines: list[_Line] = []
        self._order = (1, Qt.SortOrder.DescendingOrder)

    @property
    def numbers(self) -> list[int]:
        return [line.number for line in self._lines]

    def show(self, themes: Themes | None, words: Mapping[int, str], typical: Mapping[int, str]) -> None:
        lines = []
        if themes:
            sizes = np.bincount(themes.theme + 1, minlength=1).tolist()
            names = {**themes.names, NO_THEME: self.tr("(No theme)")}
            lines = [
                _Line(number, (name, sizes[number + 1], words.get(number, ""), typical.get(number, "")))
                for number, name in names.items()
                if sizes[number + 1]
            ]
        lines = self._sorted(lines)
        # Without a reset, a name that is being typed survives the arrival of the top words.
        if lines and [line.number for line in lines] == self.numbers:
            self._lines = lines
            self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, 3))
        else:
            self.beginResetModel()
            self._lines = lines
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.layoutAboutToBeChanged.emit()
        before, self._order = self.numbers, (column, order)
        self._lines = self._sorted(self._lines)
        after = {number: row for row, number in enumerate(self.numbers)}
        for index in self.persistentIndexList():
            self.changePersistentIndex(index, self.index(after[before[index.row()]], index.column()))
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self._lines)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self._lines[index.row()]
        if role == Role.DecorationRole and index.column() == 0:
            return theme_colour(line.number)
        value = line.cells[index.column()]
        return self._cell(index, role, lambda: value if isinstance(value, str) else f"{value:,}")

    def flags(self, index: Index) -> Qt.ItemFlag:
        named = index.column() == 0 and self._lines[index.row()].number != NO_THEME
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if named else Qt.ItemFlag.NoItemFlags)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        line = self._lines[index.row()]
        if value != line.cells[0]:
            self.renamed.emit(line.number, value)
        return True

    def _sorted(self, lines: list[_Line]) -> list[_Line]:
        column, order = self._order

        def key(line: _Line) -> str | int:
            value = line.cells[column]
            return value.casefold() if isinstance(value, str) else value

        lines = sorted(lines, key=key, reverse=order == Qt.SortOrder.DescendingOrder)
        return sorted(lines, key=lambda line: line.number == NO_THEME)


class RowTable(_Table):
    def __init__(self) -> None:
        super().__init__()
        self.headers = (self.tr("Row"), "")
        self.rows: Ints = np.zeros(0, np.intp)
        self.texts: RowTexts | None = None

    def show(self, rows: Ints, texts: RowTexts | None) -> None:
        self.beginResetModel()
        self.rows, self.texts = rows, texts
        self.headers = (self.tr("Row"), texts.header if texts else "")
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        assert self.texts
        read = self.texts.text if index.column() else self.texts.number
        return self._cell(index, role, lambda: read(int(self.rows[index.row()])))
