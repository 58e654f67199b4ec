import pytest

from namefold.core.matching.explaining import compare, explain, links_leaving, pair_chance
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import find_links
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names

EARLY = Settings.for_preset("early-modern")


def linked(*values):
    mentions = Mentions.of(values)
    return find_links(parse_names(mentions, EARLY.parsing), EARLY.costs), mentions


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        ("Ann VVylde", "Ann Wilde", "vv↔w, i↔y"),
        ("Johannes Oake", "John Oake", "Latin form of John"),
        ("Wm. Oake", "William Oake", "short for William"),
        ("Io: Oake", "John Oake", "short for John"),
        ("Guil. Oake", "William Oake", "short for William"),
        ("W. Oake", "William Oake", "initial"),
        ("G. Oake", "William Oake", "initial of another form of William"),
        ("Z. Oake", "William Oake", "Z is not the initial of William"),
        ("Ann Oake [York]", "Ann Oake", "only one has “york”"),
        ("Ann Oake", "Ann Mary Oake", "only one has the middle name Mary"),
        ("Ann Oake, printer", "Ann Oake", "“printer” makes no difference"),
        ("Oake, Ann", "Ann Oake", "the same words in another order"),
        ("John Oake", "Joan Oake", "different forenames, John and Joan"),
    ],
)
def test_reasons_are_in_plain_words(a, b, reason):
    assert compare(a, b, EARLY).reason == reason


def test_names_that_conflict_are_linked_at_no_strictness():
    assert compare("John Oake", "Joan Oake", EARLY).strictness is None


def test_the_differing_letters_are_marked_as_typed():
    links, mentions = linked("[Ann] VVilde", "Ann Wilde")
    reason = explain(links, mentions, 0, 1)
    assert mentions.spellings == ["Ann Wilde", "[Ann] VVilde"]
    assert (reason.marks_a, reason.marks_b) == (((4, 5),), ((6, 8),))


@pytest.mark.parametrize("fuller", ["Robert Oake", "Robt. Oake", "Robertum Oake"])
def test_an_initials_reason_gives_the_years(fuller):
    links, mentions = linked("R. Oake", fuller)
    reason = explain(links, mentions, 0, 1, years_a=[1592], years_b=[1590, 1594])
    assert reason.text == "initial; 1592 fits Robert (1590–94)"


def test_an_open_initial_lists_its_candidates():
    links, mentions = linked("R. Oake", "Robert Oake", "Richard Oake", "Ann Oake")
    found = links_leaving(links, [mentions.spellings.index("R. Oake")])
    assert {mentions.spellings[link.b] for link in found} == {"Robert Oake", "Richard Oake"}


def test_two_names_that_are_tried_have_the_chance_that_they_have_in_their_field(user):
    state, pair = user.state, ("Barnaby Colthurst", "Barnaby Colthurste")
    settings, links = state.inputs.settings, state.links
    own = pair_chance(links, *map(links.names.spellings.index, pair))
    assert compare(*pair, settings, state.results.fit, links).chance == own
    assert compare(*pair, settings, state.results.fit).chance == pytest.approx(own, abs=0.02)
