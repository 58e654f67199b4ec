import random

import numpy as np

from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import find_links, mean_chance
from namefold.core.matching.strictness import USUAL_STRICTNESS, silhouettes, suggest_strictness
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names


def suggested(values):
    settings, mentions = Settings.for_preset("places"), Mentions.of(values)
    return suggest_strictness(find_links(parse_names(mentions, settings.parsing), settings.costs))


def plain_silhouette(form, cluster, chance):
    distances = {None: 1 - USUAL_STRICTNESS / 100}
    for one in set(cluster.tolist()):
        row = np.delete(chance[form], form)[np.delete(cluster, form) == one]
        if len(row):
            distances[one] = 1 - mean_chance(row.sum(), np.count_nonzero(row), 1, len(row))
    inside = distances.pop(cluster[form] if cluster[form] in distances else None)
    outside = min(distances.values())
    return (outside - inside) / max(inside, outside)


def test_silhouettes_over_links_equal_those_over_the_full_matrix():
    rng = np.random.default_rng(0)
    cluster = rng.integers(0, 20, 40)
    chance = np.triu(rng.random((40, 40)) * (rng.random((40, 40)) < 0.3), 1)
    chance += chance.T
    a, b = np.nonzero(chance)
    expected = [plain_silhouette(form, cluster, chance) for form in range(40)]
    assert np.allclose(silhouettes(cluster, a, b, chance[a, b]), expected, atol=1e-4)


def test_a_small_file_gets_curves_but_keeps_the_usual_strictness():
    curves = suggested(["Winterby", "Wynterby", "Oakham"])
    assert (curves.rough, curves.chosen, len(curves.samples)) == (True, USUAL_STRICTNESS, 10)


def test_many_links_choose_a_strictness_near_the_peak():
    chance = random.Random(0)
    words = ["".join(chance.choices("bdglmnprt", k=9)) for _ in range(300)]
    curves = suggested([*words, *(word[:4] + "x" + word[5:] for word in words)])
    mean = dict(zip(curves.strictness.tolist(), curves.samples.mean(axis=0), strict=True))
    assert not curves.rough
    assert mean[curves.chosen] >= 0.9 * max(mean.values()) > mean[100]
