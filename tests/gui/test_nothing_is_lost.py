"""What the user confirmed is on disk, or they are told that it is not."""

import gc
import os
import shutil
import subprocess
import sys
import threading
import weakref
from dataclasses import replace

import pytest
import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from namefold.core.base.errors import OUT_OF_MEMORY
from namefold.core.matching.stages import Stages
from namefold.core.project.project import Project, read_workspace
from namefold.core.review import commands
from namefold.gui.projects.workbench import TABS

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows lets no program replace an open file")


def verbs(path):
    return [decision.verb for decision in read_workspace(path).history.standing]


def accept_everything(desk):
    state = desk.document.state
    desk.document.decide_in_bulk(lambda progress: commands.accept(state, range(len(state.groups))))


def add_batch(desk):
    (more := desk.books.with_name("more.csv")).write_text("printer,year\nUrsula Tamplin,1610\n")
    desk.window.sources.add_batch(more)
    dialog = desk.dialog()
    desk.qtbot.waitUntil(lambda: not dialog.jobs.busy)
    release = desk.hold_up_jobs()
    desk.click(dialog.go)
    return release


def quit_and_wait(desk, release):
    assert not desk.window.close()
    release.set()
    desk.qtbot.waitUntil(lambda: not desk.window.isVisible(), timeout=60_000)


@pytest.mark.parametrize("tab", [tab.key for tab in TABS])
def test_a_small_file_opens_from_any_tab_of_a_larger_project(desk, tmp_path, tab):
    desk.open_books()
    desk.names.groups.table.selectRow(len(desk.listed) - 1)
    old = desk.tab(tab)
    (small := tmp_path / "two.csv").write_text("name\nAnn Roe\nAnn Roe.\n")
    desk.window.open_path(small)
    desk.confirm_preview()
    assert desk.names.isVisible()
    assert desk.shown[0].startswith("Ann Roe")
    desk.qtbot.waitUntil(lambda: not shiboken6.isValid(old))


def test_a_closed_project_gives_back_its_memory(desk):
    desk.open_books()
    for tab in TABS:
        desk.tab(tab.key)
    desk.window.strictness.slider.setValue(100)
    desk.settle()
    catalogue = weakref.ref(desk.document.state.catalogue)
    desk.window.projects.close()
    desk.qtbot.waitUntil(lambda: gc.collect() >= 0 and catalogue() is None, timeout=10_000)


def test_the_views_of_a_closed_project_are_deleted_by_qt_alone(desk):
    """Were they Python's, the last dialog to let go of them would be deleted twice."""
    desk.open_books()
    views = desk.window.workbench
    desk.window.projects.close_at_once()
    assert not shiboken6.ownedByPython(views)
    desk.qtbot.waitUntil(lambda: not shiboken6.isValid(views))


def test_a_dialog_on_one_project_cannot_write_into_the_next(desk):
    desk.open_books()
    first, decision = desk.document, commands.merge(desk.document.state, [0, 1])
    desk.press(Key.Key_K, CTRL)
    dialog = desk.dialog()
    with desk.qtbot.waitSignal(dialog.rejected, timeout=60_000):
        desk.window.open_sample()
    desk.settle()
    assert not first.decide(decision)
    first.change_settings(replace(first.settings, strictness=3))
    desk.settle()
    assert desk.document is not first
    assert desk.document.history.decisions == ()


def test_a_batch_that_is_being_added_is_in_the_copy_that_is_saved(desk, tmp_path):
    desk.open_books()
    release = add_batch(desk)
    desk.window.saving.save_as(path := tmp_path / "kept.namefold")
    quit_and_wait(desk, release)
    assert verbs(path) == ["add batch"]


def test_the_slider_replaces_only_its_own_earlier_move(desk):
    desk.open_books()
    release, slider = desk.hold_up_jobs(), desk.window.strictness.slider
    accept_everything(desk)
    for value in (1, 2, 3):
        slider.setValue(value)
    desk.document.change_settings(replace(desk.document.settings, ignored=("printer",)))
    slider.setValue(4)
    release.set()
    desk.settle()
    assert [each.label for each in desk.document.history.decisions[1:]] == [
        "Set the strictness to 3",
        "Change the ignored words",
        "Set the strictness to 4",
    ]
    assert desk.document.history.decisions[0].verb == "accept"


@pytest.mark.parametrize("leave", ["quit", "close", "open"])
def test_leaving_waits_for_a_bulk_decision(desk, leave):
    desk.open_books()
    path, release = desk.save_as("kept.namefold"), desk.hold_up_jobs()
    accept_everything(desk)
    {"quit": desk.window.close, "close": desk.window.projects.close, "open": desk.window.open_sample}[leave]()
    desk.rename("John Marchbank", "J. M.")
    release.set()
    desk.qtbot.waitUntil(lambda: not desk.document or desk.document.project.path != path, timeout=60_000)
    assert verbs(path) == ["accept", "rename"]


