"""The models behind the table of themes and the table of a theme's rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap

from namefold.core.base.arrays import Ints
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.themes.result import NO_THEME, Themes
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import Index, TextTable

_EDIT = Qt.ItemDataRole.EditRole.value
_LONGEST_SHOWN = 400


def theme_colour(number: int) -> str:
    return look.colours().muted if number == NO_THEME else look.CATEGORIES[number % len(look.CATEGORIES)]


@cache
def _swatch(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.fillRect(6, 6, 20, 20, colour)
    return QIcon(pixmap)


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


@dataclass(frozen=True)
class _Line:
    number: int
    cells: tuple[str, int, str, str]


class ThemeTable(TextTable):
    """The themes, then the rows that have none."""

    renamed = Signal(int, str)

    def __init__(self) -> None:
        super().__init__()
        self.headers = [self.tr("Theme"), self.tr("Rows"), self.tr("Top words"), self.tr("Typical row")]
        self.numeric = frozenset({1})
        self._lines: list[_Line] = []
        self.sorted_by: tuple[int, Qt.SortOrder] = (1, Qt.SortOrder.DescendingOrder)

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
            self._lines, self.count = lines, len(lines)
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.layoutAboutToBeChanged.emit()
        before, self.sorted_by = self.numbers, (column, order)
        self._lines = self._sorted(self._lines)
        after = {number: row for row, number in enumerate(self.numbers)}
        for index in self.persistentIndexList():
            self.changePersistentIndex(index, self.index(after[before[index.row()]], index.column()))
        self.layoutChanged.emit()

    def text(self, row: int, column: int) -> str:
        value = self._lines[row].cells[column]
        return value if isinstance(value, str) else f"{value:,}"

    def icon(self, row: int, column: int) -> QIcon | None:
        return None if column else _swatch(theme_colour(self._lines[row].number))

    def data(self, index: Index, role: int = 0) -> Any:
        return self.text(index.row(), index.column()) if role == _EDIT else super().data(index, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        named = index.column() == 0 and self._lines[index.row()].number != NO_THEME
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if named else Qt.ItemFlag.NoItemFlags)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        line = self._lines[index.row()]
        if value != line.cells[0]:
            self.renamed.emit(line.number, value)
        return True

    def _sorted(self, lines: list[_Line]) -> list[_Line]:
        column, order = self.sorted_by

        def key(line: _Line) -> str | int:
            value = line.cells[column]
            return value.casefold() if isinstance(value, str) else value

        lines = sorted(lines, key=key, reverse=order == Qt.SortOrder.DescendingOrder)
        return sorted(lines, key=lambda line: line.number == NO_THEME)


class ThemeRowTable(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self.numeric = frozenset({0})
        self.show(np.zeros(0, np.intp), None)

    def show(self, rows: Ints, texts: RowTexts | None) -> None:
        self.beginResetModel()
        self.rows, self.texts, self.count = rows, texts, len(rows)
        self.headers = [self.tr("Row"), texts.header if texts else ""]
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        assert self.texts
        return (self.texts.text if column else self.texts.number)(int(self.rows[row]))
