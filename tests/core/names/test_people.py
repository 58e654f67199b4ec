import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namefold.core.names.forms import FEMALE, Form
from namefold.core.names.packs import built_in_packs
from namefold.core.names.parsing import standardise
from namefold.core.names.presets import PRESET_NAMES
from namefold.core.names.settings import ParseSettings
from namefold.core.names.standardising import standardiser
from namefold.core.names.styles import NAME_STYLES, styled
from namefold.core.names.words import load_words

EVERY_PACK = tuple(name for name, pack in built_in_packs().items() if pack.sections)

# Each line is one name, which needs no model to be seen as one.
ONE_NAME = """
Ann Tarleby | Tarleby, Ann | TARLEBY, ANN | TARLEBY Ann | Tarleby; Ann | Dr. Ann Tarleby | Tarleby, A. [Ann]
Tarleby, H. G. (Herbert George) | Herbert George Tarleby | Tarleby, Herbert George, Esq.
M. A. Tarleby | Tarleby MA | MA Tarleby | Tarleby M.A. | Tarleby, M.A.
John Tarleby Jr. | Tarleby, John, Jr. | Tarleby Jr., John | John Tarleby the younger | John Tarleby (junior)
Hans Rolbein d. J. | Rolbein, Hans, der Jüngere
P. Tarleby | B. [i.e. P.] Tarleby | Simon Truepenny [i.e. P. Tarleby] | P. Tarlbey [sic] [i.e. Tarleby]
Pope Leontius II | Leontius II, Pope | Leontius 2, pope
Mr. and Mrs. John Tarleby | Tarleby, John, Mr. & Mrs. | John Tarleby and wife
John and Mary Tarleby | Tarleby, John & Mary
Tarleby, John, 1601-1660 | John Tarleby (1601–60) | Tarleby, John, b. 1601, d. 1660
Tarleby, John, 1601?-1660 | Tarleby, John, ca. 1601-ca. 1660
Pieter van der Brake | Brake, Pieter van der | Van der Brake, Pieter | Pieter v.d. Brake
Pieter Jansz | Pieter Janszoon
Anna Larsdotter | Anna Larsdatter
Алина Петровна Абрамцева | Абрамцева Алина Петровна | Алины Петровны Абрамцевой
Николай Абрамцев | Абрамцев Николай | Николая Абрамцева | Николаем Абрамцевым
И. И. Абрамцев | Абрамцев И.И.
Jan Borzęcki | Jana Borzęckiego | Janowi Borzęckiemu | Borzęcki Jan
Jan Wrobak | Jana Wrobaka
Xinrong Zhuang | Zhuang Xinrong | Zhuang, Xin-Rong | ZHUANG Xin Rong | Xin Rong Zhuang
Abd al-Rahman al-Khatuni | Abdul Rahman El Khatuni | Abdurrahman Khatuni | Khātūnī, ʻAbd al-Raḥmān
Ali ibn Isa | Ali b. Isa | Ali bin Isa | علي بن عيسى
Shams al-Din Khatuni | Shamsuddin Khatuni | شمس الدين الخاتوني
Vera Ladyzhenskaya | Вера Ладыженская | Vera Ladyzhenskaia
Rajesh Sharma | राजेश शर्मा
An Na Liu | Liu, An Na
Dimitrios Kalampokis | Δημήτριος Καλαμπόκης
José Muñecas | JosÃ© MuÃ±ecas | Jos\ufffd Mu\ufffdecas
Thomas Quarnhurst | Thomas Quarnhurstand | Thomas Quarnhurst and
Gerd Krussberger | Gerd Kru ssberger
"""


@pytest.mark.parametrize("line", ONE_NAME.strip().splitlines())
def test_ways_of_writing_one_name_have_one_form(forms_of, line):
    assert len(set(forms_of(line.split(" | ")))) == 1


@pytest.mark.parametrize(
    "other",
    [
        "John Vane & Maria",
        "Vane, John; Oake, Robert",
        "Vane, John / Oake, Robert",
        "John Vane with Ann Oake",
        "John Vane, Ann Oake",
        "John Vane and Co.",
        "John Vane & Son",
        "John Vane Trust",
        "Vane, John, family",
        "John Vane (circle of)",
        "Vane, John, follower of",
        "after John Vane",
        "Vane, John, widow of",
        *(f"{who} of John Vane" for who in ("widow", "heirs", "assigns", "deputies", "sons", "executrix")),
        "widow and partners of John Vane",
    ],
)
@pytest.mark.parametrize("preset", ["people", "early-modern"])
def test_somebody_else_is_marked_and_keeps_the_name(forms_of, other, preset):
    (form,) = forms_of([other], preset)
    assert form.words == ("john", "vane")
    assert form.marks


@pytest.mark.parametrize(
    ("value", "parts"),
    [
        ("Vane, John, Mrs.", {"sex": FEMALE}),
        ("Vane, John, Fourth Earl of", {"details": ("4",), "about": ("earl",)}),
        ("Vane, John (bishop, of Quebec)", {"details": ("bishop", "quebec")}),
        ("Vane, John, apothecary", {"details": ("apothecary",)}),
        ("John Vane alias Oake", {"details": ("oake",)}),
        ('John "Jack" Vane', {"about": ("jack",)}),
        ("illustrated by John Vane", {"about": ("illustrated",)}),
        ("Vane, John, editor", {"about": ("editor",)}),
        ("Vane, John, M.A.", {"about": ("ma",)}),
        ("Vane, John, Zorblat Quill", {"unread": ("zorblat", "quill")}),
        ("Vane, John, 1140 or 41-1202 or 3", {"born": 1140, "died": 1202}),
        ("Vane, John, -1589", {"died": 1589}),
        ("Vane, John, 1950-", {"born": 1950}),
        ("Vane, John, fl. 1584-1590", {"active": 1584}),
        ("Vane, John, active 13th century", {"active": 1250}),
        ("Vane, John, 384-322 B.C.", {"born": -384, "died": -322}),
        ("Vane, John 1820", {"active": 1820, "details": ("1820",)}),
    ],
)
def test_each_part_of_a_heading_reaches_the_form(forms_of, value, parts):
    assert forms_of([value]) == [Form(("john", "vane"), **parts)]


