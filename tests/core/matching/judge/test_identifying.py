import numpy as np
import pytest

from namefold.core.matching.comparisons.careers import FLAGGED, namesake_chances
from namefold.core.matching.dividing import division, namesake_shifts
from namefold.core.matching.placing import likeliest_for_initials
from namefold.core.matching.reasons import reasons

OTHERS = [("Paul Holt", 1850, "Bath"), ("Paul Holt", 1851, "Bath"), ("Ann Dove", 1851, "Ely")]
SHOPS = [
    *((name, 1630 + n, n) for n in range(4) for name in ("Thomas Cotes", "Richard Hale")),
    *((name, 1630 + n, 4 + n) for n in range(4) for name in ("Thomas Creede", "Anne Vere")),
]
BILLS = [("John Bill", year) for year in (1604, 1610, 1615, 1620, 1630, 1660, 1665, 1670, 1680)]


def said(state, these, those):
    return [text for text, _ in reasons(state.judge, np.array(these), np.array(those))]


def test_those_born_far_apart_are_different_people(grouped, pattern):
    rows = [("Mosbury, Charles", 1744), ("Mozbury, Charles", 1914)]
    rows += [("Dalwick, Edward", 1817), ("Dalwick, Edward Gurney", 1848)]
    state = grouped(rows, "name yearOfBirth")
    assert pattern(state) == "abcd"
    assert said(state, [2], [3]) == ["born 31 years apart, 1817 and 1848"]


def test_one_spelling_is_two_people_even_where_their_years_overlap(grouped, pattern, townsfolk):
    lives = (("4 Quarry Row", "York"), ("71 Tanner Street", "Truro"))
    rows = [("John Ashford", 1850 + n, *life) for life in lives for n in range(3)]
    others = [
        (name, 1850 + at % 5, *home)
        for at, (name, _, *home) in enumerate(townsfolk)
        if name[:9] != "John Ashf"
    ]
    state = grouped(rows + others, "name year address parish")
    assert pattern(state, 6) == "aaabbb"
    assert len(set(state.groups.names)) == len(state.groups)
    assert "parish: York against Truro" in said(state, [0, 1, 2], [3, 4, 5])
    assert division(state.judge, np.arange(6)).tolist() in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])


def test_a_stray_year_makes_no_second_person(grouped, pattern):
    rows = [("Silas Quennell", year, "printer") for year in (*range(1560, 1578), 1618)]
    rows += [
        (name, year, role)
        for name, year, role in zip(
            ["Ann Dove", "Paul Holt"] * 9, range(1590, 1608), ["seller", "binder"] * 9, strict=True
        )
    ]
    assert pattern(grouped(rows, "name year role", "early-modern"), 19) == "a" * 19


def test_one_move_does_not_make_another_person(grouped, pattern):
    rows = [("Silas Quennell", 1850 + n, "York" if n else "Hull") for n in range(4)]
    assert pattern(grouped(rows + OTHERS, "name year parish"), 4) == "aaaa"


def test_unlike_spellings_are_one_person_where_the_evidence_is_strong(grouped, pattern, townsfolk):
    home = "4 Quarry Row", "Ely"
    rows = [("Margaret Oakes", "1820-03-04", *home), ("Peggy Noaks", "4 March 1820", *home)]
    assert pattern(grouped([row[:1] for row in rows + townsfolk], "name"), 2) == "ab"
    assert pattern(grouped(rows + townsfolk, "name dob address birthplace"), 2) == "aa"


def test_twins_and_heirs_share_everything_and_stay_apart(grouped, pattern):
    names = ("Mary Oakes", "Sarah Oakes", "John Oakes", "the heirs of John Oakes")
    rows = [(name, 1620, "Ely") for name in names] * 2 + [
        ("Tom Marsh", 1600, "Hull"),
        ("Sam Hill", 1590, "Rye"),
    ]
    assert pattern(grouped(rows, "name born parish", "early-modern"), 8) == "abcdabcd"


def test_a_blank_says_nothing_and_bridges_nobody(grouped, pattern):
    rows = [("Ann Lee", 1820), ("Ann Lee", 1821), ("Ann Lee", 1790), ("Ann Lee", 1791), ("Ann Lee", "")]
    state = grouped([*rows, ("Tom Marsh", 1800), ("Tom Marsh", "")], "name born")
    assert pattern(state) == "aabbcdd"
    assert state.groups.open[state.groups.of_mention[4]]
    sides = state.judge.sides(state.groups.of_mention)
    blank, others = state.groups.of_mention[[4, 4]], state.groups.of_mention[[0, 2]]
    assert (state.judge.weigh(sides, blank, others).chance > 0.4).all()


@pytest.mark.parametrize("times", [1, 9])
def test_an_initial_does_not_lead_from_one_forename_to_another(grouped, pattern, times):
    rows = [("Robert Sallowby", 1640, "Rye"), ("Richard Sallowby", 1640, "Rye")]
    rows += [("R. Sallowby", 1640, "Rye")] * times
    assert pattern(grouped(rows + OTHERS, "name year parish", "early-modern"), 2) == "ab"


