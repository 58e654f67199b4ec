"""The spreadsheets that an open project reads: its batches and authority lists."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from namefold.core.base.progress import Progress
from namefold.core.project import arranging
from namefold.core.project.project import load_spreadsheet
from namefold.core.review.decisions import Decision
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source
from namefold.gui.shell import choosing, recents
from namefold.gui.widgets import look
from namefold.gui.work.document import Document

if TYPE_CHECKING:
    from namefold.gui.files.preview import PreviewDialog, Purpose
    from namefold.gui.shell.window import MainWindow


class Sources(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window

    @property
    def _document(self) -> Document:
        assert self._window.document
        return self._window.document

    def ask_to_add_batch(self) -> None:
        choosing.ask_for_spreadsheet(self._window, self.tr("Add a batch"), self.add_batch)

    def add_batch(self, path: Path) -> None:
        document = self._document

        def add(dialog: "PreviewDialog") -> None:
            batch = dialog.batch()
            document.arrange(lambda workspace, state: arranging.add_batch(workspace, state, batch))

        self._preview(path, "batch", add)

    def ask_for_authority(self) -> None:
        choosing.ask_for_spreadsheet(self._window, self.tr("Choose an authority list"), self.use_authority)

    def use_authority(self, path: Path) -> None:
        document = self._document

        def use(dialog: "PreviewDialog") -> None:
            authority = dialog.authority()
            document.arrange(lambda workspace, state: arranging.set_authority(state, authority))

        self._preview(path, "authority", use)

    def drop_authority(self) -> None:
        self._document.arrange(
            lambda workspace, state: state.inputs.authority and arranging.set_authority(state, None)
        )

    def ask_to_import(self) -> None:
        choosing.ask_for_spreadsheet(self._window, self.tr("Import a variant table"), self.import_variants)

    def import_variants(self, path: Path) -> None:
        state = self._document.state
        assert state

        def make(progress: Progress) -> Decision:
            from namefold.core.exchange.variants import read_variant_table

            return read_variant_table(read_sheet(load_spreadsheet(path), progress=progress), state)

        self._document.decide_in_bulk(make)

    def _preview(self, path: Path, purpose: "Purpose", accepted: Callable[["PreviewDialog"], None]) -> None:
        document, workbench = self._document, self._window.workbench

        def finish(source: Source) -> None:
            from namefold.gui.files.preview import PreviewDialog

            if document.closed or not document.state:
                return
            like = arranging.latest_batch(document.state) if purpose == "batch" else None
            dialog = PreviewDialog(source, workbench, purpose=purpose, like=like)
            dialog.accepted.connect(lambda: accepted(dialog))
            look.open_dialog(dialog)
            recents.remember_folder(path)

        document.jobs.start(lambda progress: load_spreadsheet(path), finish, confirmed=False)
