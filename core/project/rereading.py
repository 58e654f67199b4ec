"""Recovering the names that an earlier release found in a cell, where today's reader finds others.

A project stores only its mentions' ids. An id is a hash of the row, the column and the spelling, so the
spelling is recovered by trying the stretches of the cell.
"""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np
from rapidfuzz.fuzz import partial_ratio_alignment

from namefold.core.base.array_steps import find, pack
from namefold.core.base.arrays import Ints
from namefold.core.mentions.catalogue import Catalogue, identity_of
from namefold.core.mentions.finding import FindSettings
from namefold.core.mentions.identity import mention_ids, text_sums
from namefold.core.mentions.readings import FoundName, Readings
from namefold.core.project.spelling_out import Plain, plain
from namefold.core.review.results import Results

_WORD = re.compile(r"\w+")
_MARKS = re.compile(r"[\[(](?:sic|!)[\])]|[\[\]?<>]", re.IGNORECASE)
_MOST_WORDS = 12
"""Of a name. Longer stretches are not tried."""
_SURNAME_WORDS = 3


def readings_out(readings: Readings, finding: FindSettings) -> Plain | None:
    return {"finding": _way(finding), "cells": plain(readings)} if readings else None


def readings_in(about: Plain | None, finding: FindSettings) -> Readings:
    """They hold only while names are found in the same way."""
    if not about or about["finding"] != _way(finding):
        return {}
    return {text: [FoundName(*name) for name in names] for text, names in about["cells"].items()}


def _way(finding: FindSettings) -> list[object]:
    return [finding.extract, finding.relations_count, *finding.separators]


def earlier_readings(catalogue: Catalogue, results: Results) -> dict[int, dict[str, list[FoundName]]]:
    """By batch, the cells that must be read otherwise for the catalogue to have the mentions of `results`."""
    at = catalogue.locate(results.ids)
    runs = [
        (number, slot) for number, b in enumerate(catalogue.batches) for slot in range(len(b.name_columns))
    ]
    starts = np.cumsum([0, *(catalogue.batches[number].sheet.row_count for number, _ in runs)])
    # Mentions are stored in order of their cells, so one that is missing lay between its neighbours.
    cell = starts[find(np.array([n << 32 | s for n, s in runs]), pack(catalogue.batch, catalogue.slot))[0]]
    cell += catalogue.row
    lowest = np.maximum.accumulate(np.where(at >= 0, cell[at], 0))[at < 0]
    highest = np.minimum.accumulate(np.where(at >= 0, cell[at], starts[-1] - 1)[::-1])[::-1][at < 0]
    extra = np.ones(len(cell), bool)
    extra[at[at >= 0]] = False
    spans = set(zip(lowest.tolist(), highest.tolist(), strict=True))
    suspects = {*cell[extra].tolist(), *(each for low, high in spans for each in range(low, high + 1))}

    text_of = dict(
        zip(results.spelling[at >= 0].tolist(), catalogue.mentions.spelling[at[at >= 0]], strict=True)
    )
    present = {lasting: now for b in catalogue.batches for now, lasting in b.corrections.ids.items()}
    missing = [present.get(each, each) for each in results.ids[at < 0].tolist()]
    spelled = [text_of.get(each) for each in results.spelling[at < 0].tolist()]
    relations = sorted({*(catalogue.relation or ())} - {""})
    texts = [catalogue.batches[n].name_cells(catalogue.batches[n].name_columns[slot]) for n, slot in runs]
    readings: dict[int, tuple[int, str, list[FoundName]]] = {}
    recovered = np.zeros(len(missing), bool)
    for each in sorted(suspects):
        run = int(np.searchsorted(starts, each, "right")) - 1
        (number, slot), row = runs[run], each - int(starts[run])
        batch, text = catalogue.batches[number], texts[run][row]
        own = range(*np.searchsorted(cell, [each, each + 1]))
        today = [_name(catalogue, mention) for mention in own]
        names = [name for name, mention in zip(today, own, strict=True) if not extra[mention]]
        wanted = np.flatnonzero((lowest <= each) & (each <= highest) & ~recovered).tolist()
        known = [catalogue.mentions.spellings[s] for m in wanted if (s := spelled[m]) is not None]
        tried = list(_candidates(text, relations, known)) if wanted else []
        identity = identity_of(batch)
        ids = _ids(identity.rows[row], identity.columns[batch.name_columns[slot]], tried)
        for mention in wanted:
            # The second of two equal names in a cell differs from the first in its last bits.
            fitting = (tried[n] for n in np.flatnonzero(ids >> 2 == missing[mention] >> 2).tolist())
            free = (c for c in fitting if all(c.end <= n.start or n.end <= c.start for n in names))
            if name := next(free, None):
                nearest = min(today, key=lambda other: abs(other.start - name.start), default=name)
                names.append(name._replace(role=nearest.role))
                recovered[mention] = True
        if sorted(names) != today:
            readings[each] = number, text, sorted(names)
    found: dict[int, dict[str, list[FoundName]]] = {}
    for each, (number, text, names) in readings.items():
        # Where a name could not be recovered, today's reading is better than none.
        if not ((lowest <= each) & (each <= highest) & ~recovered).any():
            found.setdefault(number, {})[text] = names
    return found


def _name(catalogue: Catalogue, mention: int) -> FoundName:
    spelling = catalogue.mentions.spellings[catalogue.mentions.spelling[mention]]
    said = (each[mention] if each else "" for each in (catalogue.role, catalogue.relation, catalogue.address))
    return FoundName(int(catalogue.start[mention]), int(catalogue.end[mention]), spelling, *said)


def _ids(row_id: int, column_id: int, names: list[FoundName]) -> Ints:
    sums = text_sums([name.spelling for name in names])
    return mention_ids(np.full(len(sums), row_id), np.full(len(sums), column_id), sums, repeats=False)


def _candidates(cell: str, relations: list[str], known: list[str]) -> Iterator[FoundName]:
    """Each stretch as it stands, after a relation, and before a surname that it shares; then `known` ones."""
    words = [match.span() for match in _WORD.finditer(cell)]
    stretches = [
        (start - before, end + after, n, last)
        for n, (start, _) in enumerate(words)
        for last, (_, end) in enumerate(words[n : n + _MOST_WORDS], n)
        for before, after in product(range(1 + (start > 0)), range(min(3, len(cell) - end + 1)))
        if not (cell[start - before : start] + cell[end : end + after]).strip(".[]?()'’")
    ]
    bare = [(start, end, " ".join(_MARKS.sub("", cell[start:end]).split())) for start, end, _, _ in stretches]
    for start, end, text in bare:
        yield FoundName(start, end, text)
        yield FoundName(start, end, cell[start:end])
        for relation in relations:
            yield FoundName(start, end, f"{relation} {text}", relation=relation)
    short = [each for each, (_, _, n, last) in zip(bare, stretches, strict=True) if last - n < _SURNAME_WORDS]
    for (start, end, text), (later, _, surname) in product(short, short):
        if 0 < later - end < 4 * _MOST_WORDS:
            yield FoundName(start, end, f"{text} {surname}")
    for text in known:
        if place := partial_ratio_alignment(text, cell):
            yield FoundName(place.dest_start, place.dest_end, text)
