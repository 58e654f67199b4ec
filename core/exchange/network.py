"""The network as GraphML, and as tables of nodes and edges under the headers that Gephi looks for."""

import io
from typing import Any

import numpy as np

from namefold.core.base.array_steps import count_pairs
from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.dates.years import year_span
from namefold.core.exchange.graphml import NOT_IN_XML
from namefold.core.exchange.register import authority_ids, counted_lists
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.network.centrality import Periods, betweenness, is_estimated
from namefold.core.network.communities import find_communities
from namefold.core.network.kinds import SHARED, SHARED_WITH
from namefold.core.network.links import Network
from namefold.core.review.headings import headings
from namefold.core.review.namesakes import Spans
from namefold.core.review.roles import roles_of
from namefold.core.sheets.numbers import with_numbers

MOST_IN_GRAPHML = 500_000
"""Links. networkx's writer takes about 3 KB for each."""
_DECIMALS = 6
_STAGE = "Writing the network"

Columns = dict[str, list[Any]]
"""None stands for what is not known."""


def node_table(network: Network, progress: Progress = silent) -> list[list[str]]:
    """A row for each person who has a partner."""
    return _table(_nodes(network, progress))


def edge_table(network: Network, progress: Progress = silent) -> list[list[str]]:
    """A row for each kind and direction of each link. The strongest come first."""
    edges, ties, names = _edges(network), network.ties, headings(network.state, progress)
    ends = {"Source": edges.pop("Source"), "Target": edges.pop("Target")}
    ends["Type"] = ["Undirected" if kind == SHARED else "Directed" for kind in ties.kind.tolist()]
    ends |= {"Kind": edges.pop("kind"), "Weight": edges.pop("weight")}
    ends["source name"] = [names[group] for group in ties.source.tolist()]
    ends["target name"] = [names[group] for group in ties.target.tolist()]
    order = np.argsort(-ties.weight, kind="stable").tolist()
    return _table({header: [cells[at] for at in order] for header, cells in (ends | edges).items()})


def period_table(periods: Periods, progress: Progress = silent) -> list[list[str]]:
    """A row for each person who has a partner in either period."""
    state = periods.networks[0].state
    columns: Columns = {"Id": state.groups.id.tolist(), "Label": headings(state, share(progress, 0, 0.1))}
    for at, network in enumerate(periods.networks):
        assert network.scope.years
        places = {"records": network.records.tolist()} | _places(
            network, share(progress, 0.1 + at * 0.45, 0.55 + at * 0.45)
        )
        columns |= {
            f"{name}, {'AB'[at]}: {year_span(*network.scope.years)}": cells for name, cells in places.items()
        }
    first, second = (network.degree - periods.kept for network in periods.networks)
    columns |= {
        "partners in both": periods.kept.tolist(),
        "only in A": first.tolist(),
        "only in B": second.tolist(),
    }
    return _table(_rows_of(columns, periods.people, state.groups.id))


def network_graphml(network: Network, progress: Progress = silent) -> bytes:
    """Where any link has a direction the graph is directed, and the other links run both ways."""
    import networkx as nx

    if len(network.ties.link) > MOST_IN_GRAPHML:
        raise NamefoldError(
            f"The network has {len(network.ties.link):,} links, and GraphML is written for up to "
            f"{MOST_IN_GRAPHML:,}. Export the node and edge tables, or filter it in the Network tab."
        )
    directed = bool((network.kind != SHARED).any())
    graph, nodes = (
        nx.MultiDiGraph() if directed else nx.MultiGraph(),
        _nodes(network, share(progress, 0, 0.6)),
    )
    ids, labels = nodes.pop("Id"), nodes.pop("Label")
    graph.add_nodes_from(zip(ids, _attributes({"label": labels} | nodes), strict=True))
    progress(_STAGE, 0.6)
    edges = _edges(network)
    ties = list(zip(edges.pop("Source"), edges.pop("Target"), _attributes(edges), strict=True))
    ties += [
        (target, source, about) for source, target, about in ties if directed and about["kind"] == SHARED_WITH
    ]
    graph.add_edges_from((source, target, f"e{at}", about) for at, (source, target, about) in enumerate(ties))
    progress(_STAGE, 0.7)
    file = io.BytesIO()
    nx.write_graphml_xml(graph, file)
    return file.getvalue()


def _nodes(network: Network, progress: Progress) -> Columns:
    groups, roles, counts = network.state.groups, roles_of(network.state.catalogue), network.role_counts
    columns: Columns = {
        "Id": groups.id.tolist(),
        "Label": headings(network.state, share(progress, 0, 0.1)),
        "records": network.records.tolist(),
        **_places(network, share(progress, 0.1, 0.9)),
        "first year": _known(network.spans.first.tolist()),
        "last year": _known(network.spans.last.tolist()),
        "community": _known((find_communities(network, share(progress, 0.9, 1)).of_group + 1).tolist()),
        "unresolved": groups.open.tolist(),
        "authority id": _known(authority_ids(groups)),
    }
    if roles.names:
        chief = zip(counts.argmax(axis=1).tolist(), counts.sum(axis=1).tolist(), strict=True)
        columns["role"] = [roles.names[role] if total else None for role, total in chief]
        columns |= {f"as {name}": counts[:, at].tolist() for at, name in enumerate(roles.names)}
    return _rows_of(columns, network.people, groups.id)


def _places(network: Network, progress: Progress) -> Columns:
    name = "betweenness (estimated)" if is_estimated(network) else "betweenness"
    return {"degree": network.degree.tolist(), name: betweenness(network, progress).round(_DECIMALS).tolist()}


def _rows_of(columns: Columns, people: Ints, ids: Ints) -> Columns:
    in_order = people[ids[people].argsort()].tolist()
    return {header: [cells[group] for group in in_order] for header, cells in columns.items()}


def _edges(network: Network) -> Columns:
    ids, ties, year = network.state.groups.id, network.ties, network.year[network.record]
    dated, earliest = year != UNKNOWN_YEAR, int(year.min(initial=0))
    tie, since, records = count_pairs(ties.of_entry[dated], year[dated] - earliest)
    years, spans = map(str, (since + earliest).tolist()), Spans.of(ties.of_entry, year, len(ties.link))
    return {
        "Source": ids[ties.source].tolist(),
        "Target": ids[ties.target].tolist(),
        "kind": [network.kinds[kind] for kind in ties.kind.tolist()],
        "weight": ties.weight.tolist(),
        "first year": _known(spans.first.tolist()),
        "last year": _known(spans.last.tolist()),
        "years": _known(counted_lists(len(ties.link), tie, years, records)),
    }


def _known(values: list[Any]) -> list[Any]:
    return [value or None for value in values]


def _table(columns: Columns) -> list[list[str]]:
    table = [
        [
            header,
            *(
                "" if cell is None else f"{cell:.{_DECIMALS}f}" if isinstance(cell, float) else str(cell)
                for cell in cells
            ),
        ]
        for header, cells in columns.items()
        if not cells or any(cell is not None for cell in cells)
    ]
    numbers = [h for h, cells in columns.items() if {*map(type, cells)} <= {int, float, type(None)}]
    return with_numbers(table, numbers)


def _attributes(columns: Columns) -> list[dict[str, Any]]:
    names = [NOT_IN_XML.sub(" ", name) for name in columns]
    return [
        {
            name: NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value
            for name, value in zip(names, values, strict=True)
            if value is not None
        }
        for values in zip(*columns.values(), strict=True)
    ]
