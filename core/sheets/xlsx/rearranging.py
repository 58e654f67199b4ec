"""An xlsx with a sheet's rows and columns where edits have put them. Formats, links and notes go with them.

Titles above the header stay where they are. `xlsx_obstacles` says when this cannot be done.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from namefold.core.base.progress import Progress
from namefold.core.sheets.limits import MAX_COLUMNS, XLSX_ROWS
from namefold.core.sheets.sheet import Sheet, column_letter
from namefold.core.sheets.xlsx.parts import (
    STYLE,
    Markup,
    area,
    corners,
    open_archive,
    read_chunks,
    related_parts,
    row_index,
    sheet_part,
    workbook_part,
)
from namefold.core.sheets.xlsx.recognising import refusing_damage
from namefold.core.sheets.xlsx.survey import Area

_PLACE = re.compile(rb"""\s(?:r|spans)\s*=\s*["'][^"']*["']""")
_REF = re.compile(rb"""(?<=\sref=["'])[^"']*""")
_SQREF = re.compile(rb"""(?<=\ssqref=["'])[^"']*""")
_COUNT = re.compile(rb"""\scount=["']\d+["']""")
Found = re.Match[bytes]


def rearranged_xlsx(moved: Sheet, progress: Progress) -> Sheet:
    """`moved` holds the workbook's own cells in their new places. This gives it the bytes to match."""
    source, moves, written = moved.source, _Moves(moved), BytesIO()
    with (
        refusing_damage(source.name),
        open_archive(source.data) as archive,
        ZipFile(written, "w", ZIP_DEFLATED, compresslevel=1) as target,
    ):
        edited = sheet_part(archive, moved.options.sheet or "")
        kinds = {"table": moves.table, "comments": moves.notes, "threadedComment": moves.notes}
        kinds["vmlDrawing"] = moves.note_boxes
        mends = {part: mend for kind, mend in kinds.items() for part in related_parts(archive, edited, kind)}
        mends[workbook_part(archive)] = moves.names
        for name in dict.fromkeys(archive.namelist()):
            with target.open(name, "w", force_zip64=archive.getinfo(name).file_size > 500_000_000) as part:
                if name == edited:
                    for chunk, markup in read_chunks(archive, name, "Moving rows and columns", progress):
                        part.write(moves.sheet(chunk, markup))
                else:
                    part.write(mends[name](archive.read(name)) if name in mends else archive.read(name))
    return replace(moved, source=replace(source, data=written.getvalue()), origin=None)


def _elements(name: bytes) -> re.Pattern[bytes]:
    """Whole elements of this name, under any prefix."""
    return re.compile(rb"<((?:\w+:)?%b)(?=[\s/>])[^>]*?(?:/>|>.*?</\1\s*>)" % name, re.DOTALL)


def _each(name: bytes, change: Callable[[bytes], bytes], xml: bytes) -> bytes:
    return _elements(name).sub(lambda found: change(found[0]), xml)


def _address(row: int, column: int, fixed: str = "") -> bytes:
    return f"{fixed}{column_letter(column)}{fixed}{row + 1}".encode()


class _Moves:
    """Rows and columns count from 0 at cell A1."""

    def __init__(self, moved: Sheet) -> None:
        assert moved.origin
        self._moved, self._source = moved, moved.origin.sheet
        self._start, self._width = len(moved.top), len(self._source.columns)
        self._first = self._start - bool(moved.options.header_row)
        self._rows = np.r_[np.arange(self._start), moved.origin.rows + self._start]
        self._height = self._start + self._source.row_count
        self._origins = moved.origin.columns
        self._columns = {old: new for new, old in enumerate(self._origins) if old is not None}
        self._columns_stay = self._origins[: self._width] == tuple(range(self._width))
        self._row = -1

    def sheet(self, chunk: bytes, markup: Markup) -> bytes:
        if self._row < 0:
            chunk = _each(b"cols", self._widths, _each(b"dimension", self._block, chunk))
        chunk = markup.row.sub(lambda found: self._row_xml(found, markup), chunk)
        before, end, after = chunk.partition(b"</%bsheetData>" % markup.prefix)
        after = _each(b"autoFilter", self._block, _each(b"sortState", lambda _: b"", after))
        after = _each(b"hyperlink", self._anchored, after)
        after = _each(b"(?:conditionalFormatting|dataValidation|ignoredError)", self._ruled, after)
        lists = b"(?:hyperlinks|dataValidations|ignoredErrors)"
        after = _each(lists, lambda xml: _COUNT.sub(b"", xml, 1) if xml.count(b"<") > 2 else b"", after)
        return before + end + after

    def table(self, xml: bytes) -> bytes:
        (_, left), (_, right) = whole = area(xml) or ((0, 0), (0, 0))
        (_, new_left), (_, new_right) = self._around(whole)
        old = [found[0] for found in _elements(b"tableColumn").finditer(xml)]
        prefix = old[0][1 : old[0].index(b"tableColumn")]
        spare = max(int(number) for number in re.findall(rb"""\sid=["'](\d+)""", b"".join(old))) + 1
        columns = []
        for new in range(new_left, new_right + 1):
            was, header = self._origins[new], self._moved.header[new]
            column = b'<%btableColumn id="%d" name=""/>' % (prefix, spare + new)
            if was is not None and left <= was <= right:
                column = old[was - left]
            if was is None or not left <= was <= right or header != self._source.header[was]:
                name = b" name=" + quoteattr(header.replace("\n", "_x000a_")).encode()
                column = re.sub(rb"""\sname=(["']).*?\1""", name.replace(b"\\", b"\\\\"), column, count=1)
            columns.append(column)
        listed = b'<%btableColumns count="%d">%b</%btableColumns>'
        xml = _each(
            b"tableColumns", lambda _: listed % (prefix, len(columns), b"".join(columns), prefix), xml
        )
        xml = _each(b"autoFilter", self._block, _each(b"sortState", lambda _: b"", xml))
        return _REF.sub(self._reference(self._around(whole)), xml, count=1)

    def notes(self, xml: bytes) -> bytes:
        return _each(b"(?:comment|threadedComment)", lambda note: self._anchored(note, copies=1), xml)

    def note_boxes(self, xml: bytes) -> bytes:
        def box(shape: bytes) -> bytes:
            row, column = (re.search(rb"(?<=:%b>)\d+" % name, shape) for name in (b"Row", b"Column"))
            if not (row and column):
                return shape
            for place in self._cell(int(row[0]), int(column[0]))[:1]:
                shape = re.sub(rb"(?<=:Row>)\d+", b"%d" % place[0], shape)
                return re.sub(rb"(?<=:Column>)\d+", b"%d" % place[1], shape)
            return b""

        return _each(b"shape", box, xml)

    def names(self, xml: bytes) -> bytes:
        """The ranges that Excel names by itself: a filter's, and the print area."""
        name = re.escape(escape((self._moved.options.sheet or "").replace("'", "''")).encode())
        ranges = re.compile(rb"([>,]'?%b'?!)(\$[A-Z]+\$\d+:\$[A-Z]+\$\d+)" % name)

        def moved(found: Found) -> bytes:
            return found[1] + self._reference(self._around(corners(found[2]) or ((0, 0), (0, 0))), "$")

        return _each(b"definedName", lambda each: ranges.sub(moved, each), xml)

    def _new_rows(self, top: int, bottom: int) -> range:
        def before(row: int) -> int:
            return int(self._rows.searchsorted(row)) + max(row - self._height, 0)

        end = XLSX_ROWS if bottom == XLSX_ROWS - 1 else min(before(bottom + 1), XLSX_ROWS)
        return range(before(top), end)

    def _new_column(self, column: int) -> int | None:
        if column < self._width:
            return self._columns.get(column)
        return new if (new := column - self._width + len(self._origins)) < MAX_COLUMNS else None

    def _cell(self, row: int, column: int) -> list[tuple[int, int]]:
        new = column if row < self._first else self._new_column(column)
        return [] if new is None else [(each, new) for each in self._new_rows(row, row)]

    def _around(self, old: Area) -> Area:
        """The block that holds all that is left of another. One that reached an edge still does."""
        (top, left), (bottom, right) = old
        rows = self._new_rows(top, bottom)
        columns = [new for new in map(self._new_column, range(left, right + 1)) if new is not None] or [0]
        if left == 0 and right >= self._width - 1:
            columns += [0, len(self._origins) - 1]
        return (rows.start, min(columns)), (max(rows.start, rows.stop - 1), max(columns))

    @staticmethod
    def _reference(block: Area, fixed: str = "") -> bytes:
        return b":".join(_address(*corner, fixed) for corner in block)

    def _block(self, xml: bytes) -> bytes:
        if not self._columns_stay:
            xml = _each(b"filterColumn", lambda _: b"", xml)
        old = area(xml)
        return _REF.sub(self._reference(self._around(old)), xml, count=1) if old else xml

    def _anchored(self, xml: bytes, copies: int | None = None) -> bytes:
        old = area(xml)
        if old is None or old[0] != old[1]:
            return self._block(xml)
        return b"".join(_REF.sub(_address(*cell), xml, count=1) for cell in self._cell(*old[0])[:copies])

    def _ruled(self, xml: bytes) -> bytes:
        blocks = []
        found = _SQREF.search(xml)
        for (top, left), (bottom, right) in filter(None, map(corners, found[0].split() if found else ())):
            rows = self._new_rows(top, bottom)
            columns = sorted(c for c in map(self._new_column, range(left, right + 1)) if c is not None)
            for _, run in groupby(enumerate(columns if rows else ()), lambda pair: pair[1] - pair[0]):
                together = [column for _, column in run]
                blocks.append(self._reference(((rows[0], together[0]), (rows[-1], together[-1]))))
        return _SQREF.sub(b" ".join(blocks), xml, count=1) if blocks else b""

    def _widths(self, xml: bytes) -> bytes:
        if self._columns_stay:
            return xml
        placed = {}
        for tag in re.findall(rb"<(?:\w+:)?col\s[^>]*?>", xml):
            first, last = (int(each) - 1 for each in sorted(re.findall(rb"m(?:in|ax)=.(\d+)", tag), key=int))
            spans = [(old, old) for old in range(first, min(last + 1, self._width))]
            for low, high in [*spans, *([(max(first, self._width), last)] if last >= self._width else [])]:
                if (new := self._new_column(low)) is not None:
                    bounds = b' min="%d" max="%d"' % (new + 1, min(new + 1 + high - low, MAX_COLUMNS))
                    name, _, rest = re.sub(rb"\sm(?:in|ax)=.\d+.", b"", tag.rstrip(b"/>") + b" ").partition(
                        b" "
                    )
                    placed[new] = name + bounds + b" " + rest + b"/>"
        listed = b"".join(placed[column] for column in sorted(placed))
        return xml[: xml.index(b">") + 1] + listed + xml[xml.rindex(b"<") :] if placed else b""

    def _row_xml(self, found: Found, markup: Markup) -> bytes:
        row = self._row = row_index(found[1], self._row)
        if row < self._first:
            return found[0]
        p = markup.prefix
        cells = {
            new: (_PLACE.sub(b"", cell[1]), cell[2] or b"")
            for old, cell in markup.cells(found[2] or b"")
            if (new := self._new_column(old)) is not None
        }
        for new, was in enumerate(self._origins if row < self._start else ()):
            if was is None or self._moved.header[new] != self._source.header[was]:
                style = STYLE.search(cells.get(new, cells.get(new - 1, (b"",)))[0])
                text = escape(self._moved.header[new]).encode()
                string = b'<%bis><%bt xml:space="preserve">%b</%bt></%bis>' % (p, p, text, p, p)
                cells[new] = (style[0] if style else b"") + b' t="inlineStr"', string
        written = []
        for place in self._new_rows(row, row):
            written.append(b'<%brow r="%d"%b>' % (p, place + 1, _PLACE.sub(b"", found[1])))
            for column, (attributes, content) in sorted(cells.items()):
                ending = b">%b</%bc>" % (content, p) if content else b"/>"
                written.append(b'<%bc r="%b"%b%b' % (p, _address(place, column), attributes, ending))
            written.append(b"</%brow>" % p)
        return b"".join(written)
