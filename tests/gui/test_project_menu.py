"""Fields, batches, updates, colleagues' copies and the one history, in the window."""

import re
import shutil
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from namefold.core.project.cleaned import cleaned
from namefold.core.project.project import Project
from namefold.core.review import commands
from namefold.core.sheets.writing import write_sheet
from namefold.gui.projects import history

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
CTRL_SHIFT = CTRL | Qt.KeyboardModifier.ShiftModifier


def edit_books(desk, path=None):
    """Sort the rows, correct a title, drop Agnes Zozzle and add a row."""
    header, *rows = desk.books.read_text().replace("A herbal", "A great herbal").splitlines()
    rows = [row for row in reversed(rows) if "Zozzle" not in row] + ["099,Ursula Tamplin,1610,A song"]
    (path or desk.books).write_text("\n".join([header, *rows, ""]))


def add_title_field(desk):
    desk.press(Key.Key_A, CTRL_SHIFT)
    dialog = desk.dialog()
    desk.qtbot.waitUntil(lambda: not dialog.jobs.busy, timeout=60_000)
    if dialog.batch().name_columns != (3,):
        dialog.columns.choose_column(3)
    desk.confirm_preview()


def test_a_second_field_has_its_own_groups_and_goes_with_undo(desk):
    desk.open_books()
    printers = desk.document
    add_title_field(desk)
    assert "title" in desk.window.fields.text()
    desk.rename("A sermon", "Sermons")

    desk.press(Key.Key_F, CTRL_SHIFT)
    assert desk.document is printers
    desk.window.fields.menu().aboutToShow.emit()
    desk.window.fields.menu().actions()[1].trigger()
    assert desk.name_of("A sermon") == "Sermons"

    titles = desk.document
    desk.press(Key.Key_R, CTRL_SHIFT)
    desk.answer("Remove the field")
    desk.settle()
    assert desk.document is printers and titles.closed
    desk.press(Key.Key_Z, CTRL)
    desk.press(Key.Key_F, CTRL_SHIFT)
    assert desk.name_of("A sermon") == "Sermons"


def test_a_fields_columns_can_be_chosen_again(desk):
    desk.open_books()
    desk.press(Key.Key_C, CTRL_SHIFT)
    dialog = desk.dialog()
    desk.qtbot.waitUntil(lambda: not dialog.jobs.busy, timeout=60_000)
    dialog.columns.choose_column(3)
    desk.confirm_preview()
    assert "A sermon" in desk.document.state.catalogue.spelling_index


def test_an_edited_source_is_noticed_on_opening_and_its_changes_are_shown_first(desk):
    desk.open_books()
    desk.rename("John Marchbank", "J. M.")
    desk.rename("Agnes Zozzle", "A. Z.")
    path, tabs = desk.save_as("kept.namefold"), desk.window.workbench.geometry()
    desk.window.projects.close()
    edit_books(desk)
    desk.window.open_path(path)
    desk.settle()
    assert desk.window.notices.text.text() == "books.csv has changed since it was read."
    assert desk.window.workbench.geometry() == tabs

    desk.click(desk.window.notices.answer)
    dialog = desk.dialog()
    assert desk.column(dialog.changes) == ["Corrected", "Added", "Removed"]
    assert desk.column(dialog.changes, 4)[0] == "A great herbal"
    assert desk.column(dialog.lost, 1) == ["Agnes Zozzle"]
    assert "Ursula Tamplin" not in desk.document.state.catalogue.spelling_index
    desk.click(dialog.go)
    desk.settle()
    assert desk.name_of("John Marchbank") == "J. M."
    assert desk.name_of("Ursula Tamplin") == "Ursula Tamplin"
    assert "has changed" not in desk.window.notices.text.text() or not desk.window.notices.isVisible()


def test_an_export_warns_of_an_edited_source(desk):
    desk.open_books()
    edit_books(desk)
    desk.press(Key.Key_E, CTRL)
    assert "books.csv has changed" in desk.dialog().text()
    desk.answer("Export the rows as they were")
    assert desk.dialog().windowTitle() == "Export"


def test_an_update_takes_in_what_was_decided_while_it_was_being_worked_out(desk):
    desk.open_books()
    edit_books(desk)
    desk.window.updates.update(desk.document.state.catalogue.batches[0])
    desk.rename("Agnes Zozzle", "A. Z.")
    assert desk.column(desk.dialog().lost, 2) == ["A. Z."]


