"""What some mentions are met with in their rows, which tells namesakes apart at a glance."""

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.review.groups import Groups, Status
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line

_MOST_NAMED, _LONGEST, _MOST_CELLS = 2, 30, 12


def beside(state: State, these: Ints) -> Ints:
    """The group of each other name in the records of these mentions."""
    record, groups = state.catalogue.evidence.record, state.groups
    if record is None:
        return these[:0]
    wanted = np.zeros(len(record), bool)
    wanted[record[these]] = True
    others = wanted[record]
    others[these] = False
    group = groups.of_mention[others]
    return np.compress(groups.status[group] != Status.NOT_A_NAME, group)


def plain_name(groups: Groups, group: int) -> str:
    """The standard name, without what is added to tell it from a namesake's."""
    return groups.decided_names.get(group) or groups.written[groups.best_spelling[group]]


def company(state: State, these: Ints) -> str:
    """The commonest partners or, where rows have one name each, the commonest values of the evidence."""
    groups = state.groups
    partners, rows = np.unique(beside(state, these), return_counts=True)
    if len(partners):
        best = partners[np.lexsort((-rows, groups.open[partners]))[: 2 * _MOST_NAMED]].tolist()
        names = dict.fromkeys(one_line(plain_name(groups, each), _LONGEST) for each in best)
        return "with " + ", ".join(list(names)[:_MOST_NAMED])
    said = []
    for column in state.catalogue.evidence.columns if state.catalogue.evidence.record is None else ():
        if len(values := column.value[these][column.value[these] > 0]):
            said.append(one_line(column.values[np.bincount(values).argmax()], _LONGEST))
    return ", ".join(said[:_MOST_NAMED])


def row_in_words(catalogue: Catalogue, mention: int) -> str:
    """The cells of a mention's row, its own first."""
    place = catalogue.place(mention)
    columns = catalogue.batches[place.batch].sheet.columns
    order = [place.column, *(at for at in range(len(columns)) if at != place.column)]
    cells = [one_line(cell, 200) for at in order if (cell := columns[at][place.row].strip())]
    return " · ".join(cells[:_MOST_CELLS])
