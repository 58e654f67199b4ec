"""The open project, as the views see it: they read `state`, and ask for changes here."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.matching.settings import Settings
from namefold.core.mentions.catalogue import Batch
from namefold.core.project.project import Project
from namefold.core.review.authority import Authority
from namefold.core.review.changes import describe_change
from namefold.core.review.decisions import Clause, Decision, History, Kind
from namefold.core.review.state import Inputs, State
from namefold.gui.work.jobs import Jobs

# Below these sizes a decision shows sooner when it is not handed to the background.
_QUICK_MENTIONS = 150_000
QUICK_CLAUSES = 100


class Document(QObject):
    changed = Signal()
    opened = Signal()
    """Another project, or none, has taken the place of the last. `changed` follows."""
    told = Signal(str)
    """A line for the status bar."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.project: Project | None = None
        self.state: State | None = None
        self.confirm_overruling: Callable[[Decision, list[Decision]], bool] = lambda decision, earlier: True
        """Asked before a decision contradicts earlier ones."""
        self._wanted: Inputs | None = None
        self._request: object = None
        self.jobs.busy_changed.connect(self._catch_up)

    def set_project(self, project: Project | None) -> None:
        self.jobs.shut_down()
        if self.project:
            self.project.close()
        self.project, self.state = project, project.state if project else None
        self._wanted = self._request = None
        self.jobs.busy_changed.emit(False)
        self.opened.emit()
        self.changed.emit()

    @property
    def settings(self) -> Settings:
        """The settings last asked for, which `state` may not have caught up with."""
        return self._inputs.settings

    @property
    def history(self) -> History:
        return self.project.history if self.project else History()

    @property
    def up_to_date(self) -> bool:
        """Whether `state` shows everything that has been asked for."""
        return self.state is not None and self._wanted is None and self.state.inputs.history is self.history

    def change_settings(self, settings: Settings) -> None:
        """Regroup in the background, then say what changed. A strictness of None asks for a suggestion."""
        self._ask(replace(self._inputs, settings=settings))

    def add_batch(self, batch: Batch) -> None:
        self._ask(replace(self._inputs, batches=(*self._inputs.batches, batch)))

    def set_authority(self, authority: Authority | None) -> None:
        self._ask(replace(self._inputs, authority=authority))

    def decide(self, decision: Decision) -> bool:
        """Record a decision and show it. If this returns True, it is on disk."""
        assert self.state
        return self._decide(decision, self.state.rulings.contradicted_by(decision))

    def decide_in_bulk(self, make: Callable[[Progress], Decision | None]) -> None:
        """The same for a decision so large that it has to be made and checked in the background."""
        assert self.state
        rulings = self.state.rulings

        def work(progress: Progress) -> tuple[Decision, list[Decision]] | None:
            decision = make(progress)
            return (decision, rulings.contradicted_by(decision, progress)) if decision else None

        self.jobs.start(work, lambda made: None if made is None else self._decide(*made))

    def edit_themes(self, edit: dict[str, Any], label: str) -> bool:
        return self.decide(Decision(label, (Clause(Kind.THEMES, value=edit),)))

    def undo(self) -> None:
        if self.history.done:
            label = self.history.decisions[self.history.done - 1].label
            self._record(self.history.undone(), self.tr("Undone: {0}").format(label), self._short_history)

    def redo(self) -> None:
        if self.history.done < len(self.history.decisions):
            label = self.history.decisions[self.history.done].label
            self._record(self.history.redone(), self.tr("Redone: {0}").format(label), self._short_history)

    @property
    def _short_history(self) -> bool:
        return sum(len(decision.clauses) for decision in self.history.decisions) <= QUICK_CLAUSES

    @property
    def _inputs(self) -> Inputs:
        assert self.state
        return self._wanted or self.state.inputs

    def _decide(self, decision: Decision, contradicted: list[Decision]) -> bool:
        if contradicted and not self.confirm_overruling(decision, contradicted):
            return False
        quick = len(decision.clauses) <= QUICK_CLAUSES and not decision.withdraws
        return self._record(self.history.then(decision), decision.label, quick)

    def _record(self, history: History, message: str, quick: bool) -> bool:
        assert self.project and self.state
        try:
            self.project.record(history)
        except NamefoldError as error:
            self.jobs.failed.emit(str(error))
            return False
        self.told.emit(message)
        quick = quick and len(self.state.catalogue.mentions) <= _QUICK_MENTIONS
        # Another kind of job, such as an export, leaves the project alone and need not be waited for.
        if quick and self._request is None:
            self._show(self.project.update())
        elif not self.jobs.busy:
            self._update()
        return True

    def _ask(self, inputs: Inputs) -> None:
        self._wanted = inputs
        self._update()

    def _update(self) -> None:
        project, wanted, before = self.project, self._wanted, self.state
        assert project and before
        request = self._request = object()

        def finish(outcome: tuple[State, str] | str) -> None:
            latest = self._request is request
            if latest:
                self._wanted = self._request = None
            if latest or not isinstance(outcome, str):
                self._show(project.state)
            if not isinstance(outcome, str):
                if outcome[1]:
                    self.told.emit(outcome[1])
            elif outcome:
                self.jobs.failed.emit(outcome)
            if latest and (wanted or not isinstance(outcome, str)):
                self._catch_up(self.jobs.busy)

        def work(progress: Progress) -> tuple[State, str]:
            # Recorded decisions have to show, so catching up with them cannot be cancelled.
            state = project.update(wanted, progress if wanted else silent)
            return state, describe_change(before, state) if wanted else ""

        self.jobs.start(work, finish, finish)

    def _catch_up(self, busy: bool) -> None:
        """Show the decisions that were recorded while a job ran."""
        if not busy and self.state and self._request is None and not self.up_to_date:
            self._update()

    def _show(self, state: State) -> None:
        self.state = state
        self.changed.emit()
