"""Countries and their provinces as ISO 3166 codes, in whatever language or code a table has them."""

import gettext
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pycountry
from anyascii import anyascii

from namefold.core.mentions.values import region_of
from namefold.core.names.folding import fold_all, unaccented

_PIECES = re.compile(r"[,;()\[\]]")
_NOT_LETTERS = re.compile(r"[\W_]+")
_KIND_OF_REGION = re.compile(r"^(?:the|county|co|state of|province of)\b|\b(?:county|province|state)$")
_LONGEST_CODE = 3
PROVINCE_LANGUAGES = ("en", "de", "fr")
"""Provinces are known in these besides their own. The bundle carries no others."""


class Region(NamedTuple):
    """Where something lies: in one of the `countries`, in one of the `provinces`, and in all the `others`."""

    countries: frozenset[str] = frozenset()
    provinces: frozenset[str] = frozenset()
    others: frozenset[str] = frozenset()
    whole: frozenset[str] = frozenset()
    """The countries that the provinces' codes may stand for instead."""


@lru_cache(50_000)
def region_from(cells: tuple[str, ...]) -> Region:
    """Together, the cells say more: “CA” is Canada or California, and beside “US” the second."""
    pieces = [piece.strip() for cell in cells for piece in _PIECES.split(cell) if region_of(piece)]
    codes = [_codes(piece) for piece in pieces]
    countries: set[str] = set()
    # What names a country outright is read first, and an unknown code then says nothing.
    for own in sorted(filter(None, codes), key=lambda own: all("-" in code for code in own)):
        fitting = {code[:2] for code in own}
        countries = countries & fitting or countries or fitting
    provinces, whole, others = set[str](), set[str](), set[str]()
    for piece, own in zip(pieces, codes, strict=True):
        inside, named = {code for code in own if "-" in code and code[:2] in countries}, own & countries
        if not named:
            others.add(region_of(piece))
        # "Luxembourg" is the country rather than its canton, but "MA" may well be Massachusetts.
        if inside and not (named and len(piece) > _LONGEST_CODE):
            provinces |= inside
            whole |= named
    return Region(*map(frozenset, (countries, provinces, others, whole)))


def listed_region(cells: Iterable[tuple[str, str]]) -> Region:
    """From a gazetteer's headers and cells. Under “country”, a code is not also a province's."""
    own = (
        country.name if "countr" in header.lower() and (country := _by_code(cell)) else cell
        for header, cell in cells
        if not cell.isdigit()
    )
    return region_from(tuple(piece.replace(",", " ") if _codes(piece) else piece for piece in own))


def region_in_words(cells: Sequence[tuple[str, str]]) -> str:
    """A gazetteer's codes as “Missouri, United States”. One that is not ISO's is left out."""
    region = listed_region(cells)
    names = [cell for _, cell in cells if len(cell) > _LONGEST_CODE and not any(map(str.isdigit, cell))]
    named = {code for name in names for code in _codes(name)}
    for codes, table, key in (
        (region.provinces, pycountry.subdivisions, "code"),
        (region.countries, pycountry.countries, "alpha_2"),
    ):
        if len(codes) == 1 and not codes & named:
            found = _entry(table, key, min(codes))
            names.append(getattr(found, "common_name", found.name).partition(" [")[0])
    unread = [
        cell for _, cell in cells if cell.isalpha() and cell not in names and len(region.countries) != 1
    ]
    return ", ".join([*names, *unread] or (cell for _, cell in cells if cell))


def without_region(name: str) -> tuple[str, str]:
    """“Vienna, Austria” as a name and where it lies, if a country or province is among what follows."""
    head, *rest = _PIECES.split(name)
    if head.strip() and any(_codes(piece.strip()) for piece in rest):
        return head.strip(), ", ".join(filter(None, map(str.strip, rest)))
    return name, ""


def is_country(name: str) -> bool:
    return len(name) > _LONGEST_CODE and any("-" not in code for code in _codes(name))


def _by_code(cell: str) -> Any:
    return _entry(pycountry.countries, "alpha_2" if len(cell) == 2 else "alpha_3", cell)


def _entry(table: Any, key: str, code: str) -> Any:
    return table.get(**{key: code})


@lru_cache(50_000)
def _codes(text: str) -> frozenset[str]:
    """The countries and provinces that a name or a code may stand for."""
    names, codes = _tables()
    key = _keys([text])[0]
    if len(key) <= _LONGEST_CODE and key in codes:
        return frozenset(codes[key])
    return frozenset(names.get(key) or names.get(region_of(text)) or ())


def _keys(texts: list[str]) -> list[str]:
    spaced = (_NOT_LETTERS.sub(" ", unaccented(text)).strip() for text in fold_all(texts))
    return [_KIND_OF_REGION.sub("", text).replace(" ", "") for text in spaced]


@cache
def _tables() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """Codes by name, and by their own letters. A county goes by the province that it lies in."""
    countries = [
        (name, each.alpha_2)
        for each in pycountry.countries
        for name in {getattr(each, way, "") for way in ("name", "official_name", "common_name")} - {""}
    ]
    parent = {each.code: each.parent_code for each in pycountry.subdivisions}
    provinces = []
    for each in pycountry.subdivisions:
        top = each.code
        while parent.get(top):
            top = parent[top]
        provinces.append((each.name, top))
    names, codes = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    languages = [folder.name for folder in Path(pycountry.LOCALES_DIR).iterdir()]
    # A name in a nearer table hides those in the later ones.
    for table in (
        [*countries, *provinces, *((name.partition(" [")[0], code) for name, code in provinces)],
        foreign := _translated(countries, "iso3166-1", languages),
        _translated(provinces, "iso3166-2", PROVINCE_LANGUAGES),
        [(name.partition(",")[0], code) for name, code in countries + provinces],
        [(anyascii(name), code) for name, code in foreign if not name.isascii()],
    ):
        known = set(names)
        for key, (_, code) in zip(_keys([name for name, _ in table]), table, strict=True):
            if key and key not in known:
                names[key].add(code)
    # The packs know of other names, such as "USA" and "Great Britain", and each pack's key stands for them.
    for name, code in countries + [each for each in provinces if each[1].startswith("US-")]:
        names[region_of(name)].add(code)
    names.pop("", None)
    for each in pycountry.countries:
        codes[each.alpha_2.lower()].add(each.alpha_2)
        codes[each.alpha_3.lower()].add(each.alpha_2)
    for code, above in parent.items():
        if not above and code[3:].isalpha() and len(code) > 4:
            codes[code[3:].lower()].add(code)
    codes["uk"] = {"GB"}
    return names, codes


def _translated(named: list[tuple[str, str]], domain: str, languages: Iterable[str]) -> list[tuple[str, str]]:
    catalogues = (
        gettext.translation(domain, pycountry.LOCALES_DIR, [language], fallback=True)
        for language in languages
    )
    return list({(each.gettext(name), code) for each in catalogues for name, code in named})
