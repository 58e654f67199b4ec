"""Choosing the strictness from silhouette curves on bootstrap samples, as Buckshot++ chooses K."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import pack, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.matching.spelling.links import Links, chance_needed, mean_chance

USUAL_STRICTNESS = 45
_STRICTNESS = np.arange(0, 101, 5)
_SAMPLES = 10
_SAMPLE_SIZE = 1000
_FEWEST_LINKS = 200
_NEAR_THE_PEAK = 0.99


@dataclass(frozen=True, eq=False)
class StrictnessCurves:
    """`samples` has one row a bootstrap sample and one column a strictness; no rows if there are no links.

    `rough` curves come from too few links to choose by, and `chosen` is then the usual strictness.
    """

    strictness: Ints
    samples: Floats
    chosen: int
    rough: bool = False


def suggest_strictness(links: Links, progress: Progress = silent) -> StrictnessCurves:
    """The strictness at the peak of the mean curve. On a flat peak, the one nearest the usual."""
    alike = ~links.waiting
    if not alike.any():
        return StrictnessCurves(_STRICTNESS, np.empty((0, len(_STRICTNESS))), USUAL_STRICTNESS, rough=True)
    a, b = np.append(links.a[alike], links.b[alike]), np.append(links.b[alike], links.a[alike])
    chance = np.tile(links.chance[alike], 2)
    # Only the forms that are scored are sampled: clustering a sample would tear small groups apart.
    linked = np.flatnonzero(np.bincount(a))
    drawn = np.random.default_rng(0).choice(linked, (_SAMPLES, min(len(linked), _SAMPLE_SIZE)))
    scored = np.bincount(drawn.ravel(), minlength=len(links.names.forms)) > 0
    a, b, chance = a[scored[a]], b[scored[a]], chance[scored[a]]
    samples = np.empty((_SAMPLES, len(_STRICTNESS)))
    for column, strictness in enumerate(_STRICTNESS.tolist()):
        progress("Choosing the strictness", column / len(_STRICTNESS))
        cluster = links.tree.clusters(chance_needed(strictness))
        samples[:, column] = silhouettes(cluster, a, b, chance)[drawn].mean(axis=1)
    if alike.sum() < _FEWEST_LINKS:
        return StrictnessCurves(_STRICTNESS, samples, USUAL_STRICTNESS, rough=True)
    mean = samples.mean(axis=0)
    peak = _STRICTNESS[mean >= mean.max() - (1 - _NEAR_THE_PEAK) * abs(mean.max())]
    return StrictnessCurves(_STRICTNESS, samples, int(peak[np.argmin(abs(peak - USUAL_STRICTNESS))]))


def silhouettes(cluster: Ints, a: Ints, b: Ints, chance: Floats) -> Floats:
    """The silhouette of each form whose links are all among a → b. A distance is 1 less a chance.

    Standing alone counts as one more cluster, as far off as a link at the usual strictness. Without that,
    any join would look better than none.
    """
    size = np.bincount(cluster)
    keys, key = np.unique(pack(a, cluster[b]), return_inverse=True)
    form, other = unpack(keys)
    own = cluster[form] == other
    given = np.bincount(key).astype(float)
    distance = 1 - mean_chance(
        np.bincount(key, chance).astype(float), given, np.ones(len(keys)), size[other] - 1.0 * own
    )
    alone, in_company = 1 - chance_needed(USUAL_STRICTNESS), size[cluster] > 1
    inside, outside = np.where(in_company, 1, alone), np.where(in_company, alone, 1)
    inside[form[own]] = distance[own]
    np.minimum.at(outside, form[~own], distance[~own])
    silhouette: Floats = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-9)
    return silhouette
