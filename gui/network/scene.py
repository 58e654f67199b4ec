"""What the Network tab draws: one person's circle, or everyone by community. It is made in the background."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import Progress, share
from namefold.core.network.communities import find_communities
from namefold.core.network.layout import Overview, around, lay_out
from namefold.core.network.links import Network, Scope, find_network
from namefold.core.review.headings import headings
from namefold.core.review.state import State

MOST_PARTNERS = 44
NO_ROLE = -1


@dataclass(frozen=True, eq=False)
class Scene:
    """`people` are groups, the most worth naming first. `places` and `role` have a row for each.

    `links` come strongest first, and `ends` holds their two positions among `people`. A circle has a
    `centre`. An overview has none, and lacks its `overview` too if nobody has a partner.
    """

    network: Network
    people: Ints
    places: Floats
    role: Ints
    links: Ints
    ends: Ints
    centre: int | None
    overview: Overview | None


def make_scene(
    state: State, scope: Scope, mention: int | None, earlier: list[Scene], progress: Progress
) -> Scene:
    """The circle of a mention's group, or else the overview. `earlier` scenes lend what still holds."""
    known = (scene.network for scene in earlier)
    network = next((each for each in known if each.state is state and each.scope == scope), None)
    network = network or find_network(state, scope, share(progress, 0, 0.1))
    headings(state, share(progress, 0.1, 0.1))  # So that painting does not wait for them.
    if mention is not None:
        return _circle(network, int(state.groups.of_mention[mention]))
    if not len(network.a):
        return _scene(network, network.people, np.zeros((0, 2)), None, None)
    overview = next((s.overview for s in earlier if s.overview and _same_links(s.network, network)), None)
    if overview is None:
        communities = find_communities(network, share(progress, 0.1, 0.7))
        overview = lay_out(network, communities, share(progress, 0.7, 1))
    people = np.concatenate(overview.communities.members)
    people = people[np.argsort(-network.records[people], kind="stable")]
    return _scene(network, people, overview.places[people], None, overview)


def _same_links(one: Network, other: Network) -> bool:
    parts = ("a", "b", "weight", "records", "mentions")
    same_years = one.state.catalogue is other.state.catalogue
    return same_years and all(np.array_equal(getattr(one, part), getattr(other, part)) for part in parts)


def _circle(network: Network, centre: int) -> Scene:
    """Partners stand clockwise from the top, at even heights so that each name has a line to itself."""
    partners = network.partners(centre)[0][:MOST_PARTNERS]
    places = np.zeros((len(partners) + 1, 2))
    order = around(network, partners) + 1 if len(partners) else partners
    for side, some in zip((1, -1), np.array_split(order, 2), strict=True):
        height = (2 * np.arange(len(some)) + 1) / max(len(some), 1) - 1
        places[some] = side * np.c_[np.sqrt(1 - 0.93 * height**2), height]
    return _scene(network, np.r_[centre, partners], places, centre, None)


def _scene(
    network: Network, people: Ints, places: Floats, centre: int | None, overview: Overview | None
) -> Scene:
    links = network.links_among(people)
    links = links[np.argsort(-network.weight[links], kind="stable")]
    position = np.zeros(len(network.records), np.int64)
    position[people] = np.arange(len(people))
    counts = network.role_counts[people]
    role = np.c_[np.zeros(len(people)), counts].argmax(axis=1) + NO_ROLE
    ends = position[np.c_[network.a[links], network.b[links]]]
    return Scene(network, people, places, role, links, ends, centre, overview)
