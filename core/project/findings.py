"""What cleaning has found, for a file that has places of its own for it and none for new columns."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz.fuzz import ratio

from namefold.core.base.arrays import Ints
from namefold.core.names.folding import fold
from namefold.core.project.entries import added_entries
from namefold.core.review.state import State
from namefold.core.sheets.outline import NAME, Findings, Standard

# Smyth and Smith score 80 and Iohn and John 75; Malthouse and Montague score 59.
_RESPELLED = 65
_NUMERAL = re.compile(r"[IVXL]+\.?|\d.*")


def names_within(state: State, mentions: Ints) -> np.ndarray:
    """The standard names of one column's mentions, as such a file is to have them.

    It tells namesakes apart by dates and ids, and a label would pass for part of a name. Where rows are
    people, a guess may respell a name, but gives nobody the other words of their supposed double.
    """
    catalogue, groups = state.catalogue, state.groups
    group = groups.of_mention[mentions].tolist()
    names = np.array(list(map(groups.unlabelled_name, group)), object)
    for at, mention in enumerate(mentions.tolist() if _are_people(state, mentions) else ()):
        own = groups.written[catalogue.mentions.spelling[mention]]
        if not (groups.accepted[mention] or group[at] in groups.decided_names or _respells(own, names[at])):
            names[at] = own
    return names


def _are_people(state: State, mentions: Ints) -> bool:
    if not len(mentions):
        return False
    batch, _, column = state.catalogue.place(int(mentions[0]))
    sheet = state.catalogue.batches[batch].sheet
    return bool(sheet.outline and sheet.outline.of_people and sheet.header[column] == NAME)


def _respells(name: str, standard: str) -> bool:
    words, others = name.split(), standard.split()
    return len(words) == len(others) and all(
        word == other or (not _NUMERAL.fullmatch(word) and ratio(word, other, processor=fold) >= _RESPELLED)
        for word, other in zip(words, others, strict=True)
    )


def findings_of(state: State, mentions: Ints, ids: np.ndarray, standard: Sequence[str] | None) -> Findings:
    """`mentions` are of one column, with their `ids` in the authority list. `standard` is that column with
    the standard names in place, unless they replace it."""
    if not len(mentions):
        return Findings()
    catalogue, listed = state.catalogue, state.inputs.authority
    source = listed.sheet.outline.id_source if listed and listed.sheet.outline else ""
    batch, _, column = catalogue.place(int(mentions[0]))
    if catalogue.batches[batch].finding.extract:
        return Findings(imprinted=added_entries(state, mentions, ids), id_source=source)
    cells, rows = catalogue.batches[batch].sheet.columns[column], catalogue.row[mentions]
    alone = np.bincount(rows)[rows] == 1
    found = (
        Standard(row, column, standard[row] if standard and standard[row] != cells[row] else "", key)
        for row, key in dict(zip(rows.tolist(), np.where(alone, ids, ""), strict=True)).items()
    )
    return Findings([each for each in found if each.name or each.id], id_source=source)


def together(findings: Sequence[Findings]) -> Findings:
    """Ids from two lists go without their source, rather than with the other's."""
    sources = {
        each.id_source
        for each in findings
        if any(one.id for one in each.standards) or any(one.id for one in each.imprinted)
    }
    return Findings(
        [one for each in findings for one in each.standards],
        [one for each in findings for one in each.imprinted],
        sources.pop() if len(sources) == 1 else "",
    )
