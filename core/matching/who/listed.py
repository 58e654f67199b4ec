"""Matching groups to the entries of an authority list: each as a whole, and within the entry's life."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import cheapest, dense, join, numbered, pack, run_starts, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.cases import in_order
from namefold.core.matching.spelling.links import Links
from namefold.core.matching.who.lives import Likeness, Lives
from namefold.core.matching.who.traits import YEAR_ZERO
from namefold.core.mentions.evidence import Evidence
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions

NO_ENTRY = -1
SHORTLISTED = 8
_SURE = 0.8
_SUREST = 0.98
_CLEAR_SHARE = 0.75
_MOST_OPTIONS = 200
_IN_ONE_CLUSTER = 0.6
_SHORT_FORM_SAY = 0.02
_OUTLIVED, _ENTRIES_UNSEEN = 0.2, 8


@dataclass(frozen=True, eq=False)
class Listed:
    """For each mention: its entry, whether that is sure, whether several fit, and its suggested group.

    `shortlist` gives each mention a row of `shortlists`: entries to offer, likeliest first, then NO_ENTRY.
    """

    entry: Ints
    sure: Bools
    tied: Bools
    suggested: Ints
    shortlist: Ints
    shortlists: Ints


def match_entries(
    pooled: Mentions,
    links: Links,
    columns: Mapping[str, list[str]],
    group: Ints,
    evidence: Evidence,
    needed: float,
) -> Listed:
    """`pooled` has the catalogue's mentions, which `group` groups, and then one for each entry.

    `columns` are the list's other columns, by header.
    """
    names, size, count = links.names, len(group), int(group.max()) + 1
    form, year = names.form[pooled.spelling], pooled.year[:size]
    headings = [pooled.spellings[at] for at in pooled.spelling[size:]]
    lives = Lives.of(headings, [names.forms[at] for at in form[size:]], columns)
    own_dates = np.array([(each.born, each.died) for each in names.forms])[form[:size]].T
    likeness = Likeness(lives, columns, evidence, own_dates)
    # Dates are weighed apart, so that a heading is as like the bare name as the bare name is.
    name = numbered(each._replace(born=0, died=0, active=0, about=()) for each in names.forms)[0]
    ours, entry, link = _linked(links, name, form[size:], form[:size])

    # A case is the mentions of one group that nothing tells apart. An option is a group and an entry.
    order, number = in_order([group, pooled.spelling[:size], year + YEAR_ZERO, *likeness.cells])
    case_of = np.empty(size, np.int64)
    case_of[order] = number
    one, rows = order[run_starts(number)], np.bincount(number)
    option_group, option_entry = _options(group[one], name[form[one]], ours, entry, link)
    case, option = join(group[one], option_group)
    mention, listed = one[case], option_entry[option]
    at = np.searchsorted(pack(ours, entry), pack(name[form[mention]], listed)).clip(max=len(ours) - 1)
    by_name = link[at] * (ours[at] == name[form[mention]]) * (entry[at] == listed)
    outlived = not names.preset.personal or _outlived(
        lives, listed, year[mention], rows[case] * (by_name >= _SUREST)
    )
    fit = lives.fit(listed, year[mention], outlived)
    ratio = likeness.ratio(mention, listed)
    fits = (fit > 0) & (ratio > 0)

    def mean(values: Floats | Bools, weight: Floats | Ints) -> Floats:
        total = np.bincount(option, weight, len(option_group))
        return np.bincount(option, weight * values, len(option_group)) / np.maximum(total, 1e-9)

    profiles = links.judge.profiles
    say = rows[case] * np.where(profiles.vague[form[mention]], _SHORT_FORM_SAY, 1)
    alike = mean(by_name, say * fits)
    odds = _odds(alike) * mean(ratio, rows[case] * fits)
    chance = odds / (1 + odds)
    good = (chance >= needed) & ((mean(fits, rows[case]) >= 0.5) | (alike >= _SURE))
    # Another entry may claim its very own name out of a group, but not be the only one to match it so.
    matched = np.bincount(option_group[good], minlength=count) > 0
    claims = good[option] | matched[group[mention]] & (by_name >= _SUREST)
    same_text = pooled.spelling[mention] == pooled.spelling[size + listed]
    weight = claims * _odds(np.maximum(by_name, alike[option] / 2)) * fit * ratio * (1 + 4 * same_text)
    chosen, tied = _choose(case, option, weight, rows, group[one], option_group)

    is_matched = chosen != NO_ENTRY
    chosen = _unclaimed(chosen, rows, option_entry, odds) if evidence.columns else chosen
    entry_of_case = np.append(option_entry, NO_ENTRY)[chosen]
    sure = np.append(chance >= _SURE, False)[chosen]
    sure[case[(option == chosen[case]) & (by_name >= _SUREST) & ~good[option]]] = True
    # Where evidence has parted two groups, a list that knows only one of them must not join them again.
    by_entry = 2 * count + (entry_of_case if not evidence.columns and evidence.record is None else chosen)
    suggested = np.where(entry_of_case != NO_ENTRY, by_entry, 2 * group[one] + (tied | is_matched))
    rank = np.lexsort((-mean(by_name, say), -odds * mean(fit, rows[case]), option_group))
    return Listed(
        entry_of_case[case_of], sure[case_of], tied[case_of], dense(suggested)[case_of], group,
        _shortlists(option_group[rank], option_entry[rank], count),
    )  # fmt: skip


def _odds(chance: Floats) -> Floats:
    chance = np.minimum(chance, _SUREST)
    return chance / (1 - chance)


def _linked(links: Links, name: Ints, listed: Ints, used: Ints) -> tuple[Ints, Ints, Floats]:
    """Each name of the forms `used` with each entry that it may be, sorted, and the chance."""
    everyone, cluster = np.arange(len(name)), links.tree.clusters(_IN_ONE_CLUSTER)
    by_cluster = np.argsort(cluster[listed], kind="stable")
    near, fellow = join(cluster, cluster[listed[by_cluster]])
    a, b = (
        np.r_[links.a, links.b, everyone, near],
        np.r_[links.b, links.a, everyone, listed[by_cluster[fellow]]],
    )
    chance = np.r_[
        np.tile(links.chance.clip(max=_SUREST - 0.05), 2),
        np.ones(len(name)),
        np.full(len(near), _IN_ONE_CLUSTER),
    ]
    kept = np.isin(name[a], name[used]) & np.isin(name[b], name[listed])
    by_name = np.argsort(name[listed], kind="stable")
    pair, at = join(name[b[kept]], name[listed[by_name]])
    # One more, which no name has, so that there is always something to look up.
    keys = np.append(pack(name[a[kept]][pair], by_name[at]), len(name) << 32)
    chance = np.append(chance[kept][pair], 0)
    best = cheapest(keys, -chance)
    return *unpack(keys[best]), chance[best]


def _options(group: Ints, name: Ints, ours: Ints, entry: Ints, link: Floats) -> tuple[Ints, Ints]:
    """The groups, in order, each with the entries that one of its names is linked to."""
    group, name = unpack(np.unique(pack(group, name)))
    at, linked = join(name, ours)
    best = cheapest(pack(group[at], entry[linked]), -link[linked])
    best = best[np.lexsort((-link[linked[best]], group[at[best]]))]
    group, entry = group[at[best]], entry[linked[best]]
    kept = np.arange(len(group)) - np.searchsorted(group, group) < _MOST_OPTIONS
    return group[kept], entry[kept]


def _outlived(lives: Lives, entry: Ints, year: Ints, rows: Ints) -> bool:
    """Whether the very names of many entries are still met long after they died."""
    size = len(lives.died)
    rows = rows * (year != UNKNOWN_YEAR) * (lives.died[entry] != UNKNOWN_YEAR)
    total = np.bincount(entry, rows, size)
    after = np.bincount(entry, rows * (year > lives.died[entry] + 20), size) / np.maximum(total, 1)
    return bool((after > 0.5).sum() > _OUTLIVED * (np.count_nonzero(total) + _ENTRIES_UNSEEN))


def _choose(
    case: Ints, option: Ints, weight: Floats, rows: Ints, group: Ints, option_group: Ints
) -> tuple[Ints, Bools]:
    """Each case's option, or NO_ENTRY, and whether that is because several fit it."""
    chosen, total = np.full(len(rows), NO_ENTRY), np.bincount(case, weight, len(rows))

    def choose(weight: Floats) -> None:
        best = cheapest(case, -weight)
        best = best[weight[best] > _CLEAR_SHARE * np.bincount(case, weight, len(rows))[case[best]]]
        chosen[case[best]] = option[best]

    choose(weight)
    # An entry that only a few rows are clearly for does not draw the others, which follow their group.
    clear = chosen != NO_ENTRY
    votes = np.bincount(chosen[clear], rows[clear], len(option_group))
    of_group = np.bincount(group, rows)[option_group]
    choose(np.where(clear[case], weight, weight * (0.05 + (votes / of_group)[option])))
    return chosen, (chosen == NO_ENTRY) & (total > 0)


def _unclaimed(chosen: Ints, rows: Ints, entry: Ints, odds: Floats) -> Ints:
    """Of several groups that claim one entry, those lose it whose claim is far weaker than another's."""
    claimed = np.bincount(chosen + 1, rows, len(entry) + 1)[1:] > 0
    best = np.zeros(entry.max(initial=0) + 1)
    np.maximum.at(best, entry[claimed], odds[claimed])
    loses = np.append(odds * _CLEAR_SHARE < best[entry] * (1 - _CLEAR_SHARE), False)
    return np.where(loses[chosen], NO_ENTRY, chosen)


def _shortlists(group: Ints, entry: Ints, count: int) -> Ints:
    place = np.arange(len(group)) - np.searchsorted(group, group)
    kept = place < SHORTLISTED
    shortlists = np.full((count, place[kept].max(initial=0) + 1), NO_ENTRY, np.int32)
    shortlists[group[kept], place[kept]] = entry[kept]
    return shortlists
