"""The table of groups, with its search and filters."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QMenu,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.arrays import Floats, Ints
from namefold.core.dates.years import year_span
from namefold.core.review.groups import Groups, Status
from namefold.core.review.listing import Finder, Show, chosen, rows_at_risk, vouched_for
from namefold.core.review.naming import briefly
from namefold.core.review.rulings import Seen
from namefold.core.review.state import State
from namefold.gui.names.wording import STATUS_ICONS, Wording, per_cent
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import TextTable, selected_rows, text_view
from namefold.gui.work.jobs import Jobs
from namefold.gui.work.narrowing import Narrowing

NAME, SPELLINGS, ROWS, YEARS, CONFIDENCE, AT_RISK = range(6)
_LEAST_NAME_LETTERS = 26
_SURNAMES_AT_ONCE = 2000


class GroupTable(TextTable):
    groups: Groups
    seen: Ints
    at_risk: Floats

    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self.headers = [
            tr("Standard name"),
            tr("Spellings"),
            tr("Rows"),
            tr("Years"),
            tr("Chance"),
            tr("At risk"),
        ]
        self._tips = {
            CONFIDENCE: tr("The chance that its most doubtful spelling belongs in it"),
            AT_RISK: tr("How many of its rows are expected not to belong in it"),
        }
        self.numeric = frozenset((SPELLINGS, ROWS, CONFIDENCE, AT_RISK))
        self.listed: Ints = np.zeros(0, int)
        self._wording = Wording(self)
        self._icons = {int(status): look.icon(*icon) for status, icon in STATUS_ICONS.items()}
        self._warning, self._in_bulk = look.icon("warning", "warning"), look.icon("same", "muted")

    def take(self, state: State) -> None:
        """Call `show` next."""
        self.groups, self.seen, self.at_risk = state.groups, vouched_for(state), rows_at_risk(state.groups)

    def show(self, listed: Ints, sorted_by: tuple[int, Qt.SortOrder] | None) -> None:
        self.beginResetModel()
        self.sorted_by, self.listed, self.count = sorted_by, listed, len(listed)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        groups, group = self.groups, int(self.listed[row])
        if column == NAME:
            return briefly(groups.name(group), years=False)
        if column == YEARS:
            return year_span(groups.spans.first[group], groups.spans.last[group])
        if column == CONFIDENCE:
            if groups.status[group] == Status.SAME:
                return self.tr("checked") if self.seen[group] == Seen.SINGLY else self.tr("in bulk")
            return per_cent(groups.confidence[group]) if groups.spelling_count[group] > 1 else ""
        if column == AT_RISK:
            risk = self.at_risk[group]
            return "" if risk < 0.05 else "<1" if risk <= 0.5 else f"{risk:,.0f}"
        return f"{(groups.size if column == ROWS else groups.spelling_count)[group]:,}"

    def tip(self, row: int, column: int) -> str:
        groups, group = self.groups, int(self.listed[row])
        if column == YEARS and groups.namesakes[group]:
            return self.tr("Perhaps two people")
        status = self._wording.status(groups, group, Seen(self.seen[group]))
        text = groups.name(group) if column == NAME else self.text(row, column)
        lines = self._tips.get(column) or text, status, groups.notes.get(group)
        return "\n".join(filter(None, lines))

    def icon(self, row: int, column: int) -> QIcon | None:
        group = self.listed[row]
        if column == YEARS:
            return self._warning if self.groups.namesakes[group] else self._icons[Status.ALONE]
        if column != NAME:
            return None
        status = self.groups.status[group]
        return (
            self._in_bulk
            if status == Status.SAME and self.seen[group] != Seen.SINGLY
            else self._icons[status]
        )


class GroupList(QWidget):
    """The current group stays listed until the user moves on, even when it no longer fits the filter."""

    selection_changed = Signal()

    def __init__(self, narrowing: Narrowing) -> None:
        super().__init__()
        self._narrowing = narrowing
        self._state: State | None = None
        self._by_surname = False
        self._jobs = Jobs(self)
        self.finder = Finder([])
        self._relisting = self._fitting = False
        self._narrowed = narrowing.shared
        self.search = QLineEdit(placeholderText=self.tr("Search the names"), clearButtonEnabled=True)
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
            (Show.IN_BULK, self.tr("Accepted in bulk")),
            (Show.NOT_A_NAME, self.tr("Not a name")),
            (Show.NAMESAKES, self.tr("Perhaps two people")),
            (Show.OPEN, self.tr("Open short forms")),
            (Show.NOTED, self.tr("With a note")),
            (Show.UNMATCHED, self.tr("No authority match")),
        ):
            self.filter.addItem(text, show)
        self.smallest = QSpinBox(minimum=1, maximum=999, suffix=self.tr("+ spellings"))
        self.smallest.setFixedWidth(self.fontMetrics().horizontalAdvance(self.smallest.text()) + 34)
        self.smallest.setAccessibleName(self.tr("Smallest group to list, in spellings"))
        self.smallest.setToolTip(self.smallest.accessibleName())
        self.filter.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.filter.setMinimumContentsLength(12)
        self.filter.view().setMinimumWidth(self.filter.view().sizeHintForColumn(0) + 24)
        self.order = look.button(self.tr("Sort"), self.tr("Choose the order. A click on a heading sorts too"))
        self.order.setMenu(menu := QMenu(self.order))
        self.orders = {
            key: menu.addAction(text, partial(self.sort, column, order, by_surname=key == "surname"))
            for key, text, column, order in (
                ("rows", self.tr("Most rows first"), ROWS, Qt.SortOrder.DescendingOrder),
                ("risk", self.tr("Most rows at risk first"), AT_RISK, Qt.SortOrder.DescendingOrder),
                ("surname", self.tr("By surname"), NAME, Qt.SortOrder.AscendingOrder),
                ("name", self.tr("By name, as written"), NAME, Qt.SortOrder.AscendingOrder),
                ("year", self.tr("Earliest first"), YEARS, Qt.SortOrder.AscendingOrder),
            )
        }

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
            (ROWS, width("9,999")),
            (YEARS, width("1590–1640") + 12),
            (CONFIDENCE, width(self.tr("checked"))),
            (AT_RISK, 0),
        ):
            self._header.resizeSection(
                column, max(widest + 18, width(f"{self.model.headers[column]} ▾") + 20)
            )
        self._header.geometriesChanged.connect(self._fit_names)
        self._header.sectionResized.connect(self._fit_names)

        top = QHBoxLayout()
        for widget in (self.filter, self.smallest, self.order):
            top.addWidget(widget, int(widget is self.filter))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.search)
        layout.addLayout(top)
        layout.addWidget(self.table)
        self.setFocusProxy(self.table)

        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.table.setFocus)
        self.filter.currentIndexChanged.connect(lambda: self._relist(None))
        narrowing.changed.connect(self._follow_facets)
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

    def show_groups(self, state: State, follow: int | None, *, pin: bool) -> None:
        """List new groups and select that of the mention `follow`; with `pin`, whatever the filter."""
        groups = state.groups
        if self._state is None and not chosen(state, Show.TO_REVIEW).any():
            self.filter.setCurrentIndex(self.filter.findData(Show.ALL))
        self._state = state
        self.model.take(state)
        if self.finder.spellings is not groups.mentions.spellings:
            self.finder = Finder(groups.mentions.spellings)
        self.table.setColumnHidden(YEARS, not groups.spans.first.any())
        scrolled = self.table.verticalScrollBar().value()
        self._relist(None if follow is None else int(groups.of_mention[follow]), pin=pin, scrolled=scrolled)

    def go_to(self, group: int, *beside: int) -> None:
        """Select a group. Those `beside` it are listed next to it, whatever the filter and the order."""
        self._relist(group, beside=beside)

    def sort(self, column: int, order: Qt.SortOrder, *, by_surname: bool = False) -> None:
        self._by_surname = by_surname
        self.model.headers[NAME] = self.tr("Name, by surname") if by_surname else self.tr("Standard name")
        with QSignalBlocker(self._header):
            self._header.setSortIndicator(column, order)
        self._relist(None)

    def after_selection(self) -> int | None:
        """The group to move on to, if there is one below the selection."""
        row = selected_rows(self.table)[-1] + 1
        return int(self.model.listed[row]) if row < self.model.count else None

    def _fit_names(self) -> None:
        """Names take the spare width. In a narrow pane the figures that matter least make way for them."""
        width, least = (
            self.table.viewport().width(),
            _LEAST_NAME_LETTERS * self.fontMetrics().averageCharWidth(),
        )
        if not self._fitting:
            self._fitting = True
            for column in (SPELLINGS, CONFIDENCE):
                self._header.showSection(column)
            for column in (SPELLINGS, CONFIDENCE):
                if width - self._figures() < least and column != self._header.sortIndicatorSection():
                    self._header.hideSection(column)
            self._header.resizeSection(NAME, max(least, width - self._figures()))
            self._fitting = False

    def _figures(self) -> int:
        return self._header.length() - self._header.sectionSize(NAME)

    def _search(self, text: str) -> None:
        # Someone who types a name wants it whatever its status, so the filter stands aside.
        self.filter.setEnabled(not text.strip())
        self._relist(None)

    def _relist(
        self, current: int | None, *, pin: bool = True, scrolled: int = 0, beside: tuple[int, ...] = ()
    ) -> None:
        if (state := self._state) is None:
            return
        groups = state.groups
        query = self.search.text().strip()
        wanted = self.finder.search(groups, query) if query else chosen(state, self.filter.currentData())
        wanted &= groups.spelling_count >= self.smallest.value()
        if (shown := self._narrowing.mentions(state.catalogue)) is not None:
            wanted &= np.bincount(groups.of_mention[shown], minlength=len(groups)) > 0
        if current is not None and pin:
            wanted[current] = True
        listed = np.flatnonzero(wanted)
        key = self._sort_key(state)[listed]
        order = self._header.sortIndicatorOrder()
        listed = listed[np.argsort(-key if order == Qt.SortOrder.DescendingOrder else key, kind="stable")]
        if beside:
            listed = listed[~np.isin(listed, beside)]
            listed = np.insert(listed, int((listed == current).argmax()) + 1, beside)

        self._relisting = True
        self.model.show(listed, (self._header.sortIndicatorSection(), order))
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

    def _sort_key(self, state: State) -> np.ndarray:
        column, groups, finder = self._header.sortIndicatorSection(), state.groups, self.finder
        if column != NAME:
            keys = (
                groups.spelling_count,
                groups.size,
                groups.spans.first,
                groups.confidence,
                self.model.at_risk,
            )
            return keys[column - SPELLINGS]
        if self._by_surname:
            if finder.knows_surnames(state) or (state.linked and len(finder.spellings) <= _SURNAMES_AT_ONCE):
                return finder.by_surname(state)
            if not self._jobs.busy:
                self._jobs.start(partial(finder.by_surname, state), lambda _: self._relist(self.current))
        return finder.alphabetical(groups)

    def _follow_facets(self) -> None:
        if self._narrowing.shared or self._narrowed:
            self._relist(None)
        self._narrowed = self._narrowing.shared

    def _selected(self) -> None:
        if not self._relisting:
            self.selection_changed.emit()
