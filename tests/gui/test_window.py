import csv
import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLineEdit,
    QScrollBar,
    QWidget,
)

from namefold.gui.desktop import file_type
from namefold.gui.projects.workbench import TABS

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def export(desk, accepted_only=False):
    desk.press(Key.Key_E, CTRL)
    dialog = desk.dialog()
    dialog.boxes.accepted_only.setCurrentIndex(accepted_only)
    dialog.path.setText(str(path := desk.books.with_name("out.csv")))
    desk.click(dialog.go)
    desk.settle()
    dialog.reject()
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def test_open_group_edit_a_cost_and_export(desk):
    source = desk.books.read_text()
    desk.open_books()
    assert desk.listed[0] == "John Marchbank"

    swaps = desk.tab("swaps")
    letters = swaps.matrix.matrix.letters
    cell = swaps.matrix.matrix.index(letters.index("z"), letters.index("q"))
    swaps.matrix.scrollTo(cell)
    desk.click(swaps.matrix.viewport(), swaps.matrix.visualRect(cell).center())
    swaps.matrix.setFocus()
    for letter in "0.01":
        desk.type(letter)
    desk.press(Key.Key_Return)
    QApplication.processEvents()
    desk.click(swaps.apply)
    desk.settle()
    assert desk.window.status.message.text().startswith("Change the letter swaps. ")

    rows = export(desk)
    assert [row[:4] for row in rows] == list(csv.reader(source.splitlines()))
    assert [row[4] for row in rows[1:8]] == ["John Marchbank"] * 7
    assert rows[17][4:] == rows[18][4:]
    assert desk.books.read_text() == source


def test_only_accepted_groups_are_exported_if_so_chosen(desk):
    desk.open_books()
    desk.press(Key.Key_S)
    rows = export(desk, accepted_only=True)
    assert rows[4][4:] == ["John Marchbank", "1"]
    assert rows[13][4:] == ["Wyllyam Gadsolt", ""]


def test_the_sample_opens_grouped_and_says_that_it_is_invented(desk):
    desk.click(desk.window.welcome.sample_button)
    desk.settle()
    assert "invented" in desk.window.windowTitle()
    assert len(desk.listed) > 10
    assert sum(name.startswith("John Harbottle") for name in desk.listed) == 2
    assert "widow of Thomas Quennell" in " ".join(desk.listed)
    desk.press(Key.Key_W, CTRL)
    assert desk.window.welcome.model.paths == []


def test_a_dropped_file_is_previewed(desk):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(desk.books))])
    for kind in (QDragEnterEvent, QDropEvent):
        plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(desk.window, kind(QPointF(300, 300), Qt.DropAction.CopyAction, data, *plain))
    desk.confirm_preview()
    assert desk.listed[0] == "John Marchbank"


def test_pasted_cells_open_like_a_file(desk):
    QApplication.clipboard().setText("name\tyear\nZoë Marchbank\t1590\nZoe Marchbank\t1591\n")
    desk.press(Key.Key_V, CTRL)
    desk.confirm_preview()
    assert desk.group("Zoë Marchbank") == desk.group("Zoe Marchbank")


def test_unsaved_work_is_offered_back_with_its_undo(desk):
    desk.open_books()
    listed = desk.listed
    desk.press(Key.Key_S)
    desk.press(Key.Key_N)
    desk.type("still being typed")
    desk.window.close()

    desk.start()
    assert desk.column(desk.window.welcome.table) == ["books"]
    desk.click(desk.window.welcome.resume)
    desk.settle()
    assert desk.listed == listed[1:]
    assert desk.names.view.note.text() == "still being typed"
    desk.press(Key.Key_Z, CTRL)
    desk.press(Key.Key_Z, CTRL)
    assert desk.shown[0] == "John Marchbank"
    assert desk.window.status.tally.text().startswith(f"0 of {len(listed)} groups")


def test_a_saved_project_takes_the_place_of_the_unsaved_one(desk, tmp_path):
    desk.open_books()
    desk.window.saving.ask_to_save()
    desk.choose_file(desk.books)
    desk.settle()
    desk.press(Key.Key_W, CTRL)
    assert desk.window.welcome.model.paths == [tmp_path / "books.csv.namefold"]
    assert desk.books.read_text().startswith("id,printer")


@pytest.mark.parametrize(("name", "cause"), [("gone.csv", "does not exist"), ("bad.namefold", "damaged")])
def test_a_file_that_cannot_be_opened_gets_a_message_and_the_project_stays(desk, tmp_path, name, cause):
    desk.open_books()
    (tmp_path / "bad.namefold").write_text("not a project, whatever its name")
    desk.window.open_path(tmp_path / name)
    box = desk.dialog()
    assert cause in box.text()
    assert box.textFormat() == Qt.TextFormat.PlainText
    box.accept()
    assert desk.listed[0] == "John Marchbank"


