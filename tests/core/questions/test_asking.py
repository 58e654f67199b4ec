import random

import numpy as np
import pytest

from namefold.core.authority.entries import Authority
from namefold.core.review import commands
from namefold.core.review.listing import vouched_for
from namefold.core.review.questions import posing
from namefold.core.review.questions.estimate import estimate
from namefold.core.review.questions.outlook import Outlook
from namefold.core.review.questions.points import points_of
from namefold.core.review.questions.portrait import portrait
from namefold.core.review.questions.question import Ask
from namefold.core.review.questions.survey import Survey
from namefold.core.review.rulings import Seen

PAIR = "John Marchbank", "John Marshbanks"


def test_same_holds_for_every_row_that_was_shown_and_checks_it(strict):
    question, user = strict.find(Ask.PAIR, *PAIR), strict.user
    shown = np.r_[question.mentions, question.other.mentions]
    strict.say(question, "same")
    user.set(strictness=100)
    assert set(user.state.groups.of_mention[shown]) == {user.group(PAIR[0])}
    assert set(user.state.rulings.seen[shown]) == {Seen.SINGLY}


def test_different_holds_at_any_strictness(strict):
    strict.say(strict.find(Ask.PAIR, *PAIR), "different")
    strict.user.set(strictness=0)
    assert PAIR[1] not in strict.user.spellings(PAIR[0])


@pytest.mark.parametrize("word", ["same", "different", "unsure"])
def test_an_answered_question_is_not_asked_again_until_it_is_undone(strict, word):
    user, survey = strict.user, Survey(strict.user.state)
    strict.say(strict.find(Ask.PAIR, *PAIR), word)
    user.reopen()
    assert not any(strict.find(ask, *PAIR) for ask in Ask)
    assert not strict.find(Ask.PAIR, *PAIR, outlook=Outlook(survey, user.state))
    user.record(user.project.history.undone())
    assert strict.find(Ask.PAIR, *PAIR)


def test_unsure_changes_no_group_and_checks_nothing(strict):
    before = strict.user.shown()
    strict.say(strict.find(Ask.PAIR, *PAIR), "unsure")
    assert strict.user.shown() == before
    assert not strict.user.state.rulings.seen.any()


def test_what_was_decided_elsewhere_is_not_asked(strict):
    user = strict.user
    user.decide(commands.keep_apart(user.state, *map(user.group, PAIR)))
    assert not strict.find(Ask.PAIR, *PAIR)
    user.decide(commands.not_a_name(user.state, user.mentions("Barnaby Colthurst")))
    assert not strict.find(Ask.NAMESAKES, "Barnaby Colthurst")


def test_a_part_that_does_not_belong_leaves(asker_of):
    asker = asker_of(strictness=0)
    asker.say(asker.find(Ask.PART, *PAIR), "different")
    assert asker.user.spellings(PAIR[1]) == {PAIR[1]}
    assert asker.user.spellings(PAIR[0]) == {PAIR[0], "JOHN MARCHBANK.", "John Marchbanke"}


def test_one_question_settles_all_the_doubtful_parts_of_a_group(asker_of):
    odd = "John Larchbank", "John Marchbent"
    asker = asker_of([*[(PAIR[0], 1600)] * 6, *((name, 1601) for name in odd)], 0)
    question, user = asker.find(Ask.PART, PAIR[0], *odd), asker.user
    out = [at for at, each in enumerate(question.options) if each.typical in user.mentions(odd[1])]
    asker.say(question, "same", out=out)
    assert user.spellings(PAIR[0]) == {PAIR[0], odd[0]}
    assert vouched_for(user.state)[user.group(PAIR[0])] == Seen.SINGLY
    assert not list(asker.outlook.questions())


