"""The project's batches, each of which can be updated or removed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QHeaderView, QTableView, QVBoxLayout

from namefold.core import door
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import FixedTable, text_view

if TYPE_CHECKING:
    from namefold.gui.shell.window import MainWindow


class BatchesDialog(QDialog):
    """It closes when a command is chosen, which then goes on in the window."""

    def __init__(self, batches: tuple[door.mentions.Batch, ...], window: MainWindow) -> None:
        super().__init__(window)
        tr = self.tr
        self.setWindowTitle(tr("Batches"))
        self.resize(820, 320)
        self._batches = batches
        rows = [
            (
                " · ".join(filter(None, (sheet.source.name, sheet.options.sheet))),
                f"{sheet.row_count:,}",
                str(sheet.source.path.parent) if sheet.source.path else tr("Not read from a file"),
            )
            for sheet in (batch.sheet for batch in batches)
        ]
        model = FixedTable([tr("Spreadsheet"), tr("Rows"), tr("Read from")], rows, self)
        model.numeric = frozenset({1})
        self.table = text_view(tr("Batches"), model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        for column in (0, 2):
            self.table.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.add = look.button(tr("&Add…"), tr("Add new rows; your decisions carry over"), "add")
        self.again = look.button(tr("&Update…"), tr("Read the selected batch's file again"))
        self.other = look.button(
            tr("Update from a &copy…"), tr("Replace the batch with an edited copy of it")
        )
        self.remove = look.button(tr("&Remove"), tr("Take the batch out; Undo brings it back"), "remove")
        self.remove.setEnabled(len(batches) > 1)
        foot = QHBoxLayout()
        for button, run in (
            (self.add, window.sources.ask_to_add_batch),
            (self.again, lambda: window.updates.update(self._selected)),
            (self.other, lambda: window.updates.ask_for_copy(self._selected)),
            (self.remove, lambda: window.sources.remove_batch(self._selected)),
        ):
            button.setAutoDefault(False)
            button.clicked.connect(self.accept)
            button.clicked.connect(lambda _=False, run=run: run())
            foot.addWidget(button)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        foot.addWidget(buttons, 1)
        layout = QVBoxLayout(self)
        layout.addWidget(self.table)
        layout.addLayout(foot)
        self.table.selectionModel().currentChanged.connect(self._enable)
        self.table.selectRow(0)

    @property
    def _selected(self) -> door.mentions.Batch:
        return self._batches[max(self.table.currentIndex().row(), 0)]

    def _enable(self) -> None:
        self.again.setEnabled(self._selected.sheet.source.path is not None)
