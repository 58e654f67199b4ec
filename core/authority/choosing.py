"""From the judge's odds for each ask and entry to the entry of each mention, with its chance."""

from dataclasses import dataclass

import numpy as np

from namefold.core.authority.pooling import Pool
from namefold.core.base.array_steps import cheapest, dense, distinct, find, join, pack, run_starts, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.assigning import CLEAR_SHARE, Candidates
from namefold.core.matching.cases import in_order
from namefold.core.matching.judge import Judge
from namefold.core.matching.sides import Pairs, Sides, totals
from namefold.core.names.mentions import UNKNOWN_YEAR

NO_ENTRY = -1
SHORTLISTED = 8
SURE, DOUBTFUL = CLEAR_SHARE, 0.3
"""A match is made unasked at the first chance, or at the strictness if that is more. It is asked about if
its candidates together have the second."""
_SHORT_FORM_SAY = 0.02
"""“J. Bill” fits an entry as well as it fits any other, so it says little of what its group is."""
_MOST_OF_A_GROUP, _ENOUGH_OF_A_GROUP = 30, 1 / 3
"""A group is judged for so many entries, each by the chance that this share of its rows reach."""
_EXACT, _HEADING = 10, 3
"""Among rivals: how many times likelier the very words are meant, and the standard form than a variant.
One word says too little for either: "Basil" is how anyone so named is cited."""
_IN_THE_GROUP, _IN_THE_FILE = 20, 0.5
"""Among rivals: what it multiplies the odds by that all its group is that entry; and the power of the other
rows that are."""
_UNRIVALLED, _UNSEEN_PLACES = 0.95, 2
"""Among rivals, a country counts by how many more of the table's unrivalled places it has than its due."""
_LONG_DEAD, _OUTLIVED, _ENTRIES_UNSEEN = 20, 0.2, 8
_MOST_CLAIMS = 30
_PARTED = 0.1
"""Two groups of one name that the judge gives less than this are namesakes, whom no entry joins."""


@dataclass(frozen=True, eq=False)
class Chosen:
    """`entry`, `doubtful`, `suggested` and `shortlist` have an item a mention. Entries are the pool's.

    `shortlist` gives the mention's row of `shortlists` and `chances`: likeliest first, then NO_ENTRY.
    """

    entry: Ints
    doubtful: Bools
    suggested: Ints
    shortlist: Ints
    shortlists: Ints
    chances: Floats


def choose_entries(pool: Pool, judge: Judge, group: Ints, needed: float) -> Chosen:
    """`judge` and `group` are the field's own. A part is the mentions of one group, ask and year."""
    year = judge.mentions.year * judge.links.names.preset.personal
    order, number = in_order([group, pool.ask_of_mention, year])
    part_of_mention, one = np.empty(len(group), np.int64), order[run_starts(number)]
    part_of_mention[order] = number
    parts = _Parts(group[one], pool.ask_of_mention[one], year[one], np.bincount(number))
    sure = max(SURE, min(needed, 0.95))

    found = _candidates(pool, parts, sure, active=judge.evidence.active)
    found = _shared_with_rivals(found, parts, judge, part_of_mention)
    best, is_sure = found.likeliest(sure)
    entry, doubtful = np.full(len(one), NO_ENTRY), np.zeros(len(one), bool)
    entry[best.asker[is_sure]] = best.candidate[is_sure]
    doubtful[best.asker] = ~is_sure & (found.any_of_them()[best.asker] >= DOUBTFUL)

    count = int(group.max()) + 1
    suggested = dense(np.where(entry == NO_ENTRY, parts.group, count + entry))
    return Chosen(
        entry[part_of_mention],
        doubtful[part_of_mention],
        suggested[part_of_mention],
        *_shortlists(found, suggested, parts.rows, part_of_mention),
    )


@dataclass(frozen=True, eq=False)
class _Parts:
    group: Ints
    ask: Ints
    year: Ints
    rows: Ints


