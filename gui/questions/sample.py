"""Check a sample: the user judges random rows, people or links, with no chance to sway them."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from namefold.core.base.progress import Progress, one_step
from namefold.core.network.editions import records_of
from namefold.core.network.links import Network, Scope, find_network
from namefold.core.review.questions.checking import MOST_SHOWN, Surroundings, mend, mistakes_left
from namefold.core.review.questions.portrait import portrait
from namefold.core.review.questions.sample import Sample, Unit, Verdict
from namefold.core.review.standing import standings
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.wording import Wording
from namefold.gui.questions.asking import Asking
from namefold.gui.questions.card import Card, shared_span
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs


class SampleDialog(QDialog):
    """`mention` is of what is up, `partner` of a link's other end. It may have missed one of `offered`."""

    def __init__(self, document: Document, asking: Asking, parent: QWidget) -> None:
        super().__init__(parent)
        tr = self.tr
        self.setWindowTitle(tr("Check a sample"))
        self._document, self._asking, self._wording = document, asking, Wording(self)
        self.jobs = Jobs(self)
        self._around: Surroundings | None = None
        self.mention: int | None = None
        self.partner: int | None = None
        self.offered: list[int] = []
        self._network: Network | None = None
        self.units, state = QComboBox(), document.state
        self.units.setAccessibleName(tr("What to draw"))
        self.units.setToolTip(tr("Draw what your article counts. Each has its own sample and rates"))
        self.units.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for unit, text, useful in (
            (Unit.MENTION, tr("Draw rows"), True),
            (Unit.PERSON, tr("Draw people"), state.results.person.any()),
            (Unit.LINK, tr("Draw links"), state.catalogue.evidence.record is not None),
        ):
            if useful:
                self.units.addItem(text, unit.value)
        self.units.currentIndexChanged.connect(self._follow)
        self.prompt = look.plain_label(role="heading")
        self.cards = Card(), Card()
        self.search = QLineEdit(placeholderText=tr("Search for another (/)"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the larger groups"))
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.rates, self.narrowing = look.plain_label(), look.plain_label(role="muted", wrap=True)
        self._make_actions()
        self._lay_out()
        self.search.textChanged.connect(self._offer)
        self.search.returnPressed.connect(self.setFocus)
        self.jobs.failed.connect(document.jobs.failed)
        self.finished.connect(self.jobs.abandon)
        document.changed.connect(self._follow)
        self.resize(parent.window().size().boundedTo(look.WINDOW_SIZE) * 0.88)
        self.setFocus()
        self._follow()

    def _make_actions(self) -> None:
        tr = self.tr

        def add(text: str, tip: str, key: str, run: Callable[[], object]) -> QAction:
            self.addAction(made := action(self, text, tip, key, run))
            made.setAutoRepeat(False)
            return made

        tip = tr("Nothing is wrong with it, and no larger group is the same")
        self.right = add(tr("Right"), tip, "S", partial(self._judge, Verdict.RIGHT))
        tip = tr("It holds, or is held with, someone or something else")
        self.merged = add(tr("Wrong group"), tip, "D", partial(self._judge, Verdict.WRONG_MERGE))
        tip = tr("The imprint does not say this: Namefold misread it")
        self.misread = add(tr("Misread"), tip, "M", partial(self._judge, Verdict.MISREAD))
        self.unsure = add(
            tr("Unsure"), tr("Leave it out of the rates"), "U", partial(self._judge, Verdict.UNSURE)
        )
        self.missed = [
            add("", "", str(at + 1), partial(self._judge, Verdict.MISSED_VARIANT, at))
            for at in range(MOST_SHOWN)
        ]
        self.back = add(tr("Back"), tr("Take back the last judgement"), "Ctrl+Z", self._document.undo)
        add("", "", "/", self.search.setFocus)
        tip = tr(
            "Correct the rows that you found wrong. The rates stay those of the groups as you checked them"
        )
        self.mend = add(tr("Mend what was found"), tip, "Ctrl+M", self._mend)
        tip = tr("Set these judgements aside, and draw other rows from the groups as they are now")
        self.again = add(tr("Start a new sample"), tip, "Ctrl+N", self._start_again)

    def _lay_out(self) -> None:
        tr = self.tr
        cards, asked, groups, verdicts, foot = (
            QHBoxLayout(),
            QHBoxLayout(),
            QGridLayout(),
            QHBoxLayout(),
            QHBoxLayout(),
        )
        for card in self.cards:
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            cards.addWidget(card, 1)
        self._others = look.plain_label(role="heading")
        asked.addWidget(self._others, 2)
        asked.addWidget(self.search, 1)
        self._groups = [button_for(each, "") for each in self.missed]
        for at, button in enumerate(self._groups):
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            policy.setRetainSizeWhenHidden(True)
            button.setSizePolicy(policy)
            button.setStyleSheet("text-align: left")
            groups.addWidget(button, *divmod(at, 4))
        icons = {self.right: "same", self.merged: "different", self.misread: "warning", self.unsure: "unsure"}
        self._verdicts = {
            each: button_for(each, f"{each.text()} ({each.shortcut().toString()})", icon)
            for each, icon in icons.items()
        }
        for button in self._verdicts.values():
            verdicts.addWidget(button)
        verdicts.addWidget(button_for(self.back, self.back.text(), "undo"))
        verdicts.addStretch()
        for each in (self.mend, self.again):
            verdicts.addWidget(button_for(each, each.text()))
        verdicts.addWidget(close := look.button(tr("Close"), tr("You can carry on later")))
        close.clicked.connect(self.reject)
        foot.addWidget(self.rates, 1)
        foot.addWidget(self.narrowing, 1)
        layout = QVBoxLayout(self)
        top = QHBoxLayout()
        top.addWidget(self.prompt, 1)
        top.addWidget(self.units)
        layout.addLayout(top)
        layout.addLayout(cards, 1)
        for row in (asked, groups, verdicts, foot):
            layout.addLayout(row)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def unit(self) -> Unit:
        return Unit(self.units.currentData())

    @property
    def _sample(self) -> Sample:
        links = np.c_[self._network.a, self._network.b] if self._network else None
        return Sample.of(self._document.state, self.unit, links)

    def _follow(self) -> None:
        tr, state, unit = self.tr, self._document.state, self.unit
        ready = self._around is not None and state.linked and self._around.serve(state)
        ready &= self._network is not None or unit is not Unit.LINK
        if not ready:
            self._network = None
            self.jobs.start(partial(_prepared, state, unit), self._take)
        sample = self._sample
        drawn = sample.upcoming(1).ravel().tolist() if ready else []
        self.mention, self.partner = [*drawn, None, None][:2]
        self._show_rates(sample if ready else None)
        standing = self._document.history.standing
        self.back.setEnabled(bool(standing) and standing[-1].verb in ("check", "new sample"))
        self.mend.setEnabled(ready and bool(mistakes_left(sample)))
        self.again.setEnabled(bool(sample.checks))
        self.search.clear()
        self._offer()
        for each in (self.right, self.merged, self.unsure, *self.cards):
            each.setEnabled(self.mention is not None)
        self.misread.setEnabled(self.mention is not None and Verdict.MISREAD in sample.findings)
        self._verdicts[self.misread].setVisible(Verdict.MISREAD in sample.findings)
        wrong = {Unit.PERSON: tr("More than one"), Unit.LINK: tr("Wrong person")}.get(unit, tr("Wrong group"))
        self._verdicts[self.merged].setText(f"{wrong} ({self.merged.shortcut().toString()})")
        self.cards[1].setVisible(unit is not Unit.PERSON)
        for part in (self._others, self.search):
            part.setVisible(unit is not Unit.LINK)
        if self.mention is None:
            self.prompt.setText(tr("All have been checked.") if ready else tr("Drawing at random…"))
        else:
            show = {Unit.MENTION: self._show_row, Unit.PERSON: self._show_person, Unit.LINK: self._show_link}[
                unit
            ]
            show(state, self.mention, len(sample.checks) + 1)

    def _take(self, prepared: tuple[Surroundings, Network | None]) -> None:
        self._around, self._network = prepared
        self._follow()

    def _show_person(self, state: State, mention: int, number: int) -> None:
        assert self._around
        group = state.groups.of_mention[mention]
        whole = state.groups.mentions_of(group)
        person = portrait(state, whole, int(self._around.typical[group]), whole[:0])
        self.cards[0].show_side(person, self.tr("drawn at random"), (), shared_span(person))
        self.merged.setEnabled(len(whole) > 1)
        self.prompt.setText(self.tr("No. {0:,}: is this one person, and counted only once?").format(number))

    def _show_link(self, state: State, mention: int, number: int) -> None:
        """Each side's first row is one that they share."""
        network, groups, record = self._network, state.groups, records_of(state.catalogue)
        assert network and self.partner is not None
        a, b = groups.of_mention[[mention, self.partner]].tolist()
        link = int(np.flatnonzero((network.a == a) & (network.b == b))[0])
        ours, theirs, shared = groups.mentions_of(a), groups.mentions_of(b), int(network.books(link)[0])
        sides = (
            portrait(state, ours, shared, theirs),
            portrait(state, theirs, int(theirs[record[theirs] == record[shared]][0]), ours),
        )
        for card, side, group in zip(self.cards, sides, (a, b), strict=True):
            card.show_side(
                side, self.tr("the group “{0}”").format(one_line(groups.name(group))), (), shared_span(*sides)
            )
        prompt = self.tr("No. {0:,}: are these two the people whom row {1} names together?")
        self.prompt.setText(prompt.format(number, state.catalogue.row_number(shared)))

    def _show_row(self, state: State, mention: int, number: int) -> None:
        assert self._around
        tr, group = self.tr, state.groups.of_mention[mention]
        row, whole = np.array([mention]), state.groups.mentions_of(group)
        # The row is held against the rest, so that it cannot vouch for itself.
        rest = whole[whole != mention] if len(whole) > 1 else whole
        ours, theirs = (
            portrait(state, row, mention, rest),
            portrait(state, rest, self._standing_for(mention), row),
        )
        alone = len(whole) == 1
        what = (
            tr("it stands alone")
            if alone
            else tr("the rest of the group “{0}”").format(one_line(state.groups.name(group)))
        )
        self.cards[0].show_side(ours, tr("drawn at random"), (), shared_span(ours, theirs))
        self.cards[1].show_side(theirs, what, (), shared_span(ours, theirs))
        self.merged.setEnabled(not alone)
        self.prompt.setText(tr("No. {0:,}: is the row on the left in the right group?").format(number))

    def _standing_for(self, mention: int) -> int:
        """The typical mention of the rest of this one's group."""
        assert self._around
        groups = self._document.state.groups
        typical = int(self._around.typical[groups.of_mention[mention]])
        if typical != mention:
            return typical
        spelling, whole = groups.mentions.spelling, groups.mentions_of(groups.of_mention[mention])
        return int(min(whole.tolist(), key=lambda m: (m == mention, spelling[m] != spelling[mention])))

    def _offer(self) -> None:
        around, mention, text = self._around, self.mention, self.search.text()
        self.offered = []
        if around and mention is not None and self.unit is not Unit.LINK:
            self.offered = around.search(mention, text) if text.strip() else around.look_alikes(mention)
        some = self.tr(
            "If its group is the same as one of these larger ones, choose that: it is a missed variant."
        )
        self._others.setText(some if self.offered else self.tr("No larger group looks like it."))
        groups = self._document.state.groups
        for at, (each, button) in enumerate(zip(self.missed, self._groups, strict=True)):
            each.setEnabled(at < len(self.offered))
            button.setVisible(at < len(self.offered))
            if at < len(self.offered):
                name, size = groups.name(self.offered[at]), self._wording.size(groups, self.offered[at])
                button.setText(f"{at + 1}  {one_line(name, 34).replace('&', '&&')}\n     {size}")
                button.setToolTip(look.plain_tip(name))

    def _show_rates(self, sample: Sample | None) -> None:
        tr = self.tr
        if sample is None or not sample.judged:
            self.rates.setText(tr("None judged yet"))
            self.narrowing.setText(
                tr("About 200 give rates that are worth citing. The report will have them.")
            )
            return
        line, findings = tr("{0}: {1.found:,} of {2:,}, {1}"), sample.findings.items()
        self.rates.setText(
            "\n".join(
                line.format(each.heading, sample.rate(verdict), sample.judged) for verdict, each in findings
            )
        )
        outdated = tr("The groups have changed since this sample began, as the report will say.")
        self.narrowing.setText(f"{sample.narrowing}\n{outdated}" if sample.outdated else sample.narrowing)

    def _judge(self, verdict: Verdict, offered: int = 0) -> None:
        mention, estimate = self.mention, self._asking.estimate
        if mention is None or not self._around or not self._document.up_to_date:
            return
        other = self.partner
        if verdict is Verdict.MISSED_VARIANT:
            other = int(self._around.typical[self.offered[offered]])
        elif verdict is Verdict.WRONG_MERGE and self.unit is Unit.MENTION:
            other = self._standing_for(mention)
        foreseen = estimate.foreseen / estimate.rows if estimate else None
        self.setFocus()
        self._document.decide(self._sample.check(mention, verdict, other, foreseen))

    def _mend(self) -> None:
        sample = self._sample
        self._document.decide_in_bulk(lambda progress: mend(sample))

    def _start_again(self) -> None:
        self._document.decide(self._sample.start_again())


def _prepared(state: State, unit: Unit, progress: Progress) -> tuple[Surroundings, Network | None]:
    """The links are those between placed people, which is what an article counts."""
    state.stages.judge(progress)
    with one_step(progress, "Drawing a sample", 0.9):
        standings(state)
        return Surroundings(state), find_network(
            state, Scope(unresolved=False)
        ) if unit is Unit.LINK else None
