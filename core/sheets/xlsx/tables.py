"""Widening a sheet's table or filter over the added columns, so that a sort keeps each row whole."""

import re
from xml.sax.saxutils import quoteattr
from zipfile import ZipFile

from namefold.core.base.progress import Progress
from namefold.core.sheets.changes import Changes
from namefold.core.sheets.headings import is_figure
from namefold.core.sheets.sheet import column_letter
from namefold.core.sheets.xlsx.parts import area, escaped, read_chunks, related_parts, tree
from namefold.core.sheets.xlsx.survey import STAGE, Area
from namefold.core.sheets.xlsx.unlisting import Unlisting

_RANGE = re.compile(rb"<(?:\w+:)?(?:table|autoFilter|sortState)\s[^>]*>")
_END = re.compile(rb"""(\sref=["'])([A-Z]+\d+)(?::[A-Z]+(\d+))?""")
_FILTER_NAME = (
    rb"(<(?:\w+:)?definedName\s(?=[^>]*_xlnm\._FilterDatabase)"
    rb"""(?=[^>]*localSheetId=["']%d["'])[^>]*>[^<]*"""
)
# The schema fixes what stands between the cells and the filter.
_FILTER_PLACE = re.compile(
    rb"(</(\w+:|)sheetData>(?:\s*<\2(sheetCalcPr|sheetProtection|protectedRanges|scenarios)\b[^>]*?"
    rb"(?:/>|>.*?</\2\3>))*)(?:\s*<\2autoFilter\b[^>]*?(?:/>|>.*?</\2autoFilter>))?",
    re.DOTALL,
)
_COLUMNS = re.compile(rb"<(\w+:|)tableColumns\b[^>]*>(.*?)(?=</\1tableColumns)", re.DOTALL)
_LONGEST_NAME = 255
_BREAKS = {"\n": "_x000a_", "\t": "_x0009_"}


class Widening:
    """`table` is the part to widen, or `filter` the range.

    Where neither can take in whole rows, `new_filter` is laid over them, and the tables become plain ranges.
    """

    def __init__(self, archive: ZipFile, part: str, changes: Changes, progress: Progress) -> None:
        self._changes, self._last = changes, column_letter(len(changes.header) - 1).encode()
        self.table, self.new_filter = "", b""
        self.filter: Area | None = None
        self.unlisting = Unlisting(archive, part, "", ())
        if not changes.added:
            return
        ranges = {name: area(archive.read(name)) for name in related_parts(archive, part, "table")}
        self._merged: list[Area] = []
        for chunk, markup in read_chunks(archive, part, STAGE, progress):
            self._merged += filter(None, map(area, markup.merge.findall(chunk)))
            # The filters of custom views come after the sheet's own.
            if own := markup.filter.search(chunk.partition(b"customSheetViews")[0]):
                ranges.setdefault("", area(own[0]))
        # A range that ends above the header holds none of the rows.
        first = len(changes.sheet.top) - 1
        held = {name: found for name, found in ranges.items() if found and found[1][0] >= first}
        sheet = changes.sheet
        filled = [at for at, cells in enumerate(sheet.columns) if sheet.header[at] or any(cells)] or [0]
        name, found = next(iter(held.items()), ("", None))
        if found and len(held) == 1 and found[0][1] <= filled[0]:
            if not name:
                self.filter = found
                return
            if self._adjoins(found) and self._fits(archive, name, found):
                self.table = name
                return
        # With no range to go by, a sort stops at an empty column.
        if held or len(filled) < len(sheet.columns) - filled[0]:
            self.unlisting = Unlisting(archive, part, sheet.options.sheet or "", list(filter(None, held)))
            last = first + sheet.row_count
            last -= any(table.last < table.bottom == last for table in self.unlisting.tables)
            left = column_letter(filled[0]).encode()
            self.new_filter = b"$%b$%d:$%b$%d" % (left, max(first, 0) + 1, self._last, last + 1)

    def in_sheet(self, chunk: bytes) -> bytes:
        if self.new_filter:
            new = b'\\1<\\2autoFilter ref="%b"/>' % self.new_filter.replace(b"$", b"")
            return _FILTER_PLACE.sub(new, chunk, count=1)
        return _RANGE.sub(self._widened, chunk) if self.filter else chunk

    def in_workbook(self, xml: bytes, sheet_number: int) -> bytes:
        """A filter's range is also a defined name."""
        if self.new_filter:
            return re.sub(_FILTER_NAME % sheet_number + rb"!)[^<]*", rb"\1" + self.new_filter, xml)
        if self.filter:
            return re.sub(_FILTER_NAME % sheet_number + rb":\$?)[A-Z]+", rb"\1" + self._last, xml)
        return xml

    def in_table(self, xml: bytes) -> bytes:
        found, columns = area(xml), _COLUMNS.search(xml)
        assert found and columns
        prefix, (left, right) = columns[1], (found[0][1], found[1][1])
        last_id = max(map(int, re.findall(rb"""\sid=["'](\d+)""", columns[2])))
        # Excel refuses a table whose column names are not its header cells.
        new = b"".join(
            b'<%btableColumn id="%d" name=%b/>' % (prefix, number, quoteattr(escaped(name), _BREAKS).encode())
            for number, name in enumerate(self._changes.header[right + 1 :], last_id + 1)
        )
        opening = b'<%btableColumns count="%d">' % (prefix, len(self._changes.header) - left)
        xml = xml.replace(columns[0], opening + columns[2] + new)
        return _RANGE.sub(self._widened, xml)

    def _widened(self, tag: re.Match[bytes]) -> bytes:
        def to_the_end(end: re.Match[bytes]) -> bytes:
            row = end[3] or end[2].lstrip(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ")
            return b"%b%b:%b%b" % (end[1], end[2], self._last, row)

        found = area(tag[0])
        wide_enough = found is None or found[1][1] >= len(self._changes.header) - 1
        return tag[0] if wide_enough else _END.sub(to_the_end, tag[0])

    def _adjoins(self, found: Area) -> bool:
        """Whether only headed columns lie between the range and the added ones."""
        return all(map(str.strip, self._changes.sheet.header[found[1][1] + 1 :]))

    def _fits(self, archive: ZipFile, part: str, found: Area) -> bool:
        """Whether the table would still keep Excel's rules."""
        (top, left), (bottom, right) = found
        table, sheet = tree(archive, part), self._changes.sheet
        names, new = self._changes.header[left:], self._changes.header[right + 1 :]
        headed = table.get("headerRowCount") != "0"
        return (
            table.get("tableType", "worksheet") == "worksheet"
            and (not headed or top + 1 == sheet.options.header_row)
            and len({name.casefold() for name in names if name}) == sum(map(bool, names))
            and all(len(name) <= _LONGEST_NAME and not is_figure(name) for name in new)
            and not any(end[1] > right and end[0] >= top and at[0] <= bottom for at, end in self._merged)
        )
