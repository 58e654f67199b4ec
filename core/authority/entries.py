"""An authority list, and its entries. The rows that share an id are one entry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

import numpy as np

from namefold.core.authority.columns import PREFERRED, Meanings, guess_columns, guess_meanings
from namefold.core.authority.regions import region_in_words
from namefold.core.base.array_steps import cheapest, dense, pack, spread
from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.matching.candidates.listed import ListIndex
from namefold.core.mentions.values import is_placeholder
from namefold.core.sheets.sheet import Sheet, one_line

_ROWS_AT_ONCE, _SAMPLE = 20_000, 2000
_BY_ROW = re.compile(r"\(row \d+\)")
_LANGUAGE_TAG = re.compile(r'^"(.+)"@[\w-]+$|^(.+)@[a-z]{2,3}(?:-\w+)?$')
_TELLING = ("life", "birth", "death", "active", "category", "place", "population")
_MOST_DETAILS = 5


class Entry(NamedTuple):
    """Where the list gives no id, namesakes have the number of their row for one."""

    name: str
    id: str

    @property
    def given_id(self) -> str:
        return "" if _BY_ROW.fullmatch(self.id) else self.id

    @property
    def shown_id(self) -> str:
        """A bare number would pass for a year."""
        return one_line(f"id {self.id}" if self.id.isdigit() else self.id, 120)


@dataclass(frozen=True, eq=False)
class Authority:
    """`meanings` are of the other columns, from LIST_MEANINGS. None leaves them to be guessed."""

    sheet: Sheet
    name_column: int
    id_column: int | None
    meanings: Meanings | None = None

    @cached_property
    def meant(self) -> dict[int, str]:
        given = self.meanings
        return dict(guess_meanings(self.sheet, self.name_column, self.id_column) if given is None else given)

    def columns(self, *meanings: str) -> list[int]:
        return [column for column, meaning in self.meant.items() if meaning in meanings]

    def headed(self, headers: Sequence[str]) -> list[int]:
        """The columns that have these headers, of which an earlier list may have had more."""
        names = list(map(self.sheet.column_name, range(len(self.sheet.columns))))
        return [names.index(header) for header in headers if header in names]

    @cached_property
    def entry_of_row(self) -> Ints:
        rows = np.arange(self.sheet.row_count)
        if self.id_column is None:
            return rows
        ids = self.sheet.columns[self.id_column]
        hashed = np.fromiter(map(hash, map(str.strip, ids)), np.int64, len(ids))
        _, first, which, count = np.unique(hashed, return_index=True, return_inverse=True, return_counts=True)
        blank = np.zeros(len(first), bool)
        blank[count > 1] = [is_placeholder(ids[row]) for row in first[count > 1].tolist()]
        return dense(np.where(blank[which], rows, first[which]))

    @cached_property
    def head(self) -> Ints:
        """Each entry's row that has its standard form: the first, unless another is marked."""
        cost = np.array([not cell.strip() for cell in self.sheet.columns[self.name_column]]) * 2
        for column in self.columns("preferred"):
            marked = {cell for cell in set(self.sheet.columns[column]) if PREFERRED.fullmatch(cell.strip())}
            cost -= np.array([cell in marked for cell in self.sheet.columns[column]])
        return cheapest(self.entry_of_row, cost)

    def rows_of(self, entries: Ints) -> tuple[Ints, Ints]:
        """Positions among these entries, and the rows of each."""
        order, size = self._by_entry
        owner, at = spread((np.cumsum(size) - size)[entries], size[entries])
        return owner, order[at]

    def cells(self, column: int, entries: Ints) -> list[str]:
        """What these entries have in a column: in their own row, or else in any of their variants'."""
        cells = self.sheet.columns[column]
        found = [cells[row].strip() for row in self.head[entries].tolist()]
        if len(self.head) < len(cells):
            for at, row in zip(*(each.tolist() for each in self.rows_of(entries)), strict=True):
                found[at] = found[at] or cells[row].strip()
        return found

    def name(self, row: int) -> str:
        parts = (self.sheet.columns[column][row].strip() for column in self._parts)
        return _untagged(" ".join(filter(None, parts)))

    def names(self, row: int) -> list[str]:
        """The row's name and then its variants."""
        found = [self.name(row)]
        for cells, between in self._variants:
            if cells[row]:
                found += (_untagged(piece.strip()) for piece in between.split(cells[row]))
        return [name for name in dict.fromkeys(found) if name]

    def entries(self, entries: Ints) -> list[Entry]:
        """Any namesakes must be asked for together."""
        rows = self.head[entries].tolist()
        names = list(map(self.name, rows))
        ids = [""] * len(rows) if self.id_column is None else self.cells(self.id_column, entries)
        found = list(map(Entry, names, ids))
        first: dict[Entry, int] = {}
        shared = {each for at, each in enumerate(found) if first.setdefault(each, at) != at}
        return [
            each._replace(id=f"(row {self.sheet.row_number(row)})") if each in shared else each
            for each, row in zip(found, rows, strict=True)
        ]

    def locate(self, wanted: Sequence[Entry]) -> Ints:
        """The number of each entry in this list, or -1."""
        by_id = self.id_column is not None and {each.id for each in wanted if each.given_id}
        found: dict[str | Entry, int] = {}
        if by_id and self.id_column is not None:
            cells = map(str.strip, self.sheet.columns[self.id_column])
            found |= {cell: row for row, cell in enumerate(cells) if cell in by_id}
        if names := {each.name for each in wanted if not each.given_id}:
            for row in range(self.sheet.row_count):
                if (name := self.name(row)) in names:
                    found.setdefault(Entry(name, ""), row)
                    found[Entry(name, f"(row {self.sheet.row_number(row)})")] = row
        rows = np.array([found.get(each.given_id or each, -1) for each in wanted], np.int64)
        return np.where(rows < 0, -1, self.entry_of_row[rows])

    def details(self, entries: Ints) -> list[str]:
        """What tells each entry from its namesakes, in a line."""
        has_life = bool(self.columns("life"))
        kinds = [kind for kind in _TELLING if not (has_life and kind in ("birth", "death"))]
        shown = [column for kind in kinds for column in self.columns(kind)]
        unused = {*range(len(self.sheet.columns))} - {self.name_column, self.id_column, *self.meant}
        said: list[list[str]] = [[] for _ in entries]
        if within := self.columns("within"):
            headers = list(map(self.sheet.column_name, within))
            rows = zip(*(self.cells(column, entries) for column in within), strict=True)
            said = [[*filter(None, [region_in_words([*zip(headers, row, strict=True)])])] for row in rows]
        for column in (*shown, *sorted(unused)[:_MOST_DETAILS] * (len(shown) + len(within) < 2)):
            meaning, header = self.meant.get(column), self.sheet.column_name(column)
            label = {"birth": "born ", "death": "died ", "life": ""}.get(meaning or "", f"{header}: ")
            for parts, cell in zip(said, self.cells(column, entries), strict=True):
                if len(parts) < _MOST_DETAILS and not (is_placeholder(cell) or _said_in(parts, cell)):
                    parts.append(label + one_line(cell.removesuffix("T00:00:00Z")))
        return [" · ".join(parts) for parts in said]

    def index(self, progress: Progress = silent) -> ListIndex:
        """Made once. An owner is a row, packed with the place among its `names`."""
        if not self._kept:
            self._kept.append(ListIndex.of(self._lots(progress)))
        return self._kept[0]

    def _lots(self, progress: Progress) -> Iterator[tuple[list[str], Ints]]:
        count = self.sheet.row_count
        for start in range(0, count, _ROWS_AT_ONCE):
            progress("Reading the authority list", start / count)
            rows = np.arange(start, min(start + _ROWS_AT_ONCE, count))
            names = list(map(self.names, rows.tolist()))
            at, place = spread(0 * rows, np.fromiter(map(len, names), np.int64, len(names)))
            yield [name for each in names for name in each], pack(rows[at], place)

    @cached_property
    def _kept(self) -> list[ListIndex]:
        return []

    @cached_property
    def _by_entry(self) -> tuple[Ints, Ints]:
        return np.argsort(self.entry_of_row, kind="stable"), np.bincount(self.entry_of_row)

    @cached_property
    def _parts(self) -> list[int]:
        return [*self.columns("forename"), self.name_column]

    @cached_property
    def _variants(self) -> list[tuple[list[str], re.Pattern[str]]]:
        rows = range(0, self.sheet.row_count, self.sheet.row_count // _SAMPLE + 1)
        names = list(map(self.name, rows))
        columns = (self.sheet.columns[column] for column in self.columns("variants"))
        return [(cells, _between([cells[row] for row in rows], names)) for cells in columns]


def guess_authority(sheet: Sheet) -> Authority:
    return Authority(sheet, *guess_columns(sheet))


def _said_in(parts: list[str], cell: str) -> bool:
    """“British” after “British, 1898–1986”."""
    return len(cell) > len("ENG") and any(cell in part for part in parts)


def _untagged(name: str) -> str:
    """Without the language that RDF writes after a text."""
    found = _LANGUAGE_TAG.match(name) if "@" in name else None
    return found[1] or found[2] if found else name


def _between(cells: Sequence[str], names: Sequence[str]) -> re.Pattern[str]:
    """What parts the variants in a column. A comma may instead be that of “Moore, Henry”."""
    text = "\t".join(cells)
    if "|" in text:
        return re.compile(r"[|\n]")
    if ";" not in text and (pieces := [piece for cell in cells if "," in cell for piece in cell.split(",")]):
        if 2 * text.count(", ") < text.count(","):
            return re.compile(r",(?! )|\n")
        inverted = 2 * sum("," in name for name in names) > len(names)
        words = median(len(piece.split()) for piece in pieces)
        if not inverted and words >= min(median(len(name.split()) for name in names), 2):
            return re.compile(r"[,\n]")
    return re.compile(r"[;|\n]")
