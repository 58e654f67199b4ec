"""Which rows and names are the same in two copies of a project, whose batches had different updates."""

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.packing import unpack_ids
from namefold.core.base.progress import Progress
from namefold.core.edits.table import Table
from namefold.core.mentions.aliases import lowest
from namefold.core.mentions.aligning import NONE, align
from namefold.core.mentions.catalogue import Catalogue, identity_of
from namefold.core.project import editing
from namefold.core.project.setup import Setup
from namefold.core.project.workspace import Workspace


def row_ids_ever(setup: Setup, batch_id: str) -> Ints:
    """Those of all the batch's editions."""
    editions = (each.sets.get(f"batch/{batch_id}") for each in setup.decisions)
    return np.concatenate([unpack_ids(setup.files[each["rows"]]) for each in editions if each])


def lined_up(
    workspace: Workspace, batch_id: str, own: Table, other: Table, kinds: Ints, progress: Progress
) -> Ints:
    """For each row of `other`, its row in `own`, which is a stage of the workspace's batch; or NONE."""
    names = editing.columns_to_align(workspace, editing.batch_ids(workspace).index(batch_id), own)
    return align(own.sheet, other.sheet, names, kinds, progress).rows


def same_rows(ours: Workspace, theirs: Workspace, batch_id: str, progress: Progress) -> list[list[int]]:
    """The pairs of ids that the two copies have given to one row."""
    setups = ours.setup, theirs.setup
    stages = [[setup.replay(batch_id).source for setup in setups]]
    if not len(np.setxor1d(stages[0][0].row_ids, stages[0][1].row_ids)):
        return []
    # The rows that splitting a cell makes are only in the edited tables.
    if any(setup.steps(batch_id) for setup in setups):
        stages.append([setup.table(batch_id) for setup in setups])
    common = np.intersect1d(row_ids_ever(ours.setup, batch_id), row_ids_ever(theirs.setup, batch_id))
    pairs = np.zeros((0, 2), np.int64)
    for mine, yours in stages:
        # Every row is a kind of its own, so that none is paired by turn.
        rows = lined_up(ours, batch_id, mine, yours, 1 + np.arange(len(mine)), progress)
        a, b = mine.row_ids[rows], yours.row_ids
        paired = (rows != NONE) & ~np.isin(b, np.r_[mine.row_ids, pairs.ravel()])
        paired &= ~np.isin(a, np.r_[b, pairs.ravel()])
        # Two ids that both copies have had are two rows, however alike.
        paired &= ~(np.isin(a, common) & np.isin(b, common))
        pairs = np.r_[pairs, np.c_[a[paired], b[paired]]]
    return sorted(np.sort(pairs).tolist())


def same_mentions(one: Catalogue, other: Catalogue, batch_id: str, rows: list[list[int]]) -> list[list[int]]:
    """The pairs of ids that two catalogues give to one name in one cell, given those of the rows."""
    known, wanted = (_only_in(a, b, batch_id, rows) for a, b in ((one, other), (other, one)))
    return sorted(sorted([known[cell], wanted[cell]]) for cell in known.keys() & wanted.keys())


def _only_in(
    catalogue: Catalogue, other: Catalogue, batch_id: str, rows: list[list[int]]
) -> dict[tuple[int, int, str], int]:
    """By row, column and spelling, the id of each mention that `other` lacks."""
    spellings, found = catalogue.mentions.spellings, {}
    for number, batch in enumerate(catalogue.batches):
        if identity_of(batch).batch == batch_id:
            own = np.flatnonzero((catalogue.batch == number) & (other.locate(catalogue.ids) < 0))
            row_ids = lowest(identity_of(batch).rows[catalogue.row[own]], rows)
            for at, row_id in zip(own.tolist(), row_ids.tolist(), strict=True):
                cell = row_id, int(catalogue.slot[at]), spellings[catalogue.mentions.spelling[at]]
                found[cell] = int(catalogue.ids[at])
    return found
