"""The project's batches, each of which can be updated or removed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QHeaderView,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.core.mentions.batch import Batch
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import FixedTable, text_view


class BatchesDialog(QDialog):
    """It closes when a command is chosen, which then goes on in the window."""

    add_wanted = Signal()
    update_wanted = Signal(object)
    copy_wanted = Signal(object)
    removal_wanted = Signal(object)

    def __init__(self, batches: tuple[Batch, ...], window: QWidget) -> None:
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
            (self.add, self.add_wanted.emit),
            (self.again, lambda: self.update_wanted.emit(self._selected)),
            (self.other, lambda: self.copy_wanted.emit(self._selected)),
            (self.remove, lambda: self.removal_wanted.emit(self._selected)),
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
    def _selected(self) -> Batch:
        return self._batches[max(self.table.currentIndex().row(), 0)]

    def _enable(self) -> None:
        self.again.setEnabled(self._selected.sheet.source.path is not None)
