"""Communities: sets of people who share records mostly among themselves."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.network.links import Network

MOST_PEOPLE = 20_000
MOST_LINKS = 100_000
NO_COMMUNITY = -1
_STAGE = "Finding the communities"


@dataclass(frozen=True, eq=False)
class Communities:
    """The community with most records comes first, and so does its member with most.

    `of_group` is NO_COMMUNITY for someone with no partner, or beyond the limits on size. `links` are those
    that were looked at. `years` has a row a community, with the years within which eight tenths of its
    mentions fall and the median between them.
    """

    members: list[Ints]
    of_group: Ints
    links: Ints
    years: Ints


def find_communities(network: Network, progress: Progress = silent) -> Communities:
    """By the Louvain method. It is seeded and the groups are in order of spelling, so it always agrees."""
    from networkx.algorithms.community import louvain_partitions

    progress(_STAGE, 0)
    links = _strongest(network)
    found: list[set[int]] = []
    if len(links):
        for level, partition in enumerate(louvain_partitions(network.graph(links), seed=0), 1):
            progress(_STAGE, 1 - 0.5**level)
            found = partition
    records = network.records
    members = [np.array(sorted(each, key=lambda group: (-records[group], group))) for each in found]
    members.sort(key=lambda each: (-records[each].sum(), each[0]))
    of_group = np.full(len(records), NO_COMMUNITY)
    for number, each in enumerate(members):
        of_group[each] = number
    return Communities(members, of_group, links, _years(network, of_group, len(members)))


def _strongest(network: Network) -> Ints:
    people = network.people[np.argsort(-network.records[network.people], kind="stable")[:MOST_PEOPLE]]
    links = network.links_among(people)
    return np.sort(links[np.argsort(-network.weight[links], kind="stable")[:MOST_LINKS]])


def _years(network: Network, of_group: Ints, count: int) -> Ints:
    state = network.state
    community = of_group[state.groups.of_mention[network.mentions]]
    year = state.catalogue.mentions.year[network.mentions]
    dated = (community != NO_COMMUNITY) & (year != UNKNOWN_YEAR)
    in_order = np.r_[year[dated][np.lexsort((year[dated], community[dated]))], UNKNOWN_YEAR]
    sizes = np.bincount(community[dated], minlength=count)[:, None]
    at = np.cumsum(sizes, axis=0) - sizes + (sizes * np.array([0.1, 0.5, 0.9])).astype(np.int64)
    return np.where(sizes > 0, in_order[at], UNKNOWN_YEAR)
