from zipfile import ZipFile

import openpyxl
import pytest

from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Edits
from namefold.core.sheets.writing import write_sheet
from namefold.core.sheets.xlsx.layout import refreshing


@pytest.fixture
def fault(fixtures):
    return lambda name: read_sheet(load_source(fixtures / "faults" / name))


@pytest.fixture
def exported(tmp_path):
    def export(sheet, edits=None, header="name (standard)", **options):
        edits = edits or Edits(added=[(header, ["X"] * sheet.row_count)])
        notes = write_sheet(sheet, edits, tmp_path / "out.xlsx").notes
        return openpyxl.load_workbook(tmp_path / "out.xlsx", **options), " ".join(notes)

    return export


def test_a_table_covers_the_added_columns(fault, exported):
    book, notes = exported(fault("table.xlsx"), header='a "<b>" & c')
    table = book.active.tables["Table1"]
    assert (table.ref, table.autoFilter.ref, notes) == ("A1:C8", "A1:C8", "")
    assert [column.name for column in table.tableColumns] == [cell.value for cell in book.active[1]]
    assert [column.id for column in table.tableColumns] == [1, 2, 3]


def test_a_filter_and_its_defined_name_cover_the_added_columns(fault, exported, tmp_path):
    assert exported(fault("filter.xlsx"))[0].active.auto_filter.ref == "A1:C8"
    with ZipFile(tmp_path / "out.xlsx") as archive:
        assert b">Books!$A$1:$C$8<" in archive.read("xl/workbook.xml")


def test_a_table_takes_in_the_headed_columns_beside_it_and_gains_no_total(made, exported):
    def more(book, sheet):
        columns = [{"header": "name", "total_string": "Total"}]
        sheet.add_table("A1:A4", {"columns": columns, "total_row": True})
        sheet.write_column("B1", ["note", "seen"])

    page = exported(made(more))[0].active
    assert (page.tables["Table1"].ref, page.tables["Table1"].autoFilter.ref) == ("A1:C4", "A1:C3")
    assert [cell.value for cell in page["C"]] == ["name (standard)", "X", "X", None]


def listed(sheet, cells, *headers, **options):
    sheet.add_table(cells, {"columns": [{"header": each} for each in headers], **options})


@pytest.mark.parametrize(
    ("more", "whole"),
    [
        (lambda sheet: (sheet.autofilter("A1:A3"), sheet.write("C2", "sum")), "A1:D3"),
        (lambda sheet: sheet.write_column("C1", ["note", "seen"]), "A1:D3"),
        (lambda sheet: (listed(sheet, "A1:A3", "name"), sheet.write("B2", "seen"), sheet.protect()), "A1:C3"),
        (lambda sheet: (listed(sheet, "A1:A3", "name"), sheet.write_column("B1", ["Name", "x"])), "A1:C3"),
        (lambda sheet: (listed(sheet, "A1:A3", "name"), listed(sheet, "C1:C2", "code")), "A1:D3"),
        (lambda sheet: (listed(sheet, "A1:A3", "name"), listed(sheet, "A5:A6", "more")), "A1:B5"),
        (lambda sheet: (sheet.autofilter("A1:A3"), listed(sheet, "B1:B3", "code")), "A1:C3"),
        (lambda sheet: listed(sheet, "B1:B3", "code"), "A1:C3"),
    ],
)
def test_whatever_can_be_sorted_holds_whole_rows(made, exported, tmp_path, more, whole):
    page = exported(made(lambda book, sheet: more(sheet)))[0].active
    assert (page.auto_filter.ref, len(page.tables)) == (whole, 0)
    with ZipFile(tmp_path / "out.xlsx") as archive:
        xml = b"".join(map(archive.read, archive.namelist()))
    assert (xml.count(b"<autoFilter"), b"tables/" in xml, b"tablePart" in xml) == (1, False, False)


def test_formulas_that_named_a_table_point_to_its_cells(made, exported):
    def more(book, sheet):
        listed(sheet, "A1:C3", "name", "a & [b]", "twice", name="Stock")
        sheet.write("C3", "=2*Stock[[#This Row],[a & '[b']]]"), sheet.write("D2", "seen")
        formulas = [
            "=SUM(Stock[[a & '[b']]:[twice]])",
            '=ROWS(Stock)&"Stock"',
            "=COUNTA(Stock[#All],Stock[name])",
        ]
        book.add_worksheet("Sums").write_column("A1", formulas)
        book.define_name("Everyone", "=Stock[name]")
        sheet.write("C2", "=COUNTA([name])+[1]Other!A1")

    book, notes = exported(made(more))
    assert book["Books"]["C2"].value == "=COUNTA('Books'!$A$2:$A$3)+[1]Other!A1"
    assert book["Books"]["C3"].value == "=2*'Books'!$B3"
    assert [cell.value for cell in book["Sums"]["A"]] == [
        "=SUM('Books'!$B$2:$C$3)",
        "=ROWS('Books'!$A$2:$C$3)&\"Stock\"",
        "=COUNTA('Books'!$A$1:$C$3,'Books'!$A$2:$A$3)",
    ]
    assert book.defined_names["Everyone"].value == "'Books'!$A$2:$A$3"
    assert "“Stock” became plain cells" in notes


def test_no_formula_keeps_a_stale_result(fault, exported):
    book, _ = exported(fault("formula.xlsx"), Edits({0: {1: "John Wolfe"}}), data_only=True)
    assert {cell.value for cell in book.active["C"][1:]} == {None}


@pytest.mark.parametrize(
    ("formula", "stale"),
    [
        ("=COUNTIF(Books!$A:$A,1)", True),
        ("='books'!B2", True),
        ("=SUM(Books!2:3)", True),
        ("=Names", True),
        ('=INDIRECT("Books!A2")', True),
        ("=SUM(Books:Sums!C1)", True),
        ("=LOG10(Books!C2)*1.5E+3", False),
        ('=IF(A9="Books!A2",TRUE,#N/A)', False),
    ],
)
def test_only_results_that_may_depend_on_the_changed_cells_are_dropped(made, exported, formula, stale):
    def more(book, sheet):
        sheet.write_formula("B2", "=LEN(A2)", None, 3)
        book.define_name("Names", "=Books!$A$2")
        sums = book.add_worksheet("Sums")
        sums.write_formula("B1", formula, None, "old")
        sums.write_array_formula("D1:D2", f"{{{formula}}}", None, 7)

    page = exported(made(more), Edits({0: {0: "Anne"}}), data_only=True)[0]["Sums"]
    assert [page[at].value for at in ("B1", "D1", "D2")] == ([None] * 3 if stale else ["old", 7, 0])


def test_a_pivot_table_is_asked_to_refresh():
    cache = b'<pivotCacheDefinition id="1" refreshOnLoad="0"/>'
    assert refreshing(cache) == b'<pivotCacheDefinition refreshOnLoad="1" id="1"/>'


@pytest.mark.parametrize("name", ["hidden.ods", "hidden.xls"])
def test_a_converted_workbook_keeps_what_was_hidden_and_its_zeros(fault, exported, name):
    sheet = fault(name)
    book, _ = exported(sheet)
    assert [page.sheet_state for page in book] == ["hidden", "visible"]
    assert book.active.title == sheet.options.sheet
    assert [letter for letter, column in book.active.column_dimensions.items() if column.hidden] == ["D"]
    assert book.active["C2"].value == sheet.columns[2][0] == "00411"
