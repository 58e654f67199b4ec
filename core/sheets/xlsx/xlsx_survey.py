"""What the XML of an xlsx sheet says that the cell values do not."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from namefold.core.base.progress import Progress
from namefold.core.sheets.xlsx.dates import Calendar, is_date_format
from namefold.core.sheets.xlsx.parts import (
    STYLE,
    Markup,
    area,
    column_of,
    corners,
    read_chunks,
    related_parts,
    row_index,
    sheet_part,
    tree,
    workbook_part,
)
from namefold.core.sheets.xlsx.survey import STAGE, Area, Cell, ErrorValue, WorkbookSurvey

_FILLED = re.compile(rb""" r=["']([A-Z]+)\d+["'][^>/]*><[^/]""")
_TYPE = re.compile(rb"""\st=["'](\w+)""")
_NUMBER = re.compile(rb"-?\d+\.?\d*(?:[eE][+-]?\d+)?")


def survey_xlsx(archive: ZipFile, sheet: str, calc: bool, progress: Progress) -> WorkbookSurvey:
    """Look through a sheet without building it, which a stray far cell would make ruinous."""
    part, formats = sheet_part(archive, sheet), _Formats(archive, calc)
    survey, row = WorkbookSurvey(table_labels=list(_table_labels(archive, part))), -1
    for chunk, markup in read_chunks(archive, part, STAGE, progress):
        survey.merged += filter(None, map(area, markup.merge.findall(chunk)))
        letters = _FILLED.findall(chunk)
        if letters:
            survey.filled += len(letters)
            survey.columns = max(survey.columns, 1 + max(map(column_of, set(letters))))
            last = chunk.rfind(b"<%bc " % markup.prefix, 0, chunk.rfind(b"</%bc>" % markup.prefix))
            survey.rows = max(survey.rows, 1 + row_index(chunk[last : chunk.find(b">", last)], -1))
        if not letters or markup.formula.search(chunk) or formats.may_show_otherwise(chunk):
            for found in markup.row.finditer(chunk):
                row = row_index(found[1], row)
                content = found[2] or b""
                if markup.formula.search(content) or formats.may_show_otherwise(content):
                    for column, cell in markup.cells(content):
                        if cell[2]:
                            _survey_cell(survey, (row, column), cell, markup, formats)
    return survey


class _Formats:
    """The styles under which a number shows otherwise than calamine reads it."""

    def __init__(self, archive: ZipFile, calc: bool) -> None:
        workbook = workbook_part(archive)
        options = tree(archive, workbook).find("{*}workbookPr")
        self._calendar = Calendar(options is not None and options.get("date1904") in ("1", "true"), calc)
        self._digits: dict[bytes, int] = {}
        self._dates: set[bytes] = set()
        for part in related_parts(archive, workbook, "styles")[:1]:
            styles = tree(archive, part)
            codes = {e.get("numFmtId"): e.get("formatCode", "") for e in styles.iterfind("{*}numFmts/*")}
            for index, style in enumerate(styles.iterfind("{*}cellXfs/*")):
                number = style.get("numFmtId", "")
                if re.fullmatch("00+", codes.get(number, "")):
                    self._digits[b"%d" % index] = len(codes[number])
                elif number.isdecimal() and is_date_format(int(number), codes.get(number)):
                    self._dates.add(b"%d" % index)
        self._signs = [b't="e"', b"t='e'", *(b' s="%b"' % style for style in self._digits)]
        small_value = rb"""s=["'](?:%b)["'][^>]*>\s*<(?:\w+:)?v>(?:-|\d\d?\b)"""
        self._early_date = re.compile(small_value % b"|".join(self._dates)) if self._dates else None

    def may_show_otherwise(self, xml: bytes) -> bool:
        """A quick look at many cells, which spares most sheets the look at each."""
        return any(sign in xml for sign in self._signs) or bool(
            self._early_date and self._early_date.search(xml)
        )

    def shown(self, style: bytes, value: bytes) -> str | None:
        if style in self._digits and value.isdigit():
            return value.decode().zfill(self._digits[style])
        if style in self._dates and _NUMBER.fullmatch(value):
            return self._calendar.early_date(float(value))
        return None


def _survey_cell(
    survey: WorkbookSurvey, here: Cell, cell: re.Match[bytes], markup: Markup, formats: _Formats
) -> None:
    if formula := markup.formula.search(cell[2]):
        # An array formula owns every cell that it spills into.
        spill = area(formula[0]) if b"array" in formula[0] or b"dataTable" in formula[0] else None
        survey.formulas.append(spill or (here, here))
    if value := markup.value.search(cell[2]):
        kind = found[1] if (found := _TYPE.search(cell[1])) else b"n"
        if kind == b"e":
            survey.shown[here] = ErrorValue(value[1].decode())
        elif (
            kind == b"n" and (style := STYLE.search(cell[1])) and (text := formats.shown(style[1], value[1]))
        ):
            survey.shown[here] = text


def _table_labels(archive: ZipFile, sheet: str) -> Iterator[Area]:
    for part in related_parts(archive, sheet, "table"):
        table = tree(archive, part)
        if found := corners(table.get("ref", "").encode()):
            (top, left), (bottom, right) = found
            if table.get("headerRowCount") != "0":
                yield (top, left), (top, right)
            if table.get("totalsRowCount", "0") != "0":
                yield (bottom, left), (bottom, right)
