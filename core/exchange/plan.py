"""What the user chose to export of one batch, worked out once for the views and files that show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from namefold.core.base.progress import Progress, silent
from namefold.core.project.cleaned import cleaned_columns, edits_of
from namefold.core.project.setup import paths_read
from namefold.core.review.state import State
from namefold.core.sheets.changes import Changes, plan_changes
from namefold.core.sheets.earlier_columns import free_headers
from namefold.core.sheets.sheet import Edits, Sheet

_STAGE = "Working out the changes"


@dataclass(frozen=True)
class Choices:
    batch: int = 0
    replace: bool = False
    accepted_only: bool = False


@dataclass(frozen=True, eq=False)
class Plan:
    """`derived` and `renamed` go by name column."""

    choices: Choices
    edits: Edits
    changes: Changes
    derived: Mapping[int, Sequence[tuple[str, Sequence[str]]]]
    """The columns added for it, the standard name's first."""
    renamed: Mapping[int, Mapping[int, str]]
    """The standard text of each row where that is not the row's own."""
    by_role: frozenset[int]
    """The columns of imprints, whose added columns hold the names alone."""

    @property
    def sheet(self) -> Sheet:
        return self.changes.sheet


def plan_export(
    state: State, choices: Choices, progress: Progress = silent, others: Sequence[State] = ()
) -> Plan:
    """`others` are the project's other fields, which are exported with this one."""
    sheet = state.catalogue.batches[choices.batch].sheet
    progress(_STAGE, 0)
    columns = cleaned_columns(
        [state, *others], choices.batch, replace=choices.replace, accepted_only=choices.accepted_only
    )
    edits = edits_of(state, choices.batch, columns)
    progress(_STAGE, 0.5)
    changes = plan_changes(sheet, edits)
    renamed = {}
    for done, each in enumerate(columns):
        progress(_STAGE, 0.6 + 0.4 * done / len(columns))
        if each.replaced:
            renamed[each.column] = changes.replaced.get(each.column, {})
        else:
            pairs = enumerate(zip(sheet.columns[each.column], each.standard, strict=True))
            renamed[each.column] = {row: after for row, (before, after) in pairs if after and after != before}
    by_role = frozenset(each.column for each in columns if each.by_role)
    free = free_headers(sheet, edits)
    derived = {each.column: [(free[header], cells) for header, cells in each.added] for each in columns}
    return Plan(choices, edits, changes, derived, renamed, by_role)


def source_paths(*states: State) -> list[Path | None]:
    """The files that no export may overwrite: all that the project reads, or has ever read."""
    sheets = [batch.sheet for batch in states[0].catalogue.batches]
    sheets += [state.inputs.authority.sheet for state in states if state.inputs.authority]
    return [*(sheet.source.path for sheet in sheets), *map(Path, paths_read(states[0].inputs.history))]
