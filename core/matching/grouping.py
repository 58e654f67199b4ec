"""From the judge to suggested groups of mentions, at one strictness."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import cheapest, dense, distinct, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, one_step, silent
from namefold.core.matching.candidates.neighbours import (
    likely_cases,
    likely_sides,
    neighbours,
)
from namefold.core.matching.clustering import HOPELESS, Clustering
from namefold.core.matching.dividing import two_careers
from namefold.core.matching.judge import Judge
from namefold.core.matching.placing import candidates_of_initials, contested
from namefold.core.matching.short_forms import place_mentions
from namefold.core.matching.sides import Sides
from namefold.core.matching.spelling.links import chance_needed
from namefold.core.matching.spelling.members import members_of
from namefold.core.matching.spelling.model import log_odds_of

_STAGE = "Telling who is who"
_MOST_SEARCHES = 4
_RIVAL = 1
"""A pair that lacks no more than these log-odds of being joined may still take a share of a chance."""
_MOST_GENERATIONS = 4
_TOO_SURE = 1.3
"""Joins are made where the judge errs upwards too. On the labelled tables this power makes up for it."""
_THEIRS = 0.7
"""Initials need this chance. It leaves out what only a cataloguer knows, so about 98 in 100 are right."""
_LEANING = 0.4
"""Unplaced initials wait in lots that lean to one person by this chance, so that each is settled at once."""
_REGIONS_COMPARED = 12


@dataclass(frozen=True, eq=False)
class Suggestions:
    """One entry a mention. Groups are numbered densely from 0.

    `chance` is that the mention belongs with its group's standard name. `open` marks a mention that fits
    several groups.
    """

    group: Ints
    chance: Floats
    open: Bools


def suggest_groups(
    judge: Judge, strictness: int, follow_every_link: bool = False, progress: Progress = silent
) -> Suggestions:
    mentions, links, needed = judge.mentions, judge.links, chance_needed(strictness)
    with one_step(progress, "Grouping names", 0):
        placed = place_mentions(mentions, links, strictness, follow_every_link)
        found = Suggestions(placed.group, members_of(mentions, links, placed).chances(), placed.open)
    if follow_every_link:
        return found
    if judge.has_evidence:
        with one_step(progress, _STAGE, 0.1):
            found = _within_constraints(judge, found)
            if judge.weighs:
                found = _by_evidence(judge, found, needed)
    with one_step(progress, _STAGE, 0.9):
        return _with_initials(judge, found, needed)


def _first_of(key: Ints) -> Ints:
    """For each item, the first that has its key."""
    _, first, number = np.unique(key, return_index=True, return_inverse=True)
    return first[number]


def _clustering(judge: Judge, leader: Ints) -> Clustering:
    cases = judge.cases

    def weigh(leader: Ints, a: Ints, b: Ints) -> Floats:
        wanted = np.zeros(len(leader), bool)
        wanted[a] = wanted[b] = True
        at = np.flatnonzero(wanted[leader])
        return judge.weigh(Sides.of(leader[at], at, len(leader), cases.rows[at]), a, b, HOPELESS).log_odds

    return Clustering(leader, cases.rows, cases.token, judge.constraints.known, weigh)


def _search_again(judge: Judge, clustering: Clustering, grown: Bools, needed: float) -> None:
    """Two halves of one person may have been compared only by a few rows that had little in common."""
    cases, person = judge.cases, judge.term.of_a_person[judge.cases.form]
    for _ in range(_MOST_SEARCHES):
        leader, rows = clustering.leader, clustering.rows.copy()
        keys = likely_sides(cases, judge.links, np.where(person, leader, -1), rows, judge.telling)
        a, b = unpack(keys)
        clustering.consider(keys[grown[a] | grown[b]])
        if not clustering.join(needed):
            return
        grown = clustering.rows > rows


def _within_constraints(judge: Judge, found: Suggestions) -> Suggestions:
    """The groups by name, parted only where a constraint holds. What says nothing goes with the most rows."""
    cases, group = judge.cases, found.group[judge.cases.mention]
    weighed = judge.weighs & judge.term.of_a_person[cases.form]
    leader = _first_of(pack(group, judge.constraints.stated))
    first = distinct(leader)
    rows = np.bincount(leader, cases.rows, len(cases))

    def weigh(leader: Ints, a: Ints, b: Ints) -> Floats:
        sides = Sides.of(leader, np.arange(len(leader)), len(leader), cases.rows)
        size = np.bincount(leader, cases.rows, len(leader))
        barred = np.concatenate([a[:0] > 0, *judge.in_lots(judge.constraints.by_columns, sides, a, b)])
        return np.where(barred, -np.inf, np.log(size[a] + size[b]) / 10).astype(np.float32)

    clustering = Clustering(leader, cases.rows, cases.token, -np.ones(len(cases), np.int64), weigh)
    # A placeholder names nobody, so nothing joins those of its rows that state different things.
    order = first[~weighed[first] & (judge.term.profiles.name_size[cases.form[first]] > 0)]
    order = order[np.lexsort((cases.token[order], -rows[order]))]
    clustering.consider(neighbours(order, group[order] + 1, _REGIONS_COMPARED))
    clustering.join(0)
    parted = dense(np.where(weighed, group, group.max() + 1 + clustering.leader))[cases.of_mention]
    silent_on = (judge.constraints.stated == 0)[cases.of_mention]
    share = np.bincount(parted)[parted] / np.bincount(found.group)[found.group]
    return Suggestions(parted, np.where(silent_on, found.chance * share, found.chance), found.open)


def _by_evidence(judge: Judge, by_name: Suggestions, needed: float) -> Suggestions:
    cases, least = judge.cases, float(log_odds_of(np.array(needed)))
    person, everyone = judge.term.of_a_person[cases.form], np.arange(len(cases))
    clustering = _clustering(judge, everyone)
    a, b = unpack(keys := likely_cases(cases, judge.links, judge.telling))
    clustering.consider(keys[person[a] & person[b]])
    a, b = (side[clustering.score >= least - _RIVAL] for side in (clustering.a, clustering.b))
    clustering.join(least)
    _search_again(judge, clustering, clustering.rows > cases.rows, least)
    leader, chance, cut = clustering.leader, clustering.chance, np.zeros(len(cases), bool)
    for _ in range(_MOST_GENERATIONS - 1):
        one, later = two_careers(judge, np.where(person, leader, -1)[cases.of_mention])
        two = person & (one[leader.clip(max=len(one) - 1)] < needed)
        if not two.any():
            break
        leader, cut = _first_of(2 * leader + (later[cases.mention] & two)), cut | two
    if cut.any():
        clustering = _clustering(judge, leader)
        _search_again(judge, clustering, cut, least)
        leader, chance = clustering.leader, chance * clustering.chance
    leader, chance, is_open = _among_rivals(judge, dense(leader), chance, a, b, needed)
    named, case = person[cases.of_mention], cases.of_mention
    group = dense(np.where(named, leader[case], leader.max() + 1 + by_name.group))
    # A short form that fitted several by its spelling, and that the evidence has not placed, is still open.
    unplaced = (np.bincount(group, ~by_name.open) == 0)[group]
    chance = np.where(named, _with_the_standard(judge, group, chance[case], named), by_name.chance)
    chance = np.where(unplaced, np.minimum(chance, by_name.chance), chance).astype(np.float32)
    return Suggestions(group, chance, unplaced | named & is_open[case])


def _with_the_standard(judge: Judge, group: Ints, chance: Floats, named: Bools) -> Floats:
    """Another spelling is no surer than the judge is of its rows and those of the standard spelling."""
    spelling, form = judge.mentions.spelling, judge.links.names.form
    standard = spelling[cheapest(group, -judge.links.names.merit[spelling])]
    members, member = np.unique(pack(group, spelling), return_inverse=True)
    of_group, spelled = unpack(members)
    moved = np.flatnonzero((form[spelled] != form[standard[of_group]]) & (np.bincount(member, named) > 0))
    heads, direct = np.searchsorted(members, pack(of_group, standard[of_group])[moved]), np.ones(len(members))
    verdicts = judge.weigh(judge.sides(member), moved, heads, hopeless=np.inf)
    # A far variant may belong by way of others, so the two measures share the say.
    direct[moved] = np.where(verdicts.barred, 0, verdicts.chance)
    found: Floats = np.minimum(chance, (chance + direct[member]) / 2) ** _TOO_SURE
    return found


def _among_rivals(
    judge: Judge, group: Ints, chance: Floats, a: Ints, b: Ints, needed: float
) -> tuple[Ints, Floats, Bools]:
    """A case that fits another group as well as its own goes to the one that is clear, or else stays open."""
    candidates, movable = contested(judge, group, a, b)
    best, clear = candidates.likeliest(0)
    case, is_open = best.asker, np.zeros(len(group), bool)
    stays = best.candidate == group[case]
    rivalled = candidates.any_of_them()[case] >= needed
    moves, opens = clear & ~stays & movable[case] & (best.chance >= needed), ~clear & rivalled
    group, chance = group.copy(), chance.copy()
    chance[case[stays]] = np.minimum(chance[case], np.maximum(best.chance, needed))[stays]
    chance[case[moves | opens]], is_open[case[opens]] = best.chance[moves | opens], True
    group[case[moves]] = best.candidate[moves]
    group[case[opens]] += group.max() + 1
    return group, chance, is_open


def _with_initials(judge: Judge, found: Suggestions, needed: float) -> Suggestions:
    these = np.flatnonzero(judge.bare_initials[judge.mentions.spelling])
    if not len(these):
        return found
    best, _ = candidates_of_initials(judge, found.group, these).likeliest(needed)
    mention, resolved = best.asker, best.chance >= max(needed, _THEIRS)
    group, chance, is_open = found.group.copy(), found.chance.copy(), found.open.copy()
    leaning = (best.candidate + 1) * (best.chance >= _LEANING)
    lot = np.unique(pack(group[mention], leaning), return_inverse=True)[1]
    group[mention] = np.where(resolved, best.candidate, group.max() + 1 + lot)
    chance[mention] = np.where(resolved, best.chance, np.minimum(chance[mention], _LEANING))
    is_open[mention] = ~resolved
    return Suggestions(dense(group), chance, is_open)