def test_a_side_that_is_a_mixture_is_divided_first_and_then_asked_about_again(asker_of):
    years = 1600, 1601, 1603, 1622, 1624
    asker = asker_of([*((PAIR[0], year) for year in years), (PAIR[1], 1602)], 99)
    before = asker.user.shown()
    asker.say(asker.find(Ask.PAIR, *PAIR), "mixture")
    assert asker.user.shown() == before
    assert not asker.find(Ask.PAIR, *PAIR)
    first = next(asker.outlook.questions())
    assert (first.ask, len(first.other.mentions)) == (Ask.NAMESAKES, 2)
    asker.say(first, "different")
    assert asker.find(Ask.PAIR, *PAIR)


def test_the_year_between_two_people_can_be_moved(asker):
    user, question = asker.user, asker.find(Ask.NAMESAKES, "Barnaby Colthurst")
    assert posing.cut_at(user.state, question, 1700) is None
    asker.say(posing.cut_at(user.state, question, 1566), "different")
    assert np.unique(user.state.groups.of_mention[user.mentions("Barnaby Colthurst")], return_counts=True)[
        1
    ].tolist() == [3, 4]


def test_a_family_with_several_doubts_is_one_question(asker_of):
    years = 1560, 1562, 1565, 1570, 1615, 1617, 1620
    asker = asker_of([(f"{name} Colthurst", year) for name in ("Barnaby", "Hugh") for year in years])
    question, before = next(asker.outlook.questions()), asker.user.shown()
    assert question.ask is Ask.FAMILY
    assert Ask.FAMILY not in {each.ask for each in asker.outlook.lot(9)}
    asker.say(question, "same")
    assert asker.user.shown() == before
    assert not list(asker.outlook.questions())
    assert set(vouched_for(asker.user.state)) == {Seen.SINGLY}


def test_two_people_are_parted_by_their_years(asker):
    asker.say(asker.find(Ask.NAMESAKES, "Barnaby Colthurst"), "different")
    assert {name for name in asker.user.shown() if "Colt" in name} == {
        "Barnaby Colthurst (active 1560-1570)",
        "Barnaby Colthurst (active 1630-1635)",
    }


def test_one_person_silences_the_flag(asker):
    user = asker.user
    assert user.state.groups.namesakes[user.group("Barnaby Colthurst")]
    asker.say(asker.find(Ask.NAMESAKES, "Barnaby Colthurst"), "same")
    user.set(strictness=70)
    assert not user.state.groups.namesakes[user.group("Barnaby Colthurst")]
    assert not asker.find(Ask.NAMESAKES, "Barnaby Colthurst")
    assert vouched_for(user.state)[user.group("Barnaby Colthurst")] == Seen.SINGLY


def test_initials_are_placed_a_few_years_at_a_time(asker):
    user = asker.user
    for name, placed in (("Thomas Poynder", 3), ("Thomas Poynder", 5)):
        question = asker.find(Ask.INITIAL, "T. P.", "Thomas Pardew", "Thomas Poynder")
        option = [user.shown()[option.typical] for option in question.options].index(name)
        asker.say(question, "same", option)
        assert [user.shown()[m] for m in user.mentions("T. P.")].count(name) == placed
    assert not asker.find(Ask.INITIAL, "T. P.")


def test_a_short_form_that_fits_several_is_one_question_with_all_of_them(asker):
    names = "E. Sallowby", "Edward Sallowby", "Elizabeth Sallowby"
    assert sum("E. Sallowby" in asker.names(q) for q in asker.outlook.questions()) == 1
    question = asker.find(Ask.INITIAL, *names)
    assert sum(option.chance for option in question.options) <= 1 + 1e-6
    chosen = asker.user.shown()[question.options[1].typical]
    asker.say(question, "same", 1)
    assert asker.user.spellings("E. Sallowby") == {"E. Sallowby", chosen}


