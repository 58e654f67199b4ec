"""In the status bar: how many questions were answered, and how many rows may still be wrong."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QWidget

from namefold.core.review.questions.estimate import Estimate, roughly
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import button_for


class Trend(QWidget):
    """The estimate after each number of answers, since the tab was opened."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Trend of the estimate"))
        self.setFixedSize(70, 18)
        self._wrong: dict[int, float] = {}

    def add(self, answered: int, wrong: float) -> None:
        self._wrong = {at: each for at, each in self._wrong.items() if at < answered} | {answered: wrong}
        self.setVisible(len(self._wrong) > 2)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        values = list(self._wrong.values())
        across = (self.width() - 2) / max(len(values) - 1, 1)
        up = (self.height() - 3) / max([*values, 1])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(look.colours().line))
            painter.setPen(QPen(QColor(look.colours().accent), 1.5))
            painter.drawPolyline(
                [QPointF(1 + at * across, self.height() - 1 - each * up) for at, each in enumerate(values)]
            )


class AnswerTally(QWidget):
    def __init__(self, check: QAction, parent: QWidget) -> None:
        super().__init__(parent)
        self.words, self._trend = look.plain_label(), Trend()
        self.words.setToolTip(
            self.tr(
                "The model's own guess, good to a factor of two or three. To cite a rate, check a sample."
            )
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(look.SPACING, 0, 0, 0)
        for widget in (self.words, self._trend, button_for(check, self.tr("Check a sample…"))):
            layout.addWidget(widget)
        self._trend.hide()
        self.hide()

    def show_estimate(self, answered: int, estimate: Estimate | None) -> None:
        said = [self.tr("{0:,} answered").format(answered)]
        if estimate:
            self._trend.add(answered, estimate.wrong)
            rows = roughly(estimate.wrong)
            few = self.tr("hardly a row is likely to be wrong")
            said.append(self.tr("about {0:,} rows may still be wrong").format(rows) if rows > 1 else few)
        self.words.setText(" · ".join(said))
