"""The name graph of the current group, with its near neighbours drawn paler."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from namefold.core.matching.explaining import Link
from namefold.core.review.close_up import CloseUp
from namefold.core.review.naming import briefly
from namefold.core.review.offers import Offer
from namefold.gui.names.layout import two_sided_tree
from namefold.gui.names.wording import Wording, per_cent, span_of
from namefold.gui.widgets import look
from namefold.gui.widgets.canvas import Canvas, Labels

_WIDEST_LABEL = 165
_MOST_LABELS = 120


@dataclass(frozen=True)
class Node:
    """A fold of the current group, by its best spelling, or a neighbouring group."""

    spelling: int
    group: int
    label: str
    radius: float


@dataclass(frozen=True)
class Edge:
    start: int
    end: int
    link: Link


class NameGraph(Canvas):
    spellings_picked = Signal(list)
    link_picked = Signal()
    visited = Signal(int)
    opened = Signal(int)
    dragged = Signal(object, object, QPoint)
    """A node, the node that it was dropped on or None, and where that is on the screen."""

    close_up: CloseUp

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Name graph"))
        self._wording = Wording(self)
        self.nodes: list[Node] = []
        self.edges: list[Edge] = []
        self.picked_link: Link | None = None
        self._picked: list[int] = []
        self._places: np.ndarray = np.zeros((0, 2))
        self._label_boxes: dict[int, QRectF] = {}
        self._hovered: int | None = None
        self._pressed: tuple[int, QPointF] | None = None
        self._dragged_to: QPointF | None = None

    def forget(self) -> None:
        """Not called `clear`, which pyqtgraph sets on every plot."""
        self.nodes, self.edges, self.ready = [], [], False
        self.picked_link = self._hovered = self._pressed = self._dragged_to = None
        self._picked, self._label_boxes = [], {}

    def show_group(self, close_up: CloseUp, offers: list[Offer]) -> None:
        self.forget()
        self.close_up, self.ready = close_up, True
        groups, best = close_up.state.groups, close_up.best
        own = [
            (s, close_up.group, self._label(s), len(close_up.fold_of[s].mentions))
            for s in (best, *close_up.tree)
        ]
        leaving = [
            offer.link or Link(best, int(groups.best_spelling[offer.group]), offer.chance) for offer in offers
        ]
        near = [
            (
                link.b,
                offer.group,
                self._shortened(briefly(groups.name(offer.group))),
                groups.size[offer.group],
            )
            for offer, link in zip(offers, leaving, strict=True)
        ]
        most = max(8, *(rows for *_, rows in (*own, *near)))
        self.nodes = [
            Node(spelling, group, text, 2.5 + 7 * math.sqrt(rows / most))
            for spelling, group, text, rows in (*own, *near)
        ]
        number = {node.spelling: index for index, node in enumerate(self.nodes[: len(own)])}
        self.edges = [Edge(number[link.a], number[link.b], link) for link in close_up.tree.values()]
        self.edges += [Edge(number[link.a], index, link) for index, link in enumerate(leaving, len(own))]
        self._parents = {edge.end: edge.start for edge in self.edges}
        self._inner = {0, *self._parents.values()}
        self._widths = [self.fontMetrics().horizontalAdvance(node.label) + 8.0 for node in self.nodes]
        self._places = two_sided_tree(self._parents, self._widths)
        self.fit()

    def pick(self, spellings: list[int]) -> None:
        self._picked = spellings
        self.viewport().update()

    def fit(self) -> None:
        if not self.ready:
            return
        x, y = self._places.T
        width, height = max(self.view.width(), 60), max(self.view.height(), 60)
        widths = np.array(self._widths)
        inner = np.isin(np.arange(len(x)), list(self._inner))
        to_left = np.where(inner, widths / 2, np.where(x < 0, widths + 14, 14)) + 6
        to_right = np.where(inner, widths / 2, np.where(x > 0, widths + 14, 14)) + 6
        # Labels keep their size, so the scale is the largest at which they all stay inside.
        for scale in np.geomspace(1.7, 0.05, 60):
            left, right = (x * scale - to_left).min(), (x * scale + to_right).max()
            if right - left <= width:
                break
        middle, row = (left + right) / 2, min(52.0, (height - 26) / max(np.ptp(y), 1))
        centre = (y.min() + y.max()) / 2 - 3 / row
        self.view.setRange(
            xRange=((middle - width / 2) / scale, (middle + width / 2) / scale),
            yRange=(centre - height / 2 / row, centre + height / 2 / row),
            padding=0,
        )
        self.viewport().update()

    def point_of(self, node: int) -> QPointF:
        return QPointF(*self.to_pixels(self._places[node]))

    def draw(self, painter: QPainter) -> None:
        colours = look.colours()
        points = [QPointF(x, y) for x, y in self.to_pixels(self._places).tolist()]
        for edge in reversed(self.edges):
            painter.setPen(self._pen(edge))
            painter.drawLine(points[edge.start], points[edge.end])
        circles = []
        for index, (node, point) in enumerate(zip(self.nodes, points, strict=True)):
            own = self._is_own(index)
            ringed = index == self._hovered or (own and node.spelling in self._picked)
            outline = colours.text if ringed else colours.base if own else colours.muted
            painter.setPen(QPen(QColor(outline), 2.5 if ringed else 1.2))
            painter.setBrush(QColor(colours.accent if own else colours.base))
            painter.drawEllipse(point, node.radius, node.radius)
            circles.append(QRectF(point, point).adjusted(*(np.array((-1, -1, 1, 1)) * node.radius * 0.8)))
        self._draw_labels(painter, points, circles)
        if self._pressed and self._dragged_to:
            painter.setPen(QPen(QColor(colours.text), 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(points[self._pressed[0]], self._dragged_to)
            label = self.nodes[self._pressed[0]].label
            Labels(painter, self.sceneRect()).put(label, self._dragged_to, 10, "arlb", colours.text)

    def _draw_labels(self, painter: QPainter, points: list[QPointF], circles: list[QRectF]) -> None:
        colours, area = look.colours(), self.sceneRect()
        labels = Labels(painter, area, (circle for circle in circles if area.intersects(circle)))
        urgent = {
            0,
            self._hovered,
            *(i for i, node in enumerate(self.nodes) if node.spelling in self._picked),
        }
        seen = [index for index, point in enumerate(points) if area.contains(point)]
        seen.sort(key=lambda index: (index not in urgent, not self._is_own(index), -self.nodes[index].radius))
        self._label_boxes = {}
        for index in seen[:_MOST_LABELS]:
            node = self.nodes[index]
            outward = "l" if self._places[index, 0] < 0 else "r"
            sides = "abAB" + outward if index in self._inner else outward + "ab"
            colour = colours.text if self._is_own(index) else colours.muted
            if box := labels.put(node.label, points[index], node.radius + 2, sides, colour):
                self._label_boxes[index] = box
        for edge in self.edges:
            if edge.link == self.close_up.weakest:
                middle = (points[edge.start] + points[edge.end]) / 2
                labels.put(self.tr("weakest"), middle, 3, "barl", colours.bad)

    def _pen(self, edge: Edge) -> QPen:
        colours, chance = look.colours(), edge.link.chance
        if not self._is_own(edge.end):
            return QPen(QColor(colours.muted), 1, Qt.PenStyle.DashLine)
        if edge.link == self.picked_link:
            return QPen(QColor(colours.text), 4)
        if edge.link == self.close_up.weakest:
            return QPen(QColor(colours.bad), 2, Qt.PenStyle.DotLine)
        if not chance:
            return QPen(QColor(colours.good), 1.5, Qt.PenStyle.DashDotLine)
        colour = QColor(colours.accent)
        colour.setAlpha(150)
        return QPen(colour, 1 + 2.4 * chance**8)

    def tip_at(self, point: QPointF) -> str:
        close_up = self.close_up
        if (index := self._node_at(point)) is not None:
            node, groups = self.nodes[index], close_up.state.groups
            if not self._is_own(index):
                hint = self.tr("Another group. Double-click to go there, or drag a spelling onto it.")
                return f"{groups.name(node.group)}\n{self._wording.size(groups, node.group)}\n{hint}"
            fold = close_up.fold_of[node.spelling]
            size = f"{self._wording.rows(len(fold.mentions))} {span_of(close_up.years(fold.mentions))}"
            hint = self.tr("Drag it to another group to move it.")
            if len(fold.spellings) > 1:
                hint += " " + self.tr("Double-click to list its spellings above.")
            return "\n".join((*map(close_up.text, fold.spellings[:8]), size, hint))
        if edge := self._edge_at(point):
            link, other = edge.link, None if self._is_own(edge.end) else self.nodes[edge.end].group
            ends = f"{close_up.text(link.a)} — {close_up.text(link.b)}\n"
            if not link.chance:
                return ends + self.tr("Together with no link of their own")
            return ends + f"{per_cent(link.chance)}: {close_up.reason(link, other).text}"
        return ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._node_at(event.position())
        edge = self._edge_at(event.position()) if index is None else None
        self.picked_link = edge.link if edge and self._is_own(edge.end) else None
        self.link_picked.emit()
        self.viewport().update()
        if index is None:
            super().mousePressEvent(event)
            return
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = index, event.position()
        if self._is_own(index):
            spellings = self.close_up.fold_of[self.nodes[index].spelling].spellings
            adding = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            self.spellings_picked.emit([*(self._picked if adding else ()), *spellings])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        hovered = self._node_at(event.position())
        if self._pressed:
            if (event.position() - self._pressed[1]).manhattanLength() >= QApplication.startDragDistance():
                self._dragged_to = event.position()
        else:
            super().mouseMoveEvent(event)
        if hovered != self._hovered or self._dragged_to:
            self._hovered = hovered
            self.viewport().update()
        shape = Qt.CursorShape.ArrowCursor if hovered is None else Qt.CursorShape.OpenHandCursor
        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor if self._dragged_to else shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, moved, self._pressed, self._dragged_to = self._pressed, self._dragged_to, None, None
        if pressed is None:
            super().mouseReleaseEvent(event)
        elif moved is not None:
            self.viewport().update()
            self.viewport().unsetCursor()
            index = self._node_at(event.position())
            target = None if index is None else self.nodes[index]
            self.dragged.emit(self.nodes[pressed[0]], target, event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self._node_at(event.position())
        if index is not None and not self._is_own(index):
            self.visited.emit(self.nodes[index].group)
        elif index is not None:
            self.opened.emit(self.nodes[index].spelling)
        elif self.ready:
            self.fit()

    def _is_own(self, node: int) -> bool:
        return self.nodes[node].group == self.close_up.group

    def _label(self, spelling: int) -> str:
        more = len(self.close_up.fold_of[spelling].spellings) - 1
        return self._shortened(self.close_up.text(spelling)) + f" +{more}" * bool(more)

    def _shortened(self, text: str) -> str:
        """A long label loses the words that it begins with like the best spelling, and then its end."""
        metrics, words = self.fontMetrics(), text[:200].split()
        if metrics.horizontalAdvance(label := " ".join(words)) > _WIDEST_LABEL:
            best = self.close_up.text(self.close_up.best).split()
            shared = next((n for n, (a, b) in enumerate(zip(words, best, strict=False)) if a != b), 0)
            label = "…" * (shared > 1) + " ".join(words[shared if shared > 1 else 0 :])
        return str(metrics.elidedText(label, Qt.TextElideMode.ElideRight, _WIDEST_LABEL))

    def _node_at(self, point: QPointF) -> int | None:
        if not self.nodes:
            return None
        distances = np.hypot(*(self.to_pixels(self._places) - (point.x(), point.y())).T)
        index = int(distances.argmin())
        if distances[index] <= self.nodes[index].radius + 4:
            return index
        return next((index for index, box in self._label_boxes.items() if box.contains(point)), None)

    def _edge_at(self, point: QPointF) -> Edge | None:
        def distance(edge: Edge) -> float:
            start, along = self.point_of(edge.start), self.point_of(edge.end) - self.point_of(edge.start)
            share = QPointF.dotProduct(point - start, along) / (QPointF.dotProduct(along, along) or 1)
            return QLineF(point, start + along * min(max(share, 0), 1)).length()

        nearest = min(self.edges, key=distance, default=None)
        return nearest if nearest and distance(nearest) <= 5 else None
