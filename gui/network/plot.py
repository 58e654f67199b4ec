"""The picture of a scene. Only the strongest links in view are drawn, and only as many names as fit."""

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QGraphicsView

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.network.layout import Overview
from namefold.core.review.naming import briefly
from namefold.core.review.roles import roles_of
from namefold.core.sheets.sheet import one_line
from namefold.gui.network.scene import NO_ROLE, Scene
from namefold.gui.network.wording import NetworkWording
from namefold.gui.widgets import look
from namefold.gui.widgets.canvas import Canvas, Labels

_SHAPES = ("o", "s", "d", "t1", "p", "h", "t", "star")
_MOST_LINKS, _MOST_CHORDS, _MOST_LIT = 500, 70, 150
_MOST_HEAVY = 30
_MOST_LABELS = 60
_WHILE_DRAGGED = 4  # So many times fewer names and faint links are drawn, to keep frames short.
_ROOM_FOR_NAMES = 9  # Pixels to the unit of length from which more than a community's chief is named.
_WIDEST_LABEL = 190
_LEGEND_HEIGHT = 24


def community_colour(overview: Overview, community: int) -> str:
    """Neighbours in time are neighbours in the picture, so they take their colours in turn."""
    in_turn = overview.chief[np.argsort(overview.centres[overview.chief, 0], kind="stable")].tolist()
    if community not in in_turn:
        return look.colours().muted
    return look.CATEGORIES[in_turn.index(community) % len(look.CATEGORIES)]


