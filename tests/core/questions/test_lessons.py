import pytest

from namefold.core.names.forms import Form
from namefold.core.review.listing import vouched_for
from namefold.core.review.questions.following import follow
from namefold.core.review.questions.learning import difference
from namefold.core.review.questions.question import Ask
from namefold.core.review.rulings import Seen

STEMS = "Aldring", "Bramwel", "Corbish", "Dunmoor", "Eastlak", "Farnwic", "Gosport", "Hulland", "Lowdham"
ROWS = [(f"John {stem}{end}", 1600) for stem in STEMS for end in ("", "er")]
UNASKED = f"John {STEMS[-1]}"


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


def after_answers(asker_of, ask, words):
    """All the pairs stand joined if `ask` is of parts, and else apart. The last stem is never asked about."""
    asker = asker_of([*ROWS, ("Ann Crowder", 1600), ("Ann Crowther", 1600)], 0 if ask is Ask.PART else 100)
    for stem, word in zip(STEMS, words, strict=False):
        asker.say(asker.find(ask, f"John {stem}", f"John {stem}er"), word)
    return asker


@pytest.mark.parametrize(("ask", "mending"), [(Ask.PAIR, "same"), (Ask.PART, "different")])
def test_answers_move_their_like_up_or_down_the_order_but_change_no_group_and_no_chance(
    asker_of, ask, mending
):
    other = {"same": "different", "different": "same"}[mending]
    askers = [after_answers(asker_of, ask, words) for words in ([other] * 3, [], [mending] * 3)]
    questions = [asker.find(ask, UNASKED, UNASKED + "er") for asker in askers]
    assert questions[0].worth < questions[1].worth < questions[2].worth
    assert len({question.chance for question in questions}) == 1
    assert len({len(asker.user.spellings(UNASKED)) for asker in askers}) == 1


def test_what_the_answers_suggest_is_one_decision_that_checks_nothing(asker_of):
    asker = after_answers(asker_of, Ask.PART, ["different"] * 7)
    user = asker.user
    user.decide(follow(asker.outlook))
    assert user.spellings(UNASKED) == {UNASKED}
    assert vouched_for(user.state)[user.group(UNASKED)] != Seen.SINGLY
    user.record(user.project.history.undone())
    assert len(user.spellings(UNASKED)) == 2


def test_answers_that_contradict_each_other_suggest_nothing(asker_of):
    assert follow(after_answers(asker_of, Ask.PART, ["same", "different"] * 3).outlook) is None
