"""Writing a new xlsx, for tables that did not come from one."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from namefold.core.base.progress import Progress, silent
from namefold.core.sheets.leftovers import scratch_folder
from namefold.core.sheets.workbook_reading import Workbook, cell_text

_STAGE = "Writing the workbook"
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


def converted_pages(book: Workbook, edited: str, columns: Sequence[Sequence[str]]) -> list[Page]:
    """Every sheet's values, with `columns` on the edited one. Untouched numbers and dates keep their kind."""

    def rows(name: str) -> Iterator[Sequence[object]]:
        for block in book.values(name, silent):
            yield from zip(*block, strict=True)

    def edited_rows() -> Iterator[Sequence[object]]:
        for values, texts in zip(rows(edited), zip(*columns, strict=True), strict=True):
            kept = [
                value if cell_text(value) == text else text
                for value, text in zip(values, texts, strict=False)
            ]
            yield [*kept, *texts[len(kept) :]]

    return [
        Page(name, edited_rows() if name == edited else rows(name), name in book.hidden)
        for name in book.names
    ]


def write_new_workbook(pages: Sequence[Page], path: Path, height: int, progress: Progress) -> None:
    """Text is always written as text. `height` is roughly how many rows there are."""
    with scratch_folder() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(str(path), options)
        formats = {kind: book.add_format({"num_format": code}) for kind, code in _DATE_FORMATS.items()}
        try:
            for page, name in zip(pages, sheet_titles([page.name for page in pages]), strict=True):
                sheet = book.add_worksheet(name)
                if page.hidden and page is not pages[0]:
                    sheet.hide()
                for row, values in enumerate(page.rows):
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
    """The names within Excel's rules: 31 characters, few marks, no two alike."""
    titles: list[str] = []
    for number, name in enumerate(names, 1):
        title = name.translate(dict.fromkeys(map(ord, "[]:*?/\\"), " "))[:31].strip("'") or "Sheet"
        titles.append(f"{title[:26]} {number}" if title.lower() in map(str.lower, titles) else title)
    return titles


def _write_cell(sheet: Any, row: int, column: int, value: object, formats: dict[Any, Any]) -> None:
    if isinstance(value, str):
        if value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take this for its own markup; in three runs it is escaped.
            sheet.write_rich_string(row, column, value[0], value[1], value[2:])
        else:
            sheet.write_string(row, column, value)
    elif isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float):
        sheet.write_number(row, column, value)
    elif isinstance(value, datetime.date) and (value.year, value.month) < (1900, 3):
        # Excel has no dates before 1900, and miscounts that year's February.
        sheet.write_string(row, column, cell_text(value))
    else:
        sheet.write_datetime(row, column, value, formats[type(value)])
