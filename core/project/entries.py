"""Which of the names found in imprints are fit to become headings in a catalogue."""

import re
from dataclasses import replace
from functools import cache

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.dates.years import read_years
from namefold.core.mentions.imprints.formulas import AGENT, LEAD, VERB
from namefold.core.mentions.imprints.terms import INITIAL, Cutter
from namefold.core.names.folding import fold
from namefold.core.names.styles import SURNAME_FIRST, styled
from namefold.core.names.words import load_words
from namefold.core.review.groups import Status
from namefold.core.review.standing import Standing, standings
from namefold.core.review.state import State
from namefold.core.sheets.outline import Imprinted

_AFTER_A_PUBLISHER = re.compile(r"[.\]]*(?:$| ;|, \W*(?:\w{1,4}\.? ?)?\d{2})")
_FIRMS_FROM = 1900
"""Since then even a publisher with a person's name, such as J.M. Dent, is a company."""


def added_entries(state: State, mentions: Ints, ids: np.ndarray) -> list[Imprinted]:
    """Not bare initials, fragments, or someone's unnamed widow or heirs. `mentions` are of one column.

    Without a formula such as "printed by", an imprint does not say what someone did, nor whether Houghton
    Mifflin is a person. A name there is a person's if it begins as one, and a firm's if it stands alone.
    In a modern imprint every name is a firm's.
    """
    catalogue, groups, standing = state.catalogue, state.groups, standings(state)
    batch, _, column = catalogue.place(int(mentions[0]))
    cells = catalogue.batches[batch].name_cells(column)
    present = np.unique(groups.of_mention[mentions]).tolist()
    names, parsing = list(map(groups.unlabelled_name, present)), state.inputs.settings.parsing
    tidied, inverted = (
        dict(zip(present, styled(names, style, parsing), strict=True)) for style in ("tidied", SURNAME_FIRST)
    )
    cutter = Cutter(sorted(set(cells)))
    endings = load_words(replace(parsing, preset="organisations")).singles("institutions", "legal_forms")
    houses = {group for group in present if fold(tidied[group]).rpartition(" ")[2] in endings}
    sheet = catalogue.batches[batch].sheet
    years = read_years(sheet.columns[sheet.header.index("year")] if "year" in sheet.header else cells)[0]

    @cache
    def has_formula(cell: str) -> bool:
        return any(term.kind in (VERB, LEAD, AGENT) for term in cutter.terms(cell))

    @cache
    def begins_as_a_person(group: int) -> bool:
        first = cutter.terms(tidied[group])[0]
        return "," in inverted[group] and bool(first.kind == INITIAL or first.word.forename)

    found = []
    for mention, key in zip(mentions.tolist(), ids, strict=True):
        group, row = int(groups.of_mention[mention]), int(catalogue.row[mention])
        if standing[group] > Standing.FIRM or (catalogue.relation and catalogue.relation[mention]):
            continue
        cell, is_body = (
            cells[row],
            bool(standing[group] == Standing.FIRM) or (group in houses and not has_formula(cells[row])),
        )
        roles = tuple(catalogue.role[mention].split(", ")) if catalogue.role and has_formula(cell) else ()
        if not has_formula(cell) and (is_body or not begins_as_a_person(group)):
            before, after = cell[: catalogue.start[mention]], cell[catalogue.end[mention] :]
            is_whole = before.rstrip(" [").endswith(":") and _AFTER_A_PUBLISHER.match(after)
            if not (is_whole or key or group in groups.decided_names or groups.status[group] == Status.SAME):
                continue
            is_body = is_body or "," not in tidied[group]
        is_body = is_body or bool(years[row] >= _FIRMS_FROM)
        name = groups.unlabelled_name(group) if is_body else inverted[group]
        found.append(Imprinted(row, name, key, roles, is_body))
    return found
