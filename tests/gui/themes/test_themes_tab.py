import csv
import threading
from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QComboBox, QDialogButtonBox, QToolTip

from namefold.core.themes import search
from namefold.gui.files.pictures import picture

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
SUBJECTS = {
    "sermon": ["church", "bishop", "grace", "psalm", "sunday", "prayer", "faith"],
    "voyage": ["ship", "island", "compass", "harbour", "storm", "coast"],
    "herbal": ["fever", "plague", "ointment", "root", "cure"],
}
TITLES = [f"A {kind} of {a} & {b}" for kind, words in SUBJECTS.items() for a, b in combinations(words, 2)]


@pytest.fixture
def tab(desk):
    with desk.books.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("printer", "title", "height", "price", "shelf"))
        for row, title in enumerate(TITLES):
            writer.writerow(("Ann Lee", title, row % 7 + row % 2 * 90, f"{row % 2 * 9},{row}", "the"))
        writer.writerow(("Ann Lee", "<b>Xylophones</b>", "", "", "the"))
    desk.open_books()
    return desk.tab("themes")


def settle(desk, tab):
    desk.qtbot.waitUntil(lambda: not tab.finder.busy and desk.document.up_to_date, timeout=60_000)
    desk.settle()


def find(desk, tab):
    desk.click(tab.controls.find_button)
    settle(desk, tab)


def choose(desk, box, text):
    box.setFocus()
    desk.type(text)
    assert box.currentText().startswith(text)


def names(desk, tab):
    return desk.column(tab.review.theme_table)


def sizes(desk, tab):
    return desk.column(tab.review.theme_table, 1)


def rename(desk, tab, name):
    desk.press(Key.Key_F2)
    desk.qtbot.waitUntil(lambda: QApplication.focusWidget().inherits("QLineEdit"))
    desk.type(name)
    desk.press(Key.Key_Return)
    desk.qtbot.wait(20)


def test_one_click_finds_the_themes_of_the_wordiest_column(desk, tab):
    arrived = []
    tab.finder.curves_grew.connect(lambda ks, samples: arrived.append(len(samples)))
    assert tab.plots() == {}
    find(desk, tab)
    assert arrived == [1, 2, 3, 4, 5]
    assert [name.split(",")[0] for name in names(desk, tab)] == [*SUBJECTS, "(No theme)"]
    assert sizes(desk, tab) == ["21", "15", "10", "1"]
    assert set(desk.column(tab.review.theme_table, 2)[2].split(", ")) == {"herbal", *SUBJECTS["herbal"]}
    assert desk.column(tab.review.theme_table, 3)[1].startswith("A voyage of")
    assert tab.curves.value() == 3
    assert not tab.warning.isVisible()
    assert b">herbal<" in picture(tab.plots()["Theme map"], "Theme map", ".svg")


def test_rename_merge_and_move_are_undone_saved_and_exported(desk, tab):
    find(desk, tab)
    table, (sermons, voyages, herbals, _) = tab.review.theme_table, names(desk, tab)
    desk.click_row(table, sermons)
    rename(desk, tab, "Religion")
    desk.click_row(table, voyages)
    desk.click_row(table, herbals, CTRL)
    desk.click(tab.review.merge_button)
    assert names(desk, tab) == [voyages, "Religion", "(No theme)"]

    desk.click_row(table, "(No theme)")
    desk.click_row(tab.review.row_table, "48")
    desk.click(tab.review.move_button)
    desk.qtbot.keyClicks(desk.dialog().findChild(QComboBox), "Music")
    desk.qtbot.keyClick(desk.dialog(), Key.Key_Return)
    settle(desk, tab)
    assert names(desk, tab) == [voyages, "Religion", "Music"]
    desk.press(Key.Key_Z, CTRL)
    desk.press(Key.Key_Z, CTRL)
    assert names(desk, tab) == ["Religion", voyages, herbals, "(No theme)"]
    desk.window.menus.redo.trigger()
    desk.window.menus.redo.trigger()

    path = desk.document.project.path
    desk.window.close()
    desk.start()
    desk.window.open_path(path)
    desk.settle()
    desk.press(Key.Key_E, CTRL)
    dialog = desk.dialog()
    dialog.path.setText(str(out := desk.books.with_name("out.csv")))
    desk.click(dialog.go)
    desk.settle()
    dialog.reject()
    with out.open(newline="", encoding="utf-8-sig") as file:
        exported = [row["title (theme)"] for row in csv.DictReader(file)]
    assert exported == ["Religion"] * 21 + [voyages] * 25 + ["Music"]


def test_a_taken_name_is_refused_in_place(desk, tab):
    find(desk, tab)
    before = names(desk, tab)
    desk.click_row(tab.review.theme_table, before[0])
    rename(desk, tab, before[1])
    assert "Another theme is called" in tab.problem.text()
    assert names(desk, tab) == before


