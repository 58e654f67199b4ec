"""Authority lists. Their names are grouped together with the catalogue's, by the same engine."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import cheapest, commonest, count_pairs, dense, join, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.matching.settings import Settings
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.project.version_1.engine.grouping import suggest_groups
from namefold.core.project.version_1.engine.links import Links, cost_limit, find_links, score_pairs
from namefold.core.project.version_1.engine.parsing import parse_names
from namefold.core.sheets.sheet import Sheet

NO_ENTRY = -1
_SURE_CONFIDENCE = 0.8
_MOST_CANDIDATES = 8
_TIE = 1e-6
_CLEAR_LEAD = 0.15
_FAR = 10.0


class Entry(NamedTuple):
    name: str
    id: str


class Match(NamedTuple):
    """`entry` is None where the user said that there is none, or where several fit equally."""

    entry: Entry | None
    sure: bool


@dataclass(frozen=True, eq=False)
class Authority:
    sheet: Sheet
    name_column: int
    id_column: int | None

    @cached_property
    def entries(self) -> list[Entry]:
        names = self.sheet.columns[self.name_column]
        ids = [""] * len(names) if self.id_column is None else self.sheet.columns[self.id_column]
        entries = {Entry(name.strip(), key.strip()) for name, key in zip(names, ids, strict=True)}
        return sorted(entry for entry in entries if entry.name)


def guess_authority(sheet: Sheet) -> Authority:
    """Take the columns headed `name` and `id`; without a `name`, the first other column in use."""
    headers = [header.strip().casefold() for header in sheet.header]
    id_column = headers.index("id") if "id" in headers else None
    if "name" in headers:
        return Authority(sheet, headers.index("name"), id_column)
    for column, cells in enumerate(sheet.columns):
        if column != id_column and any(cells):
            return Authority(sheet, column, id_column)
    raise NamefoldError(f"{sheet.source.name} has no column of names. Head one of its columns “name”.")


@dataclass(frozen=True, eq=False)
class Pool:
    """The catalogue's mentions followed by one for each entry, and the links among them all."""

    entries: list[Entry]
    mentions: Mentions
    links: Links

    @classmethod
    def of(cls, mentions: Mentions, authority: Authority, settings: Settings, progress: Progress) -> "Pool":
        entries = authority.entries
        if not entries:
            raise NamefoldError(f"{authority.sheet.source.name} holds no names. Choose another list.")
        texts = [*map(mentions.spellings.__getitem__, mentions.spelling.tolist()), *(e.name for e in entries)]
        pooled = Mentions.of(texts, np.r_[mentions.year, np.full(len(entries), UNKNOWN_YEAR)])
        names = parse_names(pooled, settings, share(progress, 0, 0.4))
        return cls(entries, pooled, find_links(names, settings.costs, share(progress, 0.4, 1)))

    @property
    def size(self) -> int:
        """How many of the mentions are the catalogue's."""
        return len(self.mentions) - len(self.entries)

    @cached_property
    def _entry_forms(self) -> Ints:
        return np.take(self.links.names.form, self.mentions.spelling[self.size :])

    def costs(self, spelling: Ints, entry: Ints) -> Floats:
        """Between each spelling and each entry. The very same text is cheapest of all."""
        names = self.links.names
        ours, theirs = names.form[spelling], self._entry_forms[entry]
        cost, differ = np.zeros(len(ours)), ours != theirs
        cost[differ] = score_pairs(names, self.links.scorer, ours[differ], theirs[differ])[2]
        return np.where(spelling == self.mentions.spelling[self.size + entry], -1, cost.clip(max=_FAR))

    def entries_linked(self, spelling: Ints, limit: float) -> tuple[Ints, Ints]:
        """Positions in `spelling`, each with an entry that has its form or a link to it this cheap."""
        links, listed = self.links, self._entry_forms
        close = links.cost <= limit
        a, b = links.a[close], links.b[close]
        ours, theirs = np.r_[a, b, listed], np.r_[b, a, listed]
        wanted = np.isin(theirs, listed)
        link, entry = _pairs(theirs[wanted], listed)
        position, pair = _pairs(links.names.form[spelling], ours[wanted][link])
        return position, entry[pair]


