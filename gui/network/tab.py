"""The Network tab: who shares records with whom, as the groups now stand."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from namefold.core.network.links import Scope
from namefold.core.review.close_up import CloseUp, found_again
from namefold.core.review.groups import Status
from namefold.core.review.listing import Finder
from namefold.core.review.state import State
from namefold.gui.network.filters import Filters
from namefold.gui.network.lists import Lists
from namefold.gui.network.people import PeopleTable
from namefold.gui.network.plot import NetworkPlot
from namefold.gui.network.scene import Scene, make_scene
from namefold.gui.network.wording import NetworkWording
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs
from namefold.gui.work.narrowing import Narrowing


class NetworkTab(QWidget):
    export_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._wording, self.jobs = document, NetworkWording(self), Jobs(self)
        self._finder = Finder([])
        self._person: tuple[State, int] | None = None
        self._everyone = True
        self._asked: tuple[State, Scope, int | None] | None = None
        self._earlier: dict[bool, Scene] = {}
        self.scene: Scene | None = None
        self.filters, self.plot, self.lists = Filters(), NetworkPlot(), Lists()
        self.people, self._as_table = PeopleTable(), False
        tr = self.tr
        self.search = QLineEdit(placeholderText=tr("Find a person"), clearButtonEnabled=True)
        self.search.addAction(look.icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.setToolTip(tr("Find someone by any spelling, and see their circle"))
        circle, everyone, table, _, fit, export, _ = self.actions_for_menu = [
            action(self, text, tip, keys, run)
            for text, tip, keys, run in (
                (
                    tr("One person's &circle"),
                    tr("One person and their partners"),
                    "C",
                    partial(self._switch, False),
                ),
                (tr("&Overview"), tr("Everyone, by community"), "O", partial(self._switch, True)),
                (tr("Peop&le"), tr("Each person's degree and betweenness"), "P", self._show_table),
                (
                    tr("Compare &two periods"),
                    tr("Each person's place in two ranges of years"),
                    "T",
                    self._compare,
                ),
                (
                    tr("Fit the &picture"),
                    tr("Show it all again. Drag to pan, scroll to zoom"),
                    "0",
                    self.plot.fit,
                ),
                (tr("&Export the network…"), tr("As GraphML, tables or a picture"), "E", self._export),
                (tr("&Find"), tr("Find a person"), QKeySequence.StandardKey.Find, self._find),
            )
        ]
        self.circle, self.everyone = button_for(circle, tr("Circle")), button_for(everyone, tr("Overview"))
        self.table = button_for(table, tr("People"))
        self.export = button_for(export, tr("Export…"), "export")
        self._fit = button_for(fit, "", "fit")
        self._fit.setAccessibleName(tr("Fit"))
        self.title, self.caption = look.plain_label(role="heading"), look.plain_label(role="muted", wrap=True)
        self.empty = look.plain_label(role="muted", wrap=True)
        self._pages = QStackedWidget()
        self.splitters = {"across": QSplitter(childrenCollapsible=False, handleWidth=look.MARGIN)}
        self._lay_out()

        self.filters.changed.connect(self._refresh)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(
            lambda: self.lists.activate(0) if self.search.text().strip() else None
        )
        self.plot.person_clicked.connect(self._visit)
        self.plot.link_clicked.connect(self._show_link)
        self.lists.link_chosen.connect(self._show_link)
        self.lists.community_chosen.connect(self.plot.zoom_to)
        for view in (self.plot, self.lists, self.people):
            view.circle_wanted.connect(self._centre_on)
        self.jobs.failed.connect(self._say)
        self.jobs.progressed.connect(self._show_stage)
        document.changed.connect(self._refresh)
        Narrowing.of(document).changed.connect(self._refresh)

    def _lay_out(self) -> None:
        bar, line, left, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(), QVBoxLayout(self)
        for button in (self.circle, self.everyone, self.table):
            button.setCheckable(True)
            bar.addWidget(button)
        bar.addSpacing(look.MARGIN)
        bar.addWidget(self.filters)
        bar.addStretch()
        bar.addWidget(self._fit)
        bar.addWidget(self.export)
        line.addWidget(self.title)
        line.addWidget(self.caption, 1)
        line.setContentsMargins(2, 4, 0, 4)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self.plot)
        self._pages.addWidget(self.people)
        left.addLayout(line)
        left.addWidget(self._pages, 1)
        right, across = QVBoxLayout(), self.splitters["across"]
        right.addWidget(self.search)
        right.addWidget(self.lists, 1)
        for column in (left, right):
            pane = QWidget()
            column.setContentsMargins(0, 0, 0, 0)
            pane.setLayout(column)
            across.addWidget(pane)
        self._side = pane
        across.setSizes([880, 460])
        layout.setContentsMargins(look.MARGIN, look.SPACING, look.MARGIN, look.SPACING)
        layout.addLayout(bar)
        layout.addWidget(across, 1)
        self.setFocusProxy(self.plot)

    @property
    def scope(self) -> Scope:
        """The filters, with the two periods that are or could be compared."""
        return replace(self._filtered, periods=self.people.periods)

    @property
    def _filtered(self) -> Scope:
        ids = Narrowing.of(self._document).for_tabs
        return replace(self.filters.scope, rows=None if ids is None else ids.tobytes())

    def reveal(self, mentions: Sequence[int]) -> None:
        """Show the circle of the first mention's group."""
        assert self._document.state
        self._person = self._document.state, mentions[0]
        self._switch(False)

    def plots(self) -> dict[str, QWidget]:
        self._refresh(unseen_too=True)
        return {self.tr("Network"): self.plot} if self.scene and len(self.scene.links) else {}

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _switch(self, everyone: bool) -> None:
        scene, self._as_table = self.scene, False
        if not everyone and self._person is None and scene and len(scene.people):
            self._centre_on(int(scene.people[0]))
        else:
            self._everyone = everyone
            self._refresh()

    def _show_table(self) -> None:
        self._everyone = self._as_table = True
        self._refresh()
        self.people.setFocus()

    def _find(self) -> None:
        if self._as_table:
            self._switch(True)
        self.search.setFocus()

    def _compare(self) -> None:
        self.people.compare.setChecked(not (self._as_table and self.people.compare.isChecked()))
        self._show_table()

    def _centre_on(self, group: int) -> None:
        assert self.scene
        state = self.scene.network.state
        self._person, self._everyone = (state, CloseUp(state, group).best_mention), False
        self._as_table = False
        self.search.clear()
        self.plot.setFocus()
        self._refresh()

    def _visit(self, group: int) -> None:
        assert self.scene and self._document.state
        state = self.scene.network.state
        if (
            mention := found_again(CloseUp(state, group).best_mention, state, self._document.state)
        ) is not None:
            self._document.show_in("names", [mention])

    def _export(self) -> None:
        self.export_wanted.emit("network")

    def _refresh(self, *, unseen_too: bool = False) -> None:
        state = self._document.state
        if state is None or not (self.isVisible() or unseen_too):
            return
        self.filters.offer(state.catalogue)
        mention = None
        if self._person:
            mention = found_again(self._person[1], self._person[0], state)
            self._person = None if mention is None else (state, mention)
        self._everyone |= mention is None
        self.circle.setChecked(not self._everyone)
        self.everyone.setChecked(self._everyone and not self._as_table)
        self.table.setChecked(self._as_table)
        self._fit.setVisible(not self._as_table)
        self._side.setVisible(not self._as_table)
        self._turn_page()
        asked = state, self._filtered, None if self._everyone else mention
        if asked == self._asked:
            return
        self._asked = asked
        self.plot.setProperty("stale", True)
        self.caption.setText(self.tr("Working it out…"))
        self.jobs.start(partial(make_scene, *asked, list(self._earlier.values())), partial(self._show, asked))

    def _show(self, asked: tuple[State, Scope, int | None], scene: Scene) -> None:
        self._earlier[scene.centre is None] = scene
        if asked != self._asked:
            return
        before, self.scene, network = self.scene, scene, scene.network
        title, caption = self._wording.title(scene), self._wording.caption(scene)
        self.title.setText(title)
        self.caption.setText(caption)
        sources = ", ".join(batch.sheet.source.name for batch in network.state.catalogue.batches[:3])
        for name, value in (("title", title), ("caption", f"{caption} · {sources}"), ("stale", False)):
            self.plot.setProperty(name, value)
        self.people.show_network(network)
        self._turn_page()
        self.plot.show_scene(
            scene, keep_view=bool(before and scene.overview and before.overview is scene.overview)
        )
        self.lists.show_books(network, None)
        self._list()

    def _turn_page(self) -> None:
        if self.scene and len(self.scene.links):
            self._pages.setCurrentWidget(self.people if self._as_table else self.plot)
        elif self.scene:
            self._say(self._why_empty(self.scene))

    def _show_stage(self, stage: str) -> None:
        if self.jobs.busy:
            self.caption.setText(f"{stage}…")

    def _why_empty(self, scene: Scene) -> str:
        state = scene.network.state
        if scene.centre is None:
            return self.tr("Nobody shares a record within these filters. Widen them, or press Reset.")
        if state.groups.status[scene.centre] == Status.NOT_A_NAME:
            return self.tr("This is marked as not a name. Find a person, or see the Overview.")
        if state.groups.open[scene.centre] and not scene.network.scope.unresolved:
            return self.tr(
                "These initials are unresolved. To count them, tick that in the menu of roles above."
            )
        return self.tr(
            "This person shares no record within these filters. Find another, or see the Overview."
        )

    def _say(self, text: str) -> None:
        self.empty.setText(text)
        self._pages.setCurrentWidget(self.empty)

    def _list(self) -> None:
        if self.scene is None:
            return
        network, query = self.scene.network, self.search.text().strip()
        if not query:
            self.lists.show_scene(self.scene)
            return
        groups = network.state.groups
        if self._finder.spellings is not groups.mentions.spellings:
            self._finder = Finder(groups.mentions.spellings)
        wanted = query.casefold()
        headed = np.array([wanted in name.casefold() for name in network.names])
        found = np.flatnonzero(self._finder.search(groups, query) | headed)
        self.lists.show_found(network, found[np.argsort(-network.records[found], kind="stable")])

    def _show_link(self, link: int) -> None:
        assert self.scene
        self.plot.pick(link)
        self.lists.show_books(self.scene.network, link)
