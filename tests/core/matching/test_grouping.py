import networkx
import pytest

from namefold.core import group_names, name_graph
from namefold.core.matching.settings import Settings
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names
from namefold.core.names.presets import PRESET_NAMES


def groups(values, years=None, preset="early-modern", **options):
    return group_names(values, years, preset=preset, **options)["group"].factorize()[0].tolist()


@pytest.mark.parametrize(
    ("best", "others"),
    [
        ("John Wolfe", ["I. VVolfe]", "Iohn Wolfe", "Iohannem Wolfe", "JOHN WOLFE", "J[ohn] Wolfe"]),
        ("Richard Jessop", ["Richard Iessop", "Rich. Jessop", "Richard Jessop,", "Richard  Jessop"]),
        ("Richard Jory", ["Richard Ihory", "Richard Iory"]),
        ("Robert Belgrave", ["Robert Belgraue", "Robert Belgrave, printer"]),
        ("Thomas Underdown", ["Thomas Vnderdown", "Tho: Underdown"]),
    ],
)
def test_the_standard_name_is_full_and_clean_though_others_are_commoner(best, others):
    assert set(group_names([best, *others * 2], preset="early-modern")["standard"]) == {best}


def test_between_clean_spellings_the_commoner_is_the_standard_name():
    found = group_names(["Anne Marsh", *["Anne Marshe"] * 3], preset="early-modern")
    assert set(found["standard"]) == {"Anne Marshe"}


def test_a_stray_last_word_stays_out_of_the_standard_name():
    found = group_names(["Anne Marsh", "Anne Marsh hereafter"], preset="early-modern")
    assert set(found["standard"]) == {"Anne Marsh"}


@pytest.mark.parametrize("both", ["Ralph Oake senior and junior", "Ralph Oake the elder, and the younger"])
def test_a_value_that_names_father_and_son_does_not_unite_them(both):
    assert groups(["Ralph Oake senior", "Ralph Oake junior", both]) == [0, 1, 2]


def test_an_initial_that_fits_two_people_joins_neither():
    assert groups(["Robert Thackwell", "Richard Thackwell", "R. Thackwell"]) == [0, 1, 2]


def test_years_settle_an_initial_row_by_row():
    values = ["Robert Thackwell", "Richard Thackwell", "R. Thackwell", "R. Thackwell"]
    assert groups(values, [1590, 1680, 1592, 1681]) == [0, 1, 0, 1]


def test_a_rare_longer_form_does_not_split_a_full_name_by_its_years():
    values = [*["Robert Thackwell"] * 3, "Robert Thackwell Yeoville"]
    assert groups(values, [1600, 1640, 1680, 1600])[:3] == [0, 0, 0]


def test_a_group_known_only_by_an_initial_is_less_sure():
    found = group_names(["R. Thackwell", "R Thackwell", "Ann Oake", "Ann  Oake"], preset="early-modern")
    assert found["confidence"][0] < 0.7 < found["confidence"][2]


def test_following_every_link_gives_the_graphs_components():
    values = ["Robert Thackwell", "Richard Thackwell", "R. Thackwell", "Ann Oake"]
    assert groups(values, follow_every_link=True) == [0, 0, 0, 1]
    graph = name_graph(values, preset="early-modern")
    assert sorted(map(len, networkx.connected_components(graph))) == [1, 3]


def test_a_stricter_setting_links_less():
    values = ["Agnes Penhallow", "Agnes Penhallow", "Agnes Penhallon"]
    assert groups(values, strictness=20) == [0, 0, 0]
    assert groups(values, strictness=90) == [0, 0, 1]


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_a_value_over_500_characters_is_grouped_only_with_exact_copies(preset):
    long, longest_compared = "Ann " + "b" * 497, "Ann " + "c" * 496
    values = [long, long, long.upper(), longest_compared, longest_compared.upper()]
    assert groups(values, preset=preset) == [0, 0, 1, 2, 2]
    notes = parse_names(Mentions.of(values), Settings.for_preset(preset).parsing).notes
    assert notes == ("3 values are over 500 characters long, and grouped only with exact copies.",)


def test_placeholders_and_sentences_are_linked_to_no_name():
    sentence = "Ann Oake " + " ".join(["wrote many long letters home"] * 4)
    values = ["?", "unknown", "Unknown", sentence, "Ann Oake"]
    assert groups(values, preset="people") == [0, 1, 1, 2, 3]
    (note,) = parse_names(Mentions.of(values), Settings.for_preset("people").parsing).notes
    assert note.startswith("4 values are no name")


def test_the_users_own_words_count():
    settings = Settings.for_preset("people")
    own = Settings("people", settings.costs, equivalents=(("Oake", "Quercus"),), ignored=("farrier",))
    mentions = Mentions.of(["Ann Oake", "Ann Quercus", "Farrier Ann Oake"])
    assert len(parse_names(mentions, settings.parsing).forms) == 3
    assert len(parse_names(mentions, own.parsing).forms) == 1
