"""A column of evidence, read so that two mentions, or two people, can be compared by it.

A comparison gives a level: SAME, then ever less alike, down to the trait's `unlike`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz.distance import OSA

from namefold.core.base.array_steps import distinct, numbered, pack, spread
from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.who.dates import WHOLE, read_dates
from namefold.core.matching.who.profiles import BLANK, Profiles
from namefold.core.matching.who.texts import Texts
from namefold.core.mentions.evidence import EvidenceColumn
from namefold.core.mentions.evidence_kinds import DATED_KINDS, guess_kind
from namefold.core.names.folding import fold_all
from namefold.core.names.mentions import UNKNOWN_YEAR

SAME, MISSPELLED = 0, 1
GAPS = np.array([0, 1, 3, 6, 12, 20, 30, 45, 60])
"""Dates that are neither the same nor misspelled have a level for each gap in years, and one beyond."""
FIRST_GAP = 2
YEAR_ZERO = 10_000
"""Added to a year where it serves as a value or an index, since years BC are negative."""
_LEVEL_OF_GAP = (FIRST_GAP + np.searchsorted(GAPS, np.arange(GAPS[-1] + 2))).astype(np.int8)
_NO_VALUES = frozenset(("unknown", "n a", "na", "nan", "none", "null", "not known", "not stated", "unk"))
_WORD = re.compile(r"[^\W_]+")
_SEVERAL = re.compile(r"\s*[;|]\s*")
_MOST_WORDS = 20
# In a short table, that few people were seen with a value is no sign that it is common: so many are added.
_UNSEEN = {"place": 10, "person": 30, "partners": 30, "text": 30}
_UNSEEN_OTHERWISE, _UNSEEN_FOR_DAYS = 5, 1000


@dataclass(frozen=True, eq=False)
class Trait:
    """`held` has each mention's values, and `cell` is equal for mentions that hold the same.

    `keys` are the values as they are compared, and `shown` as they are quoted. `year` has one entry a value,
    for dates alone, and counts from YEAR_ZERO. Besides a column's kinds, `kind` may be "year" or "partners".
    """

    name: str
    kind: str
    cell: Ints
    held: Profiles
    keys: list[str]
    shown: list[str]
    year: Ints | None = None

    @property
    def unlike(self) -> int:
        return FIRST_GAP + len(GAPS) if self.year is not None else 3

    @property
    def lifelong(self) -> bool:
        """Whether one person has one value, which their kin and colleagues do not share."""
        return self.kind in ("birth", "death")

    @cached_property
    def several(self) -> bool:
        """Whether a mention can hold several values."""
        return bool(self.held.sizes.max(initial=0) > 1)

    @cached_property
    def to_the_day(self) -> bool:
        """Whether it holds dates, and most of them are whole."""
        return self.kind in DATED_KINDS and bool(np.mean(self._texts.length[self.held.value] == WHOLE) > 0.5)

    @cached_property
    def _texts(self) -> Texts:
        return Texts(self.keys)

    @cached_property
    def _ends(self) -> tuple[Ints, Ints]:
        first = numbered(key.partition(" ")[0] for key in self.keys)[0]
        return first, numbered(key.rpartition(" ")[2] for key in self.keys)[0]

    def levels(self, a: Ints, b: Ints) -> Ints:
        """How alike these pairs of values are. Neither may be blank."""
        if self.kind == "year":
            return gap_levels(a - b)
        level = np.full(len(a), self.unlike, np.int8)
        if self.kind not in ("partners", "text"):
            texts = self._texts
            length = np.minimum(texts.length[a], texts.length[b])
            if self.year is not None:
                level = gap_levels(self.year[a] - self.year[b])
                level[(level == FIRST_GAP) & (length < WHOLE)] = MISSPELLED
                slips = 1 * (length == WHOLE)
            else:
                first, last = self._ends
                level[(first[a] == first[b]) | (last[a] == last[b])] = self.unlike - 1
                slips = np.minimum(length // 4, 2)
            near = np.flatnonzero((slips > 0) & (a != b) & texts.letters_apart(a, b, 3))
            level[near[texts.scores(a[near], b[near], OSA.distance)[0] <= slips[near]]] = MISSPELLED
        level[a == b] = SAME
        return level

    def frequencies(self, person: Floats) -> Floats:
        """The share of people who have each value, where a mention counts as this much of a person."""
        held = np.bincount(self.held.value, person[self.held.keys >> 32], len(self.keys))
        unseen = np.full(len(held), _UNSEEN.get(self.kind, _UNSEEN_OTHERWISE))
        if self.year is not None and self.kind != "year":
            # A year alone stands for any of its days.
            whole = self._texts.length == WHOLE
            held = np.where(whole, held, np.bincount(self.year, held)[self.year])
            unseen[whole] = _UNSEEN_FOR_DAYS
        everyone = round(float(person @ self.held.rows), 3)
        frequency: Floats = ((np.round(held, 3) + 0.1) / (everyone + unseen)).astype(np.float32)
        return frequency


def gap_levels(gap: Ints) -> Ints:
    level: Ints = _LEVEL_OF_GAP[np.minimum(abs(gap), GAPS[-1] + 1)]
    return level


def year_trait(year: Ints) -> Trait:
    """The rows' own years: when someone was active. A value is the year plus YEAR_ZERO."""
    value = np.where(year == UNKNOWN_YEAR, BLANK, year + YEAR_ZERO)
    keys = [""] * (value.max(initial=0) + 1)
    return Trait("Year", "year", value, Profiles.of_values(value), keys, keys, np.arange(len(keys)))


