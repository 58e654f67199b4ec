"""Standard names: how each spelling is written as one, and telling apart groups that would share one."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import commonest, numbered, pack, run_starts
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.dates.years import year_span
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.evidence import EvidenceColumn
from namefold.core.review.namesakes import Spans
from namefold.core.review.shown import ShownNames

_TWICE_AS_COMMON = 2.0
"""What a spelling's merit gains from twice the rows."""
_RARE, _RARE_FORENAME = 0.25, 10.0
"""A forename with under this share of the leading one's rows loses this: less than a stray word costs."""
_FORENAME_LETTERS = 3
_LONGEST_NUMBER, _DIGITS_KEPT = 7, 3
_OLD_LETTERS = str.maketrans("jyv", "iiu", "h")
_YEARS_MARK = re.compile(r" \((?:active|recorded) (\d{1,4})-(\d{1,4})\)$")


@dataclass(frozen=True, eq=False)
class Naming:
    """The lists and arrays have an entry a spelling. `earlier` has the names that an earlier release showed.

    `spellings` are sorted, and `written` is the same list unless the user has chosen a style.
    """

    merit: Floats
    spellings: list[str]
    written: list[str]
    nameless: Bools
    personal: bool
    places: bool
    earlier: ShownNames | None = None

    @cached_property
    def numbers(self) -> tuple[Ints, list[str]]:
        """The number of each spelling's written name, and those names, sorted."""
        if self.written is self.spellings:
            return np.arange(len(self.written)), self.written
        return numbered(self.written, *sorted(set(self.written)))

    @cached_property
    def _forenames(self) -> Ints:
        """A number for how each spelling begins, whatever its old letters; 0 for an initial."""
        number, words = numbered(text.partition(" ")[0] for text in self.spellings)
        keys = (word.lower().replace("vv", "w").translate(_OLD_LETTERS)[:_FORENAME_LETTERS] for word in words)
        return numbered((key if len(key) == _FORENAME_LETTERS and key.isalpha() else "" for key in keys), "")[
            0
        ][number]

    def merit_within(self, group: Ints, spelling: Ints, rows: Ints, counts: Ints) -> Floats:
        """The merit of spellings in groups, where each has these `rows` of the file's `counts`.

        Rows elsewhere do not count, nor does a forename that few of the group's rows give.
        """
        merit: Floats = self.merit[spelling] + _TWICE_AS_COMMON * np.log2(rows / counts[spelling])
        if self.personal:
            forename = self._forenames[spelling]
            pair = np.unique(pack(group, forename), return_inverse=True)[1]
            support = np.bincount(pair, rows)[pair] * (forename > 0)
            most = np.maximum.reduceat(support, run_starts(group))[group]
            merit -= _RARE_FORENAME * ((forename > 0) & (support < _RARE * most))
        return merit


@dataclass(frozen=True, eq=False)
class Marks:
    """What can tell one group from its namesakes. `group` has an entry a mention, the others one a group."""

    catalogue: Catalogue
    group: Ints
    spans: Spans
    ids: Ints
    places: bool

    def of(self, groups: list[int]) -> list[str]:
        """Where a place lies, or when anyone else was at work. A lone year may be a stray."""
        evidence = self.catalogue.evidence
        if self.places:
            regions = [self._commonest(each) for each in evidence.columns if each.kind == "within"]
            return [", ".join(region[group] for region in regions if group in region) for group in groups]
        word = "active" if evidence.active else "recorded"
        years = zip(self.spans.first[groups].tolist(), self.spans.last[groups].tolist(), strict=True)
        # A hyphen, which every encoding has.
        return [f"{word} {first}-{last}" if first < last else "" for first, last in years]

    def _commonest(self, column: EvidenceColumn) -> dict[int, str]:
        given = column.value > 0
        groups, values = commonest(self.group[given], column.value[given])
        return dict(zip(groups.tolist(), map(column.values.__getitem__, values.tolist()), strict=True))


def told_apart(
    naming: Naming, best: Ints, given: Mapping[int, str], marks: Marks, people: Bools
) -> dict[int, str]:
    """New names for those of the groups in `people` that share one.

    A name that was given to one group alone stays as it was given.
    """
    numbers, known = naming.numbers
    number, unlisted = numbers[best], dict[str, int]()
    for group, name in given.items():
        at = bisect_left(known, name)
        listed = known[at : at + 1] == [name]
        number[group] = at if listed else len(known) + unlisted.setdefault(name, len(unlisted))
    sharing = np.flatnonzero(people & (np.bincount(number, people)[number] > 1))
    times_given = Counter(given.values())
    names = {
        group: given.get(group) or naming.written[spelling]
        for group, spelling in zip(sharing.tolist(), best[sharing].tolist(), strict=True)
        if group not in given or times_given[given[group]] > 1
    }
    return labelled(names, marks)


def briefly(name: str, *, years: bool = True) -> str:
    """A namesake's name where room is short: “John Vane, 1600–21”, or bare if `years` is false."""
    return _YEARS_MARK.sub(lambda mark: f", {year_span(int(mark[1]), int(mark[2]))}" * years, name)


def labelled(names: Mapping[int, str], marks: Marks) -> dict[int, str]:
    """These groups' names with their marks, and with numbers where the marks leave them alike."""
    pairs = list(zip(names.values(), marks.of(list(names)) if names else (), strict=True))
    times, told = Counter(pairs), {}
    ids = [str(marks.ids[group]) for group in names]
    alike = Counter((pair, _short(key)) for pair, key in zip(pairs, ids, strict=True))
    for group, (name, mark), key in zip(names, pairs, ids, strict=True):
        short = _short(key) if alike[(name, mark), _short(key)] == 1 else key
        number = "" if mark and times[name, mark] == 1 else f"no. {short}"
        told[group] = f"{name} ({', '.join(filter(None, (mark, number)))})"
    return told


def _short(group_id: str) -> str:
    """A long id's last digits. Unlike a count of the namesakes, they stay when another comes or goes."""
    return group_id if len(group_id) <= _LONGEST_NUMBER else str(int(group_id[-_DIGITS_KEPT:]))
