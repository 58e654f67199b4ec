"""The heat map of what each letter costs against each other letter."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from namefold.core.matching.letters.swaps import Swap, in_order
from namefold.gui.swaps.cells import CostCells, CostModel, Role
from namefold.gui.swaps.draft import CostsDraft
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TOP, Index

MOST_LETTERS = 120
"""Chinese has thousands. Swaps of the rarer letters are listed with the rules."""


class MatrixModel(CostModel):
    """The first row and column stand for no letter, so they hold the costs of adding and dropping."""

    letters: tuple[str, ...] = ("",)

    def show_letters(self, commonest_first: Sequence[str]) -> None:
        letters = ("", *sorted(commonest_first[:MOST_LETTERS]))
        if letters != self.letters:
            self.beginResetModel()
            self.letters = letters
            self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.letters)

    def columnCount(self, parent: Index = TOP) -> int:
        return self.rowCount(parent)

    def swap_at(self, index: Index) -> Swap | None:
        if index.row() == index.column():
            return None
        return in_order(self.letters[index.row()], self.letters[index.column()])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.letters[section] or "±"
        if role in (Role.ToolTipRole, Role.AccessibleTextRole) and not section:
            return self.tr("Adding or dropping a letter")
        return None


class MatrixView(QTableView):
    def __init__(self, draft: CostsDraft) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("The cost of swapping each letter with each other"))
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.88)
        self.setFont(font)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
            header.setStyleSheet("QHeaderView::section { padding: 0; }")
        self.horizontalHeader().setFixedHeight(self.fontMetrics().height() + look.SPACING)
        self.verticalHeader().setFixedWidth(self.fontMetrics().height() + look.MARGIN)
        self.matrix = MatrixModel(draft)
        self.cells = CostCells(self, self.matrix)
        draft.changed.connect(self.matrix.refresh)
        self.matrix.modelReset.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Fit the letters to the view, as far as the costs stay legible."""
        count = len(self.matrix.letters)
        room, bar, metrics = (
            self.maximumViewportSize(),
            self.verticalScrollBar().sizeHint(),
            self.fontMetrics(),
        )
        for header, length, least in (
            (self.horizontalHeader(), room.width(), metrics.horizontalAdvance("0.3") + 8),
            (self.verticalHeader(), room.height(), metrics.height() + 1),
        ):
            header.setDefaultSectionSize(min(max((length - bar.width()) // count, least), 2 * least))
