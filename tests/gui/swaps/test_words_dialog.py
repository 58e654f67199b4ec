from dataclasses import replace

import pytest

from namefold.core.matching.letters.costs import built_in_costs
from namefold.gui.swaps.words import WordsDialog


@pytest.fixture
def dialog(qtbot, document):
    dialog = WordsDialog(document)
    qtbot.addWidget(dialog)
    dialog.open()
    return dialog


def test_equivalent_words_join_names_and_are_shown_again(dialog, document, group_of):
    assert group_of("Purple Dene") != group_of("Heath Dene")
    dialog.equivalents.setPlainText("\n Purple ;Heath,\nAlt\tOld\n")
    dialog.apply.click()
    assert group_of("Purple Dene") == group_of("Heath Dene")
    assert WordsDialog(document).equivalents.toPlainText() == "Purple, Heath\nAlt, Old"


def test_ignored_words_are_left_out(dialog, group_of):
    dialog.ignored.setPlainText("purple\nHEATH")
    dialog.apply.click()
    assert group_of("Purple Dene") == group_of("Heath Dene")


@pytest.mark.parametrize(
    ("equivalents", "problem"),
    [("a, b\nPeggy Meg", "Line 2 has only “Peggy Meg”"), ("Old, alt", "both lists")],
)
def test_unclear_words_keep_the_dialog_open(dialog, document, equivalents, problem):
    dialog.equivalents.setPlainText(equivalents)
    dialog.ignored.setPlainText("old")
    dialog.apply.click()
    assert dialog.isVisible()
    assert problem in dialog.problem.text()
    assert document.settings.equivalents == ()


@pytest.mark.parametrize("edited", [False, True])
def test_another_preset_brings_its_swaps_unless_the_user_has_their_own(dialog, document, edited):
    own = document.settings.costs.with_cost("q", "z", 0.1)
    if edited:
        document.change_settings(replace(document.settings, costs=own))
    dialog.preset.setCurrentIndex(dialog.preset.findData("early-modern"))
    dialog.follow.click()
    dialog.apply.click()
    settings = document.settings
    assert (settings.preset, settings.follow_every_link) == ("early-modern", True)
    assert settings.costs == (own if edited else built_in_costs("early-modern"))
