import pytest

from namefold.core.names.folding import fold


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("Ann\u00a0Oa\u200bk\u00ade", "ann oake"),
        ("Rene\u0301e Renée", "renee renee"),
        ("Mu\u0308ller", "müller"),
        ("Œdipe Straße ſtar ﬁeld", "oedipe strasse star field"),
        ("Ｏａｋｅ", "oake"),
        ("O’Neill &amp; Łoś", "o'neill & los"),
        ("Ἀθῆναι", "αθηναι"),
        ("مُحَمَّد", "محمد"),
        ("שָׁלוֹם", "שלום"),
        ("Pеtеr", "peter"),
    ],
)
def test_differences_that_tell_no_names_apart_are_folded(typed, folded):
    assert fold(typed) == folded


@pytest.mark.parametrize(("a", "b"), [("王明", "王朋"), ("राम", "रमा"), ("はた", "ばた"), ("김민", "김만")])
def test_names_in_other_scripts_stay_apart(a, b):
    assert "" != fold(a) != fold(b) != ""
