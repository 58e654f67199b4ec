"""A sample of a batch's mentions, with what each column says of them. Row order does not change it."""

import zlib
from collections.abc import Sequence

from namefold.core.base.arrays import Ints
from namefold.core.dates.years import read_years
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.evidence_kinds import guess_kind
from namefold.core.mentions.finding import find_names
from namefold.core.mentions.parallel import Lineup
from namefold.core.mentions.recurrence import Recurrence
from namefold.core.mentions.values import is_placeholder, life_dates

MOST_COLUMNS = 200
# Each takes about a second.
_MOST_ROWS, _MOST_IMPRINTS, _MOST_CELLS = 60_000, 1_500, 600_000


class MentionSample:
    """Of the first name column. `width` is how many columns are looked at."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self._header = batch, batch.sheet.header
        self.width = min(len(self._header), MOST_COLUMNS)
        column = batch.name_columns[0]
        cells = batch.name_cells(column)
        most = _MOST_IMPRINTS if batch.finding.extract else min(_MOST_ROWS, _MOST_CELLS // self.width)
        self._rows = _sample(cells, most)
        self._name_cells = [cells[row] for row in self._rows]
        found = find_names(self._name_cells, batch.finding)
        self._row, self._names = found.row, found.spelling
        separators = () if batch.finding.extract else batch.finding.separators
        self._lineup = Lineup(self._name_cells, separators, found.row, found.start)
        self._recurrence = Recurrence(found.spelling)
        self._cells: dict[int, list[str]] = {}
        self._kinds: dict[int, str] = {}

    def cells(self, column: int) -> list[str]:
        """Each mention's, blank for a placeholder."""
        if column not in self._cells:
            whole = self.batch.cells(column)
            cells = self._lineup.cells([whole[row] for row in self._rows])
            read = {cell: "" if is_placeholder(cell) else cell.strip() for cell in set(cells)}
            self._cells[column] = [read[cell] for cell in cells]
        return self._cells[column]

    def _kind(self, column: int) -> str:
        if column not in self._kinds:
            self._kinds[column] = guess_kind(self._header[column], self.cells(column))
        return self._kinds[column]

    def _years(self, column: int) -> Ints:
        cells = self.cells(column)
        if self._kind(column) == "life":
            births = {cell: life_dates(cell)[0] for cell in set(cells)}
            cells = [births[cell] for cell in cells]
        return read_years(cells)[0]


def _sample(cells: Sequence[str], most: int) -> list[int]:
    """Rows in the order of their cells. Those that begin alike are taken or left together."""
    step = -(-len(cells) // most)
    rows: Sequence[int] = range(len(cells))
    if step > 1:
        taken = {
            start
            for start in {cell[:12] for cell in cells}
            if zlib.crc32(start.encode("utf-8", "replace")) % step == 0
        }
        rows = [row for row in rows if cells[row][:12] in taken] or rows
    return sorted(rows, key=cells.__getitem__)[: 2 * most]