@pytest.mark.parametrize(
    "value", ["Khatuni, Ali, d. 1052 AH", "Khatuni, Ali, d. 1052/1642", "خاتوني، علي، ت. ١٠٥٢ هـ"]
)
def test_a_year_of_the_hijra_is_converted(forms_of, value):
    assert forms_of([value])[0].died == 1642


@pytest.mark.parametrize(
    "value",
    [
        "Stephen King", "Earl Vane", "Don Vane", "Al Vane", "Ben Vane", "John Senior", "John Press",
        "Peter Lord", "Jan With", "Anne Long", "Son Vane", "Mary Ann Binder", "John B Vane", "John Holland",
        "Lim En Hoopers", "Donna Marie Vane",
    ],
)  # fmt: skip
def test_a_name_that_looks_like_a_listed_word_is_kept_whole(forms_of, value):
    assert forms_of([value, "John Holl"], packs=EVERY_PACK)[0]._replace(particle="") == Form(
        tuple(value.lower().split())
    )


@pytest.mark.parametrize(
    "pair",
    [
        ("Xue, Jing", "Xue, Ying"),
        ("Xin-Rong Zhuang", "Xin Zhuang"),
        ("张伟", "张薇"),
    ],
)
def test_other_syllables_or_characters_are_details_that_conflict(forms_of, pair):
    one, other, _ = (set(form.details) for form in forms_of([*pair, "Zhang Wei"]))
    assert one - other and other - one


def test_a_womans_name_is_not_taken_for_a_mans_genitive(forms_of):
    values = ["Jan Novák", "Jana Nováková", "Александр Петров", "Александра Петрова", "Jana Kosta"]
    assert len(set(forms_of(values))) == len(values)
    assert forms_of(values)[-1].words == ("jana", "kosta")


def test_an_address_before_an_old_name_is_not_the_name(forms_of):
    (form,) = forms_of(["In Fletestrete by me Robert Tedmarsh"], "early-modern")
    assert (form.words, form.about) == (("robert", "tedmarsh"), ("fletestrete",))


def test_a_script_that_the_file_has_no_latin_for_is_left_alone(forms_of):
    assert forms_of(["Борис Камнев", "Ann Oake"])[0].words == ("борис", "камнев")


def test_arabic_takes_the_latin_word_whose_long_vowels_it_has(forms_of):
    forms = forms_of(["محمود حسن", "محمد حسين", "Mahmud Hasan", "Muhammad Husayn"])
    assert forms[:2] == forms[2:]


PIECES = [
    *(
        "Ann",
        "John",
        "Vane",
        "Tarleby",
        "TARLEBY",
        "tarleby",
        "J.",
        "JR",
        "van",
        "d'",
        "b.",
        "al-",
        "Abd",
        "Din",
    ),
    *(
        "Wang",
        "Xin",
        "Mrs.",
        "and",
        "&",
        "the",
        "of",
        "by",
        "widow of",
        "Jr.",
        "II",
        "Earl",
        "Trust",
        "née",
        "Ltd",
    ),
    *(
        "1601",
        "1601-1660",
        "d.",
        "-",
        ",",
        ", ",
        ";",
        "(",
        ")",
        "[",
        "]",
        "[i.e.",
        '"',
        "/",
        "?",
        "Иванов",
        "ابن",
    ),
    *(
        "University of",
        "Texas",
        "Department",
        "in",
        "Kent",
        "Borzęckiego",
        "王",
        "\ufffd",
        "\n",
        "²",
        "a@b.c",
        ".",
    ),
]


def test_the_short_cut_gives_the_forms_of_the_long_way():
    chance = random.Random(0)
    texts = [" ".join(chance.choices(PIECES, k=chance.randint(1, 4))).replace(" ,", ",") for _ in range(1500)]
    for preset in ("people", "early-modern"):
        reader = standardiser(load_words(ParseSettings(preset, packs=EVERY_PACK)))
        assert reader.forms_of(texts) == reader.read(texts)


@pytest.mark.parametrize("preset", PRESET_NAMES)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join), min_size=1, max_size=8)
)
def test_any_text_has_a_form_and_a_style(preset, texts):
    parsing = ParseSettings(preset, packs=EVERY_PACK)
    assert all(all(form.words) for form in standardise(texts, parsing))
    for style in NAME_STYLES:
        assert [bool(text) for text in styled(texts, style, parsing)] == [bool(text) for text in texts]


@pytest.mark.parametrize(
    ("forename", "marks"), [("Tamati", ("wife",)), ("Alec", ("wife",)), ("Zorbina", ()), ("Ann", ())]
)
def test_mrs_with_what_may_be_her_husbands_forename_is_not_he(forms_of, forename, marks):
    assert forms_of([f"Mrs {forename} Vane"])[0].marks == marks
