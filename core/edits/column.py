"""A column of text. Work is done once for each distinct value, and handed on to the rows by `codes`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import still_working

Texts = NDArray[np.object_]

_BLOCK = 5_000
_SAMPLE = 2_000
MOSTLY = 0.7
"""The share of its filled cells that makes a column one of numbers, or of dates. The rest may be notes."""
_NUMBER = re.compile(r"\s*[-+]?(?:(?:\d+|\d{1,3}(?:[.,]\d{3})+)(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?\s*")
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?![\d,])|\d\.\d{3},\d")


def texts(cells: Sequence[str]) -> Texts:
    return np.fromiter(cells, object, len(cells))


def each_of(values: Texts, work: Callable[[str], object]) -> NDArray[np.object_]:
    """`work` for each value, with chances to be cancelled."""
    done = np.empty(len(values), object)
    for start in range(0, len(values), _BLOCK):
        still_working()
        block = values[start : start + _BLOCK].tolist()
        done[start : start + _BLOCK] = np.fromiter(map(work, block), object, len(block))
    return done


def distinct(cells: Texts) -> tuple[Texts, Ints]:
    """The values in order of first appearance, and each cell's number among them."""
    import pandas  # Takes a second, which a command that edits nothing need not pay.

    # Given text alone, pandas would compare it only as far as a NUL.
    codes, values = pandas.factorize(np.append(cells, np.array([0], object)))
    return values[:-1], codes[:-1]


@dataclass(frozen=True, eq=False)
class Parts:
    """The several values in cells: `values[part[i]]` stands in the column's value `whole[i]`, once."""

    values: Texts
    whole: Ints
    part: Ints


class Column:
    """It never changes, so what is worked out from it is kept."""

    def __init__(self, cells: list[str] | Texts) -> None:
        self._given = cells
        self._parts: dict[str, Parts] = {}

    def __len__(self) -> int:
        return len(self._given)

    @cached_property
    def cells(self) -> list[str]:
        return self._given if isinstance(self._given, list) else self._given.tolist()

    @cached_property
    def array(self) -> Texts:
        return texts(self._given) if isinstance(self._given, list) else self._given

    @cached_property
    def _distinct(self) -> tuple[Texts, Ints]:
        return distinct(self.array)

    @property
    def values(self) -> Texts:
        return self._distinct[0]

    @property
    def codes(self) -> Ints:
        return self._distinct[1]

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.codes, minlength=len(self.values))

    @cached_property
    def blank(self) -> Bools:
        """For each value."""
        return ~each_of(self.values, str.strip).astype(bool)

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all over the column."""
        cells = list(filter(str.strip, self._given[:: len(self) // _SAMPLE + 1]))
        if 4 * len(cells) < min(len(self), _SAMPLE):
            cells = list(filter(str.strip, self._given))
        return cells[:: len(cells) // (_SAMPLE + 1) + 1]

    def parts(self, separator: str) -> Parts:
        """With no separator each value is its own only part."""
        if not separator:
            every = np.arange(len(self.values))
            return Parts(self.values, every, every)
        if separator not in self._parts:
            lists = each_of(self.values, lambda text: dict.fromkeys(pieces(text, separator) or [""]))
            whole = np.repeat(np.arange(len(lists)), np.fromiter(map(len, lists), np.int64, len(lists)))
            values, part = distinct(np.fromiter(chain.from_iterable(lists), object, len(whole)))
            self._parts[separator] = Parts(values, whole, part)
        return self._parts[separator]

    @cached_property
    def separator(self) -> str:
        """What seems to stand between several values in a cell, or ""."""
        cells = set(self.sample)
        for mark in ("|", ";", "\n"):
            lists = [found for cell in cells if len(found := pieces(cell, mark)) > 1]
            parts = [part for found in lists for part in found]
            # A semicolon or a new line also stands within prose, whose pieces do not recur.
            recurring = len(parts) - len(set(parts) - cells)
            if lists and (mark == "|" or 3 * recurring >= len(parts)):
                return mark
        return ""

    @cached_property
    def numeric(self) -> bool:
        found = sum(map(is_number, self.sample))
        return found > 0 and found >= MOSTLY * len(self.sample)

    @cached_property
    def numbers(self) -> Floats:
        """For each value; NaN for what is no number. The column as a whole says what a comma means."""
        values = self.values
        if any("," in cell for cell in self.sample):
            if any(map(_DECIMAL_COMMA.search, self.sample)):
                values = each_of(values, lambda v: v.replace(".", "").replace(",", ".") if "," in v else v)
            else:
                values = each_of(values, lambda value: value.replace(",", ""))
        numbers = each_of(values, _number).astype(float)
        return np.where(np.isfinite(numbers), numbers, np.nan)


def pieces(text: str, separator: str) -> list[str]:
    """A cell's several values, without the spaces around them."""
    return [piece for each in text.split(separator) if (piece := each.strip())]


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan
