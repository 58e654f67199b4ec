import numpy as np
import pytest

from namefold.core.review.close_up import CloseUp
from namefold.core.review.offers import offers_for
from namefold.core.review.questions.question import Ask


@pytest.mark.parametrize("strictness", [0, 45, 99])
def test_a_pair_has_the_chance_in_a_question_that_it_has_in_the_names_tab(asker_of, strictness):
    asker = asker_of(strictness=strictness)
    state, compared = asker.user.state, 0
    for question in asker.outlook.questions():
        close_up = CloseUp(state, state.groups.of_mention[question.typical])
        shown = {fold.mentions.tobytes(): fold.chance for fold in close_up.folds if fold.chance < 1}
        if np.array_equal(question.mentions, close_up.mentions):
            shown |= {
                state.groups.mentions_of(o.group).tobytes(): o.chance for o in offers_for(close_up).offers
            }
        for option in question.options:
            if (chance := shown.get(option.mentions.astype(np.int64).tobytes())) is not None:
                compared += 1
                assert option.chance == pytest.approx(chance, abs=1e-3)
    assert compared >= 2


def test_initials_that_two_people_both_hold_do_not_change_their_chance(begin):
    cells = "Joseph Hunscott; Ann Lowe", "John Horton; Ann Lowe", "J. H.; Ann Lowe", "Hugh Platt; Joan Tapp"
    user = begin([(cell, 1642 + turn % 2) for cell in cells for turn in range(8)], split=";")
    hunscott, horton, initials = map(user.mentions, ("Joseph Hunscott", "John Horton", "J. H."))
    judge = user.state.judge
    sides = judge.sides_of([hunscott, horton, np.r_[hunscott, initials[:4]], np.r_[horton, initials[4:]]])
    assert judge.weighs
    assert np.ptp(judge.weigh(sides, np.array([0, 2]), np.array([1, 3])).log_odds) == 0


def test_a_person_is_offered_again_for_other_years_of_a_short_form(asker_of):
    names = "Edward Sallowby", "Elizabeth Sallowby", "E. Sallowby"
    asker = asker_of([(name, year) for name in names for year in (1640, 1641, 1650, 1651)])
    for _ in range(2):
        question = asker.find(Ask.INITIAL, *names)
        asker.say(question, "same", [asker.user.shown()[o.typical] for o in question.options].index(names[0]))
    assert asker.user.shown().count(names[0]) == 8
