"""Whether a group is two people, and where to cut it. The years and columns propose; the judge decides."""

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.comparisons.careers import YEAR_ZERO, find_careers, second_career
from namefold.core.matching.comparisons.lives import Lives
from namefold.core.matching.judge import Judge
from namefold.core.matching.sides import Values
from namefold.core.matching.spelling.model import log_odds_of
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.names.parsing import Names

_WORTH_A_LOOK = 0.03


def names_one_person(names: Names) -> Bools:
    """For each spelling, whether it can be one person's name: not a body's, a description or initials."""
    plain = [len(form.words) > 1 and len(form.words[-1]) > 1 and not form.marks for form in names.forms]
    one: Bools = np.take(plain, names.form) & names.preset.personal
    return one


def two_careers(judge: Judge, group: Ints) -> tuple[Floats, Bools]:
    """The chance that each group's earlier and later mentions are one person's, and which are the later.

    `group` has an entry a mention, and -1 for none. The chance is 1 where the years raise no doubt.
    """
    year = judge.mentions.year * (group >= 0) * judge.evidence.active
    careers = find_careers(year, group.clip(0), int(group.max(initial=0)) + 1)
    doubted = (careers.chance >= _WORTH_A_LOOK) & (careers.second != UNKNOWN_YEAR)
    later = doubted[group] & (year >= careers.second[group]) & (year != UNKNOWN_YEAR)
    one, first = np.ones(len(doubted)), 2 * np.arange(np.count_nonzero(doubted))
    if len(first):
        half = np.where(doubted[group] & (group >= 0), 2 * (np.cumsum(doubted) - 1)[group] + later, -1)
        one[doubted] = judge.weigh(judge.sides(half), first, first + 1).chance
    return one, later


def namesake_shifts(judge: Judge, group: Ints) -> Floats:
    """For each mention, the log-odds that the judge adds to what years say of its group being two people."""
    if judge.evidence.active and not judge.weighs:
        return np.zeros(len(group), np.float32)
    person = names_one_person(judge.links.names)[judge.mentions.spelling]
    by_years = find_careers(judge.mentions.year * person, group, int(group.max()) + 1).chance
    is_person = np.bincount(group, person) > 0
    two = 1 - two_careers(judge, np.where(is_person[group], group, -1))[0]
    two = np.r_[two, np.zeros(len(by_years) - len(two))]
    return (log_odds_of(two) - log_odds_of(by_years)).astype(np.float32)[group]


def division(judge: Judge, these: Ints) -> Bools:
    """Which of one group's mentions would be the second person's. None are if it cannot be divided."""
    cases = judge.cases.of_mention[these]
    cuts = [_later(judge.mentions.year[these])]
    for each in judge.telling if judge.weighs else ():
        if isinstance(each, Lives):
            year = each.values.cell[cases]
            cuts.append(_later(np.where(year > 0, year - YEAR_ZERO, UNKNOWN_YEAR)))
        elif each.kind != "year":
            cuts.append(_without_the_usual(each.values, cases))
    if not (proper := [cut for cut in cuts if cut.any() and not cut.all()]):
        return cuts[0]
    halves, first = [these[side] for cut in proper for side in (~cut, cut)], 2 * np.arange(len(proper))
    return proper[int(judge.weigh(judge.sides_of(halves), first, first + 1).log_odds.argmin())]


def _later(years: Ints) -> Bools:
    later: Bools = (years >= (second_career(years) or np.inf)) & (years != UNKNOWN_YEAR)
    return later


def _without_the_usual(values: Values, cases: Ints) -> Bools:
    at, value, _ = values.held(cases)
    found = np.zeros(len(cases), bool)
    found[at] = True
    found[at[value == np.bincount(value, minlength=1).argmax()]] = False
    return found
