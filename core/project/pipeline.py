"""From one field's inputs to its groups. A stage runs again only if what it depends on has changed."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from namefold.core.authority.pooling import Pool
from namefold.core.base.fit import Fit
from namefold.core.base.progress import Progress, share, silent
from namefold.core.matching.dividing import names_one_person, namesake_shifts
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.linking.judging import USUAL_STRICTNESS
from namefold.core.matching.reasons import worth_in_words
from namefold.core.matching.settings import Settings
from namefold.core.matching.stages import Stages
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.pairing import are_linked
from namefold.core.names.presets import load_preset
from namefold.core.names.styles import styled
from namefold.core.project.keeping import describes, keep_earlier
from namefold.core.review.authority import match_authority
from namefold.core.review.groups import make_groups
from namefold.core.review.ids import Pins, carried_over, united
from namefold.core.review.links.standing import RowLinks
from namefold.core.review.naming import Naming
from namefold.core.review.results import Results
from namefold.core.review.rulings import Rulings
from namefold.core.review.state import Inputs, Kept, State
from namefold.core.review.theme_edits import theme_decisions, themes_after

if TYPE_CHECKING:
    from namefold.core.themes.result import Themes


@dataclass(frozen=True, eq=False)
class Stored:
    """What a project file has of a field: its group ids, and its results if they are up to date."""

    pins: Pins
    results: Results | None = None


def derive(inputs: Inputs, before: State | Stored | None = None, progress: Progress = silent) -> State:
    """The state that `inputs` lead to.

    The groups and their names depend on `inputs` alone. `before` saves work, and lends the groups their ids.
    """
    settings, history = inputs.settings, inputs.history
    last = before if isinstance(before, State) else None
    if last and (last.inputs.batches, last.inputs.markings) == (inputs.batches, inputs.markings):
        catalogue = last.catalogue
    else:
        catalogue, last = Catalogue.of(inputs.batches, inputs.markings, share(progress, 0, 0.1)), None
    kept = (
        inputs.kept if inputs.kept and _for_keeping(inputs.kept.settings) == _for_keeping(settings) else None
    )
    lending = last.stages if last and last.inputs.fit == inputs.fit else None
    if lending and lending.settings == settings:
        stages = lending
    else:
        fit = None if kept else _fit(inputs, before, share(progress, 0.1, 0.1))
        stages = Stages(catalogue, settings, lending, fit)

    pool = last.pool if last and _for_pool(last.inputs) == _for_pool(inputs) else None
    if last and _for_results(last.inputs) == _for_results(inputs):
        results = last.results
    elif isinstance(before, Stored) and before.results and describes(before.results, catalogue):
        results = before.results
    else:
        grouped = 0.4 if inputs.authority and not pool else 0.85
        results = _kept_or_fresh(kept, stages, before, share(progress, 0.1, grouped))
        if not kept:
            results = replace(results, fit=stages.fit or _learned(stages), fit_key=inputs.fit.key)
        if inputs.authority and not results.listed and len(catalogue.ids):
            pooling, matching = share(progress, grouped, 0.92), share(progress, 0.92, 0.95)
            judge = stages.judge(share(progress, grouped, grouped))
            in_its_languages = replace(settings, packs=judge.links.names.settings.packs)
            pool = pool or Pool.of(
                judge.mentions, judge.evidence, inputs.authority, in_its_languages, pooling
            )
            listed = match_authority(pool, judge, results.suggestions.group, results.strictness, matching)
            results = replace(results, listed=listed)

    naming = _naming(results, catalogue, settings, last)
    earlier = kept.names if kept and kept.settings.name_style == settings.name_style else None
    if naming.earlier is not earlier:
        naming = replace(naming, earlier=earlier)
    rulings = last.rulings if last else Rulings(catalogue)
    rulings = rulings.after(
        history.about(inputs.field_id), history.dropped_clauses, share(progress, 0.95, 0.98)
    )

    progress("Summing up the groups", 0.98)
    pins = before.pins if before else Pins()
    if isinstance(before, State) and not last:
        old = before.groups
        pins = carried_over(pins, old.id, old.of_mention, before.catalogue, catalogue, inputs.brought_pins)
    elif not last or last.inputs.brought_pins != inputs.brought_pins:
        pins = united(pins, inputs.brought_pins, catalogue)
    anchors = last.groups.anchors if last and pins is last.groups.pins else pins.anchors(catalogue)
    row_links = RowLinks.of(results.link_odds, rulings, results.strictness) if results.link_odds else None
    shown = replace(results, suggestions=row_links.suggestions) if row_links else results
    groups = make_groups(shown, rulings, naming, pins, anchors, inputs.authority_since)
    themes = _themes(inputs, catalogue, last)
    return State(
        inputs, catalogue, stages, results, bool(kept), pool, naming, rulings, groups, groups.pins, themes,
        row_links,
    )  # fmt: skip


def _fit(inputs: Inputs, before: State | Stored | None, progress: Progress) -> Fit | None:
    """None if it is to be learned from these very inputs."""
    source, results = inputs.fit, before.results if before else None
    if source.key and results and results.fit and results.fit_key == source.key:
        return results.fit
    if not source.earlier:
        return source.stored
    earlier = source.earlier(progress)
    return _learned(
        Stages(Catalogue.of(earlier.batches, earlier.markings, progress), earlier.settings), progress
    )


def _learned(stages: Stages, progress: Progress = silent) -> Fit | None:
    if not len(stages.catalogue.ids):
        return None
    stages.judge(progress)
    (stages.link_odds if are_linked(stages.catalogue.batches) else stages.curves)(progress)
    return Fit(stages.names().fit.arrays)


def _kept_or_fresh(
    kept: Kept | None, stages: Stages, before: State | Stored | None, progress: Progress
) -> Results:
    if kept and describes(kept.results, stages.catalogue):
        return kept.results if kept.same_list else replace(kept.results, listed=None)
    fresh = _results(stages, before, progress)
    return keep_earlier(kept.results, fresh, stages.catalogue) if kept else fresh


def _naming(results: Results, catalogue: Catalogue, settings: Settings, last: State | None) -> Naming:
    written = spellings = catalogue.mentions.spellings
    if last and _for_style(last.inputs.settings) == _for_style(settings):
        if last.results is results:
            return last.naming
        written = last.naming.written
    elif settings.name_style:
        written = styled(spellings, settings.name_style, settings.parsing)
    preset = load_preset(settings.parsing.preset)
    return Naming(
        results.merit, spellings, written, results.nameless, preset.personal, "places" in preset.sections
    )


def _results(stages: Stages, before: State | Stored | None, progress: Progress) -> Results:
    if not len(stages.catalogue.ids):
        return _without_names()
    judge = stages.judge(share(progress, 0, 0.7))
    strictness = stages.settings.strictness
    curves = before.results.curves if before and before.results else None
    names, catalogue = stages.names(), stages.catalogue
    odds = stages.link_odds(share(progress, 0.7, 1)) if are_linked(catalogue.batches) else None
    if odds:
        curves, strictness = None, USUAL_STRICTNESS if strictness is None else strictness
    elif strictness is None:
        curves = stages.curves(share(progress, 0.7, 0.85))
        strictness = int(curves.chosen)
    if odds:
        suggestions = RowLinks.of(odds, Rulings(catalogue), strictness).suggestions
    else:
        suggestions = stages.suggestions(strictness, share(progress, 0.85, 1))
    return Results(
        strictness=strictness,
        curves=curves,
        ids=catalogue.ids,
        spelling=catalogue.mentions.spelling,
        suggestions=suggestions,
        namesake_shift=0 * suggestions.chance if odds else namesake_shifts(judge, suggestions.group),
        merit=names.merit,
        person=names_one_person(names),
        nameless=names.nameless,
        notes=names.notes,
        worth=worth_in_words(judge),
        link_odds=odds,
    )


def _without_names() -> Results:
    ints, floats, flags = np.zeros(0, np.int64), np.zeros(0, np.float32), np.zeros(0, bool)
    return Results(0, None, ints, ints, Suggestions(ints, floats, flags), floats, floats, flags, flags)


def _for_keeping(settings: Settings) -> Settings:
    """Restyling names does not give up an earlier release's groups."""
    return replace(settings, name_style="", brought=())


def _for_style(settings: Settings) -> tuple[object, ...]:
    return settings.name_style, settings.parsing


def _for_pool(inputs: Inputs) -> tuple[object, ...]:
    return inputs.authority, inputs.settings.parsing, inputs.settings.costs, inputs.fit


def _for_results(inputs: Inputs) -> tuple[object, ...]:
    return replace(inputs.settings, name_style="", brought=()), inputs.authority, inputs.kept, inputs.fit


def _themes(inputs: Inputs, catalogue: Catalogue, last: State | None) -> "Themes | None":
    decisions = theme_decisions(inputs.history)
    if not decisions:
        return None
    applied = theme_decisions(last.inputs.history) if last else []
    if last and (decisions[: len(applied)], inputs.same_rows) == (applied, last.inputs.same_rows):
        return themes_after(last.themes, decisions[len(applied) :], catalogue.row_ids, inputs.same_rows)
    return themes_after(None, decisions, catalogue.row_ids, inputs.same_rows)
