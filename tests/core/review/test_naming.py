from types import SimpleNamespace

import numpy as np

from namefold.core.mentions.evidence import Evidence, EvidenceColumn
from namefold.core.project.cleaned import cleaned
from namefold.core.review import commands
from namefold.core.review.namesakes import Spans
from namefold.core.review.naming import Marks, briefly, labelled


def exported(user, *, replace=False):
    return cleaned(user.state, 0, replace=replace, accepted_only=False)


def test_a_namesakes_years_give_way_where_room_is_short():
    assert briefly("John Vane (active 1600-1621)") == "John Vane, 1600–21"
    assert briefly("John Vane (recorded 1600-1621)", years=False) == "John Vane"
    assert briefly("John Vane (1580–1621)") == "John Vane (1580–1621)"


def test_two_people_of_one_name_export_with_their_years_until_one_is_named(user):
    user.decide(commands.split_at(user.state, user.group("Barnaby Colthurst"), 1620))
    assert {*user.shown()[6:12]} == {
        "Barnaby Colthurst (active 1560-1570)",
        "Barnaby Colthurst (active 1620-1625)",
    }
    user.decide(commands.rename(user.state, user.group("Barnaby Colthurste"), "Barnaby Colthurst II"))
    assert {*user.shown()[6:12]} == {"Barnaby Colthurst", "Barnaby Colthurst II"}


def test_where_the_years_are_the_same_the_ids_set_them_apart(begin):
    user = begin([("Agnes Penhallow", 1650)] * 2)
    user.decide(commands.take_out(user.state, 0, np.array([1])))
    assert user.shown() == [f"Agnes Penhallow (no. {number % 1000})" for number in user.ids()]


def test_a_long_id_is_cut_to_its_last_digits_unless_a_namesake_has_those():
    ids, years = np.array([205, 8352360205, 8352360077]), np.zeros(3, int)
    marks = Marks(SimpleNamespace(evidence=Evidence()), np.arange(3), Spans(years, years), ids, places=False)
    told = labelled(dict.fromkeys(range(3), "Ann"), marks)
    assert list(told.values()) == ["Ann (no. 205)", "Ann (no. 8352360205)", "Ann (no. 77)"]


def test_a_style_rewrites_the_standard_names_and_leaves_the_groups_and_typed_names(user):
    user.decide(commands.rename(user.state, user.group("Agnes Penhallow"), "Widow Penhallow"))
    ids = user.ids()
    user.set(name_style="surname-first")
    user.reopen()
    assert (user.shown()[0], user.shown()[-1], user.ids()) == ("Marchbank, John", "Widow Penhallow", ids)


def test_ditto_marks_and_error_values_get_no_name_and_no_id_unless_the_user_says_so(begin):
    user = begin([("Agnes Penhallow", 1650), ("Ditto", 1651), ("#N/A", 1652), ("do.", 1653)])
    assert [list(cells)[1:] for _, cells in exported(user).added] == [[""] * 3] * 2
    assert exported(user, replace=True).replaced == {0: {}}
    user.decide(commands.accept(user.state, [user.group("do.")]))
    assert exported(user).added[0][1][3] == "do."


def test_after_a_split_each_part_is_named_from_its_own_rows(begin):
    rows = (
        [("Laurence Chapwell", 1620)] * 30 + [("Lawrence Chapwell", 1655)] * 6 + [("Laurence Chapwell", 1656)]
    )
    user = begin(rows)
    user.decide(commands.split_at(user.state, user.group("Lawrence Chapwell"), 1650))
    assert set(user.shown()) == {"Laurence Chapwell", "Lawrence Chapwell"}


def test_a_forename_that_few_rows_give_does_not_name_the_group(begin):
    user = begin([("Roger Iackman", 1600)] * 20 + [("Robert Jackman", 1601)])
    if len(user.state.groups) > 1:
        user.decide(commands.merge(user.state, [0, 1]))
    assert set(user.shown()) == {"Roger Iackman"}


def test_places_are_told_apart_by_where_they_lie_and_never_by_years():
    within = EvidenceColumn("county", "within", ["", "Essex", "Fife"], np.array([1, 1, 2, 0]))
    catalogue = SimpleNamespace(evidence=Evidence((within,)))
    spans = Spans(np.array([1600, 1700, 1800]), np.array([1650, 1750, 1850]))
    marks = Marks(catalogue, np.array([0, 0, 1, 2]), spans, np.array([7, 8, 9]), places=True)
    told = labelled(dict.fromkeys(range(3), "Newport"), marks)
    assert list(told.values()) == ["Newport (Essex)", "Newport (Fife)", "Newport (no. 9)"]


def test_the_years_of_objects_do_not_say_that_anyone_was_active():
    catalogue = SimpleNamespace(evidence=Evidence(active=False))
    spans = Spans(np.array([1900, 1618]), np.array([1950, 1618]))
    marks = Marks(catalogue, np.arange(2), spans, np.array([7, 8]), places=False)
    told = labelled(dict.fromkeys(range(2), "Ann Oake"), marks)
    assert list(told.values()) == ["Ann Oake (recorded 1900-1950)", "Ann Oake (no. 8)"]