def test_dragging_the_marker_overrules_the_curves_and_keeps_them(desk, tab):
    find(desk, tab)
    curves, view = desk.document.state.themes.curves, tab.curves.viewport()
    start, end = (
        tab.curves.mapFromScene(tab.curves.getViewBox().mapViewToScene(QPointF(k, curves.samples.mean())))
        for k in (3, 7)
    )
    desk.qtbot.mouseMove(view, start)
    desk.qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    for point in ((start + end) / 2, end):
        desk.qtbot.wait(30)
        desk.qtbot.mouseMove(view, point)
    desk.qtbot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=end)
    settle(desk, tab)
    themes = desk.document.state.themes
    assert len(themes.names) == tab.controls.count.value() == 7
    assert (themes.curves.samples == curves.samples).all()
    desk.press(Key.Key_Z, CTRL)
    assert (tab.curves.value(), tab.controls.count.text()) == (3, "Automatic")


def test_the_number_and_the_score_change_from_the_keyboard(desk, tab):
    find(desk, tab)
    tab.controls.count.setFocus()
    desk.press(Key.Key_Down)
    desk.qtbot.waitUntil(lambda: len(desk.document.state.themes.names) == 2, timeout=60_000)
    choose(desk, tab.controls.score, "C")
    settle(desk, tab)
    assert desk.document.state.themes.curves.samples.max() > 1
    assert "Calinski" in tab.curves.getAxis("left").labelText


def test_advanced_settings_take_effect(desk, tab):
    find(desk, tab)
    desk.click(tab.controls.advanced)
    dialog = desk.dialog()
    for box, text in ((dialog.samples, "2"), (dialog.max_k, "5")):
        box.selectAll()
        desk.qtbot.keyClicks(box, text)
    desk.qtbot.keyClicks(dialog.language, "Fr")
    desk.click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
    settle(desk, tab)
    themes = desk.document.state.themes
    assert (themes.curves.samples.shape, themes.settings.language) == ((2, 4), "french")


def test_two_columns_of_numbers_are_mapped_on_their_own_axes(desk, tab):
    choose(desk, tab.controls.column, "h")
    next(action for action in tab.controls.more_menu.actions() if action.text() == "price").trigger()
    find(desk, tab)
    assert names(desk, tab)[0] == "height 0 to 6; price 0 to 0.8"
    assert [tab.map.getAxis(side).labelText for side in ("bottom", "left")] == ["height", "price"]


def test_a_dot_tells_its_row_and_a_click_goes_to_it(desk, tab):
    find(desk, tab)
    place = tab.finder.portrait(desk.document.state.themes).places[40]
    point = tab.map.mapFromScene(tab.map.getViewBox().mapViewToScene(QPointF(*place)))
    QApplication.sendEvent(tab.map.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, QPoint()))
    assert TITLES[40].replace("&", "&amp;") in QToolTip.text()
    QToolTip.hideText()
    desk.click(tab.map.viewport(), point)
    assert tab.review.row_table.currentIndex().siblingAtColumn(1).data() == TITLES[40]


def test_sorting_keeps_the_selected_theme(desk, tab):
    find(desk, tab)
    header = tab.review.theme_table.horizontalHeader()
    desk.click(header.viewport(), QPoint(30, 8))
    assert [name[0] for name in names(desk, tab)] == ["h", "s", "v", "("]
    assert tab.review.theme_table.currentIndex().data().startswith("sermon")


def test_a_hopeless_column_gets_a_message_and_keeps_the_themes(desk, tab):
    find(desk, tab)
    choose(desk, tab.controls.column, "s")
    find(desk, tab)
    assert tab.problem.isVisible()
    assert "only stop words" in tab.problem.text()
    assert sizes(desk, tab) == ["21", "15", "10", "1"]


def test_weak_structure_is_said(desk, tab, monkeypatch):
    monkeypatch.setattr(search, "_WEAK", 1)
    find(desk, tab)
    assert tab.warning.isVisible()
    assert tab.warning.text().startswith("The structure is weak")


def test_cancel_leaves_no_themes(desk, tab):
    cancelled = threading.Event()
    tab.finder.curves_grew.connect(lambda *curves: cancelled.wait(60), Qt.ConnectionType.DirectConnection)
    desk.click(tab.controls.find_button)
    desk.qtbot.keyClick(desk.window, Key.Key_Escape)
    cancelled.set()
    settle(desk, tab)
    assert desk.document.state.themes is None
    assert not tab.review.isVisible()
    assert not tab.problem.isVisible()


def test_a_single_theme_is_reported_in_the_singular(desk, tab):
    told = []
    desk.document.told.connect(told.append)
    find(desk, tab)
    tab.controls.overrule(1)
    find(desk, tab)
    assert told[-1].startswith("Found 1 theme in title")


def test_imprints_are_not_the_column_offered_first(desk):
    desk.window.open_sample()
    desk.settle()
    assert desk.tab("themes").controls.columns == ("title",)
