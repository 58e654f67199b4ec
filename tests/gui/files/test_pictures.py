from xml.etree.ElementTree import fromstring

from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from namefold.gui.files.pictures import picture


def test_control_characters_in_a_name_or_title_leave_an_svg_readable(qtbot):
    scene = QGraphicsScene()
    scene.addSimpleText("Zoë\x1dLee\x00<&\uffff>")
    view = QGraphicsView(scene)
    qtbot.addWidget(view)
    drawing = fromstring(picture(view, "Ann\x0bOrr", ".svg"))
    assert drawing.findtext("{*}title") == "Ann Orr"
    assert "".join(text.text for text in drawing.iterfind(".//{*}text")).startswith("Zoë Lee")
