"""Guessing what a sheet's other columns mean for the names in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from namefold.core.base.array_steps import numbered, pack
from namefold.core.base.arrays import Ints
from namefold.core.dates.years import read_years
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.evidence_kinds import guess_kind, sample_of, unheaded_life
from namefold.core.mentions.header_words import header_kinds, header_words, is_listed
from namefold.core.mentions.sampling import MOST_COLUMNS, MentionSample
from namefold.core.mentions.values import (
    OLDEST,
    is_known_region,
    life_dates,
    region_of,
    years_of_age,
)
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.names.presets import load_preset
from namefold.core.sheets.columns import is_exported
from namefold.core.sheets.outline import NAME, Outline

_MOST_OFFERED = 12
_LEAST_FILLED = 0.02
_MOST_CENSUSES = 40
_OF_A_LIFE = ("birth", "death", "life", "age")
_ONE_EACH = (*_OF_A_LIFE, "sex", "identifier")
# Ages are misreported by this much. One name keeps its birth in most pairs, even among namesakes and slips.
_SLACK, _STEADY, _MOSTLY, _UNSTEADY = 2, 0.7, 0.5, 0.25
_SHORTEST_DAY = len("1/1/1801")
# Where fewer of the rare names recur, those that do may be namesakes.
_RECURRING = 0.3
# A name keeps its sex in all but a few pairs.
_ONE_SEX = 0.8


def with_meanings(batch: Batch, preset: str, *, offer: bool) -> Batch:
    """The batch with a meaning for each evidence column that lacks one, and for its years and lists.

    With `offer`, the evidence columns are chosen too.
    """
    if batch.sheet.outline:
        return _as_outlined(batch, batch.sheet.outline, offer)
    if batch.roles:
        return _for_roles(batch, offer)
    study = _Study(batch, preset)
    if offer:
        batch = study.batch = study.with_year_and_record()
    chosen = study.offered() if offer else [(c, said or study.meaning(c)) for c, said in batch.evidence]
    if not study.personal:
        return replace(batch, evidence=tuple(chosen), active=True, once=False, census_column=None)
    births = study.births(chosen)
    census = study.census(range(study.width) if offer else [column for column, _ in chosen], births)
    once = census is not None or (offer and births is not None and study.each_is_another(births))
    return replace(
        batch,
        evidence=tuple(each for each in chosen if each[0] != census),
        active=study.active(chosen),
        once=once,
        census_column=census,
    )


def _as_outlined(batch: Batch, outline: Outline, offer: bool) -> Batch:
    """The format says what its columns mean. Its years are those of books and papers, not of their names."""
    header, evidence = batch.sheet.header, batch.evidence
    names = header[batch.name_columns[0]] if len(batch.name_columns) == 1 else ""
    stated = outline.meanings.get(names, {})
    if offer:
        free = (column for column in range(len(header)) if column not in batch.taken_columns)
        evidence = tuple((c, "") for c in free if header[c] in stated and any(batch.sheet.columns[c]))
    meanings = (
        (column, said or stated.get(header[column]) or guess_kind(header[column], batch.cells(column)))
        for column, said in evidence
    )
    active = batch.year_column is None or names != NAME
    return replace(batch, evidence=tuple(meanings), active=active, once=False, census_column=None)


def _for_roles(batch: Batch, offer: bool) -> Batch:
    """The roles say whose each column is, so only its kind is left to guess."""
    sheet, evidence = batch.sheet, batch.evidence
    if offer:
        free = [
            column for column in range(len(sheet.header))[:MOST_COLUMNS] if column not in batch.taken_columns
        ]
        evidence = tuple((c, "") for c in free if _is_of_use(sheet.header[c], sheet.columns[c]))
    meanings = (
        (column, said or guess_kind(sheet.header[column], batch.cells(column))) for column, said in evidence
    )
    return replace(batch, evidence=tuple(meanings), active=True, once=False, census_column=None)


def _is_of_use(header: str, cells: Sequence[str]) -> bool:
    said = header_kinds(header)
    if said & {"custody", "measure", "unoffered", "number", "name_part"} or is_exported(header):
        return "identifier" in said
    return len({cell.casefold() for cell in sample_of(cells)}) > 1


class _Study(MentionSample):
    """What a sample of the mentions shows of each column."""

    def __init__(self, batch: Batch, preset: str) -> None:
        super().__init__(batch)
        self._preset, self.personal = preset, load_preset(preset).personal
        self._own_words = {word for c in batch.name_columns for word in header_words(self._header[c])}

    def with_year_and_record(self) -> Batch:
        """The batch, mended where headers said nothing: its years may be births, and a code its records'."""
        batch = self.batch
        if not self.personal or batch.year_column is None:
            return batch
        if self._dates_births(batch.year_column):
            return replace(batch, year_column=None)
        if batch.record_column is None and self._recurrence.recurring >= _RECURRING:
            unheaded = (c for c in range(self.width) if header_kinds(self._header[c]) <= {"number"})
            return replace(batch, record_column=next(filter(self._numbers_records, unheaded), None))
        return batch

    def _numbers_records(self, column: int) -> bool:
        """Whether a few rows of one year share each code, while one name goes from code to code."""
        assert self.batch.year_column is not None
        codes, written = numbered(self.cells(column), "")
        is_code = 2 * sum(any(map(str.isdigit, cell)) and " " not in cell for cell in written) > len(written)
        rows = len(np.unique(self._row))
        if not is_code or self._kind(column) != "category" or not 1.05 <= rows / len(written) <= 30:
            return False
        dated = len(np.unique(pack(codes, numbered(self.cells(self.batch.year_column))[0])))
        steadiness = self._recurrence.steadiness(codes)
        return dated <= 1.05 * len(written) and steadiness is not None and steadiness < _UNSTEADY

    def offered(self) -> list[tuple[int, str]]:
        batch = self.batch
        seen = [[self._name_cells[row] for row in self._row.tolist()]]
        seen += [] if batch.year_column is None else [self.cells(batch.year_column)]
        found = []
        for column in range(self.width):
            if column in batch.taken_columns or not self._may_tell(column):
                continue
            meaning, cells = self.meaning(column), self.cells(column)
            if not self._suits(column, meaning):
                continue
            if meaning not in _ONE_EACH and any(_repeats(cells, other) for other in seen):
                continue
            seen += [] if meaning == "life" else [cells]
            found.append((meaning not in _ONE_EACH, not header_kinds(self._header[column]), column, meaning))
        chosen = sorted(each[2:] for each in sorted(found)[:_MOST_OFFERED])
        if {"birth", "death"} <= {meaning for _, meaning in chosen}:
            return [each for each in chosen if each[1] != "life"]
        return chosen

    def meaning(self, column: int) -> str:
        kind, said = self._kind(column), header_kinds(self._header[column])
        if "number" in said and self._own_words & {*header_words(self._header[column])} - {"name"}:
            kind = "identifier"
        if kind == "identifier" and not self._is_anothers(column):
            return kind if self._identifies(column) else "other-detail"
        if not self.personal:
            if self._locates(column):
                return "within"
            return {
                "birth": "date",
                "death": "date",
                "life": "text",
                "age": "category",
                "sex": "category",
                "identifier": "other-detail",
            }.get(kind, kind)
        if self._is_anothers(column) and kind not in ("person", "text"):
            return "other-date" if kind in ("birth", "death", "date") else "other-detail"
        if kind in ("birth", "death") and not self._is_theirs(column):
            return "date" if "baptism" in said else "other-date"
        if kind == "life" and not self._is_theirs(column):
            return "text"
        if kind == "date":
            return self._unheaded_lives.get(column, kind)
        if kind == "age" and self.batch.year_column is None:
            return "category"
        if kind in ("sex", "age") and self._stands_by(column):
            return "other-detail"
        if (
            kind == "sex"
            and self._recurrence.recurring >= _RECURRING
            and self._steadiness(column, 1) < _ONE_SEX
        ):
            return "other-detail"
        return kind

    def births(self, chosen: Sequence[tuple[int, str]]) -> Ints | None:
        for column, meaning in chosen:
            if meaning in ("birth", "life"):
                return self._years(column)
            if meaning == "age" and self.batch.year_column is not None:
                ages = np.array([years_of_age(cell) or -1 for cell in self.cells(column)])
                years = self._years(self.batch.year_column)
                return np.where((ages >= 0) & (years != UNKNOWN_YEAR), years - ages, UNKNOWN_YEAR)
        return None

    def each_is_another(self, births: Ints) -> bool:
        return self._recurrence.each_is_another(births)

    def census(self, columns: Sequence[int], births: Ints | None) -> int | None:
        """The column with the fewest values, within each of which nobody is entered twice."""
        found = []
        for column in {*columns, self.batch.year_column} - {*self.batch.name_columns}:
            if column is None or self._kind(column) in _ONE_EACH:
                continue
            lists, values = numbered(self.cells(column), "")
            filled = 2 < len(values) <= _MOST_CENSUSES and np.mean(lists != 0) > 0.9
            is_role = "role" in header_kinds(self._header[column])
            if filled and not is_role and self._recurrence.once_in_each(lists, births):
                found.append((len(values), column == self.batch.year_column, column))
        return min(found)[-1] if found else None

    def active(self, chosen: Sequence[tuple[int, str]]) -> bool:
        if (column := self.batch.year_column) is None:
            return True
        if header_kinds(self._header[column]) & {"object", "custody"}:
            return False
        years, births = self._years(column), self.births(chosen)
        if births is None:
            births = read_years([life_dates(name)[0] for name in self._names])[0]
        ages = (years - births)[(years != UNKNOWN_YEAR) & (births != UNKNOWN_YEAR)]
        # A year that repeats the birth, or often falls outside the life, is no year of activity.
        if len(ages) and (np.mean(ages == 0) > 0.9 or np.mean((ages < 0) | (ages > OLDEST)) > 0.1):
            return False
        return not self._recurrence.outlast_their_bearers(years)

    def _may_tell(self, column: int) -> bool:
        said = header_kinds(self._header[column])
        if said & {"custody", "measure", "unoffered"} or is_exported(self._header[column]):
            return False
        if "name_part" in said and not self._is_anothers(column):
            return False
        counts = Counter(filter(None, self.cells(column)))
        return len(counts) > 1 and counts.total() >= _LEAST_FILLED * len(self._names)

    def _suits(self, column: int, meaning: str) -> bool:
        said = header_kinds(self._header[column])
        if not self.personal:
            wanted = {"organisations": ("within", "identifier", "place"), "places": ("within", "identifier")}
            return meaning in wanted.get(self._preset, ())
        if meaning == "identifier":
            return True
        # Whatever a number is of, it helps if one name keeps it.
        if meaning == "category" and self._steadiness(column, 0) > _MOSTLY:
            return True
        if "number" in said and not said & {"place", "category"}:
            return False
        cells = self.cells(column)
        if 2 * sum("://" in cell for cell in cells) > sum(map(bool, cells)):
            return False
        # A code that each row has to itself cannot show that two rows are one person's.
        filled = [*filter(None, self._by_row(column))]
        return meaning != "category" or bool(said) or len({*filled}) <= 0.9 * len(filled)

    def _by_row(self, column: int) -> list[str]:
        """One cell for each row, however many names it has."""
        return [*dict(zip(self._row.tolist(), self.cells(column), strict=True)).values()]

    def _is_anothers(self, column: int) -> bool:
        """Whether the header names someone whom the names' does not: "Father's trade" beside "Groom"."""
        people = {word for word in header_words(self._header[column]) if is_listed(word, "person")}
        if people <= self._own_words or len(header_words(self._header[column])) == len(people):
            return False
        # Beside a bare "Name", the artist of "Artist's bio" is nobody else, unless another column names one.
        return (
            any(is_listed(word, "person") for word in self._own_words)
            or bool(header_kinds(self._header[column]) & {"bystander", "kin"})
            or any(self._names_them(other, people) for other in range(self.width))
        )

    def _names_them(self, column: int, people: set[str]) -> bool:
        words = {*header_words(self._header[column])}
        return people <= words and (
            words - people <= {"name"} or "name_part" in header_kinds(self._header[column])
        )

    def _stands_by(self, column: int) -> bool:
        """Whether the names are of parents or witnesses, and the header does not say that it is theirs."""
        others = self._own_words.difference(header_words(self._header[column]))
        return any(is_listed(word, "bystander") for word in others)

    def _steadiness(self, column: int, if_unknown: float) -> float:
        steadiness = self._recurrence.steadiness(numbered(self.cells(column), "")[0])
        return if_unknown if steadiness is None else steadiness

    def _identifies(self, column: int) -> bool:
        """A "person id" that no two rows share only numbers the rows, and would keep everyone apart."""
        said, filled = header_kinds(self._header[column]), [*filter(None, self._by_row(column))]
        if "number" in said and "identifier" not in said and len(set(filled)) == len(filled):
            return False
        return self._recurrence.recurring < _RECURRING or self._steadiness(column, 1) > _UNSTEADY

    def _is_theirs(self, column: int) -> bool:
        """Whether a birth or death whose header names nobody is that of the people in the name column."""
        if self._stands_by(column):
            return False
        steadiness = self._recurrence.steadiness(self._years(column), _SLACK)
        if steadiness is None or self._recurrence.recurring < _RECURRING:
            has_roles = any("role" in header_kinds(header) for header in self._header)
            return not (has_roles and "baptism" in header_kinds(self._header[column]))
        headed_so = header_kinds(self._header[column]) & {"birth", "death", "life"}
        return steadiness > (_UNSTEADY if headed_so else _STEADY)

    @cached_property
    def _unheaded_lives(self) -> dict[int, str]:
        """Columns of dates that behave as births and deaths, though their headers do not say so."""
        if (life := unheaded_life(self.batch.sheet)) and self._is_theirs(life[0]):
            return dict(zip(life, ("birth", "death"), strict=True))
        dated = (c for c in range(self.width) if self._kind(c) == "date" and not self._is_anothers(c))
        return dict.fromkeys(islice(filter(self._dates_births, dated), 1), "birth")

    def _dates_births(self, column: int) -> bool:
        """Whether one name keeps its day, or keeps its year while the rows' come a working life after it."""
        if header_kinds(self._header[column]):
            return False
        days, written = numbered(self.cells(column), "")
        if len(written[-1]) >= _SHORTEST_DAY and (self._recurrence.steadiness(days) or 0) > _MOSTLY:
            return True
        if self.batch.year_column in (None, column):
            return False
        assert self.batch.year_column is not None
        born, years = self._years(column), self._years(self.batch.year_column)
        ages = (years - born)[(born != UNKNOWN_YEAR) & (years != UNKNOWN_YEAR)]
        steady = (self._recurrence.steadiness(born, _SLACK) or 0) > _MOSTLY
        return bool(steady and len(ages) and 10 <= np.median(ages) <= 70 and np.mean(ages >= 0) > 0.95)

    def _locates(self, column: int) -> bool:
        """Whether a column holds the counties or countries of the places or firms, which keep to theirs."""
        own = header_kinds(self._header[self.batch.name_columns[0]])
        if self._preset == "text" or "country" in self._own_words or self._is_anothers(column):
            return False
        said, cells = header_kinds(self._header[column]), self.cells(column)
        sample = sample_of(cells)
        if "within" not in said and (said or 2 * sum(map(is_known_region, sample)) <= len(sample)):
            return False
        if "within" in own and len(set(cells)) > len(set(self._names)):
            return False
        regions = {cell: region_of(cell) for cell in set(cells)}
        region = numbered(map(regions.__getitem__, cells), "")[0]
        steadiness = self._recurrence.steadiness(region)
        # The county of an archive is steady for villages too, but the towns are named in every county.
        return steadiness is None or (steadiness > _MOSTLY and self._recurrence.wandering(region) < _UNSTEADY)


def _repeats(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether nearly every cell only repeats a part of another column's."""
    step = len(cells) // 2000 + 1
    within = [
        cell in other for cell, other in zip(cells[::step], others[::step], strict=True) if len(cell) > 1
    ]
    return sum(within) > 0.9 * len(within)
