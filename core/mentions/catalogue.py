"""The batches of a project, and the mentions in their name columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.names.guessing import guess_preset
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.names.years import read_years
from namefold.core.sheets.sheet import Sheet

# A place packs batch, name column, row and position in the cell into one number. Projects store it.
_ROW_SHIFT, _COLUMN_SHIFT, _BATCH_SHIFT = 20, 42, 52
_MOST_IN_CELL = 1 << _ROW_SHIFT
_MOST_COLUMNS = 1 << (_BATCH_SHIFT - _COLUMN_SHIFT)
_MOST_BATCHES = 2000


@dataclass(frozen=True, eq=False)
class Batch:
    """One sheet, with the columns to clean. `split` separates several names in one cell."""

    sheet: Sheet
    name_columns: tuple[int, ...]
    year_column: int | None = None
    split: str = ""


def guess_batch_preset(batch: Batch) -> str:
    sheet, column = batch.sheet, batch.name_columns[0]
    step = sheet.row_count // 5000 + 1
    # Sorted first, so that the guess does not depend on the order of the rows.
    names, _ = _names_in(sorted(sheet.columns[column])[::step], batch.split)
    years = None if batch.year_column is None else read_years(sheet.columns[batch.year_column])[0]
    return guess_preset(sheet.column_name(column), names, years)


@dataclass(frozen=True)
class Members:
    """Mentions, named in a way that lasts: whole spellings, later batches included, and single places."""

    spellings: tuple[str, ...] = ()
    places: tuple[int, ...] = ()


def name_spans(cell: str, split: str) -> list[tuple[int, int]]:
    """Where the names of a cell stand, without the separators and the spaces around them."""
    spans, start = [], 0
    for piece in cell.split(split):
        if name := piece.strip():
            begin = start + piece.index(name)
            spans.append((begin, begin + len(name)))
        start += len(piece) + len(split)
    return spans


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Mentions are in order of place, so a new batch leaves the earlier mentions' numbers alone."""

    batches: tuple[Batch, ...]
    mentions: Mentions
    places: Ints
    unreadable_years: int

    @classmethod
    def of(cls, batches: Sequence[Batch], progress: Progress = silent) -> "Catalogue":
        if len(batches) > _MOST_BATCHES or any(len(b.name_columns) > _MOST_COLUMNS for b in batches):
            raise NamefoldError(
                f"A project holds at most {_MOST_BATCHES:,} batches of {_MOST_COLUMNS:,} name columns."
            )
        texts: list[str] = []
        places, years, unreadable = [], [], 0
        for number, batch in enumerate(batches):
            progress("Collecting the names", number / len(batches))
            year_of_row = np.full(batch.sheet.row_count, UNKNOWN_YEAR, np.int32)
            if batch.year_column is not None:
                year_of_row[:], missed = read_years(batch.sheet.columns[batch.year_column])
                unreadable += missed
            before = len(texts)
            for slot, column in enumerate(batch.name_columns):
                names, spots = _names_in(batch.sheet.columns[column], batch.split)
                texts += names
                places.append(spots | (slot << _COLUMN_SHIFT) | (number << _BATCH_SHIFT))
                years.append(year_of_row[spots >> _ROW_SHIFT])
            if len(texts) == before:
                columns = ", ".join(f"“{batch.sheet.column_name(c)}”" for c in batch.name_columns)
                raise NamefoldError(
                    f"{batch.sheet.source.name} has no names under {columns}. Choose another column.",
                    "--column",
                )
        progress("Collecting the names", 1)
        mentions = Mentions.of(texts, np.concatenate(years))
        return cls(tuple(batches), mentions, np.concatenate(places), unreadable)

    @cached_property
    def batch(self) -> Ints:
        """Each mention's batch."""
        return self.places >> _BATCH_SHIFT

    @cached_property
    def slot(self) -> Ints:
        """Each mention's position among its batch's name columns."""
        return (self.places >> _COLUMN_SHIFT) & (_MOST_COLUMNS - 1)

    @cached_property
    def row(self) -> Ints:
        """Each mention's row in its batch."""
        return (self.places & ((1 << _COLUMN_SHIFT) - 1)) >> _ROW_SHIFT

    @property
    def row_count(self) -> int:
        return sum(batch.sheet.row_count for batch in self.batches)

    def rows_of(self, batch: int) -> slice:
        """Where a batch's rows stand among the rows of all batches."""
        start = sum(earlier.sheet.row_count for earlier in self.batches[:batch])
        return slice(start, start + self.batches[batch].sheet.row_count)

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

    def members(self, mentions: Ints) -> Members:
        """Name distinct mentions so that they can be stored."""
        spelling = self.mentions.spelling[mentions]
        present, which, counts = np.unique(spelling, return_inverse=True, return_counts=True)
        whole = counts == self.mentions.counts[present]
        return Members(
            tuple(self.mentions.spellings[index] for index in present[whole]),
            tuple(sorted(self.places[mentions[~whole[which]]].tolist())),
        )

    def resolve(self, members: Members) -> list[int]:
        """The mentions that `members` names."""
        found: list[int] = []
        for text in members.spellings:
            if (index := self.spelling_index.get(text)) is not None:
                found += self.spelled(index).tolist()
        if members.places:
            at = self.locate(np.array(members.places))
            found += at[at >= 0].tolist()
        return found

    def locate(self, places: Ints) -> Ints:
        """The mention at each place, or -1."""
        at = np.searchsorted(self.places, places).clip(max=len(self.places) - 1)
        return np.where(self.places[at] == places, at, -1)


def _names_in(cells: list[str], split: str) -> tuple[list[str], Ints]:
    if not split:
        rows = [row for row, cell in enumerate(cells) if cell and not cell.isspace()]
        return [cells[row] for row in rows], np.array(rows, np.int64) << _ROW_SHIFT
    names, spots = [], []
    for row, cell in enumerate(cells):
        spans = name_spans(cell, split)
        if len(spans) > _MOST_IN_CELL:
            raise NamefoldError(f"One cell splits into over {_MOST_IN_CELL:,} names. Use another separator.")
        for position, (start, end) in enumerate(spans):
            names.append(cell[start:end])
            spots.append(row << _ROW_SHIFT | position)
    return names, np.array(spots, np.int64)
