"""The Names tab: the table of groups and the strictness curves, beside the current group."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QVBoxLayout, QWidget

from namefold.core.review.close_up import Evidence
from namefold.core.review.state import State
from namefold.gui.names.deciding import Deciding
from namefold.gui.names.group_list import GroupList
from namefold.gui.names.group_view import GroupView
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.widgets.curves import CurvePlot
from namefold.gui.work.document import Document


class NamesTab(QWidget):
    strictness_dragged = Signal(int)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._state: State | None = None
        self.groups, self.view = GroupList(), GroupView()
        self.deciding = deciding = Deciding(document, self.groups, self.view, self)
        self.find_action = action(
            self, self.tr("&Find"), self.tr("Search the groups"), QKeySequence.StandardKey.Find, self._find
        )
        self._cut = button_for(deciding.cut, self.tr("Cut weakest link"))
        self.view.tools.insertWidget(0, self._cut)
        self.buttons = {
            command: button_for(command, text, icon, primary=command is deciding.same)
            for command, text, icon in (
                (deciding.same, self.tr("Same (S)"), "same"),
                (deciding.different, self.tr("Different (D)"), "different"),
                (deciding.unsure, self.tr("Unsure (U)"), "unsure"),
                (deciding.take_out, self.tr("Take out"), ""),
                (deciding.split, self.tr("Split…"), ""),
                (deciding.merge, self.tr("Merge…"), ""),
            )
        }
        for position, button in enumerate(self.buttons.values()):
            self.view.buttons.insertWidget(position, button)
            # A click must leave the arrow keys with the table.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        self.curves = CurvePlot(
            self.tr("Silhouette by strictness"), self.tr("Strictness"), self.tr("Silhouette")
        )
        self.curves.invertX()
        self.curves.dragged.connect(self.strictness_dragged)
        self._about_curves = look.plain_label(role="muted", wrap=True)
        curves = self._curves_pane = QWidget()
        layout = QVBoxLayout(curves)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.curves, 1)
        layout.addWidget(self._about_curves)
        left = QSplitter(Qt.Orientation.Vertical)
        left.addWidget(self.groups)
        left.addWidget(curves)
        left.setStretchFactor(0, 1)
        left.setSizes([420, 160])

        nothing = look.plain_label(self.tr("Select a group to see its spellings."), "muted")
        nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._right = QStackedWidget()
        self._right.addWidget(nothing)
        self._right.addWidget(self.view)
        across = QSplitter(childrenCollapsible=False, handleWidth=look.MARGIN)
        across.addWidget(left)
        across.addWidget(self._right)
        across.setSizes([560, 700])
        self.splitters = {
            "across": across,
            "left": left,
            "right": self.view.splitter,
            "lower": self.view.bottom,
        }
        layout = QVBoxLayout(self)
        layout.setContentsMargins(look.MARGIN, look.SPACING, look.MARGIN, look.SPACING)
        layout.addWidget(across)
        self.setFocusProxy(self.groups)

        self.groups.selection_changed.connect(self._show_current)
        self.view.visited.connect(self.groups.go_to)
        self.view.selection_changed.connect(self._name_cut)
        document.opened.connect(self._forget)
        document.changed.connect(self._refresh)

    def plots(self) -> dict[str, QWidget]:
        """The plots that have something in them, for export."""
        plots: dict[str, QWidget] = {}
        if evidence := self.view.evidence:
            self.view.overview.show_groups(evidence.state.groups, evidence.group)
            plots = {
                self.tr("Name graph"): self.view.graph,
                self.tr("Overview of all groups"): self.view.overview,
            }
            if len(evidence.years(evidence.mentions)):
                self.view.rows.show_evidence(evidence, self.view.spellings.selected)
                plots[self.tr("Timeline")] = self.view.rows.timeline
        if not self._curves_pane.isHidden():
            plots[self.tr("Strictness curves")] = self.curves
        return plots

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.deciding.enable()
        self.find_action.setEnabled(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.deciding.enable()
        self.find_action.setEnabled(False)

    def _forget(self) -> None:
        self._state = self.view.evidence = None
        self.groups.clear()

    def _refresh(self) -> None:
        state, before = self._document.state, self._state
        if state is None or state is before or not self.isVisible():
            return
        self._state = state
        follow, pin = self.deciding.where_next()
        if before and (undone := state.mention_undone_since(before)) is not None:
            follow = undone
        self.groups.show_groups(state.groups, follow, pin=pin)
        if before is None or state.curves is not before.curves:
            self._show_curves(state)
        self.curves.set_value(self._document.settings.strictness or state.strictness)

    def _show_curves(self, state: State) -> None:
        curves = state.curves
        self._curves_pane.setVisible(curves is not None and len(curves.samples) > 0)
        if curves is not None and len(curves.samples):
            self.curves.set_curves(curves.strictness, curves.samples, (0, 100))
            text = self.tr("Where the curve is high, groups are tight and well apart. Suggested: {0}.")
            if curves.rough:
                text = self.tr("With so few variants the curve is rough. The preset suggests {0}.")
            self._about_curves.setText(text.format(curves.chosen))

    def _show_current(self) -> None:
        current = self.groups.current
        if self._state is None or current is None:
            self.view.evidence = None
        else:
            self.view.show_evidence(Evidence(self._state, current), len(self.groups.selected))
        self._right.setCurrentIndex(self.view.evidence is not None)
        self.deciding.enable()

    def _name_cut(self) -> None:
        self._cut.setVisible(self.view.views.currentWidget() is self.view.graph)
        self._cut.setText(
            self.tr("Cut this link") if self.view.graph.picked_link else self.tr("Cut weakest link")
        )

    def _find(self) -> None:
        self.groups.search.setFocus()
        self.groups.search.selectAll()
