"""The name graph as GraphML, for Gephi and the like.

It is written here because networkx's writer cannot be cancelled, and takes 12 times as long: 3.4 s and 210 MB
for 45,000 spellings, so a minute and 4 GB for the largest projects.
"""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape

import numpy as np

from namefold.core.base.array_steps import commonest, count_pairs, run_starts
from namefold.core.base.progress import Progress, silent
from namefold.core.matching.explaining import links_among
from namefold.core.review.state import State

_STAGE = "Writing the name graph"
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="count" for="node" attr.name="count" attr.type="int"/>
<key id="group" for="node" attr.name="group" attr.type="int"/>
<key id="standard" for="node" attr.name="standard" attr.type="string"/>
<key id="cost" for="edge" attr.name="cost" attr.type="double"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<graph edgedefault="undirected">"""


def graphml(state: State, progress: Progress = silent) -> bytes:
    """A node for each spelling, and the links within each group."""
    lines = (_OPENING, *_nodes(state, progress), *_edges(state, progress), "</graph>\n</graphml>\n")
    return "\n".join(lines).encode()


def _nodes(state: State, progress: Progress) -> Iterator[str]:
    """A spelling that is in several groups goes by the one that has most of its mentions."""
    mentions, groups = state.catalogue.mentions, state.groups
    _, holders = commonest(mentions.spelling, groups.of_mention)
    nodes = zip(mentions.spellings, mentions.counts.tolist(), holders.tolist(), strict=True)
    for spelling, (text, count, group) in enumerate(nodes):
        if spelling % 5_000 == 0:
            progress(_STAGE, 0.2 * spelling / len(holders))
        data = _data(label=text, count=count, group=groups.id[group], standard=groups.names[group])
        yield f'<node id="n{spelling}">{data}</node>'


def _edges(state: State, progress: Progress) -> Iterator[str]:
    group, spelling, _ = count_pairs(state.groups.of_mention, state.catalogue.mentions.spelling)
    starts = run_starts(group)
    stops = np.r_[starts[1:], len(group)]
    several = stops - starts > 1
    seen = set()
    for start, stop in zip(starts[several].tolist(), stops[several].tolist(), strict=True):
        progress(_STAGE, 0.2 + 0.8 * start / len(group))
        for link in links_among(state.links, spelling[start:stop].tolist()):
            a, b = sorted((link.a, link.b))
            if (a, b) not in seen:
                seen.add((a, b))
                # Layouts pull heavy edges together, so a link weighs its chance.
                data = _data(cost=f"{1 - link.chance:.4f}", weight=f"{max(link.chance, 0.01):.4f}")
                yield f'<edge source="n{a}" target="n{b}">{data}</edge>'


def _data(**values: object) -> str:
    return "".join(
        f'<data key="{key}">{escape(NOT_IN_XML.sub(" ", str(value)))}</data>' for key, value in values.items()
    )
