import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication

from namefold.gui.work import document

Key, CTRL, LEFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.LeftButton
MARCHBANKS = {"John Marchbank", "Iohn Marchbank", "Iohn Marchbanke", "Iohn Marchbanck"}


@pytest.fixture(autouse=True)
def books(desk):
    desk.open_books()


def node_point(desk, label):
    graph = desk.names.view.graph
    return graph.point_of([node.label for node in graph.nodes].index(label)).toPoint()


@pytest.mark.parametrize("in_background", [False, True])
def test_each_key_decides_and_moves_on(desk, monkeypatch, in_background):
    if in_background:
        monkeypatch.setattr(document, "_QUICK_MENTIONS", 0)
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
    assert desk.window.status.tally.text() == "3 of 4 groups reviewed · 69% of their rows"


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
    assert desk.listed == ["E. Sallowby", "Edward Sallowby", "Elizabeth Sallowby"]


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
    dialog.list.search.setText("zozzle")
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
    desk.find("E. Sallowby")
    offers = desk.names.view.offers
    offered = [lines[0] for lines in offers.model.lines]
    assert sorted(offered) == ["Edward Sallowby", "Elizabeth Sallowby"]
    desk.click(offers.buttons[offered.index("Elizabeth Sallowby")])
    assert desk.shown == ("Elizabeth Sallowby", {"Elizabeth Sallowby", "E. Sallowby"})


def test_a_flagged_group_is_split_at_the_suggested_year(desk):
    desk.press(Key.Key_Down)
    notice = desk.names.view.heading.years
    assert "1620" in notice.label.text()
    desk.click(notice.button)
    desk.click(desk.dialog().go)
    desk.find("colthurst")
    assert sorted(desk.column(desk.names.groups.table, 3)) == ["1560–65", "1620–22"]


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
    evidence = desk.names.view.evidence
    assert list(map(evidence.text, desk.names.view.spellings.selected)) == ["Iohn Marchbanke"]


def test_a_clicked_link_is_cut(desk):
    graph, evidence = desk.names.view.graph, desk.names.view.evidence
    assert evidence.weakest.cost == max(link.cost for link in evidence.tree.values())
    edge = next(edge for edge in graph.edges if edge.end not in {other.start for other in graph.edges})
    desk.click(graph.viewport(), ((graph.point_of(edge.start) + graph.point_of(edge.end)) / 2).toPoint())
    desk.press(Key.Key_C)
    assert desk.shown[1] == MARCHBANKS - {evidence.text(edge.link.b)}


def test_a_spelling_is_dragged_from_the_graph_to_a_group_in_the_table(desk, qtbot):
    canvas, table = desk.names.view.graph.viewport(), desk.names.groups.table
    row = table.visualRect(table.model().index(2, 0)).center()
    target = canvas.mapFromGlobal(table.viewport().mapToGlobal(row))
    qtbot.mousePress(canvas, LEFT, pos=node_point(desk, "Iohn Marchbanck"))
    qtbot.mouseMove(canvas, target)
    qtbot.mouseRelease(canvas, LEFT, pos=target)
    desk.find("gadsolt")
    assert desk.shown[1] == {"William Gadsolt", "Wyllyam Gadsolt", "Iohn Marchbanck"}


def test_a_click_in_the_overview_goes_to_the_group(desk):
    view = desk.names.view
    view.views.setCurrentWidget(view.overview)
    QApplication.processEvents()
    group = desk.document.state.groups.names.index("Agnes Zozzle")
    desk.click(view.overview.viewport(), view.overview.tile_of(group).center().toPoint())
    assert desk.shown[0] == "Agnes Zozzle"
    assert view.graph.isVisible()


def test_an_old_decision_is_taken_back_from_the_history(desk):
    desk.type("ss")
    desk.window.menus.history.trigger()
    dialog = desk.dialog()
    desk.click_row(dialog.table, "Same: “John Marchbank”")
    desk.click(dialog.take_back)
    desk.settle()
    assert desk.column(dialog.table, 2) == ["Stands", "Stands", "Taken back"]
    dialog.reject()
    assert desk.listed == ["John Marchbank", "William Gadsolt"]


def test_one_row_far_from_a_long_career_is_called_a_possible_wrong_year(desk):
    years = [1550, *range(1650, 1662)]
    desk.books.write_text("printer,year\n" + "".join(f"Ann Oake,{year}\n" for year in years))
    desk.open_books()
    assert "or a wrong year" in desk.names.view.heading.years.label.text()
    assert "may begin in 1650" in desk.names.view.heading.years.label.text()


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
