"""Everything that can be exported: how each is worded, and what makes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Flag, auto
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.exchange.change_log import change_log
from namefold.core.exchange.couples import family_table
from namefold.core.exchange.duplicates import can_list_duplicates, duplicate_table
from namefold.core.exchange.family_tree import family_tree
from namefold.core.exchange.graphml import graphml
from namefold.core.exchange.joined import Joining, joined_table
from namefold.core.exchange.mentions import mention_table
from namefold.core.exchange.network import edge_table, network_graphml, node_table, period_table
from namefold.core.exchange.openrefine import openrefine_operations
from namefold.core.exchange.plan import Choices, Plan, plan_export
from namefold.core.exchange.register import register
from namefold.core.exchange.report import report
from namefold.core.exchange.variants import variant_table
from namefold.core.mentions.catalogue import identity_of
from namefold.core.network.centrality import Periods
from namefold.core.network.links import WHOLE, Network, Scope, find_network, has_network
from namefold.core.review.couples import has_couples
from namefold.core.review.standing import head_count
from namefold.core.review.state import State
from namefold.core.sheets.edited import only_rows
from namefold.core.sheets.saving import save_bytes
from namefold.core.sheets.writing import write_sheet, write_table
from namefold.gui.files.pictures import picture

T = TypeVar("T")
Notes = tuple[str, ...]
_OF_ANY_TABLE = ("cleaned", "changes")
_OF_LINKS = (*_OF_ANY_TABLE, "report")


@dataclass(frozen=True)
class Wanted:
    """`others` are the fields that are exported with the one shown. `scope` narrows its network."""

    state: State
    choices: Choices
    others: tuple[State, ...] = ()
    scope: Scope = WHOLE
    joining: Joining = field(default_factory=Joining)

    @property
    def states(self) -> tuple[State, ...]:
        return self.state, *self.others

    def plan(self, progress: Progress) -> Plan:
        return plan_export(self.state, self.choices, progress, self.others)


@dataclass(frozen=True)
class Request:
    wanted: Wanted
    path: Path
    keep: list[Path | None]
    guard_formulas: bool
    utf8: bool
    row_ids: Ints | None = None
    """The only rows that the cleaned spreadsheet is to have."""


Work = Callable[[Progress], Notes]
Table = Callable[[Wanted, Progress], list[list[str]]]


class Asks(Flag):
    """The choices that bear on an output."""

    NOTHING = 0
    BATCH = auto()
    CLEANING = auto()
    FIELDS = auto()
    SCOPE = auto()
    TOWN = auto()
    STYLE = auto()
    JOINING = auto()
    PLAN = BATCH | CLEANING | FIELDS


@dataclass(frozen=True)
class Output:
    """`prepare` runs on the GUI thread and returns the work for the background. A `table` can be shown."""

    key: str
    """Follows the source's name in the suggested file name."""
    title: str
    description: str
    suffixes: tuple[str, ...]
    prepare: Callable[[Request], Work]
    asks: Asks = Asks.NOTHING
    table: Table | None = None


