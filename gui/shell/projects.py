"""Beginning, opening, adding to, saving and closing projects."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.project.database import refuse_if_open
from namefold.core.project.project import SUFFIX, Project
from namefold.core.review.decisions import Decision
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Source
from namefold.gui.shell import recents
from namefold.gui.shell.workbench import load_views
from namefold.gui.widgets import look
from namefold.gui.work.document import Document
from namefold.resources import FOLDER

if TYPE_CHECKING:
    from namefold.gui.files.preview import PreviewDialog, Purpose

_SPREADSHEETS = "*.csv *.tsv *.tab *.txt *.xlsx *.xlsm *.xls *.ods"


class Projects(QObject):
    leaving = Signal()
    """The open project is about to be closed."""
    moved = Signal()
    """The open project has a new file, or the list of earlier work has changed."""

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._window, self._jobs = document, window, document.jobs
        self._begun = False

    def ask_to_open(self) -> None:
        kinds = self.tr("Spreadsheets and projects ({0})").format(f"{_SPREADSHEETS} *{SUFFIX}")
        self._ask_for_file(self.tr("Open"), kinds, self.open_path)

    def open_path(self, path: Path) -> None:
        """A spreadsheet or a project."""
        project = self._document.project
        if path.suffix.lower() != SUFFIX:
            self._preview(lambda: load_source(path), "project", self._begin_previewed)
        elif project and path.exists() and project.path.exists() and path.samefile(project.path):
            self._document.told.emit(self.tr("That project is the one that is open."))
        else:
            self._start(lambda progress: Project.open(path, progress), begun=False)

    def open_clipboard(self) -> None:
        text = QApplication.clipboard().text()
        if not text.strip():
            self._jobs.failed.emit(
                self.tr("There are no cells on the clipboard. Copy some in your spreadsheet first.")
            )
            return
        source = Source(self.tr("Pasted cells") + ".tsv", text.encode("utf-8-sig", "replace"))
        self._preview(lambda: source, "project", self._begin_previewed)

    def open_sample(self) -> None:
        name = self.tr("Sample catalogue (invented)") + ".csv"

        def work(progress: Progress) -> Project:
            sheet = read_sheet(Source(name, (FOLDER / "sample.csv").read_bytes()))
            batch = Batch(sheet, (sheet.find_column("printer"),), sheet.find_column("year"))
            return _create(batch, "early-modern", progress)

        self._start(work, begun=True)

    def ask_to_add_batch(self) -> None:
        self._ask_for_spreadsheet(self.tr("Add a batch"), self.add_batch)

    def add_batch(self, path: Path) -> None:
        self._preview(
            lambda: load_source(path), "batch", lambda dialog: self._document.add_batch(dialog.batch())
        )

    def ask_for_authority(self) -> None:
        self._ask_for_spreadsheet(self.tr("Choose an authority list"), self.use_authority)

    def use_authority(self, path: Path) -> None:
        self._preview(
            lambda: load_source(path),
            "authority",
            lambda dialog: self._document.set_authority(dialog.authority()),
        )

    def ask_to_import(self) -> None:
        self._ask_for_spreadsheet(self.tr("Import a variant table"), self.import_variants)

    def import_variants(self, path: Path) -> None:
        state = self._document.state
        assert state

        def make(progress: Progress) -> Decision:
            from namefold.core.exchange.variants import read_variant_table

            return read_variant_table(read_sheet(load_source(path), progress=progress), state)

        self._document.decide_in_bulk(make)

    def save(self) -> None:
        assert self._document.project
        if recents.is_unsaved(self._document.project.path):
            self.ask_to_save()
        else:
            self._document.told.emit(self.tr("Saved. Every decision is saved as you make it."))

    def ask_to_save(self) -> None:
        assert self._document.project
        dialog = self._file_dialog(
            self.tr("Save the project"), self.tr("Namefold projects (*{0})").format(SUFFIX)
        )
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX[1:])
        dialog.selectFile(self._document.project.path.name)
        dialog.fileSelected.connect(lambda name: self.save_as(Path(name)))
        look.open_dialog(dialog)

    def save_as(self, path: Path) -> None:
        project = self._document.project
        assert project
        earlier = project.path
        # Whatever was typed, a project never takes the place of a spreadsheet.
        path = path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)

        def finish(_: None) -> None:
            if recents.is_unsaved(earlier) and project.path != earlier:
                earlier.unlink(missing_ok=True)
            recents.remember(path)
            recents.remember_folder(path)
            self.moved.emit()
            self._document.told.emit(
                self.tr("Saved as {0}. Every further decision is saved as you make it.").format(path)
            )

        self._jobs.start(lambda progress: project.save_as(path), finish)

    def close(self, successor: Project | None = None) -> None:
        """Nothing needs asking: unsaved work is offered back. A project that was only looked at is not."""
        self.leaving.emit()
        project = self._document.project
        self._document.set_project(successor)
        untouched = project and not project.history.decisions and self._begun
        if project and untouched and recents.is_unsaved(project.path):
            project.path.unlink(missing_ok=True)
        self.moved.emit()

    def remove(self, path: Path) -> None:
        """Forget a saved project, or delete an unsaved one if the user is sure."""
        if not recents.is_unsaved(path):
            recents.forget(path)
            self.moved.emit()
            return
        text = self.tr("“{0}” was never saved. Delete it, with all of its decisions?").format(path.stem)
        box = look.message_box(self._window, text, QMessageBox.Icon.Question)
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
        delete = box.addButton(self.tr("Delete"), QMessageBox.ButtonRole.DestructiveRole)
        delete.clicked.connect(
            lambda: self._jobs.start(lambda progress: _delete(path), lambda _: self.moved.emit())
        )
        box.open()

    def _begin_previewed(self, dialog: "PreviewDialog") -> None:
        batch, preset = dialog.batch(), dialog.preset()
        self._start(lambda progress: _create(batch, preset, progress), begun=True)

    def _start(self, make: Callable[[Progress], Project], *, begun: bool) -> None:
        def work(progress: Progress) -> Project:
            load_views()
            return make(progress)

        def finish(project: Project) -> None:
            recents.remember(project.path)
            self.close(project)
            self._begun = begun
            self._document.told.emit(" ".join((f"{project.state.summary}.", *project.state.notes)))

        self._jobs.start(work, finish)

    def _preview(
        self, load: Callable[[], Source], purpose: "Purpose", accepted: Callable[["PreviewDialog"], None]
    ) -> None:
        def work(progress: Progress) -> Source:
            progress(self.tr("Reading the file"), 0)
            load_views()
            source = load()
            progress(self.tr("Reading the file"), 1)
            return source

        def finish(source: Source) -> None:
            from namefold.gui.files.preview import PreviewDialog

            state = self._document.state
            like = state.catalogue.batches[-1] if state and purpose == "batch" else None
            dialog = PreviewDialog(source, self._window, purpose=purpose, like=like)
            dialog.accepted.connect(lambda: accepted(dialog))
            look.open_dialog(dialog)
            if source.path:
                recents.remember_folder(source.path)

        self._jobs.start(work, finish)

    def _ask_for_spreadsheet(self, title: str, use: Callable[[Path], None]) -> None:
        self._ask_for_file(title, self.tr("Spreadsheets ({0})").format(_SPREADSHEETS), use)

    def _ask_for_file(self, title: str, kinds: str, use: Callable[[Path], None]) -> None:
        dialog = self._file_dialog(title, f"{kinds};;" + self.tr("All files (*)"))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: use(Path(name)))
        look.open_dialog(dialog)

    def _file_dialog(self, title: str, kinds: str) -> QFileDialog:
        return QFileDialog(self._window, title, str(recents.last_folder()), kinds)


def _create(batch: Batch, preset: str, progress: Progress) -> Project:
    try:
        path = recents.new_unsaved(batch.sheet.source.name)
        return Project.create(path, Inputs((batch,), Settings.for_preset(preset)), progress)
    except OSError as error:
        folder = recents.unsaved_folder()
        raise NamefoldError(
            f"Namefold keeps your work in {folder}, but cannot write there: {error.strerror}."
        ) from error


def _delete(path: Path) -> None:
    refuse_if_open(path)
    path.unlink(missing_ok=True)
