import pytest

from namefold.core.review import commands
from namefold.core.review.groups import Status


@pytest.fixture
def add(user, batch_of):
    return lambda rows: user.add(batch_of(rows))


def ids(user):
    return user.state.groups.id[user.state.groups.of_mention].tolist()


def test_known_spellings_are_settled_and_only_new_ones_are_queued(user, add):
    user.decide(commands.accept(user.state, range(len(user.state.groups))))
    before = ids(user)
    add([("Iohn Marchbank", 1596), ("VVilliam Gadsolt", 1602), ("Silas Dunnock", 1600)])
    groups = user.state.groups
    assert ids(user)[:-1] == [*before, before[0], before[12]]
    assert ids(user)[-1] not in before
    assert groups.accepted[-3:].tolist() == [True, False, True]
    assert [groups.name(g) for g in range(len(groups)) if groups.status[g] == Status.TO_REVIEW] == [
        "William Gadsolt"
    ]


def test_turning_a_newcomer_away_leaves_the_accepted_group_whole(user, add):
    user.decide(commands.accept(user.state, [user.group("William Gadsolt")]))
    add([("VVilliam Gadsolt", 1602)])
    rejection = commands.reject(user.state, [user.group("William Gadsolt")])
    assert user.state.rulings.contradicted_by(rejection) == []
    user.decide(rejection)
    assert user.spellings("William Gadsolt") == {"William Gadsolt", "Wyllyam Gadsolt"}


@pytest.mark.parametrize("accepted_first", [False, True])
def test_new_rows_of_a_split_name_go_to_the_person_nearest_in_years(user, add, accepted_first):
    if accepted_first:
        user.decide(commands.accept(user.state, [user.group("Barnaby Colthurst")]))
    user.decide(commands.split_at(user.state, user.group("Barnaby Colthurst"), 1620))
    father, son = ids(user)[6], ids(user)[9]
    add([("Barnaby Colthurst", 1630), ("Barnaby Colthurst", 1572)])
    assert ids(user)[-2:] == [son, father]
    user.reopen()
    assert ids(user)[-2:] == [son, father]


def test_going_to_another_strictness_and_back_changes_nothing(user, add):
    user.set(strictness=40)
    add([("Jhon Marchbancke", 1596)] * 9)
    before = user.shown(), ids(user)
    for strictness in (41, 100, 40):
        user.set(strictness=strictness)
    assert (user.shown(), ids(user)) == before
