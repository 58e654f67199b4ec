import numpy as np

from namefold.core.matching.comparisons.careers import second_career
from namefold.core.matching.letters.costs import built_in_costs
from namefold.core.project.cleaned import cleaned
from namefold.core.review import commands
from namefold.core.review.close_up import CloseUp
from namefold.core.review.groups import Status
from namefold.core.review.listing import Finder, ReviewTally
from namefold.core.review.offers import offers_for

JOHN, IOHN, JOHN_E, IOHN_E = "John Marchbank", "Iohn Marchbank", "John Marchbanke", "Iohn Marchbanke"
MARCHBANKS = {JOHN, IOHN, JOHN_E, IOHN_E}
BARNABY = "Barnaby Colthurst"


def status(user, text):
    return user.state.groups.status[user.group(text)]


def take_out(user, text):
    user.decide(commands.take_out(user.state, user.group(text), user.mentions(text)))


def test_an_accepted_group_outlasts_new_strictness_costs_and_preset(user):
    user.decide(commands.accept(user.state, [user.group(JOHN)]))
    user.set(strictness=100, costs=built_in_costs("plain"), preset="text")
    assert user.spellings(JOHN) == MARCHBANKS
    assert status(user, JOHN) == Status.SAME
    assert user.spellings("William Gadsolt") == {"William Gadsolt"}


def test_different_holds_through_a_third_spelling(user):
    user.set(strictness=100, costs=built_in_costs("plain"), preset="text")
    user.decide(commands.merge(user.state, [user.group(JOHN), user.group(IOHN_E)]))
    user.decide(commands.take_out(user.state, user.group(JOHN), user.mentions(IOHN_E)))
    user.set(
        strictness=0, costs=built_in_costs("early-modern"), preset="early-modern", follow_every_link=True
    )
    assert user.group(JOHN) != user.group(IOHN_E)
    assert user.spellings(JOHN) | user.spellings(IOHN_E) == MARCHBANKS


def test_rejecting_a_group_sets_every_spelling_apart(user):
    user.decide(commands.reject(user.state, [user.group(JOHN)]))
    assert [user.spellings(text) for text in MARCHBANKS] == [{text} for text in MARCHBANKS]
    assert status(user, IOHN) == Status.DIFFERENT
    assert offers_for(CloseUp(user.state, user.group(JOHN))).offers == []


def test_taking_one_spelling_out_of_an_accepted_group_names_that_decision_and_keeps_the_rest(user):
    user.decide(commands.accept(user.state, [user.group("William Gadsolt")]))
    user.decide(accepted := commands.accept(user.state, [user.group(JOHN)]))
    taking = commands.take_out(user.state, user.group(JOHN), user.mentions(IOHN_E))
    assert user.state.rulings.contradicted_by(taking) == [accepted]
    user.decide(taking)
    assert user.spellings(JOHN) == MARCHBANKS - {IOHN_E}
    assert status(user, JOHN) == Status.SAME


def test_merging_two_rejected_spellings_names_the_rejection_and_leaves_the_others_apart(user):
    user.decide(rejected := commands.reject(user.state, [user.group(JOHN)]))
    merging = commands.merge(user.state, [user.group(JOHN), user.group(IOHN)])
    assert user.state.rulings.contradicted_by(merging) == [rejected]
    user.decide(merging)
    assert user.spellings(JOHN) == {JOHN, IOHN}
    assert user.spellings(JOHN_E) == {JOHN_E}


def test_taking_back_an_old_decision_keeps_the_later_ones(user):
    take_out(user, IOHN)
    user.decide(commands.rename(user.state, user.group(BARNABY), "Colthurst, Barnaby"))
    user.decide(commands.take_back(user.project.history.made[0]))
    assert user.spellings(JOHN) == MARCHBANKS
    assert user.state.groups.name(user.group(BARNABY)) == "Colthurst, Barnaby"
    user.record(user.project.history.undone())
    assert user.spellings(IOHN) == {IOHN}


def test_a_name_and_a_note_stay_with_the_group_when_its_best_spelling_leaves(begin):
    user = begin([(JOHN, 1590), (IOHN, 1590), (JOHN_E, 1590)])
    user.decide(commands.rename(user.state, user.group(JOHN), "Marchbank, John"))
    user.decide(commands.note(user.state, user.group(JOHN), "see the will"))
    take_out(user, JOHN)
    assert user.state.groups.name(user.group(IOHN)) == "Marchbank, John"
    assert user.state.groups.name(user.group(JOHN)) == JOHN
    assert user.state.groups.notes == {user.group(IOHN): "see the will"}


def test_undoing_a_merge_brings_both_ids_back(user):
    ids = user.state.groups.id[user.state.groups.of_mention].tolist()
    user.decide(commands.merge(user.state, [user.group(JOHN), user.group(BARNABY)]))
    user.record(user.project.history.undone())
    assert user.state.groups.id[user.state.groups.of_mention].tolist() == ids


def test_a_long_gap_is_flagged_but_only_the_user_splits(user):
    groups, group = user.state.groups, user.group(BARNABY)
    assert np.flatnonzero(groups.namesakes).tolist() == [group]
    assert groups.size[group] == 6
    assert second_career(user.state.catalogue.mentions.year[groups.mentions_of(group)]) == 1620

    user.decide(commands.split_at(user.state, group, 1620))
    ids = dict(cleaned(user.state, 0, replace=False, accepted_only=False).added)["name (group)"][6:12]
    assert ids == [ids[0]] * 3 + [ids[3]] * 3
    assert ids[0] != ids[3]
    assert not user.state.groups.namesakes.any()


def test_one_misdated_row_does_not_draw_the_suggested_year():
    assert second_career(np.array([1540, *range(1570, 1590), *range(1610, 1630)])) == 1610


def test_a_moved_spelling_joins_a_group_that_is_still_to_review(user):
    user.decide(commands.move(user.state, user.mentions(IOHN), user.group("William Gadsolt")))
    assert user.spellings(IOHN) == {IOHN, "William Gadsolt", "Wyllyam Gadsolt"}
    assert user.spellings(JOHN) == MARCHBANKS - {IOHN}
    assert status(user, IOHN) == Status.TO_REVIEW


def test_unsure_lasts_until_the_group_is_decided(user):
    user.decide(commands.doubt(user.state, [user.group(JOHN)]))
    assert status(user, JOHN) == Status.UNSURE
    assert ReviewTally.of(user.state.groups) == ReviewTally(0, 3, 0, 14)
    user.decide(commands.accept(user.state, [user.group(JOHN)]))
    assert ReviewTally.of(user.state.groups) == ReviewTally(1, 3, 6, 14)


def test_search_ignores_case_accents_and_word_order(begin):
    user = begin([("Renée Dulmont", 1600), ("Agnes Penhallow", 1600), ("Фёдор Лесников", 1600)])
    finder = Finder(user.state.catalogue.mentions.spellings)
    for query, text in (("DULMONT renee", "Renée Dulmont"), ("федор", "Фёдор Лесников")):
        assert np.flatnonzero(finder.search(user.state.groups, query)).tolist() == [user.group(text)]


def test_ids_and_names_do_not_depend_on_the_order_of_the_rows(begin, user):
    rows = list(zip(*user.state.catalogue.batches[0].sheet.columns, strict=True))
    forwards = cleaned(user.state, 0, replace=False, accepted_only=False).added
    backwards = cleaned(begin(rows[::-1]).state, 0, replace=False, accepted_only=False).added
    assert [cells for _, cells in forwards] == [cells[::-1] for _, cells in backwards]
