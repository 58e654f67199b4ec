from contextlib import contextmanager
from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from namefold.core.matching.settings import Settings
from namefold.core.matching.stages import Stages
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.finding import FindSettings
from namefold.core.project.project import Project
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source
from namefold.gui.names import group_view
from namefold.gui.names.spellings import CHANCE, FOLDED, WHY
from namefold.gui.work import recorder

Key, CTRL, LEFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.LeftButton
MARCHBANKS = {"John Marchbank", "Iohn Marchbank", "Iohn Marchbanke", "Iohn Marchbanck"}


BOOKS = """id,printer,year,title
001,John Marchbank,1590,A sermon
002,John Marchbank,1592,<b>A ballad</b>
003,John Marchbank,1593,An almanac
004,Iohn Marchbank,1591,A herbal
005,Iohn Marchbanke,1594,A psalter
006,Iohn Marchbanck,1594,A primer
007,John Marchbank,1595,A grammar
008,Barnaby Colthurst,1560,A chronicle
009,Barnaby Colthurst,1565,A voyage
010,Barnaby Colthurst,1566,A play
011,Barnaby Colthurste,1568,A masque
012,William Gadsolt,1600,A catechism
013,Wyllyam Gadsolt,1601,A treatise
014,Robert Sallowby,1640,A petition
015,Richard Sallowby,1640,An answer
016,R. Sallowby,1640,A reply
017,Agnes Zozzle,1650,A letter
"""


@pytest.fixture(autouse=True)
def books(desk):
    open_project(desk, BOOKS)


def open_project(desk, text, extract=""):
    """Without the preview, whose guesses are not under test here."""
    sheet = read_sheet(Source("books.csv", text.encode()))
    batch = Batch(
        sheet, (sheet.find_column("printer"),), sheet.find_column("year"), FindSettings(extract=extract)
    )
    path = desk.books.with_name(f"{len(text)}.namefold")
    Project.create(path, Inputs((batch,), Settings.for_preset("early-modern"))).close()
    desk.window.open_path(path)
    desk.settle()
    desk.qtbot.waitUntil(lambda: desk.names.view.close_up.linked, timeout=60_000)


def reopen(desk, rows, extract=""):
    open_project(desk, "\n".join(("printer,year", *(",".join(map(str, row)) for row in rows))), extract)


@contextmanager
def overruling():
    def answer():
        box = QApplication.activeModalWidget()
        for button in box.buttons() if isinstance(box, QMessageBox) else ():
            if button.text() == "Overrule it":
                button.click()

    timer = QTimer(interval=10, timeout=answer)
    timer.start()
    yield
    timer.stop()


def offered(desk):
    return [card.name.text() for card in desk.names.view.offers.cards]


def show_graph(desk):
    desk.names.view.views.setCurrentWidget(desk.names.view.graph)
    QApplication.processEvents()
    return desk.names.view.graph


def node_point(desk, label):
    graph = show_graph(desk)
    return graph.point_of([node.label for node in graph.nodes].index(label)).toPoint()


@pytest.mark.parametrize("in_background", [False, True])
def test_each_key_decides_and_moves_on(desk, monkeypatch, in_background):
    if in_background:
        monkeypatch.setattr(recorder, "_QUICK_MENTIONS", 0)
    assert desk.shown == ("John Marchbank", MARCHBANKS)
    desk.type("sud")
    desk.settle()
    assert [decision.label for decision in desk.document.history.standing] == [
        "Same: “John Marchbank”",
        "Unsure: “Barnaby Colthurst”",
        "Different: “William Gadsolt”",
    ]
    assert desk.listed == []
    assert "Nothing is left" in desk.names.groups.empty.text()


def test_undo_goes_back_to_the_group_and_redo_decides_it_again(desk):
    desk.press(Key.Key_S)
    desk.press(Key.Key_Z, CTRL)
    assert desk.shown[0] == "John Marchbank"
    desk.window.menus.redo.trigger()
    assert desk.names.view.heading.facts.text() == "Group 1 · Same"


