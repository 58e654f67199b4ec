"""Finding a sheet's XML inside an xlsx, and what that XML says that the cell values do not."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from namefold.core.base.progress import Progress
from namefold.core.sheets.sheet import column_index

Cell = tuple[int, int]
"""Row and column, both from 0."""
Area = tuple[Cell, Cell]

_CHUNK_BYTES = 500_000
_PREFIX = re.compile(rb"<(\w+:)?worksheet\b")
_ADDRESS = re.compile(rb"([A-Z]+)\$?(\d+)")
_FILLED = re.compile(rb""" r=["']([A-Z]+)\d+["'][^>/]*><[^/]""")
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Z]*)(\d*)""")
_AREA = re.compile(rb"""\sref=["']([^"']+)""")
STYLE = re.compile(rb"""\ss=["'](\d+)["']""")


class Markup:
    """Patterns for a sheet's elements, under whichever namespace prefix its writer chose."""

    def __init__(self, start: bytes) -> None:
        found = _PREFIX.search(start)
        self.prefix = prefix = (found[1] or b"") if found else b""
        self.row = re.compile(rb"<%brow(\s[^>]*?|)(?:/>|>(.*?)</%brow\s*>)" % (prefix, prefix), re.DOTALL)
        self.cell = re.compile(rb"<%bc(\s[^>]*?|)(?:/>|>(.*?)</%bc\s*>)" % (prefix, prefix), re.DOTALL)
        self.formula = re.compile(rb"<%bf\b[^>]*>" % prefix)
        self.value = re.compile(rb"<%bv>([^<]*)" % prefix)
        self.merge = re.compile(rb"<%bmergeCell\s[^>]*>" % prefix)
        self.filter = re.compile(rb"<%b(?:autoFilter|tablePart)\s" % prefix)

    def cells(self, row: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
        """Each cell of a row with its column. A cell with no address follows the one before."""
        column = -1
        for cell in self.cell.finditer(row):
            found = _REFERENCE.search(cell[1])
            column = _column(found[1]) if found else column + 1
            yield column, cell

    def last_column(self, row: bytes) -> int | None:
        """The column of a row's last cell, if it has an address."""
        cell = self.cell.match(row, max(0, row.rfind(b"<%bc " % self.prefix)))
        found = cell and cell.end() == len(row) and _REFERENCE.search(cell[1])
        return _column(found[1]) if found else None


@dataclass
class Survey:
    rows: int = 0
    columns: int = 0
    filled: int = 0
    formulas: list[Area] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)
    shown: dict[Cell, str] = field(default_factory=dict)
    """Error values, and numbers with the leading zeros that their format gives them."""
    errors: list[Cell] = field(default_factory=list)


def row_index(attributes: bytes, previous: int) -> int:
    found = _REFERENCE.search(attributes)
    return int(found[2]) - 1 if found else previous + 1


def area(tag: bytes) -> Area | None:
    """The corners of the range in a tag's `ref`."""
    found = _AREA.search(tag)
    corners = [
        (int(row) - 1, _column(letters)) for letters, row in _ADDRESS.findall(found[1] if found else b"")
    ]
    return (corners[0], corners[-1]) if corners else None


def workbook_part(archive: ZipFile) -> str:
    return next(target for kind, target in _relations(archive, "").values() if kind == "officeDocument")


def sheet_part(archive: ZipFile, sheet: str) -> str:
    workbook = workbook_part(archive)
    entry = next(e for e in _tree(archive, workbook).iterfind(".//{*}sheet") if e.get("name") == sheet)
    key = next(value for name, value in entry.items() if name.endswith("}id"))
    return _relations(archive, workbook)[key][1]


def read_chunks(
    archive: ZipFile, part: str, stage: str, progress: Progress
) -> Iterator[tuple[bytes, Markup]]:
    """A sheet's XML in pieces that end between rows."""
    size = archive.getinfo(part).file_size
    with archive.open(part) as stream:
        held = [stream.read(_CHUNK_BYTES)]
        markup = Markup(held[0])
        closing = b"</%brow>" % markup.prefix
        while data := stream.read(_CHUNK_BYTES):
            progress(stage, stream.tell() / size)
            before, found, after = data.rpartition(closing)
            if found:
                yield b"".join((*held, before, found)), markup
                held = []
            held.append(after)
        yield b"".join(held), markup


def survey_sheet(archive: ZipFile, sheet: str, progress: Progress) -> Survey:
    """Look through a sheet without building it, which a stray far cell would make ruinous."""
    survey, row = Survey(), -1
    padding = _zero_padding(archive)
    signs = [b't="e"', *(b' s="%b"' % style for style in padding)]
    for chunk, markup in read_chunks(archive, sheet_part(archive, sheet), "Looking over the sheet", progress):
        survey.merged += filter(None, map(area, markup.merge.findall(chunk)))
        letters = _FILLED.findall(chunk)
        special = markup.formula.search(chunk) or any(sign in chunk for sign in signs)
        if letters:
            survey.filled += len(letters)
            survey.columns = max(survey.columns, 1 + max(map(_column, set(letters))))
            last = chunk.rfind(b"<%bc " % markup.prefix, 0, chunk.rfind(b"</%bc>" % markup.prefix))
            survey.rows = max(survey.rows, 1 + row_index(chunk[last : chunk.find(b">", last)], -1))
        if special or not letters:
            for found in markup.row.finditer(chunk):
                row = row_index(found[1], row)
                content = found[2] or b""
                if markup.formula.search(content) or any(sign in content for sign in signs):
                    _survey_row(survey, markup, row, content, padding)
    return survey


def _survey_row(survey: Survey, markup: Markup, row: int, content: bytes, padding: dict[bytes, int]) -> None:
    for column, cell in markup.cells(content):
        if not cell[2]:
            continue
        here = (row, column)
        if formula := markup.formula.search(cell[2]):
            # An array formula owns every cell that it spills into.
            spill = area(formula[0]) if b"array" in formula[0] or b"dataTable" in formula[0] else None
            survey.formulas.append(spill or (here, here))
        if b't="e"' in cell[1] and (value := markup.value.search(cell[2])):
            survey.errors.append(here)
            survey.shown[here] = value[1].decode()
        elif padding and (style := STYLE.search(cell[1])) and style[1] in padding:
            value = markup.value.search(cell[2])
            if value and value[1].isdigit() and (b" t=" not in cell[1] or b't="n"' in cell[1]):
                survey.shown[here] = value[1].decode().zfill(padding[style[1]])


def _zero_padding(archive: ZipFile) -> dict[bytes, int]:
    """The styles that show 417 as 00417, with their number of digits."""
    for kind, target in _relations(archive, workbook_part(archive)).values():
        if kind == "styles" and target in archive.namelist():
            styles = _tree(archive, target)
            codes = {e.get("numFmtId"): e.get("formatCode", "") for e in styles.iterfind("{*}numFmts/*")}
            used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
            return {b"%d" % index: len(code) for index, code in enumerate(used) if re.fullmatch("00+", code)}
    return {}


def _relations(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """By id, the kind and the name of each part that `part` refers to."""
    folder, name = posixpath.split(part)
    names = {name.lower(): name for name in archive.namelist()}
    relations = {}
    for entry in _tree(archive, posixpath.join(folder, "_rels", f"{name}.rels")):
        target = posixpath.normpath(posixpath.join(folder, unquote(entry.attrib["Target"]))).lstrip("/")
        relations[entry.attrib["Id"]] = (
            entry.attrib["Type"].split("/")[-1],
            names.get(target.lower(), target),
        )
    return relations


def _tree(archive: ZipFile, part: str) -> Element:
    return fromstring(archive.read(part))


@cache
def _column(letters: bytes) -> int:
    return column_index(letters.decode())