def test_being_named_in_one_record_counts_against_a_pair(grouped):
    rows = [(name, 1700 + n, n) for name in ("Anna Meier", "Anne Meier") for n in range(2)]
    state = grouped([*rows, ("Hans Roth", 1700, 5), ("Urs Keller", 1700, 5)], "name year record")
    found = dict(reasons(state.judge, np.array([0, 1]), np.array([2, 3])))
    assert found["named together in one record"] < -1


def test_father_and_son_are_flagged_without_evidence_and_parted_with_it(grouped, pattern):
    state = grouped(BILLS, "name year", "early-modern")
    assert (pattern(state), state.groups.namesakes.tolist()) == ("a" * 9, [True])
    rows = [(*row, "printer") for row in BILLS] + [("Ann Dove", 1650 + n, "seller") for n in range(4)]
    assert pattern(grouped(rows, "name year role", "early-modern"), 9) == "aaaaabbbb"


def test_one_year_of_birth_makes_a_long_span_one_life(grouped, pattern):
    rows = [(*row, 1598) for row in BILLS] + [("Ann Dove", 1650, 1625), ("Tom Hill", 1650, 1610)]
    state = grouped(rows, "name year born", "early-modern")
    assert pattern(state, 9) == "a" * 9
    shift = namesake_shifts(state.judge, state.suggestions.group)
    assert namesake_chances(state.catalogue.mentions.year, state.suggestions.group, 3, shift).max() < FLAGGED


def test_neither_a_stray_year_nor_a_body_is_flagged(grouped):
    rows = [("John Bill", year) for year in (1520, *range(1604, 1630))]
    rows += [("the Company of Stationers", year) for year in range(1604, 1700, 4)]
    assert not grouped(rows, "name year", "early-modern").groups.namesakes.any()


def test_bare_initials_go_by_their_partners_or_stay_open_with_candidates(grouped):
    rows = [("T. C.", 1632, 9), ("Anne Vere", 1632, 9), ("T. C.", 1631, 10), ("Richard Hale", 1631, 10)]
    rows += [("T. C.", 1631, 11), ("T. C.", 1720, 12)]
    state = grouped(rows + SHOPS, "name year record", "early-modern")
    group, name = state.groups.of_mention, state.groups.name
    assert [name(group[row]) for row in (0, 2, 4, 5)] == ["Thomas Creede", "Thomas Cotes", "T. C.", "T. C."]
    offered = likeliest_for_initials(state.judge, group, np.array([4]))
    assert {name(g) for g, _ in offered} == {"Thomas Cotes", "Thomas Creede"}
    assert offered[0][1] >= offered[1][1]
    assert 0.6 < offered[0][1] + offered[1][1] < 1
    assert likeliest_for_initials(state.judge, group, np.array([5])) == []
    assert said(state, [0], state.groups.mentions_of(group[0]))[0] == "both named with Anne Vere"


def test_bare_initials_go_by_the_year_where_there_is_nothing_else(grouped, pattern):
    rows = [
        (name, year + n) for name, year in (("Thomas Cotes", 1630), ("Thomas Creede", 1595)) for n in range(5)
    ]
    state = grouped([("T. C.", 1632), ("T. C.", 1597), *rows], "name year", "early-modern")
    assert pattern(state) == "ab" + "a" * 5 + "b" * 5


def test_a_reason_never_cites_years_that_the_mention_brought_itself(grouped):
    state = grouped([("J. Bill", 1660), *BILLS[:4]], "name year", "early-modern")
    assert said(state, [0], range(5)) == ["40 years between them: 1660 and 1604–20"]


@pytest.mark.parametrize(
    "rows",
    [
        [("Ann Lee", "", "", "", 1)],
        [("?", 1800, 1780, "Ely", 1), ("T. C.", 1800, 1781, "Rye", 1)],
        [("Ann Lee", "", "unknown", "n/a", 1), ("Ann Lee", "", "?", "", 1)],
        [
            ("Cato", "90 BC", "95 BC", "Rome", 1),
            ("Cato", "50 BC", "95 BC", "Rome", 2),
            ("Livy", 17, "59 BC", "Padua", 2),
        ],
        [("Ann Lee", 1800, "9" * 400, "x;" * 4000, 1), ("王偉", 1801, "-99999999", "北京", 1)],
    ],
)
def test_odd_tables_keep_equal_rows_together(grouped, rows):
    state = grouped(rows * 2, "name year born place record")
    first, second = np.split(state.groups.of_mention, 2)
    assert first.tolist() == second.tolist()
    sides = state.judge.sides(state.groups.of_mention)
    assert np.isfinite(state.judge.weigh(sides, *np.triu_indices(len(sides), 1)).chance).all()
