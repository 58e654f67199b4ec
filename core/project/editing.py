"""Trying edits on a batch, and the decision that makes them."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from namefold.core.base.packing import unpack_ids
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress, one_step, share, silent
from namefold.core.edits.column import Column
from namefold.core.edits.differences import Difference
from namefold.core.edits.step import Step
from namefold.core.edits.table import Misfit, Table
from namefold.core.edits.wording import gist
from namefold.core.mentions.aliases import Pairs, lowest
from namefold.core.mentions.batch import Batch, CellCorrections
from namefold.core.mentions.catalogue import identity_of
from namefold.core.mentions.identity import digest
from namefold.core.project.edit_keys import key_for, step_out
from namefold.core.project.following import follow
from namefold.core.project.rebasing import columns_read, reads_alike
from namefold.core.project.setup import Setup
from namefold.core.project.spelling_out import Files, Plain, plain
from namefold.core.project.workspace import Workspace
from namefold.core.review.conflicts import Conflict, side_of
from namefold.core.review.decisions import Decision
from namefold.core.sheets.edited import format_warning
from namefold.core.sheets.sheet import Sheet, one_line
from namefold.core.sheets.sheet import plain as plain_header


@dataclass(frozen=True, eq=False)
class Trial:
    """What some steps would do. `warning` is what an export would newly lose by them."""

    batch_id: str
    steps: tuple[Step, ...]
    difference: Difference
    warning: str
    notes: tuple[str, ...]


def batch_ids(workspace: Workspace) -> list[str]:
    return list(workspace.setup.under("batch/"))


def name_columns(workspace: Workspace, batch_id: str) -> dict[int, str]:
    """The id of each column of the batch that holds names, with that of its field."""
    batches = ((f, batch) for f, state in workspace.fields.items() for batch in state.catalogue.batches)
    own = ((field_id, batch, identity_of(batch)) for field_id, batch in batches)
    return {
        known.columns[c]: f for f, batch, known in own if known.batch == batch_id for c in batch.name_columns
    }


def keyed(setup: Setup, batch_id: str, step: Step, earlier: Sequence[Step] = ()) -> Step:
    """The step as it would join the batch, after some `earlier` ones that have not joined yet."""
    taken = [*setup.under(f"edit/{batch_id}/"), *(each.key for each in earlier)]
    return replace(step, key=key_for(step_out(step, {}), taken))


def after(setup: Setup, batch_id: str, steps: Sequence[Step], progress: Progress = silent) -> Table:
    """The batch's table with these keyed steps too. Raises Misfit if the last cannot be made."""
    table = setup.replay(batch_id).table([*setup.steps(batch_id), *steps], progress)
    if steps and (reason := dict(table.lapsed).get(steps[-1].key)):
        raise Misfit(reason)
    return table


def try_step(workspace: Workspace, batch_id: str, step: Step, progress: Progress = silent) -> Trial:
    if batch_id not in batch_ids(workspace):
        raise Misfit("That spreadsheet is no longer in the project.")
    return try_steps(workspace, batch_id, [keyed(workspace.setup, batch_id, step)], progress)


def try_steps(workspace: Workspace, batch_id: str, steps: Sequence[Step], progress: Progress) -> Trial:
    before, table = workspace.setup.table(batch_id), after(workspace.setup, batch_id, steps, progress)
    with one_step(progress, "Comparing", 1):
        difference = Difference.between(before, table)
    notes, number = [], batch_ids(workspace).index(batch_id)
    for state in workspace.fields.values():
        batch, field = state.catalogue.batches[number], one_line(state.inputs.name)
        for column in columns_read(batch):
            if before.column_ids[column] in difference.gone_columns:
                name = one_line(batch.sheet.column_name(column))
                if column in batch.columns_of_names:
                    raise Misfit(
                        f"“{name}” holds the names of the field “{field}”. Choose other columns for the "
                        "field, or remove it, in the Project menu first."
                    )
                notes.append(f"The field “{field}” reads “{name}”, and will be grouped without it.")
    asked = {each for step in steps for each in step.columns} & {*table.column_ids}
    if difference.changed.keys() & asked and (locked := sum(int(table.locked(each).sum()) for each in asked)):
        notes.append(f"Formulas, errors and merged-over cells stay as they are: {counted(locked, 'cell')}.")
    warning = format_warning(table.sheet)
    warning = "" if warning == format_warning(before.sheet) else warning
    return Trial(batch_id, tuple(steps), difference, warning, tuple(notes))


def edit_decision(workspace: Workspace, trial: Trial, progress: Progress = silent) -> Decision:
    """An edited name keeps its decisions, as one that was corrected in the spreadsheet does."""
    batch_id, table, files = trial.batch_id, trial.difference.after, Files()
    sets: Plain = {f"edit/{batch_id}/{step.key}": step_out(step, files) for step in trial.steps}
    followed: Plain = {}
    number = batch_ids(workspace).index(batch_id)
    for field_id, state in workspace.fields.items():
        batch = state.catalogue.batches[number]
        edited = moved_to(batch, table)
        if batch.name_columns and not reads_alike(batch, edited):
            new = _newly(follow(state, number, edited, progress)[0], batch.corrections)
            followed |= {field_id: new} if new["ids"] else {}
    if followed:
        sets[f"followed/{batch_id}/{digest(json.dumps(followed).encode())}"] = followed
    about = gist(trial.steps[0], trial.difference.before) if trial.steps else {}
    return Decision("edit", about, sets=sets, files=files)


