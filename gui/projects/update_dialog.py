"""What an update from the spreadsheet would change, and what could not follow, before it is applied."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.core.project.updating import CHANGES_SHOWN, Update
from namefold.core.sheets.sheet import one_line
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import FixedTable, text_view


class UpdateDialog(QDialog):
    same_order = Signal()
    """The user says that the rows which look alike have not changed places."""

    def __init__(self, update: Update, file: str, parent: QWidget) -> None:
        super().__init__(parent)
        tr = self.tr
        self.setWindowTitle(tr("Update from {0}").format(one_line(file)))
        self.resize(1000, 560 if update.changes or update.lost or update.offered else 0)
        kinds = {"corrected": tr("Corrected"), "added": tr("Added"), "removed": tr("Removed")}
        kinds["reformatted"] = tr("Reformatted")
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
            stretched=3,
        )
        for column in (1, 2):
            self.lost.setColumnWidth(column, self.fontMetrics().averageCharWidth() * 30)
        self.offered = QListWidget()
        self.offered.setAccessibleName(tr("Standard names that were changed by hand"))
        for each in update.offered:
            item = QListWidgetItem(one_line(each.text, 200), self.offered)
            item.setCheckState(Qt.CheckState.Checked if each.likely else Qt.CheckState.Unchecked)
        self.in_order = look.button(
            tr("They are in the &same order as before"), tr("Follow the rows that look alike by their places")
        )
        self.in_order.setAutoDefault(False)
        self.in_order.clicked.connect(self.reject)
        self.in_order.clicked.connect(self.same_order)
        self.go = look.button(tr("&Update"), tr("Take in these changes. Undo takes them back"), primary=True)
        buttons = look.dialog_buttons(self, self.go)

        layout = QVBoxLayout(self)
        layout.setSpacing(look.SPACING)
        layout.addWidget(self.summary)
        layout.addWidget(self.changes, 3)
        if len(update.changes) >= CHANGES_SHOWN:
            text = tr("At most {0:,} changes of each kind are listed. All of them are taken in.")
            layout.addWidget(look.plain_label(text.format(CHANGES_SHOWN), "muted"))
        if update.offered:
            text = tr("Tick the changes to standard names that are to become decisions:")
            layout.addWidget(look.plain_label(text, wrap=True))
        layout.addWidget(self.offered, 2)
        if update.lost:
            text = tr("What you decided about these names cannot follow, and is applied to no other row:")
        else:
            text = tr("✓ Every decision and group id follows its rows.")
        layout.addWidget(look.plain_label(text, "notice" if update.lost else "", wrap=True))
        layout.addWidget(self.lost, 2)
        asking = bool(update.in_doubt and update.lost)
        if asking:
            text = tr("Rows that cannot be told from others: {0:,}. If you have not sorted them, say so:")
            layout.addWidget(look.plain_label(text.format(update.in_doubt), wrap=True))
        layout.addWidget(self.in_order, 0, Qt.AlignmentFlag.AlignLeft)
        layout.addWidget(buttons)
        self.in_order.setVisible(asking)
        self.offered.setVisible(bool(update.offered))
        self.changes.setVisible(bool(update.changes))
        self.lost.setVisible(bool(update.lost))
        self.go.setDefault(True)
        self.go.setFocus()

    @property
    def chosen(self) -> list[bool]:
        """Whether each offer is ticked."""
        items = map(self.offered.item, range(self.offered.count()))
        return [item.checkState() == Qt.CheckState.Checked for item in items]

    def _table(
        self, name: str, headers: list[str], rows: list[tuple[str, ...]], stretched: int
    ) -> QTableView:
        table = text_view(name, FixedTable(headers, rows, self))
        for column in range(stretched, len(headers)):
            table.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        return table
