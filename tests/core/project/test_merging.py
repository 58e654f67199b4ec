import numpy as np
import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.project.merging import offer_of, plan_merge
from namefold.core.review import commands
from namefold.core.review.groups import Status

JOHN, WILLIAM, AGNES = "John Marchbank", "William Gadsolt", "Agnes Penhallow"


@pytest.fixture
def colleague(user, begin):
    return begin(copy_of=user)


def accept(who, name):
    who.decide(commands.accept(who.state, [who.group(name)]))


def take_out(who, name):
    who.decide(commands.take_out(who.state, who.group(name), who.mentions(name)))


def merge(who, *names):
    who.decide(commands.merge(who.state, list(map(who.group, names))))


def move(who, name, to):
    who.decide(commands.move(who.state, who.mentions(name), who.group(to)))


def rename(who, name, new):
    who.decide(commands.rename(who.state, who.group(name), new))


def test_their_decisions_are_added_with_their_name_and_ours_stay(user, colleague):
    colleague.project.author = "A colleague"
    colleague.project.commit(commands.rename(colleague.state, colleague.group(AGNES), "Penhallow, Agnes"))
    take_out(user, "Iohn Marchbanke")
    colleague.project.close()
    untouched = colleague.project.path.read_bytes()
    offer = plan_merge(user.project.workspace, colleague.project.path)
    assert (offer.count, offer.conflicts) == (1, [])
    user.project.commit(offer.decision())
    user.reopen()
    assert user.shown()[-1] == "Penhallow, Agnes"
    assert user.spellings("Iohn Marchbanke") == {"Iohn Marchbanke"}
    assert "A colleague" in [each.author for each in user.project.history.standing]
    assert colleague.project.path.read_bytes() == untouched


def test_merging_twice_or_back_and_forth_adds_nothing(user, colleague):
    accept(user, JOHN), take_out(colleague, "Iohn Marchbanke")
    user.bring_in(colleague, True)
    assert user.bring_in(colleague).count == 0
    assert colleague.bring_in(user).conflicts == []
    assert colleague.shown() == user.shown()
    assert (user.bring_in(colleague).count, colleague.bring_in(user).count) == (0, 0)


@pytest.mark.parametrize("undo", [True, False])
def test_a_merge_is_one_step_to_undo_or_take_back_and_can_be_made_again(user, colleague, undo):
    before = user.shown()
    merge(colleague, JOHN, WILLIAM), rename(colleague, AGNES, "Agnes")
    user.bring_in(colleague)
    history = user.project.history
    user.record(history.undone() if undo else history.then(commands.take_back(history.decisions[-1])))
    assert user.shown() == before
    assert user.bring_in(colleague).count == 2
    assert user.shown() == colleague.shown()


CONFLICTS = {
    "joined and parted": (lambda w: accept(w, JOHN), lambda w: take_out(w, "Iohn Marchbanke")),
    "parted and joined": (lambda w: take_out(w, "Iohn Marchbanke"), lambda w: accept(w, JOHN)),
    "accepted and moved": (lambda w: accept(w, JOHN), lambda w: move(w, "Iohn Marchbanke", AGNES)),
    "moved two ways": (
        lambda w: move(w, "Iohn Marchbanke", WILLIAM),
        lambda w: move(w, "Iohn Marchbanke", AGNES),
    ),
    "names": (lambda w: rename(w, JOHN, "One"), lambda w: rename(w, JOHN, "Other")),
    "no name": (
        lambda w: w.decide(commands.not_a_name(w.state, w.mentions(AGNES))),
        lambda w: accept(w, AGNES),
    ),
    "settings": (lambda w: w.set(strictness=100), lambda w: w.set(strictness=30)),
}


def outcome(who):
    return who.shown(), (who.state.groups.status == Status.NOT_A_NAME).sum(), who.state.strictness


@pytest.mark.parametrize("theirs", [False, True])
@pytest.mark.parametrize("kind", CONFLICTS)
def test_the_side_that_is_chosen_wins_in_either_order(user, colleague, begin, kind, theirs):
    CONFLICTS[kind][0](user), CONFLICTS[kind][1](colleague)
    expected, untouched = outcome(colleague if theirs else user), begin(copy_of=user)
    (conflict,) = user.bring_in(colleague, theirs).conflicts
    assert conflict.ours.text != conflict.theirs.text
    colleague.bring_in(untouched, not theirs)
    assert outcome(user) == outcome(colleague) == expected


def test_each_conflict_is_chosen_singly_and_the_rest_of_a_group_stays_accepted(user, colleague):
    take_out(user, "Iohn Marchbanke"), take_out(user, "John Marchbanke"), accept(colleague, JOHN)
    user.bring_in(colleague, True, False)
    assert user.spellings(JOHN) == {JOHN, "Iohn Marchbank", "Iohn Marchbanke"}
    assert user.state.groups.status[user.group(JOHN)] == Status.SAME


def test_agreeing_or_changing_a_shared_decision_alone_is_no_conflict(user, begin):
    accept(user, JOHN)
    colleague = begin(copy_of=user)
    take_out(colleague, "Iohn Marchbanke")
    accept(user, WILLIAM), accept(colleague, WILLIAM), rename(user, AGNES, "A"), rename(colleague, AGNES, "A")
    assert user.bring_in(colleague).conflicts == []
    assert user.spellings("Iohn Marchbanke") == {"Iohn Marchbanke"}


@pytest.mark.parametrize("theirs", [False, True])
def test_two_merges_that_together_undo_a_shared_parting_conflict(user, begin, theirs):
    user.decide(commands.keep_apart(user.state, user.group(JOHN), user.group(WILLIAM)))
    colleague = begin(copy_of=user)
    merge(user, JOHN, AGNES), merge(colleague, WILLIAM, AGNES)
    user.bring_in(colleague, theirs)
    assert user.group(AGNES) == user.group(WILLIAM if theirs else JOHN)
    assert user.group(JOHN) != user.group(WILLIAM)


