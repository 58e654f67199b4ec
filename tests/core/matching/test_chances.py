import random
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pytest

from namefold.core import group_names
from namefold.core.base.array_steps import pack_unordered
from namefold.core.matching.candidates import prescreen
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import find_links
from namefold.core.matching.spelling.model import chance_of, load_model, load_topics
from namefold.core.matching.spelling.profiles import Profiles
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names

FORENAMES = "Agnes", "Ralph", "Hugh", "Edith", "Walter", "Miles"


def invented(people, seed):
    """Each person twice: as they are, and with a slip."""
    chance = random.Random(seed)
    for _ in range(people):
        surname = "".join(chance.choice("bdglmnprst") + chance.choice("aeiou") for _ in range(4)).title()
        at, forename = chance.randrange(1, len(surname)), chance.choice(FORENAMES)
        yield f"{forename} {surname}"
        yield f"{forename} {surname[:at]}{chance.choice(['', 'y', 'r', 'ee'])}{surname[at + 1 :]}"


def names_of(values, preset):
    settings = Settings.for_preset(preset)
    return parse_names(Mentions.of(list(values)), settings.parsing), settings.costs


@pytest.mark.parametrize("preset", ["early-modern", "people", "places"])
@pytest.mark.parametrize("seed", range(4))
def test_making_a_swap_cheaper_never_lowers_a_chance(preset, seed):
    names, costs = names_of(invented(25, seed), preset)
    a, b = np.array(list(combinations(range(len(names.forms)), 2))).T
    chance, first = random.Random(seed), find_links(names, costs).chances(a, b)
    before = first
    for _ in range(4):
        for letter in chance.sample("bdglmnpstaeiou", 5):
            other = chance.choice(["", "y", "r"])
            costs = costs.with_cost(letter, other, costs.cost(letter, other) * chance.random())
        after = find_links(names, costs).chances(a, b)
        assert (after >= before).all()
        before = after
    assert (before > first).any()


def test_the_stored_weights_keep_the_sign_that_each_feature_is_given():
    signs = {feature: sign for topic in load_topics().values() for feature, sign in topic.signs.items()}
    network, rng = load_model().link, np.random.default_rng(0)
    levels = rng.integers(0, 200, (len(network.features), 300)).astype(np.uint8)
    before = network.log_odds(levels)
    for row, feature in enumerate(network.features):
        raised = levels.copy()
        raised[row] += 50
        assert ((network.log_odds(raised) - before) * signs[feature] >= 0).all(), feature


def test_what_the_reasons_weigh_adds_up_to_the_chance():
    links = find_links(*names_of(invented(30, 0), "people"))
    judge, a, b = links.judge, links.a, links.b
    typical = judge.model.link.log_odds(judge.model.link.typical[:, None].astype(np.uint8))
    summed = chance_of(typical + judge.contributions(a, b)[1].sum(axis=1))
    assert np.median(abs(summed - links.chance)) < 0.001


@pytest.mark.parametrize("count", [500, 1000, 2000])
def test_ever_more_variants_of_one_name_stay_one_group(count):
    chance, variants = random.Random(0), set()
    parts = (
        ["Christopher", "Christofer", "Chrystopher", "Cristopher", "Christophere", "Chrystofer"],
        [" "],
        ["Wh", "W", "VV", "VVh"],
        ["i", "y"],
        ["t", "tt"],
        ["i", "y", "e"],
        ["ng", "nge"],
        ["t", "tt"],
        ["on", "one", "onn", "onne", "oun"],
    )
    while len(variants) < count:
        variants.add("".join(map(chance.choice, parts)))
    assert group_names(sorted(variants), preset="early-modern")["group"].nunique() == 1


@pytest.mark.parametrize("preset", ["people", "text"])
def test_the_prescreen_finds_the_links_that_all_pairs_would(preset):
    names, costs = names_of(invented(200, 1), preset)

    def found():
        links = find_links(names, costs)
        return {*map(frozenset, np.c_[links.a, links.b][links.chance >= 0.5].tolist())}

    with patch.object(prescreen, "ALL_GLANCED_UP_TO", 0):
        screened = found()
    with patch.object(prescreen, "ALL_PAIRS_UP_TO", 1000):
        every = found()
    assert len(every) > 100
    assert len(screened & every) >= 0.99 * len(every)


def test_the_prescreen_spares_the_comparison_of_names_whose_initials_clash():
    pairs = {
        ("Ralph A. Oake", "Ralph B. Oake"): False,
        ("Hugh A. Quarne", "Walter Quarne"): False,
        ("Edith A. Thackwell", "Edith Thackwell"): True,
        ("Miles H. Wexley", "H. Wexley"): True,
        ("Miles H. Dunnock", "Miles Hugh Dunnock"): True,
    }
    values = [*(name for pair in pairs for name in pair), *invented(100, 2)]
    names, costs = names_of(values, "people")
    form = names.form[Mentions.of(values).spelling[: 2 * len(pairs)]]
    screened = prescreen.likely_pairs(Profiles(names), costs)
    assert np.isin(pack_unordered(form[::2], form[1::2]), screened).tolist() == list(pairs.values())
