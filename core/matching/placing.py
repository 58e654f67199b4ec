"""The candidates of mentions that may belong to one of several groups, by the judge."""

import numpy as np

from namefold.core.base.array_steps import cheapest, distinct, join, pack, unpack
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.assigning import Candidates
from namefold.core.matching.candidates.initials import bearers_of
from namefold.core.matching.judge import Judge
from namefold.core.matching.sides import Sides

_MOST_OFFERED, _LEAST_OFFERED = 8, 0.01


def candidates_of_initials(judge: Judge, group: Ints, these: Ints) -> Candidates:
    """For these mentions of bare initials, in order. `group` has an entry a mention."""
    cases, full = judge.cases, ~judge.bare_initials[judge.mentions.spelling]
    loose, which = np.unique(cases.of_mention[these], return_inverse=True)
    asker, candidate = bearers_of(judge.initials, cases.form, group[full], cases.of_mention[full], loose)
    found = _weighed(judge, group[full], cases.of_mention[full], loose, asker, candidate)
    position, entry = join(which, found.asker)
    kept = found.chance[entry] > 1e-5
    return Candidates(these[position[kept]], found.candidate[entry[kept]], found.chance[entry[kept]])


def likeliest_for_initials(judge: Judge, group: Ints, these: Ints) -> list[tuple[int, float]]:
    """The groups that the bare initials among these may stand for, likeliest first, with their chances."""
    these = these[judge.bare_initials[judge.mentions.spelling[these]]]
    if not len(these):
        return []
    found = candidates_of_initials(judge, group, these)
    groups, which = np.unique(found.candidate, return_inverse=True)
    chance = np.bincount(which, found.chance) / len(these)
    best = np.argsort(-chance, kind="stable")[:_MOST_OFFERED]
    return [(int(groups[at]), float(chance[at])) for at in best if chance[at] >= _LEAST_OFFERED]


def contested(judge: Judge, group: Ints, a: Ints, b: Ints) -> tuple[Candidates, Bools]:
    """The cases that say less than their group and are like a case of another, with their candidates.

    `group` has an entry a case, and a[i] is like b[i]. Also which cases could move with no new conflict.
    """
    known, count = judge.constraints.known, int(group.max()) + 1
    of_group = np.zeros(count, np.int64)
    np.bitwise_or.at(of_group, group, known)
    case, other = np.r_[a, b], group[np.r_[b, a]]
    rivalled = (group[case] != other) & ((known[case] != of_group[group[case]]) | (known[case] < 0))
    is_loose = np.zeros(len(group), bool)
    is_loose[case[rivalled]] = True
    # Each group keeps the case that says most.
    merit = np.argsort(
        np.lexsort((judge.cases.token, -np.bitwise_count(known.astype(np.uint64)).astype(int), is_loose))
    )
    is_loose[cheapest(group, merit)] = False
    loose, case, other = (
        np.flatnonzero(is_loose),
        case[rivalled & is_loose[case]],
        other[rivalled & is_loose[case]],
    )
    case, candidate = unpack(distinct(np.r_[pack(case, other), pack(loose, group[loose])]))
    staying = ~is_loose[judge.cases.of_mention]
    members = judge.cases.of_mention[staying]
    found = _weighed(judge, group[members], members, loose, np.searchsorted(loose, case), candidate)
    of_group[:] = 0
    np.bitwise_or.at(of_group, group[~is_loose], known[~is_loose])
    movable = known >= 0
    movable[case[known[case] & ~of_group[candidate] != 0]] = False
    # Where the evidence is the same for two, it is likelier to be the one who is more often named.
    weight = found.chance * np.bincount(group[members], minlength=count)[found.candidate]
    share = weight / np.bincount(found.asker, weight)[found.asker].clip(1e-300)
    return Candidates(loose[found.asker], found.candidate, share * found.any_of_them()[found.asker]), movable


def _weighed(judge: Judge, group: Ints, case: Ints, loose: Ints, asker: Ints, candidate: Ints) -> Candidates:
    """An asker is a position among the `loose` cases. `group` and `case` are the other mentions'."""
    count = int(max(group.max(initial=0), candidate.max(initial=0))) + 1
    wanted = np.isin(group, candidate)
    side = np.r_[group[wanted], count + np.arange(len(loose))]
    sides, order = (
        Sides.of(side, np.r_[case[wanted], loose], count + len(loose)),
        np.argsort(candidate, kind="stable"),
    )
    verdicts, odds = judge.weigh(sides, count + asker[order], candidate[order]), np.zeros(len(asker))
    odds[order] = np.exp(verdicts.log_odds.astype(np.float64)) * ~verdicts.barred
    return Candidates.by_odds(asker, candidate, odds)