def undo(who):
    who.record(who.project.history.undone())


def take_back(who):
    who.decide(commands.take_back(who.project.history.standing[-1]))


@pytest.mark.parametrize("theirs", [False, True])
@pytest.mark.parametrize("withdraw", [undo, take_back])
def test_what_they_withdrew_goes_only_if_you_choose(user, begin, withdraw, theirs):
    rename(user, AGNES, "Agnes")
    colleague = begin(copy_of=user)
    withdraw(colleague)
    assert colleague.bring_in(user).count == 0
    (conflict,) = user.bring_in(colleague, theirs).conflicts
    assert "“Agnes”" in conflict.ours.text
    assert user.shown()[-1] == (AGNES if theirs else "Agnes")
    assert user.bring_in(colleague).count == 0


@pytest.mark.parametrize("back", [False, True])
def test_a_rename_that_was_undone_shared_and_redone_is_not_lost(user, colleague, back):
    rename(user, AGNES, "Agnes")
    colleague.bring_in(user)
    undo(user)
    colleague.bring_in(user, True)
    user.record(user.project.history.redone())
    ours, theirs = (user, colleague) if back else (colleague, user)
    ours.bring_in(theirs, not back)
    assert ours.shown()[-1] == "Agnes"
    offer = offer_of(theirs.project.workspace, ours.project.workspace, "copy")
    theirs.bring_in(ours, *[True] * len(offer.conflicts))
    assert theirs.shown()[-1] == "Agnes"


@pytest.mark.parametrize("theirs", [False, True])
def test_a_conflict_that_they_settled_against_you_is_yours_to_choose(user, colleague, theirs):
    move(user, "Iohn Marchbanke", WILLIAM), move(colleague, "Iohn Marchbanke", AGNES)
    colleague.bring_in(user, False)
    assert user.bring_in(colleague, theirs).conflicts
    assert user.group("Iohn Marchbanke") == user.group(AGNES if theirs else WILLIAM)
    assert user.group(AGNES) != user.group(WILLIAM)


def test_copies_that_reach_one_spreadsheet_by_different_updates_keep_both_splits(
    user, colleague, begin, batch_of
):
    rows = list(zip(*user.state.catalogue.batches[0].sheet.columns, strict=True))
    user.update(batch_of([*rows, (AGNES, 1700), (WILLIAM, 1660)]).sheet)
    last = batch_of([(AGNES, 1700), *rows, (WILLIAM, 1666)]).sheet
    user.update(batch_of([*rows, (AGNES, 1700), (WILLIAM, 1666)]).sheet)
    user.update(last), colleague.update(last)
    user.decide(commands.split_at(user.state, user.group(AGNES), 1700))
    colleague.decide(commands.split_at(colleague.state, colleague.group(WILLIAM), 1666))
    untouched = begin(copy_of=user)
    for ours, theirs in ((user, colleague), (colleague, untouched)):
        offer = ours.bring_in(theirs)
        ours.reopen()
        assert (offer.conflicts, offer.lost) == ([], [])
        assert ours.ids()[0] != ours.ids()[-2]
        assert ours.ids()[-1] != ours.ids()[-3]
    assert user.ids() == colleague.ids()


def test_their_decision_on_a_row_that_we_deleted_is_listed(user, colleague, batch_of):
    colleague.decide(commands.take_out(colleague.state, colleague.group(JOHN), np.array([1])))
    rows = list(zip(*user.state.catalogue.batches[0].sheet.columns, strict=True))
    user.update(batch_of([rows[0], *rows[2:]]).sheet)
    (lost,) = user.bring_in(colleague).lost
    assert lost.endswith("row 3")


def test_ids_outlast_a_merge_and_are_the_same_in_any_order(user, begin):
    copies = [begin(copy_of=user) for _ in range(3)]
    names = "Iohn Marchbanke", "Wyllyam Gadsolt", "Barnaby Colthurste"
    for copy, name in zip(copies, names, strict=True):
        take_out(copy, name)
    given = [copy.ids()[copy.mentions(name)[0]] for copy, name in zip(copies, names, strict=True)]
    for copy in copies:
        user.bring_in(copy)
    copies[2].bring_in(copies[1]), copies[2].bring_in(copies[0])
    assert user.ids() == copies[2].ids()
    assert [user.ids()[user.mentions(name)[0]] for name in names] == given


def test_their_new_batch_comes_with_their_decisions_about_it(user, colleague, batch_of):
    colleague.add(batch_of([(AGNES, 1651), (AGNES, 1651)]))
    colleague.decide(commands.take_out(colleague.state, colleague.group(AGNES), np.array([16])))
    accept(user, JOHN)
    user.bring_in(colleague)
    user.reopen()
    assert user.ids()[14] == user.ids()[15] != user.ids()[16]


def test_their_decisions_follow_the_rows_of_our_corrected_spreadsheet(user, colleague, batch_of):
    colleague.decide(commands.take_out(colleague.state, colleague.group(JOHN), np.array([1])))
    rows = list(zip(*user.state.catalogue.batches[0].sheet.columns, strict=True))
    user.update(batch_of(rows[::-1]).sheet)
    user.bring_in(colleague)
    assert user.shown() == colleague.shown()[::-1]


def test_a_project_of_another_spreadsheet_is_refused(user, begin):
    with pytest.raises(NamefoldError, match="variant table"):
        offer_of(user.project.workspace, begin([(JOHN, 1600)]).project.workspace, "other.namefold")
