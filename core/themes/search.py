"""Buckshot++: choose the number of themes from one curve of scores for each of several samples."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.themes.partitions import Step, k_means, k_means_plus_plus, tree_cuts
from namefold.core.themes.points import Matrix, Points, some_of, used_columns
from namefold.core.themes.result import Curves
from namefold.core.themes.scores import Scorer
from namefold.core.themes.settings import ThemeSettings

OnCurve = Callable[[Ints, Floats], None]
"""Told the values of k and one sample's score at each, as soon as that sample is done."""

_SAMPLE_SHARE = 0.8
_SAMPLE_ROWS = 1000
_STEPS = 30
_ROUNDS = 2
_NEAR_PEAK = 0.9
_WEAK = 0.05
_APART = 0.45
"""A silhouette that the halves of one round blob do not reach."""
_SILHOUETTE, _WORST, _METRIC = range(3)


def search_curves(
    points: Points, settings: ThemeSettings, progress: Progress, on_curve: OnCurve | None
) -> tuple[Curves, list[str]]:
    """The curves and their choice of k, with notes for the user."""
    usual = np.flatnonzero(~points.aside)
    rngs = [np.random.default_rng((settings.seed, number)) for number in range(settings.sample_count)]
    samples = [usual[_draw(len(usual), settings, rng)] for rng in rngs]
    ks, notes = _values_of_k(points, samples, settings)

    real, chance = np.zeros((2, len(samples), 3, len(ks)))
    for number, (sample, rng) in enumerate(zip(samples, rngs, strict=True)):
        stage = f"Trying sample {number + 1} of {len(samples)}"
        start, middle, end = ((number + part) / len(samples) for part in (0, 0.5, 1))
        trial = partial(_scores, is_text=points.is_text, ks=ks, settings=settings, rng=rng, stage=stage)
        if settings.published:
            real[number] = trial(points.matrix[sample], share(progress, start, end))
        else:
            real[number] = trial(points.matrix[sample], share(progress, start, middle))
            chance[number] = trial(points.structureless(sample, rng), share(progress, middle, end))
        if on_curve:
            on_curve(ks, real[number, _METRIC] - chance[number, _METRIC])

    gain = real - chance
    weak = bool(gain[:, _SILHOUETTE].mean(axis=0).max() < _WEAK)
    chosen = int(ks[_choose(real.mean(axis=0), chance.mean(axis=0), weak, points.is_text, settings)])
    if chosen == ks[-1] > 2 and not weak and not notes:
        notes.append(f"The curve still rises at {chosen} themes, the most that were tried.")
    return Curves(ks, gain[:, _METRIC], chosen, weak), notes


def _choose(real: Floats, chance: Floats, weak: bool, is_text: bool, settings: ThemeSettings) -> int:
    """Which value of k to take, given the mean scores."""
    gain = real[_METRIC] - chance[_METRIC]
    peak = int(gain.argmax())
    if settings.published:
        return peak
    if is_text or weak:
        # The curve has a long plateau, on which the fewest themes serve a reader best.
        curve = gain if is_text else real[_METRIC]
        return int(np.argmax(curve >= min(_NEAR_PEAK * curve.max(), curve.max())))
    # The peak lumps neighbouring themes together when a third lies far off. Go on while all stand apart.
    apart = np.flatnonzero(real[_WORST] > np.maximum(chance[_SILHOUETTE] + 2 * _WEAK, _APART))
    return int(apart.max(initial=peak)) if settings.metric == "silhouette" else peak


def _draw(count: int, settings: ThemeSettings, rng: np.random.Generator) -> Ints:
    if settings.published:
        return np.sort(rng.integers(count, size=max(count // settings.sample_count, 1)))
    return some_of(count, min(round(_SAMPLE_SHARE * count), _SAMPLE_ROWS), rng)


def _values_of_k(points: Points, samples: list[Ints], settings: ThemeSettings) -> tuple[Ints, list[str]]:
    different = min(len(np.unique(points.kind[sample])) for sample in samples)
    if different < 3:
        remedy = "use fewer samples" if settings.published else "add rows"
        raise NamefoldError(
            f"There are too few different rows to find the number of themes. Give that number, or {remedy}.",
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
    progress: Progress,
    is_text: bool,
    ks: Ints,
    settings: ThemeSettings,
    rng: np.random.Generator,
    stage: str,
) -> Floats:
    """Three rows of scores by k: the silhouette, that of the worst theme, and the chosen metric."""
    angular = is_text and not settings.published
    scores: list[tuple[float, float, float]] = []

    def step() -> None:
        progress(stage, len(scores) / len(ks))

    step()
    matrix = used_columns(matrix)
    scorer = Scorer(matrix, angular)
    for theme in _divisions(matrix, angular, ks, settings, rng, step):
        mean, worst = scorer.silhouette(theme)
        scores.append(
            (mean, worst, mean if settings.metric == "silhouette" else scorer.calinski_harabasz(theme))
        )
    return np.array(scores).T


def _divisions(
    matrix: Matrix, angular: bool, ks: Ints, settings: ThemeSettings, rng: np.random.Generator, step: Step
) -> Iterator[Ints]:
    if settings.published:
        return (k_means_plus_plus(matrix, k, rng, step) for k in ks.tolist())
    return (k_means(matrix, angular, cut, _ROUNDS, step) for cut in tree_cuts(matrix, angular, ks))
