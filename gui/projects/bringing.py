"""Bringing in decisions from elsewhere: a colleague's copy of the project, or a variant table."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from namefold.core.base.progress import Progress
from namefold.core.exchange.variants import plan_import
from namefold.core.project.merging import plan_merge
from namefold.core.project.workspace import Workspace
from namefold.core.review.conflicts import OfferedDecisions
from namefold.core.sheets.sheet import Sheet
from namefold.gui.files import choosing, recents
from namefold.gui.files.importing import preview_table
from namefold.gui.projects.conflicts_dialog import ConflictsDialog, lost_in_words
from namefold.gui.projects.host import Host
from namefold.gui.widgets import look
from namefold.gui.work.recorder import Apply


class Bringing(QObject):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._window = window

    def ask_for_copy(self) -> None:
        choosing.ask_for_project(self._window, self.tr("Bring in a colleague's copy"), self.bring_in)

    def bring_in(self, path: Path) -> None:
        self._offer(path, lambda workspace, progress: plan_merge(workspace, path, progress))

    def ask_for_variants(self) -> None:
        choosing.ask_for_spreadsheet(self._window, self.tr("Import a variant table"), self.import_variants)

    def import_variants(self, path: Path) -> None:
        workbench = self._window.workbench
        assert workbench
        document = workbench.document

        def use(sheet: Sheet) -> None:
            self._offer(path, lambda workspace, progress: plan_import(sheet, document.field_in(workspace)))

        preview_table(document, workbench, path, "variants", use)

    def _offer(self, path: Path, plan: Callable[[Workspace, Progress], OfferedDecisions]) -> None:
        def show(offer: OfferedDecisions, apply: Apply) -> None:
            if not offer.count:
                text = self.tr("{0} has no decision that this project lacks.").format(path.name)
                look.inform(self._window, text)
            elif offer.lost and not offer.conflicts:
                box = look.ask(
                    self._window, lost_in_words(offer), {self.tr("&Bring in"): lambda: apply(offer.decision)}
                )
                box.setDetailedText("\n".join(offer.lost))
            elif not offer.conflicts:
                apply(offer.decision)
            else:
                dialog = ConflictsDialog(offer, path.name, self._window)

                def accepted() -> None:
                    chosen = dialog.take_theirs
                    apply(lambda: offer.decision(chosen))

                dialog.accepted.connect(accepted)
                look.open_dialog(dialog)

        recents.remember_folder(path)
        self._window.recorder.plan(plan, show)
