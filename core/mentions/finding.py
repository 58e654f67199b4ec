"""Finding the names in the cells of a column."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.mentions.imprints.column import read_imprints
from namefold.core.mentions.imprints.names import Name, plain


@dataclass(frozen=True)
class FindSettings:
    """`extract` is "imprint" or "". With `relations_count`, a printer's widow or assigns count as him."""

    separators: tuple[str, ...] = ()
    extract: str = ""
    relations_count: bool = False


class Stretch(NamedTuple):
    """A name that the user marked in a cell."""

    start: int
    end: int
    role: str = ""


@dataclass(frozen=True, eq=False)
class Found:
    """One entry a mention, in order of row and then of `start`, but for `unclear`.

    `start` and `end` bound the name's own letters in the cell. `spelling` is what is matched, which may
    say more: "T. Cotes" for the "T." of "T. and R. Cotes". `role`, `relation` and `address` are None where
    no mention has one. `unclear` lists the rows that were not fully understood.
    """

    row: Ints
    start: Ints
    end: Ints
    spelling: list[str]
    role: list[str] | None = None
    relation: list[str] | None = None
    address: list[str] | None = None
    unclear: tuple[int, ...] = ()


def find_names(
    cells: Sequence[str],
    settings: FindSettings,
    marked: Mapping[int, Sequence[Stretch]] | None = None,
    progress: Progress = silent,
) -> Found:
    """The rows in `marked` hold exactly the names that the user gave them."""
    marked = marked or {}
    if settings.extract:
        return _in_imprints(cells, settings, marked, progress)
    if not settings.separators and not marked:
        rows = [row for row, cell in enumerate(cells) if cell and not cell.isspace()]
        texts = [cells[row] for row in rows]
        ends = np.fromiter(map(len, texts), np.int64, len(texts))
        return Found(np.array(rows, np.int64), np.zeros(len(rows), np.int64), ends, texts)
    longest_first = sorted(filter(None, settings.separators), key=len, reverse=True)
    separator = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
    found = [
        (row, *stretch)
        for row, cell in enumerate(cells)
        for stretch in (sorted(marked[row]) if row in marked else _between(cell, separator))
    ]
    row, start, end = np.array([each[:3] for each in found], np.int64).reshape(-1, 3).T
    return Found(row, start, end, [cells[r][s:e] for r, s, e, _ in found], _any([each[3] for each in found]))


def _between(cell: str, separator: re.Pattern[str]) -> list[Stretch]:
    bounds = [0, *(at for match in separator.finditer(cell) for at in match.span()), len(cell)]
    stretches = []
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        if name := cell[start:end].strip():
            begin = cell.index(name, start)
            stretches.append(Stretch(begin, begin + len(name)))
    return stretches


def _in_imprints(
    cells: Sequence[str], settings: FindSettings, marked: Mapping[int, Sequence[Stretch]], progress: Progress
) -> Found:
    readings = read_imprints(cells, progress)
    by_row: list[Sequence[Name]] = [readings[cell].names for cell in cells]
    for row, stretches in marked.items():
        by_row[row] = _as_marked(cells[row], by_row[row], stretches)
    names = [name for each in by_row for name in each]
    return Found(
        np.repeat(np.arange(len(cells), dtype=np.int64), [len(each) for each in by_row]),
        np.array([name.start for name in names], np.int64),
        np.array([name.end for name in names], np.int64),
        [
            f"{name.relation} {name.spelling}"
            if name.relation and not settings.relations_count
            else name.spelling
            for name in names
        ],
        _any([name.role for name in names]),
        _any([name.relation for name in names]),
        _any([name.address for name in names]),
        tuple(row for row, cell in enumerate(cells) if readings[cell].unclear and row not in marked),
    )


def _as_marked(cell: str, read: Sequence[Name], stretches: Sequence[Stretch]) -> list[Name]:
    """A marked name keeps what was read around it, and a shared surname if its letters are the same."""
    starts = [name.start for name in read]
    names = []
    for start, end, role in sorted(stretches):
        name = Name(start, end, plain(cell[start:end]) or cell[start:end], role)
        if (at := bisect_left(starts, end) - 1) >= 0 and (old := read[at]).end > start:
            spelling = old.spelling if (old.start, old.end) == (start, end) else name.spelling
            # If the user's letters take in the "widow of", it is in the spelling already.
            relation = old.relation if old.start <= start else ""
            name = name._replace(spelling=spelling, relation=relation, address=old.address)
        names.append(name)
    return names


def _any(values: list[str]) -> list[str] | None:
    return values if any(values) else None
