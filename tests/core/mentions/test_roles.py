import pytest

from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.guessing import guess_batch, guess_for_names
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source

BAPTISMS = """\
Baptism date,Child forename,Father forename,Mother forename,\
Father surname,Mother surname,Abode,Father occupation
3 May 1861,Ellen,John,Sarah,Tolworth,,Marlby,Cooper
9 June 1863,Mark,,Agnes,,Pellam,Wendle,Servant
1 July 1865,Ruth,,,Orr,,Wendle,
"""
MARRIAGES = """\
Marriage date,Groom forename,Groom surname,Groom age,Bride forename,Bride surname,Bride's father,Witness
2 May 1860,John,Tolworth,24,Sarah,Fenwick,Amos Fenwick,Jane Orr
4 May 1860,Alan,Day,full,Mary,Orr,Thomas Orr,Amos Fenwick
"""


def read(text):
    return read_sheet(Source("register.csv", text.encode()))


def people(batch):
    return {batch.role_at(column).part: batch.name_cells(column) for column in batch.name_columns}


def facts(catalogue, name):
    mention = catalogue.spelled(catalogue.spelling_index[name])[0]
    found = {column.name: column.values[column.value[mention]] for column in catalogue.evidence.columns}
    return {name: value for name, value in found.items() if value}


def test_a_surname_column_serves_several_roles_but_is_nobodys_name_alone():
    assert people(guess_batch(read(BAPTISMS))) == {
        "child": ["Ellen Tolworth", "Mark Pellam", "Ruth Orr"],
        "father": ["John Tolworth", "", ""],
        "mother": ["Sarah Tolworth", "Agnes Pellam", ""],
    }


@pytest.mark.parametrize(
    "header",
    [
        "Date de baptême,Prénom,Nom,Prénom du père,Prénom de la mère",
        "Taufdatum,Vorname Kind,Familienname,Vorname Vater,Vorname der Mutter",
        "Baptised,Forename,Surname,Father,Mother",
        "Doopdatum,Voornaam kind,Achternaam vader,Voornaam vader,Voornaam moeder",
    ],
)
def test_roles_are_read_from_other_headers(header):
    found = people(guess_batch(read(f"{header}\n1801,Anna,Marot,Jan,Maria\n1803,Paul,Marot,Jan,Maria\n")))
    assert {part: names[0] for part, names in found.items()} == {
        "child": "Anna Marot",
        "father": "Jan Marot",
        "mother": "Maria Marot",
    }


def test_two_ticked_surnames_keep_their_forenames():
    batch = guess_for_names(read(MARRIAGES), [2, 5])
    assert people(batch) == {"groom": ["John Tolworth", "Alan Day"], "bride": ["Sarah Fenwick", "Mary Orr"]}
    batch = guess_batch(
        read("Buyer forename,Buyer surname,Seller forename,Seller surname\nAnn,Lee,John,Fry\n")
    )
    assert [batch.name_cells(column) for column in batch.name_columns] == [["Ann Lee"], ["John Fry"]]


def test_a_list_with_a_column_for_a_relative_is_still_one_person_a_row():
    batch = guess_batch(read("Name,Wife,Father\nJohn Lee,Ann Fry,Amos Lee\nAlan Day,Mary Orr,Tom Day\n"))
    assert (batch.name_columns, batch.roles, batch.evidence) == ((0,), (), ((1, "person"), (2, "person")))


def test_each_role_has_its_own_facts_and_two_registers_share_their_columns():
    baptisms = guess_batch(read(BAPTISMS))
    catalogue = Catalogue.of([baptisms, guess_batch(read(MARRIAGES), baptisms)])
    assert facts(catalogue, "Sarah Tolworth") == {
        "Birth": "1811/1847", "Sex": "f", "Spouse": "John", "Child": "Ellen", "Place": "Marlby",
        "role": "mother",
    }  # fmt: skip
    assert facts(catalogue, "Ellen Tolworth") == {
        "Birth": "1861", "Father": "John", "Mother": "Sarah", "Place": "Marlby", "role": "child",
    }  # fmt: skip
    assert facts(catalogue, "Alan Day")["Birth"] == "1775/1845"
    births = next(column for column in catalogue.evidence.columns if column.kind == "birth")
    groom = catalogue.spelled(catalogue.spelling_index["John Tolworth"])[1]
    assert births.values[births.value[groom]] == "1836"


def test_children_are_born_once_unless_a_baptism_is_transcribed_twice():
    twice = Catalogue.of([guess_batch(read(BAPTISMS + BAPTISMS.splitlines()[1]))])
    children = [role == "child" for role in twice.role]
    assert twice.evidence.census[children].tolist() == [-1, 0, 0, -1]
    assert set(twice.evidence.census[[not each for each in children]]) == {-1}


def test_a_burial_is_the_death_of_the_deceased_alone():
    text = "Burial date,Forename,Surname,Age,Father forename\n1861,Ellen,Lee,4,John\n1862,Tom,Fry,9,Amos\n"
    catalogue = Catalogue.of([guess_batch(read(text))])
    assert sorted(facts(catalogue, "Ellen Lee").values()) == ["1857", "1861", "John", "deceased"]
    assert facts(catalogue, "John Lee") == {"Sex": "m", "Child": "Ellen", "role": "father"}
