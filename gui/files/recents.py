"""Where earlier work is: the projects last opened, and those never saved under a name."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

from namefold.core.project import SUFFIX

_MOST_RECENT = 10


def unsaved_folder() -> Path:
    return (
        Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
        / "unsaved"
    )


def is_unsaved(path: Path) -> bool:
    return path.parent == unsaved_folder()


def new_unsaved(source_name: str) -> Path:
    """A free path for a new project, named after its spreadsheet."""
    folder, stem = unsaved_folder(), Path(source_name).stem[:60]
    folder.mkdir(parents=True, exist_ok=True)
    path, copy = folder / f"{stem}{SUFFIX}", 1
    while path.exists():
        copy += 1
        path = folder / f"{stem} ({copy}){SUFFIX}"
    return path


def earlier_work() -> list[Path]:
    """Unsaved projects, newest first, and then the recent ones that still exist."""
    unsaved = sorted(unsaved_folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
    return [*unsaved, *(path for path in _recent() if path.is_file())]


def remember(path: Path) -> None:
    if not is_unsaved(path):
        _store([path.absolute(), *_recent()])


def forget(path: Path) -> None:
    _store([other for other in _recent() if other != path])


def last_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(str(QSettings().value("folder", documents)))


def remember_folder(path: Path) -> None:
    QSettings().setValue("folder", str(path.absolute().parent))


def _recent() -> list[Path]:
    stored = QSettings().value("recent", [], list)
    return [Path(path) for path in stored] if isinstance(stored, list) else []


def _store(paths: list[Path]) -> None:
    QSettings().setValue("recent", [str(path) for path in dict.fromkeys(paths)][:_MOST_RECENT])


def author() -> str | None:
    """The name that the user's decisions are signed with, or None if they have not been asked yet."""
    stored = QSettings().value("author")
    return None if stored is None else str(stored)


def remember_author(name: str) -> None:
    QSettings().setValue("author", name)
