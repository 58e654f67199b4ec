import json

import numpy as np
import pytest

from namefold.core.base.errors import NamefoldError
from namefold.core.themes.edits import apply_theme_edit, found_edit, merge_edit, move_edit, rename_edit
from namefold.core.themes.result import NO_THEME, Themes
from namefold.core.themes.settings import ThemeSettings


def found(*theme, names=("law", "maps", "plays")):
    return found_edit(Themes(("title",), ThemeSettings(), np.array(theme), dict(enumerate(names))))


def replay(*edits, row_count=5):
    themes = None
    for edit in edits:
        themes = apply_theme_edit(themes, json.loads(json.dumps(edit)), row_count)
    return themes


FOUND = found(0, 1, 1, 2, NO_THEME)
THEMES = replay(FOUND)


def test_themes_stored_by_the_first_release_still_load():
    stored = """[
        {"do": "found", "finding": "a1", "columns": ["title"], "settings": {"seed": 3},
         "names": ["law", "maps", "plays"], "rows": "eJxjYGAEQiaG//8BAx0CAw==", "notes": [],
         "curves": {"k": [2, 3], "samples": [[0.1, 0.2]], "chosen": 3, "weak": false}},
        {"do": "rename", "finding": "a1", "theme": 0, "name": "Statutes"},
        {"do": "merge", "finding": "a1", "themes": [2], "theme": 1, "name": "maps"},
        {"do": "move", "finding": "a1", "rows": "eJxjYWBgAAAAFAAF", "theme": 3, "name": "Other"}
    ]"""
    themes = replay(*json.loads(stored))
    assert themes.cells() == ["Statutes", "maps", "maps", "maps", "Other"]
    assert (themes.column, themes.settings.seed, themes.curves.chosen) == ("title", 3, 3)


def test_a_merge_keeps_the_name_of_the_largest_theme():
    themes = replay(FOUND, merge_edit(THEMES, [0, 1]))
    assert themes.cells() == ["maps", "maps", "maps", "plays", ""]
    assert themes.names == {1: "maps", 2: "plays"}


@pytest.mark.parametrize(("to", "name"), [(2, "plays"), (NO_THEME, ""), (" Old  songs", "Old songs")])
def test_rows_move_to_a_theme_to_none_or_to_a_new_one(to, name):
    themes = replay(FOUND, move_edit(THEMES, [4, 0], to))
    assert themes.cells() == [name, "maps", "maps", "plays", name]
    assert "law" not in themes.names.values()


@pytest.mark.parametrize(("name", "message"), [(" ", "Give the theme a name"), ("MAPS", "Another theme")])
def test_a_blank_or_taken_name_is_refused(name, message):
    with pytest.raises(NamefoldError, match=message):
        rename_edit(THEMES, 0, name)


def test_an_edit_of_themes_that_were_taken_back_changes_nothing():
    rename = rename_edit(THEMES, 0, "Statutes")
    assert replay(rename) is None
    assert replay(found(2, 1, 0, 0, 0), rename).cells() == ["plays", "maps", "law", "law", "law"]


def test_names_stay_distinct_when_the_rename_that_freed_one_is_taken_back():
    freed = replay(FOUND, rename_edit(THEMES, 1, "Charts"))
    assert replay(FOUND, rename_edit(freed, 0, "Maps")).names == {0: "Maps (2)", 1: "maps", 2: "plays"}


def test_a_move_outlives_the_edit_that_made_its_theme():
    made = replay(FOUND, move_edit(THEMES, [0], "Songs"))
    assert replay(FOUND, move_edit(made, [4], 3)).cells() == ["law", "maps", "maps", "plays", "Songs"]


def test_rows_of_a_later_batch_have_no_theme():
    assert replay(FOUND, row_count=7).cells() == ["law", "maps", "maps", "plays", "", "", ""]


@pytest.mark.parametrize(
    "damage", [{"rows": "AAAA"}, {"names": []}, {"do": "split"}, {"settings": {"new": 1}}]
)
def test_a_damaged_edit_gets_a_message(damage):
    with pytest.raises(NamefoldError, match="damaged"):
        replay(FOUND, FOUND | damage)


def test_edits_of_100_000_rows_are_compact():
    theme = np.random.default_rng(0).integers(200, size=100_000)
    edit = found(*theme, names=[f"theme {number}" for number in range(200)])
    themes = replay(edit, row_count=100_000)
    assert np.array_equal(themes.theme, theme)
    assert len(json.dumps(edit)) < 200_000
    assert len(json.dumps(move_edit(themes, np.flatnonzero(theme < 100), 150))) < 40_000
