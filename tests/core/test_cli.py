import csv

import pytest

from namefold.core.cli import main
from namefold.core.matching.settings import Settings
from namefold.core.project.project import Project
from namefold.core.review import commands
from namefold.core.review.state import Inputs
from namefold.resources import FOLDER

BOOKS = "id,Printer,year\n001,John Wolfe,1590\n002,Iohn VVolfe,1591\n003,,1592\n004,NA,1593\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def clean(text, *options, command="clean"):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        assert main([command, "in.csv", "-o", "out.csv", *options]) == 0
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    return clean


def test_clean_adds_two_columns_and_changes_nothing_else(run):
    assert run(BOOKS, "--column", "printer", "--year-column", "C", "--preset", "early-modern") == [
        ["id", "Printer", "year", "Printer (standard)", "Printer (group)"],
        ["001", "John Wolfe", "1590", "John Wolfe", "1"],
        ["002", "Iohn VVolfe", "1591", "John Wolfe", "1"],
        ["003", "", "1592", "", ""],
        ["004", "NA", "1593", "NA", "2"],
    ]


def test_replace_writes_into_the_column(run):
    rows = run(BOOKS, "--column", "B", "--preset", "early-modern", "--replace")
    assert rows == list(csv.reader(BOOKS.replace("Iohn VV", "John W").splitlines()))


def test_several_columns_and_split_cells_are_one_pool_and_keep_their_separators(run):
    text = "printer,seller\nJohn Wolfe | Agnes Penhallow,Iohn VVolfe\n"
    text += "Agnes Penhallowe|Iohn Wolfe |,Agnes Penhallow\n"
    rows = run(text, "--column", "printer", "--column", "seller", "--split", "|", "--preset", "early-modern")
    assert [row[2:] for row in rows[1:]] == [
        ["John Wolfe | Agnes Penhallow", "2 | 1", "John Wolfe", "2"],
        ["Agnes Penhallow|John Wolfe |", "1|2 |", "Agnes Penhallow", "1"],
    ]


def test_guess_chooses_what_is_not_given_and_says_so(run, capsys):
    text = "id,name,born,parish\n1,John Lee,1744,Marlby\n2,John Lee,1744,Marlby\n3,John Lee,1814,Wendle\n"

    def groups(*options):
        return len({row[-1] for row in run(text, *options)[1:]})

    assert groups("--guess") == 2
    assert "born: when they were born" in capsys.readouterr().out
    assert groups("--column", "name") == 1
    assert groups("--column", "name", "--meaning", "born=birth") == 2
    assert groups("--guess", "--meaning", "born=none", "--meaning", "parish=none") == 1
    assert groups("--guess", "--recur", "no") == groups("--guess", "--census-column", "parish") == 3


def test_guess_cleans_all_the_people_of_a_row(run):
    rows = run("Groom forename,Groom surname,Bride forename,Bride surname\nJohn,Lee,Ann,Fry\n", "--guess")
    assert dict(zip(*rows, strict=True))["Bride (standard)"] == "Ann Fry"


def test_an_authority_list_gives_names_and_ids(run, tmp_path):
    (tmp_path / "list.csv").write_text('id,name\n0042,"Wolfe, John"\n')
    rows = run(BOOKS, "--column", "printer", "--preset", "early-modern", "--authority", "list.csv")
    assert [row[3:6:2] for row in rows[1:3]] == [["Wolfe, John", "0042"]] * 2


def test_a_projects_decisions_apply_to_another_file_and_the_project_is_untouched(run, tmp_path, batch_of):
    batch = batch_of([("John Wolfe", 1590), ("Iohn VVolfe", 1591)])
    project = Project.create(tmp_path / "p.namefold", Inputs((batch,), Settings.for_preset("early-modern")))
    project.record(project.history.then(commands.reject(project.state, [0])))
    project.close()
    before = project.path.read_bytes()
    rows = run(BOOKS, "--column", "printer", "--project", "p.namefold")
    assert [row[3] for row in rows[1:3]] == ["John Wolfe", "Iohn VVolfe"]
    assert project.path.read_bytes() == before


def test_unreadable_years_are_counted(run, capsys):
    run(BOOKS.replace("1591", "n.d.?x"), "--column", "printer", "--year-column", "year")
    assert "1 year could not be read" in capsys.readouterr().out


def test_themes_adds_a_column_of_named_themes(run):
    rows = run(
        (FOLDER / "sample.csv").read_text(encoding="utf-8"), "--column", "title", "--k", "5", command="themes"
    )
    assert rows[0][-1] == "title (theme)"
    assert len({row[-1] for row in rows[1:]} - {""}) == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.csv -o out.csv --column printer", "does not exist"),
        ("empty.csv -o out.csv --column printer", "empty"),
        ("in.csv -o out.csv --column publisher", "publisher"),
        ("in.csv -o nowhere/out.csv --column printer", "nowhere"),
        ("in.csv -o in.csv --column printer", "never"),
        ("in.csv -o out.csv --column printer --strictness 101", "0 to 100"),
        ("in.csv -o out.csv --column printer --preset cats", "cats"),
        ("in.csv -o out.csv --column printer --project in.csv", "not a Namefold project"),
        ("in.csv -o out.csv --column printer --costs in.csv", "cost"),
        ("in.csv -o out.csv --column printer --authority empty.csv", "Authority list"),
        ("in.csv -o out.csv", "--column"),
    ],
)
def test_bad_input_exits_2_with_one_line_and_no_output(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(BOOKS)
    (tmp_path / "empty.csv").touch()
    assert main(["clean", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty.csv", "in.csv"]
    assert (tmp_path / "in.csv").read_text() == BOOKS


def test_running_out_of_memory_is_one_line(monkeypatch, capsys):
    def exhausted(path):
        raise MemoryError

    monkeypatch.setattr("namefold.core.cli.commands.load_source", exhausted)
    assert main(["clean", "in.csv", "-o", "out.csv", "--column", "name"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "memory" in line


def test_the_summary_counts_one_of_a_thing_in_the_singular(tmp_path, capsys):
    (source := tmp_path / "in.csv").write_text("name\nAnn Oake\n")
    assert main(["clean", str(source), "-o", str(tmp_path / "out.csv"), "--column", "name"]) == 0
    assert capsys.readouterr().out.startswith("1 name in 1 spelling makes 1 group (")
