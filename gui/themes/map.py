"""The map of the rows, coloured by theme."""

import html
import re
from collections.abc import Collection, Mapping

import numpy as np
import pyqtgraph as pg
from pyqtgraph.GraphicsScene.mouseEvents import MouseClickEvent
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontInfo, QFontMetrics, QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from namefold.core.base.arrays import Floats, Ints
from namefold.core.themes.result import NO_THEME, Themes
from namefold.gui.themes.tables import RowTexts, theme_colour
from namefold.gui.widgets import look
from namefold.gui.widgets.plot import Plot

MOST_DOTS = 3000
_MOST_LABELS = 14
_WIDEST_LABEL = 130
_REACH = 10


class ThemeMap(Plot):
    picked = Signal(int)
    """A row has been clicked."""

    def __init__(self) -> None:
        super().__init__(self.tr("Map of the rows, coloured by theme"), axes=False)
        self._rows: Ints = np.zeros(0, np.intp)
        self._theme: Ints = self._rows
        self._places: Floats = np.zeros((0, 2))
        self._middles: dict[int, QPointF] = {}
        self._names: Mapping[int, str] = {}
        self._selected: Collection[int] = ()
        self._texts: RowTexts | None = None
        # An item a colour: one item with a brush for each dot is many times slower to fill.
        self._dots = {
            number: pg.ScatterPlotItem(pen=None) for number in range(NO_THEME, len(look.CATEGORIES))
        }
        self._halo = pg.ScatterPlotItem(pen=None)
        for item in (self._halo, *self._dots.values()):
            self.addItem(item)
        self.scene().sigMouseClicked.connect(self._click)
        self.recoloured.connect(self._paint)

    def show_rows(self, themes: Themes, places: Floats, axes: tuple[str, str], texts: RowTexts) -> None:
        rows = np.flatnonzero(~np.isnan(places[:, 0]))
        rows = np.sort(np.random.default_rng(0).permutation(rows)[:MOST_DOTS])
        self._names, self._texts = themes.names, texts
        if not np.array_equal(places[rows], self._places) or not np.array_equal(
            themes.theme[rows], self._theme
        ):
            self._rows, self._theme, self._places = rows, themes.theme[rows], places[rows]
            for side, label in zip(("bottom", "left"), axes, strict=True):
                self.setLabel(side, html.escape(label))
                self.showAxis(side, bool(label))
            self.setAspectLocked(not axes[0])
            self._paint()
            self._fit()
        self.viewport().update()

    def show_nothing(self) -> None:
        self._rows = self._theme = self._rows[:0]
        self._places = self._places[:0]
        self._paint()

    def select(self, numbers: Collection[int]) -> None:
        self._selected = numbers
        chosen = np.isin(self._theme, list(numbers))
        self._halo.setData(
            pos=self._places[chosen], size=self._size + 9, brush=pg.mkBrush(look.colours().mark)
        )
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """Name as many themes as there is room for: the selected first, then the largest."""
        box, colours = self.getViewBox(), look.colours()
        font = self.font()
        font.setPointSizeF(0.9 * QFontInfo(font).pointSizeF())
        frame, metrics = box.sceneBoundingRect(), QFontMetrics(font)
        backing = QColor(colours.base)
        backing.setAlpha(215)
        painter.setFont(font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        taken: list[QRectF] = []
        for number in sorted(self._middles, key=lambda number: number not in self._selected):
            middle = box.mapViewToScene(self._middles[number])
            if not frame.contains(middle) or number not in self._names:
                continue
            # Up to the first comma, or the labels would hide the islands.
            name = metrics.elidedText(
                re.split("[,;] ", self._names[number])[0], Qt.TextElideMode.ElideRight, _WIDEST_LABEL
            )
            label = QRectF(0, 0, metrics.horizontalAdvance(name) + 8, metrics.height() + 2)
            label.moveCenter(middle)
            label.moveLeft(max(frame.left(), min(label.left(), frame.right() - label.width())))
            if not any(label.intersects(other) for other in taken):
                painter.setPen(QColor(colours.text if number in self._selected else theme_colour(number)))
                painter.setBrush(backing)
                painter.drawRoundedRect(label, 3, 3)
                painter.setPen(QColor(colours.text))
                painter.drawText(label, Qt.AlignmentFlag.AlignCenter, name)
                taken.append(label.adjusted(-6, -8, 6, 8))
            if len(taken) == _MOST_LABELS:
                break

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return bool(super().viewportEvent(event))
        dot, tip = self._dot_at(self.mapToScene(event.pos())), ""
        if dot is not None and self._texts:
            name = self._names.get(int(self._theme[dot]), self.tr("(No theme)"))
            tip = f"{self._texts.text(int(self._rows[dot]))}\n{self.tr('Theme: {0}').format(name)}"
        QToolTip.showText(event.globalPos(), look.plain_tip(tip), self)
        return True

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fit()

    @property
    def _size(self) -> float:
        return float(np.clip(130 / np.sqrt(len(self._rows) + 1), 3, 9))

    def _fit(self) -> None:
        # Outliers are left outside the first view, which they would otherwise shrink to a speck.
        themed = self._places[self._theme != NO_THEME]
        if len(themed):
            low, high = themed.min(axis=0), themed.max(axis=0)
            self.setRange(xRange=(low[0], high[0]), yRange=(low[1], high[1]), padding=0.06)

    def _paint(self) -> None:
        colour = np.where(self._theme == NO_THEME, NO_THEME, self._theme % len(look.CATEGORIES))
        for number, item in self._dots.items():
            symbol = "x" if number == NO_THEME else "o"
            brush = pg.mkBrush(theme_colour(number))
            item.setData(pos=self._places[colour == number], size=self._size, symbol=symbol, brush=brush)
        self._middles = {
            number: QPointF(*self._places[self._theme == number].mean(axis=0))
            for number in np.unique(self._theme).tolist()
        }
        self.select(self._selected)

    def _dot_at(self, scene_point: QPointF) -> int | None:
        if not len(self._rows):
            return None
        box = self.getViewBox()
        point = box.mapSceneToView(scene_point)
        away = np.hypot(*((self._places - (point.x(), point.y())) / box.viewPixelSize()).T)
        return int(away.argmin()) if away.min() <= _REACH else None

    def _click(self, event: MouseClickEvent) -> None:
        if (dot := self._dot_at(event.scenePos())) is not None:
            self.picked.emit(int(self._rows[dot]))
