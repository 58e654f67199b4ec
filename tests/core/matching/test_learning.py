import random

import pytest

from namefold.core.base.progress import Cancelled
from namefold.core.matching.letters.costs import built_in_costs
from namefold.core.matching.letters.learning import propose_swaps
from namefold.core.matching.letters.swaps import AnyLetter, differences, with_entry
from namefold.core.matching.settings import Settings

PLAIN = built_in_costs("plain")
STEMS = ["Ashb", "Corl", "Denb", "Forl", "Gadsb", "Horl"]
IE_FOR_Y = [[f"{stem}ie", f"{stem}y"] for stem in STEMS]


def propose(same=(), different=(), costs=PLAIN, **more):
    return propose_swaps(same, different, Settings("places", costs), **more)


def test_a_swap_that_accepted_groups_share_is_proposed_with_its_evidence():
    (proposal,) = propose(IE_FOR_Y)
    assert (proposal.swap, proposal.cost, proposal.cost_now) == (("ie", "y"), 0.25, 2)
    assert (proposal.seen, proposal.rejected, proposal.examples[0]) == (6, 0, ("ashbie", "ashby"))


@pytest.mark.parametrize(
    ("one", "other", "swap"),
    [
        ("{}on", "{}one", ("e$", "")),
        ("{}ton", "{}hton", ("h", "")),
        ("{}at", "{}att", AnyLetter.DOUBLED),
        ("{}ert", "{}ret", AnyLetter.EXCHANGE),
        ("Great {}ik", "{}ic, GREAT", ("c", "k")),
        ("{}ѣво", "{}ево", ("е", "ѣ")),
    ],
)
def test_each_kind_of_entry_is_learned(one, other, swap):
    stems = STEMS if one.isascii() else ["Лыж", "Щиг", "Блюд"]
    (proposal,) = propose([[one.format(stem), other.format(stem)] for stem in stems])
    assert proposal.swap == swap
    assert differences(PLAIN, with_entry(PLAIN, proposal.swap, proposal.cost)) == {swap}


def test_one_name_s_quirk_is_not_a_rule_however_many_spellings_show_it():
    assert propose([[f"{word} Ashb{end}" for word in ("Old", "Great", "Cold") for end in ("ie", "y")]]) == []


def test_words_that_stand_side_by_side_are_not_variants_of_each_other():
    assert propose([[f"{stem}a {stem}o", f"{stem}o {stem}a"] for stem in STEMS]) == []


def test_a_swap_that_is_already_cheap_is_not_proposed_again():
    assert propose(IE_FOR_Y, costs=PLAIN.with_cost("ie", "y", 0.3)) == []


def test_rejections_make_a_proposal_dearer():
    (proposal,) = propose(IE_FOR_Y, [("Marie", "Mary"), ("Julie", "July")])
    assert (proposal.cost, proposal.seen, proposal.rejected) == (0.45, 6, 2)


def test_a_cheap_swap_that_keeps_being_rejected_is_put_up():
    rejected = [(f"{stem}in", f"{stem}yn") for stem in STEMS]
    (proposal,) = propose(different=rejected, costs=PLAIN.with_cost("i", "y", 0.1))
    assert (proposal.swap, proposal.cost_now, proposal.cost) == (("i", "y"), 0.1, 1)


def test_the_order_of_decisions_does_not_matter():
    same = [*IE_FOR_Y, *([f"{stem}on", f"{stem}one", f"{stem}onn"] for stem in STEMS)]
    shuffled = [spellings[::-1] for spellings in random.Random(0).sample(same, len(same))]
    assert propose(shuffled) == propose(same)


def test_learning_can_be_cancelled():
    def cancel(stage, done):
        raise Cancelled

    with pytest.raises(Cancelled):
        propose(IE_FOR_Y, progress=cancel)
