"""Workbooks. xlsx and xlsm are read and written; xls, xlsb and ods are read, and go out as xlsx."""

from namefold.core.sheets.formats import Breadth, FileFormat, when_needed

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")

FORMAT = FileFormat(
    (".xlsx", ".xlsm", ".xls", ".ods"),
    lambda source: source.data.startswith(_SIGNATURES),
    when_needed(f"{__name__}.reading", "read_workbook"),
    asks=("sheet", "header_row"),
    breadth=Breadth.ANY_ARCHIVE,
)
