"""All that the questions ask of the engine."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from namefold.core.base.array_steps import cheapest, commonest, distinct, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.candidates.neighbours import likely_cases
from namefold.core.matching.comparisons.careers import find_careers
from namefold.core.matching.placing import candidates_of_initials
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.questions.sides import SideTable
from namefold.core.review.state import State

_COMPARED, _GROWTH = 16, 3
"""How many of a side's rows are tried as the one to speak for it, and in how many rounds others follow it."""
_CLEARLY = 1.0
"""In log-odds. A row that leaves on a narrower margin is spoiled about as often as mended."""


def weigh(sides: SideTable, a: Ints, b: Ints) -> tuple[Floats, dict[str, Floats]]:
    """The chance that each pair of sides is the same, and its named terms in log-odds."""
    judge, owner = sides.state.judge, np.repeat(np.arange(len(sides)), sides.rows)
    held = judge.holding(owner, sides.matrix.indices, len(sides))
    return judge.weigh(held, a, b).chance, judge.terms(held, a, b) if judge.weighs else {}


def with_the_list(sides: SideTable, a: Ints, b: Ints, chance: Floats) -> Floats:
    """Groups that an authority entry joined are as surely one as they are that entry. Two entries are two."""
    listed, suggested = sides.state.listed, sides.state.suggestions.group
    if listed is None or listed.chances is None or not len(a):
        return chance
    held = sides.by(listed.entry + 1, len(listed.entries) + 1)
    entry = np.where(np.diff(held.indptr) == 1, np.r_[held.indices, 0][held.indptr[:-1]], 0)
    sure = np.r_[0, listed.chance_of_entry][entry]
    both, before = sure[a] * sure[b], sides.by(suggested, int(suggested.max()) + 1)
    joined = (entry[a] == entry[b]) & (before[a].multiply(before[b]).sum(axis=1) == 0)
    parted = entry[a] != entry[b]
    return np.where(joined, np.maximum(chance, both), np.where(parted, np.minimum(chance, 1 - both), chance))


def likely_groups(state: State) -> tuple[Ints, Ints]:
    """Pairs of groups that the evidence may make one."""
    judge = state.judge
    keys = likely_cases(judge.cases, judge.links, judge.telling) if judge.weighs else np.zeros(0, np.int64)
    a, b = (state.groups.of_mention[judge.cases.mention[side]] for side in unpack(keys))
    return unpack(distinct(pack_unordered(a, b)[a != b]))


def second_people(state: State, within: Bools) -> list[Bools]:
    """Ways to cut these groups in two. Each marks the mentions of a second person, in every group at once."""
    judge, group = state.judge, state.groups.of_mention
    mentions, year = np.flatnonzero(within[group]), judge.mentions.year * within[group]
    second = find_careers(year, group, len(within)).second[group]
    cuts = [(second != UNKNOWN_YEAR) & (year >= second) & (year != UNKNOWN_YEAR)]
    for each in judge.telling if judge.weighs else ():
        if each.kind != "year":
            # Those who have a value, but not the one that is usual in their group.
            at, value, _ = each.values.held(judge.cases.of_mention[mentions])
            owner, usual = commonest(group[mentions[at]], value)
            cuts.append(cut := np.zeros(len(group), bool))
            cut[mentions[at]] = True
            cut[mentions[at[value == usual[np.searchsorted(owner, group[mentions[at]])]]]] = False
    return [cut & (np.bincount(group, ~cut) > 0)[group] for cut in cuts]


def bare_initials(state: State) -> Bools:
    """For each mention, whether even its surname is an initial."""
    bare: Bools = state.judge.bare_initials[state.catalogue.mentions.spelling]
    return bare


def guesses_for(state: State, initials: Ints) -> csr_array:
    """A row a mention and a column a group: the chance that these bare initials stand for it."""
    group = state.groups.of_mention
    guesses = candidates_of_initials(state.judge, group, initials)
    return csr_array((guesses.chance, (guesses.asker, guesses.candidate)), (len(group), len(state.groups)))


def central(state: State, sides: Sequence[Ints]) -> Ints:
    """Each side's mention that the judge ties most firmly to its others, and if possible a full name.

    It is held against each third of them, since a stray's one twin would vouch for it among them all.
    """
    judge, person = state.judge, state.results.person[state.catalogue.mentions.spelling]
    token = judge.cases.token[judge.cases.of_mention]
    ordered = [side[np.lexsort((token[side], ~person[side]))] for side in sides]
    tried = [(at, mention) for at, side in enumerate(ordered) for mention in side[:_COMPARED].tolist()]
    thirds = []
    for at, mention in tried:
        rest = ordered[at][ordered[at] != mention] if len(ordered[at]) > 1 else ordered[at]
        thirds += [rest[start % len(rest) :: 3] for start in range(3)]
    (owner, mentions), each = np.array(tried).T, np.arange(len(thirds))
    odds = judge.weigh(judge.sides_of([*thirds, *mentions[:, None]]), each, len(each) + each // 3).log_odds
    return np.take(mentions, cheapest(owner, -odds.reshape(-1, 3).min(axis=1).round(3)))


def followers(state: State, rows: Sequence[int], sides: Sequence[Ints], rests: Sequence[Ints]) -> list[Ints]:
    """Those of each side that go with its row, if that leaves the rest. In doubt, a row stays."""
    judge, count = state.judge, len(rows)
    owner, mentions = np.repeat(np.arange(count), [len(each) for each in sides]), np.concatenate(sides)
    going, alone = mentions == np.array(rows)[owner], 2 * count + np.arange(len(mentions))
    for _ in range(_GROWTH):
        gone = np.split(mentions[going], np.cumsum(np.bincount(owner[going]))[:-1])
        held, at = judge.sides_of([*gone, *rests, *mentions[:, None]]), np.flatnonzero(~going)
        near, far = (judge.weigh(held, alone[at], owner[at] + start).log_odds for start in (0, count))
        going[at] = near > far + _CLEARLY
    return np.split(mentions[going], np.cumsum(np.bincount(owner[going]))[:-1])
