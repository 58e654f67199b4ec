import re
from importlib.resources import files

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from namefold.gui.manual.window import ManualWindow, anchor_of, sections_of

FILLER = "A paragraph.\n\n" * 80


@pytest.fixture
def manual(qtbot, tmp_path):
    (tmp_path / "images").mkdir()
    picture = QImage(2400, 600, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "images" / "wide.png"))
    (tmp_path / "guide.md").write_text(
        "# Guide\n\n[Rules](costs.md#rules-for-runs)\n\n[Elsewhere](https://example.org/a)\n\n"
        "![The window](images/wide.png)\n"
    )
    (tmp_path / "costs.md").write_text(f"# Costs\n\n{FILLER}## Rules, for `runs`\n\nA long s.\n\n{FILLER}")
    window = ManualWindow(None, tmp_path)
    qtbot.addWidget(window)
    window.show_page("guide")
    return window


def listed(manual):
    pages = map(manual.contents.topLevelItem, range(manual.contents.topLevelItemCount()))
    return [(page.text(0), [page.child(i).text(0) for i in range(page.childCount())]) for page in pages]


def click_link(qtbot, manual, text):
    cursor = manual.view.document().find(text)
    cursor.setPosition(cursor.selectionStart() + 2)
    point = manual.view.cursorRect(cursor).center()
    qtbot.mouseClick(manual.view.viewport(), Qt.MouseButton.LeftButton, pos=point)


def test_the_contents_start_with_the_guide(manual):
    assert listed(manual) == [("Guide", []), ("Costs", ["Rules, for runs"])]


def test_a_link_opens_its_heading_and_back_returns(qtbot, manual):
    click_link(qtbot, manual, "Rules")
    assert manual.view.textCursor().block().text() == "Rules, for runs"
    assert 0 <= manual.view.cursorRect().top() < 60
    assert manual.contents.currentItem().text(0) == "Costs"
    manual.back.click()
    assert (manual.page, manual.back.isEnabled()) == ("guide", False)


def test_a_web_address_is_copied_and_never_opened(qtbot, manual):
    click_link(qtbot, manual, "Elsewhere")
    assert (manual.page, QApplication.clipboard().text()) == ("guide", "https://example.org/a")


def test_search_lists_sections_and_marks_the_words(qtbot, manual):
    qtbot.keyClicks(manual.search, "LONG")
    assert listed(manual) == [("Costs", ["Rules, for runs"])]
    qtbot.keyClick(manual.search, Qt.Key.Key_Return)
    assert [mark.cursor.selectedText() for mark in manual.view.extraSelections()] == ["long"]
    qtbot.keyClicks(manual.search, " nowhere")
    assert listed(manual) == []
    assert "Try fewer" in manual.note.text()


def test_pictures_follow_the_width_of_the_window(qtbot, manual):
    for width in (700, 1200):
        manual.resize(width, 600)
        qtbot.waitUntil(
            lambda: 0 <= manual.view.viewport().width() - manual.view.document().idealWidth() < 60
        )
        assert manual.view.horizontalScrollBar().maximum() == 0


def test_every_link_and_picture_of_the_shipped_manual_leads_somewhere(qapp):
    docs = files("namefold.docs")
    broken = []
    for page in (page for page in docs.iterdir() if page.name.endswith(".md")):
        for path, anchor in re.findall(r"\]\((?!https?:|\.\./)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = docs / (path or page.name)
            if not target.is_file() or (
                anchor
                and anchor not in [anchor_of(s.heading) for s in sections_of(target.read_text("utf-8"))]
            ):
                broken.append((page.name, path, anchor))
    assert broken == []
