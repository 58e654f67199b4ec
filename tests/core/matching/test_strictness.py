import random

import numpy as np
from sklearn.metrics import silhouette_samples

from namefold.core.matching.links import LOOSEST, find_links
from namefold.core.matching.settings import Settings
from namefold.core.matching.strictness import silhouettes, suggest_strictness
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names


def suggested(values):
    settings, mentions = Settings.for_preset("places"), Mentions.of(values)
    return suggest_strictness(find_links(parse_names(mentions, settings.parsing), settings.costs))


def test_silhouettes_over_links_equal_those_over_the_full_matrix():
    chance = np.random.default_rng(0)
    cluster = chance.integers(0, 12, 40)
    cost = np.triu(np.where(chance.random((40, 40)) < 0.3, chance.random((40, 40)), LOOSEST), 1)
    cost += cost.T
    a, b = np.nonzero((cost > 0) & (cost < LOOSEST))
    expected = silhouette_samples(cost, cluster, metric="precomputed")
    assert np.allclose(silhouettes(cluster, a, b, cost[a, b]), expected)


def test_a_small_file_gets_curves_but_keeps_the_presets_strictness():
    curves = suggested(["Winterby", "Wynterby", "Oakham"])
    assert (curves.rough, curves.chosen, len(curves.samples)) == (True, 55, 10)


def test_many_links_choose_a_strictness_near_the_peak():
    chance = random.Random(0)
    words = ["".join(chance.choices("bdglmnprt", k=9)) for _ in range(300)]
    curves = suggested([*words, *(word[:4] + "x" + word[5:] for word in words)])
    mean = dict(zip(curves.strictness.tolist(), curves.samples.mean(axis=0), strict=True))
    assert not curves.rough
    assert curves.chosen < 55
    assert mean[curves.chosen] >= 0.9 * max(mean.values()) > mean[55]
