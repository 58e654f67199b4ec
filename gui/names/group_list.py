"""The table of groups, with its search and filters."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QHeaderView, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from namefold.core.base.arrays import Ints
from namefold.core.names.years import year_span
from namefold.core.review.groups import Groups, Status
from namefold.core.review.listing import Finder, Show, chosen
from namefold.gui.names.wording import STATUS_ICONS, Wording
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, selected_rows, text_view

NAME, SPELLINGS, ROWS, YEARS, CONFIDENCE = range(5)
_LEAST_NAME_LETTERS = 26


class GroupTable(TextTable):
    groups: Groups

    def __init__(self) -> None:
        super().__init__()
        self.headers = [
            self.tr("Standard name"),
            self.tr("Spellings"),
            self.tr("Rows"),
            self.tr("Years"),
            self.tr("Confidence"),
        ]
        self.numeric = frozenset((SPELLINGS, ROWS, CONFIDENCE))
        self.listed: Ints = np.zeros(0, int)
        self._wording = Wording(self)
        self._icons = {int(status): look.icon(*icon) for status, icon in STATUS_ICONS.items()}
        self._warning = look.icon("warning", "warning")

    def show(self, groups: Groups, listed: Ints, sorted_by: tuple[int, Qt.SortOrder]) -> None:
        self.beginResetModel()
        self.sorted_by = sorted_by
        self.groups, self.listed, self.count = groups, listed, len(listed)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        groups, group = self.groups, int(self.listed[row])
        if column == NAME:
            return groups.name(group)
        if column == YEARS:
            return year_span(groups.spans.first[group], groups.spans.last[group])
        if column == CONFIDENCE:
            return f"{groups.confidence[group]:.0%}" if groups.spelling_count[group] > 1 else ""
        return f"{(groups.size if column == ROWS else groups.spelling_count)[group]:,}"

    def tip(self, row: int, column: int) -> str:
        group = int(self.listed[row])
        if column == YEARS and self.groups.namesakes[group]:
            return self.tr("Perhaps two people")
        lines = self.text(row, column), self._wording.status(self.groups, group), self.groups.notes.get(group)
        return "\n".join(filter(None, lines))

    def icon(self, row: int, column: int) -> QIcon | None:
        if column == YEARS:
            return self._warning if self.groups.namesakes[self.listed[row]] else self._icons[Status.ALONE]
        return self._icons[self.groups.status[self.listed[row]]] if column == NAME else None


class GroupList(QWidget):
    """The current group stays listed until the user moves on, even when it no longer fits the filter."""

    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._groups: Groups | None = None
        self._finder = Finder([])
        self._relisting = False
        self.search = QLineEdit(placeholderText=self.tr("Search all groups"), clearButtonEnabled=True)
        self.search.addAction(look.icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.search.setAccessibleName(self.tr("Search"))
        self.search.setToolTip(self.tr("Find groups by any spelling, by a note or by id"))
        self.filter = QComboBox()
        self.filter.setAccessibleName(self.tr("Which groups to list"))
        self.filter.setToolTip(self.filter.accessibleName())
        for show, text in (
            (Show.TO_REVIEW, self.tr("To review")),
            (Show.ALL, self.tr("All groups")),
            (Show.SAME, self.tr("Same")),
            (Show.DIFFERENT, self.tr("Different")),
            (Show.UNSURE, self.tr("Unsure")),
            (Show.NAMESAKES, self.tr("Perhaps two people")),
            (Show.OPEN, self.tr("Open short forms")),
            (Show.NOTED, self.tr("With a note")),
            (Show.UNMATCHED, self.tr("No authority match")),
        ):
            self.filter.addItem(text, show)
        self.smallest = QSpinBox(minimum=1, maximum=999, suffix=self.tr("+ spellings"))
        self.smallest.setAccessibleName(self.tr("Smallest group to list, in spellings"))
        self.smallest.setToolTip(self.smallest.accessibleName())

        self.model = GroupTable()
        self.table = text_view(self.tr("Groups"), self.model)
        self.empty = look.plain_label(role="muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        QVBoxLayout(self.table.viewport()).addWidget(self.empty)
        self._header = self.table.horizontalHeader()
        self._header.setSortIndicator(ROWS, Qt.SortOrder.DescendingOrder)
        self._header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Fixed)
        width = self.fontMetrics().horizontalAdvance
        for column, widest in (
            (SPELLINGS, 0),
            (ROWS, width("99,999")),
            (YEARS, width("1590–1640") + 14),
            (CONFIDENCE, 0),
        ):
            self._header.resizeSection(column, max(widest, width(f"{self.model.headers[column]} ▾")) + 20)
        self._header.geometriesChanged.connect(self._fit_names)
        self._header.sectionResized.connect(self._fit_names)

        top = QHBoxLayout()
        for widget in (self.search, self.filter, self.smallest):
            top.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.table)
        self.setFocusProxy(self.table)

        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.table.setFocus)
        self.filter.currentIndexChanged.connect(lambda: self._relist(None))
        self.smallest.valueChanged.connect(lambda: self._relist(None))
        self._header.sortIndicatorChanged.connect(lambda: self._relist(self.current))
        self.table.selectionModel().selectionChanged.connect(self._selected)

    @property
    def selected(self) -> list[int]:
        return list(self.model.listed[selected_rows(self.table)].tolist())

    @property
    def current(self) -> int | None:
        """The group on show: the selected one that has the cursor, or else the first."""
        index = self.table.currentIndex()
        if self.table.selectionModel().isSelected(index):
            return int(self.model.listed[index.row()])
        return next(iter(self.selected), None)

    def group_at(self, screen: QPoint) -> int | None:
        point = self.table.viewport().mapFromGlobal(screen)
        row = self.table.indexAt(point).row() if self.table.viewport().rect().contains(point) else -1
        return int(self.model.listed[row]) if row >= 0 else None

    def clear(self) -> None:
        self._groups = None
        self.search.clear()
        self.smallest.setValue(1)
        self.filter.setCurrentIndex(0)

    def show_groups(self, groups: Groups, follow: int | None, *, pin: bool) -> None:
        """List new groups and select that of the mention `follow`; with `pin`, whatever the filter."""
        if self._groups is None and not chosen(groups, Show.TO_REVIEW).any():
            self.filter.setCurrentIndex(self.filter.findData(Show.ALL))
        self._groups = groups
        if self._finder.spellings is not groups.mentions.spellings:
            self._finder = Finder(groups.mentions.spellings)
        self.table.setColumnHidden(YEARS, not groups.spans.first.any())
        scrolled = self.table.verticalScrollBar().value()
        self._relist(None if follow is None else int(groups.of_mention[follow]), pin=pin, scrolled=scrolled)

    def go_to(self, group: int) -> None:
        self._relist(group)

    def after_selection(self) -> int | None:
        """The group to move on to, if there is one below the selection."""
        row = selected_rows(self.table)[-1] + 1
        return int(self.model.listed[row]) if row < self.model.count else None

    def _fit_names(self) -> None:
        """Names take the spare width. In a narrow pane they keep theirs, and the figures scroll."""
        figures = self._header.length() - self._header.sectionSize(NAME)
        least = _LEAST_NAME_LETTERS * self.fontMetrics().averageCharWidth()
        self._header.resizeSection(NAME, max(least, self.table.viewport().width() - figures))

    def _search(self, text: str) -> None:
        # Someone who types a name wants it whatever its status, so the filter stands aside.
        self.filter.setEnabled(not text.strip())
        self._relist(None)

    def _relist(self, current: int | None, *, pin: bool = True, scrolled: int = 0) -> None:
        groups = self._groups
        if groups is None:
            return
        query = self.search.text().strip()
        wanted = self._finder.search(groups, query) if query else chosen(groups, self.filter.currentData())
        wanted &= groups.spelling_count >= self.smallest.value()
        if current is not None and pin:
            wanted[current] = True
        listed = np.flatnonzero(wanted)
        key = self._sort_key(groups)[listed]
        order = self._header.sortIndicatorOrder()
        listed = listed[np.argsort(-key if order == Qt.SortOrder.DescendingOrder else key, kind="stable")]

        self._relisting = True
        self.model.show(groups, listed, (self._header.sortIndicatorSection(), order))
        if len(listed):
            index = self.model.index(int((listed == current).argmax()), NAME)
            flags = QItemSelectionModel.SelectionFlag
            self.table.doItemsLayout()
            self.table.verticalScrollBar().setValue(scrolled)
            self.table.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
        self._relisting = False
        finished = not query and self.filter.currentData() is Show.TO_REVIEW and self.smallest.value() == 1
        self.empty.setText(
            self.tr("Nothing is left to review.\nExport the sheet, or choose another list above.")
            if finished
            else self.tr("No group fits.\nChange the search or the filters above.")
        )
        self.empty.setVisible(not len(listed))
        self.selection_changed.emit()

    def _sort_key(self, groups: Groups) -> np.ndarray:
        column = self._header.sortIndicatorSection()
        if column == NAME:
            return self._finder.alphabetical(groups)
        keys = groups.spelling_count, groups.size, groups.spans.first, groups.confidence
        return keys[column - SPELLINGS]

    def _selected(self) -> None:
        if not self._relisting:
            self.selection_changed.emit()
