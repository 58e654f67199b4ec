"""Lists as people download them, through the command line."""

import csv
from itertools import product

import pytest

from namefold.core.cli import main

PEOPLE = "value\nPhilippa Harkaway\nMary Tregarth\nOsbert Quennell\nTobias Marrable\nAgnes Marrable\n"

FIRSTS = ["Agnes", "Hugh", "Piers", "Edith", "Silas", "Maud", "Osbert", "Clara"]
LASTS = ["Dunnock", "Gadsolt", "Colthurst", "Penhallow", "Marchbank", "Vane", "Quennell"]


def town(key, name, others, country, province, population):
    cells = [
        key,
        name,
        name,
        others,
        "48.2",
        "16.4",
        "P",
        "PPL",
        country,
        "",
        province,
        "",
        "",
        "",
        population,
    ]
    return "\t".join(map(str, [*cells, "", 100, "Europe/Vienna", "2012-01-18"])) + "\n"


GEONAMES = (
    town(1, "Vienna", '"Becs,Wien', "AT", "09", 1_700_000)
    + town(2, "Vienna", "", "US", "VA", 15_000)
    + town(3, "Salem", "", "US", "OR", 60_000)
    + town(4, "Salem", "", "US", "MA", 41_000)
    + town(5, "London", "Londres", "GB", "ENG", 7_500_000)
    + town(6, "London", "", "CA", "08", 340_000)
    + town(7, "Polsk", "", "RU", "60", 20_000)
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The exported columns, by what their headers have in brackets."""
    monkeypatch.chdir(tmp_path)

    def clean(table, listed, *options):
        (tmp_path / "in.csv").write_text(table, encoding="utf-8")
        (tmp_path / "list.txt").write_text(listed, encoding="utf-8")
        given = ["in.csv", "-o", "out.csv", "--column", "value", "--authority", "list.txt", *options]
        assert main(["clean", *given]) == 0
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            columns = zip(*csv.reader(file), strict=True)
            return {header.removeprefix("value (").removesuffix(")"): cells for header, *cells in columns}

    return clean


@pytest.mark.parametrize(
    "listed",
    [
        "id,name,aliases\nA,Philippa Harkaway,Corinna Vale;Mary Tregarth\nB,Osbert Quennell,\n",
        'item,itemLabel,itemAltLabel\nA,Philippa Harkaway,"Cora Vale, Mary Tregarth"\nB,Osbert Quennell,\n',
        'id,name,variants\nA,Philippa Harkaway,"Tregarth, Mary"\nB,Osbert Quennell,"Quennell, O."\n',
        "id,name\nA,Philippa Harkaway\nB,Osbert Quennell\nA,Mary Tregarth\n",
        "id,term,preferred\nA,Mary Tregarth,V\nB,Osbert Quennell,P\nA,Philippa Harkaway,P\n",
        "id,surname,forename\nA,Harkaway,Philippa\nA,Tregarth,Mary\nB,Quennell,Osbert\n",
    ],
)
def test_variants_join_their_entry_however_the_list_has_them(run, listed):
    found = run(PEOPLE, listed)
    assert found["authority id"] == ["A", "A", "B", "", ""]
    assert found["standard"][:3] == ["Philippa Harkaway", "Philippa Harkaway", "Osbert Quennell"]
    assert found["group"][0] == found["group"][1]
    assert found["authority status"] == ["matched"] * 3 + ["no match"] * 2


def test_web_addresses_are_ids_and_not_names(run):
    found = run(
        PEOPLE, "person,personLabel\nhttp://example.org/Q1,Tobias Marrable\nhttp://example.org/Q2,Ann Lee\n"
    )
    assert found["authority id"] == ["", "", "", "http://example.org/Q1", ""]


def test_rows_without_an_id_are_not_one_entry(run):
    found = run(PEOPLE, "id,name\n,Tobias Marrable\n,Agnes Marrable\nB,Osbert Quennell\n")
    assert found["standard"] == PEOPLE.splitlines()[1:]


@pytest.mark.parametrize(("born", "matched"), [(1898, True), (1899, True), (1887, False), (1831, False)])
def test_births_over_ten_years_apart_are_two_people(run, born, matched):
    table = f'value,born,died\n"Moorcroft, Henry",{born},1986\n'
    listed = 'id,name,bio\n1,Henry Moorcroft,"British, 1898–1986"\n'
    assert run(table, listed, "--evidence", "born", "--evidence", "died")["authority id"] == ["1" * matched]


def test_a_forename_and_a_year_of_birth_make_no_match(run):
    found = run(
        "value,born\nSusan Crowther,1941\n", "id,name,born\n1,Susan Fairley,1941\n", "--evidence", "born"
    )
    assert found["authority status"] == ["no match"]


def test_a_like_surname_and_a_year_of_birth_make_no_match(run):
    others = [
        (f"{first} {last}", 1900 + 7 * at % 90) for at, (first, last) in enumerate(product(FIRSTS, LASTS))
    ]
    table = "value,born\nFenella Tae,1963\nPhilippa Harkaway,1958\n" + "".join(
        f"{n},{y}\n" for n, y in others[:12]
    )
    listed = "id,name,born\nA,Fenella Taby,1963\nB,Philippa Harkeway,1958\n"
    listed += "".join(f"n{at},{name},{year}\n" for at, (name, year) in enumerate(others))
    assert run(table, listed, "--evidence", "born")["authority id"][:2] == ["", "B"]


def test_a_doubtful_match_gives_neither_its_id_nor_its_name(run):
    found = run("value\nTobias Marrable\n", "id,name\n1,Marrable\n", "--preset", "people")
    assert (found["standard"], found["authority id"]) == (["Tobias Marrable"], [""])
    assert found["authority status"] == ["doubtful"]
    assert 0.3 <= float(found["authority chance"][0]) <= 0.5


def test_a_geonames_file_places_towns_by_the_regions_in_their_cells(run):
    places = ["Vienna, Austria", "Wien, Österreich", "Vienna, Virginia", "Vienna (Va.)", "Vienna, France"]
    places += [
        "Salem, Massachusetts, USA",
        "Salem, Oregon",
        "London, Ontario",
        "London, Kent",
        "Polska",
    ]
    table = "value\n" + "".join(f'"{place}"\n' for place in places)
    found = run(table, GEONAMES, "--preset", "places", "--bring", "latitude")
    assert found["authority id"] == ["1", "1", "2", "2", "", "4", "3", "6", "5", ""]
    assert run('value\n"Salem, USA"\n', GEONAMES, "--preset", "places")["authority status"] == ["doubtful"]
    assert found["authority: latitude"][3:5] == ["48.2", ""]


def test_a_column_of_countries_counts_against_their_codes(run):
    table = "value,country\nVienna,Austria\nVienna,U.S.A.\nLondon,Canada\nLondres,England\n"
    found = run(table, GEONAMES, "--preset", "places", "--meaning", "country=within")
    assert found["authority id"] == ["1", "2", "6", "5"]


def test_two_letters_may_be_a_state_or_a_country(run):
    listed = GEONAMES + town(8, "Bern", "", "CH", "BE", 120_000)
    table = 'value\n"Salem, MA"\n"London, CA"\n"Bern, CH"\n'
    assert run(table, listed, "--preset", "places")["authority id"] == ["4", "6", "8"]


def test_a_geonames_file_is_cleaned_and_written_back_as_it_was(tmp_path):
    (source := tmp_path / "towns.txt").write_text(GEONAMES)
    out = tmp_path / "out.txt"
    assert main(["clean", str(source), "-o", str(out), "--column", "B"]) == 0
    lines = out.read_text(encoding="utf-8-sig").splitlines()
    assert [line.rsplit("\t", 2)[0] for line in lines] == GEONAMES.splitlines()


def test_the_guessed_columns_can_be_overruled(run):
    options = ("--authority-meaning", "b=name", "--authority-meaning", "c=id")
    found = run(PEOPLE, "name,b,c\nAnn Lee,Mary Tregarth,x\n", *options, "--authority-header-row", "1")
    assert found["authority id"] == ["", "x", "", "", ""]


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("id,name\n1,http://example.org/Q1\n", "codes or web addresses"),
        ("id,name\n1,Zozzle\n2,Yeo\n", "single words"),
        ("id,name\n1,Иван Петров\n", "another script"),
        ("id,name\n1,Mary Tregarth\n2,Mary Tregarth\n", "borne by several entries"),
        ("id,name\n1,Ann Lee\n", "does not have your names"),
    ],
)
def test_a_list_in_which_nothing_matches_says_why(run, capsys, listed, cause):
    assert set(run(PEOPLE, listed)["authority id"]) == {""}
    said = "".join(capsys.readouterr())
    assert "Nothing in list.txt matches" in said
    assert cause in said
