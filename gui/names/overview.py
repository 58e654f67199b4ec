"""All groups at once, as circles whose areas are their rows. A click goes to the group."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from namefold.core.review.groups import Groups, Status
from namefold.gui import look
from namefold.gui.names.canvas import Canvas, Labels
from namefold.gui.names.layout import shelves
from namefold.gui.names.wording import Wording

_MOST_CIRCLES = 450
_MOST_LABELS = 70
_LEGEND_HEIGHT = 22
_SIGNS = {Status.SAME: "✓ ", Status.DIFFERENT: "✕ ", Status.UNSURE: "? "}


class Overview(Canvas):
    visited = Signal(int)

    groups: Groups

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Overview of all groups"))
        self.view.setAspectLocked()
        self._wording = Wording(self)
        self._current: int | None = None
        self._pressed_at = QPointF()

    def show_groups(self, groups: Groups, current: int | None) -> None:
        self._current = current
        if not self.ready or groups is not self.groups:
            same_catalogue = self.ready and groups.mentions is self.groups.mentions
            self.groups, self.ready = groups, True
            self._order = np.argsort(-groups.rows, kind="stable")
            self._radii = np.sqrt(groups.rows[self._order])
            self._status = groups.status[self._order]
            self._centres = shelves(self._radii, aspect=3)
            if not same_catalogue:
                self.fit()
        self.viewport().update()

    def fit(self) -> None:
        right, bottom = (self._centres + self._radii[:, None]).max(axis=0)
        legend = bottom * _LEGEND_HEIGHT / max(self.view.height() - _LEGEND_HEIGHT, 1)
        self.view.setRange(QRectF(0, 0, right, bottom + legend), padding=0.02)

    def point_of(self, group: int) -> QPointF:
        return QPointF(*self.to_pixels(self._centres[int((self._order == group).argmax())]))

    def _in_pixels(self) -> tuple[np.ndarray, np.ndarray]:
        return self.to_pixels(self._centres), self._radii * self.view.width() / self.view.viewRect().width()

    def draw(self, painter: QPainter) -> None:
        colours, area = look.colours(), self.sceneRect()
        points, radii = self._in_pixels()
        x, y = points.T
        seen = np.flatnonzero(
            (x + radii > 0) & (x - radii < area.width()) & (y + radii > 0) & (y - radii < area.height())
        )
        circles, dots = seen[:_MOST_CIRCLES], seen[_MOST_CIRCLES:]
        for status, colour in self._status_colours().items():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            for index in circles[self._status[circles] == status].tolist():
                painter.drawEllipse(QPointF(x[index], y[index]), radii[index], radii[index])
            self._draw_dots(painter, points, radii, dots[self._status[dots] == status], QColor(colour))
        if self._current is not None:
            radius = radii[int((self._order == self._current).argmax())] + 3
            painter.setPen(QPen(QColor(colours.text), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.point_of(self._current), radius, radius)
        labels = Labels(painter, area.adjusted(0, 0, 0, -_LEGEND_HEIGHT))
        for index in seen[radii[seen] > 7][:_MOST_LABELS].tolist():
            name = _SIGNS.get(self._status[index], "") + " ".join(
                self.groups.name(self._order[index])[:80].split()
            )
            name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 150)
            labels.put(name, QPointF(x[index], y[index]), 0, "c", colours.text)
        self._draw_legend(painter, area)

    def _draw_dots(
        self, painter: QPainter, points: np.ndarray, radii: np.ndarray, which: np.ndarray, colour: QColor
    ) -> None:
        """Thousands of small circles, a size at a time. Below a few pixels a square looks the same."""
        sizes = np.maximum(np.floor(1.8 * radii[which]), 1)
        for size in np.unique(sizes).tolist():
            chosen = points[which[sizes == size]]
            polygon = pg.functions.create_qpolygonf(len(chosen))
            pg.functions.ndarray_from_qpolygonf(polygon)[:] = chosen
            cap = Qt.PenCapStyle.RoundCap if size > 5 else Qt.PenCapStyle.SquareCap
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, size > 5)
            painter.setPen(QPen(colour, size, Qt.PenStyle.SolidLine, cap))
            painter.drawPoints(polygon)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _draw_legend(self, painter: QPainter, area: QRectF) -> None:
        strip = QRectF(0, area.height() - _LEGEND_HEIGHT, area.width(), _LEGEND_HEIGHT)
        painter.fillRect(strip, QColor(look.colours().base))
        counts, left = np.bincount(self._status, minlength=len(Status)), 12.0
        for status, colour in self._status_colours().items():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(QPointF(left, strip.center().y()), 5, 5)
            text = f"{_SIGNS.get(status, '')}{self._wording.status_name(status)} {counts[status]:,}"
            painter.setPen(QColor(look.colours().muted))
            painter.drawText(strip.adjusted(left + 9, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
            left += self.fontMetrics().horizontalAdvance(text) + 30

    def _status_colours(self) -> dict[Status, str]:
        c = look.colours()
        return dict(zip(Status, (c.accent, c.warning, c.good, c.bad, c.line), strict=True))

    def _group_at(self, point: QPointF) -> int | None:
        points, radii = self._in_pixels()
        gaps = np.hypot(*(points - (point.x(), point.y())).T) - radii
        return int(self._order[gaps.argmin()]) if gaps.min() <= 3 else None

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
