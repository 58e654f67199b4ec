"""What is still in doubt about the groups as they stand. `group` has one entry a mention."""

import numpy as np

from namefold.core.base.array_steps import commonest, distinct, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.who.careers import FLAGGED, find_careers, second_career
from namefold.core.matching.who.generations import career_years, generations, one_life
from namefold.core.matching.who.initials import guess_initials
from namefold.core.matching.who.odds import People, chance_of, log_odds_of
from namefold.core.matching.who.profiles import Profiles
from namefold.core.matching.who.traits import YEAR_ZERO, year_trait
from namefold.core.matching.who.weights import Weighed, Weights
from namefold.core.names.mentions import UNKNOWN_YEAR

_LEAST_CHANCE = 0.02
_MOST_CANDIDATES = 8


def doubtful_pairs(weights: Weights, group: Ints) -> tuple[Ints, Ints, Floats]:
    """Pairs of groups that the evidence may make one, and their chances. Empty without evidence."""
    if not weights.weighed:
        return np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0)
    cases = weights.weighed.cases
    named = cases.of_mention >= 0
    home = commonest(cases.of_mention[named], group[named])[1]
    a, b = home[cases.a], home[cases.b]
    a, b = unpack(distinct(pack_unordered(a, b)[a != b]))
    chance = chances(weights, group, a, b)
    kept = chance >= _LEAST_CHANCE
    return a[kept], b[kept], chance[kept]


def chances(weights: Weights, group: Ints, a: Ints, b: Ints) -> Floats:
    """The chance that each pair of groups is one person. There must be evidence that tells."""
    assert weights.weighed
    count = int(group.max()) + 1
    people = weights.weighed.singly.pooled(group, count)
    chance = chance_of(weights.weighed.odds.between(people, a, b))
    at = np.flatnonzero(chance >= _LEAST_CHANCE)
    years = year_trait(career_years(weights)).held.pooled(group, count)
    chance[at] *= _one_career(weights.weighed, people, years, a[at], b[at])
    return chance


def _one_career(weighed: Weighed, people: People, years: Profiles, a: Ints, b: Ints) -> Floats:
    """By how much joining each pair would make their years less like one person's."""
    vouched = one_life(weighed, people, a, b)

    def one(held: Profiles) -> Floats:
        found = find_careers(
            held.value - YEAR_ZERO, held.keys >> 32, len(held.rows), held.weight.astype(np.int64)
        )
        return -log_odds_of(found.chance)

    alone, together = one(years), one(years.of(np.r_[a, b], np.tile(np.arange(len(a)), 2), len(a)))
    return np.minimum(chance_of(together + vouched) / chance_of(np.minimum(alone[a], alone[b]) + vouched), 1)


def candidates(weights: Weights, group: Ints, these: Ints) -> list[tuple[int, float]]:
    """The groups that these bare initials may stand for, likeliest first, with their chances.

    What the chances lack of 1 is the chance of someone else.
    """
    these = these[weights.bare_initials[weights.mentions.spelling[these]]]
    if not len(these):
        return []
    guesses = guess_initials(weights, group, these)
    groups, which = np.unique(guesses.group, return_inverse=True)
    chance = np.bincount(which, guesses.chance) / len(these)
    best = np.argsort(-chance, kind="stable")[:_MOST_CANDIDATES]
    return [(int(groups[at]), float(chance[at])) for at in best if chance[at] >= _LEAST_CHANCE / 2]


def namesake_shifts(weights: Weights, suggestions: Suggestions) -> Floats:
    """For each mention, the log-odds that evidence adds to what years say of its group being two people."""
    group = suggestions.group
    if not weights.weighed:
        return np.zeros(len(group), np.float32)
    chance, spelling = generations(weights, group)[0], weights.mentions.spelling
    by_years = find_careers(career_years(weights), group, len(chance)).chance
    # A doubtful variant is a question of spelling. It is doubt among bearers of one name that suggests two.
    form = weights.links.names.form[spelling]
    usual = (form == commonest(group, form)[1][group]) & weights.one_person[spelling]
    bearers = np.bincount(group[usual], minlength=len(chance))
    unsure = np.bincount(group[usual], 1 - suggestions.chance[usual], len(chance))
    chance = np.maximum(chance, (bearers > 1) * np.minimum(2 * unsure / bearers.clip(min=1), FLAGGED + 0.1))
    return (log_odds_of(chance) - log_odds_of(by_years)).astype(np.float32)[group]


def division(weights: Weights, these: Ints) -> Bools:
    """Which of one group's mentions would be the second person's. None are if it cannot be divided."""
    years = weights.mentions.year[these]
    by_years = _later(years)
    if not weights.weighed or find_careers(years, np.zeros(len(these), np.int64), 1).chance[0] >= FLAGGED:
        return by_years
    cuts = [by_years]
    for scale in weights.weighed.odds.scales:
        value = scale.trait.held.lead[these]
        if scale.trait.year is not None:
            cuts.append(_later((scale.trait.year[value] - YEAR_ZERO) * (value > 0)))
        elif value.any():
            cuts.append((value > 0) & (value != np.bincount(value[value > 0]).argmax()))
    cuts = [cut for cut in cuts if cut.any() and not cut.all()]
    if not cuts:
        return by_years
    first = 2 * np.arange(len(cuts))
    half = (first[:, None] + np.array(cuts)).ravel()
    halves = weights.weighed.singly.of(np.tile(these, len(cuts)), half, 2 * len(cuts))
    return cuts[int(weights.weighed.odds.between(halves, first, first + 1).argmin())]


def _later(years: Ints) -> Bools:
    later: Bools = (years >= (second_career(years) or np.inf)) & (years != UNKNOWN_YEAR)
    return later
