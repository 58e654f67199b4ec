"""Files that archivists keep and that are no spreadsheets, with the way from each to one."""

import re

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.sheet import Source

_START_BYTES = 2_000
_FROM_REFERENCES = "Import it into Zotero, and export the collection as CSV"
# What the file starts with, what it is, and what to do.
_FORMATS = (
    (
        rb'(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*(?:\[\s*)?"[^"\n]*"\s*,\s*["\d]',
        "a JSON file",
        "Open it in OpenRefine, or in Excel under Data, Get Data, From JSON, and save it as .xlsx or .csv",
    ),
    (rb"TY  - [A-Z]+\s", "a list of references (RIS)", _FROM_REFERENCES),
    (rb"(?:%[^\n]*\n\s*)*@[A-Za-z]+\{[^\s,]+,", "a list of references (BibTeX)", _FROM_REFERENCES),
)
_BINARY_FORMATS = (
    (
        # A version, the date of the last change, and at byte 32 the first field's name and type.
        rb"[\x02-\x05\x30-\x32\x43\x83\x8b\xcb\xf5].[\x01-\x0c][\x01-\x1f].{28}[^\0].{9}\0[A-Z]",
        "a dBase table",
        "Open it in Excel or LibreOffice Calc, and save it as .xlsx",
    ),
    (rb".{4}Standard (?:Jet|ACE) DB\0", "an Access database", "In Access, export the table to Excel"),
    (rb"SQLite format 3\0.{52}NmFd", "a Namefold project", "Open it in the window, or give it as --project"),
    (rb"SQLite format 3\0", "an SQLite database", "Export the table as CSV from the program that made it"),
    (rb"\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a", "a compressed archive", "Unpack it first"),
)


def refuse_other_formats(source: Source) -> None:
    start = source.data[:_START_BYTES]
    # Without its zeros and its byte order mark, the start of Unicode text is ASCII.
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    for data, formats in ((start, _BINARY_FORMATS), (text, _FORMATS)):
        for signature, kind, remedy in formats:
            if re.match(signature, data, re.DOTALL):
                raise NamefoldError(f"{source.name} is {kind}, not a spreadsheet. {remedy}.")
