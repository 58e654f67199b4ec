"""The themes and their rows, and the ways to rename, merge and move them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QPushButton,
    QSplitter,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.review.theme_edits import edit_themes
from namefold.core.themes.edits import Edit, merge_edit, move_edit, rename_edit
from namefold.core.themes.result import NO_THEME, Themes
from namefold.gui.themes.tables import RowTexts, ThemeRowTable, ThemeTable
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.widgets.tables import selected_rows, text_view
from namefold.gui.work.document import Document

if TYPE_CHECKING:
    from namefold.core.themes.portrait import ThemesPortrait

_MOST_KEPT_SELECTED = 100


class ThemeReview(QSplitter):
    selection_changed = Signal(list)
    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._document = document
        self._themes: Themes | None = None
        self._portrait: ThemesPortrait | None = None
        self._texts: RowTexts | None = None
        self._theme_model, self._row_model = ThemeTable(), ThemeRowTable()
        # Queued, so that the editor has closed before the table changes under it.
        self._theme_model.renamed.connect(self._rename, Qt.ConnectionType.QueuedConnection)

        self.theme_table = text_view(self.tr("Themes"), self._theme_model)
        self.theme_table.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.theme_table.setSortingEnabled(True)
        self.theme_table.horizontalHeader().setSortIndicatorShown(False)
        self.theme_table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
        self._size_columns(True)
        self.theme_table.selectionModel().selectionChanged.connect(self._show_selection)
        self.row_table = text_view(self.tr("Rows of the selected themes"), self._row_model)
        self.row_table.setColumnWidth(0, 9 * self.fontMetrics().averageCharWidth())
        self.row_table.selectionModel().selectionChanged.connect(self._enable)

        tr, add = self.tr, partial(action, self)
        rename = add(tr("&Rename"), tr("Type a name for the selected theme"), "F2", self._edit_name)
        tip = tr("Make the selected themes one; hold Ctrl to select several")
        merge = add(tr("Mer&ge"), tip, "Alt+Shift+G", self._merge)
        tip = tr("Move the selected rows to another theme, or to a new one")
        move = add(tr("Move &to…"), tip, "Alt+Shift+T", self._ask_where)
        self.commands = rename, merge, move
        self.rename_button = button_for(rename, tr("Rename"))
        self.merge_button = button_for(merge, tr("Merge"), "merge")
        self.move_button = button_for(move, tr("Move to…"), "split")
        self._heading, self._row_heading = look.plain_label(role="heading"), look.plain_label(role="heading")
        self._add_pane(self._heading, (self.rename_button, self.merge_button), self.theme_table)
        self._add_pane(self._row_heading, (self.move_button,), self.row_table)
        self.setChildrenCollapsible(False)
        self.setSizes([550, 450])
        self._enable()

    @property
    def selected(self) -> list[int]:
        numbers = self._theme_model.numbers
        return [numbers[line] for line in selected_rows(self.theme_table)]

    def show_themes(
        self, themes: Themes | None, portrait: "ThemesPortrait | None", texts: RowTexts | None
    ) -> None:
        same = bool(themes and self._themes and themes.finding == self._themes.finding)
        selected = self.selected if same else []
        scrolled = [table.verticalScrollBar().value() * same for table in (self.theme_table, self.row_table)]
        self._themes, self._portrait, self._texts = themes, portrait, texts
        typical = {n: texts.text(row) for n, row in portrait.typical.items()} if portrait and texts else {}
        self._theme_model.show(themes, portrait.words if portrait else {}, typical)
        if portrait and portrait.is_text == self.theme_table.isColumnHidden(2):
            self._size_columns(portrait.is_text)
        self._heading.setText(
            self.tr("Themes: {0}").format(len(themes.names)) if themes else self.tr("Themes")
        )
        numbers = self._theme_model.numbers
        lines = [line for line, number in enumerate(numbers) if number in selected] or [0][: len(numbers)]
        _select_lines(self.theme_table, lines)
        self._show_selection()
        for table, value in zip((self.theme_table, self.row_table), scrolled, strict=True):
            table.verticalScrollBar().setValue(value)

    def go_to_row(self, row: int) -> None:
        if self._themes:
            # Not by selectRow, which would unselect the theme while Ctrl is down.
            _select_lines(self.theme_table, [self._theme_model.numbers.index(self._themes.theme[row])])
            self._show_selection()
            _select_lines(self.row_table, lines := np.flatnonzero(self._row_model.rows == row).tolist())
            self.row_table.scrollTo(self._row_model.index(lines[0], 0))

    def _add_pane(self, heading: QLabel, buttons: Sequence[QPushButton], table: QTableView) -> None:
        table.horizontalHeader().setStretchLastSection(True)
        top = QHBoxLayout()
        top.addWidget(heading, 1)
        for button in buttons:
            top.addWidget(button)
        pane = QWidget()
        layout = QVBoxLayout(pane)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(table)
        self.addWidget(pane)

    def _size_columns(self, is_text: bool) -> None:
        """Themes of numbers have long names and no words."""
        self.theme_table.setColumnHidden(2, not is_text)
        for column, letters in enumerate((28, 10, 32) if is_text else (60, 10)):
            self.theme_table.setColumnWidth(column, letters * self.fontMetrics().averageCharWidth())

    def _show_selection(self) -> None:
        selected = self.selected
        rows = np.flatnonzero(np.isin(self._themes.theme if self._themes else [], selected))
        if self._portrait:
            rows = rows[np.argsort(self._portrait.oddness[rows], kind="stable")]
        if not np.array_equal(rows, self._row_model.rows) or self._texts is not self._row_model.texts:
            chosen = self._chosen_rows()
            self._row_model.show(rows, self._texts)
            # Qt paints a selection of thousands of scattered rows very slowly.
            if len(chosen) <= _MOST_KEPT_SELECTED:
                _select_lines(self.row_table, np.flatnonzero(np.isin(rows, chosen)).tolist())
        typical = self.tr("Rows, the most typical first: {0:,}")
        self._row_heading.setText(
            (self.tr("Rows: {0:,}") if NO_THEME in selected else typical).format(len(rows))
        )
        self._enable()
        self.selection_changed.emit(selected)

    def _chosen_rows(self) -> Ints:
        return self._row_model.rows[selected_rows(self.row_table)]

    def _enable(self) -> None:
        selected, (rename, merge, move) = self.selected, self.commands
        rename.setEnabled(len(selected) == 1 and NO_THEME not in selected)
        merge.setEnabled(len(selected) > 1 and NO_THEME not in selected)
        move.setEnabled(not self.row_table.selectionModel().selection().isEmpty())

    def _edit_name(self) -> None:
        index = self._theme_model.index(selected_rows(self.theme_table)[0], 0)
        self.theme_table.scrollTo(index)
        if self.theme_table.state() != self.theme_table.State.EditingState:
            self.theme_table.edit(index)

    def _rename(self, number: int, name: str) -> None:
        if (themes := self._themes) and number in themes.names:
            self._edit(lambda: rename_edit(themes, number, name), self._row_ids)

    def _merge(self) -> None:
        if themes := self._themes:
            self._edit(lambda: merge_edit(themes, self.selected), self._row_ids)

    def _ask_where(self) -> None:
        themes, rows, row_ids = self._themes, self._chosen_rows(), self._row_ids
        assert themes
        names = {**themes.names, NO_THEME: self.tr("(No theme)")}
        numbers = {name.casefold(): number for number, name in names.items()}

        def move(name: str) -> None:
            to = numbers.get(" ".join(name.split()).casefold(), name)
            self._edit(lambda: move_edit(themes, rows, to), row_ids)

        dialog = QInputDialog(self)
        dialog.setWindowTitle(self.tr("Move rows"))
        dialog.setLabelText(self.tr("Choose a theme, or type the name of a new one:"))
        dialog.setOkButtonText(self.tr("Move"))
        dialog.setComboBoxEditable(True)
        dialog.setComboBoxItems(sorted(names.values(), key=str.casefold))
        dialog.textValueSelected.connect(move)
        look.open_dialog(dialog)

    def _edit(self, make: Callable[[], Edit], row_ids: Ints) -> None:
        try:
            edit = make()
        except NamefoldError as error:
            self.refused.emit(str(error))
        else:
            self._document.decide(edit_themes(row_ids, edit))

    @property
    def _row_ids(self) -> Ints:
        assert self._document.state
        return self._document.state.catalogue.row_ids


def _select_lines(table: QTableView, lines: list[int]) -> None:
    if selected_rows(table) == lines:
        return
    model, selection = table.model(), QItemSelection()
    for run in np.split(np.array(lines), np.flatnonzero(np.diff(lines) > 1) + 1) if lines else ():
        selection.select(model.index(int(run[0]), 0), model.index(int(run[-1]), model.columnCount() - 1))
    flag = QItemSelectionModel.SelectionFlag
    table.selectionModel().select(selection, flag.ClearAndSelect)
    if lines:
        table.selectionModel().setCurrentIndex(model.index(lines[0], 0), flag.NoUpdate)