def test_a_batch_and_an_authority_list_are_added_through_their_previews(desk, tmp_path):
    desk.open_books()
    while desk.listed:
        desk.press(Key.Key_S)
    (batch := tmp_path / "more.csv").write_text("Year,Printer\n1596,Iohn Marchbank\n1602,VVilliam Gadsolt\n")
    desk.window.sources.add_batch(batch)
    desk.confirm_preview()
    assert "2 names, of which 1 is settled" in desk.window.status.message.text()
    assert desk.listed == ["William Gadsolt"]

    (authority := tmp_path / "list.csv").write_text('id,name\n7,"Gadsolt, William"\n')
    desk.window.sources.use_authority(authority)
    desk.confirm_preview()
    assert desk.document.state.groups.matches[desk.group("William Gadsolt")].entry.id == "7"


def test_the_slider_regroups_without_relinking_and_moves_with_the_curves_marker(desk):
    desk.window.open_sample()
    desk.settle()
    before, slider = desk.document.state, desk.window.strictness.slider
    for value in (80, 90, 100):
        slider.setValue(value)
    desk.settle()
    assert desk.document.state.strictness == desk.window.curves.plot.value() == 100
    assert desk.document.state.links is before.links
    assert len(desk.document.state.groups) > len(before.groups)
    desk.window.curves.plot.dropped.emit(70)
    assert slider.value() == 70
    desk.press(Key.Key_G, CTRL)
    assert slider.value() == before.strictness


def test_closing_in_the_middle_of_a_job_stops_it(desk):
    started, stopped = threading.Event(), threading.Event()

    def endless(progress):
        try:
            while True:
                started.set()
                progress("Working", 0.5)
        finally:
            stopped.set()

    desk.jobs.start(endless, pytest.fail, confirmed=False)
    started.wait()
    assert desk.window.close()
    assert stopped.is_set()


def test_every_control_has_a_name_and_every_command_its_own_shortcut(desk):
    desk.open_books()
    for tab in reversed(TABS):
        desk.tab(tab.key)
        desk.settle()
    inputs = QAbstractItemView | QAbstractSlider | QAbstractSpinBox | QComboBox | QGraphicsView | QLineEdit
    for widget in desk.window.findChildren(QWidget):
        inside = isinstance(widget.parent(), inputs) or widget.window() is not desk.window
        if isinstance(widget, inputs) and not inside and not isinstance(widget, QHeaderView | QScrollBar):
            assert widget.accessibleName(), widget
        if isinstance(widget, QAbstractButton) and not inside and widget.isVisible():
            assert widget.text() or widget.accessibleName(), widget
    for key in desk.window.workbench.offered:
        desk.tab(key)
        assert desk.window.menus.review.actions(), key
        keys = [entry.shortcut().toString() for entry in commands_in(desk.window.menuBar())]
        assert all(keys)
        assert len(set(keys)) == len(keys) > 35


def commands_in(menu):
    for entry in menu.actions():
        if entry.menu():
            yield from commands_in(entry.menu())
        elif entry.text() and entry.isVisible():
            yield entry


def test_the_number_keys_count_the_tabs_that_show(desk):
    desk.open_books()
    workbench = desk.window.workbench
    for number, key in enumerate(workbench.offered):
        desk.press(Key(Key.Key_1.value + number), CTRL)
        assert workbench.current_key == key


@pytest.mark.skipif(sys.platform == "darwin", reason="The bundle registers itself")
def test_the_help_menu_makes_a_double_click_open_projects(desk, monkeypatch):
    monkeypatch.setattr(file_type, "register", lambda: "Registered.")
    desk.press(Key.Key_F1, CTRL)
    assert desk.dialog().text() == "Registered."


def test_the_number_grows_as_the_slider_goes_right_and_a_drag_is_one_step_of_undo(desk):
    desk.open_books()
    control, left = desk.window.strictness, Qt.MouseButton.LeftButton
    slider, before = control.slider, control.slider.value()
    handle = QPoint(7 + (slider.width() - 14) * before // 100, slider.height() // 2)
    desk.qtbot.mousePress(slider, left, pos=handle)
    for step in (10, 20, 30):
        desk.qtbot.mouseMove(slider, handle + QPoint(step, 0))
        desk.settle()
    assert int(control.number.text()) > before
    desk.qtbot.mouseRelease(slider, left, pos=handle + QPoint(30, 0))
    desk.settle()
    assert desk.document.state.strictness == int(control.number.text()) > before
    assert len(desk.document.history.decisions) == 1


def test_the_curves_unfold_and_are_remembered(desk):
    desk.open_books()
    assert not desk.window.curves.isVisible()
    desk.window.menus.curves.trigger()
    desk.window.close()
    desk.start()
    desk.open_books()
    assert desk.window.curves.plot.isVisible()


def test_the_frame_and_every_tab_fit_a_small_laptop(desk):
    desk.open_books()
    desk.window.menus.curves.trigger()
    for tab in TABS:
        desk.tab(tab.key)
        desk.settle()
    least = desk.window.minimumSizeHint()
    assert least.width() <= 1100 and desk.window.menus.toolbar.sizeHint().width() <= 1366
    assert least.height() <= 700
