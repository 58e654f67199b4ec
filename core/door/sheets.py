"""Reading tables and writing files."""

from namefold.core.sheets.changes import Changes
from namefold.core.sheets.limits import MAX_ROWS
from namefold.core.sheets.reading import is_workbook, read_sheet, sheet_names
from namefold.core.sheets.saving import check_target, save_bytes
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source, column_letter, one_line, plain
from namefold.core.sheets.text_reading import ENCODINGS
from namefold.core.sheets.text_writing import NeedsUtf8
from namefold.core.sheets.writing import TEXT_SUFFIXES, conversion_note, own_suffix, write_sheet, write_table

__all__ = [
    "ENCODINGS",
    "MAX_ROWS",
    "TEXT_SUFFIXES",
    "Changes",
    "NeedsUtf8",
    "ReadOptions",
    "Sheet",
    "Source",
    "check_target",
    "column_letter",
    "conversion_note",
    "is_workbook",
    "one_line",
    "own_suffix",
    "plain",
    "read_sheet",
    "save_bytes",
    "sheet_names",
    "write_sheet",
    "write_table",
]
