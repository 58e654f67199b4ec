"""Showing how a table of decisions is read before it is imported."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QWidget

from namefold.core.project.project import load_spreadsheet
from namefold.core.sheets.sheet import Sheet, Source
from namefold.gui.files.preview import PreviewDialog
from namefold.gui.widgets import look
from namefold.gui.work.document import Document


def preview_table(
    document: Document,
    parent: QWidget,
    path: Path,
    purpose: Literal["variants", "answers"],
    use: Callable[[Sheet], object],
) -> None:
    def show(source: Source) -> None:
        if not document.closed:
            dialog = PreviewDialog(source, parent, purpose=purpose)
            dialog.accepted.connect(lambda: use(dialog.sheet()))
            look.open_dialog(dialog)

    document.jobs.start(lambda progress: load_spreadsheet(path), show, confirmed=False)
