"""Taking out of a project's copy of a spreadsheet what a colleague is not to see."""

import csv
import io
import re
import zipfile
from pathlib import PurePath

from namefold.core.mentions.identity import Identity
from namefold.core.project.setup import Setup
from namefold.core.project.spelling_out import Files, Plain, edition_out, filed
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Source

_WORKBOOK = "xl/workbook.xml"
_FOLDER = re.compile(rb'(<\w+:absPath\b[^>]*?\burl=")[^"]*')


def has_removals(setup: Setup, batch_id: str) -> bool:
    """Whether edits have removed rows or columns that the batch's file still has."""
    return any(step.do in ("remove rows", "remove columns") for step in setup.steps(batch_id))


def as_edited(edition: Plain, setup: Setup, batch_id: str, files: Files) -> Plain:
    """The edition with the edited table for its file. That is plain text, in which nothing can lie hidden."""
    table, text = setup.table(batch_id), io.StringIO()
    edited = table.sheet
    header = [edited.header] * bool(edited.options.header_row)
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([*header, *zip(*edited.columns, strict=True)])
    source = Source(f"{PurePath(edited.source.name).stem}.csv", text.getvalue().encode("utf-8", "replace"))
    sheet = read_sheet(source, ReadOptions(header_row=len(header), encoding="utf-8", delimiter=","))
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
