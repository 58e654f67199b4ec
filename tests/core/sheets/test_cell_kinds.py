"""Early dates, error values and exact numbers read as they were shown, and export so."""

import datetime

import openpyxl
import pytest
import xlrd
from hypothesis import given, settings
from hypothesis import strategies as st

from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Edits, ReadOptions
from namefold.core.sheets.writing import write_sheet
from namefold.core.sheets.xlsx.new_workbook import Page, write_new_workbook
from namefold.core.sheets.xlsx.reading import cell_text

TYPED_IN_CALC = [
    *("1500-02-29", "1550-03-04", "1582-10-04", "1582-10-15", "1642-10-23 14:30:00", "1899-12-30"),
    *("1899-12-31", "1900-01-01", "1900-02-28", "1900-03-01", "1950-03-04", "14:30:00", "#DIV/0!"),
]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_dates_before_1900_are_read_and_exported(saved, tmp_path, suffix):
    dates = ["1590-03-04", "1642-10-23", "1899-06-01", "1950-03-04"]
    sheet = saved("dates_before_1900.xlsx")
    assert sheet.columns[1] == dates
    write_sheet(sheet, Edits({0: {0: "Ann"}}), tmp_path / f"out{suffix}")
    assert read_sheet(load_source(tmp_path / f"out{suffix}")).columns[1] == dates


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_dates_and_errors_read_as_calc_showed_them_in_every_format(saved, tmp_path, kind):
    sheet = saved(f"from_calc.{kind}")
    assert (sheet.columns[0][-1], sheet.columns[1]) == ("#N/A", TYPED_IN_CALC)
    notes = write_sheet(sheet, Edits({0: {12: "Ann"}}), tmp_path / "out.xlsx").notes
    assert any(note.endswith("skipped: A14.") for note in notes)
    assert read_sheet(load_source(tmp_path / "out.xlsx")).columns == sheet.columns
    error = openpyxl.load_workbook(tmp_path / "out.xlsx", data_only=True).active["A14"]
    assert (error.value, error.data_type) == ("#N/A", "e")


@pytest.mark.parametrize(
    ("serial", "style", "from_1904", "text"),
    [
        (-127761, 14, False, "1550-03-14"),
        (-212.25, "d mmm yyyy hh:mm", False, "1899-05-31 18:00:00"),
        (-212, "[$-809]mmmm", False, "1899-06-01"),
        (1, 14, False, "1900-01-01"),
        (-1674, 14, True, "1899-06-01"),
        (0, 14, True, "1904-01-01"),
        (-9_000_000, 14, False, "-9000000"),
        (-212, '0 "days";[Red]-0', False, "-212"),
        (0.5, "h:mm", True, "12:00:00"),
    ],
)
def test_a_serial_is_read_by_its_format_and_the_workbooks_first_day(made, serial, style, from_1904, text):
    def more(book, sheet):
        sheet.write("B1", "date")
        sheet.write("B2", serial, book.add_format({"num_format": style}))
        sheet.write_formula("B3", "=B2", book.add_format({"num_format": style}), serial)

    assert made(more, date_1904=from_1904).columns[1] == [text, text]


def test_an_xls_that_only_calamine_can_read_opens_with_a_note(saved, monkeypatch):
    monkeypatch.setattr(xlrd, "open_workbook", lambda **_: 1 / 0)
    assert "dates before 1900 read as times of day" in saved("from_calc.xls").notes[-1]


def test_a_fraction_of_a_second_is_exported(saved, tmp_path):
    write_sheet(saved("fraction_of_second.ods"), Edits(), tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["B"][1:]
    assert [cell.value for cell in cells] == [datetime.time(0, 12, 3), "01:02:07.123456"]


def to_milliseconds(moment):
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


MOMENTS = st.times() | st.datetimes()
LAPSES = st.timedeltas(datetime.timedelta(-999), datetime.timedelta(999))
NUMBERS = st.floats() | st.integers(-(10**18), 10**18).map(float)


@settings(max_examples=15)
@given(st.lists(MOMENTS | MOMENTS.map(to_milliseconds) | st.dates() | LAPSES | NUMBERS, min_size=40))
def test_any_value_reads_the_same_from_a_converted_workbook(tmp_path_factory, values):
    path = tmp_path_factory.getbasetemp() / "values.xlsx"
    write_new_workbook([Page("Values", ([value] for value in values))], path, 1, lambda *_: None)
    assert read_sheet(load_source(path), ReadOptions(header_row=0)).columns == [list(map(cell_text, values))]
