"""The network as GraphML, and as tables of nodes and edges under the headers that Gephi looks for."""

import io
from typing import Any

import numpy as np

from namefold.core.base.array_steps import count_pairs
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.exchange.graphml import NOT_IN_XML
from namefold.core.exchange.register import authority_ids, counted_lists
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.network.communities import find_communities
from namefold.core.network.links import Network
from namefold.core.review.roles import roles_of
from namefold.core.sheets.numbers import with_numbers

MOST_IN_GRAPHML = 500_000
"""Links. networkx's writer takes about 3 KB for each."""
_STAGE = "Writing the network"

Columns = dict[str, list[Any]]
"""None stands for what is not known."""


def node_table(network: Network, progress: Progress = silent) -> list[list[str]]:
    """A row for each person who has a partner."""
    return _table(_nodes(network, progress))


def edge_table(network: Network, progress: Progress = silent) -> list[list[str]]:
    """The strongest links come first."""
    progress(_STAGE, 0)
    edges, names = _edges(network), network.state.groups.names
    ends = {"Source": edges.pop("Source"), "Target": edges.pop("Target")}
    ends |= {"Type": ["Undirected"] * len(network.a), "Weight": edges.pop("weight")}
    ends["source name"] = [names[group] for group in network.a.tolist()]
    ends["target name"] = [names[group] for group in network.b.tolist()]
    order = np.argsort(-network.weight, kind="stable").tolist()
    return _table({header: [cells[at] for at in order] for header, cells in (ends | edges).items()})


def network_graphml(network: Network, progress: Progress = silent) -> bytes:
    import networkx as nx

    if len(network.a) > MOST_IN_GRAPHML:
        raise NamefoldError(
            f"The network has {len(network.a):,} links, and GraphML is written for up to "
            f"{MOST_IN_GRAPHML:,}. Export the node and edge tables, or filter it in the Network tab."
        )
    graph, nodes = nx.Graph(), _nodes(network, share(progress, 0, 0.6))
    ids, labels = nodes.pop("Id"), nodes.pop("Label")
    graph.add_nodes_from(zip(ids, _attributes({"label": labels} | nodes), strict=True))
    progress(_STAGE, 0.6)
    edges = _edges(network)
    graph.add_edges_from(zip(edges.pop("Source"), edges.pop("Target"), _attributes(edges), strict=True))
    progress(_STAGE, 0.7)
    file = io.BytesIO()
    nx.write_graphml_xml(graph, file)
    return file.getvalue()


def _nodes(network: Network, progress: Progress) -> Columns:
    groups, roles, counts = network.state.groups, roles_of(network.state.catalogue), network.role_counts
    columns: Columns = {
        "Id": groups.id.tolist(),
        "Label": groups.names,
        "records": network.records.tolist(),
        "partners": network.degree.tolist(),
        "first year": _known(network.spans.first.tolist()),
        "last year": _known(network.spans.last.tolist()),
        "community": _known((find_communities(network, progress).of_group + 1).tolist()),
        "unresolved": groups.open.tolist(),
        "authority id": _known(authority_ids(groups)),
    }
    if roles.names:
        chief = zip(counts.argmax(axis=1).tolist(), counts.sum(axis=1).tolist(), strict=True)
        columns["role"] = [roles.names[role] if total else None for role, total in chief]
        columns |= {f"as {name}": counts[:, at].tolist() for at, name in enumerate(roles.names)}
    people = network.people[groups.id[network.people].argsort()].tolist()
    return {header: [cells[group] for group in people] for header, cells in columns.items()}


def _edges(network: Network) -> Columns:
    ids, year = network.state.groups.id, network.year[network.record]
    dated, earliest = year != UNKNOWN_YEAR, int(year.min(initial=0))
    link, since, records = count_pairs(network.link[dated], year[dated] - earliest)
    years = map(str, (since + earliest).tolist())
    return {
        "Source": ids[network.a].tolist(),
        "Target": ids[network.b].tolist(),
        "weight": network.weight.tolist(),
        "first year": _known(network.link_spans.first.tolist()),
        "last year": _known(network.link_spans.last.tolist()),
        "years": _known(counted_lists(len(network.a), link, years, records)),
    }


def _known(values: list[Any]) -> list[Any]:
    return [value or None for value in values]


def _table(columns: Columns) -> list[list[str]]:
    table = [
        [header, *("" if cell is None else str(cell) for cell in cells)]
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
