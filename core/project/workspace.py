"""Every field of a project, as one history leaves them."""

from collections.abc import Mapping
from dataclasses import dataclass

from namefold.core.base.progress import Progress, share, silent
from namefold.core.project.pipeline import Stored, derive
from namefold.core.project.rebasing import rebased
from namefold.core.project.setup import Setup, setting_decisions
from namefold.core.review.history import History
from namefold.core.review.state import State


@dataclass(frozen=True, eq=False)
class Workspace:
    """`fields` go by id. Each has every batch, in one order. `resting` keeps removed fields' group ids."""

    history: History
    setup: Setup
    fields: Mapping[str, State]
    resting: Mapping[str, Stored]

    @classmethod
    def of(
        cls, history: History, stored: Mapping[str, Stored] | None = None, progress: Progress = silent
    ) -> "Workspace":
        return _derived(history, Setup(history), stored or {}, progress)

    def after(self, history: History, progress: Progress = silent) -> "Workspace":
        if history is self.history:
            return self
        setup = self.setup if self.has_setup_of(history) else Setup(history, self.setup)
        return _derived(history, setup, {**self.resting, **self.fields}, progress)

    def has_setup_of(self, history: History) -> bool:
        """If so, `after` only lays decisions over the suggestions, which is quick."""
        return setting_decisions(history) == self.setup.decisions

    @property
    def first(self) -> State:
        return next(iter(self.fields.values()))

    def others(self, state: State) -> list[State]:
        return [other for field_id, other in self.fields.items() if field_id != state.inputs.field_id]


def _derived(
    history: History, setup: Setup, before: Mapping[str, State | Stored], progress: Progress
) -> Workspace:
    fields, count = {}, len(setup.field_ids)
    for done, field_id in enumerate(setup.field_ids):
        within = share(progress, done / count, (done + 1) / count)
        inputs = setup.inputs(field_id, history, share(within, 0, 0.1))
        last = before.get(field_id)
        last = rebased(last, inputs.batches) if isinstance(last, State) else last
        fields[field_id] = derive(inputs, last, share(within, 0.1, 1))
    resting = {field_id: Stored(each.pins) for field_id, each in before.items() if field_id not in fields}
    return Workspace(history, setup, fields, resting)
