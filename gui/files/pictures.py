"""A plot as the bytes of a PNG or SVG file."""

import re

from PySide6.QtCore import QBuffer, QIODevice, QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsView, QWidget

from namefold.gui.widgets import look

# More would be sharper, but the lines of plots do not grow with the scale.
_PNG_SCALE = 2
# Qt writes these into an SVG as they are, and no program then opens it.
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


def picture(plot: QWidget, title: str, suffix: str) -> bytes:
    """The plot as it is shown. Widgets can only be painted on the GUI thread."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if suffix == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setSize(plot.size())
        drawing.setViewBox(plot.rect())
        drawing.setResolution(plot.logicalDpiX())
        drawing.setTitle(title)
        drawing.setDescription("")
        _paint(plot, QPainter(drawing))
        return _NOT_IN_XML.sub(b" ", buffer.data().data())
    image = QImage(plot.size() * _PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PNG_SCALE)
    _paint(plot, QPainter(image))
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _paint(plot: QWidget, painter: QPainter) -> None:
    with painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(plot.rect(), look.colours().base)
        if isinstance(plot, QGraphicsView):
            # Rendered as a widget, a view would be pixels even in an SVG.
            plot.render(painter, QRectF(plot.rect()), QRect(plot.viewport().rect()))
        else:
            plot.render(painter, QPoint())