def test_the_table_sorts_searches_and_filters(desk):
    groups = desk.names.groups
    desk.click(groups.table.horizontalHeader().viewport(), QPoint(30, 8))
    assert desk.listed == ["Barnaby Colthurst", "John Marchbank", "William Gadsolt"]
    groups.smallest.setValue(3)
    assert desk.listed == ["John Marchbank"]
    groups.smallest.setValue(1)
    desk.press(Key.Key_F, CTRL)
    desk.type("SALLOW")
    assert desk.listed == ["R. Sallowby", "Richard Sallowby", "Robert Sallowby"]


def test_a_selected_spelling_is_taken_out(desk):
    desk.click_row(desk.names.view.spellings.table, "Iohn Marchbanck")
    desk.press(Key.Key_T)
    assert desk.shown == ("John Marchbank", MARCHBANKS - {"Iohn Marchbanck"})


def test_the_standard_name_is_picked_or_typed(desk):
    desk.click_row(desk.names.view.spellings.table, "Iohn Marchbanke")
    desk.press(Key.Key_P)
    assert desk.listed[0] == "Iohn Marchbanke"
    desk.press(Key.Key_F2)
    desk.type("<i>Marchbank, sons</i>")
    desk.press(Key.Key_Return)
    assert desk.listed[0] == "<i>Marchbank, sons</i>"
    assert "&lt;i&gt;" in desk.names.groups.model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert desk.document.history.done == 2


def test_several_groups_are_merged_or_accepted_at_once(desk):
    desk.click_row(desk.names.groups.table, "William Gadsolt", CTRL)
    desk.press(Key.Key_M)
    assert desk.shown[1] == MARCHBANKS | {"William Gadsolt", "Wyllyam Gadsolt"}
    desk.press(Key.Key_Z, CTRL)
    desk.press(Key.Key_A, CTRL)
    desk.press(Key.Key_S)
    assert desk.document.history.standing[-1].label == "Same: 3 groups"


def test_a_group_is_merged_with_one_found_by_search(desk):
    desk.press(Key.Key_M)
    dialog = desk.dialog()
    dialog.search.setText("zozzle")
    desk.click(dialog.go)
    assert desk.shown[1] == MARCHBANKS | {"Agnes Zozzle"}


@pytest.mark.parametrize("in_background", [False, True])
def test_accepting_the_confident_groups_states_the_count_first(desk, monkeypatch, in_background):
    if in_background:
        monkeypatch.setattr("namefold.gui.names.deciding.QUICK_CLAUSES", 0)
    desk.press(Key.Key_A)
    dialog = desk.dialog()
    dialog.least.setValue(0)
    assert dialog.go.text() == "Accept 3 groups"
    assert desk.document.history.done == 0
    desk.click(dialog.go)
    desk.settle()
    assert desk.listed == []


@pytest.mark.parametrize(("button", "remaining"), [("Keep the earlier decision", 4), ("Overrule it", 3)])
def test_a_contradiction_names_the_earlier_decision(desk, button, remaining):
    desk.press(Key.Key_S)
    desk.find("marchbank")
    desk.click_row(desk.names.view.spellings.table, "Iohn Marchbanck")
    asked = []

    def answer():
        box = QApplication.activeModalWidget()
        asked.append(box.text())
        next(each for each in box.buttons() if each.text() == button).click()

    QTimer.singleShot(0, answer)
    desk.press(Key.Key_T)
    assert "Same: “John Marchbank”" in asked[0]
    assert len(desk.shown[1]) == remaining


def test_an_open_initial_is_joined_to_a_candidate_with_one_click(desk):
    desk.find("R. Sallowby")
    assert sorted(offered(desk)) == ["Richard Sallowby", "Robert Sallowby"]
    desk.click(desk.names.view.offers.cards[offered(desk).index("Robert Sallowby")].take)
    assert desk.shown == ("Robert Sallowby", {"Robert Sallowby", "R. Sallowby"})


@pytest.fixture
def two_careers(desk):
    """Two people whom the user has merged, so that they are flagged whatever the engine suggests."""
    years = [*range(1560, 1572), *range(1625, 1637)]
    reopen(
        desk, [("Ann Oake", year) for year in years] + [("John Marchbank", 1590), ("Iohn Marchbank", 1591)]
    )
    desk.find("oake")
    if len(desk.listed) > 1:
        desk.press(Key.Key_A, CTRL)
        desk.press(Key.Key_M)
    return desk.names.view.heading


