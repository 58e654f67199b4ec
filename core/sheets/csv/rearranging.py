"""A text file with its rows and columns where edits have put them, and every cell still as it was typed."""

import codecs
from dataclasses import replace

from namefold.core.base.progress import Progress
from namefold.core.sheets.changes import Changes
from namefold.core.sheets.csv.writing import (
    cells_in,
    check_fits,
    quotes_everything,
    records_of,
    source_dialect,
    typed_cells,
)
from namefold.core.sheets.sheet import Layout, Sheet


def rearranged_text(moved: Sheet, utf8: bool, progress: Progress) -> Sheet:
    """`moved` holds the file's own cells in their new places. This gives it the bytes to match."""
    assert moved.origin
    source, columns = moved.origin.sheet, moved.origin.columns
    own = dialect = source_dialect(source)
    if utf8 and own.codec != "utf-8":
        dialect = replace(own, codec="utf-8", mark=codecs.BOM_UTF8)
    check_fits(Changes(moved, {}, [(header, ()) for header in moved.header]), dialect.codec)
    assert source.layout
    records = list(records_of(source, own, exact=dialect is own))
    start, quote_all = len(source.top), quotes_everything(source, own)
    separator = own.delimiter + " " * own.spaced
    line_end = records[0][len(records[0].rstrip("\r\n")) :] or "\r\n"
    stay = columns == tuple(range(len(source.columns)))

    def cells(record: str) -> list[str]:
        body = record.rstrip("\r\n")
        if '"' in body or own.spaced or not own.delimiter:
            old = [cell["cell"] for cell in cells_in(record, own)]
        else:
            old = body.split(own.delimiter)
        return ["" if column is None or column >= len(old) else old[column] for column in columns]

    def line(record: str, new: list[str] | None = None) -> str:
        body = record.rstrip("\r\n")
        end = record[len(body) :] or line_end
        if new is None and (stay or not body):
            return body + end
        return separator.join(new or cells(record)) + end

    taken = [*range(start), *(moved.origin.rows + start).tolist()]
    lines, widths = records[:start], [source.layout.widths[at] for at in taken]
    if source.options.header_row:
        header = cells(lines[-1])
        for at, column in enumerate(columns):
            if column is None or moved.header[at] != source.header[column]:
                header[at] = typed_cells([moved.header[at]], dialect, quote_all)[0]
        lines[-1], widths[start - 1] = line(lines[-1], header), len(columns)
    for place in range(start, len(taken)):
        if place % 5_000 == 0:
            progress("Moving rows and columns", place / len(taken))
        lines.append(line(records[taken[place]]))
        if not stay:
            widths[place] = len(columns) if lines[-1].rstrip("\r\n") else 0
    if records[-1] == records[-1].rstrip("\r\n") and lines[-1].rstrip("\r\n"):
        lines[-1] = lines[-1].rstrip("\r\n")
    counts = (
        text.count("\n") + text.count("\r") - text.count("\r\n") - (text[-1:] in "\r\n") for text in lines
    )
    breaks = {place: count for place, count in enumerate(counts) if count > 0}
    data = dialect.mark + "".join(lines).encode(dialect.codec, "surrogateescape")
    return replace(
        moved,
        source=replace(source.source, data=data),
        options=source.options if dialect is own else replace(source.options, encoding="utf-8"),
        layout=Layout(source.layout.spaced, widths, breaks),
        origin=None,
    )
