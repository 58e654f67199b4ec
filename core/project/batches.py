"""Fitting a new batch's mentions to the groups that a project already has."""

import numpy as np

from namefold.core.base.array_steps import commonest, dense
from namefold.core.matching.grouping import Suggestions
from namefold.core.names.mentions import Mentions


def keep_earlier(earlier: Suggestions, fresh: Suggestions, mentions: Mentions) -> Suggestions:
    """Leave the earlier mentions' groups as they were, and place the new ones as `fresh` suggests.

    A known spelling goes where it went before. One that went to several groups, like an initial, goes
    where the mention of it nearest in years went.
    """
    known = len(earlier.group)
    group = int(earlier.group.max()) + 1 + fresh.group.astype(np.int64)
    label = np.full(int(fresh.group.max()) + 1, -1)
    fresh_groups, earlier_groups = commonest(fresh.group[:known], earlier.group)
    label[fresh_groups] = earlier_groups
    group = np.where(label[fresh.group] >= 0, label[fresh.group], group)
    group[:known] = earlier.group

    spelling, year = mentions.spelling, mentions.year
    seen = np.zeros(len(mentions.spellings), bool)
    seen[spelling[:known]] = True
    repeats = known + np.flatnonzero(seen[spelling[known:]])
    key = spelling.astype(np.int64) << 32 | year
    order = np.argsort(key[:known], kind="stable")
    after = np.searchsorted(key[order], key[repeats]).clip(max=known - 1)
    before = (after - 1).clip(min=0)
    closer = np.abs(key[order[before]] - key[repeats]) < np.abs(key[order[after]] - key[repeats])
    group[repeats] = earlier.group[order[np.where(closer, before, after)]]
    return Suggestions(
        dense(group),
        np.r_[earlier.chance, fresh.chance[known:]],
        np.r_[earlier.open, fresh.open[known:]],
    )
