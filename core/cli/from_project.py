"""Grouping an input with a project's choices and decisions. The project's file is only read."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from namefold.core.base.plurals import counted
from namefold.core.cli.grouping import (
    Grouped,
    answered,
    authority,
    name_columns,
    with_given_meanings,
    with_options,
    with_settings,
)
from namefold.core.exchange.plan import source_paths
from namefold.core.mentions.batch import Batch
from namefold.core.project import arranging
from namefold.core.project.pipeline import derive
from namefold.core.project.project import read_workspace
from namefold.core.project.updating import find_batch, plan_update
from namefold.core.project.workspace import Workspace
from namefold.core.review.state import State
from namefold.core.sheets.saving import check_target
from namefold.core.sheets.sheet import Sheet, plain

_LOST_SHOWN = 10


def group_with_project(args: Namespace, sheet: Sheet) -> Grouped:
    saved = workspace = read_workspace(args.project)
    sources = source_paths(*saved.fields.values())
    check_target(args.output, sources)
    report: list[str] = []
    number = find_batch(saved, sheet)
    if number is not None and (update := plan_update(saved, number, sheet)).changed:
        name = saved.first.catalogue.batches[number].sheet.source.name
        report += [
            f"Read as an edited copy of {name}: {update.summary}",
            *(f"{'Taken' if each.likely else 'Not taken'}: {each.text}." for each in update.offered),
            *map(str, update.lost[:_LOST_SHOWN]),
        ]
        if len(update.lost) > _LOST_SHOWN:
            report.append(f"And {counted(len(update.lost) - _LOST_SHOWN, 'more name')} likewise.")
        workspace = saved.after(saved.history.then(update.decision))
    if number is not None:
        sheet = workspace.first.catalogue.batches[number].sheet  # With the project's edits.

    states = []
    for state, columns in _by_field(workspace, number, sheet, name_columns(args, sheet)):
        batches = list(state.inputs.batches)
        known = None if number is None else batches[number]
        batch = known if known and known.name_columns else arranging.latest_batch(state).like(sheet)
        batch = with_given_meanings(args, with_options(args, replace(batch, name_columns=columns)))
        report += _lacking(arranging.latest_batch(saved.fields[state.inputs.field_id]), batch)
        if number is None or known is None:
            batches.append(batch)
        elif vars(batch) != vars(known):
            batches[number] = replace(batch, identity=known.identity)
        inputs = replace(
            state.inputs,
            batches=tuple(batches),
            settings=with_settings(args, state.inputs.settings),
            authority=authority(args) or state.inputs.authority,
        )
        if args.authority and inputs.kept:
            inputs = replace(inputs, kept=replace(inputs.kept, same_list=False))
        after, said = answered(args, derive(inputs, state), len(batches) - 1 if number is None else number)
        states.append(after)
        report += [*said, *_not_in_project(saved.fields[inputs.field_id], after)]
    batch_number = len(saved.first.catalogue.batches) if number is None else number
    return Grouped(states, batch_number, report, sources)


def _by_field(
    workspace: Workspace, number: int | None, sheet: Sheet, columns: tuple[int, ...]
) -> list[tuple[State, tuple[int, ...]]]:
    """Each column goes to the field that cleans a column of its header, or else to the first field."""

    def in_sheet(state: State) -> Batch:
        return arranging.latest_batch(state).like(sheet) if number is None else state.inputs.batches[number]

    owner = {column: state for state in workspace.fields.values() for column in in_sheet(state).name_columns}
    shares: dict[State, list[int]] = {}
    for column in columns:
        shares.setdefault(owner.get(column, workspace.first), []).append(column)
    return [(state, tuple(share)) for state, share in shares.items()]


def _lacking(usual: Batch, batch: Batch) -> list[str]:
    """A line for each kind of column that the project reads and this file has fewer of."""
    kinds: dict[str, Callable[[Batch], Sequence[int | None]]] = {
        "--year-column": lambda each: [each.year_column],
        "--record-column": lambda each: [each.record_column],
        "--forename-column": lambda each: each.forename_columns,
        "--evidence": lambda each: [column for column, _ in each.evidence],
    }
    lines = []
    for option, columns in kinds.items():
        wanted, found = (
            [e.sheet.column_name(c) for c in columns(e) if c is not None] for e in (usual, batch)
        )
        if len(found) < len(wanted):
            names = " or ".join(f"“{name}”" for name in wanted if plain(name) not in map(plain, found))
            lines.append(f"The file has no column {names}, which the project reads. Name it with {option}.")
    return lines


def _not_in_project(saved: State, after: State) -> list[str]:
    if new := int(np.isin(after.groups.id, saved.pins.id, invert=True).sum()):
        return [
            f"{counted(new, 'group is', 'groups are')} not in the project. Another file will give those "
            "names other ids, unless you add this one to the project."
        ]
    return []
