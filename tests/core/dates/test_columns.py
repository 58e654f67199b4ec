import csv

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.cli import main
from namefold.core.dates.column import DateSettings, read_column, read_days
from namefold.core.dates.reading import Order


def edtf(cells, **settings):
    return read_column(cells, DateSettings(**settings)).columns("date")[0][1]


def test_one_telling_cell_decides_the_order_for_the_column():
    assert edtf(["03/04/1820", "25/12/1820"]) == ["1820-04-03", "1820-12-25"]
    assert edtf(["03/04/1820", "12/25/20"]) == ["1820-03-04", ""]


@pytest.mark.parametrize("others", [[], ["25/12/1820", "12/25/1820"]])
def test_an_order_that_the_column_does_not_show_is_asked(others):
    cells = ["03/04/1820", "04/04/1820", "1820-03-04", *others]
    found = read_column(cells)
    assert (found.order, found.undecided, found.read) == (None, [("03/04/1820", 1)], len(cells) - 1)
    assert edtf(cells, order=Order.MONTH_FIRST)[0] == "1820-03-04"


@pytest.mark.parametrize(
    ("cell", "alone", "neighbours", "among_them"),
    [
        ("1902-03", "1902-03", ["1914-18"], "1902/1903"),
        ("-1600", "../1600", ["-500"], "-1599"),
        ("18500", "1950-08-25", ["1850", "1851"], ""),
        ("Archaic", "", ["Hellenistic"], "-0699~/-0479~"),
    ],
)
def test_other_cells_settle_a_spelling_with_two_readings(cell, alone, neighbours, among_them):
    assert (edtf([cell])[0], edtf([cell, *neighbours])[0]) == (alone, among_them)


def test_unread_cells_are_listed_commonest_first_and_one_correction_serves_all():
    cells = ["n.d.", "Lent term", "", "Lent term", "1600", " "]
    assert read_column(cells).unread == [("Lent term", 2), ("n.d.", 1)]
    found = read_column(
        [*cells, "Lent term "], DateSettings(corrections={"Lent term": "c. 1610", "n.d.": ""})
    )
    assert found.unread == []
    assert found.columns("d")[0] == ("d (EDTF)", ["", "1610~", "", "1610~", "1600", "", "1610~"])


def test_an_empty_column_gives_empty_columns():
    assert edtf([]) == []
    assert read_days([]).earliest.shape == (0, 3)


def test_a_negative_width_is_refused():
    with pytest.raises(NamefoldError, match="from 0 to"):
        edtf(["1600"], circa=-1)


def test_evidence_gets_days_ranges_and_dates_without_a_century():
    days = read_days(["4 March 1820", "c. 1820", "1720/1765", "04/03/61", "31/02/1820", "?"])
    assert days.earliest.tolist() == [
        [1820, 3, 4],
        [1820, 1, 1],
        [1720, 1, 1],
        [0] * 3,
        [1820, 1, 1],
        [0] * 3,
    ]
    assert days.latest[:, 0].tolist() == [1820, 1820, 1765, 0, 1820, 0]
    assert days.short[3].tolist() == [61, 3, 4]
    assert (days.approximate.nonzero()[0].tolist(), days.is_range.nonzero()[0].tolist()) == ([1], [2])


@pytest.fixture
def run(tmp_path):
    def dates(cells, *options):
        source, output = tmp_path / "in.csv", tmp_path / "out.csv"
        source.write_text("id,Made\n" + "".join(f"0{at},{cell}\n" for at, cell in enumerate(cells)), "utf-8")
        status = main(["dates", str(source), "-o", str(output), "--column", "made", *options])
        return status, output.exists() and list(csv.reader(output.read_text("utf-8-sig").splitlines()))

    return dates


def test_the_command_adds_three_columns_and_lists_what_it_left(run, capsys):
    assert run(["c. 1900", "n.d."], "--circa", "1")[1] == [
        ["id", "Made", "Made (EDTF)", "Made (earliest)", "Made (latest)"],
        ["00", "c. 1900", "1900~", "1899-01-01", "1901-12-31"],
        ["01", "n.d.", "", "", ""],
    ]
    assert "1 × “n.d.”" in capsys.readouterr().out


def test_the_command_never_guesses_the_order(run, capsys):
    assert run(["03/04/1820"]) == (2, False)
    assert "--date-order" in capsys.readouterr().err
    assert run(["03/04/1820", "1820", "1821"])[1][1][2] == ""
    assert "--date-order" in capsys.readouterr().out
    assert run(["03/04/1820"], "--date-order", "day-first")[1][1][2] == "1820-04-03"
