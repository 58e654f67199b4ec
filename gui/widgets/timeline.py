"""A group's mentions year by year."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal

from namefold.core.base.arrays import Ints
from namefold.gui.widgets import look
from namefold.gui.widgets.plot import Plot


class Timeline(Plot):
    split_dragged = Signal(int)

    def __init__(self) -> None:
        super().__init__("")
        self.setAccessibleName(self.tr("Rows in each year"))
        self.setMouseEnabled(False, False)
        self.setLabel("left", self.tr("Rows"))
        self._years = self._picked = np.zeros(0, int)
        self._all, self._some = (
            pg.BarGraphItem(x=[0], height=[0], width=0.8, pen=pg.mkPen(None)) for _ in range(2)
        )
        self.split = pg.InfiniteLine()
        self.split.sigDragged.connect(lambda: self.split_dragged.emit(round(self.split.value() + 0.5)))
        for item in (self._all, self._some, self.split):
            self.addItem(item)
        self.recoloured.connect(self._paint)

    def show_years(
        self, years: Ints, picked: Ints, split: int | None, span: tuple[int, int] | None = None
    ) -> None:
        """`picked` is the part of `years` to stand out. `split` is the first year of a second person.

        Timelines that are given the same `span` of years have the same axis.
        """
        self._years, self._picked = years, picked
        self.split.setVisible(split is not None)
        if len(years):
            first, last = span or (int(years.min()), int(years.max()))
            margin = max(1, (12 - last + first) // 2)
            self.setXRange(first - margin, last + margin, padding=0.01)
            self.split.setBounds((first + 0.5, max(first + 0.5, last - 0.5)))
            most = int(np.unique(years, return_counts=True)[1].max())
            self.setYRange(0, most * 1.25, padding=0)
            self.getAxis("left").setTicks([[(0, "0"), (most, f"{most:,}")]])
            step = next((s for s in (2, 5, 10, 20, 50, 100) if (last - first) / s <= 8), 500)
            ticks = range((first - margin) // step * step + step, last + margin, step)
            self.getAxis("bottom").setTicks([[(year, str(year)) for year in ticks]])
        if split is not None and not self.split.moving:
            self.split.setValue(split - 0.5)
        self._paint()

    def _paint(self) -> None:
        colours = look.colours()
        rest = colours.line if len(self._picked) else colours.accent
        for bars, years, colour in (
            (self._all, self._years, rest),
            (self._some, self._picked, colours.accent),
        ):
            bars.setVisible(len(years) > 0)
            if len(years):
                x, height = np.unique(years, return_counts=True)
                bars.setOpts(x=x, height=height, brush=colour)
        self.split.setPen(pg.mkPen(colours.bad, width=2, dash=(3, 2)))