def edit(workspace: Workspace, batch_id: str, step: Step, progress: Progress = silent) -> Decision | None:
    """None if the step changes nothing."""
    trial = try_step(workspace, batch_id, step, share(progress, 0, 0.6))
    return edit_decision(workspace, trial, share(progress, 0.6, 1)) if trial.difference.counts else None


def moved_to(batch: Batch, table: Table) -> Batch:
    """The batch's choices in another version of its table."""
    known = identity_of(batch)
    position = {column_id: at for at, column_id in enumerate(table.column_ids)}
    moved = batch.moved(lambda column: position.get(known.columns[column]))
    return replace(
        moved, sheet=table.sheet, identity=replace(known, rows=table.row_ids, columns=table.column_ids)
    )


def columns_to_align(workspace: Workspace, number: int, table: Table) -> list[int]:
    """The name columns in one stage of a batch's table. If its names come of edits, any column will do."""
    batches = (moved_to(state.catalogue.batches[number], table) for state in workspace.fields.values())
    return [column for batch in batches for column in batch.name_columns] or list(range(len(table.columns)))


def closest_version(setup: Setup, batch_id: str, sheet: Sheet, progress: Progress) -> tuple[Table, list[str]]:
    """The batch's table at the stage that `sheet` is a copy of, and the keys of the steps up to there.

    A corrected export has those edits in it already. Made twice, "St" to "Street" would give "Streetreet".
    """
    steps, replay = setup.steps(batch_id), setup.replay(batch_id)
    if not steps:
        return replay.source, []
    theirs = {
        plain_header(name): Counter(cells) for name, cells in zip(sheet.header, sheet.columns, strict=True)
    }
    scored: dict[tuple[str, Column], int] = {}
    best = None
    for done in range(len(steps) + 1):
        progress("Comparing with the edits", done / (len(steps) + 1))
        table = replay.table(steps[:done])
        columns = [(plain_header(each.header), each.column) for each in table.columns]
        # Cells that the two share, less cells that only ours has.
        scored = {
            (name, column): scored[name, column]
            if (name, column) in scored
            else 2 * (Counter(column.cells) & theirs.get(name, Counter())).total() - len(column)
            for name, column in columns
        }
        shared = [name for name, _ in columns if name in theirs]
        score = sum(scored.values()), shared == [name for name in theirs if name in shared]
        if best is None or score > best[0]:
            best = score, table, done
    assert best
    return best[1], [step.key for step in steps[: best[2]]]


def lapsed_edits(setup: Setup, batch_id: str, table: Table) -> list[str]:
    """A sentence for each edit that `table` could not be given."""
    decisions = ((setup.set_by[f"edit/{batch_id}/{key}"], reason) for key, reason in table.lapsed)
    return [f"{decision.label}: not made. {reason}" for decision, reason in decisions]


def edit_conflicts(ours: Setup, theirs: Setup, shared: set[str], same_rows: Pairs) -> Iterator[Conflict]:
    """Where the two have made one cell, one value or one header into different things."""
    mine, yours = (
        _claims(side, other, shared, same_rows) for side, other in ((ours, theirs), (theirs, ours))
    )
    seen = set()
    for subject in (each for each in mine if each in yours):
        sides = [[decision for decision, _ in claims[subject]] for claims in (mine, yours)]
        if (
            mine[subject][-1][1] != yours[subject][-1][1]
            and (pair := (sides[0][-1], sides[1][-1])) not in seen
        ):
            seen.add(pair)
            yield Conflict(
                _SUBJECTS[subject[0]],
                side_of(sides[0], withdraws=tuple(each.id for each in sides[1])),
                side_of(sides[1], withdraws=tuple(each.id for each in sides[0])),
            )


_SUBJECTS = {
    "type": "What a cell should read",
    "rename": "What a value should be renamed to",
    "rename column": "What a column should be called",
}


def _claims(
    side: Setup, other: Setup, shared: set[str], same_rows: Pairs
) -> dict[tuple[str, ...], list[tuple[Decision, str]]]:
    claims: dict[tuple[str, ...], list[tuple[Decision, str]]] = {}
    for key, step in side.under("edit/").items():
        decision, given = side.set_by[f"edit/{key}"], step["given"]
        if decision.id in shared or f"edit/{key}" in other.values or step["do"] not in _SUBJECTS:
            continue
        rows = step["rows"] and digest(
            np.sort(lowest(unpack_ids(side.files[step["rows"]]), same_rows)).tobytes()
        )
        said = given.get("values") or {rows or "": given.get("text", given.get("header"))}
        for column in step["columns"]:
            for what, result in said.items():
                subject = step["do"], key.split("/")[0], str(column), what
                claims.setdefault(subject, []).append((decision, result))
    return claims


def _newly(now: CellCorrections, earlier: CellCorrections) -> Plain:
    ids = {present: lasting for present, lasting in now.ids.items() if earlier.ids.get(present) != lasting}
    fresh = set(ids.values())
    spellings = {
        text: new for text, held in now.spellings.items() if (new := [i for i in held if i in fresh])
    }
    return dict(plain({"ids": sorted(ids.items()), "spellings": spellings}))
