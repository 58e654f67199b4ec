import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Cancelled
from namefold.core.sheets import writing
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.saving import same_file, save_bytes, saving
from namefold.core.sheets.sheet import Edits
from namefold.core.sheets.writing import write_sheet

DATA = b"name,id\nAnn,1\n"
EDITS = Edits({0: {0: "Anne"}})


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "in.csv").write_bytes(DATA)
    return read_sheet(load_source(tmp_path / "in.csv"))


@pytest.fixture(params=[".csv", ".xlsx"])
def earlier(request, tmp_path):
    """An earlier export, which must come through whole and with no draft beside it."""
    path = tmp_path / f"out{request.param}"
    path.write_bytes(b"earlier")
    yield path
    assert path.read_bytes() == b"earlier"
    assert {entry.name for entry in tmp_path.iterdir()} == {"in.csv", path.name}


@pytest.mark.parametrize("route", ["dots", "symlink", "hard link"])
def test_the_source_is_never_overwritten(sheet, tmp_path, route):
    path = tmp_path / "other.csv"
    if route == "dots":
        path = tmp_path / ".." / tmp_path.name / "in.csv"
    elif route == "hard link":
        path.hardlink_to(tmp_path / "in.csv")
    elif os.name == "nt":
        pytest.skip("Windows allows symbolic links only to administrators")
    else:
        path.symlink_to("in.csv")
    with pytest.raises(NamefoldError, match="never overwrites"):
        write_sheet(sheet, EDITS, path)
    assert (tmp_path / "in.csv").read_bytes() == DATA


def test_a_cancel_at_any_point_leaves_the_earlier_file(sheet, earlier, tmp_path_factory):
    calls = []
    write_sheet(
        sheet, EDITS, tmp_path_factory.mktemp("whole") / earlier.name, progress=lambda *a: calls.append(a)
    )
    for allowed in range(len(calls)):
        left = iter(range(allowed))

        def progress(stage, done, left=left):
            if next(left, None) is None:
                raise Cancelled

        with pytest.raises(Cancelled):
            write_sheet(sheet, EDITS, earlier, progress=progress)


@pytest.mark.parametrize(
    ("owner", "call", "code", "message"),
    [
        (os, "fsync", errno.ENOSPC, "the disk is full"),
        (Path, "replace", errno.EACCES, "open in another program"),
    ],
)
def test_a_full_disk_or_a_held_file_leaves_the_earlier_one(
    sheet, earlier, monkeypatch, owner, call, code, message
):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(owner, call, fail)
    with pytest.raises(NamefoldError, match=message):
        write_sheet(sheet, EDITS, earlier)


@pytest.mark.parametrize(
    ("wrong", "where"), [(b"name,id\nAnne,01\n", "at cell B2"), (b"name,id\n", "after row 1")]
)
def test_a_file_that_reads_back_wrongly_is_not_kept(sheet, tmp_path, monkeypatch, wrong, where):
    monkeypatch.setattr(writing, "patch_text", lambda changes, draft, *_: draft.write_bytes(wrong))
    with pytest.raises(NamefoldError, match=f"did not read back as intended {where}"):
        write_sheet(sheet, EDITS, tmp_path / "out.csv")
    assert [entry.name for entry in tmp_path.iterdir()] == ["in.csv"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("no/out.csv", "does not exist"),
        (".", "is a folder"),
        ("out.pdf", "End the name"),
        ("x" * 300, "cannot"),
    ],
)
def test_an_output_that_cannot_be_says_why(sheet, tmp_path, name, message):
    with pytest.raises(NamefoldError, match=message):
        write_sheet(sheet, EDITS, tmp_path / name)


@pytest.fixture
def no_inodes(monkeypatch):
    """A drive that numbers every file 0, as WebDAV and sshfs do."""
    real = os.stat

    def stat(*arguments, **options):
        found = real(*arguments, **options)
        named = {name: getattr(found, name) for name in dir(found) if name.endswith("_ns")}
        return os.stat_result((found.st_mode, 0, *found[2:]), named)

    monkeypatch.setattr(os, "stat", stat)


def test_files_are_told_apart_on_a_drive_without_inodes(sheet, tmp_path, no_inodes):
    source, twin = tmp_path / "in.csv", tmp_path / "twin.csv"
    shutil.copy2(source, twin)
    assert source.samefile(twin)
    assert not same_file(source, twin)
    assert same_file(source, tmp_path / ".." / tmp_path.name / "in.csv")
    write_sheet(sheet, EDITS, twin)
    assert twin.read_bytes() == b"name,id\nAnne,1\n"
    with pytest.raises(NamefoldError, match="never overwrites"):
        write_sheet(sheet, EDITS, source)


def test_the_next_save_clears_what_a_killed_one_left(tmp_path):
    script = (
        "import os, pathlib, tempfile\n"
        "from namefold.core.sheets import leftovers, saving\n"
        "tempfile.tempdir = os.getcwd()\n"
        "with saving.saving(pathlib.Path('out.csv')), leftovers.scratch_folder():\n"
        "    os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False)
    assert len(list(tmp_path.iterdir())) == 2
    save_bytes(tmp_path / "next.csv", DATA)
    assert [entry.name for entry in tmp_path.iterdir()] == ["next.csv"]


def test_a_save_in_progress_is_not_cleared(tmp_path):
    with saving(tmp_path / "slow.csv") as draft:
        save_bytes(tmp_path / "quick.csv", DATA)
        assert draft.exists()


def test_another_computers_leftovers_go_after_a_day_and_the_users_files_never(tmp_path):
    recent = ".namefold-00000000-999999999-0123456789ab.tmp"
    old = [
        ".namefold-00000000-7-0123456789ab.tmp-journal",
        ".namefold-0123456789ab.tmp",
        ".a.namefold.partial",
    ]
    own = [".namefold-notes.tmp", ".hidden.namefold"]
    for name in (recent, *old, *own):
        (tmp_path / name).touch()
        if name != recent:
            os.utime(tmp_path / name, (10**9, 10**9))
    save_bytes(tmp_path / "out.csv", DATA)
    assert {entry.name for entry in tmp_path.iterdir()} == {recent, *own, "out.csv"}
