import pytest
from PySide6.QtCore import Qt

from namefold.core.project import arranging
from namefold.core.review import commands
from namefold.gui.files.export import ExportDialog
from namefold.gui.files.table import BEFORE
from namefold.gui.sheet.tab import SheetTab


@pytest.fixture
def tab(qtbot, document):
    tab = SheetTab(document)
    qtbot.addWidget(tab)
    tab.show()
    return tab


@pytest.fixture
def shown(qtbot, tab):
    def column(index, role=Qt.ItemDataRole.DisplayRole):
        qtbot.waitUntil(lambda: not tab.explorer.busy)
        return [
            tab.explorer.grid.model.index(row, index).data(role)
            for row in range(tab.explorer.grid.model.rowCount())
        ]

    return column


def test_a_changed_name_is_marked_with_what_it_was(tab, shown):
    assert shown(2) == ["John Wolfe"] * 3 + ["Zoë Larkmoor"]
    assert shown(2, BEFORE) == ["", "", "Iohn VVolfe", ""]
    tab.boxes.replace.setCurrentIndex(1)
    assert shown(1, BEFORE) == ["", "", "Iohn VVolfe", ""]
    assert tab.explorer.grid.model.columnCount() == 2
    assert tab.explorer.summary.text() == "Rows: 4. Names change in 1."


def test_only_changed_rows_keep_their_numbers_and_follow_decisions(tab, shown, document):
    tab.explorer.only_changed.setChecked(True)
    assert shown(0) == ["003"]
    assert tab.explorer.grid.model.headerData(0, Qt.Orientation.Vertical) == "4"
    tab.boxes.accepted_only.setCurrentIndex(1)
    assert shown(0) == []
    document.decide(commands.accept(document.state, [int(document.state.groups.of_mention[0])]))
    assert shown(0) == ["003"]


def test_markup_in_a_name_stays_text_in_its_tooltip(shown, document):
    document.decide(commands.rename(document.state, int(document.state.groups.of_mention[0]), "<b>Wolfe</b>"))
    assert "&lt;b&gt;Wolfe" in shown(2, Qt.ItemDataRole.ToolTipRole)[0]


def test_each_batch_can_be_shown(qtbot, tab, shown, document, batch_of):
    document.arrange(
        lambda workspace, state: arranging.add_batch(workspace, state, batch_of([("Iohn Wolfe", 1590)]))
    )
    qtbot.waitUntil(tab.boxes.batch.isVisible)
    tab.boxes.batch.setCurrentIndex(1)
    assert shown(2) == ["John Wolfe"]


def test_the_export_dialog_starts_from_what_the_tab_shows(qtbot, tab, document):
    tab.boxes.replace.setCurrentIndex(1)
    dialog = ExportDialog(document, {})
    qtbot.addWidget(dialog)
    assert dialog.boxes.replace.currentData() is True


def test_the_register_is_shown_follows_decisions_and_is_offered_for_export(qtbot, tab, document):
    def names():
        qtbot.waitUntil(lambda: not tab.jobs.busy)
        model = tab.table_model
        return [model.text(row, model.headers.index("standard")) for row in range(model.count)]

    tab.kind.setCurrentText("Register")
    assert names() == ["Zoë Larkmoor", "John Wolfe"]
    document.decide(commands.rename(document.state, int(document.state.groups.of_mention[0]), "John Adams"))
    assert names() == ["John Adams", "Zoë Larkmoor"]
    with qtbot.waitSignal(tab.export_wanted) as wanted:
        tab.export.click()
    assert wanted.args == ["register"]


def test_a_batch_that_is_removed_while_it_is_shown_gives_way_to_the_first(
    qtbot, tab, shown, document, batch_of
):
    document.arrange(
        lambda workspace, state: arranging.add_batch(workspace, state, batch_of([("Ann Oake", 1590)]))
    )
    qtbot.waitUntil(tab.boxes.batch.isVisible)
    tab.boxes.batch.setCurrentIndex(1)
    assert shown(0) == ["Ann Oake"]
    document.undo()
    qtbot.waitUntil(lambda: document.up_to_date)
    assert shown(0) == ["001", "002", "003", "004"]


def test_an_imprint_is_not_struck_out_beside_its_printer(desk):
    desk.window.open_sample()
    desk.settle()
    tab = desk.tab("sheet")
    desk.qtbot.waitUntil(lambda: tab.explorer.grid.model.rowCount() > 0)
    cell = tab.explorer.grid.model.index(
        1, tab.explorer.grid.model.headers.index("imprint printer (standard)")
    )
    assert cell.data().startswith("Thomas Quennell") and not cell.data(BEFORE)
