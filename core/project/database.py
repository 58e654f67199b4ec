"""The SQLite file under a project: its schema, its lock, its commits, and its failures in plain words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from namefold.core.base.errors import NamefoldError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"NmFd")
_SCHEMA = (
    "CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE sheet (position INTEGER PRIMARY KEY, description TEXT NOT NULL, data BLOB NOT NULL)",
    "CREATE TABLE decision (position INTEGER PRIMARY KEY, body TEXT NOT NULL)",
    "CREATE TABLE shown (name TEXT PRIMARY KEY, data BLOB NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


def damaged(path: Path) -> NamefoldError:
    return NamefoldError(
        f"{path.name} is damaged, or is not a Namefold project. It has been left as it is; open a backup."
    )


def _in_plain_words(error: sqlite3.Error, path: Path) -> NamefoldError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return NamefoldError(f"{path.name} is already open in another Namefold window. Close it there first.")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return NamefoldError(
            f"{path.name} could not be saved: the disk is full or has gone. Everything before this step is "
            "safe. Free some space, or save the project elsewhere, and try again."
        )
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return NamefoldError(
            f"{path.name} cannot be written: it or its folder is read-only or missing. "
            "Keep the project in a folder that you can write to."
        )
    return damaged(path)


def refuse_if_open(path: Path) -> None:
    """Raise if a window has this project open, before the file is replaced or deleted."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=0.2)) as other:
            other.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise _in_plain_words(error, path) from error


class Database:
    """One connection, usable from any thread, that keeps every other program out until it is closed.

    The lock is SQLite's own, so it works on every system and goes with a process that dies.
    """

    def __init__(self, path: Path, mode: str) -> None:
        """`mode` is SQLite's: "ro" to read, "rw" to work on a project, "rwc" to begin one."""
        self.path = path
        self._lock = threading.RLock()
        if mode != "rwc" and not path.is_file():
            raise NamefoldError(f"There is no project at {path}. It may have been moved or deleted.")
        with self._reporting():
            self.connection = sqlite3.connect(
                f"{path.absolute().as_uri()}?mode={mode}",
                uri=True,
                timeout=0.2,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            with self._reporting():
                self._prepare(mode)
        except BaseException:
            self.close()
            raise

    def _prepare(self, mode: str) -> None:
        execute = self.connection.execute
        execute("PRAGMA trusted_schema = OFF")
        execute("PRAGMA locking_mode = EXCLUSIVE")
        execute("PRAGMA synchronous = FULL")
        if mode == "rwc":
            return
        if execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise damaged(self.path)
        if execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
            raise NamefoldError(
                f"{self.path.name} was saved by a newer version of Namefold. Install that version to open it."
            )
        if execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise damaged(self.path)
        if mode == "rw":
            # A write that is taken back takes the lock, and finds a read-only folder before any work is done.
            execute("BEGIN EXCLUSIVE")
            execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            execute("ROLLBACK")

    @contextmanager
    def _reporting(self, path: Path | None = None) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.Error as error:
                raise _in_plain_words(error, path or self.path) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on disk when it ends, or none of it."""
        with self._reporting():
            self.connection.execute("BEGIN")
            with self.connection:
                if not self.connection.execute("PRAGMA user_version").fetchone()[0]:
                    for statement in _SCHEMA:
                        self.connection.execute(statement)
                yield self.connection

    def copy_to(self, path: Path) -> None:
        """Any earlier file there stays whole unless the copy succeeds."""
        refuse_if_open(path)
        partial = path.with_name(f".{path.name}.partial")
        try:
            with self._reporting(path), closing(sqlite3.connect(partial)) as copy:
                self.connection.backup(copy)
            partial.replace(path)
        except OSError as error:
            raise NamefoldError(f"{path.name} could not be saved: {error.strerror}.") from error
        finally:
            if partial.exists():
                partial.unlink()

    def close(self) -> None:
        with self._lock:
            self.connection.close()
