"""The Names tab: the table of groups, beside the current group."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QVBoxLayout, QWidget

from namefold.core.network.links import has_network
from namefold.core.review.close_up import CloseUp, found_again
from namefold.core.review.state import State
from namefold.gui.names.deciding import Deciding
from namefold.gui.names.group_list import GroupList
from namefold.gui.names.group_view import GroupView
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.work.document import Document
from namefold.gui.work.narrowing import Narrowing


class NamesTab(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._state: State | None = None
        self._linked = False
        self.groups, self.view = GroupList(Narrowing.of(document)), GroupView()
        self.deciding = deciding = Deciding(document, self.groups, self.view, self)
        self.find_action = action(
            self, self.tr("&Find"), self.tr("Search the groups"), QKeySequence.StandardKey.Find, self._find
        )
        circle = deciding.add(
            self.tr("Show in the net&work"),
            self.tr("See who shares records with this person"),
            "W",
            lambda: document.show_in("network"),
        )
        self.actions_for_menu = [*deciding.actions, None, self.find_action]
        self._cut = button_for(deciding.cut, self.tr("Cut weakest"))
        self.view.tools.insertWidget(0, self._cut)
        self.circle = button_for(circle, self.tr("Partners"))
        self.view.heading.line.addWidget(self.circle)
        self.buttons = {
            command: button_for(command, text, icon, primary=command is deciding.same)
            for command, text, icon in (
                (deciding.same, self.tr("Same (S)"), "same"),
                (deciding.different, self.tr("Different (D)"), "different"),
                (deciding.unsure, self.tr("Unsure (U)"), "unsure"),
                (deciding.not_a_name, self.tr("Not a name"), ""),
                (deciding.take_out, self.tr("Take out"), ""),
                (deciding.split, self.tr("Split…"), ""),
                (deciding.merge, self.tr("Merge…"), ""),
            )
        }
        for position, button in enumerate(self.buttons.values()):
            self.view.buttons.insertWidget(position, button)
            # A click must leave the arrow keys with the table.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        nothing = look.plain_label(self.tr("Select a group to see its spellings."), "muted")
        nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._right = QStackedWidget()
        self._right.addWidget(nothing)
        self._right.addWidget(self.view)
        across = QSplitter(childrenCollapsible=False, handleWidth=look.MARGIN)
        across.addWidget(self.groups)
        across.addWidget(self._right)
        across.setSizes([510, 830])
        self.splitters = {"list": across, "offers": self.view.bottom}
        layout = QVBoxLayout(self)
        layout.setContentsMargins(look.MARGIN, look.SPACING, look.MARGIN, look.SPACING)
        layout.addWidget(across)
        self.setFocusProxy(self.groups)

        self.groups.selection_changed.connect(self._show_current)
        self.view.visited.connect(self.groups.go_to)
        self.view.selection_changed.connect(self._name_cut)
        document.linked.connect(self._refresh)
        document.changed.connect(self._refresh)

    @property
    def current_mention(self) -> int | None:
        """A mention of the selected group, in the document's state as it is now."""
        close_up, state = self.view.close_up, self._document.state
        return found_again(close_up.best_mention, close_up.state, state) if close_up and state else None

    def reveal(self, mentions: Sequence[int]) -> None:
        """Select the groups of these mentions of the document's state, whatever the filters."""
        self._refresh(unseen_too=True)
        if self._state:
            self.groups.go_to(*dict.fromkeys(self._state.groups.of_mention[list(mentions)].tolist()))

    def put_away(self) -> None:
        self.deciding.save_typing()

    def plots(self) -> dict[str, QWidget]:
        """The plots that have something in them, for export."""
        self._refresh(unseen_too=True)
        plots: dict[str, QWidget] = {}
        if close_up := self.view.close_up:
            self.view.fill(self.view.graph)
            plots[self.tr("Name graph")] = self.view.graph
            if len(close_up.years(close_up.mentions)):
                self.view.fill(self.view.rows, keep_rows=True)
                plots[self.tr("Timeline")] = self.view.rows.timeline
        return plots

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.deciding.enable()
        self.find_action.setEnabled(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.deciding.enable()
        self.find_action.setEnabled(False)

    def _refresh(self, *, unseen_too: bool = False) -> None:
        state, before = self._document.state, self._state
        if state is None or not (self.isVisible() or unseen_too):
            return
        if state is before:
            if state.linked != self._linked:
                self._show_current()
            return
        follow, pin = self.deciding.where_next()
        if before and follow is not None:
            follow = found_again(follow, before, state)
        if before and not self.view.typing and (undone := state.mention_undone_since(before)) is not None:
            follow = undone
        self._state = state
        self.groups.show_groups(state, follow, pin=pin or self.view.typing)

    def _show_current(self) -> None:
        state, current = self._state, self.groups.current
        if state is None or current is None:
            self.view.clear()
        else:
            self._linked = state.linked
            self.view.show_group(CloseUp(state, current), len(self.groups.selected))
            self.circle.setVisible(state.linked and has_network(state))
        self._right.setCurrentIndex(self.view.close_up is not None)
        self.deciding.enable()

    def _name_cut(self) -> None:
        self._cut.setVisible(self.view.views.currentWidget() is self.view.graph)
        self._cut.setText(self.tr("Cut this link") if self.view.graph.picked_link else self.tr("Cut weakest"))

    def _find(self) -> None:
        self.groups.search.setFocus()
        self.groups.search.selectAll()
