import re

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.names.forenames import load_forenames
from namefold.core.names.forms import FEMALE
from namefold.core.names.glossary import glossary
from namefold.core.names.languages import choose_packs
from namefold.core.names.packs import LARGEST_PACK, built_in_packs, example_pack, read_pack
from namefold.core.names.settings import ParseSettings
from namefold.core.names.words import load_words

ENGLISH = [
    f"{forename} {surname}" for forename in ("Edith", "Hugh", "Ralph") for surname in ("Sarn", "Pellam")
]


@pytest.mark.parametrize(
    ("pack", "names"),
    [
        ("french", ["Étienne Dulmont", "Veuve Marret"]),
        ("german", ["Ulrich Möhlbach", "Gottlieb Sarn"]),
        ("dutch", ["Geertruida Brakel", "Gijsbert Tol"]),
        ("italian", ["Giuseppe Tarlebi", "Gaetano Sarno"]),
        ("iberian", ["Gonçalo Sarnes", "Ximena Muñecas"]),
        ("nordic", ["Þórunn Sarnsdóttir", "Torkel Bråtvik"]),
        ("slavic", ["Wojciech Borzęcki", "Анна Ветрова"]),
        ("arabic", ["Yusuf al-Khatuni"]),
        ("chinese", ["Zhuang Xinrong"]),
        ("latin", ["Guilielmus Gadsolt", "Iohannes Brakewell"]),
    ],
)
def test_a_language_is_chosen_for_its_names_and_no_other_is(pack, names):
    assert set(choose_packs(sorted(ENGLISH + names), ParseSettings("people"))) == {"english", pack}


def test_a_few_names_in_a_large_file_choose_no_language():
    names = sorted([f"Edith {surname}" for surname in range(900)] + ["Giuseppe Sarno"])
    assert choose_packs(names, ParseSettings("people")) == ("english",)


def test_a_register_with_its_surnames_first_is_read_so(forms_of):
    names = [
        f"{surname} {forename}"
        for forename in ("Edith", "Hugh", "Zorba")
        for surname in ("Sarn", "Pellam", "Oake", "Vane")
    ]
    assert [form.words for form in forms_of(names)] == [tuple(name.lower().split()[::-1]) for name in names]


def test_counterparts_are_one_name_in_old_records_and_kin_in_modern_ones():
    old, modern = load_forenames("early-modern"), load_forenames("people")
    assert old["guillaume"].names == old["guilielmum"].names == old["william"].names
    assert modern["guillaume"].names != modern["william"].names
    assert modern["guillaume"].kin == modern["william"].kin


def test_the_most_used_language_settles_what_a_forename_is():
    assert load_forenames("people", ("english", "iberian"))["joan"].sex == FEMALE
    assert load_forenames("people", ("iberian", "english"))["joan"].names == {"juan"}


@pytest.mark.parametrize(
    ("word", "value", "words"),
    [("Master", "Master Vane", ("master", "vane")), ("the younger", "Ann the Younger", ("ann", "younger"))],
)
def test_a_word_that_is_switched_off_is_part_of_the_name(forms_of, word, value, words):
    assert forms_of([value])[0].words != words
    assert forms_of([value], switched_off=(word,))[0].words == words


def test_every_word_that_is_listed_can_be_switched_off():
    for preset in ("early-modern", "places", "organisations"):
        settings = ParseSettings(preset, packs=tuple(built_in_packs()))
        off = tuple(entry.word for entry in glossary(settings))
        words = load_words(ParseSettings(preset, packs=settings.packs, switched_off=off))
        left = {name for kind in (words.lists, words.endings, words.pieces) for name in kind if kind[name]}
        assert left <= {"telltales", "syllable_starts", "syllable_ends", "surname_endings", "place_endings"}
        assert not words.forenames


def test_the_users_words_come_before_the_packs(forms_of):
    own = {"equivalents": (("Margaret", "Daisy Mae"), ("Vane", "al-Din")), "ignored": ("of this parish",)}
    values = ["Margaret Vane", "Daisy Mae Vane", "Margaret al-Din", "Margaret Vane of this parish"]
    assert len(set(forms_of(values, **own))) == 1


def test_a_pack_of_the_users_own_is_always_chosen(forms_of):
    own = (("Welsh", example_pack()),)
    assert choose_packs(ENGLISH, ParseSettings("people", own_packs=own))[0] == "Welsh"
    assert len(set(forms_of(["Syr Dafydd Sarn ieuaf", "Dafydd Sarn, Jr."], own_packs=own))) == 1


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[people]\nmen = Dafydd", "line 2"),
        ('[people]\npartikles = "ap"', "Did you mean “particles”?"),
        ('[poeple]\nmen = "Dafydd"', "Did you mean “people”?"),
        ('men = "Dafydd"', "put a heading such as [people]"),
        ("[people]\nmen = 3", "must be words in quotes"),
        ('[places]\ncases = "-a -o, um"', "“um” in “cases” is not a pair"),
        pytest.param("#" * (LARGEST_PACK + 1), "over the limit", id="too long"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_fault(text, problem):
    with pytest.raises(NamefoldError, match=re.escape(problem)):
        read_pack("Mine", text)


def test_odd_entries_in_a_pack_do_no_harm(forms_of):
    odd = "(, -, --, =, *, [a, \\\\, (x) = y, '"
    lists = (
        "men",
        "same",
        "affixes",
        "linking",
        "corrections",
        "filiation",
        "syllable_ends",
        "surnames",
        "patronymics",
    )
    text = "[people]\n" + "".join(f'{name} = "{odd}"\n' for name in lists) + 'forename_cases = "- -, -\' -x"'
    assert forms_of(["Ann Oake"], own_packs=(("Odd", text),))[0].words == ("ann", "oake")
