"""GEDCOM 5.5, 5.5.1 and 7, and GEDZIP."""

import re
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from namefold.core.sheets.formats import FileFormat, when_needed
from namefold.core.sheets.sheet import Source
from namefold.core.sheets.splicing import start_of

ZIPPED = "gedcom.ged"
"""The tree's name within a .gdz."""


def _is_gedcom(source: Source) -> bool:
    if not source.data.startswith(b"PK"):
        return bool(re.match(rb"0 +HEAD\s+(?:1 |0 +(?:@|TRLR))", start_of(source.data)))
    try:
        with ZipFile(BytesIO(source.data)) as archive:
            return ZIPPED in archive.namelist()
    except (BadZipFile, NotImplementedError, ValueError):
        return ZIPPED.encode() in source.data[:100]


FORMAT = FileFormat(
    (".ged", ".gdz"),
    _is_gedcom,
    when_needed(f"{__name__}.reading", "read_gedcom"),
    asks=("encoding",),
    encodings={"ansel": "ANSEL"},
)
