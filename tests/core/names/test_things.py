import pytest

ONE_NAME = {
    "places": """
Worsley Falls, Mass. | Worsley Falls, Massachusetts | Worsley Falls, MA | Worsley Falls (Mass.)
Laverdon, Hants | Laverdon in Hampshire | Laverdon Hampshire | Laverdon, Co. Hants.
Linkworth Eng. | Linkworth, England
Antwold | At Ludbury [i.e. Antwold] | [Antwold?]
""",
    "organisations": """
Warrigal Pumps Pty Ltd | Warrigal Pumps Proprietary Limited | Warrigal Pumps (Pty) Ltd. | Warrigal Pumps, Inc.
Drewnopol Sp. z o.o. | Drewnopol spółka z ograniczoną odpowiedzialnością | Drewnopol GmbH & Co. KG
Harbin, Oake and Vane, Ltd | Harbin Oake & Vane
Univ. of Winterby | University of Winterby | U. of Winterby | Universität Winterby | Università di Winterby
QT&T | QT & T Inc.
""",
    "text": """
Lindenstraße 4 | Lindenstr. 4
""",
}


@pytest.mark.parametrize(
    ("preset", "line"),
    [(preset, line) for preset, lines in ONE_NAME.items() for line in lines.strip().splitlines()],
)
def test_ways_of_writing_one_name_have_one_form(forms_of, preset, line):
    assert len(set(forms_of(line.split(" | "), preset))) == 1


@pytest.mark.parametrize(
    ("preset", "value"),
    [
        *(
            ("places", f"Harbin{rest}")
            for rest in ("; Edinvale", " and Edinvale", " / Edinvale", " ; New York")
        ),
        *(
            ("organisations", f"Harbin Ltd{rest}")
            for rest in (
                "; Totara Services",
                " and Oake Ltd",
                ". Workers' Union",
                ", Wendle Branch",
                ". Design Studio",
                "; Oake, Ann",
            )
        ),
    ],
)
def test_a_second_name_or_a_branch_is_marked(forms_of, preset, value):
    (form,) = forms_of([value], preset)
    assert form.words == ("harbin",)
    assert form.marks and form.unread


def test_a_department_and_an_address_are_words_about_the_body(forms_of):
    value = "Dept. of Physics, University of Winterby, 12 Mill Lane, Kent, UK; e-mail: ann@winterby.example"
    (form,) = forms_of([value], "organisations")
    assert (form.words, form.marks) == (("university", "winterby"), ())
    assert {"department", "physics", "12", "kent", "uk"} <= set(form.about)


@pytest.mark.parametrize(
    "values",
    [
        ("University of Ohio, Wendle", "University of Ohio at Marlby"),
        ("Trinity College, Wendle", "Trinity College (Marlby)"),
        ("Harbin (Wendle) Ltd", "Harbin (Marlby) Ltd"),
    ],
)
def test_the_town_that_tells_two_bodies_apart_is_a_detail(forms_of, values):
    one, other = forms_of(values, "organisations")
    assert (one.words, one.details, other.details) == (other.words, ("wendle",), ("marlby",))


def test_initials_describe_a_body_only_if_the_file_names_it_by_them(forms_of):
    full = "Winterby Institute of Optics"
    assert forms_of([full, "WIO"], "organisations")[0].about == ("wio",)
    assert forms_of([full, "WIX"], "organisations")[0].about == ()


def test_a_state_that_is_part_of_the_name_stays_in_it(forms_of):
    assert forms_of(["Port Washington"], "places")[0].words == ("port", "washington")
