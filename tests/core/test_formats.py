"""MARC, GEDCOM and EAD from end to end: on the command line, and in a project."""

import csv
from pathlib import Path

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.cli import main
from namefold.core.edits.step import Step
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.guessing import guess_batch
from namefold.core.project import editing
from namefold.core.project.cleaned import cleaned
from namefold.core.project.pipeline import derive
from namefold.core.project.project import Project
from namefold.core.review.groups import Status
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Source
from namefold.core.sheets.writing import write_sheet

BOOKS = "".join(
    f"=LDR  00000nam a2200000 a 4500\n=001  b{number}\n=100  1\\$a{name}\n"
    f"=260  \\\\$aLondon :$bPrinted by {printer},$c163{number}.\n\n"
    for number, (name, printer) in enumerate(
        [
            ("Marchbank, John,$d1590-1641.", "Barnaby Colthurst"),
            ("Marchbank, John,$d1590-1641.", "Barnaby Colthurst"),
            ("Marchbanke, John,$d1590-1641.", "Barnabie Colthurst"),
            ("Marchbanck, John,$d1820-1899.", "Q. Z."),
        ]
    )
)
AUTHORITIES = """=LDR  00000nz  a2200000n  4500
=001  n5
=003  XX
=100  1\\$aMarchbank, John,$d1590-1641
=400  1\\$aMarjoribanks, Ian
"""
PEOPLE = [
    ("John /Marchbank/", "3 MAR 1801", "Saffron Walden"),
    ("John /Marchbanke/", "3 MAR 1801", "Saffron Walden"),
    ("John /Marchbank/", "9 MAY 1850", "Saffron Waldon"),
    ("Agnes /Penhalow/", "1 JUN 1822", "Truro"),
]
TREE = "0 HEAD\n1 CHAR UTF-8\n{}0 TRLR\n".format(
    "".join(
        f"0 @I{number}@ INDI\n1 NAME {name}\n1 BIRT\n2 DATE {date}\n2 PLAC {place}\n"
        for number, (name, date, place) in enumerate(PEOPLE, 1)
    )
)


@pytest.fixture
def clean(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, suffix, *options):
        Path(f"in{suffix}").write_bytes(text.encode())
        assert main(["clean", f"in{suffix}", "-o", f"out{suffix}", *options]) == 0
        return Path(f"out{suffix}").read_bytes().decode()

    return run


