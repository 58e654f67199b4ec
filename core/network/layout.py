"""Where the people of a network are drawn. The unit of length is the room that one person needs."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.network.communities import Communities
from namefold.core.network.links import Network

_STAGE = "Laying out the network"
_MOST_CHIEF = 40
_LEAST_SHARE = 0.004  # Of all people, for a community to be placed among the chief ones.
_MOST_HUBS = 30
_ASPECT = 1.9  # Of the picture, width to height.
_STRETCHES = (1.0, 1.3, 1.6, 1.9, 2.2, 2.5, 2.9)
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


@dataclass(frozen=True, eq=False)
class Overview:
    """Each community is a disc. `places` has a row a group.

    The `chief` communities lie near those that they share records with, the earlier to the left. The others
    are lined up beneath them.
    """

    communities: Communities
    centres: Floats
    radii: Floats
    chief: Ints
    places: Floats


def lay_out(network: Network, communities: Communities, progress: Progress = silent) -> Overview:
    """There must be a community."""
    sizes = np.array([len(members) for members in communities.members])
    radii = np.sqrt(sizes / np.pi) + 0.5
    chief = np.flatnonzero(sizes >= min(_LEAST_SHARE * sizes.sum(), sizes.max()))[:_MOST_CHIEF]
    centres = np.zeros((len(sizes), 2))
    years = communities.years[chief, 1]
    shared = _shared_between(network, communities, chief)
    rest_area = 4 * ((radii**2).sum() - (radii[chief] ** 2).sum())
    packings = (_pack(radii[chief], years, shared, stretch) for stretch in _STRETCHES)
    centres[chief] = min(packings, key=lambda packing: _width_needed(packing, radii[chief], rest_area))
    if len(rest := np.setdiff1d(np.arange(len(sizes)), chief)):
        rest = rest[np.argsort(-radii[rest], kind="stable")]
        left, right = (centres[chief, 0] - radii[chief]).min(), (centres[chief, 0] + radii[chief]).max()
        bottom = (centres[chief, 1] + radii[chief]).max() + 0.035 * (right - left)
        centres[rest] = _line_up(radii[rest], right - left) + np.array((left, bottom))

    places = np.zeros((len(network.records), 2))
    community = communities.of_group[network.a[communities.links]]
    within = community == communities.of_group[network.b[communities.links]]
    inner, community = communities.links[within], community[within]
    for number, members in enumerate(communities.members):
        progress(_STAGE, sizes[:number].sum() / sizes.sum() if number < _MOST_CHIEF else 1)
        seats = _sunflower(len(members))
        if number in chief and len(members) > 3:
            seats = _seat(network, members, inner[community == number], seats)
        places[members] = centres[number] + seats
    return Overview(communities, centres, radii, chief, places)


def _shared_between(network: Network, communities: Communities, chosen: Ints) -> Floats:
    """A square table of the weight of the links between the chosen communities."""
    place = np.full(len(communities.members), len(chosen))
    place[chosen] = np.arange(len(chosen))
    links = communities.links
    a, b = (place[communities.of_group[ends[links]]] for ends in (network.a, network.b))
    table = np.zeros((len(chosen) + 1,) * 2)
    np.add.at(table, (a, b), network.weight[links])
    np.fill_diagonal(table, 0)
    return (table + table.T)[:-1, :-1]


def around(network: Network, partners: Ints) -> Ints:
    """An order for one person's partners in a ring: those who work together side by side, earliest first."""
    from networkx.algorithms.community import louvain_communities

    graph = network.graph(network.links_among(partners))
    graph.add_nodes_from(partners.tolist())
    middle = (network.spans.first + network.spans.last)[partners] / 2
    circle = np.zeros(len(partners), np.int64)
    for number, members in enumerate(louvain_communities(graph, seed=0)):
        circle[np.isin(partners, list(members))] = number
    when = np.bincount(circle, middle) / np.bincount(circle)
    return np.lexsort((middle, circle, when[circle]))


def _sunflower(count: int) -> Floats:
    """Evenly spread points in a disc, from the middle outwards, with a unit of area each."""
    step = np.arange(count)
    angle = step * _GOLDEN_ANGLE
    points: Floats = np.sqrt((step + 0.5) / np.pi)[:, None] * np.c_[np.cos(angle), np.sin(angle)]
    return points


