"""Knowing the row that a table of questions means, after the spreadsheet's rows have moved."""

import re
import zlib

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.names.mentions import UNKNOWN_YEAR

_KEY = re.compile(r"k([0-7][0-9a-f]{15})-([0-9a-f]{8})")
_YEARS = re.compile(r"(\d{3,4})(?:[–-](\d{2,4}))?")


def row_key(catalogue: Catalogue, mention: int) -> str:
    """The mention's id, which lasts in a project, and a sum of its row's cells, which needs none."""
    return f"k{int(catalogue.ids[mention]):016x}-{_sum(catalogue, mention):08x}"


def with_key(catalogue: Catalogue, key: str) -> int | None:
    """The very mention that a key was made for."""
    found = _KEY.fullmatch(key)
    at = int(catalogue.locate(np.array([int(found[1], 16)]))[0]) if found else -1
    return at if at >= 0 else None


def reading_as(catalogue: Catalogue, key: str, mentions: Ints) -> Ints:
    """Those of the mentions whose rows hold what the key's row held."""
    found = _KEY.fullmatch(key)
    same = [
        found is not None and _sum(catalogue, mention) == int(found[2], 16) for mention in mentions.tolist()
    ]
    reading: Ints = mentions[np.array(same, bool)]
    return reading


def within_years(catalogue: Catalogue, years: str, mentions: Ints) -> Ints:
    """Those of the mentions that may be of a side with these years, as a table gives them: 1590–94."""
    if not (found := _YEARS.fullmatch(years)):
        return mentions
    first, end = found[1], found[2] or found[1]
    last, year = int(first[: max(len(first) - len(end), 0)] + end), catalogue.mentions.year[mentions]
    within: Ints = mentions[(year == UNKNOWN_YEAR) | ((int(first) <= year) & (year <= last))]
    return within


def _sum(catalogue: Catalogue, mention: int) -> int:
    place = catalogue.place(mention)
    cells = (column[place.row].strip() for column in catalogue.batches[place.batch].sheet.columns)
    return zlib.crc32("\0".join(sorted(filter(None, cells))).encode("utf-8", "replace"))
