"""Guessing what kind of evidence a column holds, and which columns are worth offering."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.names.years import read_years
from namefold.core.sheets.sheet import Sheet, plain
from namefold.resources import FOLDER

KINDS = {
    "birth": "Year or date of birth",
    "death": "Year or date of death",
    "date": "Another date",
    "place": "Place",
    "category": "Category",
    "person": "Another person’s name",
    "text": "Free text",
}
DATED_KINDS = ("birth", "death", "date")

_SAMPLE = 300
_MOST_OFFERED = 8
_LEAST_FILLED = 0.05
_WORD = re.compile(r"[^\W\d_]+")
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_PERSON = re.compile(r"[^\W\d_][^\d,]{1,25}, [^\W\d_].{0,50}")
_WHOLE_DATE = re.compile(r"\d{1,4}\W\w{1,9}\W\d{1,4}")


def guess_kind(header: str, cells: Sequence[str]) -> str:
    """One of KINDS. Only the distinct cells count, so their order and repetition do not matter."""
    sample, said = _sample(set(cells)), header_kinds(header)
    dated = np.mean(read_years(sample)[0] != UNKNOWN_YEAR) if sample else 0
    if dated >= 0.6 and not said & {"place", "person", "text"}:
        for kind in DATED_KINDS:
            if kind in said:
                return kind
        if not said and _look_like_dates(sample):
            return "date"
    for kind in ("place", "category", "text", "person"):
        if kind in said:
            return kind
    if said & {"birth", "death"} and dated < 0.2:
        return "place"
    if 2 * sum(_PERSON.fullmatch(cell) is not None for cell in sample) > len(sample):
        return "person"
    return "text" if 2 * sum(len(cell.split()) > 4 for cell in sample) > len(sample) else "category"


def offer_evidence(sheet: Sheet, taken_columns: Collection[int | None]) -> list[tuple[int, str]]:
    """The columns that look useful, from left to right, each with its kind.

    `taken_columns` hold the names, the year and the record. They and their copies are not offered.
    """
    step = sheet.row_count // 20_000 + 1
    seen = [sheet.columns[column] for column in taken_columns if column is not None]
    found = []
    for column, cells in enumerate(sheet.columns):
        said = header_kinds(sheet.header[column])
        if column in taken_columns or "unoffered" in said:
            continue
        counts = Counter(cells)
        filled = sum(count for cell, count in counts.items() if cell.strip())
        values = sum(1 for cell in counts if cell.strip())
        if values < 2 or filled < _LEAST_FILLED * len(cells):
            continue
        kind = guess_kind(sheet.header[column], list(counts))
        # A value that hardly ever recurs cannot show that two rows are one person's.
        if kind == "category" and not said and values > 0.5 * filled:
            continue
        if kind not in ("birth", "death") and any(_is_within(cells[::step], other[::step]) for other in seen):
            continue
        seen.append(cells)
        found.append((not said, column, kind))
    return sorted((column, kind) for _, column, kind in sorted(found)[:_MOST_OFFERED])


def _is_within(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether nearly every cell only repeats a part of another column's."""
    within = [cell in other for cell, other in zip(cells, others, strict=True) if len(cell) > 1]
    return sum(within) > 0.9 * len(within)


def _sample(cells: set[str]) -> list[str]:
    values = sorted(cells)
    return [cell for value in values[:: len(values) // _SAMPLE + 1] if (cell := value.strip()[:200])]


def _look_like_dates(sample: list[str]) -> bool:
    """Running numbers pass through the years too, but do not stay among them."""
    years = sum(re.fullmatch(r"\D{0,6}(1[0-9]|20)\d\d\D{0,3}", cell) is not None for cell in sample)
    return years + sum(_WHOLE_DATE.fullmatch(cell) is not None for cell in sample) >= 0.9 * len(sample)


def header_kinds(header: str) -> set[str]:
    """The sections of evidence.txt that have a word of this header."""
    words = _WORD.findall(plain(_CAMEL_HUMP.sub(" ", header[:100])))
    return {
        kind
        for kind in (*KINDS, "life", "active", "unoffered")
        if any(map(vocabulary()[kind].fullmatch, words))
    }


@cache
def vocabulary() -> dict[str, re.Pattern[str]]:
    """The sections of evidence.txt, each as a pattern for one word."""
    text = re.sub("(?m)^#.*", "", (FOLDER / "evidence.txt").read_text("utf-8"))
    sections = re.findall(r"^\[(\w+)\]$([^\[]*)", text, re.MULTILINE)
    return {
        kind: re.compile("(?:{})s?".format("|".join(re.findall(r"[\w*]+", words)).replace("*", ".*")))
        for kind, words in sections
    }
