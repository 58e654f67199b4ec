"""Writing cells into a copy of an xlsx. Only those cells change, and what they need to show rightly."""

import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from namefold.core.base.progress import Progress, share
from namefold.core.sheets.changes import Changes
from namefold.core.sheets.sheet import column_letter
from namefold.core.sheets.xlsx.formulas import StaleResults
from namefold.core.sheets.xlsx.layout import recalculating, refreshing, with_columns_shown
from namefold.core.sheets.xlsx.parts import (
    STYLE,
    Markup,
    area,
    escaped,
    open_archive,
    read_chunks,
    related_parts,
    row_index,
    sheet_parts,
    workbook_part,
)
from namefold.core.sheets.xlsx.reading import cell_text
from namefold.core.sheets.xlsx.recognising import refusing_damage
from namefold.core.sheets.xlsx.survey import Cell
from namefold.core.sheets.xlsx.tables import Widening

_STAGE = "Writing the workbook"
_FIGURE = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?")
_NO_NUMBER = re.compile(rb"""\st=["'](?!n["'])""")
_SPANS = re.compile(rb"""\sspans=["'][^"']*["']""")
_PLAIN_TYPE = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
_MACRO_TYPE = b"application/vnd.ms-excel.sheet.macroEnabled.main+xml"
_MAIN_TYPE = re.compile(rb"application/vnd\.[\w.-]+\.(?:sheet|template)(?:\.macroEnabled)?\.main\+xml")
_MACRO_ENTRY = re.compile(rb"<(?:Override|Relationship)\s[^>]*vbaProject[^>]*/>")


def patch_workbook(
    changes: Changes, path: Path, *, macros: bool, progress: Progress
) -> tuple[list[str], list[Cell]]:
    """Write the copy, as an xlsm if `macros`.

    Returns what the user should know about it, and the sheet's cells whose formulas' results were dropped.
    """
    assert changes.sheet.options.sheet is not None
    patch, notes = _Patch(changes), []
    with (
        refusing_damage(changes.sheet.source.name),
        open_archive(changes.sheet.source.data) as source,
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=3) as target,
    ):
        sheets, workbook = sheet_parts(source), workbook_part(source)
        edited, number = sheets[changes.sheet.options.sheet], list(sheets).index(changes.sheet.options.sheet)
        sheets = {name: part for name, part in sheets.items() if part in source.NameToInfo}
        stale = StaleResults(source, sheets, edited, changes.replaced, share(progress, 0, 0))
        widening = Widening(source, edited, changes, share(progress, 0, 0))
        pivots = related_parts(source, workbook, "pivotCacheDefinition") if changes.replaced else []
        done, unlisting = 0.0, widening.unlisting
        pointing = [*sheets.values(), *related_parts(source, workbook, "pivotCacheDefinition")]
        pointing += (table for each in sheets.values() for table in related_parts(source, each, "table"))
        pointing += (name for name in source.namelist() if name.endswith(".rels"))
        for name in (each for each in dict.fromkeys(source.namelist()) if each not in unlisting.gone):
            if "vbaProject" in name and not macros:
                notes = ["An .xlsx cannot hold macros, so they were left out. Export as .xlsm to keep them."]
                continue
            large = source.getinfo(name).file_size > 500_000_000
            with target.open(name, "w", force_zip64=large) as part:
                if name == edited:
                    for chunk, markup in read_chunks(source, name, _STAGE, progress):
                        chunk = widening.in_sheet(stale.without(name, chunk, markup))
                        part.write(unlisting.in_part(name, patch.apply(chunk, markup)))
                    done = 1
                elif name in stale.columns:
                    for chunk, markup in read_chunks(source, name, _STAGE, share(progress, done, done)):
                        part.write(unlisting.in_part(name, stale.without(name, chunk, markup)))
                elif name == workbook:
                    xml = unlisting.in_part(name, widening.in_workbook(source.read(name), number))
                    part.write(recalculating(xml) if stale.columns else xml)
                elif name == widening.table:
                    part.write(widening.in_table(source.read(name)))
                elif name in pivots:
                    part.write(refreshing(unlisting.in_part(name, source.read(name))))
                elif name == "[Content_Types].xml" or name.endswith("workbook.xml.rels"):
                    # Excel refuses a workbook whose declared type is not that of its extension.
                    listing = _MAIN_TYPE.sub(_MACRO_TYPE if macros else _PLAIN_TYPE, source.read(name))
                    listing = unlisting.in_part(name, listing)
                    part.write(listing if macros else _MACRO_ENTRY.sub(b"", listing))
                elif unlisting.tables and name in pointing:
                    for chunk, _ in read_chunks(source, name, _STAGE, share(progress, done, done)):
                        part.write(unlisting.in_part(name, chunk))
                else:
                    with source.open(name) as original:
                        while data := original.read(1_000_000):
                            progress(_STAGE, done)
                            part.write(data)
    if stale.columns:
        notes.append(
            "Formulas that read the changed cells are blank until a spreadsheet program recalculates."
        )
    if unlisting.tables:
        names = ", ".join(f"“{table.name}”" for table in unlisting.tables)
        notes.append(
            f"A table could not take in the new columns. So {names} became plain cells under one filter, "
            "and a sort keeps each row whole."
        )
    return notes, stale.dropped[edited]


