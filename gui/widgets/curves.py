"""Bootstrap curves, their mean, and a marker that the user drags to choose a value."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from namefold.gui.widgets import look
from namefold.gui.widgets.plot import Plot


class CurvePlot(Plot):
    dragged = Signal(int)
    """The marker is being dragged over this value."""
    dropped = Signal(int)

    def __init__(self, name: str, x_label: str, y_label: str) -> None:
        super().__init__(name)
        self.setMouseEnabled(False, False)
        self.set_labels(x_label, y_label)
        self.plotItem.layout.setContentsMargins(4, 8, 1, 8)
        self._x, self._samples = np.zeros(0), np.zeros((0, 0))
        # Beside the plot, where no curve or marker can run through it.
        self._legend = self.plotItem.legend = pg.LegendItem(verticalSpacing=-6, labelTextSize="8pt")
        self._legend.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._legend.setEnabled(False)
        self.plotItem.layout.addItem(self._legend, 2, 3)
        self._each = self.plot(name=self.tr("Each sample"), antialias=True)
        self._mean = self.plot(name=self.tr("Mean"), antialias=True)
        self._chosen = self.plot(name=self.tr("Chosen"))
        self.marker = pg.InfiniteLine(movable=True, label="{value:.0f}", labelOpts={"position": 0.15})
        self.marker.setToolTip(self.tr("Drag to choose another value"))
        self.marker.sigDragged.connect(lambda: self.dragged.emit(self.value()))
        self.marker.sigPositionChangeFinished.connect(self._drop)
        self.marker.hide()
        self.addItem(self.marker, ignoreBounds=True)
        self.recoloured.connect(self._paint)
        self._paint()

    def set_labels(self, x_label: str, y_label: str) -> None:
        self.setLabel("bottom", x_label)
        self.setLabel("left", y_label)

    def set_curves(self, x: np.ndarray, samples: np.ndarray, bounds: tuple[int, int] | None = None) -> None:
        """`samples` has a row for each sample so far. The marker keeps within `bounds`, by default x's."""
        self._x, self._samples = np.asarray(x, float), np.asarray(samples, float)
        if bounds or len(x):
            low, high = bounds or (self._x.min(), self._x.max())
            self.marker.setBounds((low, high))
            self.setXRange(low, high, padding=0.02)
        if self._samples.size:
            low, high = np.nanmin(self._samples), np.nanmax(self._samples)
            self.setYRange(low, max(high, low + 0.01), padding=0.08)
        self._paint()

    def clear_curves(self) -> None:
        self.set_curves(np.zeros(0), np.zeros((0, 0)))

    def set_value(self, value: int | None) -> None:
        """Move the marker without a signal; None hides it."""
        self.marker.setVisible(value is not None)
        if value is not None and not self.marker.moving:
            self.marker.setValue(value)

    def value(self) -> int:
        return round(float(self.marker.value()))

    def _drop(self) -> None:
        self.marker.setValue(self.value())
        self.dropped.emit(self.value())

    def _paint(self) -> None:
        colours, count = look.colours(), len(self._samples) if self._samples.size else 0
        faint = pg.mkColor(colours.accent)
        faint.setAlpha(90)
        # A gap after each sample lets one item draw them all.
        gapped = np.c_[self._samples, np.full(count, np.nan)].ravel() if count else np.zeros(0)
        self._each.setData(
            np.tile(np.r_[self._x, np.nan], count), gapped, connect="finite", pen=pg.mkPen(faint)
        )
        mean = (self._x, self._samples.mean(axis=0)) if count else ([], [])
        self._mean.setData(*mean, pen=pg.mkPen(colours.accent, width=3))
        pen = pg.mkPen(colours.bad, width=2, dash=(3, 2))
        self._chosen.setPen(pen)
        self.marker.setPen(pen)
        self.marker.setHoverPen(pg.mkPen(colours.bad, width=4))
        self.marker.label.setColor(colours.bad)
        self._legend.setVisible(count > 0)
        for side in ("left", "bottom"):
            self.showAxis(side, count > 0)
        for _, label in self._legend.items:
            label.setText(label.text, color=colours.muted)
