from namefold.core.matching.settings import Settings
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names


def forms(*values):
    mentions = Mentions.of(values)
    names = parse_names(mentions, Settings.for_preset("organisations").parsing)
    return [names.forms[form] for form in names.form[mentions.spelling]]


def test_the_departments_of_one_body_make_one_form():
    one, other = forms(
        "Department of Botany, University of Thackwell", "Department of Music, University of Thackwell"
    )
    assert one == other
    assert {"botany", "music"} <= set(one.about)


def test_initials_are_spelled_out_where_another_word_bears_them_out():
    short, full, _ = forms("UW Thackwell", "University of Wessex, Thackwell", "University of Wrenshaw")
    assert short.words == full.words


def test_initials_that_fit_two_bodies_are_left_as_they_are():
    short, *full = forms("UW Thackwell", "University of Wessex, Thackwell", "University of Wold, Thackwell")
    assert short.words not in [one.words for one in full]
