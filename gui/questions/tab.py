"""The Questions tab: one question at a time, each answered with one key."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QVBoxLayout, QWidget

from namefold.core.review.decisions import Decision
from namefold.core.review.families.finding import has_families
from namefold.core.review.questions import following
from namefold.core.review.questions.estimate import AHEAD, roughly
from namefold.core.review.questions.outlook import Outlook
from namefold.core.review.questions.question import MOST_OPTIONS, Answer, Ask, Question
from namefold.core.review.state import State
from namefold.gui.questions.asking import Asking
from namefold.gui.questions.handing import Handing
from namefold.gui.questions.sample import SampleDialog
from namefold.gui.questions.tally import AnswerTally
from namefold.gui.questions.view import QuestionView
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
from namefold.gui.widgets.proposal import ProposalDialog
from namefold.gui.work.document import Document


class QuestionsTab(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.asking, self.handing = document, Asking(document, self), Handing(document, self)
        self.view, self.option = QuestionView(), 0
        self.empty = look.plain_label(role="muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.advice = look.ElidedLabel()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._make_actions()
        self.status_widget = AnswerTally(self.check, self)
        self._lay_out()
        self.view.options.currentRowChanged.connect(self._show_option)
        self.view.options.itemChanged.connect(self._name_buttons)
        for card in self.view.cards:
            line = card.timeline.split
            line.sigPositionChangeFinished.connect(lambda line: self.asking.cut_at(round(line.value() + 0.5)))
        self.asking.moved_on.connect(self._show_question)
        self.asking.foreseen.connect(self._prepare)
        self.asking.estimated.connect(self._show_estimate)
        self.asking.jobs.busy_changed.connect(self._show_empty)
        self._show_question()

    def showEvent(self, event: QShowEvent) -> None:
        self.asking.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.asking.set_active(False)

    def _make_actions(self) -> None:
        tr, add = self.tr, partial(action, self)
        self.same = add(
            tr("&Same"), tr("The two sides are one"), "S", partial(self._answer, Answer.SAME), "same"
        )
        tip = tr("The two sides are not one")
        self.different = add(tr("&Different"), tip, "D", partial(self._answer, Answer.DIFFERENT), "different")
        tip = tr("Change nothing, and do not ask again")
        self.unsure = add(tr("&Unsure"), tip, "U", partial(self._answer, Answer.UNSURE), "unsure")
        tip = tr("The left side names nobody, as “the author” does")
        self.nameless = add(tr("Left is &not a name"), tip, "N", partial(self._not_a_name, False), "remove")
        tip = tr("The right side names nobody")
        self.other_nameless = add(
            tr("Right is not a na&me"), tip, "M", partial(self._not_a_name, True), "remove"
        )
        tip = tr("The left side is itself more than one. Divide it first")
        self.mixed = add(tr("Left is a mi&xture"), tip, "X", partial(self._answer, Answer.MIXTURE), "split")
        tip = tr("The right side is itself more than one. Divide it first")
        self.other_mixed = add(
            tr("Right is a mixture"), tip, "Y", partial(self._answer, Answer.OTHER_MIXTURE), "split"
        )
        tip = tr("Compare with this option")
        self._options = [
            add(
                tr("Option &{0}").format(at + 1),
                tip,
                str(at + 1),
                partial(self.view.options.setCurrentRow, at),
            )
            for at in range(MOST_OPTIONS)
        ]
        tip = tr("Say whether the part that is shown belongs")
        self.tick = add(tr("&Tick or untick the part"), tip, "T", self.view.options.toggle)
        self._cuts = [
            add(text, tr("Move the year between the two people"), key, partial(self._move_cut, step))
            for text, key, step in ((tr("Cut earlier"), ",", -1), (tr("Cut later"), ".", 1))
        ]
        tip = tr("See everyone with this surname on one timeline")
        self.family = add(tr("Show the &family"), tip, "F", partial(self._visit, "families"))
        tip = tr("See what your answers suggest for groups that you were not asked about")
        self.follow = add(tr("What the answers su&ggest…"), tip, "G", self._offer)
        self.visit = add(
            tr("Show &both in Names"), tr("See every spelling and row"), "B", partial(self._visit, "names")
        )
        tip = tr("Judge random rows, for error rates that you can cite")
        self.check = add(tr("&Check a sample…"), tip, "C", self._check)
        tip = tr("Write questions to a spreadsheet, for someone else to answer")
        self.export = add(tr("&Export questions…"), tip, "E", self.handing.ask_to_export, "export")
        tip = tr("Take the answers from such a spreadsheet")
        self.take = add(tr("&Import answers…"), tip, "I", self.handing.ask_to_import, "open")
        self._answers = [
            self.same,
            self.different,
            self.unsure,
            self.mixed,
            self.other_mixed,
            self.nameless,
            self.other_nameless,
        ]
        for each in self._answers:
            each.setAutoRepeat(False)
        self.actions_for_menu: list[QAction | None] = [
            *self._answers, None, *self._options, self.tick, *self._cuts, None,
            self.visit, self.family, None, self.follow, self.check, self.export, self.take,
        ]  # fmt: skip

    def _lay_out(self) -> None:
        tr = self.tr
        icons = {self.same: "same", self.different: "different", self.unsure: "unsure"}
        self._buttons = {each: button_for(each, "", icon) for each, icon in icons.items()}
        sides = [
            button_for(each, f"{text} ({each.shortcut().toString()})")
            for each, text in (
                (self.mixed, tr("A mixture")),
                (self.nameless, tr("Not a name")),
                (self.other_mixed, tr("A mixture")),
                (self.other_nameless, tr("Not a name")),
            )
        ]
        for card, buttons in zip(self.view.cards, (sides[:2], sides[2:]), strict=True):
            card.add_buttons(buttons)
        self._to_family, self._follow = (
            button_for(self.family, tr("Show the family")),
            button_for(self.follow, ""),
        )
        visits = [self._to_family, button_for(self.visit, tr("Show in Names"))]
        others = [
            self._follow,
            button_for(self.export, tr("Export questions…")),
            button_for(self.take, tr("Import answers…")),
        ]
        self._pages = QStackedLayout()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self.view)
        answers, foot = QHBoxLayout(), QHBoxLayout()
        for button in self._buttons.values():
            button.setMinimumWidth(190)
            answers.addWidget(button)
        answers.addStretch()
        foot.addWidget(self.advice, 1)
        for row, buttons in ((answers, visits), (foot, others)):
            for button in buttons:
                row.addWidget(button)
        for button in (*self._buttons.values(), *sides, *visits, *others):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(look.MARGIN, 4, look.MARGIN, look.SPACING)
        layout.addLayout(self._pages, 1)
        layout.addLayout(answers)
        layout.addLayout(foot)
        self._show_estimate()

    def _show_question(self) -> None:
        question, outlook = self.asking.question, self.asking.outlook
        ask, count = (question.ask, len(question.options)) if question else (None, 0)
        several, families = count > 1 and ask is not Ask.FAMILY, has_families(self.document.state)
        for each in (self.same, self.different, self.unsure, self.visit):
            each.setEnabled(question is not None)
        self.family.setEnabled(families and question is not None)
        self._to_family.setVisible(families)
        self.nameless.setEnabled(ask not in (None, Ask.FAMILY))
        self.other_nameless.setEnabled(ask in (Ask.PAIR, Ask.PART, Ask.INITIAL))
        self.tick.setEnabled(several and ask is Ask.PART)
        for each in self._cuts:
            each.setEnabled(ask is Ask.NAMESAKES)
        for at, each in enumerate(self._options):
            each.setEnabled(several and at < count)
        self._pages.setCurrentWidget(self.view if question else self.empty)
        self._show_empty()
        if question and outlook:
            self.view.options.show_options(outlook.state, question)
        self._show_option(0)

    def _show_option(self, option: int) -> None:
        question, outlook, self.option = self.asking.question, self.asking.outlook, max(option, 0)
        if question and outlook:
            self.view.show_question(outlook.state, question, self.option)
        for each, side in ((self.mixed, 0), (self.other_mixed, 1)):
            each.setEnabled(bool(question and question.may_be_mixed(self.option)[side]))
        self._name_buttons()

    def _name_buttons(self) -> None:
        tr, question = self.tr, self.asking.question
        words = {
            Ask.NAMESAKES: (tr("One person"), tr("Two people")),
            Ask.INITIAL: (tr("Same"), tr("Someone else")),
            Ask.ENTRY: (tr("Same"), tr("Not in the list")),
            Ask.FAMILY: (tr("Right"), tr("Sort it out"), tr("Ask pair by pair")),
        }.get(question.ask if question else Ask.PAIR, (tr("Same"), tr("Different")))
        if self.tick.isEnabled():
            words = (
                tr("Only the ticked belong") if self.view.options.out else tr("All belong"),
                tr("None belongs"),
            )
        for (each, button), text in zip(self._buttons.items(), (*words, tr("Unsure")), strict=False):
            button.setText(f"{text} ({each.shortcut().toString()})")

    def _prepare(self, question: Question) -> None:
        assert self.asking.outlook
        state = self.asking.outlook.state
        if question.ask is Ask.FAMILY:
            for person in question.options:
                self.view.lanes.note(state, int(state.groups.of_mention[person.mentions[0]]))
        else:
            self.view.prepare(state, question)

    def _show_empty(self) -> None:
        choosing = self.asking.outlook is None or self.asking.jobs.busy
        done = self.tr(
            "Namefold has nothing more to ask.\nCheck a sample for an error rate to cite, or export."
        )
        self.empty.setText(self.tr("Choosing the questions that would mend the most…") if choosing else done)

    def _show_estimate(self) -> None:
        tr, estimate, outlook = self.tr, self.asking.estimate, self.asking.outlook
        self.status_widget.show_estimate(len(outlook.answered) if outlook else 0, estimate)
        suggested = self.asking.suggested if estimate else 0
        self.follow.setEnabled(suggested > 0)
        self._follow.setVisible(suggested > 0)
        self._follow.setText(tr("Your answers suggest more changes: {0:,}…").format(suggested))
        if estimate is None or self.asking.question is None:
            self.advice.say("")
            return
        rows = roughly(estimate.mendable)
        mend = (
            tr("The next {0} answers should mend about {1:,} rows.")
            if rows > 1
            else tr("The next {0} answers should mend a row at most.")
        )
        stop = tr("You may stop here: more answers would mend little.")
        self.advice.say(
            f"{stop} {mend}".format(AHEAD, rows) if estimate.may_stop else mend.format(AHEAD, rows)
        )
        font = self.advice.font()
        font.setBold(estimate.may_stop)
        self.advice.setFont(font)

    def _answer(self, said: Answer) -> None:
        question = self.asking.question
        if question and question.ask is Ask.FAMILY and said is Answer.DIFFERENT:
            self._visit("families")
        else:
            self.asking.answer(said, self.option, self.view.options.out)

    def _move_cut(self, step: int) -> None:
        """To the next year that has rows."""
        if question := self.asking.question:
            year = self.document.state.catalogue.mentions.year
            years = np.unique(year[np.r_[question.mentions, question.other.mentions]])
            at = np.searchsorted(years, self.view.cards[0].timeline.split.value()) + step
            self.asking.cut_at(int(years[np.clip(at, 0, len(years) - 1)]))

    def _offer(self) -> None:
        assert self.asking.outlook
        survey = self.asking.outlook.survey

        def make(state: State) -> Decision | None:
            return following.follow(Outlook(survey, state)) if survey.serves(state) else None

        sentence = self.tr("Your answers went against Namefold's guesses in pairs that are like these.")
        look.open_dialog(
            ProposalDialog(self.document, self.tr("What your answers suggest"), sentence, make, self)
        )

    def _not_a_name(self, right: bool) -> None:
        if question := self.asking.question:
            self.asking.not_a_name(question.options[self.option].mentions if right else question.mentions)

    def _visit(self, tab: str) -> None:
        if question := self.asking.question:
            both = question.typical, question.options[self.option].typical
            self.document.show_in(tab, [mention for mention in both if mention is not None])

    def _check(self) -> None:
        self.asking.catch_up()
        look.open_dialog(SampleDialog(self.document, self.asking, self))
