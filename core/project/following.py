"""Which mentions live on in an edited spreadsheet, and which decisions are lost with the others."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, utils

from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.progress import Progress
from namefold.core.mentions.aligning import ALIKE
from namefold.core.mentions.batch import Batch, Corrections
from namefold.core.mentions.catalogue import Catalogue, identity_of
from namefold.core.mentions.identity import mixed
from namefold.core.review.rulings import FREE, MARKS
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line


class Lost(NamedTuple):
    """A name whose decisions, or group's id, cannot follow. `row` is its number in the earlier sheet."""

    row: int
    name: str
    group: str
    why: str

    def __str__(self) -> str:
        return f"Row {self.row:,}, “{one_line(self.name)}” of the group “{one_line(self.group)}”: {self.why}."


def follow(state: State, number: int, batch: Batch, progress: Progress) -> tuple[Corrections, list[Lost]]:
    """`batch` is the new edition of batch `number`, with the ids of the rows and columns that it has kept."""
    old, earlier = state.catalogue, state.catalogue.batches[number].corrections
    new = Catalogue.of([replace(batch, corrections=Corrections())], state.inputs.markings, progress)
    ids = _corrected_before(new.ids, earlier)
    gone = np.flatnonzero((old.batch == number) & ~np.isin(old.ids, ids))
    arrived: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    fresh = np.flatnonzero(old.locate(ids) < 0)
    for mention, cell in zip(fresh.tolist(), _cells(new, fresh, batch), strict=True):
        arrived[cell].append(mention)

    judge, rows = _Judge(state), set(identity_of(batch).rows.tolist())
    former = {each: text for text, held in earlier.spellings.items() for each in held}
    reasons: dict[int, str] = {}
    for mention, cell in zip(gone.tolist(), _cells(old, gone, old.batches[number]), strict=True):
        choices = {heir: _text(new, heir) for heir in arrived[cell]}
        heir = max(choices, key=lambda heir: judge.fit(mention, choices[heir]), default=None)
        if heir is None:
            reasons[mention] = "the name is no longer in its cell" if cell[0] in rows else "its row is gone"
        elif judge.fit(mention, choices[heir]) < ALIKE:
            reasons[mention] = f"it now reads “{one_line(choices[heir])}”, which is another name"
        else:
            arrived[cell].remove(heir)
            ids[heir] = lasting = int(old.ids[mention])
            # A name with no decisions of its own takes on those of the spelling that it was corrected to.
            if judge.decided[mention] or not judge.is_decided(choices[heir]):
                former.setdefault(lasting, _text(old, mention))

    moved = np.flatnonzero(ids != new.ids)
    spellings: dict[str, list[int]] = {}
    for lasting in ids[moved].tolist():
        if lasting in former:
            spellings.setdefault(former[lasting], []).append(lasting)
    corrections = Corrections(dict(zip(new.ids[moved].tolist(), ids[moved].tolist(), strict=True)), spellings)
    return corrections, _lost(state, reasons, judge.decided) + _unmarked(state, number, batch)


class _Judge:
    """Tells a correction of a name from another name in its place."""

    def __init__(self, state: State) -> None:
        self._state, rulings = state, state.rulings
        self.decided: Bools = (rulings.bond != FREE) | (rulings.side > 0)
        for kind in MARKS:
            self.decided |= rulings.marked(kind) != FREE
        self._holders: dict[str, set[int]] = {}

    def _mentions(self, text: str) -> Ints:
        index = self._state.catalogue.spelling_index.get(text)
        return np.zeros(0, np.int64) if index is None else self._state.catalogue.spelled(index)

    def is_decided(self, text: str) -> bool:
        return bool(self.decided[self._mentions(text)].any())

    def fit(self, mention: int, text: str) -> float:
        groups = self._state.groups
        group = int(groups.of_mention[mention])
        was = _text(self._state.catalogue, mention)
        for each in {text, was} - self._holders.keys():
            self._holders[each] = set(groups.of_mention[self._mentions(each)].tolist())
        # Two spellings that share any group are one name, also where its bearers have been told apart.
        if (
            text == groups.name(group)
            or self._holders[was] & self._holders[text]
            or text.strip() == was.strip()
        ):
            return 1
        if self._holders[text]:
            return 0
        likeness = max(
            scorer(known, text, processor=utils.default_process)
            for known in (was, groups.name(group))
            for scorer in (fuzz.ratio, fuzz.token_sort_ratio)
        )
        # “John Smith” shares half its letters with “John Brown”.
        return float(likeness) / 100 - 0.15


def _text(catalogue: Catalogue, mention: int) -> str:
    return catalogue.mentions.spellings[int(catalogue.mentions.spelling[mention])]


def _cells(catalogue: Catalogue, mentions: Ints, batch: Batch) -> list[tuple[int, int]]:
    identity = identity_of(batch)
    columns = np.array([identity.columns[column] for column in batch.name_columns], np.int64)
    rows = identity.rows[catalogue.row[mentions]]
    return list(zip(rows.tolist(), columns[catalogue.slot[mentions]].tolist(), strict=True))


def _corrected_before(present: Ints, earlier: Corrections) -> Ints:
    ids = present.copy()
    corrected = np.isin(present, list(earlier.ids))
    ids[corrected] = [earlier.ids[each] for each in present[corrected].tolist()]
    # A cell has gained the very spelling that one of its names had before it was corrected.
    while (taken := ~corrected & np.isin(ids, ids[corrected])).any():
        ids[taken] = mixed(ids[taken])
    return ids


def _lost(state: State, reasons: dict[int, str], decided: Bools) -> list[Lost]:
    catalogue, groups = state.catalogue, state.groups
    leaving = np.bincount(groups.of_mention[list(reasons)], minlength=len(groups))
    ending, lost = set(np.flatnonzero(leaving == groups.size).tolist()), []
    for mention, why in reasons.items():
        if (group := int(groups.of_mention[mention])) in ending:
            ending.remove(group)
            why += f", and with it the id {groups.id[group]}"
        elif not decided[mention]:
            continue
        lost.append(Lost(catalogue.row_number(mention), _text(catalogue, mention), groups.name(group), why))
    return lost


def _unmarked(state: State, number: int, batch: Batch) -> list[Lost]:
    """The cells whose names were marked by hand, and which read otherwise now."""
    texts = {marking.text for marking in state.inputs.markings}
    old, lost = state.catalogue.batches[number], []
    if not texts:
        return []
    place = {row_id: row for row, row_id in enumerate(identity_of(batch).rows.tolist())}
    for was, now in zip(
        map(old.name_cells, old.name_columns), map(batch.name_cells, batch.name_columns), strict=True
    ):
        for row, (row_id, text) in enumerate(zip(identity_of(old).rows.tolist(), was, strict=True)):
            if text in texts and row_id in place and now[place[row_id]] not in texts:
                why = "the cell has changed, so the names that were marked in it are found afresh"
                lost.append(Lost(old.sheet.row_number(row), text, state.inputs.name, why))
    return lost
