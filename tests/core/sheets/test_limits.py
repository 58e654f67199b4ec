"""Past a limit the refusal must come before the memory is spent, so each is tried under a cap."""

import subprocess
import sys
from dataclasses import replace
from zipfile import ZipFile

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Edits, Source
from namefold.core.sheets.writing import write_sheet

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.reading import load_source, read_sheet
try:
    read_sheet(load_source(sys.argv[1]))
except NamefoldError as error:
    print(ascii(str(error)))
"""


def many_rows(path, fixtures):
    path.write_bytes(b"name\n" + b"\n" * 2_000_100)


def many_cells(path, fixtures):
    path.write_bytes(b"name,id\n" + b"a,1\n" * 10_000 + b"," * 9_000)


def many_columns(path, fixtures):
    path.write_bytes(b"name" + b"," * 200_000)


def many_bytes(path, fixtures):
    with path.open("wb") as file:
        file.truncate(500_000_001)


def much_unpacked(path, fixtures):
    with ZipFile(path, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.infolist()[0].file_size = 2_000_000_001


def stray_cell(path, fixtures):
    with ZipFile(fixtures / "files" / "21_stray_last_cell.xlsx") as source, ZipFile(path, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"XFD1048576", b"AN1048576"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (many_rows, "2,000,000 rows"),
        (many_cells, "50,000,000 cells"),
        (many_columns, "16,384 columns"),
        (many_bytes, "500 MB"),
        (much_unpacked, "2 GB"),
        (stray_cell, "far outside the table"),
    ],
)
def test_a_file_past_a_limit_is_refused_cheaply(make, message, tmp_path, fixtures):
    make(tmp_path / "large", fixtures)
    run = subprocess.run([sys.executable, "-c", CAPPED, tmp_path / "large"], capture_output=True, text=True)
    assert message in run.stdout, run.stderr


def test_the_row_limit_counts_the_rows_under_the_header(monkeypatch):
    monkeypatch.setattr("namefold.core.sheets.limits.MAX_ROWS", 100)
    assert read_sheet(Source("in.csv", b"name\n" + b"a\n" * 100)).row_count == 100
    with pytest.raises(NamefoldError, match="limit of 100 rows"):
        read_sheet(Source("in.csv", b"name\n" + b"a\n" * 101))


def test_a_sheet_too_long_for_xlsx_is_named_and_never_cut(tmp_path):
    sheet = replace(read_sheet(Source("in.csv", b"name\na\n")), columns=[["a"] * 1_048_576])
    with pytest.raises(NamefoldError, match="1,048,577 rows"):
        write_sheet(sheet, Edits(), tmp_path / "out.xlsx")
