"""Updating a batch from an edited copy of its spreadsheet."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import find
from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress, share, silent
from namefold.core.edits.applying import Replay
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.mentions.aligning import NONE, ORDINARY, Alignment, align, align_columns, is_reordered
from namefold.core.mentions.batch import Batch, CellCorrections
from namefold.core.mentions.catalogue import identity_of
from namefold.core.mentions.identity import Identity, digest, mixed, text_sums
from namefold.core.project import editing, spelling_out
from namefold.core.project.following import Lost, follow, row_kinds
from namefold.core.project.meeting import row_ids_ever
from namefold.core.project.own_export import (
    Amendment,
    amendments,
    closest_export,
    has_added_columns,
    holding_names,
)
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Decision
from namefold.core.review.history import History
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source, one_line

CHANGES_SHOWN = 2000


class RowChange(NamedTuple):
    """`what` is "corrected", "added", "removed" or "reformatted". `row` is as its sheet numbers it."""

    what: str
    row: int
    column: str
    before: str
    after: str


@dataclass(frozen=True, eq=False)
class Update:
    """`changes` holds the first CHANGES_SHOWN of each kind. `in_doubt` counts the rows that look alike.

    `offered` has the standard names that were corrected in an export, and `held` keeps the others unchanged.
    """

    changed: bool
    summary: str
    changes: list[RowChange]
    lost: list[Lost]
    in_doubt: int
    offered: Sequence[Amendment]
    edition: Decision
    held: Sequence[Decision] = ()

    @property
    def decision(self) -> Decision:
        """With the offers that are likely to be meant."""
        return self.taking([each.likely for each in self.offered])

    def taking(self, chosen: Sequence[bool]) -> Decision:
        """One step of undo, given a choice for each offer."""
        taken = (d for each, take in zip(self.offered, chosen, strict=True) if take for d in each.decisions)
        if not (more := (*self.held, *taken)):
            return self.edition
        # Decisions are replayed by their times.
        steps = History()
        for step in (self.edition, *more):
            steps = steps.then(step)
        return Decision(self.edition.verb, self.edition.arguments, brought=steps.decisions)


def changed_sources(workspace: Workspace) -> list[int]:
    """The batches whose files are still where they were, but are no longer the same."""
    changed = []
    for number, batch in enumerate(workspace.first.catalogue.batches):
        source = batch.sheet.source
        with suppress(NamefoldError, OSError):
            if source.path and source.path.is_file() and load_source(source.path).data != source.data:
                changed.append(number)
    return changed


def read_again(batch: Batch, source: Source, progress: Progress = silent) -> Sheet:
    """Read an edited copy as the batch was read, unless it has evidently been saved in another way."""
    old = batch.sheet.as_read
    known = {*old.header, *(cell for column in old.columns for cell in column)}
    readings, errors = [], []
    ways = dict.fromkeys((old.options, ReadOptions(old.options.sheet), ReadOptions()))
    for done, options in enumerate(ways):
        try:
            sheet = read_sheet(source, options, share(progress, done / 3, (done + 1) / 3))
        except NamefoldError as error:
            errors.append(error)
            continue
        cells = len(known.intersection(cell for column in sheet.columns for cell in column))
        readings.append((len({*sheet.header} & {*old.header}), cells, -done, sheet))
        if sheet.header == old.header and (sheet.format != "text" or source.data.isascii()):
            break
    if not readings:
        raise errors[-1]
    return max(readings, key=lambda reading: reading[:3])[-1]


def find_batch(workspace: Workspace, sheet: Sheet, progress: Progress = silent) -> int | None:
    """The batch that this sheet is, or is an edited copy of."""
    batches = workspace.first.catalogue.batches
    for number, batch in enumerate(batches):
        if (batch.sheet.header, batch.sheet.columns) == (sheet.header, sheet.columns):
            return number
    shares = {}
    for number, batch in enumerate(batches):
        base, _, compared, _ = _versions(workspace, number, sheet, progress)
        names = editing.columns_to_align(workspace, number, base)
        alignment = align(compared, sheet, names, np.full(len(base), ORDINARY), progress)
        filled = np.array([any(row) for row in zip(*sheet.columns, strict=True)], bool)
        paired = int((filled & alignment.unchanged).sum())
        of_old = paired / max(sum(map(any, zip(*base.sheet.columns, strict=True))), 1)
        of_new = paired / max(int(filled.sum()), 1)
        same_path = sheet.source.path is not None and sheet.source.path == batch.sheet.source.path
        # In a narrow sheet, rows of another file are the same by chance.
        part = paired >= 10 and of_new >= 0.9 and sum(c != NONE for c in alignment.columns) >= 3
        if min(of_old, of_new) > (0.2 if same_path else 0.5) or of_old >= 0.9 or part:
            shares[number] = of_old + of_new
    return max(shares, key=shares.__getitem__, default=None)


def plan_update(
    workspace: Workspace, number: int, sheet: Sheet, progress: Progress = silent, *, same_order: bool = False
) -> Update:
    """`same_order` is the user's word that rows which look alike have not changed places."""
    setup, old = workspace.setup, workspace.first.catalogue.batches[number].sheet
    batch_id = editing.batch_ids(workspace)[number]
    base, made, compared, export = _versions(workspace, number, sheet, share(progress, 0, 0.1))
    if export and (export.header, export.columns) == (sheet.header, sheet.columns):
        nothing = Decision("update batch", {"file": sheet.source.name})
        return Update(False, "It is Namefold’s own export, unchanged.", [], [], 0, (), nothing)
    steps = [step for step in setup.steps(batch_id) if step.key not in made]
    old_ids = setup.table(batch_id).row_ids
    edited = _edited_singly(base, steps)
    kinds = edited + np.r_[row_kinds(workspace.fields.values(), number), ORDINARY][_rows_in(old_ids, base)]
    names = editing.columns_to_align(workspace, number, base)
    found = align(compared, sheet, names, kinds * (not same_order), share(progress, 0.1, 0.4))
    alignment = replace(found, columns=tuple(a if a < len(base.columns) else NONE for a in found.columns))
    identity = _identity(workspace, batch_id, base, sheet, alignment)
    table = Replay(Table.of(sheet, identity.rows, identity.columns)).table(steps, share(progress, 0.4, 0.4))
    in_doubt = set(base.row_ids[alignment.in_doubt].tolist())
    corrections, lost = _followed(workspace, number, table, in_doubt, share(progress, 0.4, 0.7))
    why = "its row cannot be told from another, so the edit made to it cannot follow"
    for row in np.flatnonzero(alignment.in_doubt & (edited != ORDINARY)).tolist():
        lost.append(Lost(base.sheet.row_number(row), _row_text(base.sheet, row), "", why))

    files: spelling_out.Files = {}
    value = spelling_out.edition_out(sheet, identity, corrections, files)
    if made := [*setup.values[f"batch/{batch_id}"].get("edits", ()), *made]:
        value["edits"] = made
    edition = Decision(
        "update batch", {"file": sheet.source.name}, sets={f"batch/{batch_id}": value}, files=files
    )
    summary, changes = _differences(base.sheet, sheet, alignment)
    summary = " ".join((summary, *editing.lapsed_edits(setup, batch_id, table)))
    offered: list[Amendment] = []
    held = []
    if export:
        rows = np.r_[_rows_in(old_ids, base), NONE][found.rows]
        with_export = replace(found, rows=rows, columns=align_columns(export, sheet))
        offered, unread = amendments(
            workspace, number, export, sheet, with_export, share(progress, 0.7, 0.75)
        )
        lost += unread
    names = editing.columns_to_align(workspace, number, setup.table(batch_id))
    if export and any(export.columns[column] != old.columns[column] for column in names):
        held = holding_names(workspace, edition, share(progress, 0.75, 1))
        summary += " It has Namefold’s standard names in place."
    if offered:
        retyped = counted(len(offered), "standard name differs", "standard names differ")
        summary = f"{retyped} from the project’s. {summary.replace('No cell', 'No other cell')}"
    if lost:
        summary += f" The decisions or id of {counted(len(lost), 'name')} cannot follow."
    changed = (sheet.source.data, sheet.options) != (old.source.data, old.options)
    return Update(changed, summary, changes, sorted(lost), len(in_doubt), offered, edition, held)


