"""A decision follows a row or a name only where that is certain. Otherwise it is listed."""

import numpy as np
import pytest

from namefold.core.edits.step import Step
from namefold.core.project import editing
from namefold.core.project.cleaned import cleaned
from namefold.core.project.updating import plan_update
from namefold.core.review import commands
from namefold.core.sheets.changes import plan_changes

JOHN = "John Marchbank"
DAYS = ["1901-03-04", "1903-05-06", "1961-07-08", "1963-09-10"]
OTHERS = [("Agnes Penhallow", "1950-01-21"), ("Silas Dunnock", "1951-02-22")]


def parted(begin, rows, son, **columns):
    user = begin(rows, **columns)
    user.decide(commands.take_out(user.state, user.group(JOHN), np.array(son)))
    user.decide(commands.rename(user.state, int(user.state.groups.of_mention[son[0]]), "The son"))
    return user


def sons(user):
    return [at for at, name in enumerate(user.shown()) if name == "The son"]


@pytest.mark.parametrize(
    "written",
    [
        ["10/09/1963", "08/07/1961", "06/05/1903", "04/03/1901"],
        ["9/10/1963", "7/8/1961", "5/6/1903", "3/4/1901"],
        ["10.09.63", "08.07.61", "06.05.03", "04.03.01"],
        ["10 September 1963", "8 July 1961", "6 May 1903", "4 March 1901"],
        ["1963-09-10 00:00:00", "1961-07-08 00:00:00", "1903-05-06 00:00:00", "1901-03-04 00:00:00"],
    ],
)
def test_a_date_in_another_format_is_the_same_value(begin, batch_of, written):
    user = parted(begin, [(JOHN, day) for day in DAYS], [2, 3])
    update = user.update(batch_of([(JOHN, day) for day in written]).sheet)
    assert (sons(user), update.lost) == ([0, 1], [])
    assert update.summary.startswith("No value has changed. 4 dates or numbers are in another format.")


@pytest.mark.parametrize("written", [["1300", "411", "12.5"], ["1.300,00", "411,00", "12,50"]])
def test_a_number_in_another_format_is_the_same_value(begin, batch_of, written):
    header = ("name", "year", "price")
    user = parted(begin, [(JOHN, 1600, n) for n in ("12.50", "00411", "1,300")], [2], header=header)
    assert not user.update(batch_of([(JOHN, 1600, n) for n in written], header).sheet).lost
    assert sons(user) == [0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["1901-03-04", "1901-04-03"], ["03/04/1901", "04/03/1901"]),
        (["1863-09-10", "1963-09-10"], ["10/09/63", "10/09/63"]),
        (["1901-03-04", "1961-07-08"], ["late", "early"]),
    ],
)
def test_rows_that_a_new_format_confuses_are_listed(begin, batch_of, old, new):
    user = parted(begin, [(JOHN, day) for day in old], [1])
    update = user.update(batch_of([(JOHN, day) for day in new]).sheet)
    assert sons(user) == []
    assert "The son" in [lost.group for lost in update.lost]


def test_identical_rows_follow_their_neighbours_but_not_a_sort(begin, batch_of):
    rows = [(JOHN, "1950"), OTHERS[0], (JOHN, "1950"), OTHERS[1]]
    user = parted(begin, rows, [2])
    assert not user.update(batch_of([("Tobit Ferrabee", "1900"), *rows]).sheet).lost
    assert sons(user) == [3]
    update = user.update(batch_of(sorted([("Tobit Ferrabee", "1900"), *rows])).sheet)
    assert (sons(user), update.in_doubt) == ([], 2)
    assert "cannot be told from another" in update.lost[0].why


def test_nobody_can_say_which_of_two_identical_neighbours_was_deleted(begin, batch_of):
    user = parted(begin, [OTHERS[0], (JOHN, "1950"), (JOHN, "1950"), OTHERS[1]], [1])
    assert user.update(batch_of([OTHERS[0], (JOHN, "1950"), OTHERS[1]]).sheet).lost
    assert sons(user) == []


def test_without_the_column_that_told_them_apart_the_user_is_asked_for_their_order(begin, batch_of):
    header = ("name", "year", "title")
    user = parted(begin, [(JOHN, 1600, "A sermon"), (JOHN, 1600, "A ballad")], [1], header=header)
    sheet = batch_of([(JOHN, 1600)] * 2).sheet
    assert plan_update(user.project.workspace, 0, sheet).in_doubt == 2
    user.project.commit(plan_update(user.project.workspace, 0, sheet, same_order=True).decision)
    assert sons(user) == [1]


@pytest.mark.parametrize("title", ["Sermons, the first part", "Sermons, the first part."])
def test_a_pasted_copy_does_not_inherit_from_a_like_row_that_was_deleted(begin, batch_of, title):
    header = ("name", "year", "title")
    rows = [
        (JOHN, 1600, "Sermons, the first part"),
        (JOHN, 1600, "Sermons, the third part"),
        (*OTHERS[0], ""),
    ]
    user = parted(begin, rows, [1], header=header)
    update = user.update(batch_of([rows[0], (JOHN, 1600, title), rows[2]], header).sheet)
    assert sons(user) == []
    assert "The son" in [lost.group for lost in update.lost]


