"""All that the questions ask of the engine."""

import numpy as np
from scipy.sparse import csr_array

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.spelling.links import mean_chance
from namefold.core.matching.who import doubts
from namefold.core.matching.who.careers import find_careers
from namefold.core.matching.who.initials import guess_initials
from namefold.core.matching.who.odds import chance_of
from namefold.core.review.questions.sides import SideTable, dots
from namefold.core.review.state import State


def weigh(sides: SideTable, a: Ints, b: Ints) -> tuple[Floats, dict[str, Floats]]:
    """The chance that each pair of sides is the same, and its named terms in log-odds."""
    state, count = sides.state, np.diff(sides.forms.indptr).astype(float)
    if not len(a):
        return np.zeros(0), {}
    if weighed := state.weights.weighed:
        owner = np.repeat(np.arange(len(sides)), sides.rows)
        people = weighed.singly.of(sides.matrix.indices, owner, len(sides))
        return chance_of(weighed.odds.between(people, a, b)), {}
    given = dots(sides.forms, sides.forms @ sides.link_matrix.sign(), a, b)
    linked = mean_chance(dots(sides.forms, sides.reach, a, b), given, count[a], count[b])
    form = state.names.form[state.catalogue.mentions.spelling[sides.typical]]
    return np.where(given > 0, linked, state.links.chances(form[a], form[b])), {}


def likely_groups(state: State) -> tuple[Ints, Ints]:
    """Pairs of groups that the evidence may make one."""
    return doubts.doubtful_pairs(state.weights, state.groups.of_mention)[:2]


def second_people(state: State, within: Bools) -> tuple[Bools, Floats]:
    """In each of these groups the mentions of a second person, and each group's chance of being one."""
    group, mentions = state.groups.of_mention, state.catalogue.mentions
    careers = find_careers(mentions.year * state.results.person[mentions.spelling], group, len(within))
    second = careers.second[group]
    return within[group] & (second != 0) & (mentions.year >= second), 1 - careers.chance


def bare_initials(state: State) -> Bools:
    """For each mention, whether even its surname is an initial."""
    bare: Bools = state.weights.bare_initials[state.catalogue.mentions.spelling]
    return bare


def guesses_for(state: State, initials: Ints) -> csr_array:
    """A row a mention and a column a group: the chance that these bare initials stand for it."""
    group = state.groups.of_mention
    guesses = guess_initials(state.weights, group, initials)
    return csr_array((guesses.chance, (guesses.mention, guesses.group)), (len(group), len(state.groups)))