def test_a_flagged_group_is_split_where_it_is_proposed(desk, two_careers):
    assert two_careers.years.label.text() == "Perhaps two people: 12 rows, 1560–71; and 12 rows, 1625–36."
    desk.click(two_careers.split)
    assert desk.dialog().year.value() == 1625
    with overruling():
        desk.click(desk.dialog().go)
        desk.settle()
    assert sorted(desk.column(desk.names.groups.table, 3)) == ["1560–71", "1625–36"]


def test_one_person_silences_the_flag(desk, two_careers):
    desk.click(two_careers.one_person)
    desk.settle()
    assert not two_careers.years.isVisible()
    assert not desk.document.state.groups.namesakes.any()


def test_accepting_in_bulk_leaves_out_a_flagged_group_and_says_so(desk, two_careers):
    desk.press(Key.Key_A)
    dialog = desk.dialog()
    dialog.least.setValue(0)
    assert dialog.go.text() == "Accept 1 group"
    desk.click(dialog.go)
    desk.settle()
    desk.find("marchbank")
    assert two_careers.facts.text().endswith("Accepted in bulk")
    assert desk.column(desk.names.view.spellings.table, CHANCE) == ["in bulk", "in bulk"]
    desk.find("a")
    told = []
    desk.document.told.connect(told.append)
    desk.press(Key.Key_A, CTRL)
    desk.press(Key.Key_S)
    assert "Left out, as perhaps two people or for a doubtful match: 1." in told[-1]


def test_chosen_rows_of_one_spelling_become_another_person(desk):
    view = desk.names.view
    view.views.setCurrentWidget(view.rows)
    desk.click_row(view.spellings.table, "John Marchbank")
    assert desk.column(view.rows.table) == ["2", "3", "4", "8"]
    assert "<b>A ballad</b>" in desk.column(view.rows.table, view.rows.model.headers.index("title"))
    desk.click_row(view.rows.table, "8")
    desk.press(Key.Key_T)
    group = desk.document.state.groups.of_mention
    assert group[0] == group[5] != group[6]


def test_the_graph_and_the_table_share_a_selection(desk):
    desk.click(desk.names.view.graph.viewport(), node_point(desk, "Iohn Marchbanke"))
    close_up = desk.names.view.close_up
    assert list(map(close_up.text, desk.names.view.spellings.selected)) == ["Iohn Marchbanke"]


def test_a_clicked_link_is_cut(desk):
    graph, close_up = show_graph(desk), desk.names.view.close_up
    assert close_up.weakest.chance == min(link.chance for link in close_up.tree.values())
    edge = next(edge for edge in graph.edges if edge.end not in {other.start for other in graph.edges})
    desk.click(graph.viewport(), ((graph.point_of(edge.start) + graph.point_of(edge.end)) / 2).toPoint())
    desk.press(Key.Key_C)
    assert desk.shown[1] == MARCHBANKS - {close_up.text(edge.link.b)}


def test_a_spelling_is_dragged_from_the_graph_to_a_group_in_the_table(desk, qtbot):
    canvas, table = desk.names.view.graph.viewport(), desk.names.groups.table
    row = table.visualRect(table.model().index(2, 0)).center()
    target = canvas.mapFromGlobal(table.viewport().mapToGlobal(row))
    qtbot.mousePress(canvas, LEFT, pos=node_point(desk, "Iohn Marchbanck"))
    qtbot.mouseMove(canvas, target)
    qtbot.mouseRelease(canvas, LEFT, pos=target)
    desk.find("gadsolt")
    assert desk.shown[1] == {"William Gadsolt", "Wyllyam Gadsolt", "Iohn Marchbanck"}