@pytest.mark.parametrize(("text", "same"), [("Mark Vane", False), ("Mary Lane", False), ("Mary Vayne", True)])
def test_the_matcher_says_whether_a_corrected_cell_names_the_same(begin, batch_of, text, same):
    rows = [("Mary Vane", 1600), ("Mary Vane", 1601), ("Marie Vane", 1602), *OTHERS]
    user = begin(rows)
    user.decide(commands.accept(user.state, [user.group("Mary Vane")]))
    update = user.update(batch_of([(text, 1600), *rows[1:]]).sheet)
    assert (user.group(text) == user.group("Mary Vane"), not update.lost) == (same, same)
    assert same or user.shown()[1] != text


def export(user, changes=(), *, in_place=False):
    """`changes` are rows with their new standard names."""
    sheet = user.state.catalogue.batches[0].sheet
    made = plan_changes(sheet, cleaned(user.state, 0, replace=in_place, accepted_only=False))
    header, *rows = map(list, zip(*made.whole_columns(), strict=True))
    for row, text in changes:
        rows[row][0 if in_place else header.index("name (standard)")] = text
    return header, rows


def test_standard_names_corrected_in_the_export_are_offered_as_decisions(user, batch_of):
    changes = [(0, "Marchbank, John"), (9, "Peregrine Colthurst"), (14, "William Gadsolt")]
    header, rows = export(user, changes)
    before = user.shown()
    update = user.update(batch_of(rows, header).sheet)
    assert [each.text for each in update.offered] == [
        f"Rename “{before[0]}” to “Marchbank, John”",
        f"Make 1 row of “{before[9]}” another group, “Peregrine Colthurst”",
        "Move “Agnes Penhallow” to “William Gadsolt”",
    ]
    user.reopen()
    assert [user.shown()[row] for row in (5, 9, 14)] == [text for _, text in changes]
    user.record(user.project.history.undone())
    assert user.shown() == before
    user.project.commit(update.taking([False] * 3))
    assert user.shown() == before


def test_an_older_export_does_not_take_back_a_later_decision(user, batch_of):
    header, rows = export(user)
    user.decide(commands.rename(user.state, user.group(JOHN), "Marchbank, John"))
    user.decide(
        commands.take_out(user.state, user.group("William Gadsolt"), user.mentions("Wyllyam Gadsolt"))
    )
    before = user.shown()
    assert user.update(batch_of(rows, header).sheet).offered
    assert user.shown() == before


def test_an_export_with_the_names_in_place_renames_only_what_was_retyped(user, batch_of):
    user.decide(commands.split_at(user.state, user.group("Barnaby Colthurst"), 1620))
    user.decide(commands.rename(user.state, user.group("Agnes Penhallow"), "Penhallow, Agnes"))
    user.decide(commands.accept(user.state, range(len(user.state.groups))))
    user.set(name_style="surname-first")
    before, ids = user.shown(), user.ids()
    header, rows = export(user, in_place=True)
    assert not plan_update(user.project.workspace, 0, batch_of(rows, header).sheet).changed
    header, rows = export(user, [(14, "Penhalow, Agnes")], in_place=True)
    rows[8][1] = 1571
    assert not user.update(batch_of(rows, header).sheet).lost
    assert (user.shown(), user.ids()) == ([*before[:14], "Penhalow, Agnes"], ids)


def edit(user, step):
    workspace = user.project.workspace
    user.project.commit(editing.edit(workspace, editing.batch_ids(workspace)[0], step))


def test_edits_are_laid_over_an_updated_source_but_not_twice_over_an_export(begin, batch_of):
    header = ("name", "year", "street")
    rows = [(JOHN, 1600, "Mill St"), (JOHN, 1650, "Bow St"), (*OTHERS[0], "Cheapside")]
    user = parted(begin, rows, [1], header=header)
    given = {"find": "St", "put": "Street", "pattern": False, "case": True, "whole": False}
    edit(user, Step("replace", (2,), given))
    assert not user.update(batch_of(rows[::-1], header).sheet).lost
    assert (sons(user), user.state.catalogue.column("street")[1]) == ([1], "Bow Street")
    header, rows = export(user, [(0, "Penhallow, Agnes")])
    assert not user.update(batch_of(rows, header).sheet).lost
    assert user.shown()[:2] == ["Penhallow, Agnes", "The son"]
    assert user.state.catalogue.column("street")[1] == "Bow Street"


def test_an_edit_to_one_of_two_identical_rows_is_listed_after_a_sort(begin, batch_of):
    rows = [(JOHN, "1950"), OTHERS[0], (JOHN, "1950"), OTHERS[1]]
    user = begin(rows)
    edit(user, Step("type", (1,), {"text": "1951", "as read": "1950"}, user.state.catalogue.row_ids[:1]))
    assert "the edit made to it" in " ".join(map(str, user.update(batch_of(sorted(rows)).sheet).lost))
    assert "1951" not in user.state.catalogue.column("year")
