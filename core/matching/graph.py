"""The name graph as a networkx graph, for use from Python."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product
from typing import TYPE_CHECKING

import numpy as np

from namefold.core.base.array_steps import unpack
from namefold.core.matching.candidates.prescreen import likely_pairs
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import chance_needed, find_links
from namefold.core.matching.spelling.profiles import Profiles
from namefold.core.matching.strictness import suggest_strictness
from namefold.core.names.guessing import guess_preset
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import Names, parse_names

if TYPE_CHECKING:
    import networkx

_MOST_UNSCREENED = 1000


def name_graph(
    values: Iterable[str],
    *,
    preset: str | None = None,
    costs: CostTable | None = None,
    strictness: int | None = None,
    edge: Callable[[str, str], float | bool | None] | None = None,
) -> "networkx.Graph":
    """A node for each spelling, with its `count`, and an edge for each link, with its `cost`.

    The connected components are the groups of "follow every link". Values that are blank, or not text, are
    left out. By default the preset is guessed, the costs are the preset's and the strictness is automatic.

    `edge(a, b)` replaces the built-in comparison. It returns a cost, True for a cost of 0, or None or False
    for no link. It is asked about every pair of up to 1,000 spellings, and beyond that about the pairs
    that pass the prescreen.
    """
    import networkx

    mentions = Mentions.of([value for value in values if isinstance(value, str) and value.strip()])
    settings = Settings.for_preset(preset or guess_preset("", mentions.spellings))
    settings = replace(settings, costs=costs or settings.costs, strictness=strictness)
    names = parse_names(mentions, settings.parsing)
    text = mentions.spellings
    graph = networkx.Graph()
    graph.add_nodes_from(
        (one, {"count": count}) for one, count in zip(text, mentions.counts.tolist(), strict=True)
    )
    if edge is None:
        found = _built_in_links(names, settings)
        graph.add_weighted_edges_from(((text[a], text[b], cost) for a, b, cost in found), weight="cost")
        return graph
    for a, b in _pairs_to_ask_about(names, settings.costs):
        answer = edge(text[a], text[b])
        if isinstance(answer, bool | np.bool_):
            answer = 0.0 if answer else None
        if answer is not None and math.isfinite(answer):
            graph.add_edge(text[a], text[b], cost=float(answer))
    return graph


def _built_in_links(names: Names, settings: Settings) -> Iterator[tuple[int, int, float]]:
    """Each form is stood for by its best spelling, and its other spellings hang from that."""
    links = find_links(names, settings.costs)
    strictness = suggest_strictness(links).chosen if settings.strictness is None else settings.strictness
    best = names.best_spelling
    kept = links.followed(chance_needed(strictness))
    yield from zip(best[links.a[kept]], best[links.b[kept]], (1 - links.chance[kept]).tolist(), strict=True)
    yield from ((one, other, 0.0) for one, other in enumerate(best[names.form]) if one != other)


def _pairs_to_ask_about(names: Names, costs: CostTable) -> Iterator[tuple[int, ...]]:
    if len(names.spellings) <= _MOST_UNSCREENED:
        yield from combinations(range(len(names.spellings)), 2)
        return
    spellings: list[list[int]] = [[] for _ in names.forms]
    for spelling, form in enumerate(names.form.tolist()):
        spellings[form].append(spelling)
    for alike in spellings:
        yield from combinations(alike, 2)
    for a, b in zip(*unpack(likely_pairs(Profiles(names), costs)), strict=True):
        yield from product(spellings[a], spellings[b])
