"""One facet as it is shown: a list to tick, or a range to drag."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QHeaderView, QLineEdit, QMenu, QVBoxLayout

from namefold.core.edits.column import Column
from namefold.core.edits.facets import BLANK, FILLED, REPEATED, SINGLE, UNREAD, Facet, Histogram, Listing
from namefold.core.edits.previews import revealed
from namefold.gui.sheet.histogram import Bars
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import Index, TextTable

_TICK = Qt.ItemDataRole.CheckStateRole.value
_LINES_SHOWN = 7


class FacetCard(QFrame):
    changed = Signal()
    closed = Signal()

    def __init__(self, facet: Facet) -> None:
        super().__init__()
        self.facet = facet
        self.setProperty("role", "card")
        self.title = look.ElidedLabel()
        self.title.setProperty("role", "heading")
        self.invert = look.link(self.tr("All but"), self.tr("Show the rows that are not chosen here"))
        self.invert.setCheckable(True)
        self.reset = look.link(self.tr("Reset"), self.tr("Choose nothing here, which lets every row through"))
        self.remove = look.link("✕", self.tr("Close this facet"))
        self.remove.setAccessibleName(self.remove.toolTip())
        head = QHBoxLayout()
        head.setSpacing(0)
        head.addWidget(self.title, 1)
        for button in (self.invert, self.reset, self.remove):
            head.addWidget(button)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(look.SPACING, 2, look.SPACING, look.SPACING)
        self.body.setSpacing(4)
        self.body.addLayout(head)
        self.invert.clicked.connect(lambda on: self.choose(inverted=on))
        self.reset.clicked.connect(self.let_go)
        self.remove.clicked.connect(self.closed)
        self._show_choice()

    @property
    def containing(self) -> str:
        return ""

    def choose(self, **choice: Any) -> None:
        self.facet = replace(self.facet, **choice)
        self._show_choice()
        self.changed.emit()

    def let_go(self) -> None:
        self.choose(chosen=(), span=None, inverted=False)

    def toggle(self, value: str) -> None:
        self.choose(chosen=tuple(sorted({*self.facet.chosen} ^ {value})))

    def show_tally(self, tally: Any) -> None:
        raise NotImplementedError

    def _show_choice(self) -> None:
        self.invert.setChecked(self.facet.inverted)
        for button in (self.invert, self.reset):
            button.setVisible(self.facet.narrows)


class _Values(TextTable):
    def __init__(self, card: "ListCard") -> None:
        super().__init__()
        self._card = card
        self.headers, self.numeric = ["", ""], frozenset({1})
        self.lines: list[tuple[str, str, int]] = []

    def show(self, lines: list[tuple[str, str, int]]) -> None:
        """Each has a value, its label and its count."""
        self.beginResetModel()
        self.lines, self.count = lines, len(lines)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        _, label, count = self.lines[row]
        return f"{count:,}" if column else revealed(label) or self.tr("(blank)")

    def data(self, index: Index, role: int = 0) -> Any:
        if role == _TICK and index.column() == 0:
            chosen = self.lines[index.row()][0] in self._card.facet.chosen
            return Qt.CheckState.Checked if chosen else Qt.CheckState.Unchecked
        if role == Qt.ItemDataRole.TextAlignmentRole and index.column():
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return super().data(index, role)


class ListCard(FacetCard):
    rename_wanted = Signal(str)

    def __init__(self, facet: Facet) -> None:
        super().__init__(facet)
        self._listing: Listing | None = None
        self.search = QLineEdit(placeholderText=self.tr("Find a value"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.model = _Values(self)
        self.list = look.table_view(self.tr("The facet's values, with their counts"))
        self.list.setModel(self.model)
        self.list.setAlternatingRowColors(False)
        self.list.setSelectionMode(self.list.SelectionMode.SingleSelection)
        self.list.horizontalHeader().hide()
        self.list.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.installEventFilter(self)
        self.by_name = look.link(self.tr("A–Z"), self.tr("List the values by name, not by count"))
        self.by_name.setCheckable(True)
        self.split = look.link(self.tr("Split"), self.tr("Count a cell under each of its several values"))
        self.split.setMenu(self._separators())
        self.split.setPopupMode(self.split.ToolButtonPopupMode.InstantPopup)
        self.split.setStyleSheet("::menu-indicator { image: none; }")
        self.rename = look.link(
            self.tr("Rename…"), self.tr("Change the marked value wherever it stands (F2)")
        )
        foot = QHBoxLayout()
        foot.setSpacing(0)
        self.body.addWidget(self.search)
        self.body.addWidget(self.list)
        self.body.addLayout(foot)
        for button in (self.by_name, self.split, self.rename):
            foot.addWidget(button)
            button.setVisible(facet.kind == "values" or (button is self.by_name and facet.kind == "groups"))
        foot.addStretch()
        self.search.hide()
        self.search.textChanged.connect(self.changed)
        self.by_name.toggled.connect(self._fill)
        self.rename.clicked.connect(self._rename)
        self.list.clicked.connect(lambda index: self.toggle(self.model.lines[index.row()][0]))
        self.list.customContextMenuRequested.connect(self._rename_at)

    @property
    def containing(self) -> str:
        return self.search.text()

    def show_tally(self, tally: Listing) -> None:
        self._listing = tally
        more = tally.total > len(tally.values)
        text = self.tr("Find among {1:,} (top {0:,} listed)") if more else self.tr("Find among {1:,} values")
        self.search.setPlaceholderText(text.format(len(tally.values), tally.total))
        separator = self.facet.separator.replace("\n", "↵")
        self.split.setText(self.tr("Split at {0}").format(separator) if separator else self.tr("Split"))
        self.search.setVisible(tally.total > _LINES_SHOWN or bool(self.containing) or self.search.hasFocus())
        self._fill()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._marked is not None:
            if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
                self.toggle(self._marked)
                return True
            if event.key() == Qt.Key.Key_F2:
                self._rename()
                return True
        return False

    @property
    def _marked(self) -> str | None:
        index = self.list.currentIndex()
        return self.model.lines[index.row()][0] if index.isValid() else None

    def _separators(self) -> QMenu:
        menu, tr = QMenu(self), self.tr
        names = {"": tr("Whole cells"), "|": tr("At |"), ";": tr("At ;"), ",": tr("At ,"), "/": tr("At /")}
        for separator, name in (names | {"\n": tr("At new lines"), " ": tr("Into words")}).items():
            menu.addAction(name, partial(self._split_at, separator))
        return menu

    def _split_at(self, separator: str) -> None:
        self.choose(separator=separator, chosen=())

    def _fill(self) -> None:
        if (listing := self._listing) is None:
            return
        marked, scrolled, labels = self._marked, self.list.verticalScrollBar().value(), listing.labels
        if self.facet.kind in ("blanks", "duplicates"):
            words = {BLANK: "", FILLED: self.tr("Filled"), SINGLE: self.tr("Only once")}
            labels = [(words | {REPEATED: self.tr("In several rows")})[each] for each in labels]
        lines = list(zip(listing.values, labels, listing.counts, strict=True))
        if self.by_name.isChecked():
            lines = [line for _, line in sorted(zip(listing.ranks, lines, strict=True))]
        self.model.show(lines)
        values = [line[0] for line in lines]
        if marked in values:
            self.list.setCurrentIndex(self.model.index(values.index(marked), 0))
        widest = f"{max(listing.counts, default=0):,}"
        self.list.setColumnWidth(1, self.fontMetrics().horizontalAdvance(widest) + 16)
        height = self.list.verticalHeader().defaultSectionSize()
        self.list.setFixedHeight(height * min(max(len(lines), 2), _LINES_SHOWN) + 4)
        self.list.updateGeometries()
        self.list.verticalScrollBar().setValue(scrolled)

    def _rename_at(self, point: QPoint) -> None:
        self.list.setCurrentIndex(self.list.indexAt(point))
        self._rename()

    def _rename(self) -> None:
        if self.facet.kind == "values" and self.model.lines:
            self.rename_wanted.emit(self.model.lines[0][0] if self._marked is None else self._marked)


class RangeCard(FacetCard):
    def __init__(self, facet: Facet) -> None:
        super().__init__(facet)
        self._histogram: Histogram | None = None
        self.bars = Bars()
        self.low, self.high = QLineEdit(), QLineEdit()
        self.blank, self.unread = QCheckBox(), QCheckBox()
        ends, others = QHBoxLayout(), QHBoxLayout()
        ends.addWidget(self.low)
        ends.addWidget(look.plain_label(self.tr("to")))
        ends.addWidget(self.high)
        years = self.tr(" A year before Christ is negative.") if facet.kind == "dates" else ""
        for box, tip in ((self.low, self.tr("The start of the range.")), (self.high, self.tr("Its end."))):
            box.setAccessibleName(tip)
            box.setToolTip(tip + years)
            box.editingFinished.connect(self._typed)
        for tick, value in ((self.blank, BLANK), (self.unread, UNREAD)):
            tick.setToolTip(self.tr("Show these rows, with any range that is chosen"))
            tick.clicked.connect(lambda _, value=value: self.toggle(value))
            others.addWidget(tick)
        self.body.addWidget(self.bars)
        self.body.addLayout(ends)
        self.body.addLayout(others)
        self.bars.dragged.connect(self._dragged)

    def show_tally(self, tally: Histogram) -> None:
        self._histogram, span = tally, self.facet.span
        self.bars.show_histogram(tally, span)
        for box, whole, end in zip(
            (self.low, self.high), tally.edges[[0, -1]], span or (None, None), strict=True
        ):
            box.setPlaceholderText(f"{whole:.10g}")
            if not box.isModified():
                box.setText("" if end is None else f"{end:.10g}")
        unread = self.tr("Unread ({0:,})") if self.facet.kind == "dates" else self.tr("No number ({0:,})")
        for tick, value, text, count in (
            (self.blank, BLANK, self.tr("Blank ({0:,})"), tally.blank),
            (self.unread, UNREAD, unread, tally.unread),
        ):
            tick.setText(text.format(count))
            tick.setChecked(value in self.facet.chosen)
            tick.setVisible(count > 0 or tick.isChecked())

    def _dragged(self, low: float, high: float) -> None:
        whole = self._histogram and self._histogram.whole
        self.choose(span=(math.floor(low), math.ceil(high)) if whole else (low, high))

    def _typed(self) -> None:
        if not (self.low.isModified() or self.high.isModified()):
            return
        low, high = _number(self.low.text()), _number(self.high.text())
        if low is not None and high is not None and low > high:
            low, high = high, low
        self.low.setModified(False)
        self.high.setModified(False)
        self.choose(span=None if low is None and high is None else (low, high))


def _number(text: str) -> float | None:
    value = float(Column([text]).numbers[0])
    return None if math.isnan(value) else value
