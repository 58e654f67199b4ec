"""The SQLite file under a project: its lock, its commits, and its failures in plain words."""

import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from weakref import WeakSet

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.saving import same_file, saving

FORMAT_VERSION = 3
_APPLICATION_ID = int.from_bytes(b"NmFd")
_PAGE = 4096
_SCHEMA = (
    # First, so that it lies in the file's second page, where `_head` reads it.
    "CREATE TABLE revision (token TEXT NOT NULL)",
    "CREATE TABLE entry (name TEXT PRIMARY KEY, sum INTEGER NOT NULL, data BLOB NOT NULL)",
)
_open_here: "WeakSet[Database]" = WeakSet()


class FileGone(NamefoldError):
    """The open project's file is no longer the one at its path. `replaced` says that another is there."""

    def __init__(self, path: Path, *, replaced: bool) -> None:
        what = "replaced by another copy, perhaps a newer one" if replaced else "moved or deleted"
        remedy = "under another name" if replaced else "again"
        super().__init__(f"{path.name} has been {what}. Your work is still in this window: save it {remedy}.")
        self.replaced = replaced


def damaged(path: Path) -> NamefoldError:
    return NamefoldError(
        f"{path.name} is damaged, or is not a Namefold project. It has been left as it is; open a backup."
    )


def is_open_here(path: Path) -> bool:
    """Whether this program has the project open. Reading its file in any other way would release the lock."""
    return any(same_file(path, database.path) for database in list(_open_here))


