from dataclasses import replace

import pytest

from namefold.core.authority.entries import Entry, guess_authority
from namefold.core.exchange.plan import Choices, plan_export
from namefold.core.project import arranging
from namefold.core.project.cleaned import cleaned
from namefold.core.review import commands
from namefold.core.review.close_up import CloseUp
from namefold.core.review.groups import Status
from namefold.core.review.questions.entries import entry_questions
from namefold.core.review.questions.points import points_of


@pytest.fixture
def use(user, batch_of):
    return lambda rows, header=("ID", "Name"): user.use_list(guess_authority(batch_of(rows, header).sheet))


def exported(user, accepted_only=False):
    return dict(cleaned(user.state, 0, replace=False, accepted_only=accepted_only).added)


def test_a_match_gives_its_form_and_its_id(user, use):
    use([("007", "Marchbank, John"), ("008", "Dunnock, Silas")])
    user.reopen()
    columns = exported(user)
    assert columns["name (standard)"][:7] == ["Marchbank, John"] * 6 + ["Barnaby Colthurst"]
    assert columns["name (authority id)"][:7] == ["007"] * 6 + [""]


def test_a_list_without_the_usual_headers_is_read_from_its_first_column(user, use):
    use([("Gadsolt, William", "London")], ("Heading", "Town"))
    assert exported(user)["name (standard)"][13] == "Gadsolt, William"
    assert "name (authority id)" not in exported(user)


def test_two_entries_of_one_name_are_left_to_the_user(user, use):
    use([("a", "Penhallow, Agnes"), ("b", "Penhallow, Agnes")])
    group = user.group("Agnes Penhallow")
    assert user.state.groups.matches[group][:3] == (None, False, pytest.approx(0.49, abs=0.01))
    assert user.state.groups.status[group] == Status.TO_REVIEW
    assert exported(user)["name (authority id)"][-1] == ""
    entries = [each.entry for each in CloseUp(user.state, group).entries]
    assert entries == [Entry("Penhallow, Agnes", "a"), Entry("Penhallow, Agnes", "b")]
    user.decide(commands.match(user.state, group, entries[1]))
    user.reopen()
    assert exported(user, accepted_only=True)["name (authority id)"][-1] == "b"
    assert exported(user)["name (authority status)"][-1] == "confirmed"


def test_namesakes_without_ids_are_told_apart_and_bring_their_own_cells(user, use):
    use([("Penhallow, Agnes", "Truro"), ("Penhallow, Agnes", "Bodmin")], ("Name", "Town"))
    user.decide(arranging.change_settings(user.state, replace(user.state.inputs.settings, brought=("Town",))))
    user.reopen()
    offered = CloseUp(user.state, group := user.group("Agnes Penhallow")).entries
    assert [each.about for each in offered] == ["Town: Truro", "Town: Bodmin"]
    user.decide(commands.match(user.state, group, offered[1].entry))
    assert exported(user)["name (authority: Town)"][-1] == "Bodmin"
    shown_in_the_sheet_tab = plan_export(user.state, Choices()).changes
    assert dict(shown_in_the_sheet_tab.added)["name (authority: Town)"][-1] == "Bodmin"


def test_a_question_about_an_entry_says_what_speaks_for_and_against_it(begin, batch_of):
    user = begin([("Penhallow, Agnes, 1601-1660", 1650)])
    rows = [("a", "Agnes Penhallow", 1601, 1660), ("b", "Agnes Penhallow", 1601, 1661)]
    user.use_list(
        guess_authority(batch_of([*rows, ("c", *rows[0][1:])], ("ID", "Name", "born", "died")).sheet)
    )
    user.reopen()
    (question,) = entry_questions(user.state)
    points = points_of(user.state, question, question.options[0])
    assert {"the same year of birth", "the same name"} <= dict(points.speak_for).keys()
    assert [text for text, _ in points.against] == ["other entries fit as well"]


def test_the_results_hold_only_the_entries_that_are_offered(user, use):
    use([("007", "Marchbank, John"), *((str(n), f"Zozzle{letter}, Una") for n, letter in enumerate("abcd"))])
    assert user.state.listed.entries == [Entry("Marchbank, John", "007")]


def test_an_entry_claimed_by_father_and_son_is_doubtful_until_each_is_decided(user, use):
    use([("c", "Colthurst, Barnaby")])
    user.decide(commands.split_at(user.state, user.group("Barnaby Colthurst"), 1620))
    father, son = user.group("Barnaby Colthurst"), user.group("Barnaby Colthurste")
    assert not user.state.groups.matches[father].sure
    user.decide(commands.match(user.state, son, None))
    user.decide(commands.accept(user.state, [user.group("Barnaby Colthurst")]))
    assert exported(user, accepted_only=True)["name (authority id)"][6:12] == ["c"] * 3 + [""] * 3


def test_a_typed_name_outranks_the_lists_form(user, use):
    use([("007", "Marchbank, John")])
    user.decide(commands.rename(user.state, user.group("John Marchbank"), "J. Marchbank of York"))
    assert exported(user)["name (standard)"][0] == "J. Marchbank of York"
    assert exported(user)["name (authority id)"][0] == "007"