def test_an_old_decision_is_taken_back_from_the_history(desk):
    desk.type("ss")
    desk.window.menus.history.trigger()
    dialog = desk.dialog()
    desk.click_row(dialog.table, "Same: “John Marchbank”")
    desk.click(dialog.take_back)
    desk.settle()
    dialog.reject()
    assert desk.listed == ["John Marchbank", "William Gadsolt"]


def test_a_search_passes_over_vowel_marks(desk):
    desk.books.write_text("name\nمُحَمَّد الخوارزمي\nAnn Oake\n", encoding="utf-8")
    desk.open_books()
    desk.find("محمد")
    assert desk.listed == ["مُحَمَّد الخوارزمي"]


@pytest.mark.parametrize("width", [1024, 1152, 1280])
def test_names_stay_readable_in_a_narrow_window(desk, width):
    desk.window.resize(width, 650)
    QApplication.processEvents()
    table = desk.names.groups.table
    icon_and_margins = 28
    assert table.columnWidth(0) >= table.fontMetrics().horizontalAdvance("John Marchbank") + icon_and_margins


def test_the_table_of_groups_fills_its_pane_without_scrolling_sideways(desk):
    table = desk.names.groups.table
    for width in (1700, 1280):
        desk.window.resize(width, 720)
        desk.qtbot.waitUntil(lambda: table.horizontalHeader().length() == table.viewport().width())


def test_spellings_that_differ_only_in_punctuation_or_capitals_are_one_line_and_one_node(desk):
    alike = ["John Marchbank"] * 3 + ["JOHN MARCHBANK", "John Marchbank."]
    reopen(desk, [(name, 1590) for name in (*alike, "Iohn Marchbank")])
    table = desk.names.view.spellings.table
    assert dict(zip(desk.column(table), desk.column(table, FOLDED), strict=True)) == {
        "John Marchbank": "+2",
        "Iohn Marchbank": "",
    }
    assert [node.label for node in show_graph(desk).nodes] == ["John Marchbank +2", "Iohn Marchbank"]
    desk.click_row(table, "John Marchbank")
    assert len(desk.names.view.selected_mentions()) == 5
    desk.press(Key.Key_Space)
    desk.click_row(table, "JOHN MARCHBANK")
    desk.press(Key.Key_T)
    assert desk.shown[1] == {"John Marchbank", "John Marchbank.", "Iohn Marchbank"}


def test_merging_shows_no_unseen_spelling_as_checked(desk):
    desk.find("zozzle")
    desk.press(Key.Key_M)
    desk.dialog().search.setText("marchbank")
    desk.click(desk.dialog().go)
    desk.settle()
    table = desk.names.view.spellings.table
    judged = zip(desk.column(table), desk.column(table, CHANCE), strict=True)
    assert {text for text, chance in judged if chance == "checked"} == {"John Marchbank", "Agnes Zozzle"}
    assert desk.names.view.heading.facts.text().endswith("To review")


def test_merge_opens_on_the_likeliest_groups_with_none_selected(desk):
    desk.find("R. Sallowby")
    desk.press(Key.Key_M)
    dialog = desk.dialog()
    assert sorted(desk.column(dialog.table)) == ["Richard Sallowby", "Robert Sallowby"]
    assert (dialog.chosen, dialog.go.isEnabled()) == (None, False)


@pytest.mark.parametrize("in_background", [False, True])
def test_an_offer_gives_its_reason_and_once_refused_is_not_made_again(desk, monkeypatch, in_background):
    if in_background:
        monkeypatch.setattr(group_view, "_QUICK_MENTIONS", 0)
    desk.find("R. Sallowby")
    desk.qtbot.waitUntil(lambda: len(offered(desk)) == 2)
    first, second = offered(desk)
    desk.qtbot.waitUntil(lambda: "initial" in desk.names.view.offers.cards[0].why.text())
    desk.press(Key.Key_R)
    assert first in desk.document.history.standing[-1].label
    desk.qtbot.waitUntil(lambda: offered(desk) == [second])


@pytest.fixture
def initials(desk):
    rows = [(name, year) for name in ("Tobias Cray", "Thea Colbeck") for year in range(1600, 1606)]
    reopen(desk, [*rows, ("Tobias Cray", 1603), ("T. C.", 1603), ("T. C.", 1604), ("Ann Oake", 1600)])
    desk.find("T. C.")


