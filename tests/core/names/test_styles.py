import pytest

from namefold.core import group_names
from namefold.core.base.errors import NamefoldError
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names
from namefold.core.names.settings import ParseSettings
from namefold.core.names.styles import styled, surname_keys

PEOPLE = ParseSettings("people")

# As spelled, tidied, surname first, forename first.
STYLES = """
[Ann Tarleby?], | Ann Tarleby | Tarleby, Ann | Ann Tarleby
TARLEBY, ANN. | Tarleby, Ann | Tarleby, Ann | Ann Tarleby
by T[homas] Tarleby [sic] and | Thomas Tarleby | Tarleby, Thomas | Thomas Tarleby
Tho: Tarleby; | Tho. Tarleby | Tarleby, Tho. | Tho. Tarleby
Tarleby, Wm. | Tarleby, Wm. | Tarleby, Wm. | Wm. Tarleby
B. [i.e. P.] Tarleby | P. Tarleby | Tarleby, P. | P. Tarleby
Oke, Jo, Sir, 1601-60. | Oke, Jo, Sir, 1601-60 | Oke, Jo, Sir, 1601-60 | Sir Jo Oke, 1601-60
John Tarleby Jr. | John Tarleby Jr. | Tarleby, John, Jr. | John Tarleby, Jr.
Pieter van Brake | Pieter van Brake | Brake, Pieter van | Pieter van Brake
BRAKE, PIETER VAN. | Brake, Pieter van | Brake, Pieter van | Pieter van Brake
Jean de La Brake | Jean de La Brake | La Brake, Jean de | Jean de La Brake
JosÃ© MuÃ±ecas López | José Muñecas López | Muñecas López, José | José Muñecas López
TAKEMURA Haruki | TAKEMURA Haruki | Takemura, Haruki | Haruki Takemura
Zhuang Xinrong | Zhuang Xinrong | Zhuang, Xinrong | Xinrong Zhuang
Wexley, Roger & Maria, | Wexley, Roger & Maria | Wexley, Roger & Maria | Wexley, Roger & Maria
Leontius II, Pope | Leontius II, Pope | Leontius II, Pope | Leontius II, Pope
K.V. | K.V. | K.V. | K.V.
[?] | [?] | [?] | [?]
"""


@pytest.mark.parametrize("line", STYLES.strip().splitlines())
def test_a_name_is_written_in_each_style(line):
    wanted = line.split(" | ")
    styles = ("", "tidied", "surname-first", "forename-first")
    assert [styled(wanted[:1], style, PEOPLE)[0] for style in styles] == wanted


def test_a_place_is_tidied_and_never_turned_round():
    places = ["[Worsley Falls, Mass.] :", "Great Marlby."]
    assert styled(places, "forename-first", ParseSettings("places")) == [
        "Worsley Falls, Mass.",
        "Great Marlby",
    ]


def test_an_unknown_style_is_refused():
    with pytest.raises(NamefoldError, match="no name style “bold”"):
        styled(["Ann Oake"], "bold", PEOPLE)


def test_people_sort_by_surname_and_then_forename():
    names = [
        "Sir Zachary Abel",
        "Pieter van Brake",
        "Oak, Zoe",
        "Ann Oake",
        "Oake, John",
        "Hans Öller",
        "[Ann Vane]",
    ]
    keys = dict(zip(names, surname_keys(names, PEOPLE), strict=True))
    assert sorted(names[3:] + names[:3], key=keys.get) == names


@pytest.mark.parametrize(
    ("preset", "clean", "others"),
    [
        ("organisations", "Café Mirabeau", ["CAFE MIRABEAU", "Cafe Mirabeau", "CafÃ© Mirabeau"]),
        ("people", "Renee Fabregue", ["Ren\ufffde Fabr\ufffdgue", "Ren&eacute;e Fabregue"]),
        ("early-modern", "K.V.", ["K.V. And"]),
        ("early-modern", "Philip Tarleby", ["Philip. Tarleby"]),
        ("early-modern", "W.Q.", ["Q,W"]),
        ("early-modern", "I. Tarleby", ["Iohn Tarleby and are to be", "by Iohn Tarleby"]),
        ("organisations", "Harbin Ltd", ["Harbin Ltd, Wendle"]),
    ],
)
def test_the_standard_name_is_never_junk_or_mojibake_however_common(preset, clean, others):
    values = [clean, *(others * (1 if "CAFE MIRABEAU" in others else 20)), *others[-1:] * 5]
    assert set(group_names(values, preset=preset)["standard"]) == {clean}


def test_dittos_and_error_values_are_no_names_and_are_counted():
    values = [
        "#N/A",
        "#N/A",
        "#REF!",
        "#DIV/0!",
        "#WERT!",
        "Do",
        "do.",
        "Ditto",
        "NA",
        "Kim Do",
        "#1",
        "N/A",
        "S. N.",
    ]
    names = parse_names(Mentions.of(values), PEOPLE)
    nameless = {text for text, is_so in zip(names.spellings, names.nameless, strict=True) if is_so}
    assert nameless == set(values[:8])
    assert [note.split(",")[0] for note in names.notes[:2]] == [
        "3 values are ditto marks",
        "5 values are a spreadsheet's errors",
    ]
    assert names.forms[names.form[names.spellings.index("NA")]].words == ("na",)
    assert names.forms[names.form[names.spellings.index("N/A")]].words == ()


def test_the_standard_name_is_in_the_files_commoner_script():
    pair = ["Vera Ladyzhenskaya", "Вера Ладыженская"]
    assert group_names([*pair, "Ann Oake"], preset="people")["standard"][1] == pair[0]
    assert group_names([*pair, "Борис Камнев"], preset="people")["standard"][0] == pair[1]


def test_any_spelling_with_a_surname_has_more_merit_than_bare_initials():
    names = parse_names(
        Mentions.of(["R.B."] * 500 + ["R B", "by R. Bourne?]"]), ParseSettings("early-modern")
    )
    assert names.spellings[names.merit.argmax()] == "by R. Bourne?]"
