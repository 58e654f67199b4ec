"""The matches between a field's mentions and the entries of its authority list."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from namefold.core.authority.choosing import NO_ENTRY, SHORTLISTED, choose_entries
from namefold.core.authority.entries import Entry
from namefold.core.authority.failing import likely_cause
from namefold.core.authority.pooling import Pool
from namefold.core.base.array_steps import commonest, count_pairs, distinct
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, one_step
from namefold.core.matching.assigning import CLEAR_SHARE
from namefold.core.matching.judge import Judge
from namefold.core.matching.spelling.links import chance_needed


class Match(NamedTuple):
    """`entry` is None where the user said that there is none, or where several fit about equally.

    `chance` is None for what the user has `decided`, and for the matches of a release that stored none.
    """

    entry: Entry | None
    sure: bool
    chance: float | None = None
    decided: bool = False

    @property
    def gives_its_name(self) -> bool:
        """A doubtful match does not, unless an earlier release made it and showed that name."""
        return self.entry is not None and (self.sure or self.chance is None)

    @property
    def id(self) -> str:
        """As exported: a doubtful match has none."""
        return self.entry.given_id if self.entry and self.sure else ""


class Offered(NamedTuple):
    """An entry that a group may be. `about` tells it from its namesakes."""

    entry: Entry
    chance: float | None
    about: str


@dataclass(frozen=True, eq=False)
class AuthorityMatches:
    """`entries` are those that are matched or offered, each with its line of `about`.

    For each mention there is its entry or NO_ENTRY, whether that is sure, whether it is `tied` between
    doubtful ones, its suggested group, and its row of `shortlists` and `chances`. The list improves on the
    suggestions: mentions of one entry go together, and those of two go apart. Format 2 stored no `chances`
    and no `about`. `failure` says why nothing matched, if so.
    """

    entries: list[Entry]
    entry: Ints
    sure: Bools
    tied: Bools
    suggested: Ints
    shortlist: Ints
    shortlists: Ints
    chances: Floats | None = None
    about: list[str] | None = None
    failure: str = ""

    def of_groups(self, group: Ints) -> dict[int, Match]:
        matched = self.entry != NO_ENTRY
        groups, entries = commonest(group[matched], self.entry[matched])
        count = int(group.max()) + 1
        rivals = np.bincount(count_pairs(group[matched], self.entry[matched])[0], minlength=count)
        # An entry that two groups claim, such as a father's and his son's, can be right for only one.
        claims = rivals[groups] * np.bincount(entries)[entries]
        sure = (claims == 1) & (np.bincount(group[self.sure], minlength=count)[groups] > 0)
        tied, rows = commonest(group[self.tied], self.shortlist[self.tied])
        matches = dict(zip(tied.tolist(), self._doubtful(rows), strict=True))
        chances = (
            [None] * len(groups)
            if self.chances is None
            else (self.chance_of_entry[entries] / claims).tolist()
        )
        for g, entry, is_sure, chance in zip(
            groups.tolist(), entries.tolist(), sure.tolist(), chances, strict=True
        ):
            matches[g] = Match(self.entries[entry], is_sure, chance)
        return matches

    def candidates(self, mentions: Ints, match: Match | None) -> list[Offered]:
        """The entries to offer for a group: its doubtful `match`, and then the likeliest."""
        rows, counts = np.unique(self.shortlist[mentions], return_counts=True)
        order = np.argsort(-counts, kind="stable")[:SHORTLISTED]
        listed = self.shortlists[rows[order]].ravel().tolist()
        found = dict.fromkeys([*distinct(self.entry[mentions]).tolist(), *listed], 0.0)
        if self.chances is not None:
            shares = self.chances[rows[order]] * (counts[order] / len(mentions))[:, None]
            for entry, share in zip(listed, shares.ravel().tolist(), strict=True):
                found[entry] += share
        offered = [
            Offered(
                self.entries[entry],
                None if self.chances is None else found[entry],
                self.about[entry] if self.about else "",
            )
            for entry in sorted(found, key=lambda each: -found[each])
            if entry != NO_ENTRY
        ]
        if match is None:
            return offered[:SHORTLISTED]
        own = [each._replace(chance=match.chance) for each in offered if each.entry == match.entry]
        return [*own * (not match.sure), *(each for each in offered if each.entry != match.entry)][
            :SHORTLISTED
        ]

    def about_entry(self, entry: Entry) -> str:
        return self._about.get(entry, "")

    @cached_property
    def _about(self) -> dict[Entry, str]:
        return dict(zip(self.entries, self.about or (), strict=False))

    @cached_property
    def chance_of_entry(self) -> Floats:
        """The chance of the rows that were given each entry."""
        assert self.chances is not None
        found, matched = np.zeros(len(self.entries)), self.entry != NO_ENTRY
        found[self.entry[matched]] = self.chances[self.shortlist[matched], 0]
        return found

    def _doubtful(self, rows: Ints) -> list[Match]:
        if self.chances is None:
            return [Match(None, sure=False)] * len(rows)
        best = self.chances[rows, 0]
        clear = best >= CLEAR_SHARE * self.chances[rows].sum(axis=1)
        return [
            Match(self.entries[entry] if is_clear else None, False, chance)
            for entry, is_clear, chance in zip(
                self.shortlists[rows, 0].tolist(), clear.tolist(), best.tolist(), strict=True
            )
        ]


def match_authority(
    pool: Pool, judge: Judge, suggested: Ints, strictness: int, progress: Progress
) -> AuthorityMatches:
    with one_step(progress, "Matching the authority list", 0):
        chosen = choose_entries(pool, judge, suggested, chance_needed(strictness))
        used = distinct(np.r_[NO_ENTRY, chosen.shortlists.ravel()])
        entry, shortlists = (
            (np.searchsorted(used, each) - 1).astype(np.int32) for each in (chosen.entry, chosen.shortlists)
        )
        listed, sure = pool.entries[used[1:]], entry != NO_ENTRY
        return AuthorityMatches(
            pool.authority.entries(listed), entry, sure, chosen.doubtful, chosen.suggested,
            chosen.shortlist, shortlists, chosen.chances, pool.authority.details(listed),
            "" if sure.any() else likely_cause(pool, doubts=bool(chosen.doubtful.any())),
        )  # fmt: skip