def test_bare_initials_are_offered_their_candidates_and_someone_else(desk, initials):
    assert offered(desk) == ["Tobias Cray", "Thea Colbeck", "Someone else"]
    desk.click(desk.names.view.offers.cards[-1].take)
    desk.settle()
    assert (desk.shown[1], offered(desk)) == ({"T. C."}, [])


def test_one_row_of_bare_initials_is_given_to_a_candidate(desk, initials):
    desk.names.view.views.setCurrentWidget(desk.names.view.rows)
    desk.click_row(desk.names.view.rows.table, "15")
    desk.click(desk.names.view.offers.cards[offered(desk).index("Thea Colbeck")].take)
    desk.settle()
    group = desk.document.state.groups.of_mention
    assert group[13] == group[6] != group[14]


def test_a_group_is_marked_as_no_name_and_listed_as_such(desk):
    desk.find("zozzle")
    desk.press(Key.Key_X)
    desk.find("")
    desk.names.groups.filter.setCurrentText("Not a name")
    assert desk.listed == ["Agnes Zozzle"]


def test_the_list_sorts_by_surname_and_by_rows_at_risk(desk):
    groups = desk.names.groups
    groups.orders["surname"].trigger()
    assert desk.listed == ["Barnaby Colthurst", "William Gadsolt", "John Marchbank"]
    groups.orders["risk"].trigger()
    risks = groups.model.at_risk[groups.model.listed].tolist()
    assert risks == sorted(risks, reverse=True) != sorted(risks)


@pytest.mark.parametrize("key", [Key.Key_N, Key.Key_F2])
def test_what_is_being_typed_survives_a_regrouping(desk, key):
    desk.press(key)
    desk.type("half a th")
    desk.document.change_settings(replace(desk.document.settings, strictness=65))
    desk.settle()
    desk.type("ought")
    desk.press(Key.Key_Return)
    groups = desk.document.state.groups
    group = groups.of_mention[0]
    assert (groups.notes.get(group) if key == Key.Key_N else groups.name(group)) == "half a thought"


def test_a_reopened_project_shows_its_groups_at_once_and_then_their_reasons(desk, monkeypatch):
    path, go_on, weigh = desk.document.project.path, Event(), Stages.judge
    desk.window.close()
    desk.start()

    def slowly(stages, *arguments):
        assert stages.ready or go_on.wait(30)
        return weigh(stages, *arguments)

    monkeypatch.setattr(Stages, "judge", slowly)
    desk.window.open_path(path)
    desk.settle()
    assert desk.shown == ("John Marchbank", MARCHBANKS)
    assert not desk.document.state.linked
    go_on.set()
    table = desk.names.view.spellings.table
    desk.qtbot.waitUntil(lambda: any("i↔j" in why for why in desk.column(table, WHY)), timeout=30_000)


def test_roles_and_the_worth_of_the_evidence_are_shown(desk):
    pairs = [("Ann Oake", "Ben Thrale"), ("Cora Vane", "Dick Yarrow"), ("Eve Sprake", "Finn Mudge")]
    rows = [(f"Printed by {a} for {b}", 1600 + 9 * n + i) for n, (a, b) in enumerate(pairs) for i in range(8)]
    reopen(desk, rows, "imprint")
    desk.find("oake")
    view = desk.names.view
    assert view.heading.summary.text() == "8 rows, 1600–07 · 1 spelling · printer 8"
    view.views.setCurrentWidget(view.evidence)
    assert ("Partners: Ben Thrale (8)", desk.document.state.results.worth["Partners"]) in view.evidence.lines


def test_the_graph_follows_the_selected_group_and_its_decisions(desk):
    graph = show_graph(desk)
    desk.click_row(desk.names.view.spellings.table, "Iohn Marchbanck")
    desk.press(Key.Key_T)
    assert {node.label for node in graph.nodes} == MARCHBANKS - {"Iohn Marchbanck"}
    desk.find("gadsolt")
    assert {node.label for node in graph.nodes} == {"William Gadsolt", "Wyllyam Gadsolt"}
