"""What xlrd tells of an xls and calamine does not. It is the slower of the two."""

import re
from io import StringIO
from typing import Any

import xlrd

from namefold.core.sheets.xlsx.dates import EARLY_SERIALS, Calendar, is_calc, is_date_format
from namefold.core.sheets.xlsx.survey import WorkbookSurvey


def survey_xls(data: bytes, name: str) -> WorkbookSurvey:
    try:
        return _survey(data, name)
    except MemoryError:
        raise
    except Exception:  # xlrd refuses, with errors of every kind, some files whose values calamine reads.
        return WorkbookSurvey(complete=False)


def _survey(data: bytes, name: str) -> WorkbookSurvey:
    survey = WorkbookSurvey()
    with _opened(data) as book:
        calendar = Calendar(book.datemode == 1, is_calc(book.user_name))
        sheet = book.sheet_by_name(name)
        survey.hidden_rows = [range(at, at + 1) for at, row in sheet.rowinfo_map.items() if row.hidden]
        survey.hidden_columns = [range(at, at + 1) for at, each in sheet.colinfo_map.items() if each.hidden]
        codes = {key: each.format_str or "" for key, each in book.format_map.items()}
        digits = {key: len(code) for key, code in codes.items() if re.fullmatch("00+", code)}
        for row in range(sheet.nrows):
            for column, (kind, value) in enumerate(
                zip(sheet.row_types(row), sheet.row_values(row), strict=True)
            ):
                if kind == xlrd.XL_CELL_NUMBER and digits and value >= 0 and value.is_integer():
                    if width := digits.get(book.xf_list[sheet.cell_xf_index(row, column)].format_key):
                        survey.shown[row, column] = f"{value:0{width}.0f}"
                elif kind == xlrd.XL_CELL_DATE and value < EARLY_SERIALS:
                    key = book.xf_list[sheet.cell_xf_index(row, column)].format_key
                    dated = is_date_format(key, book.format_map[key].format_str)
                    if dated and (text := calendar.early_date(value)):
                        survey.shown[row, column] = text
    return survey


def has_password(data: bytes) -> bool:
    try:
        _opened(data).release_resources()
    except Exception as error:
        return "encrypted" in str(error)
    return False


def _opened(data: bytes) -> Any:
    return xlrd.open_workbook(
        file_contents=data,
        logfile=StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
        # Only for files older than Excel 97, whose declared code page is often none that Python knows.
        encoding_override="cp1252",
    )
