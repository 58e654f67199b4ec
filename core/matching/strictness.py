"""Choosing the strictness from silhouette curves on bootstrap samples, as Buckshot++ chooses K."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import pack, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.matching.links import LOOSEST, Links, cost_limit

_STRICTNESS = np.arange(0, 101, 5)
_SAMPLES = 10
_SAMPLE_SIZE = 2000
_FEWEST_LINKS = 200
_NEAR_THE_PEAK = 0.9


@dataclass(frozen=True, eq=False)
class StrictnessCurves:
    """`samples` has one row a bootstrap sample and one column a strictness; no rows if there are no links.

    `rough` curves come from too few links to choose by, and `chosen` is then the preset's own.
    """

    strictness: Ints
    samples: Floats
    chosen: int
    rough: bool = False


def suggest_strictness(links: Links, progress: Progress = silent) -> StrictnessCurves:
    """The strictness at the peak of the mean curve. On a flat peak, the one nearest the preset's own."""
    default = links.names.preset.strictness
    alike = ~links.short
    if not alike.any():
        return StrictnessCurves(_STRICTNESS, np.empty((0, len(_STRICTNESS))), default, rough=True)
    a, b = np.append(links.a[alike], links.b[alike]), np.append(links.b[alike], links.a[alike])
    cost = np.tile(links.cost[alike], 2)
    # Only the forms that are scored are sampled: clustering a sample would tear small groups apart.
    linked = np.flatnonzero(np.bincount(a))
    drawn = np.random.default_rng(0).choice(linked, (_SAMPLES, min(len(linked), _SAMPLE_SIZE)))
    scored = np.bincount(drawn.ravel(), minlength=len(links.names.forms)) > 0
    a, b, cost = a[scored[a]], b[scored[a]], cost[scored[a]]
    samples = np.empty((_SAMPLES, len(_STRICTNESS)))
    for column, strictness in enumerate(_STRICTNESS.tolist()):
        progress("Choosing the strictness", column / len(_STRICTNESS))
        centre = links.joins.centres(cost_limit(strictness))
        samples[:, column] = silhouettes(centre, a, b, cost)[drawn].mean(axis=1)
    if alike.sum() < _FEWEST_LINKS:
        return StrictnessCurves(_STRICTNESS, samples, default, rough=True)
    mean = samples.mean(axis=0)
    peak = _STRICTNESS[mean >= mean.max() - (1 - _NEAR_THE_PEAK) * abs(mean.max())]
    return StrictnessCurves(_STRICTNESS, samples, int(peak[np.argmin(abs(peak - default))]))


def silhouettes(cluster: Ints, a: Ints, b: Ints, cost: Floats) -> Floats:
    """The silhouette of each form whose links are all among a → b. Unlinked forms are LOOSEST apart.

    A form alone in its cluster scores 0.
    """
    size = np.bincount(cluster)
    keys, key = np.unique(pack(a, cluster[b]), return_inverse=True)
    form, other = unpack(keys)
    own = cluster[form] == other
    mean = LOOSEST - np.bincount(key, LOOSEST - cost) / (size[other] - own)
    inside, outside = np.full((2, len(cluster)), LOOSEST)
    inside[form[own]] = mean[own]
    np.minimum.at(outside, form[~own], mean[~own])
    silhouette: Floats = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-9)
    return np.where(size[cluster] > 1, silhouette, 0)
