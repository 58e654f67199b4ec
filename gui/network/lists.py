"""Beside the picture: the partners, the communities or the people found, and the books of one link."""

from collections.abc import Callable
from enum import Enum, auto

import numpy as np
from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QHeaderView, QSplitter, QTableView, QVBoxLayout, QWidget

from namefold.core.base.arrays import Ints
from namefold.core.dates.years import year_span
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.network.kinds import SHARED_WITH
from namefold.core.network.layout import Overview
from namefold.core.network.links import Network
from namefold.core.review.naming import briefly
from namefold.core.sheets.sheet import one_line
from namefold.gui.network.plot import community_colour
from namefold.gui.network.scene import Scene
from namefold.gui.network.wording import NetworkWording
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import CellPainter, TextTable, selected_rows, text_view

_MOST_COLUMNS = 30


class ListKind(Enum):
    PARTNERS = auto()
    COMMUNITIES = auto()
    FOUND = auto()


class _Listed(TextTable):
    """A name, a count and some years on each line, and for a partner the kind of link."""

    def __init__(self) -> None:
        super().__init__()
        self.headers, self.numeric = [""] * 3, frozenset((1,))
        self.items: Ints = np.zeros(0, np.int64)
        self._line: Callable[[int], tuple[str, int, str]] = lambda row: ("", 0, "")
        self._colour: Callable[[int], str] | None = None
        self._tie: Callable[[int], str] | None = None

    def show(
        self,
        headers: list[str],
        items: Ints,
        line: Callable[[int], tuple[str, int, str]],
        colour: Callable[[int], str] | None = None,
        tie: Callable[[int], str] | None = None,
    ) -> None:
        self.beginResetModel()
        self.headers, self.items, self.count = headers, items, len(items)
        self._line, self._colour, self._tie = line, colour, tie
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        if self._tie and column == len(self.headers) - 1:
            return self._tie(row)
        name, count, years = self._line(row)
        return (name, f"{count:,}", years)[column]

    def icon(self, row: int, column: int) -> QIcon | None:
        if column or self._colour is None:
            return None
        swatch = QPixmap(10, 10)
        swatch.fill(QColor(self._colour(row)))
        return QIcon(swatch)


class _Books(TextTable):
    """Two lines a record: its year and its name cells; then its other cells, the longest first."""

    catalogue: Catalogue

    def __init__(self) -> None:
        super().__init__()
        self.headers = [""]
        self.mentions: Ints = np.zeros(0, np.int64)

    def show(self, catalogue: Catalogue, mentions: Ints) -> None:
        self.beginResetModel()
        self.catalogue, self.mentions, self.count = catalogue, mentions, len(mentions)
        self.endResetModel()

    def text(self, row: int, column: int) -> str:
        catalogue, mention = self.catalogue, int(self.mentions[row])
        batch, at = catalogue.batches[catalogue.batch[mention]], catalogue.row[mention]
        cells = {number: cells[at] for number, cells in enumerate(batch.sheet.columns[:_MOST_COLUMNS])}
        named = [batch.sheet.columns[number][at] for number in batch.name_columns]
        rest = [cell for n, cell in cells.items() if n not in (*batch.name_columns, batch.year_column)]
        year = int(catalogue.mentions.year[mention])
        where = self.tr("row {0}").format(catalogue.row_number(mention))
        lines = (year_span(year, year), *named), (where, *sorted(rest, key=len, reverse=True))
        return "\u2028".join(" · ".join(one_line(cell, 200) for cell in line if cell) for line in lines)

    def tip(self, row: int, column: int) -> str:
        mention = int(self.mentions[row])
        cells = (
            (name, self.catalogue.cell(mention, name)) for name in self.catalogue.column_names[:_MOST_COLUMNS]
        )
        where = self.tr("Row {0}").format(self.catalogue.row_number(mention))
        return "\n".join((where, *(f"{name}: {one_line(cell, 200)}" for name, cell in cells if cell)))


class _TwoLines(CellPainter):
    def paint_text(self, painter: QPainter, area: QRect, text: str, row: int) -> None:
        first, _, second = text.partition("\n")
        super().paint_text(painter, area, f"{first}\n ", row)
        painter.setPen(look.colours().muted)
        super().paint_text(painter, area, f" \n{second}", row)


