"""What needs cleaning: the list of a table's faults. Choosing one previews its remedy."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from namefold.core.edits.faults import (
    CAPITALS,
    DATES,
    DUPLICATES,
    PLACEHOLDERS,
    UNREAD_DATES,
    VARIANTS,
    Fault,
)
from namefold.core.edits.previews import revealed
from namefold.core.edits.table import Table
from namefold.core.sheets.sheet import one_line
from namefold.gui.widgets import look


class FaultList(QWidget):
    chosen = Signal(Fault)

    def __init__(self) -> None:
        super().__init__()
        self.faults: list[Fault] = []
        self.hint = look.plain_label(role="muted", wrap=True)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setAccessibleName(self.tr("What needs cleaning"))
        self.tree.setIndentation(12)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.tree.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.tree.setStyleSheet("QTreeView::item { padding: 2px; }")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, look.SPACING, 0, 0)
        layout.addWidget(self.hint)
        layout.addWidget(self.tree, 1)
        self.tree.itemClicked.connect(self._choose)
        self.tree.itemActivated.connect(self._choose)

    def words(self, kind: str) -> str:
        tr = self.tr
        return {
            "trim": tr("Stray spaces"),
            "invisible": tr("Invisible characters"),
            "mojibake": tr("Garbled letters"),
            "whole numbers": tr("Whole numbers with “.0”"),
            CAPITALS: tr("Mixed capitals"),
            VARIANTS: tr("Variant spellings"),
            PLACEHOLDERS: tr("Placeholders"),
            DATES: tr("Dates to standardise"),
            UNREAD_DATES: tr("Unread dates"),
            DUPLICATES: tr("Duplicate rows"),
        }[kind]

    def show_looking(self) -> None:
        self.hint.setText(self.tr("Looking through the table…"))

    def show_faults(self, table: Table, faults: list[Fault]) -> None:
        self.faults, scrolled = faults, self.tree.verticalScrollBar().value()
        some = self.tr("Click one to see its remedy. Nothing changes until you apply it.")
        self.hint.setText(some if faults else self.tr("Nothing was found that needs cleaning."))
        self.tree.clear()
        headings: dict[int | None, QTreeWidgetItem] = {}
        bold = self.font()
        bold.setBold(True)
        for number, fault in enumerate(faults):
            if fault.column not in headings:
                name = self.tr("The whole table") if fault.column is None else table.name(fault.column)
                heading = headings[fault.column] = QTreeWidgetItem(self.tree, [one_line(name)])
                heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
                heading.setFont(0, bold)
            item = QTreeWidgetItem(headings[fault.column], [self.words(fault.kind), f"{fault.count:,}"])
            item.setData(0, Qt.ItemDataRole.UserRole, number)
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            if fault.example:
                item.setToolTip(0, look.plain_tip(self.tr("Such as “{0}”").format(revealed(fault.example))))
        self.tree.expandAll()
        self.tree.verticalScrollBar().setValue(scrolled)

    def _choose(self, item: QTreeWidgetItem) -> None:
        if (number := item.data(0, Qt.ItemDataRole.UserRole)) is not None:
            self.chosen.emit(self.faults[number])
