"""The open project, as the views see it: they read `state`, and ask for changes here."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.project import arranging
from namefold.core.project.project import Project
from namefold.core.project.workspace import Workspace
from namefold.core.review.authority import Authority
from namefold.core.review.changes import describe_change
from namefold.core.review.decisions import Decision
from namefold.core.review.history import History
from namefold.core.review.state import State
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
        self.workspace: Workspace | None = None
        self.state: State | None = None
        """Of the field that is shown."""
        self.confirm_overruling: Callable[[Decision, list[Decision]], bool] = lambda decision, earlier: True
        """Asked before a decision contradicts earlier ones."""
        self._wanted: Settings | None = None
        self._request: object = None
        self.jobs.busy_changed.connect(self._catch_up)

    def set_project(self, project: Project | None) -> None:
        self.jobs.shut_down()
        if self.project:
            self.project.close()
        self.project, self.workspace = project, project.workspace if project else None
        self.state = project.state if project else None
        self._wanted = self._request = None
        self.jobs.busy_changed.emit(False)
        self.opened.emit()
        self.changed.emit()

    @property
    def settings(self) -> Settings:
        """The settings last asked for, which `state` may not have caught up with."""
        assert self.state
        return self._wanted or self.state.inputs.settings

    @property
    def history(self) -> History:
        return self.project.history if self.project else History()

    @property
    def up_to_date(self) -> bool:
        """Whether `state` shows everything that has been asked for."""
        return self.state is not None and self._request is None and self.state.inputs.history is self.history

    def change_settings(self, settings: Settings) -> None:
        """Regroup in the background, then say what changed. A strictness of None asks for a suggestion."""
        assert self.state
        self._wanted = settings
        self._update(arranging.change_settings(self.state, settings))

    def add_batch(self, batch: Batch) -> None:
        assert self.workspace and self.state
        self.arrange(arranging.add_batch(self.workspace, self.state, batch))

    def set_authority(self, authority: Authority | None) -> None:
        assert self.state
        self.arrange(arranging.set_authority(self.state, authority))

    def arrange(self, decision: Decision) -> None:
        """Work out a change to the setup in the background, and record it if it proves possible."""
        self._update(decision)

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

    def _decide(self, decision: Decision, contradicted: list[Decision]) -> bool:
        if contradicted and not self.confirm_overruling(decision, contradicted):
            return False
        quick = len(decision.clauses) <= QUICK_CLAUSES and not decision.withdraws
        return self._record(self.history.then(decision), decision.label, quick)

    def _record(self, history: History, message: str, quick: bool) -> bool:
        assert self.project and self.state and self.workspace
        try:
            self.project.record(history)
        except NamefoldError as error:
            self.jobs.failed.emit(str(error))
            return False
        self.told.emit(message)
        quick = quick and len(self.state.catalogue.mentions) <= _QUICK_MENTIONS
        # Another kind of job, such as an export, leaves the project alone and need not be waited for.
        if quick and self._request is None and self.workspace.has_setup_of(history):
            self._show(self.project.update())
        elif not self.jobs.busy:
            self._update()
        return True

    def _update(self, decision: Decision | None = None) -> None:
        project, before = self.project, self.state
        assert project and before
        request = self._request = object()

        def finish(outcome: tuple[Workspace, str] | str) -> None:
            latest = self._request is request
            if latest:
                self._wanted = self._request = None
            if latest or not isinstance(outcome, str):
                self._show(project.workspace)
            if not isinstance(outcome, str):
                if outcome[1]:
                    self.told.emit(outcome[1])
            elif outcome:
                self.jobs.failed.emit(outcome)
            if latest and (decision or not isinstance(outcome, str)):
                self._catch_up(self.jobs.busy)

        def work(progress: Progress) -> tuple[Workspace, str]:
            # Recorded decisions have to show, so catching up with them cannot be cancelled.
            workspace = project.commit(decision, progress) if decision else project.update()
            after = workspace.fields.get(before.inputs.field_id)
            return workspace, describe_change(before, after) if decision and after else ""

        self.jobs.start(work, finish, finish)

    def _catch_up(self, busy: bool) -> None:
        """Show the decisions that were recorded while a job ran."""
        if not busy and self.state and self._request is None and not self.up_to_date:
            self._update()

    def _show(self, workspace: Workspace) -> None:
        assert self.state
        self.workspace = workspace
        self.state = workspace.fields.get(self.state.inputs.field_id, workspace.first)
        self.changed.emit()
