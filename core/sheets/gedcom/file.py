"""A GEDCOM file's records and lines, each with its place among the bytes.

ged4py stops at the first bad line, fails on some of GEDCOM 7 and cannot write, so the lines are found here.
"""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from ansel.encodings.gedcom import Codec

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.encodings import NeedsUtf8, encoding_title, known_encoding
from namefold.core.sheets.gedcom import ZIPPED
from namefold.core.sheets.gedcom.values import lines_of
from namefold.core.sheets.limits import check_bytes, check_unpacked
from namefold.core.sheets.outline import as_cell
from namefold.core.sheets.sheet import Source
from namefold.core.sheets.splicing import Splice, as_utf8, is_beyond_ascii_utf8, spliced, utf16_of

_RECORD = re.compile(rb"(?:\A(?:\xef\xbb\xbf)?|[\r\n])[ \t]*()0 +(?:(@[^@\r\n]+@) +)?(\w+)")
_LINE = re.compile(rb"(?:(\d\d?) +(?:@[^@\r\n]+@ +)?(\w+)(?: ([^\r\n]*)|(?![^\r\n]))|([^\r\n]+))[\s\x1a\0]*")
_LINE_END = re.compile(rb"\r\n|\n\r|\r|\n")
_CHAR = re.compile(rb"[\r\n][ \t]*1 +CHAR +([^\r\n]*?) *(?:[\r\n]+[ \t]*2 +VERS[^\r\n]*)?(?=[\r\n])")
_SEVEN = re.compile(rb"[\r\n][ \t]*1 +GEDC\s+2 +VERS +7")
_SPLIT_ACCENT = re.compile(rb"([\xe0-\xfe]+)([\r\n]+[ \t]*\d+ +CONC )")
_CHARACTER_SETS = {
    "ANSEL": "ansel", "UTF-8": "utf-8", "UTF8": "utf-8", "UNICODE": "utf-8", "IBMPC": "cp437",
    "IBM DOS": "cp437", "MSDOS": "cp850", "MACINTOSH": "mac-roman",
}  # fmt: skip
_FREE_TEXT = ("NOTE", "TEXT", "CONC", "CONT", "PAGE")
_ANSEL = Codec()
_ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass(eq=False, slots=True)
class GedcomLine:
    """`value` and `end` take in the lines that continue it. `end` is before the line break."""

    level: int
    tag: str
    value: bytes
    start: int
    end: int
    children: list["GedcomLine"] = field(default_factory=list)

    def all(self, *tags: str) -> list["GedcomLine"]:
        return [each for each in self.children if each.tag in tags]

    def first(self, tag: str) -> "GedcomLine | None":
        return next((each for each in self.children if each.tag == tag), None)

    @property
    def last_end(self) -> int:
        """The end of all that stands under it."""
        return max(self.end, self.children[-1].last_end) if self.children else self.end


class RecordSpan(NamedTuple):
    """A record. `number` counts from 1, with the header."""

    number: int
    id: bytes
    tag: bytes
    start: int
    end: int


