"""From links to suggested groups of mentions, at one strictness."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import components
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.names.mentions import Mentions
from namefold.core.project.version_1.engine.links import Links, cost_limit
from namefold.core.project.version_1.engine.short_forms import attach_short_forms, split_by_era

_OPEN_CONFIDENCE = 0.3
_VAGUE_STRAIN = 0.5  # "R. Jones" and "R Jones" are spelled alike, but may well be two people.


@dataclass(frozen=True, eq=False)
class Suggestions:
    """One entry a mention. Groups are numbered densely from 0.

    A group's confidence is the lowest of its mentions'. `open` marks a short form that fits several groups.
    """

    group: Ints
    confidence: Floats
    open: Bools


def suggest_groups(
    mentions: Mentions,
    links: Links,
    strictness: int,
    follow_every_link: bool = False,
    progress: Progress = silent,
) -> Suggestions:
    progress("Grouping names", 0)
    limit = cost_limit(strictness)
    form = links.names.form[mentions.spelling]
    if follow_every_link:
        return _connected(links, form, limit)
    centre = links.joins.centres(limit)
    progress("Grouping names", 0.2)
    found = attach_short_forms(links, centre, form, mentions.year, limit)
    progress("Grouping names", 0.8)
    vague = links.scorer.vague[found.group]
    group = split_by_era(found.group, mentions.year, vague)
    strain = np.maximum(links.joins.strain(limit)[form], found.strain)
    confidence = _confidence(strain + _VAGUE_STRAIN * vague)
    return Suggestions(group, np.where(found.open, _OPEN_CONFIDENCE, confidence), found.open)


def _connected(links: Links, form: Ints, limit: float) -> Suggestions:
    """Pure connected components. A form that the careful grouping would not put there is doubtful."""
    kept = links.cost <= limit
    component = components(len(links.names.forms), links.a[kept], links.b[kept])
    centre = links.joins.centres(limit)
    strain = links.joins.strain(limit)
    chained = kept & (centre[links.a] != centre[links.b])
    np.maximum.at(strain, links.a[chained], links.cost[chained] + 0.3)
    group = np.unique(component[form], return_inverse=True)[1]
    return Suggestions(group, _confidence(strain[form]), np.zeros(len(form), bool))


def _confidence(strain: Floats) -> Floats:
    return np.clip(1 - 0.7 * strain, 0.05, 1)
