import random
from dataclasses import replace
from itertools import product

import pytest

from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.evidence_kinds import guess_kind
from namefold.core.mentions.guessing import guess_for_names
from namefold.core.mentions.values import is_placeholder, life_dates, years_of_age
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

FORENAMES = ("John", "William", "Thomas", "George", "Henry", "Mary", "Sarah", "Jane", "Emma", "Alice")
SURNAMES = [
    "".join(each).title() for each in product("bcdfghlmnprstw", "aeiou", ("ld", "rk", "mb"), ("ow", "ey"))
]
PEOPLE = [
    f"{FORENAMES[at % 10]} {surname}" for at, surname in enumerate(SURNAMES[::2] + SURNAMES[1:-1:2][::-1])
]


def guessed(header, rows, names=0):
    columns = [list(map(str, column)) for column in zip(*rows, strict=True)]
    sheet = Sheet(Source("table.csv", b""), ReadOptions(), tuple(header.split(",")), columns)
    return guess_for_names(sheet, [names])


def meanings(batch):
    return {batch.sheet.header[column]: meaning for column, meaning in batch.evidence}


def cells(batch):
    columns = Catalogue.of([batch]).evidence.columns
    return {column.name: [column.values[at] for at in column.value] for column in columns}


@pytest.fixture
def rng():
    return random.Random(0)


@pytest.mark.parametrize(
    ("header", "values", "kind"),
    [
        ("yearOfBirth", ["1744", "1914"], "birth"),
        ("Date of death", ["3 May 1801", "1799"], "death"),
        ("Geburtsdatum", ["04.03.61", "12.11.22"], "birth"),
        ("Born", ["Leeds", "Hull"], "place"),
        ("Leeftijd", ["23", "41", "6 mnd"], "age"),
        ("Person ID", ["17", "18"], "identifier"),
        ("d", ["1801-03-04", "1799-11-30"], "date"),
        ("x", ["Vere, Thomas", "Dove, Ann"], "person"),
        ("x", ["A true relation of the late storm"], "text"),
        ("x", ["M", "F"], "sex"),
        ("x", ["0000-0002-1825-0097"], "identifier"),
        ("x", ["Dutch, 1606–1669", "British, born 1931"], "life"),
        ("x", ["1600-1610", "1750-1800"], "category"),
    ],
)
def test_a_columns_kind_is_guessed(header, values, kind):
    assert guess_kind(header, values) == kind


def test_placeholders_are_told_from_values():
    nothing = [
        "1900-01-01",
        "01/01/1900",
        "0",
        "9999",
        "0000-00-00",
        "Unknown",
        "n/a",
        "No conocido",
        "?",
        "#N/A",
    ]
    assert all(map(is_placeholder, nothing))
    assert not any(map(is_placeholder, ["1900", "1900-01-02", "ND", "10", "99", "Nilsson"]))


def test_ages_and_life_dates_are_read():
    assert list(map(years_of_age, ["23", "23 years", "4 months", "3/12", "full age", "230"])) == [
        23,
        23,
        0,
        0,
        None,
        None,
    ]
    assert life_dates("German, Lübeck ca. 1548–1633 Nuremberg") == ("1548", "1633")
    assert life_dates("born 1930") == ("1930", "")
    assert life_dates("British, active 1760–1781") == ("", "")


@pytest.mark.parametrize(("reach", "active"), [(25, True), (400, False)])
def test_years_are_not_the_peoples_if_rare_names_outlast_a_life(rng, reach, active):
    rows = [(name, 1300 + at + rng.randrange(reach)) for at, name in enumerate(PEOPLE) for _ in range(3)]
    batch = guessed("name,year", rows)
    assert (batch.year_column, batch.active, Catalogue.of([batch]).evidence.active) == (1, active, active)


def test_an_objects_purchase_size_and_number_are_not_used(rng):
    rows = [
        (at, name, 1900 + at % 90, 1600 + at % 50, at % 7, rng.choice("AB")) for at, name in enumerate(PEOPLE)
    ]
    batch = guessed("Object ID,Artist,Acquired,Object date,Height,Department", rows, 1)
    assert (batch.year_column, batch.active, meanings(batch)) == (3, False, {"Department": "category"})


def test_each_row_is_another_person_unless_some_are_entered_twice(rng):
    rows = [(name, rng.randrange(1800, 1900)) for name in PEOPLE]
    assert set(Catalogue.of([guessed("name,born", rows)]).evidence.census) == {0}
    assert not guessed("name,born", rows + [(name + "e", born) for name, born in rows[:30]]).once
    assert not guessed("name,born", rows[:40]).once
    assert not guessed("name,number", [(name, at) for at, name in enumerate(PEOPLE)]).once


