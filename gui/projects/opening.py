"""Beginning, opening and closing projects, and quitting. None of these drops what the user confirmed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.mentions.guessing import guess_batch
from namefold.core.project import SUFFIX
from namefold.core.project.database import is_open_here, refuse_if_open
from namefold.core.project.project import Project, load_spreadsheet
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source
from namefold.gui.files import choosing, recents
from namefold.gui.files.preview import PreviewDialog
from namefold.gui.links.pairing import PairingDialog
from namefold.gui.projects.saving import Saving
from namefold.gui.widgets import look
from namefold.gui.work.jobs import Job
from namefold.gui.work.recorder import Recorder
from namefold.resources import FOLDER

_ASK_AFTER_MS = 400


@dataclass(eq=False)
class _Departure:
    """The open project closes once its commands are done: for `successor`, to quit, or for neither."""

    successor: Project | None = None
    begun: bool = False
    quitting: bool = False
    asked: bool = False


class Projects(QObject):
    leaving = Signal()
    """The open project is about to be closed, so this is the last chance to record anything."""
    closing = Signal()
    opened = Signal()
    """Another project, or none, has taken the place of the last."""
    moved = Signal()
    """The list of earlier work has changed."""

    def __init__(self, recorder: Recorder, saving: Saving, window: QWidget) -> None:
        super().__init__(window)
        self._recorder, self._saving, self._window, self._jobs = recorder, saving, window, recorder.jobs
        self._begun = False
        self._opening: Job | None = None
        self._departure: _Departure | None = None
        self._waiting: QMessageBox | None = None
        self._patience = QTimer(self, singleShot=True, interval=_ASK_AFTER_MS)
        self._patience.timeout.connect(self._ask_about_waiting)
        self._jobs.settled.connect(self._go_on)

    @property
    def departing(self) -> bool:
        return self._departure is not None

    def ask_to_open(self) -> None:
        choosing.ask_for_anything(self._window, self.tr("Open"), self.open_path)

    def open_path(self, path: Path) -> None:
        """A spreadsheet or a project."""
        self._stay()
        if path.suffix.lower() != SUFFIX:
            self._preview(lambda: load_spreadsheet(path))
        elif is_open_here(path) and self._recorder.project and self._saving.is_safe():
            self._recorder.told.emit(self.tr("That project is the one that is open."))
        else:
            self._start(lambda progress: Project.open(path, progress), begun=False)

    def ask_to_link(self) -> None:
        def ask_for_second(first: Path) -> None:
            title = self.tr("Choose the second file, in which the rows of {0} are looked for").format(
                first.name
            )
            recents.remember_folder(first)
            choosing.ask_for_spreadsheet(self._window, title, lambda second: self.link(first, second))

        choosing.ask_for_spreadsheet(self._window, self.tr("Choose the first file to link"), ask_for_second)

    def link(self, *paths: Path) -> None:
        def begin(dialog: PairingDialog) -> None:
            assert dialog.pairing
            batches = dialog.pairing.batches()
            self._start(
                lambda progress: _create(batches, guess_batch_preset(batches[0]), progress), begun=True
            )

        def finish(sources: list[Source]) -> None:
            dialog = PairingDialog(sources, self._window)
            dialog.accepted.connect(lambda: begin(dialog))
            look.open_dialog(dialog)

        self._stay()
        self._opening = self._jobs.start(
            lambda progress: [*map(load_spreadsheet, paths)], finish, confirmed=False
        )

    def open_clipboard(self) -> None:
        text = QApplication.clipboard().text()
        if not text.strip():
            self._jobs.failed.emit(
                self.tr("There are no cells on the clipboard. Copy some in your spreadsheet first.")
            )
            return
        source = Source(self.tr("Pasted cells") + ".tsv", text.encode("utf-8-sig", "replace"))
        self._preview(lambda: source)

    def open_sample(self) -> None:
        name = self.tr("Sample catalogue (invented)") + ".csv"

        def work(progress: Progress) -> Project:
            sheet = read_sheet(Source(name, (FOLDER / "sample.csv").read_bytes()))
            return _create([guess_batch(sheet)], "early-modern", progress)

        self._start(work, begun=True)

    def close(self) -> None:
        """Nothing needs asking: unsaved work is offered back. A project that was only looked at is not."""
        self._depart(_Departure())

    def may_quit(self) -> bool:
        """Close the project if that loses nothing. Otherwise the window is closed again when it may be."""
        self._stay()
        self.leaving.emit()
        if self._jobs.owing or (self._recorder.project and not self._saving.is_safe()):
            self._depart(_Departure(quitting=True))
            return False
        self.close_at_once()
        return True

    def close_at_once(self) -> None:
        """Give up whatever is still to be done."""
        self._stay()
        self._switch(_Departure())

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

    def _preview(self, load: Callable[[], Source]) -> None:
        def work(progress: Progress) -> Source:
            progress(self.tr("Reading the file"), 0)
            source = load()
            progress(self.tr("Reading the file"), 1)
            return source

        def finish(source: Source) -> None:
            dialog = PreviewDialog(source, self._window, purpose="project")
            dialog.accepted.connect(lambda: self._begin(dialog))
            look.open_dialog(dialog)
            if source.path:
                recents.remember_folder(source.path)

        self._stay()
        self._opening = self._jobs.start(work, finish, confirmed=False)

    def _begin(self, dialog: PreviewDialog) -> None:
        batch, preset = dialog.batch(), dialog.preset()
        self._start(lambda progress: _create([batch], preset, progress), begun=True)

    def _start(self, make: Callable[[Progress], Project], *, begun: bool) -> None:
        def finish(project: Project) -> None:
            if job.cancelled:
                _put_down(project, begun)
            else:
                self._opening = None
                self._depart(_Departure(project, begun))

        self._stay()
        job = self._opening = self._jobs.start(make, finish)

    def _stay(self) -> None:
        """Call off any opening, closing or quitting that has not happened yet."""
        if self._opening:
            self._opening.cancel()
        departure, self._departure, self._opening = self._departure, None, None
        self._stop_waiting()
        if departure and departure.successor:
            _put_down(departure.successor, departure.begun)

    def _depart(self, departure: _Departure) -> None:
        self._stay()
        self._departure = departure
        self._patience.start()
        self._go_on()

    def _go_on(self) -> None:
        departure = self._departure
        if departure is None or departure.asked or self._jobs.owing:
            return
        self.leaving.emit()
        if self._jobs.owing or self._departure is not departure:
            return
        self._stop_waiting()
        if self._recorder.project and not self._saving.is_safe():
            departure.asked = True
            self._saving.ask_before_leaving(
                lambda: self._finish(departure),
                lambda: self._stay() if self._departure is departure else None,
            )
        else:
            self._finish(departure)

    def _finish(self, departure: _Departure) -> None:
        if self._departure is not departure:
            return
        if departure.asked and not self._recorder.gone:
            departure.asked = False  # It has been saved. Whatever was confirmed meanwhile comes first.
            self._go_on()
            return
        self._departure = None
        self._stop_waiting()
        self._switch(departure)
        if departure.quitting:
            self._window.close()

    def _ask_about_waiting(self) -> None:
        departure = self._departure
        if departure is None:
            return
        if departure.quitting:
            text, now = self.tr("Namefold will quit when it has"), self.tr("&Quit without finishing")
        else:
            text, now = (
                self.tr("The project will close when Namefold has"),
                self.tr("&Close without finishing"),
            )
        box = self._waiting = look.message_box(
            self._window, f"{text} {self.tr('finished what you asked for.')}", QMessageBox.Icon.Information
        )
        box.setDefaultButton(box.addButton(self.tr("&Keep working"), QMessageBox.ButtonRole.RejectRole))
        give_up = box.addButton(now, QMessageBox.ButtonRole.DestructiveRole)

        def answered() -> None:
            if self._waiting is box:
                self._waiting = None
                if box.clickedButton() is give_up:
                    self._recorder.give_up()
                    self._go_on()
                else:
                    self._stay()

        box.finished.connect(answered)
        box.open()

    def _stop_waiting(self) -> None:
        self._patience.stop()
        box, self._waiting = self._waiting, None
        if box:
            box.reject()

    def _switch(self, departure: _Departure) -> None:
        project, successor, was_gone = self._recorder.project, departure.successor, self._recorder.gone
        self.closing.emit()
        self._recorder.set_project(successor)
        if project and not was_gone:
            _put_down(project, self._begun)
        self._begun = departure.begun
        if successor:
            successor.author = recents.author() or ""
            recents.remember(successor.path)
        self.opened.emit()
        self.moved.emit()


def _put_down(project: Project, begun: bool) -> None:
    project.close()
    if begun and not project.history.decisions and recents.is_unsaved(project.path):
        project.path.unlink(missing_ok=True)


def _create(batches: Sequence[Batch], preset: str, progress: Progress) -> Project:
    try:
        path = recents.new_unsaved(batches[0].sheet.source.name)
        return Project.create(path, Inputs(tuple(batches), Settings.for_preset(preset)), progress)
    except OSError as error:
        folder = recents.unsaved_folder()
        raise NamefoldError(
            f"Namefold keeps your work in {folder}, but cannot write there: {error.strerror}."
        ) from error


def _delete(path: Path) -> None:
    if is_open_here(path):
        raise NamefoldError(f"{path.name} is open. Close it before you delete it.")
    refuse_if_open(path)
    path.unlink(missing_ok=True)
