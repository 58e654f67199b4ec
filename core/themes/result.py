"""Themes as the rest of the program sees them. Light to import: no SciPy."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.themes.settings import ThemeSettings

NO_THEME = -1


@dataclass(frozen=True, eq=False)
class Curves:
    k: Ints
    samples: Floats
    """One row a sample, one score for each k."""
    chosen: int
    weak: bool
    """No k divides the rows much better than chance would."""


@dataclass(frozen=True, eq=False)
class Themes:
    columns: tuple[str, ...]
    """The headers of the columns they were found in."""
    settings: ThemeSettings
    theme: Ints
    """Each row's theme number, or NO_THEME."""
    names: Mapping[int, str]
    """A distinct name for each theme that has rows."""
    curves: Curves | None = None
    notes: tuple[str, ...] = ()
    finding: str = ""
    """Identifies the stored finding that these themes began as, so that edits reach no other."""

    @property
    def column(self) -> str:
        """The column that the exported one is named after."""
        return self.columns[0]

    def cells(self) -> list[str]:
        return [self.names.get(number, "") for number in self.theme.tolist()]

    def rows_of(self, number: int) -> Ints:
        return np.flatnonzero(self.theme == number)


def distinct_name(name: str, taken: Container[str]) -> str:
    """`name`, numbered if need be. `taken` is casefolded, since spreadsheet filters ignore case."""
    distinct, number = name, 1
    while distinct.casefold() in taken:
        number += 1
        distinct = f"{name} ({number})"
    return distinct
