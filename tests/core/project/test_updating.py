import random

import numpy as np
import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.project.cleaned import cleaned
from namefold.core.project.updating import changed_sources, find_batch, plan_update, read_again
from namefold.core.review import commands
from namefold.core.review.groups import Status
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Source
from namefold.core.sheets.writing import write_sheet

HEADER = ("name", "year", "title")
BOOKS = [
    ("John Marchbank", 1600, "A sermon at the cross"),
    ("John Marchbank", 1600, "The art of angling"),
    ("John Marchbank", 1601, "News from the fleet"),
    ("John Marchbank", 1601, "A godly ballad"),
    ("Iohn Marchbanke", 1602, "An almanack"),
    ("William Gadsolt", 1600, "The tinker's garland"),
    ("Wyllyam Gadsolt", 1601, "Rules for bee masters"),
    ("Agnes Penhallow", 1650, "Letters of a traveller"),
]
SON = {"The art of angling", "A godly ballad"}


@pytest.fixture
def user(begin):
    """Two men of one name who worked in the same years, so that only the rows tell them apart."""
    user = begin(BOOKS, header=HEADER)
    user.decide(commands.take_out(user.state, user.group("John Marchbank"), np.array([1, 3])))
    user.decide(commands.rename(user.state, int(user.state.groups.of_mention[1]), "John the younger"))
    user.decide(commands.accept(user.state, [user.group("William Gadsolt")]))
    return user


@pytest.fixture
def sheet_of(batch_of):
    return lambda rows, header=HEADER: batch_of(rows, header).sheet


def by_title(user):
    titles = user.state.catalogue.column("title")
    return {
        titles[row]: found
        for row, *found in zip(user.state.catalogue.row, user.ids(), user.shown(), strict=True)
    }


def edited(row, column, text):
    return [
        (*each[:column], text, *each[column + 1 :]) if at == row else each for at, each in enumerate(BOOKS)
    ]


@pytest.mark.parametrize(
    "rows",
    [
        BOOKS[::-1],
        [("Silas Dunnock", 1599, "A new primer"), *BOOKS],
        [*BOOKS[:2], ("", "", ""), *BOOKS[2:]],
        BOOKS[1:],
        edited(1, 1, 1606),
        edited(1, 1, 1606)[::-1],
        edited(1, 0, "John Marchbancke"),
        edited(1, 0, "Iohn Marchbanke")[::-1],
        edited(7, 0, "Agnes Penhalow"),
        edited(6, 0, "William Gadsolt"),
    ],
)
def test_decisions_and_ids_follow_their_rows(user, sheet_of, rows):
    before = by_title(user)
    user.update(sheet_of(rows))
    user.reopen()
    after = by_title(user)
    assert all(after[title][0] == before[title][0] for title in before.keys() & after.keys())
    assert {title for title, (_, name) in after.items() if name == "John the younger"} == SON
    assert user.state.groups.status[user.group("William Gadsolt")] == Status.SAME


def test_columns_may_be_added_moved_and_renamed(user, sheet_of):
    before = by_title(user)
    rows = [(title, "folio", year, name) for name, year, title in BOOKS[::-1]]
    update = user.update(sheet_of(rows, ("title", "format", "date", "name")))
    assert by_title(user) == before
    assert user.state.catalogue.batches[0].year_column == 2
    assert "New column: “format”" in update.summary


def test_what_changed_is_shown_before_anything_does(user, sheet_of):
    rows = [*edited(4, 2, "An almanac")[1:], ("Silas Dunnock", 1599, "A new primer")]
    state = user.state
    update = plan_update(user.project.workspace, 0, sheet_of(rows))
    assert update.summary.startswith("1 row corrected, 1 row added, 1 row removed.")
    assert update.changes[0] == ("corrected", 5, "title", "An almanack", "An almanac")
    assert [change[:2] for change in update.changes[1:]] == [("added", 9), ("removed", 2)]
    assert user.state is state


def test_a_decision_that_cannot_follow_is_listed_and_lands_on_no_other_row(user, sheet_of):
    update = user.update(sheet_of(edited(1, 0, "William Gadsolt")))
    assert [(lost.row, lost.group) for lost in update.lost] == [(3, "John the younger")]
    assert "another name" in str(update.lost[0])
    assert by_title(user)["The art of angling"][1] == "William Gadsolt"


def test_a_row_in_the_place_of_a_deleted_one_does_not_inherit_its_decisions(user, sheet_of):
    rows = [BOOKS[0], ("John Marchbank", 1612, "Cures for the ague"), *BOOKS[2:]]
    update = user.update(sheet_of(rows))
    assert [lost.why for lost in update.lost] == ["its row is gone"]
    assert user.state.rulings.side[1] == 0


def test_an_id_that_ends_is_listed_and_undo_brings_it_back(user, sheet_of):
    before = user.ids()
    update = user.update(sheet_of(BOOKS[:-1]))
    assert f"the id {before[-1]}" in str(*update.lost)
    user.record(user.project.history.undone())
    assert user.ids() == before


