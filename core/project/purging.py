"""A project's history without the data that has been removed from it.

Every decision keeps its id, so that copies can still be merged. The spreadsheets, lists and fields become
part of how the project began, so that Undo never looks for an earlier one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from namefold.core.base.packing import pack_arrays
from namefold.core.base.progress import Progress, silent
from namefold.core.mentions.catalogue import LastingMentions
from namefold.core.mentions.identity import digest
from namefold.core.project.keeping import keeping
from namefold.core.project.pipeline import Stored
from namefold.core.project.setup import PURGED_PATHS, Setup, paths_read
from namefold.core.project.spelling_out import Files, Plain, sheet_in
from namefold.core.project.stored import shown_names
from namefold.core.project.stripping import (
    as_edited,
    has_other_sheets,
    has_removals,
    without_other_sheets,
    without_path,
)
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.history import PURGED, History
from namefold.core.review.state import State
from namefold.core.review.theme_edits import theme_decisions

_FIXED = ("batch", "columns", "authority", "field", "readings", "kept", "fit")
_OF_A_BATCH = ("edit", "followed", "rows")
_WITH_TEXT = (Kind.RENAME, Kind.NOTE, Kind.MATCH)
_NAMING = ("names", "group", "other", "name", "entry")
_GAP = "…"
_SILENT = Clause(Kind.UNSURE, (LastingMentions(),))
"""Stands in for a clause, since others are known by their places."""
_NO_STEP: Plain = {"do": "trim", "columns": [], "given": {}, "rows": None, "where": []}
"""Stands in for an edit, whose key stays taken."""


def purged(
    workspace: Workspace, *, for_others: bool, edited_out: bool, progress: Progress = silent
) -> Workspace:
    """The same groups, from what is current alone.

    With `for_others`, where the files lie goes too, and so do workbooks' other sheets; with `edited_out`, the
    rows and columns that edits removed.
    """
    history, purge = workspace.history, _Purge(workspace, for_others=for_others, edited_out=edited_out)
    begun = {key: value for start in history.start for key, value in start.sets.items()}
    sets = {key: value for key, value in purge.values.items() if _is_fixed(key)}
    sets |= {key: value for key, value in begun.items() if key in purge.values and not _is_fixed(key)}
    if not for_others:
        sets[PURGED_PATHS] = paths_read(history)
    start = replace(history.start[0], arguments={"file": _GAP}, sets=sets, files=purge.files_of(sets))
    decisions = tuple(map(purge.decision, history.decisions[: history.done]))
    left = History(decisions, len(decisions), (start,), history.undone_ids)
    left = replace(left, start=(start, *_kept_again(workspace, Setup(left))))
    left = replace(left, start=(*left.start, *_fits(workspace, Setup(left))))
    stored = {field_id: Stored(state.pins, state.results) for field_id, state in workspace.fields.items()}
    return Workspace.of(left, stored, progress)


def _is_fixed(key: str) -> bool:
    return key.split("/")[0] in _FIXED or key.endswith("/lesson")


def _needs_formulas(setup: Setup, batch_id: str) -> bool:
    """Edits pass over formulas, so on the values of a sheet alone they would change more."""
    sheet = setup.table(batch_id).source
    return bool(has_other_sheets(sheet) and sheet.locked and setup.steps(batch_id))


def _kept_again(workspace: Workspace, setup: Setup) -> Iterator[Decision]:
    """An earlier release's results, for the rows that are left."""
    for field_id, state in workspace.fields.items():
        if state.kept and state.inputs.kept:
            engine = int(next(reversed(workspace.setup.under(f"kept/{field_id}/"))))
            yield keeping(
                setup, field_id, engine, state.results, state.inputs.kept.names and shown_names(state)
            )


def _fits(workspace: Workspace, setup: Setup) -> Iterator[Decision]:
    """Each fit as it is, since the rows that it was learned from may be gone. It holds no text of theirs."""
    for field_id, state in workspace.fields.items():
        if fit := state.results.fit:
            arrays = pack_arrays(fit.arrays)
            stored = {"arrays": digest(arrays), "at": setup.fitted_by(field_id)[-1].id}
            yield Decision(PURGED, sets={f"fit/{field_id}": stored}, files={digest(arrays): arrays})


