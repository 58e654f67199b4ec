"""The bars of a facet on numbers or dates, across which a range is dragged."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from namefold.core.edits.facets import Histogram, Span
from namefold.gui.widgets import look


class Bars(QWidget):
    dragged = Signal(float, float)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(64)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setAccessibleName(self.tr("How many rows fall in each part of the range"))
        self.setToolTip(self.tr("Drag across the bars to choose a range"))
        self._histogram: Histogram | None = None
        self._span: Span | None = None
        self._from: float | None = None

    def show_histogram(self, histogram: Histogram, span: Span | None) -> None:
        self._histogram, self._span = histogram, span
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._from = event.position().x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._from is not None and self._histogram:
            # Whole bars, so that a click chooses one.
            edges, ends = self._histogram.edges, sorted((self._from, event.position().x()))
            bars = np.clip(np.array(ends) / self.width() * (len(edges) - 1), 0, len(edges) - 2).astype(int)
            self._span = float(edges[bars[0]]), float(edges[bars[1] + 1])
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._from is not None and self._span:
            self.dragged.emit(*self._span)
        self._from = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if (histogram := self._histogram) is None:
            return
        colours, floor = look.colours(), self.height() - 1
        width, (low, high) = self.width() / len(histogram.counts), np.array(self._span or (None, None), float)
        heights = np.ceil((floor - 2) * histogram.counts / max(histogram.counts.max(), 1))
        with QPainter(self) as painter:
            for bar, height in enumerate(heights.tolist()):
                inside = not (histogram.edges[bar] >= high or histogram.edges[bar + 1] <= low)
                if inside and self._span:
                    painter.fillRect(QRectF(bar * width, 0, width, floor), QColor(colours.selection))
                colour = QColor(colours.accent if inside else colours.line)
                painter.fillRect(QRectF(bar * width, floor - height, max(width - 1, 1), height), colour)
            painter.fillRect(0, floor, self.width(), 1, QColor(colours.muted))
