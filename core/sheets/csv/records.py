"""The records of a CSV or other text file, and where each cell lies in one."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import cast

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.csv.geonames import is_geonames
from namefold.core.sheets.sheet import Source

# So few that a run's lists are gone before the garbage collector first looks at them.
BLOCK_ROWS = 250

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# A one-column list is parsed with a separator that no decoded text can hold.
_NO_DELIMITER = "\ud800"

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Dialect:
    """`codec` neither reads nor writes a byte order mark: that is `mark`.

    Without `quoting`, a quotation mark is a letter like any other.
    """

    codec: str
    mark: bytes = b""
    delimiter: str = ""
    spaced: bool = False
    quoting: bool = True

    @classmethod
    def of(cls, data: bytes, encoding: str, delimiter: str = "", spaced: bool = False) -> "Dialect":
        codec, quoting = encoding.removesuffix("-sig"), not is_geonames(data)
        for mark, marked in _BYTE_ORDER_MARKS:
            if data.startswith(mark) and marked.startswith(codec):
                return cls(marked, mark, delimiter, spaced, quoting)
        codec = f"{codec}-le" if codec in ("utf-16", "utf-32") else codec
        return cls(codec, b"", delimiter, spaced, quoting)

    def lines(self, data: bytes) -> io.TextIOWrapper:
        """The file's lines, each with its own line end."""
        stream = io.BytesIO(data)
        stream.seek(len(self.mark))
        return io.TextIOWrapper(stream, self.codec, newline="")

    @cached_property
    def needs_quotes(self) -> re.Pattern[str]:
        marks = '"' * self.quoting + re.escape(self.delimiter)
        return re.compile(rf"[\r\n{marks}]" + ("|^ " if self.spaced else ""))

    @cached_property
    def cell(self) -> re.Pattern[str]:
        """Matches one cell as typed, in `cell`, and what ends it, in `end`."""
        stop = re.escape(self.delimiter or _NO_DELIMITER) + r"\r\n"
        if not self.quoting:
            return re.compile(rf"(?P<cell>(?P<quoted>(?!))|[^{stop}]*)(?P<end>\r\n|[{stop}]|\Z)")
        quoted = r'"(?P<quoted>[^"]*(?:""[^"]*)*)"' + ("" if self.delimiter == " " else " *")
        # "Nan" Dorrit: quotation marks that close within the cell are part of the name.
        nickname = rf'(?:"[^"{stop}]+"[^"{stop}]*)+'
        bare = rf'(?:[^"{stop}][^{stop}]*)?'
        lead = " *(?! )" if self.spaced else ""
        return re.compile(rf"{lead}(?P<cell>{quoted}|{nickname}|{bare})(?P<end>\r\n|[{stop}]|\Z)")


def read_records(source: Source, dialect: Dialect) -> Iterator[tuple[list[list[str]], bool, float]]:
    """Runs of records, each with whether a cell in it spans lines and the share of the file that is read."""
    lines = dialect.lines(source.data)
    reader = csv.reader(
        lines,
        delimiter=dialect.delimiter or _NO_DELIMITER,
        skipinitialspace=dialect.spaced,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if dialect.quoting else csv.QUOTE_NONE,
    )
    # Fewer rows at a time when they are long, so that memory and the wait for Cancel stay small.
    count, line = 10, 0
    try:
        while records := list(islice(reader, count)):
            position = cast(io.BytesIO, lines.buffer).tell()
            yield records, reader.line_num - line != len(records), position / len(source.data)
            line = reader.line_num
            count = max(1, min(BLOCK_ROWS, line * 500_000 // position))
    except csv.Error:
        rest = "".join(islice(dialect.lines(source.data), line, None))
        yield from _read_stray_quotes(source.name, rest, line, dialect)


def count_breaks(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def _read_stray_quotes(
    name: str, text: str, lines_before: int, dialect: Dialect
) -> Iterator[tuple[list[list[str]], bool, float]]:
    """The slow way, for the rest of a file in which the csv module met a quotation mark out of place.

    Neither way will do alone. A lenient csv module reads `"Nan" Dorrit` as `Nan Dorrit`, and takes the rest
    of the file into a cell that is never closed. This one takes 9 times as long: 0.31 s for 75,000 rows.
    """
    records: list[list[str]] = []
    record: list[str] = []
    position = 0
    while position < len(text) or record:
        found = dialect.cell.match(text, position)
        if found is None:
            line = lines_before + count_breaks(text[:position]) + 1
            raise NamefoldError(
                f"In {name}, the quotation mark opened on line {line:,} is never closed at the end of its "
                "cell. Close it or remove it in a text editor; if the file was cut off, fetch it again."
            )
        record.append(found["cell"] if found["quoted"] is None else found["quoted"].replace('""', '"'))
        position = found.end()
        if not found["end"] or found["end"] != dialect.delimiter:
            records.append(record if len(record) > 1 or found["cell"] else [])
            record = []
            if len(records) == BLOCK_ROWS or position == len(text):
                yield records, True, position / len(text)
                records = []
