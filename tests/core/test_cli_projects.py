"""`clean --project`."""

import csv
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from namefold.core.cli import main
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.finding import FindSettings
from namefold.core.project import arranging
from namefold.core.project.project import Project
from namefold.core.project.updating import plan_update
from namefold.core.review import commands
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet

JANUARY = """printer,year,place,title
John Marchbank,1590,London,A sermon
John Marchbank; Agnes Penhallow,1592,Londn,An almanack
John Marchbank,1620,London,A ballad
John Marchbank,1622,York,A primer
Silas Dunnock,1600,York,A herbal
Silas Dunnock,1600,York,A garland
"""
FATHER, AGNES, SON, SILAS, OTHER_SILAS = range(5)


@pytest.fixture
def ids(tmp_path, monkeypatch):
    """Makes p.namefold, with two men split by year and two by row, and returns their ids."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "jan.csv").write_text(JANUARY)
    batch = Batch(read_sheet(load_source("jan.csv")), (0,), 1, FindSettings((";",)))
    inputs = Inputs((batch,), Settings.for_preset("early-modern"))
    with closing(Project.create(tmp_path / "p.namefold", inputs)) as project:
        project.commit(commands.split_at(project.state, project.state.groups.of_mention[0], 1620))
        project.commit(commands.take_out(project.state, project.state.groups.of_mention[6], np.array([6])))
        project.commit(arranging.add_field(project.workspace, Batch(batch.sheet, (2,)), "places"))
        places = project.workspace.others(project.state)[0]
        project.commit(commands.merge(places, places.groups.of_mention[:2].tolist()))
        groups = project.state.groups
    return [str(groups.id[groups.of_mention[mention]]) for mention in (0, 2, 3, 5, 6)]


def clean(tmp_path, text, *options, column="printer (group)"):
    (tmp_path / "in.csv").write_text(text)
    assert (
        main(["clean", "in.csv", "-o", "out.csv", "--column", "printer", "--project", "p.namefold", *options])
        == 0
    )
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row[column] for row in csv.DictReader(file)]


def test_the_projects_year_column_and_separator_are_the_defaults(ids, tmp_path):
    february = "Year,printer\n1623,Agnes Penhallow; John Marchbank\n1591,John Marchbank\n"
    assert clean(tmp_path, february) == [f"{ids[AGNES]}; {ids[SON]}", ids[FATHER]]


def test_a_column_of_the_projects_that_the_file_lacks_is_named(ids, tmp_path, capsys):
    february = "printer,date\nJohn Marchbank,1623\nJohn Marchbank,1591\n"
    clean(tmp_path, february)
    assert "no column “year”" in capsys.readouterr().out
    assert clean(tmp_path, february, "--year-column", "date") == [ids[SON], ids[FATHER]]
    assert "no column" not in capsys.readouterr().out


def test_an_edited_copy_keeps_its_splits(ids, tmp_path, capsys):
    header, *rows = JANUARY.replace("A sermon", "A Sermon").splitlines()
    found = clean(tmp_path, "\n".join([header, *rows[::-1]]))
    assert found[:3] == [ids[OTHER_SILAS], ids[SILAS], ids[SON]]
    assert "edited copy of jan.csv: 1 row corrected" in capsys.readouterr().out


def test_decisions_that_cannot_follow_are_listed(ids, tmp_path, capsys):
    clean(tmp_path, JANUARY.replace("Silas Dunnock,1600,York,A garland\n", ""))
    assert "Row 7, “Silas Dunnock”" in capsys.readouterr().out


def test_each_column_is_cleaned_in_its_own_field(ids, tmp_path):
    assert clean(tmp_path, JANUARY, "--column", "place", column="place (standard)")[:2] == ["London"] * 2


def test_two_runs_never_give_one_id_to_two_people(ids, tmp_path, capsys):
    clean(tmp_path, JANUARY)
    assert "not in the project" not in capsys.readouterr().out
    given = []
    for name in ("William Gadsolt", "Tobit Ferrabee", "William Gadsolt"):
        clean(tmp_path, f"printer,year\n{name},1600\n")
        assert "not in the project" in capsys.readouterr().out
        given.append((tmp_path / "out.csv").read_text().split(",")[-1])
    assert given[0] == given[2] != given[1]


@pytest.mark.parametrize("outputs", [["-o", "jan.csv"], ["-o", "out.csv", "--mentions", "jan.csv"]])
def test_the_projects_source_is_never_overwritten(ids, tmp_path, outputs):
    (tmp_path / "feb.csv").write_text("printer\nWilliam Gadsolt\n")
    assert main(["clean", "feb.csv", *outputs, "--column", "printer", "--project", "p.namefold"]) == 2
    assert (tmp_path / "jan.csv").read_text() == JANUARY
    assert not (tmp_path / "out.csv").exists()


def test_nor_is_the_spreadsheet_that_it_read_before_an_update(ids, tmp_path):
    (tmp_path / "feb.csv").write_text(JANUARY.replace("A sermon", "Sermons"))
    with closing(Project.open(tmp_path / "p.namefold")) as project:
        project.commit(
            plan_update(project.workspace, 0, read_sheet(load_source(tmp_path / "feb.csv"))).decision
        )
    assert main(["clean", "feb.csv", "-o", "jan.csv", "--column", "printer", "--project", "p.namefold"]) == 2
    assert (tmp_path / "jan.csv").read_text() == JANUARY


def test_its_own_export_with_the_names_replaced_is_cleaned_to_the_same(ids, tmp_path):
    for source, output in (("jan.csv", "once.csv"), ("once.csv", "twice.csv")):
        options = "--column", "printer", "--project", "p.namefold", "--replace"
        assert main(["clean", source, "-o", output, *options]) == 0
    assert (tmp_path / "twice.csv").read_text() == (tmp_path / "once.csv").read_text() != JANUARY


def test_a_project_that_a_crash_left_with_a_journal_is_read_and_left_alone(ids, tmp_path):
    expected = clean(tmp_path, JANUARY)
    shutil.copy("p.namefold", "live")
    with closing(sqlite3.connect("live", isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE entry SET data = zeroblob(50000)")
        for suffix in ("", "-journal"):
            shutil.copy(f"live{suffix}", f"p.namefold{suffix}")
    assert clean(tmp_path, JANUARY) == expected
    assert (tmp_path / "p.namefold-journal").exists()
