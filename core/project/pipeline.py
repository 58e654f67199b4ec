"""From inputs to groups, stage by stage. A stage runs again only if what it depends on has changed."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from namefold.core.base.progress import Progress, share, silent
from namefold.core.matching.grouping import suggest_groups
from namefold.core.matching.links import find_links
from namefold.core.matching.strictness import suggest_strictness
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.names.parsing import parse_names
from namefold.core.names.presets import load_preset
from namefold.core.project.batches import keep_earlier
from namefold.core.review.authority import Pool, match_authority
from namefold.core.review.groups import make_groups
from namefold.core.review.rulings import Rulings
from namefold.core.review.state import Inputs, Shown, State

if TYPE_CHECKING:
    from namefold.core.themes.result import Themes


def derive(inputs: Inputs, before: State | Shown | None = None, progress: Progress = silent) -> State:
    """The state that `inputs` lead to, reusing what still holds of an earlier or a stored one."""
    settings = inputs.settings
    last = before if isinstance(before, State) else None
    shown = before.shown if isinstance(before, State) else before

    if last and last.inputs.batches == inputs.batches:
        catalogue = last.catalogue
    else:
        catalogue, last = Catalogue.of(inputs.batches, share(progress, 0, 0.05)), None
    mentions = catalogue.mentions

    if last and last.inputs.settings.parsing == settings.parsing:
        names = last.names
    else:
        names = parse_names(mentions, settings.parsing, share(progress, 0.05, 0.3))

    if last and names is last.names and last.inputs.settings.costs == settings.costs:
        links = last.links
    else:
        links = find_links(names, settings.costs, share(progress, 0.3, 0.6))

    curves, strictness = shown.curves if shown else None, settings.strictness
    if strictness is None:
        curves = suggest_strictness(links, share(progress, 0.6, 0.75))
        strictness = int(curves.chosen)
        settings = replace(settings, strictness=strictness)

    kept = None
    if shown and shown.settings == settings:
        same_mentions = np.array_equal(shown.places, catalogue.places[: len(shown.places)])
        kept = shown.suggestions if same_mentions else None
    if kept and len(kept.group) == len(mentions):
        suggestions = kept
    else:
        grouping = share(progress, 0.75, 0.85)
        suggestions = suggest_groups(mentions, links, strictness, settings.follow_every_link, grouping)
        if kept:
            suggestions = keep_earlier(kept, suggestions, mentions)

    listed = None
    if inputs.authority:
        listed = last.listed if last and links is last.links else None
        if listed and last and last.inputs.authority is inputs.authority:
            pool = listed.pool
        else:
            pool, listed = Pool.of(mentions, inputs.authority, settings, share(progress, 0.85, 0.92)), None
        if not (listed and last and suggestions is last.suggestions):
            listed = match_authority(pool, suggestions.group, strictness, share(progress, 0.92, 0.95))

    rulings = last.rulings if last else Rulings(catalogue)
    rulings = rulings.after(inputs.history.standing, share(progress, 0.95, 0.98))
    progress("Summing up the groups", 0.98)
    if last:
        anchors = last.groups.anchors
    else:
        anchors = catalogue.locate(shown.anchor_places) if shown else np.zeros(0, np.int64)
    personal = load_preset(settings.preset).personal
    groups = make_groups(suggestions, rulings, names.merit, anchors, personal=personal, listed=listed)
    return State(
        inputs=replace(inputs, settings=settings),
        catalogue=catalogue,
        names=names,
        links=links,
        strictness=strictness,
        curves=curves,
        suggestions=suggestions,
        listed=listed,
        rulings=rulings,
        groups=groups,
        themes=_themes(rulings, last),
    )


def _themes(rulings: Rulings, last: State | None) -> "Themes | None":
    edits, applied = rulings.theme_edits, last.rulings.theme_edits if last else ()
    if not edits:
        return None
    from namefold.core.themes.edits import apply_theme_edit  # Slow to import, and seldom needed.

    themes = None
    if last and edits[: len(applied)] == applied:
        themes, edits = last.themes, edits[len(applied) :]
    for edit in edits:
        themes = apply_theme_edit(themes, edit.value, rulings.catalogue.row_count)
    return themes
