"""The public functions. Each must keep working in every later release, so they take and give plain values."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from namefold.core.base.errors import NamefoldError
from namefold.core.matching import graph
from namefold.core.matching.letters.costs import CostTable, load_costs
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.mentions.offering import with_meanings
from namefold.core.project.pipeline import derive
from namefold.core.review.groups import Status
from namefold.core.review.state import Inputs
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

if TYPE_CHECKING:
    import networkx
    import pandas

__all__ = ["find_themes", "group_names", "load_costs", "name_graph"]


def group_names(
    values: Iterable[object],
    years: Iterable[object] | None = None,
    *,
    preset: str | None = None,
    costs: CostTable | str | PathLike[str] | None = None,
    strictness: int | Literal["auto"] | None = None,
    follow_every_link: bool = False,
    evidence: "pandas.DataFrame | None" = None,
) -> "pandas.DataFrame":
    """A row for each value: its `standard` name, its `group`, and as `confidence` the chance that it fits.

    All three are missing for a blank or missing value. A Series keeps its index. `years` and the rows of
    `evidence` go with the values by position.
    """
    import pandas

    index = values.index if isinstance(values, pandas.Series | pandas.DataFrame) else None
    names = _cells(values, "values")
    dates = [""] * len(names) if years is None else _cells(years, "years")
    headers, others = _evidence(evidence)
    for what, column in (("years", dates), *(("rows of evidence", other) for other in others)):
        if len(column) != len(names):
            raise NamefoldError(f"There are {len(names):,} values but {len(column):,} {what}.")
    table, chosen = _costs(costs), _strictness(strictness)
    found = pandas.DataFrame({"standard": [], "group": [], "confidence": []})
    if any(cell.strip() for cell in names):
        sheet = Sheet(Source("values", b""), ReadOptions(), ("", "", *headers), [names, dates, *others])
        kinds = tuple((2 + column, "") for column in range(len(others)))
        batch = Batch(sheet, (0,), None if years is None else 1, evidence=kinds)
        settings = Settings.for_preset(_preset(preset) or guess_batch_preset(batch))
        if others:
            batch = with_meanings(batch, settings.preset, offer=False)
        settings = replace(
            settings, costs=table or settings.costs, strictness=chosen, follow_every_link=follow_every_link
        )
        state = derive(Inputs((batch,), settings))
        groups, group = state.groups, state.groups.of_mention
        standard = np.array(groups.names, object)[group]
        found = pandas.DataFrame(
            {"standard": standard, "group": groups.id[group], "confidence": groups.chance},
            state.catalogue.row,
        )[groups.status[group] != Status.NOT_A_NAME]
    found = found.astype({"standard": "str", "group": "Int64", "confidence": float})
    found = found.reindex(range(len(names)))
    return found if index is None else found.set_axis(index)


def name_graph(
    values: Iterable[str],
    *,
    preset: str | None = None,
    costs: CostTable | str | PathLike[str] | None = None,
    strictness: int | Literal["auto"] | None = None,
    edge: Callable[[str, str], float | bool | None] | None = None,
) -> "networkx.Graph":
    """A node for each spelling, with its `count`, and an edge for each link, with its `cost`.

    The connected components are the groups of "follow every link". Values that are blank, or not text, are
    left out. `edge(a, b)` replaces the built-in comparison: it returns a cost, True for a cost of 0, or None
    or False for no link.
    """
    if edge is not None and not callable(edge):
        raise NamefoldError(f"edge is {edge!r}. Give a function of two spellings.")
    texts = [value for value in _column(values, "values") if isinstance(value, str)]
    return graph.name_graph(
        texts, preset=_preset(preset), costs=_costs(costs), strictness=_strictness(strictness), edge=edge
    )


def find_themes(
    *columns: Iterable[object], k: int | None = None, method: str = "improved", seed: int = 0
) -> list[str]:
    """The name of each row's theme, or "" for none, from one column of text or several of numbers."""
    import pandas

    from namefold.core.themes import themes
    from namefold.core.themes.settings import ThemeSettings

    if len(columns) == 1 and isinstance(table := columns[0], pandas.DataFrame):
        columns = tuple(column for _, column in table.items())
    cells = [_cells(column, "a column") for column in columns]
    if len({len(column) for column in cells}) != 1:
        raise NamefoldError("Give one or more columns of the same length.")
    settings = ThemeSettings(
        k=None if k is None else _whole(k, "k"), method=method, seed=_whole(seed, "seed")
    )
    return themes.find_themes(cells, settings).cells()


def _column(values: Any, what: str) -> list[Any]:
    import pandas

    if isinstance(values, pandas.DataFrame):
        if values.shape[1] != 1:
            raise NamefoldError(f"The table given as {what} has {values.shape[1]} columns. Give one of them.")
        values = values.iloc[:, 0]
    if isinstance(values, str | bytes) or not np.iterable(values):
        raise NamefoldError(f"Give a list or a Series as {what}, not a single {type(values).__name__}.")
    return list(values)


def _cells(values: Any, what: str) -> list[str]:
    import pandas

    cells = _column(values, what)
    for kind in set(map(type, cells)):
        if issubclass(kind, list | set | Mapping | np.ndarray | pandas.Series):
            position = next(at for at, cell in enumerate(cells) if type(cell) is kind)
            raise NamefoldError(
                f"Position {position:,} of {what} holds a {kind.__name__}. Give each of its items a row."
            )
    return ["" if pandas.isna(cell) else str(cell) for cell in cells]


def _evidence(evidence: Any) -> tuple[list[str], list[list[str]]]:
    import pandas

    if evidence is None:
        return [], []
    if not isinstance(evidence, pandas.DataFrame | pandas.Series):
        raise NamefoldError("Give a DataFrame as evidence, with a row for each value.")
    table = pandas.DataFrame(evidence)
    # A column of years with a gap in it has become floats.
    columns = [(str(name), column.convert_dtypes()) for name, column in table.items()]
    return [name for name, _ in columns], [
        _cells(column, f"the evidence “{name}”") for name, column in columns
    ]


def _preset(preset: Any) -> str | None:
    return None if preset is None else str(preset).lower()


def _costs(costs: Any) -> CostTable | None:
    if costs is None or isinstance(costs, CostTable):
        return costs
    if not isinstance(costs, str | PathLike):
        raise NamefoldError("Give a cost table’s path as costs, or what load_costs returns.")
    return load_costs(Path(costs))


def _strictness(strictness: Any) -> int | None:
    if strictness is None or str(strictness).lower() == "auto":
        return None
    if not isinstance(strictness, Real) or not 0 <= float(strictness) <= 100:
        raise NamefoldError(f"The strictness is {strictness!r}. Give a number from 0 to 100, or “auto”.")
    return round(float(strictness))


def _whole(number: Any, what: str) -> int:
    if not isinstance(number, Real) or not float(number).is_integer():
        raise NamefoldError(f"{what} is {number!r}. Give a whole number.")
    return int(float(number))
