"""One field of the open project, as the views see it: they read `state`, and ask for changes here."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace

from PySide6.QtCore import QObject, Signal

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.matching.settings import Settings
from namefold.core.matching.stages import Stages
from namefold.core.project import arranging
from namefold.core.project.project import Project
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Decision
from namefold.core.review.history import History
from namefold.core.review.state import State
from namefold.gui.work.jobs import Jobs
from namefold.gui.work.recorder import QUICK_CLAUSES, Change, Recorder

__all__ = ["QUICK_CLAUSES", "Document"]


class Document(QObject):
    """It lasts as long as its views. Another project or field gets a new document and new views.

    Once closed it keeps its last state, reports no change and refuses every change.
    """

    changed = Signal()
    linked = Signal()
    """`state.linked` has become true, so its names, links and weights can be had at once."""
    regrouped = Signal(Change)
    """A setting or a batch has changed the suggestions. `changed` came before it."""
    tab_wanted = Signal(str, list)
    last_change_wanted = Signal()

    def __init__(self, recorder: Recorder, field_id: str = "") -> None:
        """By default, of the first field."""
        super().__init__()
        assert recorder.project and recorder.workspace
        self._recorder, self.jobs = recorder, recorder.jobs
        self.project: Project = recorder.project
        self.workspace: Workspace = recorder.workspace
        self.state: State = self.workspace.fields.get(field_id, self.workspace.first)
        self.field_id = self.state.inputs.field_id
        self.told = recorder.told
        """A signal with a line for the status bar."""
        self.closed = False
        self._linking = Jobs(self)
        self._last_change: Change | None = None
        self._unlinked = False
        self._being_linked: Stages | None = None
        self._linking.failed.connect(self.jobs.failed)
        recorder.changed.connect(self._follow)
        recorder.regrouped.connect(self._pass_on)
        self._link()

    def close(self) -> None:
        self.closed = True
        self.blockSignals(True)
        self._linking.abandon()

    @property
    def settings(self) -> Settings:
        """The settings last asked for, which `state` may not have caught up with."""
        wanted = {} if self.closed else self._recorder.wanted_settings(self.field_id)
        return replace(self.state.inputs.settings, **wanted) if wanted else self.state.inputs.settings

    @property
    def history(self) -> History:
        return self.project.history

    @property
    def up_to_date(self) -> bool:
        """Whether `state` shows everything that has been asked for."""
        return not self.closed and self._recorder.up_to_date

    def decide(self, decision: Decision, *, quick: bool = True, overrule: bool = False) -> bool:
        """Record a decision and show it. If this returns True, it is on disk or waits its turn.

        With `overrule`, the user is not asked before it goes against an earlier one.
        """
        return not self.closed and self._recorder.decide(decision, quick=quick, overrule=overrule)

    def decide_in_bulk(self, make: Callable[[Progress], Decision | None]) -> None:
        """The same for a decision so large that it has to be made and checked in the background."""
        if not self.closed:
            self._recorder.decide_in_turn(lambda workspace, progress: make(progress))

    def arrange(
        self,
        make: Callable[[Workspace, State], Decision | None],
        done: Callable[[Decision], object] | None = None,
    ) -> None:
        """Change the setup. `make` runs in the background, on the project as it is when its turn comes."""
        if not self.closed:
            self._recorder.commit(
                lambda workspace, progress: make(workspace, self.field_in(workspace)),
                done,
                field_id=self.field_id,
            )

    def edit(self, make: Callable[[Workspace, Progress], Decision | None]) -> None:
        """The same for a change to the table, which may take long to make."""
        if not self.closed:
            self._recorder.commit(make, field_id=self.field_id)

    def change_settings(self, settings: Settings) -> None:
        """Regroup with whatever differs from `self.settings`. A strictness of None asks for a suggestion."""
        earlier, names = self.settings, (each.name for each in fields(Settings))
        changes = {name: getattr(settings, name) for name in names}
        changes = {name: value for name, value in changes.items() if value != getattr(earlier, name)}
        if self.closed or not changes:
            return

        def make(workspace: Workspace, progress: Progress) -> Decision | None:
            state = self.field_in(workspace)
            return arranging.change_settings(state, replace(state.inputs.settings, **changes))

        # The regrouping links the names itself, and two at once would take twice the memory.
        self._linking.cancel()
        self._being_linked = None
        kind = f"strictness/{self.field_id}" if list(changes) == ["strictness"] else ""
        self._recorder.commit(make, field_id=self.field_id, settings=changes, replaces=kind)

    def undo(self) -> None:
        if not self.closed:
            self._recorder.undo()

    def redo(self) -> None:
        if not self.closed:
            self._recorder.redo()

    def show_in(self, tab: str, mentions: Sequence[int] = ()) -> None:
        """Go to a tab, such as "names", and there to the groups of these mentions of `state`."""
        self.tab_wanted.emit(tab, [int(mention) for mention in mentions])

    @property
    def last_change(self) -> Change | None:
        """The last that joined or parted any groups, for as long as it stands."""
        change = self._last_change
        standing = change and any(each.id == change.decision.id for each in reversed(self.history.standing))
        return change if standing else None

    def show_last_change(self) -> None:
        self.last_change_wanted.emit()

    def field_in(self, workspace: Workspace) -> State:
        """This document's field in a later workspace."""
        if self.field_id not in workspace.fields:
            raise NamefoldError("That could not be done, because its field has been removed since.")
        return workspace.fields[self.field_id]

    def _follow(self) -> None:
        workspace = self._recorder.workspace
        if not self.closed and workspace and self.field_id in workspace.fields:
            self.workspace, self.state = workspace, workspace.fields[self.field_id]
            self.changed.emit()
            self._link()

    def _pass_on(self, change: Change) -> None:
        if change.after.inputs.field_id == self.field_id:
            self._last_change = change if change.moved_any else None
            self.regrouped.emit(change)

    def _link(self) -> None:
        stages = self.state.stages
        if not self.state.has_names:
            return
        if stages.ready:
            self._linking.cancel()
            if self._unlinked:
                self._unlinked = False
                self.linked.emit()
            return
        self._unlinked = True
        if stages is not self._being_linked and not self._recorder.wanted_settings(self.field_id):
            self._being_linked = stages
            self._linking.start(stages.judge, lambda _: self._link())
