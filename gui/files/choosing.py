"""Asking the user for a file."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from namefold.core.project import SUFFIX
from namefold.core.sheets.formats import formats
from namefold.gui.files import recents
from namefold.gui.widgets import look

Use = Callable[[Path], object]


def ask_for_anything(window: QWidget, title: str, use: Use) -> None:
    kinds = QCoreApplication.translate("Files", "Spreadsheets and projects ({0})")
    ask_for(window, title, kinds.format(f"{_patterns()} *{SUFFIX}"), use)


def ask_for_spreadsheet(window: QWidget, title: str, use: Use) -> None:
    ask_for(window, title, QCoreApplication.translate("Files", "Spreadsheets ({0})").format(_patterns()), use)


def ask_for_project(window: QWidget, title: str, use: Use) -> None:
    ask_for(window, title, _projects(), use)


def ask_where_to_save(
    window: QWidget,
    title: str,
    offered: Path,
    use: Use,
    kinds: Mapping[str, str] | None = None,
    otherwise: Callable[[], object] = lambda: None,
) -> None:
    """`kinds` gives the extension of each filter, and is a project's by default.

    `use` gets a path with one of those extensions, which is free or which the user has agreed to replace.
    """
    suffixes = kinds or {_projects(): SUFFIX}
    dialog = QFileDialog(window, title, str(offered.parent), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog would ask about the name as typed, which may not be the one that is written.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(offered.name)

    def chosen() -> None:
        suffix = suffixes.get(dialog.selectedNameFilter(), next(iter(suffixes.values())))
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() not in suffixes.values():
            path = Path(f"{path}{suffix}")
        if not os.path.lexists(path):
            use(path)
            return
        text = QCoreApplication.translate("Files", "{0} exists already. Replace it?").format(path.name)
        answers: dict[str, Callable[[], object]] = {
            QCoreApplication.translate("Files", "Choose another &name…"): lambda: ask_where_to_save(
                window, title, path, use, kinds, otherwise
            ),
            QCoreApplication.translate("Files", "&Replace"): lambda: use(path),
        }
        look.ask(window, text, answers, otherwise)

    dialog.accepted.connect(chosen)
    dialog.rejected.connect(otherwise)
    look.open_dialog(dialog)


def _patterns() -> str:
    return " ".join(dict.fromkeys(f"*{suffix}" for each in formats()[::-1] for suffix in each.suffixes))


def _projects() -> str:
    return QCoreApplication.translate("Files", "Namefold projects (*{0})").format(SUFFIX)


def ask_for(window: QWidget, title: str, kinds: str, use: Use) -> None:
    everything = QCoreApplication.translate("Files", "All files (*)")
    dialog = QFileDialog(window, title, str(recents.last_folder()), f"{kinds};;{everything}")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: use(Path(name)))
    look.open_dialog(dialog)
