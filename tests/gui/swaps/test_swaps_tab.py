import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from namefold.core.matching.letters.costs import built_in_costs
from namefold.core.matching.letters.swaps import AnyLetter
from namefold.core.review import commands
from namefold.gui.swaps.proposals import ProposalsDialog

Key = Qt.Key


def cell(tab, a, b):
    model = tab.matrix.matrix
    return model.index(model.letters.index(a), model.letters.index(b))


def click(qtbot, view, index, modifier=Qt.KeyboardModifier.NoModifier):
    view.scrollTo(index)
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, view.visualRect(index).center())
    view.setFocus()
    QApplication.processEvents()


def type_cost(qtbot, view, index, text):
    click(qtbot, view, index)
    for letter in text:
        qtbot.keyClick(QApplication.focusWidget(), letter)
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Return)
    QApplication.processEvents()


def paste(qtbot, tab, text):
    QApplication.clipboard().setText(text)
    qtbot.keyClick(tab.matrix, Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def test_the_matrix_shows_the_letters_that_the_names_use(tab):
    assert "".join(tab.matrix.matrix.letters) == "abdehilmnopqrtuyz"


def test_a_typed_cost_regroups_only_when_applied_and_says_what_changed(qtbot, tab, document, group_of):
    type_cost(qtbot, tab.matrix, cell(tab, "z", "q"), "0,05")
    assert cell(tab, "q", "z").data() == "0.05"
    assert group_of("Zazby") != group_of("Qaqby")
    with qtbot.waitSignal(document.told, timeout=30_000) as told:
        tab.apply.click()
    assert group_of("Zazby") == group_of("Qaqby")
    assert "group" in told.args[0]
    assert not tab.apply.isEnabled()


@pytest.mark.parametrize("bad", ["cheap", "-1", "3", "nan"])
def test_a_bad_cost_is_refused_in_its_cell(qtbot, tab, bad):
    type_cost(qtbot, tab.matrix, cell(tab, "z", "q"), bad)
    editor = QApplication.focusWidget()
    assert isinstance(editor, QLineEdit)
    assert (editor.selectedText(), tab.draft.unapplied) == (bad, set())
    assert tab.problem.isVisible()
    assert f"“{bad}” is not a cost" in tab.problem.text()


def test_the_first_row_holds_the_cost_of_dropping_a_letter(qtbot, tab):
    type_cost(qtbot, tab.matrix, cell(tab, "", "z"), "0.4")
    assert tab.draft.costs.cost("z", "") == 0.4


def test_cells_can_be_cleared_reset_and_discarded(qtbot, tab):
    built_in = cell(tab, "i", "y").data()
    click(qtbot, tab.matrix, cell(tab, "i", "y"))
    qtbot.keyClick(tab.matrix, Key.Key_Delete)
    assert (cell(tab, "y", "i").data(), tab.draft.unapplied) == ("", {("i", "y")})
    tab.reset.click()
    assert (cell(tab, "y", "i").data(), tab.draft.unapplied) == (built_in, set())
    type_cost(qtbot, tab.matrix, cell(tab, "z", "q"), "1.5")
    tab.discard.click()
    assert cell(tab, "z", "q").data() == ""


def test_half_a_block_from_a_spreadsheet_is_pasted_and_copied_back_whole(qtbot, tab):
    click(qtbot, tab.matrix, cell(tab, "p", "p"))
    paste(qtbot, tab, "0\t0,2\t0.7\r\n\t0\t1.5\r\n\t\t0\r\n")
    click(qtbot, tab.matrix, cell(tab, "r", "r"), Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClick(tab.matrix, Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == "\t0.2\t0.7\n0.2\t\t1.5\n0.7\t1.5\t\n"


def test_one_pasted_cost_fills_the_selection(qtbot, tab):
    click(qtbot, tab.matrix, cell(tab, "q", "a"))
    click(qtbot, tab.matrix, cell(tab, "q", "d"), Qt.KeyboardModifier.ShiftModifier)
    paste(qtbot, tab, "0.6\n")
    assert tab.draft.unapplied == {("a", "q"), ("b", "q"), ("d", "q")}


@pytest.mark.parametrize(
    ("block", "problem"),
    [("\t0.2\tx", "“x” is not a cost"), ("\t0.2\n0.3\t", "two costs"), ("0.1\t" * 30, "do not fit")],
)
def test_a_bad_block_changes_nothing(qtbot, tab, block, problem):
    click(qtbot, tab.matrix, cell(tab, "p", "p"))
    paste(qtbot, tab, block)
    assert problem in tab.problem.text()
    assert tab.draft.unapplied == set()


def test_a_rule_is_added_selected_and_removed(qtbot, tab):
    qtbot.keyClicks(tab.rules.letters, "QZ$")
    qtbot.keyClicks(tab.rules.others, "x")
    qtbot.keyClick(tab.rules.others, Key.Key_Return)
    assert tab.draft.costs.cost("qz$", "x") == 0.3
    assert tab.rules.view.currentIndex().siblingAtColumn(0).data().endswith("↔ x at a word's end")
    tab.rules.remove.click()
    assert tab.draft.unapplied == set()


def test_a_bad_rule_stays_to_be_put_right(qtbot, tab):
    qtbot.keyClicks(tab.rules.letters, "<b>")
    tab.rules.add.click()
    assert (tab.rules.letters.text(), tab.draft.unapplied) == ("<b>", set())
    assert "“<b>” cannot be swapped" in tab.problem.text()


def test_typing_on_a_rule_s_name_sets_its_cost(qtbot, tab):
    row = tab.rules.model.rules.index(AnyLetter.EXCHANGE)
    type_cost(qtbot, tab.rules.view, tab.rules.model.index(row, 0), "0.15")
    assert tab.draft.costs.exchange == 0.15


def test_two_names_are_compared_as_the_costs_are_edited(qtbot, tab):
    tab.trial.first.setText("Zazby")
    tab.trial.second.setText("Qaqby")
    assert tab.trial.verdict.text().startswith("Swaps cost 2. Not linked")
    type_cost(qtbot, tab.matrix, cell(tab, "z", "q"), "0.05")
    assert tab.trial.verdict.text().startswith("Swaps cost 0.1. Linked")
    assert "".join(tab.trial.alignment.toPlainText().split()) == "zazbyqaqby0.050.05"


def test_right_to_left_names_are_lined_up_from_the_right(tab):
    tab.trial.first.setText("זבג")
    tab.trial.second.setText("זבד")
    assert tab.trial.alignment.toPlainText().split()[:3] == ["ג", "ב", "ז"]


def test_a_built_in_table_replaces_the_draft(qtbot, tab):
    qtbot.keyClick(tab.built_in, "S")
    assert tab.draft.costs == built_in_costs("ocr")
    assert tab.apply.isEnabled()


def test_a_saved_table_loads_again(qtbot, tab, tmp_path):
    type_cost(qtbot, tab.matrix, cell(tab, "z", "q"), "0.25")
    tab.save(tmp_path / "swaps.csv")
    tab.discard.click()
    tab.load(tmp_path / "swaps.csv")
    assert (cell(tab, "z", "q").data(), tab.draft.unapplied) == ("0.25", {("q", "z")})


def test_the_catalogue_is_neither_saved_over_nor_taken_for_a_table(tab, tmp_path):
    tab.save(tmp_path / "places.csv")
    assert "never overwrites" in tab.problem.text()
    tab.load(tmp_path / "places.csv")
    assert "not a cost table" in tab.problem.text()


def test_edits_made_while_regrouping_are_kept(qtbot, tab, group_of):
    tab.draft.edit([(("q", "z"), 0.1)])
    tab.apply.click()
    tab.draft.edit([(("a", "q"), 0.2)])
    group_of("Zazby")
    assert tab.draft.unapplied == {("a", "q")}


def learn(qtbot, tab):
    tab.learn.click()
    dialog = tab.findChild(ProposalsDialog)
    qtbot.waitUntil(lambda: not dialog.jobs.busy, timeout=30_000)
    return dialog


def test_learning_with_no_decisions_says_what_to_do(qtbot, tab):
    dialog = learn(qtbot, tab)
    assert "review more groups" in dialog.summary.text()
    assert not dialog.use.isEnabled()


def test_a_swap_learned_from_merges_shows_what_it_joins_before_it_is_applied(qtbot, tab, document, group_of):
    for a, b in (("Zazby", "Qaqby"), ("Zozel", "Qoqel"), ("Zuzim", "Quqim")):
        document.decide(commands.merge(document.state, [group_of(a), group_of(b)]))
    dialog = learn(qtbot, tab)
    item = dialog.table.topLevelItem(0)
    assert [item.text(column) for column in (1, 3)] == ["1", "seen 3 times"]
    assert not dialog.use.isEnabled()
    qtbot.waitUntil(dialog.use.isEnabled, timeout=30_000)
    changes = dialog.preview.model
    assert [changes.text(0, column) for column in (0, 2)] in (
        ["Joined", "Tizorpe (1)  +  Tiqorpe (1)"],
        ["Joined", "Tiqorpe (1)  +  Tizorpe (1)"],
    )
    assert group_of("Tizorpe") != group_of("Tiqorpe")
    dialog.use.click()
    assert group_of("Tizorpe") == group_of("Tiqorpe")
