"""The Links tab: the rows of the first file, each beside its candidates in the second."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QLineEdit, QSplitter, QTableView, QVBoxLayout, QWidget

from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.names.folding import fold_all
from namefold.core.review.decisions import Decision
from namefold.core.review.links import deciding
from namefold.core.review.links.listing import Listed, rows_listed, with_words
from namefold.core.review.links.standing import NO_LINK, RowLinks
from namefold.core.review.questions.sample import Sample, Unit
from namefold.core.review.state import State
from namefold.gui.files.drop_downs import choice_box, offer
from namefold.gui.links.card import LinkCard
from namefold.gui.links.tables import RowTable
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.widgets.tables import selected_rows, text_view
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs


class LinksTab(QWidget):
    export_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        tr, add = self.tr, partial(action, self)
        self._document, self.jobs = document, Jobs(self)
        self._state: State | None = None
        self._sample: Sample | None = None
        self._onward = False
        self.which = choice_box(tr("Rows to list"), tr("Which rows of the first file to list"), 24)
        lists = {
            Listed.QUESTIONS: tr("Questions, most doubtful first"),
            Listed.LINKED: tr("Linked"),
            Listed.UNLINKED: tr("Without a link"),
            Listed.UNSURE: tr("Marked unsure"),
            Listed.DECIDED: tr("Decided by you"),
            Listed.ALL: tr("All rows"),
            Listed.SAMPLE: tr("Check a random sample"),
        }
        offer(self.which, ((key.value, words) for key, words in lists.items()), None)
        self.search = QLineEdit(placeholderText=tr("Search the names"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.rows, self.card = RowTable(), LinkCard()
        self.table = text_view(tr("Rows of the first file"), self.rows)
        self.count, self.status_widget = look.plain_label(role="muted", wrap=True), look.plain_label()
        self.same = add(tr("&Same"), tr("This row is the chosen candidate"), "S", self._same, "same")
        tip = tr("It is not the chosen candidate. Another may take its place")
        self.different = add(tr("&Different"), tip, "D", self._different, "different")
        self.none = add(tr("&None of these"), tr("The row has no link"), "N", self._none)
        self.unsure = add(tr("&Unsure"), tr("The two files do not settle it"), "U", self._unsure, "unsure")
        steps = [
            add(tr("Ne&xt candidate"), tr("Choose the one to the right"), "Right", lambda: self.card.step(1)),
            add(
                tr("&Previous candidate"),
                tr("Choose the one to the left"),
                "Left",
                lambda: self.card.step(-1),
            ),
        ]
        tip = tr("Judge rows drawn at random, to measure the wrong and missed links")
        self.check = add(tr("&Check a random sample"), tip, "C", lambda: self._list_these(Listed.SAMPLE))
        tip = tr("Draw other rows. The report still gives the earlier sample")
        self.again = add(tr("Start a ne&w sample"), tip, "Shift+C", self._start_again)
        tip = tr("Save the two files as one table")
        self.save = add(tr("Export the &joined table…"), tip, "T", lambda: self.export_wanted.emit("joined"))
        find = add(tr("&Find"), tr("Search the names"), QKeySequence.StandardKey.Find, self.search.setFocus)
        self.actions_for_menu: list[QAction | None] = [self.same, self.different, self.none, self.unsure]
        self.actions_for_menu += [None, *steps, None, self.check, self.again, self.save, None, find]
        self._lay_out()
        self.which.activated.connect(self.table.setFocus)
        self.which.currentIndexChanged.connect(lambda: self._list(0))
        self.search.textChanged.connect(lambda: self._list(0))
        self.search.returnPressed.connect(self.table.setFocus)
        self.table.selectionModel().selectionChanged.connect(self._show_row)
        self.card.chosen_changed.connect(self._enable)
        for jobs in (self.jobs, self.card.jobs):
            jobs.failed.connect(document.jobs.failed)
        document.changed.connect(self._refresh)
        document.linked.connect(self._show_row)
        self.setFocusProxy(self.table)
        self._enable()

    @property
    def mention(self) -> int | None:
        return int(self.rows.mentions[rows[0]]) if (rows := selected_rows(self.table)) else None

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _lay_out(self) -> None:
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        header, letter = self.table.horizontalHeader(), self.fontMetrics().averageCharWidth()
        header.setStretchLastSection(False)
        for column in (1, 2):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(0, 10 * letter)
        header.resizeSection(3, 12 * letter)
        top, buttons = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.which)
        top.addWidget(self.search, 1)
        for command, icon in (
            (self.same, "same"),
            (self.different, "different"),
            (self.none, ""),
            (self.unsure, "unsure"),
        ):
            buttons.addWidget(
                button_for(
                    command,
                    f"{command.text().replace('&', '')} ({command.shortcut().toString()})",
                    icon,
                    primary=command is self.same,
                )
            )
        buttons.addStretch()
        buttons.addWidget(button_for(self.check, self.tr("Check a sample")))
        left, right = QVBoxLayout(), QVBoxLayout()
        left.addLayout(top)
        left.addWidget(self.table, 1)
        left.addWidget(self.count)
        right.addWidget(self.card, 1)
        right.addLayout(buttons)
        across = QSplitter(childrenCollapsible=False, handleWidth=look.MARGIN)
        for layout in (left, right):
            layout.setContentsMargins(0, 0, 0, 0)
            across.addWidget(side := QWidget())
            side.setLayout(layout)
        across.setSizes([460, 800])
        self.splitters = {"across": across}
        QVBoxLayout(self).addWidget(across)

    @property
    def _links(self) -> RowLinks:
        assert self._state and self._state.row_links
        return self._state.row_links

    def _refresh(self) -> None:
        state, before = self._document.state, self._state
        if not self.isVisible() or state is before or state.row_links is None:
            return
        if before is None or state.catalogue is not before.catalogue:
            before, self.card.folded = None, []
            self.jobs.start(
                lambda progress: fold_all(state.catalogue.mentions.spellings), self._take_spellings
            )
        at, wanted = next(iter(selected_rows(self.table)), 0), self.mention
        undone = state.mention_undone_since(before) if before else None
        self._state, onward, self._onward = state, self._onward, False
        self._list(at, (wanted if undone is None else undone) if before else None, onward)
        linked = int(self._links.linked.sum())
        words = self.tr("{0:,} of {1:,} rows linked · {2:,} confirmed")
        self.status_widget.setText(
            words.format(linked, state.catalogue.batches[0].sheet.row_count, int(self._links.confirmed.sum()))
        )

    def _take_spellings(self, folded: list[str]) -> None:
        self.card.folded = folded
        if self.search.text():
            self._list(0)

    def _list_these(self, which: Listed) -> None:
        self.which.setCurrentIndex(self.which.findData(which.value))
        self.table.setFocus()

    def _list(self, at: int, wanted: int | None = None, onward: bool = False) -> None:
        """It stays on `wanted` if that is listed, or goes `onward` from it. Else it keeps its place."""
        if (state := self._state) is None:
            return
        which, links = Listed(self.which.currentData()), self._links
        self._sample = Sample.of(state, Unit.ROW) if which is Listed.SAMPLE else None
        mentions: Ints
        if self._sample:
            mentions = self._sample.upcoming(1)
        else:
            mentions = rows_listed(links, state.rulings, which)
            mentions = with_words(
                mentions, state.catalogue.mentions.spelling, self.card.folded, self.search.text()
            )
        self.search.setEnabled(self._sample is None)
        self.rows.show(links, mentions, self._sample is not None)
        for found in np.flatnonzero(mentions == wanted).tolist():
            at = found + onward
        self.table.selectRow(min(at, len(mentions) - 1))
        self.count.setText(self._rates(self._sample) if self._sample else f"{counted(len(mentions), 'row')}.")
        self._show_row()

    def _rates(self, sample: Sample) -> str:
        if not sample.judged:
            return self.tr("Judge rows drawn at random; about 100 give a useful rate. This changes no link.")
        rates = (f"{each.heading}: {sample.rate(verdict)}" for verdict, each in sample.findings.items())
        return "\n".join(
            (self.tr("Of {0} judged:").format(counted(sample.judged, "row")), *rates, sample.narrowing)
        )

    def _show_row(self) -> None:
        if self._state and (mention := self.mention) is not None:
            self.card.show_row(self._state, self._links, mention, self._sample is not None)
        elif self.search.text() and not self._sample:
            self.card.show_nothing(
                self.tr("No row is shown"), self.tr("Search for fewer words, or in all rows.")
            )
        else:
            said = self.tr("Choose another list, check a random sample, or export the joined table.")
            self.card.show_nothing(self.tr("No row is left in this list"), said)

    def _enable(self) -> None:
        shown, chosen = self.mention is not None, self.card.chosen is not None
        self.same.setEnabled(chosen)
        self.different.setEnabled(chosen and not self._sample)
        self.none.setEnabled(shown)
        self.unsure.setEnabled(shown)
        self.check.setEnabled(not self._sample)
        self.again.setEnabled(bool(self._sample and self._sample.checks))

    def _answer(self, truth: int | None) -> None:
        """`truth` is a mention of the second file, NO_LINK, or None for unsure."""
        state, mention = self._state, self.mention
        if state is None or state is not self._document.state or mention is None:
            return
        decision: Decision | None
        if self._sample:
            decision = deciding.check(self._sample, self._links, mention, truth)
        elif truth is None:
            decision = deciding.put_aside(state, mention)
        elif truth == NO_LINK:
            decision = deciding.leave_unlinked(state, self._links, mention)
        else:
            decision = deciding.link(state, self._links, mention, truth)
        self._onward = True
        if decision is None:
            self._list(0, mention, onward=True)
        if decision is None or not self._document.decide(decision):
            self._onward = False

    def _same(self) -> None:
        if (other := self.card.chosen) is not None:
            self._answer(other)

    def _none(self) -> None:
        self._answer(NO_LINK)

    def _unsure(self) -> None:
        self._answer(None)

    def _different(self) -> None:
        mention, other = self.mention, self.card.chosen
        if self._state is self._document.state and mention is not None and other is not None:
            self._document.decide(deciding.turn_down(self._document.state, mention, other))

    def _start_again(self) -> None:
        if self._sample:
            self._document.decide(self._sample.start_again())
