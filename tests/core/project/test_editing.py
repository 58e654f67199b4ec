"""Edits as decisions: in the history, through updates, between colleagues, and as recipes."""

import json

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.cli import main
from namefold.core.edits.facets import Facet
from namefold.core.edits.step import Step
from namefold.core.exchange.change_log import change_log
from namefold.core.exchange.openrefine import openrefine_operations
from namefold.core.exchange.plan import Choices, plan_export
from namefold.core.exchange.recipes import fit_recipe, read_recipe, recipe_of
from namefold.core.exchange.report import report
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.project import arranging, editing
from namefold.core.project.project import Project
from namefold.core.review import commands
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Source

LINES = [
    "id,printer,place",
    "1,John Marchbank,Fleet St",
    "2,John Marchbank, Fleet St",
    "3,Iohn Marchbank,Strand",
    "4,Barnaby Colthurst,Cheap St",
    "5,Agnes Penhalow,Strand",
    "6,William Gadsolt,test",
]
STREET = {"find": "St", "put": "Street", "pattern": False, "case": True, "whole": False}


def sheet_of(lines):
    return read_sheet(Source("books.csv", "\n".join(lines).encode()), ReadOptions(header_row=1))


@pytest.fixture
def user(begin, tmp_path):
    made = begin()
    made.project.close()
    inputs = Inputs((Batch(sheet_of(LINES), (1,)),), Settings.for_preset("early-modern"))
    made.project = Project.create(tmp_path / "books.namefold", inputs)
    return made


def table(user):
    workspace = user.project.workspace
    return workspace.setup.table(editing.batch_ids(workspace)[0])


def edit(user, do, *columns, rows=None, where=(), **given):
    workspace, ids = user.project.workspace, None if rows is None else table(user).row_ids[rows]
    step = Step(do, columns, given, ids, where)
    user.project.commit(editing.edit(workspace, editing.batch_ids(workspace)[0], step))


def type_in(user, row, column, text):
    edit(user, "type", column, rows=[row], **{"text": text, "as read": table(user).as_read(row, column)})


def test_an_edit_is_stored_undone_and_regroups_nothing_that_it_does_not_touch(user):
    results = user.state.results
    edit(user, "trim", 2)
    edit(user, "add column", 0, header="new", copy=False, text="x")
    assert user.state.results is results
    user.reopen()
    assert user.state.catalogue.batches[0].sheet.columns[3][1] == "Fleet St"
    assert user.project.history.made[0].label == "Trim spaces in “place”"
    user.record(user.project.history.undone().undone())
    assert user.state.catalogue.batches[0].sheet.origin is None


def test_a_field_sees_an_edited_name_which_keeps_its_decisions(user):
    user.decide(commands.rename(user.state, user.group("Agnes Penhalow"), "Agnes P."))
    ids = user.ids()
    type_in(user, 4, 1, "Agnes Penhallow")
    user.reopen()
    assert (user.state.groups.name(user.group("Agnes Penhallow")), user.ids()) == ("Agnes P.", ids)
    with pytest.raises(NamefoldError, match="holds the names"):
        edit(user, "remove columns", 1)


def test_edits_follow_their_rows_and_a_correction_in_the_file_wins(user):
    type_in(user, 2, 2, "Savoy")
    type_in(user, 4, 2, "Temple")
    edit(user, "remove rows", rows=[5])
    edit(user, "trim", 2)
    rows = [line.replace("Penhalow,Strand", "Penhalow,Holborn") for line in LINES[:0:-1]]
    update = user.update(sheet_of([LINES[0], *rows, "7,Ann Oake, Poultry"]))
    assert table(user)[2].cells == ["Holborn", "Cheap St", "Savoy", "Fleet St", "Fleet St", "Poultry"]
    assert "Temple" in update.summary


def test_edits_that_a_corrected_export_holds_are_not_made_twice_and_stay_in_the_recipe(user):
    edit(user, "replace", 2, rows=[0, 1, 3], where=(Facet("text", 2, ("t St",)),), **STREET)
    edit(user, "add column", 2, header="seen", copy=False, text="no")
    lines = list(map(",".join, zip(*plan_export(user.state, Choices()).changes.whole_columns(), strict=True)))
    user.update(sheet_of([line.replace("test", "Poultry") for line in lines]))
    assert table(user)[2].cells == [
        "Fleet Street",
        " Fleet Street",
        "Strand",
        "Cheap Street",
        "Strand",
        "Poultry",
    ]
    assert not table(user).lapsed
    assert [step["do"] for step in json.loads(recipe_of(user.project.workspace, 0))["steps"]] == [
        "replace",
        "add column",
    ]


def test_colleagues_edits_merge_the_same_one_once_and_rival_ones_as_a_conflict(user, begin):
    other = begin(copy_of=user)
    for each, text in ((user, "Savoy"), (other, "Temple")):
        edit(each, "replace", 2, rows=[0], **STREET)
        type_in(each, 2, 2, text)
    edit(other, "remove rows", rows=[5])
    (conflict,) = user.bring_in(other, False).conflicts
    assert conflict.about == "What a cell should read"
    assert table(user)[2].cells == ["Fleet Street", " Fleet St", "Savoy", "Cheap St", "Strand"]


