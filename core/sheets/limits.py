"""How large a table may be, and the refusals past that."""

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.sheet import column_letter

MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
MAX_COLUMNS = 16_384
MAX_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 2_000_000_000

XLSX_ROWS = 1_048_576
XLSX_CELL_LENGTH = 32_767

# Titles and the header do not count against the rows of a table.
TOP_ROWS = 50

_REMEDY = "Split it into smaller files, or delete the columns that you do not need."


def check_bytes(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise NamefoldError(f"{name} is larger than the limit of {MAX_BYTES // 10**6} MB. {_REMEDY}")


def check_unpacked(name: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise NamefoldError(
            f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB. {_REMEDY}"
        )


def check_size(name: str, rows: int, columns: int) -> None:
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise NamefoldError(f"{name} has more than the limit of {limit:,} {unit}. {_REMEDY}")


def check_extent(sheet: str, rows: int, columns: int, filled: int) -> None:
    """Refuse a workbook's sheet that is too large, or that one stray cell makes look so."""
    if (rows > 10_000 or columns > 1_000) and filled * 200 < rows * columns:
        raise stray_cell(f"Sheet “{sheet}”", f" (it reaches to {column_letter(columns - 1)}{rows})")
    check_size(f"Sheet “{sheet}”", rows - TOP_ROWS, columns)


def stray_cell(subject: str, where: str = "") -> NamefoldError:
    return NamefoldError(
        f"{subject} has a cell far outside the table{where}. Press Ctrl+End in your spreadsheet program "
        "to find it, delete its row and column, and save."
    )
