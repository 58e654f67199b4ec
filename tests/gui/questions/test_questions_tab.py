import csv

import pytest
from PySide6.QtCore import Qt

from namefold.core.review.questions.question import Ask
from namefold.gui.questions import asking

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
STEMS = "Aldring", "Bramwel", "Corbish", "Dunmoor", "Eastlak", "Farnwic", "Gosport", "Hulland", "Lowdham"


def opened(desk):
    desk.open_books()
    tab = desk.tab("questions")
    desk.qtbot.waitUntil(lambda: tab.asking.question is not None, timeout=60_000)
    desk.settle()
    assert tab.hasFocus()
    return tab


@pytest.fixture
def tab(desk):
    """On the books' names and years alone."""
    lines = desk.books.read_text().splitlines()
    desk.books.write_text("".join(",".join(line.split(",")[1:3]) + "\n" for line in lines))
    return opened(desk)


def titles(view):
    return [str(card.title.lines[0]) for card in view.cards]


def is_parted(desk):
    return desk.group("Barnaby Colthurste") != desk.group("Barnaby Colthurst")


def go_to(desk, tab, ask):
    while tab.asking.question.ask is not ask:
        desk.press(Key.Key_U)


def test_one_key_answers_and_undo_brings_the_question_back(desk, tab):
    go_to(desk, tab, Ask.NAMESAKES)
    assert [title[:17] for title in titles(tab.view)] == ["Barnaby Colthurst"] * 2
    question = tab.asking.question
    desk.press(Key.Key_D)
    assert tab.asking.question is not question
    assert is_parted(desk)
    desk.press(Key.Key_Z, CONTROL)
    assert tab.asking.question is question
    assert not is_parted(desk)


def test_a_digit_shows_another_candidate_and_same_takes_it(desk, tab):
    go_to(desk, tab, Ask.INITIAL)
    first = titles(tab.view)
    desk.press(Key.Key_2)
    second = titles(tab.view)
    assert first[0] == second[0] == "E. Sallowby"
    assert "1 row, 1640" in tab.view.options.item(1).text()
    assert {first[1], second[1]} == {"Edward Sallowby", "Elizabeth Sallowby"}
    desk.press(Key.Key_S)
    assert desk.name_of("E. Sallowby") == second[1]


def test_not_a_name_takes_one_side_out_of_the_groups(desk, tab):
    go_to(desk, tab, Ask.INITIAL)
    desk.press(Key.Key_N)
    assert desk.document.history.standing[-1].label == "Not a name: “E. Sallowby”"


def test_the_questions_run_out_and_the_keys_then_do_nothing(desk, tab):
    for _ in range(40):
        desk.press(Key.Key_U)
    desk.qtbot.waitUntil(lambda: "nothing more to ask" in tab.empty.text())
    answered = len(tab.asking.outlook.answered)
    assert 0 < answered < 40
    desk.qtbot.waitUntil(lambda: tab.status_widget.words.text().startswith(f"{answered} answered"))


def test_an_answer_during_a_long_job_moves_on_at_once(desk, tab):
    release, asked = desk.hold_up_jobs(), []
    for _ in range(2):
        asked.append(tab.asking.question.typical)
        desk.qtbot.keyClick(tab, Key.Key_U)
    release.set()
    desk.settle()
    assert sorted(tab.asking.outlook.answered.one) == sorted(set(asked))


def test_what_answers_teach_changes_other_groups_only_after_a_yes(desk):
    rows = "".join(f"John {stem}{end},1600\n" for stem in STEMS for end in ("", "er"))
    desk.books.write_text(f"printer,year\n{rows}")
    tab, document = opened(desk), desk.document
    groups = len(document.state.groups)
    for _ in range(7):
        go_to(desk, tab, Ask.PART)
        desk.press(Key.Key_D)
    desk.qtbot.waitUntil(tab.follow.isEnabled)
    assert len(document.state.groups) == groups + 7
    desk.press(Key.Key_G)
    dialog = desk.dialog()
    desk.qtbot.waitUntil(dialog.apply.isEnabled, timeout=60_000)
    assert desk.column(dialog.view.table) == ["Parted"] * 2
    assert len(document.state.groups) == groups + 7
    desk.click(dialog.apply)
    desk.qtbot.waitUntil(lambda: len(document.state.groups) == groups + len(STEMS))


def test_the_line_between_two_people_is_dragged_or_moved_by_key(desk, tab):
    go_to(desk, tab, Ask.NAMESAKES)
    desk.press(Key.Key_Comma)
    assert len(tab.asking.question.mentions) == 1
    line = tab.view.cards[0].timeline.split
    line.setValue(1621.2)
    line.sigPositionChangeFinished.emit(line)
    desk.press(Key.Key_D)
    assert len(desk.document.state.groups.mentions_of(desk.group("Barnaby Colthurste"))) == 1


def test_a_family_in_doubt_leads_to_its_timeline(desk):
    years = 1560, 1562, 1565, 1570, 1615, 1617, 1620
    rows = "".join(f"{name} Colthurst,{year}\n" for name in ("Barnaby", "Hugh") for year in years)
    desk.books.write_text(f"printer,year\n{rows}" + "Agnes Penhallow,1600\n" * 30)
    assert opened(desk).asking.question.ask is Ask.FAMILY
    desk.press(Key.Key_D)
    families = desk.window.workbench.built("families")
    desk.qtbot.waitUntil(lambda: families.title.text() == "Colthurst")


def test_questions_go_out_as_a_spreadsheet_and_their_answers_come_back(desk, tab, tmp_path):
    desk.press(Key.Key_E)
    desk.dialog().accept()
    desk.choose_file(path := tmp_path / "questions.csv")
    desk.settle()
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    for row in rows[1:]:
        row[6] = "different" if row[7] == "two people" else "unsure"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    desk.press(Key.Key_I)
    desk.choose_file(path)
    desk.confirm_preview()
    desk.settle()
    assert is_parted(desk)


def test_a_sample_is_judged_by_key_and_shows_no_chance(desk, tab):
    desk.press(Key.Key_C)
    dialog, before = desk.dialog(), desk.document.state.groups.names
    desk.qtbot.waitUntil(lambda: dialog.mention is not None and dialog.isActiveWindow(), timeout=60_000)
    assert "%" not in " ".join(card.summary.accessibleDescription() for card in dialog.cards)
    while not dialog.merged.isEnabled():
        desk.press(Key.Key_U)
    for key in (Key.Key_D, Key.Key_S, Key.Key_S, Key.Key_S):
        desk.press(key)
    assert "Wrong merges: 1 of 4, 25.0% (95% interval" in dialog.rates.text()
    desk.press(Key.Key_Z, CONTROL)
    assert "Missed variants: 0 of 3" in dialog.rates.text()
    while not dialog.offered:
        desk.press(Key.Key_U)
    desk.press(Key.Key_1)
    assert "Missed variants: 1 of 4" in dialog.rates.text()
    assert desk.document.state.groups.names == before


def test_in_a_large_file_the_next_question_does_not_wait_for_the_groups(desk, tab, monkeypatch):
    go_to(desk, tab, Ask.NAMESAKES)
    monkeypatch.setattr(asking, "_ANSWERED_AT_ONCE", 0)
    question = tab.asking.question
    tab.different.trigger()
    following = tab.asking.question
    assert following is not question
    assert not is_parted(desk)
    desk.settle()
    assert is_parted(desk)
    assert tab.asking.question is following
    desk.press(Key.Key_Z, CONTROL)
    assert tab.asking.question is question
