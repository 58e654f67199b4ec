"""Taking out of a project's copy of a spreadsheet what a colleague is not to see."""

import csv
import io
import re
import zipfile
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from namefold.core.base.packing import pack_ids, unpack_ids
from namefold.core.base.progress import silent
from namefold.core.mentions.identity import Identity
from namefold.core.project.setup import Setup
from namefold.core.project.spelling_out import Files, Plain, edition_out, filed, sheet_out
from namefold.core.sheets.limits import XLSX_CELL_LENGTH, XLSX_ROWS
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

_WORKBOOK = "xl/workbook.xml"
_FOLDER = re.compile(rb'(<\w+:absPath\b[^>]*?\burl=")[^"]*')


def has_removals(setup: Setup, batch_id: str) -> bool:
    """Whether edits have removed rows or columns that the batch's file still has."""
    return any(step.do in ("remove rows", "remove columns") for step in setup.steps(batch_id))


def has_other_sheets(sheet: Sheet) -> bool:
    return len(sheet.sheet_names) > 1


def without_other_sheets(about: Plain, sheet: Sheet, files: Files) -> Plain:
    """`about` is the edition or the authority list that reads `sheet`."""
    left = _alone(sheet)
    about = about | {"sheet": sheet_out(left, files)}
    if "rows" in about:
        # Reading leaves out empty rows and columns at the end.
        rows = pack_ids(unpack_ids(files[about["rows"]])[: left.row_count])
        about |= {"rows": filed(rows, files), "columns": about["columns"][: len(left.columns)]}
    return about


def _alone(sheet: Sheet) -> Sheet:
    """A new file of the header and the cells as text, in which nothing can lie hidden.

    A workbook's sheet keeps its name and its rows' numbers, so that it can be updated from the original.
    """
    stem, rows = PurePath(sheet.source.name).stem, zip(*sheet.columns, strict=True)
    header = [sheet.header] * bool(sheet.options.header_row)
    if sheet.options.sheet and len(sheet.top) + sheet.row_count <= XLSX_ROWS and _fits_cells(sheet):
        from namefold.core.sheets.xlsx.new_workbook import Page, write_new_workbook

        top = [*[()] * (len(sheet.top) - len(header)), *header]
        with TemporaryDirectory() as folder:
            page, path = Page(sheet.options.sheet, [*top, *rows]), Path(folder, "sheet.xlsx")
            write_new_workbook([page], path, len(top) + sheet.row_count, silent)
            source = Source(f"{stem}.xlsx", path.read_bytes())
        return read_sheet(source, ReadOptions(header_row=sheet.options.header_row))
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows([*header, *rows])
    source = Source(f"{stem}.csv", text.getvalue().encode("utf-8", "replace"))
    return read_sheet(source, ReadOptions(header_row=len(header), encoding="utf-8", delimiter=","))


def _fits_cells(sheet: Sheet) -> bool:
    return all(max(map(len, cells), default=0) <= XLSX_CELL_LENGTH for cells in sheet.columns)


def as_edited(edition: Plain, setup: Setup, batch_id: str, files: Files) -> Plain:
    """The edition with the edited table alone for its file."""
    table = setup.table(batch_id)
    sheet = _alone(table.sheet)
    # Reading leaves out empty rows and columns at the end.
    identity = Identity(batch_id, table.row_ids[: sheet.row_count], table.column_ids[: len(sheet.columns)])
    made = [*edition.get("edits", ()), *(step.key for step in setup.steps(batch_id))]
    return edition_out(sheet, identity, {}, files) | {"corrections": edition["corrections"], "edits": made}


def without_path(sheet: Plain, files: Files) -> Plain:
    """Excel, too, notes in a workbook the folder that it was saved in."""
    data = files[sheet["data"]]
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as old:
            if _WORKBOOK in old.namelist() and _FOLDER.search(old.read(_WORKBOOK)):
                with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as new:
                    for part in old.infolist():
                        content = old.read(part)
                        new.writestr(
                            part, _FOLDER.sub(rb"\1", content) if part.filename == _WORKBOOK else content
                        )
                data = rewritten.getvalue()
    return sheet | {"path": None, "data": filed(data, files)}
