"""When the people of an authority list lived, and how well a row's year and evidence fit each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.dates.years import read_years
from namefold.core.matching.who.traits import Trait, read_trait
from namefold.core.mentions.evidence import Evidence, EvidenceColumn
from namefold.core.mentions.evidence_kinds import DATED_KINDS, guess_kind
from namefold.core.mentions.header_words import header_kinds
from namefold.core.names.forms import Form
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.sheets.sheet import plain

_RANGE = re.compile(r"\D{0,15}?(\d{3,4})?[^\d–—-]{0,3}\s*[-–—]\s*\D{0,15}?(\d{3,4})?\D{0,3}")
_ONE_DATE = re.compile(r"\W*(b|d|fl|active)[a-z]*\W+\D{0,15}(\d{3,4})\D{0,3}")
_ACTIVE_UNTIL = re.compile(r"\b(?:fl|active)\D{0,20}\d{3,4}\D{1,20}(\d{3,4})")
_LONGEST_LIFE, _GROWN_UP, _OLD_AGE, _WORKING_LIFE = 105, 18, 75, 45
_AFTER_DEATH = 2  # A name lingers for so many years, on what was already under way.
_UNLIKELY = 0.03
_FAR = 10_000
# What it says if a row and an entry give years of birth, or of death, that are at most so far apart.
_GAPS, _BY_GAP = (1, 3, 6, 12), np.array([10, 4, 1, 0.1, 0])
_IF_UNLIKE, _MOST_IF_ALIKE = 0.25, 20


@dataclass(frozen=True, eq=False)
class Lives:
    """One item an entry, and UNKNOWN_YEAR where it is not given. `first` and `last` bound a "fl."."""

    born: Ints
    died: Ints
    first: Ints
    last: Ints

    @classmethod
    def of(cls, headings: Sequence[str], forms: Sequence[Form], columns: Mapping[str, list[str]]) -> "Lives":
        """From the headings, with their forms, and where those are silent from the list's other columns."""
        born, died, first = np.array([(form.born, form.died, form.active) for form in forms]).T
        until = (_ACTIVE_UNTIL.search(heading[:300].casefold()) for heading in headings)
        dates = np.array([born, died, first, [int(found[1]) if found else 0 for found in until]])
        for header, cells in columns.items():
            dates = np.where(dates != UNKNOWN_YEAR, dates, _dates_in(header, cells))
        return cls(dates[0], dates[1], dates[2], np.maximum(dates[2], dates[3]))

    def fit(self, entry: Ints, year: Ints, outlived: bool) -> Floats:
        """1 for a year in the entry's prime or an unknown one, 0 for an impossible one, and else between.

        `outlived` says that the catalogue names people long after their deaths, as reprints do authors.
        """
        born, died, first, last = (each[entry] for each in (self.born, self.died, self.first, self.last))
        has = [born != UNKNOWN_YEAR, died != UNKNOWN_YEAR, first != UNKNOWN_YEAR]
        earliest = np.select(has, [born - 1, died - _LONGEST_LIFE, first - _WORKING_LIFE], -_FAR)
        latest = np.select(has, [born + _LONGEST_LIFE, _FAR, last + _WORKING_LIFE], _FAR)
        start = np.select(
            has[::-1],
            [first, np.where(has[0], born + _GROWN_UP, died - _WORKING_LIFE), born + _GROWN_UP],
            -_FAR,
        )
        end = np.select(has[::-1], [last, died, born + _OLD_AGE], _FAR)
        fit = np.maximum(np.exp(-np.maximum(start - year, year - end).clip(min=0) / 4), _UNLIKELY)
        fit[has[1] & (year > died)] = _UNLIKELY
        too_late = year > np.where(has[1], died + _AFTER_DEATH, latest)
        fit[(year < earliest) | too_late & (not outlived)] = 0
        return np.where(year == UNKNOWN_YEAR, 1, fit)


