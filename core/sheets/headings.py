"""Telling a header row from titles and from data."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from statistics import median_low

import namefold.resources
from namefold.core.sheets.limits import TOP_ROWS
from namefold.core.sheets.sheet import plain

SAMPLE_ROWS = 250
Rows = Sequence[Sequence[str]]

_FIGURE = re.compile(r"\W*(?:[^\W\d]{1,2}\W*)?\d[\d\W]*")
_WORD = re.compile(r"[^\W\d_]+")
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


@cache
def _vocabulary() -> dict[str, str]:
    kinds: dict[str, str] = {}
    text = Path(namefold.resources.__file__).with_name("headings.txt").read_text("utf-8")
    for kind, words in re.findall(r"^\[(\w+)\]$([^\[]*)", text, re.MULTILINE):
        kinds.update(dict.fromkeys(_WORD.findall(words), kind))
    return kinds


def _word_kinds(cell: str) -> list[str | None]:
    known = _vocabulary()
    words = _WORD.findall(plain(_CAMEL_HUMP.sub(" ", cell[:100])))
    return [known.get(word) or known.get(word.removesuffix("s")) for word in words]


def heading_kinds(cell: str) -> set[str]:
    """What a header says its column holds: any of "name", "place", "year" and "other"."""
    return {kind for kind in _word_kinds(cell) if kind}


def is_heading(cell: str) -> bool:
    """Whether a cell is worded as a header: "Printer name" is, "Francis Place" and "Date:" are not."""
    kinds = _word_kinds(cell)
    if not kinds or len(kinds) > 4 or cell.rstrip().endswith(":"):
        return False
    capitalised = all(word[0].isupper() for word in _WORD.findall(cell))
    return all(kinds) or (any(kinds) and not capitalised) or plain(cell).endswith((" name", " names"))


def is_figure(cell: str) -> bool:
    """Whether a cell is a number, a date or a code such as A0012."""
    return len(cell) < 40 and _FIGURE.fullmatch(cell) is not None


def row_naming(rows: Rows, headings: Collection[str]) -> int:
    """The number of the first row that has one of these headers, or 0. Letters are not headers."""
    wanted = {plain(heading) for heading in headings if not re.fullmatch(r"[A-Za-z]{0,2}", heading.strip())}
    found = [len(wanted.intersection(map(plain, row))) for row in rows[:TOP_ROWS]] if wanted else []
    return found.index(max(found)) + 1 if any(found) else 0


def guess_header_row(rows: Rows, headings: Collection[str] = ()) -> int:
    """The header's number among the first rows of a table, or 0 if it has none."""
    filled = [sum(1 for cell in row if cell.strip()) for row in rows]
    if not any(filled):
        return 0
    usual = median_low([count for count in filled if count > 1] or [1])
    if sum(count > 1 for count in filled) * 4 < sum(count == 1 for count in filled) and filled[0] < 2:
        usual = 1
    named = row_naming(rows, headings)
    if named and filled[named - 1] >= min(usual, 2):
        return named
    full = [index for index, count in enumerate(filled) if count * 2 > usual]
    # Titles may be as wide as a narrow table, and a header may have blank cells or a row of wider headings.
    candidates = [
        index
        for index in range(full[:6][-1] + 1)
        if filled[index] >= min(usual, 2)
        and (index <= full[0] or filled[index] > filled[index - 1])
        and any(map(is_heading, rows[index]))
        and not _reads_as_data(rows[index], rows[index + 1 :], sure=True)
    ]
    if candidates:
        return 1 + max(candidates, key=lambda index: (_wording(rows[index]), -index))
    first = full[0]
    return 0 if _reads_as_data(rows[first], rows[first + 1 :], sure=False) else first + 1


def _wording(row: Sequence[str]) -> float:
    """How much a row reads as a header: known words count for it, figures against."""
    words = [kind for cell in row if is_heading(cell) for kind in _word_kinds(cell)]
    known = sum(kind is not None for kind in words) / len(words)
    return sum(map(is_heading, row)) + known / 2 - sum(map(is_figure, row)) / len(row)


def _reads_as_data(row: Sequence[str], body: Rows, *, sure: bool) -> bool:
    """Whether a row is like those under it. With `sure`, the mere look of its words does not count."""
    alike = unlike = 0
    shapes = []
    for index, cell in enumerate(row):
        below = [other[index] for other in body if index < len(other) and other[index].strip()]
        if not cell.strip() or not below:
            continue
        if sum(map(is_figure, below)) * 2 > len(below):
            alike += is_figure(cell)
            unlike += not any(map(str.isdigit, cell))
        elif is_heading(cell):
            unlike += 1
        else:
            alike += cell in below
            shapes.append(sum(_shape(other) == _shape(cell) for other in below) * 5 >= len(below))
    if unlike or alike or sure:
        return alike > 0 and not unlike
    return bool(shapes) and all(shapes) and (len(shapes) == 1 or any(" " in cell.strip() for cell in row))


def _shape(cell: str) -> tuple[bool, bool, bool]:
    return " " in cell.strip(), cell.islower(), cell.isupper()
