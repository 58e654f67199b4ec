"""A plot as the bytes of a PNG or SVG file."""

import re

from PySide6.QtCore import QBuffer, QIODevice, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsView, QWidget

from namefold.gui.widgets import look

# More would be sharper, but the lines of plots do not grow with the scale.
_PNG_SCALE = 2
_WRAPPED = Qt.TextFlag.TextWordWrap.value
# Qt writes these into an SVG as they are, and no program then opens it.
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def picture(plot: QWidget, title: str, suffix: str) -> bytes:
    """The plot as it is shown. Widgets can only be painted on the GUI thread.

    A plot with the properties "title" and "caption" gets them as a heading.
    """
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    heading = _heading(plot)
    size = plot.size() + QSize(0, heading[-1][2].bottom() + look.SPACING if heading else 0)
    if suffix == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setSize(size)
        drawing.setViewBox(QRect(QPoint(), size))
        drawing.setResolution(plot.logicalDpiX())
        drawing.setTitle(plot.property("title") or title)
        drawing.setDescription("")
        _paint(plot, QPainter(drawing), size)
        return _NOT_IN_XML.sub(b" ", buffer.data().data())
    image = QImage(size * _PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PNG_SCALE)
    _paint(plot, QPainter(image), size)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _heading(plot: QWidget) -> list[tuple[str, QFont, QRect]]:
    large = QFont(plot.font())
    large.setPointSizeF(large.pointSizeF() * 1.5)
    large.setBold(True)
    lines, top = [], look.MARGIN
    for text, font in ((plot.property("title"), large), (plot.property("caption"), plot.font())):
        if text:
            room = QRect(look.MARGIN, top, plot.width() - 2 * look.MARGIN, 1000)
            room.setHeight(QFontMetrics(font).boundingRect(room, _WRAPPED, text).height() + 2)
            lines.append((text, font, room))
            top = room.bottom()
    return lines


def _paint(plot: QWidget, painter: QPainter, size: QSize) -> None:
    colours, corner = look.colours(), QPoint(0, size.height() - plot.height())
    with painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(QRect(QPoint(), size), colours.base)
        for text, font, room in _heading(plot):
            painter.setFont(font)
            painter.setPen(colours.text if font.bold() else colours.muted)
            painter.drawText(room, _WRAPPED, text)
        if not isinstance(plot, QGraphicsView):
            plot.render(painter, corner)
            return
        # Rendered as a widget, a view would be pixels even in an SVG. So would pyqtgraph's dots, unless told.
        dots = [item for item in plot.scene().items() if hasattr(item, "setExportMode")]
        for item in dots:
            item.setExportMode(True, {"antialias": True})
        try:
            plot.render(painter, QRectF(plot.rect().translated(corner)), QRect(plot.viewport().rect()))
        finally:
            for item in dots:
                item.setExportMode(False)
