"""Finding the names in the cells of a column."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress, silent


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
        # Imported here, so that a column of plain names does not wait for the reader to load.
        from namefold.core.mentions.imprints.found import find_in_imprints

        return find_in_imprints(cells, settings, marked, progress)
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
    return Found(
        row, start, end, [cells[r][s:e] for r, s, e, _ in found], unless_blank([each[3] for each in found])
    )


def _between(cell: str, separator: re.Pattern[str]) -> list[Stretch]:
    bounds = [0, *(at for match in separator.finditer(cell) for at in match.span()), len(cell)]
    stretches = []
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        if name := cell[start:end].strip():
            begin = cell.index(name, start)
            stretches.append(Stretch(begin, begin + len(name)))
    return stretches


def unless_blank(values: list[str]) -> list[str] | None:
    return values if any(values) else None
