"""Theme settings, results and edits."""

from namefold.core.review.theme_edits import edit_themes
from namefold.core.themes.edits import Edit, found_edit, merge_edit, move_edit, rename_edit
from namefold.core.themes.languages import LANGUAGES, NO_LANGUAGE
from namefold.core.themes.result import NO_THEME, Themes
from namefold.core.themes.settings import MOST_DIMENSIONS, MOST_SAMPLES, MOST_THEMES, ThemeSettings

__all__ = [
    "LANGUAGES",
    "MOST_DIMENSIONS",
    "MOST_SAMPLES",
    "MOST_THEMES",
    "NO_LANGUAGE",
    "NO_THEME",
    "Edit",
    "ThemeSettings",
    "Themes",
    "edit_themes",
    "found_edit",
    "merge_edit",
    "move_edit",
    "rename_edit",
]
