"""The current group in full: heading, graph, rows, spellings and offers, with one selection among them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSplitter, QTabWidget, QVBoxLayout, QWidget

from namefold.core.base.arrays import Ints
from namefold.core.review.close_up import Evidence
from namefold.gui.names.graph import NameGraph
from namefold.gui.names.heading import Heading
from namefold.gui.names.offers import Offers
from namefold.gui.names.overview import Overview
from namefold.gui.names.rows import SourceRows
from namefold.gui.names.spellings import SpellingList
from namefold.gui.widgets import look


class GroupView(QWidget):
    selection_changed = Signal()
    visited = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.evidence: Evidence | None = None
        self.heading, self.spellings, self.offers = Heading(), SpellingList(), Offers()
        self.graph, self.rows, self.overview = NameGraph(), SourceRows(), Overview()
        self.views = QTabWidget()
        self.views.setAccessibleName(self.tr("Views of the group"))
        for view, title, tip in (
            (
                self.graph,
                self.tr("Graph"),
                self.tr("Thick links are close spellings; hollow nodes are other groups"),
            ),
            (
                self.rows,
                self.tr("Years and rows"),
                self.tr("The timeline and source rows of the selected spellings"),
            ),
            (
                self.overview,
                self.tr("All groups"),
                self.tr("Every group, sized by its rows. Click one to go to it"),
            ),
        ):
            self.views.setTabToolTip(self.views.addTab(view, title), tip)
        self._columns = look.button(self.tr("Columns"), self.tr("Choose which columns to see"))
        self._columns.setMenu(self.rows.columns_menu)
        self._fit = look.button(
            self.tr("Fit"), self.tr("Show the whole graph again. Drag to pan, scroll to zoom"), "fit"
        )
        self._fit.clicked.connect(lambda: (self.graph if self.graph.isVisible() else self.overview).fit())
        corner = QWidget()
        self.tools = QHBoxLayout(corner)
        self.tools.setContentsMargins(0, 0, 0, 1)
        self.tools.addWidget(self._columns)
        self.tools.addWidget(self._fit)
        self.views.setCornerWidget(corner)
        self.note = QLineEdit(placeholderText=self.tr("Note"))
        self.note.setMinimumWidth(self.fontMetrics().horizontalAdvance(self.note.placeholderText()) + 30)
        self.note.setAccessibleName(self.tr("Note on this group"))
        self.note.setToolTip(self.tr("Kept in the project and exported with the variant table"))

        self.bottom = QSplitter(childrenCollapsible=False)
        self.bottom.addWidget(self.spellings)
        self.bottom.addWidget(self.offers)
        self.bottom.setSizes([520, 220])
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.splitter.addWidget(self.views)
        self.splitter.addWidget(self.bottom)
        self.splitter.setSizes([300, 210])
        self.buttons = QHBoxLayout()
        self.buttons.addWidget(self.note, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.heading)
        layout.addWidget(self.splitter, 1)
        layout.addLayout(self.buttons)

        self.views.currentChanged.connect(self._show_view)
        self.spellings.selection_changed.connect(self._show_selection)
        self.rows.selection_changed.connect(self.selection_changed)
        self.graph.link_picked.connect(self.selection_changed)
        self.graph.spellings_picked.connect(self.spellings.select)
        self.graph.visited.connect(self.visited)
        self.offers.visited.connect(self.visited)
        self.overview.visited.connect(lambda: self.views.setCurrentWidget(self.graph))
        self.overview.visited.connect(self.visited)

    def show_evidence(self, evidence: Evidence, selected: int) -> None:
        self.evidence = evidence
        self.heading.show_evidence(evidence, selected)
        self.note.setText(evidence.state.groups.notes.get(evidence.group, ""))
        self.spellings.show_evidence(evidence)
        self.offers.show_evidence(evidence)
        self.offers.setVisible(bool(self.offers.buttons))
        self.graph.show_evidence(evidence)
        self._show_view()

    def selected_mentions(self) -> Ints:
        """The selected rows if they are in view, or else the selected spellings' mentions."""
        assert self.evidence
        if self.views.currentWidget() is self.rows and len(rows := self.rows.selected):
            return rows
        return self.evidence.mentions_spelled(self.spellings.selected)

    def _show_view(self) -> None:
        view = self.views.currentWidget()
        self._columns.setVisible(view is self.rows)
        self._fit.setVisible(view is not self.rows)
        self.bottom.setVisible(view is not self.overview)
        if self.evidence and view is self.overview:
            self.overview.show_groups(self.evidence.state.groups, self.evidence.group)
        self._show_selection()

    def _show_selection(self) -> None:
        if self.evidence:
            self.graph.pick(self.spellings.selected)
            if self.views.currentWidget() is self.rows:
                self.rows.show_evidence(self.evidence, self.spellings.selected)
            self.selection_changed.emit()
