"""Exporting a sheet with its edits. A file takes its name only once it has been read back and compared."""

import codecs
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress, share, silent
from namefold.core.sheets.changes import Changes, plan_changes
from namefold.core.sheets.csv.reading import text_blocks
from namefold.core.sheets.csv.records import Dialect
from namefold.core.sheets.csv.separator import declared_separator
from namefold.core.sheets.csv.writing import (
    guard_changes,
    guard_column,
    patch_text,
    source_dialect,
    write_new_text,
)
from namefold.core.sheets.edited import format_warning, over_source
from namefold.core.sheets.limits import MAX_COLUMNS, XLSX_CELL_LENGTH, XLSX_ROWS
from namefold.core.sheets.numbers import Numbers
from namefold.core.sheets.rewriting import write_own
from namefold.core.sheets.saving import check_target, read_back_differently, saving
from namefold.core.sheets.sheet import Block, Edits, Sheet, Source, column_letter

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")

_CHECKING = "Checking what was written"
Columns = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Written:
    notes: tuple[str, ...] = ()


def own_suffix(sheet: Sheet) -> str:
    """The extension under which an export keeps the most of its source."""
    suffix = Path(sheet.source.name).suffix.lower()
    if sheet.outline:
        return sheet.outline.suffix if suffix in ("", *TEXT_SUFFIXES, *WORKBOOK_SUFFIXES) else suffix
    if sheet.format == "text":
        return suffix if suffix in TEXT_SUFFIXES else ".csv"
    return ".xlsm" if sheet.format == "xlsx" and suffix == ".xlsm" and not format_warning(sheet) else ".xlsx"


def is_rewritten(sheet: Sheet, suffix: str) -> bool:
    """Whether this extension exports an outlined file as what it is, and not as a table."""
    return sheet.outline is not None and suffix in (own_suffix(sheet), sheet.outline.suffix)


def conversion_note(sheet: Sheet, suffix: str) -> str:
    """What is lost by exporting with this extension, to be told beforehand; "" if nothing."""
    if sheet.outline:
        return ""
    if sheet.format == "text" or (sheet.format == "xlsx" and suffix in WORKBOOK_SUFFIXES):
        return format_warning(sheet)
    if suffix in TEXT_SUFFIXES:
        return f"A {suffix} file holds the values of this one sheet, without formulas or formatting."
    return (
        f"An .{sheet.format} file is exported as a new .xlsx with the values of every sheet, "
        "without formulas or formatting."
    )


def check_output(sheet: Sheet, path: Path, keep: Iterable[Path | None] = ()) -> None:
    """Refuse an output that `write_sheet` would refuse by its path alone, before any long work is done."""
    check_target(path, (sheet.source.path, *keep))
    suffix = path.suffix.lower()
    is_own = is_rewritten(sheet, suffix) or (suffix, sheet.format) == (".xlsm", "xlsx")
    if suffix not in (*TEXT_SUFFIXES, ".xlsx") and not is_own:
        own = f"{own_suffix(sheet)}, " if sheet.outline else ""
        raise NamefoldError(
            f"Namefold cannot export {sheet.source.name} as {suffix or 'a file with no extension'}. "
            f"End the name with {own}.xlsx, .csv, .tsv or .txt."
        )


def write_sheet(
    sheet: Sheet,
    edits: Edits,
    path: Path | str,
    *,
    guard_formulas: bool = True,
    utf8: bool = False,
    keep: Iterable[Path | None] = (),
    progress: Progress = silent,
) -> Written:
    """The extension of `path` chooses the format. The source and `keep` are never overwritten."""
    path = Path(path)
    check_output(sheet, path, keep)
    suffix = path.suffix.lower()
    if is_rewritten(sheet, suffix):
        return Written(write_own(sheet, edits, path, utf8, progress))
    as_workbook = sheet.format not in ("text", "outlined") and suffix in WORKBOOK_SUFFIXES
    if as_workbook or (sheet.format == "text" and _stays_as_typed(sheet, suffix)):
        sheet, edits = over_source(sheet, edits, utf8=utf8, progress=share(progress, 0, 0))
    changes = plan_changes(sheet, edits, keep_locked=suffix in WORKBOOK_SUFFIXES and not sheet.origin)
    if as_workbook:
        notes = _write_workbook(changes, path, progress)
    elif sheet.format == "text" and _stays_as_typed(sheet, suffix) and not sheet.origin:
        notes = _write_as_typed(changes, path, guard_formulas, utf8, progress)
    else:
        columns = changes.whole_columns()
        if sheet.format == "text" and declared_separator(
            source_dialect(sheet).lines(sheet.source.data).readline()
        ):
            columns = [column[1:] for column in columns]
        notes = [*write_table(columns, path, guard_formulas=guard_formulas, progress=progress).notes]
    if (lost := conversion_note(sheet, suffix)) and changes.replaced:
        lost += " Any formula's value is from before the cells were changed."
    return Written(tuple(filter(None, (lost, *changes.notes, *notes))))


