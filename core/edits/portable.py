"""Steps in a form that fits another file: columns by their headers, and rows by what they hold."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, get_args

import numpy as np

from namefold.core.edits.applying import EDITS
from namefold.core.edits.date_columns import undecided_question
from namefold.core.edits.facets import Facet, Kind, shown
from namefold.core.edits.step import Step
from namefold.core.edits.table import Misfit, Table
from namefold.core.edits.wording import edit_in_words, gist
from namefold.core.sheets.sheet import one_line, plain

_UNSET = asdict(Facet("values"))


def references(headers: Sequence[str]) -> list[str]:
    """What a recipe calls each column: its header, with a number if an earlier one has that too."""
    seen: Counter[str] = Counter()
    found = []
    for header in headers:
        seen[plain(header)] += 1
        found.append(header if seen[plain(header)] == 1 else f"{header} #{seen[plain(header)]}")
    return found


def position_of(reference: str, headers: Sequence[str]) -> int:
    known = list(map(plain, references(headers)))
    if plain(reference) not in known:
        listed = ", ".join(map(one_line, headers[:30]))
        raise Misfit(f"There is no column “{one_line(reference)}”. The columns are: {listed}.")
    return known.index(plain(reference))


def portable(step: Step, table: Table) -> dict[str, Any]:
    """`table` is the one that the step is made to."""
    named = dict(zip(table.column_ids, references([each.header for each in table.columns]), strict=True))
    columns = tuple(each for each in step.columns if each in named)
    about = {"says": edit_in_words(gist(Step(step.do, columns, step.given), table)), "do": step.do}
    found: dict[str, Any] = {**about, "columns": [named[each] for each in columns], **step.given}
    if step.where and all(facet.column in (None, *named) for facet in step.where):
        found["where"] = [
            {name: value for name, value in asdict(facet).items() if value != _UNSET[name]}
            | {"kind": facet.kind, "column": None if facet.column is None else named[facet.column]}
            for facet in step.where
        ]
    elif step.rows is not None and step.do != "remove duplicates":
        found |= _described(table, np.flatnonzero(table.rows_with(step.rows)).tolist())
    return found


def fitted(about: Mapping[str, Any], table: Table) -> tuple[Step, int]:
    """The step for this table, and how many of the rows that it names are not there. Raises Misfit."""
    if (edit := EDITS.get(about["do"])) is None:
        raise Misfit(f"This version of Namefold has no edit “{one_line(about['do'])}”.")
    headers = [each.header for each in table.columns]
    columns = tuple(table.column_ids[position_of(each, headers)] for each in about["columns"])
    if len(columns) not in edit.columns or len(set(columns)) < len(columns):
        raise Misfit("It names the wrong number of columns.")
    for name, kind in edit.given.items():
        if name not in about or not isinstance(about[name], kind) or not _only_text_within(about[name]):
            raise Misfit(f"Its “{name}” is missing, or of the wrong kind.")
    where = tuple(_facet(each, table, headers) for each in about.get("where", ()))
    rows, missing = None, 0
    if "rows" in about:
        found = _found(table, about["rows"], about.get("key"))
        rows, missing = table.row_ids[found], len(about["rows"]) - len(found)
    elif where or about["do"] == "remove duplicates":
        rows = table.row_ids[shown(table, where)]
    step = Step(about["do"], columns, {name: about[name] for name in edit.given}, rows, where)
    if step.do == "dates" and (question := undecided_question(table, step)):
        raise Misfit(f"{question} Set the step's “order” to “day-first” or “month-first”.")
    return step, missing


def _only_text_within(value: object) -> bool:
    within = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return all(isinstance(each, str) for each in within)


def _facet(about: Mapping[str, Any], table: Table, headers: Sequence[str]) -> Facet:
    kind, chosen, span = about["kind"], about.get("chosen", []), about.get("span")
    sound = (
        kind in get_args(Kind) and kind != "groups" and isinstance(chosen, list) and _only_text_within(chosen)
    )
    if not sound or not (chosen or span) or (about["column"] is None and kind != "text"):
        raise Misfit("One of its facets chooses no rows.")
    column = None if about["column"] is None else table.column_ids[position_of(about["column"], headers)]
    if span:
        low, high = (None if end is None else float(end) for end in span)
        span = low, high
    return Facet(
        kind,
        column,
        tuple(chosen),
        span or None,
        str(about.get("separator", "")),
        bool(about.get("inverted")),
    )


def _described(table: Table, rows: list[int]) -> dict[str, Any]:
    """Rows go by what the file has in them. `copy` tells apart those that are the same there."""
    source, names = table.source, references(table.source.header)
    alike = _rows_by_cells(table, range(len(names)), {_cells(table, row, range(len(names))) for row in rows})
    copy = {row: number for same in alike.values() for number, row in enumerate(same)}
    key = next((at for at, cells in enumerate(source.columns) if len({*cells}) == len(cells)), None)
    return {
        "key": None if key is None else names[key],
        "rows": [
            {"cells": dict(zip(names, _cells(table, row, range(len(names))), strict=True)), "copy": copy[row]}
            for row in rows
        ],
    }


def _found(table: Table, described: Sequence[Mapping[str, Any]], key: str | None) -> list[int]:
    """A row is known by all its cells; or by its key and most others, since keys may be mere numbering."""
    place = {plain(name): at for at, name in enumerate(references(table.source.header))}
    names = [name for name in (described[0]["cells"] if described else ()) if plain(name) in place]
    if not names:
        return []
    columns = [place[plain(name)] for name in names]
    wanted = [tuple(each["cells"][name] for name in names) for each in described]
    exact = _rows_by_cells(table, columns, set(wanted))
    at = names.index(key) if key in names else None
    keyed = {} if at is None else _rows_by_cells(table, [columns[at]], {(cells[at],) for cells in wanted})
    found = []
    for each, cells in zip(described, wanted, strict=True):
        rows = exact.get(cells, [])
        if not rows and at is not None:
            rows = [row for row in keyed.get((cells[at],), ()) if _mostly(cells, _cells(table, row, columns))]
        found += rows[each["copy"] : each["copy"] + 1]
    return sorted(set(found))


def _mostly(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether more of the filled cells agree than not, the key aside."""
    agree = [a == b for a, b in zip(one, other, strict=True) if a or b]
    return sum(agree) - 1 > len(agree) - sum(agree)


def _cells(table: Table, row: int, columns: Sequence[int]) -> tuple[str, ...]:
    return tuple(table.source.columns[column][table.origin_rows[row]] for column in columns)


def _rows_by_cells(
    table: Table, columns: Sequence[int], wanted: set[tuple[str, ...]]
) -> dict[tuple[str, ...], list[int]]:
    firsts, cells = {each[0] for each in wanted}, table.source.columns[columns[0]]
    likely = np.fromiter(map(firsts.__contains__, cells), bool, len(cells))[table.origin_rows]
    found = defaultdict(list)
    for row in np.flatnonzero(likely).tolist():
        if (own := _cells(table, row, columns)) in wanted:
            found[own].append(row)
    return found
