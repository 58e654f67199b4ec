"""What the themes look like: their top words, their typical rows and a map. Derived, never stored."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.progress import Progress
from namefold.core.themes.naming import phrase, top_words
from namefold.core.themes.points import (
    TINY,
    Matrix,
    Points,
    dense,
    squared_distances,
    squares,
    totals,
    unit_length,
)
from namefold.core.themes.result import NO_THEME, Themes

_STAGE = "Drawing the themes"
_LAYOUT_ROUNDS = 200
_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class ThemesPortrait:
    words: dict[int, str]
    """Each theme's top words, or the ranges of its numbers."""
    typical: dict[int, int]
    """Each theme's most typical row."""
    oddness: Floats
    """Orders the rows of a theme, lowest for the most typical."""
    places: Floats
    """Each row's x and y on the map, NaN if it has no place there."""
    axes: tuple[str, str]
    """What x and y are, where they are columns of numbers."""
    is_text: bool


def portray(points: Points, themes: Themes, progress: Progress) -> ThemesPortrait:
    """Describe `themes`, as edited since, by the points of the columns they were found in."""
    progress(_STAGE, 0)
    numbers = sorted(themes.names)
    placed = np.flatnonzero(points.of_row >= 0)
    by_row = points.taking(points.of_row[placed])
    theme = np.where(
        themes.theme[placed] == NO_THEME, NO_THEME, np.searchsorted(numbers, themes.theme[placed])
    )
    # Copies of a text count once, as they did in finding and naming the themes.
    once = np.unique(points.of_row[placed] * (len(numbers) + 1) + theme, return_index=True)[1]
    weighted = top_words(by_row.taking(once), theme[once], len(numbers))
    words = {n: phrase(points, [word for word, _ in top]) for n, top in zip(numbers, weighted, strict=True)}

    progress(_STAGE, 0.2)
    sizes = np.bincount(theme[theme >= 0], minlength=len(numbers))
    summed = totals(by_row.matrix, theme, len(numbers)).T
    centres = sparse.diags_array(1 / np.maximum(sizes, 1)) @ summed
    oddness = np.full(len(themes.theme), np.inf)
    members = []
    for index, number in enumerate(numbers):
        progress(_STAGE, 0.2 + 0.4 * index / len(numbers))
        matrix = by_row.matrix[theme == index]
        oddness[placed[theme == index]] = squares(matrix) - 2 * (matrix @ dense(centres[[index]])[0])
        rows = themes.rows_of(number)
        members.append(rows[np.argsort(oddness[rows], kind="stable")])

    places = np.full((len(themes.theme), 2), np.nan)
    axes = ("", "")
    if points.is_text:
        _place_on_islands(places, points, members, centres, progress)
    else:
        places[placed], axes = _plain_places(by_row)
    typical = {number: int(rows[0]) for number, rows in zip(numbers, members, strict=True)}
    return ThemesPortrait(words, typical, oddness, places, axes, points.is_text)


def _plain_places(points: Points) -> tuple[Floats, tuple[str, str]]:
    values = points.features
    if values.shape[1] == 1:
        return np.column_stack((values, np.arange(len(values)) * _GOLDEN % 1)), (points.labels[0], "")
    if values.shape[1] == 2:
        return values, (points.labels[0], points.labels[1])
    usual = points.matrix[~points.aside]
    return points.matrix @ np.linalg.eigh(usual.T @ usual)[1][:, :-3:-1], ("", "")


def _place_on_islands(
    places: Floats, points: Points, members: list[Ints], centres: Matrix, progress: Progress
) -> None:
    """One island a theme, with typical rows in its middle and like rows in the same direction.

    Texts are all about equally far apart, so any true projection of them is one blot.
    """
    if not members:
        return
    radii = np.sqrt([len(rows) for rows in members])
    middles = _lay_out(unit_length(centres), radii + 0.25 * radii.mean(), progress)
    rng = np.random.default_rng(0)
    seen = np.vstack((points.matrix @ rng.standard_normal((points.matrix.shape[1], 2)), (0, 0)))
    for rows, middle in zip(members, middles, strict=True):
        offset = seen[points.of_row[rows]]
        offset -= offset.mean(axis=0)
        # The spots of a sunflower fill a disc evenly; each ring's go to its rows in order of bearing.
        rank = np.arange(len(rows))
        radius, angle = np.sqrt(rank + 0.5), 2 * np.pi * (rank * _GOLDEN % 1)
        ring = radius // 2
        spots = np.lexsort((angle, ring))
        takers = np.lexsort((np.arctan2(offset[:, 1], offset[:, 0]), ring))
        places[rows[takers]] = middle + (radius * np.array((np.cos(angle), np.sin(angle)))).T[spots]


def _lay_out(centres: Matrix, radii: Floats, progress: Progress) -> Floats:
    """Middles for discs that do not overlap, the discs of like themes near one another."""
    count = len(radii)
    likeness = np.clip(1 - squared_distances(centres, centres) / 2, 0, 1) ** 2
    np.fill_diagonal(likeness, 0)
    pull = likeness / (likeness.sum(axis=1, keepdims=True) + 0.01)
    angle = 2 * np.pi * _GOLDEN * np.arange(count)
    # Complex numbers are points here. Themes come largest first, so the large ones start in the middle.
    # They start in an ellipse and are kept to one, which suits a wide view.
    at = np.sqrt(np.cumsum(radii**2)) * (1.9 * np.cos(angle) + 0.75j * np.sin(angle))
    needed = radii[:, None] + radii
    for done in range(_LAYOUT_ROUNDS):
        progress(_STAGE, 0.6 + 0.4 * done / _LAYOUT_ROUNDS)
        cooling = max(0, 1 - 1.5 * done / _LAYOUT_ROUNDS)
        between = at[:, None] - at
        apart = np.abs(between) + TINY
        push = np.maximum(needed - apart, 0) / apart * (radii / needed)
        np.fill_diagonal(push, 0)
        at += (between * (0.8 * (1 - cooling) * push - 0.1 * cooling * pull)).sum(axis=1)
        if at.imag.std() > 0.45 * at.real.std():
            at += 0.03 * cooling * at.conj()
    return np.column_stack((at.real, at.imag))
