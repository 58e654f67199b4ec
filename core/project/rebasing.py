"""Sparing a field the work of grouping again when an edit has touched nothing that it reads."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from namefold.core.mentions.batch import Batch
from namefold.core.mentions.catalogue import identity_of
from namefold.core.review.state import State


def rebased(state: State, batches: tuple[Batch, ...]) -> State:
    """The state with these batches in place of its own, if they read alike. Otherwise it is unchanged."""
    old = state.inputs.batches
    if old == batches or len(old) != len(batches) or not all(map(reads_alike, old, batches)):
        return state
    unclear = tuple(
        at._replace(column=batches[at.batch].name_columns[old[at.batch].name_columns.index(at.column)])
        for at in state.catalogue.unclear
    )
    catalogue = replace(state.catalogue, batches=batches, unclear=unclear)
    stages = copy(state.stages)
    stages.catalogue = catalogue
    return replace(state, inputs=replace(state.inputs, batches=batches), catalogue=catalogue, stages=stages)


def reads_alike(one: Batch, other: Batch) -> bool:
    if one is other:
        return True
    same_rows = one.identity and other.identity and np.array_equal(one.identity.rows, other.identity.rows)
    return bool(same_rows) and _reading(one) == _reading(other)


def columns_read(batch: Batch) -> list[int]:
    read: list[int] = []

    def note(column: int) -> int:
        read.append(column)
        return column

    batch.moved(note)
    return read


def _reading(batch: Batch) -> Sequence[object]:
    identity, sheet = identity_of(batch), batch.sheet
    choices = vars(batch.moved(identity.columns.__getitem__)) | {"sheet": None}
    choices["identity"] = identity.batch, identity.aliases, identity.readings
    cells = [(sheet.header[column], sheet.columns[column]) for column in columns_read(batch)]
    return choices | {"corrections": vars(batch.corrections)}, cells