def test_saving_during_a_suggestion_and_then_quitting_leaves_the_file(desk, tmp_path):
    desk.open_books()
    desk.window.strictness.slider.setValue(1)
    desk.settle()
    release = desk.hold_up_jobs()
    desk.window.strictness.suggest()
    desk.window.saving.save_as(path := tmp_path / "kept.namefold")
    quit_and_wait(desk, release)
    assert verbs(path) == ["settings", "settings"]


def test_a_long_wait_to_quit_can_be_called_off_or_cut_short(desk):
    desk.open_books()
    path = desk.save_as("kept.namefold")
    desk.hold_up_jobs()
    accept_everything(desk)
    desk.window.close()
    desk.answer("Keep working")
    assert desk.window.isVisible() and desk.jobs.busy
    desk.window.close()
    desk.answer("Quit without finishing")
    assert not desk.window.isVisible()
    assert verbs(path) == []


def test_cancel_stops_one_command_and_the_next_gets_its_turn(desk):
    desk.open_books()
    desk.hold_up_jobs()
    accept_everything(desk)
    desk.press(Key.Key_Escape)
    assert [each.verb for each in desk.document.history.decisions] == ["accept"]


def test_undo_takes_back_what_was_done_last_even_if_that_still_waits(desk):
    desk.open_books()
    desk.rename("John Marchbank", "Kept")
    release = desk.hold_up_jobs()
    desk.window.strictness.slider.setValue(1)
    desk.rename("William Gadsolt", "Undone")
    desk.window.menus.undo.trigger()
    assert [each.label for each in desk.document.history.standing] == ["Rename “John Marchbank” to “Kept”"]
    desk.window.menus.undo.trigger()
    release.set()
    desk.settle()
    assert [each.verb for each in desk.document.history.standing] == ["rename"]
    assert desk.window.strictness.slider.value() == desk.document.state.strictness != 1


@posix_only
def test_work_goes_on_in_an_exact_copy_that_a_sync_program_put_in_place(desk, tmp_path):
    desk.open_books()
    path = desk.save_as("kept.namefold")
    shutil.copy(path, tmp_path / "draft").replace(path)
    desk.rename("John Marchbank", "J. M.")
    assert QApplication.activeModalWidget() is None
    desk.window.close()
    assert verbs(path) == ["rename"]


@posix_only
def test_a_deleted_file_is_noticed_at_the_next_decision_and_saved_again(desk):
    desk.open_books()
    path = desk.save_as("kept.namefold")
    path.unlink()
    desk.rename("John Marchbank", "J. M.")
    assert desk.window.status.message.text().startswith("Not saved")
    assert "NOT SAVED" in desk.window.windowTitle()
    desk.answer("Save it again")
    desk.settle()
    assert desk.window.windowTitle() == "kept – Namefold"
    desk.window.close()
    assert verbs(path) == ["rename"]


@posix_only
def test_a_newer_copy_is_never_overwritten_and_quitting_asks(desk, tmp_path):
    desk.open_books()
    path = desk.save_as("kept.namefold")
    theirs = Project.open(shutil.copy(path, tmp_path / "theirs.namefold"))
    theirs.decide(commands.note(theirs.state, 0, "Theirs"))
    theirs.close()
    desk.rename("John Marchbank", "J. M.")
    theirs.path.replace(path)

    desk.press(Key.Key_S, CTRL)
    assert "replaced" in desk.dialog().text()
    desk.answer("Later")
    desk.window.strictness.slider.setValue(1)
    desk.settle()
    assert desk.window.notices.text.text().startswith("Not saved")
    assert not desk.window.close()
    desk.answer("Save under another name")
    desk.dialog().accept()
    desk.qtbot.waitUntil(lambda: not desk.window.isVisible())
    assert verbs(path) == ["note"]
    assert verbs(tmp_path / "kept (2).namefold") == ["rename", "settings"]


@pytest.mark.parametrize(
    "command", ["sources.add_batch", "sources.use_authority", "bringing.import_variants"]
)
def test_choosing_the_projects_own_file_as_a_spreadsheet_keeps_its_lock(desk, command):
    desk.open_books()
    path, (part, method) = desk.save_as("kept.namefold"), command.split(".")
    getattr(getattr(desk.window, part), method)(path)
    assert "is the open project" in desk.dialog().text()
    read = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('SELECT * FROM revision')"
    assert (
        "locked" in subprocess.run([sys.executable, "-c", read, path], capture_output=True, text=True).stderr
    )


def test_running_out_of_memory_is_one_line(desk):
    def exhaust(progress):
        raise MemoryError

    desk.jobs.start(exhaust, pytest.fail)
    assert desk.dialog().text() == OUT_OF_MEMORY


def test_a_reopened_project_shows_at_once_and_is_linked_in_the_background(desk, monkeypatch):
    desk.open_books()
    path, listed = desk.save_as("kept.namefold"), desk.listed
    desk.window.projects.close()
    release, weights = threading.Event(), Stages.judge
    monkeypatch.setattr(Stages, "judge", lambda *given: release.wait(30) and weights(*given))
    desk.window.open_path(path)
    desk.settle()
    assert not desk.document.state.linked
    assert desk.listed == listed
    with desk.qtbot.waitSignal(desk.document.linked, timeout=60_000):
        release.set()
    assert desk.document.state.linked
