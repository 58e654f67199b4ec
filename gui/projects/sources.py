"""Adding and removing the spreadsheets that a project reads: its batches and authority lists."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.mentions.batch import Batch
from namefold.core.project import arranging
from namefold.core.project.project import load_spreadsheet
from namefold.core.project.updating import find_batch
from namefold.core.project.workspace import Workspace
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Sheet, Source, one_line
from namefold.gui.files import choosing, recents
from namefold.gui.files.brought import BroughtDialog
from namefold.gui.files.preview import PreviewDialog, Purpose
from namefold.gui.projects.batches_dialog import BatchesDialog
from namefold.gui.projects.host import Host
from namefold.gui.projects.updates import Updates, number_of
from namefold.gui.projects.workbench import Workbench
from namefold.gui.widgets import look


class Sources(QObject):
    def __init__(self, window: Host, updates: Updates) -> None:
        super().__init__(window)
        self._window, self._updates = window, updates

    @property
    def _workbench(self) -> Workbench:
        assert self._window.workbench
        return self._window.workbench

    def show_batches(self) -> None:
        dialog = BatchesDialog(self._workbench.document.state.catalogue.batches, self._window)
        dialog.add_wanted.connect(self.ask_to_add_batch)
        dialog.update_wanted.connect(self._updates.update)
        dialog.copy_wanted.connect(self._updates.ask_for_copy)
        dialog.removal_wanted.connect(self.remove_batch)
        look.open_dialog(dialog)

    def ask_to_add_batch(self) -> None:
        choosing.ask_for_spreadsheet(self._window, self.tr("Add a batch"), self.add_batch)

    def add_batch(self, path: Path) -> None:
        """A file that the project already holds is offered as an update instead."""
        workbench = self._workbench

        def read(workspace: Workspace, progress: Progress) -> tuple[Source, Sheet | None, Batch | None]:
            source = load_spreadsheet(path)
            try:
                sheet = read_sheet(source, progress=share(progress, 0, 0.5))
            except NamefoldError:
                return source, None, None  # The preview says why, and offers other ways to read it.
            return source, sheet, _held(workspace, sheet, share(progress, 0.5, 1))

        def preview(source: Source, seen: Sheet | None, held: Batch | None) -> None:
            def go_on() -> None:
                self._preview(
                    workbench, source, "batch", lambda shown: self._add(workbench, shown.batch(), seen)
                )

            if seen and held:
                self._offer_update(held, seen, go_on, lambda: self._updates.update(held, path))
            else:
                go_on()

        self._window.recorder.plan(read, lambda found, apply: preview(*found))

    def remove_batch(self, batch: Batch) -> None:
        document = self._workbench.document
        text = self.tr(
            "Take the rows of {0} out of the project? The file is not touched, and Undo brings them back."
        )

        def remove() -> None:
            document.arrange(
                lambda workspace, state: arranging.remove_batch(state, number_of(batch, workspace))
            )

        look.ask(self._workbench, text.format(batch.sheet.source.name), {self.tr("&Remove"): remove})

    def ask_for_authority(self) -> None:
        choosing.ask_for_spreadsheet(self._window, self.tr("Choose an authority list"), self.use_authority)

    def use_authority(self, path: Path) -> None:
        workbench = self._workbench

        def use(dialog: PreviewDialog) -> None:
            authority = dialog.authority()
            workbench.document.arrange(
                lambda workspace, state: arranging.set_authority(state, authority), say_if_in_vain
            )

        def say_if_in_vain(_: object) -> None:
            if (listed := workbench.document.state.listed) and listed.failure:
                look.inform(workbench, listed.failure)

        self._window.recorder.jobs.start(
            lambda progress: load_spreadsheet(path),
            lambda source: self._preview(workbench, source, "authority", use),
            confirmed=False,
        )

    def bring_columns(self) -> None:
        document = self._workbench.document
        if authority := document.state.inputs.authority:
            dialog = BroughtDialog(authority, document.settings.brought, self._workbench)
            dialog.accepted.connect(
                lambda: document.change_settings(replace(document.settings, brought=dialog.brought()))
            )
            look.open_dialog(dialog)

    def drop_authority(self) -> None:
        self._workbench.document.arrange(
            lambda workspace, state: arranging.set_authority(state, None) if state.inputs.authority else None
        )

    def _add(self, workbench: Workbench, batch: Batch, seen: Sheet | None) -> None:
        document, sheet = workbench.document, batch.sheet

        def add() -> None:
            document.arrange(lambda workspace, state: arranging.add_batch(workspace, state, batch))

        def decide(held: Batch | None) -> None:
            if held:
                self._offer_update(held, sheet, add, lambda: self._updates.update_from_sheet(held, sheet))
            else:
                add()

        if seen and seen.options == sheet.options:
            add()
        else:  # Another sheet of the file than the one that was looked for among the batches.
            self._window.recorder.plan(
                lambda workspace, progress: _held(workspace, sheet, progress),
                lambda held, apply: decide(held),
                confirmed=True,
            )

    def _offer_update(
        self,
        held: Batch,
        sheet: Sheet,
        add: Callable[[], None],
        update: Callable[[], None],
    ) -> None:
        text = self.tr(
            "The project already holds these rows, as the batch {0}. Adding {1} would count them twice."
        )
        answers = {self.tr("&Update that batch…"): update, self.tr("&Add it as a new batch"): add}
        look.ask(
            self._window,
            text.format(one_line(held.sheet.source.name), one_line(sheet.source.name)),
            answers,
        )

    def _preview(
        self,
        workbench: Workbench,
        source: Source,
        purpose: Purpose,
        accepted: Callable[[PreviewDialog], None],
    ) -> None:
        if workbench.document.closed:
            return
        like = arranging.latest_batch(workbench.document.state) if purpose == "batch" else None
        dialog = PreviewDialog(source, workbench, purpose=purpose, like=like)
        dialog.accepted.connect(lambda: accepted(dialog))
        look.open_dialog(dialog)
        if source.path:
            recents.remember_folder(source.path)


def _held(workspace: Workspace, sheet: Sheet, progress: Progress) -> Batch | None:
    number = find_batch(workspace, sheet, progress)
    return None if number is None else workspace.first.catalogue.batches[number]
