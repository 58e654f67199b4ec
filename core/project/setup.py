"""A project's setup: its batches, fields and settings, as the standing decisions leave them.

A decision sets values under keys, and the latest wins. None removes an entry, but for a setting.

    batch/B           an edition of a spreadsheet      authority/F    a field's authority list
    field/F           a field's name                   kept/F/E       the results of an earlier engine E
    columns/F/B       what F reads from B              marking/F/M    names marked by hand
    setting/F/NAME    one of F's settings              ids/F/K        the group ids of a colleague's copy
    edit/B/K          a step made to B's table         followed/B/K   how edited names keep their decisions
    aliases/F/B/K     two ids of one mention           readings/F/B   cells read as by an earlier release
    refit/F           F is fitted afresh here          fit/F          a fit whose rows have been purged
    rows/B/K          two ids of one row               sources/purged the paths of files that were purged
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from namefold.core.base.errors import NamefoldError
from namefold.core.base.packing import unpack_ids
from namefold.core.base.progress import Progress, share, silent
from namefold.core.edits.applying import Replay
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.mentions.aliases import with_aliases
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.identity import Identity, digest
from namefold.core.mentions.marks import Marking
from namefold.core.project import edit_keys, spelling_out
from namefold.core.project.fit_points import fit_point
from namefold.core.project.rereading import readings_in
from namefold.core.review.decisions import Decision
from namefold.core.review.history import History
from namefold.core.review.state import FitSource, Inputs, Kept

T = TypeVar("T")
PURGED_PATHS = "sources/purged"


class Setup:
    """An entry that has not changed since `earlier` gives the very same object, which keeps its stages."""

    def __init__(self, history: History, earlier: "Setup | None" = None) -> None:
        self.decisions = setting_decisions(history)
        self.values: dict[str, Any] = {}
        self.set_by: dict[str, Decision] = {}
        self.files: dict[str, bytes] = {}
        for decision in self.decisions:
            self.files |= decision.files
            for key, value in decision.sets.items():
                if key.startswith("marking/"):
                    self.values.pop(key, None)
                self.values[key], self.set_by[key] = value, decision
        self._start = set(history.start)
        self._earlier = earlier._made if earlier else {}
        self._made: dict[str, tuple[object, Any]] = {}
        self._inputs: dict[str, Inputs] = {}
        self._steps: dict[str, list[Step]] = {}
        self._tables: dict[str, Table] = {}

    def under(self, prefix: str) -> dict[str, Any]:
        return {
            key.removeprefix(prefix): value
            for key, value in self.values.items()
            if key.startswith(prefix) and (value is not None or prefix.startswith("setting/"))
        }

    @cached_property
    def field_ids(self) -> list[str]:
        """The fields that have a name column in some batch, or else the nameless one that it began with."""
        batches = self.under("batch/")

        def has_names(field_id: str) -> bool:
            chosen = self.under(f"columns/{field_id}/").items()
            return any(b in batches and {*self._column_ids(b)} & {*c["name_columns"]} for b, c in chosen)

        if found := list(filter(has_names, self.under("field/"))):
            return found
        if batches and (bare := [field_id for field_id, name in self.under("field/").items() if not name]):
            return bare
        raise NamefoldError("That would leave the project with no names. Add another batch or field first.")

    def steps(self, batch_id: str) -> list[Step]:
        """The edits to lay over the batch's file: those that it does not hold already."""
        if batch_id not in self._steps:
            held = set(self.values[f"batch/{batch_id}"].get("edits", ()))
            same = self.same_rows(batch_id)

            def step_in(key: str, about: dict[str, Any]) -> Step:
                step = edit_keys.step_in(key, about, self.files)
                return step if step.rows is None else replace(step, rows=with_aliases(step.rows, same))

            self._steps[batch_id] = [
                self._once(f"edit/{batch_id}/{key}", same, partial(step_in, key, about))
                for key, about in self.under(f"edit/{batch_id}/").items()
                if key not in held
            ]
        return self._steps[batch_id]

    def same_rows(self, batch_id: str | None = None) -> list[list[int]]:
        """The pairs of ids that two copies gave to one row, in one batch or in all."""
        found = self.under(f"rows/{batch_id}/" if batch_id else "rows/")
        return [pair for pairs in found.values() for pair in pairs]

    def replay(self, batch_id: str, progress: Progress = silent) -> Replay:
        edition = self.values[f"batch/{batch_id}"]
        made_of = edition, self.same_rows(batch_id)
        return self._once(f"batch/{batch_id}", made_of, lambda: Replay(self.as_read(edition, progress)))

    def as_read(self, edition: dict[str, Any], progress: Progress) -> Table:
        sheet = spelling_out.sheet_in(edition["sheet"], self.files, progress)
        return Table.of(sheet, unpack_ids(self.files[edition["rows"]]), edition["columns"])

    def table(self, batch_id: str, progress: Progress = silent) -> Table:
        """With its edits made. This is what the fields read."""
        if batch_id not in self._tables:
            replay = self.replay(batch_id, share(progress, 0, 0.5))
            self._tables[batch_id] = replay.table(self.steps(batch_id), share(progress, 0.5, 1))
        return self._tables[batch_id]

    def _column_ids(self, batch_id: str) -> Sequence[int]:
        edited = self.steps(batch_id)
        return self.table(batch_id).column_ids if edited else self.values[f"batch/{batch_id}"]["columns"]

    def inputs(self, field_id: str, history: History, progress: Progress = silent) -> Inputs:
        if field_id not in self._inputs:
            self._inputs[field_id] = self._gather(field_id, progress)
        return replace(self._inputs[field_id], history=history)

    def fingerprint(self, field_id: str) -> str:
        """The same whenever the field's inputs, but for the decisions about its mentions, are."""
        own = [item for item in self.values.items() if item[0].split("/")[1] == field_id]
        edits = [*self.under("edit/"), *self.under("followed/"), *self.under("rows/")]
        return digest(json.dumps([own, self.under("batch/"), *edits]).encode())

    def _gather(self, field_id: str, progress: Progress) -> Inputs:
        editions = self.under("batch/")
        batches = tuple(
            self._batch(field_id, batch_id, share(progress, at / len(editions), (at + 1) / len(editions)))
            for at, batch_id in enumerate(editions)
        )
        settings = self.under(f"setting/{field_id}/")
        authority = self.values.get(f"authority/{field_id}")
        kept = next(reversed(self.under(f"kept/{field_id}/").values()), None)
        chosen_by = self.set_by.get(f"authority/{field_id}")
        read_authority = partial(
            spelling_out.authority_in, authority or {}, self.files, share(progress, 1, 1)
        )
        return Inputs(
            batches=batches,
            settings=self._once(f"setting/{field_id}", settings, lambda: spelling_out.settings_in(settings)),
            authority=authority and self._once(f"authority/{field_id}", authority, read_authority),
            authority_since=chosen_by.made if chosen_by and chosen_by not in self._start else "",
            markings=tuple(self._markings(field_id)),
            kept=kept
            and self._once(f"kept/{field_id}", (kept, authority), lambda: self._kept(kept, authority)),
            brought_pins=tuple(
                self._once(f"ids/{field_id}/{key}", key, partial(spelling_out.pins_in, self.files[key]))
                for key in self.under(f"ids/{field_id}/")
            ),
            field_id=field_id,
            name=self.values[f"field/{field_id}"],
            fit=self._fit_source(field_id),
            same_rows=tuple(self.same_rows()),
        )

    def _markings(self, field_id: str) -> Iterator[Marking]:
        """That of one cell is there for each id of its row."""
        same = self.same_rows()
        for marking in map(spelling_out.marking_in, self.under(f"marking/{field_id}/").values()):
            if marking.cell:
                rows = with_aliases(np.array(marking.cell[:1]), same).tolist()
                yield from (replace(marking, cell=(row, marking.cell[1])) for row in rows)
            else:
                yield marking

    def fitted_by(self, field_id: str) -> tuple[Decision, ...]:
        """The decisions up to the one at which the field was last fitted."""
        return self.decisions[: fit_point(self.decisions, field_id, self.files) + 1]

    def _fit_source(self, field_id: str) -> FitSource:
        decisions, stored = self.fitted_by(field_id), self.values.get(f"fit/{field_id}")
        if stored and stored["at"] == decisions[-1].id:
            return FitSource(stored["arrays"], spelling_out.fit_in(self.files[stored["arrays"]]))
        history = History(start=decisions)
        then = self if len(decisions) == len(self.decisions) else Setup(history, self)
        key = f"{decisions[-1].id}/{then.fingerprint(field_id)}"
        if then.fingerprint(field_id) == self.fingerprint(field_id):
            return FitSource(key)
        return FitSource(key, earlier=partial(then.inputs, field_id, history))

    def _batch(self, field_id: str, batch_id: str, progress: Progress) -> Batch:
        key = f"columns/{field_id}/{batch_id}"
        table, columns = self.table(batch_id, progress), self.values.get(key)
        parts = [
            f"batch/{batch_id}",
            *(f"followed/{batch_id}/{k}" for k in self.under(f"followed/{batch_id}/")),
        ]
        parts.sort(key=lambda part: (self.set_by[part] not in self._start, self.set_by[part].made))
        aliases = [pair for pairs in self.under(f"aliases/{field_id}/{batch_id}/").values() for pair in pairs]
        earlier = self.values.get(f"readings/{field_id}/{batch_id}")

        def make() -> Batch:
            given = (self.values[part].get("corrections", self.values[part]) for part in parts)
            edition = self.values[f"batch/{batch_id}"] | {"columns": table.column_ids}
            edition["corrections"] = edit_keys.united_corrections(given)
            batch = spelling_out.batch_in(batch_id, field_id, edition, columns, table.sheet, self.files)
            readings = readings_in(earlier, batch.finding)
            return replace(
                batch, identity=Identity(batch_id, table.row_ids, table.column_ids, aliases, readings)
            )

        return self._once(key, (table, parts, columns, aliases, earlier), make)

    def _kept(self, kept: dict[str, Any], authority: object) -> Kept:
        results = spelling_out.results_in(self.files[kept["results"]])
        names = spelling_out.names_in(self.files[kept["names"]]) if kept.get("names") else None
        return Kept(
            results, spelling_out.settings_in(kept["settings"]), kept["authority"] == authority, names
        )

    def _once(self, key: str, value: object, make: Callable[[], T]) -> T:
        earlier = self._made.get(key) or self._earlier.get(key)
        made: T = earlier[1] if earlier and earlier[0] == value else make()
        self._made[key] = value, made
        return made


def paths_read(history: History) -> list[str]:
    """Where every file lay that the project has ever read."""
    steps = (each for step in (*history.start, *history.decisions) for each in (step, *step.brought))
    paths = []
    for key, value in (item for step in steps for item in step.sets.items()):
        if key == PURGED_PATHS:
            paths += value
        elif isinstance(value, dict) and "sheet" in value:
            paths.append(value["sheet"]["path"])
    return sorted(set(filter(None, paths)))


def setting_decisions(history: History) -> tuple[Decision, ...]:
    return (*history.start, *(decision for decision in history.standing if decision.sets))
