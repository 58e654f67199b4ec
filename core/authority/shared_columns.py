"""The columns that a field's evidence and an authority list both have, laid end to end for the judge."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from namefold.core.authority.entries import Authority
from namefold.core.authority.regions import Region, listed_region, region_from
from namefold.core.base.arrays import Ints
from namefold.core.mentions.evidence import Evidence, EvidenceColumn
from namefold.core.mentions.header_words import header_words, is_listed
from namefold.core.mentions.values import is_placeholder, life_dates
from namefold.core.sheets.sheet import plain

_STILL_ALIVE = re.compile(r"2[1-9]\d\d|20[4-9]\d")
"""Some lists give the living a year of death that is yet to come."""
_KNOWN_TO_THE_LIST = 0.3
"""If the list has fewer of a table's counties than this, the two divide the land differently."""


class Shared(NamedTuple):
    """`ours` has a cell for each of some mentions, and `theirs` one for each of some entries."""

    name: str
    kind: str
    ours: list[str]
    theirs: list[str]


def life_columns(
    evidence: Evidence, mentions: Ints, in_names: Sequence[str], listed: tuple[list[str], list[str]]
) -> Iterator[Shared]:
    """`in_names` are the dates that stood in the mentions' names; `listed` the entries' births and deaths."""
    lives = {text: life_dates(text) for text in set(in_names)}
    for at, kind in enumerate(("birth", "death")):
        stated = [_cells(each, mentions) for each in evidence.columns if each.own and each.kind == kind]
        yield Shared(kind, kind, _first_filled([*stated, [lives[text][at] for text in in_names]]), listed[at])


def listed_lives(authority: Authority, entries: Ints, in_names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The births and deaths, from whichever column or heading gives them."""
    spans = [*(authority.cells(column, entries) for column in authority.columns("life")), in_names]
    lives = {text: life_dates(text) for cells in spans for text in set(cells)}
    born, died = (
        _first_filled(
            [
                *(_said(authority.cells(column, entries)) for column in authority.columns(kind)),
                *([lives[text][at] for text in cells] for cells in spans),
            ]
        )
        for at, kind in enumerate(("birth", "death"))
    )
    return born, died


def listed_regions(authority: Authority, entries: Ints, in_names: Sequence[str]) -> list[Region]:
    columns = authority.columns("within")
    headers = ["", *map(authority.sheet.column_name, columns)]
    cells = list(zip(in_names, *(authority.cells(column, entries) for column in columns), strict=True))
    read = {
        row: listed_region(zip(headers, row, strict=True)) if any(row) else Region() for row in set(cells)
    }
    return [read[row] for row in cells]


def region_columns(
    evidence: Evidence, mentions: Ints, in_names: Sequence[str], theirs: Sequence[Region]
) -> Iterator[Shared]:
    """Codes are identifiers to the judge: two different ones are two places."""
    stated = [_cells(each, mentions) for each in evidence.columns if each.own and each.kind == "within"]
    ours = list(map(region_from, zip(*stated, in_names, strict=True)))
    known = {other for region in set(theirs) for other in region.others}
    asked = {other for region in ours for other in region.others}
    known = known if len(known & asked) >= _KNOWN_TO_THE_LIST * len(asked) else set()
    divided = {code[:2] for region in set(theirs) for code in region.provinces}
    ours = [
        Region(each.countries, frozenset() if each.whole & divided else each.provinces, each.others & known)
        for each in ours
    ]
    for at, name in enumerate(("country", "province", "county")):
        yield Shared(name, "identifier", _joined(ours, at), _joined(theirs, at))


def other_columns(
    evidence: Evidence, mentions: Ints, authority: Authority, entries: Ints
) -> Iterator[Shared]:
    """Columns pair up by their headers, or by being the only ones of their kind."""
    own = [each for each in evidence.columns if each.own]
    for each in own:
        if each.kind in ("birth", "death", "date", "within"):
            continue
        headed = [
            column
            for column, header in enumerate(authority.sheet.header)
            if plain(header) == plain(each.name) or _register(header) & _register(each.name)
        ]
        usable = (*authority.meant, *([authority.id_column] if each.kind == "identifier" else ()))
        alike = authority.columns(each.kind) if each.kind in ("sex", "place") else []
        alone = len(alike) == sum(other.kind == each.kind for other in own) == 1
        for column in ([column for column in headed if column in usable] or alike * alone)[:1]:
            yield Shared(each.name, each.kind, _cells(each, mentions), authority.cells(column, entries))


def _register(header: str) -> set[str]:
    return {word for word in header_words(header) if is_listed(word, "identifier")}


def _cells(column: EvidenceColumn, mentions: Ints) -> list[str]:
    return list(map(column.values.__getitem__, column.value[mentions].tolist()))


def _said(cells: list[str]) -> list[str]:
    blank = {cell for cell in set(cells) if is_placeholder(cell) or _STILL_ALIVE.fullmatch(cell)}
    return ["" if cell in blank else cell for cell in cells]


def _first_filled(columns: Sequence[Sequence[str]]) -> list[str]:
    return [next(filter(None, row), "") for row in zip(*columns, strict=True)]


def _joined(regions: Sequence[Region], part: int) -> list[str]:
    return ["|".join(sorted(region[part])) for region in regions]
