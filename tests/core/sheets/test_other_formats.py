import gzip

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import ReadOptions, Source


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("other_formats/list.json", r"JSON.*\.xlsx"),
        ("other_formats/table.dbf", r"dBase.*\.xlsx"),
        ("formats/project-1.namefold", "a Namefold project"),
    ],
)
def test_another_format_is_named_with_a_way_to_a_spreadsheet(fixtures, name, message):
    with pytest.raises(NamefoldError, match=message):
        read_sheet(Source("list.csv", (fixtures / name).read_bytes()))


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b'\xef\xbb\xbf{"name": "Ann"}\n{"name": "Tom"}\n', "JSON"),
        (b'["Ann Lee", "Tom Orr"]', "JSON"),
        (b"TY  - BOOK\nAU  - Lee, Ann\n", "RIS"),
        (b"% Mine\n@book{lee1650,\n author = {Lee, Ann}}", "BibTeX"),
        (b"\0\1\0\0Standard Jet DB\0" + bytes(99), "Access"),
        (gzip.compress(b"name\nAnn\n", mtime=0), "compressed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_is_known_in_its_other_forms(data, kind):
    with pytest.raises(NamefoldError, match=kind):
        read_sheet(Source("list.txt", data))


@pytest.mark.parametrize("first", ["[Lee, Ann]", '["Nan" Lee]', "{unknown}", "0 HEAD", "=LDR", "@annlee"])
def test_a_list_that_only_starts_oddly_is_read(first):
    assert read_sheet(Source("list.txt", f"{first}\nTom Orr\nJo Fry\n".encode())).columns[0][-1] == "Jo Fry"


def test_a_project_that_holds_such_a_file_still_reads_its_lines(fixtures):
    sheet = read_sheet(
        load_source(fixtures / "other_formats" / "tree.ged"), ReadOptions(None, 0, "utf-8", "")
    )
    assert sheet.row_count == 12
