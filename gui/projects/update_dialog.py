"""What an update from the spreadsheet would change, and what could not follow, before it is applied."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHeaderView, QTableView, QVBoxLayout, QWidget

from namefold.core.project.updating import CHANGES_SHOWN, Update
from namefold.core.sheets.sheet import one_line
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import FixedTable, text_view


class UpdateDialog(QDialog):
    def __init__(self, update: Update, file: str, parent: QWidget) -> None:
        super().__init__(parent)
        tr = self.tr
        self.setWindowTitle(tr("Update from {0}").format(one_line(file)))
        self.resize(1000, 560 if update.changes or update.lost else 0)
        kinds = {"corrected": tr("Corrected"), "added": tr("Added"), "removed": tr("Removed")}
        self.summary = look.plain_label(update.summary, "heading", wrap=True)
        self.changes = self._table(
            tr("Changes to the rows"),
            [tr("Change"), tr("Row"), tr("Column"), tr("Before"), tr("After")],
            [(kinds[what], f"{row:,}", *cells) for what, row, *cells in update.changes],
            stretched=3,
        )
        self.lost = self._table(
            tr("Names whose decisions cannot follow"),
            [tr("Old row"), tr("Name"), tr("Group"), tr("Why")],
            [(f"{each.row:,}", each.name, each.group, each.why) for each in update.lost],
            stretched=1,
        )
        self.go = look.button(tr("&Update"), tr("Take in these changes. Undo takes them back"), primary=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.go, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        layout = QVBoxLayout(self)
        layout.setSpacing(look.SPACING)
        layout.addWidget(self.summary)
        layout.addWidget(self.changes, 3)
        if len(update.changes) >= CHANGES_SHOWN:
            text = tr("At most {0:,} changes of each kind are listed. All of them are taken in.")
            layout.addWidget(look.plain_label(text.format(CHANGES_SHOWN), "muted"))
        if update.lost:
            text = tr("What you decided about these names cannot follow, and is applied to no other row:")
        else:
            text = tr("✓ Every decision and group id follows its rows.")
        layout.addWidget(look.plain_label(text, "notice" if update.lost else "", wrap=True))
        layout.addWidget(self.lost, 2)
        layout.addWidget(buttons)
        self.changes.setVisible(bool(update.changes))
        self.lost.setVisible(bool(update.lost))
        self.go.setDefault(True)
        self.go.setFocus()

    def _table(
        self, name: str, headers: list[str], rows: list[tuple[str, ...]], stretched: int
    ) -> QTableView:
        table = text_view(name, FixedTable(headers, rows, self))
        for column in range(stretched, len(headers)):
            table.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        return table
