"""Telling a header row from titles and from data."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from statistics import median_low

import namefold.resources
from namefold.core.sheets.limits import TOP_ROWS
from namefold.core.sheets.sheet import column_index, plain

SAMPLE_ROWS = 250
_LEADING_ROWS = 6
Rows = Sequence[Sequence[str]]

_FEWEST_LATER_ROWS = 5
_USUALLY = 0.8
_CREDIT = re.compile(r"\w@\w|://|^#$|^\d{4}$|^\d\d?\W\w+\W\d\d")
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


def names_any(row: Sequence[str], headings: Collection[str]) -> bool:
    """Whether a row has one of the headers that the user asked for. Its columns' letters are not headers."""
    wanted = {
        plain(heading)
        for heading in headings
        if not (re.fullmatch("[A-Za-z]{1,3}", heading) and column_index(heading) < len(row))
    }
    return bool(wanted) and not (wanted - {""}).isdisjoint(map(plain, row))


def guess_header_row(rows: Rows, headings: Collection[str] = ()) -> int:
    """The header's number among the first rows of a table, or 0 if it has none."""
    filled = [sum(1 for cell in row if cell.strip()) for row in rows]
    usual = median_low([count for count in filled if count > 1] or [1])
    if sum(count > 1 for count in filled) * 4 < sum(count == 1 for count in filled) and filled[0] < 2:
        usual = 1
    full = [index for index, count in enumerate(filled) if count * 2 > usual][:_LEADING_ROWS]

    scores, body = {}, _Body(rows)
    for index, row in enumerate(rows[:TOP_ROWS]):
        asked = names_any(row, headings)
        worded = sum(map(is_heading, row)) if asked or index <= full[-1] else 0
        if not (asked or worded) or filled[index] < min(usual, 2):
            continue
        if not asked and body.credits(index):
            continue
        leading = index <= full[0]
        # Titles can be as wide as a narrow table, so a row that is all header words may follow a full one.
        titled = worded == filled[index] and (usual > 1 or len(" ".join(rows[index - 1]).split()) > 2)
        placed = leading or titled or filled[index] > filled[index - 1]
        if placed and ((asked and leading) or not _reads_as_data(row, rows[index + 1 :], sure=True)):
            scores[index] = (
                worded + _known_share(row) / 2 + 0.75 * asked - sum(map(is_figure, row)) / len(row)
            )
    if scores:
        return 1 + max(scores, key=scores.__getitem__)
    full = [index for index in full if not body.credits(index)]
    if full and not _reads_as_data(rows[full[0]], rows[full[0] + 1 :], sure=False):
        return full[0] + 1
    set_apart = (index for index in full[1:] if not filled[index - 1])
    return next((i + 1 for i in set_apart if _likeness(rows[i], rows[i + 1 :])[1] > 0), 0)


class _Body:
    """What the later rows, which are surely data, show of the columns."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        later = [row for row in rows[len(rows) // 2 :] if any(row)]
        columns = list(zip_longest(*later, fillvalue="")) if len(later) >= _FEWEST_LATER_ROWS else []

        def usually(test: Callable[[str], object]) -> set[int]:
            shares = (sum(bool(test(cell)) for cell in cells) / len(cells) for cells in columns)
            return {column for column, share in enumerate(shares) if share >= _USUALLY}

        self._filled, self._figures = usually(str.strip), usually(is_figure)

    def credits(self, index: int) -> bool:
        """Whether a row is a line of a title or of credits, which pays no heed to the table's columns."""
        row = self._rows[index]
        cells, gaps = [cell for cell in row if cell.strip()], self._gaps(row)
        worded = sum(map(is_heading, cells)) * 2 > len(cells)
        if not self._filled or (worded and gaps * 3 < len(self._filled) and not self._strays(row)):
            return False
        if gaps * 2 > len(self._filled):
            return True
        neighbours = (self._rows[at] for at in (index - 1, index + 1) if 0 <= at < len(self._rows))
        return self._misfits(row) and any(self._misfits(other) for other in neighbours if any(other))

    def _misfits(self, row: Sequence[str]) -> bool:
        return self._gaps(row) > 0 or self._strays(row)

    def _gaps(self, row: Sequence[str]) -> int:
        # A first column that numbers the rows often has no header.
        return sum(column >= len(row) or not row[column].strip() for column in self._filled - {0})

    def _strays(self, row: Sequence[str]) -> bool:
        """Whether it has what no header would: an address, a comment's mark, or a date over text."""
        texts = (cell for column, cell in enumerate(row) if column not in self._figures)
        return any(_CREDIT.search(cell) for cell in texts)


def _known_share(row: Sequence[str]) -> float:
    kinds = [kind for cell in row if is_heading(cell) for kind in _word_kinds(cell)]
    return sum(kind is not None for kind in kinds) / max(len(kinds), 1)


def _reads_as_data(row: Sequence[str], body: Rows, *, sure: bool) -> bool:
    """Whether a row is like those under it. With `sure`, the mere look of its words does not count."""
    alike, unlike, shapes = _likeness(row, body)
    if unlike or alike or sure:
        return alike > 0 and not unlike
    return bool(shapes) and all(shapes) and (len(shapes) == 1 or any(" " in cell.strip() for cell in row))


def _likeness(row: Sequence[str], body: Rows) -> tuple[int, int, list[bool]]:
    """How many cells are plainly like their column and plainly unlike it, and whether each other looks so."""
    alike = unlike = 0
    shapes = []
    # Files that were joined end to end repeat their header.
    body = [other for other in body if other != row]
    for index, cell in enumerate(row):
        below = [other[index] for other in body if index < len(other) and other[index].strip()]
        if not cell.strip() or not below:
            continue
        if sum(map(is_figure, below)) * 2 > len(below):
            alike += is_figure(cell)
            unlike += not any(map(str.isdigit, cell))
        elif cell in below and len(row) > 1:
            alike += 1
        elif is_heading(cell):
            unlike += 1
        else:
            shapes.append(sum(_shape(other) == _shape(cell) for other in below) * 5 >= len(below))
    return alike, unlike, shapes


def _shape(cell: str) -> tuple[bool, bool, bool]:
    return " " in cell.strip(), cell.islower(), cell.isupper()