def test_the_change_log_has_edits_under_the_sources_row_numbers(user):
    edit(user, "remove rows", rows=[0])
    edit(user, "trim", 2)
    edit(user, "rename column", 0, header="no.")
    type_in(user, 2, 1, "John Marchbank")
    assert list(zip(*change_log(plan_export(user.state, Choices())), strict=True))[1:] == [
        ("", "no.", "id", "no.", "column renamed"),
        ("2", "", "1 | John Marchbank | Fleet St", "", "row removed"),
        ("3", "place", " Fleet St", "Fleet St", "edit"),
        ("5", "printer", "Barnaby Colthurst", "John Marchbank", "edit"),
        ("4", "printer", "Iohn Marchbank", "John Marchbank", "standard name"),
    ]


def test_operations_for_openrefine_are_refused_after_rows_are_removed_and_say_why(user):
    edit(user, "remove rows", rows=[0])
    with pytest.raises(NamefoldError, match="rows have been edited, so these operations would not fit"):
        openrefine_operations(plan_export(user.state, Choices()))


def test_the_report_tells_of_the_edits(user):
    type_in(user, 0, 2, "<b>")
    edit(user, "remove rows", rows=[5])
    page = report(user.state).decode()
    assert "books.csv was first edited: 1 cell changed and 1 row removed." in page
    assert "<li>Type “&lt;b&gt;” in “place”</li>" in page


def test_clean_with_the_project_writes_its_edits_and_finds_its_columns(user, tmp_path):
    edit(user, "remove rows", rows=[0])
    edit(user, "move column", 1)
    user.project.close()
    (source := tmp_path / "books.csv").write_text("\n".join(LINES))
    options = ["--project", str(user.project.path), "--column", "printer", "--replace"]
    assert main(["clean", str(source), "-o", str(out := tmp_path / "out.csv"), *options]) == 0
    assert out.read_text().splitlines()[1:3] == ["John Marchbank,2, Fleet St", "John Marchbank,3,Strand"]
    user.reopen()


@pytest.fixture
def apply(user, tmp_path, capsys):
    edit(user, "trim", 2)
    edit(user, "remove rows", rows=[5], where=(Facet("values", 2, ("test",)),))
    type_in(user, 4, 2, "Temple")
    (recipe := tmp_path / "recipe.json").write_bytes(recipe_of(user.project.workspace, 0))

    def run(lines, change=lambda text: text):
        recipe.write_text(change(recipe.read_text("utf-8")), "utf-8")
        (source := tmp_path / "next.csv").write_text("\n".join(lines))
        out = tmp_path / "out.csv"
        failed = main(["apply", str(source), "-o", str(out), "--recipe", str(recipe), "--replace"])
        said = capsys.readouterr()
        assert out.exists() != bool(failed)
        return said.err if failed else (out.read_text().splitlines(), said.out)

    return run


def test_a_recipe_fits_rows_and_columns_in_another_order(apply):
    lines = [",".join(line.split(",")[::-1]) for line in (LINES[0].upper(), *LINES[:0:-1], "7,Ann Oake,test")]
    assert apply(lines)[0][1:4] == [
        "Temple,Agnes Penhalow,5",
        "Cheap St,Barnaby Colthurst,4",
        "Strand,John Marchbank,3",
    ]


def test_a_typed_cell_is_not_given_to_another_row_with_its_number(apply):
    lines, said = apply([*LINES[:5], "5,Ann Oake,Strand"])
    assert lines[-1] == "5,Ann Oake,Strand" and "1 row is not in this file" in said


@pytest.mark.parametrize(
    ("header", "change", "cause"),
    [
        (
            "id,printer,town",
            str,
            "(Trim spaces in “place”) of recipe.json does not fit next.csv. There is no column “place”",
        ),
        ("id,name,place", str, "The field “printer”"),
        (LINES[0], lambda text: text.replace('"trim"', '"polish"'), "has no edit “polish”"),
        (LINES[0], lambda text: text.replace('"Temple"', "3"), "“text” is missing, or of the wrong kind"),
        (LINES[0], lambda text: text[:-9], "has a mistake in line"),
    ],
)
def test_a_step_that_does_not_fit_stops_the_recipe_with_the_cause(apply, header, change, cause):
    assert cause in apply([header, *LINES[1:]], change)


def test_a_table_with_no_names_is_edited_and_later_given_a_field(user, tmp_path):
    user.set(strictness=40)
    (path := tmp_path / "recipe.json").write_bytes(recipe_of(user.project.workspace, 0))
    user.project.close()
    inputs = Inputs((Batch(sheet_of(LINES), ()),), Settings.for_preset("text"))
    user.project = Project.create(tmp_path / "bare.namefold", inputs)
    edit(user, "split column", 2, separator=" ", headers=["street", "kind"])
    user.reopen()
    assert not user.state.has_names and plan_export(user.state, Choices()).changes.header[-1] == "kind"
    sheet = user.state.catalogue.batches[0].sheet
    user.project.commit(arranging.add_field(user.project.workspace, Batch(sheet, (3,)), "places"))
    assert user.spellings("Fleet") == {"Fleet"}
    user.project.commit(fit_recipe(user.project.workspace, 0, read_recipe(path)).decision)
    assert [
        (s.inputs.name, s.inputs.settings.strictness) for s in user.project.workspace.fields.values()
    ] == [("street", None), ("printer", 40)]
