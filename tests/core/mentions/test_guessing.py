"""What is guessed of a sheet before anything runs."""

from dataclasses import replace

import pytest

from namefold.core.mentions.finding import FindSettings
from namefold.core.mentions.guessing import guess_batch
from namefold.core.mentions.separators import guess_separators
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source
from namefold.resources import FOLDER

PEOPLE = ["Anne Lee", "Thomas Orr", "Joan Fry", "Alan Day"] * 50


def read(text):
    return read_sheet(Source("list.csv", text.encode()))


@pytest.mark.parametrize(
    ("cells", "separators"),
    [
        ([*PEOPLE, "Mary Vane; Hugh Pellam"], (";",)),
        ([*PEOPLE, "Mary Vane and H. Pellam", "Lee, Anne & Orr, T."], (" and ", " & ")),
        (["Anne Lee; Thomas Orr and Joan Fry", "Alan Day"], (";", " and ")),
        (["Anne Lee, Thomas Orr", "Alan Day"], (",",)),
        (["Anne Lee\nThomas Orr", "Alan Day"], ("\n",)),
        (["Ann | Tom", "Jo", "Al | Jo"], ("|",)),
        (["王明;李华", "张伟"], (";",)),
        (["Lee, Anne", "Orr, Thomas J.", "Van Dam, John Henry"], ()),
        ([*PEOPLE, "Vane; Mary", "Hugh Pellam;", "Joan Fry; printer"], ()),
        (["Lee &amp; Co", "Orr &amp; Son", "Fry"], ()),
        (["Marks & Fenwick", "John Orr & Sons", "Trinidad and Tobago", "T. and R. Vane", "Vane A/S"], ()),
        ([], ()),
    ],
)
def test_separators_are_guessed_where_they_leave_whole_names(cells, separators):
    assert guess_separators(cells) == guess_separators(cells[::-1]) == separators


def test_long_lists_of_authors_are_preferred_to_a_short_publisher():
    authors = ["|".join(f"Bartholomew C. Stanway{'e' * n}{'s' * row}" for n in range(6)) for row in range(12)]
    rows = "".join(f"{cell},2015,Quillmore Press{' Ltd' * (at % 3)}\n" for at, cell in enumerate(authors))
    batch = guess_batch(read("Authors,Date,Publisher\n" + rows))
    assert (batch.name_columns, batch.finding.separators) == ((0,), ("|",))


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("Surname,Forename,Year", "Agnes Tolworth"),
        ("LAST_NAME,firstName,middle name", "Agnes Mary Tolworth"),
        ("Nom,Prénoms,Ville", "Agnes Tolworth"),
        ("Name,Vorname,Ort", "Agnes Tolworth"),
        ("Apellidos,Nombre,Lugar", "Agnes Tolworth"),
        ("Achternaam,Voornaam,Tussenvoegsel", "Agnes Mary Tolworth"),
        ("Wife's surname,Wife's forename,Father's forename", "Agnes Tolworth"),
        ("Surname,Place name,Mother's forename", "Tolworth"),
    ],
)
def test_a_name_in_several_columns_is_guessed_from_the_headers(header, name):
    batch = guess_batch(read(f"{header}\nTolworth,Agnes,Mary\nPellam,Hugh,John\n"))
    assert batch.name_cells(*batch.name_columns)[0] == name
    assert not {column for column, _ in batch.evidence} & {*batch.forename_columns}


def test_a_whole_name_beside_its_surname_is_not_doubled():
    batch = guess_batch(read("Name,Surname\nAgnes Tolworth,Tolworth\nHugh Pellam,Pellam\n"))
    assert (batch.name_columns, batch.forename_columns) == ((0,), ())


def test_a_whole_name_is_preferred_to_some_of_its_parts():
    rows = "Agnes Mary Tolworth,Agnes,Tolworth\nHugh Pellam,Hugh,Pellam\n"
    batch = guess_batch(read("person,forename,surname\n" + rows))
    assert (batch.name_columns, batch.forename_columns) == ((0,), ())


@pytest.mark.parametrize(("header", "record"), [("Book no.", 0), ("document_id", 0), ("person id", None)])
def test_the_record_column_is_one_that_names_a_book_or_document(header, record):
    rows = "A,Anne Lee,1600\nA,Thomas Orr,1600\nB,Joan Fry,1601\nC,Alan Day,1602\n"
    assert guess_batch(read(f"{header},name,year\n{rows}")).record_column == record


def test_titles_that_name_their_author_are_no_imprints():
    rows = '"Poems, by Anne Lee",John Vane\n"Essays, by Thomas Orr",Hugh Pellam\n'
    batch = guess_batch(read("title,printer\n" + rows))
    assert (batch.name_columns, batch.finding) == ((1,), FindSettings())


def test_imprints_without_a_formula_are_known_by_their_towns():
    rows = 'Anne Lee,"London : Vane and Orr, 1890"\nJoan Fry,"Paris : J. Marot, 1901"\n'
    batch = guess_batch(read("author,260\n" + rows))
    assert (batch.name_columns, batch.finding.extract) == ((1,), "imprint")


def test_a_later_batch_keeps_the_choices_and_finds_its_years_under_another_header():
    first = guess_batch(read("name,year,parish\nAnne Lee,1600,Marlby\nJoan Fry,1601,Wendle\n"))
    first = replace(first, finding=FindSettings((" with ",)), evidence=((2, "category"),), dittos=True)
    later = guess_batch(read("Parish,Date,Name\nMarlby,1650,Alan Day\n"), first)
    assert (later.name_columns, later.year_column, later.evidence) == ((2,), 1, ((0, "category"),))
    assert (later.finding, later.dittos) == (first.finding, True)
    renamed = guess_batch(read("year,printer\n1650,Alan Day\n"), first)
    assert (renamed.name_columns, renamed.finding) == ((1,), first.finding)
    assert guess_batch(later.sheet, replace(first, year_column=None)).year_column is None


def test_a_year_of_birth_is_evidence_and_not_the_year_of_the_record():
    batch = guess_batch(read("name,yearOfBirth\nAnne Lee,1744\nAnne Lee,1914\n"))
    assert (batch.year_column, batch.evidence) == (None, ((1, "birth"),))


def test_the_sample_is_a_catalogue_of_imprints_with_years_and_evidence():
    sheet = read_sheet(Source("sample.csv", (FOLDER / "sample.csv").read_bytes()))
    batch = guess_batch(sheet)
    assert [sheet.header[at] for at in (*batch.name_columns, batch.year_column)] == ["imprint", "year"]
    assert batch.evidence
    found = batch.names(*batch.name_columns)
    assert found.unclear and "widow of" in found.relation
