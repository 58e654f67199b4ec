"""Reading a project of format 1 as a history of today's, with its groups and ids.

It stored neither automatic standard names nor automatic authority matches, so those are chosen afresh.
"""

import hashlib
import json
import sqlite3
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from namefold.core.authority.entries import Authority
from namefold.core.base.array_steps import find, is_first
from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.settings import Settings
from namefold.core.matching.strictness import StrictnessCurves
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.catalogue import Catalogue, LastingMentions
from namefold.core.mentions.finding import FindSettings
from namefold.core.mentions.identity import digest
from namefold.core.names.parsing import parse_names
from namefold.core.project.arranging import beginning
from namefold.core.project.keeping import keeping
from namefold.core.project.pipeline import Stored
from namefold.core.project.setup import Setup
from namefold.core.project.spelling_out import settings_in
from namefold.core.project.stored import Contents
from namefold.core.review.decisions import FIRST_FIELD, Clause, Decision, Kind
from namefold.core.review.history import History
from namefold.core.review.ids import Pins
from namefold.core.review.results import Results
from namefold.core.review.state import Inputs
from namefold.core.review.theme_edits import edit_themes
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Source

_AUTHORITY = -1
_ARRAY_TYPES = {"places": "<i8", "group": "<i4", "confidence": "<f4", "open": "?", "anchors": "<i8"}
_ROW_SHIFT, _COLUMN_SHIFT, _BATCH_SHIFT = 20, 42, 52
_NO_MENTION = -1


def read_format_1(db: sqlite3.Connection, progress: Progress) -> Contents:
    setting = {name: json.loads(value) for name, value in db.execute("SELECT name, value FROM setting")}
    try:
        settings = settings_in(setting["settings"])
        shown = db.execute("SELECT name, data FROM shown")
        array = {name: np.frombuffer(zlib.decompress(data), _ARRAY_TYPES[name]) for name, data in shown}
    except (NamefoldError, zlib.error) as error:
        raise ValueError("the settings or the groups are not as they were written") from error
    batches, authority = _sheets(db, share(progress, 0, 0.3))
    catalogue = Catalogue.of(batches, (), share(progress, 0.3, 0.4))
    places = _Places(catalogue)

    history = beginning(Inputs(catalogue.batches, settings, authority=authority))
    for (body,) in db.execute("SELECT body FROM decision ORDER BY position"):
        history = history.then(_decision(body, history, places))
    if setting["done"] > len(history.decisions):
        raise ValueError("decisions are missing")

    results = _results(catalogue, places, settings, array, setting["curves"], share(progress, 0.4, 1))
    start = (*history.start, keeping(Setup(history), FIRST_FIELD, 1, results))
    pins = Pins.numbered(places.ids(array["anchors"]))
    return replace(history, done=setting["done"], start=start), {FIRST_FIELD: Stored(pins)}


class _Places:
    """Version 1 named a mention by its batch, name column, row and position in the cell, in one number."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        batch, slot, row = (
            each.astype(np.int64) for each in (catalogue.batch, catalogue.slot, catalogue.row)
        )
        cell, at = batch << _BATCH_SHIFT | slot << _COLUMN_SHIFT | row << _ROW_SHIFT, np.arange(len(row))
        self.numbers = cell + at - np.maximum.accumulate(np.where(is_first(cell), at, 0))

    def ids(self, places: Ints) -> Ints:
        at, there = find(self.numbers, places)
        return np.where(there, self.catalogue.ids[at], _NO_MENTION)


def _sheets(db: sqlite3.Connection, progress: Progress) -> tuple[list[Batch], Authority | None]:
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
            finding = FindSettings((about["split"],) if about["split"] else ())
            batches.append(Batch(sheet, tuple(about["name_columns"]), about["year_column"], finding))
    return batches, authority


def _decision(text: str, earlier: History, places: _Places) -> Decision:
    """Two copies of one project give the decisions that they share the same ids."""
    body = json.loads(text)
    clauses = tuple(
        Clause(
            Kind(clause["kind"]),
            tuple(
                LastingMentions(
                    tuple(part["spellings"]), tuple(places.ids(np.array(part["places"], np.int64)).tolist())
                )
                for part in clause["parts"]
            ),
            clause["value"],
        )
        for clause in body["clauses"]
    )
    themes = clauses and clauses[0].kind is Kind.THEMES
    return Decision(
        "worded",
        {"text": body["label"]},
        clauses,
        bulk=sum(clause.kind in (Kind.SAME, Kind.UNSURE) for clause in clauses) > 1,
        files=edit_themes(places.catalogue.row_ids, clauses[0].value).files if themes else {},
        withdraws=tuple(earlier.decisions[position].id for position in body["withdraws"]),
        made=body["made"].replace("+", ".000000+"),
        id=digest(f"{earlier.done} {text}".encode()),
    )


def _results(
    catalogue: Catalogue,
    places: _Places,
    settings: Settings,
    array: dict[str, np.ndarray],
    curves: dict[str, Any] | None,
    progress: Progress,
) -> Results:
    mentions = catalogue.mentions
    names = parse_names(mentions, settings.parsing, progress)
    # The two are the same unless today's reader sees a cell that release 1 took for empty.
    at, there = find(array["places"], places.numbers)
    group = np.where(there, array["group"][at], len(array["group"]) + mentions.spelling)
    suggestions = Suggestions(
        np.unique(group, return_inverse=True)[1], array["confidence"][at], array["open"][at] & there
    )
    assert settings.strictness is not None
    return Results(
        strictness=settings.strictness,
        curves=_curves(curves) if curves else None,
        ids=catalogue.ids,
        spelling=mentions.spelling,
        suggestions=suggestions,
        namesake_shift=np.zeros(len(mentions), np.float32),
        merit=names.merit,
        person=np.full(len(mentions.spellings), names.preset.personal),
        nameless=np.zeros(len(mentions.spellings), bool),
        notes=names.notes,
    )


def _curves(body: dict[str, Any]) -> StrictnessCurves:
    samples = np.array(body["samples"], float).reshape(len(body["samples"]), len(body["strictness"]))
    return StrictnessCurves(np.array(body["strictness"], int), samples, body["chosen"], body["rough"])
