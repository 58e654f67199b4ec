"""The wrong merges and missed variants that are expected at each strictness."""

import pyqtgraph as pg
from PySide6.QtWidgets import QSizePolicy

from namefold.core.matching.strictness import StrictnessCurves
from namefold.gui.widgets import look
from namefold.gui.widgets.plot import Plot


class ErrorsPlot(Plot):
    def __init__(self) -> None:
        super().__init__(self.tr("Expected errors by strictness"))
        self.setMouseEnabled(False, False)
        self.setLabel("bottom", self.tr("Strictness"))
        self.setLabel("left", self.tr("Expected"))
        self.plotItem.layout.setContentsMargins(4, 8, 1, 8)
        self.setXRange(0, 100, padding=0.02)
        self._legend = self.plotItem.legend = pg.LegendItem(verticalSpacing=-6, labelTextSize="8pt")
        self._legend.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.plotItem.layout.addItem(self._legend, 2, 3)
        self._legend.setEnabled(False)
        self._wrong = self.plot(name=self.tr("Wrong merges"), antialias=True)
        self._missed = self.plot(name=self.tr("Missed variants"), antialias=True)
        self._marker = pg.InfiniteLine()
        self.addItem(self._marker, ignoreBounds=True)
        self.recoloured.connect(self._paint)
        self._paint()

    def set_curves(self, curves: StrictnessCurves) -> None:
        self._wrong.setData(curves.strictness, curves.wrong)
        self._missed.setData(curves.strictness, curves.missed)
        # At 100 every variant is missed, which would flatten the part that there is to choose from.
        middle = (curves.strictness >= 10) & (curves.strictness <= 85)
        self.setYRange(0, 1.3 * max(curves.wrong[middle].max(), curves.missed[middle].max(), 1), padding=0.02)

    def set_value(self, strictness: int) -> None:
        self._marker.setValue(strictness)

    def _paint(self) -> None:
        colours = look.colours()
        self._wrong.setPen(pg.mkPen(colours.accent, width=2))
        self._missed.setPen(pg.mkPen(colours.muted, width=2, dash=(1, 1.5)))
        self._marker.setPen(pg.mkPen(colours.bad, width=2, dash=(3, 2)))
        for _, label in self._legend.items:
            label.setText(label.text, color=colours.muted)