def _versions(
    workspace: Workspace, number: int, sheet: Sheet, progress: Progress
) -> tuple[Table, list[str], Sheet, Sheet | None]:
    """The stage of the batch's table that `sheet` is a copy of, and the keys of the edits up to there.

    Then what to compare its rows with, and the export that it is most like, if it is one.
    """
    batch_id = editing.batch_ids(workspace)[number]
    base, made = editing.closest_version(workspace.setup, batch_id, sheet, progress)
    last = len(made) == len(workspace.setup.steps(batch_id))
    if not last and not has_added_columns(sheet):
        return base, made, base.sheet, None
    closest = closest_export(
        workspace, number, editing.columns_to_align(workspace, number, workspace.setup.table(batch_id)), sheet
    )
    export = None if closest is workspace.first.catalogue.batches[number].sheet else closest
    return base, made, closest if last else base.sheet, export


def _rows_in(row_ids: Ints, table: Table) -> Ints:
    """Where each of the table's rows is among `row_ids`, or NONE."""
    order = np.argsort(row_ids)
    at, there = find(row_ids[order], table.row_ids)
    return np.where(there, order[at], NONE)


def _edited_singly(table: Table, steps: Sequence[Step]) -> Ints:
    """A kind for each row, by the steps that are for it and not for all."""
    kinds = np.full(len(table), ORDINARY)
    for step in steps:
        if step.rows is not None and step.do != "remove duplicates":
            kinds[table.rows_with(step.rows)] += text_sums([step.key])[0] + 1
    return kinds


