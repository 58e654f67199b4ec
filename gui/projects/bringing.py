"""Bringing in decisions from elsewhere: a colleague's copy of the project, or a variant table."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from namefold.core import door
from namefold.core.base.progress import Progress, share
from namefold.gui.files import choosing, recents
from namefold.gui.projects.conflicts_dialog import ConflictsDialog
from namefold.gui.widgets import look
from namefold.gui.work.recorder import Apply

if TYPE_CHECKING:
    from namefold.gui.shell.window import MainWindow


class Bringing(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def ask_for_copy(self) -> None:
        choosing.ask_for_project(self._window, self.tr("Bring in a colleague's copy"), self.bring_in)

    def bring_in(self, path: Path) -> None:
        self._offer(path, lambda workspace, progress: door.project.plan_merge(workspace, path, progress))

    def ask_for_variants(self) -> None:
        choosing.ask_for_spreadsheet(self._window, self.tr("Import a variant table"), self.import_variants)

    def import_variants(self, path: Path) -> None:
        document = self._window.document
        assert document

        def plan(workspace: door.project.Workspace, progress: Progress) -> door.project.Offer:
            sheet = door.sheets.read_sheet(
                door.project.load_spreadsheet(path), progress=share(progress, 0, 0.5)
            )
            return door.exchange.plan_import(sheet, document.field_in(workspace))

        self._offer(path, plan)

    def _offer(
        self, path: Path, plan: Callable[[door.project.Workspace, Progress], door.project.Offer]
    ) -> None:
        def show(offer: door.project.Offer, apply: Apply) -> None:
            if not offer.count:
                text = self.tr("{0} has no decision that this project lacks.").format(path.name)
                look.inform(self._window, text)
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
