import numpy as np
import pytest

from namefold.core.review.close_up import CloseUp
from namefold.core.review.offers import offers_for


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