@dataclass(frozen=True, eq=False)
class Matching:
    """For each mention: its entry, whether that is sure, whether several fit, and its suggested group.

    The list improves on the suggestions: mentions of one entry go together, and those of two go apart.
    """

    pool: Pool
    entry: Ints
    sure: Bools
    tied: Bools
    suggested: Ints

    def of_groups(self, group: Ints) -> dict[int, Match]:
        matched = self.entry != NO_ENTRY
        groups, entries = commonest(group[matched], self.entry[matched])
        count = int(group.max()) + 1
        rivals = np.bincount(count_pairs(group[matched], self.entry[matched])[0], minlength=count)
        # An entry that two groups claim, such as a father's and his son's, can be right for only one.
        sure = (rivals[groups] == 1) & (np.bincount(entries)[entries] == 1)
        sure &= np.bincount(group[self.sure], minlength=count)[groups] > 0
        matches = dict.fromkeys(group[self.tied].tolist(), Match(None, sure=False))
        for g, entry, is_sure in zip(groups.tolist(), entries.tolist(), sure.tolist(), strict=True):
            matches[g] = Match(self.pool.entries[entry], is_sure)
        return matches

    def candidates(self, mentions: Ints) -> list[Entry]:
        """The entries to offer for a group, likeliest first."""
        counts = np.bincount(self.pool.mentions.spelling[mentions])
        linked = self.pool.entries_linked(np.flatnonzero(counts), np.inf)[1]
        entries = np.setdiff1d(np.r_[linked, self.entry[mentions]], [NO_ENTRY])
        order = np.argsort(self.pool.costs(np.full(len(entries), counts.argmax()), entries), kind="stable")
        return [self.pool.entries[entry] for entry in entries[order][:_MOST_CANDIDATES]]


def match_authority(pool: Pool, suggested: Ints, strictness: int, progress: Progress) -> Matching:
    found = suggest_groups(pool.mentions, pool.links, strictness, False, share(progress, 0, 0.5))
    progress("Matching the authority list", 0.5)
    size = pool.size
    # A case is one spelling within one group of the pool.
    cases, case_of = np.unique(pack(found.group[:size], pool.mentions.spelling[:size]), return_inverse=True)
    group, spelling = unpack(cases)
    grouped = pack(*_pairs(group, found.group[size:]))
    pairs = np.union1d(grouped, pack(*pool.entries_linked(spelling, cost_limit(strictness))))
    case, option = unpack(pairs)
    cost = pool.costs(spelling[case], option)
    fitting = np.isin(pairs, grouped) | (cost < _TIE)

    best, least = np.full(len(cases), NO_ENTRY), np.full(len(cases), np.inf)
    first = np.flatnonzero(fitting)[cheapest(case[fitting], cost[fitting])]
    best[case[first]], least[case[first]] = option[first], cost[first]
    rival = np.full(len(cases), np.inf)
    np.minimum.at(rival, case[option != best[case]], cost[option != best[case]])
    entry, least, rival = best[case_of], least[case_of], rival[case_of]
    tied = np.isfinite(rival) & np.where(entry == NO_ENTRY, found.open[:size], rival < least + _TIE)
    entry[tied] = NO_ENTRY
    confident = np.minimum(found.confidence[:size], found.confidence[size + entry]) >= _SURE_CONFIDENCE
    sure = (entry != NO_ENTRY) & ((least < _TIE) | confident) & (rival >= least + _CLEAR_LEAD)

    # A mention with no entry of its own follows the others of its suggested group.
    count = int(suggested.max()) + 1
    matched = entry != NO_ENTRY
    label = np.arange(count)
    groups, entries_of_groups = commonest(suggested[matched], entry[matched])
    label[groups] = count + entries_of_groups
    return Matching(pool, entry, sure, tied, dense(np.where(matched, count + entry, label[suggested])))


def _pairs(keys: Ints, others: Ints) -> tuple[Ints, Ints]:
    """Every (i, j) with keys[i] == others[j]."""
    order = np.argsort(others, kind="stable")
    mine, theirs = join(keys, others[order])
    return mine, order[theirs]
