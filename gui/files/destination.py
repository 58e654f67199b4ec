"""Where an export goes: its format, and the file's name and folder."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QSignalBlocker, QStandardPaths, Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from namefold.core.sheets.sheet import Source
from namefold.gui.files.drop_downs import choice_box, offer
from namefold.gui.widgets import look


class Destination(QObject):
    """The format and the path's extension follow each other. The dialog lays out the three controls."""

    edited = Signal()

    def __init__(self, dialog: QWidget) -> None:
        super().__init__(dialog)
        self._dialog = dialog
        self._source: Path | None = None
        self._suffixes: Sequence[str] = ()
        self._typable: Sequence[str] = ()
        self.last_folder: Path | None = None
        self.replaceable: Path | None = None
        """A file that the user has agreed to write over."""
        self.format = choice_box(self.tr("Format"), self.tr("The kind of file to write"))
        self.path = QLineEdit()
        self.path.setAccessibleName(self.tr("File to write"))
        self.path.setToolTip(self.tr("Where to save. The extension chooses the format."))
        self.browse = look.button(self.tr("B&rowse…"), self.tr("Choose the folder and the name"))
        self.format.currentIndexChanged.connect(self._format_chosen)
        self.path.textChanged.connect(self._path_typed)
        self.browse.clicked.connect(self._browse)

    @property
    def target(self) -> Path:
        """The typed path. A bare name goes in the last folder, and gains the chosen format's extension."""
        typed = Path(self.path.text().strip().strip('"'))
        path = self.folder / (typed.expanduser() if typed.parts[:1] == ("~",) else typed)
        known = path.suffix.lower() in (*self._suffixes, *self._typable)
        return path if known else Path(f"{path}{self.format.currentData()}")

    @property
    def folder(self) -> Path:
        if self.last_folder:
            return self.last_folder
        if self._source and os.access(self._source.parent, os.W_OK):
            return self._source.parent
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        return documents if documents.is_dir() else Path.home()

    def suggest(self, source: Source, ending: str, suffixes: Sequence[str], typable: Sequence[str]) -> None:
        """Offer the `suffixes`, and the source's name with `ending`. Those `typable` are taken if typed."""
        self._source, self._suffixes, self._typable = source.path, suffixes, typable
        words = {
            ".xlsx": self.tr("Excel workbook"),
            ".xlsm": self.tr("Excel workbook with macros"),
            ".tsv": self.tr("Tab-separated text"),
            ".html": self.tr("Web page"),
            ".graphml": "GraphML",
            ".mrc": "MARC",
            ".mrk": self.tr("MARC as text"),
            ".ged": "GEDCOM",
            ".gdz": "GEDZIP",
        }
        offer(self.format, ((s, f"{words.get(s, s[1:].upper())} ({s})") for s in suffixes), None)
        name = re.sub(r'[\\/:*?"<>|]', " ", f"{Path(source.name).stem} {ending}")
        self.path.setText(str(self.folder / f"{name}{suffixes[0]}"))

    def _format_chosen(self) -> None:
        self.path.setText(str(self.target.with_suffix(self.format.currentData())))

    def _path_typed(self) -> None:
        if (index := self.format.findData(self.target.suffix.lower())) >= 0:
            with QSignalBlocker(self.format):
                self.format.setCurrentIndex(index)
        self.edited.emit()

    def _browse(self) -> None:
        formats = [f"{self.format.itemText(i).split(' (')[0]} (*{s})" for i, s in enumerate(self._suffixes)]
        chosen, kind = QFileDialog.getSaveFileName(
            self._dialog,
            self.tr("Export as"),
            str(self.target),
            ";;".join(formats),
            formats[self.format.currentIndex()],
        )
        if chosen:
            if kind in formats:
                self.format.setCurrentIndex(formats.index(kind))
            self.path.setText(chosen)
            # The file dialog has asked already.
            self.replaceable, self.last_folder = Path(chosen), Path(chosen).parent