class NetworkPlot(Canvas):
    person_clicked = Signal(int)
    circle_wanted = Signal(int)
    link_clicked = Signal(int)

    shown: Scene

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("The network"))
        self._wording = NetworkWording(self)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)  # The links are part of the background.
        self._dots = pg.ScatterPlotItem(pen=None)
        self.addItem(self._dots)
        self.picked_link: int | None = None
        self._hovered: int | None = None
        self._pressed_at, self._thinning = QPointF(), 1
        self._drawn: Ints = np.zeros(0, np.int64)
        self._label_boxes: dict[int, QRectF] = {}
        self._labels: dict[int, str] = {}
        self._sizes: Floats = np.zeros(0)
        self._disc_colours: list[str] = []
        self._zoom = 0.0
        self.view.sigRangeChanged.connect(self._resize_dots)
        self.recoloured.connect(self._place_dots)

    def show_scene(self, scene: Scene, *, keep_view: bool) -> None:
        self.shown, self.ready = scene, True
        self.picked_link = self._hovered = None
        self._labels, self._label_boxes, self._drawn = {}, {}, scene.links[:0]
        self._place_dots()
        if not keep_view:
            self.fit()
        self.viewport().update()

    def pick(self, link: int | None) -> None:
        self.picked_link = link
        self.viewport().update()

    def fit(self) -> None:
        if not self.ready:
            return
        if overview := self.shown.overview:
            reach = overview.radii[:, None]
            self._frame((overview.centres - reach).min(axis=0), (overview.centres + reach).max(axis=0))
            return
        width, height = max(self.view.width(), 60), max(self.view.height(), 60)
        across = max(min(width / 2 - _WIDEST_LABEL - 20, height * 0.62), width / 5)
        down = max(height - _LEGEND_HEIGHT - 16, 20) / 2
        top = -(down + 8) / down
        self.view.setRange(
            xRange=(-width / 2 / across, width / 2 / across), yRange=(top, top + height / down), padding=0
        )

    def zoom_to(self, community: int) -> None:
        if overview := self.shown.overview:
            centre, reach = overview.centres[community], max(overview.radii[community], 4) * 1.05
            self._frame(centre - reach, centre + reach)

    def _frame(self, corner: Floats, far_corner: Floats) -> None:
        """Show this box as large as it fits, at one scale in both directions."""
        size = np.maximum((self.view.width(), self.view.height()), 80)
        scale = min(((size - (30, _LEGEND_HEIGHT + 30)) / (far_corner - corner)).min(), 90)
        low = (corner + far_corner) / 2 - (size - (0, _LEGEND_HEIGHT)) / 2 / scale
        high = low + size / scale
        self.view.setRange(xRange=(low[0], high[0]), yRange=(low[1], high[1]), padding=0)

    def point_of(self, group: int) -> QPointF:
        return QPointF(*self.to_pixels(self.shown.places[(self.shown.people == group).argmax()]))

    @property
    def _scale(self) -> float:
        return float(self.view.width() / self.view.viewRect().width())

    def _resize_dots(self) -> None:
        """They grow in steps, so that most frames reuse them."""
        if self.ready and self.shown.overview and self._zoom != np.round(2 * np.log2(max(self._scale, 0.5))):
            self._place_dots()

    def _place_dots(self) -> None:
        if not self.ready:
            return
        scene, muted = self.shown, look.colours().muted
        records = scene.network.records[scene.people]
        weight = np.sqrt(records / max(records.max(initial=1), 12))
        if overview := scene.overview:
            self._zoom = np.round(2 * np.log2(max(self._scale, 0.5)))
            unit = min(2 ** (self._zoom / 2), 24)
            self._sizes = np.round(max(2, min(0.34 * unit, 7)) + weight * min(1.7 * unit, 14))
            self._disc_colours = [community_colour(overview, each) for each in overview.chief.tolist()]
            palette, number = [*self._disc_colours, muted], np.full(len(overview.radii), -1)
            number[overview.chief] = np.arange(len(overview.chief))
            colour = number[overview.communities.of_group[scene.people]]
        else:
            self._sizes = np.round(7 + 13 * weight)
            palette, colour = [*look.CATEGORIES, muted], np.minimum(scene.role, len(look.CATEGORIES))
            if (scene.role == NO_ROLE).all():
                palette[-1] = look.colours().accent
        brushes = np.array([pg.mkBrush(each) for each in palette], object)
        shapes = np.array(_SHAPES, object)[scene.role.clip(0) % len(_SHAPES)]
        x, y = scene.places[::-1].T
        self._dots.setData(
            x=x, y=y, size=self._sizes[::-1], brush=brushes[colour][::-1], symbol=shapes[::-1], pen=None
        )

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        super().drawBackground(painter, rect)
        if not self.ready:
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scene, points = self.shown, self.to_pixels(self.shown.places)
        weight = scene.network.weight[scene.links]
        if scene.overview:
            self._draw_discs(painter, scene.overview)
            faint = np.flatnonzero(self._inside(points)[scene.ends].all(axis=1))[
                : _MOST_LINKS // self._thinning
            ]
            spokes = faint[:0]
        else:
            spokes = np.flatnonzero((scene.ends == 0).any(axis=1))
            faint = np.flatnonzero(scene.ends.all(axis=1))[:_MOST_CHORDS]
        colours = look.colours()
        self._draw_links(painter, points, faint, _pen(colours.muted, 60 if scene.overview else 45, 1))
        if scene.overview:
            heavy = faint[:_MOST_HEAVY]
            self._draw_links(painter, points, heavy[weight[heavy] > 1], _pen(colours.muted, 110, 2))
        for at in spokes.tolist():
            width = 1 + 5 * np.sqrt((weight[at] - 1) / max(weight[spokes[0]], 8))
            self._draw_links(painter, points, spokes[spokes == at], _pen(colours.accent, 110, width))
        lit = self._lit()
        self._draw_links(painter, points, lit, _pen(colours.text, 170, 1))
        picked = np.flatnonzero(scene.links == self.picked_link)
        self._draw_links(painter, points, picked, _pen(colours.bad, 255, 4))
        self._drawn = np.r_[spokes, picked, faint]
        painter.restore()

    def _inside(self, points: Floats) -> Bools:
        x, y, area = points[:, 0], points[:, 1], self.sceneRect()
        inside: Bools = (x > 0) & (y > 0) & (x < area.width()) & (y < area.height())
        return inside

    def _lit(self) -> Ints:
        """The links of the person under the pointer."""
        if self._hovered is None or (self._hovered == 0 and self.shown.centre is not None):
            return self._drawn[:0]
        return np.flatnonzero((self.shown.ends == self._hovered).any(axis=1))[:_MOST_LIT]

    def _draw_links(self, painter: QPainter, points: Floats, links: Ints, pen: QPen) -> None:
        if len(links):
            painter.setPen(pen)
            painter.drawLines(
                [QLineF(*ends) for ends in points[self.shown.ends[links]].reshape(-1, 4).tolist()]
            )

    def _draw_discs(self, painter: QPainter, overview: Overview) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        centres, radii = self.to_pixels(overview.centres[overview.chief]), overview.radii * self._scale
        for (x, y), radius, colour in zip(centres, radii[overview.chief], self._disc_colours, strict=True):
            painter.setBrush(_pen(colour, 30, 1).color())
            painter.drawEllipse(QPointF(x, y), radius, radius)

    def draw(self, painter: QPainter) -> None:
        scene, colours, area = self.shown, look.colours(), self.sceneRect()
        points = self.to_pixels(scene.places)
        legend = QRectF(0, area.height() - _LEGEND_HEIGHT, area.width(), _LEGEND_HEIGHT)
        labels, self._label_boxes = Labels(painter, area, [legend]), {}
        inside = self._inside(points)
        few = np.flatnonzero(inside).tolist() if scene.overview and inside.sum() <= _MOST_LABELS else []
        dots = [QRectF(*(points[at] - self._sizes[at] / 2), *[self._sizes[at]] * 2) for at in few]

        def name(at: int, text: str, sides: str, clearance: float) -> None:
            if inside[at] and at not in self._label_boxes:
                box = labels.put(text, QPointF(*points[at]), clearance, sides, colours.text, dots)
                if box:
                    self._label_boxes[at] = box

        urgent = [] if self._hovered is None else [self._hovered]
        urgent += scene.ends[scene.links == self.picked_link].ravel().tolist()
        if scene.overview:
            named = [*urgent, *scene.ends[self._lit()[:12]].ravel().tolist()]
            if self._scale >= _ROOM_FOR_NAMES:
                named += np.flatnonzero(inside)[: _MOST_LABELS // self._thinning].tolist()
            for at in named:
                name(at, self._label(at), "barl", self._sizes[at] / 2 + 1)
            self._name_communities(painter, labels, scene.overview)
        else:
            for at in range(1, len(points)):
                name(at, self._label(at), "l" if scene.places[at, 0] < 0 else "r", self._sizes[at] / 2 + 3)
            self._embolden(painter, True)
            for at in range(len(points))[:1]:
                name(at, self._label(at), "ba", self._sizes[at] / 2 + 3)
            self._embolden(painter, False)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colours.text), 1.5))
        for at in urgent:
            painter.drawEllipse(QPointF(*points[at]), *[self._sizes[at] / 2 + 3] * 2)
        self._draw_legend(painter, legend)

    def _embolden(self, painter: QPainter, bold: bool) -> None:
        font = painter.font()
        font.setBold(bold)
        painter.setFont(font)

    def _name_communities(self, painter: QPainter, labels: Labels, overview: Overview) -> None:
        """Each by its chief person and its years; from close to, by its years alone."""
        colours, communities = look.colours(), overview.communities
        if len(rest := np.setdiff1d(np.arange(len(overview.radii)), overview.chief)):
            corner = self.to_pixels((overview.centres[rest] - overview.radii[rest, None]).min(axis=0))
            text = self.tr("Smaller communities: {0:,}").format(len(rest))
            labels.put(text, QPointF(corner[0], corner[1] - 8), 0, "r", colours.muted)
        for community in overview.chief.tolist():
            centre = QPointF(*self.to_pixels(overview.centres[community]))
            years = self._wording.years(communities, community)
            if self._scale >= _ROOM_FOR_NAMES:
                top = centre - QPointF(0, overview.radii[community] * self._scale)
                if years:
                    labels.put(years, top, 0, "a", colours.muted)
                continue
            chief = int(communities.members[community][0])
            box = labels.put(self._shortened(self.shown.network.names[chief]), centre, 0, "aAb", colours.text)
            if box:
                self._label_boxes[int((self.shown.people == chief).argmax())] = box
                if years:
                    labels.put(years, QPointF(box.center().x(), box.bottom()), 0.5, "b", colours.muted)

    def _draw_legend(self, painter: QPainter, strip: QRectF) -> None:
        scene, colours, left = self.shown, look.colours(), 10.0
        painter.fillRect(strip, QColor(colours.base))
        names = roles_of(scene.network.state.catalogue).names
        middle = Qt.AlignmentFlag.AlignVCenter
        for role in np.flatnonzero(np.bincount(scene.role[scene.role != NO_ROLE]))[: len(_SHAPES)].tolist():
            painter.save()
            painter.translate(left + 5, strip.center().y())
            painter.scale(10, 10)
            colour = colours.muted if scene.overview else (*look.CATEGORIES, colours.muted)[min(role, 8)]
            painter.fillPath(Symbols[_SHAPES[role % len(_SHAPES)]], QColor(colour))
            painter.restore()
            painter.setPen(QColor(colours.muted))
            painter.drawText(strip.adjusted(left + 14, 0, 0, 0), middle, text := one_line(names[role], 24))
            left += painter.fontMetrics().horizontalAdvance(text) + 28
        painter.setPen(QColor(colours.muted))
        rest = strip.adjusted(left, 0, -8, 0)
        key = painter.fontMetrics().elidedText(
            self._wording.key(scene), Qt.TextElideMode.ElideRight, int(rest.width())
        )
        painter.drawText(rest, middle | Qt.AlignmentFlag.AlignRight, key)

    def _label(self, at: int) -> str:
        if at not in self._labels:
            self._labels[at] = self._shortened(self.shown.network.names[self.shown.people[at]])
        return self._labels[at]

    def _shortened(self, name: str) -> str:
        return str(
            self.fontMetrics().elidedText(
                one_line(briefly(name), 80), Qt.TextElideMode.ElideRight, _WIDEST_LABEL
            )
        )

    def tip_at(self, point: QPointF) -> str:
        scene = self.shown
        if (at := self._person_at(point)) is not None:
            hint = self.tr("Click to go to the group in Names. Right-click for this person's circle.")
            return f"{self._wording.person(scene.network, int(scene.people[at]))}\n{hint}"
        if (link := self._link_at(point)) is not None:
            return f"{self._wording.link(scene.network, link)}\n" + self.tr("Click to list them.")
        return ""

    def _person_at(self, point: QPointF) -> int | None:
        if not self.ready or not len(self.shown.people):
            return None
        if (
            at := next((at for at, box in self._label_boxes.items() if box.contains(point)), None)
        ) is not None:
            return at
        beyond = np.hypot(*(self.to_pixels(self.shown.places) - (point.x(), point.y())).T) - self._sizes / 2
        return int(beyond.argmin()) if beyond.min() <= 1.5 else None

    def _link_at(self, point: QPointF) -> int | None:
        if not len(self._drawn):
            return None
        scene = self.shown
        start, end = self.to_pixels(scene.places)[scene.ends[self._drawn]].transpose(1, 0, 2)
        along, to_point = end - start, (point.x(), point.y()) - start
        share = ((to_point * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1)).clip(0, 1)
        distance = np.hypot(*(to_point - share[:, None] * along).T)
        if scene.centre is not None:  # Where they cross, a spoke is meant sooner than a faint link.
            distance += 2 * scene.ends[self._drawn].all(axis=1)
        return int(scene.links[self._drawn[distance.argmin()]]) if distance.min() <= 5 else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        super().mousePressEvent(event)

    def _is_drag(self, event: QMouseEvent) -> bool:
        return QLineF(self._pressed_at, event.position()).length() >= 4

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() and self._is_drag(event):
            self._thinning = _WHILE_DRAGGED
        super().mouseMoveEvent(event)
        self._hover(None if event.buttons() else self._person_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._hover(None)

    def _hover(self, at: int | None) -> None:
        if at != self._hovered:
            self._hovered = at
            self.viewport().setCursor(
                Qt.CursorShape.ArrowCursor if at is None else Qt.CursorShape.PointingHandCursor
            )
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._thinning = 1
        self.viewport().update()
        if not self.ready or self._is_drag(event):
            return
        if (at := self._person_at(event.position())) is not None:
            right = event.button() == Qt.MouseButton.RightButton
            (self.circle_wanted if right else self.person_clicked).emit(int(self.shown.people[at]))
        elif (link := self._link_at(event.position())) is not None:
            self.link_clicked.emit(link)


def _pen(colour: str, alpha: int, width: float) -> QPen:
    faded = QColor(colour)
    faded.setAlpha(alpha)
    return QPen(faded, width)
