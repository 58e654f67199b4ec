import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import silent
from namefold.core.matching.letters.costs import built_in_costs
from namefold.core.themes.languages import guess_language
from namefold.core.themes.words import count_words, join_pairs, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The King's 2nd Voyage", ["the", "king", "2nd", "voyage"]),
        ("L’Histoire de l'e\u0301glise", ["histoire", "de", "église"]),
        ("Lon[d]on ſer\xadmons", ["london", "sermons"]),
        ("भारत का इतिहास", ["भारत", "का", "इतिहास"]),
        ("中国历史 vol", ["中国", "国历", "历史", "vol"]),
    ],
)
def test_texts_split_into_words_in_any_script(text, words):
    assert split_words(text) == words


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("A sermon preached at the funeral of Wynkyn de Worde", "english"),
        ("Histoire de la guerre et des traités qui ont suivi", "french"),
        ("Geschichte der Stadt und des Klosters mit einem Anhang", "german"),
        ("Beschrijving van de stad en het klooster", "dutch"),
        ("Historia de las guerras y de los reyes del norte", "spanish"),
        ("Tractatus de anima et corpore cum notis ad usum", "latin"),
        ("История города Москвы", "russian"),
        ("Sermons Ballads Maps", "english"),
        ("中国历史", "none"),
    ],
)
def test_the_language_is_guessed(text, language):
    assert guess_language(split_words(text)) == language


def test_forms_of_a_word_count_as_one_under_the_commonest():
    found = count_words(["the sermons", "a sermon on sermons"], "english", silent)
    assert found.words == ["sermons"]
    assert found.counts.toarray().tolist() == [[1], [2]]


def test_the_chosen_language_decides_stems_and_stop_words():
    texts = ["les chevaux", "le cheval"]
    assert count_words(texts, "french", silent).words == ["chevaux"]
    assert count_words(texts, "none", silent).words == ["les", "chevaux", "le", "cheval"]
    with pytest.raises(NamefoldError, match="no language called 'elvish'"):
        count_words(texts, "elvish", silent)


def test_a_word_typed_without_its_accents_is_the_same_word():
    assert count_words(["église", "eglise"], "french", silent).counts.toarray().tolist() == [[1], [1]]


def test_overlapping_pairs_are_joined_for_reading_but_words_are_not():
    assert join_pairs(["历史", "中国", "国历", "map", "play"]) == ["中国历史", "map", "play"]


EARLY_MODERN = built_in_costs("early-modern")


def test_old_spellings_of_a_word_are_one_and_those_of_a_stop_word_are_stopped():
    texts = ["war", "war", "warre", "vvarre", "the vvarres", "discovered vvith", "discouered", "discovering"]
    found = count_words(texts, "english", silent, EARLY_MODERN)
    assert (found.words, found.counts.sum(axis=0).tolist()) == (["war", "discovered"], [5, 3])


def test_words_that_differ_as_names_may_but_mean_other_things_stay_apart():
    words = ["god", "good", "war", "ware", "1640", "1644", "164"]
    assert count_words(words, "english", silent, EARLY_MODERN, surely_old=True).words == words


def test_modern_text_is_not_read_as_old():
    texts = ["the council meets on the harbour plan"] * 80 + ["a new dye", "old trees die"]
    found = count_words(texts, "english", silent, EARLY_MODERN)
    assert not found.old_spelling and {"dye", "die"} <= set(found.words)


def test_the_users_own_swaps_are_read_too():
    costs = EARLY_MODERN.with_cost("z", "s", 0.05)
    assert count_words(["treason", "treazon"], "english", silent, costs).words == ["treason"]
    assert len(count_words(["treason", "treazon"], "english", silent, EARLY_MODERN).words) == 2
