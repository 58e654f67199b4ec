"""Saving the project under a name or for a colleague, purging it, and rescuing it if its file has gone."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from namefold.gui.files import choosing, recents
from namefold.gui.widgets import look
from namefold.gui.work.recorder import Recorder

Then = Callable[[], object]


def _nothing() -> None:
    pass


class Saving(QObject):
    moved = Signal()
    """The open project has a new file."""

    def __init__(self, recorder: Recorder, window: QWidget) -> None:
        super().__init__(window)
        self._recorder, self._window = recorder, window
        self._asking = False
        recorder.gone_changed.connect(self._warn)

    def save(self) -> None:
        project = self._recorder.project
        assert project
        if not self.is_safe():
            self.rescue()
        elif recents.is_unsaved(project.path):
            self.ask_to_save()
        elif self._recorder.jobs.owing:
            self._recorder.told.emit(self.tr("What is being worked out is saved as soon as it is done."))
        else:
            self._recorder.told.emit(self.tr("Saved. Every decision is saved as you make it."))

    def is_safe(self) -> bool:
        """Whether the project's file still holds the work. The caller tells the user if it does not."""
        self._asking, asking = True, self._asking
        try:
            self._recorder.check()
        finally:
            self._asking = asking
        return self._recorder.gone is None

    def rescue(self) -> None:
        """Offer the way out if the file has gone."""
        if self._recorder.gone and not self._asking:
            self._offer({}, _nothing, _nothing, self.tr("Later"))

    def ask_before_leaving(self, leave: Then, stay: Then) -> None:
        self._offer({self.tr("&Discard the unsaved work"): leave}, leave, stay, "")

    def ask_to_save(self, then: Then = _nothing, otherwise: Then = _nothing) -> None:
        project, gone = self._recorder.project, self._recorder.gone
        assert project
        offered = project.path
        if recents.is_unsaved(offered) or not offered.parent.is_dir():
            offered = recents.last_folder() / offered.name
        if gone and offered.exists():
            others = (offered.with_stem(f"{offered.stem} ({copy})") for copy in count(2))
            offered = next(path for path in others if not path.exists())
        choosing.ask_where_to_save(
            self._window,
            self.tr("Save the project"),
            offered,
            lambda path: self.save_as(path, then, otherwise),
            otherwise=otherwise,
        )

    def save_as(self, path: Path, then: Then = _nothing, otherwise: Then = _nothing) -> None:
        def finish(left: Path | None) -> None:
            if left and recents.is_unsaved(left):
                left.unlink(missing_ok=True)
            recents.remember(path)
            if not recents.is_unsaved(path):
                recents.remember_folder(path)
            self.moved.emit()
            self._recorder.told.emit(
                self.tr("Saved as {0}. Every further decision is saved as you make it.").format(path)
            )
            then()

        self._recorder.save_as(path, finish, otherwise)

    def ask_to_copy(self) -> None:
        project = self._recorder.project
        assert project
        folder = recents.last_folder() if recents.is_unsaved(project.path) else project.path.parent
        offered = folder / self.tr("{0} (for a colleague){1}").format(project.path.stem, project.path.suffix)
        told = self.tr("Saved {0}. It holds only what is current, and none of your folders.")

        def save(path: Path) -> None:
            self._recorder.on_file(
                lambda project, progress: project.save_copy(path, progress), told.format(path)
            )

        choosing.ask_where_to_save(self._window, self.tr("Save a copy for a colleague"), offered, save)

    def ask_to_purge(self) -> None:
        assert self._recorder.project
        text = self.tr(
            "Purge earlier versions of the spreadsheets, the batches, fields and lists that you removed, "
            "and the decisions that you undid or took back?\n\nThe groups stay as they are. Undo cannot "
            "bring that data back. Backups and other copies of the project still hold it."
        )

        def purge(*, edited_out: bool) -> None:
            self._recorder.on_file(
                lambda project, progress: project.purge(progress, edited_out=edited_out),
                self.tr("Purged. The project holds only what is current."),
            )

        answers = {self.tr("&Purge"): lambda: purge(edited_out=False)}
        if self._recorder.project.has_edited_out:
            text += "\n\n" + self.tr(
                "The rows and columns that you removed in the Sheet tab are still in the project's copy of "
                "the file. If you purge those too, the table is kept as plain text, without formatting or "
                "other sheets, and no longer follows that file."
            )
            answers[self.tr("Purge those &too")] = lambda: purge(edited_out=True)
        look.ask(self._window, text, answers, for_good=True)

    def _warn(self) -> None:
        self.moved.emit()
        self.rescue()

    def _offer(self, more: dict[str, Then], then: Then, otherwise: Then, refusal: str) -> None:
        project, gone = self._recorder.project, self._recorder.gone
        assert project and gone
        answers: dict[str, Then] = {}
        if not gone.replaced and project.path.parent.is_dir():
            answers[self.tr("&Save it again")] = lambda: self.save_as(project.path, then, otherwise)
        answers[self.tr("Save under another &name…")] = lambda: self.ask_to_save(then, otherwise)
        text = str(gone)
        if gone.replaced:
            text += "\n\n" + self.tr(
                "The other copy is left as it is. Afterwards, File → Bring in a colleague's copy adds its "
                "decisions to yours."
            )
        self._asking = True
        box = look.ask(self._window, text, answers | more, otherwise, refusal)
        box.finished.connect(lambda: setattr(self, "_asking", False))
