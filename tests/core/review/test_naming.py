import numpy as np

from namefold.core.project.cleaned import cleaned
from namefold.core.review import commands


def exported(user, *, replace=False):
    return cleaned(user.state, 0, replace=replace, accepted_only=False)


def test_two_people_of_one_name_export_with_their_years_until_one_is_named(user):
    user.decide(commands.split_at(user.state, user.group("Barnaby Colthurst"), 1620))
    assert {*user.shown()[6:12]} == {"Barnaby Colthurst (1560-1570)", "Barnaby Colthurst (1620-1625)"}
    user.decide(commands.rename(user.state, user.group("Barnaby Colthurste"), "Barnaby Colthurst II"))
    assert {*user.shown()[6:12]} == {"Barnaby Colthurst", "Barnaby Colthurst II"}


def test_where_the_years_are_the_same_the_ids_set_them_apart(begin):
    user = begin([("Agnes Penhallow", 1650)] * 2)
    user.decide(commands.take_out(user.state, 0, np.array([1])))
    assert user.shown() == [f"Agnes Penhallow (1650, no. {number})" for number in user.ids()]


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
