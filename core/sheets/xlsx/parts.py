"""Finding the parts of an xlsx, and the rows and cells in a sheet's XML."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from namefold.core.base.progress import Progress
from namefold.core.sheets.sheet import column_index
from namefold.core.sheets.xlsx.survey import Area

_CHUNK_BYTES = 500_000
_PREFIX = re.compile(rb"<(\w+:)?worksheet\b")
_ADDRESS = re.compile(rb"([A-Z]+)\$?(\d+)")
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Z]*)(\d*)""")
_AREA = re.compile(rb"""\sref=["']([^"']+)""")
# What XML cannot hold or would alter, and text that would be mistaken for such an escape.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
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
        self.filter = re.compile(rb"<%bautoFilter\s[^>]*>" % prefix)

    def cells(self, row: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
        """Each cell of a row with its column. A cell with no address follows the one before."""
        column = -1
        for cell in self.cell.finditer(row):
            found = _REFERENCE.search(cell[1])
            column = column_of(found[1]) if found else column + 1
            yield column, cell

    def last_column(self, row: bytes) -> int | None:
        """The column of a row's last cell, if it has an address."""
        cell = self.cell.match(row, max(0, row.rfind(b"<%bc " % self.prefix)))
        found = cell and cell.end() == len(row) and _REFERENCE.search(cell[1])
        return column_of(found[1]) if found else None


def escaped(text: str) -> str:
    """With the workbook's own escapes, which come before XML's."""
    return _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def row_index(attributes: bytes, previous: int) -> int:
    found = _REFERENCE.search(attributes)
    return int(found[2]) - 1 if found else previous + 1


def area(tag: bytes) -> Area | None:
    """The corners of the range in a tag's `ref`."""
    found = _AREA.search(tag)
    return corners(found[1]) if found else None


def corners(reference: bytes) -> Area | None:
    cells = [(int(row) - 1, column_of(letters)) for letters, row in _ADDRESS.findall(reference)]
    return (cells[0], cells[-1]) if cells else None


def open_archive(data: bytes) -> ZipFile:
    """Some Windows programs part the folders in an archive with backslashes. These read as slashes."""
    archive = ZipFile(BytesIO(data))
    for part in archive.infolist():
        part.filename = part.filename.replace("\\", "/")
        archive.NameToInfo[part.filename] = part
    return archive


def workbook_part(archive: ZipFile) -> str:
    return next(target for kind, target in relations(archive, "").values() if kind == "officeDocument")


def sheet_part(archive: ZipFile, sheet: str) -> str:
    return sheet_parts(archive)[sheet]


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Each sheet's part by its name, in order. It is "" for one that has none."""
    workbook = workbook_part(archive)
    related, parts = relations(archive, workbook), {}
    for entry in tree(archive, workbook).iterfind(".//{*}sheet"):
        key = next((value for name, value in entry.items() if name.endswith("}id")), "")
        parts[entry.get("name", "")] = related.get(key, ("", ""))[1]
    return parts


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


def related_parts(archive: ZipFile, part: str, kind: str) -> list[str]:
    """The parts of one kind that `part` refers to, and that are really there."""
    related = relations(archive, part).values()
    return [target for found, target in related if found == kind and target in archive.NameToInfo]


def relations(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """By id, the kind and the name of each part that `part` refers to."""
    folder, name = posixpath.split(part)
    names = {name.lower(): name for name in archive.namelist()}
    listing = names.get(posixpath.join(folder, "_rels", f"{name}.rels").lower())
    related = {}
    for entry in tree(archive, listing) if listing else ():
        target = posixpath.normpath(posixpath.join(folder, unquote(entry.attrib["Target"]))).lstrip("/")
        related[entry.attrib["Id"]] = (
            entry.attrib["Type"].split("/")[-1],
            names.get(target.lower(), target),
        )
    return related


def tree(archive: ZipFile, part: str) -> Element:
    return fromstring(archive.read(part))


@cache
def column_of(letters: bytes) -> int:
    return column_index(letters.decode())
