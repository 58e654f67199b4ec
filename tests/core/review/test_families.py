from dataclasses import replace

import numpy as np
import pytest

from namefold.core.exchange.register import register
from namefold.core.project.pipeline import Stored, derive
from namefold.core.review import commands
from namefold.core.review.facts import Facts
from namefold.core.review.families import deciding
from namefold.core.review.families.finding import Families
from namefold.core.review.listing import vouched_for
from namefold.core.review.namesakes import Spans
from namefold.core.review.rulings import Seen

ROWS = [
    *[("John Harbottle", year) for year in range(1600, 1641, 4)],
    ("Iohn Harbottell", 1610),
    *[("Mary Harbottel", year) for year in (1631, 1633, 1635)],
    *[("Agnes Penhallow", year) for year in (1600, 1601)],
]


@pytest.fixture
def user(begin):
    user = begin(ROWS)
    user.decide(commands.accept(user.state, [user.group("John Harbottle")]))
    return user


def family(user, name="John Harbottle"):
    return Families(user.state).around(user.group(name))


def of_year(user, year, name="John Harbottle"):
    mentions = user.mentions(name)
    return int(
        user.state.groups.of_mention[mentions[user.state.catalogue.mentions.year[mentions] == year][0]]
    )


def career(user, group):
    return user.state.groups.spans.first[group], user.state.groups.spans.last[group]


def say(user, person, **facts):
    user.decide(deciding.state_facts(family(user), person, Facts(**facts)))


def test_a_family_is_everyone_with_a_like_surname(user):
    assert family(user).groups == [user.group("John Harbottle"), user.group("Mary Harbottel")]
    assert family(user).surname == "Harbottle"


def test_rows_after_a_death_are_posthumous_and_stretch_no_career(user):
    say(user, of_year(user, 1600), died=1630)
    user.reopen()
    state = user.state
    assert state.catalogue.mentions.year[state.groups.posthumous].tolist() == [1632, 1636, 1640]
    assert of_year(user, 1640) == of_year(user, 1600)
    assert career(user, of_year(user, 1600)) == (1600, 1628)
    say(user, of_year(user, 1600))
    assert not user.state.groups.facts
    assert career(user, of_year(user, 1600)) == (1600, 1640)


def test_later_rows_go_to_a_successor_of_the_same_name_also_from_a_later_batch(begin, batch_of):
    user = begin(ROWS)
    user.decide(commands.split_at(user.state, of_year(user, 1600), 1636))
    say(user, of_year(user, 1600), died=1620, successor=of_year(user, 1640))
    assert of_year(user, 1624) == of_year(user, 1640) != of_year(user, 1620)
    user.add(batch_of([("John Harbottle", 1619), ("John Harbottle", 1621)]))
    assert of_year(user, 1619) == of_year(user, 1600)
    assert of_year(user, 1621) == of_year(user, 1640)
    assert not user.state.groups.posthumous.any()


def test_a_widow_does_not_inherit_rows_that_bear_her_husbands_name(user):
    john, mary = user.group("John Harbottle"), user.group("Mary Harbottel")
    say(user, john, died=1630, successor=mary)
    say(user, mary, widow_of=john)
    assert user.spellings("Mary Harbottel") == {"Mary Harbottel"}
    assert user.state.groups.posthumous.sum() == 3
    assert user.state.groups.facts[mary] == Facts(widow_of=john)
    assert user.state.rulings.contradicted_by(commands.merge(user.state, [john, mary]))


def test_the_register_has_what_was_stated(user):
    john, mary = user.group("John Harbottle"), user.group("Mary Harbottel")
    say(user, john, died=1630, generation="senior", successor=mary)
    columns = {header: cells for header, *cells in register([user.state])}
    his = {header: cells[columns["standard"].index("John Harbottle")] for header, cells in columns.items()}
    assert (his["last year"], his["died"], his["generation"]) == ("1628", "1630", "senior")
    assert his["posthumous"] == "1632 (1) | 1636 (1) | 1640 (1)"
    assert his["succeeded by"] == f"Mary Harbottel [{user.state.groups.id[mary]}]"


def test_a_reprint_long_after_a_stated_death_makes_no_phantom(begin):
    user = begin([*ROWS, *[("John Harbottle", 1690)] * 3])
    first, results = user.mentions("John Harbottle")[0], user.state.results
    suggested = results.suggestions.group.copy()
    suggested[-3:] = suggested.max() + 1
    stored = Stored(
        user.state.pins, replace(results, suggestions=replace(results.suggestions, group=suggested))
    )
    state = derive(user.state.inputs, stored)
    assert state.groups.of_mention[-1] != state.groups.of_mention[first]
    person = int(state.groups.of_mention[first])
    decision = deciding.state_facts(Families(state).around(person), person, Facts(died=1641))
    groups = derive(replace(state.inputs, history=state.inputs.history.then(decision)), state).groups
    assert groups.name(groups.of_mention[-1]) == "John Harbottle"
    assert groups.mentions.year[groups.posthumous].tolist() == [1690] * 3


def test_a_senior_gives_up_the_rows_that_say_junior(begin):
    user = begin([*ROWS, ("John Harbottle junior", 1638)])
    user.decide(
        commands.move(user.state, user.mentions("John Harbottle junior"), user.group("John Harbottle"))
    )
    say(user, user.group("John Harbottle"), generation="senior")
    assert user.spellings("John Harbottle junior") == {"John Harbottle junior"}


def test_a_new_person_is_named_and_outlasts_new_settings(user):
    user.decide(deciding.new_person(user.state, user.mentions("John Harbottle")[-2:], "John Harbottle II"))
    user.set(strictness=0)
    assert user.shown().count("John Harbottle II") == 2


def test_a_family_that_is_right_is_checked_and_stays_as_it_was_shown(user):
    user.decide(commands.split_at(user.state, of_year(user, 1600), 1630))
    user.decide(deciding.settle(family(user)))
    before = user.shown()
    for strictness in (0, 100):
        user.set(strictness=strictness)
        assert user.shown() == before
    assert set(vouched_for(user.state)[family(user).groups]) == {Seen.SINGLY}


@pytest.mark.parametrize(
    ("years", "span"),
    [
        ([1560, 1561, 1563, 1570, 1577, 1618], (1560, 1577)),
        ([1066, 1560, 1561, 1563, 1570, 1577, 0], (1560, 1577)),
        ([1560, 1561, 1563, 1570, 1577, 1618, 1618, 1618], (1560, 1577)),
        ([1560, 1561, 1600], (1560, 1600)),
        ([1560, 1561, 1563, 1570, 1577, 1618, 1619, 1620], (1560, 1620)),
        ([0], (0, 0)),
    ],
)
def test_a_stray_year_stretches_no_career(years, span):
    spans = Spans.of_careers(np.zeros(len(years), int), np.array(years), 1, np.array([True]))
    assert (spans.first[0], spans.last[0]) == span
