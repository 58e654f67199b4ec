"""The Loose-to-Strict slider, and the panel of silhouette curves that unfolds beneath it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSlider, QVBoxLayout, QWidget

from namefold.core.matching.strictness import StrictnessCurves
from namefold.gui.names.expected_errors import ErrorsPlot
from namefold.gui.widgets import look
from namefold.gui.widgets.curves import CurvePlot
from namefold.gui.work.document import Document


class StrictnessControl(QWidget):
    """A drag regroups once, when it ends, so that it is one step of Undo."""

    shown = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._document: Document | None = None
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, 100)
        self.slider.setPageStep(5)
        self.slider.setTracking(False)
        self.slider.setFixedWidth(170)
        self.slider.setAccessibleName(self.tr("Strictness"))
        self.slider.setToolTip(
            self.tr("Strict groups only close spellings; Loose takes in more. Your decisions stand")
        )
        self.number = look.plain_label(role="heading")
        self.number.setMinimumWidth(self.fontMetrics().horizontalAdvance("1000"))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 0, 0, 0)
        for widget in (
            look.plain_label(self.tr("Loose"), "muted"),
            self.slider,
            look.plain_label(self.tr("Strict"), "muted"),
            self.number,
        ):
            layout.addWidget(widget)
        self.shown.connect(self.number.setNum)
        self.slider.sliderMoved.connect(self.shown)
        self.slider.valueChanged.connect(self._ask)

    def follow(self, document: Document | None) -> None:
        moving = self.slider.isSliderDown() and document is self._document
        self._document = document
        if document and not moving:
            strictness = document.settings.strictness
            strictness = document.state.strictness if strictness is None else strictness
            with QSignalBlocker(self.slider):
                self.slider.setValue(strictness)
            self.shown.emit(strictness)

    def step(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def suggest(self) -> None:
        self._ask(None)

    def _ask(self, strictness: int | None) -> None:
        if strictness is not None:
            self.shown.emit(strictness)
        if document := self._document:
            document.change_settings(replace(document.settings, strictness=strictness))


class CurvesPanel(QFrame):
    """The plot is made when it is first wanted, since pyqtgraph is slow to import."""

    def __init__(self, control: StrictnessControl) -> None:
        super().__init__()
        self._control = control
        self._curves: StrictnessCurves | None = None
        self._plot: CurvePlot | None = None
        self._errors: ErrorsPlot | None = None
        self.expected = look.plain_label(wrap=True)
        self.expected.setToolTip(self.tr("From the chances of the spellings alone, before your decisions"))
        self.about = look.plain_label(wrap=True)
        words = QVBoxLayout()
        words.addWidget(look.plain_label(self.tr("How strict should the grouping be?"), "heading"))
        words.addWidget(self.expected)
        words.addWidget(self.about, 1)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(look.MARGIN, 4, look.MARGIN, 4)
        self._row.setSpacing(look.MARGIN * 2)
        self._row.addLayout(words, 3)
        self.setFixedHeight(self.fontMetrics().height() * 10)

    @property
    def has_curves(self) -> bool:
        return self._curves is not None and len(self._curves.samples) > 0

    @property
    def plot(self) -> CurvePlot:
        if self._plot is None:
            plot = self._plot = CurvePlot(
                self.tr("Silhouette by strictness"), self.tr("Strictness"), self.tr("Silhouette")
            )
            plot.dragged.connect(self._control.number.setNum)
            plot.dropped.connect(self._control.slider.setValue)
            self._control.shown.connect(plot.set_value)
            self._errors = ErrorsPlot()
            for moved in (plot.dragged, self._control.shown):
                moved.connect(self._expect)
            self._row.addWidget(plot, 4)
            self._row.addWidget(self._errors, 4)
            self._draw()
        return self._plot

    def follow(self, document: Document | None) -> None:
        curves = document.state.curves if document else None
        if curves is not self._curves:
            self._curves = curves
            self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self.plot.show()

    def _expect(self, strictness: int) -> None:
        curves = self._curves
        self.expected.setVisible(bool(curves and len(curves.wrong)))
        if curves and len(curves.wrong) and self._errors:
            self._errors.set_value(strictness)
            wrong, missed = (
                np.interp(strictness, curves.strictness, y) for y in (curves.wrong, curves.missed)
            )
            text = self.tr("Expected at {0}. Wrong merges: {1:,.0f}. Missed variants: {2:,.0f} or more.")
            self.expected.setText(text.format(strictness, wrong, missed))

    def _draw(self) -> None:
        if self._plot is None or self._errors is None:
            return
        curves = self._curves
        self._errors.setVisible(bool(curves and len(curves.wrong) and self.has_curves))
        if curves and len(curves.wrong):
            self._errors.set_curves(curves)
        self._expect(self._control.slider.value())
        if curves is None or not self.has_curves:
            self._plot.clear_curves()
            self.about.setText(self.tr("There are no curves yet. Suggest draws them, if names vary enough."))
            return
        self._plot.set_curves(curves.strictness, curves.samples, (0, 100))
        self._plot.set_value(self._control.slider.value())
        text = self.tr(
            "The silhouette says how tight the groups are, and how well apart. Each thin line is one "
            "sample of your names. Drag the marker."
        )
        suggested = self.tr("Suggested: {0}.")
        if curves.rough:
            suggested = self.tr("With so few variants the curve is rough. The usual strictness is {0}.")
        self.about.setText(f"{suggested.format(curves.chosen)} {text}")