def test_adding_a_copy_of_a_batch_offers_an_update(desk, tmp_path):
    desk.open_books()
    edit_books(desk, copy := tmp_path / "copy.csv")
    desk.press(Key.Key_B, CTRL)
    desk.choose_file(copy)
    desk.answer("Update that batch")
    desk.answer("Update")
    desk.settle()
    assert [batch.sheet.source.name for batch in desk.document.state.catalogue.batches] == ["copy.csv"]


def test_a_batch_is_removed_and_comes_back_with_undo(desk, tmp_path):
    desk.open_books()
    (more := tmp_path / "more.csv").write_text("printer,year\nUrsula Tamplin,1610\n")
    desk.window.sources.add_batch(more)
    desk.confirm_preview()
    desk.press(Key.Key_B, CTRL_SHIFT)
    desk.click_row(desk.dialog().table, "books.csv")
    desk.answer("Remove")
    desk.answer("Remove")
    desk.settle()
    assert desk.document.state.catalogue.mentions.spellings == ["Ursula Tamplin"]
    desk.press(Key.Key_Z, CTRL)
    assert len(desk.document.state.catalogue.batches) == 2


def test_each_conflict_with_a_colleague_is_shown_with_both_sides_and_chosen_singly(desk, tmp_path):
    desk.open_books()
    path = desk.save_as("ours.namefold")
    desk.window.projects.close()
    theirs = Project.open(shutil.copy(path, tmp_path / "theirs.namefold"))
    desk.window.open_path(path)
    desk.settle()
    theirs.author = "Colleague"
    for spelling in ("John Marchbank", "William Gadsolt", "Agnes Zozzle"):
        theirs.decide(commands.rename(theirs.state, desk.group(spelling), f"<b>Their {spelling}"))
    theirs.close()
    for spelling in ("John Marchbank", "William Gadsolt"):
        desk.rename(spelling, f"Our {spelling}")

    desk.press(Key.Key_M, CTRL_SHIFT)
    desk.choose_file(theirs.path)
    dialog = desk.dialog()
    for _ in range(2):
        assert not dialog.go.isEnabled()
        assert "Our " in dialog.ours.text.text() and "<b>Their " in dialog.theirs.text.text()
        assert dialog.theirs.by.text().startswith("Colleague, ")
        desk.click((dialog.ours if "John" in dialog.ours.text.text() else dialog.theirs).button)
    desk.click(dialog.go)
    desk.settle()
    assert [desk.name_of(each) for each in ("John Marchbank", "William Gadsolt", "Agnes Zozzle")] == [
        "Our John Marchbank",
        "<b>Their William Gadsolt",
        "<b>Their Agnes Zozzle",
    ]
    desk.window.bringing.bring_in(theirs.path)
    assert "no decision that this project lacks" in desk.dialog().text()


def test_keeping_ones_own_side_still_imports_the_rest_of_a_variant_table(desk, tmp_path):
    desk.open_books()
    desk.rename("John Marchbank", "Ours")
    table = tmp_path / "variants.csv"
    table.write_text("spelling,standard name\nJohn Marchbank,Theirs\nAgnes Zozzle,Agnes Z.\n")
    desk.window.bringing.import_variants(table)
    desk.confirm_preview()
    desk.answer("Keep mine for the rest")
    desk.answer("Bring in")
    desk.settle()
    assert (desk.name_of("John Marchbank"), desk.name_of("Agnes Zozzle")) == ("Ours", "Agnes Z.")


def test_history_has_settings_beside_decisions_with_who_made_them_and_how(desk):
    desk.open_books()
    desk.click(desk.window.notices.answer)
    desk.dialog().setTextValue("R. K.")
    desk.dialog().accept()
    desk.document.change_settings(replace(desk.document.settings, ignored=("printer",)))
    desk.settle()
    desk.rename("John Marchbank", "J. M.")
    desk.document.decide(commands.accept(desk.document.state, [0, 1]))
    desk.press(Key.Key_H, CTRL_SHIFT)
    table = desk.dialog().table
    assert desk.column(table, history.WHO) == ["R. K."] * 3
    assert desk.column(table, history.HOW) == ["In bulk", "Singly", "Singly"]
    desk.click_row(table, "Change the ignored words")
    desk.answer("Take back")
    desk.settle()
    assert desk.column(table, history.STANDING)[-1] == "Taken back"
    assert desk.document.settings.ignored == ()
    assert desk.name_of("John Marchbank") == "J. M."


