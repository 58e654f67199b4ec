import csv
from pathlib import Path

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.cli import main
from namefold.core.exchange.answers import import_answers
from namefold.core.exchange.row_keys import row_key
from namefold.core.review import commands
from namefold.core.sheets.reading import load_source

OPTIONS = "--column", "name", "--year-column", "year", "--preset", "early-modern", "--strictness", "99"
PAIR = {"John Marchbank", "John Marshbanks"}


def write(name, rows, **options):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **options).writerows(rows)


def run(command, *more, source="in.csv"):
    assert main([command, source, "-o", "out.csv", *OPTIONS, *more]) == 0
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sides(question):
    return {question["name"], question["other name"]}


def fill_in(questions, answers, name="answers.csv", **options):
    for question in questions:
        question["answer"] = next((said for names, said in answers if names == sides(question)), "")
    write(name, [list(questions[0]), *(question.values() for question in questions)], **options)
    return "--answers", name


def standard(rows, name):
    return {row["name (standard)"] for row in rows if row["name"] == name}


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch, printers):
    monkeypatch.chdir(tmp_path)
    write("in.csv", [("name", "year"), *printers])


def test_questions_name_their_rows_as_a_spreadsheet_numbers_them(printers):
    questions = run("questions", "--count", "4")
    assert len(questions) == 4
    assert list(questions[0])[:7] == ["row", "other row", "name", "other name", "chance", "why", "answer"]
    for question in questions:
        assert printers[int(question["row"]) - 2][0] == question["name"]
        assert printers[int(question["other row"]) - 2][0] == question["other name"]
        assert 0 <= float(question["chance"]) <= 1
        assert question["why"]
        assert not question["answer"]


def test_answers_change_the_groups_and_are_not_asked_again():
    questions = run("questions")
    given = fill_in(questions, [(PAIR, "same"), ({"Barnaby Colthurst"}, "different")])
    rows = run("clean", *given)
    assert standard(rows, "John Marshbanks") == {"John Marchbank"}
    assert len(standard(rows, "Barnaby Colthurst")) == 2
    assert PAIR not in map(sides, run("questions", *given))


@pytest.mark.parametrize("word", ["same", "different", "unsure"])
def test_no_answered_question_comes_back(word):
    asked, given = set(), []
    for lot in range(12):
        if not (questions := run("questions", *given)):
            break
        rows = {frozenset((question["row"], question["other row"])) for question in questions}
        assert not rows & asked
        asked |= rows
        given += fill_in(questions, [(sides(question), word) for question in questions], f"{lot}.csv")
    assert not questions


def test_a_later_table_overrules_an_earlier():
    questions = run("questions")
    given = (
        *fill_in(questions, [(PAIR, "same")], "a.csv"),
        *fill_in(questions, [(PAIR, "different")], "b.csv"),
    )
    assert standard(run("clean", *given), "John Marshbanks") == {"John Marshbanks"}


def test_a_table_is_read_as_people_type_and_save_it():
    write(
        "a.csv",
        [("My answers",), (), ("Answer", "Other Row", "ROW"), (" Same ", "8.0", "2"), ()],
        delimiter=";",
    )
    assert standard(run("clean", "--answers", "a.csv"), "John Marshbanks") == {"John Marchbank"}


def test_answers_follow_their_names_when_the_rows_have_moved(printers, capsys):
    given = fill_in(run("questions"), [(PAIR, "same")])
    write("sorted.csv", [("name", "year"), *sorted(printers)])
    assert standard(run("clean", *given, source="sorted.csv"), "John Marshbanks") == {"John Marchbank"}
    assert "found in another row" in capsys.readouterr().out


@pytest.mark.parametrize("kept", ["key", "years", "neither"])
def test_an_answer_is_not_given_to_a_namesake_who_has_moved_into_its_row(begin, batch_of, kept):
    father, son, variant = ("John Marchbank", 1590), ("John Marchbank", 1650), ("J. Marshbanks", 1591)
    user = begin([father, son, variant, ("Agnes Penhallow", 1600)])
    user.decide(commands.split_at(user.state, user.group("John Marchbank"), 1650))
    line = {"row": 2, "other row": 4, "name": father[0], "other name": variant[0], "answer": "same"}
    line |= {"key": {"key": row_key(user.state.catalogue, 0)}, "years": {"years": "1590"}, "neither": {}}[
        kept
    ]
    write("a.csv", [line, line.values()])
    user.update(batch_of([son, father, ("Agnes Penhallow", 1600), variant]).sheet)
    if kept == "neither":
        with pytest.raises(NamefoldError, match="rows have moved"):
            import_answers(load_source("a.csv"), user.state)
    else:
        user.decide(import_answers(load_source("a.csv"), user.state)[0])
        assert user.ids()[3] == user.ids()[1] != user.ids()[0]


def test_a_row_with_several_names_and_a_name_like_a_formula_go_there_and_back():
    write(
        "in.csv",
        [("name", "year"), ("Agnes Penhallow; =John Marchbank", 1600), ("Ann Oake; John Marshbanks", 1600)],
    )
    questions = run("questions", "--split", ";")
    given = fill_in(questions, [({"'=John Marchbank", "John Marshbanks"}, "same")])
    one, other = (row["name (group)"].split("; ") for row in run("clean", "--split", ";", *given))
    assert one[0] != other[0] != other[1] == one[1]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("row", "other row", "answer"), (2, 8, "perhaps")], "a.csv, row 2: “perhaps” is no answer"),
        ([("row", "other row", "answer"), (2, 800, "same")], "row 800 of the spreadsheet does not hold"),
        ([("row", "other row", "answer"), ("x", 8, "same")], "“x” under “row” is no row number"),
        ([("row", "other row", "name", "answer"), (2, 8, "Nobody", "same")], "does not hold “Nobody”"),
        ([("row", "answer"), (2, "same")], "has no column “other row”"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(capsys, rows, message):
    write("a.csv", rows)
    assert main(["clean", "in.csv", "-o", "out.csv", *OPTIONS, "--answers", "a.csv"]) == 2
    assert message in capsys.readouterr().err
    assert not Path("out.csv").exists()


def test_questions_never_overwrite_answers():
    given = fill_in(run("questions"), [(PAIR, "same")])
    before = Path(given[1]).read_bytes()
    assert main(["questions", "in.csv", "-o", given[1], *OPTIONS, *given]) == 2
    assert Path(given[1]).read_bytes() == before


def test_a_project_takes_a_table_once_as_one_step_of_undo(strict):
    fill_in(run("questions"), [(PAIR, "same"), ({"Barnaby Colthurst"}, "different")])
    user, before = strict.user, strict.user.shown()
    decision, _ = import_answers(load_source("answers.csv"), user.state)
    assert decision.label == "Import 2 answers from answers.csv"
    user.decide(decision)
    assert user.spellings("John Marchbank") >= PAIR
    again, notes = import_answers(load_source("answers.csv"), user.state)
    assert (again, notes[-1]) == (None, "2 answers were in the project already.")
    user.record(user.project.history.undone())
    assert user.shown() == before
