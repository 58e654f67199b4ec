"""The pyqtgraph plot that every view starts from."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Signal

from namefold.gui.widgets import look


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """In the house colours, with no menu of pyqtgraph's own. Redraw on `recoloured`."""

    recoloured = Signal()
    tr: Callable[[str], str]
    _colours: look.Colours | None = None

    def __init__(self, name: str, *, axes: bool = True, view_box: pg.ViewBox | None = None) -> None:
        super().__init__(enableMenu=False, viewBox=view_box)
        self.setAccessibleName(name)
        self.hideButtons()
        self.setMinimumSize(120, 70)
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)
            self.showAxis(side, axes)
        self._recolour()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._colours not in (None, look.colours()):
            self._recolour()
            self.recoloured.emit()

    def _recolour(self) -> None:
        self._colours = look.colours()
        self.setBackground(self._colours.base)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(self._colours.line)
            axis.setTextPen(self._colours.muted)
