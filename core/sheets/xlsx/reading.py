"""Reading xlsx, xlsm, xls and ods."""

import datetime
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import TypeVar

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.sheets.grid import Grid
from namefold.core.sheets.headings import is_heading, names_any
from namefold.core.sheets.limits import TOP_ROWS, check_extent, check_size
from namefold.core.sheets.sheet import Block, ReadOptions, Sheet, Source, plain
from namefold.core.sheets.xlsx.dates import is_calc
from namefold.core.sheets.xlsx.ods_survey import survey_ods
from namefold.core.sheets.xlsx.parts import open_archive
from namefold.core.sheets.xlsx.recognising import protected, refusing_damage, workbook_format
from namefold.core.sheets.xlsx.survey import ErrorValue, WorkbookSurvey
from namefold.core.sheets.xlsx.xlsx_survey import survey_xlsx

T = TypeVar("T")

_BLOCK_CELLS = 20_000
# How far to the right of a table added columns may come to lie.
_MARGIN = 64
_STAGE = "Reading the workbook"
_UNSURVEYED = "In this file, dates before 1900 read as times of day. If it has any, save it as .xlsx first."


class Workbook:
    """An open workbook. Whatever is wrong with the file is raised as a NamefoldError."""

    def __init__(self, source: Source, progress: Progress = silent) -> None:
        self.source = source
        with refusing_damage(self.source.name):
            self.format = workbook_format(source)
            self._book = _patiently(self._open, progress)
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self.hidden = {sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible}

    def _open(self) -> CalamineWorkbook:
        try:
            return CalamineWorkbook.from_filelike(BytesIO(self.source.data))
        except CalamineError:
            from namefold.core.sheets.xlsx.xls_survey import has_password

            if self.format == "xls" and has_password(self.source.data):
                raise protected(self.source.name) from None
            raise

    def _is_from_calc(self) -> bool:
        # Damaged properties are no reason to refuse the cells.
        with suppress(CalamineError):
            return is_calc(self._book.workbook_properties.application)
        return False

    def survey(self, name: str, progress: Progress) -> WorkbookSurvey:
        if self.format == "xlsb":
            return WorkbookSurvey(complete=False)
        if self.format == "xls":
            from namefold.core.sheets.xlsx.xls_survey import survey_xls

            return _patiently(lambda: survey_xls(self.source.data, name), progress)
        with refusing_damage(self.source.name), open_archive(self.source.data) as archive:
            if self.format == "ods":
                return survey_ods(archive, name, self._is_from_calc(), progress)
            survey = survey_xlsx(archive, name, self._is_from_calc(), progress)
        check_extent(name, survey.rows, survey.columns, survey.filled)
        return survey

    def values(self, name: str, survey: WorkbookSurvey, progress: Progress) -> Iterator[list[list[object]]]:
        """Runs of rows from A1 on, as columns of numbers, dates and text."""
        with refusing_damage(self.source.name):
            cells = _patiently(
                lambda: self._book.get_sheet_by_name(name, load_merged_cells=False), share(progress, 0, 0.6)
            )
        shown = sorted(survey.shown.items(), reverse=True)
        start = 0
        for block in _value_blocks(cells, share(progress, 0.6, 1)) if cells.end else ():
            _name_errors(block, start, survey)
            while shown and shown[-1][0][0] < start + len(block[0]):
                (row, column), text = shown.pop()
                if column < len(block):
                    block[column][row - start] = text
            start += len(block[0])
            yield block

    def blocks(self, name: str, survey: WorkbookSurvey, progress: Progress) -> Iterator[Block]:
        """The same runs, as text."""
        for values in self.values(name, survey, progress):
            yield [[cell if type(cell) is str else cell_text(cell) for cell in cells] for cells in values]


def read_workbook(
    source: Source, options: ReadOptions, headings: Collection[str], progress: Progress
) -> Sheet:
    book = Workbook(source, share(progress, 0, 0.1))
    progress = share(progress, 0.1, 1)
    if options.sheet is not None:
        named = [name for name in book.names if plain(name) == plain(options.sheet)]
        sheet = _read_sheet(book, named[0], options, headings, progress) if named else None
        if sheet is None:
            fault = "has nothing on sheet" if named else "has no sheet"
            raise NamefoldError(
                f"{source.name} {fault} “{options.sheet}”. Its sheets are: {', '.join(book.names)}.",
                "--sheet",
            )
        return sheet
    sheet = _likeliest_sheet(book, options, headings, progress)
    if len(book.names) > 1:
        note = f"Sheet “{sheet.options.sheet}” was read, of {len(book.names)} in the workbook."
        return replace(sheet, notes=(note, *sheet.notes))
    return sheet


def cell_text(value: object) -> str:
    """A value as text: whole numbers without ".0", dates in ISO form."""
    if isinstance(value, float):
        # Spreadsheets keep 15 digits; any more are the noise of binary fractions.
        return str(int(value)) if value.is_integer() and abs(value) < 1e18 else f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(abs(round(value.total_seconds())), 60)
        return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


