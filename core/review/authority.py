"""Authority lists. Their names are linked together with the catalogue's, by the same engine."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from namefold.core.base.array_steps import commonest, count_pairs
from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, one_step, share
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import Links, chance_needed, find_links
from namefold.core.matching.spelling.prior import unshifted
from namefold.core.matching.who.listed import NO_ENTRY, SHORTLISTED, match_entries
from namefold.core.mentions.evidence import Evidence
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.names.parsing import parse_names
from namefold.core.sheets.sheet import Sheet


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
    def _rows(self) -> dict[Entry, tuple[str, ...]]:
        """Each entry, in order, with its row. Rows that share a name and an id are one entry."""
        rows: dict[Entry, tuple[str, ...]] = {}
        for row in sorted(zip(*self.sheet.columns, strict=True)):
            key = "" if self.id_column is None else row[self.id_column]
            rows.setdefault(Entry(row[self.name_column].strip(), key.strip()), row)
        return {entry: rows[entry] for entry in sorted(rows) if entry.name}

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self._rows)

    @property
    def other_columns(self) -> dict[str, list[str]]:
        """By header, with a cell an entry."""
        return {
            self.sheet.column_name(column): [row[column] for row in self._rows.values()]
            for column in range(len(self.sheet.columns))
            if column not in (self.name_column, self.id_column)
        }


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

    authority: Authority
    mentions: Mentions
    links: Links

    @classmethod
    def of(cls, mentions: Mentions, authority: Authority, settings: Settings, progress: Progress) -> "Pool":
        entries = authority.entries
        if not entries:
            raise NamefoldError(f"{authority.sheet.source.name} holds no names. Choose another list.")
        texts = [*map(mentions.spellings.__getitem__, mentions.spelling.tolist()), *(e.name for e in entries)]
        pooled = Mentions.of(texts, np.r_[mentions.year, np.full(len(entries), UNKNOWN_YEAR)])
        names = parse_names(pooled, settings.parsing, share(progress, 0, 0.4), unshifted())
        return cls(authority, pooled, find_links(names, settings.costs, share(progress, 0.4, 1)))


@dataclass(frozen=True, eq=False)
class AuthorityMatches:
    """The arrays are those of `Listed`, and index `entries`.

    The list improves on the suggestions: mentions of one entry go together, and those of two go apart.
    """

    entries: list[Entry]
    entry: Ints
    sure: Bools
    tied: Bools
    suggested: Ints
    shortlist: Ints
    shortlists: Ints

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
            matches[g] = Match(self.entries[entry], is_sure)
        return matches

    def candidates(self, mentions: Ints) -> list[Entry]:
        """The entries to offer for a group, likeliest first."""
        found = np.r_[
            _commonest_first(self.entry[mentions]),
            *self.shortlists[_commonest_first(self.shortlist[mentions])],
        ]
        return [self.entries[entry] for entry in dict.fromkeys(found.tolist()) if entry != NO_ENTRY][
            :SHORTLISTED
        ]


def match_authority(
    pool: Pool, suggested: Ints, strictness: int, progress: Progress, evidence: Evidence | None = None
) -> AuthorityMatches:
    with one_step(progress, "Matching the authority list", 0):
        columns, needed = pool.authority.other_columns, chance_needed(strictness)
        listed = match_entries(pool.mentions, pool.links, columns, suggested, evidence or Evidence(), needed)
    return AuthorityMatches(pool.authority.entries, **vars(listed))


def _commonest_first(values: Ints) -> Ints:
    found, counts = np.unique(values, return_counts=True)
    return found[np.argsort(-counts, kind="stable")[:SHORTLISTED]]
