"""Which groups to list, in what order, and how far the review has got."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, share, silent
from namefold.core.names.settings import ParseSettings
from namefold.core.names.styles import surname_keys
from namefold.core.review.folds import vouched
from namefold.core.review.groups import Groups, Status
from namefold.core.review.rulings import Seen
from namefold.core.review.state import State

_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u064b-\u065f]")  # With Hebrew and Arabic vowel marks.
_KEYS_AT_ONCE = 2000


class Show(Enum):
    TO_REVIEW = auto()
    ALL = auto()
    SAME = auto()
    DIFFERENT = auto()
    UNSURE = auto()
    IN_BULK = auto()
    NOT_A_NAME = auto()
    NAMESAKES = auto()
    OPEN = auto()
    NOTED = auto()
    UNMATCHED = auto()


def chosen(state: State, show: Show) -> Bools:
    groups = state.groups
    everything = np.arange(len(groups))
    match show:
        case Show.ALL:
            return everything >= 0
        case Show.IN_BULK:
            return chosen(state, Show.SAME) & np.not_equal(vouched_for(state), Seen.SINGLY)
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


def vouched_for(state: State) -> Ints:
    """For each group, the least closely that the user has looked at any of its mentions, as a `Seen`."""
    groups, seen = state.groups, vouched(state, slice(None))
    least = np.full(len(groups), Seen.SINGLY)
    for level in (Seen.IN_BULK, Seen.NEVER):
        least[groups.of_mention[seen == level]] = level
    return least


def rows_at_risk(groups: Groups) -> Floats:
    """How many of each group's rows are expected not to belong in it."""
    return np.bincount(groups.of_mention, 1 - groups.chance, len(groups)).astype(np.float64)


def flagged(groups: Groups) -> Bools:
    """The groups that are never accepted in bulk: perhaps two people, or with a doubtful authority match."""
    found = groups.namesakes.copy()
    found[[group for group, match in groups.matches.items() if not match.sure]] = True
    return found


def confident_but_flagged(groups: Groups, confidence: float) -> int:
    confident = np.round(groups.confidence * 100) >= round(confidence * 100)
    return int((confident & (groups.status == Status.TO_REVIEW) & flagged(groups)).sum())


def _plain(text: str) -> str:
    return (
        text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    )


class _Alphabet:
    """Orders groups by a key of their standard names. The spellings are ranked once."""

    def __init__(self, keys: list[str], keys_of: Callable[[Sequence[str]], list[str]]) -> None:
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._in_order, self._rank = [keys[index] for index in order], np.argsort(order)
        self._keys_of, self._given = keys_of, dict[str, str]()

    def of(self, groups: Groups) -> Floats:
        key = self._rank[groups.best_spelling].astype(float)
        new = list(set(groups.given_names.values()) - self._given.keys())
        self._given.update(zip(new, self._keys_of(new) if new else (), strict=True))
        given = sorted((self._given[name], group) for group, name in groups.given_names.items())
        for position, (name, group) in enumerate(given):
            key[group] = bisect_left(self._in_order, name) - 1 + (position + 1) / (len(given) + 1)
        return key


class Finder:
    """Searches and alphabetises the groups of one catalogue, whatever the case and accents."""

    def __init__(self, spellings: list[str]) -> None:
        self.spellings = spellings
        self._surnames: dict[ParseSettings, _Alphabet] = {}

    @cached_property
    def _plain(self) -> list[str]:
        return list(map(_plain, self.spellings))

    @cached_property
    def _alphabet(self) -> _Alphabet:
        return _Alphabet(self._plain, lambda names: list(map(_plain, names)))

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
        return self._alphabet.of(groups)

    def knows_surnames(self, state: State) -> bool:
        """If not, `by_surname` has first to read every spelling."""
        return state.inputs.settings.parsing in self._surnames

    def by_surname(self, state: State, progress: Progress = silent) -> Floats:
        """A key for each group that sorts by surname, and then by forename."""
        asked = state.inputs.settings.parsing
        if asked not in self._surnames:
            settings = state.stages.names(share(progress, 0, 0)).settings
            keys: list[str] = []
            for start in range(0, len(self.spellings), _KEYS_AT_ONCE):
                progress("Sorting by surname", start / len(self.spellings))
                keys += surname_keys(self.spellings[start : start + _KEYS_AT_ONCE], settings)
            self._surnames[asked] = _Alphabet(keys, lambda names: surname_keys(names, settings))
        return self._surnames[asked].of(state.groups)


@dataclass(frozen=True)
class ReviewTally:
    """Of the groups that call for a decision, and of their rows, how many have one."""

    groups_done: int
    groups: int
    rows_done: int
    rows: int

    @classmethod
    def of(cls, groups: Groups) -> "ReviewTally":
        counted = groups.status != Status.ALONE
        done = (groups.status == Status.SAME) | (groups.status == Status.DIFFERENT)
        return cls(
            int(done.sum()), int(counted.sum()), int(groups.size[done].sum()), int(groups.size[counted].sum())
        )
