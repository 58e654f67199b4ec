"""Reading a project of any format version. Each has a reader here, and a fixture that is never remade."""

import filecmp
import sqlite3
from collections.abc import Callable
from itertools import count
from pathlib import Path

from namefold.core.base.progress import Progress
from namefold.core.project.database import Database
from namefold.core.project.format_1 import read_format_1
from namefold.core.project.format_2 import read_format_2
from namefold.core.project.stored import Contents, read_contents
from namefold.core.sheets.saving import save_bytes

READERS: dict[int, Callable[[sqlite3.Connection, Progress], Contents]] = {
    1: read_format_1,
    2: read_format_2,
    3: lambda db, progress: read_contents(db),
}


def contents_of(database: Database, progress: Progress) -> Contents:
    with database.snapshot() as db:
        return READERS[database.version](db, progress)


def back_up(path: Path, version: int) -> Path:
    """Copy a closed project to a file beside it, before its format changes. No other file is overwritten."""
    suffixes = (f" (version {version}{f', {copy}' if copy > 1 else ''})" for copy in count(1))
    names = (path.with_stem(path.stem + suffix) for suffix in suffixes)
    backup = next(name for name in names if not name.exists() or filecmp.cmp(path, name, shallow=False))
    save_bytes(backup, path.read_bytes())
    return backup
