import io
from zipfile import ZipFile

import pytest
import xlsxwriter

from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Edits, ReadOptions, Source
from namefold.core.sheets.writing import write_sheet


@pytest.fixture
def saved(fixtures):
    """Read one of the workbooks. Those named from_calc and password were saved by LibreOffice 7.4."""
    return lambda name: read_sheet(load_source(fixtures / "workbooks" / name))


@pytest.fixture
def made():
    """Read a new xlsx of two names. `more` adds to it, and `rewrite` alters the XML of each part."""

    def make(more=lambda book, sheet: None, rewrite=lambda xml: xml, **options):
        plain, altered = io.BytesIO(), io.BytesIO()
        with xlsxwriter.Workbook(plain, {"in_memory": True, **options}) as book:
            sheet = book.add_worksheet("Books")
            sheet.write_column("A1", ["name", "Ann", "Tom"])
            more(book, sheet)
        with ZipFile(plain) as source, ZipFile(altered, "w") as target:
            for name in source.namelist():
                target.writestr(name, rewrite(source.read(name)))
        return read_sheet(Source("in.xlsx", altered.getvalue()))

    return make


@pytest.fixture
def rewritten(tmp_path):
    """The bytes of a MARC, GEDCOM or EAD file after {(row, header): text} is put into its cells."""

    def rewrite(data, cells, findings=None, **options):
        sheet, replaced = read_sheet(Source("in", data)), {}
        for (row, header), text in cells.items():
            replaced.setdefault(sheet.find_column(header), {})[row] = text
        path = tmp_path / f"out{sheet.outline.suffix}"
        rewrite.notes = write_sheet(sheet, Edits(replaced, findings=findings), path, **options).notes
        return path.read_bytes()

    return rewrite


@pytest.fixture
def table_of():
    def read(data, *headers, **options):
        sheet = read_sheet(Source("in", data), ReadOptions(**options))
        read.notes = " ".join(sheet.notes)
        return list(zip(*(sheet.columns[sheet.find_column(header)] for header in headers), strict=True))

    return read
