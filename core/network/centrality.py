"""Each person's place in a network, and how it differs between two periods."""

from collections import OrderedDict
from dataclasses import dataclass, replace
from hashlib import sha256

import numpy as np

from namefold.core.base.array_steps import pack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.network.links import Network, Scope, find_network
from namefold.core.review.state import State

MOST_STEPS = 40_000_000
"""People times links, for which networkx takes about half a minute. Beyond it, some people stand for all."""
_FEWEST_SOURCES = 10
_STEPS_AT_ONCE = 200_000
_REMEMBERED = 8
_STAGE = "Working out the betweenness"
_recent: OrderedDict[bytes, Floats] = OrderedDict()


def is_estimated(network: Network) -> bool:
    return _source_count(network) < len(network.people)


def betweenness(network: Network, progress: Progress = silent) -> Floats:
    """For each group, the share of the shortest paths between all others that pass through it.

    Every link counts as one step, whatever its weight or direction.
    """
    key = sha256(np.r_[len(network.records), network.a, network.b].tobytes()).digest()
    if (found := _recent.get(key)) is None:
        found = _recent[key] = _betweenness(network, progress)
        if len(_recent) > _REMEMBERED:
            _recent.popitem(last=False)
    return found


def _source_count(network: Network) -> int:
    return min(len(network.people), max(MOST_STEPS // max(len(network.a), 1), _FEWEST_SOURCES))


def _betweenness(network: Network, progress: Progress) -> Floats:
    from networkx import betweenness_centrality_subset

    total, people = np.zeros(len(network.records)), network.people
    if not len(people):
        return total
    progress(_STAGE, 0)
    graph, everyone = network.graph(np.arange(len(network.a))), people.tolist()
    sources = np.random.default_rng(0).permutation(people)[: _source_count(network)].tolist()
    # A few at a time, so that the work can be cancelled. The parts add up to betweenness_centrality.
    step = _STEPS_AT_ONCE // len(network.a) + 1
    for start in range(0, len(sources), step):
        progress(_STAGE, start / len(sources))
        part = betweenness_centrality_subset(graph, sources[start : start + step], everyone, normalized=True)
        total[list(part)] += list(part.values())
    return total * (len(people) / len(sources))


def halves(years: Ints) -> tuple[tuple[int, int], tuple[int, int]] | None:
    """The years of the earlier and of the later half of the mentions, unless there is only one."""
    years = years[years != UNKNOWN_YEAR]
    if not len(years) or years.min() == years.max():
        return None
    middle = min(int(np.median(years)), int(years.max()) - 1)
    return (int(years.min()), middle), (middle + 1, int(years.max()))


@dataclass(frozen=True, eq=False)
class Periods:
    """One scope's network in two ranges of years. `kept` counts each group's partners in both."""

    networks: tuple[Network, Network]
    people: Ints
    kept: Ints

    @classmethod
    def of(cls, state: State, scope: Scope, progress: Progress = silent) -> "Periods":
        periods = scope.periods or halves(state.catalogue.mentions.year)
        if periods is None:
            raise NamefoldError("Comparing two periods needs records of different years.")
        first, second = (
            find_network(
                state, replace(scope, years=years, periods=None), share(progress, at / 2, (at + 1) / 2)
            )
            for at, years in enumerate(periods)
        )
        both = np.isin(pack(first.a, first.b), pack(second.a, second.b))
        kept = np.bincount(np.r_[first.a[both], first.b[both]], minlength=len(first.records))
        return cls((first, second), np.union1d(first.people, second.people), kept)
