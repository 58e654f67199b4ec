import pytest
from hypothesis import given
from hypothesis import strategies as st

from namefold.core.dates.reading import UNKNOWN_YEAR
from namefold.core.dates.years import lacks_century, read_years, year_span

WAYS_TO_WRITE_1642 = """
1642 | 1642. | 1642.0 | 1642,00 | 1,642 | 1 642 | 1642/3 | 1642/43 | 1642-45 | 1642–1650 | [1642?] | 16[42]
[1]642 | c. 1642 | ca.1642 | ©1642 | between 1642 and 1650 | 1624 [i.e. 1642] | 1642[1643] | Anno Dom. 1642
1642-03-12 | 1642-03-12T10:30:00+01:00 | 12 March 1642 | March 12th, 1642 | 12/03/1642 | 12.3.1642
12MAR1642 | 16420312 | 16420000 | 12031642 | 03251642 | 1642年3月12日 | -94160
١٦٤٢ | ۱۶۴۲/۰۳/۱۲ | १६४२ | １６４２ | \u200f16\u200b42
M.DC.XLII | M. D. C. XLII. | mdcxlii | MDCXLIJ | m dc xl ii | MDCXXXXII | [M,DC,XLII] | ⅯⅮⅭⅩⅬⅡ
Anno Domini M.DC.XLII. | c. MDCXLII | CIↃ IↃ C XLII | MDCXLII-MDCL | 12 Mar. MDCXLII
1052 AH [1642] | 1052/1642 | AH 1052 | 1052 A.H. | ١٠٥٢ هـ | 5402 [1642] | AM 5402 | 1021 SH | STC 1234 (1642)
no. 1203, 1642 | 12 March 1642, 10 am | 12 March 1642 10:30 h
"""


@pytest.mark.parametrize("cell", WAYS_TO_WRITE_1642.strip().replace("\n", " | ").split(" | "))
def test_a_year_is_read_however_it_is_written(cell):
    years, unreadable = read_years([cell])
    assert (years.tolist(), unreadable) == ([1642], 0)


@pytest.mark.parametrize(
    ("cell", "year"),
    [
        ("[164-?]", 1645),
        ("164u", 1645),
        ("[16--?]", 1650),
        ("16––", 1650),
        ("17th century", 1650),
        ("1640s", 1645),
        ("31/02/1820", 1820),
        ("An VII", 1798),
        ("An 3.me de la République", 1794),
        ("An. 1653", 1653),
        ("45000", 2023),
        ("45000.2000", 2023),
        ("987", 987),
        ("c. 850", 850),
        ("0987-03-12", 987),
        ("MCMXCIV", 1994),
        ("1200 BC", -1200),
        ("c. 44 B.C.", -44),
        ("384-322 v. Chr.", -384),
        ("5th century BCE", -450),
        ("AD 43", 43),
        *(
            (cell, 1650)
            for cell in ("s. xvii", "17. Jh.", "C17", "17C", "XVIIe siècle", "siglo XVII", "XVII в.")
        ),
    ],
)
def test_open_digits_serial_dates_and_early_years_are_read(cell, year):
    assert read_years([cell])[0].tolist() == [year]


@pytest.mark.parametrize(
    "cell",
    ["42", "'42", "12/03/42", "12 March 42", "120342", "n.d.", "?", "mild", "M", "9999", "99999", "-999999"],
)
def test_a_cell_that_does_not_settle_the_year_is_counted_as_unreadable(cell):
    years, unreadable = read_years([cell])
    assert (years.tolist(), unreadable) == ([UNKNOWN_YEAR], 1)


def test_every_unreadable_row_counts_and_no_blank_one():
    years, unreadable = read_years(["", " \u00a0", "n.d.", "1600", "n.d."])
    assert (years.tolist(), unreadable) == ([0, 0, 0, 1600, 0], 2)


@given(st.text() | st.text("0123456789-./[]? mdclxvi"))
def test_any_text_gives_a_plausible_year_or_none(cell):
    assert -10_000 <= read_years([cell])[0][0] < 2100


def test_a_date_without_its_century_is_told_from_other_unreadable_ones():
    cells = ["6/2/06", "12 March 42", "'42", "06-Feb-06", "n.d.", "1642", "6/2/1906", "C17", ""]
    assert list(filter(lacks_century, cells)) == cells[:4]


def test_years_before_christ_are_printed_as_such():
    spans = [(-44, -44), (-384, -322), (-63, 14), (1590, 1594)]
    assert [year_span(*span) for span in spans] == ["44 BC", "384–322 BC", "63 BC–AD 14", "1590–94"]
