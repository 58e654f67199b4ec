import pytest

from namefold.core import NamefoldError, load_costs
from namefold.core.matching.letters.costs import BUILT_IN_COSTS, CostTable, built_in_costs, parse_costs

TABLE = CostTable().with_cost("ph", "f", 0.25).with_cost("e$", "", 0.1).with_cost("и", "і", 0.2)


@pytest.mark.parametrize("name", BUILT_IN_COSTS)
def test_a_table_survives_its_file(name):
    assert parse_costs(built_in_costs(name).to_csv()) == built_in_costs(name)


@pytest.mark.parametrize(
    ("resave", "encoding"),
    [
        (lambda text: text.replace(",", ";").replace(".", ","), "utf-8-sig"),
        (lambda text: text.replace(",", "\t").replace("\n", "\r\n\r\n"), "utf-16"),
        (lambda text: "\n".join(sorted(text.splitlines(), reverse=True)), "utf-8"),
        (str.upper, "utf-8"),
        (lambda text: "Our swaps,,,\n" + text, "utf-8"),
    ],
)
def test_a_table_opens_as_a_spreadsheet_saves_it(tmp_path, resave, encoding):
    path = tmp_path / "swaps.csv"
    path.write_bytes(resave(TABLE.to_csv()).encode(encoding))
    assert load_costs(path) == TABLE


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("swap,a,b,cheap", "Row 8: “cheap” is not a cost"),
        ("swap,a,b,-1", "not a cost"),
        ("swap,a,b,nan", "not a cost"),
        ("swap,a,,1", "letters in both columns"),
        ("swap,A,a,1", "already count as the same"),
        ("swap,abcde,a,1", "up to 4 letters"),
        ("swap,f,ph,0.9", "another cost"),
        ("mix,a,b,1", "not a kind of row"),
    ],
)
def test_a_bad_row_is_named(row, message):
    with pytest.raises(NamefoldError, match=message):
        parse_costs(TABLE.to_csv() + row)


def test_another_file_or_a_newer_version_is_refused():
    with pytest.raises(NamefoldError, match="not a cost table"):
        parse_costs("name,year\nAnn,1600")
    with pytest.raises(NamefoldError, match="newer Namefold"):
        parse_costs(TABLE.to_csv().replace("version 1", "version 2"))
