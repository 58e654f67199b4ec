"""What a release has stored opens, whole, in every later one. These fixtures are never regenerated."""

import json
import shutil
from contextlib import closing

import pytest

from namefold.core import load_costs
from namefold.core.matching.letters.costs import CostTable
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.finding import Found
from namefold.core.project import arranging, keeping, stored
from namefold.core.project.cleaned import cleaned
from namefold.core.project.merging import plan_merge
from namefold.core.project.project import Project, read_workspace
from namefold.core.review import commands, groups
from namefold.core.review.groups import Status
from namefold.core.review.questions.sample import Sample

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


def test_the_version_1_file_is_kept_beside_it_and_the_new_one_shows_the_same(project, fixtures):
    assert project.backup.name == "copy (version 1).namefold"
    assert project.backup.read_bytes() == (fixtures / "formats" / "project-1.namefold").read_bytes()
    before = exported(project, "printer (standard)"), exported(project, "printer (group)")
    project.close()
    with closing(Project.open(project.path)) as again:
        assert again.backup is None
        assert (exported(again, "printer (standard)"), exported(again, "printer (group)")) == before


def test_a_version_1_project_keeps_its_groups_until_it_is_regrouped(project):
    before = exported(project, "printer (standard)"), exported(project, "printer (group)")
    assert project.state.kept
    assert project.state.inputs.kept.names is None
    project.commit(arranging.regroup(project.state))
    assert not project.state.kept
    project.record(project.history.undone())
    project.update()
    assert (exported(project, "printer (standard)"), exported(project, "printer (group)")) == before


def test_two_copies_of_a_version_1_project_know_the_decisions_that_they_share(project, fixtures):
    assert plan_merge(project.workspace, fixtures / "formats" / "project-1.namefold").count == 0


def test_a_later_engine_keeps_the_groups_and_names_until_it_is_asked(user, monkeypatch):
    user.decide(commands.split_at(user.state, user.group("Barnaby Colthurst"), 1620))
    before = user.shown()
    user.project.close()
    monkeypatch.setattr(groups, "told_apart", lambda *given: {})
    for module in (stored, keeping):
        monkeypatch.setattr(module, "ENGINE_VERSION", 99)
    for _ in range(2):
        user.reopen()
        assert (user.state.kept, user.shown()) == (True, before)
    user.project.commit(arranging.regroup(user.state))
    assert not user.state.kept
    assert user.shown() != before


@pytest.fixture
def second(fixtures, tmp_path):
    copy = shutil.copy(fixtures / "formats" / "project-2.namefold", tmp_path / "second.namefold")
    with closing(Project.open(copy)) as opened:
        yield opened


def test_a_version_2_project_keeps_its_fields_batches_and_settings(second):
    printers, towns = second.workspace.fields.values()
    first, march = printers.inputs.batches
    assert (printers.inputs.name, towns.inputs.name, march.sheet.source.name) == (
        "printers",
        "towns",
        "march.csv",
    )
    assert first.sheet.columns[0][-2:] == ["10", "1"]  # As it was updated.
    assert (first.finding.extract, first.evidence, first.record_column) == ("imprint", ((3, "place"),), 0)
    settings = printers.inputs.settings
    assert (settings.strictness, settings.costs, settings.packs) == (80, COSTS, ("english", "latin"))
    assert (settings.equivalents, settings.ignored) == ((("barnaby", "barney"),), ("typographer",))
    assert [towns.groups.name(group) for group in towns.groups.of_mention[:3]] == ["York", "York", "Bath"]


def test_a_version_2_project_keeps_its_groups_names_and_ids(second):
    assert "|".join(exported(second, "imprint printer (group)")) == "2|2|1|1|12|12|2|11||2"
    assert "|".join(exported(second, "imprint publisher (group)")) == "3|6|7||8|4|10|||3"
    assert exported(second, "imprint printer (group)", batch=1) == ["2"]
    assert exported(second, "imprint printer (standard)")[3:9] == [
        "Barnaby Colthurst",
        "Barnaby Colthurst II",
        "Barnaby Colthurst II",
        "John Marshbanks",
        "Tobit Ferrabee",
        "",
    ]


def test_a_version_2_project_keeps_every_kind_of_decision(second):
    groups = second.state.groups
    with_id = {number: group for group, number in enumerate(groups.id.tolist())}
    statuses = [groups.status[with_id[number]] for number in (1, 8, 5)]
    assert statuses == [Status.DIFFERENT, Status.UNSURE, Status.NOT_A_NAME]
    assert groups.notes[with_id[12]] == "The son"
    assert groups.matches[with_id[2]].entry == ("Marchbank, John", "007")
    assert groups.matches[with_id[8]].entry == ("Dunnock, Z. M.", "008")  # The spelling was corrected since.
    assert exported(second, "title (theme)")[:3] == ["Sermons", "Sermons", "almanack"]
    sample = Sample.of(second.state)
    assert sum(each.judged for each in (sample, *sample.earlier)) == 1
    decisions = second.state.rulings.decisions
    assert {decision.author for decision in decisions} == {"First cataloguer", "Second cataloguer"}
    assert {"asked", "one person"} <= {clause.kind for decision in decisions for clause in decision.clauses}


def test_a_version_2_project_keeps_the_names_that_todays_reader_would_not_find(second, fixtures, monkeypatch):
    def worse(self, column, marked, progress):
        """It misses every third name, and cuts the first letter off the others."""
        found = names(self, column, marked, progress)
        if not self.finding.extract:
            return found
        at = [n for n in range(len(found.row)) if n % 3 != 1 or found.row[n] in marked]
        cut = [int(found.row[n] not in marked) for n in at]
        spellings = [found.spelling[n][letters:] for n, letters in zip(at, cut, strict=True)]
        return Found(found.row[at], found.start[at] + cut, found.end[at], spellings)

    def shown(state):
        groups, catalogue = state.groups, state.catalogue
        named = [(groups.id[group], groups.name(group)) for group in groups.of_mention]
        return named, catalogue.ids.tolist(), catalogue.start.tolist()

    names = Batch.names
    monkeypatch.setattr(Batch, "names", worse)
    assert shown(read_workspace(fixtures / "formats" / "project-2.namefold").first) == shown(second.state)


def test_a_version_2_project_can_still_redo_and_undo(second):
    second.record(second.history.redone())
    second.update()
    assert exported(second, "imprint publisher (standard)")[5] == "Silas Thrupp of York"
    for _ in second.history.decisions:
        second.record(second.history.undone())
    (state,) = second.update().fields.values()
    (batch,) = state.inputs.batches
    assert batch.sheet.columns[0][:2] == ["1", "2"]
    assert not state.groups.notes


def test_a_version_3_project_shows_what_it_showed(fixtures):
    fields = read_workspace(fixtures / "formats" / "project-3.namefold").fields.values()
    shown = {
        state.inputs.name: [
            [int(state.groups.id[at]), state.groups.name(at)] for at in state.groups.of_mention
        ]
        for state in fields
    }
    assert shown == json.loads((fixtures / "formats" / "project-3.json").read_text("utf-8"))
