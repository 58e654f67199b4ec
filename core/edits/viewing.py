"""The rows that facets and a sort leave on show, with what each facet lists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from namefold.core.base.arrays import Bools, Ints
from namefold.core.edits.column import Column
from namefold.core.edits.facets import Facet, Histogram, Listing, Membership, passing, tally
from namefold.core.edits.ordering import sorted_rows
from namefold.core.edits.table import Table

_orders: WeakKeyDictionary[Column, dict[bool, Ints]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Sort:
    column: int
    descending: bool = False


@dataclass(frozen=True, eq=False)
class View:
    """`rows` are places in `table`, in the order shown. `tallies` go with the facets; a search has None."""

    table: Table
    facets: tuple[Facet, ...]
    rows: Ints
    tallies: list[Listing | Histogram | None]

    @property
    def narrowed(self) -> bool:
        return len(self.rows) < len(self.table)

    @property
    def row_ids(self) -> Ints:
        return self.table.row_ids[np.sort(self.rows)]


def view_of(
    table: Table,
    facets: Sequence[Facet] = (),
    sort: Sort | None = None,
    *,
    containing: Sequence[str] = (),
    groups: Mapping[str, Membership] | None = None,
    within: Bools | None = None,
) -> View:
    """`containing` narrows what each facet lists, and `groups` has those of each field that a facet names."""
    members = {at: (groups or {})[facet.field] for at, facet in enumerate(facets) if facet.kind == "groups"}
    stopped = [
        ~(members[at].passing(facet.chosen, len(table)) ^ facet.inverted)
        if at in members and facet.narrows
        else ~passing(table, facet)
        for at, facet in enumerate(facets)
    ]
    stops = np.zeros(len(table), np.int16) if within is None else (~within).astype(np.int16)
    for each in stopped:
        stops += each
    tallies: list[Listing | Histogram | None] = []
    for at, facet in enumerate(facets):
        among, wanted = stops == stopped[at], containing[at] if at < len(containing) else ""
        if at in members:
            tallies.append(members[at].listing(facet, among, wanted))
        else:
            tallies.append(None if facet.kind == "text" else tally(table, facet, among, wanted))
    order = np.arange(len(table))
    if sort:
        known = _orders.setdefault(column := table[sort.column], {})
        if sort.descending not in known:
            known[sort.descending] = sorted_rows(column, sort.descending)
        order = known[sort.descending]
    return View(table, tuple(facets), order[stops[order] == 0], tallies)