def _likeliest_sheet(
    book: Workbook, options: ReadOptions, headings: Collection[str], progress: Progress
) -> Sheet:
    """The first sheet with a header for names, passing over covers and notes; failing that the longest."""
    others: list[Sheet] = []
    for name in sorted(book.names, key=book.hidden.__contains__):
        if others and name in book.hidden:
            break
        if sheet := _read_sheet(book, name, options, headings, progress):
            worded = sum(map(is_heading, sheet.header)) > 1 and all(len(word) < 3 for word in headings)
            if sheet.row_count and (worded or names_any(sheet.header, headings)):
                return sheet
            others.append(sheet)
    if not others:
        raise NamefoldError(
            f"{book.source.name} has nothing in it: every sheet is empty. Choose another file."
        )
    return max(others, key=lambda sheet: sheet.row_count)


def _read_sheet(
    book: Workbook, name: str, options: ReadOptions, headings: Collection[str], progress: Progress
) -> Sheet | None:
    survey = book.survey(name, share(progress, 0, 0.2))
    grid, filled = Grid(), 0
    for block in book.blocks(name, survey, share(progress, 0.2, 1)):
        filled += sum(len(cells) - cells.count("") for cells in block)
        grid.extend(block)
    if not filled:
        return None
    # A formula whose result is blank still takes up its column.
    width = max([len(grid.columns), *(right + 1 for _, (_, right) in survey.formulas)])
    check_extent(name, grid.height, width, filled)
    grid.widen(width)
    sheet = grid.sheet(book.source, ReadOptions(name, options.header_row), headings)
    sheet = _past_merged_headers(sheet, survey)
    return replace(
        sheet,
        format=book.format,
        sheet_names=tuple(book.names),
        locked=_locked_cells(sheet, survey),
        notes=sheet.notes if survey.complete else (*sheet.notes, _UNSURVEYED),
    )


def _past_merged_headers(sheet: Sheet, survey: WorkbookSurvey) -> Sheet:
    """A header that is merged over empty columns would hide the headers added there."""
    row = len(sheet.top) - 1
    edges = [right + 1 for (top, _), (bottom, right) in survey.merged if top <= row <= bottom]
    missing = range(len(sheet.columns), min(max(edges, default=0), len(sheet.columns) + _MARGIN))
    columns = [*sheet.columns, *([""] * sheet.row_count for _ in missing)]
    return replace(sheet, header=sheet.header + ("",) * len(missing), columns=columns)


def _locked_cells(sheet: Sheet, survey: WorkbookSurvey) -> dict[int, frozenset[int]]:
    start = len(sheet.top)
    locked: defaultdict[int, set[int]] = defaultdict(set)
    for areas, spare_first in ((survey.formulas + survey.table_labels, False), (survey.merged, True)):
        for (top, left), (bottom, right) in areas:
            # A merge may run on past the table, into the place of the added columns.
            for column in range(left, min(right + 1, len(sheet.columns) + _MARGIN)):
                first = top + (spare_first and column == left)
                locked[column].update(range(max(first - start, 0), min(bottom - start + 1, sheet.row_count)))
    # The table grows over the added columns, and its totals row with it.
    for (row, _), _ in survey.table_labels:
        totals = row == start + sheet.row_count - 1
        for column in range(len(sheet.columns), len(sheet.columns) + _MARGIN) if totals else ():
            locked[column].add(row - start)
    for row, column in survey.errors:
        locked[column].add(row - start)
    return {column: frozenset(rows) for column, rows in locked.items()}


def _name_errors(block: list[list[object]], start: int, survey: WorkbookSurvey) -> None:
    for column, cells in enumerate(block):
        if CellError in map(type, cells):
            for row, cell in enumerate(cells):
                if isinstance(cell, CellError):
                    cells[row] = survey.shown.setdefault((start + row, column), ErrorValue(cell.value))


def _value_blocks(cells: CalamineSheet, progress: Progress) -> Iterator[list[list[object]]]:
    assert cells.end is not None
    height, width = cells.end[0] + 1, cells.end[1] + 1
    check_size(f"Sheet “{cells.name}”", height - TOP_ROWS, width)
    rows: Iterator[Sequence[object]] = cells.iter_rows(preserve_errors=True)
    done = 0
    while run := list(islice(rows, _BLOCK_CELLS // width + 1)):
        progress(_STAGE, done / height)
        done += len(run)
        # The rows start at row 1, but at the first column that is in use.
        margin: list[list[object]] = [[""] * len(run) for _ in range(width - len(run[0]))]
        yield margin + list(map(list, zip(*run, strict=True)))


def _patiently(work: Callable[[], T], progress: Progress) -> T:
    """Run one long native call beside this thread, so that Cancel need not wait for it."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
        except BaseException as panic:
            # Rust reports some malformed files by a panic, which is not an Exception.
            outcome.set_exception(CalamineError(str(panic)))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    waits = 0
    while not wait([outcome], timeout=0.1).done:
        waits += 1
        progress(_STAGE, waits / (waits + 10))
    thread.join()
    return outcome.result()