class Outputs(QObject):
    def all(self, plots: Mapping[str, QWidget], state: State | None = None) -> list[Output]:
        """The main result comes first. Those that few projects have a use for need the `state`."""
        about = self.tr("This plot as it is now shown. SVG stays sharp at any size.")
        pictures = [
            Output(
                f"{title.lower()} picture",
                self.tr("Picture: {0}").format(title),
                about,
                (".png", ".svg"),
                _plot(title, plot),
            )
            for title, plot in plots.items()
        ]
        if state and not state.has_names:
            return [
                *(each for each in (*self._results(), *self._records()) if each.key in _OF_ANY_TABLE),
                *pictures,
            ]
        if state and state.row_links:
            wanted = (each for each in (*self._results(), *self._records()) if each.key in _OF_LINKS)
            return [self._joined(), *wanted, *pictures]
        families = self._families() if state and has_couples(state) else []
        if state and any(map(can_list_duplicates, state.catalogue.batches)):
            families.append(self._duplicates())
        networks = map(_noting_crowds, self._networks()) if state and has_network(state) else ()
        return [*self._results(), *families, *networks, *self._records(), *pictures]

    def _joined(self) -> Output:
        about = self.tr("Each row of the first file with its row of the second, and the link's chance.")
        return _table("joined", self.tr("Joined table"), about, _joined, Asks.JOINING)

    def _families(self) -> list[Output]:
        return [
            _table(
                "families",
                self.tr("Table of families"),
                self.tr("A row for each couple, with their marriage and their children."),
                lambda wanted, progress: family_table(wanted.state, progress),
            ),
            Output(
                "family tree",
                self.tr("Family tree (GEDCOM)"),
                self.tr("The same families for a genealogy program. Each event cites its row."),
                (".ged",),
                _file(lambda wanted, progress: family_tree(wanted.state, progress)),
            ),
        ]

    def _duplicates(self) -> Output:
        return _table(
            "entered twice",
            self.tr("People entered twice"),
            self.tr(
                "Records that seem to be of one person, side by side with their ids. "
                "Merge them in your genealogy program: Namefold never does."
            ),
            lambda wanted, progress: duplicate_table(wanted.state, wanted.choices.batch, progress),
            Asks.BATCH,
        )

    def _results(self) -> list[Output]:
        tr = self.tr
        return [
            Output(
                "cleaned",
                tr("Cleaned spreadsheet"),
                tr("A copy of your file with your edits and any standard names, and nothing else changed."),
                (".xlsx", ".csv", ".tsv"),
                _spreadsheet,
                Asks.PLAN | Asks.STYLE,
            ),
            _table(
                "mentions",
                tr("Table of mentions"),
                tr("A row for each name in each cell: its role, standard name, group and chance."),
                lambda wanted, progress: mention_table(wanted.states, wanted.choices.batch),
                Asks.BATCH | Asks.FIELDS | Asks.STYLE,
            ),
            _counting_heads(
                _table(
                    "register",
                    tr("Register"),
                    tr(
                        "A row for each person, with spellings, years, roles, addresses and partners. "
                        "Firms, pseudonyms, unplaced initials and fragments follow."
                    ),
                    lambda wanted, progress: register(wanted.states, progress, wanted.scope.town),
                    Asks.FIELDS | Asks.TOWN | Asks.STYLE,
                )
            ),
        ]

    def _networks(self) -> list[Output]:
        tr = self.tr
        return [
            Output(
                "network",
                tr("Network for Gephi"),
                tr("Who shares records with whom, as GraphML, with kinds of link, years and centrality."),
                (".graphml",),
                _file(_of_network(network_graphml)),
                Asks.SCOPE | Asks.TOWN | Asks.STYLE,
            ),
            _table(
                "nodes",
                tr("Network: table of nodes"),
                tr("A row for each person who shares a record, with years, roles, degree and betweenness."),
                _of_network(node_table),
                Asks.SCOPE | Asks.TOWN | Asks.STYLE,
            ),
            _table(
                "edges",
                tr("Network: table of edges"),
                tr("A row for each two people who share records, by kind of link, with their years."),
                _of_network(edge_table),
                Asks.SCOPE | Asks.TOWN | Asks.STYLE,
            ),
            _table(
                "periods",
                tr("Network: two periods"),
                tr(
                    "Each person's degree and betweenness in two periods, as set in the Network tab. "
                    "At first they are the earlier and the later half of the mentions."
                ),
                _periods,
                Asks.SCOPE | Asks.TOWN | Asks.STYLE,
            ),
        ]

    def _records(self) -> list[Output]:
        tr = self.tr
        return [
            Output(
                "report",
                tr("Report"),
                tr(
                    "One web page for citing the work: the source's checksum, settings, what was checked, "
                    "the error rates of a checked sample and a methods paragraph."
                ),
                (".html",),
                _file(lambda wanted, progress: report(wanted.state, progress, wanted.others)),
                Asks.FIELDS,
            ),
            _table(
                "variants",
                tr("Variant table"),
                tr(
                    "Each spelling with its standard name, group, count, status and note. "
                    "Namefold can import it again as decisions."
                ),
                lambda wanted, progress: variant_table(wanted.state, progress),
            ),
            _table(
                "changes",
                tr("Change log"),
                tr("Each edited cell and each name that changes: its row, column, before and after."),
                lambda wanted, progress: change_log(wanted.plan(progress)),
                Asks.PLAN,
            ),
            Output(
                "operations",
                tr("OpenRefine operations"),
                tr("The standard names, to apply to this table in OpenRefine under Undo / Redo, Apply."),
                (".json",),
                _file(_operations),
                Asks.PLAN,
            ),
            Output(
                "graph",
                tr("Spellings for Gephi"),
                tr("Every spelling and the links within each group, as GraphML."),
                (".graphml",),
                _file(lambda wanted, progress: graphml(wanted.state, progress)),
            ),
        ]


