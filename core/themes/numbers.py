"""Reading a column of numbers as people type them: 1,250.5 or 1.250,5 or £ 1 250 or (12) or n/a."""

import math
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Floats
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress

_NUMBER = re.compile(
    r"(?P<open>[(\[])?\s*(?:(?:ca?|circa|approx)\.?\s*|[~≈]\s*)?(?P<sign>[-+])?\s*"
    r"(?P<before>[A-Z]{0,2}[$£€¥₹₽₩¢]|[A-Z]{3}(?=\s)|(?:Fr|fl|kr|Rs)\.?)?\s*(?P<sign2>-)?"
    r"(?P<digits>\d+(?:[.,' ]\d+)*|[.,]\d+)(?P<power>[eE][-+]?\d{1,3})?(?:[.,]-|\.)?\s*"
    r"(?P<unit>[%$£€¥₹₽₩¢°]?[^\W\d_]{0,10}[23]?\.?)\??\s*(?P<close>[)\]])?"
)
_MARKS = str.maketrans({"−": "-", "–": "-", "’": "'", "٫": ".", "٬": "'"})
# Whole part, in groups of three (or the Indian two) if it is grouped at all, then the decimals.
_FORMS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{other}' ]\d{{2,3}})*[{other}' ]\d{{3}})(?:[{mark}](\d+))?")
    for mark, other in (".,", ",.")
}
_MISSING = {"", "n/a", "na", "nan", "null", "none", "unknown", "n.d.", "s.d.", "#n/a"}
_LEAST_NUMERIC_SHARE = 0.7
_CELLS_FOR_VERDICT = 2000
_LARGEST = 1e100


@dataclass(frozen=True)
class _Typed:
    with_point: float
    """Its value if the point is the decimal mark; NaN if it cannot be read so."""
    with_comma: float
    unit: str


def holds_numbers(cells: Sequence[str], progress: Progress) -> bool:
    """Whether most of the filled cells are numbers, rather than words that follow a number."""
    counts = Counter(cells)
    # A sample that depends on the values alone, so that the order of the rows cannot tip the verdict.
    keep_one_in = len(counts) // _CELLS_FOR_VERDICT + 1
    units: Counter[str] = Counter()
    filled = 0
    for index, (cell, count) in enumerate(counts.items()):
        if index % 2000 == 0:
            progress("Reading the columns", index / len(counts))
        if zlib.crc32(cell.encode(errors="replace")) % keep_one_in == 0 and not _missing(cell):
            filled += count
            if typed := _parse(cell):
                units[typed.unit] += count
    numbers = units.pop("", 0) + sum(count for _, count in units.most_common(2))
    return numbers > 0 and numbers >= _LEAST_NUMERIC_SHARE * filled


def read_numbers(cells: Sequence[str], header: str, progress: Progress) -> tuple[Floats, list[str]]:
    """A number a cell, NaN where there is none, and notes on what was assumed or left out."""
    counts = Counter(cells)
    with_point, with_comma = np.full((2, len(counts)), np.nan)
    units = [""] * len(counts)
    for index, cell in enumerate(counts):
        if index % 2000 == 0:
            progress("Reading the numbers", index / len(counts))
        if typed := _parse(cell):
            with_point[index], with_comma[index], units[index] = (
                typed.with_point,
                typed.with_comma,
                typed.unit,
            )
    texts = np.array(list(counts), object)
    if len(named := sorted(set(units) - {""})) > 1:
        usual = _usual_unit(named, units, list(counts.values()), header)
        other = np.array([unit not in ("", usual) for unit in units])
        with_point[other] = with_comma[other] = np.nan

    values, notes = _settle_decimal_mark(with_point, with_comma, texts, header)
    if unread := [text for text in texts[np.isnan(values)] if text.strip()]:
        example = " ".join(min(unread).split())[:40]
        notes.append(
            f"Cells of “{header}” that are not plain numbers, such as “{example}”: "
            f"{sum(counts[text] for text in unread):,}."
        )
    place = dict(zip(counts, values.tolist(), strict=True))
    return np.fromiter(map(place.__getitem__, cells), float, len(cells)), notes


def _usual_unit(named: list[str], units: list[str], rows: list[int], header: str) -> str:
    """The one unit to read; a few cells in another are stray text, but many are a mixed column."""
    counts: Counter[str] = Counter()
    for unit, count in zip(units, rows, strict=True):
        counts[unit] += count
    first, second = sorted(named, key=lambda unit: -counts[unit])[:2]
    if counts[second] > max(1, 0.05 * sum(rows)):
        raise NamefoldError(f"“{header}” mixes the units “{first}” and “{second}”. Give it in one unit.")
    return first


def _settle_decimal_mark(
    with_point: Floats, with_comma: Floats, texts: np.ndarray, header: str
) -> tuple[Floats, list[str]]:
    """A cell such as 1,250 has two readings; the cells that have only one decide."""
    no_point, no_comma = np.isnan(with_point), np.isnan(with_comma)
    by_point, by_comma = (
        np.where(no_point, with_comma, with_point),
        np.where(no_comma, with_point, with_comma),
    )
    doubtful = ~no_point & ~no_comma & (with_point != with_comma)
    points, commas = (no_comma & ~no_point).sum(), (no_point & ~no_comma).sum()
    if not doubtful.any() or (points and not commas):
        return by_point, []
    if commas and not points:
        return by_comma, []

    example = min(texts[doubtful])
    has_point = np.array(["." in text.rstrip(" .") for text in texts[doubtful]])
    if max(points, commas) > 10 * min(points, commas):
        values = by_point if points > commas else by_comma
    elif points or (has_point.any() and not has_point.all()):
        raise NamefoldError(
            f"“{header}” uses both points and commas, so “{example.strip()}” could be read in two ways. "
            "Give the column one decimal mark."
        )
    else:
        # Beside 870 and 950, 1.250 is likelier to be 1250; beside 1 and 2 it is likelier to be 1.25.
        plain = np.abs(with_point[with_point == with_comma])
        grouped = np.median(plain) >= 100 if len(plain) else not has_point.any()
        values = by_comma if grouped == has_point.all() else by_point
    return values, [f"In “{header}”, “{example.strip()}” was read as {values[texts == example][0]:.10g}."]


def _missing(cell: str) -> bool:
    return cell.strip(" \t\xa0-–—?.").casefold() in _MISSING or cell.strip().casefold() in _MISSING


def _parse(cell: str) -> _Typed | None:
    if len(cell) > 60:
        return None
    # Normalising would turn 1½ into 11⁄2 and 10² into 102; both are left unread instead.
    if not cell.isascii():
        if re.search(r"\d[²³¹⁰-⁹]", cell):
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(_MARKS)
    match = _NUMBER.fullmatch(" ".join(cell.split()).removeprefix("'"))
    if not match:
        return None
    # Accountants put a loss in round brackets; cataloguers put an inferred value in square ones.
    negative = "-" in (match["sign"], match["sign2"]) or (match["open"] == "(" and match["close"] == ")")
    readings = []
    for form in _FORMS.values():
        value = math.nan
        if parts := form.fullmatch(match["digits"]):
            whole = parts[1] if parts[1].isdecimal() else re.sub(r"\D", "", parts[1])
            value = float(f"{'-' * negative}{whole}.{parts[2] or 0}{match['power'] or ''}")
        readings.append(value if abs(value) < _LARGEST else math.nan)
    if all(map(math.isnan, readings)):
        return None
    unit = (match["before"] or "") + match["unit"]
    return _Typed(readings[0], readings[1], unit.casefold().rstrip(".").removesuffix("s") or unit)
