"""Keeping an earlier release's groups and names until the user asks for today's."""

from dataclasses import replace

import numpy as np

from namefold.core.base.array_steps import commonest, dense, pack
from namefold.core.base.arrays import Ints
from namefold.core.matching.grouping import Suggestions
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.names.mentions import Mentions
from namefold.core.project import spelling_out
from namefold.core.project.setup import Setup
from namefold.core.review.decisions import Decision
from namefold.core.review.results import Results
from namefold.core.review.shown import ShownNames

ENGINE_VERSION = 3
"""Rises with each release in which the same values and settings may give other groups or names."""


def keeping(
    setup: Setup, field_id: str, engine: int, results: Results, names: ShownNames | None = None
) -> Decision:
    """Keep what another engine made, so that opening a project with a newer release does not regroup it."""
    files: spelling_out.Files = {}
    kept = {
        "results": spelling_out.filed(spelling_out.results_out(results), files),
        "names": names and spelling_out.filed(spelling_out.names_out(names), files),
        "settings": setup.under(f"setting/{field_id}/"),
        "authority": setup.values.get(f"authority/{field_id}"),
    }
    return Decision("keep", field_id=field_id, sets={f"kept/{field_id}/{engine}": kept}, files=files)


def describes(results: Results, catalogue: Catalogue) -> bool:
    """Whether the results are of exactly these mentions."""
    return np.array_equal(results.ids, catalogue.ids) and np.array_equal(
        results.spelling, catalogue.mentions.spelling
    )


def keep_earlier(earlier: Results, fresh: Results, catalogue: Catalogue) -> Results:
    """Leave the earlier mentions' groups and names as they were, and place new ones as `fresh` suggests."""
    at = catalogue.locate(earlier.ids)
    was = np.flatnonzero(at >= 0)
    if not len(was):
        return fresh
    known, before, now = at[was], earlier.suggestions, fresh.suggestions
    chance, is_open, merit = now.chance.copy(), now.open.copy(), fresh.merit.astype(float)
    chance[known], is_open[known] = before.chance[was], before.open[was]
    # Any earlier spelling makes a better name than any new one.
    old_merit = np.full(len(merit), -np.inf)
    np.maximum.at(old_merit, fresh.spelling[known], earlier.merit[earlier.spelling[was]])
    merit = np.where(np.isfinite(old_merit), old_merit - earlier.merit.min() + merit.max() + 1, merit)
    group = _placed(known, before.group[was], now.group, catalogue.mentions)
    return replace(fresh, suggestions=Suggestions(group, chance, is_open), merit=merit)


def _placed(known: Ints, earlier: Ints, fresh: Ints, mentions: Mentions) -> Ints:
    """A known spelling goes where it went before.

    One that went to several groups, like an initial, goes where the mention of it nearest in years went.
    """
    label = int(earlier.max()) + 1 + np.arange(int(fresh.max()) + 1)
    fresh_groups, earlier_groups = commonest(fresh[known], earlier)
    label[fresh_groups] = earlier_groups
    group = label[fresh]

    repeats = np.flatnonzero(np.isin(mentions.spelling, mentions.spelling[known]))
    key = pack(mentions.spelling, mentions.year)
    order = np.argsort(key[known], kind="stable")
    keys = key[known][order]
    after = np.searchsorted(keys, key[repeats]).clip(max=len(known) - 1)
    before = (after - 1).clip(min=0)
    closer = np.abs(keys[before] - key[repeats]) < np.abs(keys[after] - key[repeats])
    group[repeats] = earlier[order[np.where(closer, before, after)]]
    group[known] = earlier
    return dense(group)
