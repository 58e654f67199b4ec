"""Asking the user for a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from namefold.core.project import SUFFIX
from namefold.gui.files import recents
from namefold.gui.widgets import look

Use = Callable[[Path], object]
_SPREADSHEETS = "*.csv *.tsv *.tab *.txt *.xlsx *.xlsm *.xls *.ods"


def ask_for_anything(window: QWidget, title: str, use: Use) -> None:
    kinds = QCoreApplication.translate("Files", "Spreadsheets and projects ({0})")
    _ask(window, title, kinds.format(f"{_SPREADSHEETS} *{SUFFIX}"), use)


def ask_for_spreadsheet(window: QWidget, title: str, use: Use) -> None:
    _ask(window, title, QCoreApplication.translate("Files", "Spreadsheets ({0})").format(_SPREADSHEETS), use)


def ask_for_project(window: QWidget, title: str, use: Use) -> None:
    _ask(window, title, _projects(), use)


def ask_where_to_save(window: QWidget, title: str, offered: Path, use: Use) -> QFileDialog:
    dialog = QFileDialog(window, title, str(offered.parent), _projects())
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(SUFFIX[1:])
    dialog.selectFile(offered.name)
    dialog.fileSelected.connect(lambda name: use(Path(name)))
    look.open_dialog(dialog)
    return dialog


def _projects() -> str:
    return QCoreApplication.translate("Files", "Namefold projects (*{0})").format(SUFFIX)


def _ask(window: QWidget, title: str, kinds: str, use: Use) -> None:
    everything = QCoreApplication.translate("Files", "All files (*)")
    dialog = QFileDialog(window, title, str(recents.last_folder()), f"{kinds};;{everything}")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: use(Path(name)))
    look.open_dialog(dialog)
