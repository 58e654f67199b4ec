"""Reading CSV, TSV and plain lists."""

import re
from array import array
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import zip_longest

import chardet

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.sheets.accents import accented_cells
from namefold.core.sheets.csv import geonames
from namefold.core.sheets.csv.records import Dialect, count_breaks, read_records
from namefold.core.sheets.csv.separator import declared_separator, guess_separator, is_spaced
from namefold.core.sheets.encodings import ENCODINGS, GUESSED_ENCODINGS, known_encoding
from namefold.core.sheets.grid import Grid
from namefold.core.sheets.limits import TOP_ROWS, check_size
from namefold.core.sheets.other_formats import refuse_other_formats
from namefold.core.sheets.sheet import Block, Layout, ReadOptions, Sheet, Source

# Databases part a field's values with control characters, which chardet takes for a sign of binary data.
_SEPARATORS_AS_SPACES = bytes.maketrans(b"\x0b\x0c\x1a\x1c\x1d\x1e\x1f", b" " * 7)
_SAMPLE_LENGTH = 65_536
_DELIMITER_WORDS = {"none": "", "tab": "\t", r"\t": "\t", "comma": ",", "semicolon": ";", "space": " "}
_MARKUP = re.compile(
    r"\s*(?:<!doctype html|<html|<head|<body|<table|<meta|<style|<!--|mime-version:|(<\?xml))", re.I
)


def read_text(source: Source, options: ReadOptions, headings: Collection[str], progress: Progress) -> Sheet:
    if options.header_row in (None, 0) and geonames.is_geonames(source.data):
        return _read_geonames(source, options, progress)
    if options.delimiter is None:
        # Given a separator, any text is read as a table: a project may hold such a file.
        refuse_other_formats(source)
    encoding = known_encoding(_guess_encoding(source) if options.encoding is None else options.encoding)
    try:
        return _read(source, encoding, options, headings, progress)
    except UnicodeError:
        raise _undecodable(source, encoding) from None


def text_blocks(source: Source, dialect: Dialect) -> Iterator[Block]:
    """Every row of a file, titles and header included."""
    for records, _, _ in read_records(source, dialect):
        yield _block(records)


def _read_geonames(source: Source, options: ReadOptions, progress: Progress) -> Sheet:
    delimiter = "\t" if options.delimiter is None else options.delimiter
    encoding = known_encoding(options.encoding or "utf-8")
    try:
        sheet = _read(source, encoding, ReadOptions(None, 0, encoding, delimiter), (), progress)
    except UnicodeError:
        raise _undecodable(source, encoding) from None
    return replace(sheet, header=geonames.HEADER) if len(sheet.header) == len(geonames.HEADER) else sheet


def _read(
    source: Source, encoding: str, options: ReadOptions, headings: Collection[str], progress: Progress
) -> Sheet:
    lines = Dialect.of(source.data, encoding).lines(source.data)
    sample = lines.read(_SAMPLE_LENGTH) + lines.readline(_SAMPLE_LENGTH)
    _check_is_text(source, sample)
    if options.delimiter is None:
        delimiter = guess_separator(source.name, sample, headings)
    else:
        delimiter = _given_delimiter(options.delimiter)
    dialect = Dialect.of(source.data, encoding, delimiter, is_spaced(sample, delimiter))

    grid, widths, breaks = Grid(), array("i"), {}
    for records, spanning, done in read_records(source, dialect):
        progress("Reading the file", done)
        lengths = list(map(len, records))
        check_size(source.name, grid.height + len(records) - TOP_ROWS, max(*lengths, len(grid.columns)))
        if spanning:
            counts = enumerate((count_breaks(" ".join(record)) for record in records), grid.height)
            breaks.update({row: count for row, count in counts if count})
        widths.extend(lengths)
        grid.extend(_block(records))

    declared = declared_separator(sample) is not None
    sheet = grid.sheet(
        source, ReadOptions(None, options.header_row, encoding, delimiter), headings, skip=int(declared)
    )
    width = max(1, max(widths[max(0, len(sheet.top) - 1) :]))
    sheet = replace(
        sheet,
        header=sheet.header[:width],
        columns=sheet.columns[:width],
        layout=Layout(dialect.spaced, widths, breaks),
    )
    return replace(sheet, notes=(*_notes(sheet, options, sample), *sheet.notes))


def _block(records: list[list[str]]) -> Block:
    return list(zip_longest(*records, fillvalue="")) or [("",) * len(records)]


