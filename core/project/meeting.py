"""Which names are the same in two copies of a project, when a batch has gone through different updates."""

from collections.abc import Iterator, Sequence

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.packing import unpack_ids
from namefold.core.base.progress import Progress
from namefold.core.mentions.aligning import NONE, align
from namefold.core.mentions.catalogue import Catalogue, identity_of
from namefold.core.project.following import row_kinds
from namefold.core.project.setup import Setup
from namefold.core.review.decisions import Decision, Kind
from namefold.core.review.state import State


def row_ids_ever(setup: Setup, batch_id: str) -> Ints:
    """Those of all the batch's editions."""
    editions = (each.sets.get(f"batch/{batch_id}") for each in setup.decisions)
    return np.concatenate([unpack_ids(setup.files[each["rows"]]) for each in editions if each])


def same_mentions(
    ours: Catalogue, theirs: Catalogue, setups: tuple[Setup, Setup], progress: Progress
) -> dict[str, list[list[int]]]:
    """By batch, the pairs of ids that the two copies have given to one name in one cell."""
    found = {}
    numbers = {identity_of(batch).batch: number for number, batch in enumerate(theirs.batches)}
    only_ours, only_theirs = theirs.locate(ours.ids) < 0, ours.locate(theirs.ids) < 0
    for number, batch in enumerate(ours.batches):
        identity = identity_of(batch)
        other = numbers.get(identity.batch, NONE)
        mine = np.flatnonzero(only_ours & (ours.batch == number)).tolist()
        yours = np.flatnonzero(only_theirs & (theirs.batch == other)).tolist()
        if not mine or not yours:
            continue
        their_batch = theirs.batches[other]
        their_rows = identity_of(their_batch).rows
        # Every row is a kind of its own, so that none is paired by turn.
        kinds = 1 + np.arange(len(identity.rows))
        rows = align(batch.sheet, their_batch.sheet, batch.name_columns, kinds, progress).rows
        paired = (
            (rows != NONE) & ~np.isin(their_rows, identity.rows) & ~np.isin(identity.rows[rows], their_rows)
        )
        # Two ids that both copies have had are two rows, however alike.
        common = np.intersect1d(
            row_ids_ever(setups[0], identity.batch), row_ids_ever(setups[1], identity.batch)
        )
        paired &= ~(np.isin(their_rows, common) & np.isin(identity.rows[rows], common))
        row_ids = np.where(paired, identity.rows[rows], their_rows)
        known = {_cell(ours, mention, int(identity.rows[ours.row[mention]])): mention for mention in mine}
        cells = ((mention, _cell(theirs, mention, int(row_ids[theirs.row[mention]]))) for mention in yours)
        pairs = [sorted([int(ours.ids[known.pop(c)]), int(theirs.ids[m])]) for m, c in cells if c in known]
        if pairs:
            found[identity.batch] = sorted(pairs)
    return found


def _cell(catalogue: Catalogue, mention: int, row_id: int) -> tuple[int, int, str]:
    spelling = catalogue.mentions.spellings[catalogue.mentions.spelling[mention]]
    return row_id, int(catalogue.slot[mention]), spelling


def left_behind(
    decisions: Sequence[Decision], state: State, merged: Catalogue, progress: Progress
) -> Iterator[str]:
    """A sentence for each decision about single rows that `merged` lacks, or cannot tell from others."""
    own = state.catalogue
    if own is merged or not decisions:
        return
    in_doubt = np.zeros(len(own.ids), bool)
    place = merged.locate(own.ids)
    gone = place < 0
    sheets = {identity_of(batch).batch: batch.sheet for batch in merged.batches}
    for number, batch in enumerate(own.batches):
        sheet = sheets.get(identity_of(batch).batch, batch.sheet)
        if batch.name_columns and sheet.source.data != batch.sheet.source.data:
            # The other copy followed the rows without knowing what hangs on them here.
            kinds = row_kinds([state], number)
            rows = align(batch.sheet, sheet, batch.name_columns, kinds, progress).rows
            these = np.flatnonzero((own.batch == number) & ~gone)
            was, meant = rows[merged.row[place[these]]], own.row[these]
            in_doubt[these] = (was == NONE) | (kinds[was] != kinds[meant])
    for decision in decisions:
        clauses = (clause for clause in decision.clauses if clause.kind not in (Kind.ASKED, Kind.CHECKED))
        at = own.locate(np.array([each for c in clauses for part in c.parts for each in part.ids], np.int64))
        at = at[at >= 0]
        for which, why in ((gone, "lacks"), (in_doubt, "may have another row for")):
            if numbers := sorted(set(map(own.row_number, at[which[at]].tolist()))):
                listed = ", ".join(f"{row:,}" for row in numbers[:5]) + " and more" * (len(numbers) > 5)
                yield f"{decision.label}: the other spreadsheet {why} row{'s' * (len(numbers) > 1)} {listed}"
