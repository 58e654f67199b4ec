"""The open project's file is replaced or deleted, as sync programs do."""

import os
import shutil
import subprocess
import sys

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.project.database import FileGone
from namefold.core.project.project import load_spreadsheet, read_workspace
from namefold.core.review import commands

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody replace an open file")


def note(user, text):
    user.decide(commands.note(user.state, 0, text))


def notes(path):
    return [decision.clauses[0].value for decision in read_workspace(path).history.standing]


def test_an_exact_copy_in_its_place_is_taken_up(user, tmp_path):
    note(user, "before")
    shutil.copy(user.project.path, tmp_path / "tmp").replace(user.project.path)
    note(user, "after")
    user.project.close()
    assert notes(user.project.path) == ["before", "after"]


def test_a_deleted_file_is_noticed_and_can_be_saved_again_whole(user):
    note(user, "before")
    user.project.path.unlink()
    with pytest.raises(FileGone, match="deleted"):
        note(user, "after")
    with pytest.raises(FileGone):
        user.project.check()
    user.project.save_as(user.project.path)
    user.project.close()
    assert notes(user.project.path) == ["before", "after"]


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
def test_someone_elses_newer_copy_is_never_overwritten(user, begin, tmp_path, put):
    colleague, path = begin(copy_of=user), user.project.path
    note(colleague, "theirs")
    colleague.project.close()
    put(colleague.project.path, path)
    for attempt in (lambda: note(user, "ours"), lambda: user.project.save_as(path)):
        with pytest.raises(FileGone, match="another copy"):
            attempt()
    user.project.save_as(tmp_path / "ours.namefold")
    user.project.close()
    assert (notes(path), notes(tmp_path / "ours.namefold")) == (["theirs"], ["ours"])


def test_choosing_the_open_project_as_a_spreadsheet_keeps_its_lock(user):
    with pytest.raises(NamefoldError, match="open project"):
        load_spreadsheet(user.project.path)
    code = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('PRAGMA user_version')"
    other = subprocess.run([sys.executable, "-c", code, user.project.path], capture_output=True, text=True)
    assert "locked" in other.stderr
