"""Reading a column of dates: each distinct cell once, by the habits of the whole column."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from namefold.core.base.arrays import Bools, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.dates.cell import read_date, without_century, year_alone
from namefold.core.dates.reading import DEFAULT_CIRCA, LAST_YEAR, Habits, Order, Reading
from namefold.core.dates.vocabulary import plain, vocabulary

WIDEST_CIRCA = 500
HEADINGS = ("EDTF", "earliest", "latest")
_CLEAR_LEAD = 10
"""How many times as many cells must show one order as show the other, which are then taken for slips."""

_DAY_AND_MONTH = re.compile(r"(?<![\d./-])(\d\d?)(?: ?[-/.] ?| )(\d\d?)(?: ?[-/.] ?| (?=\d{4}))\d{2,4}(?!\d)")
_PACKED = re.compile(r"^([0-3]\d)([0-3]\d)(?:1[3-9]|20)\d\d$", re.M)
_YEAR_AND_TWO = re.compile(r"(?<![\d/.-])\d\d(\d\d)-(\d\d)(?![\d-])")
_NEGATIVE = re.compile(r"^-([1-9]\d{0,3})(?:\.0)?$", re.M)
_YEAR = re.compile(r"^\d{4}$", re.M)


@dataclass(frozen=True)
class DateSettings:
    """`circa` is how far "c." reaches either way. With no `order`, the column's cells decide.

    `corrections` gives, for a cell's text, what to read in its place; "" says that it is no date.
    """

    circa: int = DEFAULT_CIRCA
    order: Order | None = None
    corrections: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class DateColumn:
    """`readings` has one entry for each distinct text, and `text_of_row` the place of each row's.

    `unread` has each text that gave no date, with its count of rows, commonest first. `undecided` are those
    of them that wait only for an order. `order` was given or shown, if any.
    """

    texts: list[str]
    text_of_row: Ints
    readings: list[Reading | None]
    order: Order | None
    unread: list[tuple[str, int]]
    undecided: list[tuple[str, int]]

    @property
    def read(self) -> int:
        """How many rows gave a date."""
        return int(np.array([reading is not None for reading in self.readings], bool)[self.text_of_row].sum())

    def columns(self, header: str) -> list[tuple[str, list[str]]]:
        """The header and cells of each column to add: EDTF, earliest and latest."""
        cells = np.array([reading.cells if reading else ("", "", "") for reading in self.readings], object)
        cells = cells.reshape(-1, len(HEADINGS))
        return [
            (f"{header} ({name})", cells[self.text_of_row, at].tolist()) for at, name in enumerate(HEADINGS)
        ]


@dataclass(frozen=True, eq=False)
class Days:
    """A row for each text. The first three hold year, month and day, or zeros for an open end or no date.

    "c." widens nothing here. `short` is for dates such as 04/03/61, and has the year's two digits.
    """

    earliest: Ints
    latest: Ints
    short: Ints
    year: Ints
    approximate: Bools
    is_range: Bools


def read_column(
    cells: Sequence[str], settings: DateSettings | None = None, progress: Progress = silent
) -> DateColumn:
    settings = settings or DateSettings()
    if not 0 <= settings.circa <= WIDEST_CIRCA:
        raise NamefoldError(f"The width of “c.” must be from 0 to {WIDEST_CIRCA} years.", "--circa")
    counts = Counter(cells)
    texts = list(counts)
    places = {text: at for at, text in enumerate(texts)}
    corrections = {text.strip(): meant for text, meant in settings.corrections.items()}
    meant = [corrections.get(text.strip(), text) for text in texts] if corrections else texts
    habits, shown, in_doubt = habits_of(meant)
    order = settings.order or shown
    habits = habits._replace(month_first=order == Order.MONTH_FIRST)
    readings: list[Reading | None] = []
    unread, undecided = [], []
    for at, (text, cell) in enumerate(zip(texts, meant, strict=True)):
        if at % 2048 == 0:
            progress("Reading dates", at / len(texts))
        reading = read_date(cell, habits, settings.circa)
        may_turn = reading and in_doubt and not order and reading.edtf != cell
        if may_turn and reading != read_date(cell, habits._replace(month_first=True), settings.circa):
            reading = None
            undecided.append((text, counts[text]))
        if not reading and cell.strip():
            unread.append((text, counts[text]))
        readings.append(reading)
    for listed in (unread, undecided):
        listed.sort(key=lambda entry: (-entry[1], entry[0]))
    rows = np.fromiter(map(places.__getitem__, cells), np.int32, len(cells))
    return DateColumn(texts, rows, readings, order, unread, undecided)


def read_days(texts: Sequence[str]) -> Days:
    """For comparing the distinct texts of one column. Where they show no order, the day comes first."""
    habits = habits_of(texts)[0]
    none, blank = (0, 0, 0), (0,) * 9
    rows: list[tuple[int, ...]] = []
    for text in texts:
        if found := read_date(text, habits):
            ends = *(found.earliest or none), *(found.latest or none)
            rows.append((*ends, found.year, found.approximate, found.is_range, *none))
        elif year := year_alone(text, habits):
            rows.append((year, 1, 1, year, 12, 31, year, 0, 0, *none))
        else:
            rows.append((*blank, *(without_century(text, habits) or none)))
    table = np.array(rows, np.int32).reshape(-1, 12)
    return Days(table[:, :3], table[:, 3:6], table[:, 9:], table[:, 6], table[:, 7] > 0, table[:, 8] > 0)


def habits_of(texts: Iterable[str]) -> tuple[Habits, Order | None, bool]:
    """The habits of a column's distinct texts, the order that they show, and whether any depends on it."""
    lines = [plain(text).strip() for text in texts]
    whole = "\n".join(lines)
    pairs = [(int(a), int(b)) for a, b in _DAY_AND_MONTH.findall(whole) + _PACKED.findall(whole)]
    days = sum(12 < first <= 31 and second <= 12 for first, second in pairs)
    months = sum(first <= 12 < second <= 31 for first, second in pairs)
    order = None
    if max(days, months) >= max(1, _CLEAR_LEAD * min(days, months)):
        order = Order.DAY_FIRST if days > months else Order.MONTH_FIRST
    ends = [(int(year), int(end)) for year, end in _YEAR_AND_TWO.findall(whole)]
    habits = Habits(
        month_first=months > days,
        short_ranges=sum(end > 12 for _, end in ends) > sum(end <= min(year, 12) for year, end in ends),
        signed=any(not 1000 <= int(year) <= LAST_YEAR for year in _NEGATIVE.findall(whole)),
        classical=any(word in whole for word in _classical_words()),
        # Among plain years, five digits are a slip of the finger.
        serials=2 * len(_YEAR.findall(whole)) <= len(lines),
    )
    return habits, order, bool(pairs)


@cache
def _classical_words() -> list[str]:
    return [phrase.title() for phrase, lists in vocabulary().phrases.items() if "classical" in lists]
