"""In a merge, what hangs on a row follows it, or is listed and applied to no other."""

import numpy as np
import pytest

from namefold.core.edits.step import Step
from namefold.core.mentions.catalogue import Place
from namefold.core.project import arranging, editing
from namefold.core.review import commands
from namefold.core.review.theme_edits import edit_themes
from namefold.core.themes.edits import found_edit, move_edit
from namefold.core.themes.result import Themes
from namefold.core.themes.settings import ThemeSettings

HEADER = ("name", "year", "title")
ROWS = [
    (f"{name} Gadsolt", 1600 + at, f"Sermon {name}")
    for at, name in enumerate(["Ann", "Hugh", "Piers", "Zoe"])
]
TWIN = ("John Marchbank", 1590, "A ballad")


def table(who):
    return who.project.workspace.setup.table(editing.batch_ids(who.project.workspace)[0])


def type_in(who, row, column, text):
    workspace, given = who.project.workspace, {"text": text, "as read": table(who).as_read(row, column)}
    step = Step("type", (column,), given, table(who).row_ids[[row]])
    who.project.commit(editing.edit(workspace, editing.batch_ids(workspace)[0], step))


def mark(who, row, end):
    who.project.commit(arranging.mark_names(who.state, Place(0, row, 0), [(0, end, "")]))


@pytest.fixture
def pair(begin, batch_of):
    """Each has the last row under an id of their own, since they came to it by other updates."""
    ours = begin(ROWS, header=HEADER)
    theirs = begin(copy_of=ours)
    last = ("Agnes Penhallow widow", 1650, "The garland of good will")
    theirs.update(batch_of([*ROWS, (*last[:2], "The garland of good wil")], HEADER).sheet)
    for who in (theirs, ours):
        who.update(batch_of([*ROWS, last], HEADER).sheet)
    assert table(ours).row_ids[-1] != table(theirs).row_ids[-1]
    return ours, theirs


@pytest.mark.parametrize("way", [1, -1])
def test_edits_markings_and_themes_follow_a_row_with_two_ids(pair, way):
    one, other = pair[::way]
    type_in(other, 4, 2, "A garland")
    mark(other, 4, 15)
    other.decide(commands.rename(other.state, int(other.state.groups.of_mention[4]), "The widow"))
    rows, themes = (
        other.state.catalogue.row_ids,
        Themes(("title",), ThemeSettings(), np.zeros(5, int), {0: "All"}),
    )
    other.decide(edit_themes(rows, found_edit(themes)))
    other.decide(edit_themes(rows, move_edit(other.state.themes, [4], "Garlands")))
    offer = one.bring_in(other)
    assert (offer.conflicts, offer.lost) == ([], [])
    one.project.purge(edited_out=False)
    one.reopen()
    assert table(one).sheet.columns[2][4] == "A garland"
    assert "Agnes Penhallow" in one.state.catalogue.mentions.spellings
    assert one.shown()[4] == "The widow"
    assert one.state.themes.cells() == [*["All"] * 4, "Garlands"]


@pytest.mark.parametrize("take_theirs", [False, True])
def test_rival_edits_and_markings_of_such_a_row_are_conflicts(pair, take_theirs):
    ours, theirs = pair
    for who, text, end in ((ours, "Ours", 5), (theirs, "Theirs", 15)):
        type_in(who, 4, 2, text), mark(who, 4, end)
    ours.bring_in(theirs, take_theirs, take_theirs)
    assert table(ours).sheet.columns[2][4] == ("Theirs" if take_theirs else "Ours")
    assert ("Agnes" in ours.state.catalogue.mentions.spellings) != take_theirs


def test_what_was_said_of_one_of_two_like_rows_is_applied_to_neither_after_a_sort(begin, batch_of):
    ours = begin([TWIN, *ROWS, TWIN, ("John Marchbank", 1591, "Psalms")], header=HEADER)
    theirs, third = begin(copy_of=ours), begin(copy_of=ours)
    theirs.decide(commands.take_out(theirs.state, theirs.group("John Marchbank"), np.array([5, 6])))
    type_in(theirs, 5, 1, "1650"), type_in(theirs, 1, 1, "1599")
    ours.update(
        batch_of(sorted([TWIN, *ROWS[::-1], TWIN, ("John Marchbank", 1591, "Psalms")])[::-1], HEADER).sheet
    )
    before = table(ours).sheet.columns[1]
    assert sum("not applied" in line for line in ours.bring_in(theirs).lost) == 2
    theirs.bring_in(ours), third.bring_in(ours)
    ours.project.purge(edited_out=False)
    for who in (ours, theirs, third):
        who.reopen()
        assert table(who).sheet.columns[1] == [*before[:-1], "1599"]
        assert not who.state.rulings.side[3:5].any()


@pytest.mark.parametrize("take_theirs", [False, True])
def test_a_decision_is_kept_off_its_row_only_if_the_other_version_is_chosen(begin, batch_of, take_theirs):
    ours = begin([TWIN, *ROWS, TWIN], header=HEADER)
    theirs = begin(copy_of=ours)
    theirs.update(batch_of([TWIN, *ROWS, TWIN, ("Silas Dunnock", 1610, "Psalms")], HEADER).sheet)
    type_in(theirs, 5, 1, "1650")
    ours.update(batch_of(sorted([TWIN, *ROWS, TWIN])[::-1], HEADER).sheet)
    assert any("not applied" in line for line in ours.bring_in(theirs, take_theirs).lost)
    assert [row for row, year in enumerate(table(ours).sheet.columns[1]) if year == "1650"] == [
        5
    ] * take_theirs
