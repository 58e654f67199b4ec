"""Which formulas' stored results no longer hold after cells are rewritten.

Those results are dropped, which makes any spreadsheet program work them out again. The others stay, for
programs that only read. Dependence is followed by whole columns, and a doubt counts as dependence.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from html import unescape
from zipfile import ZipFile

from namefold.core.base.progress import Progress
from namefold.core.sheets.sheet import column_index
from namefold.core.sheets.xlsx.parts import Markup, area, read_chunks, row_index
from namefold.core.sheets.xlsx.survey import STAGE, Area, Cell

_TEXT = re.compile(r'"[^"]*"|#[A-Z/0]+[!?]?')
_REFERENCE = re.compile(
    r"(?<![\w.\]])(?:'((?:[^']|'')+)'!|([\w.]+)!)?"
    r"\$?([A-Z]{1,3})(?:\$?\d+(?::\$?([A-Z]{1,3})\$?\d+)?|:\$?([A-Z]{1,3}))(?![\w.(!])"
)
_HARMLESS = re.compile(r"(?!INDIRECT|OFFSET)(?<![\w.])[\w.]+\(|\b(?:TRUE|FALSE)\b|\b\d[\d.]*(?:E[+-]?\d+)?")
_UNFOLLOWED = re.compile(r"[\w:\[]")
_KIND = re.compile(rb"""\st=["']\w+["']""")

_Reach = tuple[str, int, int] | None
"""A sheet's part, and the first and last column. None is anywhere: a name, a table, INDIRECT."""


class StaleResults:
    """`parts` gives each sheet's part by its name. The columns `rewritten` are in the part `edited`."""

    def __init__(
        self,
        archive: ZipFile,
        parts: Mapping[str, str],
        edited: str,
        rewritten: Iterable[int],
        progress: Progress,
    ) -> None:
        self._parts = {name.casefold(): part for name, part in parts.items()}
        self._reads: defaultdict[tuple[str, int], set[_Reach]] = defaultdict(set)
        self._spills: defaultdict[str, list[Area]] = defaultdict(list)
        self._row: defaultdict[str, int] = defaultdict(lambda: -1)
        self.dropped: defaultdict[str, list[Cell]] = defaultdict(list)
        self.columns: defaultdict[str, set[int]] = defaultdict(set)
        """By part, the columns whose formulas are stale."""
        changed = {(edited, column) for column in rewritten}
        for part in parts.values() if changed else ():
            for chunk, markup in read_chunks(archive, part, STAGE, progress):
                if markup.formula.search(chunk):
                    self._note(part, chunk, markup)
        while changed:
            changed = {
                key for key, reads in self._reads.items() if any(_meets(reach, changed) for reach in reads)
            }
            for part, column in changed:
                del self._reads[part, column]
                self.columns[part].add(column)

    def without(self, part: str, chunk: bytes, markup: Markup) -> bytes:
        """The next piece of a sheet's XML, less its stale results. `dropped` lists their cells."""
        if not (columns := self.columns.get(part)):
            return chunk
        result = re.compile(rb"<%b(v|is)\b[^>]*?(?:/>|>.*?</%b\1\s*>)" % ((markup.prefix,) * 2), re.DOTALL)

        def rewrite(found: re.Match[bytes]) -> bytes:
            row = self._row[part] = row_index(found[1], self._row[part])
            content, pieces, position = found[2] or b"", [], 0
            for column, cell in markup.cells(content):
                if column in columns and cell[2] and self._is_result(part, (row, column), cell[2], markup):
                    opening, close, rest = cell[0].partition(b">")
                    pieces += [content[position : cell.start()], _KIND.sub(b"", opening), close]
                    pieces.append(result.sub(b"", rest))
                    position = cell.end()
                    self.dropped[part].append((row, column))
            return found[0].replace(content, b"".join(pieces) + content[position:], 1) if pieces else found[0]

        return markup.row.sub(rewrite, chunk)

    def _is_result(self, part: str, here: Cell, content: bytes, markup: Markup) -> bool:
        return markup.formula.search(content) is not None or any(
            top <= here[0] <= bottom and left <= here[1] <= right
            for (top, left), (bottom, right) in self._spills[part]
        )

    def _note(self, part: str, chunk: bytes, markup: Markup) -> None:
        for row in markup.row.finditer(chunk):
            for column, cell in markup.cells(row[2] or b""):
                if not (tag := markup.formula.search(cell[2] or b"")):
                    continue
                # A shared or an array formula is written once, for all of its range.
                covered = area(tag[0])
                left, right = (covered[0][1], covered[1][1]) if covered else (column, column)
                if covered and b"shared" not in tag[0] and covered[0] != covered[1]:
                    self._spills[part].append(covered)
                text = unescape(cell[2][tag.end() :].partition(b"<")[0].decode("utf-8", "replace"))
                reads = {None} if b"dataTable" in tag[0] else self._reaches(text, part, right - left)
                for each in range(left, right + 1):
                    self._reads[part, each] |= reads

    def _reaches(self, formula: str, part: str, shift: int) -> set[_Reach]:
        formula, reads = _TEXT.sub("", formula), set[_Reach]()
        for quoted, bare, first, last, whole in _REFERENCE.findall(formula):
            sheet = quoted.replace("''", "'") or bare
            where = self._parts.get(sheet.casefold()) if sheet else part
            low, high = sorted(map(column_index, (first, last or whole or first)))
            reads.add((where, low, high + shift) if where else None)
        if _UNFOLLOWED.search(_HARMLESS.sub("", _REFERENCE.sub(" ", formula))):
            reads.add(None)
        return reads


def _meets(reach: _Reach, changed: set[tuple[str, int]]) -> bool:
    return reach is None or any(part == reach[0] and reach[1] <= at <= reach[2] for part, at in changed)
