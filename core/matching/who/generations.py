"""Whether a group's earlier and later mentions are two people, by their years and other evidence."""

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.who.careers import find_careers
from namefold.core.matching.who.odds import People, chance_of, log_odds_of
from namefold.core.matching.who.weights import Weighed, Weights
from namefold.core.names.mentions import UNKNOWN_YEAR

_WORTH_A_LOOK = 0.05
_MOST_BY_SHARED = 1.5  # A son may keep his father's address and partners, and a long life changes both.
_ONE_BIRTH = 3  # A year of birth or death that agrees leaves no room for a second generation.


def career_years(weights: Weights) -> Ints:
    """Each mention's year, unless it names no one person."""
    years: Ints = weights.mentions.year * weights.one_person[weights.mentions.spelling]
    return years


def generations(weights: Weights, group: Ints) -> tuple[Floats, Bools]:
    """Each group's chance of being two people in turn, and whether each mention is the later one's."""
    careers = find_careers(career_years(weights), group, int(group.max()) + 1)
    chance, year = careers.chance, weights.mentions.year
    later = (chance > 0)[group] & (year >= careers.second[group]) & (year != UNKNOWN_YEAR)
    if weights.weighed:
        long = np.flatnonzero(chance >= _WORTH_A_LOOK)
        members = np.flatnonzero((chance >= _WORTH_A_LOOK)[group] & (year != UNKNOWN_YEAR))
        half = 2 * np.searchsorted(long, group[members]) + later[members]
        halves, first = weights.weighed.singly.of(members, half, 2 * len(long)), 2 * np.arange(len(long))
        chance[long] = chance_of(
            log_odds_of(chance[long]) - one_life(weights.weighed, halves, first, first + 1)
        )
    return chance, later


def one_life(weighed: Weighed, people: People, a: Ints, b: Ints) -> Floats:
    """What all but the years say for these pairs being one long life, and not two in turn, as log-odds."""
    own, shared = np.zeros((2, len(a)))
    for scale, held in zip(weighed.odds.scales, people.traits, strict=True):
        if scale.trait.kind != "year":
            side = own if scale.trait.lifelong else shared
            side += scale.log_odds(held, a, b)
    log_odds: Floats = own + _ONE_BIRTH * (own > 0) + (shared / 2).clip(-_MOST_BY_SHARED, _MOST_BY_SHARED)
    return log_odds
