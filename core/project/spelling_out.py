"""The parts of a setup as plain data, and back. docs/project-format.md describes the same."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from namefold.core.authority.entries import Authority, Entry
from namefold.core.base.fit import Fit
from namefold.core.base.packing import pack_arrays, pack_ids, unpack_arrays, unpack_ids
from namefold.core.base.progress import Progress
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.letters.costs import parse_costs
from namefold.core.matching.linking.rivals import LinkOdds
from namefold.core.matching.settings import Settings
from namefold.core.matching.strictness import StrictnessCurves
from namefold.core.mentions.batch import Batch, CellCorrections
from namefold.core.mentions.finding import FindSettings, Stretch
from namefold.core.mentions.identity import Identity, digest
from namefold.core.mentions.marks import Marking
from namefold.core.mentions.row_roles import Role
from namefold.core.review.authority import AuthorityMatches
from namefold.core.review.ids import Pins
from namefold.core.review.results import Results
from namefold.core.review.shown import ShownNames
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

Plain = dict[str, Any]
Files = dict[str, bytes]

_CURVES = ("strictness", "samples", "wrong", "missed")
_LINKING = ("first", "second", "log_odds")
_LISTED = ("entry", "sure", "tied", "suggested", "shortlist", "shortlists", "chances")

# A sheet that has just been read, for a preview say, need not be read again from its description.
_sheets_in_use: WeakValueDictionary[str, Sheet] = WeakValueDictionary()


def filed(data: bytes, files: Files) -> str:
    """Put a large value among a decision's files, and return what it is known by."""
    files[key := digest(data)] = data
    return key


def plain(value: Any) -> Any:
    """As it will be after storing, so that it compares the same before and after."""
    return json.loads(json.dumps(value))


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def sheet_out(sheet: Sheet, files: Files) -> Plain:
    source = sheet.source
    path = source.path and str(source.path.absolute())
    about = {"name": source.name, "path": path, "data": filed(source.data, files), **asdict(sheet.options)}
    _sheets_in_use[json.dumps(about)] = sheet
    return about


def sheet_in(about: Plain, files: Mapping[str, bytes], progress: Progress) -> Sheet:
    sheet = _sheets_in_use.get(key := json.dumps(about))
    if sheet is None:
        source = Source(about["name"], files[about["data"]], about["path"] and Path(about["path"]))
        options = ReadOptions(**{each.name: about[each.name] for each in fields(ReadOptions)})
        sheet = _sheets_in_use[key] = read_sheet(source, options, progress)
    return sheet


def edition_out(
    sheet: Sheet, identity: Identity, corrections: Mapping[str, CellCorrections], files: Files
) -> Plain:
    """`corrections` go by field."""
    return {
        "sheet": sheet_out(sheet, files),
        "rows": filed(pack_ids(identity.rows), files),
        "columns": list(identity.columns),
        "corrections": {
            field_id: plain({"ids": sorted(each.ids.items()), "spellings": dict(each.spellings)})
            for field_id, each in corrections.items()
            if each.ids or each.spellings
        },
    }


def columns_out(batch: Batch, identity: Identity) -> Plain:
    """Columns go by their ids, so that they may move in the spreadsheet."""
    by_id = batch.moved(identity.columns.__getitem__)
    names: tuple[str, ...] = (
        "name_columns",
        "year_column",
        "forename_columns",
        "evidence",
        "record_column",
        "dittos",
    )
    names += ("active", "once", "census_column", "roles")
    names += () if batch.paired is None else ("paired", "year")
    return dict(plain({name: getattr(by_id, name) for name in names} | {"finding": asdict(batch.finding)}))


def batch_in(
    batch_id: str,
    field_id: str,
    edition: Plain,
    columns: Plain | None,
    sheet: Sheet,
    files: Mapping[str, bytes],
) -> Batch:
    identity = Identity(batch_id, unpack_ids(files[edition["rows"]]), tuple(edition["columns"]))
    if columns is None:
        return Batch(sheet, (), identity=identity)
    chosen = {name: frozen(value) for name, value in columns.items()}
    chosen["finding"] = FindSettings(**{name: frozen(value) for name, value in columns["finding"].items()})
    chosen["roles"] = tuple(Role(*role) for role in chosen.get("roles", ()))
    corrected = edition["corrections"].get(field_id, {"ids": [], "spellings": {}})
    corrections = CellCorrections(dict(corrected["ids"]), corrected["spellings"])
    position = {key: column for column, key in enumerate(identity.columns)}
    return Batch(sheet, **chosen, identity=identity, corrections=corrections).moved(position.get)


