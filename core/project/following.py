"""Which mentions live on in an edited spreadsheet, and which decisions are lost with the others."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.progress import Progress, share
from namefold.core.matching.stages import Stages
from namefold.core.mentions.aligning import ORDINARY
from namefold.core.mentions.batch import Batch, CellCorrections
from namefold.core.mentions.catalogue import Catalogue, identity_of
from namefold.core.mentions.identity import mixed
from namefold.core.review.rulings import FREE, MARKS
from namefold.core.review.state import State
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source, one_line

_EVEN = 45
"""The strictness at which a corrected cell is judged. How strictly the user groups has no bearing on that."""
_CONTEXT = 2000
"""So many of the field's other spellings show the matcher which words are common."""


class Lost(NamedTuple):
    """A name whose decisions, or group's id, cannot follow. `row` is its number in the earlier sheet."""

    row: int
    name: str
    group: str
    why: str

    def __str__(self) -> str:
        group = f" of the group “{one_line(self.group)}”" if self.group else ""
        return f"Row {self.row:,}, “{one_line(self.name)}”{group}: {self.why}."


def row_kinds(states: Iterable[State], number: int) -> Ints:
    """A number for each row of a batch. Two rows with the same names share it if they may change places."""
    kinds: Ints | int = ORDINARY
    for state in states:
        catalogue, rulings = state.catalogue, state.rulings
        kind = mixed(state.groups.of_mention + 1)
        for each in (rulings.bond, rulings.side, *map(rulings.marked, MARKS)):
            kind = mixed(kind + each)
        spelling = catalogue.mentions.spelling
        usual = np.zeros(len(catalogue.mentions.spellings), np.int64)
        usual[spelling] = kind
        divided = np.bincount(spelling, kind != usual[spelling])[spelling] > 0
        own = np.flatnonzero(divided & (catalogue.batch == number))
        sums = np.zeros(catalogue.batches[number].sheet.row_count, np.int64)
        np.add.at(sums, catalogue.row[own], mixed(kind[own] + catalogue.slot[own]))
        kinds = kinds + sums
    return np.asarray(kinds)


def follow(
    state: State, number: int, batch: Batch, progress: Progress, in_doubt: Collection[int] = ()
) -> tuple[CellCorrections, list[Lost]]:
    """`batch` is the new edition of batch `number`, with the ids of the rows and columns that it has kept.

    `in_doubt` has the ids of the rows that may be there still, but cannot be told from others.
    """
    old, earlier = state.catalogue, state.catalogue.batches[number].corrections
    new = Catalogue.of(
        [replace(batch, corrections=CellCorrections())], state.inputs.markings, share(progress, 0, 0.5)
    )
    ids = _corrected_before(new.ids, earlier)
    gone = np.flatnonzero((old.batch == number) & ~np.isin(old.ids, ids))
    arrived: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    fresh = np.flatnonzero(old.locate(ids) < 0)
    for mention, cell in zip(fresh.tolist(), _cells(new, fresh, batch), strict=True):
        arrived[cell].append(mention)

    cells = _cells(old, gone, old.batches[number])
    asked = [
        (m, _text(new, heir)) for m, cell in zip(gone.tolist(), cells, strict=True) for heir in arrived[cell]
    ]
    same = still_the_same(state, asked, share(progress, 0.5, 1))
    decided, rows = decided_mentions(state), set(identity_of(batch).rows.tolist())
    decided_spellings = {_text(old, mention) for mention in np.flatnonzero(decided).tolist()} if same else ()
    former = {each: text for text, held in earlier.spellings.items() for each in held}
    reasons: dict[int, str] = {}
    for mention, cell in zip(gone.tolist(), cells, strict=True):
        choices = {heir: _text(new, heir) for heir in arrived[cell]}
        heir = next((heir for heir, text in choices.items() if (mention, text) in same), None)
        if cell[0] in in_doubt:
            reasons[mention] = "its row cannot be told from another"
        elif not choices:
            reasons[mention] = "the name is no longer in its cell" if cell[0] in rows else "its row is gone"
        elif heir is None:
            reasons[mention] = f"it now reads “{one_line(min(choices.values()))}”, which may be another name"
        else:
            arrived[cell].remove(heir)
            ids[heir] = lasting = int(old.ids[mention])
            # A name with no decisions of its own takes on those of the spelling that it was corrected to.
            if decided[mention] or choices[heir] not in decided_spellings:
                former.setdefault(lasting, _text(old, mention))

    moved = np.flatnonzero(ids != new.ids)
    spellings: dict[str, list[int]] = {}
    for lasting in ids[moved].tolist():
        if lasting in former:
            spellings.setdefault(former[lasting], []).append(lasting)
    corrections = CellCorrections(
        dict(zip(new.ids[moved].tolist(), ids[moved].tolist(), strict=True)), spellings
    )
    return corrections, _lost(state, reasons, decided) + _unmarked(state, number, batch)


def still_the_same(
    state: State, changes: Iterable[tuple[int, str]], progress: Progress
) -> set[tuple[int, str]]:
    """Those of the mentions, each with a text in its place, that the text names still."""
    catalogue, groups = state.catalogue, state.groups

    @cache
    def holders(text: str) -> set[int]:
        index = catalogue.spelling_index.get(text)
        return set() if index is None else set(groups.of_mention[catalogue.spelled(index)].tolist())

    same, asked = set(), {}
    for mention, text in changes:
        group, was = int(groups.of_mention[mention]), _text(catalogue, mention)
        # Two spellings that share any group are one name, also where its bearers have been told apart.
        if text.strip() in (groups.name(group), was.strip()) or holders(was) & holders(text):
            same.add((mention, text))
        elif not holders(text):
            asked[mention, text] = was, catalogue.mentions.spellings[groups.best_spelling[group]]
    if asked:
        texts = {text for _, text in asked}.union(*asked.values())
        group_of = _grouped(state, texts, progress)
        same |= {each for each, known in asked.items() if group_of[each[1]] in map(group_of.get, known)}
    return same


def _grouped(state: State, texts: set[str], progress: Progress) -> dict[str, int]:
    """The matcher's group for each text, by its spelling alone."""
    spellings = state.catalogue.mentions.spellings
    cells = sorted(texts.union(spellings[:: len(spellings) // _CONTEXT + 1]))
    catalogue = Catalogue.of([Batch(Sheet(Source("", b""), ReadOptions(), ("",), [cells]), (0,))])
    settings = replace(state.inputs.settings, follow_every_link=False)
    groups = Stages(catalogue, settings).suggestions(_EVEN, progress).group.tolist()
    return dict(zip(map(cells.__getitem__, catalogue.row.tolist()), groups, strict=True))


def decided_mentions(state: State) -> Bools:
    rulings = state.rulings
    decided: Bools = (rulings.bond != FREE) | (rulings.side > 0)
    for kind in MARKS:
        decided |= rulings.marked(kind) != FREE
    return decided


def _text(catalogue: Catalogue, mention: int) -> str:
    return catalogue.mentions.spellings[int(catalogue.mentions.spelling[mention])]


def _cells(catalogue: Catalogue, mentions: Ints, batch: Batch) -> list[tuple[int, int]]:
    identity = identity_of(batch)
    columns = np.array([identity.columns[column] for column in batch.name_columns], np.int64)
    rows = identity.rows[catalogue.row[mentions]]
    return list(zip(rows.tolist(), columns[catalogue.slot[mentions]].tolist(), strict=True))


def _corrected_before(present: Ints, earlier: CellCorrections) -> Ints:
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
            why += f", so the id {groups.id[group]} ends"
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
