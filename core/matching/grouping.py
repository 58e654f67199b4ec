"""From links to suggested groups of mentions, at one strictness."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import components
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.matching.short_forms import Attachments, attach_short_forms, split_by_era
from namefold.core.matching.spelling.links import Links, chance_needed
from namefold.core.matching.spelling.members import members_of
from namefold.core.names.mentions import Mentions


@dataclass(frozen=True, eq=False)
class Suggestions:
    """One entry a mention. Groups are numbered densely from 0.

    `chance` is that the mention belongs with its group's standard name. `open` marks a short form that fits
    several groups.
    """

    group: Ints
    chance: Floats
    open: Bools


def suggest_groups(
    mentions: Mentions,
    links: Links,
    strictness: int,
    follow_every_link: bool = False,
    progress: Progress = silent,
) -> Suggestions:
    progress("Grouping names", 0)
    found = place_mentions(mentions, links, strictness, follow_every_link)
    progress("Grouping names", 0.5)
    return Suggestions(found.group, members_of(mentions, links, found).chances(), found.open)


def place_mentions(mentions: Mentions, links: Links, strictness: int, follow_every_link: bool) -> Attachments:
    needed, form = chance_needed(strictness), links.names.form[mentions.spelling]
    if follow_every_link:
        kept = links.followed(needed)
        component = components(len(links.names.forms), links.a[kept], links.b[kept])
        group = np.unique(component[form], return_inverse=True)[1]
        return Attachments(group, np.zeros(len(form), np.float32), np.zeros(len(form), bool))
    found = attach_short_forms(links, links.tree.clusters(needed), form, mentions.year, needed)
    group = split_by_era(found.group, mentions.year, links.judge.profiles.vague[found.group])
    return Attachments(group, found.chance, found.open)
