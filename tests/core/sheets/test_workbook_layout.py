"""What lies around the cells of a workbook: its parts, columns, tables, formulas, titles and password."""

import re
from zipfile import ZipFile

import openpyxl
import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.sheet import Edits
from namefold.core.sheets.writing import write_sheet
from namefold.core.sheets.xlsx.new_workbook import sheet_titles

ADDED = Edits(added=[("standard", ["a", "b"]), ("group", ["1", "2"])])


def columns_of(path):
    runs = openpyxl.load_workbook(path).active.column_dimensions.values()
    return [(run.min, run.max, "hidden" if run.hidden else round(run.width)) for run in runs]


@pytest.mark.parametrize("name", ["backslash_parts.xlsx", "parts_at_root.xlsx"])
def test_parts_are_found_wherever_they_lie(saved, tmp_path, name):
    sheet = saved(name)
    assert sheet.columns[0] == ["Agnes Tolworth", "Agnes Tolworthe"]
    write_sheet(sheet, ADDED, tmp_path / "out.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)
    assert rows[2] == ("Agnes Tolworthe", 1842, "b", "2")


def test_added_columns_are_shown_and_the_other_unused_ones_stay_hidden(saved, tmp_path):
    write_sheet(saved("hidden_unused_columns.xlsx"), ADDED, tmp_path / "out.xlsx")
    assert columns_of(tmp_path / "out.xlsx") == [(3, 3, 24), (4, 4, 24), (5, 16_384, "hidden")]


def test_a_hidden_column_of_the_table_stays_hidden(made, tmp_path):
    def more(book, sheet):
        sheet.set_column("A:B", None, None, {"hidden": True})
        sheet.set_column("C:C", 11)

    write_sheet(made(more), ADDED, tmp_path / "out.xlsx")
    assert columns_of(tmp_path / "out.xlsx") == [(1, 1, "hidden"), (2, 2, 24), (3, 3, 12)]


def test_added_columns_get_a_width_where_the_usual_one_is_none(made, tmp_path):
    sheet = made(rewrite=lambda xml: xml.replace(b"<sheetFormatPr ", b'<sheetFormatPr defaultColWidth="0" '))
    write_sheet(sheet, ADDED, tmp_path / "out.xlsx")
    assert columns_of(tmp_path / "out.xlsx") == [(2, 2, 24), (3, 3, 24)]


@pytest.mark.parametrize(
    ("own", "asked"),
    [
        (b'<calcPr calcId="1"/>', b'<calcPr fullCalcOnLoad="1" calcId="1"/>'),
        (b'<calcPr fullCalcOnLoad="false"/>', b'<calcPr fullCalcOnLoad="1"/>'),
        (b"", b'<calcPr fullCalcOnLoad="1"/>'),
        (b"<extLst/>", b'<calcPr fullCalcOnLoad="1"/><extLst/>'),
    ],
)
def test_formulas_on_another_sheet_are_recalculated_after_a_replacement(made, tmp_path, own, asked):
    sheet = made(
        lambda book, sheet: book.add_worksheet().write_formula("A1", "=Books!A2", None, "Ann"),
        lambda xml: re.sub(b"<calcPr.*?>", own, xml),
    )
    for edits, ending, noted in ((Edits({0: {0: "Anne"}}), asked, True), (ADDED, own, False)):
        notes = write_sheet(sheet, edits, tmp_path / "out.xlsx").notes
        with ZipFile(tmp_path / "out.xlsx") as archive:
            assert archive.read("xl/workbook.xml").endswith(b"</sheets>%b</workbook>" % ending)
        assert ("recalculate" in "".join(notes)) == noted


def test_the_header_and_totals_of_a_table_lower_on_the_sheet_are_left_alone(made, tmp_path):
    def more(book, sheet):
        column = {"header": "Printer", "total_string": "Total"}
        sheet.add_table("A5:A7", {"columns": [column], "data": [["Jo"]], "total_row": True})

    notes = write_sheet(made(more), Edits({0: dict.fromkeys((3, 4, 5), "X")}), tmp_path / "out.xlsx").notes
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"][4:]
    assert [cell.value for cell in cells] == ["Printer", "X", "Total"]
    assert notes[0].endswith("skipped: A5, A7.")


def test_no_new_sheet_is_called_history_or_as_another():
    names = ["History", "history 2", "a/b", "a?b", "HISTORY"]
    assert sheet_titles(names) == ["History 2", "history 2 2", "a b", "a b 2", "HISTORY 3"]


@pytest.mark.parametrize("name", ["password.xls", "password.ods"])
def test_a_password_is_not_called_damage(saved, name):
    with pytest.raises(NamefoldError, match="protected by a password"):
        saved(name)
