import random

import numpy as np

from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import find_links, mean_chance
from namefold.core.matching.strictness import USUAL_STRICTNESS, chosen_by, silhouettes, suggest_strictness
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names


def suggested(values):
    settings, mentions = Settings.for_preset("places"), Mentions.of(values)
    return suggest_strictness(find_links(parse_names(mentions, settings.parsing), settings.costs))


def plain_silhouette(form, cluster, chance):
    distances = {}
    for one in set(cluster.tolist()):
        row = np.delete(chance[form], form)[np.delete(cluster, form) == one]
        if len(row):
            distances[one] = 1 - mean_chance(row.sum(), np.count_nonzero(row), 1, len(row))
    distances[None] = 1 - min(distances.values())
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


def places(length, letters, count):
    chance = random.Random(0)
    return ["".join(chance.choice(letters[at % 2]) for at in range(length)) for _ in range(count)]


CLEAR = [variant for word in places(12, ("bdglmnprt", "aeiou"), 300) for variant in (word, word + word[-1])]
CROWDED = places(6, ("bdglmn", "aeo"), 900)


def test_clear_groups_get_a_looser_strictness_and_a_higher_curve_than_crowded_names():
    clear, crowded = suggested(CLEAR), suggested(CROWDED)
    assert not clear.rough
    assert not crowded.rough
    assert clear.chosen <= 30 < 40 <= crowded.chosen
    assert clear.samples.mean(axis=0).max() > crowded.samples.mean(axis=0).max() + 0.1


def test_a_stricter_grouping_expects_fewer_wrong_merges_and_more_missed_variants():
    curves = suggested(CLEAR)
    assert (np.diff(curves.wrong) <= 0).all()
    assert (np.diff(curves.missed) >= 0).all()
    assert curves.wrong[-1] == 0
    assert 250 < curves.missed[-1] <= 310
    assert curves.wrong[0] < 50


def test_a_late_peak_is_taken_on_its_strict_side():
    strictness = np.arange(0, 101, 5)
    assert [chosen_by(1 - abs(strictness - peak) / 400) for peak in (50, 60)] == [45, 65]