class Lists(QSplitter):
    link_chosen = Signal(int)
    community_chosen = Signal(int)
    circle_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=look.SPACING)
        self._wording = NetworkWording(self)
        self.kind = ListKind.FOUND
        self._targets: Ints = np.zeros(0, np.int64)
        self.model, self.book_model = _Listed(), _Books()
        self.table = text_view(self.tr("People and communities"), self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.books = text_view(self.tr("The shared records"), self.book_model)
        self.books.setItemDelegate(_TwoLines(self.book_model, self.books))
        self.books.horizontalHeader().hide()
        self.books.horizontalHeader().setStretchLastSection(True)
        self.books.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 8)
        header, width = self.table.horizontalHeader(), self.fontMetrics().horizontalAdvance
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, width(self.tr("Records")) + 22)
        header.resizeSection(2, width("1590–1640") + 12)
        self.hint, self.about = look.plain_label(role="muted", wrap=True), look.plain_label(wrap=True)
        for top, bottom in ((self.table, self.hint), (self.about, self.books)):
            pane = QWidget()
            layout = QVBoxLayout(pane)
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(4)
            layout.addWidget(top)
            layout.addWidget(bottom)
            self.addWidget(pane)
        self._lower = pane
        self._lower.hide()
        self.setSizes([280, 280])
        self.table.selectionModel().selectionChanged.connect(self._selected)
        self.table.activated.connect(lambda index: self.activate(index.row()))
        self.table.clicked.connect(
            lambda index: self.activate(index.row()) if self.kind is ListKind.FOUND else None
        )

    def show_scene(self, scene: Scene) -> None:
        if scene.centre is not None:
            self._show_partners(scene.network, scene.centre)
        elif scene.overview:
            self._show_communities(scene.network, scene.overview)
        else:
            self.show_found(scene.network, scene.people)
            self.hint.clear()

    def show_found(self, network: Network, people: Ints) -> None:
        spans = network.spans

        def line(row: int) -> tuple[str, int, str]:
            group = people[row]
            return (
                network.names[group],
                network.records[group],
                year_span(spans.first[group], spans.last[group]),
            )

        self.kind, self._targets = ListKind.FOUND, people
        self.model.show([self.tr("Found"), self.tr("Records"), self.tr("Years")], people, line)
        self.hint.setText(
            self.tr("Click a person to see their circle.")
            if len(people)
            else self.tr("Nobody has that name.")
        )

    def show_books(self, network: Network, link: int | None) -> None:
        self._lower.setVisible(link is not None)
        self.hint.setVisible(link is None)
        self.book_model.show(
            network.state.catalogue, network.mentions[:0] if link is None else network.books(link)
        )
        if link is None:
            return
        self.about.setText(self._wording.link(network, link))
        if self.kind is ListKind.PARTNERS:
            with QSignalBlocker(self):
                self.table.clearSelection()
                for row in np.flatnonzero(self.model.items == link).tolist():
                    self.table.selectRow(row)

    def activate(self, row: int) -> None:
        if row < len(self._targets):
            self.circle_wanted.emit(int(self._targets[row]))

    def _show_partners(self, network: Network, centre: int) -> None:
        partners, links = network.partners(centre)

        def line(row: int) -> tuple[str, int, str]:
            link, spans = links[row], network.link_spans
            years = year_span(spans.first[link], spans.last[link])
            return briefly(network.names[partners[row]]), network.weight[link], years

        self.kind, self._targets = ListKind.PARTNERS, partners
        headers = [self.tr("Partner"), self.tr("Shared"), self.tr("Years")]
        if len(network.kinds) > 1:
            headers.append(self.tr("Mostly"))
            self.model.show(
                headers, links, line, tie=lambda row: self._wording.tie(network, links[row], centre)
            )
            self.table.setColumnWidth(3, self.fontMetrics().horizontalAdvance(f"↔ {SHARED_WITH}") + 12)
        else:
            self.model.show(headers, links, line)
        self.hint.setText(self.tr("Select one for the books; double-click for their circle."))

    def _show_communities(self, network: Network, overview: Overview) -> None:
        communities = overview.communities

        def line(row: int) -> tuple[str, int, str]:
            members = communities.members[row]
            names = "; ".join(one_line(briefly(network.names[group]), 60) for group in members[:4])
            return names, len(members), self._wording.years(communities, row)

        self.kind, self._targets = (
            ListKind.COMMUNITIES,
            np.array([members[0] for members in communities.members]),
        )
        headers = [self.tr("Community of"), self.tr("People"), self.tr("Mostly")]
        self.model.show(
            headers, np.arange(len(self._targets)), line, lambda row: community_colour(overview, row)
        )
        self.hint.setText(self.tr("Select one to zoom in on it."))

    def _selected(self) -> None:
        signal = self.link_chosen if self.kind is ListKind.PARTNERS else self.community_chosen
        for row in () if self.kind is ListKind.FOUND else selected_rows(self.table):
            signal.emit(int(self.model.items[row]))
