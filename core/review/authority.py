"""Authority lists. Their names are grouped together with the catalogue's, by the same engine."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from namefold.core.arrays import Bools, Ints
from namefold.core.errors import NamefoldError
from namefold.core.matching.evidence import links_leaving, pair_cost
from namefold.core.matching.grouping import suggest_groups
from namefold.core.matching.links import Links, find_links
from namefold.core.matching.settings import Settings
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.names.parsing import parse_names
from namefold.core.progress import Progress, share
from namefold.core.review.runs import commonest, count_pairs, dense, run_starts
from namefold.core.sheets.sheet import Sheet

NO_ENTRY = -1
_SURE_CONFIDENCE = 0.8
_MOST_CANDIDATES = 8
_TIE = 1e-6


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
    def _entries_of_form(self) -> dict[int, list[int]]:
        return _positions(self.links.names.form[self.mentions.spelling[self.size :]])

    def ranked(self, spelling: int, entries: list[int]) -> list[tuple[float, int]]:
        """Entries by their cost from a spelling. The very same text comes before all others."""
        others = self.mentions.spelling[self.size :][entries].tolist()
        costs = (-1.0 if other == spelling else pair_cost(self.links, spelling, other) for other in others)
        return sorted(zip(costs, entries, strict=True))

    def entries_near(self, spellings: list[int]) -> list[int]:
        near = [*spellings, *(link.b for link in links_leaving(self.links, spellings))]
        forms = set(self.links.names.form[near].tolist())
        return [entry for form in forms for entry in self._entries_of_form.get(form, ())]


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
        entries = {*self.entry[mentions].tolist(), *self.pool.entries_near(np.flatnonzero(counts).tolist())}
        ranked = self.pool.ranked(int(counts.argmax()), sorted(entries - {NO_ENTRY}))
        return [self.pool.entries[entry] for _, entry in ranked[:_MOST_CANDIDATES]]


def match_authority(pool: Pool, suggested: Ints, strictness: int, progress: Progress) -> Matching:
    found = suggest_groups(pool.mentions, pool.links, strictness, False, share(progress, 0, 0.5))
    size = pool.size
    group, spelling = found.group[:size], pool.mentions.spelling[:size]
    entries_in = _positions(found.group[size:])

    entry = np.full(size, NO_ENTRY)
    sure, tied = np.zeros((2, size), bool)
    concerned = np.flatnonzero(np.isin(group, found.group[size:]) | found.open[:size])
    key = group[concerned].astype(np.int64) << 32 | spelling[concerned]
    order = np.argsort(key, kind="stable")
    runs = np.split(concerned[order], run_starts(key[order])[1:]) if len(order) else []
    for done, run in enumerate(runs):
        if done % 200 == 0:
            progress("Matching the authority list", 0.5 + 0.5 * done / len(runs))
        own, entries = int(spelling[run[0]]), entries_in.get(group[run[0]], [])
        if not entries:
            tied[run] = bool(pool.entries_near([own]))
            continue
        (cost, best), *others = pool.ranked(own, entries)
        if others and not others[0][0] - cost > _TIE:
            tied[run] = True
        else:
            confidence = min(found.confidence[run].min(), found.confidence[size + best])
            entry[run], sure[run] = best, cost < _TIE or (not others and confidence >= _SURE_CONFIDENCE)

    # A mention with no entry of its own follows the others of its suggested group.
    count = int(suggested.max()) + 1
    matched = entry != NO_ENTRY
    label = np.arange(count)
    groups, entries_of_groups = commonest(suggested[matched], entry[matched])
    label[groups] = count + entries_of_groups
    return Matching(pool, entry, sure, tied, dense(np.where(matched, count + entry, label[suggested])))


def _positions(keys: Ints) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for position, key in enumerate(keys.tolist()):
        found.setdefault(key, []).append(position)
    return found
