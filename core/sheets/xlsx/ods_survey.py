"""What calamine does not tell of an ods: what is hidden, leading zeros, Calc's errors and Julian dates."""

import datetime
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from namefold.core.base.progress import Progress
from namefold.core.sheets.limits import TOP_ROWS, check_size
from namefold.core.sheets.xlsx.dates import Calendar
from namefold.core.sheets.xlsx.survey import STAGE, ErrorValue, WorkbookSurvey

_CONTENT = "content.xml"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_DATE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}date-value"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_EARLY_DATE = re.compile(r"(?:0(?!000)|1[0-5])\d+-")
_VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value"
_SIGN = re.compile(rb'value-type="error"|date-value="(?:0|1[0-5])|visibility="[cf]|>0\d+<')


def survey_ods(archive: ZipFile, name: str, calc: bool, progress: Progress) -> WorkbookSurvey:
    """`calc` says that Calc wrote it: no other program changes calendar."""
    survey, row, declared = WorkbookSurvey(), 0, 0
    for cells in _lines(archive, name, progress) if _has_signs(archive, progress) else ():
        hidden = cells.get(f"{_TABLE}visibility", "visible") != "visible"
        if cells.tag == f"{_TABLE}table-column":
            columns = range(declared, declared + int(cells.get(f"{_TABLE}number-columns-repeated", 1)))
            survey.hidden_columns += [columns] * hidden
            declared = columns.stop
            continue
        height, column = int(cells.get(f"{_TABLE}number-rows-repeated", 1)), 0
        survey.hidden_rows += [range(row, row + height)] * hidden
        for cell in cells:
            width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if text := _shown(cell, calc):
                check_size(f"Sheet “{name}”", row + height - TOP_ROWS, column + width)
                rows, columns = range(row, row + height), range(column, column + width)
                survey.shown.update({(down, across): text for down in rows for across in columns})
            column += width
        row += height
    return survey


def _shown(cell: Element, calc: bool) -> str | None:
    if cell.get(_CALC_TYPE) == "error":
        # Calc's own errors, such as Err:502, have no name in other programs.
        text = cell.findtext("{*}p", "")
        return ErrorValue(text if text.startswith("#") else "#VALUE!")
    if value := cell.get(_VALUE):
        text = cell.findtext("{*}p", "")
        return text if text.isdigit() and len(text) > len(value) and text == value.zfill(len(text)) else None
    if calc and _EARLY_DATE.match(date := cell.get(_DATE, "")):
        return Calendar(calc=True).text(datetime.datetime.fromisoformat(date))
    return None


def _has_signs(archive: ZipFile, progress: Progress) -> bool:
    with archive.open(_CONTENT) as stream:
        text = b""
        while data := stream.read(1_000_000):
            progress(STAGE, 0)
            if _SIGN.search(text := text[-30:] + data):
                return True
    return False


def _lines(archive: ZipFile, name: str, progress: Progress) -> Iterator[Element]:
    """A sheet's columns, and then its rows."""
    size, inside = archive.getinfo(_CONTENT).file_size, False
    with archive.open(_CONTENT) as stream:
        for event, element in iterparse(stream, ("start", "end")):
            if element.tag == f"{_TABLE}table":
                if inside:
                    return
                inside = element.get(f"{_TABLE}name") == name
            elif event == "end" and element.tag in (f"{_TABLE}table-row", f"{_TABLE}table-column"):
                progress(STAGE, stream.tell() / size)
                if inside:
                    yield element
                element.clear()