def rows_of(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("how", [("--column", "name"), ("--guess",)])
def test_headings_with_other_dates_are_other_people_and_get_no_label(clean, how):
    assert clean(BOOKS, ".mrk", *how, "--replace") == BOOKS.replace("Marchbanke", "Marchbank")


def test_without_replace_marc_keeps_its_spellings_and_says_so(clean, capsys):
    assert clean(BOOKS, ".mrk", "--column", "name") == BOOKS
    assert "--replace" in "".join(capsys.readouterr())


def test_an_authority_file_gives_ids(clean):
    Path("names.mrk").write_text(AUTHORITIES)
    changed = clean(BOOKS, ".mrk", "--guess", "--replace", "--authority", "names.mrk")
    assert changed == BOOKS.replace("Marchbanke", "Marchbank").replace("1641.", "1641.$0(XX)n5")


def test_printers_are_added_but_not_bare_initials(clean):
    changed = clean(BOOKS, ".mrk", "--column", "imprint", "--guess", "--replace")
    assert changed.count(entry := "=700  1\\$aColthurst, Barnaby,$eprinter.\n") == 3
    assert changed.replace(entry, "") == BOOKS


def test_a_modern_publisher_is_no_person_and_is_not_added_in_pieces(clean):
    books = BOOKS.replace("Printed by Barnaby Colthurst", "Tolworth Penhalow").replace(
        "Barnabie Colthurst", "Q. Z."
    )
    books = books.replace("Printed by Q. Z.", "Oxford University Press")
    added = [
        line
        for line in clean(books, ".mrk", "--column", "imprint", "--guess").splitlines()
        if line[:2] == "=7"
    ]
    assert set(added) - {"=710  2\\$aOxford University Press."} == {"=710  2\\$aTolworth Penhalow."}


@pytest.mark.parametrize(("firm", "century"), [("Toby Press", "18"), ("J. M. Tolworth", "19")])
def test_a_firm_that_begins_as_a_person_is_added_as_a_firm(clean, firm, century):
    books = BOOKS.replace("Printed by Q. Z.", firm).replace("$c1633", f"$c{century}83")
    assert f"=710  2\\$a{firm}." in clean(books, ".mrk", "--column", "imprint", "--guess")


def test_two_records_of_one_spelling_come_up_for_review():
    sheet = read_sheet(Source("in.ged", TREE.replace("Marchbanke", "Marchbank").encode()))
    groups = derive(
        Inputs((Batch(sheet, (sheet.header.index("name"),)),), Settings.for_preset("people"))
    ).groups
    joined = (groups.size > 1) & (groups.spelling_count == 1)
    assert set(groups.status[joined].tolist()) == {Status.TO_REVIEW}


def test_people_entered_twice_are_listed_and_stay(clean):
    changed = clean(TREE, ".ged", "--guess", "--replace", "--duplicates", "twice.csv")
    assert changed.replace("Marchbanke", "Marchbank") == TREE.replace("Marchbanke", "Marchbank")
    assert [(row["id"], row["other id"], row["other name"]) for row in rows_of("twice.csv")] == [
        ("I1", "I2", "John Marchbanke")
    ]


def test_namesakes_with_other_fathers_are_not_listed(clean):
    families = "".join(
        f"0 @P{child}@ INDI\n1 NAME {father}\n0 @F{child}@ FAM\n1 HUSB @P{child}@\n1 CHIL @I{child}@\n"
        for child, father in ((1, "Hugh /Marchbank/"), (2, "Barnaby /Marchbank/"))
    )
    tree = TREE.replace("0 TRLR", f"{families}0 TRLR")
    assert clean(tree, ".ged", "--guess", "--replace", "--duplicates", "twice.csv") == tree
    assert rows_of("twice.csv") == []


def test_a_guess_gives_nobody_the_other_names_of_their_double(clean):
    tree = TREE.replace("John /Marchbanke/", "John Henry /Marchbank/")
    assert clean(tree, ".ged", "--guess", "--replace", "--duplicates", "twice.csv") == tree
    assert [row["other name"] for row in rows_of("twice.csv")] == ["John Henry Marchbank"]


def test_birth_places_are_cleaned(clean):
    assert clean(TREE, ".ged", "--column", "birth place", "--replace") == TREE.replace("Waldon", "Walden")


def test_a_tree_without_names_passes_through(clean):
    nameless = "0 HEAD\n1 GEDC\n2 VERS 7.0\n0 INDI\n0 TRLR\n"
    assert clean(nameless, ".ged", "--column", "name", "--replace") == nameless


def test_a_finding_aid_gets_standard_forms_and_its_kinds_stay_apart(clean):
    people = ["Marchbank, John", "Marchbank, John", "Marchbanke, John", "Yorke"]
    places = ["York", "York", "New York", "North Carolina", "South Carolina"]
    names = [
        *(f"<persname>{each}</persname>" for each in people),
        *(f"<geogname>{each}</geogname>" for each in places),
    ]
    aid = f"<ead><archdesc>{''.join(f'<c>{each}</c>' for each in names)}</archdesc></ead>"
    assert clean(aid, ".xml", "--column", "name") == aid.replace(
        ">Marchbanke", ' normal="Marchbank, John">Marchbanke'
    )
    assert clean(aid, ".xml", "--guess", "--replace") == aid.replace("Marchbanke", "Marchbank")


def test_any_of_them_exports_as_a_table(clean, capsys):
    Path("in.ged").write_text(TREE)
    assert main(["dates", "in.ged", "-o", "out.ged", "--column", "birth date"]) != 0
    assert "no place for new columns" in capsys.readouterr().err
    assert main(["dates", "in.ged", "-o", "out.xlsx", "--column", "birth date"]) == 0
    assert read_sheet(load_source("out.xlsx")).columns[-3][0] == "1801-03-03"


def test_families_of_a_register_export_as_gedcom(clean):
    register = (
        "Baptised,Child forename,Father forename,Mother forename,Surname,Abode\n"
        '13/04/1861,Ellen,Barnaby,Betsy,Tolworth,"Fen @ Ely\n0 TRLR"\n'
        "c. 1863,Mark,Barnaby,Betsy,Tolworth,Ely\n"
    )
    clean(register, ".csv", "--guess", "--families", "tree.ged")
    sheet = read_sheet(load_source("tree.ged"))
    columns = (
        sheet.columns[sheet.find_column(each)] for each in ("name", "surname", "christening date", "father")
    )
    assert {row for row in zip(*columns, strict=True) if row[2]} == {
        ("Ellen Tolworth", "Tolworth", "13 APR 1861", "Barnaby Tolworth"),
        ("Mark Tolworth", "Tolworth", "ABT 1863", "Barnaby Tolworth"),
    }
    lines = Path("tree.ged").read_text("utf-8-sig").splitlines()
    assert "2 SOUR in.csv, row 2" in lines
    assert lines.count("0 TRLR") == 1


def test_a_project_keeps_edits_that_the_file_can_hold_and_refuses_others(tmp_path):
    (tmp_path / "in.ged").write_bytes(TREE.encode())
    sheet = read_sheet(load_source(tmp_path / "in.ged"))
    project = Project.create(
        tmp_path / "p.namefold", Inputs((guess_batch(sheet),), Settings.for_preset("people"))
    )

    def edit(do, header, **given):
        step = Step(do, (sheet.header.index(header),), given)
        project.commit(editing.edit(project.workspace, editing.batch_ids(project.workspace)[0], step))

    finding = {"pattern": False, "case": True, "whole": False}
    edit("replace", "birth place", find="Truro", put="Bodmin", **finding)
    with pytest.raises(NamefoldError, match="dates are like"):
        edit("replace", "birth date", find="JUN", put="Summer", **finding)
    with pytest.raises(NamefoldError, match="“id” cannot be changed"):
        edit("replace", "id", find="I", put="P", **finding)
    with pytest.raises(NamefoldError, match="cannot be added, removed"):
        edit("remove columns", "mother")
    project.close()

    project = Project.open(tmp_path / "p.namefold")
    state = next(iter(project.workspace.fields.values()))
    edits = cleaned(state, 0, replace=True, accepted_only=True)
    write_sheet(state.catalogue.batches[0].sheet, edits, tmp_path / "out.ged")
    project.close()
    assert (tmp_path / "out.ged").read_bytes().decode() == TREE.replace("Truro", "Bodmin")