def _dates_in(header: str, cells: list[str]) -> Ints:
    """The four rows of `Lives` that one column gives."""
    dates, said = np.zeros((4, len(cells)), np.int64), header_kinds(header)
    kind = guess_kind(header, cells)
    if kind in ("birth", "death") and not {"birth", "death"} <= said:
        dates[int(kind == "death")] = read_years(cells)[0]
    elif said & {"birth", "date", "life", "active"}:
        for at, cell in enumerate(cells):
            text = cell[:60].strip().casefold()
            active = "active" in said or text.startswith(("fl", "active"))
            if found := _RANGE.fullmatch(text):
                dates[2 * active : 2 * active + 2, at] = [int(year or 0) for year in found.groups()]
            elif found := _ONE_DATE.fullmatch("fl. " + text if active else text):
                dates[{"b": 0, "d": 1}.get(found[1], 2), at] = int(found[2])
    return dates


class Likeness:
    """What the rows' evidence says of the entries, in the columns that catalogue and list share."""

    def __init__(self, lives: Lives, columns: Mapping[str, list[str]], evidence: Evidence, own: Ints) -> None:
        """`own` has two rows: the years of birth and death that stand in each mention's name."""
        self._lives, self._size, self._own = lives, own.shape[1], own.copy()
        self._traits: list[Trait] = []
        theirs = {plain(header): (guess_kind(header, cells), cells) for header, cells in columns.items()}
        kinds = [column.kind or guess_kind(column.name, column.values) for column in evidence.columns]
        places = [cells for kind, cells in theirs.values() if kind == "place"]
        for column, kind in zip(evidence.columns, kinds, strict=True):
            if kind in ("birth", "death"):
                known = self._own[int(kind == "death")]
                known[known == UNKNOWN_YEAR] = read_years(column.values)[0][column.value][
                    known == UNKNOWN_YEAR
                ]
            elif kind not in DATED_KINDS and plain(column.name) in theirs:
                self._traits.append(_pooled(column, kind, theirs[plain(column.name)][1]))
            elif kind == "place" and len(places) == kinds.count("place") == 1:
                self._traits.append(_pooled(column, kind, places[0]))

    @property
    def cells(self) -> list[Ints]:
        """Columns of numbers that are all equal for mentions that it cannot tell apart."""
        return [*(self._own + _FAR), *(trait.cell[: self._size] for trait in self._traits)]

    def ratio(self, mention: Ints, entry: Ints) -> Floats:
        """How many times likelier the evidence is if the mention is the entry. 0 if it cannot be."""
        ratio = np.ones(len(mention))
        for ours, theirs in zip(
            self._own[:, mention], (self._lives.born[entry], self._lives.died[entry]), strict=True
        ):
            both = (ours != UNKNOWN_YEAR) & (theirs != UNKNOWN_YEAR)
            ratio[both] *= _BY_GAP[np.searchsorted(_GAPS, abs(ours - theirs)[both])]
        for trait in self._traits:
            held, listed = trait.held, self._size + entry
            at = np.flatnonzero((held.rows[mention] > 0) & (held.rows[listed] > 0))
            value = held.lead[listed[at]]
            alike = trait.levels(held.lead[mention[at]], value) < trait.unlike
            pair, shared, _ = held.shared(mention[at], listed[at])
            alike[pair], value[pair] = True, shared
            frequency = trait.frequencies(1.0 * (np.arange(len(held.rows)) >= self._size))
            ratio[at] *= np.where(alike, (0.8 / frequency[value]).clip(1, _MOST_IF_ALIKE), _IF_UNLIKE)
        return ratio


def _pooled(column: EvidenceColumn, kind: str, cells: list[str]) -> Trait:
    """The column through the mentions and then the entries."""
    value = np.r_[column.value, len(column.values) + np.arange(len(cells))]
    return read_trait(EvidenceColumn(column.name, kind, column.values + cells, value))
