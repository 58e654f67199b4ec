"""Values that are not what their column holds, and relatives who share a name."""

import pytest

from namefold.core import group_names
from namefold.core.names.forms import FIRM


def group_count(values, preset="people", **settings):
    return group_names(values, preset=preset, **settings)["group"].nunique()


@pytest.mark.parametrize(
    "value",
    [
        *("Infant Thackwell", "Thackwell, Baby Girl", "N.N. Thackwell", "Unknown Thackwell", "Ann Unknown"),
        *("Infant", "no conocido", "Padre no conocido", "Anonymous, Flemish, 17th century"),
    ],
)
def test_a_placeholder_is_no_name(forms_of, value):
    assert not forms_of([value])[0].words


@pytest.mark.parametrize("value", ["Edith Child", "Child, Edith", "N. Thackwell", "Anon Thackwell"])
def test_a_name_that_looks_like_a_placeholder_is_one_still(forms_of, value):
    assert len(forms_of([value])[0].words) == 2


@pytest.mark.parametrize(
    "values",
    [
        ["Thackwell, Hugh, I", "Thackwell, Hugh II"],
        ["Thackwell, Hugh I", "Thackwell, Hugh, Jr."],
        ["Thackwell, I Hugh", "Thackwell, II Hugh"],
        ["Thackwell, III Hugh", "Thackwell, Hugh Sr."],
        ["Charles IX THACKWELL", "Charles VIII THACKWELL"],
        ["Charles V Thackwell", "Charles VI Thackwell"],
        ["Paul Thackwell", "Paula Thackwell"],
        ["Thackwell Manufacturing Company", "Alvin Manufacturing Company"],
        ["North Riding Glass Company", "North Riding Lace Company"],
        ["Cobey Furniture Co.", "Sibey Furniture Company"],
        ["Flemish School", "Danish School"],
    ],
)
def test_relatives_and_firms_stay_apart_at_the_loosest(values):
    assert group_count(values, strictness=0) == 2


@pytest.mark.parametrize(
    "values",
    [
        ["Tolls Creek, Penwithy, Virginia", ", Penwithy, Virginia"],
        ["Ferry Farm, King Harold, Virginia", "King Harold, Virginia"],
        ["Of, Littleworth, Wiltshire, England", "Wilshire, England"],
        ["Linkworth Eng.", "Eng"],
        ["Barkworth Manor, Barkworth, Berkshire", "Barkworth, Berkshire"],
    ],
)
def test_a_place_never_joins_the_one_that_it_lies_in(values):
    assert group_count(values, "places", strictness=0) == 2


def test_the_standard_name_of_a_place_keeps_its_levels():
    values = ["Wakeworth, Tolls Creek, Penwithy, Virginia", *["Wakeworth, Penwithy, Virginia"] * 2]
    assert set(group_names(values, preset="places")["standard"]) == {values[0]}


def test_a_firm_among_people_is_read_as_a_firm(forms_of):
    firms = ["Thackwell Manufacturing Company", "Thackwell Mfg. Co.", "Thackwell Manufacturing Co. Ltd"]
    *found, person, partners = forms_of([*firms, "Aaron Bank", "J. Thackwell & Co."])
    assert {(form.words, form.marks) for form in found} == {(("thackwell", "manufacturing"), (FIRM,))}
    assert FIRM not in person.marks + partners.marks


def test_people_among_firms_are_read_as_people():
    assert group_count(["Dr. Edith Thackwell", "Thackwell, Edith", "Edith Thackwell"], "organisations") == 1
    assert group_count(["Paul Thackwell", "Paula Thackwell"], "organisations", strictness=0) == 2


@pytest.mark.parametrize(
    "values",
    [
        ["University of Thackwell. Library", "University of Thackwell. Senate", "University of Thackwell"],
        ["Thackwell (Tex.)", "Thackwell (France)"],
    ],
)
def test_subordinate_bodies_and_towns_of_one_name_stay_apart(values):
    assert group_count(values, "organisations", strictness=0) == len(values)


def test_a_places_standard_name_has_no_leading_word_and_its_county_in_full():
    values = (
        ["Of Thackwell, Devon, England"] * 3 + ["Thackwell, Devon, Eng."] * 2 + ["Thackwell, Devon, England"]
    )
    assert set(group_names(values, preset="places")["standard"]) == {values[-1]}


def test_an_initial_with_its_stop_is_no_numeral(forms_of):
    initial, _ = forms_of(["Hugh V. Thackwell", "Hugh Thackwell Jr."])
    assert (initial.words, initial.details) == (("hugh", "v", "thackwell"), ())
