"""One side of a question as the user sees it: its spellings, its years, and what its rows say."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.partners import beside, plain_name, row_in_words
from namefold.core.review.roles import roles_of
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line, plain

MOST_SPELLINGS = 16
"""So many are shown. An answer holds for any others too, but they do not count as seen."""
_LONGEST_VALUE = 36
_MOST_VALUES, _MOST_COLUMNS, _SOURCE_ROWS = 5, 4, 2


class ValueTally(NamedTuple):
    """`shared` says that the other side has it too."""

    text: str
    rows: int
    shared: bool


@dataclass(frozen=True, eq=False)
class Portrait:
    """`spellings` are the commonest, with those that differ only in punctuation or the like folded together.

    `facts` has the commonest values of each evidence column. `sources` has row numbers with their cells.
    """

    name: str
    rows: int
    years: Ints
    spellings: list[ValueTally]
    more_spellings: int
    partners: list[ValueTally]
    facts: dict[str, list[ValueTally]]
    sources: list[tuple[int, str]]


def portrait(state: State, these: Ints, typical: int, others: Ints) -> Portrait:
    """`others` are the mentions of the other side."""
    mentions, evidence = state.catalogue.mentions, state.catalogue.evidence
    years = mentions.year[these]
    spellings, count = _spellings(state, these, others)
    facts = {}
    theirs = dict(roles_of(state.catalogue).counts(others))
    if roles := roles_of(state.catalogue).counts(these):
        facts["role"] = [ValueTally(role, rows, role in theirs) for role, rows in roles[:_MOST_VALUES]]
    for column in [column for column in evidence.columns if plain(column.name) != "role"][:_MOST_COLUMNS]:
        values = column.value[these]
        if found := _commonest(values[values > 0], column.value[others]):
            facts[column.name] = [
                ValueTally(one_line(column.values[value], _LONGEST_VALUE), rows, both)
                for value, rows, both in found
            ]
    partners = _commonest(beside(state, these), beside(state, others))
    return Portrait(
        name=mentions.spellings[mentions.spelling[typical]],
        rows=len(these),
        years=years[years != UNKNOWN_YEAR],
        spellings=spellings,
        more_spellings=count - len(spellings),
        partners=[
            ValueTally(one_line(plain_name(state.groups, group), _LONGEST_VALUE), rows, both)
            for group, rows, both in partners
        ],
        facts=facts,
        sources=[
            (state.catalogue.row_number(mention), row_in_words(state.catalogue, mention))
            for mention in _examples(state, these, typical, others)
        ],
    )


def _spellings(state: State, these: Ints, others: Ints) -> tuple[list[ValueTally], int]:
    mentions, form = state.catalogue.mentions, state.names.form
    spellings, rows = np.unique(mentions.spelling[these], return_counts=True)
    forms, fold = np.unique(form[spellings], return_inverse=True)
    total, theirs = np.bincount(fold, rows).astype(int), np.isin(forms, form[mentions.spelling[others]])
    found = []
    for at in np.argsort(-total, kind="stable")[:MOST_SPELLINGS]:
        text = mentions.spellings[spellings[fold == at][rows[fold == at].argmax()]]
        found.append(ValueTally(one_line(text, 200), int(total[at]), bool(theirs[at])))
    return found, len(forms)


def _commonest(values: Ints, theirs: Ints) -> list[tuple[int, int, bool]]:
    """The commonest that is shared comes second at the latest, since one such value can decide."""
    present, rows = np.unique(values, return_counts=True)
    order = np.argsort(-rows, kind="stable")
    shared = np.isin(present, theirs)
    chosen = list(dict.fromkeys([*order[:1], *order[shared[order]][:1], *order[:_MOST_VALUES]]))[
        :_MOST_VALUES
    ]
    return [(int(present[at]), int(rows[at]), bool(shared[at])) for at in chosen]


def _examples(state: State, these: Ints, typical: int, others: Ints) -> list[int]:
    """The typical mention, and the one nearest in time to the other side, spelled alike if any is."""
    year, rest = state.catalogue.mentions.year, these[these != typical]
    if not len(rest):
        return [typical]
    spelling = state.catalogue.mentions.spelling
    alike = rest[spelling[rest] == spelling[typical]]
    rest = alike if len(alike) else rest
    middle = np.median(year[others]) if len(others) else 0
    return [typical, int(rest[abs(year[rest] - middle).argmin()])][:_SOURCE_ROWS]
