"""All that the questions ask of the engine."""

import numpy as np
from scipy.sparse import csr_array

from namefold.core.base.array_steps import distinct, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.candidates.neighbours import likely_cases
from namefold.core.matching.comparisons.careers import find_careers
from namefold.core.matching.placing import candidates_of_initials
from namefold.core.matching.sides import Sides
from namefold.core.review.questions.sides import SideTable
from namefold.core.review.state import State


def weigh(sides: SideTable, a: Ints, b: Ints) -> tuple[Floats, dict[str, Floats]]:
    """The chance that each pair of sides is the same, and its named terms in log-odds."""
    judge, owner = sides.state.judge, np.repeat(np.arange(len(sides)), sides.rows)
    held = Sides.of(owner, judge.cases.of_mention[sides.matrix.indices], len(sides))
    return judge.weigh(held, a, b).chance, {}


def likely_groups(state: State) -> tuple[Ints, Ints]:
    """Pairs of groups that the evidence may make one."""
    judge = state.judge
    keys = likely_cases(judge.cases, judge.links, judge.telling) if judge.weighs else np.zeros(0, np.int64)
    a, b = (state.groups.of_mention[judge.cases.mention[side]] for side in unpack(keys))
    return unpack(distinct(pack_unordered(a, b)[a != b]))


def second_people(state: State, within: Bools) -> tuple[Bools, Floats]:
    """In each of these groups the mentions of a second person, and each group's chance of being one."""
    group, mentions = state.groups.of_mention, state.catalogue.mentions
    careers = find_careers(mentions.year * state.results.person[mentions.spelling], group, len(within))
    second = careers.second[group]
    return within[group] & (second != 0) & (mentions.year >= second), 1 - careers.chance


def bare_initials(state: State) -> Bools:
    """For each mention, whether even its surname is an initial."""
    bare: Bools = state.judge.bare_initials[state.catalogue.mentions.spelling]
    return bare


def guesses_for(state: State, initials: Ints) -> csr_array:
    """A row a mention and a column a group: the chance that these bare initials stand for it."""
    group = state.groups.of_mention
    guesses = candidates_of_initials(state.judge, group, initials)
    return csr_array((guesses.chance, (guesses.asker, guesses.candidate)), (len(group), len(state.groups)))