def _spreadsheet(request: Request) -> Work:
    def work(progress: Progress) -> Notes:
        plan = request.wanted.plan(share(progress, 0, 0.15))
        sheet, edits = plan.sheet, plan.edits
        if request.row_ids is not None:
            known = identity_of(request.wanted.state.catalogue.batches[plan.choices.batch]).rows
            sheet, edits = only_rows(sheet, edits, np.flatnonzero(np.isin(known, request.row_ids)))
        return write_sheet(
            sheet,
            edits,
            request.path,
            guard_formulas=request.guard_formulas,
            utf8=request.utf8,
            keep=request.keep,
            progress=share(progress, 0.15, 1),
        ).notes

    return work


def _joined(wanted: Wanted, progress: Progress) -> list[list[str]]:
    if wanted.state.row_links is None:
        raise NamefoldError("This field no longer links two files.")
    return joined_table(wanted.state.row_links, wanted.joining)


def _operations(wanted: Wanted, progress: Progress) -> bytes:
    return openrefine_operations(wanted.plan(share(progress, 0, 0.3)), share(progress, 0.3, 1))


def _noting_crowds(output: Output) -> Output:
    """A network's export says how many records were too large to link."""

    def work(request: Request, progress: Progress) -> Notes:
        notes = find_network(request.wanted.state, request.wanted.scope, share(progress, 0, 0.05)).notes
        return *output.prepare(request)(share(progress, 0.05, 1)), *notes

    return replace(output, prepare=lambda request: partial(work, request))


def _counting_heads(output: Output) -> Output:
    def work(request: Request, progress: Progress) -> Notes:
        notes, wanted = output.prepare(request)(progress), request.wanted
        counts = (head_count(state, wanted.scope.town) for state in wanted.states)
        return *(f"It lists {count}." for count in counts if count), *notes

    return replace(output, prepare=lambda request: partial(work, request))


def _need_records(state: State) -> None:
    if not has_network(state):
        raise NamefoldError(
            "No record here holds two names, so there is no network. It needs imprints, several names "
            "in a cell or a row, or a column that says which rows are one record."
        )


def _periods(wanted: Wanted, progress: Progress) -> list[list[str]]:
    _need_records(wanted.state)
    periods = Periods.of(wanted.state, wanted.scope, share(progress, 0, 0.1))
    if not len(periods.people):
        raise NamefoldError("No two people share a record in either period.")
    return period_table(periods, share(progress, 0.1, 1))


def _of_network(make: Callable[[Network, Progress], T]) -> Callable[[Wanted, Progress], T]:
    def made(wanted: Wanted, progress: Progress) -> T:
        network = find_network(wanted.state, wanted.scope, share(progress, 0, 0.1))
        _need_records(wanted.state)
        if not len(network.a):
            raise NamefoldError(
                "No two people share a record, within the Network tab's filters if they apply."
            )
        return make(network, share(progress, 0.1, 1))

    return made


def _table(key: str, title: str, description: str, make: Table, asks: Asks = Asks.NOTHING) -> Output:
    def work(request: Request, progress: Progress) -> Notes:
        columns = make(request.wanted, share(progress, 0, 0.5))
        rest = share(progress, 0.5, 1)
        return write_table(
            columns, request.path, guard_formulas=request.guard_formulas, keep=request.keep, progress=rest
        ).notes

    return Output(
        key, title, description, (".csv", ".xlsx"), lambda request: partial(work, request), asks, make
    )


def _file(make: Callable[[Wanted, Progress], bytes]) -> Callable[[Request], Work]:
    def work(request: Request, progress: Progress) -> Notes:
        save_bytes(request.path, make(request.wanted, progress), request.keep)
        return ()

    return lambda request: partial(work, request)


def _plot(title: str, plot: QWidget) -> Callable[[Request], Work]:
    def prepare(request: Request) -> Work:
        if plot.property("stale"):
            raise NamefoldError("The picture is still being worked out. Try again in a moment.")
        data = picture(plot, title, request.path.suffix.lower())
        return _file(lambda wanted, progress: data)(request)

    return prepare