def test_the_name_is_asked_for_once(desk):
    desk.open_books()
    assert desk.window.notices.answer.text() == "Give your name…"
    desk.click(desk.window.notices.dismiss)
    desk.open_books()
    assert not desk.window.notices.isVisible()


def test_a_project_of_the_first_release_keeps_its_groups_until_the_user_regroups(desk, fixtures, tmp_path):
    desk.window.open_path(shutil.copy(fixtures / "formats" / "project-1.namefold", tmp_path / "old.namefold"))
    desk.settle()
    assert desk.document.state.kept
    desk.click(desk.window.notices.answer)
    assert str(desk.document.project.backup) in desk.dialog().text()
    desk.answer("Regroup")
    desk.settle()
    assert not desk.document.state.kept
    if changes := QApplication.activeModalWidget():
        changes.reject()
    desk.window.menus.undo.trigger()
    desk.settle()
    assert desk.document.state.kept


def test_a_new_setting_shows_the_groups_that_it_parts_and_can_be_undone_there(desk):
    desk.open_books()
    assert not desk.window.status.change.isVisible()
    desk.window.strictness.slider.setValue(100)
    desk.settle()
    desk.click(desk.window.status.change)
    table = desk.dialog().view.table
    row = desk.column(table, 1).index("John Marchbank")
    assert desk.column(table)[row] == "Parted"
    assert "Iohn Marchbanck (1)" in desk.column(table, 2)[row]
    desk.answer("Undo")
    desk.settle()
    assert desk.group("Iohn Marchbanck") == desk.group("John Marchbank")
    assert not desk.window.menus.show_change.isEnabled()


def test_a_standard_name_retyped_in_the_export_is_offered_and_taken(desk, tmp_path):
    desk.open_books()
    state = desk.document.state
    edits = cleaned(state, 0, replace=False, accepted_only=False)
    write_sheet(state.catalogue.batches[0].sheet, edits, path := tmp_path / "out.csv")
    path.write_text(re.sub(r"Agnes Zozzle(,\d+\s)", r"Zozzle of York\1", path.read_text()))
    desk.window.updates.update(None, path)
    assert desk.dialog().offered.item(0).text() == "Rename “Agnes Zozzle” to “Zozzle of York”"
    desk.answer("Update")
    desk.settle()
    assert desk.name_of("Agnes Zozzle") == "Zozzle of York"


def test_rows_that_look_alike_follow_if_the_user_says_that_their_order_is_the_same(desk):
    desk.books.write_text(
        "printer,title\nJohn Marchbank,A sermon\nJohn Marchbank,A ballad\nAnn Oake,A song\n"
    )
    desk.open_books()
    desk.document.decide(commands.take_out(desk.document.state, desk.group("John Marchbank"), np.array([1])))
    desk.books.write_text("printer\nJohn Marchbank\nJohn Marchbank\nAnn Oake\n")
    desk.window.updates.update(desk.document.state.catalogue.batches[0])
    assert "cannot be told from another" in desk.column(desk.dialog().lost, 3)[0]
    desk.click(desk.dialog().in_order)
    assert not desk.dialog().lost.isVisible()
    desk.answer("Update")
    desk.settle()
    assert len(desk.document.state.groups) == 3


def test_a_copy_for_a_colleague_and_a_purge_leave_out_the_earlier_spreadsheet(desk, tmp_path):
    desk.open_books()
    path = desk.save_as("ours.namefold")
    edit_books(desk)
    desk.window.updates.update(desk.document.state.catalogue.batches[0])
    desk.answer("Update")
    desk.settle()
    desk.press(Key.Key_P, CTRL_SHIFT)
    desk.choose_file(copy := tmp_path / "theirs.namefold")
    desk.settle()
    assert b"Tamplin" in copy.read_bytes() and b"Zozzle" not in copy.read_bytes()
    desk.press(Key.Key_Delete, CTRL_SHIFT)
    desk.answer("Purge")
    desk.settle()
    desk.rename("Ursula Tamplin", "U. T.")
    assert desk.name_of("Ursula Tamplin") == "U. T."
    desk.window.projects.close()
    assert b"Zozzle" not in path.read_bytes()
