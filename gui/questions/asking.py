"""The run of questions: which one is up, and the work behind it that is done in the background."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from namefold.core.base.arrays import Ints
from namefold.core.review import commands
from namefold.core.review.decisions import Decision
from namefold.core.review.questions import answers, following, posing
from namefold.core.review.questions.estimate import Estimate, estimate
from namefold.core.review.questions.outlook import Outlook
from namefold.core.review.questions.portrait import MOST_SPELLINGS
from namefold.core.review.questions.question import Answer, Question
from namefold.core.review.questions.survey import Survey
from namefold.core.review.state import State
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs

_PAUSE_MS = 1500
_ANSWERED_AT_ONCE = 10_000  # With more mentions, the next question does not wait for the groups to follow.
_DECISIONS_A_SURVEY = 25


class Asking(QObject):
    """`question` is None while there is no `outlook` yet, or nothing left to ask.

    Only the user takes a question off the screen. `suggested` counts the changes that the answers suggest.
    """

    moved_on = Signal()
    estimated = Signal()
    foreseen = Signal(object)
    """The question that is likely to come next, so that it can be made ready."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document, self.jobs = document, Jobs(self)
        self.outlook: Outlook | None = None
        self.question: Question | None = None
        self.estimate: Estimate | None = None
        self._active = False
        self._survey: Survey | None = None
        self._given: list[tuple[str, Question]] = []
        self._upcoming: tuple[Outlook, list[Question], Question | None] | None = None
        self._said: tuple[str, ...] = ()
        self.suggested = 0
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.catch_up)
        self._soon = QTimer(self, singleShot=True, interval=30)
        self._soon.timeout.connect(self._estimate)
        self.jobs.failed.connect(document.jobs.failed)
        document.changed.connect(self._follow)
        document.linked.connect(self._follow)

    def set_active(self, active: bool) -> None:
        """Nothing is chosen while the tab is out of sight."""
        self._active = active
        self._follow()
        self.catch_up()

    def answer(self, said: Answer, option: int = 0, out: Collection[int] = ()) -> None:
        if self.question:
            self._decide(answers.answer(self.document.state, self.question, said, option, out))

    def cut_at(self, year: int) -> None:
        """Put the question about two people with another year between them."""
        if self.question and self.outlook:
            self.question = posing.cut_at(self.outlook.state, self.question, year) or self.question
            self.moved_on.emit()

    def not_a_name(self, side: Ints) -> None:
        """What is no name here is none in any row, so this takes in every mention of the side's spellings."""
        assert self.outlook
        state, spelling = self.document.state, self.document.state.catalogue.mentions.spelling
        mentions = np.flatnonzero(np.isin(spelling, spelling[side]))
        all_on_show = len(np.unique(self.outlook.state.names.form[spelling[side]])) <= MOST_SPELLINGS
        self._decide(replace(commands.not_a_name(state, mentions), bulk=not all_on_show))

    def catch_up(self) -> None:
        """Survey the groups again if they have changed much."""
        self._pause.stop()
        state, survey = self.document.state, self._survey
        if self._active and not self.jobs.busy and not (survey and self._fresh(survey, state)):
            self.jobs.start(lambda progress: Survey(state, progress), self._surveyed)

    def _fresh(self, survey: Survey, state: State) -> bool:
        since = abs(len(state.rulings.decisions) - len(survey.state.rulings.decisions))
        same = survey.state.results is state.results and survey.serves(state)
        return same and since < (_DECISIONS_A_SURVEY if self.question else 1)

    def _decide(self, decision: Decision) -> None:
        question = self.question
        assert question
        self._given.append((decision.id, question))
        small = len(self.document.state.catalogue.mentions) <= _ANSWERED_AT_ONCE
        # What comes after "a mixture" is a question about that very group, so it cannot be chosen before.
        small |= decision.arguments.get("answer") == Answer.MIXTURE
        if not self.document.decide(decision, quick=small, overrule=True):
            self._given.pop()
        elif self.question is question:
            self._move_on()  # It is on disk, but the groups will show it only when a running job has ended.

    def _surveyed(self, survey: Survey) -> None:
        self._survey, self.outlook = survey, None
        self._follow()

    def _follow(self) -> None:
        state, survey = self.document.state, self._survey
        if not self._pause.isActive():
            self._pause.start()
        if survey and not survey.serves(state):
            self._survey = self.question = survey = None
            self._given.clear()
        if not self._active:
            return
        if not (survey and state.linked):
            self.outlook = self.question = self.estimate = None
            self.moved_on.emit()
            self.estimated.emit()
            self.catch_up()
        elif self.outlook is None or self.outlook.state is not state:
            self.outlook = Outlook(survey, state)
            self._soon.start()
            if self.question is None or self._said != self._user_decisions():
                self._move_on()

    def _user_decisions(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.document.history.standing)

    def _move_on(self) -> None:
        assert self.outlook
        state, before = self.outlook.state, self._said
        self._said = self._user_decisions()
        standing, shown = set(self._said), {each.id for each in state.rulings.decisions}
        undone = set(before) - standing
        again = next((question for made, question in self._given if made in undone), None)
        waiting = [
            q
            for made, q in self._given
            if made not in shown and (made in standing or not self.document.up_to_date)
        ]
        self.question = again or self._best_apart_from(waiting)
        self.moved_on.emit()
        if self.question is None:
            self.catch_up()

    def _best_apart_from(self, others: list[Question]) -> Question | None:
        """The last is kept, since it is chosen while the user reads the question before it."""
        assert self.outlook
        if self._upcoming is None or self._upcoming[:2] != (self.outlook, others):
            state, questions = self.outlook.state, self.outlook.questions()
            busy = {group for question in others for group in _groups(state, question)}
            best = next((each for each in questions if busy.isdisjoint(_groups(state, each))), None)
            self._upcoming = self.outlook, others, best
        return self._upcoming[2]

    def _estimate(self) -> None:
        """A moment after the question, which is what the user waits for."""
        if self.outlook:
            self.estimate, self.suggested = estimate(self.outlook), len(following.suggested(self.outlook))
            self.estimated.emit()
            if self.question and (upcoming := self._best_apart_from([self.question])):
                self.foreseen.emit(upcoming)


def _groups(state: State, question: Question) -> set[int]:
    typical = [question.typical, *(option.typical for option in question.options)]
    return {int(state.groups.of_mention[mention]) for mention in typical if mention is not None}
