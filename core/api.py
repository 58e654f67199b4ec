"""The public functions. Each must keep working in every later release, so they take and give plain values."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from namefold.core.base.errors import NamefoldError
from namefold.core.matching.graph import name_graph
from namefold.core.matching.letters.costs import CostTable, load_costs
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.project.pipeline import derive
from namefold.core.review.state import Inputs
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

if TYPE_CHECKING:
    import pandas

__all__ = ["find_themes", "group_names", "load_costs", "name_graph"]


def group_names(
    values: Iterable[object],
    years: Iterable[object] | None = None,
    *,
    preset: str | None = None,
    costs: CostTable | None = None,
    strictness: int | None = None,
    follow_every_link: bool = False,
) -> "pandas.DataFrame":
    """A row for each value, with its `standard` name, its `group` and the group's `confidence`.

    All three are missing for a blank or missing value. A Series keeps its index.
    """
    import pandas

    index = values.index if isinstance(values, pandas.Series) else None
    columns = [_cells(values), *([] if years is None else [_cells(years)])]
    if len(columns[-1]) != len(columns[0]):
        raise NamefoldError(f"There are {len(columns[0]):,} values but {len(columns[-1]):,} years.")
    found = pandas.DataFrame({"standard": [], "group": [], "confidence": []})
    if any(cell.strip() for cell in columns[0]):
        sheet = Sheet(Source("values", b""), ReadOptions(), ("",) * len(columns), columns)
        batch = Batch(sheet, (0,), None if years is None else 1)
        settings = Settings.for_preset(preset or guess_batch_preset(batch))
        settings = replace(
            settings,
            costs=costs or settings.costs,
            strictness=strictness,
            follow_every_link=follow_every_link,
        )
        state = derive(Inputs((batch,), settings))
        groups, group = state.groups, state.groups.of_mention
        names = np.array(groups.names, object)
        found = pandas.DataFrame(
            {"standard": names[group], "group": groups.id[group], "confidence": groups.confidence[group]},
            state.catalogue.row,
        )
    found = found.astype({"standard": "str", "group": "Int64", "confidence": float})
    found = found.reindex(range(len(columns[0])))
    return found if index is None else found.set_axis(index)


def find_themes(
    *columns: Iterable[object], k: int | None = None, method: str = "improved", seed: int = 0
) -> list[str]:
    """The name of each row's theme, or "" for none, from one column of text or several of numbers."""
    from namefold.core.themes import themes
    from namefold.core.themes.settings import ThemeSettings

    cells = [_cells(column) for column in columns]
    if len({len(column) for column in cells}) != 1:
        raise NamefoldError("Give one or more columns of the same length.")
    return themes.find_themes(cells, ThemeSettings(k=k, method=method, seed=seed)).cells()


def _cells(values: Iterable[object]) -> list[str]:
    import pandas

    return ["" if pandas.isna(value) else str(value) for value in values]
