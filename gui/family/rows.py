"""The selected rows of a family, which can be dragged to a person on the timeline."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTableView

from namefold.core.base.arrays import Ints
from namefold.core.dates.years import year_span
from namefold.core.review.partners import row_in_words
from namefold.core.review.state import State
from namefold.gui.family.lanes import Lanes
from namefold.gui.widgets.tables import TextTable

_ROW, _YEAR, _NAME, _CELLS = range(4)


class FamilyRows(TextTable):
    state: State

    def __init__(self) -> None:
        super().__init__()
        self.headers = [self.tr("Row"), self.tr("Year"), self.tr("As written"), self.tr("The whole row")]
        self.mentions: Ints = np.zeros(0, np.int64)

    def show(self, state: State, mentions: Ints) -> None:
        self.beginResetModel()
        self.state, self.count = state, len(mentions)
        self.mentions = mentions[np.argsort(state.catalogue.mentions.year[mentions], kind="stable")]
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        catalogue, mention = self.state.catalogue, int(self.mentions[row])
        if column == _ROW:
            return str(catalogue.row_number(mention))
        if column == _YEAR:
            year = int(catalogue.mentions.year[mention])
            words = self.tr("{0}, posthumous") if self.state.groups.posthumous[mention] else "{0}"
            return words.format(year_span(year, year))
        if column == _NAME:
            return catalogue.mentions.spellings[int(catalogue.mentions.spelling[mention])]
        return row_in_words(catalogue, mention)


class RowDragging(QObject):
    """A drag that begins on a selected row carries the selection to the timeline."""

    def __init__(self, table: QTableView, lanes: Lanes) -> None:
        super().__init__(table)
        self._table, self._lanes, self._held = table, lanes, False
        table.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        table, point, kind = self._table, event.position().toPoint(), event.type()
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if kind == QEvent.Type.MouseButtonPress:
            self._held = plain and table.selectionModel().isSelected(table.indexAt(point))
            return self._held
        held, self._held = self._held, self._held and kind == QEvent.Type.MouseMove
        if self._held:
            self._lanes.drag_over(self._lanes.viewport().mapFromGlobal(table.viewport().mapToGlobal(point)))
        elif held:
            self._lanes.drop()
            if table.viewport().rect().contains(point):
                table.selectRow(table.indexAt(point).row())
        return held
