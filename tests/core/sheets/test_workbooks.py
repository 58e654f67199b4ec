import datetime
import io
import re
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Edits, ReadOptions, Source
from namefold.core.sheets.writing import conversion_note, write_sheet

SHEET = "xl/worksheets/sheet1.xml"
TABLE = [["name", "year"], ["Ann", 1650], [], ["Tom", 1651]]


def workbook(rows=TABLE, more=lambda book, sheet: None):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True, "default_date_format": "d/m/yy"}) as book:
        sheet = book.add_worksheet("Books")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        more(book, sheet)
    return Source("in.xlsx", stream.getvalue())


def parts(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(contents, name="in.xlsx"):
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for part, data in contents.items():
            archive.writestr(part, data)
    return Source(name, stream.getvalue())


def values(path):
    return [list(row) for row in openpyxl.load_workbook(path).worksheets[0].values]


def test_only_the_edited_cells_of_a_rich_workbook_change(fixtures, tmp_path):
    sheet = read_sheet(load_source(fixtures / "files" / "16_rich_workbook.xlsx"))
    edits = Edits({1: {0: "Tobias Quillfeather"}}, [("group", ["1", "1", "2", ""])])
    notes = write_sheet(sheet, edits, tmp_path / "out.xlsx").notes
    before, after = parts(sheet.source.data), parts((tmp_path / "out.xlsx").read_bytes())
    assert list(after) == list(before)
    assert [name for name in before if before[name] != after[name]] == [SHEET]

    edited = re.compile(rb'<c r="(B2|G\d)".*?</c>|<c r="D\d".*?</c>| spans="1:6"|<dimension.*?>')
    assert edited.sub(b"", after[SHEET]) == edited.sub(b"", before[SHEET])
    assert b'<dimension ref="A1:G5"/>' in after[SHEET]
    assert b'<c r="B2" s="1" t="inlineStr">' in after[SHEET]
    assert b'<c r="G1" s="1" t="inlineStr">' in after[SHEET]
    assert "recalculate" in notes[0]


def test_formulas_errors_and_merged_cells_are_skipped_and_named(fixtures, tmp_path):
    sheet = read_sheet(load_source(fixtures / "files" / "17_cell_kinds.xlsx"))
    notes = write_sheet(sheet, Edits({1: dict.fromkeys(range(9), "=X")}), tmp_path / "out.xlsx").notes
    assert notes[0].endswith("skipped: B6, B7, B10.")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["B"][1:]
    assert [cell.value for cell in cells] == [
        *["=X"] * 4,
        "=NA()",
        '=PROPER("edda larkmoor")',
        "=X",
        "=X",
        None,
    ]
    assert cells[0].data_type == "s"


def test_the_cells_that_an_array_formula_spills_into_are_skipped():
    source = workbook(more=lambda book, sheet: sheet.write_array_formula("C2:C4", "{=A2:A4}"))
    assert read_sheet(source).locked == {2: {0, 1, 2}}


def test_new_columns_go_past_formulas_with_blank_results_and_a_merged_header(tmp_path):
    def more(book, sheet):
        sheet.write_formula("C2", '=""', None, "")
        sheet.merge_range("D1:E1", "note")
        sheet.autofilter("A1:E4")

    sheet = read_sheet(workbook(more=more))
    notes = write_sheet(sheet, Edits(added=[("new", ["a", "b", "c"])]), tmp_path / "out.xlsx").notes
    assert [row[5] for row in values(tmp_path / "out.xlsx")] == ["new", "a", "b", "c"]
    assert values(tmp_path / "out.xlsx")[1][2] == '=""'
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active.auto_filter.ref == "A1:F4"
    assert not notes


def test_numbers_dates_and_padded_codes_read_as_they_are_meant():
    cells = [1650, 0.1 + 0.2, True, datetime.date(1950, 3, 4), datetime.datetime(1950, 3, 4, 5, 6), 10**15]
    rows = [["name", "value"], *(["Ann", cell] for cell in cells)]
    source = workbook(
        rows, lambda book, sheet: sheet.write("B8", 417, book.add_format({"num_format": "00000"}))
    )
    texts = ["1650", "0.3", "TRUE", "1950-03-04", "1950-03-04 05:06:00", "1000000000000000", "00417"]
    assert read_sheet(source).columns[1] == texts


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: xml,
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb'<c r="\w+"', b"<c", xml),
        lambda xml: re.sub(rb"(</?(?:row|c)\b)", rb"\n  \1", xml),
        lambda xml: xml.replace(b'"', b"'"),
        lambda xml: xml.replace(b"</row>", b'<c r="C9" s="0"/><c r="H9" s="0"/></row>', 1).replace(
            b'9" s', b'1" s'
        ),
        lambda xml: xml.replace(b'<row r="4"', b'<row r="3" ht="30"/><row r="4"'),
    ],
    ids=["plain", "prefixed", "no addresses", "indented", "single quotes", "blank cells", "empty row"],
)
def test_any_writers_xml_is_patched(rewrite, tmp_path):
    contents = parts(workbook().data)
    sheet = read_sheet(packed(contents | {SHEET: rewrite(contents[SHEET])}))
    write_sheet(sheet, Edits({0: {2: "Thomas"}}, [("new", ["a", "b", "c"])]), tmp_path / "out.xlsx")
    assert [row[:3] for row in values(tmp_path / "out.xlsx")] == [
        ["name", "year", "new"],
        ["Ann", 1650, "a"],
        [None, None, "b"],
        ["Thomas", 1651, "c"],
    ]


