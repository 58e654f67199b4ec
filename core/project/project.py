"""A project: a workspace, and the file that it is kept in as it changes."""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.project.arranging import beginning
from namefold.core.project.database import (
    FORMAT_VERSION,
    Database,
    FileGone,
    is_open_here,
    new_database,
    reading,
    refuse_if_open,
)
from namefold.core.project.migrations import back_up, contents_of
from namefold.core.project.purging import purged
from namefold.core.project.stored import has_new_results, write_history, write_names, write_results
from namefold.core.project.stripping import has_removals
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Decision
from namefold.core.review.history import SETTLE, History
from namefold.core.review.state import Inputs, State
from namefold.core.sheets.leftovers import clear_leftovers
from namefold.core.sheets.reading import load_source
from namefold.core.sheets.saving import same_file
from namefold.core.sheets.sheet import Source


class Project:
    """Its methods may be called from any thread, but only one `update` or `commit` may run at a time.

    `history` is what has been recorded, which `workspace` may not have caught up with. `backup` is where the
    file was copied if opening it changed its format.
    """

    def __init__(self, database: Database, workspace: Workspace) -> None:
        self._database = database
        self._writing = threading.RLock()
        self._stored = self._named = self.workspace = workspace
        self._stored_history = self.history = workspace.history
        self.author = ""
        self.backup: Path | None = None

    @classmethod
    def create(cls, path: Path, inputs: Inputs, progress: Progress = silent) -> "Project":
        """Group the names and keep them in a file that does not exist yet."""
        workspace = Workspace.of(beginning(inputs), None, progress)
        path.touch(exist_ok=False)
        try:
            _write_whole(path, workspace.history, workspace)
        except BaseException:
            path.unlink()
            raise
        return cls(Database(path, "rw"), workspace)

    @classmethod
    def open(cls, path: Path, progress: Progress = silent) -> "Project":
        database, backup = Database(path, "rw"), None
        try:
            history, stored = contents_of(database, share(progress, 0, 0.3))
            workspace = Workspace.of(history, stored, share(progress, 0.3, 1))
            if database.version < FORMAT_VERSION:
                database.close()
                backup = back_up(path, database.version)
                _write_whole(path, history, workspace)
                database = Database(path, "rw")
            elif any(
                s.results is not getattr(stored.get(f), "results", None) or s.kept
                for f, s in workspace.fields.items()
            ):
                # Reading kept an earlier release's results, or a crash came before these were stored.
                with database.transaction() as db:
                    write_history(db, history, replace(history, start=()))
                    write_results(db, workspace, None)
        except BaseException:
            database.close()
            raise
        project = cls(database, workspace)
        project.backup = backup
        clear_leftovers(path.parent)
        return project

    @property
    def path(self) -> Path:
        return self._database.path

    @property
    def state(self) -> State:
        """Of the first field."""
        return self.workspace.first

    @property
    def has_edited_out(self) -> bool:
        """Whether edits have removed rows or columns that its copy of a spreadsheet still has."""
        setup = self.workspace.setup
        return any(has_removals(setup, batch_id) for batch_id in setup.under("batch/"))

    def record(self, history: History) -> None:
        """Put a decision, an undo or a redo on disk. `update` then shows it.

        If the file has gone this raises FileGone, but holds on to the history for `save_as`.
        """
        self._record(history, None)

    def decide(self, decision: Decision) -> None:
        """Record a decision as the author's."""
        with self._writing:
            self._record(self.history.then(self._signed(decision)), None)

    def commit(self, decision: Decision, progress: Progress = silent) -> Workspace:
        """Record and show a decision. If it proves impossible or is cancelled, nothing changes.

        The decision, its results and its group ids are one transaction.
        """
        decision = self._signed(decision)
        trial = self.workspace.after(self.history.then(decision), progress)
        try:
            with self._writing:
                self._record(self.history.then(decision), trial)
        except FileGone:
            self.workspace = trial.after(self.history)
            raise
        return self._show(trial.after(self.history))

    def update(self, progress: Progress = silent) -> Workspace:
        """Bring the workspace up to date with the recorded history."""
        return self._show(self.workspace.after(self.history, progress))

    def check(self) -> None:
        """Raise FileGone unless the file at `path` holds everything that has been recorded."""
        with self._writing:
            self._database.check()
            if self.history is not self._stored_history:
                self.record(self.history)

    def save_as(self, path: Path) -> None:
        """Carry on in a new file at `path`. The earlier file, or a copy that replaced it, stays as it is."""
        with self._writing:
            if same_file(path, self.path):
                try:
                    return self.check()
                except FileGone as gone:
                    if gone.replaced:
                        raise
                self._database.close()  # Before the new file has a journal of the same name.
            refuse_if_open(path)
            history, workspace = self.history, self.workspace
            _write_whole(path, history, workspace)
            earlier, self._database = self._database, Database(path, "rw")
            self._stored_history, self._stored, self._named = history, workspace, workspace
            earlier.close()
            return None

    def save_copy(self, path: Path, progress: Progress = silent) -> None:
        """Write a copy for a colleague: what is current, without any path. It can be merged back."""
        if same_file(path, self.path):
            raise NamefoldError(f"{path.name} is the open project. Give the copy another name.")
        refuse_if_open(path)
        copy = purged(self.update(), for_others=True, edited_out=True, progress=progress)
        _write_whole(path, copy.history, copy)

    def purge(self, progress: Progress = silent, *, edited_out: bool) -> None:
        """Write the file anew, without what has been removed from the project. This cannot be undone."""
        left = purged(self.update(), for_others=False, edited_out=edited_out, progress=progress)
        with self._writing:
            self.check()
            self._database.close()  # Its journal, which holds old pages, goes with it.
            try:
                _write_whole(self.path, left.history, left)
                self._stored_history = self.history = left.history
                self._stored = self._named = self.workspace = left
            finally:
                self._database = Database(self.path, "rw")

    def close(self) -> None:
        """The standard names are stored now, since writing them all at every decision would take too long."""
        with self._writing, suppress(NamefoldError):
            if self._named is not self._stored and self._database.is_open:
                with self._database.transaction() as db:
                    for state in self._stored.fields.values():
                        write_names(db, state)
        self._database.close()

    def _signed(self, decision: Decision) -> Decision:
        brought = tuple(
            replace(each, author=self.author) if each.verb == SETTLE and not each.author else each
            for each in decision.brought
        )
        return replace(decision, author=decision.author or self.author, brought=brought)

    def _record(self, history: History, workspace: Workspace | None) -> None:
        with self._writing:
            try:
                with self._database.transaction() as db:
                    write_history(db, history, self._stored_history)
                    if workspace:
                        write_results(db, workspace, self._stored)
            except FileGone:
                self.history = history
                raise
            self._stored_history = self.history = history
            self._stored = workspace or self._stored

    def _show(self, workspace: Workspace) -> Workspace:
        self.workspace = workspace
        # The decisions are safe already. Results and new ids can wait for the next chance to be stored.
        with self._writing, suppress(NamefoldError):
            if has_new_results(workspace, self._stored):
                with self._database.transaction() as db:
                    write_results(db, workspace, self._stored)
            self._stored = workspace
        return workspace


def read_workspace(path: Path, progress: Progress = silent) -> Workspace:
    """A project as it stands, without ever writing to its file."""
    with reading(path) as database:
        history, stored = contents_of(database, share(progress, 0, 0.3))
    return Workspace.of(history, stored, share(progress, 0.3, 1))


def load_spreadsheet(path: Path) -> Source:
    """Use this wherever a project may be open: merely reading its file would release its lock."""
    if is_open_here(path):
        raise NamefoldError(f"{path.name} is the open project, not a spreadsheet. Choose another file.")
    return load_source(path)


def _write_whole(path: Path, history: History, workspace: Workspace) -> None:
    with new_database(path) as db:
        write_history(db, history, History())
        write_results(db, workspace, None)
