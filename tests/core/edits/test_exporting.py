"""An export of an edited table keeps all that was not edited."""

from io import BytesIO

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from namefold.core.sheets.edited import format_warning
from namefold.core.sheets.encodings import NeedsUtf8
from namefold.core.sheets.sheet import Edits
from namefold.core.sheets.writing import write_sheet

TYPED = 'List of 1900\nid;"name";note\n007;"Zoë ";"two\nlines"\n\n2;"Bo";x|y\n3;Cy'.encode("cp1252")


@pytest.fixture
def exported(tmp_path):
    def write(table, suffix=".csv", edits=None, **how):
        write_sheet(table.sheet, edits or Edits(), path := tmp_path / f"out{suffix}", **how)
        return path.read_bytes() if suffix == ".csv" else openpyxl.load_workbook(path)

    return write


@pytest.fixture
def typed(table_in):
    return table_in("a.csv", TYPED, header_row=2, encoding="cp1252", delimiter=";")


def test_an_edited_cell_is_all_that_changes(typed, do, exported):
    assert exported(do(typed, "trim", 1)) == TYPED.replace(b'\xeb "', b'\xeb"')


def test_moved_cells_stay_as_they_were_typed(typed, do, exported):
    table = do(do(do(typed, "move column", 2), "remove rows", rows=[2]), "rename column", 0, header="no.")
    wanted = 'List of 1900\nnote;no.;"name";x\n"two\nlines";007;"Zoë ";a\n\n;3;Cy;c'
    assert exported(table, edits=Edits({}, [("x", ["a", "", "c"])])) == wanted.encode("cp1252")


def test_split_rows_and_new_columns_are_exported(typed, do, exported):
    table = do(do(typed, "split cells", 2, separator="|"), "add column", 0, header="k", copy=False, text="=1")
    assert exported(table).splitlines()[-3:] == [b'2;\'=1;"Bo";x', b'2;\'=1;"Bo";y', b"3;'=1;Cy;"]


def test_a_header_that_the_encoding_lacks_needs_utf8(typed, do, exported):
    table = do(typed, "rename column", 1, header="имя")
    with pytest.raises(NeedsUtf8):
        exported(table)
    assert 'id;имя;note\n007;"Zoë' in exported(table, utf8=True).decode()


def workbook(formula_on=None):
    book = openpyxl.Workbook()
    sheet, other = book.active, book.create_sheet("Other")
    sheet.title = "My list"
    for row in (["Title"], ["id", "name", "kind"], [1, "Ann", "a"], [2, "Bo", "b|c"], [3, "Cy", "d"]):
        sheet.append(row)
    sheet.merge_cells("A1:C1")
    sheet["B5"].font, sheet["B5"].hyperlink = Font(bold=True), "https://example.org/cy"
    sheet["B5"].comment, sheet["B3"].comment = Comment("of Cy", ""), Comment("of Ann", "")
    sheet.column_dimensions["B"].width = 41
    sheet.add_table(Table(displayName="People", ref="A2:C5"))
    sheet.add_data_validation(DataValidation("list", formula1='"a,b"', sqref="C3:C5"))
    if formula_on is not None:
        book.worksheets[formula_on]["C3"] = "='My list'!A5"
    other["A1"] = "=1+1"
    book.save(data := BytesIO())
    return data.getvalue()


def test_formats_links_notes_and_the_table_go_with_a_workbooks_cells(table_in, do, exported):
    table = do(table_in("a.xlsx", workbook(), header_row=2), "remove rows", rows=[0])
    table = do(do(table, "move column", 1), "rename column", 2, header="sort & kind")
    assert not format_warning(table.sheet)
    book = exported(table, ".xlsx")
    sheet = book.active
    assert list(sheet.values)[1:] == [("name", "id", "sort & kind"), ("Bo", 2, "b|c"), ("Cy", 3, "d")]
    cell = sheet["A4"]
    assert (cell.font.bold, cell.hyperlink.target, cell.comment.text) == (
        True,
        "https://example.org/cy",
        "of Cy",
    )
    assert sum(bool(each.comment) for row in sheet for each in row) == 1
    assert (sheet["A1"].value, sheet.column_dimensions["A"].width) == ("Title", 41)
    people = sheet.tables["People"]
    assert (people.ref, people.column_names) == ("A2:C4", ["name", "id", "sort & kind"])
    assert str(sheet.data_validations.dataValidation[0].sqref) == "C3:C4"
    assert book["Other"]["A1"].value == "=1+1"


def test_a_workbooks_row_is_split_with_its_numbers_still_numbers(table_in, do, exported):
    table = do(table_in("a.xlsx", workbook(), header_row=2), "split cells", 2, separator="|")
    sheet = exported(table, ".xlsx").active
    assert list(sheet.values)[3:] == [(2, "Bo", "b"), (2, "Bo", "c"), (3, "Cy", "d")]
    assert (sheet["B6"].font.bold, sheet.tables["People"].ref) == (True, "A2:C6")


@pytest.mark.parametrize("formula_on", [0, 1])
def test_moving_cells_under_a_formula_warns_and_gives_a_new_workbook(table_in, do, exported, formula_on):
    table = table_in("a.xlsx", workbook(formula_on), header_row=2, sheet="My list")
    assert not format_warning(do(table, "case", 1, to="upper").sheet)
    table = do(table, "remove rows", rows=[0])
    assert "would break the formulas" in format_warning(table.sheet)
    assert list(exported(table, ".xlsx").active.values)[2:] == [(2, "Bo", "b|c"), (3, "Cy", "d")]


def test_a_corrected_number_stays_a_number(table_in, do, exported):
    table = table_in("a.xlsx", workbook(), header_row=2)
    table = do(table, "rename", 0, 1, values={"1": "1.5", "2": "002", "Cy": "3"}, separator="")
    assert [row[:2] for row in exported(table, ".xlsx").active.values][2:] == [
        (1.5, "Ann"),
        ("002", "Bo"),
        (3, "3"),
    ]


def test_a_row_that_is_left_empty_and_a_far_formatted_cell_do_no_harm(table_in, do, exported, fixtures):
    table = do(table_in("a.csv", b"a,b\n,1\nx,2\n", header_row=1), "remove columns", 1)
    assert exported(table, edits=Edits({}, [("c", ["3", "4"])])) == b"a,c\n,3\nx,4\n"
    table = table_in("a.xlsx", (fixtures / "files" / "20_formatted_last_cell.xlsx").read_bytes())
    assert exported(do(table, "remove rows", rows=[0]), ".xlsx").active["A2"].value is not None
