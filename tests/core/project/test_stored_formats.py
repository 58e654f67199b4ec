"""What a release has stored opens, whole, in every later one. These fixtures are never regenerated."""

import shutil
from contextlib import closing

import pytest

from namefold.core import load_costs
from namefold.core.matching.letters.costs import CostTable
from namefold.core.project.cleaned import cleaned
from namefold.core.project.project import Project
from namefold.core.review.groups import Status

COSTS = CostTable(
    (("e$", "", 0.1), ("h", "", 0.4), ("i", "j", 0.05), ("i", "y", 0.1), ("vv", "w", 0.02), ("е", "ѣ", 0.2)),
    exchange=0.55,
    doubled=0.15,
)


@pytest.fixture
def project(fixtures, tmp_path):
    copy = shutil.copy(fixtures / "formats" / "project-1.namefold", tmp_path / "copy.namefold")
    with closing(Project.open(copy)) as opened:
        yield opened


def exported(project, column, batch=0):
    return list(dict(cleaned(project.state, batch, replace=False, accepted_only=False).added)[column])


def test_a_version_1_cost_table_opens(fixtures):
    assert load_costs(fixtures / "formats" / "letter-swaps-1.csv") == COSTS


def test_a_version_1_project_keeps_its_sheets_and_settings(project):
    inputs = project.state.inputs
    first, second = inputs.batches
    assert list(first.sheet.header) == ["printer", "year", "title"]
    assert first.sheet.columns[0][9] == "Agnes Penhallow & Zoë Dunnock"
    assert (first.year_column, *first.finding.separators, second.sheet.source.name) == (1, "&", "march.csv")
    settings = inputs.settings
    assert (settings.preset, settings.strictness, settings.costs) == ("early-modern", 40, COSTS)
    assert (settings.equivalents, settings.ignored) == ((("barnaby", "barney"),), ("typographer",))
    assert project.state.curves.samples.shape == (10, 21)


def test_a_version_1_project_keeps_its_groups_and_their_ids(project):
    assert "|".join(exported(project, "printer (group)")) == "2|2|2|1|1|8|8|5|9|3 & 7|3|4|4|6"
    assert exported(project, "printer (group)", batch=1) == ["2", "8"]


def test_a_version_1_project_keeps_every_kind_of_decision(project):
    groups = project.state.groups
    with_id = {number: group for group, number in enumerate(groups.id.tolist())}
    statuses = [groups.status[with_id[number]] for number in (2, 3, 4, 5)]
    assert statuses == [Status.SAME, Status.UNSURE, Status.TO_REVIEW, Status.DIFFERENT]
    assert (groups.name(with_id[8]), groups.notes[with_id[8]]) == ("Barnaby Colthurst II", "The son")
    assert groups.matches[with_id[2]].entry == ("Marchbank, John", "007")
    assert groups.matches[with_id[7]].entry == ("Dunnock, Z. M.", "008")
    assert exported(project, "title (theme)")[5:9] == [
        "Sermons",
        "almanack, new, prognostication",
        "Other",
        "Other",
    ]


def test_a_version_1_project_can_still_redo_and_undo(project):
    project.record(project.history.redone())
    project.update()
    assert exported(project, "printer (standard)")[11] == "Silas Thrupp of York"
    for _ in project.history.decisions:
        project.record(project.history.undone())
    assert not project.update().first.groups.notes
    assert len(set(exported(project, "printer (group)")[3:7])) == 1
