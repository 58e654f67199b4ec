"""What the user chose to export of one batch, worked out once for the views and files that show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from namefold.core.base.progress import Progress, silent
from namefold.core.exchange.cleaned import cleaned
from namefold.core.review.state import State
from namefold.core.sheets.changes import Changes, plan_changes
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

    @property
    def sheet(self) -> Sheet:
        return self.changes.sheet


def plan_export(state: State, choices: Choices, progress: Progress = silent) -> Plan:
    batch = state.catalogue.batches[choices.batch]
    progress(_STAGE, 0)
    edits = cleaned(state, choices.batch, replace=choices.replace, accepted_only=choices.accepted_only)
    progress(_STAGE, 0.5)
    changes = plan_changes(batch.sheet, edits)
    each = (len(edits.added) - (state.themes is not None)) // len(batch.name_columns)
    derived, renamed = {}, {}
    for slot, column in enumerate(batch.name_columns):
        progress(_STAGE, 0.6 + 0.4 * slot / len(batch.name_columns))
        derived[column] = edits.added[slot * each : (slot + 1) * each]
        if choices.replace:
            renamed[column] = changes.replaced.get(column, {})
        else:
            pairs = enumerate(zip(batch.sheet.columns[column], derived[column][0][1], strict=True))
            renamed[column] = {row: after for row, (before, after) in pairs if after and after != before}
    return Plan(choices, edits, changes, derived, renamed)


def source_paths(state: State) -> list[Path | None]:
    """The files that no export may overwrite."""
    authority = state.inputs.authority
    sheets = [batch.sheet for batch in state.catalogue.batches] + ([authority.sheet] if authority else [])
    return [sheet.source.path for sheet in sheets]
