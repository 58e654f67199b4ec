"""The decisions of one copy of a project that cannot follow their rows into another's spreadsheet.

The other copy followed the rows without knowing what hangs on them here, so it may have given a row's id to
one that looks alike.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import find
from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.progress import Progress
from namefold.core.edits.table import Table
from namefold.core.mentions.aliases import with_aliases
from namefold.core.mentions.aligning import NONE, ORDINARY
from namefold.core.mentions.catalogue import Catalogue, identity_of
from namefold.core.mentions.identity import text_sums
from namefold.core.project.following import row_kinds
from namefold.core.project.meeting import lined_up
from namefold.core.project.setup import Setup
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Decision, Kind
from namefold.core.review.history import mention_key
from namefold.core.review.state import State
from namefold.core.review.theme_edits import moved_rows, theme_decisions

_LACKS = "the other spreadsheet lacks {}"
_IN_DOUBT = "the other spreadsheet may have another row for {}, so it is not applied there"
_ROWS_SHOWN = 5


class LeftBehind(NamedTuple):
    """`withdraws` keeps the decision off the rows of the batch that may be the wrong ones."""

    decision: Decision
    why: str
    batch_id: str
    withdraws: tuple[str, ...] = ()


def of_names(
    decisions: Sequence[Decision],
    workspace: Workspace,
    state: State,
    merged: Setup,
    catalogue: Catalogue,
    progress: Progress,
) -> Iterator[LeftBehind]:
    """Of the decisions about single mentions, those that the merged `catalogue` lacks or may confuse."""
    own = state.catalogue
    if own is catalogue:
        return
    in_doubt = np.zeros(len(own.ids), bool)
    gone = catalogue.locate(own.ids) < 0
    for number, batch in enumerate(own.batches):
        if batch.name_columns and differs(workspace.setup, merged, batch_id := identity_of(batch).batch):
            table = workspace.setup.table(batch_id)
            kinds = np.full(table.source.row_count, ORDINARY)
            np.add.at(kinds, table.origin_rows, row_kinds([state], number) - ORDINARY)
            these = np.flatnonzero((own.batch == number) & ~gone)
            rows = _in_doubt(workspace, merged, batch_id, kinds, progress)
            in_doubt[these] = rows[table.origin_rows[own.row[these]]]
    for decision in decisions:
        clauses = (clause for clause in decision.clauses if clause.kind not in (Kind.ASKED, Kind.CHECKED))
        ids = np.array([each for c in clauses for part in c.parts for each in part.ids], np.int64)
        at = own.locate(ids)
        ids, at = ids[at >= 0], at[at >= 0]
        for which, why in ((gone, _LACKS), (in_doubt, _IN_DOUBT)):
            for number in np.unique(own.batch[at[which[at]]]).tolist():
                these = np.flatnonzero(which[at] & (own.batch[at] == number))
                keys = (mention_key(decision, each) for each in ids[these].tolist() if which is in_doubt)
                listed = why.format(_rows(map(own.row_number, at[these].tolist())))
                yield LeftBehind(decision, listed, identity_of(own.batches[number]).batch, tuple(keys))


def of_rows(workspace: Workspace, merged: Setup, batch_id: str, progress: Progress) -> Iterator[LeftBehind]:
    """The same for edits, markings and moves between themes, which are withdrawn whole."""
    own, other = workspace.setup.replay(batch_id).source, merged.replay(batch_id).source
    meant = {each: own.rows_with(ids) for each, ids in _rows_meant(workspace, batch_id).items()}
    if not meant:
        return
    kinds = np.full(len(own), ORDINARY)
    for decision, rows in meant.items():
        kinds[rows] += text_sums([decision.id])[0] + 1
    in_doubt = _in_doubt(workspace, merged, batch_id, kinds, progress)
    gone = ~own.rows_with(with_aliases(other.row_ids, merged.same_rows(batch_id)))
    alike = _alike(own, other, np.flatnonzero(in_doubt))
    for decision, rows in meant.items():
        # It does no harm if rows change places that it treats alike.
        doubtful = [
            row for each in alike if len(each) == 1 or not rows[each].all() for row in each if rows[row]
        ]
        if doubtful:
            listed = _rows(map(own.sheet.row_number, doubtful))
            yield LeftBehind(decision, _IN_DOUBT.format(listed), batch_id, (decision.id,))
        elif lacking := np.flatnonzero(rows & gone).tolist():
            yield LeftBehind(decision, _LACKS.format(_rows(map(own.sheet.row_number, lacking))), batch_id)


def differs(own: Setup, merged: Setup, batch_id: str) -> bool:
    """Whether the merged project has another version of this batch."""
    return edition_key(merged, batch_id) not in ("", edition_key(own, batch_id))


def edition_key(setup: Setup, batch_id: str) -> str:
    edition = setup.values.get(f"batch/{batch_id}")
    return f"{edition['sheet']['data']}/{edition['rows']}" if edition else ""


def _in_doubt(workspace: Workspace, merged: Setup, batch_id: str, kinds: Ints, progress: Progress) -> Bools:
    """The rows of the file whose ids may have gone to rows of another kind.

    The files are compared as read, since an edit that lies on the wrong row would seem to confirm it.
    """
    own, other = workspace.setup.replay(batch_id).source, merged.replay(batch_id).source
    order = np.argsort(other.row_ids)
    at, kept = find(other.row_ids[order], own.row_ids)
    was = lined_up(workspace, batch_id, own, other, kinds, progress)[order[at]]
    in_doubt: Bools = kept & ((was == NONE) | (kinds[was] != kinds))
    return in_doubt


def _rows_meant(workspace: Workspace, batch_id: str) -> dict[Decision, Ints]:
    """The row ids of each decision that is for some rows and not for all."""
    setup, meant = workspace.setup, defaultdict[Decision, list[Ints]](list)
    for step in setup.steps(batch_id):
        if step.rows is not None and step.do != "remove duplicates":
            meant[setup.set_by[f"edit/{batch_id}/{step.key}"]].append(step.rows)
    for key, marking in setup.under("marking/").items():
        if marking["cell"]:
            meant[setup.set_by[f"marking/{key}"]].append(np.array(marking["cell"][:1], np.int64))
    for decision in theme_decisions(workspace.history):
        if decision.clauses[0].value["do"] == "move":
            meant[decision].append(moved_rows(decision))
    return {each: with_aliases(np.concatenate(ids), setup.same_rows(batch_id)) for each, ids in meant.items()}


def _alike(own: Table, other: Table, rows: Ints) -> list[list[int]]:
    """These rows, in sets that are equal in every column that both tables have."""
    columns, sets = (
        [own[each].cells for each in own.column_ids if each in other.column_ids],
        defaultdict(list),
    )
    for row in rows.tolist():
        sets[tuple(cells[row] for cells in columns)].append(row)
    return list(sets.values())


def _rows(numbers: Iterable[int]) -> str:
    rows = sorted(set(numbers))
    listed = ", ".join(f"{row:,}" for row in rows[:_ROWS_SHOWN]) + " and more" * (len(rows) > _ROWS_SHOWN)
    return f"row{'s' * (len(rows) > 1)} {listed}"
