"""A plot that pans and zooms like any other, but draws its nodes and labels at a fixed size in pixels."""

from collections.abc import Iterable, Sequence
from itertools import chain, product

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QGraphicsView, QToolTip

from namefold.gui.widgets import look
from namefold.gui.widgets.plot import Plot

_PAN_KEYS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_CENTRED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextDontClip.value
_ZOOM_KEYS = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}


class Canvas(Plot):
    """A subclass gives `draw`, `fit` and `tip_at`. One painter draws all: an item a label is too slow."""

    ready = False

    def __init__(self) -> None:
        super().__init__("", axes=False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.92)
        self.setFont(font)
        self.view = self.getViewBox()
        self.view.invertY()
        self.view.disableAutoRange()
        self.view.sigRangeChanged.connect(lambda: self.viewport().update())
        self.view.sigResized.connect(lambda: self.fit() if self.ready else None)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def fit(self) -> None:
        raise NotImplementedError

    def tip_at(self, point: QPointF) -> str:
        raise NotImplementedError

    def to_pixels(self, points: np.ndarray) -> np.ndarray:
        (left, right), (top, bottom) = self.view.viewRange()
        area = self.view.sceneBoundingRect()
        scale = area.width() / (right - left), area.height() / (bottom - top)
        pixels: np.ndarray = (points - (left, top)) * scale + (area.left(), area.top())
        return pixels

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.ready:
            painter.save()
            painter.setFont(self.font())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)
            painter.restore()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.ready:
            QToolTip.showText(event.globalPos(), look.plain_tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _PAN_KEYS:
            seen, (x, y) = self.view.viewRect(), _PAN_KEYS[key]
            self.view.translateBy((x * seen.width() / 8, y * seen.height() / 8))
        elif key in _ZOOM_KEYS:
            self.view.scaleBy((_ZOOM_KEYS[key],) * 2)
        else:
            event.ignore()


class Labels:
    """Places labels one at a time, leaving out any that would touch another or leave the view."""

    def __init__(self, painter: QPainter, area: QRectF, obstacles: Iterable[QRectF] = ()) -> None:
        self._painter, self._area = painter, area
        self.taken = list(obstacles)
        self._backing = QColor(look.colours().base)
        self._backing.setAlpha(225)

    def put(
        self, text: str, at: QPointF, clearance: float, sides: str, colour: str, shun: Sequence[QRectF] = ()
    ) -> QRectF | None:
        """Try each of `sides` around a point: left, right, above, below, and in capitals a line further.

        The label covers one of `shun` only if it has no other place.
        """
        metrics = self._painter.fontMetrics()
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 4, metrics.ascent() + 1)
        x, y = clearance + box.width() / 2, clearance + box.height() / 2
        offsets = {"l": (-x, 0.0), "r": (x, 0.0), "a": (0.0, -y), "b": (0.0, y)}
        offsets |= {"A": (0.0, -y - box.height()), "B": (0.0, y + box.height())}
        for avoided, side in product((shun, ()) if shun else ((),), sides):
            box.moveCenter(at + QPointF(*offsets[side]))
            if self._area.contains(box) and not any(map(box.intersects, chain(self.taken, avoided))):
                self.taken.append(box)
                self._painter.fillRect(box, self._backing)
                self._painter.setPen(QColor(colour))
                self._painter.drawText(box, _CENTRED, text)
                return box
        return None