def settings_out(settings: Settings) -> Plain:
    given = {each.name: getattr(settings, each.name) for each in fields(settings)}
    return dict(plain(given | {"costs": settings.costs.to_csv()}))


def settings_in(given: Plain) -> Settings:
    # Release 2 kept what answers had taught as a setting. The groups that it led to are stored with it.
    values: Plain = {name: frozen(value) for name, value in given.items() if name != "lesson"}
    values["costs"] = parse_costs(given["costs"])
    return Settings(**values)


def authority_out(authority: Authority, files: Files) -> Plain:
    chosen = {each.name: getattr(authority, each.name) for each in fields(authority)[1:]}
    return {"sheet": sheet_out(authority.sheet, files), "columns": plain(chosen)}


def authority_in(about: Plain, files: Mapping[str, bytes], progress: Progress) -> Authority:
    chosen = {name: frozen(value) for name, value in about["columns"].items()}
    return Authority(sheet_in(about["sheet"], files, progress), **chosen)


def marking_in(about: Plain) -> Marking:
    return Marking(about["text"], tuple(Stretch(*each) for each in about["stretches"]), frozen(about["cell"]))


def pins_out(pins: Pins) -> bytes:
    return pack_arrays({"ids": pins.id, "pins": pins.mention, "born": pins.born})


def pins_in(data: bytes) -> Pins:
    arrays = unpack_arrays(data)
    if "ids" not in arrays:  # Format 2 numbered them all from 1.
        return Pins.numbered(arrays["pins"])
    return Pins(arrays["ids"], arrays["pins"], arrays["born"])


def names_out(shown: ShownNames) -> bytes:
    return pack_arrays(
        {"keys": shown.keys, "names": np.frombuffer(json.dumps(shown.names).encode(), np.uint8)}
    )


def names_in(data: bytes) -> ShownNames:
    arrays = unpack_arrays(data)
    return ShownNames(arrays["keys"], json.loads(arrays["names"].tobytes()))


def fit_in(data: bytes) -> Fit:
    return Fit(unpack_arrays(data))


def results_out(results: Results) -> bytes:
    arrays = {
        name: getattr(results, name)
        for name in ("ids", "spelling", "namesake_shift", "merit", "person", "nameless")
    }
    arrays |= {name: getattr(results.suggestions, name) for name in ("group", "chance", "open")}
    about: Plain = {name: getattr(results, name) for name in ("strictness", "notes", "worth", "fit_key")}
    if results.fit:
        arrays["fit"] = np.frombuffer(pack_arrays(results.fit.arrays), np.uint8)
    if curves := results.curves:
        arrays |= {f"curves.{name}": getattr(curves, name) for name in _CURVES}
        about["curves"] = {"chosen": int(curves.chosen), "rough": bool(curves.rough)}
    if odds := results.link_odds:
        arrays |= {f"linking.{name}": getattr(odds, name) for name in _LINKING}
    if listed := results.listed:
        arrays |= {f"listed.{name}": each for name in _LISTED if (each := getattr(listed, name)) is not None}
        about |= {"entries": listed.entries, "about entries": listed.about, "no match": listed.failure}
    return pack_arrays(arrays | {"about": np.frombuffer(json.dumps(about).encode(), np.uint8)})


def results_in(data: bytes) -> Results:
    arrays = unpack_arrays(data)
    about = json.loads(arrays["about"].tobytes())
    curves, listed = None, None
    if "entries" in about:
        entries = [Entry(*each) for each in about["entries"]]
        listed = AuthorityMatches(
            entries,
            **{name: arrays[key] for name in _LISTED if (key := f"listed.{name}") in arrays},
            about=about.get("about entries"),
            failure=about.get("no match", ""),
        )
    if "curves" in about:
        stored = {name: arrays[key] for name in _CURVES if (key := f"curves.{name}") in arrays}
        figures: dict[str, Any] = about["curves"] | stored
        curves = StrictnessCurves(**figures)
    return Results(
        strictness=about["strictness"],
        curves=curves,
        ids=arrays["ids"],
        spelling=arrays["spelling"],
        suggestions=Suggestions(arrays["group"], arrays["chance"], arrays["open"]),
        namesake_shift=arrays["namesake_shift"],
        merit=arrays["merit"],
        person=arrays["person"],
        nameless=arrays["nameless"],
        notes=tuple(about["notes"]),
        worth=about["worth"],
        listed=listed,
        fit=fit_in(arrays["fit"].tobytes()) if "fit" in arrays else None,
        fit_key=about.get("fit_key", ""),
        link_odds=LinkOdds(*(arrays[f"linking.{name}"] for name in _LINKING))
        if "linking.first" in arrays
        else None,
    )
