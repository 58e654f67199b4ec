"""Guessing how two files are to be linked, from their headers and the rows that plainly belong together."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from namefold.core.dates.years import read_years
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.evidence_kinds import guess_kind
from namefold.core.mentions.guessing import guess_for_names, records_year_column
from namefold.core.mentions.header_words import header_kinds, header_words
from namefold.core.mentions.pairing import OF_BIRTH, LinkedFile, Pair, Pairing
from namefold.core.mentions.role_guessing import guess_roles
from namefold.core.mentions.values import is_placeholder, life_dates, years_of_age
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.sheets.columns import guess_name_parts, is_exported, is_headed, name_part
from namefold.core.sheets.sheet import Sheet, plain

_MOST_COLUMNS, _MOST_ANCHORS, _SAMPLE = 60, 1000, 2000
_ENOUGH_ANCHORS = 10
"""Fewer show nothing, and the headers are believed."""
_BEYOND_CHANCE, _MOSTLY = 0.25, 0.5
_WORD = re.compile(r"[^\W_]+")
_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)")
_LATER = {"part_bride": "woman", "part_mother": "woman", "part_wife": "woman"}
_LATER |= {"part_groom": "man", "part_father": "man", "part_husband": "man"}
"""The bride of a marriage is the mother of a baptism."""
Names = tuple[Sequence[int], Sequence[int]]


def guess_pairing(sheets: tuple[Sheet, Sheet], names: Names = ((), ()), *, freely: bool = True) -> Pairing:
    """`names` has each file's name columns, if known. Unless `freely`, only one header makes a pair."""
    choices = [_ways_to_name(sheet, given, freely) for sheet, given in zip(sheets, names, strict=True)]
    ways = [*product(*choices)]
    study = (
        _Anchors(ways[0]) if len(ways) == 1 else max(map(_Anchors, ways), key=lambda each: each.shared_names)
    )
    pairs = list(study.by_header())
    if freely:
        pairs += study.by_content(pairs)
    return dated(Pairing(study.files, tuple(sorted(pairs))), study)


def paired(pairing: Pairing, columns: tuple[int, int], meaning: str = "") -> Pair:
    """These two columns, with the meaning given or else a guess. A birth may be told by an age."""
    study = _Anchors(pairing.files)
    if meaning:
        kinds = (
            guess_kind(f.sheet.header[at], f.sheet.columns[at])
            for f, at in zip(pairing.files, columns, strict=True)
        )
        one, other = (kind if meaning == "birth" and kind in OF_BIRTH else meaning for kind in kinds)
        return Pair(columns, (one, other))
    return study.pair(columns) or Pair(columns, ("category", "category"))


def dated(pairing: Pairing, study: "_Anchors | None" = None) -> Pairing:
    """With a year for each file that has ages and no years: that in its name, or one that fits the births.

    Two ages of unknown years are only details, whose difference the links themselves will show.
    """
    files, pairs = list(pairing.files), []
    for pair in pairing.pairs:
        undated = [
            side for side in (0, 1) if pair.meanings[side] == "age" and files[side].year_column is None
        ]
        for side in undated:
            file = files[side]
            stated = {*_YEAR.findall(file.sheet.header[pair.columns[side]])} or {
                *_YEAR.findall(file.sheet.source.name)
            }
            files[side] = replace(file, year=file.year or (int(stated.pop()) if len(stated) == 1 else 0))
        for side in undated:
            if not files[side].year:
                year = (study or _Anchors(pairing.files)).year_of_ages(pair, side, files[1 - side].year)
                files[side] = replace(files[side], year=year)
        unknown = not all(files[side].year for side in undated)
        pairs.append(Pair(pair.columns, ("category", "category")) if unknown and len(undated) == 2 else pair)
    return replace(pairing, files=(files[0], files[1]), pairs=tuple(pairs))


def _ways_to_name(sheet: Sheet, given: Sequence[int], freely: bool) -> list[LinkedFile]:
    """One for each person whom a row names."""
    names = [tuple(given)]
    if not given or (freely and len(given) == 1):
        roles = (
            role for role in guess_roles(sheet) if not given or given[0] in (role.column, *role.surnames[:1])
        )
        names = [(*role.forenames, *role.surnames[:1]) for role in roles if role.part != "witness"]
    if not names and given:
        parts = guess_name_parts(sheet)
        names = [parts if parts[-1:] == tuple(given) else tuple(given)]
    elif not names:
        batch = guess_for_names(sheet, (), offer=False)
        names = [(*batch.forename_columns, batch.name_columns[0])]
    household = next(filter(lambda at: _holds_households(sheet, at), range(len(sheet.header))), None)
    year = records_year_column(sheet, [column for name in names for column in name])
    return [LinkedFile(sheet, name, year, household) for name in names]


