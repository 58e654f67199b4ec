"""Sort rows into themes: the whole way from cells to names."""

from collections.abc import Sequence

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share, silent
from namefold.core.themes.naming import name_themes
from namefold.core.themes.numbers import holds_numbers
from namefold.core.themes.partitions import by_likelihood, k_means, k_means_plus_plus, tree_cuts
from namefold.core.themes.points import Points, one_core, some_of, squares, totals
from namefold.core.themes.result import NO_THEME, Curves, Themes
from namefold.core.themes.scaling import number_points
from namefold.core.themes.search import OnCurve, search_curves
from namefold.core.themes.settings import ThemeSettings
from namefold.core.themes.vectors import text_points

_DEFAULTS = ThemeSettings()
_SEED_ROWS = 2000
_ROUNDS = 8
_FEWEST_TO_SEARCH = 6
WEAK_NOTE = (
    "The structure is weak: these rows fall into themes hardly better than chance would have it. "
    "Take the themes as a rough sorting, and choose their number yourself."
)


def find_themes(
    columns: Sequence[Sequence[str]],
    settings: ThemeSettings = _DEFAULTS,
    progress: Progress = silent,
    on_curve: OnCurve | None = None,
    *,
    headers: Sequence[str] = (),
) -> Themes:
    """Find themes in columns of text or of numbers, which `headers` names."""
    headers = headers or [f"column {number + 1}" for number in range(len(columns))]
    points = read_points(columns, headers, settings, share(progress, 0, 0.3))
    return themes_of(points, headers, settings, share(progress, 0.3, 1), on_curve)


def read_points(
    columns: Sequence[Sequence[str]], headers: Sequence[str], settings: ThemeSettings, progress: Progress
) -> Points:
    """Numbers if every column holds numbers; else text, with several columns read as one."""
    for cells, header in zip(columns, headers, strict=True):
        if not any(map(str.strip, cells)):
            raise NamefoldError(f"The column “{header}” is empty. Choose another.", "--column")
    numeric = [holds_numbers(cells, share(progress, 0, 0)) for cells in columns]
    if any(numeric) and not all(numeric):
        raise NamefoldError(
            f"“{headers[numeric.index(True)]}” holds numbers but “{headers[numeric.index(False)]}” holds "
            "text. Choose columns of one kind.",
            "--column",
        )
    with one_core():
        if all(numeric):
            return number_points(columns, headers, settings, progress)
        return text_points([" ".join(cells) for cells in zip(*columns, strict=True)], settings, progress)


def themes_of(
    points: Points,
    headers: Sequence[str],
    settings: ThemeSettings,
    progress: Progress,
    on_curve: OnCurve | None = None,
    curves: Curves | None = None,
) -> Themes:
    """Given `settings.k` there is no search, and the themes keep `curves`, those of an earlier one."""
    different = len(np.unique(points.kind[~points.aside]))
    if different < 2:
        raise NamefoldError("The rows are too few or too alike to sort into themes. Use more rows.")
    k, notes = settings.k, list(points.notes)
    if k and k > different:
        raise NamefoldError(f"There are only {different} different rows, too few for {k} themes.", "--k")
    with one_core():
        if k is None:
            k, curves, found = _choose_k(points, different, settings, share(progress, 0, 0.7), on_curve)
            notes += found
        theme = _divide(points, k, different, settings, share(progress, 0 if settings.k else 0.7, 0.98))
    if curves and curves.weak:
        notes.insert(0, WEAK_NOTE)

    progress("Naming the themes", 0.98)
    theme = _largest_first(theme, points.of_row)
    of_row = np.append(theme, NO_THEME)[points.of_row]
    names = name_themes(points, theme, int(theme.max()) + 1)
    return Themes(tuple(headers), settings, of_row, names, curves, (*notes, *_left_out(points, of_row)))


def _choose_k(
    points: Points, different: int, settings: ThemeSettings, progress: Progress, on_curve: OnCurve | None
) -> tuple[int, Curves | None, list[str]]:
    # A short list of much repeated values, such as genres, is its own answer unless they share words.
    is_list = not settings.published and different <= min(
        settings.max_k or 50, (points.of_row >= 0).sum() / 2
    )
    if not is_list or different >= _FEWEST_TO_SEARCH:
        curves, notes = search_curves(points, settings, progress, on_curve)
        if not (is_list and points.is_text and curves.weak):
            return curves.chosen, curves, notes
    return different, None, [f"There are only {different} different values, so each is a theme."]


def _divide(points: Points, k: int, different: int, settings: ThemeSettings, progress: Progress) -> Ints:
    """Each point's theme."""
    rng = np.random.default_rng(settings.seed)
    done = 0.0

    def step() -> None:
        # The number of rounds is not known beforehand.
        nonlocal done
        progress("Sorting the rows into themes", done)
        done += (1 - done) * min(0.1, 1000 / len(points))

    step()
    if settings.published:
        return k_means_plus_plus(points.matrix, k, rng, step)
    usual = np.flatnonzero(~points.aside)
    matrix = points.matrix[usual]
    if k == different:
        found = points.kind[usual]
    else:
        seeds = some_of(len(usual), _SEED_ROWS, rng)
        if len(np.unique(points.kind[usual[seeds]])) < k:
            seeds = np.unique(points.kind[usual], return_index=True)[1][some_of(different, _SEED_ROWS, rng)]
        found = np.full(len(usual), NO_THEME)
        found[seeds] = next(tree_cuts(matrix[seeds], points.is_text, np.array([k])))
        found = k_means(matrix, points.is_text, found, _ROUNDS, step)
        if points.is_text and not settings.dimensions:
            found = by_likelihood(matrix, found, _ROUNDS, step)
    theme = np.full(len(points), NO_THEME)
    theme[usual] = np.unique(found, return_inverse=True)[1]
    return _readmit(points, theme) if points.aside.any() else theme


def _readmit(points: Points, theme: Ints) -> Ints:
    """Give points that were set aside to a theme whose fringe they prove to be."""
    inside, aside = ~points.aside, np.flatnonzero(points.aside)
    sizes = np.bincount(theme[inside])
    centres = (totals(points.matrix, theme, len(sizes)) / sizes).T
    spread = np.bincount(theme[inside], squares(points.matrix[inside] - centres[theme[inside]])) / sizes
    # Three standard deviations beyond where a theme's points usually lie.
    reach = spread * (1 + 3 / np.sqrt(centres.shape[1])) ** 2
    nearest = np.full(len(aside), np.inf)
    for number, centre in enumerate(centres):
        away = squares(points.matrix[aside] - centre)
        closer = (away < nearest) & (away <= reach[number])
        theme[aside[closer]], nearest[closer] = number, away[closer]
    return theme


def _largest_first(theme: Ints, point_of_row: Ints) -> Ints:
    rows = np.append(theme, NO_THEME)[point_of_row]
    sizes = np.bincount(rows[rows >= 0], minlength=theme.max() + 1)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.append(np.where(sizes, rank, NO_THEME), NO_THEME)[theme]


def _left_out(points: Points, theme_of_row: Ints) -> list[str]:
    unusable = int((points.of_row < 0).sum())
    outliers = int((theme_of_row == NO_THEME).sum()) - unusable
    lacking = "are empty or have no word in common with others" if points.is_text else "lack a number"
    return [
        f"Rows with no theme because they {reason}: {count:,}."
        for count, reason in ((unusable, lacking), (outliers, "lie far from all others"))
        if count
    ]