class _Purge:
    def __init__(self, workspace: Workspace, *, for_others: bool, edited_out: bool) -> None:
        self._workspace, self._setup, self._for_others = workspace, workspace.setup, for_others
        self._files = dict(self._setup.files)
        self._standing = {each.id for each in workspace.history.standing}
        self._batches = self._setup.under("batch/")
        self._baked = {
            batch_id
            for batch_id in self._batches
            if (edited_out and has_removals(self._setup, batch_id))
            or (for_others and _needs_formulas(self._setup, batch_id))
        }
        self.values: Plain = {}
        for key, value in self._setup.values.items():
            if value is None or self._is_current(key, value):
                self.values[key] = value and self._stripped(key, value)
        themes = theme_decisions(workspace.history)
        found = [at for at, each in enumerate(themes) if each.clauses[0].value["do"] == "found"]
        self._themes = set(themes[max(found, default=0) :])
        fields = workspace.fields.values()
        self._names = {name for s in fields for name in (*s.groups.names, *s.catalogue.mentions.spellings)}
        self._marking = {
            state.rulings.clauses[number][1]
            for state in fields
            for kind in _WITH_TEXT
            for number in np.unique(state.rulings.marked(kind)).tolist()
            if number >= 0
        }

    def decision(self, decision: Decision) -> Decision:
        blank = replace(decision, verb=PURGED, arguments={}, clauses=(), sets={}, files={}, brought=())
        if decision.verb == "take back":
            return replace(decision, arguments={"verb": PURGED, "arguments": {}})
        if decision.id not in self._standing:
            return blank
        if decision.clauses and decision.clauses[0].kind is Kind.THEMES:
            return decision if decision in self._themes else blank
        sets = {
            key: self.values[key] if self._setup.set_by[key] is decision else value
            for key, value in decision.sets.items()
            if key in self.values and (self._setup.set_by[key] is decision or not _is_fixed(key))
        }
        state = self._workspace.fields.get(decision.field_id)
        said = self._workspace.history.narrowed(decision).clauses
        clauses = tuple(self._clause(clause, state, decision) for clause in said) if state else ()
        left = replace(decision, clauses=clauses, sets=sets, files=self.files_of(sets))
        left = replace(left, brought=tuple(map(self.decision, decision.brought)))
        removing = decision.verb in ("remove batch", "remove field", "no authority")
        if removing or _NO_STEP in sets.values() or not (sets or clauses or left.brought):
            return replace(left, verb=PURGED, arguments={})
        if decision.brought:
            return replace(left, arguments={**decision.arguments, "file": _GAP})
        if state and (clauses != decision.clauses or self._has_lost_rows(decision, state)):
            return replace(left, arguments=self._arguments(decision))
        return left

    def files_of(self, sets: Mapping[str, Any]) -> Files:
        return {text: self._files[text] for text in _texts(sets) if text in self._files}

    def _is_current(self, key: str, value: Any) -> bool:
        kind, first, *rest = key.split("/")
        if kind in ("batch", *_OF_A_BATCH):
            return first in self._batches
        state = self._workspace.fields.get(first)
        if not state or kind in ("kept", "fit"):
            return False
        if kind == "marking":
            return any(
                value["text"] in b.name_cells(c) for b in state.catalogue.batches for c in b.name_columns
            )
        return kind not in ("columns", "readings", "aliases") or rest[0] in self._batches

    def _stripped(self, key: str, value: Any) -> Any:
        kind, first, *rest = key.split("/")
        if kind == "batch":
            fields = self._workspace.fields
            value = value | {"corrections": {f: c for f, c in value["corrections"].items() if f in fields}}
            if first in self._baked:
                value = as_edited(value, self._setup, first, self._files)
        if kind in ("batch", "authority") and self._for_others:
            if has_other_sheets(sheet := sheet_in(value["sheet"], self._files, silent)):
                value = without_other_sheets(value, sheet, self._files)
            value = value | {"sheet": without_path(value["sheet"], self._files)}
        if kind == "edit":
            table = self._setup.table(first)
            step = next((each for each in self._setup.steps(first) if each.key == rest[0]), None)
            baked = first in self._baked
            about_cells = step and step.do in ("type", "rename", "replace")
            gone = step and not ({*step.columns} & {*table.column_ids} and table.rows_with(step.rows).any())
            if not step or (baked and about_cells and gone):
                return _NO_STEP
            return value | {"where": []} if baked else value
        return value

    def _clause(self, clause: Clause, state: State, decision: Decision) -> Clause:
        # An imported table also speaks of spellings that are yet to come.
        if decision.verb == "import":
            return clause
        if clause.kind in _WITH_TEXT and clause not in self._marking:
            return _SILENT
        resolve, parts = state.catalogue.resolve, []
        for part in clause.parts:
            there = tuple(text for text in part.spellings if resolve(LastingMentions((text,))))
            if clause.kind is Kind.CHECKED:  # A sample counts its rows, and knows them by their parts.
                there = tuple(t if t in there else digest(ascii(t).encode()) for t in part.spellings)
            parts.append(LastingMentions(there, part.ids))
        return clause if tuple(parts) == clause.parts else replace(clause, parts=tuple(parts))

    def _has_lost_rows(self, decision: Decision, state: State) -> bool:
        ids = [each for clause in decision.clauses for part in clause.parts for each in part.ids]
        return bool((state.catalogue.locate(np.array(ids, np.int64)) < 0).any())

    def _arguments(self, decision: Decision) -> Plain:
        def left(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return list(map(left, value))
            return value if value in self._names else _GAP

        naming = (*_NAMING, "text") if decision.verb == "worded" else _NAMING
        return {key: left(value) if key in naming else value for key, value in decision.arguments.items()}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        for each in value.values():
            yield from _texts(each)
