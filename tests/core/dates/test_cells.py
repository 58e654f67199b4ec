import pytest
from edtf import parse_edtf
from hypothesis import given, settings
from hypothesis import strategies as st

from namefold.core.dates.cell import read_date
from namefold.core.dates.reading import Habits

AS_EDTF = """
1642 → 1642 | 1642-03-12 10:30:00 → 1642-03-12 | 12 March 1642 → 1642-03-12 | March 12th, 1642 → 1642-03-12
1642 March 12 → 1642-03-12 | 12.III.1642 → 1642-03-12 | 3/1642 → 1642-03 | 1642年3月12日 → 1642-03-12
1900-00-00 → 1900 | 1975/03 → 1975-03 | Spring 1950 → 1950-21 | winter 1950/51 → 1950-12/1951-02
ca. 1902–20 → 1902~/1920~ | 1642? → 1642? | c. 1642 (?) → 1642% | 1720/1765 → 1720/1765
[164-?] → 1640?/1649? | 19uu → 19XX | 1920er Jahre → 192X | early 1920s → 1920/1923 | 1900s-1920s → 1900/1929
before 1600 → [..1600] | 1850 or later → [1850..] | between 1850 and 1860 → [1850..1860]
1292 × 1307 → [1292..1307] | 1850 or 51 → [1850,1851] | 1773 og 1789 → {1773,1789} | 1850 ± 5 → [1845..1855]
1920- → 1920/.. | 1850?- → 1850?/.. | 1850-present → 1850/.. | ?-1850 → ../1850 | FROM 1850 → 1850/..
after 1850, before 1860 → [1850..1860] | 1624 [i.e. 1642] → 1642 | 1850-1900 (bulk 1860-70) → 1850/1900
12-15 March 1642 → 1642-03-12/1642-03-15 | March 12-15, 1642 → 1642-03-12/1642-03-15
28 Dec - 3 Jan 1901 → 1900-12-28/1901-01-03 | 20 Mar 1697/98 → 1698-03-20 | 29 Feb 1700 → 1700-02
s. xiii med → 1235/1265 | s. xiii² → 1250/1299 | s. xiiex → 1175/1199 | s. XV 3/4 → 1450/1474
s. xiv/xv → 1390/1409 | 2nd half of the 15th century → 1450/1499 | 14th century, last quarter → 1375/1399
15th century, c. 1470–80 → 1470~/1480~ | 15th century (after 1450) → [1450..1499]
14th (?) cent. → 1300?/1399?
15th century (in part 1484) → 14XX | late 19th–early 20th century → 1885/1914 | C1-C2 AD → 0001/0199
later fourth or earlier fifth century → 0350/0449 | 1. Hälfte 19. Jh. → 1800/1849 | XVe-XVIe s. → 1400/1599
tweede helft 17de eeuw → 1650/1699 | metà del Cinquecento → 1535/1565
primera mitad del siglo XVI → 1500/1549
1800-talet → 18XX | конец XIX в. → 189X | Qing dynasty → 1644~/1912~
5ta 9bris 1638 → 1638-11-05 | iii kal. mai. 1300 → 1300-04-29 | anno mo cccco lxxij → 1472
le deux mai mil sept cent soixante dix huit → 1778-05-02 | tusent vierhundert und im zwölften jar → 1412
44 BC → -0043 | 238–7 BC → -0237/-0236 | 200–50 BC → -0199/-0049 | 27 BC-AD 14 → -0026/0014
1,200 BC? → -1199?
5th century BCE → -0499/-0400 | first half of the 5th century BC → -0499/-0450 | 283–274 → -0282/-0273
4th century BC (Orr 1988) → -0399/-0300 | AH 1 → 0622-07-16/0623-07-04 | 15 Ramadan 1052 → 1642-12-07
A.H. 623/1226 CE → 1226 | 5 Iyar 5708 → 1948-05-14 | ה' באייר תש"ח → 1948-05-14
18 brumaire an VIII → 1799-11-09 | An III → 1794-09-22/1795-09-22 | An IX [1800/01] → [1800,1801]
last quarter of the 19th or first quarter of the 20th century → 1875/1924 | 98–102 → 0098/0102
late 4th century early 3rd century BCE → -0314/-0285 | 9th century (after 820; before 836) → [0820..0836]
first decades of the 7th century → 0600/0624 | reign of Domitian → 0081~/0096~
Flavian, after 80 AD → 0080/0096~
"""
CASES = [case.split(" → ") for case in AS_EDTF.strip().replace("\n", " | ").split(" | ")]
NO_DATES = """
n.d. | 12 | 3 May '03 | 31/02/1820 | 1850-45 | 1234-5678 | 0000-00-00 | MS 1234 | Box 12 folder 345
Dynasty 18
1500 BP | Samvat 1850 | 1969 AH | between 1850 and the war | from 1850 to the war | mil six cent nonnnte
as argued by Orr (1994) from the lettering | 昭和12年 | 31 brumaire an VIII | Imperial
"""


@pytest.mark.parametrize(("cell", "edtf"), CASES)
def test_what_cataloguers_write_becomes_edtf(cell, edtf):
    assert read_date(cell, Habits()).edtf == edtf


@pytest.mark.parametrize("edtf", sorted({edtf for _, edtf in CASES}))
def test_edtf_is_valid_and_reads_as_itself(edtf):
    parse_edtf(edtf)
    assert read_date(edtf, Habits()).edtf == edtf


@pytest.mark.parametrize("cell", NO_DATES.strip().replace("\n", " | ").split(" | "))
def test_what_is_no_sure_date_is_left_unread(cell):
    assert read_date(cell, Habits()) is None


@pytest.mark.parametrize(
    ("cell", "earliest", "latest"),
    [
        ("c. 1900", "1897-01-01", "1903-12-31"),
        ("1900?", "1900-01-01", "1900-12-31"),
        ("c. Feb 1900", "1899-11-01", "1900-05-31"),
        ("c. 2 March 1904", "1904-02-28", "1904-03-05"),
        ("c. 2 BC", "-0005-01-01", "0002-12-31"),
        ("1900 to c. 1910", "1900-01-01", "1913-12-31"),
        ("before 1600", "", "1600-12-31"),
    ],
)
def test_circa_widens_a_date_by_its_own_unit(cell, earliest, latest):
    assert read_date(cell, Habits(), circa=3).cells[1:] == (earliest, latest)


@given(st.integers(1000, 2100), st.integers(0, 13), st.integers(0, 32), st.booleans())
def test_the_short_way_agrees_with_the_grammar(year, month, day, month_first):
    habits = Habits(month_first)
    for cell in (str(year), f"{year}-{month:02}-{day:02}", f"{day}/{month}/{year}"):
        assert read_date(cell, habits) == read_date(f" {cell}", habits)


WORDS = sorted({word for cell, _ in CASES for word in cell.split()} | {*"-/?(),;", "or", "and", "0", "9999"})
JUMBLES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)


@settings(max_examples=300)
@given(JUMBLES | st.text("0123456789-./[]?~ Xcm", max_size=12) | st.text(max_size=12))
def test_any_text_gives_valid_edtf_or_nothing(cell):
    if reading := read_date(cell, Habits(), circa=5):
        parse_edtf(reading.edtf)
        ends = [end for end in (reading.earliest, reading.latest) if end]
        assert ends and ends == sorted(ends)
        assert reading.year and all(year for year, _, _ in ends)