def refuse_if_open(path: Path) -> None:
    """Raise if a window has this project open, before the file is replaced or deleted."""
    try:
        with closing(_connect(path, "rw")) as other:
            other.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise _in_plain_words(error, path) from error


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty project to fill. It takes the place of any file at `path` only if the block ends well."""
    with saving(path) as draft, _reporting(path), closing(_connect(draft, "rw")) as db:
        for pragma in (
            f"page_size = {_PAGE}",
            "journal_mode = OFF",
            f"application_id = {_APPLICATION_ID}",
            f"user_version = {FORMAT_VERSION}",
        ):
            db.execute(f"PRAGMA {pragma}")
        db.execute("BEGIN")
        for statement in _SCHEMA:
            db.execute(statement)
        db.execute("INSERT INTO revision VALUES (?)", (_token(),))
        yield db
        db.execute("COMMIT")


@contextmanager
def reading(path: Path) -> Iterator["Database"]:
    """Open a project without ever writing to it, even if a crash has left a journal to be recovered."""
    journal = path.with_name(f"{path.name}-journal")
    with ExitStack() as stack:
        try:
            database = Database(path, "ro")
        except NamefoldError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            for file in (path, journal):
                shutil.copyfile(file, folder / file.name)
            database = Database(folder / path.name, "rw")
        yield stack.enter_context(closing(database))


class Database:
    """One connection, usable from any thread, that keeps every other program out until it is closed.

    The lock is SQLite's own, so it works on every system and goes with a process that dies.
    """

    def __init__(self, path: Path, mode: str) -> None:
        """`mode` is SQLite's: "ro" to read, "rw" to work on a project."""
        self.path = path
        self._lock = threading.RLock()
        self._file: BinaryIO | None = None
        if not path.is_file():
            raise NamefoldError(f"There is no project at {path}. It may have been moved or deleted.")
        if not is_open_here(path):
            with suppress(OSError), path.open("rb") as file:
                # SQLite takes other values here for a read-only file, or one with a log beside it.
                if file.read(20)[18:] != b"\1\1":
                    raise damaged(path)
        self._open(mode)

    def _open(self, mode: str) -> None:
        with _reporting(self.path):
            self.connection = _connect(self.path, mode)
        try:
            with _reporting(self.path), checking(self.path):
                self._prepare(mode)
            if mode == "rw":
                # Held for as long as the lock, because closing any handle on a file releases its POSIX locks.
                self._file = self.path.open("rb", buffering=0)
                self._written = _head(self._file)
                _open_here.add(self)
        except BaseException:
            self.close()
            raise

    def _prepare(self, mode: str) -> None:
        execute = self.connection.execute
        for pragma in (
            "trusted_schema = OFF",
            "locking_mode = EXCLUSIVE",
            "synchronous = FULL",
            "fullfsync = ON",
        ):
            execute(f"PRAGMA {pragma}")
        if execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise damaged(self.path)
        self.version: int = execute("PRAGMA user_version").fetchone()[0]
        if self.version > FORMAT_VERSION:
            raise NamefoldError(
                f"{self.path.name} was saved by a newer version of Namefold, or else is damaged. "
                "Install the latest version to open it."
            )
        tables = tuple(sql for (sql,) in execute("SELECT sql FROM sqlite_schema WHERE type = 'table'"))
        sound = self.version > 0 and execute("PRAGMA quick_check").fetchone()[0] == "ok"
        if not sound or (self.version > 1 and tables != _SCHEMA):
            raise damaged(self.path)
        if mode == "rw":
            # A write that is taken back takes the lock, and finds a read-only folder before any work is done.
            execute("BEGIN EXCLUSIVE")
            execute(f"PRAGMA user_version = {self.version}")
            execute("ROLLBACK")

    @property
    def is_open(self) -> bool:
        """For writing."""
        return self._file is not None

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        with self._lock, _reporting(self.path), checking(self.path):
            yield self.connection

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block is in the file at `path` when it ends, or none of it."""
        with self._lock, _reporting(self.path):
            self.check()
            self.connection.execute("BEGIN")
            with self.connection:
                yield self.connection
                self.connection.execute("UPDATE revision SET token = ?", (_token(),))
            assert self._file
            self._written = _head(self._file)
            self.check()

    def check(self) -> None:
        """Raise FileGone unless what is written will be at `path`. An exact copy put there is taken up."""
        with self._lock:
            try:
                there = self.path.stat()
                if self._file and there.st_ino and os.path.samestat(there, os.fstat(self._file.fileno())):
                    if _head(self._file) == self._written:
                        return
                    raise FileGone(self.path, replaced=True)
                with self.path.open("rb") as file:
                    if _head(file) != self._written:
                        raise FileGone(self.path, replaced=True)
            except OSError:
                raise FileGone(self.path, replaced=False) from None
            if there.st_ino or not self._file:
                self.close()
                self._open("rw")

    def close(self) -> None:
        with self._lock:
            _open_here.discard(self)
            with suppress(sqlite3.Error):
                self.connection.close()
            if self._file:
                self._file.close()
                self._file = None


@contextmanager
def checking(path: Path) -> Iterator[None]:
    """Within this, tables that hold what Namefold did not write are damage."""
    try:
        yield
    except sqlite3.Error as error:
        # These statements work on a sound file, so SQLite's plain error means an unsound one.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
            raise
        raise damaged(path) from error
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise damaged(path) from error


def _head(file: BinaryIO) -> bytes:
    """Differs after every transaction, and between any two copies that were worked on apart."""
    file.seek(_PAGE)
    return file.read(_PAGE)


def _token() -> str:
    return os.urandom(16).hex()


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{sqlite_uri(path.absolute().as_uri())}?mode={mode}",
        uri=True,
        timeout=0.2,
        isolation_level=None,
        check_same_thread=False,
    )


def sqlite_uri(uri: str) -> str:
    """SQLite refuses a host in a URI, which is how a network path comes, but takes it as part of the path."""
    return uri if uri.startswith("file:///") else "file:////" + uri.removeprefix("file://")


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise _in_plain_words(error, path) from error
    except UnicodeDecodeError as error:  # SQLite quoted a damaged part of the file in its message.
        raise damaged(path) from error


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
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(path)
    return NamefoldError(
        f"{path.name} could not be used: {error}. Try again, or try a copy in another folder."
    )
