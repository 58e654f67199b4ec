import math

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import silent
from namefold.core.themes.numbers import holds_numbers, read_numbers


def read(*cells):
    values, notes = read_numbers(cells, "price", silent)
    return [None if math.isnan(value) else value for value in values], notes


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("12", 12),
        (" 12.5 ", 12.5),
        ("12,5", 12.5),
        ("0,125", 0.125),
        (",5", 0.5),
        ("1234,567", 1234.567),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1.234.567", 1234567),
        ("1,234,567", 1234567),
        ("12,34,567", 1234567),
        ("1 234,5", 1234.5),
        ("1\u202f234", 1234),
        ("1’234.50", 1234.5),
        ("−3", -3),
        ("+3", 3),
        ("(3.50)", -3.5),
        ("[1650]", 1650),
        ("[1650?]", 1650),
        ("c. 1650", 1650),
        ("1650.", 1650),
        ("-£4.20", -4.2),
        ("$-4.20", -4.2),
        ("4,20 €", 4.2),
        ("EUR 12,-", 12),
        ("35%", 35),
        ("24 cm.", 24),
        ("80 m²", 80),
        ("1,5E+03", 1500),
        ("'0042", 42),
        ("١٢٫٥", 12.5),
        ("１２", 12),
    ],
)
def test_a_number_is_read_as_it_was_meant(cell, value):
    assert read(cell) == ([value], [])


@pytest.mark.parametrize(
    "cell",
    ["n/a", "nan", "inf", "1e999", "1642/3", "1650-1660", "12.03.1650", "1½", "10²", "3 4", "A12", "12:30"],
)
def test_what_is_not_one_number_is_left_out_and_named(cell):
    values, notes = read("1", cell, "")
    assert values == [1, None, None]
    assert notes == [f"Cells of “price” that are not plain numbers, such as “{cell}”: 1."]


def test_the_other_cells_settle_a_doubtful_separator():
    assert read("1,250", "3,5") == ([1.25, 3.5], [])
    assert read("1,250", "3.5") == ([1250, 3.5], [])
    assert read("1.250", "3,5") == ([1250, 3.5], [])
    assert read("1.250", "2.000.000") == ([1250, 2e6], [])


def test_a_separator_that_nothing_settles_is_named_with_its_reading():
    assert read("1.250", "870") == ([1250, 870], ["In “price”, “1.250” was read as 1250."])
    assert read("1,250", "2") == ([1.25, 2], ["In “price”, “1,250” was read as 1.25."])
    assert read("1.250", "2.375") == ([1.25, 2.375], ["In “price”, “1.250” was read as 1.25."])


def test_points_and_commas_may_mix_until_a_cell_has_two_readings():
    assert read("1,5", "2.5") == ([1.5, 2.5], [])
    with pytest.raises(NamefoldError, match="“1,250” could be read in two ways"):
        read("1,5", "2.5", "1,250")


def test_mixed_units_are_refused_but_one_stray_unit_is_only_left_out():
    with pytest.raises(NamefoldError, match="mixes the units “cm” and “mm”"):
        read("1 cm", "2 cm", "3 cm", "40 mm", "50 mm")
    assert read("1 page", "2 pages", "3", "4 vols")[0] == [1, 2, 3, None]


def test_a_column_with_blanks_and_stray_text_holds_numbers_but_addresses_do_not():
    assert holds_numbers(["1,5", "", "n/a", "?", "-", "2", "3", "lost"], silent)
    assert not holds_numbers(["1 High Street", "2 Mill Lane", "3"], silent)
    assert not holds_numbers(["3 sermons", "2 ballads", "4 maps", "5 plays"], silent)
    assert not holds_numbers(["n/a", ""], silent)
