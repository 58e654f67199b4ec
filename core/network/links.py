"""The network of one field: its people, linked by the records that they share."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from namefold.core.base.array_steps import (
    cheapest,
    count_pairs,
    distinct,
    is_first,
    pack,
    run_starts,
    spread,
    unpack,
)
from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.network.editions import editions_of, records_of
from namefold.core.network.kinds import link_kinds
from namefold.core.review.groups import Status
from namefold.core.review.headings import headings
from namefold.core.review.namesakes import Spans
from namefold.core.review.roles import roles_of
from namefold.core.review.state import State
from namefold.core.review.towns import towns_of

if TYPE_CHECKING:
    import networkx as nx

MOST_IN_A_RECORD = 200
"""A larger record is a list of people, which says nothing of who worked with whom."""
MOST_PAIRS = 5_000_000
_STAGE = "Finding who shares records"


@dataclass(frozen=True)
class Scope:
    """Which mentions and links count. None sets no limit, and a range of years leaves out the undated.

    `unresolved` keeps short forms that fit several people, such as “T. C.”, each as if it were one.
    `periods` are two ranges of years to compare, and narrow nothing.
    """

    years: tuple[int, int] | None = None
    roles: frozenset[str] | None = None
    least_shared: int = 1
    unresolved: bool = True
    town: str | None = None
    kinds: frozenset[str] | None = None
    periods: tuple[tuple[int, int], tuple[int, int]] | None = None
    rows: bytes | None = field(default=None, repr=False)
    """The ids of the rows that count, as an array's bytes, which can be compared."""


WHOLE = Scope()


class Ties(NamedTuple):
    """The links, each parted by kind and direction. `of_entry` numbers the ties of a network's entries."""

    link: Ints
    source: Ints
    target: Ints
    kind: Ints
    weight: Ints
    of_entry: Ints