def read_trait(column: EvidenceColumn) -> Trait:
    kind = column.kind or guess_kind(column.name, column.values)
    if kind == "text":
        words = [[w for w in _WORD.findall(text) if len(w) > 2] for text in _folded(column.values, 1000)]
        return _of_sets(column, kind, [[(word, word) for word in each[:_MOST_WORDS]] for each in words])
    if kind in DATED_KINDS:
        return _of_dates(column, kind)
    if 50 * sum(";" in text or "|" in text for text in column.values) > len(column.values):
        pieces = [_SEVERAL.split(text.strip())[:_MOST_WORDS] for text in column.values]
        keys = iter(_keys([piece for each in pieces for piece in each], kind))
        return _of_sets(column, kind, [[(next(keys), piece) for piece in each] for each in pieces])
    number, keys_in_use = numbered(_keys(column.values, kind), "")
    return _of_values(column, kind, number, keys_in_use)


def _folded(texts: Sequence[str], longest: int) -> list[str]:
    return fold_all([text[:longest] for text in texts])


def _keys(texts: Sequence[str], kind: str) -> list[str]:
    words = map(_WORD.findall, _folded(texts, 200))
    # "Vere, Thomas" is "Thomas Vere".
    keys = map(" ".join, map(sorted, words) if kind == "person" else words)
    return ["" if key in _NO_VALUES else key for key in keys]


def _of_dates(column: EvidenceColumn, kind: str) -> Trait:
    dates, years = read_dates(column.values)
    number, keys = numbered(dates, "")
    year = np.zeros(len(keys), np.int32)
    year[number] = years + YEAR_ZERO
    return _of_values(column, kind, number, keys, year)


def _of_values(
    column: EvidenceColumn, kind: str, number: Ints, keys: list[str], year: Ints | None = None
) -> Trait:
    """`number` says which of `keys` each of the column's values has."""
    rows = np.bincount(column.value, minlength=len(number))
    usual = np.zeros(len(keys), np.int64)
    order = np.argsort(rows, kind="stable")
    usual[number[order]] = order
    cell = number[column.value].astype(np.int32)
    shown = [column.values[at] for at in usual.tolist()]
    return Trait(column.name, kind, cell, Profiles.of_values(cell), keys, shown, year)


def _of_sets(column: EvidenceColumn, kind: str, sets: list[list[tuple[str, str]]]) -> Trait:
    """`sets` has the keys in each of the column's values, each with its text."""
    shown = {"": ""} | {key: text for each in sets for key, text in each if key}
    number, keys = numbered((key for each in sets for key, _ in each), "")
    size = np.fromiter(map(len, sets), np.int64, len(sets))
    mention, at = spread((np.cumsum(size) - size)[column.value], size[column.value])
    held = Profiles.of_sets(distinct(pack(mention, number[at])[number[at] != BLANK]), len(column.value))
    return Trait(column.name, kind, column.value, held, keys, [shown[key] for key in keys])
