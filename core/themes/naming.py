"""Describing themes by their words or their numbers."""

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.themes.points import Points, totals
from namefold.core.themes.result import distinct_name
from namefold.core.themes.words import join_pairs

_WORDS_IN_NAME = 3
_COLUMNS_IN_NAME = 3
_TOP_WORDS = 8
_FAINT = 0.3


def top_words(points: Points, theme: Ints, k: int) -> list[list[tuple[str, float]]]:
    """For each theme of points, its weightiest words, or its columns' ranges, with their weights."""
    if not points.is_text:
        return [_ranges(points, np.flatnonzero(theme == number)) for number in range(k)]
    summed = totals(points.features, theme, k)
    overall = summed.sum(axis=1)
    by_theme = summed.T.tocsr()
    result = []
    for number in range(k):
        part = slice(*by_theme.indptr[number : number + 2])
        words, weights = by_theme.indices[part], by_theme.data[part]
        # A word that other themes use as well says less about this one.
        weights = weights * (weights / overall[words]) ** 0.25
        top = np.lexsort((words, -weights))[:_TOP_WORDS]
        result.append([(points.labels[words[index]], float(weights[index])) for index in top])
    return result


def name_themes(points: Points, theme: Ints, k: int) -> dict[int, str]:
    names: dict[int, str] = {}
    taken: set[str] = set()
    for number, weighted in enumerate(top_words(points, theme, k)):
        words = [word for word, _ in weighted]
        if points.is_text:
            length = sum(weight >= _FAINT * weighted[0][1] for _, weight in weighted[:_WORDS_IN_NAME])
        else:
            length = _COLUMNS_IN_NAME
        longer = (phrase(points, words[:end]) for end in range(length, len(words) + 1))
        name = next((name for name in longer if name.casefold() not in taken), phrase(points, words[:length]))
        names[number] = distinct_name(name, taken)
        taken.add(names[number].casefold())
    return names


def phrase(points: Points, words: list[str]) -> str:
    return ", ".join(join_pairs(words)) if points.is_text else "; ".join(words)


def _ranges(points: Points, members: Ints) -> list[tuple[str, float]]:
    if not len(members):
        return []
    values, scaled = points.features[members], points.matrix[members]
    weights = np.abs(scaled.mean(axis=0))
    order = np.argsort(-weights, kind="stable") if len(weights) > _COLUMNS_IN_NAME else range(len(weights))
    return [
        (f"{points.labels[column]} {_span(values[:, column])}", float(weights[column])) for column in order
    ]


def _span(values: Floats) -> str:
    low, high = float(values.min()), float(values.max())
    if low == high:
        return f"{low:.12g}"
    decimals = max(0, 1 - int(np.floor(np.log10(high - low))))
    return f"{round(low, decimals) + 0:.12g} to {round(high, decimals) + 0:.12g}"
