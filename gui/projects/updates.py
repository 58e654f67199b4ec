"""Noticing that a batch's spreadsheet has been edited, and updating the project from it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.catalogue import identity_of
from namefold.core.project.project import load_spreadsheet
from namefold.core.project.updating import Update, changed_sources, find_batch, plan_update, read_again
from namefold.core.project.workspace import Workspace
from namefold.core.sheets.sheet import Sheet, Source, one_line
from namefold.gui.files import choosing, recents
from namefold.gui.projects.host import Host
from namefold.gui.projects.update_dialog import UpdateDialog
from namefold.gui.widgets import look
from namefold.gui.widgets.notices import About
from namefold.gui.work.jobs import Jobs
from namefold.gui.work.recorder import Apply


def number_of(batch: Batch, workspace: Workspace) -> int:
    """Where a batch is now, which may not be where it was when the user chose it."""
    ids = [identity_of(each).batch for each in workspace.first.catalogue.batches]
    if identity_of(batch).batch not in ids:
        raise NamefoldError(f"{batch.sheet.source.name} is no longer in the project.")
    return ids.index(identity_of(batch).batch)


class Updates(QObject):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._window = window
        self.looking = Jobs(self)
        self._sources: list[Source] = []
        self._quiet = False
        self._then: Callable[[list[Batch]], object] | None = None

    def follow(self) -> None:
        """Look again if the project has other batches than when it was last looked at."""
        workspace = self._window.recorder.workspace
        sources = [batch.sheet.source for batch in workspace.first.catalogue.batches] if workspace else []
        if list(map(id, sources)) != list(map(id, self._sources)):
            self._sources, self._quiet = sources, False
            self.look()

    def forget(self) -> None:
        self.looking.abandon()
        self._sources, self._then = [], None

    def look(self, then: Callable[[list[Batch]], object] | None = None) -> None:
        """Compare the batches with their files, in the background. `then` gets those that differ."""
        workspace = self._window.recorder.workspace
        if workspace is None:
            return
        self._then = then or self._then

        def finish(numbers: list[int]) -> None:
            if self.looking.busy:
                return
            changed = [workspace.first.catalogue.batches[number] for number in numbers]
            self._notice(changed)
            then, self._then = self._then, None
            if then:
                then(changed)

        self.looking.start(lambda progress: changed_sources(workspace), finish)

    def before_export(self, export: Callable[[], object]) -> None:
        def decide(changed: list[Batch]) -> None:
            if not changed:
                export()
                return
            text = self.tr(
                "{0} has changed since the project read it. An export would have its rows as they were "
                "then, without those changes."
            )
            answers = {
                self.tr("&Update first…"): lambda: self.update(changed[0]),
                self.tr("&Export the rows as they were"): export,
            }
            look.ask(self._window, text.format(_names(changed)), answers)

        self.look(decide)

    def ask(self) -> None:
        def decide(changed: list[Batch]) -> None:
            if changed:
                self.update(changed[0])
                return
            text = self.tr(
                "No spreadsheet has changed where the project read it. If you edited a copy, or Namefold's "
                "export, choose that file."
            )
            look.ask(self._window, text, {self.tr("C&hoose a file…"): self.ask_for_copy})

        self.look(decide)

    def ask_for_copy(self, batch: Batch | None = None) -> None:
        title = self.tr("Update from an edited copy")
        choosing.ask_for_spreadsheet(self._window, title, lambda path: self.update(batch, path))

    def update(self, batch: Batch | None, path: Path | None = None) -> None:
        """From `path`, or else the batch's own file. With no `batch`, the file shows which it is."""
        file = path or (batch and batch.sheet.source.path)
        assert file

        def plan(workspace: Workspace, progress: Progress) -> tuple[Batch, Sheet, Update]:
            source, batches = load_spreadsheet(file), workspace.first.catalogue.batches
            reading = share(progress, 0, 0.4)
            number = number_of(batch, workspace) if batch else _recognised(workspace, source, reading)
            sheet = read_again(batches[number], source, reading)
            return batches[number], sheet, plan_update(workspace, number, sheet, share(progress, 0.4, 1))

        recents.remember_folder(file)
        self._window.recorder.plan(plan, lambda planned, apply: self._show(*planned, apply))

    def update_from_sheet(self, batch: Batch, sheet: Sheet, *, same_order: bool = False) -> None:
        def plan(workspace: Workspace, progress: Progress) -> Update:
            return plan_update(workspace, number_of(batch, workspace), sheet, progress, same_order=same_order)

        self._window.recorder.plan(plan, lambda update, apply: self._show(batch, sheet, update, apply))

    def _show(self, batch: Batch, sheet: Sheet, update: Update, apply: Apply) -> None:
        if not update.changed:
            look.inform(self._window, self.tr("{0} is just as the project has it.").format(sheet.source.name))
            return
        dialog = UpdateDialog(update, sheet.source.name, self._window)

        def accepted() -> None:
            chosen = dialog.chosen
            apply(lambda: update.taking(chosen))

        dialog.accepted.connect(accepted)
        dialog.same_order.connect(lambda: self.update_from_sheet(batch, sheet, same_order=True))
        look.open_dialog(dialog)

    def _notice(self, changed: list[Batch]) -> None:
        notices = self._window.notices
        if not changed:
            notices.withdraw(About.SOURCE)
        elif not self._quiet:
            notices.post(
                About.SOURCE,
                self.tr("{0} has changed since it was read.").format(_names(changed)),
                self.tr("See the changes…"),
                self.ask,
                lambda: setattr(self, "_quiet", True),
            )


def _names(batches: list[Batch]) -> str:
    return one_line(", ".join(dict.fromkeys(batch.sheet.source.name for batch in batches)), 120)


def _recognised(workspace: Workspace, source: Source, progress: Progress) -> int:
    batches = workspace.first.catalogue.batches
    if len(batches) == 1:
        return 0
    for batch in {batch.sheet.options: batch for batch in batches}.values():
        if (number := find_batch(workspace, read_again(batch, source, progress), progress)) is not None:
            return number
    raise NamefoldError(
        f"{source.name} is not like any of the project's batches. Add it as a new batch, or choose the "
        "batch that it replaces under Project → Batches."
    )
