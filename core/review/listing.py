"""Which groups to list, in what order, and how far the review has got."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.review.groups import Groups, Status

_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u064b-\u065f]")  # With Hebrew and Arabic vowel marks.


class Show(Enum):
    TO_REVIEW = auto()
    ALL = auto()
    SAME = auto()
    DIFFERENT = auto()
    UNSURE = auto()
    NAMESAKES = auto()
    OPEN = auto()
    NOTED = auto()
    UNMATCHED = auto()


def chosen(groups: Groups, show: Show) -> Bools:
    everything = np.arange(len(groups))
    match show:
        case Show.ALL:
            return everything >= 0
        case Show.NAMESAKES:
            return groups.namesakes.copy()
        case Show.OPEN:
            return groups.open.copy()
        case Show.NOTED:
            return np.isin(everything, list(groups.notes))
        case Show.UNMATCHED:
            return ~np.isin(
                everything, [g for g, match in groups.matches.items() if match.entry and match.sure]
            )
    return np.equal(groups.status, Status[show.name])


def _plain(text: str) -> str:
    return (
        text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    )


class Finder:
    """Searches and alphabetises the groups of one catalogue, whatever the case and accents."""

    def __init__(self, spellings: list[str]) -> None:
        self.spellings = spellings

    @cached_property
    def _plain(self) -> list[str]:
        return list(map(_plain, self.spellings))

    @cached_property
    def _alphabet(self) -> tuple[list[str], Ints]:
        order = sorted(range(len(self.spellings)), key=self._plain.__getitem__)
        return [self._plain[index] for index in order], np.argsort(order)

    def search(self, groups: Groups, query: str) -> Bools:
        """The groups with every word of the query in one spelling, name or note; or with that id."""
        words = _plain(query).split()
        hits: range | list[int] = range(len(self.spellings))
        plain = self._plain
        for word in words:
            hits = [index for index in hits if word in plain[index]]
        hit = np.zeros(len(plain), bool)
        hit[hits] = True
        found = np.bincount(groups.of_mention[hit[groups.mentions.spelling]], minlength=len(groups)) > 0
        for group, text in (*groups.given_names.items(), *groups.notes.items()):
            found[group] |= all(word in _plain(text) for word in words)
        if query.strip().isdecimal() and len(query) < 12:
            found |= groups.id == int(query)
        return found

    def alphabetical(self, groups: Groups) -> Floats:
        """A key for each group that sorts as its standard name does."""
        in_order, rank = self._alphabet
        key = rank[groups.best_spelling].astype(float)
        given = sorted((_plain(name), group) for group, name in groups.given_names.items())
        for position, (name, group) in enumerate(given):
            key[group] = bisect_left(in_order, name) - 1 + (position + 1) / (len(given) + 1)
        return key


@dataclass(frozen=True)
class Tally:
    """Of the groups that call for a decision, and of their rows, how many have one."""

    groups_done: int
    groups: int
    rows_done: int
    rows: int

    @classmethod
    def of(cls, groups: Groups) -> "Tally":
        counted = groups.status != Status.ALONE
        done = (groups.status == Status.SAME) | (groups.status == Status.DIFFERENT)
        return cls(
            int(done.sum()), int(counted.sum()), int(groups.size[done].sum()), int(groups.size[counted].sum())
        )
