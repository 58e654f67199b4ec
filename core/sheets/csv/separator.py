"""Guessing what separates the cells of a text file, when names hold commas of their own."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.headings import SAMPLE_ROWS, is_figure, is_heading, names_any

# Of separators that fit equally well the earlier wins, because it is rarer inside a cell.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "vertical bar", ",": "comma"}

_DECLARATION = re.compile(r'"?sep=([^\r\n])"?\1*(?:\r|\n|$)', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_INVERTED_HEADER = re.compile(r"\s*(?:sur|last|family)\s?name\s*,\s*(?:fore|first|given)\s?names?\s*", re.I)


@dataclass(frozen=True)
class _Split:
    """The first rows as one separator would cut them."""

    delimiter: str
    rows: list[list[str]]
    width: int
    fit: float
    spaced: bool
    quoted: bool
    """Whether it mostly stands between quoted cells."""

    @property
    def first(self) -> list[str]:
        return next(row for row in self.rows if len(row) > 1)

    @property
    def worded(self) -> bool:
        return any(any(map(is_heading, row)) for row in self.rows[:10] if len(row) > 1)


def declared_separator(sample: str) -> str | None:
    """The separator named by a first line such as `sep=;`."""
    found = _DECLARATION.match(sample)
    return found[1] if found else None


def is_spaced(sample: str, delimiter: str) -> bool:
    """Whether a space follows each separator, as in a table typed by hand."""
    if delimiter in ("", " ", "\t"):
        return False
    bare = _QUOTED.sub("x", sample)
    return f"{delimiter} " in bare and not re.search(re.escape(delimiter) + r"[^ \r\n]", bare)


def guess_separator(name: str, sample: str, headings: Collection[str] = ()) -> str:
    """The separator of the text that starts with `sample`, or "" for a list in one column."""
    if declared := declared_separator(sample):
        return declared
    splits = [split for delimiter in SEPARATORS if (split := _split(sample, delimiter))]
    tables = [split for split in splits if _is_table(split, headings)]
    if not tables:
        return ""
    best = max(tables, key=lambda split: _merit(split, headings))
    for rival in tables:
        tied = _merit(rival, headings) == _merit(best, headings) and rival.width == best.width
        if rival is not best and tied and best.delimiter != "\t" and not any(map(is_figure, rival.first)):
            raise NamefoldError(
                f"The cells of {name} could be separated by a {SEPARATORS[best.delimiter]} or by a "
                f"{SEPARATORS[rival.delimiter]}. Say which separator it is.",
                "--delimiter",
            )
    return best.delimiter


def _split(sample: str, delimiter: str) -> _Split | None:
    if delimiter not in sample:
        return None
    spaced = is_spaced(sample, delimiter)
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=spaced)
    rows = [row for row in islice(reader, SAMPLE_ROWS) if row]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return None
    width, count = widths.most_common(1)[0]
    # Titles are not held against a separator, but only as many of them as a file is likely to have.
    titles = min(next(index for index, row in enumerate(rows) if len(row) > 1), 5, count)
    quoted = _QUOTED.sub('"', sample).count(f'"{delimiter}"') * 2 > len(sample.splitlines())
    return _Split(delimiter, rows, width, count / (len(rows) - titles), spaced, quoted)


def _is_table(split: _Split, headings: Collection[str]) -> bool:
    """Whether the separator parts columns, rather than surname from forename, or name from name."""
    top = split.rows[0]
    if split.delimiter == "\t":
        return len(top) > 1 or split.fit >= 0.5
    if split.quoted or any(len(row) > 1 and names_any(row, headings) for row in split.rows[:10]):
        return True
    line = (split.delimiter + " " * split.spaced).join(top)
    if len(top) > 1 and (names_any([line], headings) or (split.spaced and _INVERTED_HEADER.fullmatch(line))):
        return False
    first = split.first
    headed = sum(map(is_heading, first)) * 2 > len(first)
    listed = len(top) == 1 and (names_any(top, headings) or is_heading(line))
    if listed and not headed and (split.spaced or split.width == 2 or split.fit < 0.8):
        return False
    inside = [cell for row in split.rows for cell in row[1:]]
    if split.spaced or sum(cell.startswith(" ") for cell in inside) > 0.8 * len(inside):
        body = [row for row in split.rows if len(row) == len(first) and row is not first]
        figures = [all(map(is_figure, cells)) for cells in zip(*body, strict=True)] or [False] * len(first)
        # Life dates after a name are part of it; numbers that come first, or under a word, are a column.
        counted = figures[0] or any(a and not is_figure(b) for a, b in zip(figures, first, strict=True))
        return headed or (counted and split.fit >= 0.9)
    parted = sum(len(row) > 1 for row in split.rows) * 2 >= len(split.rows)
    return parted or split.fit >= 0.5 or (len(top) > 1 and any(map(is_heading, top)))


def _merit(split: _Split, headings: Collection[str]) -> tuple[bool, bool, bool, float, bool]:
    parted = [row for row in split.rows if len(row) > 1]
    # A separator that cuts through quoted cells leaves their quotation marks behind.
    torn = sum(cell.count('"') % 2 for row in parted for cell in row) * 4 > len(parted)
    named = any(names_any(row, headings) for row in parted[:10])
    return named, not torn, split.worded, round(split.fit, 1), not split.spaced
