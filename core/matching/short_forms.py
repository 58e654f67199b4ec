"""Attaching short forms ("R. Baldwin") to the groups that they fit, mention by mention."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import cheapest, components, distinct, is_first, join, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.assigning import Candidates
from namefold.core.matching.spelling.links import RIVAL, SURE_TOGETHER, Links, chance_needed
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions

FAR_YEARS = 45
"""A short form does not fit a group that has no mention within this many years of it."""
_WEIGHT_WITHIN = {2: 1.0, 8: 0.3, 20: 0.03, FAR_YEARS: 0.002}
_YEAR_OFFSET = 1 << 20  # keeps years, less a window, positive when packed


@dataclass(frozen=True, eq=False)
class Attachments:
    """One entry a mention. `chance` is that of its attachment, and 0 if it was not attached."""

    group: Ints
    chance: Floats
    open: Bools


def place_mentions(
    mentions: Mentions, links: Links, strictness: int, follow_every_link: bool = False
) -> Attachments:
    """The groups by name and year alone."""
    needed, form = chance_needed(strictness), links.names.form[mentions.spelling]
    if follow_every_link:
        kept = links.followed(needed)
        component = components(len(links.names.forms), links.a[kept], links.b[kept])
        group = np.unique(component[form], return_inverse=True)[1]
        return Attachments(group, np.zeros(len(form), np.float32), np.zeros(len(form), bool))
    found = attach_short_forms(links, links.tree.clusters(needed), form, mentions.year, needed)
    group = split_by_era(found.group, mentions.year, links.judge.profiles.vague[found.group])
    return Attachments(group, found.chance, found.open)


def attach_short_forms(links: Links, leader: Ints, form: Ints, year: Ints, needed: float) -> Attachments:
    """`leader` gives each form's cluster; `form` and `year` have one entry a mention.

    Fuller forms go first, so that "N. Haverill" finds "No. Haverill" already with "Nora Haverill".
    """
    cluster, level = leader[form], links.judge.profiles.level
    found = Attachments(cluster.copy(), np.zeros(len(form), np.float32), np.zeros(len(form), bool))
    a, b, chance = (part[links.waiting] for part in (links.a, links.b, links.chance))
    short, full = leader[np.where(level[a] < level[b], (a, b), (b, a))]
    for now_at in distinct(level[short])[::-1]:
        now = level[short] == now_at
        wanted = np.zeros(len(leader), bool)
        wanted[full[now]] = True
        placed = wanted[cluster]
        of_cluster, in_group = unpack(distinct(pack(cluster[placed], found.group[placed])))
        i, j = join(full[now], of_cluster)
        keys, offered = pack(short[now][i], in_group[j]), chance[now][i]
        best = cheapest(keys, -offered)
        mentions = np.flatnonzero(level[cluster] == now_at)
        cases, case = np.unique(pack(cluster[mentions], year[mentions] + _YEAR_OFFSET), return_inverse=True)
        dated = (year != UNKNOWN_YEAR) & (level[cluster] > now_at)
        timeline = np.sort(pack(found.group[dated], year[dated] + _YEAR_OFFSET))
        chosen = _choose(cases, keys[best], offered[best], timeline, needed)
        found.group[mentions] = chosen.group[case]
        found.chance[mentions], found.open[mentions] = chosen.chance[case], chosen.open[case]
    return found


def _choose(cases: Ints, fits: Ints, chance: Floats, timeline: Ints, needed: float) -> Attachments:
    """Settle each packed (cluster, year), from the (cluster, group) that fit and the (group, year) known."""
    cluster, year = unpack(cases)
    case, fit = join(cluster, unpack(fits)[0])
    group, chance = unpack(fits)[1][fit], chance[fit]
    moment = pack(group, year[case])

    def mentions_within(years: int) -> Ints:
        return np.searchsorted(timeline, moment + years, "right") - np.searchsorted(timeline, moment - years)

    near = np.sum([share * mentions_within(years) for years, share in _WEIGHT_WITHIN.items()], axis=0)
    undated = (year[case] == UNKNOWN_YEAR + _YEAR_OFFSET) | (mentions_within(_YEAR_OFFSET // 2) == 0)
    rival = (undated | (near > 0)) & (chance > 0)
    highest = np.zeros(len(cases), np.float32)
    np.maximum.at(highest, case[rival], chance[rival])
    strong = chance >= RIVAL * highest[case]
    together = np.minimum(np.bincount(case, chance * strong, len(cases)), np.maximum(highest, SURE_TOGETHER))
    rival &= strong
    case, group, chance, near, undated = (part[rival] for part in (case, group, chance, near, undated))

    by_year = np.bincount(case, undated, len(cases)) == 0
    weight = np.where(by_year[case], near, 1) * chance / (1.2 - chance)
    shares = together[case] * weight / np.bincount(case, weight)[case]
    best, attached = Candidates(case, group, shares).likeliest(needed)

    found = Attachments(cluster, np.zeros(len(cases), np.float32), np.zeros(len(cases), bool))
    found.open[best.asker] = ~attached & (together[best.asker] >= needed)
    found.group[best.asker[attached]] = best.candidate[attached]
    found.chance[best.asker[attached]] = best.chance[attached]
    return found


def split_by_era(group: Ints, year: Ints, vague: Bools) -> Ints:
    """Renumber the groups densely, parting `vague` mentions of one group that are a generation apart."""
    dated = np.flatnonzero(vague & (year != UNKNOWN_YEAR))
    moments, moment = np.unique(pack(group[dated], year[dated] + _YEAR_OFFSET), return_inverse=True)
    breaks = np.cumsum(np.diff(moments, prepend=moments[:1]) > FAR_YEARS)
    first = is_first(unpack(moments)[0])
    era = np.zeros(len(group), np.int64)
    era[dated] = (breaks - breaks[first][np.cumsum(first) - 1])[moment]
    return np.unique(pack(group, era), return_inverse=True)[1]
