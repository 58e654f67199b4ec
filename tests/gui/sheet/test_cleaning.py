"""Exploring and editing a table in the window, by clicks and keys."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from namefold.core.edits import patterns

Key, ALT_SHIFT = Qt.Key, Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ShiftModifier
BOOKS = """id,printer,kind,date
1,John Marchbank,Sermon|Tract,c. 1590
2,Iohn Marchbank,Sermon,03/04/1591
3,Barnaby Colthurst,Play ,Lent term
4,Barnaby Colthurst,Play,Lent term
5,Agnes Zozzle,Tract,1650
6,Agnes Zozzle,sermon,1651?
7,Agnes Zozzle,Sermon,1652
"""


class Cleaner:
    def __init__(self, desk):
        self.desk, self.explorer = desk, desk.tab("sheet").explorer
        self.view = self.explorer.grid.view
        self.settle()

    def settle(self):
        self.desk.settle()
        self.desk.qtbot.waitUntil(lambda: not self.explorer.busy, timeout=60_000)

    def column(self, header):
        self.settle()
        return self.desk.column(self.view, self.view.model().headers.index(header))

    def press(self, header, key, modifier=ALT_SHIFT, row=0):
        self.settle()
        self.view.setFocus()
        self.view.setCurrentIndex(self.view.model().index(row, self.view.model().headers.index(header)))
        self.desk.press(key, modifier)

    def previewed(self):
        dialog = self.desk.dialog()
        self.desk.qtbot.waitUntil(lambda: not getattr(dialog, "busy", dialog.jobs.busy), timeout=60_000)
        return dialog

    def apply(self):
        self.desk.click(self.previewed().go)
        self.settle()

    def tick(self, header, value):
        self.press(header, Key.Key_V)
        self.settle()
        card = self.explorer.facets.cards[-1]
        self.desk.click_row(card.list, value)
        self.settle()
        return card

    def exported(self, only_shown=False):
        self.desk.window.dialogs.export()
        dialog = self.desk.dialog()
        dialog.only_shown.setChecked(only_shown)
        dialog.path.setText(str(path := self.desk.books.with_name("out.csv")))
        self.desk.click(dialog.go)
        self.desk.settle()
        dialog.reject()
        return path.read_text().splitlines()


@pytest.fixture
def cleaner(desk):
    desk.books.write_text(BOOKS)
    desk.open_books()
    return Cleaner(desk)


def test_a_typed_cell_goes_to_its_own_row_in_a_sorted_table_and_is_undone(cleaner, desk):
    cleaner.press("id", Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    cleaner.press("kind", Key.Key_F2, Qt.KeyboardModifier.NoModifier)
    desk.type("<b>Elegy")
    desk.press(Key.Key_Return)
    desk.qtbot.waitUntil(lambda: desk.document.history.done == 1)
    assert cleaner.column("kind")[0] == "<b>Elegy"
    assert cleaner.exported()[-1].startswith("7,Agnes Zozzle,<b>Elegy,1652")
    desk.document.undo()
    assert cleaner.column("kind")[0] == "Sermon"
    assert desk.books.read_text() == BOOKS


def test_a_fault_is_previewed_and_nothing_changes_until_it_is_applied(cleaner, desk):
    tree = cleaner.explorer.faults.tree
    (item,) = tree.findItems("Stray spaces", Qt.MatchFlag.MatchRecursive)
    desk.click(tree.viewport(), tree.visualItemRect(item).center())
    dialog = cleaner.previewed()
    assert (dialog.count.text(), desk.column(dialog.table, 2)) == ("1 cell changed.", ["Play␣"])
    assert not desk.document.history.done
    cleaner.apply()
    assert cleaner.column("kind")[2] == "Play"
    assert not tree.findItems("Stray spaces", Qt.MatchFlag.MatchRecursive)


def test_a_facet_narrows_the_table_an_edit_the_names_and_an_export(cleaner, desk):
    cleaner.tick("kind", "Tract")
    assert cleaner.column("id") == ["1", "5"]
    cleaner.press("kind", Key.Key_C)
    cleaner.previewed().form.fields["to"].setCurrentText("UPPER CASE")
    cleaner.apply()
    assert cleaner.column("id") == []
    desk.click_row(cleaner.explorer.facets.cards[0].list, "TRACT")
    cleaner.settle()
    assert [line[0] for line in cleaner.exported(only_shown=True)] == ["i", "1", "5"]
    cleaner.explorer.facets.shared.setChecked(True)
    desk.tab("names").groups.filter.setCurrentText("All groups")
    assert set(desk.listed) == {"John Marchbank", "Agnes Zozzle"}
    assert desk.tab("network").scope.rows is not None


def test_a_value_is_renamed_in_its_facet_within_cells_that_hold_several(cleaner, desk):
    card = cleaner.tick("kind", "Tract")
    desk.click(card.reset)
    desk.click(card.rename)
    cleaner.previewed().form.fields["values"].setText("Pamphlet")
    cleaner.apply()
    assert cleaner.column("kind")[::4] == ["Sermon|Pamphlet", "Pamphlet"]


def test_a_range_of_dates_is_dragged_and_a_fields_groups_are_a_facet(cleaner, desk):
    cleaner.press("date", Key.Key_Y)
    cleaner.settle()
    bars = cleaner.explorer.facets.cards[0].bars
    desk.qtbot.mousePress(bars, Qt.MouseButton.LeftButton, pos=QPoint(1, 9))
    desk.qtbot.mouseRelease(bars, Qt.MouseButton.LeftButton, pos=QPoint(bars.width() // 2, 9))
    assert cleaner.column("id") == ["1", "2"]
    cleaner.press("printer", Key.Key_G)
    cleaner.settle()
    assert cleaner.explorer.facets.cards[1].model.lines[0][1:] == ("John Marchbank", 2)


def test_dates_ask_their_order_and_one_correction_serves_every_cell_like_it(cleaner, desk):
    cleaner.press("date", Key.Key_D)
    dialog = cleaner.previewed()
    assert "day or its month first" in dialog.count.text() and not dialog.go.isEnabled()
    dialog.form.order.setCurrentIndex(2)
    assert cleaner.previewed().form.model.lines == [("Lent term", 2)]
    dialog.form.model.setData(dialog.form.model.index(0, 2), "March 1600")
    cleaner.apply()
    assert cleaner.column("date (EDTF)")[:4] == ["1590~", "1591-03-04", "1600-03", "1600-03"]


def test_a_pattern_that_would_never_end_is_refused_in_the_dialog(cleaner, desk, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS_A_CELL", 0.05)
    cleaner.explorer.grid.model.type_in(0, 2, "a" * 80 + "!")
    cleaner.press("kind", Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    fields = cleaner.previewed().form.fields
    fields["pattern"].setChecked(True)
    fields["find"].setText("(a|aa)+$")
    assert "takes too long" in cleaner.previewed().count.text() and not desk.dialog().go.isEnabled()


def test_a_recipe_is_saved_and_applied_to_a_file_that_was_opened_without_names(cleaner, desk):
    cleaner.tick("kind", "Play")
    cleaner.press("kind", Key.Key_R)
    cleaner.apply()
    cleaner.press("kind", Key.Key_K)
    desk.choose_file(recipe := desk.books.with_name("recipe.json"))
    desk.settle()
    (other := desk.books.with_name("next.csv")).write_text(
        BOOKS + "8,Ann Oake,Play,1700\n9,Ann Oake,Ode,1701\n"
    )
    desk.window.open_path(other)
    desk.click(cleaner.previewed().columns.no_names)
    desk.confirm_preview()
    workbench = desk.window.workbench
    assert (workbench.current_key, workbench.isTabVisible(0)) == ("sheet", False)
    Cleaner(desk).press("kind", Key.Key_L)
    desk.choose_file(recipe)
    assert desk.column(cleaner.previewed().table, 1)[0] == "3 rows removed"
    desk.click(QApplication.activeModalWidget().go)
    desk.settle()
    assert Cleaner(desk).column("id") == ["1", "2", "5", "6", "7", "9"]
    assert desk.name_of("Iohn Marchbank") == "John Marchbank"
