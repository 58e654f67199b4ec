"""Facets: filters that list what a column holds. Each counts the rows that the others let through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.edits.column import Column, Texts, each_of, texts
from namefold.core.edits.dating import holds_dates, years
from namefold.core.edits.ordering import text_ranks
from namefold.core.edits.table import Table

Kind = Literal["values", "numbers", "dates", "blanks", "duplicates", "text", "groups"]
Span = tuple[float | None, float | None]
"""None is an open end."""
RANGES = ("numbers", "dates")
BLANK, FILLED, REPEATED, SINGLE, UNREAD = "blank", "filled", "repeated", "single", "unread"
LISTED = 2_000
_BARS = 40


@dataclass(frozen=True)
class Facet:
    """It lets every row through until something is `chosen` or a `span` is given.

    `column` is an id. A "text" facet without one searches every column. For a range, `chosen` may hold BLANK
    and UNREAD. `field` is the id of the field whose "groups" are listed.
    """

    kind: Kind
    column: int | None = None
    chosen: tuple[str, ...] = ()
    span: Span | None = None
    separator: str = ""
    inverted: bool = False
    field: str = ""

    @property
    def narrows(self) -> bool:
        return bool(self.chosen or self.span)


@dataclass(frozen=True, eq=False)
class Membership:
    """Row `rows[i]` counts under `values[value[i]]`. `labels` are shown, where they are not the values."""

    values: Texts
    rows: Ints
    value: Ints
    labels: Texts | None = None

    def passing(self, chosen: Sequence[str], row_count: int) -> Bools:
        found = np.zeros(row_count, bool)
        found[self.rows[_among(self.values, chosen)[self.value]]] = True
        return found

    def listing(self, facet: Facet, among: Bools, containing: str = "") -> "Listing":
        counts = np.bincount(self.value[among[self.rows]], minlength=len(self.values))
        return _listing(self.values, counts, facet.chosen, containing, self.labels)


@dataclass(frozen=True, eq=False)
class Listing:
    """The commonest LISTED of `total` values, and any that are chosen. `ranks` gives their order by name."""

    values: list[str]
    labels: list[str]
    counts: list[int]
    ranks: list[int]
    total: int


@dataclass(frozen=True, eq=False)
class Histogram:
    """`edges` do not depend on the other facets, so the axis holds still."""

    edges: Floats
    counts: Ints
    whole: bool
    """Whether the column has whole numbers only."""
    blank: int
    unread: int


def suited(table: Table, column_id: int) -> Facet:
    """The facet that says most of a column."""
    column = table[column_id]
    if len(column.values) > 12:  # So few are better listed.
        if holds_dates(column):
            return Facet("dates", column_id)
        if column.numeric:
            return Facet("numbers", column_id)
    return Facet("values", column_id, separator=column.separator)


def passing(table: Table, facet: Facet) -> Bools:
    """The rows that one facet lets through. Those of "groups" are its Membership's to tell."""
    if not facet.narrows:
        return np.ones(len(table), bool)
    found = np.zeros(len(table), bool)
    for column_id in table.column_ids if facet.column is None else (facet.column,):
        still_working()
        found |= _passing_values(table[column_id], facet)[table[column_id].codes]
    return found ^ facet.inverted


def shown(table: Table, facets: Sequence[Facet]) -> Bools:
    found = np.ones(len(table), bool)
    for facet in facets:
        found &= passing(table, facet)
    return found


def tally(table: Table, facet: Facet, among: Bools, containing: str = "") -> Listing | Histogram:
    assert facet.column is not None
    column = table[facet.column]
    counts = np.bincount(column.codes[among], minlength=len(column.values))
    if facet.kind in RANGES:
        return _histogram(column, facet, counts)
    if facet.kind == "values":
        parts = column.parts(facet.separator)
        counts = np.bincount(parts.part, counts[parts.whole], len(parts.values)).astype(np.int64)
        return _listing(parts.values, counts, facet.chosen, containing)
    classes = _classes(column, facet.kind)
    totals = [int(counts[each].sum()) for each in classes.values()]
    return Listing(list(classes), list(classes), totals, list(range(len(classes))), len(classes))


