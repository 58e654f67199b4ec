"""Each small file holds one trap, and expected.json its right reading."""

import json
from pathlib import Path

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.columns import guess_name_column
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Edits
from namefold.core.sheets.writing import own_suffix, write_sheet

FILES = Path(__file__).parents[2] / "fixtures" / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))
READABLE = [name for name, case in EXPECTED.items() if name != "_about" and "names" in case]
REFUSALS = {
    "13_unclosed_quote.csv": "quotation mark opened on line 3 is never closed",
    "21_stray_last_cell.xlsx": r"“Books” has a cell far outside the table.*XFD1048576.*Ctrl\+End",
    "24_web_page_named_xls.xls": r"a web page \(HTML\), not an Excel workbook",
    "26_empty.csv": "the file is empty",
    "27_cut_short.xlsx": "the workbook is damaged or incomplete",
}


def test_every_file_is_either_read_or_refused():
    assert {*READABLE, *REFUSALS, "expected.json"} == {path.name for path in FILES.iterdir()}


@pytest.mark.parametrize("name", READABLE)
def test_the_file_is_read_rightly_with_nothing_said(name):
    case = EXPECTED[name]
    sheet = read_sheet(load_source(FILES / name))
    width = len(case["header"])
    assert sheet.options.header_row == case["header_row"]
    assert list(sheet.header[:width]) == case["header"]
    assert not any(sheet.header[width:])
    assert guess_name_column(sheet) == case["name_column"]
    assert sheet.columns[case["name_column"]] == case["names"]
    assert sheet.options.sheet == case.get("sheet", sheet.options.sheet)
    if "encoding" in case:
        assert (sheet.options.encoding, sheet.options.delimiter) == (
            case["encoding"],
            case["delimiter"] or "",
        )


@pytest.mark.parametrize("name", REFUSALS)
def test_the_refusal_names_the_cause(name):
    with pytest.raises(NamefoldError, match=REFUSALS[name]):
        read_sheet(load_source(FILES / name))


@pytest.mark.parametrize("name", READABLE)
def test_the_filled_in_options_give_the_same_sheet(name):
    sheet = read_sheet(load_source(FILES / name))
    again = read_sheet(sheet.source, sheet.options)
    assert (again.options, again.header, again.columns) == (sheet.options, sheet.header, sheet.columns)


@pytest.mark.parametrize("name", [name for name in READABLE if "encoding" in EXPECTED[name]])
def test_replacing_names_by_themselves_gives_the_same_bytes(name, tmp_path):
    sheet = read_sheet(load_source(FILES / name))
    column = EXPECTED[name]["name_column"]
    write_sheet(sheet, Edits({column: dict(enumerate(sheet.columns[column]))}), tmp_path / name)
    assert (tmp_path / name).read_bytes() == sheet.source.data


@pytest.mark.parametrize("suffix", [None, ".csv", ".tsv", ".xlsx"])
@pytest.mark.parametrize("name", READABLE)
def test_an_export_in_any_format_has_the_edits_and_every_other_cell(name, suffix, tmp_path):
    sheet = read_sheet(load_source(FILES / name))
    column = EXPECTED[name]["name_column"]
    standard = [f'N, "{row}"' if cell else "" for row, cell in enumerate(sheet.columns[column])]
    path = tmp_path / f"out{suffix or own_suffix(sheet)}"
    write_sheet(sheet, Edits({column: {0: "Ann; Lee"}}, [("standard", standard)]), path, guard_formulas=False)

    exported = read_sheet(load_source(path))
    wanted = [list(cells) for cells in sheet.columns]
    wanted[column][0] = "Ann; Lee"
    if (name, path.suffix) == ("16_rich_workbook.xlsx", ".xlsx"):
        wanted[3] = [""] * sheet.row_count  # Formulas that read the names, and so await a recalculation.
    assert exported.header == (*sheet.header, "standard")
    assert exported.columns == [*wanted, standard]