def write_table(
    columns: Columns,
    path: Path,
    *,
    guard_formulas: bool = True,
    keep: Iterable[Path | None] = (),
    progress: Progress = silent,
) -> Written:
    """Write columns of text, headers included, as a new xlsx or as UTF-8 text that Excel will recognise."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        from namefold.core.sheets.xlsx.new_workbook import Page, write_new_workbook
        from namefold.core.sheets.xlsx.reading import cell_text

        _check_fits_xlsx(columns)
        with saving(path, keep) as draft:
            values = [_values(column) for column in columns]
            pages = [Page("Sheet1", zip(*values, strict=True))]
            write_new_workbook(pages, draft, len(columns[0]), share(progress, 0, 0.8))
            texts = [c if v is c else list(map(cell_text, v)) for c, v in zip(columns, values, strict=True)]
            _verify_workbook(draft, 0, texts, path, share(progress, 0.8, 1))
        return Written()
    if suffix not in TEXT_SUFFIXES:
        raise NamefoldError(f"Namefold cannot write a table as {path.name}. End the name with .csv or .xlsx.")
    guarded = []
    for column in columns:
        progress("Preparing the export", 0)
        guarded.append(guard_column(column) if guard_formulas else (column, 0))
    columns = [cells for cells, _ in guarded]
    dialect = Dialect("utf-8", codecs.BOM_UTF8, _new_delimiter(suffix))
    with saving(path, keep) as draft:
        write_new_text(columns, draft, dialect, share(progress, 0, 0.5))
        _verify_text(draft, dialect, columns, path, share(progress, 0.5, 1))
    return Written(_guard_notes(sum(count for _, count in guarded)))


def _values(column: Sequence[str]) -> Sequence[object]:
    return [column[0], *(cell and float(cell) for cell in column[1:])] if type(column) is Numbers else column


def _new_delimiter(suffix: str) -> str:
    return "," if suffix == ".csv" else "\t"


def _stays_as_typed(sheet: Sheet, suffix: str) -> bool:
    """Whether the source's separator suits the output's extension."""
    delimiter = sheet.options.delimiter
    if suffix in (".txt", Path(sheet.source.name).suffix.lower()) or not delimiter:
        return suffix in TEXT_SUFFIXES
    return suffix in ((".tsv", ".tab") if delimiter == "\t" else (".csv",))


def _write_as_typed(
    changes: Changes, path: Path, guard: bool, utf8: bool, progress: Progress
) -> Sequence[str]:
    dialect = source_dialect(changes.sheet)
    if (utf8 and dialect.codec != "utf-8") or (dialect.codec == "utf-8" and _gains_accents(changes)):
        dialect = replace(dialect, codec="utf-8", mark=codecs.BOM_UTF8)
    if changes.added and not dialect.delimiter:
        dialect = replace(dialect, delimiter=_new_delimiter(path.suffix.lower()))
    changes, guarded = guard_changes(changes) if guard else (changes, 0)
    with saving(path) as draft:
        patch_text(changes, draft, dialect, share(progress, 0, 0.5))
        expected = changes.whole_columns()
        _verify_text(draft, dialect, expected, path, share(progress, 0.5, 1))
    return _guard_notes(guarded)


def _gains_accents(changes: Changes) -> bool:
    """Excel reads plain ASCII rightly, but other UTF-8 only after a byte order mark."""
    texts = [column.values() for column in changes.replaced.values()]
    cells = chain(*texts, *(chain([header], cells) for header, cells in changes.added))
    return changes.sheet.source.data.isascii() and not all(map(str.isascii, cells))


def _write_workbook(changes: Changes, path: Path, progress: Progress) -> Sequence[str]:
    from namefold.core.sheets.xlsx.reading import Workbook
    from namefold.core.sheets.xlsx.writing import patch_workbook

    sheet, columns, notes = changes.sheet, changes.whole_columns(), list[str]()
    assert sheet.options.sheet is not None
    _check_fits_xlsx(columns)
    if sheet.origin and path.suffix.lower() == ".xlsm":
        raise NamefoldError("The export is a new workbook, which has no macros. End its name with .xlsx.")
    with saving(path) as draft:
        if sheet.format == "xlsx" and not sheet.origin:
            macros = path.suffix.lower() == ".xlsm"
            notes, dropped = patch_workbook(changes, draft, macros=macros, progress=share(progress, 0, 0.5))
            for row, column in dropped:
                if column < len(columns) and row < len(columns[column]):
                    columns[column][row] = ""
            page: int | str = sheet.options.sheet
        else:
            from namefold.core.sheets.xlsx.new_workbook import converted_pages, write_new_workbook

            book = Workbook(sheet.source)
            pages = converted_pages(book, sheet.options.sheet, columns, len(sheet.columns), sheet.origin)
            write_new_workbook(pages, draft, len(columns[0]), share(progress, 0, 0.5))
            page = book.names.index(sheet.options.sheet)
        _verify_workbook(draft, page, columns, path, share(progress, 0.5, 1))
    return notes


def _guard_notes(count: int) -> tuple[str, ...]:
    cells = counted(count, "cell")
    return (f"{cells} that a spreadsheet would run as a formula got a leading apostrophe.",) if count else ()


def _check_fits_xlsx(columns: Columns) -> None:
    for count, limit, unit in ((len(columns[0]), XLSX_ROWS, "rows"), (len(columns), MAX_COLUMNS, "columns")):
        if count > limit:
            raise NamefoldError(
                f"The sheet has {count:,} {unit}, and an .xlsx holds {limit:,}. Export it as .csv instead."
            )
    for index, column in enumerate(columns):
        # Excel counts in UTF-16, where some letters are two.
        if max(map(len, column)) * 2 > XLSX_CELL_LENGTH:
            for row, cell in enumerate(column, 1):
                if (length := len(cell.encode("utf-16-le")) // 2) > XLSX_CELL_LENGTH:
                    raise NamefoldError(
                        f"Cell {column_letter(index)}{row} has {length:,} characters, and a cell of an .xlsx "
                        f"holds {XLSX_CELL_LENGTH:,}. Export the sheet as .csv instead."
                    )


def _verify_text(draft: Path, dialect: Dialect, expected: Columns, path: Path, progress: Progress) -> None:
    _compare(text_blocks(Source(path.name, draft.read_bytes()), dialect), expected, path, progress)


def _verify_workbook(draft: Path, page: int | str, expected: Columns, path: Path, progress: Progress) -> None:
    from namefold.core.sheets.xlsx.reading import Workbook

    book = Workbook(Source(path.name, draft.read_bytes()), share(progress, 0, 0.1))
    name = book.names[page] if isinstance(page, int) else page
    checking = share(lambda _, done: progress(_CHECKING, done), 0.1, 1)
    survey = book.survey(name, share(checking, 0, 0.2))
    _compare(book.blocks(name, survey, share(checking, 0.2, 1)), expected, path, silent)


def _compare(blocks: Iterable[Block], expected: Columns, path: Path, progress: Progress) -> None:
    """Every cell must be as expected. Cells that are missing at the edges count as blank."""
    start, height = 0, len(expected[0])
    for block in blocks:
        progress(_CHECKING, start / height)
        stop = start + len(block[0])
        for index in range(max(len(block), len(expected))):
            found = list(block[index]) if index < len(block) else []
            wanted = list(expected[index][start:stop]) if index < len(expected) else []
            if found != wanted:
                for row, (one, other) in enumerate(zip_longest(found, wanted, fillvalue=""), start + 1):
                    if one != other:
                        raise read_back_differently(path, f" at cell {column_letter(index)}{row}")
        start = stop
    if any(any(column[start:]) for column in expected):
        raise read_back_differently(path, f" after row {start:,}")
