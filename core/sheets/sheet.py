"""A table as it was read, and the edits that an export lays over it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.outline import Findings, Outline

Format = Literal["text", "xlsx", "xls", "xlsb", "ods", "outlined"]
Block = Sequence[Sequence[str]]
"""A run of rows, held as columns of one length."""


@dataclass(frozen=True)
class Source:
    """A file's bytes. `path` is kept so that an export can refuse to overwrite it."""

    name: str
    data: bytes = field(repr=False)
    path: Path | None = None


@dataclass(frozen=True)
class ReadOptions:
    """What is None is guessed. `header_row` counts from 1, 0 is no header; `delimiter` "" is one column."""

    sheet: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    delimiter: str | None = None


@dataclass(frozen=True)
class Layout:
    """How a text file's records lie, so that they can be written back without parsing them again."""

    spaced: bool
    """Whether a space follows every separator."""
    widths: Sequence[int] = field(repr=False)
    """How many cells each record has."""
    breaks: Mapping[int, int] = field(repr=False)
    """How many line breaks lie inside a record, for the records that have any."""


@dataclass(frozen=True, eq=False)
class Origin:
    """Where each row and column of an edited sheet is in `sheet`, the one that was read.

    A row that was split is there several times. A new column has None.
    """

    sheet: "Sheet"
    rows: Ints = field(repr=False)
    columns: tuple[int | None, ...]

    @property
    def in_place(self) -> bool:
        """Whether every cell of the file is where it was."""
        width, height = len(self.sheet.columns), self.sheet.row_count
        return self.columns[:width] == tuple(range(width)) and np.array_equal(self.rows, np.arange(height))


@dataclass(frozen=True, eq=False)
class Sheet:
    """`columns` starts at column A and holds every row under the header. Rows count from 0."""

    source: Source
    options: ReadOptions
    header: tuple[str, ...]
    columns: list[list[str]] = field(repr=False)
    notes: tuple[str, ...] = ()
    format: Format = "text"
    top: tuple[tuple[str, ...], ...] = ()
    """The rows before row 0: any titles, then the header."""
    locked: Mapping[int, frozenset[int]] = field(default_factory=dict, repr=False)
    """By column, the rows that an export leaves: formulas, errors, tables' labels, merged-over cells."""
    layout: Layout | None = None
    sheet_names: tuple[str, ...] = ()
    """Every sheet of the workbook that this one is from."""
    origin: Origin | None = None
    """Set if the user's edits have been laid over what was read."""
    outline: Outline | None = field(default=None, repr=False)
    """Set if the file is no table of itself."""

    @classmethod
    def outlined(
        cls,
        source: Source,
        encoding: str | None,
        header: tuple[str, ...],
        columns: list[list[str]],
        notes: Sequence[str],
        outline: Outline,
    ) -> "Sheet":
        options = ReadOptions(header_row=1, encoding=encoding)
        return cls(source, options, header, columns, tuple(notes), "outlined", (header,), outline=outline)

    @property
    def as_read(self) -> "Sheet":
        return self.origin.sheet if self.origin else self

    @property
    def row_count(self) -> int:
        return len(self.columns[0])

    def row_number(self, row: int) -> int:
        """The number that a spreadsheet shows beside this row."""
        return len(self.top) + row + 1

    def column_name(self, index: int) -> str:
        return self.header[index].strip() or column_letter(index)

    def find_column(self, name: str) -> int:
        """The column with this header, in any letter case, or failing that with this letter."""
        exact = [index for index, header in enumerate(self.header) if header == name]
        alike = [index for index, header in enumerate(self.header) if plain(header) == plain(name)]
        found = (exact or alike) if name.strip() else []
        if len(found) > 1:
            letters = " and ".join(map(column_letter, found))
            raise NamefoldError(
                f"Columns {letters} of {self.source.name} share the header “{one_line(name)}”. "
                "Name the one you mean by its letter."
            )
        if found:
            return found[0]
        if re.fullmatch("[A-Za-z]{1,3}", name) and column_index(name) < len(self.header):
            return column_index(name)
        names = ", ".join(one_line(self.column_name(index)) for index in range(min(len(self.header), 30)))
        raise NamefoldError(f"{self.source.name} has no column “{one_line(name)}”. Its columns are: {names}.")


@dataclass(frozen=True)
class Edits:
    """`replaced` maps column to row to text. `added` holds each new column's header and cells."""

    replaced: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    added: Sequence[tuple[str, Sequence[str]]] = ()
    findings: Findings | None = None
    """For an outlined file, which has no place for the columns that cleaning adds."""


def column_letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def plain(header: str) -> str:
    """A header without the differences of case, spacing and encoded accents that nobody means."""
    return " ".join(unicodedata.normalize("NFC", header).casefold().split())


def one_line(text: str, limit: int = 60) -> str:
    """A cell's text as it can be quoted in a message or a label."""
    text = " ".join(text.split(maxsplit=limit)[:limit])  # More words than that cannot fit.
    return text if len(text) <= limit else text[: limit - 1] + "…"
