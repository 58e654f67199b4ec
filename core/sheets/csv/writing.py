"""Writing CSV and TSV: into a copy of the source's own bytes, or afresh."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from namefold.core.base.progress import Progress
from namefold.core.sheets.changes import Changes
from namefold.core.sheets.csv.records import Dialect
from namefold.core.sheets.encodings import NeedsUtf8
from namefold.core.sheets.sheet import Sheet

_STAGE = "Writing the file"
_BLOCK_ROWS = 2_000
_FORMULA = re.compile(r"(?![+-][\d.,]+(?:[eE][+-]?\d+)?\Z)\s*(?:=|[+@-](?!-*\s*\Z))")


def guard_column(cells: Sequence[str]) -> tuple[Sequence[str], int]:
    """Put an apostrophe before each cell that a spreadsheet would run, and count them."""
    text = "".join(cells)
    risky = set(filter(_FORMULA.match, set(cells))) if any(sign in text for sign in "=+@-") else set()
    if not risky:
        return cells, 0
    return [f"'{cell}" if cell in risky else cell for cell in cells], sum(cell in risky for cell in cells)


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that `guard_column` gave it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def guard_changes(changes: Changes) -> tuple[Changes, int]:
    total = 0
    replaced, added = {}, []
    for column, texts in changes.replaced.items():
        cells, count = guard_column(list(texts.values()))
        replaced[column] = dict(zip(texts, cells, strict=True))
        total += count
    for header, cells in changes.added:
        cells, count = guard_column([header, *cells])
        added.append((cells[0], cells[1:]))
        total += count
    return replace(changes, replaced=replaced, added=added), total


def source_dialect(sheet: Sheet) -> Dialect:
    assert sheet.layout and sheet.options.encoding and sheet.options.delimiter is not None
    return Dialect.of(sheet.source.data, sheet.options.encoding, sheet.options.delimiter, sheet.layout.spaced)


def write_new_text(
    columns: Sequence[Sequence[str]], path: Path, dialect: Dialect, progress: Progress
) -> None:
    height = len(columns[0])
    with path.open("wb") as file:
        file.write(dialect.mark)
        for start in range(0, height, _BLOCK_ROWS):
            progress(_STAGE, start / height)
            block = [typed_cells(column[start : start + _BLOCK_ROWS], dialect, False) for column in columns]
            lines = map(dialect.delimiter.join, zip(*block, strict=True))
            file.write(("\r\n".join(lines) + "\r\n").encode(dialect.codec))


def patch_text(changes: Changes, path: Path, dialect: Dialect, progress: Progress) -> None:
    """Copy the source with the changes made. `dialect` may add UTF-8, or a separator to a list."""
    sheet, own = changes.sheet, source_dialect(changes.sheet)
    assert sheet.layout
    check_fits(changes, dialect.codec)
    start, widths = len(sheet.top), list(sheet.layout.widths)
    quote_all = quotes_everything(sheet, own)
    records = records_of(sheet, own, exact=dialect.codec == own.codec)

    def extended(block: list[str], first: int, cells: list[Sequence[str]]) -> list[str]:
        if own.delimiter != dialect.delimiter:
            block = [_as_first_cell(record, own, dialect) for record in block]
        if not cells:
            return block
        missing = [len(sheet.columns) - (width or 1) for width in widths[first : first + len(block)]]
        return _appended(block, missing, cells, dialect, quote_all)

    with path.open("wb") as file:
        file.write(dialect.mark)
        top = list(islice(records, start))
        headers = [[header] for header, _ in changes.added] if sheet.options.header_row else []
        top = extended(top[:-1], 0, []) + extended(top[-1:], start - 1, list(headers))
        file.write("".join(top).encode(dialect.codec, "surrogateescape"))
        for first in range(0, sheet.row_count, _BLOCK_ROWS):
            progress(_STAGE, first / sheet.row_count)
            block = list(islice(records, _BLOCK_ROWS))
            for row in range(first, first + len(block)) if changes.replaced else ():
                if texts := changes.replaced_in(row):
                    block[row - first] = _replaced(block[row - first], texts, own, quote_all)
                    widths[start + row] = max(widths[start + row], max(texts) + 1)
            added = [cells[first : first + _BLOCK_ROWS] for _, cells in changes.added]
            file.write(
                "".join(extended(block, start + first, added)).encode(dialect.codec, "surrogateescape")
            )


def records_of(sheet: Sheet, dialect: Dialect, *, exact: bool) -> Iterator[str]:
    """Each record as typed, with its line end. With `exact` it encodes to the bytes it came from."""
    assert sheet.layout
    data, codec, breaks = sheet.source.data, dialect.codec, sheet.layout.breaks
    lines: Iterator[str] = dialect.lines(data)
    if exact and not codec.startswith("utf") and data.decode(codec).encode(codec) != data:
        lines = (_decode_exactly(line, codec) for line in data.splitlines(keepends=True))
    if not breaks:
        return lines
    return ("".join(islice(lines, breaks.get(row, 0) + 1)) for row in range(len(sheet.layout.widths)))


def _decode_exactly(line: bytes, codec: str) -> str:
    """Shift JIS and Big5 have two codes for some letters. The rarer is carried through as escaped bytes."""
    letters, position = [], 0
    for letter in line.decode(codec):
        usual = letter.encode(codec)
        actual = line[position : position + len(usual)]
        letters.append(letter if actual == usual else actual.decode("ascii", "surrogateescape"))
        position += len(usual)
    return "".join(letters)


def cells_in(record: str, dialect: Dialect) -> Iterator[re.Match[str]]:
    position = 0
    while found := dialect.cell.match(record, position):
        yield found
        if not found["end"] or found["end"] != dialect.delimiter:
            return
        position = found.end()


def quotes_everything(sheet: Sheet, dialect: Dialect) -> bool:
    start = max(0, len(sheet.top) - 1)
    records = islice(records_of(sheet, dialect, exact=False), start, start + 20)
    cells = [cell for record in records for cell in cells_in(record, dialect) if cell["cell"]]
    # Programs that quote all text leave numbers bare.
    bare = (cell["cell"] for cell in cells if cell["quoted"] is None)
    return bool(cells) and cells[0]["quoted"] is not None and not any(re.search(r"[^\d.,-]", c) for c in bare)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def typed_cells(cells: Sequence[str], dialect: Dialect, quote_all: bool) -> Sequence[str]:
    """Cells as they must be typed."""
    if quote_all:
        return list(map(_quoted, cells))
    needs = dialect.needs_quotes.search
    if not dialect.spaced and not needs("".join(cells)):
        return cells
    return [_quoted(cell) if needs(cell) else cell for cell in cells]


def _replaced(record: str, texts: Mapping[int, str], dialect: Dialect, quote_all: bool) -> str:
    last = max(texts)
    if (
        '"' not in record
        and not dialect.spaced
        and record.count(dialect.delimiter) >= last
        and dialect.delimiter
    ):
        # The common case, several times faster.
        body = record.rstrip("\r\n")
        bare = body.split(dialect.delimiter)
        for column, text in texts.items():
            bare[column] = typed_cells([text], dialect, False)[0]
        return dialect.delimiter.join(bare) + record[len(body) :]
    cells = list(islice(cells_in(record, dialect), last + 1))
    if len(cells) <= last:
        end = cells[-1].end("cell")
        record = record[:end] + _separator(dialect) * (last + 1 - len(cells)) + record[end:]
        cells = list(cells_in(record, dialect))
    for column in sorted(texts, reverse=True):
        cell = cells[column]
        quote = cell["quoted"] is not None or (quote_all and not cell["cell"])
        text = typed_cells([texts[column]], dialect, quote)[0]
        record = record[: cell.start("cell")] + text + record[cell.end("cell") :]
    return record


def _appended(
    records: list[str],
    missing: list[int],
    columns: Iterable[Sequence[str]],
    dialect: Dialect,
    quote_all: bool,
) -> list[str]:
    """Add cells to the right of the widest row. A blank line that gains nothing stays blank."""
    separator = _separator(dialect)
    typed = [typed_cells(cells, dialect, quote_all) for cells in columns]
    nothing = separator.join(['""' if quote_all else ""] * len(typed))
    tails = map(separator.join, zip(*typed, strict=True))
    return [
        f"{body}{separator * (short + 1)}{tail}{record[len(body) :]}"
        if (body := record.rstrip("\r\n")) or tail != nothing
        else record
        for record, short, tail in zip(records, missing, tails, strict=True)
    ]


def _separator(dialect: Dialect) -> str:
    return dialect.delimiter + " " * dialect.spaced


def _as_first_cell(record: str, own: Dialect, dialect: Dialect) -> str:
    """A line of a list, quoted if it holds the separator that the list is about to gain."""
    cell = next(cells_in(record, own))
    if cell["quoted"] is not None or dialect.delimiter not in record:
        return record
    return _quoted(cell["cell"]) + cell["end"]


def check_fits(changes: Changes, codec: str) -> None:
    if codec.startswith("utf"):
        return
    texts = {text for column in changes.replaced.values() for text in column.values()}
    texts = texts.union(*({header, *cells} for header, cells in changes.added))
    misfits = [text for text in texts if text.encode(codec, "replace").decode(codec) != text]
    if misfits:
        raise NeedsUtf8(min(misfits), codec)
