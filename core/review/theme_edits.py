"""Work on the themes as decisions. An edit names rows by position, so it carries the ids of its rows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from namefold.core.base.array_steps import find
from namefold.core.base.arrays import Ints
from namefold.core.base.packing import pack_ids, unpack_ids
from namefold.core.mentions.aliases import Pairs, lowest
from namefold.core.mentions.identity import digest
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.history import History

if TYPE_CHECKING:
    from namefold.core.themes.result import Themes


def edit_themes(row_ids: Ints, edit: Mapping[str, Any]) -> Decision:
    """`row_ids` are those of the catalogue that the edit was made on."""
    arguments = {"do": edit["do"], "name": edit.get("name", "")}
    if edit["do"] == "found":
        arguments |= {"count": len(edit["names"]), "columns": edit["columns"]}
    rows = pack_ids(row_ids)
    return Decision("themes", arguments, (Clause(Kind.THEMES, value=edit),), files={digest(rows): rows})


def theme_decisions(history: History) -> list[Decision]:
    return [each for each in history.standing if each.clauses and each.clauses[0].kind is Kind.THEMES]


def moved_rows(decision: Decision) -> Ints:
    """The ids of the rows of a move."""
    from namefold.core.themes.edits import rows_moved

    (rows,) = map(unpack_ids, decision.files.values())
    return rows[rows_moved(decision.clauses[0].value, len(rows))]


def themes_after(
    themes: "Themes | None", decisions: Sequence[Decision], row_ids: Ints, same_rows: Pairs = ()
) -> "Themes | None":
    """`themes` and the result are laid out by `row_ids`."""
    if not decisions:
        return themes
    from namefold.core.themes.edits import apply_theme_edit  # Slow to import, and seldom needed.

    layout = row_ids = lowest(row_ids, same_rows)
    for decision in decisions:
        (rows,) = (lowest(unpack_ids(each), same_rows) for each in decision.files.values())
        # The other rows come after the edit's own, so that they keep their themes.
        in_order = np.array_equal(rows, layout[: len(rows)])
        rows = layout if in_order else np.r_[rows, np.setdiff1d(layout, rows)]
        themes = apply_theme_edit(_laid_out(themes, layout, rows), decision.clauses[0].value, len(rows))
        layout = rows
    return _laid_out(themes, layout, row_ids)


def _laid_out(themes: "Themes | None", old: Ints, new: Ints) -> "Themes | None":
    from namefold.core.themes.result import NO_THEME

    if themes is None or np.array_equal(old, new):
        return themes
    order = np.argsort(old)
    at, there = find(old[order], new)
    theme = np.where(there, themes.theme[order[at]], NO_THEME)
    used = set(np.unique(theme).tolist())
    return replace(themes, theme=theme, names={n: name for n, name in themes.names.items() if n in used})
