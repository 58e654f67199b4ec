"""What in a workbook points to a sheet's cells in a way that would not follow them if they moved."""

import re
from weakref import WeakKeyDictionary
from xml.sax.saxutils import unescape
from zipfile import ZipFile

from namefold.core.base.progress import silent
from namefold.core.sheets.sheet import Sheet
from namefold.core.sheets.xlsx.parts import (
    area,
    open_archive,
    read_chunks,
    related_parts,
    sheet_part,
    workbook_part,
)
from namefold.core.sheets.xlsx.recognising import refusing_damage

_RULE = re.compile(rb"<(?:\w+:)?formula\d?>([^<]*)")
_ADDRESS = re.compile(rb"(?<![\w!:$])\$?[A-Z]{1,3}(?:\$?\d+\b|:\$?[A-Z])")
_FORMULA = re.compile(rb"<(?:\w+:)?(?:f|formula\d?|definedName)\b(?![^>]*_xlnm)[^>]*>([^<]+)")
_OWN_DRAWING = re.compile(rb"<(?:\w+:)?(?:drawing|control|oleObject|sqref|protectedRange)[\s>]")
_TOTALS = re.compile(rb"totalsRowCount=.[1-9]")
_known: WeakKeyDictionary[Sheet, str] = WeakKeyDictionary()


def obstacle(sheet: Sheet) -> str:
    """Such as "formulas", or "" if the rows and columns of this sheet of an xlsx can be moved."""
    if sheet not in _known:
        with refusing_damage(sheet.source.name), open_archive(sheet.source.data) as archive:
            _known[sheet] = _within(archive, sheet) or _elsewhere(archive, sheet)
    return _known[sheet]


def _within(archive: ZipFile, sheet: Sheet) -> str:
    part, first = sheet_part(archive, sheet.options.sheet or ""), len(sheet.top)
    first -= bool(sheet.options.header_row)
    for chunk, markup in read_chunks(archive, part, "", silent):
        if markup.formula.search(chunk):
            return "formulas"
        if any(map(_ADDRESS.search, _RULE.findall(chunk))):
            return "rules of formatting or validation"
        if any((found := area(tag)) and found[1][0] >= first for tag in markup.merge.findall(chunk)):
            return "merged cells"
        if _OWN_DRAWING.search(chunk):
            return "pictures, charts or controls"
    for table in map(archive.read, related_parts(archive, part, "table")):
        (top, _), (bottom, _) = area(table) or ((0, 0), (0, 0))
        if top != first or bottom < len(sheet.top) + sheet.row_count - 1 or _TOTALS.search(table):
            return "table"
    return "tables" if len(related_parts(archive, part, "table")) > 1 else ""


def _elsewhere(archive: ZipFile, sheet: Sheet) -> str:
    name, workbook = sheet.options.sheet or "", workbook_part(archive)
    own = sheet_part(archive, name)
    quoted = re.escape(name.replace("'", "''"))
    tables = map(archive.read, related_parts(archive, own, "table"))
    names = [found[1].decode() for table in tables if (found := re.search(rb'displayName="([^"]+)', table))]
    pointing = re.compile("|".join([rf"(?<!\w){quoted}'?[!:]", *(rf"\b{re.escape(n)}\b" for n in names)]))
    charts = [part for part in archive.namelist() if re.search(r"charts/chart[^/]*\.xml$", part)]
    for part in (workbook, *related_parts(archive, workbook, "worksheet"), *charts):
        for chunk, _ in read_chunks(archive, part, "", silent):
            for formula in _FORMULA.findall(chunk):
                if pointing.search(unescape(formula.decode("utf-8", "replace"), {"&apos;": "'"})):
                    return "charts" if part in charts else "formulas"
    return "pivot tables" if related_parts(archive, workbook, "pivotCacheDefinition") else ""
