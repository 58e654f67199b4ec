"""All groups at once, as tiles whose areas are their rows. A click goes to the group."""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from namefold.core.review.groups import Groups, Status
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.canvas import Canvas
from namefold.gui.names.layout import shelves
from namefold.gui.names.wording import Wording
from namefold.gui.widgets import look

_MOST_LABELS = 150
_LEGEND_HEIGHT = 22
_SIGNS = {Status.SAME: "✓ ", Status.DIFFERENT: "× ", Status.UNSURE: "? "}


class Overview(Canvas):
    visited = Signal(int)

    groups: Groups

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Overview of all groups"))
        self._wording = Wording(self)
        self._current: int | None = None
        self._pressed_at = QPointF()
        self._rectangles = PrimitiveArray(QRectF, 4)

    def show_groups(self, groups: Groups, current: int | None) -> None:
        self._current = current
        if not self.ready or groups is not self.groups:
            same_catalogue = self.ready and groups.mentions is self.groups.mentions
            self.groups, self.ready = groups, True
            self._order = np.argsort(-groups.size, kind="stable")
            self._status = groups.status[self._order]
            # Squares in a tall box, which the wide view stretches into tiles that can hold a name.
            sides = np.sqrt(groups.size[self._order])
            self._corners = shelves(sides, aspect=0.4)
            self._far_corners = self._corners + sides[:, None]
            if not same_catalogue:
                self.fit()
        self.viewport().update()

    def fit(self) -> None:
        right, bottom = self._far_corners.max(axis=0)
        legend = bottom * _LEGEND_HEIGHT / max(self.view.height() - _LEGEND_HEIGHT, 1)
        self.view.setRange(QRectF(0, 0, right, bottom + legend), padding=0.01)

    def tile_of(self, group: int) -> QRectF:
        return QRectF(*self._tiles()[int((self._order == group).argmax())])

    def _tiles(self) -> np.ndarray:
        """Left, top, width and height in pixels, less a gap where there is room for one."""
        near, far = self.to_pixels(self._corners), self.to_pixels(self._far_corners)
        return np.hstack((near, far - near - np.minimum((far - near) / 4, 2)))

    def draw(self, painter: QPainter) -> None:
        colours, area, tiles = look.colours(), self.sceneRect(), self._tiles()
        x, y, width, height = tiles.T
        seen = (x + width > 0) & (x < area.width()) & (y + height > 0) & (y < area.height())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        for status, colour in self._status_colours().items():
            chosen = tiles[seen & (self._status == status)]
            if len(chosen):
                self._rectangles.resize(len(chosen))
                self._rectangles.ndarray()[:] = chosen
                painter.setBrush(colour)
                painter.drawRects(*self._rectangles.drawargs())
        metrics = painter.fontMetrics()
        painter.setPen(QColor(colours.text))
        for index in np.flatnonzero(seen & (height >= metrics.ascent() - 3) & (width > 48))[
            :_MOST_LABELS
        ].tolist():
            name = one_line(self.groups.name(self._order[index]), 80)
            name = _SIGNS.get(self._status[index], "") + name
            name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(width[index]) - 4)
            painter.drawText(QRectF(*tiles[index]), Qt.AlignmentFlag.AlignCenter, name)
        if self._current is not None:
            painter.setPen(QPen(QColor(colours.text), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.tile_of(self._current))
        self._draw_legend(painter, area)

    def _draw_legend(self, painter: QPainter, area: QRectF) -> None:
        strip = QRectF(0, area.height() - _LEGEND_HEIGHT, area.width(), _LEGEND_HEIGHT)
        painter.fillRect(strip, QColor(look.colours().base))
        painter.setPen(QColor(look.colours().muted))
        counts, left = np.bincount(self._status, minlength=len(Status)), 8.0
        for status, colour in self._status_colours().items():
            painter.fillRect(QRectF(left, strip.center().y() - 5, 12, 10), colour)
            text = f"{_SIGNS.get(status, '')}{self._wording.status_name(status)} {counts[status]:,}"
            painter.drawText(strip.adjusted(left + 16, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
            left += painter.fontMetrics().horizontalAdvance(text) + 34

    def _status_colours(self) -> dict[Status, QColor]:
        """Half way to the background, so that text can be read on them."""
        c = look.colours()
        base = np.array(QColor(c.base).getRgb())
        strong = (
            np.array(QColor(colour).getRgb()) for colour in (c.accent, c.warning, c.good, c.bad, c.line)
        )
        mixed = (QColor(*(0.42 * colour + 0.58 * base).round().astype(int).tolist()) for colour in strong)
        return dict(zip(Status, mixed, strict=True))

    def _group_at(self, point: QPointF) -> int | None:
        at = point.x(), point.y()
        inside = ((self.to_pixels(self._corners) <= at) & (self.to_pixels(self._far_corners) > at)).all(
            axis=1
        )
        on_legend = point.y() > self.sceneRect().height() - _LEGEND_HEIGHT
        return int(self._order[inside.argmax()]) if inside.any() and not on_legend else None

    def tip_at(self, point: QPointF) -> str:
        if (group := self._group_at(point)) is None:
            return ""
        groups, wording = self.groups, self._wording
        size = f"{wording.spellings(groups.spelling_count[group])}, {wording.size(groups, group)}"
        return f"{groups.name(group)}\n{size}\n{wording.status(groups, group)}"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        clicked = self.ready and QLineF(self._pressed_at, event.position()).length() < 4
        if clicked and (group := self._group_at(event.position())) is not None:
            self.visited.emit(group)
