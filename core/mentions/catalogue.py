"""The batches of a field, and the mentions in their name columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import components, find, is_first, pack
from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.dates.years import read_years
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.evidence import Evidence
from namefold.core.mentions.finding import Found
from namefold.core.mentions.gathering import NameRun, gather_evidence
from namefold.core.mentions.identity import Identity, mention_ids, text_sums
from namefold.core.mentions.marks import Marking, marked_rows
from namefold.core.mentions.readings import as_read_before
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions


@dataclass(frozen=True)
class LastingMentions:
    """Mentions, named in a way that lasts: whole spellings, later batches included, and single ids."""

    spellings: tuple[str, ...] = ()
    ids: tuple[int, ...] = ()


class Place(NamedTuple):
    """A cell: its batch, and its row and column in that batch's sheet."""

    batch: int
    row: int
    column: int


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The arrays and lists have an entry a mention, in order of batch, name column, row and `start`.

    `slot` is a position among the batch's name columns. `start` and `end` bound the name in its cell.
    `role`, `relation` and `address` are None where no mention has one. Every batch here has its identity.
    """

    batches: tuple[Batch, ...]
    mentions: Mentions
    ids: Ints
    batch: Ints
    slot: Ints
    row: Ints
    start: Ints
    end: Ints
    role: list[str] | None
    relation: list[str] | None
    address: list[str] | None
    unclear: tuple[Place, ...]
    """The cells that were not fully understood."""
    unreadable_years: int

    @classmethod
    def of(
        cls, batches: Sequence[Batch], markings: Sequence[Marking] = (), progress: Progress = silent
    ) -> "Catalogue":
        batches = _identified(batches)
        found: list[Found] = []
        parts, unclear, unreadable = [], [], 0
        for number, batch in enumerate(batches):
            within = share(progress, number / len(batches), (number + 1) / len(batches))
            within("Collecting the names", 0)
            identity = identity_of(batch)
            years = np.full(batch.sheet.row_count, UNKNOWN_YEAR, np.int32)
            if batch.year_column is not None and batch.name_columns:
                years[:], missed = read_years(batch.cells(batch.year_column))
                unreadable += missed
            for slot, column in enumerate(batch.name_columns):
                key = identity.columns[column]
                marked = (
                    marked_rows(markings, batch.name_cells(column), identity.rows, key) if markings else {}
                )
                names = batch.names(column, marked, within)
                if identity.readings:
                    names = as_read_before(names, batch.name_cells(column), identity.readings, marked)
                found.append(names)
                fixed = (np.full(len(names.row), each, np.int32) for each in (number, slot, key))
                parts.append((*fixed, identity.rows[names.row], years[names.row]))
                unclear += [Place(number, row, column) for row in names.unclear]
            if batch.name_columns and not any(names.spelling for names in found[-len(batch.name_columns) :]):
                columns = ", ".join(f"“{batch.sheet.column_name(c)}”" for c in batch.name_columns)
                raise NamefoldError(
                    f"{batch.sheet.source.name} has no names under {columns}. Choose another column.",
                    "--column",
                )
        progress("Collecting the names", 1)
        if not found:
            none = np.zeros(0, np.int32)
            nobody = Mentions.of([], none)
            return cls(
                batches, nobody, none.astype(np.int64), none, none, none, none, none, None, None, None, (), 0
            )
        in_batch, slots, column_ids, row_ids, years = map(np.concatenate, zip(*parts, strict=True))
        mentions = Mentions.of(list(chain.from_iterable(names.spelling for names in found)), years)
        sums = text_sums(mentions.spellings)[mentions.spelling]
        ids = mention_ids(row_ids, column_ids, sums, repeats=not all(is_first(f.row).all() for f in found))
        row, start, end = (
            np.concatenate([getattr(f, name) for f in found]) for name in ("row", "start", "end")
        )
        role, relation, address = (_joined(found, name) for name in ("role", "relation", "address"))
        return cls(
            batches, mentions, _lasting(ids, batches), in_batch, slots, row, start, end,
            role, relation, address, tuple(unclear), unreadable,
        )  # fmt: skip

    @cached_property
    def evidence(self) -> Evidence:
        starts = [*np.flatnonzero(is_first(pack(self.batch, self.slot))).tolist(), len(self.row)]
        runs = [
            NameRun(
                int(self.batch[at]),
                self.place(at).column,
                slice(at, end),
                self.row[at:end],
                self.start[at:end],
            )
            for at, end in pairwise(starts)
        ]
        return gather_evidence(
            self.batches, runs, self.mentions, {"role": self.role, "address": self.address}
        )

    @property
    def row_count(self) -> int:
        return sum(batch.sheet.row_count for batch in self.batches)

    @cached_property
    def row_ids(self) -> Ints:
        """The lasting id of each row of all batches."""
        return np.concatenate([identity_of(batch).rows for batch in self.batches])

    @cached_property
    def sheet_row(self) -> Ints:
        """Each mention's row among the rows of all batches."""
        starts = np.cumsum([0, *(batch.sheet.row_count for batch in self.batches)])
        row: Ints = np.add(np.take(starts, self.batch), self.row)
        return row

    def rows_of(self, batch: int) -> slice:
        """Where a batch's rows stand among the rows of all batches."""
        start = sum(earlier.sheet.row_count for earlier in self.batches[:batch])
        return slice(start, start + self.batches[batch].sheet.row_count)

    def place(self, mention: int) -> Place:
        batch = int(self.batch[mention])
        return Place(batch, int(self.row[mention]), self.batches[batch].name_columns[self.slot[mention]])

    def mentions_at(self, place: Place) -> Ints:
        slot = self.batches[place.batch].name_columns.index(place.column)
        return np.flatnonzero((self.row == place.row) & (self.batch == place.batch) & (self.slot == slot))

    def row_number(self, mention: int) -> int:
        """The number that a spreadsheet shows beside a mention's row."""
        return self.batches[int(self.batch[mention])].sheet.row_number(int(self.row[mention]))

    @cached_property
    def _columns(self) -> dict[str, dict[int, int]]:
        """Column name to batch to column. A repeated header is told apart by a number."""
        found: dict[str, dict[int, int]] = {}
        first_seen: dict[str, str] = {}
        for number, batch in enumerate(self.batches):
            for column in range(len(batch.sheet.columns)):
                header = name = batch.sheet.column_name(column)
                copy = 1
                while number in found.get(name := first_seen.setdefault(name.casefold().strip(), name), ()):
                    copy += 1
                    name = f"{header} ({copy})"
                found.setdefault(name, {})[number] = column
        return found

    @property
    def column_names(self) -> list[str]:
        return list(self._columns)

    def column(self, name: str) -> list[str]:
        """A column through all batches, blank where a batch lacks it."""
        cells: list[str] = []
        for number, batch in enumerate(self.batches):
            column = self._columns[name].get(number)
            cells += [""] * batch.sheet.row_count if column is None else batch.sheet.columns[column]
        return cells

    def cell(self, mention: int, name: str) -> str:
        """What a mention's row holds in the named column."""
        number = int(self.batch[mention])
        column = self._columns[name].get(number)
        return "" if column is None else self.batches[number].sheet.columns[column][self.row[mention]]

    @cached_property
    def spelling_index(self) -> dict[str, int]:
        return {text: index for index, text in enumerate(self.mentions.spellings)}

    @cached_property
    def _by_spelling(self) -> tuple[Ints, Ints]:
        return np.argsort(self.mentions.spelling, kind="stable"), np.r_[0, np.cumsum(self.mentions.counts)]

    def spelled(self, spelling: int) -> Ints:
        """The mentions of one spelling."""
        order, starts = self._by_spelling
        return order[starts[spelling] : starts[spelling + 1]]

    @cached_property
    def _former(self) -> dict[str, Ints]:
        """Decisions go on knowing a corrected mention by the spelling that it had. These are those."""
        former: dict[str, list[int]] = {}
        for batch in self.batches:
            for text, ids in batch.corrections.spellings.items():
                former.setdefault(text, []).extend(ids)
        located = {text: self.locate(np.array(ids, np.int64)) for text, ids in former.items()}
        return {text: at[at >= 0] for text, at in located.items()}

    @cached_property
    def _corrected(self) -> Bools:
        corrected = np.zeros(len(self.ids), bool)
        corrected[np.concatenate(list(self._former.values()))] = True
        return corrected

    def members(self, mentions: Ints) -> LastingMentions:
        """Name distinct mentions so that they can be stored."""
        spellings, spelling = self.mentions.spellings, self.mentions.spelling[mentions]
        present, which, counts = np.unique(spelling, return_inverse=True, return_counts=True)
        whole = counts == self.mentions.counts[present]
        for at in np.flatnonzero(whole).tolist() if self._former else ():
            if (former := self._former.get(spellings[present[at]])) is not None:
                whole[at] = np.isin(former, mentions).all()
        singly = ~whole[which] | self._corrected[mentions] if self._former else ~whole[which]
        return LastingMentions(
            tuple(spellings[index] for index in present[whole]),
            tuple(sorted(self.ids[mentions[singly]].tolist())),
        )

    def resolve(self, members: LastingMentions) -> list[int]:
        """The mentions that `members` names."""
        found: list[int] = []
        for text in members.spellings:
            if (index := self.spelling_index.get(text)) is not None:
                spelled = self.spelled(index)
                found += (spelled[~self._corrected[spelled]] if self._former else spelled).tolist()
            if text in self._former:
                found += self._former[text].tolist()
        if members.ids:
            at = self.locate(np.array(members.ids, np.int64))
            found += at[at >= 0].tolist()
        return list(dict.fromkeys(found)) if self._former else found

    @cached_property
    def _by_id(self) -> tuple[Ints, Ints]:
        """Sorted ids, with each one's mention. An id also finds the mention that it is an alias of."""
        order = np.argsort(self.ids)
        ids = self.ids[order]
        if not (pairs := [pair for batch in self.batches for pair in identity_of(batch).aliases]):
            return ids, order
        aliases, number = np.unique(np.array(pairs, np.int64).ravel(), return_inverse=True)
        same, (at, there) = components(len(aliases), number[::2], number[1::2]), find(ids, aliases)
        mention = np.full(len(aliases), -1)
        mention[same[there]] = order[at[there]]
        found = ~there & (mention[same] >= 0)
        ids, order = np.r_[ids, aliases[found]], np.r_[order, mention[same[found]]]
        return np.sort(ids), order[np.argsort(ids)]

    def locate(self, ids: Ints) -> Ints:
        """The mention with each id, or -1."""
        known, order = self._by_id
        at, there = find(known, ids)
        return np.where(there, order[at], -1)


def identity_of(batch: Batch) -> Identity:
    """Of a batch that is in a catalogue or a project."""
    assert batch.identity
    return batch.identity


def _identified(batches: Sequence[Batch]) -> tuple[Batch, ...]:
    done: list[Batch] = []
    for batch in batches:
        if batch.identity is None:
            taken = [each.identity.batch for each in (*done, *batches) if each.identity]
            batch = replace(batch, identity=Identity.of(batch.sheet, taken))
        done.append(batch)
    return tuple(done)


def _joined(found: Sequence[Found], name: str) -> list[str] | None:
    if all(getattr(names, name) is None for names in found):
        return None
    return list(chain.from_iterable(getattr(names, name) or [""] * len(names.row) for names in found))


def _lasting(ids: Ints, batches: Sequence[Batch]) -> Ints:
    pairs = sorted(pair for batch in batches for pair in batch.corrections.ids.items())
    if not pairs:
        return ids
    present, lasting = np.array(pairs, np.int64).T
    at, there = find(present, ids)
    return np.where(there, lasting[at], ids)
