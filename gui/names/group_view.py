"""The current group in full: heading, spellings, rows, graph, evidence and offers, with one selection."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSplitter, QTabWidget, QVBoxLayout, QWidget

from namefold.core.base.arrays import Ints
from namefold.core.review.close_up import CloseUp
from namefold.core.review.offers import Offers, candidates_for, offers_for
from namefold.gui.names.evidence import EvidenceView
from namefold.gui.names.graph import NameGraph
from namefold.gui.names.heading import GroupHeading
from namefold.gui.names.offers import OfferList
from namefold.gui.names.rows import SourceRows
from namefold.gui.names.spellings import SpellingList
from namefold.gui.widgets import look
from namefold.gui.work.jobs import Jobs

_TOP_SHARE, _FEWEST_LINES = 0.51, 4
_QUICK_MENTIONS = 150_000  # With more, the offers are found in the background.


class GroupView(QWidget):
    selection_changed = Signal()
    visited = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.close_up: CloseUp | None = None
        self._offered: Offers | None = None
        self._for_whole: Offers | None = None
        self._jobs = Jobs(self)
        self.heading, self.spellings, self.offers = GroupHeading(), SpellingList(), OfferList()
        self.rows, self.graph, self.evidence = SourceRows(), NameGraph(), EvidenceView()
        self.views = QTabWidget()
        self.views.setAccessibleName(self.tr("Views of the group"))
        tr = self.tr
        for view, title, tip in (
            (self.graph, tr("Graph"), tr("Thick links are close spellings; hollow nodes are other groups")),
            (self.rows, tr("Years and rows"), tr("The timeline and source rows of the selected spellings")),
            (self.evidence, tr("Evidence"), tr("What else the rows say, and how much each column counts")),
        ):
            self.views.setTabToolTip(self.views.addTab(view, title), tip)
        self._columns = look.button(tr("Columns"), tr("Choose which columns to see"))
        self._columns.setMenu(self.rows.columns_menu)
        self._fit = look.button("", tr("Show the whole graph again. Drag to pan, scroll to zoom"), "fit")
        self._fit.setAccessibleName(tr("Fit"))
        self._fit.clicked.connect(self.graph.fit)
        corner = QWidget()
        self.tools = QHBoxLayout(corner)
        self.tools.setContentsMargins(0, 0, 0, 1)
        self.tools.setSpacing(4)
        self.tools.addWidget(self._columns)
        self.tools.addWidget(self._fit)
        self.views.setCornerWidget(corner)
        self.note = QLineEdit(placeholderText=tr("Note"))
        self.note.setAccessibleName(tr("Note on this group"))
        self.note.setToolTip(tr("Kept in the project, and exported with the register and the variant table"))

        self.bottom = QSplitter(childrenCollapsible=False, handleWidth=look.SPACING)
        self.bottom.addWidget(self.views)
        self.bottom.addWidget(self.offers)
        self.bottom.setSizes([520, 280])
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.splitter.addWidget(self.spellings)
        self.splitter.addWidget(self.bottom)
        self._top_share = _TOP_SHARE
        self.buttons = QHBoxLayout()
        self.buttons.setSpacing(4)
        self.buttons.addStretch()
        self.heading.second_line.addWidget(self.note, 2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.heading)
        layout.addWidget(self.splitter, 1)
        layout.addLayout(self.buttons)

        self.splitter.splitterMoved.connect(self._remember_share)
        self.views.currentChanged.connect(self._share_height)
        self.views.currentChanged.connect(self._show_selection)
        self.spellings.model.modelReset.connect(self._share_height)
        self.spellings.selection_changed.connect(self._show_selection)
        self.rows.selection_changed.connect(self._show_offers)
        self.offers.hide()
        self.graph.link_picked.connect(self.selection_changed)
        self.graph.spellings_picked.connect(self.spellings.select)
        self.graph.visited.connect(self.visited)
        self.graph.opened.connect(self.spellings.toggle)
        self.offers.visited.connect(self.visited)

    @property
    def typing(self) -> bool:
        """Whether a name or a note has been typed and not yet recorded."""
        return self.heading.name.isModified() or self.note.isModified()

    def clear(self) -> None:
        self.close_up = self._offered = self._for_whole = None
        self.spellings.show_group(None)
        self.graph.forget()
        for view in (self.rows, self.offers, self.heading.name, self.note):
            view.clear()
        self.heading.name.setModified(False)
        self.note.setModified(False)

    def show_group(self, close_up: CloseUp, selected: int) -> None:
        """If it is the group that was shown, what is typed, selected or opened is left alone."""
        before, self.close_up = self.close_up, None
        again = before is not None and close_up.continues(before)
        groups, group = close_up.state.groups, close_up.group
        for field, text in (
            (self.heading.name, groups.name(group)),
            (self.note, groups.notes.get(group, "")),
        ):
            if not (again and field.isModified()) and field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        self.heading.show_group(close_up, selected)
        same_spellings = before is not None and before.state.catalogue is close_up.state.catalogue
        self.spellings.show_group(close_up, again=again and same_spellings)
        self.graph.forget()
        self.close_up, self._offered = close_up, None
        pending = not close_up.linked or len(groups.of_mention) > _QUICK_MENTIONS
        self._for_whole = Offers(close_up.mentions, []) if pending else offers_for(close_up)
        if pending and close_up.linked:
            self._jobs.start(lambda progress: offers_for(close_up), partial(self._take_offers, close_up))
        self._show_selection(keep_rows=again and same_spellings)

    def selected_mentions(self) -> Ints:
        """The selected rows if they are in view, or else the selected spellings' mentions."""
        assert self.close_up
        if self.views.currentWidget() is self.rows and len(rows := self.rows.selected):
            return rows
        return self.close_up.mentions_spelled(self.spellings.selected)

    def fill(self, view: QWidget, *, keep_rows: bool = False) -> None:
        """Bring one of the lower views up to date. Those out of sight are not."""
        assert self.close_up and self._for_whole
        if view is self.rows:
            self.rows.show_group(self.close_up, self.spellings.selected, keep_selection=keep_rows)
        elif view is self.evidence:
            self.evidence.show_group(self.close_up)
        else:
            if not self.graph.ready:
                self.graph.show_group(self.close_up, self._for_whole.offers)
            self.graph.pick(self.spellings.selected)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _share_height(self) -> None:
        """The spellings take what they need, up to their share. They give way to the graph."""
        table, height = self.spellings.table, sum(self.splitter.sizes())
        lines = max(self.spellings.model.count, _FEWEST_LINES)
        if self.views.currentWidget() is self.graph:
            lines = _FEWEST_LINES
        needed = table.horizontalHeader().height() + lines * table.verticalHeader().defaultSectionSize() + 4
        top = min(needed, round(self._top_share * height))
        self.splitter.setSizes([top, height - top])

    def _remember_share(self) -> None:
        top, bottom = self.splitter.sizes()
        self._top_share = top / (top + bottom)

    def _take_offers(self, close_up: CloseUp, offers: Offers) -> None:
        if close_up is self.close_up:
            self._for_whole = offers
            self.graph.forget()
            self._show_selection(keep_rows=True)

    def _show_selection(self, *_: object, keep_rows: bool = False) -> None:
        view = self.views.currentWidget()
        self._columns.setVisible(view is self.rows)
        self._fit.setVisible(view is self.graph)
        if self.close_up:
            self.fill(view, keep_rows=keep_rows)
            self._show_offers()

    def _show_offers(self) -> None:
        if self.close_up and self._for_whole:
            offers = candidates_for(self.close_up, self.selected_mentions()) or self._for_whole
            if offers is not self._offered:
                self._offered = offers
                self.offers.show_offers(self.close_up, offers)
            self.selection_changed.emit()
