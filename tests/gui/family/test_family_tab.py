import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from namefold.core.review import commands

Key, LEFT, PLAIN = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
ROWS = [
    *[("John Harbottle", year) for year in range(1600, 1641, 4)],
    *[("Mary Harbottle", year) for year in (1631, 1633, 1635)],
    ("Agnes Penhallow", 1600),
]


@pytest.fixture
def tab(desk):
    desk.books.write_text("printer,year\n" + "".join(f"{name},{year}\n" for name, year in ROWS))
    desk.open_books()
    desk.document.decide(commands.accept(desk.document.state, [desk.group("John Harbottle")]))
    tab = desk.tab("families")
    desk.qtbot.waitUntil(lambda: bool(tab.lanes.lanes), timeout=60_000)
    tab.reveal([0])
    desk.settle()
    return tab


def years(tab):
    return [sorted(lane.places.tolist()) for lane in tab.lanes.lanes]


def drag(widget, start, end):
    QTest.mousePress(widget, LEFT, PLAIN, start)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, LEFT, PLAIN, end)


def test_a_career_is_cut_and_years_are_dragged_back_with_no_further_question(desk, tab):
    lanes = tab.lanes
    desk.press(Key.Key_C)
    desk.dialog().setIntValue(1622)
    desk.dialog().accept()
    desk.settle()
    assert years(tab)[:2] == [[1600, 1604, 1608, 1612, 1616, 1620], [1624, 1628, 1632, 1636, 1640]]
    drag(lanes.viewport(), lanes.point_of(1, 1623), lanes.point_of(1, 1629))
    assert tab.rows.count == 2
    drag(lanes.viewport(), lanes.point_of(1, 1626), lanes.point_of(0, 1626))
    desk.settle()
    assert years(tab)[1] == [1632, 1636, 1640]
    desk.press(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert years(tab)[1][0] == 1624


def test_one_row_is_dragged_from_the_table_to_a_person(desk, tab):
    table = tab.row_table
    start = table.visualRect(table.model().index(1, 2)).center()
    desk.click(table.viewport(), start)
    end = table.viewport().mapFromGlobal(tab.lanes.viewport().mapToGlobal(tab.lanes.point_of(1)))
    drag(table.viewport(), start, end)
    desk.settle()
    assert years(tab)[1] == [1604, 1631, 1633, 1635]


def test_rows_dropped_at_the_foot_are_a_new_person(desk, tab):
    lanes = tab.lanes
    drag(
        lanes.viewport(),
        lanes.point_of(0, 1640),
        QPoint(lanes.point_of(0, 1640).x(), lanes.viewport().height() - 4),
    )
    desk.dialog().setTextValue("Joan Harbottle")
    desk.dialog().accept()
    desk.settle()
    assert [lane.places.tolist() for lane in lanes.lanes if lane.name == "Joan Harbottle"] == [[1640]]


def test_years_are_selected_by_key_and_a_death_is_stated(desk, tab):
    desk.press(Key.Key_Left)
    desk.press(Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    assert tab.lanes.years == (1636, 1640)
    desk.press(Key.Key_K)
    desk.dialog().died.setText("1637")
    desk.dialog().accept()
    desk.settle()
    assert desk.column(tab.row_table, 1)[-2:] == ["1636", "1640, posthumous"]
    assert desk.document.history.standing[-1].label == "“John Harbottle”: died 1637"


def test_a_family_is_found_by_its_surname(desk, tab):
    tab.search.setText("penh")
    assert [lane.name for lane in tab.lanes.lanes] == ["Agnes Penhallow"]
    tab.search.setText("zz")
    assert not tab.lanes.lanes
    assert not tab.settle.isEnabled()


def test_without_years_there_is_no_tab(desk):
    desk.books.write_text("printer\n" + "".join(f"{name}\n" for name, _ in ROWS))
    desk.open_books()
    desk.window.show_tab("families")
    assert desk.window.workbench.current_key == "names"
