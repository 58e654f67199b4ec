"""What makes the register fit to publish: headings, kinds, addresses, relations and towns."""

from dataclasses import replace

import pytest

from namefold.core.exchange.register import register
from namefold.core.mentions.finding import FindSettings
from namefold.core.names.modernising import Moderniser
from namefold.core.names.settings import ParseSettings
from namefold.core.project.pipeline import derive
from namefold.core.review import commands
from namefold.core.review.standing import head_count

IMPRINTS = [
    ("London : Printed by Iohn Vnwin for the Company of Glovers", 1600),
    ("Londini : Excudebat Iohn Vnwin", 1601),
    ("London : Printed for Iohn Vnwin at the Bible and Sun in Fleet-street", 1602),
    ("London : Printed for Iohn Vnwin at the signe of the Byble and Sunne in Fleetstreet", 1604),
    ("Oxford : Printed for Iohn Vnwin at the Crane in Cat-street", 1610),
    ("London : Printed by Agnes Penhallow, widow of Iohn Vnwin", 1612),
    ("London : Printed by the assigns of Iohn Vnwin", 1613),
    ("London : Printed by Martin Claw-Clergy [i.e. Barnaby Colthurst] for Q. Z.", 1613),
    ("London : Printed by Zounds", 1614),
]


def rows_of(state, **choices):
    header, *rows = zip(*register([state], **choices), strict=True)
    return {row[header.index("heading")]: dict(zip(header, row, strict=True)) for row in rows}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Iohn VVeller", "John Weller"),
        ("Wyllyam Vpcott", "William Upcott"),
        ("Dauid Oliuer", "David Oliver"),
        ("Edward Weauell", "Edward Weavell"),
        ("Louis Brauer", "Louis Brauer"),
        ("Ian Vlack", "Ian Vlack"),
        ("Ioannem Quarrium", "Joannes Quarrius"),
        ("Petri de la Vanii", "Petrus de la Vanius"),
        ("Guilielmum Ingham", "Guilielmus Ingham"),
        ("Iohannis Harris", "Johannes Harris"),
        ("Iehan Orr", "Jehan Orr"),
        ("Tho. Orr", "Tho. Orr"),
        ("T, Orr", "T. Orr"),
        ("heirs of Iames Orr", "heirs of James Orr"),
    ],
)
def test_a_name_is_put_in_modern_letters_and_the_nominative(old, new):
    moderniser = Moderniser(ParseSettings("early-modern", packs=("english", "latin")), ["Ann Weavell"])
    assert moderniser.modern(old) == new


def test_a_heading_has_the_surname_that_most_rows_give():
    moderniser = Moderniser(ParseSettings("early-modern", packs=("english", "latin")), [])
    rows = {"David Quarrel": 1, "D. Quarrell": 9, "D.Q.": 30, "Davidem Quarrellum": 20}
    assert moderniser.heading("David Quarrel", rows) == "David Quarrell"


def test_people_are_listed_and_counted_apart_from_the_rest(state_of):
    state = state_of(IMPRINTS)
    assert [(heading, row["kind"]) for heading, row in rows_of(state).items()] == [
        ("Barnaby Colthurst", "person"),
        ("Agnes Penhallow", "person"),
        ("John Unwin", "person"),
        ("Company of Glovers", "firm"),
        ("assigns of John Unwin", "firm"),
        ("Martin Claw-Clergy", "pseudonym"),
        ("Q. Z.", "unplaced short form"),
        ("Zounds", "fragment"),
    ]
    assert head_count(state) == "3 people, 2 firms, 1 pseudonym, 1 unplaced short form and 1 fragment"


def test_addresses_come_by_date_and_relations_stand_under_both_people(state_of):
    rows = rows_of(state_of(IMPRINTS))
    assert rows["John Unwin"]["addresses"] == (
        "at the Bible and Sun in Fleet-street (1602–04, 2) | at the Crane in Cat-street (1610, 1)"
    )
    assert rows["John Unwin"]["relations"] == "widow: Agnes Penhallow (1612, 1) | assigns (1613, 1)"
    assert rows["Agnes Penhallow"]["relations"] == "widow of John Unwin (1612, 1)"


def test_a_town_narrows_the_register_whether_it_is_in_the_imprint_or_beside_it(state_of):
    apart = [(imprint.split(" : ")[1], year, imprint.split(" : ")[0]) for imprint, year in IMPRINTS]
    beside = state_of(apart, ("name", "year", "Place"), finding=FindSettings(extract="imprint"))
    for state in (state_of(IMPRINTS), beside):
        assert rows_of(state)["John Unwin"]["towns"] == "London (4) | Oxford (1)"
        (row,) = rows_of(state, town="Oxford").values()
        assert (row["heading"], row["records"], row["first year"]) == ("John Unwin", "1", "1610")
        assert head_count(state, "Oxford") == "1 person"


def test_surname_first_turns_people_and_not_firms_and_a_typed_name_keeps_its_letters(state_of, after):
    state = state_of(IMPRINTS)
    state = after(
        state, commands.rename(state, state.groups.names.index("Agnes Penhallow"), "Ioane Penhallow")
    )
    settings = replace(state.inputs.settings, name_style="surname-first")
    headings = list(rows_of(derive(replace(state.inputs, settings=settings), state)))
    assert headings[1:4] == ["Penhallow, Ioane", "Unwin, John", "Company of Glovers"]


def test_a_long_value_that_is_no_plain_name_is_its_own_heading():
    moderniser = Moderniser(ParseSettings("early-modern", packs=("english",)), [])
    text = "Remedies of physick against the plague and other contagions (1603)"
    assert moderniser.heading(text, {text: 1}) == moderniser.modern(text)
