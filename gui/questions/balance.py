"""What speaks for and against, each with a bar as long as its weight."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from namefold.gui.widgets import look

_LINES = 3
_BAR, _FULL_WEIGHT = 56, 5.0


class Balance(QWidget):
    """One pan of the balance. `colour` names a field of `look.Colours`."""

    def __init__(self, heading: str, colour: str) -> None:
        super().__init__()
        self.setAccessibleName(heading)
        self._colour = colour
        self.points: list[tuple[str, float]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_points(self, points: list[tuple[str, float]]) -> None:
        self.points = points
        words = "\n".join(text for text, _ in points)
        self.setAccessibleDescription(words)
        self.setToolTip(look.plain_tip(words))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, _LINES * (self.fontMetrics().height() + 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, metrics, step = look.colours(), self.fontMetrics(), self.height() // _LINES
        colour, left = QColor(getattr(colours, self._colour)), Qt.AlignmentFlag.AlignVCenter
        start = 2 * look.MARGIN + metrics.horizontalAdvance(self.accessibleName())
        with QPainter(self) as painter:
            painter.setPen(colour)
            painter.drawText(QRect(look.MARGIN, 0, start, step), left, self.accessibleName())
            painter.setPen(QColor(colours.text if self.points else colours.muted))
            for at, (text, weight) in enumerate(self.points or [(self.tr("nothing in particular"), 0)]):
                length = round(_BAR * min(weight / _FULL_WEIGHT, 1))
                painter.fillRect(start + _BAR - length, at * step + step // 2 - 4, length, 8, colour)
                room = QRect(0, at * step, self.width(), step).adjusted(start + _BAR + look.SPACING, 0, 0, 0)
                painter.drawText(
                    room, left, metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
                )