def _seat(network: Network, members: Ints, links: Ints, seats: Floats) -> Floats:
    """The busiest members spread out by their links, and each other one beside its chief partner."""
    import networkx as nx
    from scipy.optimize import linear_sum_assignment

    graph = network.graph(links)
    graph.add_nodes_from(members.tolist())
    hubs = members[:_MOST_HUBS].tolist()
    spread = _sunflower(len(hubs)) * np.sqrt(len(members) / len(hubs)) * 0.92
    ties = nx.Graph()
    ties.add_nodes_from(hubs)
    for hub in hubs:
        ties.add_weighted_edges_from(
            (hub, b, np.log1p(graph[hub][b]["weight"])) for b in hubs if b in graph[hub]
        )
    sprung = nx.spring_layout(ties, pos=dict(zip(hubs, _sunflower(len(hubs)) / 3, strict=True)), seed=0)
    wanted = np.array([sprung[hub] - sprung[hubs[0]] for hub in hubs[1:]]) * np.abs(spread).max()
    apart = ((wanted[:, None] - spread[None, 1:]) ** 2).sum(axis=2)
    targets = dict(zip(hubs, (spread[0], *spread[1:][linear_sum_assignment(apart)[1]]), strict=True))

    taken = np.zeros(len(seats))
    seated: dict[int, Floats] = {}
    outwards = [group for layer in nx.bfs_layers(graph, hubs) for group in sorted(layer)]
    for group in dict.fromkeys((*hubs, *outwards, *members.tolist())):
        partners = [other for other in graph[group] if other in seated]
        if group in targets or not partners:
            target = targets.get(group, seats[-1])
        else:
            target = seated[max(partners, key=lambda other: graph[group][other]["weight"])]
        seat = ((seats[:, 0] - target[0]) ** 2 + (seats[:, 1] - target[1]) ** 2 + taken).argmin()
        seated[group], taken[seat] = seats[seat], np.inf
    return np.array([seated[group] for group in members.tolist()])


def _width_needed(centres: Floats, radii: Floats, area_beneath: float) -> float:
    width, height = (centres + radii[:, None]).max(axis=0) - (centres - radii[:, None]).min(axis=0)
    return float(max(width, _ASPECT * (height + 1.3 * area_beneath / width)))


def _pack(radii: Floats, years: Ints, shared: Floats, stretch: float) -> Floats:
    """Each disc in turn takes the best of the places where it touches an earlier one."""
    radii = radii + 0.16 * radii.mean()
    width = np.sqrt((np.pi * radii**2).sum() * stretch)
    # By rank, so that the discs fill the width evenly however the years are spread.
    order = np.argsort(years, kind="stable")
    area = radii[order] ** 2
    due = np.empty(len(radii))
    due[order] = ((np.cumsum(area) - area / 2) / area.sum() - 0.5) * width
    dated = len(np.unique(years[years != UNKNOWN_YEAR])) > 1
    if not dated:
        due[:] = 0
    angle = np.linspace(0, 2 * np.pi, 72, endpoint=False)
    ring = np.c_[np.cos(angle), np.sin(angle)]
    centres: Floats = np.c_[due, np.zeros(len(radii))]
    for at in range(1, len(radii)):
        reach = radii[:at] + radii[at]
        spots = np.vstack([centres[at], *(centres[:at, None] + reach[:, None, None] * ring)])
        apart = np.linalg.norm(spots[:, None] - centres[:at], axis=2)
        pull = apart**2 @ shared[at, :at] / max(shared[at, :at].sum(), 1)
        cost = (spots[:, 0] - due[at]) ** 2 * (3 if dated else 1) + (spots[:, 1] * stretch) ** 2 + 0.2 * pull
        centres[at] = spots[np.where((apart >= reach - 1e-6).all(axis=1), cost, np.inf).argmin()]
    return centres


def _line_up(radii: Floats, width: float) -> Floats:
    """Centres for discs, largest first, in lines of this width."""
    centres = np.empty((len(radii), 2))
    left, top, height = 0.0, 0.0, 2 * radii[0]
    for at, radius in enumerate(radii.tolist()):
        if left and left + 2 * radius > width:
            left, top, height = 0.0, top + height, 2 * radius
        centres[at] = left + radius, top + height / 2
        left += 2 * radius
    return centres
