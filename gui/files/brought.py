"""Choosing the columns of an authority list that an export adds beside each match."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from namefold.core.authority.entries import Authority
from namefold.core.sheets.sheet import one_line
from namefold.gui.widgets import look

_ROWS_SEARCHED = 200


class BroughtDialog(QDialog):
    def __init__(self, authority: Authority, brought: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Bring columns from {0}").format(one_line(authority.sheet.source.name)))
        self.columns, sheet, ticked = QListWidget(), authority.sheet, authority.headed(brought)
        self.columns.setAccessibleName(self.tr("Columns of the list"))
        self.columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.columns.setSpacing(2)
        for column, cells in enumerate(sheet.columns):
            if column != authority.id_column:
                header, example = sheet.column_name(column), next(filter(None, cells[:_ROWS_SEARCHED]), "")
                text = self.tr("{0}, such as “{1}”") if example else "{0}"
                item = QListWidgetItem(text.format(one_line(header), one_line(example, 30)), self.columns)
                item.setData(Qt.ItemDataRole.UserRole, header)
                item.setCheckState(Qt.CheckState.Checked if column in ticked else Qt.CheckState.Unchecked)
        buttons = look.dialog_buttons(self)
        text = self.tr(
            "The exported spreadsheet gets each ticked column, filled in wherever a match is sure."
        )
        layout = QVBoxLayout(self)
        for widget in (look.plain_label(text, wrap=True), self.columns, buttons):
            layout.addWidget(widget)
        self.resize(480, 460)

    def brought(self) -> tuple[str, ...]:
        items = map(self.columns.item, range(self.columns.count()))
        return tuple(
            item.data(Qt.ItemDataRole.UserRole)
            for item in items
            if item.checkState() == Qt.CheckState.Checked
        )
