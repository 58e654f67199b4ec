"""Attaching short forms ("R. Baldwin") to the groups that they fit, mention by mention."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import cheapest, distinct, is_first, join, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.project.version_1.engine.links import Links

FAR_YEARS = 45
"""A short form does not fit a group that has no mention within this many years of it."""
_RIVAL_SLIP = 0.3  # A group that is spelled this much less like the short form is no rival.
_RIVAL_GAP = 0.35
_CLEAR_LEAD = 6
_WEIGHT_WITHIN = {2: 1.0, 8: 0.3, 20: 0.03, FAR_YEARS: 0.002}
_YEAR_OFFSET = 1 << 20  # keeps years, less a window, positive when packed


@dataclass(frozen=True, eq=False)
class Attachments:
    """One entry a mention. `strain` is how far an attachment had to stretch, on the scale of costs."""

    group: Ints
    strain: Floats
    open: Bools


def attach_short_forms(links: Links, centre: Ints, form: Ints, year: Ints, limit: float) -> Attachments:
    """`centre` gives each form's cluster; `form` and `year` have one entry a mention.

    Fuller forms go first, so that "N. Haverill" finds "Nora Haverill" already with "Nora T. Haverill".
    """
    cluster = centre[form]
    found = Attachments(cluster.copy(), np.zeros(len(form), np.float32), np.zeros(len(form), bool))
    fullness = links.scorer.fullness
    link = np.flatnonzero(links.short & (fullness[centre[links.a]] < fullness[centre[links.b]]))
    short, full = centre[links.a[link]], centre[links.b[link]]
    # A full name that is commoner than its longer forms is a name in its own right. Only the user splits it.
    size = np.bincount(cluster, minlength=len(centre))
    indivisible = links.scorer.spelled_out.copy()
    indivisible[short[size[short] <= size[full]]] = False
    depth = np.zeros(len(centre), np.int64)
    while (behind := depth[short] <= depth[full]).any():
        np.maximum.at(depth, short[behind], depth[full[behind]] + 1)
    for level in range(1, depth.max(initial=0) + 1):
        now = depth[short] == level
        wanted = np.zeros(len(centre), bool)
        wanted[full[now]] = True
        placed = wanted[cluster]
        of_cluster, in_group = unpack(distinct(pack(cluster[placed], found.group[placed])))
        i, j = join(full[now], of_cluster)
        keys, via = pack(short[now][i], in_group[j]), link[now][i]
        best = cheapest(keys, links.cost[via])
        mentions = np.flatnonzero(depth[cluster] == level)
        cases, case = np.unique(pack(cluster[mentions], year[mentions] + _YEAR_OFFSET), return_inverse=True)
        dated = (year != UNKNOWN_YEAR) & (depth[cluster] < level) & links.names.preset.personal
        timeline = np.sort(pack(found.group[dated], year[dated] + _YEAR_OFFSET))
        chosen = _choose(cases, keys[best], links.cost[via[best]], links.slip[via[best]], timeline, limit)
        _keep_whole(chosen, unpack(cases)[0], indivisible)
        found.group[mentions] = chosen.group[case]
        found.strain[mentions], found.open[mentions] = chosen.strain[case], chosen.open[case]
    return found


def _choose(cases: Ints, fits: Ints, cost: Floats, slip: Floats, timeline: Ints, limit: float) -> Attachments:
    """Settle each packed (cluster, year), from the (cluster, group) that fit and the (group, year) known."""
    cluster, year = unpack(cases)
    case, fit = join(cluster, unpack(fits)[0])
    group, cost, slip = unpack(fits)[1][fit], cost[fit], slip[fit]
    moment = pack(group, year[case])

    def mentions_within(years: int) -> Ints:
        return np.searchsorted(timeline, moment + years, "right") - np.searchsorted(timeline, moment - years)

    weight = sum(share * mentions_within(years) for years, share in _WEIGHT_WITHIN.items()) + np.zeros(
        len(case)
    )
    undated = (year[case] == UNKNOWN_YEAR + _YEAR_OFFSET) | (mentions_within(_YEAR_OFFSET // 2) == 0)
    rival = undated | (weight > 0)
    for part, margin in ((slip, _RIVAL_SLIP), (cost - slip, _RIVAL_GAP)):
        least = np.full(len(cases), np.inf, np.float32)
        np.minimum.at(least, case[rival], part[rival])
        rival &= part <= least[case] + margin
    case, group, cost, weight, undated = (part[rival] for part in (case, group, cost, weight, undated))

    rivals = np.bincount(case, minlength=len(cases))
    total = np.bincount(case, weight, len(cases))
    by_year = np.bincount(case, undated, len(cases)) == 0
    best = cheapest(case, -weight)
    at = case[best]
    others = total[at] - weight[best]
    clear = (rivals[at] == 1) | by_year[at] & (weight[best] >= _CLEAR_LEAD * others)
    attached = clear & (cost[best] <= limit)

    found = Attachments(cluster, np.zeros(len(cases), np.float32), np.zeros(len(cases), bool))
    found.open[case[cost <= limit]] = True
    found.open[at[clear]] = False
    found.group[at[attached]] = group[best[attached]]
    doubt = 0.15 * (rivals[at] > 1) + 2 * others / np.maximum(total[at], 1e-9)
    found.strain[at[attached]] = (cost[best] + doubt)[attached]
    return found


def _keep_whole(chosen: Attachments, cluster: Ints, indivisible: Bools) -> None:
    """Leave an indivisible cluster as it was if its years would send it different ways."""
    outcomes = unpack(distinct(pack(cluster, 2 * chosen.group + chosen.open)))[0]
    kept = indivisible[cluster] & (np.bincount(outcomes)[cluster] > 1)
    chosen.group[kept], chosen.strain[kept], chosen.open[kept] = cluster[kept], 0, False


def split_by_era(group: Ints, year: Ints, vague: Bools) -> Ints:
    """Renumber the groups densely, parting `vague` mentions of one group that are a generation apart."""
    dated = np.flatnonzero(vague & (year != UNKNOWN_YEAR))
    moments, moment = np.unique(pack(group[dated], year[dated] + _YEAR_OFFSET), return_inverse=True)
    breaks = np.cumsum(np.diff(moments, prepend=moments[:1]) > FAR_YEARS)
    first = is_first(unpack(moments)[0])
    era = np.zeros(len(group), np.int64)
    era[dated] = (breaks - breaks[first][np.cumsum(first) - 1])[moment]
    return np.unique(pack(group, era), return_inverse=True)[1]
