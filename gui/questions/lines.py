"""Lines of users' text with some of it marked. They are painted, so no text is ever read as markup."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from namefold.gui.widgets import look

_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight


class Piece(NamedTuple):
    text: str
    marked: bool = False
    muted: bool = False


class CardLine(NamedTuple):
    """`label` stands in a column at the left, and `figure` at the right."""

    pieces: Sequence[Piece]
    label: str = ""
    figure: str = ""

    def __str__(self) -> str:
        return "  ".join(
            filter(None, (self.label, "".join(piece.text for piece in self.pieces), self.figure))
        )


class Lines(QWidget):
    """A line that is too long is cut short, and whole in its tooltip."""

    def __init__(self, name: str, least: int = 1) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.lines: list[CardLine] = []
        self._least, self._room = least, 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def show_lines(self, lines: Sequence[CardLine]) -> None:
        self.make_room(len(lines))
        self.lines = list(lines)
        self.setAccessibleDescription("\n".join(map(str, lines)))
        self.update()

    def make_room(self, count: int) -> None:
        if count != self._room:
            self._room = count
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, max(self._room, self._least) * self._step)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._least * self._step)

    @property
    def _step(self) -> int:
        return self.fontMetrics().height() + 3

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            pointed = self.lines[event.pos().y() // self._step :][:1]
            QToolTip.showText(event.globalPos(), look.plain_tip("".join(map(str, pointed))), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, metrics = look.colours(), self.fontMetrics()
        widest = max((metrics.horizontalAdvance(line.label) for line in self.lines), default=0)
        indent = min(widest, self.width() // 4) + look.MARGIN * bool(widest)
        with QPainter(self) as painter:
            for at, line in enumerate(self.lines[: self.height() // self._step]):
                room = QRect(0, at * self._step, self.width(), self._step)
                painter.setPen(QColor(colours.muted))
                painter.drawText(
                    room, _LEFT, metrics.elidedText(line.label, Qt.TextElideMode.ElideRight, indent - 4)
                )
                painter.drawText(room, _RIGHT, line.figure)
                room.adjust(indent, 0, -metrics.horizontalAdvance(line.figure) - look.SPACING, 0)
                for piece in line.pieces:
                    text = metrics.elidedText(piece.text, Qt.TextElideMode.ElideRight, room.width())
                    width = metrics.horizontalAdvance(text)
                    if piece.marked:
                        painter.fillRect(
                            room.left(), room.top() + 1, width, self._step - 2, QColor(colours.mark)
                        )
                        painter.fillRect(room.left(), room.bottom() - 1, width, 1, QColor(colours.warning))
                    painter.setPen(QColor(colours.muted if piece.muted else colours.text))
                    painter.drawText(room, _LEFT, text)
                    room.setLeft(room.left() + width)
                    if text != piece.text:
                        break
