"""Choosing the strictness from silhouette curves on bootstrap samples, as Buckshot++ chooses K."""

from dataclasses import dataclass, field

import numpy as np

from namefold.core.base.array_steps import distinct, pack, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.matching.spelling.links import Links, chance_needed, mean_chance
from namefold.core.matching.spelling.tuning import (
    DOUBTFUL,
    FEWEST_LINKS,
    LOOSEST_SUGGESTED,
    NEAR_THE_PEAK,
    TOO_SURE,
)
from namefold.core.matching.threads import in_parallel

USUAL_STRICTNESS = 45
"""For a file that is too small to choose by. Ten labelled sets of eleven lose under 0.005 by it."""

_STRICTNESS = np.arange(0, 101, 5)
_SAMPLES, _SAMPLE_SIZE = 10, 1000


@dataclass(frozen=True, eq=False)
class StrictnessCurves:
    """`samples` has one row a bootstrap sample and one column a strictness; no rows if there are no links.

    `rough` curves come from too few links to choose by, and `chosen` is then the usual strictness.
    `wrong` and `missed` are the wrong merges and the missed variants expected at each strictness.
    """

    strictness: Ints
    samples: Floats
    chosen: int
    rough: bool = False
    wrong: Floats = field(default_factory=lambda: np.zeros(0))
    missed: Floats = field(default_factory=lambda: np.zeros(0))


def suggest_strictness(
    links: Links, progress: Progress = silent, *, evidence: bool = False
) -> StrictnessCurves:
    """The strictness that the curves choose, unless the fit has one.

    The curves do not see `evidence`, which puts other pairs in doubt, so with it they choose nothing.
    """
    alike = ~links.waiting
    a, b = np.append(links.a[alike], links.b[alike]), np.append(links.b[alike], links.a[alike])
    chance = np.tile(links.chance[alike], 2)
    samples = _sampled_silhouettes(links, a, b, chance, progress)
    rough, chosen = np.count_nonzero(links.chance[alike] > DOUBTFUL) < FEWEST_LINKS, USUAL_STRICTNESS
    if not rough and not evidence:
        chosen = max(chosen_by(samples.mean(axis=0)), LOOSEST_SUGGESTED)
    chosen = links.names.fit.figure("strictness", chosen)
    return StrictnessCurves(_STRICTNESS, samples, chosen, bool(rough), *expected_errors(links))


def chosen_by(curve: Floats) -> int:
    """The loosest strictness that scores nearly the best; or the strictest, if the chances are too sure."""
    near = _STRICTNESS[curve >= curve.max() - NEAR_THE_PEAK]
    return int(near[-1] if _STRICTNESS[curve.argmax()] >= TOO_SURE else near[0])


def expected_errors(links: Links) -> tuple[Floats, Floats]:
    """At each strictness: the sum of 1 - chance over the joins made, and of chance over those not made.

    A short form counts as one join, with its likeliest fuller form.
    """
    level, waiting = links.judge.profiles.level, links.waiting
    a, b, attachment = links.a[waiting], links.b[waiting], np.zeros(len(level), np.float32)
    np.maximum.at(attachment, np.where(level[a] < level[b], a, b), links.chance[waiting])
    joins = np.append(links.tree.height, attachment).astype(float)
    joins = joins[joins > 0]
    made = [joins >= chance_needed(strictness) for strictness in _STRICTNESS.tolist()]
    return np.array([(1 - joins[now]).sum() for now in made]), np.array([joins[~now].sum() for now in made])


def _sampled_silhouettes(links: Links, a: Ints, b: Ints, chance: Floats, progress: Progress) -> Floats:
    # Only the forms that are scored are sampled: clustering a sample would tear small groups apart.
    in_question = distinct(a[chance > DOUBTFUL])
    if not len(in_question):
        return np.empty((0, len(_STRICTNESS)))
    drawn = np.random.default_rng(0).choice(in_question, (_SAMPLES, min(len(in_question), _SAMPLE_SIZE)))
    scored = np.bincount(drawn.ravel(), minlength=len(links.names.forms)) > 0
    a, b, chance = a[scored[a]], b[scored[a]], chance[scored[a]]
    tree, samples = links.tree, np.empty((_SAMPLES, len(_STRICTNESS)))

    def scores(strictness: int) -> Floats:
        found: Floats = silhouettes(tree.clusters(chance_needed(strictness)), a, b, chance)[drawn].mean(
            axis=1
        )
        return found

    for column, found in enumerate(in_parallel(scores, _STRICTNESS.tolist())):
        progress("Choosing the strictness", column / len(_STRICTNESS))
        samples[:, column] = found
    return samples


def silhouettes(cluster: Ints, a: Ints, b: Ints, chance: Floats) -> Floats:
    """The silhouette of each form whose links are all among a → b. A distance is 1 less a chance.

    Standing alone counts as one more cluster, or any join would look better than none. Its chance is that
    the form does not belong to its likeliest cluster.
    """
    size = np.bincount(cluster)
    keys, key = np.unique(pack(a, cluster[b]), return_inverse=True)
    form, other = unpack(keys)
    own = cluster[form] == other
    total, given = np.bincount(key, chance).astype(float), np.bincount(key).astype(float)
    distance = 1 - mean_chance(total, given, np.ones(len(keys)), size[other] - 1.0 * own)
    inside, outside = np.ones((2, len(cluster)))
    inside[form[own]] = distance[own]
    np.minimum.at(outside, form[~own], distance[~own])
    alone, in_company = 1 - np.minimum(inside, outside), size[cluster] > 1
    inside, outside = (
        np.where(in_company, inside, alone),
        np.where(in_company, np.minimum(outside, alone), outside),
    )
    silhouette: Floats = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-9)
    return silhouette
