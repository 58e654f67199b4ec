"""How inputs and results are spelled in a project file. docs/project-format.md describes the same."""

import hashlib
import json
import sqlite3
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from namefold.core.base.progress import Progress, share
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.letters.costs import parse_costs
from namefold.core.matching.settings import Settings
from namefold.core.matching.strictness import StrictnessCurves
from namefold.core.mentions.catalogue import Batch, Members
from namefold.core.review.authority import Authority
from namefold.core.review.decisions import Clause, Decision, History, Kind
from namefold.core.review.state import Inputs, Shown, State
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

_AUTHORITY = -1
_ARRAY_TYPES = {"places": "<i8", "group": "<i4", "confidence": "<f4", "open": "?", "anchors": "<i8"}

UNREADABLE = (KeyError, IndexError, TypeError, ValueError, zlib.error)
"""What reading raises when the tables hold something that Namefold did not write."""


def write_history(db: sqlite3.Connection, history: History, stored: History) -> None:
    """Bring the file from `stored` to `history`."""
    old, new = stored.decisions, history.decisions
    shared = next(
        (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a is not b), min(len(old), len(new))
    )
    db.execute("DELETE FROM decision WHERE position >= ?", (shared,))
    bodies = (json.dumps(_decision_body(decision)) for decision in new[shared:])
    db.executemany("INSERT INTO decision VALUES (?, ?)", enumerate(bodies, shared))
    _write_setting(db, "done", history.done)


def write_state(db: sqlite3.Connection, state: State, stored: State | None) -> None:
    """Bring the file from `stored` to `state`, all but the history."""
    inputs = state.inputs
    known = len(stored.inputs.batches) if stored else 0
    for position, batch in enumerate(inputs.batches[known:], known):
        columns = {"name_columns": batch.name_columns, "year_column": batch.year_column, "split": batch.split}
        _write_sheet(db, position, batch.sheet, columns)
    if inputs.authority is not (stored.inputs.authority if stored else None):
        db.execute("DELETE FROM sheet WHERE position = ?", (_AUTHORITY,))
        if authority := inputs.authority:
            columns = {"name_column": authority.name_column, "id_column": authority.id_column}
            _write_sheet(db, _AUTHORITY, authority.sheet, columns)
    if not stored or inputs.settings != stored.inputs.settings:
        _write_setting(db, "settings", _settings_body(inputs.settings))
    if not stored or state.curves is not stored.curves:
        _write_setting(db, "curves", state.curves and _curves_body(state.curves))
    if not stored or state.catalogue is not stored.catalogue:
        _write_array(db, "places", state.catalogue.places)
    if not stored or state.suggestions is not stored.suggestions:
        for name, field in (("group", "group"), ("confidence", "chance"), ("open", "open")):
            _write_array(db, name, getattr(state.suggestions, field))
    if not stored or state.groups.anchors is not stored.groups.anchors:
        _write_array(db, "anchors", state.shown.anchor_places)


def read_project(db: sqlite3.Connection, progress: Progress) -> tuple[Inputs, Shown]:
    setting = {name: json.loads(value) for name, value in db.execute("SELECT name, value FROM setting")}
    batches, authority = [], None
    sheets = db.execute("SELECT position, description, data FROM sheet ORDER BY position").fetchall()
    for done, (position, description, data) in enumerate(sheets):
        about = json.loads(description)
        if hashlib.sha256(data).hexdigest() != about["sha256"]:
            raise ValueError("a sheet does not match its checksum")
        source = Source(about["name"], data, about["path"] and Path(about["path"]))
        reading = share(progress, done / len(sheets), (done + 1) / len(sheets))
        sheet = read_sheet(source, ReadOptions(**about["options"]), reading)
        if position == _AUTHORITY:
            authority = Authority(sheet, about["name_column"], about["id_column"])
        else:
            batches.append(Batch(sheet, tuple(about["name_columns"]), about["year_column"], about["split"]))
    bodies = db.execute("SELECT body FROM decision ORDER BY position")
    history = History(tuple(_decision(json.loads(body)) for (body,) in bodies), setting["done"])
    if not batches or history.done > len(history.decisions):
        raise ValueError("rows are missing")
    array = {
        name: np.frombuffer(zlib.decompress(data), _ARRAY_TYPES[name])
        for name, data in db.execute("SELECT name, data FROM shown")
    }
    settings = _settings(setting["settings"])
    suggestions = Suggestions(array["group"], array["confidence"], array["open"])
    curves = setting["curves"] and _curves(setting["curves"])
    shown = Shown(settings, array["places"], suggestions, array["anchors"], curves)
    return Inputs(tuple(batches), settings, history, authority), shown


def _write_setting(db: sqlite3.Connection, name: str, value: Any) -> None:
    db.execute("INSERT OR REPLACE INTO setting VALUES (?, ?)", (name, json.dumps(value)))


def _write_array(db: sqlite3.Connection, name: str, values: np.ndarray) -> None:
    data = zlib.compress(values.astype(_ARRAY_TYPES[name]).tobytes(), 1)
    db.execute("INSERT OR REPLACE INTO shown VALUES (?, ?)", (name, data))


def _write_sheet(db: sqlite3.Connection, position: int, sheet: Sheet, columns: dict[str, Any]) -> None:
    source = sheet.source
    about = {
        "name": source.name,
        "path": source.path and str(source.path.absolute()),
        "sha256": hashlib.sha256(source.data).hexdigest(),
        "options": asdict(sheet.options),
        **columns,
    }
    db.execute("INSERT INTO sheet VALUES (?, ?, ?)", (position, json.dumps(about), source.data))


def _settings_body(settings: Settings) -> dict[str, Any]:
    return {
        "preset": settings.preset,
        "costs": settings.costs.to_csv(),
        "strictness": settings.strictness,
        "follow_every_link": settings.follow_every_link,
        "equivalents": settings.equivalents,
        "ignored": settings.ignored,
    }


def _settings(body: dict[str, Any]) -> Settings:
    return Settings(
        preset=body["preset"],
        costs=parse_costs(body["costs"]),
        strictness=body["strictness"],
        follow_every_link=body["follow_every_link"],
        equivalents=tuple(map(tuple, body["equivalents"])),
        ignored=tuple(body["ignored"]),
    )


def _curves_body(curves: StrictnessCurves) -> dict[str, Any]:
    return {
        "strictness": curves.strictness.tolist(),
        "samples": curves.samples.round(5).tolist(),
        "chosen": int(curves.chosen),
        "rough": curves.rough,
    }


def _curves(body: dict[str, Any]) -> StrictnessCurves:
    samples = np.array(body["samples"], float).reshape(len(body["samples"]), len(body["strictness"]))
    return StrictnessCurves(np.array(body["strictness"], int), samples, body["chosen"], body["rough"])


def _decision_body(decision: Decision) -> dict[str, Any]:
    clauses = [
        {
            "kind": clause.kind.value,
            "parts": [{"spellings": part.spellings, "places": part.places} for part in clause.parts],
            "value": clause.value,
        }
        for clause in decision.clauses
    ]
    return {
        "label": decision.label,
        "made": decision.made,
        "clauses": clauses,
        "withdraws": decision.withdraws,
    }


def _decision(body: dict[str, Any]) -> Decision:
    clauses = tuple(
        Clause(
            Kind(clause["kind"]),
            tuple(Members(tuple(part["spellings"]), tuple(part["places"])) for part in clause["parts"]),
            clause["value"],
        )
        for clause in body["clauses"]
    )
    return Decision(body["label"], clauses, tuple(body["withdraws"]), body["made"])