def _passing_values(column: Column, facet: Facet) -> Bools:
    found = np.zeros(len(column.values), bool)
    if facet.kind == "text":
        wanted = facet.chosen[0].casefold()
        return each_of(column.values, lambda value: wanted in value.casefold()).astype(bool)
    if facet.kind == "values":
        parts = column.parts(facet.separator)
        found[parts.whole[_among(parts.values, facet.chosen)[parts.part]]] = True
        return found
    if facet.span:
        (first, last), (low, high) = _extent(column, facet.kind), np.array(facet.span, float)
        # A date is in a range that it overlaps. An open end is NaN, which no comparison puts outside.
        found = ~(np.isnan(first) & np.isnan(last)) & ~(first > high) & ~(last < low)
    for name, members in _classes(column, facet.kind).items():
        if name in facet.chosen:
            found |= members
    return found


def _classes(column: Column, kind: Kind) -> dict[str, Bools]:
    blank = column.blank
    if kind == "blanks":
        return {FILLED: ~blank, BLANK: blank}
    if kind == "duplicates":
        return {REPEATED: (column.counts > 1) & ~blank, SINGLE: (column.counts == 1) & ~blank, BLANK: blank}
    return {BLANK: blank, UNREAD: np.isnan(np.fmin(*_extent(column, kind))) & ~blank}


def _extent(column: Column, kind: Kind) -> tuple[Floats, Floats]:
    if kind == "numbers":
        return column.numbers, column.numbers
    first, last = years(column)
    return np.floor(first), np.floor(last)


def _histogram(column: Column, facet: Facet, counts: Ints) -> Histogram:
    first, last = _extent(column, facet.kind)
    middle = np.fmin(first, last) / 2 + np.fmax(first, last) / 2
    read = ~np.isnan(middle)
    low, high = (np.nanmin(np.r_[first, last]), np.nanmax(np.r_[first, last])) if read.any() else (0, 0)
    whole = facet.kind == "dates" or bool((middle[read] % 1 == 0).all())
    share = np.linspace(0, 1, _BARS + 1)
    edges = low * (1 - share) + high * share
    bar = np.clip(np.searchsorted(edges, middle[read], "right") - 1, 0, _BARS - 1)
    blank = int(counts[column.blank].sum())
    heights = np.bincount(bar, counts[read], _BARS).astype(np.int64)
    return Histogram(edges, heights, whole, blank, int(counts[~read].sum()) - blank)


def _among(values: Texts, chosen: Sequence[str]) -> Bools:
    return each_of(values, frozenset(chosen).__contains__).astype(bool)


def _listing(
    values: Texts, counts: Ints, chosen: Sequence[str], containing: str, labels: Texts | None = None
) -> Listing:
    labels = values if labels is None else labels
    present = np.flatnonzero(counts)
    if wanted := containing.casefold():
        present = present[each_of(labels[present], lambda label: wanted in label.casefold()).astype(bool)]
    top = present[np.argsort(-counts[present], kind="stable")[:LISTED]]
    if chosen:
        top = np.union1d(top, np.flatnonzero(_among(values, chosen)))
    # A chosen value that an edit has done away with is still listed, so that it can be let go.
    gone = sorted(set(chosen) - set(values[top])) if labels is values else []
    listed, names = (np.r_[each[top], texts(gone)] for each in (values, labels))
    totals, ranks = np.r_[counts[top], np.zeros(len(gone), np.int64)], text_ranks(names.tolist())
    order = np.lexsort((ranks, -totals))
    return Listing(
        listed[order].tolist(),
        names[order].tolist(),
        totals[order].tolist(),
        ranks[order].tolist(),
        len(present),
    )