class GedcomFile:
    """`data` is the tree, unzipped, and in UTF-8 if the file is in UTF-16."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        self._source, self.is_zipped = source, source.data.startswith(b"PK")
        plain = Source(source.name, _unzipped(source)) if self.is_zipped else source
        self._wide = utf16_of(plain.data)
        self.data = as_utf8(plain, self._wide or "utf-8")
        self._head = self.data[: next(self.spans(), RecordSpan(0, b"", b"", 0, 0)).end]
        self.is_seven = bool(_SEVEN.search(self._head))
        self.encoding = self._wide or self._chosen(encoding)
        self._codec = "utf-8" if self._wide else self.encoding
        self._line_end = found[0] if (found := _LINE_END.search(self._head)) else b"\n"

    def spans(self) -> Iterator[RecordSpan]:
        starts = [(each.start(1), each[2] or b"", each[3].upper()) for each in _RECORD.finditer(self.data)]
        for number, (this, following) in enumerate(pairwise([*starts, (len(self.data), b"", b"")]), 1):
            yield RecordSpan(number, this[1], this[2], this[0], following[0])

    def record(self, span: RecordSpan) -> GedcomLine:
        """Raises ValueError if it is damaged."""
        path: list[GedcomLine] = []
        tag = ""
        for found in _LINE.finditer(self.data, span.start, span.end):
            end = found.start() + len(found[0].rstrip(b"\r\n\x1a\0 \t")) if found[3] is None else found.end(3)
            if found[4] or int(found[1]) > len(path):
                if tag not in _FREE_TEXT:  # Some programs break a note's lines and say nothing.
                    raise ValueError
                path[-1].end = end
                continue
            level, tag, value = int(found[1]), found[2].decode().upper(), found[3] or b""
            del path[level:]
            if tag in ("CONC", "CONT") and path:
                path[-1].value += b"\n" * (tag == "CONT") + value
                # One that stands after other lines cannot be replaced with the value that it continues.
                if not path[-1].children:
                    path[-1].end = end
                    continue
            line = GedcomLine(level, tag, value, found.start(), end)
            if path:
                path[-1].children.append(line)
            path.append(line)
        return path[0]

    def text(self, line: GedcomLine | None) -> str:
        """Raises ValueError if it is not in the file's encoding."""
        if line is None:
            return ""
        text = self._decoded(line.value)
        return as_cell(re.sub("^@@", "@", text) if self.is_seven else text.replace("@@", "@"))

    def line(self, level: int, tag: str, text: str, trial: bool) -> bytes:
        """A line as it is written, with any that continue it, and without a last line break."""
        lines = lines_of(level, tag, text, self.is_seven)
        if not trial:
            self._encoded(text)  # So that a refusal quotes the text, and not its line.
        return self._line_end.join(map(str.encode if trial else self._encoded, lines))

    def after(self, at: int, *lines: bytes) -> Splice:
        return Splice(at, at, b"".join(self._line_end + line for line in lines))

    def without(self, line: GedcomLine) -> Splice:
        start = line.start
        while self.data[start - 1] in b" \t":
            start -= 1
        breaks = len(self._line_end) if self.data.endswith(self._line_end, 0, start) else 1
        return Splice(start - breaks, line.last_end, b"")

    def packed(self, data: bytes) -> bytes:
        """A file like this one, with another tree."""
        if data == self.data:
            return self._source.data
        return self._zipped(data.decode().encode(self._wide) if self._wide else data)

    @property
    def in_utf8(self) -> Callable[[], bytes] | None:
        return None if self.encoding == "utf-8" else self._converted

    def _converted(self) -> bytes:
        declared = _CHAR.search(self._head)
        if declared:
            char = [Splice(declared.start(1), declared.end(), b"UTF-8")]
        else:
            char = [] if self.is_seven else [self.after(len(self._head.rstrip()), b"1 CHAR UTF-8")]
        data = spliced(self.data, char)
        try:
            text = self._decoded(_SPLIT_ACCENT.sub(rb"\2\1", data) if self._codec == "ansel" else data)
        except ValueError:
            raise NamefoldError(
                f"{self._source.name} has bytes that are not {encoding_title(self.encoding)}, so it "
                "cannot be turned into UTF-8. Open it in another encoding."
            ) from None
        return self._zipped(unicodedata.normalize("NFC", text).encode())

    def _zipped(self, data: bytes) -> bytes:
        if not self.is_zipped:
            return data
        try:
            with ZipFile(BytesIO(self._source.data)) as old, ZipFile(buffer := BytesIO(), "w") as new:
                new.comment = old.comment
                for part in old.infolist():
                    new.writestr(part, data if part.filename == ZIPPED else old.read(part))
        except _ZIP_DAMAGE:
            raise _damaged_zip(self._source) from None
        return buffer.getvalue()

    def _chosen(self, encoding: str | None) -> str:
        if encoding is not None:
            chosen = "ansel" if encoding.lower() == "ansel" else known_encoding(encoding).removesuffix("-sig")
            # A tree that was in UTF-16 when its project began may have been saved in another way since.
            if not chosen.startswith("utf-16"):
                return chosen
        if self.is_seven or is_beyond_ascii_utf8(self.data):
            return "utf-8"
        declared = found[1].decode("latin-1").upper() if (found := _CHAR.search(self._head)) else ""
        if page := re.fullmatch(r"(?:WINDOWS|CP)-?(125[0-8])", declared):
            return f"cp{page[1]}"
        if declared in ("ASCII", "") and self.data.isascii():
            return "ascii"
        return _CHARACTER_SETS.get(declared, "cp1252")

    def _decoded(self, data: bytes) -> str:
        if self._codec == "ansel":
            return data.decode() if data.isascii() else str(_ANSEL.decode(data)[0])
        return data.decode(self._codec)

    def _encoded(self, text: str) -> bytes:
        try:
            return bytes(_ANSEL.encode(text)[0]) if self._codec == "ansel" else text.encode(self._codec)
        except ValueError:
            raise NeedsUtf8(text, self.encoding) from None


def _unzipped(source: Source) -> bytes:
    try:
        with ZipFile(BytesIO(source.data)) as archive:
            check_unpacked(source.name, sum(part.file_size for part in archive.infolist()))
            check_bytes(f"The tree in {source.name}", archive.getinfo(ZIPPED).file_size)
            return archive.read(ZIPPED)
    except _ZIP_DAMAGE:
        raise _damaged_zip(source) from None


def _damaged_zip(source: Source) -> NamefoldError:
    return NamefoldError(f"{source.name} is damaged, cut off or locked by a password. Export the tree again.")