class _Patch:
    """Rewrites the pieces of one sheet's XML in turn. Rows count from 0 at the sheet's first."""

    def __init__(self, changes: Changes) -> None:
        sheet = changes.sheet
        self._start, self._width = len(sheet.top), len(sheet.columns)
        self._height = self._start + sheet.row_count
        self._header_row = self._start - 1 if sheet.options.header_row else None
        self._added = list(enumerate(changes.added, self._width))
        self._letters = [column_letter(column).encode() for column in range(len(changes.header))]
        self._changes = changes
        self._row = -1
        self._markup = Markup(b"")

    def apply(self, chunk: bytes, markup: Markup) -> bytes:
        self._markup = markup
        if self._row < 0 and self._added:
            chunk = re.sub(rb"<%bdimension\s[^>]*>" % markup.prefix, self._dimension, chunk, count=1)
            chunk = with_columns_shown(chunk, markup, range(self._width + 1, len(self._letters) + 1))
        return markup.row.sub(self._rewrite, chunk)

    def _dimension(self, found: re.Match[bytes]) -> bytes:
        (top, left), (bottom, right) = area(found[0]) or ((0, 0), (0, 0))
        end = column_letter(max(right, len(self._letters) - 1)) + str(max(bottom + 1, self._height))
        reference = f'ref="{column_letter(left)}{top + 1}:{end}"'.encode()
        return re.sub(rb"""ref=["'][^"']*["']""", reference, found[0])

    def _texts(self, row: int) -> dict[int, str]:
        if row == self._header_row:
            return {column: header for column, (header, _) in self._added}
        if not self._start <= row < self._height:
            return {}
        texts = {column: text for column, (_, cells) in self._added if (text := cells[row - self._start])}
        return self._changes.replaced_in(row - self._start) | texts if self._changes.replaced else texts

    def _rewrite(self, found: re.Match[bytes]) -> bytes:
        previous, self._row = self._row, row_index(found[1], self._row)
        texts = self._texts(self._row)
        xml = (
            self._row_xml(self._row, _SPANS.sub(b"", found[1]), found[2] or b"", texts) if texts else found[0]
        )
        if self._row == previous + 1:
            return xml
        # Empty rows are not stored, so one that gains a cell has to be made.
        gaps = ((row, self._texts(row)) for row in range(previous + 1, min(self._row, self._height)))
        return (
            b"".join(self._row_xml(row, b' r="%d"' % (row + 1), b"", new) for row, new in gaps if new) + xml
        )

    def _row_xml(self, row: int, attributes: bytes, content: bytes, texts: dict[int, str]) -> bytes:
        last = self._markup.last_column(content)
        if last is not None and last < min(texts) and row != self._header_row:
            content += b"".join([self._cell_xml(row, column, texts[column], b"") for column in sorted(texts)])
        else:
            content = b"".join(self._woven(row, content, texts))
        prefix = self._markup.prefix
        return b"<%brow%b>%b</%brow>" % (prefix, attributes, content, prefix)

    def _woven(self, row: int, content: bytes, texts: dict[int, str]) -> Iterator[bytes]:
        """A row's cells with the new ones in their places. A new header looks like the one to its left."""
        waiting = sorted(texts, reverse=True)
        position, inherited = 0, b""
        for column, cell in self._markup.cells(content):
            while waiting and waiting[-1] < column:
                yield self._cell_xml(row, waiting[-1], texts[waiting.pop()], inherited)
            if not waiting:
                break
            style = found[0] if (found := STYLE.search(cell[1])) else b""
            if waiting[-1] == column:
                text = texts[waiting.pop()]
                number = self._stays_a_number(row, column, cell[1], text)
                yield self._cell_xml(row, column, text, inherited or style, number)
            else:
                yield content[position : cell.end()]
                inherited = style if row == self._header_row else b""
            position = cell.end()
        for column in reversed(waiting):
            yield self._cell_xml(row, column, texts[column], inherited)
        yield content[position:]

    def _stays_a_number(self, row: int, column: int, attributes: bytes, text: str) -> bool:
        """So that sums still count a corrected figure. A date is a number too, but does not read as one."""
        columns = self._changes.sheet.columns
        if row < self._start or column >= len(columns) or _NO_NUMBER.search(attributes):
            return False
        was = columns[column][row - self._start]
        return all(_FIGURE.fullmatch(each) and cell_text(float(each)) == each for each in (was, text))

    def _cell_xml(self, row: int, column: int, text: str, style: bytes, number: bool = False) -> bytes:
        p = self._markup.prefix
        opening = b'<%bc r="%b%d"%b' % (p, self._letters[column], row + 1, style)
        if not text:
            return opening + b"/>"
        if number:
            return b"%b><%bv>%b</%bv></%bc>" % (opening, p, text.encode(), p, p)
        xml = escaped(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").encode()
        string = b'<%bis><%bt xml:space="preserve">%b</%bt></%bis>' % (p, p, xml, p, p)
        return b'%b t="inlineStr">%b</%bc>' % (opening, string, p)
