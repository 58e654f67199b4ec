"""From groups of spellings to people."""

import numpy as np

from namefold.core.base.array_steps import cheapest, dense, pack
from namefold.core.base.progress import Progress, one_step, silent
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.spelling.links import chance_needed
from namefold.core.matching.who.gathering import gather
from namefold.core.matching.who.generations import generations
from namefold.core.matching.who.initials import guess_initials
from namefold.core.matching.who.odds import log_odds_of
from namefold.core.matching.who.rivals import settle_rivals
from namefold.core.matching.who.weights import Weighed, Weights

_STAGE = "Telling who is who"
_MOST_GENERATIONS = 4
_CLEARLY_TWO = 0.7
_CLEARLY_THEIRS, _LEANING = 0.75, 0.4
_UNRESOLVED = 0.4


def identify(
    suggestions: Suggestions, weights: Weights, strictness: int, progress: Progress = silent
) -> Suggestions:
    """The suggestions, as the evidence amends them. Without any, only bare initials change."""
    needed = chance_needed(strictness)
    if weights.weighed:
        with one_step(progress, _STAGE, 0):
            suggestions = _by_evidence(suggestions, weights.weighed, needed)
            suggestions = _by_generations(suggestions, weights)
    with one_step(progress, _STAGE, 0.8):
        return _with_initials(suggestions, weights, needed)


def _by_evidence(suggestions: Suggestions, weighed: Weighed, needed: float) -> Suggestions:
    cases = weighed.cases
    least = float(log_odds_of(np.array(max(needed, 0.02))))
    leader, chance = gather(weighed.odds, cases.people, cases.a, cases.b, cases.score, least)
    likely = cases.score >= least
    found = settle_rivals(weighed.odds, cases.people, cases.a[likely], cases.b[likely], leader, chance)
    case, named = cases.of_mention, cases.of_mention >= 0
    group = dense(np.where(named, found.group[case], 2 * len(leader) + suggestions.group))
    chance = np.where(named, found.chance[case], suggestions.chance)
    # A short form that fitted several by its spelling, and that the evidence has not placed, is still open.
    unplaced = (np.bincount(group, ~suggestions.open) == 0)[group]
    chance = np.where(unplaced, np.minimum(chance, suggestions.chance), chance)
    return Suggestions(group, chance, unplaced | named & found.open[case])


def _by_generations(suggestions: Suggestions, weights: Weights) -> Suggestions:
    """A son who takes over the shop shares all his father's evidence, and only the years can part them."""
    group, chance = suggestions.group, suggestions.chance
    for _ in range(_MOST_GENERATIONS - 1):
        two, later = generations(weights, group)
        later &= (two >= _CLEARLY_TWO)[group]
        if not later.any():
            break
        group = dense(2 * group + later)
    return Suggestions(group, chance, suggestions.open)


def _with_initials(suggestions: Suggestions, weights: Weights, needed: float) -> Suggestions:
    these = np.flatnonzero(weights.bare_initials[weights.mentions.spelling])
    if not len(these):
        return suggestions
    guesses = guess_initials(weights, suggestions.group, these)
    best = cheapest(guesses.mention, -guesses.chance)
    mention, likeliest, likelihood = guesses.mention[best], guesses.group[best], guesses.chance[best]
    resolved = likelihood >= max(needed, _CLEARLY_THEIRS)
    group, chance, is_open = suggestions.group.copy(), suggestions.chance.copy(), suggestions.open.copy()
    # The others wait in lots that lean to the same person, so that each can be settled at once.
    lot = np.unique(pack(group[mention], (likeliest + 1) * (likelihood >= _LEANING)), return_inverse=True)[1]
    group[mention] = np.where(resolved, likeliest, group.max() + 1 + lot)
    chance[mention] = np.where(resolved, likelihood, np.minimum(chance[mention], _UNRESOLVED))
    is_open[mention] = ~resolved
    return Suggestions(dense(group), chance, is_open)