def _candidates(pool: Pool, parts: _Parts, sure: float, *, active: bool) -> Candidates:
    """A part has its group's odds for an entry. It keeps its own where the list knows better."""
    options, profiles = pool.options, pool.judge.term.profiles
    count = int(parts.group.max()) + 1
    part, option = join(parts.ask, options.ask)
    entry, exact = options.entry[option], options.exact[option]
    outlived = not active or _outlived(pool, entry[exact], parts.year[part[exact]], parts.rows[part[exact]])
    fit = pool.lifetimes.fit(entry, parts.year[part], outlived=outlived)
    chance = _chance(options.odds[option]) * (fit > 0)

    # Rows whose years rule an entry out have no say in their group's chance for it.
    form = pool.judge.cases.form[pool.judge.cases.of_mention[parts.ask]]
    vague, one_word = profiles.vague[form], profiles.size[form] < 2
    say = parts.rows * np.where(vague, _SHORT_FORM_SAY, 1)
    keys, key = np.unique(pack(parts.group[part], entry), return_inverse=True)
    of_group, of_entry = unpack(keys)
    heard = totals(parts.group, say, count)[of_group] - totals(key, say[part] * (fit == 0), len(keys))
    order = np.lexsort((-chance, key))
    passed = np.cumsum((say[part] * (fit > 0))[order])
    passed -= np.r_[0, passed][run_starts(key[order])][key[order]]
    enough, of_all = order[passed >= _ENOUGH_OF_A_GROUP * heard[key[order]] - 1e-6], np.zeros(len(keys))
    np.maximum.at(of_all, key[enough], chance[enough])
    listed = options.listed[option[cheapest(key, -chance)]]
    of_all *= ~pool.barred(parts.group, parts.ask, of_group, listed)
    is_listed = np.bincount(of_group, of_all, count) >= sure

    order = np.lexsort((-of_all, of_group))
    order = order[np.arange(len(order)) - np.searchsorted(of_group, of_group[order]) < _MOST_OF_A_GROUP]
    asker, at = join(parts.group, of_group[order])
    pairs = distinct(np.r_[pack(asker, of_entry[order[at]]), pack(part, entry)])
    asker, candidate = unpack(pairs)
    at, (own, has_own) = find(keys, pack(parts.group[asker], candidate))[0], find(pack(part, entry), pairs)
    exact, heading = exact[own] & has_own, options.heading[option[own]] & has_own
    own_chance = chance[own] * has_own
    stands = (exact | is_listed[parts.group[asker]]) & ~vague[asker]
    chance = np.where(stands, np.maximum(own_chance, of_all[at]), of_all[at])
    asks = np.arange(int(parts.ask.max()) + 1)
    chance *= ~pool.barred(asks, asks, parts.ask[asker], listed[at])
    fit = pool.lifetimes.fit(candidate, parts.year[asker], outlived=outlived)
    odds = chance / (1 - chance) * (fit > 0)

    # These tell rivals apart, and leave the chance that it is any of them as it was.
    exact &= ~(one_word[asker] & profiles.personal)
    favour = fit * np.where(exact, _EXACT, 1) * np.where(exact & heading, _HEADING, 1) * pool.size[candidate]
    first = _favouring(asker, candidate, odds, favour)
    votes = parts.rows[asker] * first.chance * (first.chance >= sure)
    in_group = totals(at, votes, len(keys))[at] - votes
    others = totals(parts.group, parts.rows, count)[parts.group[asker]] - parts.rows[asker]
    in_file = totals(candidate, votes, len(pool.entries))[candidate] - votes
    favour *= (1 + _IN_THE_GROUP * in_group / others.clip(1)) * (1 + in_file) ** _IN_THE_FILE
    alone = distinct(candidate[(votes > 0) & (odds >= _UNRIVALLED * np.bincount(asker, odds)[asker])])
    listed_there = np.bincount(pool.country)
    met_there = np.bincount(pool.country[alone], minlength=len(listed_there))
    expected = listed_there * len(alone) / max(len(pool.entries), 1)
    favour *= ((met_there + _UNSEEN_PLACES) / (expected + _UNSEEN_PLACES))[pool.country[candidate]]
    found = _favouring(asker, candidate, odds, favour)
    kept = found.chance > 0
    return Candidates(asker[kept], candidate[kept], found.chance[kept])


