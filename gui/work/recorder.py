"""Putting what the user confirms into the open project, in order, and keeping the workspace up with it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.project.database import FileGone
from namefold.core.project.project import Project
from namefold.core.project.workspace import Workspace
from namefold.core.review.changes import Regrouping, describe_change, regrouping
from namefold.core.review.decisions import Decision
from namefold.core.review.history import History
from namefold.core.review.state import State
from namefold.gui.work.jobs import Queue

T = TypeVar("T")
Make = Callable[[Workspace, Progress], Decision | None]
Apply = Callable[[Callable[[], Decision | None]], None]
"""Carries out a plan, given what makes its decision."""

# Below these sizes a decision shows sooner when it is not handed to the background.
_QUICK_MENTIONS = 150_000
QUICK_CLAUSES = 100
_PAINTING_SECONDS = 0.08  # Painting takes twice as long while a job shares the interpreter.


@dataclass(frozen=True, eq=False)
class Change:
    """What a change to the setup did to the field that it was about."""

    decision: Decision
    before: State
    after: State
    regrouping: Regrouping
    sentence: str

    @property
    def moved_any(self) -> bool:
        return bool(self.regrouping.joined or self.regrouping.parted)


@dataclass(eq=False)
class _Turn:
    """A job that will change the history or the workspace."""

    records: bool
    holds_back: bool = False
    """Later decisions have to wait for it."""
    field_id: str = ""
    settings: dict[str, Any] = field(default_factory=dict)


class Recorder(QObject):
    """A single decision goes to disk at once. Whatever takes long waits its turn in `jobs`."""

    changed = Signal()
    """`workspace` is new."""
    recorded = Signal()
    """`history` is new, or a command has joined or left the queue."""
    regrouped = Signal(Change)
    told = Signal(str)
    gone_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Queue(self)
        self.project: Project | None = None
        self.workspace: Workspace | None = None
        self.gone: FileGone | None = None
        """Set for as long as the work is in this window only."""
        self.confirm_overruling: Callable[[Decision, list[Decision]], bool] = lambda decision, earlier: True
        """Asked before a decision contradicts earlier ones."""
        self._turns: list[_Turn] = []
        self._behind: History | None = None
        self._ahead: set[str] = set()
        """The decisions that were recorded after the last turn was asked for."""

    def set_project(self, project: Project | None) -> None:
        """Any job that is left is abandoned, so wait until `jobs` is owing nothing."""
        self.give_up()
        if self.project:
            self.project.close()
        self.project, self.workspace = project, project.workspace if project else None
        self._set_gone(None)

    def give_up(self) -> None:
        """Drop every job. What one had recorded before it stopped is kept."""
        self.jobs.shut_down()
        self._turns, self._behind = [], None
        self.jobs.busy_changed.emit(False)

    @property
    def history(self) -> History:
        return self.project.history if self.project else History()

    @property
    def up_to_date(self) -> bool:
        return self.workspace is not None and not self._turns and self.workspace.history is self.history

    @property
    def can_undo(self) -> bool:
        return self.history.done > 0 or any(turn.records for turn in self._turns)

    @property
    def can_redo(self) -> bool:
        return self.history.done < len(self.history.decisions)

    def wanted_settings(self, field_id: str) -> dict[str, Any]:
        """The changes to a field's settings that are still being worked out."""
        return {k: v for turn in self._turns if turn.field_id == field_id for k, v in turn.settings.items()}

    def decide(self, decision: Decision, *, quick: bool = True, overrule: bool = False) -> bool:
        """False if the user thought better of it, or has been told why it failed.

        Without `quick`, the groups are brought up to date in the background, once the window has painted.
        """
        assert self.workspace
        if decision.sets or decision.withdraws or decision.brought:
            self.commit(lambda workspace, progress: decision, holds_back=not decision.sets)
        elif any(turn.holds_back for turn in self._turns):
            self.decide_in_turn(lambda workspace, progress: decision, cancellable=False)
        else:
            earlier = [] if overrule else _contradicted(self.workspace, decision, silent)
            return self._decide(decision, earlier, quick)
        return True

    def decide_in_turn(self, make: Make, *, cancellable: bool = True) -> None:
        """For a decision about mentions that has to be made and checked in the background."""

        def work(project: Project, progress: Progress) -> tuple[Decision, list[Decision]] | None:
            workspace = project.update(share(progress, 0, 0.1))
            decision = make(workspace, share(progress, 0.1, 0.5))
            if decision is None:
                return None
            return (decision, _contradicted(workspace, decision, share(progress, 0.5, 1)))

        def done(made: tuple[Decision, list[Decision]] | None) -> None:
            if made:
                self._decide(*made)

        self._start(_Turn(records=True, holds_back=True), work, done, cancellable=cancellable)

    def commit(
        self,
        make: Make,
        done: Callable[[Decision], object] | None = None,
        *,
        holds_back: bool = False,
        field_id: str = "",
        settings: dict[str, Any] | None = None,
        replaces: str = "",
    ) -> None:
        """Work out a change to the setup, and record it if it proves possible. `make` runs in its turn.

        `settings` are those of `field_id` that it will change.
        """

        def work(project: Project, progress: Progress) -> tuple[Decision, Change | None] | None:
            before = project.update(share(progress, 0, 0.05))
            decision = make(before, share(progress, 0.05, 0.1))
            if decision is None:
                return None
            _commit(project, decision, share(progress, 0.1, 1))
            return decision, _change(decision, before, project.workspace, field_id)

        def finish(outcome: tuple[Decision, Change | None] | None) -> None:
            if outcome:
                self._announce(*outcome)
                if done:
                    done(outcome[0])

        self._start(_Turn(True, holds_back, field_id, settings or {}), work, finish, replaces=replaces)

    def plan(
        self,
        work: Callable[[Workspace, Progress], T],
        show: Callable[[T, Apply], object],
        *,
        confirmed: bool = False,
    ) -> None:
        """Work something out for the user to look at, again if they have decided anything meanwhile."""

        def planning(project: Project, progress: Progress) -> tuple[list[str], T]:
            workspace = project.update(share(progress, 0, 0.05))
            return _said(workspace.history), work(workspace, share(progress, 0.05, 1))

        def done(outcome: tuple[list[str], T]) -> None:
            said, planned = outcome
            if said != _said(self.history) or any(turn.records for turn in self._turns):
                self.plan(work, show, confirmed=confirmed)
            else:
                show(planned, partial(apply, said))

        def apply(said: list[str], decision: Callable[[], Decision | None]) -> None:
            def make(workspace: Workspace, progress: Progress) -> Decision | None:
                if said != _said(workspace.history):
                    raise NamefoldError(
                        "The project has changed since that was worked out. Please try again."
                    )
                return decision()

            self.commit(make, holds_back=True)

        self._start(_Turn(records=False), planning, done, confirmed=confirmed)

    def undo(self) -> None:
        """Undo what the user did last, even if that is still waiting its turn."""
        history = self.history
        if history.done and history.decisions[history.done - 1].id in self._ahead:
            self._undo()
        else:
            self._step(self._undo)

    def redo(self) -> None:
        self._step(self._redo)

    def save_as(
        self, path: Path, done: Callable[[Path | None], object], failed: Callable[[], object] | None = None
    ) -> None:
        """`done` gets the file that the project has left, unless that is now someone else's."""

        def work(project: Project, progress: Progress) -> Path | None:
            left: Path | None = project.path
            try:
                project.check()
            except FileGone:
                left = None
            project.save_as(path)
            return None if left == project.path else left

        def finish(left: Path | None) -> None:
            self._set_gone(None)
            done(left)

        self._start(_Turn(False, holds_back=True), work, finish, failed, cancellable=False)

    def on_file(self, work: Callable[[Project, Progress], None], told: str) -> None:
        """Copy or rewrite the project's file in its turn. Later decisions wait for that."""
        self._start(_Turn(False, holds_back=True), work, lambda _: self.told.emit(told))

    def check(self) -> bool:
        """Whether the project's file holds all the work. If not, `gone` or a message says why."""
        assert self.project
        return self._write(self.project.check) and not self.gone

    def _step(self, step: Callable[[], None]) -> None:
        if any(turn.records or turn.holds_back for turn in self._turns):
            self._start(
                _Turn(True, True), lambda project, progress: None, lambda _: step(), cancellable=False
            )
        else:
            step()

    def _undo(self) -> None:
        history = self.history
        if history.done:
            undone = history.undone()
            self._move(undone, self.tr("Undone: {0}").format(history.decisions[undone.done].label))

    def _redo(self) -> None:
        history = self.history
        if self.can_redo:
            self._move(history.redone(), self.tr("Redone: {0}").format(history.decisions[history.done].label))

    def _move(self, history: History, message: str) -> None:
        project = self.project
        assert project
        if self._write(lambda: project.record(history)):
            self._tell(message)
            self._follow(quick=sum(len(each.clauses) for each in history.made) <= QUICK_CLAUSES)

    def _decide(self, decision: Decision, contradicted: list[Decision], quick: bool = True) -> bool:
        project = self.project
        assert project
        if contradicted and not (self.confirm_overruling(decision, contradicted) and self.project is project):
            return False
        if not self._write(lambda: project.decide(decision)):
            return False
        self._ahead.add(decision.id)
        self._tell(decision.label)
        small = len(decision.clauses) <= QUICK_CLAUSES and not decision.withdraws
        self._follow(quick=quick and small, after=0 if quick else _PAINTING_SECONDS)
        return True

    def _write(self, write: Callable[[], None]) -> bool:
        """Whether the project took it, even if only to hold until it has a file again."""
        try:
            write()
        except FileGone as gone:
            self._set_gone(gone)
        except NamefoldError as error:
            self.jobs.failed.emit(str(error))
            return False
        else:
            self._set_gone(None)
        return True

    def _set_gone(self, gone: FileGone | None) -> None:
        if str(gone) != str(self.gone):
            self.gone = gone
            self.gone_changed.emit()

    def _tell(self, message: str) -> None:
        self.told.emit(self.tr("Not saved yet: {0}").format(message) if self.gone else message)

    def _announce(self, decision: Decision, change: Change | None) -> None:
        self.check()
        self._tell(f"{decision.label}. {change.sentence}" if change else decision.label)
        if change:
            self.regrouped.emit(change)

    def _follow(self, *, quick: bool, after: float = 0) -> None:
        """Show what has just been recorded."""
        assert self.project and self.workspace
        size = sum(len(state.catalogue.mentions) for state in self.workspace.fields.values())
        if (
            quick
            and size <= _QUICK_MENTIONS
            and not self._turns
            and self.workspace.has_setup_of(self.history)
        ):
            self.project.update()
            self._show()
        self._catch_up(after)
        self.recorded.emit()

    def _catch_up(self, after: float = 0) -> None:
        def update(project: Project, progress: Progress) -> None:
            time.sleep(after)
            project.update(progress)

        # Once for each history, so that a failure is not tried again and again.
        if self.project and not self._turns and not self.up_to_date and self._behind is not self.history:
            self._behind = self.history
            self._start(
                _Turn(records=False),
                update,
                lambda _: None,
                confirmed=False,
                cancellable=False,
            )

    def _start(
        self,
        turn: _Turn,
        work: Callable[[Project, Progress], T],
        done: Callable[[T], object],
        failed: Callable[[], object] | None = None,
        **how: Any,
    ) -> None:
        project = self.project
        assert project

        def end(report: Callable[[], object]) -> None:
            self._turns.remove(turn)
            running = self.jobs.running
            if running is None:  # Otherwise this one was replaced while it waited.
                self._show()
            report()
            if running is None:
                self._catch_up()
            self.recorded.emit()

        def stopped(message: str) -> None:
            if message:
                self.jobs.failed.emit(message)
            elif not how.get("replaces") or not self._turns:
                self.told.emit(self.tr("Stopped. Nothing was changed."))
            if failed:
                failed()

        if turn.records or turn.holds_back:
            self._ahead.clear()
        self._turns.append(turn)
        self.jobs.start(
            lambda progress: work(project, progress),
            lambda result: end(lambda: done(result)),
            lambda message: end(lambda: stopped(message)),
            **how,
        )
        self.recorded.emit()

    def _show(self) -> None:
        assert self.project
        self.workspace = self.project.workspace
        self.changed.emit()


def _said(history: History) -> list[str]:
    return [each.id for each in history.decisions[: history.done]]


def _contradicted(workspace: Workspace, decision: Decision, progress: Progress) -> list[Decision]:
    state = workspace.fields.get(decision.field_id)
    return state.rulings.contradicted_by(decision, progress) if state else []


def _commit(project: Project, decision: Decision, progress: Progress) -> None:
    try:
        project.commit(decision, progress)
    except FileGone:
        return  # The project holds the decision, and `check` tells the user.


def _change(
    decision: Decision,
    before: Workspace,
    after: Workspace,
    field_id: str,
) -> Change | None:
    old, new = (workspace.fields.get(field_id or decision.field_id) for workspace in (before, after))
    if old and new and old.results is not new.results:
        return Change(decision, old, new, regrouping(old, new), describe_change(old, new))
    return None
