"""The source rows behind the current group, under its timeline."""

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSettings, Qt, Signal
from PySide6.QtWidgets import QMenu, QSplitter, QVBoxLayout, QWidget

from namefold.core.base.arrays import Ints
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.review.close_up import CloseUp
from namefold.core.sheets.sheet import one_line
from namefold.gui.widgets.tables import TextTable, selected_rows, text_view
from namefold.gui.widgets.timeline import Timeline

_COLUMNS_AT_FIRST = 4


class SourceRowTable(TextTable):
    catalogue: Catalogue

    def __init__(self) -> None:
        super().__init__()
        self.mentions: Ints = np.zeros(0, int)

    def show(self, catalogue: Catalogue, mentions: Ints, columns: list[str]) -> None:
        self.beginResetModel()
        self.catalogue, self.count = catalogue, len(mentions)
        self.mentions = mentions[np.argsort(catalogue.mentions.year[mentions], kind="stable")]
        self.headers = [self.tr("Row"), *columns]
        self.endResetModel()

    def clear(self) -> None:
        self.beginResetModel()
        self.mentions, self.count = self.mentions[:0], 0
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        catalogue, mention = self.catalogue, self.mentions[row]
        if column:
            return catalogue.cell(mention, self.headers[column])
        sheet = catalogue.batches[catalogue.batch[mention]].sheet
        number = sheet.row_number(int(catalogue.row[mention]))
        return f"{number} · {sheet.source.name}" if len(catalogue.batches) > 1 else str(number)


class SourceRows(QWidget):
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[CloseUp, list[int]] | None = None
        self.timeline = Timeline()
        self.timeline.setMinimumHeight(68)
        self.timeline.setLabel("left", None)
        self.model = SourceRowTable()
        self.table = text_view(self.tr("Source rows"), self.model)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setResizeContentsPrecision(12)
        self.table.selectionModel().selectionChanged.connect(self.selection_changed)
        self.columns_menu = QMenu(self)
        self.columns_menu.aboutToShow.connect(self._list_columns)
        splitter = QSplitter(Qt.Orientation.Vertical)
        splitter.addWidget(self.timeline)
        splitter.addWidget(self.table)
        splitter.setSizes([74, 160])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(splitter)

    @property
    def selected(self) -> Ints:
        return self.model.mentions[selected_rows(self.table)]

    def clear(self) -> None:
        self._shown = None
        self.model.clear()

    def show_group(self, close_up: CloseUp, spellings: list[int], *, keep_selection: bool = False) -> None:
        """List the rows of these spellings, or with none given, of the whole group."""
        self._shown = close_up, spellings
        selected, scrolled = self.selected, self.table.verticalScrollBar().value()
        state, picked = close_up.state, close_up.mentions_spelled(spellings)
        years = close_up.years(close_up.mentions)
        split = close_up.second_begins if state.groups.namesakes[close_up.group] else None
        self.timeline.setVisible(len(years) > 0)
        self.timeline.show_years(years, close_up.years(picked), split)
        self.model.show(
            state.catalogue, picked if spellings else close_up.mentions, self._columns(state.catalogue)
        )
        for column in range(len(self.model.headers) - 1):
            width = max(
                self.table.sizeHintForColumn(column), self.table.horizontalHeader().sectionSizeHint(column)
            )
            self.table.setColumnWidth(column, min(width + 12, 420))
        if keep_selection:
            self._select(np.flatnonzero(np.isin(self.model.mentions, selected)))
            self.table.doItemsLayout()
            self.table.verticalScrollBar().setValue(scrolled)

    def _select(self, rows: Ints) -> None:
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(rows) else ():
            selection.select(self.model.index(int(run[0]), 0), self.model.index(int(run[-1]), 0))
        self.table.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)

    def _columns(self, catalogue: Catalogue) -> list[str]:
        """The user's choice, remembered by header; at first the year, the name and the next few."""
        names, batch = catalogue.column_names, catalogue.batches[0]
        first = [*([] if batch.year_column is None else [batch.year_column]), *batch.name_columns]
        order = list(dict.fromkeys([*(names[column] for column in first), *names]))
        choices = self._choices()
        return [name for at, name in enumerate(order) if choices.get(name, at < _COLUMNS_AT_FIRST)]

    def _choices(self) -> dict[str, bool]:
        stored = QSettings().value("names/columns")
        return stored if isinstance(stored, dict) else {}

    def _list_columns(self) -> None:
        self.columns_menu.clear()
        for name in self._shown[0].state.catalogue.column_names if self._shown else ():
            entry = self.columns_menu.addAction(one_line(name, 60).replace("&", "&&"))
            entry.setCheckable(True)
            entry.setChecked(name in self.model.headers[1:])
            entry.toggled.connect(lambda wanted, name=name: self._choose(name, wanted))

    def _choose(self, name: str, wanted: bool) -> None:
        QSettings().setValue("names/columns", {**self._choices(), name: wanted})
        if self._shown:
            self.show_group(*self._shown)
