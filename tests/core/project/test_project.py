import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.project.database import sqlite_uri
from namefold.core.project.project import Project, read_workspace
from namefold.core.review import commands

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

# Forks a writer 100 times and kills each at a random moment. A writer confirms what it has recorded.
KILLER = """
import os, random, signal, sys, time
from pathlib import Path
from namefold.core.review import commands
from namefold.core.project.project import Project

path, rng = Path(sys.argv[1]), random.Random(1)
for _ in range(100):
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        project = Project.open(path)
        while True:
            os.write(writing, b"%d " % project.history.done)
            note = commands.note(project.state, 0, f"{project.history.done} " + "x" * rng.randrange(9000))
            project.record(project.history.then(note))
            os.write(writing, b"%d " % project.history.done)
            project.update()
    os.close(writing)
    with open(reading, "rb", 0) as pipe:
        said = pipe.read(1)
        time.sleep(rng.random() / 100)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        confirmed = int((said + pipe.read()).split()[-1])
    project = Project.open(path)
    numbers = [int(decision.clauses[0].value.split()[0]) for decision in project.history.standing]
    print(confirmed, len(numbers), numbers == list(range(len(numbers))))
    project.close()
"""


def run_python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=True).stdout


@needs_fork
def test_no_confirmed_decision_is_lost_in_a_hundred_kills(user):
    user.project.close()
    rounds = [line.split() for line in run_python(KILLER, user.project.path).splitlines()]
    assert len(rounds) == 100
    assert all(int(confirmed) <= int(found) <= int(confirmed) + 1 for confirmed, found, _ in rounds)
    assert all(in_order == "True" for *_, in_order in rounds)
    assert int(rounds[-1][0]) > 0


def test_undo_and_redo_survive_reopening(user):
    for name in ("First", "Second"):
        user.decide(commands.rename(user.state, user.group("Agnes Penhallow"), name))
    user.record(user.project.history.undone())
    user.reopen()
    assert user.state.groups.name(user.group("Agnes Penhallow")) == "First"
    user.record(user.project.history.redone())
    assert user.state.groups.name(user.group("Agnes Penhallow")) == "Second"


def test_saving_elsewhere_carries_on_in_one_portable_file(user, tmp_path):
    (folder := tmp_path / "a folder #1?%20"[: None if os.name == "posix" else 11]).mkdir()
    user.project.save_as(folder / "Zoë.namefold")
    user.decide(commands.note(user.state, user.group("Agnes Penhallow"), "a widow"))
    user.project.close()
    assert [path.name for path in folder.iterdir()] == ["Zoë.namefold"]
    assert list(read_workspace(folder / "Zoë.namefold").first.groups.notes.values()) == ["a widow"]


def test_an_open_project_cannot_be_opened_again_or_saved_over(user, begin):
    with pytest.raises(NamefoldError, match="already open"):
        Project.open(user.project.path)
    with pytest.raises(NamefoldError, match="already open"):
        begin().project.save_as(user.project.path)
    user.reopen()
    with pytest.raises(NamefoldError, match="already open"):
        read_workspace(user.project.path)


def test_a_newer_format_is_refused_untouched(user):
    user.project.close()
    with closing(sqlite3.connect(user.project.path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = user.project.path.read_bytes()
    with pytest.raises(NamefoldError, match="newer version"):
        Project.open(user.project.path)
    assert user.project.path.read_bytes() == before


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: random.Random(1).randbytes(len(data)),
        lambda data: data.replace(b"Agnes Penhallow", b"Agnes Penhallou"),
        lambda data: data.replace(b'/preset"', b'/prxset"'),
        lambda data: data[:4096] + bytes(4096) + data[8192:],
    ],
)
def test_a_damaged_project_is_named_and_left_as_it_is(user, harm):
    user.project.close()
    user.project.path.write_bytes(harmed := harm(user.project.path.read_bytes()))
    with pytest.raises(NamefoldError, match="damaged"):
        Project.open(user.project.path)
    assert user.project.path.read_bytes() == harmed


def test_a_flipped_bit_is_damage_or_does_no_harm(user):
    user.decide(commands.note(user.state, 0, "kept"))
    expected, path, rng = user.shown(), user.project.path, random.Random(2)
    user.project.close()
    sound = path.read_bytes()
    used, found = [at for at, byte in enumerate(sound) if byte and at > 100], 0
    for at in [*range(100), *rng.sample(used, 250)]:
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 1 << rng.randrange(8)]) + sound[at + 1 :])
        try:
            groups = read_workspace(path).first.groups
        except NamefoldError as error:
            assert "damaged" in str(error), at
            found += 1
        else:
            assert ([groups.name(group) for group in groups.of_mention], groups.notes) == (
                expected,
                {0: "kept"},
            )
    assert found > 100


def test_an_unknown_sqlite_error_is_not_called_damage(user):
    user.project._database.connection.set_authorizer(lambda *_: sqlite3.SQLITE_DENY)
    with pytest.raises(NamefoldError, match="could not be used: not authorized"):
        user.decide(commands.note(user.state, 0, "a note"))


@pytest.mark.parametrize(
    ("uri", "expected"),
    [("file://server/share/a%20b", "file:////server/share/a%20b"), ("file:///C:/a", "file:///C:/a")],
)
def test_a_network_path_is_given_to_sqlite_without_a_host(uri, expected):
    assert sqlite_uri(uri) == expected


def test_a_full_disk_refuses_the_decision_and_loses_nothing(user):
    user.decide(commands.note(user.state, 0, "kept"))
    connection = user.project._database.connection
    connection.execute("PRAGMA max_page_count = 1")
    long_note = commands.note(user.state, 1, "x" * 50_000)
    with pytest.raises(NamefoldError, match="disk is full"):
        user.decide(long_note)
    assert user.project.history.done == 1
    connection.execute("PRAGMA max_page_count = 100000")
    user.decide(long_note)
    user.reopen()
    assert user.state.groups.notes == {0: "kept", 1: "x" * 50_000}


@needs_fork
def test_a_read_only_folder_is_named_before_any_work_is_done(user):
    user.project.close()
    code = """
import os, sys
from pathlib import Path
from namefold.core.project.project import NamefoldError, Project
if os.geteuid() == 0:
    os.setuid(65534)
try:
    Project.open(Path(sys.argv[1]))
except NamefoldError as error:
    print(error)
"""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(user.project.path, folder))
        path.chmod(0o666)
        path.parent.chmod(0o555)
        said = run_python(code, path)
        path.parent.chmod(0o755)
        assert "read-only" in said
        assert path.read_bytes() == user.project.path.read_bytes()
