"""Buckshot++: choose the number of themes from one curve of scores for each of several samples."""

from collections.abc import Callable, Iterator

import numpy as np

from namefold.core.arrays import Floats, Ints
from namefold.core.buckshot.partitions import Step, k_means, k_means_plus_plus, tree_cuts
from namefold.core.buckshot.points import Matrix, Points, some_of, used_columns
from namefold.core.buckshot.result import Curves
from namefold.core.buckshot.scores import Scorer
from namefold.core.buckshot.settings import ThemeSettings
from namefold.core.errors import NamefoldError
from namefold.core.progress import Progress, share

OnCurve = Callable[[Ints, Floats], None]
"""Told the values of k and one sample's score at each, as soon as that sample is done."""

_SAMPLE_SHARE = 0.8
_SAMPLE_ROWS = 1000
_STEPS = 30
_ROUNDS = 2
_NEAR_PEAK = 0.9
_WEAK = 0.05


def search_curves(
    points: Points, settings: ThemeSettings, progress: Progress, on_curve: OnCurve | None
) -> tuple[Curves, list[str]]:
    """The curves and their choice of k, with notes for the user."""
    usual = np.flatnonzero(~points.aside)
    rngs = [np.random.default_rng((settings.seed, number)) for number in range(settings.sample_count)]
    samples = [usual[_draw(len(usual), settings, rng)] for rng in rngs]
    ks, notes = _values_of_k(points, samples, settings)

    curves, silhouettes = [], []
    for number, (sample, rng) in enumerate(zip(samples, rngs, strict=True)):
        stage = f"Trying sample {number + 1} of {len(samples)}"
        matrices = [points.matrix[sample]]
        if not settings.published:
            matrices.append(points.structureless(sample, rng))
        scores = []
        for index, matrix in enumerate(matrices):
            start, width = number + index / len(matrices), 1 / len(matrices)
            part = share(progress, start / len(samples), (start + width) / len(samples))
            scores.append(_scores(used_columns(matrix), points.is_text, ks, settings, rng, stage, part))
        silhouette, curve = scores[0] - sum(scores[1:])
        silhouettes.append(silhouette)
        curves.append(curve)
        if on_curve:
            on_curve(ks, curve)

    mean = np.mean(curves, axis=0)
    good_enough = _NEAR_PEAK if points.is_text and not settings.published and mean.max() > 0 else 1
    chosen = int(ks[np.argmax(mean >= good_enough * mean.max())])
    if mean.argmax() == len(ks) - 1 > 0 and chosen == ks[-1] and not notes:
        notes.append(
            f"The curve still rises at {ks[-1]} themes, the most that were tried; there may be more."
        )
    return Curves(ks, np.array(curves), chosen, bool(np.mean(silhouettes, axis=0).max() < _WEAK)), notes


def _draw(count: int, settings: ThemeSettings, rng: np.random.Generator) -> Ints:
    if settings.published:
        return np.sort(rng.integers(count, size=max(count // settings.sample_count, 1)))
    return some_of(count, min(round(_SAMPLE_SHARE * count), _SAMPLE_ROWS), rng)


def _values_of_k(points: Points, samples: list[Ints], settings: ThemeSettings) -> tuple[Ints, list[str]]:
    different = min(len(np.unique(points.kind[sample])) for sample in samples)
    if different < 3:
        fewer = "use fewer samples" if settings.published else "add rows"
        raise NamefoldError(
            f"The samples have too few different rows to find the number of themes. Give that number, or {fewer}.",
            "--k",
        )
    if settings.published:
        usual = 30
    else:
        # With a theme for nearly every value, any repeated numbers would score perfectly.
        usual = min(200, different // 2 + 1) if points.is_text else min(30, max(different // 3, 3))
    most = min(settings.max_k or usual, different - 1)
    notes = []
    if most < (settings.max_k or 0):
        notes.append(
            f"A sample has only {different} different rows, so at most {most} themes were tried, "
            f"not {settings.max_k}."
        )
    if settings.published or most <= _STEPS:
        return np.arange(2, most + 1), notes
    # Geometric steps, but never less than one apart.
    ks = [2]
    for left in range(_STEPS - 1, 0, -1):
        ks.append(max(ks[-1] + 1, round(ks[-1] * (most / ks[-1]) ** (1 / left))))
    return np.array(ks), notes


def _scores(
    matrix: Matrix,
    is_text: bool,
    ks: Ints,
    settings: ThemeSettings,
    rng: np.random.Generator,
    stage: str,
    progress: Progress,
) -> Floats:
    """Two rows of scores by k: the silhouette, which judges weakness, and the chosen metric."""
    angular = is_text and not settings.published
    scores: list[tuple[float, float]] = []

    def step() -> None:
        progress(stage, len(scores) / len(ks))

    step()
    scorer = Scorer(matrix, angular)
    for theme in _divisions(matrix, angular, ks, settings, rng, step):
        silhouette = scorer.silhouette(theme)
        scores.append(
            (silhouette, silhouette if settings.metric == "silhouette" else scorer.calinski_harabasz(theme))
        )
    return np.array(scores).T


def _divisions(
    matrix: Matrix, angular: bool, ks: Ints, settings: ThemeSettings, rng: np.random.Generator, step: Step
) -> Iterator[Ints]:
    if settings.published:
        return (k_means_plus_plus(matrix, k, rng, step) for k in ks.tolist())
    return (k_means(matrix, angular, cut, _ROUNDS, step) for cut in tree_cuts(matrix, angular, ks))
