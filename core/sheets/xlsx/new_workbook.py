"""Writing a new xlsx, for tables that did not come from one."""

import datetime
import math
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from namefold.core.base.progress import Progress, silent
from namefold.core.sheets.leftovers import scratch_folder
from namefold.core.sheets.limits import MAX_COLUMNS, XLSX_ROWS
from namefold.core.sheets.sheet import Origin
from namefold.core.sheets.xlsx.reading import Workbook, cell_text
from namefold.core.sheets.xlsx.survey import ErrorValue

_STAGE = "Writing the workbook"
_NOT_IN_TITLES = re.compile(r"[][:*?/\\\x00-\x1f]")
_EXCEL_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
_DATE_FORMATS = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


@dataclass(frozen=True)
class Page:
    """One sheet of a new workbook."""

    name: str
    rows: Iterable[Sequence[object]]
    hidden: bool = False
    first: bool = False
    """Whether the workbook opens on it."""
    hidden_rows: Container[int] = ()
    hidden_columns: Iterable[int] = ()


def converted_pages(
    book: Workbook, edited: str, columns: Sequence[Sequence[str]], width: int, origin: Origin | None = None
) -> list[Page]:
    """Every sheet's values, with `columns` on the edited one. Untouched numbers and dates keep their kind.

    What was hidden stays so, but for the columns added past `width`.
    """

    surveys = {name: book.survey(name, silent) for name in book.names}

    def rows(name: str) -> Iterator[Sequence[object]]:
        for block in book.values(name, surveys[name], silent):
            yield from zip(*block, strict=True)

    def edited_rows() -> Iterator[Sequence[object]]:
        own = _moved(list(rows(edited)), origin) if origin else rows(edited)
        for values, texts in zip(own, zip(*columns, strict=True), strict=True):
            kept = [
                value if cell_text(value) == text else text
                for value, text in zip(values, texts, strict=False)
            ]
            yield [*kept, *texts[len(kept) :]]

    def page(name: str) -> Page:
        survey = surveys[name]
        down = {row for run in survey.hidden_rows for row in run[:XLSX_ROWS]}
        across = {
            column for run in survey.hidden_columns for column in run[:MAX_COLUMNS] if column < MAX_COLUMNS
        }
        if name != edited:
            return Page(name, rows(name), name in book.hidden, False, down, across)
        if origin:
            start = len(origin.sheet.top)
            moved = [*range(start), *(origin.rows + start).tolist()]
            down = {at for at, row in enumerate(moved) if row in down}
            across = {at for at, column in enumerate(origin.columns) if column in across}
        return Page(name, edited_rows(), False, True, down, across - {*range(width, len(columns))})

    return list(map(page, book.names))


def _moved(rows: Sequence[Sequence[object]], origin: Origin) -> Iterator[Sequence[object]]:
    start = len(origin.sheet.top)
    yield from rows[:start]
    for row in origin.rows.tolist():
        yield ["" if column is None else rows[start + row][column] for column in origin.columns]


def write_new_workbook(pages: Sequence[Page], path: Path, height: int, progress: Progress) -> None:
    """Text is always written as text. `height` is roughly how many rows there are."""
    with scratch_folder() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(str(path), options)
        formats = {kind: book.add_format({"num_format": code}) for kind, code in _DATE_FORMATS.items()}
        try:
            for page, name in zip(pages, sheet_titles([page.name for page in pages]), strict=True):
                sheet = book.add_worksheet(name)
                if page.first:
                    sheet.activate()
                if page.hidden:
                    sheet.hide()
                for column in page.hidden_columns:
                    sheet.set_column(column, column, None, None, {"hidden": True})
                for row, values in enumerate(page.rows):
                    if row in page.hidden_rows:
                        sheet.set_row(row, None, None, {"hidden": True})
                    if row % 200 == 0:
                        progress(_STAGE, min(1, row / height))
                    for column, value in enumerate(values):
                        if value != "":
                            _write_cell(sheet, row, column, value, formats)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            for sheet in book.worksheets():
                sheet.row_data_fh.close()


def sheet_titles(names: Sequence[str]) -> list[str]:
    """The names within Excel's rules: 31 characters, few marks, no two alike, and not its own History."""
    titles: list[str] = []
    taken = {"history"}
    for name in names:
        title = plain = _NOT_IN_TITLES.sub(" ", name)[:31].strip("'") or "Sheet"
        number = 1
        while title.lower() in taken:
            number += 1
            title = f"{plain[:26]} {number}"
        taken.add(title.lower())
        titles.append(title)
    return titles


def _write_cell(sheet: Any, row: int, column: int, value: object, formats: dict[Any, Any]) -> None:
    if isinstance(value, ErrorValue) and value in _EXCEL_ERRORS:
        sheet.write_formula(row, column, f"={value}", None, str(value))
    elif not _keeps_its_kind(value):
        sheet.write_string(row, column, cell_text(value))
    elif isinstance(value, str):
        if value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take this for its own markup; in three runs it is escaped.
            sheet.write_rich_string(row, column, value[0], value[1], value[2:])
        else:
            sheet.write_string(row, column, value)
    elif isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float):
        sheet.write_number(row, column, value)
    else:
        sheet.write_datetime(row, column, value, formats[type(value)])


def _keeps_its_kind(value: object) -> bool:
    """Whether an xlsx can hold the value exactly. What it cannot is written as text."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        # XlsxWriter writes 16 digits.
        return math.isfinite(value) and cell_text(float(f"{value:.16G}")) == cell_text(value)
    if isinstance(value, datetime.time | datetime.datetime) and value.microsecond % 1_000:
        return False
    if isinstance(value, datetime.timedelta):
        return value >= datetime.timedelta() and not value.microseconds % 1_000
    # Excel has no dates before 1900, and miscounts that year's February.
    return not isinstance(value, datetime.date) or (value.year, value.month) >= (1900, 3)