def _holds_households(sheet: Sheet, column: int) -> bool:
    header = sheet.header[column]
    if not is_headed(header, "household") or name_part(header) or header_kinds(header) & {"role", "measure"}:
        return False
    rows = Counter(filter(None, sheet.columns[column]))
    return 1 < len(rows) < rows.total() <= 15 * len(rows)


def _key(cell: str) -> str:
    return " ".join(sorted(_WORD.findall(cell[:100].casefold())))


class _Anchors:
    """The anchors are pairs of rows whose name each file has just once: mostly one person's."""

    def __init__(self, files: Sequence[LinkedFile]) -> None:
        self.files = files[0], files[1]
        self._kinds: dict[tuple[int, int], str] = {}
        self._cells: dict[tuple[int, int], list[str]] = {}

    @cached_property
    def _names(self) -> list[list[str]]:
        return [
            Batch(each.sheet, each.name[-1:], forename_columns=each.name[:-1]).name_cells(each.name[-1])
            for each in self.files
        ]

    @cached_property
    def _keys(self) -> list[list[str]]:
        return [
            [" ".join(sorted(name.casefold().replace(",", " ").split())) for name in each]
            for each in self._names
        ]

    @property
    def shared_names(self) -> int:
        return len({*self._keys[0]} & {*self._keys[1]} - {""})

    @cached_property
    def _rows(self) -> list[list[int]]:
        counts = [Counter(keys) for keys in self._keys]
        once = sorted(key for key, count in counts[0].items() if key and count == counts[1][key] == 1)
        wanted = once[:: len(once) // _MOST_ANCHORS + 1]
        rows = (dict(zip(keys, range(len(keys)), strict=True)) for keys in self._keys)
        return [[row[key] for key in wanted] for row in rows]

    def by_header(self) -> Iterator[Pair]:
        there = {plain(self._header(1, at)): at for at in self._free(1)[::-1]}
        for column in self._free(0):
            other = there.pop(plain(self._header(0, column)), None)
            if other is not None and (pair := self.pair((column, other))) and self._may_tell(pair):
                yield pair

    def by_content(self, taken: Sequence[Pair]) -> list[Pair]:
        free = (
            [at for at in self._free(side) if all(p.columns[side] != at for p in taken)] for side in (0, 1)
        )
        scored = [
            (self._score(pair), pair) for pair in (self.pair((a, b)) for a, b in product(*free)) if pair
        ]
        found: list[Pair] = []
        for score, pair in sorted(scored, key=lambda each: -each[0]):
            clashes = (
                any(a == b for a, b in zip(pair.columns, each.columns, strict=True))
                or (pair.meanings[0] in OF_BIRTH and each.meanings[0] in OF_BIRTH)
                for each in (*taken, *found)
            )
            if score > 0 and not any(clashes) and self._may_tell(pair):
                found.append(pair)
        return found

    def pair(self, columns: tuple[int, int]) -> Pair | None:
        """None if the two cannot say the same thing."""
        one, other = (self._kind(side, at) for side, at in enumerate(columns))
        if one in OF_BIRTH and other in OF_BIRTH:
            return Pair(columns, (one, other))
        if {one, other} in ({"birth", "date"}, {"death", "date"}, {"age", "date"}):
            meant = "death" if "death" in (one, other) else "birth"
            unheaded = not header_kinds(self._header(side := int(other == "date"), columns[side])) - {"date"}
            if not unheaded or columns[side] == self.files[side].year_column:
                return None
            return Pair(columns, (one, meant) if side else (meant, other))
        if one == other == "identifier" and (self._agreement(columns) or 0) < _MOSTLY:
            return Pair(columns, ("other-detail", "other-detail"))
        worded = ("person", "place", "text", "category")
        if one != other and not (one in worded and other in worded):
            return None
        meant = one if one == other else min(one, other, key=worded.index)
        return Pair(columns, (meant, meant))

    def year_of_ages(self, pair: Pair, side: int, other_year: int) -> int:
        ages, others = (self._anchored(each, pair.columns[each]) for each in (side, 1 - side))
        if pair.meanings[1 - side] == "age":
            column = self.files[1 - side].year_column
            years = (
                [other_year] * len(ages)
                if column is None
                else read_years(self._anchored(1 - side, column))[0]
            )
            born = [
                int(year) - age if year and (age := years_of_age(cell)) else 0
                for year, cell in zip(years, others, strict=True)
            ]
        else:
            lives = pair.meanings[1 - side] == "life"
            born = read_years([life_dates(cell)[0] for cell in others] if lives else others)[0].tolist()
        sums = [
            year + age
            for year, cell in zip(born, ages, strict=True)
            if year != UNKNOWN_YEAR and (age := years_of_age(cell))
        ]
        return round(float(np.median(sums))) if len(sums) > 2 else 0

    def _header(self, side: int, column: int) -> str:
        return self.files[side].sheet.header[column]

    def _free(self, side: int) -> list[int]:
        """The columns that are not the name again, in whole or in part."""
        file, found = self.files[side], []
        step = file.sheet.row_count // _SAMPLE + 1
        names = [name.casefold() for name in self._names[side][::step]]
        for at, header in enumerate(file.sheet.header[:_MOST_COLUMNS]):
            if at in (*file.name, file.household) or is_exported(header):
                continue
            cells = [cell.strip().casefold() for cell in file.sheet.columns[at][::step]]
            again = [
                cell in name.replace(",", " ").split()
                or (len(cell) > 3 and cell in name)
                or (name and name in cell)
                for cell, name in zip(cells, names, strict=True)
                if cell
            ]
            born_then = at == file.year_column and self._kind(side, at) == "birth"
            if again and np.mean([*map(bool, again)]) < 0.9 and (at != file.year_column or born_then):
                found.append(at)
        return found

    def _kind(self, side: int, column: int) -> str:
        if (side, column) not in self._kinds:
            file, header = self.files[side], self._header(side, column)
            kind = "person" if name_part(header) else guess_kind(header, file.sheet.columns[column])
            whose, own = _parts(header), _parts(self._header(side, file.name[0]))
            if own - {"part_child"} and not whose and kind == "birth":
                kind = "other-date"
            elif whose and whose != own and kind in (*OF_BIRTH, "death", "sex", "identifier"):
                kind = "other-date" if kind in ("birth", "death") else "other-detail"
            self._kinds[side, column] = kind
        return self._kinds[side, column]

    def _anchored(self, side: int, column: int) -> list[str]:
        cells = self.files[side].sheet.columns[column]
        return [cells[row] for row in self._rows[side]]

    def _agreement(self, columns: tuple[int, int]) -> float | None:
        """How often the anchors agree beyond chance, as Cohen's kappa; None if too few have both cells."""
        for side, at in enumerate(columns):
            if (side, at) not in self._cells:
                cells = self._anchored(side, at)
                self._cells[side, at] = ["" if is_placeholder(cell) else _key(cell) for cell in cells]
        both = [
            (a, b)
            for a, b in zip(self._cells[0, columns[0]], self._cells[1, columns[1]], strict=True)
            if a and b
        ]
        if len(both) < _ENOUGH_ANCHORS:
            return None
        ones, others = map(Counter, zip(*both, strict=True))
        by_chance = sum(count * others[value] for value, count in ones.items()) / len(both) ** 2
        return (sum(a == b for a, b in both) / len(both) - by_chance) / max(1 - by_chance, 1e-9)

    def _may_tell(self, pair: Pair) -> bool:
        """Not a column that only numbers the rows of each file, however alike the two are sorted."""
        for file, column in zip(self.files, pair.columns, strict=True):
            cells = file.sheet.columns[column]
            if len(cells) > 2 and all(map(str.isdecimal, cells)) and len({*cells}) == len(cells):
                numbers = [*map(int, cells)]
                if max(numbers) - min(numbers) == len(cells) - 1 and min(numbers) <= 2:
                    return False
        numbered = "number" in header_kinds(self._header(0, pair.columns[0]))
        return not numbered or (self._agreement(pair.columns) or 0) >= _BEYOND_CHANCE

    def _score(self, pair: Pair) -> float:
        """Above 0 if two columns with other headers seem to say the same thing."""
        if pair.meanings[0] in (*OF_BIRTH, "death", "sex"):
            stated = (self._kind(side, at) == pair.meanings[side] for side, at in enumerate(pair.columns))
            if all(stated):
                return 2 - pair.meanings.count("age") / 10
        one, other = (self._header(side, at) for side, at in enumerate(pair.columns))
        agreement = self._agreement(pair.columns)
        if agreement is not None:
            return agreement * (agreement >= _BEYOND_CHANCE)
        parts = [name_part(header) for header in (one, other)]
        if parts[0] and parts[1]:
            whose = [{_LATER.get(part, part) for part in _parts(header)} for header in (one, other)]
            return float(
                parts[0][1] == parts[1][1] and whose[0] == whose[1] and len(_parts(one)) == len(_parts(other))
            )
        words, said = ([read(header) for header in (one, other)] for read in (header_words, header_kinds))
        within = {*words[0]} <= {*words[1]} or {*words[1]} <= {*words[0]}
        # A birthplace is no abode, though both are places.
        of_one_event = {*said[0]} - {"place"} == {*said[1]} - {"place"}
        alike = len({self._kind(side, at) for side, at in enumerate(pair.columns)}) == 1
        return 0.5 * (alike and of_one_event and all(said) and (within or pair.meanings[0] == "place"))


def _parts(header: str) -> set[str]:
    return {kind for kind in header_kinds(header) if kind.startswith("part_")}
