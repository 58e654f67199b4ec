"""Edits in words. A decision stores what `gist` gives, so the words can change."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from namefold.core.base.plurals import counted
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.sheets.sheet import one_line

_COLUMNS_NAMED = 2
_WORDS = {
    "type": "Type “{text}” in {columns}",
    "rename": "Rename {values} in {columns}",
    "replace": "Replace “{find}” with “{put}” in {columns}",
    "trim": "Trim spaces in {columns}",
    "invisible": "Remove invisible characters from {columns}",
    "mojibake": "Mend garbled letters in {columns}",
    "whole numbers": "Drop “.0” from {columns}",
    "case": "Put {columns} in {to} case",
    "fill down": "Fill down {columns}",
    "dates": "Read the dates in {columns}",
    "add column": "Add the column “{header}”",
    "split column": "Split {columns} into columns at “{separator}”",
    "join columns": "Join {columns} as “{header}”",
    "rename column": "Rename the column {columns} to “{header}”",
    "move column": "Move the column {columns}",
    "remove columns": "Remove {columns}",
    "split cells": "Split {columns} into rows at “{separator}”",
    "remove rows": "Remove {rows}",
    "remove duplicates": "Remove duplicate rows",
}


def gist(step: Step, table: Table) -> dict[str, Any]:
    """`table` is the one that the step is made to."""
    named = step.columns[:1] if step.do == "move column" else step.columns
    given = {name: text[:60] for name, text in step.given.items() if isinstance(text, str)}
    values = step.given.get("values", {})
    return given | {
        "do": step.do,
        "columns": [one_line(table.name(each)) for each in named[:_COLUMNS_NAMED]],
        "column count": len(named),
        "first value": [one_line(text) for pair in islice(values.items(), 1) for text in pair],
        "value count": len(values),
        "row count": None if step.rows is None else len(step.rows),
    }


def edit_in_words(about: Mapping[str, Any]) -> str:
    columns = " and ".join(f"“{name}”" for name in about["columns"])
    if about["column count"] > _COLUMNS_NAMED:
        columns = counted(about["column count"], "column")
    values = counted(about["value count"], "value")
    if about["value count"] == 1:
        values = "“{}” to “{}”".format(*about["first value"])
    rows = "rows" if about["row count"] is None else counted(about["row count"], "row")
    words = _WORDS[about["do"]].format_map({**about, "columns": columns, "values": values, "rows": rows})
    some = about["row count"] is not None and about["do"] not in ("type", "remove rows", "remove duplicates")
    return (f"{words}, on {rows}" if some else words).replace("\n", "↵")