def test_a_sheet_of_many_pieces_is_patched_throughout(tmp_path):
    rows = [["name", "year"], *([f"n{n}", n] for n in range(9_000))]
    sheet = read_sheet(workbook(rows, lambda book, sheet: sheet.write_formula("A8990", "=1")))
    notes = write_sheet(sheet, Edits({0: dict.fromkeys(range(9_000), "x")}), tmp_path / "out.xlsx").notes
    assert read_sheet(load_source(tmp_path / "out.xlsx")).columns[0].count("x") == 8_999
    assert notes[0].endswith("A8990.")


PIECES = [
    "a",
    " ",
    "\n",
    "\r",
    "\t",
    "\x0b",
    "\x00",
    "<r>",
    "</r>",
    "&",
    "=",
    "_x000D_",
    "_",
    "x0041",
    "😀",
    "\uffff",
]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map("".join), min_size=3, max_size=3))
def test_any_text_comes_back_from_a_workbook(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "any.xlsx"
    for source in (workbook(), Source("in.csv", b"name,year\nAnn,1650\n\nTom,1651\n")):
        write_sheet(read_sheet(source), Edits(added=[("new", cells)]), path)
        assert read_sheet(load_source(path)).columns == [["Ann", "", "Tom"], ["1650", "", "1651"], cells]


def test_macros_stay_in_an_xlsm_and_leave_an_xlsx(tmp_path):
    macros = io.BytesIO(b"macros")
    source = workbook(more=lambda book, sheet: book.add_vba_project(macros, is_stream=True))
    sheet = read_sheet(Source("in.xlsm", source.data))
    write_sheet(sheet, Edits(), tmp_path / "out.xlsm")
    assert parts((tmp_path / "out.xlsm").read_bytes()) == parts(source.data)
    assert "macros" in write_sheet(sheet, Edits(), tmp_path / "out.xlsx").notes[0]
    plain = parts((tmp_path / "out.xlsx").read_bytes())
    assert "xl/vbaProject.bin" not in plain
    assert b"macroEnabled" not in plain["[Content_Types].xml"]
    assert b"vbaProject" not in plain["xl/_rels/workbook.xml.rels"]


def test_an_xls_is_exported_as_an_xlsx_and_says_so_first(fixtures, tmp_path):
    sheet = read_sheet(load_source(fixtures / "files" / "22_legacy.xls"))
    assert "new .xlsx" in conversion_note(sheet, ".xlsx")
    with pytest.raises(NamefoldError, match=r"End the name with \.xlsx"):
        write_sheet(sheet, Edits(), tmp_path / "out.xls")
    write_sheet(sheet, Edits({1: {0: "1"}}), tmp_path / "out.xlsx")
    assert values(tmp_path / "out.xlsx")[1] == ["001", "1", "1650", "Leiden", "1.50"]


def test_a_converted_workbook_keeps_its_numbers_dates_and_other_sheets(tmp_path):
    def table(name, *rows):
        cells = ("".join(f"<table:table-cell office:value-type={cell}/>" for cell in row) for row in rows)
        lines = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
        return f'<table:table table:name="{name}">{lines}</table:table>'.replace("/>", "></table:table-cell>")

    text, date = '"string" office:string-value="{}"'.format, '"date" office:date-value="{}"'.format
    row = [text("Ann"), '"float" office:value="1.5"', date("1950-03-04"), date("1650-03-04")]
    tables = table("Books", [text("name"), text("price")], row) + table("Notes: 1/2", [text("007")])
    contents = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content>{tables}</office:document-content>",
    }
    write_sheet(read_sheet(packed(contents, "in.ods")), Edits({0: {0: "Anne"}}), tmp_path / "out.xlsx")
    assert values(tmp_path / "out.xlsx")[1] == ["Anne", 1.5, datetime.datetime(1950, 3, 4), "1650-03-04"]
    assert openpyxl.load_workbook(tmp_path / "out.xlsx")["Notes  1 2"]["A1"].value == "007"


def test_damage_in_a_part_that_is_only_copied_is_named(tmp_path):
    data = packed(parts(workbook().data)).data.replace(b"<a:clrScheme", b"<a:clrSchemX")
    with pytest.raises(NamefoldError, match="damaged or incomplete"):
        write_sheet(read_sheet(Source("in.xlsx", data)), Edits(), tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())


def test_a_cell_too_long_for_xlsx_is_named_and_never_cut(tmp_path):
    sheet = read_sheet(Source("in.csv", b"name,note\nAnn," + b"n" * 140_000))
    with pytest.raises(NamefoldError, match="Cell B2 has 140,000 characters"):
        write_sheet(sheet, Edits(), tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())


def test_a_cover_sheet_is_passed_over_and_any_sheet_can_be_asked_for():
    def more(book, sheet):
        book.add_worksheet("Data").write_column("A1", ["printer", "Ann Lee", "Tom Orr", "Jo Fry"])
        book.add_worksheet("Blank")

    source = workbook([["Read me first"], ["Made in 1998"]], more)
    assert read_sheet(source).options.sheet == "Data"
    assert read_sheet(source, ReadOptions(sheet="books")).options.sheet == "Books"
    for name, message in (("Blank", "nothing on sheet"), ("Other", "Its sheets are: Books, Data, Blank")):
        with pytest.raises(NamefoldError, match=message):
            read_sheet(source, ReadOptions(sheet=name))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (Source("in.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")), "password"),
        (Source("in.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)), "damaged or incomplete"),
        (packed({"word/document.xml": "<w/>"}, "in.docx"), "not a workbook"),
        (packed({"xl/workbook.xml": "<w"}), "damaged or incomplete"),
        (workbook([]), "every sheet is empty"),
        (workbook(more=lambda book, sheet: sheet.write("CA900000", "x")), "far outside the table"),
    ],
)
def test_a_workbook_that_cannot_be_read_says_why(source, message):
    with pytest.raises(NamefoldError, match=message):
        read_sheet(source)
