"""The names in a cell's text, each drawn on a tint and followed by its role in words."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from namefold.core.mentions.batch import Batch
from namefold.core.mentions.finding import find_names
from namefold.gui.widgets import look

_ROWS_AT_ONCE = 50
_LONGEST = 600
_COLOURS = {"printer": 0, "publisher": 1, "bookseller": 2, "": 4}
_OTHER_ROLE = 3
_PAD = 3
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter


class Mark(NamedTuple):
    """`read_as` is the name as it will be matched, and `relation` is set where that says "widow of"."""

    start: int
    end: int
    role: str = ""
    read_as: str = ""
    relation: str = ""
    address: str = ""

    @property
    def tag(self) -> str:
        return " · ".join(filter(None, [self.relation.removesuffix(" of"), role_words(self.role)]))

    @property
    def line(self) -> str:
        about = "; ".join(filter(None, [role_words(self.role), self.address]))
        return f"{self.read_as}: {about}" if about else self.read_as


class PreviewMarks:
    """Finds a batch's names a few rows at a time, as they come into view."""

    def __init__(self, batch: Batch) -> None:
        self._finding = batch.finding
        marked = (batch.finding.extract or batch.finding.separators) and not batch.forename_columns
        self.cells = {column: batch.cells(column) for column in batch.name_columns if marked}
        self._pages: dict[tuple[int, int], list[list[Mark]]] = {}

    def __call__(self, rows: Sequence[int], at: int, column: int) -> Sequence[Mark]:
        """The marks of the cell in `rows[at]`."""
        if column not in self.cells:
            return ()
        first = at - at % _ROWS_AT_ONCE
        page = rows[first : first + _ROWS_AT_ONCE]
        key = column, hash(tuple(page))
        if key not in self._pages:
            self._pages[key] = self._find([self.cells[column][row][:_LONGEST] for row in page])
        return self._pages[key][at - first]

    def _find(self, cells: list[str]) -> list[list[Mark]]:
        found = find_names(cells, self._finding)
        blank = [""] * len(found.row)
        relations = blank if self._finding.relations_count else found.relation or blank
        marks: list[list[Mark]] = [[] for _ in cells]
        for at, row in enumerate(found.row.tolist()):
            role, address = (found.role or blank)[at], (found.address or blank)[at]
            start, end = int(found.start[at]), int(found.end[at])
            marks[row].append(Mark(start, end, role, found.spelling[at], relations[at], address))
        return marks if self._finding.extract else [each if len(each) > 1 else [] for each in marks]


def role_words(role: str) -> str:
    words = {
        "printer": QCoreApplication.translate("Roles", "printer"),
        "publisher": QCoreApplication.translate("Roles", "publisher"),
        "bookseller": QCoreApplication.translate("Roles", "bookseller"),
        "stated": QCoreApplication.translate("Roles", "as stated"),
    }
    return ", ".join(words.get(each, each) for each in role.split(", "))


def role_tint(role: str) -> QColor:
    """Several roles take the colour of the first."""
    tint = QColor(look.CATEGORIES[_COLOURS.get(role.partition(",")[0], _OTHER_ROLE)])
    tint.setAlpha(105 if look.is_dark() else 65)
    return tint


def marked_width(font: QFont, text: str, marks: Sequence[Mark]) -> int:
    small = QFontMetrics(_small(font))
    tags = sum(small.horizontalAdvance(mark.tag) + 4 * _PAD for mark in marks)
    return QFontMetrics(font).horizontalAdvance(text[:_LONGEST]) + tags


def paint_marked(painter: QPainter, area: QRect, font: QFont, text: str, marks: Sequence[Mark]) -> None:
    small, colours = _small(font), look.colours()
    text = text[:_LONGEST].replace("\n", "↵").replace("\r", " ")
    left = area.left()

    def write(piece: str, face: QFont) -> None:
        nonlocal left
        metrics, room = QFontMetrics(face), area.right() - left
        if piece and room > 0:
            painter.setFont(face)
            shown = metrics.elidedText(piece, Qt.TextElideMode.ElideRight, room)
            painter.drawText(QRect(left, area.top(), room, area.height()), _LEFT, shown)
            left += metrics.horizontalAdvance(piece)

    painter.save()
    painter.setClipRect(area)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colours.text)
    done = 0
    for mark in marks:
        write(text[done : mark.start], font)
        if left >= area.right():
            break
        name, tag = text[mark.start : mark.end], mark.tag and f"  {mark.tag}"
        width = QFontMetrics(font).horizontalAdvance(name) + QFontMetrics(small).horizontalAdvance(tag)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(role_tint(mark.role))
        painter.drawRoundedRect(QRectF(left, area.top() + 2, width + 2 * _PAD, area.height() - 4), 4, 4)
        painter.setPen(colours.text)
        left += _PAD
        write(name, font)
        write(tag, small)
        left += _PAD
        done = mark.end
    write(text[done:], font)
    painter.restore()


def _small(font: QFont) -> QFont:
    small = QFont(font)
    small.setItalic(True)
    if font.pointSizeF() > 0:
        small.setPointSizeF(font.pointSizeF() * 0.8)
    return small