def _followed(
    workspace: Workspace, number: int, table: Table, in_doubt: set[int], progress: Progress
) -> tuple[dict[str, CellCorrections], list[Lost]]:
    corrections, lost, count = {}, [], len(workspace.fields)
    for done, (field_id, state) in enumerate(workspace.fields.items()):
        batch = state.catalogue.batches[number]
        needed = batch.columns_of_names
        if missing := [c for c in needed if identity_of(batch).columns[c] not in table.column_ids]:
            column = one_line(batch.sheet.column_name(missing[0]))
            raise NamefoldError(
                f"{table.source.source.name} has no column “{column}”, "
                "which holds the names. Put it back, or add the file as a new batch."
            )
        if batch.name_columns:
            within = share(progress, done / count, (done + 1) / count)
            corrections[field_id], gone = follow(
                state, number, editing.moved_to(batch, table), within, in_doubt
            )
            lost += gone
    return corrections, lost


def _new_row_ids(workspace: Workspace, batch: str, sheet: Sheet, added: Ints) -> Ints:
    """Made of the row's cells, so that two copies give it one id by whatever updates they came to it."""
    ids = np.full(len(added), int(batch[:15], 16))
    for cells in sheet.columns:
        ids = mixed(ids ^ text_sums([cells[row] for row in added.tolist()]))
    # Only their place in this very file tells equal rows apart.
    _, number, times = np.unique(ids, return_inverse=True, return_counts=True)
    equal = times[number] > 1
    ids[equal] = mixed(ids[equal] ^ (int(digest(sheet.source.data)[:15], 16) + added[equal]))
    # No id is used twice, or the decisions on a row that could not be followed would come back.
    used = row_ids_ever(workspace.setup, batch)
    while (again := np.isin(ids, used)).any():
        ids[again] = mixed(ids[again] + 1)
    return ids


def _identity(
    workspace: Workspace, batch_id: str, old: Table, sheet: Sheet, alignment: Alignment
) -> Identity:
    known, added = old.column_ids, np.flatnonzero(alignment.rows == NONE)
    rows = old.row_ids[alignment.rows]
    rows[added] = _new_row_ids(workspace, batch_id, sheet, added)
    columns: list[int] = []
    for header, was in zip(sheet.header, alignment.columns, strict=True):
        column = known[was] if was != NONE else zlib.crc32(header.encode("utf-8", "replace")) >> 2
        while was == NONE and column in (*known, *columns):
            column += 1
        columns.append(column)
    return Identity(batch_id, rows, tuple(columns))


def _row_text(sheet: Sheet, row: int) -> str:
    return " | ".join(filter(None, (column[row] for column in sheet.columns)))


def _differences(old: Sheet, new: Sheet, alignment: Alignment) -> tuple[str, list[RowChange]]:
    kept, added = np.flatnonzero(alignment.rows != NONE), np.flatnonzero(alignment.rows == NONE)
    was = alignment.rows[kept]
    removed = np.setdiff1d(np.arange(old.row_count), was)
    cells = sorted(
        (row, b, before, a)
        for b, a in enumerate(alignment.columns)
        if a != NONE
        for at in [np.array(old.columns[a], object)[was] != np.array(new.columns[b], object)[kept]]
        for before, row in zip(was[at].tolist(), kept[at].tolist(), strict=True)
    )
    rewritten = [
        cell for cell in cells if cell[1] in alignment.same_value and alignment.same_value[cell[1]][cell[0]]
    ]
    cells = sorted(set(cells).difference(rewritten)) if rewritten else cells

    def listed(what: str, these: list[tuple[int, int, int, int]]) -> Iterator[RowChange]:
        for row, b, before, a in these[:CHANGES_SHOWN]:
            yield RowChange(
                what, new.row_number(row), new.column_name(b), old.columns[a][before], new.columns[b][row]
            )

    def whole(sheet: Sheet, rows: np.ndarray) -> Iterator[tuple[int, str]]:
        for row in rows[:CHANGES_SHOWN].tolist():
            yield sheet.row_number(row), _row_text(sheet, row)

    changes = list(listed("corrected", cells))
    changes += [RowChange("added", row, "", "", text) for row, text in whole(new, added)]
    changes += [RowChange("removed", row, "", text, "") for row, text in whole(old, removed)]
    changes += listed("reformatted", rewritten)

    counts = {"corrected": len({cell[0] for cell in cells}), "added": len(added), "removed": len(removed)}
    said = [", ".join(f"{counted(count, 'row')} {what}" for what, count in counts.items() if count)]
    said = [f"{said[0] or ('No value has changed' if rewritten else 'No cell has changed')}."]
    if rewritten:
        said.append(
            f"{counted(len(rewritten), 'date or number is', 'dates or numbers are')} in another format."
        )
    if is_reordered(alignment.rows):
        said.append("The rows are in another order.")
    new_columns = [new.column_name(b) for b, a in enumerate(alignment.columns) if a == NONE]
    old_columns = [old.column_name(a) for a in range(len(old.columns)) if a not in alignment.columns]
    for what, names in (("New", new_columns), ("Removed", old_columns)):
        if names:
            said.append(
                f"{what} column{'s' * (len(names) > 1)}: {', '.join(f'“{one_line(n)}”' for n in names)}."
            )
    if alignment.key is not None:
        said.append(f"Rows were matched by “{one_line(new.column_name(alignment.key))}”.")
    return " ".join(said), changes
