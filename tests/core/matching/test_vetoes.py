import numpy as np
import pytest

from namefold.core import group_names
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import find_links
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names


def judged(preset, a, b, others=()):
    """The vetoes against two spellings, and their chance."""
    settings, mentions = Settings.for_preset(preset), Mentions.of([a, b, *others])
    links = find_links(parse_names(mentions, settings.parsing), settings.costs)
    x, y = links.names.form[mentions.spelling[:2]].tolist()
    return links.judge.vetoes(x, y), links.chances(np.array([x]), np.array([y]))[0]


def loosest(values, preset="people"):
    return group_names(values, preset=preset, strictness=0)["group"].factorize()[0].tolist()


def family(surname):
    return [f"{forename} {surname}" for forename in ("Agnes", "Ralph", "Hugh", "Edith")] * 3


@pytest.mark.parametrize(
    ("preset", "a", "b", "veto"),
    [
        ("people", "A. T.", "Ann Thackwell", "one is no name, or only initials"),
        ("text", "14 Tanpit Lane", "15 Tanpit Lane", "a number or a word that marks another name"),
        ("people", "Ralph Oake senior", "Ralph Oake junior", "details that conflict"),
        ("people", "Mr. R. Thackwell", "Mrs. R. Thackwell", "a man and a woman"),
        ("people", "Ralph Oake of Ludlow", "Ralph Oake of Bristol", "details that conflict"),
        ("places", "Thackwell (Devon)", "Thackwell (Norfolk)", "details that conflict"),
        ("people", "Oake, Ralph, 1560-1620", "Oake, Ralph, 1590-1655", "different life dates"),
        ("places", "East Thackwell", "West Thackwell", "a number or a word that marks another name"),
        ("text", "bound pamphlets", "unbound pamphlets", "words of opposite meaning"),
        ("people", "Ludmilo Thackwell", "Ludmila Thackwell", "a man's and a woman's form of a name"),
        ("people", "Z. Thackwell", "Ralph Thackwell", "an initial that does not fit"),
        ("people", "Robert Thackwell", "Richard Thackwell", "different forenames"),
        ("people", "Thomas Henry", "Henry Thomas", "forename and surname exchanged"),
        ("people", "Oake, Ann Thackwell", "Thackwell, Ann", "one's surname is the other's middle name"),
    ],
)
def test_a_veto_leaves_no_chance_and_gives_its_reason(preset, a, b, veto):
    vetoes, chance = judged(preset, a, b)
    assert veto in vetoes
    assert chance == 0


def test_two_surnames_are_two_names_once_others_in_the_file_bear_each():
    pair = "John Hallam", "John Hallas"
    assert judged("people", *pair)[0] == []
    assert judged("people", *pair, family("Hallam") + family("Hallas")) == (
        ["two surnames that others in the file bear"],
        0,
    )


def test_a_cheap_swap_joins_surnames_that_others_bear():
    assert judged("early-modern", "John Wilde", "John Wylde", family("Wilde") + family("Wylde"))[1] > 0.5


@pytest.mark.parametrize(
    ("one", "between", "other"),
    [
        ("Thackwell, Ralph, 1560-1620", "Thackwell, Ralph", "Thackwell, Ralph, 1590-1655"),
        ("Mr. Evelyn Thackwell", "Evelyn Thackwell", "Mrs. Evelyn Thackwell"),
    ],
)
def test_names_that_a_veto_parts_are_not_chained_by_a_third(one, between, other):
    assert loosest([one, between]) == loosest([between, other]) == [0, 0]
    first, _, last = loosest([one, between, other])
    assert first != last


def test_a_slip_does_not_chain_two_surnames_that_others_bear():
    values = ["John Hallam", "John Hallas", "John Halla", "John Hallams"]
    found = loosest([*values, *values[:2], *family("Hallam"), *family("Hallas")])
    assert found[0] != found[1]
    assert {*found[2:4]} <= {*found[:2]}


@pytest.mark.parametrize(("a", "b"), [("Jan van Beek", "Jan van Dijk"), ("Pieter Pool", "Pieter Nome")])
def test_short_unlike_surnames_are_not_one_that_is_spaced_otherwise(a, b):
    assert judged("people", a, b)[1] < 0.02
