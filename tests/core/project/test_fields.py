import pytest

from namefold.core.authority.entries import guess_authority
from namefold.core.base.errors import NamefoldError
from namefold.core.matching import stages
from namefold.core.mentions.batch import Batch
from namefold.core.project import arranging, pipeline
from namefold.core.project.cleaned import cleaned
from namefold.core.review import commands

HEADER = ("name", "year", "place")
ROWS = [("John Marchbank", 1590, "York"), ("Iohn Marchbank", 1591, "Eboracum"), ("Ann York", 1600, "Bath")]


@pytest.fixture
def user(begin):
    user = begin(ROWS, header=HEADER)
    sheet = user.state.catalogue.batches[0].sheet
    user.project.commit(arranging.add_field(user.project.workspace, Batch(sheet, (2,)), "places"))
    return user


def places(user):
    (state,) = user.project.workspace.others(user.state)
    return state


def exported(user, batch=0):
    edits = cleaned(user.state, batch, replace=False, accepted_only=False, others=[places(user)])
    return {header: list(cells) for header, cells in edits.added}


def test_each_field_has_its_own_settings_and_decisions_and_they_export_together(user, batch_of):
    user.decide(commands.merge(places(user), places(user).groups.of_mention[:2].tolist()))
    user.decide(commands.rename(places(user), places(user).groups.of_mention[0], "York (city)"))
    user.add(batch_of([("Eboracum", "Silas Dunnock")], ("place", "name"), (1,)))
    user.reopen()
    assert (user.state.inputs.settings.preset, places(user).inputs.settings.preset) == (
        "early-modern",
        "places",
    )
    assert exported(user)["name (standard)"] == ["John Marchbank", "John Marchbank", "Ann York"]
    assert exported(user)["place (standard)"] == ["York (city)", "York (city)", "Bath"]
    assert exported(user, 1)["place (standard)"] == ["York (city)"]


def test_a_removed_field_comes_back_whole_on_undo(user):
    user.decide(commands.rename(places(user), 0, "Aquae Sulis"))
    before = exported(user)
    user.project.commit(arranging.remove_field(user.project.workspace, places(user)))
    user.reopen()
    assert len(user.project.workspace.fields) == 1
    user.record(user.project.history.undone())
    assert exported(user) == before


def test_a_column_is_cleaned_in_one_field_only(user):
    with pytest.raises(NamefoldError, match="already cleaned"):
        arranging.add_field(user.project.workspace, user.state.catalogue.batches[0], "text", "Again")


def test_undo_after_a_change_of_settings_takes_back_that_change(user):
    user.decide(commands.accept(user.state, [user.group("John Marchbank")]))
    user.set(ignored=("york",))
    user.record(user.project.history.undone())
    assert user.state.inputs.settings.ignored == ()
    assert user.state.groups.accepted.all()


def test_a_batch_can_be_removed_and_the_others_keep_their_ids(user, batch_of):
    user.add(batch_of([("Silas Dunnock", 1601, "Bath"), ("Iohn Marchbank", 1592, "York")], HEADER))
    before = user.ids()
    user.project.commit(arranging.remove_batch(user.state, 0))
    assert user.ids() == before[3:]
    with pytest.raises(NamefoldError, match="needs one batch"):
        arranging.remove_batch(user.state, 0)


def test_reopening_links_nothing(user, batch_of, monkeypatch):
    user.use_list(guess_authority(batch_of([("7", "Marchbank, John")], ("id", "name")).sheet))
    before = exported(user)
    monkeypatch.setattr(stages, "parse_names", None)
    monkeypatch.setattr(pipeline, "match_authority", None)
    user.reopen()
    assert exported(user) == before
