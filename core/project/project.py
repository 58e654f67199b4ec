"""A project: a state, and the file that it is kept in as it changes."""

import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.project.database import Database, damaged
from namefold.core.project.pipeline import derive
from namefold.core.project.stored import UNREADABLE, read_project, write_history, write_state
from namefold.core.review.decisions import History
from namefold.core.review.state import Inputs, State

SUFFIX = ".namefold"


class Project:
    """Its methods may be called from any thread, but only one `update` may run at a time."""

    def __init__(self, database: Database, state: State) -> None:
        self._database = database
        self._switching = threading.Lock()
        self._stored = state
        self.state = state
        self.history = state.inputs.history

    @classmethod
    def create(cls, path: Path, inputs: Inputs, progress: Progress = silent) -> "Project":
        """Group the names and keep them in a file that does not exist yet."""
        state = derive(inputs, None, progress)
        path.touch(exist_ok=False)
        database = Database(path, "rwc")
        try:
            with database.transaction() as db:
                write_state(db, state, None)
                write_history(db, inputs.history, History())
        except BaseException:
            database.close()
            path.unlink()
            raise
        return cls(database, state)

    @classmethod
    def open(cls, path: Path, progress: Progress = silent) -> "Project":
        database = Database(path, "rw")
        try:
            return cls(database, _read(database, progress))
        except BaseException:
            database.close()
            raise

    @property
    def path(self) -> Path:
        return self._database.path

    def record(self, history: History) -> None:
        """Put a decision, an undo or a redo on disk. `update` then shows it."""
        with self._switching, self._database.transaction() as db:
            write_history(db, history, self.history)
        self.history = history

    def update(self, inputs: Inputs | None = None, progress: Progress = silent) -> State:
        """Bring the state up to date with the recorded history and any other new inputs."""
        state = derive(replace(inputs or self.state.inputs, history=self.history), self.state, progress)
        try:
            with self._switching, self._database.transaction() as db:
                write_state(db, state, self._stored)
            self._stored = state
        except NamefoldError:
            # With no new inputs only new ids were to be stored. They can wait; the decision must show.
            if inputs:
                raise
        self.state = state
        return state

    def save_as(self, path: Path) -> None:
        """Carry on in a copy at `path`. The earlier file stays as it is."""
        if path.exists() and self.path.exists() and path.samefile(self.path):
            return
        with self._switching:
            self._database.copy_to(path)
            earlier, self._database = self._database, Database(path, "rw")
            earlier.close()

    def close(self) -> None:
        self._database.close()


def read_state(path: Path, progress: Progress = silent) -> State:
    """A project's state, without ever writing to its file."""
    with closing(Database(path, "ro")) as database:
        return _read(database, progress)


def _read(database: Database, progress: Progress) -> State:
    try:
        with database.transaction() as db:
            inputs, shown = read_project(db, share(progress, 0, 0.25))
    except UNREADABLE as error:
        raise damaged(database.path) from error
    return derive(inputs, shown, share(progress, 0.25, 1))