def _chance(odds: Floats) -> Floats:
    return odds / (1.0 + odds.astype(np.float64))


def _favouring(asker: Ints, candidate: Ints, odds: Floats, favour: Floats) -> Candidates:
    scale = np.bincount(asker, odds) / np.bincount(asker, odds * favour).clip(1e-30)
    return Candidates.by_odds(asker, candidate, odds * favour * scale[asker])


def _outlived(pool: Pool, entry: Ints, year: Ints, rows: Ints) -> bool:
    """Whether the very names of many entries are still met long after they died."""
    died, size = pool.lifetimes.died[entry], len(pool.entries)
    rows = rows * (year != UNKNOWN_YEAR) * (died != UNKNOWN_YEAR)
    total = totals(entry, rows, size)
    after = totals(entry, rows * (year > died + _LONG_DEAD), size) / total.clip(1)
    return bool((after > 0.5).sum() > _OUTLIVED * (np.count_nonzero(total) + _ENTRIES_UNSEEN))


def _shared_with_rivals(found: Candidates, parts: _Parts, judge: Judge, part_of_mention: Ints) -> Candidates:
    """Groups that cannot be one share the chance of an entry that both claim."""
    at = np.flatnonzero(found.chance >= DOUBTFUL)
    keys, claim = np.unique(pack(found.candidate[at], parts.group[found.asker[at]]), return_inverse=True)
    chance, (entry, _) = np.zeros(len(keys)), unpack(keys)
    np.maximum.at(chance, claim, found.chance[at])
    order = np.lexsort((-chance, entry))
    strongest = order[np.arange(len(order)) - np.searchsorted(entry, entry[order]) < _MOST_CLAIMS]
    a, b = join(entry, entry[strongest])
    a, b = a[a != strongest[b]], strongest[b][a != strongest[b]]
    if not len(a):
        return found
    mention, holder = join(part_of_mention, found.asker[at])
    sides = Sides.of(claim[holder], judge.cases.of_mention[mention], len(keys))
    pairs = Pairs.of(sides, a, b)
    apart = judge.constraints.by_columns(pairs)
    same = np.flatnonzero(~apart & (pairs.tally(judge.term.forms).agreement(pairs.a, pairs.b) > 0))
    apart[same] = judge.weigh(sides, a[same], b[same]).chance < _PARTED
    odds, each = chance / (1 - chance), np.arange(len(keys))
    shared = Candidates.by_odds(np.r_[each, a[apart]], np.r_[each, b[apart]], np.r_[odds, odds[b[apart]]])
    left = found.chance.copy()
    left[at] *= (shared.chance[each] / chance)[claim]
    return Candidates(found.asker, found.candidate, left)


def _shortlists(
    found: Candidates, label: Ints, rows: Ints, part_of_mention: Ints
) -> tuple[Ints, Ints, Floats]:
    """A row for each of the groups that the parts now make, with the mean chances of its mentions."""
    keys, key = np.unique(pack(label[found.asker], found.candidate), return_inverse=True)
    owner, entry = unpack(keys)
    chance = totals(key, found.chance * rows[found.asker], len(keys)) / np.bincount(label, rows)[owner]
    order = np.lexsort((-chance, owner))
    place = np.arange(len(order)) - np.searchsorted(owner, owner[order])
    order, place = order[place < SHORTLISTED], place[place < SHORTLISTED]
    shape = int(label.max()) + 1, int(place.max(initial=0)) + 1
    shortlists, chances = np.full(shape, NO_ENTRY, np.int32), np.zeros(shape, np.float32)
    shortlists[owner[order], place], chances[owner[order], place] = entry[order], chance[order]
    return label[part_of_mention], shortlists, chances
