import random

import numpy as np
import pytest

from namefold.core.mentions.evidence_kinds import guess_kind

HEADER = "name year born birthplace label"


def test_evidence_parts_namesakes_that_spelling_joins(grouped, register, f1):
    assert f1(grouped([row[:2] for row in register], "name year"), register) < 0.6
    assert f1(grouped(register, HEADER), register) > 0.93


def test_columns_tell_without_a_telling_header(grouped, register, f1):
    assert f1(grouped(register, "name year c3 c4 label"), register) > 0.8


def test_row_order_changes_nothing(grouped, register):
    rows = [(*row[:-1], row[1] % 7 * 1000 + row[-1] // 3) for row in register]
    order = random.Random(1).sample(range(len(rows)), len(rows))
    one, other = (
        grouped(each, "name year born birthplace record") for each in (rows, [rows[n] for n in order])
    )
    ours, theirs = one.groups.of_mention[order].tolist(), other.groups.of_mention.tolist()
    assert len(set(zip(ours, theirs, strict=True))) == len(set(ours)) == len(set(theirs))
    assert np.array_equal(one.groups.chance[order], other.groups.chance)
    assert one.results.worth == other.results.worth


@pytest.mark.parametrize(
    ("header", "cell", "said"),
    [
        ("number", lambda n, row: n, "no more often than others"),
        ("shelf", lambda n, row: random.Random(-n).randrange(9), "no more often than others"),
        ("town", lambda n, row: f"Town {random.Random(n).randrange(31)}", "no more often than others"),
        ("county", lambda n, row: "Kent", "one value throughout"),
        ("origin", lambda n, row: row[3].upper(), "repeats “birthplace”"),
        ("family", lambda n, row: row[0].split()[1], "repeats the name"),
        ("empty", lambda n, row: "", "no value"),
    ],
)
def test_a_column_that_tells_nothing_is_left_out(grouped, register, f1, header, cell, said):
    rows = [(*row[:-1], cell(n, row), row[-1]) for n, row in enumerate(register)]
    state = grouped(rows, HEADER.replace("label", f"{header} label"))
    assert said in state.results.worth[header]
    assert f1(state, rows) == pytest.approx(f1(grouped(register, HEADER), register), abs=0.005)


def test_each_column_is_given_its_worth_in_words(grouped, register):
    worth = grouped(register, HEADER).results.worth
    assert worth["born"].startswith("Weak. Rows with one rare name agree in it")
    assert "times in 100" in worth["birthplace"]
    few = grouped([("Ann Lee", "Ely"), ("Ann Lee", "Ely"), ("Tom Hill", "Hull")], "name parish")
    assert few.results.worth["parish"].startswith("Too few names recur")


def test_a_rare_value_weighs_more_than_a_common_one(grouped, register):
    rows = [(*row[:3], "London" if row[-1] % 2 else row[3], row[-1]) for row in register]
    added = [("Silas Quill", "", "", "Zennor", 0), ("Silas Quill", "", "", "London", 0)]
    judge = grouped([*added, *added, *rows], HEADER).judge
    sides = judge.sides(np.arange(len(rows) + 4))
    rare, common = judge.terms(sides, np.array([0, 1]), np.array([2, 3]))["birthplace (place)"]
    assert rare > common + 1


@pytest.mark.parametrize(
    ("header", "cells", "kind"),
    [
        ("yearOfBirth", ["1744", "1914"], "birth"),
        ("Date of death", ["3 May 1801", "1799"], "death"),
        ("Born", ["Leeds", "Hull"], "place"),
        ("x", ["1801-03-04", "1799-11-30"], "date"),
        ("x", ["Vere, Thomas", "Dove, Ann"], "person"),
        ("x", ["A true relation of the late storm"], "text"),
        ("x", ["M", "F"], "sex"),
    ],
)
def test_a_columns_kind_is_guessed(header, cells, kind):
    assert guess_kind(header, cells) == kind
