"""Keeping an earlier release's groups and names until the user asks for today's."""

from dataclasses import replace

import numpy as np

from namefold.core.base.array_steps import commonest, dense, pack
from namefold.core.base.arrays import Ints
from namefold.core.matching.grouping import Suggestions
from namefold.core.mentions.catalogue import Catalogue, identity_of
from namefold.core.mentions.finding import FindSettings
from namefold.core.names.mentions import Mentions
from namefold.core.project import spelling_out
from namefold.core.project.following import decided_mentions
from namefold.core.project.rereading import earlier_readings, readings_out
from namefold.core.project.setup import Setup
from namefold.core.review.decisions import Decision
from namefold.core.review.history import History
from namefold.core.review.results import Results
from namefold.core.review.shown import ShownNames
from namefold.core.review.state import State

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
    sets = {f"kept/{field_id}/{engine}": kept, **_readings(setup, field_id, results)}
    return Decision("keep", field_id=field_id, sets=sets, files=files)


def _readings(setup: Setup, field_id: str, results: Results) -> spelling_out.Plain:
    """The keys under which the cells have the names that `results` are of."""
    inputs = setup.inputs(field_id, History())
    if all(batch.finding == FindSettings() for batch in inputs.batches):
        return {}
    catalogue = Catalogue.of(inputs.batches, inputs.markings)
    sets = {}
    for number, cells in earlier_readings(catalogue, results).items():
        batch = catalogue.batches[number]
        identity = identity_of(batch)
        sets[f"readings/{field_id}/{identity.batch}"] = readings_out(
            {**identity.readings, **cells}, batch.finding
        )
    return sets


def giving_up(state: State) -> spelling_out.Plain:
    """The keys that release what was kept. A cell that a decision is about is read as before even then."""
    field_id, catalogue = state.inputs.field_id, state.catalogue
    sets: spelling_out.Plain = {f"kept/{field_id}/{engine}": None for engine in range(1, ENGINE_VERSION)}
    for number, batch in enumerate(catalogue.batches):
        if earlier := identity_of(batch).readings:
            cells = list(map(batch.name_cells, batch.name_columns))
            own = np.flatnonzero(decided_mentions(state) & (catalogue.batch == number))
            texts = {
                cells[slot][row] for slot, row in zip(catalogue.slot[own], catalogue.row[own], strict=True)
            }
            staying = {text: names for text, names in earlier.items() if text in texts}
            sets[f"readings/{field_id}/{identity_of(batch).batch}"] = readings_out(staying, batch.finding)
    return sets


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
