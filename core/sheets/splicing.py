"""Changing stretches of a file's bytes, with all the rest left as it is."""

import codecs
from collections.abc import Iterable
from typing import NamedTuple

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.encodings import encoding_title
from namefold.core.sheets.sheet import Source

_START_BYTES = 100_000


class Splice(NamedTuple):
    start: int
    end: int
    new: bytes


def spliced(data: bytes, splices: Iterable[Splice]) -> bytes:
    """Insertions at one place keep their order."""
    pieces: list[bytes] = []
    done = 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        assert start >= done
        pieces += data[done:start], new
        done = end
    return b"".join([*pieces, data[done:]])


def utf16_of(data: bytes) -> str | None:
    """Which UTF-16 a file is in, if any. Each of these formats begins with an ASCII character."""
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if data.startswith((codecs.BOM_UTF16_BE, b"\0")) else None


def start_of(data: bytes) -> bytes:
    """Enough to know a format by, as ASCII, without a byte order mark or blank lines."""
    start = data[:_START_BYTES]
    return (start.replace(b"\0", b"") if utf16_of(data) else start).lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def as_utf8(source: Source, encoding: str) -> bytes:
    """A byte order mark is kept, so that encoding the text again gives the file."""
    try:
        return source.data if encoding == "utf-8" else source.data.decode(encoding).encode()
    except (UnicodeError, LookupError):
        raise NamefoldError(
            f"{source.name} cannot be read as {encoding_title(encoding)}, which it claims to be. "
            "If the file was cut off, fetch it again."
        ) from None


def is_beyond_ascii_utf8(data: bytes) -> bool:
    """Other encodings next to never make valid UTF-8, so this outranks what a file says of itself."""
    try:
        return not data.isascii() and bool(data.decode())
    except UnicodeDecodeError:
        return False
