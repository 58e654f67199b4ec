"""From a recipe to the cleaned table, as the window would make it."""

from pathlib import Path

from namefold.core.exchange.recipes import fit_recipe, read_recipe
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.names.presets import PRESET_NAMES
from namefold.core.project.arranging import beginning
from namefold.core.project.workspace import Workspace
from namefold.core.review.state import Inputs, State
from namefold.core.sheets.sheet import Sheet


def with_recipe(sheet: Sheet, path: Path) -> tuple[list[State], list[str]]:
    """The fields, and the lines to print."""
    bare = Workspace.of(beginning(Inputs((Batch(sheet, ()),), Settings.for_preset(PRESET_NAMES[0]))))
    fitting = fit_recipe(bare, 0, read_recipe(path))
    states = list(bare.after(bare.history.then(fitting.decision)).fields.values())
    report = [f"{words}: {effect}." for words, effect in fitting.lines]
    return states, report + [f"{state.inputs.name}: {state.summary}." for state in states if state.has_names]
