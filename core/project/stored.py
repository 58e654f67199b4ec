"""How a history and its results are spelled in a project file. docs/project-format.md describes the same."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace
from typing import Any

from namefold.core.mentions.catalogue import LastingMentions
from namefold.core.project import spelling_out
from namefold.core.project.keeping import ENGINE_VERSION, keeping
from namefold.core.project.pipeline import Stored
from namefold.core.project.setup import Setup
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.history import History
from namefold.core.review.shown import ShownNames, group_keys
from namefold.core.review.state import State

Contents = tuple[History, dict[str, Stored]]


def write_history(db: sqlite3.Connection, history: History, stored: History) -> None:
    """Bring the file from `stored` to `history`."""
    old, new = stored.decisions, history.decisions
    shared = next(
        (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a is not b), min(len(old), len(new))
    )
    _delete(db, (f"decision/{position}" for position in range(shared, len(old))))
    for position, decision in enumerate(new[shared:], shared):
        _write_json(db, f"decision/{position}", _decision_out(decision))
    fresh = new[shared:]
    if history.start is not stored.start:
        _write_json(db, "start", list(map(_decision_out, history.start)))
        fresh += history.start
    for key, data in _files(fresh):
        if not db.execute("SELECT 1 FROM entry WHERE name = ?", (f"file/{key}",)).fetchone():
            _write(db, f"file/{key}", data)
    if dropped := dict(_files(old[shared:])):
        _delete(db, (f"file/{key}" for key in dropped.keys() - dict(_files((*history.start, *new))).keys()))
    _write_json(
        db, "history", {"count": len(new), "done": history.done, "discarded": sorted(history.discarded)}
    )


def write_results(db: sqlite3.Connection, workspace: Workspace, stored: Workspace | None) -> None:
    """Bring the file from `stored` to `workspace`, all but the history."""
    if not stored:
        _write_json(db, "engine", ENGINE_VERSION)
    every: dict[str, State | Stored] = {**workspace.resting, **workspace.fields}
    for field_id, each in every.items():
        before = stored.fields.get(field_id) if stored else None
        if not before or each.pins is not before.pins:
            _write(db, f"ids/{field_id}", spelling_out.pins_out(each.pins))
        if each.results and (not before or each.results is not before.results):
            _write(db, f"results/{field_id}", spelling_out.results_out(each.results))
            if isinstance(each, State):
                write_names(db, each)
        if each.results and (not stored or workspace.setup is not stored.setup):
            _write_json(db, f"results of/{field_id}", workspace.setup.fingerprint(field_id))


def write_names(db: sqlite3.Connection, state: State) -> None:
    """The standard names as they are shown. Only a later release reads them."""
    _write(db, f"names/{state.inputs.field_id}", spelling_out.names_out(shown_names(state)))


def shown_names(state: State) -> ShownNames:
    groups = state.groups
    return ShownNames.of(
        group_keys(groups.of_mention, state.catalogue.ids, groups.decided_names), groups.names
    )


def has_new_results(workspace: Workspace, stored: Workspace) -> bool:
    return workspace.setup is not stored.setup or any(
        state.pins is not stored.fields[field_id].pins for field_id, state in workspace.fields.items()
    )


def read_contents(db: sqlite3.Connection) -> Contents:
    entries = read_entries(db)
    history = read_history(entries)
    setup, engine = Setup(history), json.loads(entries["engine"])
    stored = read_stored(entries, setup)
    if engine == ENGINE_VERSION:
        return history, stored
    kept = (
        keeping(setup, field_id, engine, each.results, spelling_out.names_in(entries[f"names/{field_id}"]))
        for field_id, each in stored.items()
        if each.results
    )
    return replace(history, start=(*history.start, *kept)), stored


def read_entries(db: sqlite3.Connection) -> dict[str, bytes]:
    entries: dict[str, bytes] = {}
    for name, total, data in db.execute("SELECT name, sum, data FROM entry"):
        if total != _sum(name, data):
            raise ValueError(f"{name} does not match its checksum")
        entries[name] = data
    return entries


def read_history(entries: Mapping[str, bytes]) -> History:
    about = json.loads(entries["history"])
    start = json.loads(entries["start"])
    bodies = (json.loads(entries[f"decision/{position}"]) for position in range(about["count"]))
    return History(
        tuple(_decision_in(body, entries) for body in bodies),
        about["done"],
        tuple(_decision_in(body, entries) for body in start),
        frozenset(about["discarded"]),
    )


def read_stored(entries: Mapping[str, bytes], setup: Setup) -> dict[str, Stored]:
    """Results that came from another setup, before a crash, are left out."""
    stored = {}
    for field_id in (name.removeprefix("ids/") for name in entries if name.startswith("ids/")):
        results = None
        if json.loads(entries.get(f"results of/{field_id}", "null")) == setup.fingerprint(field_id):
            results = spelling_out.results_in(entries[f"results/{field_id}"])
        stored[field_id] = Stored(spelling_out.pins_in(entries[f"ids/{field_id}"]), results)
    return stored


def _files(decisions: Iterable[Decision]) -> Iterator[tuple[str, bytes]]:
    for decision in decisions:
        yield from decision.files.items()
        yield from _files(decision.brought)


def _sum(name: str, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(name.encode()))


def _write(db: sqlite3.Connection, name: str, data: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO entry VALUES (?, ?, ?)", (name, _sum(name, data), data))


def _write_json(db: sqlite3.Connection, name: str, value: Any) -> None:
    _write(db, name, json.dumps(value).encode())


def _delete(db: sqlite3.Connection, names: Iterable[str]) -> None:
    db.executemany("DELETE FROM entry WHERE name = ?", ((name,) for name in names))


def _decision_out(decision: Decision) -> dict[str, Any]:
    return {each.name: getattr(decision, each.name) for each in fields(decision)} | {
        "clauses": [
            {
                "kind": clause.kind.value,
                "parts": [{"spellings": part.spellings, "ids": part.ids} for part in clause.parts],
                "value": clause.value,
            }
            for clause in decision.clauses
        ],
        "files": list(decision.files),
        "brought": list(map(_decision_out, decision.brought)),
    }


def _decision_in(body: dict[str, Any], entries: Mapping[str, bytes]) -> Decision:
    clauses = tuple(
        Clause(
            Kind(clause["kind"]),
            tuple(LastingMentions(tuple(part["spellings"]), tuple(part["ids"])) for part in clause["parts"]),
            clause["value"],
        )
        for clause in body["clauses"]
    )
    return replace(
        Decision(**body),
        clauses=clauses,
        files={key: entries[f"file/{key}"] for key in body["files"]},
        withdraws=tuple(body["withdraws"]),
        brought=tuple(_decision_in(each, entries) for each in body["brought"]),
    )
