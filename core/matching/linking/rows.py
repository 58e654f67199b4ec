"""What the names of two files say, as numbers that are quick to compare."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import numbered
from namefold.core.base.arrays import Bools, Ints
from namefold.core.dates.years import read_years
from namefold.core.matching.letters.index import hashes, mixed
from namefold.core.matching.spelling.profiles import Profiles
from namefold.core.mentions.evidence import Evidence, EvidenceColumn
from namefold.core.mentions.evidence_kinds import DATED_KINDS
from namefold.core.names.folding import fold_all
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions

_WORD = re.compile(r"[^\W_]+")
_LONGEST = 100
_YEAR_ZERO = 10_000
"""Keeps years before Christ positive, since 0 is a blank."""


@dataclass(frozen=True, eq=False)
class PairedColumn:
    """`value` has an entry a mention, and indexes `texts`. So has `year`, for dates. In both, 0 is blank."""

    name: str
    value: Ints
    texts: list[str]
    year: Ints | None = None
    is_birth: bool = False

    @classmethod
    def of(cls, column: EvidenceColumn) -> "PairedColumn":
        folded = fold_all([text[:_LONGEST] for text in column.values])
        number, texts = numbered((" ".join(sorted(_WORD.findall(text))) for text in folded), "")
        if column.kind not in DATED_KINDS:
            return cls(column.name, number[column.value], texts)
        year = read_years(column.values)[0].astype(np.int64)
        year = np.where(year == UNKNOWN_YEAR, 0, year + _YEAR_ZERO)
        number, texts = numbered(folded, "")
        if not year.any():
            return cls(column.name, number[column.value], texts)
        return cls(column.name, number[column.value], texts, year[column.value], column.kind == "birth")


class TwoFiles:
    """The arrays have an entry a mention. A thing's whole name stands for its surname."""

    def __init__(self, profiles: Profiles, mentions: Mentions, evidence: Evidence) -> None:
        assert evidence.second is not None and evidence.census is not None
        self.profiles, self.second, self._mentions = profiles, evidence.second, mentions
        self.one_to_one = bool((evidence.census >= 0).all())
        self.household = evidence.record
        self.year = np.where(mentions.year == UNKNOWN_YEAR, 0, mentions.year.astype(np.int64) + _YEAR_ZERO)
        self.form = form = profiles.names.form[mentions.spelling]
        self.named: Bools = profiles.linkable[form]
        self.sizes = [int(np.count_nonzero(self.named & (self.second == side))) for side in (False, True)]
        middle, at = np.zeros(profiles.form_count, np.int64), profiles.is_given & (profiles.place == 1)
        middle[profiles.form[at]] = profiles.word[at]
        self.last, self.first, self.middle = profiles.last[form], profiles.first[form], middle[form]
        self.columns = [
            column
            for column in map(PairedColumn.of, evidence.columns)
            if column.value[self.second].any() and column.value[~self.second].any()
        ]

    def __len__(self) -> int:
        return len(self.form)

    @cached_property
    def family(self) -> Ints:
        """For each word, a number that its cheap respellings share; 0 for no word."""
        return np.where(self.profiles.lexicon.length > 0, self.profiles.family + 1, 0)

    @cached_property
    def meant(self) -> Ints:
        """The same, but that a forename goes by the name that it stands for."""
        profiles = self.profiles
        gist = np.unique(np.where(profiles.is_forename, profiles.gist, profiles.family), return_inverse=True)
        return np.where(profiles.lexicon.length > 0, gist[1] + 1, 0)

    @cached_property
    def initial(self) -> Ints:
        """For each word; 0 for no word."""
        return np.array([ord(word[:1] or "\0") for word in self.profiles.lexicon.fine.tolist()])

    def strangers(self, count: int) -> tuple[Ints, Ints]:
        """Pairs across the files, drawn as if at random, but the same in any order of the rows."""
        token = hashes(self._mentions.spellings)[self._mentions.spelling]
        for column in self.columns:
            token = mixed(token) + hashes(column.texts)[column.value]
        order, draw = np.argsort(token, kind="stable"), np.random.default_rng(0)
        a, b = (order[self.second[order] == side] for side in (False, True))
        if len(a) * len(b) <= count:
            return np.repeat(a, len(b)), np.tile(b, len(a))
        return a[draw.integers(len(a), size=count)], b[draw.integers(len(b), size=count)]
