"""Updating a batch from an edited copy of its spreadsheet."""

import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress, share, silent
from namefold.core.mentions.aligning import NONE, Alignment, align, align_columns
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.catalogue import identity_of
from namefold.core.mentions.identity import Identity, digest, new_row_ids
from namefold.core.project import spelling_out
from namefold.core.project.cleaned import cleaned
from namefold.core.project.following import Lost, follow
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Decision
from namefold.core.sheets.changes import plan_changes
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source, one_line

CHANGES_SHOWN = 2000


class Change(NamedTuple):
    """`what` is "corrected", "added" or "removed". `row` is its number in the sheet that has it."""

    what: str
    row: int
    column: str
    before: str
    after: str


@dataclass(frozen=True, eq=False)
class Update:
    """`changes` holds the first CHANGES_SHOWN of each kind."""

    changed: bool
    summary: str
    changes: list[Change]
    lost: list[Lost]
    decision: Decision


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
    old = batch.sheet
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
        alignment, _ = _aligned(workspace, number, sheet, progress)
        filled = np.array([any(row) for row in zip(*sheet.columns, strict=True)], bool)
        paired = int((filled & alignment.unchanged).sum())
        of_old = paired / max(sum(map(any, zip(*batch.sheet.columns, strict=True))), 1)
        of_new = paired / max(int(filled.sum()), 1)
        same_path = sheet.source.path is not None and sheet.source.path == batch.sheet.source.path
        # In a narrow sheet, rows of another file are the same by chance.
        part = paired >= 10 and of_new >= 0.9 and sum(c != NONE for c in alignment.columns) >= 3
        if min(of_old, of_new) > (0.2 if same_path else 0.5) or of_old >= 0.9 or part:
            shares[number] = of_old + of_new
    return max(shares, key=shares.__getitem__, default=None)


def plan_update(workspace: Workspace, number: int, sheet: Sheet, progress: Progress = silent) -> Update:
    old = workspace.first.catalogue.batches[number]
    alignment, compared = _aligned(workspace, number, sheet, share(progress, 0, 0.5))
    identity = _identity(old, sheet, alignment)
    position = {was: now for now, was in enumerate(alignment.columns)}
    corrections, lost = {}, []
    for done, (field_id, state) in enumerate(workspace.fields.items()):
        batch = state.catalogue.batches[number]
        if missing := [c for c in (*batch.name_columns, *batch.forename_columns) if c not in position]:
            raise NamefoldError(
                f"{sheet.source.name} has no column “{one_line(old.sheet.column_name(missing[0]))}”, "
                "which holds the names. Put it back, or add the file as a new batch."
            )
        if batch.name_columns:
            within = share(
                share(progress, 0.5, 0.9), done / len(workspace.fields), (done + 1) / len(workspace.fields)
            )
            edited = replace(batch.moved(position.get), sheet=sheet, identity=identity)
            corrections[field_id], gone = follow(state, number, edited, within)
            lost += gone
    files: spelling_out.Files = {}
    sets = {f"batch/{identity.batch}": spelling_out.edition_out(sheet, identity, corrections, files)}
    summary, changes = _differences(old.sheet, compared, sheet, alignment)
    if lost:
        summary += f" The decisions or id of {counted(len(lost), 'name')} cannot follow."
    return Update(
        (sheet.source.data, sheet.options) != (old.sheet.source.data, old.sheet.options),
        summary,
        changes,
        sorted(lost),
        Decision("update batch", {"file": sheet.source.name}, sets=sets, files=files),
    )


def _name_columns(workspace: Workspace, number: int) -> list[int]:
    return [c for state in workspace.fields.values() for c in state.catalogue.batches[number].name_columns]


def _aligned(workspace: Workspace, number: int, sheet: Sheet, progress: Progress) -> tuple[Alignment, Sheet]:
    """The alignment with the batch's sheet, and the version of it (as read, or exported) that is closest."""
    old, names = workspace.first.catalogue.batches[number].sheet, _name_columns(workspace, number)

    def exported(*, in_place: bool, accepted_only: bool) -> Sheet:
        first, *others = workspace.fields.values()
        edits = cleaned(first, number, replace=in_place, accepted_only=accepted_only, others=others)
        changes = plan_changes(old, edits)
        columns = [column[len(old.top) :] for column in changes.whole_columns()[: len(changes.header)]]
        return replace(old, header=changes.header, columns=columns)

    columns = align_columns(old, sheet)
    cells = {a: Counter(sheet.columns[b]) for b, a in enumerate(columns) if a in names}

    def shared_names(version: Sheet) -> int:
        return sum((Counter(version.columns[column]) & now).total() for column, now in cells.items())

    # The group column of an export tells apart rows that are otherwise the same.
    added = any(header.endswith("(group)") for header in sheet.header)
    versions = [exported(in_place=False, accepted_only=False) if added else old]
    if any(now.keys() != set(old.columns[column]) for column, now in cells.items()):
        versions += [exported(in_place=True, accepted_only=only) for only in (False, True)]
    best = max(versions, key=shared_names)
    found = align(best, sheet, names, progress)
    columns = tuple(column if column < len(old.columns) else NONE for column in found.columns)
    return replace(found, columns=columns), best


def _identity(old: Batch, sheet: Sheet, alignment: Alignment) -> Identity:
    """Two people who make the same update get the same ids."""
    known, added = identity_of(old), alignment.rows == NONE
    rows = known.rows[alignment.rows]
    rows[added] = new_row_ids(digest(known.rows.tobytes(), sheet.source.data), int(added.sum()))
    columns: list[int] = []
    for header, was in zip(sheet.header, alignment.columns, strict=True):
        column = known.columns[was] if was != NONE else zlib.crc32(header.encode("utf-8", "replace")) >> 2
        while was == NONE and column in (*known.columns, *columns):
            column += 1
        columns.append(column)
    return Identity(known.batch, rows, tuple(columns))


def _differences(old: Sheet, compared: Sheet, new: Sheet, alignment: Alignment) -> tuple[str, list[Change]]:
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
    corrected = (
        Change(
            "corrected", new.row_number(row), new.column_name(b), old.columns[a][before], new.columns[b][row]
        )
        for row, b, before, a in cells
    )

    def whole(sheet: Sheet, rows: np.ndarray) -> Iterator[tuple[int, str]]:
        for row in rows[:CHANGES_SHOWN].tolist():
            yield sheet.row_number(row), " | ".join(filter(None, (column[row] for column in sheet.columns)))

    changes = list(islice(corrected, CHANGES_SHOWN))
    changes += [Change("added", row, "", "", text) for row, text in whole(new, added)]
    changes += [Change("removed", row, "", text, "") for row, text in whole(old, removed)]

    counts = {"corrected": len({cell[0] for cell in cells}), "added": len(added), "removed": len(removed)}
    said = [", ".join(f"{counted(count, 'row')} {what}" for what, count in counts.items() if count)]
    said = [f"{said[0] or 'No cell has changed'}."]
    if compared.columns[: len(old.columns)] != old.columns:
        said.append("It has Namefold’s standard names in place.")
    if (np.diff(was) < 0).sum() > len(was) // 100:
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