def test_a_correction_may_be_corrected_again_or_put_back(user, sheet_of):
    before = by_title(user)
    for name in ("John Marchbancke", "Jhon Marchbancke", "John Marchbank"):
        assert not user.update(sheet_of(edited(3, 0, name))).lost
        assert by_title(user) == before


@pytest.mark.parametrize("in_place", [False, True])
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_file_may_be_the_projects_own_export(user, tmp_path, in_place, suffix):
    before, sheet = by_title(user), user.state.catalogue.batches[0].sheet
    write_sheet(
        sheet,
        cleaned(user.state, 0, replace=in_place, accepted_only=False),
        path := tmp_path / f"out{suffix}",
    )
    exported = read_again(user.state.catalogue.batches[0], load_source(path))
    assert find_batch(user.project.workspace, exported) == 0
    assert not plan_update(user.project.workspace, 0, exported).changed
    assert by_title(user) == before


def test_a_key_column_tells_identical_rows_apart(begin, sheet_of):
    header = ("name", "year", "shelf")
    rows = [("John Marchbank", 1600, f"B.{number * 7}") for number in range(6)]
    user = begin(rows, header=header)
    user.decide(commands.take_out(user.state, 0, np.array([0, 1])))
    before = user.ids()
    assert "“shelf”" in user.update(sheet_of(rows[::-1], header)).summary
    assert user.ids() == before[::-1]


def test_a_column_that_was_numbered_afresh_is_no_key(begin, sheet_of):
    header = (*HEADER, "no")

    def numbered(rows):
        return [(*row, number) for number, row in enumerate(rows, 1)]

    user = begin(numbered(BOOKS), header=header)
    user.decide(commands.take_out(user.state, user.group("John Marchbank"), np.array([1, 3])))
    before = by_title(user)
    user.update(sheet_of(numbered([("John Marchbank", 1600, "A new primer"), *BOOKS]), header))
    assert before.items() <= by_title(user).items()


def test_of_identical_rows_the_one_that_was_deleted_is_known_by_its_neighbours(begin, sheet_of):
    rows = [
        ("John Marchbank", 1600),
        ("Agnes Penhallow", 1650),
        ("John Marchbank", 1600),
        ("Silas Dunnock", 1601),
    ]
    user = begin(rows)
    user.decide(commands.take_out(user.state, user.group("John Marchbank"), np.array([2])))
    before = user.ids()
    user.update(sheet_of(rows[1:], HEADER[:2]))
    assert user.ids() == before[1:]


@pytest.mark.parametrize("seed", range(3))
def test_many_edits_at_once_never_move_a_row_id_to_another_row(begin, sheet_of, seed):
    rng = random.Random(seed)
    words = ["sermon", "ballad", "history", "rules", "garland", "voyage", "psalms", "relation", "treatise"]
    rows = [
        (rng.choice(BOOKS)[0], rng.randint(1600, 1620), " ".join(rng.sample(words, 5))) for _ in range(300)
    ]
    user = begin(rows, header=HEADER)
    ids, kept = user.state.catalogue.row_ids, rng.sample(range(300), 280)
    new = [rows[at] for at in kept]
    for at in range(0, 280, 10):
        name, year, title = new[at]
        new[at] = rng.choice([(name + "e", year, title), (name, year + 1, title), (name, year, title + ".")])
    user.update(sheet_of(new))
    assert user.state.catalogue.row_ids.tolist() == ids[kept].tolist()


def test_another_file_is_not_taken_for_an_edited_copy(begin, sheet_of):
    header = (*HEADER, "no")
    user = begin([(*row, number) for number, row in enumerate(BOOKS)], header=header)
    others = [(name, 1700 + at, f"Pamphlet {at}", at) for at, (name, _, _) in enumerate(BOOKS[::-1])]
    assert find_batch(user.project.workspace, sheet_of(others, header)) is None
    assert find_batch(user.project.workspace, sheet_of(edited(0, 1, 1599))) == 0


def test_a_file_without_the_names_is_refused(user, sheet_of):
    with pytest.raises(NamefoldError, match="no column “name”"):
        user.update(sheet_of([row[1:] for row in BOOKS], HEADER[1:]))


def test_a_changed_source_is_noticed_and_a_missing_one_is_not(user, tmp_path):
    (path := tmp_path / "books.csv").write_bytes(user.state.catalogue.batches[0].sheet.source.data)
    user.update(read_sheet(load_source(path)))
    assert changed_sources(user.project.workspace) == []
    path.write_bytes(path.read_bytes().replace(b"1650", b"1651"))
    assert changed_sources(user.project.workspace) == [0]
    path.unlink()
    assert changed_sources(user.project.workspace) == []


def test_a_copy_saved_with_another_separator_and_encoding_is_read_as_such(begin):
    user = begin([("Renée Duprès", 1600), ("Zoë Brontë", 1601)])
    data = "name;year\nRenée Duprès;1600\nZoë Brontë;1602\n".encode("utf-16")
    assert read_again(user.state.catalogue.batches[0], Source("a.csv", data)).columns[1] == ["1600", "1602"]
