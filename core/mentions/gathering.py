"""Gathering what the rows of all batches say of each mention."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import count_pairs, dense, numbered
from namefold.core.base.arrays import Ints
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.evidence import Evidence, EvidenceColumn
from namefold.core.mentions.evidence_kinds import guess_kind
from namefold.core.mentions.meanings import MEANINGS
from namefold.core.mentions.pairing import are_linked
from namefold.core.mentions.parallel import Lineup
from namefold.core.mentions.role_facts import columns_about, implied, relatives
from namefold.core.mentions.values import (
    identifier_of,
    is_placeholder,
    life_dates,
    region_of,
    sex_of,
    years_of_age,
)
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.sheets.sheet import plain

_NEW_YEARS_DAY = re.compile(r"(\d{4})\W0?1\W0?1(?:[ T][0:.]+Z?)?|0?1\W0?1\W(\d{4})")
_RANGE = re.compile(r"\d{3,4}/\d{3,4}")
# One day in 365 is a first of January. Where one in 20 is, it stands for a year whose day is not known.
_MOST_NEW_YEARS = 0.05
# A date that so many names share, and so many times more than share any other, was typed for want of one.
_SPIKE_NAMES, _SPIKE_TIMES = 10, 5


class NameRun(NamedTuple):
    """The mentions of one name column of one batch: where they stand among all, and in their sheet."""

    batch: int
    column: int
    mentions: slice
    row: Ints
    start: Ints


def gather_evidence(
    batches: Sequence[Batch], runs: Sequence[NameRun], mentions: Mentions, own: Mapping[str, list[str] | None]
) -> Evidence:
    """`own` is what the names themselves came with. Columns of two batches are one if their headers are."""
    gathered: dict[tuple[str, str, bool], tuple[str, list[str]]] = {}
    for run in runs:
        seen: set[tuple[str, str, bool]] = set()
        batch = batches[run.batch]
        for name, kind, is_own, cells in _said(batch, run, mentions.year[run.mentions]):
            # A person has one birth, under whatever header each file gives it.
            key = "" if is_own and kind in ("birth", "death", "sex") else plain(name), kind, is_own
            if key in seen and batch.roles:
                cells = list(
                    map(_either if kind == "place" else _first, gathered[key][1][run.mentions], cells)
                )
                seen.remove(key)
            while key in seen:
                key = key[0] + "'", kind, is_own
            seen.add(key)
            if key not in gathered:
                gathered[key] = name, [""] * len(mentions)
            gathered[key][1][run.mentions] = cells
    columns = [evidence_column(name, *key[1:], cells, mentions) for key, (name, cells) in gathered.items()]
    for name, cells_of_own in own.items():
        if cells_of_own:
            columns.append(
                evidence_column(name, guess_kind(name, cells_of_own), True, cells_of_own, mentions)
            )
    active = all(batch.active for batch in batches if batch.name_columns and batch.year_column is not None)
    second = (
        np.concatenate([np.full(len(run.row), run.batch > 0) for run in runs])
        if are_linked(batches)
        else None
    )
    return Evidence(
        tuple(columns), _records(batches, runs), _censuses(batches, runs, mentions), active, second
    )


def _said(batch: Batch, run: NameRun, years: Ints) -> Iterator[tuple[str, str, bool, list[str]]]:
    """The name, kind, `own` and cells of each column of evidence for these mentions."""
    role = batch.role_at(run.column)
    if not batch.evidence and not role:
        return
    separators = () if batch.finding.extract else batch.finding.separators
    lineup = Lineup(batch.name_cells(run.column), separators, run.row, run.start)
    paired = dict(batch.paired or ())
    named = ((at, meaning, paired.get(at) or batch.sheet.column_name(at)) for at, meaning in batch.evidence)
    for column, meaning, name in columns_about(batch, role) if role else named:
        cells = lineup.cells(batch.cells(column))
        meaning = meaning or guess_kind(name, cells)
        if meaning == "life":
            lives = {cell: life_dates(cell) for cell in set(cells)}
            yield f"{name} (birth)", "birth", True, [lives[cell][0] for cell in cells]
            yield f"{name} (death)", "death", True, [lives[cell][1] for cell in cells]
        elif meaning == "age":
            yield (
                f"{name} (birth)",
                "birth",
                True,
                _births(cells, np.where(years == UNKNOWN_YEAR, batch.year, years)),
            )
        else:
            yield name, MEANINGS[meaning].kind, MEANINGS[meaning].own, cells
    if role:
        for name, kind, cells in (*implied(batch, role, years), *relatives(batch, role, run.row.tolist())):
            yield name, kind, True, cells


def _first(stated: str, implied: str) -> str:
    return implied if is_placeholder(stated) else stated


def _either(one: str, other: str) -> str:
    return "; ".join(dict.fromkeys(filter(None, (one.strip(), other.strip()))))


def _births(cells: Sequence[str], years: Ints) -> list[str]:
    # A bare 0 is as often a blank as a baby.
    ages = {cell: None if is_placeholder(cell) else years_of_age(cell) for cell in set(cells)}
    return [
        "" if (age := ages[cell]) is None or year == UNKNOWN_YEAR else str(year - age)
        for cell, year in zip(cells, years.tolist(), strict=True)
    ]


def evidence_column(
    name: str, kind: str, own: bool, cells: Sequence[str], mentions: Mentions
) -> EvidenceColumn:
    value, written = numbered(cells)
    read = ["" if is_placeholder(text) else text.strip() for text in written]
    if kind == "sex":
        read = _sexes(read)
    elif kind in ("identifier", "within"):
        read = _as_usually_written(read, np.bincount(value), region_of if kind == "within" else identifier_of)
    elif kind in ("birth", "death"):
        read = _without_dummy_dates(read, np.bincount(count_pairs(value, mentions.spelling)[0]))
    values = sorted({"", *read})
    index = dict(zip(values, range(len(values)), strict=True))
    return EvidenceColumn(name, kind, values, np.array([index[text] for text in read], np.int32)[value], own)


def _sexes(texts: Sequence[str]) -> list[str]:
    sexes = [sex_of(text) for text in texts]
    # Beside "H" for hombre, "M" is mujer.
    if "f" not in sexes and {"h", "m"} <= {text.lower() for text in texts}:
        return ["f" if text.lower() == "m" else sex for text, sex in zip(texts, sexes, strict=True)]
    return sexes


def _as_usually_written(texts: Sequence[str], counts: Ints, key_of: Callable[[str], str]) -> list[str]:
    keys = list(map(key_of, texts))
    usual = {key: text for _, text, key in sorted(zip(counts.tolist(), texts, keys, strict=True))} | {"": ""}
    return [usual[key] for key in keys]


def _without_dummy_dates(texts: list[str], names: Ints) -> list[str]:
    """`names` counts the spellings that have each text."""
    names = names * np.array(list(map(bool, texts)))
    # A range is no date that anyone typed, but what a role implies.
    names[np.array([_RANGE.fullmatch(text) is not None for text in texts])] = 0
    if len(names) > _SPIKE_NAMES:
        second, first = np.argsort(names)[-2:]
        if names[first] >= max(_SPIKE_NAMES, _SPIKE_TIMES * names[second]):
            texts[first], names[first] = "", 0
    years = [found and (found[1] or found[2]) for found in map(_NEW_YEARS_DAY.fullmatch, texts)]
    new_years = names[np.array(list(map(bool, years)))].sum()
    if new_years >= max(_SPIKE_NAMES, _MOST_NEW_YEARS * names.sum()):
        return [year or text for year, text in zip(years, texts, strict=True)]
    return texts


def _records(batches: Sequence[Batch], runs: Sequence[NameRun]) -> Ints | None:
    starts = np.cumsum([0, *(batch.sheet.row_count for batch in batches)])
    record = np.concatenate([starts[run.batch] + run.row for run in runs])
    if any(batch.record_column is not None for batch in batches):
        value = numbered(_cells(batches, runs, lambda batch: batch.record_column), "")[0]
        if are_linked(batches):  # Each file numbers its households in its own way.
            value = np.where(value > 0, 2 * value + (record >= starts[1]), 0)
        record = np.where(value > 0, starts[-1] + value, record)
    record = dense(record)
    return record if record.max() + 1 < len(record) else None


def _censuses(batches: Sequence[Batch], runs: Sequence[NameRun], mentions: Mentions) -> Ints | None:
    """Lists with one value are one, whichever batch they are in. A whole batch is a list of its own."""
    born = [run for run in runs if (role := batches[run.batch].role_at(run.column)) and role.part == "child"]
    if not born and not any(batch.once for batch in batches):
        return None
    cells = _cells(batches, runs, lambda batch: batch.census_column if batch.once else None)
    for run in runs:
        if batches[run.batch].once and batches[run.batch].census_column is None:
            cells[run.mentions] = [f"\0{run.batch}"] * len(run.row)
    # Each child is born once. Only a baptism that was transcribed twice has the same name on the same day.
    days = _cells(batches, runs, lambda batch: batch.year_column) if born else []
    baptisms = {
        at: (mentions.spelling[at], days[at]) for run in born for at in range(len(days))[run.mentions]
    }
    copies = Counter(baptisms.values())
    for at, baptism in baptisms.items():
        cells[at] = "\0" if copies[baptism] == 1 or len(baptism[1]) <= len("1801") else ""
    lists = {value: number for number, value in enumerate(sorted({"", *cells}), -1)}
    return np.fromiter(map(lists.__getitem__, cells), np.int32, len(cells))


def _cells(
    batches: Sequence[Batch], runs: Sequence[NameRun], column_of: Callable[[Batch], int | None]
) -> list[str]:
    found: list[str] = []
    for run in runs:
        if (column := column_of(batches[run.batch])) is None:
            found += [""] * len(run.row)
        else:
            cells = batches[run.batch].cells(column)
            found += [cells[row].strip() for row in run.row.tolist()]
    return found
