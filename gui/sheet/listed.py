"""A table of plain text that is replaced whole: a preview, or another of the exported tables."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTableView

from namefold.gui.widgets.tables import TextTable

_WIDEST = 280


class ColumnsTable(TextTable):
    def __init__(self) -> None:
        super().__init__()
        self._columns: Sequence[Sequence[str]] = ()

    def show(self, headers: list[str], lines: Sequence[Sequence[str]]) -> None:
        self.show_columns([[header, *(line[at] for line in lines)] for at, header in enumerate(headers)])

    def show_columns(self, columns: Sequence[Sequence[str]]) -> None:
        """Each column begins with its header."""
        self.beginResetModel()
        self._columns, self.count = columns, len(columns[0]) - 1 if columns else 0
        self.headers = [column[0] for column in columns]
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        return self._columns[column][row + 1]


def fit(view: QTableView) -> None:
    header = view.horizontalHeader()
    header.setResizeContentsPrecision(40)
    header.setStretchLastSection(True)
    for column in range(min(header.count(), 100)):
        width = max(view.sizeHintForColumn(column), header.sectionSizeHint(column))
        header.resizeSection(column, min(width + 14, _WIDEST))