def test_a_census_is_a_list_between_which_and_the_next_people_recur(rng):
    people = [(name, rng.randrange(1800, 1840)) for name in PEOPLE]
    batch = guessed("name,born,x", [(*person, each) for person in people for each in "AB"])
    assert (batch.once, batch.census_column, meanings(batch)) == (True, 2, {"born": "birth"})
    assert not guessed("name,born,x", [(*person, rng.choice("AB")) for person in people * 2]).once


def test_a_birth_that_changes_under_one_name_is_someone_elses(rng):
    rows = [
        (name, rng.randrange(1500, 1600), 1500 + at % 90, 1510 + at % 80)
        for at, name in enumerate(PEOPLE * 3)
    ]
    assert meanings(guessed("printer,born,author's death", [row[:3] for row in rows])) == {
        "born": "other-date",
        "author's death": "other-date",
    }


def test_what_changes_under_one_name_never_keeps_rows_apart(rng):
    rows = [
        (name, at, at % len(PEOPLE), at % len(PEOPLE), rng.choice("MF")) for at, name in enumerate(PEOPLE * 3)
    ]
    assert meanings(
        guessed("name,Person no,Authority id,soc_sec_id,Sex", [(*r[:3], f"s{r[3] * 7}", r[4]) for r in rows])
    ) == {
        "Authority id": "identifier",
        "soc_sec_id": "category",
        "Sex": "other-detail",
    }


def test_a_baptism_is_not_the_fathers_birth():
    rows = [("John Lee", 1801, "3 May 1801"), ("John Lee", 1830, "4 June 1830")]
    assert "birth" not in meanings(guessed("Father,Year,Baptism date", rows)).values()


def test_unheaded_dates_a_lifetime_apart_are_a_birth_and_a_death(rng):
    rows = [(name, born := rng.randrange(1700, 1900), born + rng.randrange(40, 95)) for name in PEOPLE]
    batch = guessed("name,BeginDate,EndDate", rows)
    assert (batch.year_column, meanings(batch)) == (None, {"BeginDate": "birth", "EndDate": "death"})


def test_parallel_cells_are_lined_up_and_other_lists_are_not():
    rows = [
        ("Lee, Anne|Fry, John", "engraver|artist", "1701–1763|1690–1751", "Birds"),
        ("Fry, John|Day, Alan", "artist|printer", "1690–1751| ", "Men|Ships|Birds"),
    ]
    found = cells(guessed("Artist,Artist role,Artist bio,Tags", rows))
    assert found["Artist role"] == ["engraver", "artist", "artist", "printer"]
    assert found["Artist bio (birth)"] == ["1701", "1690", "1690", ""]
    assert found["Tags"] == ["Birds", "Birds", "Men|Ships|Birds", "Men|Ships|Birds"]


def test_ages_become_births_and_sexes_letters():
    rows = [("Anne Lee", 1851, 30, "Female"), ("John Fry", 1861, "?", "M"), ("Alan Day", 1861, 41, "unknown")]
    assert cells(guessed("name,year,age,sex", rows)) == {
        "age (birth)": ["1821", "", "1820"],
        "sex": ["f", "m", ""],
    }


def test_a_date_that_many_names_share_is_blank():
    rows = [(name, "1911-11-11" if at % 4 == 0 else f"{1500 + at}-03-04") for at, name in enumerate(PEOPLE)]
    assert cells(guessed("name,born", rows))["born"][:2] == ["", "1501-03-04"]


def test_a_place_has_only_what_it_lies_within_and_one_country_has_one_value():
    countries = ["England", "United Kingdom", "England", "probably France", "Canada"]
    batch = guessed(
        "City,Country,Title", [("London", each, f"A print of {each} in winter") for each in countries]
    )
    assert cells(batch) == {"Country": ["England", "England", "England", "", "Canada"]}


def test_the_county_of_the_archive_does_not_locate_the_places():
    villages = [(f"{name}ham", f"County {at % 4}") for at, name in enumerate(SURNAMES)] * 2
    assert meanings(guessed("place,county", villages)) == {"county": "within"}
    assert not guessed(
        "place,county", villages + [("London", f"County {at % 4}") for at in range(400)]
    ).evidence


def test_a_list_is_no_census_once_its_column_is_gone():
    batch = replace(guessed("name,list", [("Anne Lee", "A")]), once=True, census_column=1)
    assert not batch.moved({0: 0}.get).once