@dataclass(frozen=True, eq=False)
class Network:
    """People are groups, by index. Links have `a` < `b`, and are sorted.

    `mentions` are those in scope. `records` and `spans` go by group. `link`, `record`, `kind` and
    `backwards` have an entry for each record of each link, in order of link. `kind` indexes `kinds`, and
    runs from `a` to `b` unless `backwards`. `year` goes by record, and is its earliest.
    """

    state: State
    scope: Scope
    mentions: Ints
    records: Ints
    spans: Spans
    a: Ints
    b: Ints
    weight: Ints
    link: Ints
    record: Ints
    kind: Ints
    backwards: Bools
    kinds: tuple[str, ...]
    year: Ints
    crowded: int
    """The records that hold too many people to link them."""

    @property
    def names(self) -> list[str]:
        """Each group's heading."""
        return headings(self.state)

    @cached_property
    def degree(self) -> Ints:
        """Each group's number of partners."""
        return np.bincount(np.r_[self.a, self.b], minlength=len(self.records))

    @cached_property
    def people(self) -> Ints:
        """The groups that have a partner."""
        return np.flatnonzero(self.degree)

    @cached_property
    def link_spans(self) -> Spans:
        return Spans.of(self.link, self.year[self.record], len(self.a))

    @cached_property
    def ties(self) -> Ties:
        way = 2 * self.kind + self.backwards
        link, ways, weight = count_pairs(self.link, way)
        back = ways % 2 == 1
        source, target = (
            np.where(back, self.b[link], self.a[link]),
            np.where(back, self.a[link], self.b[link]),
        )
        of_entry = np.searchsorted(pack(link, ways), pack(self.link, way))
        return Ties(link, source, target, ways // 2, weight, of_entry)

    def ties_of(self, link: int) -> Ints:
        """The heaviest first."""
        ties = np.arange(*np.searchsorted(self.ties.link, (link, link + 1)))
        return ties[np.argsort(-self.ties.weight[ties], kind="stable")]

    @cached_property
    def role_counts(self) -> Ints:
        """A row a group, and a column for each of the catalogue's roles."""
        group = self.state.groups.of_mention[self.mentions]
        return roles_of(self.state.catalogue).by_group(group, len(self.records), self.mentions)

    def partners(self, group: int) -> tuple[Ints, Ints]:
        """A person's partners and the links to them, most shared records first."""
        links = np.flatnonzero((self.a == group) | (self.b == group))
        links = links[np.argsort(-self.weight[links], kind="stable")]
        return self.a[links] + self.b[links] - group, links

    def links_among(self, people: Ints) -> Ints:
        inside = np.zeros(len(self.records), bool)
        inside[people] = True
        return np.flatnonzero(inside[self.a] & inside[self.b])

    def books(self, link: int) -> Ints:
        """For each record that a link's two people share, one mention of the first, in order of year."""
        shared = self.record[slice(*np.searchsorted(self.link, (link, link + 1)))]
        own = self.mentions[self.state.groups.of_mention[self.mentions] == self.a[link]]
        record = records_of(self.state.catalogue)[own]
        first = cheapest(record, own)
        first = first[np.isin(record[first], shared)]
        return np.take(own, first[np.argsort(self.year[record[first]], kind="stable")])

    def graph(self, links: Ints) -> "nx.Graph":
        """These links for networkx, weighted by shared records."""
        import networkx as nx

        graph = nx.Graph()
        graph.add_nodes_from(distinct(np.r_[self.a[links], self.b[links]]).tolist())
        ends = (each[links].tolist() for each in (self.a, self.b, self.weight))
        graph.add_weighted_edges_from(zip(*ends, strict=True))
        return graph

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.crowded:
            return ()
        return (f"Records that hold too many names to link them: {self.crowded:,}.",)


def has_network(state: State) -> bool:
    """Whether any record holds two names."""
    return state.catalogue.evidence.record is not None


def find_network(state: State, scope: Scope = WHOLE, progress: Progress = silent) -> Network:
    progress(_STAGE, 0)
    catalogue, groups, years = state.catalogue, state.groups, state.catalogue.mentions.year
    record_of, kinds = records_of(catalogue), link_kinds(catalogue)
    mentions = np.flatnonzero(_in_scope(state, scope))
    year = Spans.of(record_of[mentions], years[mentions], int(record_of.max()) + 1).first
    # Someone who is named twice in an edition stands there once, in the first of their roles.
    edition = editions_of(catalogue)
    present = mentions[cheapest(pack(edition[mentions], groups.of_mention[mentions]), kinds.rank[mentions])]
    record, group, rank = record_of[present], groups.of_mention[present], kinds.rank[present]

    progress(_STAGE, 0.3)
    starts = run_starts(edition[present])
    sizes = np.diff(np.r_[starts, len(record)])
    linked = sizes <= _largest_linked(sizes)
    later = np.repeat(np.where(linked, starts + sizes, 0), sizes) - np.arange(len(record)) - 1
    one, other = spread(np.arange(len(record)) + 1, later.clip(0))
    kind, backwards = kinds.of(rank[one], rank[other])
    pairs = pack(group[one], group[other])
    order = np.argsort(pairs, kind="stable")
    if scope.kinds is not None:
        order = order[np.array([name in scope.kinds for name in kinds.names])[kind[order]]]
    order = order[is_first(pairs[order]) | is_first(record[one[order]])]

    progress(_STAGE, 0.8)
    first = run_starts(pairs[order])
    weight = np.diff(np.r_[first, len(order)])
    kept = weight >= scope.least_shared
    a, b = unpack(pairs[order[first[kept]]])
    shared = order[np.repeat(kept, weight)]
    return Network(
        state=state,
        scope=scope,
        mentions=mentions,
        records=np.bincount(unpack(distinct(pack(record, group)))[1], minlength=len(groups)),
        spans=_spans(state, mentions),
        a=a,
        b=b,
        weight=weight[kept],
        link=np.repeat(np.arange(len(a)), weight[kept]),
        record=record[one[shared]],
        kind=kind[shared],
        backwards=backwards[shared],
        kinds=kinds.names,
        year=year,
        crowded=int((~linked).sum()),
    )


def _spans(state: State, mentions: Ints) -> Spans:
    """Of these mentions, less the strays that lie outside their groups' years."""
    groups, year = state.groups, state.catalogue.mentions.year[mentions]
    group = groups.of_mention[mentions]
    inside = (year >= groups.spans.first[group]) & (year <= groups.spans.last[group])
    return Spans.of(group[inside], year[inside], len(groups))


def partners_of(state: State, mentions: Ints) -> tuple[Ints, Ints]:
    """The other groups in the records of these mentions, and how many records each shares, most first."""
    groups, record = state.groups, state.catalogue.evidence.record
    if record is None:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    wanted = np.zeros(len(record), bool)
    wanted[record[mentions]] = True
    beside = np.flatnonzero(wanted[record])
    group = unpack(distinct(pack(record[beside], groups.of_mention[beside])))[1]
    others = ~np.isin(group, groups.of_mention[mentions]) & (groups.status[group] != Status.NOT_A_NAME)
    partners, shared = np.unique(group[others], return_counts=True)
    order = np.argsort(-shared, kind="stable")
    return partners[order], shared[order]


def _in_scope(state: State, scope: Scope) -> Bools:
    groups, year = state.groups, state.catalogue.mentions.year
    counted = (groups.status != Status.NOT_A_NAME) & (scope.unresolved | ~groups.open)
    inside: Bools = counted[groups.of_mention]
    if scope.years:
        inside &= (year != UNKNOWN_YEAR) & (year >= scope.years[0]) & (year <= scope.years[1])
    if scope.rows is not None:
        inside &= np.isin(state.catalogue.row_ids, np.frombuffer(scope.rows, np.int64))[
            state.catalogue.sheet_row
        ]
    if scope.town is not None:
        inside &= towns_of(state.catalogue).within(scope.town)
    if scope.roles is not None:
        roles = roles_of(state.catalogue)
        inside &= roles.held[:, np.array([name in scope.roles for name in roles.names], bool)].any(axis=1)
    return inside


def _largest_linked(sizes: Ints) -> int:
    """The size up to which all records can be linked without passing MOST_PAIRS."""
    records = np.bincount(sizes, minlength=MOST_IN_A_RECORD + 1)[: MOST_IN_A_RECORD + 1]
    size = np.arange(len(records))
    return int((np.cumsum(records * size * (size - 1) // 2) <= MOST_PAIRS).sum()) - 1
