"""Making a workbook's tables into plain ranges, as Excel's Convert to Range does."""

import posixpath
import re
from collections.abc import Sequence
from functools import partial
from html import unescape
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZipFile

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.sheet import column_letter
from namefold.core.sheets.xlsx.parts import column_of, corners, relations, row_index, tree

_PLACE_OR_FORMULA = re.compile(
    rb"<(?:\w+:)?(row|c)(\s[^>]*|)>"
    rb"|(<(?:\w+:)?(?:f|formula\d?|definedName|\w+Formula)\b[^>]*(?<!/)>)([^<]+)"
)
_ITEM = r"\[(?:'.|[^]['])*\]"
_SPECIFIER = rf"\[(?:'.|{_ITEM}|[^]['])*\]"
# A text or a sheet's name is matched so that nothing within it is. A table's own cells need not name it.
_REFERENCE = re.compile(
    rf"""("[^"]*"|'[^']*')|(?<![\w.!\\])(?:([\w.\\]+)(?![\w.\\(!])({_SPECIFIER})?|({_SPECIFIER})(?![\w!]))"""
)
_PIVOT_SOURCE = re.compile(rb"""(<(?:\w+:)?worksheetSource)\s[^>]*?\bname=["']([^"']*)[^>]*?(/?>)""")
_TABLE_PARTS = re.compile(rb"<(\w+:|)tableParts\b[^>]*>(.*?)</\1tableParts\s*>", re.DOTALL)
_TAG = re.compile(rb"<[^>]*/>")


class _Listed:
    """One table. Rows and columns count from 0."""

    def __init__(self, archive: ZipFile, part: str) -> None:
        table = tree(archive, part)
        found = corners(table.get("ref", "").encode())
        assert found
        (self.top, self.left), (self.bottom, self.right) = found
        self.name, self.id = table.get("displayName", ""), table.get("id", "")
        self.first = self.top + (table.get("headerRowCount") != "0")
        self.last = self.bottom - (table.get("totalsRowCount", "0") != "0")
        names = (each.get("name", "").casefold() for each in table.iterfind(".//{*}tableColumn"))
        self._columns = {name: column for column, name in enumerate(names, self.left)}

    def address(self, specifier: str, row: int | None) -> str:
        """Of a structured reference such as [[#This Row],[Year]], in a formula in `row`."""
        inner = specifier[1:-1].strip()
        items = re.findall(rf"{_ITEM}|[^][,:\s][^][,:]*", inner) if inner.startswith("[") else [f"[{inner}]"]
        spans = {
            "#all": (self.top, self.bottom),
            "#data": (self.first, self.last),
            "#headers": (self.top, self.top),
            "#totals": (self.bottom, self.bottom),
            "#this row": (self.first, self.last) if row is None else (row, row),
        }
        words = [word for item in items if (word := (item[1:-1] if item[0] == "[" else item).casefold())]
        rows = [each for word in words for each in spans.get(word, ())] or spans["#data"]
        names = (re.sub("'(.)", r"\1", word).replace("\n", "_x000a_") for word in words if word not in spans)
        columns = [self._columns.get(name, -1) for name in names] or [self.left, self.right]
        if min(columns) < 0:
            return "#REF!"
        fixed = "" if "#this row" in words and row is not None else "$"
        ends = (f"${column_letter(end(columns))}{fixed}{end(rows) + 1}" for end in (min, max))
        return ":".join(dict.fromkeys(ends))


class Unlisting:
    """Takes the tables in `parts` off a sheet, and points all that named them to their cells."""

    def __init__(self, archive: ZipFile, sheet_part: str, sheet_name: str, parts: Sequence[str]) -> None:
        self.tables = [_Listed(archive, part) for part in parts]
        self.gone = {*parts, *map(_listing, parts)}
        self._named = {table.name.casefold(): table for table in self.tables}
        self._sheet, self._listing = sheet_name, _listing(sheet_part)
        keys = [key for key, (_, part) in relations(archive, sheet_part).items() if part in parts]
        self._keys = {key.encode() for key in keys} | {f"/{part}".encode() for part in parts}
        self._row = self._column = -1
        slicers = (archive.read(name) for name in archive.namelist() if "slicerCache" in name)
        if {key.decode() for xml in slicers for key in re.findall(rb'tableId="(\d+)', xml)} & {
            table.id for table in self.tables
        }:
            raise NamefoldError(
                f"A table on the sheet “{sheet_name}” cannot take in the new columns, and has slicers. "
                "A sort would part the standard names from their rows. Export as .csv, or remove the slicers."
            )

    def in_part(self, name: str, xml: bytes) -> bytes:
        """For each piece in turn of any part of the workbook."""
        if not self.tables:
            return xml
        if name in (self._listing, "[Content_Types].xml"):
            return _TAG.sub(lambda tag: b"" if self._is_gone(tag[0]) else tag[0], xml)
        if own := _listing(name) == self._listing:
            xml = _TABLE_PARTS.sub(self._parts_left, xml)
        if re.search(rb"<(?:\w+:)?worksheet\b", xml):
            self._row = -1
        return _PIVOT_SOURCE.sub(self._source, _PLACE_OR_FORMULA.sub(partial(self._formula, own), xml))

    def _is_gone(self, tag: bytes) -> bool:
        return not self._keys.isdisjoint(re.findall(rb"""(?:\bId|:id|PartName)=["']([^"']*)""", tag))

    def _parts_left(self, found: re.Match[bytes]) -> bytes:
        left = [tag for tag in _TAG.findall(found[2]) if not self._is_gone(tag)]
        listing = b'<%btableParts count="%d">%b</%btableParts>' % (
            found[1],
            len(left),
            b"".join(left),
            found[1],
        )
        return listing if left else b""

    def _source(self, found: re.Match[bytes]) -> bytes:
        if not (table := self._named.get(unescape(found[2].decode()).casefold())):
            return found[0]
        cells = table.address("[[#Headers],[#Data]]", None).replace("$", "")
        return found[1] + f' ref="{cells}" sheet={quoteattr(self._sheet)}'.encode() + found[3]

    def _formula(self, own: bool, found: re.Match[bytes]) -> bytes:
        """`own` says that it is on the tables' sheet."""
        if found[1] == b"row":
            self._row, self._column = row_index(found[2], self._row), -1
        elif found[1]:
            letters = re.search(rb"""\sr=["']([A-Z]+)""", found[2])
            self._column = column_of(letters[1]) if letters else self._column + 1
        if found[1]:
            return found[0]
        row = self._row if re.match(rb"<(?:\w+:)?f\b", found[3]) else None
        around = (
            t for t in self.tables if t.top <= self._row <= t.bottom and t.left <= self._column <= t.right
        )
        within = next(around, None) if own else None

        def cells(reference: re.Match[str]) -> str:
            if not (table := within if reference[4] else self._named.get((reference[2] or "").casefold())):
                return reference[0]
            address = table.address(reference[3] or reference[4] or "", row)
            return "'{}'!{}".format(self._sheet.replace("'", "''"), address)

        formula = unescape(found[4].decode())
        new = _REFERENCE.sub(cells, formula)
        return found[0] if new == formula else found[3] + escape(new).encode()


def _listing(part: str) -> str:
    """The part that lists what this one refers to."""
    return posixpath.join(posixpath.dirname(part), "_rels", f"{posixpath.basename(part)}.rels")
