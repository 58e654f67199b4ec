from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from namefold.core.matching.letters.costs import built_in_costs
from namefold.gui.swaps.pack_editor import PackEditor
from namefold.gui.swaps.words import WordsDialog


@pytest.fixture
def dialog(qtbot, document):
    dialog = WordsDialog(document)
    qtbot.addWidget(dialog)
    dialog.open()
    return dialog


def test_equivalent_words_join_names_and_are_shown_again(dialog, document, group_of):
    assert group_of("Purple Dene") != group_of("Heath Dene")
    dialog.own.equivalents.setPlainText("\n Purple ;Heath,\nAlt\tOld\n")
    dialog.apply.click()
    assert group_of("Purple Dene") == group_of("Heath Dene")
    assert WordsDialog(document).own.equivalents.toPlainText() == "Purple, Heath\nAlt, Old"


def test_ignored_words_are_left_out(dialog, group_of):
    dialog.own.ignored.setPlainText("purple\nHEATH")
    dialog.apply.click()
    assert group_of("Purple Dene") == group_of("Heath Dene")


@pytest.mark.parametrize(
    ("equivalents", "problem"),
    [("a, b\nPeggy Meg", "Line 2 has only “Peggy Meg”"), ("Old, alt", "both lists")],
)
def test_unclear_words_keep_the_dialog_open(dialog, document, equivalents, problem):
    dialog.own.equivalents.setPlainText(equivalents)
    dialog.own.ignored.setPlainText("old")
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


def test_the_languages_are_shown_and_a_tick_ends_the_automatic_choice(dialog, document):
    assert dialog.read_as.text() == "Languages: English."
    (french,) = dialog.languages.list.findItems("French", Qt.MatchFlag.MatchExactly)
    french.setCheckState(Qt.CheckState.Checked)
    assert dialog.read_as.text() == "Languages: English; French."
    dialog.apply.click()
    assert document.settings.packs == ("english", "french")

    again = WordsDialog(document)
    again.languages.automatic.click()
    again.apply.click()
    assert document.settings.packs is None


def test_a_pack_of_ones_own_is_checked_kept_and_used(dialog, document, group_of, tmp_path):
    dialog.languages.add.click()
    editor = dialog.findChild(PackEditor)
    editor.text.setPlainText('[places]\nsmae = "Purple, Heath"')
    editor.keep.click()
    assert "Did you mean “same”?" in editor.problem.text()

    (tmp_path / "old.toml").write_bytes('title = "Landé"'.encode("cp1252"))
    editor.read(tmp_path / "old.toml")
    assert "Save it as UTF-8" in editor.problem.text()
    (tmp_path / "moor.toml").write_text('title = "Moor"\n[places]\nsame = "Purple, Heath"', "utf-8-sig")
    editor.read(tmp_path / "moor.toml")
    editor.keep.click()
    dialog.apply.click()
    assert group_of("Purple Dene") == group_of("Heath Dene")

    again = WordsDialog(document)
    again.languages.list.setCurrentRow(0)
    assert again.languages.list.currentItem().text() == "Moor (your own)"
    again.languages.remove.click()
    again.apply.click()
    assert group_of("Purple Dene") != group_of("Heath Dene")


def test_a_built_in_word_is_found_and_switched_off(qtbot, dialog, document):
    dialog.pages.setCurrentWidget(dialog.built_in)
    qtbot.keyClicks(dialog.built_in.search, "Hants.")
    table = dialog.built_in.table
    assert [table.model().index(0, column).data() for column in range(3)] == [
        "hants",
        "Is read as “hampshire”",
        "English",
    ]
    table.setCurrentIndex(table.model().index(0, 0))
    qtbot.keyClick(table, Qt.Key.Key_Space)
    dialog.apply.click()
    assert document.settings.switched_off == ("hants",)


def test_the_style_is_illustrated_and_kept_through_a_change_of_preset(dialog, document, group_of):
    dialog.pages.setCurrentWidget(dialog.standard)
    assert not dialog.standard.choices["surname-first"].isEnabled()
    dialog.preset.setCurrentIndex(dialog.preset.findData("people"))
    dialog.standard.choices["surname-first"].click()
    assert dialog.standard.examples.model().index(0, 1).data() == "Dene, Heath"
    dialog.apply.click()
    group = group_of("Heath Dene")
    assert document.state.groups.name(group) == "Dene, Heath"
