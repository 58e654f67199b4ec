"""The Questions tab: one question at a time, each answered with one key."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedLayout, QVBoxLayout, QWidget

from namefold.core.review.questions.estimate import AHEAD, roughly
from namefold.core.review.questions.question import Answer, Ask, Question
from namefold.gui.questions.asking import Asking
from namefold.gui.questions.handing import Handing
from namefold.gui.questions.sample import SampleDialog
from namefold.gui.questions.tally import AnswerTally
from namefold.gui.questions.view import QuestionView
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action, button_for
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
        self.view.option_wanted.connect(self._show_option)
        self.asking.moved_on.connect(self._show_option)
        self.asking.foreseen.connect(self._prepare)
        self.asking.estimated.connect(self._show_estimate)
        self.asking.jobs.busy_changed.connect(self._show_empty)
        self._show_option()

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
        self._options = [
            add(
                tr("Option &{0}").format(at + 1),
                tr("Compare with this option"),
                str(at + 1),
                partial(self._show_option, at),
            )
            for at in range(len(self.view.options))
        ]
        self.visit = add(tr("Show &both in Names"), tr("See every spelling and row"), "B", self._visit)
        tip = tr("NameModel random rows, for error rates that you can cite")
        self.check = add(tr("&Check a sample…"), tip, "C", self._check)
        tip = tr("Write questions to a spreadsheet, for someone else to answer")
        self.export = add(tr("&Export questions…"), tip, "E", self.handing.ask_to_export, "export")
        tip = tr("Take the answers from such a spreadsheet")
        self.take = add(tr("&Import answers…"), tip, "I", self.handing.ask_to_import, "open")
        self._answers = [self.same, self.different, self.unsure, self.nameless, self.other_nameless]
        for each in self._answers:
            each.setAutoRepeat(False)
        self.actions_for_menu: list[QAction | None] = [
            *self._answers, None, *self._options, self.visit, None, self.check, self.export, self.take,
        ]  # fmt: skip

    def _lay_out(self) -> None:
        tr = self.tr
        icons = ("same", "different", "unsure", "remove", "remove")
        self._buttons = [button_for(each, "", icon) for each, icon in zip(self._answers, icons, strict=True)]
        others = [
            button_for(self.visit, tr("Show both in Names")),
            button_for(self.export, tr("Export…")),
            button_for(self.take, tr("Import…")),
        ]
        self._pages = QStackedLayout()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self.view)
        answers, foot = QHBoxLayout(), QHBoxLayout()
        for button in self._buttons:
            answers.addWidget(button)
        answers.addStretch()
        answers.addWidget(others[0])
        foot.addWidget(self.advice, 1)
        others[1].setText(tr("Export questions…"))
        others[2].setText(tr("Import answers…"))
        for button in others[1:]:
            foot.addWidget(button)
        for button in (*self._buttons, *others):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(look.MARGIN, 4, look.MARGIN, look.SPACING)
        layout.addLayout(self._pages, 1)
        layout.addLayout(answers)
        layout.addLayout(foot)

    def _show_option(self, option: int = 0) -> None:
        tr, question, outlook = self.tr, self.asking.question, self.asking.outlook
        self.option, ask = option, question.ask if question else None
        for each in (*self._answers, self.visit):
            each.setEnabled(question is not None)
        self.other_nameless.setEnabled(ask not in (None, Ask.ENTRY, Ask.NAMESAKES))
        count = len(question.options) if question else 0
        for at, each in enumerate(self._options):
            each.setEnabled(count > 1 and at < count)
        same, different = {
            Ask.NAMESAKES: (tr("One person"), tr("Two people")),
            Ask.INITIAL: (tr("Same"), tr("Someone else")),
            Ask.ENTRY: (tr("Same"), tr("Not in the list")),
        }.get(ask or Ask.PAIR, (tr("Same"), tr("Different")))
        words = same, different, tr("Unsure"), tr("Left is not a name"), tr("Right is not a name")
        for button, text, each in zip(self._buttons, words, self._answers, strict=True):
            button.setText(f"{text}  ({each.shortcut().toString()})")
            button.setMinimumWidth(max(button.minimumWidth(), 150))
        self._pages.setCurrentWidget(self.view if question else self.empty)
        self._show_empty()
        if question and outlook:
            self.view.show_question(outlook.state, question, option)

    def _prepare(self, question: Question) -> None:
        assert self.asking.outlook
        self.view.prepare(self.asking.outlook.state, question)

    def _show_empty(self) -> None:
        choosing = self.asking.outlook is None or self.asking.jobs.busy
        done = self.tr(
            "Namefold has nothing more to ask.\nCheck a sample for an error rate to cite, or export."
        )
        self.empty.setText(self.tr("Choosing the questions that would mend the most…") if choosing else done)

    def _show_estimate(self) -> None:
        tr, estimate, outlook = self.tr, self.asking.estimate, self.asking.outlook
        self.status_widget.show_estimate(len(outlook.answered) if outlook else 0, estimate)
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
        self.asking.answer(said, self.option)

    def _not_a_name(self, right: bool) -> None:
        if question := self.asking.question:
            self.asking.not_a_name(question.options[self.option].mentions if right else question.mentions)

    def _visit(self) -> None:
        if question := self.asking.question:
            both = question.typical, question.options[self.option].typical
            self.document.show_in("names", [mention for mention in both if mention is not None])

    def _check(self) -> None:
        self.asking.catch_up()
        look.open_dialog(SampleDialog(self.document, self.asking, self))