def _guess_encoding(source: Source) -> str:
    found = chardet.detect(
        source.data.translate(_SEPARATORS_AS_SPACES),
        max_bytes=len(source.data) + 1,
        include_encodings=["ascii", *GUESSED_ENCODINGS],
    )["encoding"]
    if found is None:
        raise _not_a_table(source)
    # UTF-8 reads the same, and will hold any standard name.
    return "utf-8" if found == "ascii" else found


def _given_delimiter(given: str) -> str:
    delimiter = _DELIMITER_WORDS.get(given.lower(), given)
    if len(delimiter) > 1 or delimiter in ('"', "\r", "\n"):
        raise NamefoldError(
            f"{given!r} cannot separate cells. Give one character, “tab”, or “none” for a single column.",
            "--delimiter",
        )
    return delimiter


def _check_is_text(source: Source, sample: str) -> None:
    if not sample.strip():
        raise NamefoldError(f"{source.name} has nothing in it: the file is empty. Choose another file.")
    if markup := _MARKUP.match(sample):
        kind = "an XML document" if markup[1] and "<html" not in sample.lower() else "a web page (HTML)"
        raise NamefoldError(
            f"{source.name} is {kind}, not an Excel workbook or a CSV file. Open it in your spreadsheet "
            "program and save it as .xlsx."
        )
    if sample.startswith(("%PDF-", "{\\rtf")) or sample.count("\0") * 10 > len(sample):
        raise _not_a_table(source)


def _not_a_table(source: Source) -> NamefoldError:
    return NamefoldError(
        f"{source.name} is not a spreadsheet, or is text in another encoding. "
        "Namefold opens CSV, TSV, plain lists, xlsx, xlsm, xls, ods, MARC, GEDCOM and EAD.",
        "--encoding",
    )


def _undecodable(source: Source, encoding: str) -> NamefoldError:
    codec = Dialect.of(source.data, encoding).codec
    where = ""
    try:
        source.data.decode(codec)
    except UnicodeDecodeError as error:
        where = f" at line {count_breaks(source.data[: error.start].decode(codec, 'replace')) + 1:,}"
    return NamefoldError(
        f"{source.name} cannot be read as {ENCODINGS.get(encoding, encoding)}{where}. "
        "Choose another encoding; if the file was cut off, fetch it again.",
        "--encoding",
    )


def _notes(sheet: Sheet, asked: ReadOptions, sample: str) -> Iterator[str]:
    """The guesses that could be wrong without its showing."""
    assert sheet.layout and sheet.options.encoding
    encoding, delimiter, widths = sheet.options.encoding, sheet.options.delimiter, sheet.layout.widths
    doubtful = asked.encoding is None and encoding not in ("utf-8", "utf-8-sig", "utf-16", "utf-32")
    if doubtful and (accented := accented_cells([sheet.header, *sheet.columns])):
        quoted = ", ".join(f"“{cell}”" for cell in accented)
        yield (
            f"Read as {ENCODINGS.get(encoding, encoding)}, a guess that gives {quoted}. "
            "If letters are wrong, choose another encoding in the preview or with --encoding."
        )
    if not delimiter and asked.delimiter is None and re.search("[,;|]", re.sub('"[^"]*"', "", sample)):
        yield "Read as one column, with its punctuation as part of the names. If not, choose the separator."
    if not delimiter or not sheet.options.header_row:
        return
    start = len(sheet.top)
    expected = widths[start - 1]
    beyond = [next((row for row, cell in enumerate(cells) if cell), -1) for cells in sheet.columns[expected:]]
    if long := [row for row in beyond if row >= 0]:
        yield (
            f"Row {sheet.row_number(min(long)):,} has more cells than the header. "
            "If a name there holds the separator, it needs quotation marks around it."
        )
    for record in sheet.layout.breaks:
        cells = (column[record - start] for column in sheet.columns) if record >= start else ()
        if any(_swallows_rows(cell, delimiter, expected) for cell in cells):
            yield (
                f"A quoted cell in row {record + 1:,} runs over what look like further rows. "
                "Check for a stray quotation mark or a ditto mark there."
            )
            return


def _swallows_rows(cell: str, delimiter: str, width: int) -> bool:
    breaks = count_breaks(cell)
    if not cell.count(delimiter) == breaks * (width - 1) > 0 or f"{delimiter} " in cell:
        return False
    # With two columns, any address of two lines would fit.
    return width > 2 or cell[0] in (delimiter, "\r", "\n")
