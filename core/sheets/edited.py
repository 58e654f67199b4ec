"""From a sheet with the user's edits in it back to its file, so that an export keeps all the rest."""

from dataclasses import replace

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.sheets.rewriting import check_edits
from namefold.core.sheets.sheet import Edits, Origin, Sheet


def format_warning(sheet: Sheet) -> str:
    """What an export in the file's own format would lose by these edits; "" if nothing.

    Every edit is put to this before it is made. A format that cannot hold one raises NamefoldError here.
    """
    if sheet.outline:
        check_edits(sheet)
    if not (sheet.origin and sheet.format == "xlsx" and _moves(sheet)):
        return ""
    return "" if sheet.origin.in_place and not _renames_fixed_header(sheet) else moving_warning(sheet)


def moving_warning(sheet: Sheet) -> str:
    """What an xlsx would lose if any of this sheet's rows or columns moved."""
    from namefold.core.sheets.xlsx.obstacles import obstacle

    found = obstacle(sheet.as_read)
    return found and (
        f"Moving or removing cells would break the {found} in {sheet.source.name}. So the export "
        "is a new workbook, with the values of every sheet but no formulas or formatting."
    )


def only_rows(sheet: Sheet, edits: Edits, rows: Ints) -> tuple[Sheet, Edits]:
    """As if the other rows had been removed."""
    if not len(rows):
        raise NamefoldError(f"The facets show no row of {sheet.source.name}, so there is nothing to export.")
    listed = rows.tolist()
    place = {row: at for at, row in enumerate(listed)}
    origin = sheet.origin or Origin(sheet, np.arange(sheet.row_count), tuple(range(len(sheet.columns))))
    fewer = replace(
        sheet,
        columns=[[cells[row] for row in listed] for cells in sheet.columns],
        locked={
            at: frozenset(place[row] for row in held if row in place) for at, held in sheet.locked.items()
        },
        origin=replace(origin, rows=origin.rows[rows]),
    )
    replaced = {
        column: {place[row]: text for row, text in texts.items() if row in place}
        for column, texts in edits.replaced.items()
    }
    return fewer, Edits(replaced, [(header, [cells[row] for row in listed]) for header, cells in edits.added])


def over_source(sheet: Sheet, edits: Edits, *, utf8: bool, progress: Progress) -> tuple[Sheet, Edits]:
    """A sheet that matches its file's bytes, and what to write into it so that it reads as `sheet` with
    `edits`. Where the file cannot be brought into shape, they come back as they are."""
    origin = sheet.origin
    if origin is None:
        return sheet, edits
    base = origin.sheet
    if _moves(sheet):
        if sheet.format == "text" and (sheet.options.delimiter or len(sheet.columns) == 1):
            from namefold.core.sheets.csv.rearranging import rearranged_text

            base = rearranged_text(_only_moved(sheet), utf8, progress)
        elif sheet.format == "xlsx" and not format_warning(sheet):
            from namefold.core.sheets.xlsx.rearranging import rearranged_xlsx

            base = rearranged_xlsx(_only_moved(sheet), progress)
        else:
            return sheet, edits
    width, replaced, added = len(base.columns), {}, []
    for column, cells in enumerate(sheet.columns):
        further = edits.replaced.get(column, {})
        if column >= width:
            added.append((sheet.header[column], [further.get(row, cell) for row, cell in enumerate(cells)]))
        elif cells is not base.columns[column] or further:
            pairs = enumerate(zip(base.columns[column], cells, strict=True))
            replaced[column] = {row: now for row, (was, now) in pairs if now != was} | dict(further)
    return base, Edits(replaced, [*added, *edits.added])


def _moves(sheet: Sheet) -> bool:
    """Whether it takes more than writing into cells and adding columns at the right."""
    assert sheet.origin
    header = sheet.as_read.header
    return not sheet.origin.in_place or sheet.header[: len(header)] != header


def _renames_fixed_header(sheet: Sheet) -> bool:
    """Formulas name a table's columns by their headers."""
    from namefold.core.sheets.xlsx.parts import open_archive, related_parts, sheet_part

    with open_archive(sheet.source.data) as archive:
        return bool(related_parts(archive, sheet_part(archive, sheet.options.sheet or ""), "table"))


def _only_moved(sheet: Sheet) -> Sheet:
    """The sheet with the file's own text in every cell."""
    assert sheet.origin
    source, rows = sheet.origin.sheet, sheet.origin.rows.tolist()
    columns = [
        [""] * len(rows) if column is None else list(map(source.columns[column].__getitem__, rows))
        for column in sheet.origin.columns
    ]
    return replace(sheet, columns=columns)
