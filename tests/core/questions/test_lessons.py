import json

import numpy as np
import pytest

from namefold.core.matching.spelling.lessons import Example, difference, lesson_from, taught
from namefold.core.names.forms import Form
from namefold.core.review.questions.question import Ask
from namefold.core.review.questions.teaching import lesson_of

STEMS = "Aldring", "Bramwel", "Corbish", "Dunmoor", "Eastlak", "Farnwic", "Gosport", "Hulland", "Lowdham"
ROWS = [(f"John {stem}{end}", 1600) for stem in STEMS for end in ("", "er")]


@pytest.mark.parametrize(
    ("one", "other", "said"),
    [
        ("hans meier", "hans meierin", "with or without “-in”"),
        ("ann crowder", "ann crowther", "“-d-” or “-th-”"),
        ("leith castle", "leith", "with or without “castle”"),
        ("ann j lee", "ann lee", "with or without an initial"),
        ("acme trust", "acme bank", "“bank” or “trust”"),
        ("ann crowder", "anna crowther", ""),
    ],
)
def test_a_difference_is_named_alike_from_either_side(one, other, said):
    forms = Form(tuple(one.split())), Form(tuple(other.split()))
    assert difference(*forms) == difference(*forms[::-1]) == said


def test_answers_that_were_expected_teach_nothing():
    assert (
        lesson_from([Example(True, 4, {"spelling": 1}, "x"), Example(False, -4, {"spelling": -1}, "y")]) == {}
    )


def test_answers_that_contradict_each_other_teach_nothing():
    assert lesson_from([Example(same, 0, {}, "x") for same in (True, False) * 3]) == {}


@pytest.mark.parametrize("same", [True, False])
def test_one_answer_moves_only_the_links_that_differ_in_the_same_way(asker_of, same):
    links = asker_of([*ROWS, ("Ann Crowder", 1600), ("Ann Crowther", 1600)]).user.state.links
    moved = taught(links, lesson_from([Example(same, 0, {}, "with or without “-er”")])).chance - links.chance
    alike = np.array([links.names.forms[a].words[0] == "john" for a in links.a])
    assert (np.sign(moved) == np.where(alike, 1 if same else -1, 0)).all()


def test_answers_settle_their_like_and_undo_takes_that_back(asker_of):
    asker = asker_of(ROWS)
    user, unasked = asker.user, f"John {STEMS[-1]}"
    user.set(strictness=int(user.state.links.chance.min() * 100) - 10)
    for stem in STEMS[:6]:
        asker.say(asker.find(Ask.PART, f"John {stem}", f"John {stem}er"), "different")
    assert len(user.spellings(unasked)) == 2
    user.set(lesson=lesson_of(user.state))
    assert len(user.spellings(unasked)) == 1
    user.record(user.project.history.undone())
    assert len(user.spellings(unasked)) == len(user.spellings(f"John {STEMS[5]}")) == 2


def test_a_lesson_of_another_engine_counts_for_nothing(asker_of):
    links = asker_of(ROWS).user.state.links
    lesson = json.loads('{"topics": {"no such topic": 3}, "differences": {"no such": 3}, "more": 1}')
    assert np.array_equal(taught(links, lesson).chance, links.chance)
