"""Numbers as points: columns on one scale, and outliers set aside."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.themes.numbers import read_numbers
from namefold.core.themes.points import Points, some_of
from namefold.core.themes.settings import ThemeSettings

_NEIGHBOUR = 10
_FAR = 3
_MOST_OUTLYING_SHARE = 0.15
_REFERENCE_POINTS = 1000


def number_points(
    columns: Sequence[Sequence[str]], headers: Sequence[str], settings: ThemeSettings, progress: Progress
) -> Points:
    """One point for each row that has all its numbers, scaled so that every column weighs the same."""
    notes: list[str] = []
    values = np.empty((len(columns[0]), len(columns)))
    for index, (cells, header) in enumerate(zip(columns, headers, strict=True)):
        step = share(progress, 0.6 * index / len(columns), 0.6 * (index + 1) / len(columns))
        values[:, index], column_notes = read_numbers(cells, header, step)
        notes += column_notes

    rows = np.flatnonzero(~np.isnan(values).any(axis=1))
    if not len(rows):
        raise NamefoldError("No row has a number in every chosen column. Choose fewer columns.")
    rows = rows[np.lexsort(values[rows].T[::-1])]
    values = values[rows]
    kind = np.concatenate(([0], np.cumsum((values[1:] != values[:-1]).any(axis=1))))
    if kind[-1] == 0:
        raise NamefoldError("Every row has the same numbers, so there are no themes to tell apart.")
    usual = (
        np.ones(len(values), bool)
        if settings.published
        else ~_outliers(values, kind, share(progress, 0.6, 1))
    )
    spread = values[usual].std(axis=0)
    matrix = (values - values[usual].mean(axis=0)) / np.where(
        np.ptp(values[usual], axis=0) > 0, spread, np.inf
    )

    def evenly_spread(sample: Ints, rng: np.random.Generator) -> Floats:
        # Along the main axes, as in the gap statistic, or columns that rise together would count as themes.
        centred = matrix[sample] - matrix[sample].mean(axis=0)
        turned = centred @ np.linalg.eigh(centred.T @ centred)[1]
        even: Floats = rng.uniform(turned.min(axis=0), turned.max(axis=0), turned.shape)
        # Copies stay copies, since repeated values alone raise any score.
        return even[np.searchsorted(kind[sample], kind[sample])]

    of_row = np.full(len(columns[0]), -1)
    of_row[rows] = np.searchsorted(kind, kind)
    return Points(matrix, of_row, evenly_spread, values, headers, kind, ~usual, notes=tuple(notes))


def _outliers(values: Floats, kind: Ints, progress: Progress) -> Bools:
    """Points whose tenth neighbour is over three times as far away as is usual."""
    # Copies count once, or a much repeated value would make the usual distance zero.
    distinct = values[np.diff(kind, prepend=-1) > 0]
    if len(distinct) < 6:
        return np.zeros(len(values), bool)
    low, high = np.percentile(distinct, (15, 85), axis=0)
    scaled = (distinct - low) / np.where(high > low, high - low, np.maximum(np.ptp(distinct, axis=0), 1))
    tree = KDTree(scaled[some_of(len(scaled), _REFERENCE_POINTS, np.random.default_rng(0))])
    neighbour = min(_NEIGHBOUR, len(distinct) // 6 + 1)
    reach = np.empty(len(scaled))
    for start in range(0, len(scaled), 2000):
        progress("Looking for outliers", start / len(scaled))
        reach[start : start + 2000] = tree.query(scaled[start : start + 2000], [neighbour + 1])[0][:, 0]
    # The second bound keeps the heart of a theme that is merely wider than the others.
    limit = max(_FAR * np.median(reach), np.quantile(reach, 1 - _MOST_OUTLYING_SHARE, method="lower"))
    repeated = np.bincount(kind) > max(_NEIGHBOUR, 0.02 * len(values))
    outlying: Bools = ((reach > limit) & ~repeated)[kind]
    return outlying
