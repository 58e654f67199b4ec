"""How edits stand in a project's setup. docs/project-format.md describes the same.

edit/B/KEY        a step of batch B. Steps are made in the order in which they were first set
followed/B/KEY    by field, the corrections by which an edit's names keep their decisions
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from namefold.core.base.packing import pack_ids, unpack_ids
from namefold.core.edits.facets import Facet
from namefold.core.edits.step import Step
from namefold.core.mentions.identity import digest
from namefold.core.project.spelling_out import Files, Plain, filed, frozen, plain


def step_out(step: Step, files: Files) -> Plain:
    rows = None if step.rows is None else filed(pack_ids(step.rows), files)
    where = list(map(asdict, step.where))
    return dict(
        plain({"do": step.do, "columns": step.columns, "given": step.given, "rows": rows, "where": where})
    )


def step_in(key: str, about: Plain, files: Mapping[str, bytes]) -> Step:
    rows = None if about["rows"] is None else unpack_ids(files[about["rows"]])
    where = tuple(Facet(**{name: frozen(value) for name, value in each.items()}) for each in about["where"])
    return Step(about["do"], tuple(about["columns"]), about["given"], rows, where, key)


def key_for(about: Plain, taken: Iterable[str]) -> str:
    """Two people who make the same edit get the same key, so that merged it is made once."""
    key, taken = digest(json.dumps(about, sort_keys=True).encode()), set(taken)
    while key in taken:
        key = digest(key.encode())
    return key


def united_corrections(parts: Iterable[Mapping[str, Any]]) -> Plain:
    """By field, from the oldest part to the newest. A lasting id goes to the last text that was given it."""
    heirs: dict[str, dict[int, int]] = {}
    former: dict[str, dict[int, str]] = {}
    for part in parts:
        for field_id, given in part.items():
            heirs.setdefault(field_id, {}).update((lasting, present) for present, lasting in given["ids"])
            known = {each: text for text, ids in given["spellings"].items() for each in ids}
            former[field_id] = known | former.get(field_id, {})
    united: Plain = {}
    for field_id, ids in heirs.items():
        united[field_id] = {"ids": [[present, lasting] for lasting, present in ids.items()], "spellings": {}}
        for lasting, text in former[field_id].items():
            united[field_id]["spellings"].setdefault(text, []).append(lasting)
    return united
