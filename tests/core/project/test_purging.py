"""A copy for a colleague, and a purged project, hold only what is current."""

import io
import shutil
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from namefold.core.authority.entries import Authority
from namefold.core.edits.step import Step
from namefold.core.exchange.plan import source_paths
from namefold.core.mentions.batch import Batch
from namefold.core.project import arranging, editing
from namefold.core.project.merging import plan_merge
from namefold.core.project.project import Project
from namefold.core.project.stripping import without_path
from namefold.core.review import commands
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import ReadOptions

HEADER = ("name", "year", "donor", "price")
ROWS = [
    ("John Marchbank", 1590, "SECRET donor", "HIDDEN 1"),
    ("Iohn Marchbank", 1591, "", "HIDDEN 2"),
    ("John Marchbank", 1650, "", "HIDDEN 3"),
    ("Agnes Penhallow", 1650, "", "HIDDEN 4"),
    ("SECRET Dunnock", 1601, "", "HIDDEN 5"),
]


def at_home(sheet, tmp_path):
    return replace(sheet, source=replace(sheet.source, path=tmp_path / "HOME" / "books.csv"))


@pytest.fixture
def user(begin, batch_of, tmp_path):
    user = begin(ROWS, header=HEADER)
    user.decide(commands.split_at(user.state, user.group("John Marchbank"), 1650))
    user.decide(commands.note(user.state, user.group("SECRET Dunnock"), "A SECRET"))
    user.decide(commands.note(user.state, user.group("Agnes Penhallow"), "SECRET, written over"))
    user.decide(commands.note(user.state, user.group("Agnes Penhallow"), "A bookseller"))
    user.decide(commands.rename(user.state, user.group("Agnes Penhallow"), "SECRET, taken back"))
    user.decide(commands.take_back(user.project.history.standing[-1]))
    user.add(batch_of([("SECRET Gadsolt", 1600)]))
    user.decide(commands.accept(user.state, [user.group("SECRET Gadsolt")]))
    user.project.commit(arranging.remove_batch(user.state, 1))
    user.use_list(Authority(batch_of([("SECRET entry", 1)], ("name", "id")).sheet, 0, 1))
    user.use_list(None)
    rows = [(name, year, price) for name, year, _, price in ROWS[:-1]]
    user.update(at_home(batch_of(rows, ("name", "year", "price")).sheet, tmp_path))
    workspace = user.project.workspace
    batch_id = editing.batch_ids(workspace)[0]
    user.project.commit(editing.edit(workspace, batch_id, Step("remove columns", (3,))))
    user.decide(commands.rename(user.state, user.group("Iohn Marchbank"), "SECRET, undone"))
    user.record(user.project.history.undone())
    return user


def test_a_copy_for_a_colleague_holds_only_what_is_current_and_merges_back(user, tmp_path):
    user.project.save_copy(path := tmp_path / "copy.namefold")
    assert not [word for word in (b"SECRET", b"HIDDEN", b"HOME") if word in path.read_bytes()]
    colleague = type(user)(Project.open(path))
    assert (colleague.shown(), colleague.ids()) == (user.shown(), user.ids())
    assert list(colleague.state.groups.notes.values()) == ["A bookseller"]
    assert user.bring_in(colleague).count == colleague.bring_in(user).count == 0
    colleague.decide(commands.rename(colleague.state, int(colleague.state.groups.of_mention[2]), "The son"))
    colleague.project.save_copy(back := tmp_path / "back.namefold")
    colleague.project.close()
    offer = plan_merge(user.project.workspace, back)
    assert (offer.count, offer.conflicts, offer.lost) == (1, [], [])
    user.project.commit(offer.decision())
    assert user.shown()[2] == "The son"
    assert user.state.catalogue.batches[0].sheet.source.path.name == "books.csv"


@pytest.mark.parametrize("edited_out", [False, True])
def test_a_purged_project_shows_the_same_and_can_be_undone_to_its_start(user, edited_out):
    before = user.shown(), user.ids()
    user.project.purge(edited_out=edited_out)
    user.decide(commands.accept(user.state, [user.group("Agnes Penhallow")]))
    user.project.close()
    stored = b"".join(path.read_bytes() for path in user.project.path.parent.glob("work0.*"))
    assert (b"SECRET" in stored, b"HIDDEN" in stored) == (False, not edited_out)
    user.reopen()
    assert (user.shown(), user.ids()) == before
    while user.project.history.done:
        assert user.project.history.decisions[user.project.history.done - 1].label
        user.record(user.project.history.undone())
    assert len(user.shown()) == 4


@pytest.mark.parametrize("edited_out", [False, True])
def test_no_export_may_overwrite_a_file_that_was_read_before_a_purge(user, batch_of, tmp_path, edited_out):
    user.update(batch_of([row[:2] for row in ROWS], HEADER[:2]).sheet)
    for _ in range(2):
        user.project.purge(edited_out=edited_out)
    user.reopen()
    assert tmp_path / "HOME" / "books.csv" in source_paths(user.state)


def test_a_copy_for_a_colleague_lacks_a_workbooks_other_sheets(begin, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Donors"
    book.active.append(["SECRET donor"])
    book.active.sheet_state = "veryHidden"
    page = book.create_sheet("Books")
    for row in [["Our books"], [], HEADER[:2], *(row[:2] for row in ROWS[:4])]:
        page.append(row)
    book.save(tmp_path / "books.xlsx")
    sheet = read_sheet(load_source(tmp_path / "books.xlsx"), ReadOptions("Books", 3))
    user = begin(ROWS[:4], header=HEADER)
    user.add(Batch(sheet, (0,), 1))
    user.use_list(Authority(sheet, 0, 1))
    user.project.save_copy(path := tmp_path / "copy.namefold")
    colleague = type(user)(Project.open(path))
    for kept in (colleague.state.catalogue.batches[1].sheet, colleague.state.inputs.authority.sheet):
        assert (kept.sheet_names, kept.columns, kept.row_number(0)) == (("Books",), sheet.columns, 4)
    assert not [
        data for data in colleague.project.workspace.setup.files.values() if data == sheet.source.data
    ]
    assert (colleague.shown(), colleague.ids()) == (user.shown(), user.ids())
    colleague.decide(commands.rename(colleague.state, colleague.group("Agnes Penhallow"), "The widow"))
    offer = user.bring_in(colleague)
    colleague.project.close()
    assert (offer.count, offer.conflicts, offer.lost, user.shown()[-1]) == (1, [], [], "The widow")
    assert user.state.catalogue.batches[1].sheet.sheet_names == ("Donors", "Books")


def test_an_earlier_releases_groups_outlast_a_purge(fixtures, tmp_path, user):
    old = type(user)(
        Project.open(shutil.copy(fixtures / "formats" / "project-2.namefold", tmp_path / "old.namefold"))
    )
    before = old.shown(), old.ids(), old.state.themes.cells()
    old.project.purge(edited_out=False)
    old.reopen()
    assert (old.state.kept, old.shown(), old.ids(), old.state.themes.cells()) == (True, *before)
    old.project.close()


def test_the_folder_that_excel_notes_in_a_workbook_goes_too():
    with zipfile.ZipFile(book := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", '<workbook><x15ac:absPath url="C:\\HOME\\"/></workbook>')
    files = {"book": book.getvalue()}
    data = files[without_path({"data": "book"}, files)["data"]]
    assert (
        zipfile.ZipFile(io.BytesIO(data)).read("xl/workbook.xml")
        == b'<workbook><x15ac:absPath url=""/></workbook>'
    )
