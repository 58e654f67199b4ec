"""The Strict-to-Loose slider."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from namefold.gui.widgets import look
from namefold.gui.work.document import Document


class StrictnessControl(QWidget):
    shown = Signal(int)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, 100)
        self.slider.setPageStep(5)
        self.slider.setInvertedAppearance(True)
        self.slider.setInvertedControls(True)
        self.slider.setFixedWidth(200)
        self.slider.setAccessibleName(self.tr("Strictness"))
        self.slider.setToolTip(
            self.tr("Strict groups only close spellings; Loose takes in more. Your decisions stand")
        )
        self._number = look.plain_label()
        caption = self.tr("Strictness {0}")
        self._number.setMinimumWidth(self.fontMetrics().horizontalAdvance(caption.format(1000)))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 0, 4, 0)
        for widget in (
            self._number,
            look.plain_label(self.tr("Strict"), "muted"),
            self.slider,
            look.plain_label(self.tr("Loose"), "muted"),
        ):
            layout.addWidget(widget)
        self.shown.connect(lambda strictness: self._number.setText(caption.format(strictness)))
        self.slider.valueChanged.connect(self._ask)
        document.changed.connect(self._follow)

    def suggest(self) -> None:
        self._ask(None)

    def _ask(self, strictness: int | None) -> None:
        if strictness is not None:
            self.shown.emit(strictness)
        if self._document.state and strictness != self._document.settings.strictness:
            self._document.change_settings(replace(self._document.settings, strictness=strictness))

    def _follow(self) -> None:
        if state := self._document.state:
            strictness = self._document.settings.strictness
            strictness = state.strictness if strictness is None else strictness
            with QSignalBlocker(self.slider):
                self.slider.setValue(strictness)
            self.shown.emit(strictness)
