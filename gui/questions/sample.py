"""Check a sample: the user judges random rows, and is shown no chance that could sway them."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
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
from namefold.core.review.questions.checking import MOST_SHOWN, Surroundings, mend, mistakes_left
from namefold.core.review.questions.portrait import portrait
from namefold.core.review.questions.sample import Sample, Verdict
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
    """`mention` is the row that is up, and `offered` the groups that it may have missed."""

    def __init__(self, document: Document, asking: Asking, parent: QWidget) -> None:
        super().__init__(parent)
        tr = self.tr
        self.setWindowTitle(tr("Check a sample"))
        self._document, self._asking, self._wording = document, asking, Wording(self)
        self.jobs = Jobs(self)
        self._around: Surroundings | None = None
        self.mention: int | None = None
        self.offered: list[int] = []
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

        tip = tr("The row is in its own name's group, and no larger group is that name")
        self.right = add(tr("Right"), tip, "S", partial(self._judge, Verdict.RIGHT))
        tip = tr("The row does not name the same as its group")
        self.merged = add(tr("Wrong group"), tip, "D", partial(self._judge, Verdict.WRONG_MERGE))
        self.unsure = add(
            tr("Unsure"), tr("Leave the row out of the rates"), "U", partial(self._judge, Verdict.UNSURE)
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
        for each, icon in ((self.right, "same"), (self.merged, "different"), (self.unsure, "unsure")):
            verdicts.addWidget(button_for(each, f"{each.text()}  ({each.shortcut().toString()})", icon))
        verdicts.addWidget(button_for(self.back, self.back.text(), "undo"))
        verdicts.addStretch()
        for each in (self.mend, self.again):
            verdicts.addWidget(button_for(each, each.text()))
        verdicts.addWidget(close := look.button(tr("Close"), tr("You can carry on later")))
        close.clicked.connect(self.reject)
        foot.addWidget(self.rates, 1)
        foot.addWidget(self.narrowing, 1)
        layout = QVBoxLayout(self)
        layout.addWidget(self.prompt)
        layout.addLayout(cards, 1)
        for row in (asked, groups, verdicts, foot):
            layout.addLayout(row)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _follow(self) -> None:
        tr, state = self.tr, self._document.state
        sample = Sample.of(state)
        ready = self._around is not None and state.linked and self._around.serve(state)
        if not ready:
            self.jobs.start(partial(_surroundings, state), self._take)
        self.mention = next(iter(sample.upcoming(1).tolist()), None) if ready else None
        self._show_rates(sample)
        standing = self._document.history.standing
        self.back.setEnabled(bool(standing) and standing[-1].verb in ("check", "new sample"))
        self.mend.setEnabled(ready and bool(mistakes_left(sample)))
        self.again.setEnabled(bool(sample.checks))
        self.search.clear()
        self._offer()
        for each in (self.right, self.merged, self.unsure):
            each.setEnabled(self.mention is not None)
        for card in self.cards:
            card.setEnabled(self.mention is not None)
        if self.mention is None:
            self.prompt.setText(tr("Every row has been checked.") if ready else tr("Drawing rows at random…"))
        else:
            self._show_row(state, self.mention, len(sample.checks) + 1)

    def _take(self, around: Surroundings) -> None:
        self._around = around
        self._follow()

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
        if around and mention is not None:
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

    def _show_rates(self, sample: Sample) -> None:
        tr = self.tr
        if not sample.judged:
            self.rates.setText(tr("Wrong merges: none judged yet\nMissed variants: none judged yet"))
            self.narrowing.setText(
                tr("About 200 rows give rates that are worth citing. The report will have them.")
            )
            return
        rates = [sample.rate(verdict) for verdict in (Verdict.WRONG_MERGE, Verdict.MISSED_VARIANT)]
        text = tr("Wrong merges: {0.found:,} of {2:,}, {0}\nMissed variants: {1.found:,} of {2:,}, {1}")
        self.rates.setText(text.format(*rates, sample.judged))
        outdated = tr("The groups have changed since this sample began, as the report will say.")
        self.narrowing.setText(f"{sample.narrowing}\n{outdated}" if sample.outdated else sample.narrowing)

    def _judge(self, verdict: Verdict, offered: int = 0) -> None:
        mention, estimate = self.mention, self._asking.estimate
        if mention is None or not self._around or not self._document.up_to_date:
            return
        other = None
        if verdict is Verdict.MISSED_VARIANT:
            other = int(self._around.typical[self.offered[offered]])
        elif verdict is Verdict.WRONG_MERGE:
            other = self._standing_for(mention)
        foreseen = estimate.foreseen / estimate.rows if estimate else None
        self.setFocus()
        self._document.decide(Sample.of(self._document.state).check(mention, verdict, other, foreseen))

    def _mend(self) -> None:
        sample = Sample.of(self._document.state)
        self._document.decide_in_bulk(lambda progress: mend(sample))

    def _start_again(self) -> None:
        self._document.decide(Sample.of(self._document.state).start_again())


def _surroundings(state: State, progress: Progress) -> Surroundings:
    state.stages.weights(progress)
    with one_step(progress, "Drawing a sample", 0.9):
        return Surroundings(state)
