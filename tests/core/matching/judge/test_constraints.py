import numpy as np
import pandas as pd
import pytest

from namefold.core import group_names
from namefold.core.matching.reasons import reasons

HEADER = "name birth_date address town"
HOME, AWAY = ("4 Quarry Row", "Eastleach"), ("71 Tanner Street", "Mardle")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("John Quillon", "1901-03-04", *HOME), ("James Quillon", "1901-03-04", *HOME)),
        (("Paul Quillon", "1901-03-04", *HOME), ("Paula Quillon", "1901-03-04", *HOME)),
        (("Donald Quillon", "1901-03-04", *HOME), ("Ronald Quillon", "1901-03-04", *HOME)),
        (("Mary Ann Quillon", "1901-03-04", *HOME), ("Sarah Ann Quillon", "1901-03-04", *HOME)),
        (("John Quillon", "1901-03-04", *HOME), ("Zebedee Quillon", "1901-03-04", *HOME)),
        (("Kerenhappuch Quillon", "1901-03-04", *HOME), ("Tryphena Quillon", "1901-03-04", *HOME)),
        (("Hugh Quillon senior", "", *HOME), ("Hugh Quillon junior", "", *HOME)),
        (("Hugh Quillon I", "", *HOME), ("Hugh Quillon II", "", *HOME)),
        (("Hugh Quillon", "1871-03-04", *HOME), ("Hugh Quillon", "1903-11-19", *HOME)),
        (("Hugh Quillon", "1901-03-04", *HOME), ("Hugh Quillon", "1901-11-19", AWAY[0], HOME[1])),
        (("Infant Quillon", "1901-03-04", *HOME), ("Infant Quillon", "1904-06-21", *HOME)),
        (("Hugh Quillon", "", *HOME), ("Piers Zennor", "", *HOME)),
    ],
)
def test_two_people_stay_two_whatever_they_share(grouped, pattern, townsfolk, one, other):
    assert pattern(grouped([one, one, other, other, *townsfolk], HEADER), 4) == "aabb"


@pytest.mark.parametrize("other", ["1901-03-05", "1901-04-03", "1900-01-01", ""])
def test_a_slip_or_a_placeholder_in_a_date_parts_nobody(grouped, pattern, townsfolk, other):
    rows = [("Hugh Quillon", born, *HOME) for born in ("1901-03-04", "1901-03-04", other)]
    assert pattern(grouped(rows + townsfolk, HEADER), 3) == "aaa"


def test_two_digit_years_part_a_father_from_his_son(grouped, pattern, townsfolk):
    rows = [("Hugh Quillon", born, *HOME) for born in ("1871-03-14", "1903-11-19") for _ in range(2)]
    short = [(name, f"{born[8:]}-{born[5:7]}-{born[2:4]}", *rest) for name, born, *rest in rows + townsfolk]
    assert pattern(grouped(short, HEADER), 4) == "aabb"


def test_two_identifiers_are_two_people(grouped, pattern, townsfolk):
    rows = [("Hugh Quillon", f"0000-0002-{n}111-2220", "Eastleach") for n in (1, 1, 7, 7)]
    rows += [
        (name, f"0000-0001-{1000 + at // 2}-4448", town) for at, (name, *_, town) in enumerate(townsfolk)
    ]
    assert pattern(grouped(rows, "name orcid town"), 4) == "aabb"


def test_a_couple_with_like_forenames_stay_two(grouped, pattern, townsfolk):
    rows = [("Sidney Quillon", "1904-01-17", *HOME, "m"), ("Sydney Quillon", "1906-12-09", *HOME, "f")] * 2
    rows += [(*row, "mf"[at // 2 % 2]) for at, row in enumerate(townsfolk)]
    assert pattern(grouped(rows, f"{HEADER} sex"), 4) == "abab"


def test_nobody_is_born_after_their_death(grouped):
    rows = [("Hugh Quillon", "1493-08-02", "1493-08-20"), ("Hugh Quillon", "1497-02-11", "1498-01-05")]
    state = grouped(rows, "name born died")
    assert len(state.groups) == 2
    assert "one was born after the other's death" in dict(reasons(state.judge, np.array([0]), np.array([1])))


def test_a_short_form_that_both_hold_is_no_bridge_between_forenames(grouped, townsfolk):
    names = ["Giles Quillon"] * 3 + ["G. Quillon"] * 2 + ["George Quillon"] * 3
    judge = grouped([(name, "", *HOME) for name in names] + townsfolk, HEADER).judge
    sides = judge.sides_of([np.arange(4), np.arange(4, 8)])
    assert judge.weigh(sides, np.array([0]), np.array([1])).barred.all()


def test_one_spelling_of_a_place_is_parted_only_by_where_it_lies():
    evidence = {
        "maker": ["Lee", "Dove", "Dove", "Hill", "Lee"],
        "country": ["Canada", "Canada", "Peru", "", "Peru"],
    }
    places, years = ["Bexham"] * 4 + ["Orwick"], [1600, 1990, 1995, 1800, 1700]
    found = group_names(places, years, preset="places", evidence=pd.DataFrame(evidence))
    assert list(found["standard"]) == [*["Bexham (Canada)"] * 2, "Bexham (Peru)", "Bexham (Canada)", "Orwick"]


def test_a_firm_among_people_is_not_parted_by_the_dates_beside_it(grouped, pattern, townsfolk):
    rows = [("Quillon & Co.", "1801-03-04", *HOME), ("Quillon & Co.", "1903-11-19", *AWAY)]
    assert pattern(grouped(rows + townsfolk, HEADER), 2) == "aa"


def test_a_reason_claims_no_birth_for_rows_that_give_another(grouped, register):
    rows = [("Silas Quill", 1860, born, "Zennor", 0) for born in (1836, 1836, 1838, 1836)]
    state = grouped(rows + register, "name year born birthplace label")
    said = dict(reasons(state.judge, np.array([0]), np.array([1, 2, 3])))
    assert "both have rows that say born in 1836" in said
    assert not any(text.startswith("both born") for text in said)