@pytest.mark.parametrize(("word", "entry"), [("same", "n2"), ("different", None)])
def test_an_authority_entry_is_chosen_or_refused(asker, batch_of, word, entry):
    rows = [("Agnes Penhallow", "n1"), ("Agnes Penhallow", "n2")]
    asker.user.use_list(Authority(batch_of(rows, ("name", "id")).sheet, 0, 1))
    question = asker.find(Ask.ENTRY, "Agnes Penhallow")
    asker.say(question, word, [option.entry.id for option in question.options].index("n2"))
    match = asker.user.state.groups.matches[asker.user.group("Agnes Penhallow")]
    assert (match.sure, match.entry and match.entry.id) == (True, entry)
    assert not asker.find(Ask.ENTRY, "Agnes Penhallow")


def test_what_an_entry_joined_is_not_doubted(asker, batch_of):
    rows = [("Agnes Penhallow", "n1"), ("William Gadsolt", "n1")]
    asker.user.use_list(Authority(batch_of(rows, ("name", "id")).sheet, 0, 1))
    assert asker.user.group("Agnes Penhallow") == asker.user.group("William Gadsolt")
    question = asker.find(Ask.PART, "Agnes Penhallow")
    assert not question or min(option.chance for option in question.options) > 0.5


def test_questions_come_in_order_of_what_they_would_mend(asker_of):
    few = [("Peter Winterhalt", 1600), ("Peter Winterholm", 1600)]
    many = [(f"Simon {last}{end}", 1600) for last in ("Summerhalt", "Summerholm") for end in ("", ".", ",")]
    asker = asker_of([*few, *many * 3], 99)
    small, large = asker.find(Ask.PAIR, "Peter Winterhalt"), asker.find(Ask.PAIR, "Simon Summerhalt")
    assert large.worth / large.chance > 2 * small.worth / small.chance
    worth = [question.worth for question in asker.outlook.questions()]
    assert worth == sorted(worth, reverse=True)


def test_the_order_of_the_rows_changes_no_question(asker_of, printers):
    def asked(rows):
        asker = asker_of(rows, 90)
        return [(q.ask, asker.names(q), round(q.chance, 4)) for q in asker.outlook.questions()]

    assert asked(printers) == asked(random.Random(1).sample(printers, len(printers)))


@pytest.mark.parametrize("names", [["Ann Lee"], ["Ann Lee", "Ann Lee"], ["?", "-", "李"], ["A. B.", "C. D."]])
def test_a_file_with_nothing_in_doubt_has_no_questions(asker_of, names):
    outlook = asker_of([(name, "") for name in names]).outlook
    assert outlook.lot(10) == []
    assert estimate(outlook).may_stop


def test_answering_everything_ends_the_questions_and_lowers_the_estimate(strict):
    before = estimate(strict.outlook)
    for _ in range(60):
        if not (question := next(strict.outlook.questions(), None)):
            break
        strict.say(question, "same" if question.chance > 0.4 else "different")
    after = estimate(strict.outlook)
    assert question is None
    assert after.wrong < before.wrong / 2
    assert after.may_stop
    assert not before.may_stop


def test_a_question_says_what_speaks_against_it(asker):
    question = asker.find(Ask.NAMESAKES, "Barnaby Colthurst")
    said = str(points_of(asker.user.state, question, question.other))
    assert "For: the same name" in said
    assert "Against: 60 years between them" in said


def test_a_portrait_folds_spellings_and_marks_shared_partners(batch_of, asker):
    rows = [
        ("Ann Lowe; Hugh Platt", 1600),
        ("ANN LOWE.; Ralph Noon", 1601),
        ("Ann Lowe", 1602),
        ("Joan Tapp; Hugh Platt", 1603),
    ]
    user = asker.user
    user.add(batch_of(rows, split=";"))
    ours = user.state.groups.mentions_of(user.group("Ann Lowe"))
    side = portrait(user.state, ours, int(ours[0]), user.mentions("Joan Tapp"))
    assert side.spellings == [("Ann Lowe", 3, False)]
    assert side.partners == [("Hugh Platt", 1, True), ("Ralph Noon", 1, False)]
    assert np.array_equal(side.years, [1600, 1601, 1602])
    assert side.sources == [(2, "Ann Lowe; Hugh Platt · 1600"), (4, "Ann Lowe · 1602")]
