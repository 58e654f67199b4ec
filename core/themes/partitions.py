"""Ways to divide points into k themes. `step` is called between rounds, so that work can be cancelled."""

import warnings
from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from namefold.core.base.arrays import Floats, Ints
from namefold.core.themes.points import (
    TINY,
    Matrix,
    dense,
    one_core,
    some_of,
    squared_distances,
    squares,
    totals,
)

Step = Callable[[], None]
_SCORES_AT_ONCE = 1_000_000
_PRODUCTS_AT_ONCE = 30_000_000
_MOST_ROUNDS = 300
_SEED_ROWS = 10_000
_SETTLED_SHARE = 0.002
_UNSEEN_WORD = 0.1
_RELUCTANCE = 1.0
"""The log of how much likelier another theme must be, so that texts do not swing to and fro."""


def tree_cuts(matrix: Matrix, angular: bool, ks: Ints) -> Iterator[Ints]:
    """Cut one average-linkage tree at each k."""
    count = matrix.shape[0]
    joins = _average_linkage(
        1 - dense(matrix @ matrix.T) if angular else np.sqrt(squared_distances(matrix, matrix))
    )
    for k in ks.tolist():
        # By the order of the joins rather than their height: texts with no word in common all tie.
        parent = np.arange(count)
        parent[joins[: count - k, 0]] = joins[: count - k, 1]
        while ((above := parent[parent]) != parent).any():
            parent = above
        yield np.unique(parent, return_inverse=True)[1]


def _average_linkage(apart: Floats) -> Ints:
    """The joins, nearest first: a point of the cluster that ends, and one of the cluster that takes it in.

    By chains of nearest neighbours, as in SciPy, whose version stops the window's thread while it runs.
    """
    count = len(apart)
    np.fill_diagonal(apart, np.inf)
    sizes, ended = [1] * count, np.zeros(count, apart.dtype)
    joins: list[tuple[int, int]] = []
    heights = np.zeros(count - 1)
    reached = [0.0] * count
    chain: list[int] = []
    while len(joins) < count - 1:
        chain = chain or [int(ended.argmin())]
        a = chain[-1]
        row = apart[a] + ended
        b = int(row.argmin())
        if len(chain) == 1 or row[b] < row[chain[-2]]:
            chain.append(b)
            continue
        b = chain[-2]
        del chain[-2:]
        a, b = sorted((a, b))
        # Rounding must not put a join before those that it builds on.
        heights[len(joins)] = reached[b] = max(float(apart[a, b]), reached[a], reached[b])
        joins.append((a, b))
        apart[b] = apart[:, b] = (sizes[a] * apart[a] + sizes[b] * apart[b]) / (sizes[a] + sizes[b])
        sizes[b] += sizes[a]
        ended[a] = np.inf
    return np.array(joins).reshape(-1, 2)[np.argsort(heights, kind="stable")]


def k_means(matrix: Matrix, angular: bool, theme: Ints, rounds: int, step: Step) -> Ints:
    """Lloyd's rounds from a first division, spherical if `angular`. Points of theme -1 are placed too."""
    k = int(theme.max()) + 1

    def reassign(theme: Ints) -> Ints:
        summed = dense(totals(matrix, theme, k))
        if angular:
            return _best(matrix, summed / np.maximum(np.sqrt(squares(summed.T)), TINY), theme, step)
        centres = summed / np.bincount(theme[theme >= 0])
        return _best(matrix, centres, theme, step, -squares(centres.T) / 2)

    return _settle(reassign, theme, rounds)


def by_likelihood(weights: sparse.csr_array, theme: Ints, rounds: int, step: Step) -> Ints:
    """Move each text to the theme whose other texts make its words likeliest (naive Bayes).

    An angle lets one shared word pull a short text into the wrong theme. Here the words that a theme
    never uses count against it as well.
    """
    k, vocabulary = int(theme.max()) + 1, weights.shape[1]
    has = sparse.csr_array((np.ones_like(weights.data), weights.indices, weights.indptr), weights.shape)
    lengths = np.diff(has.indptr)
    with_length = sparse.hstack((has, lengths[:, None].astype(np.float32)), format="csr")
    text = np.repeat(np.arange(len(theme), dtype=np.int32), lengths)
    step()

    def reassign(theme: Ints) -> Ints:
        counts = dense(totals(has, theme, k))
        step()
        words = counts.sum(axis=0) + vocabulary * _UNSEEN_WORD
        sizes = np.bincount(theme, minlength=k)
        own = np.bincount(text, np.log(counts[has.indices, theme[text]] - 1 + _UNSEEN_WORD), len(theme))
        own += np.log(np.maximum(sizes[theme] - 1, 1)) - lengths * np.log(words[theme] - lengths)
        step()
        logs = np.vstack((counts, 1 / words))
        logs[:-1] += _UNSEEN_WORD
        np.log(logs, out=logs)
        prior = np.log(sizes)
        return _best(with_length, logs, theme, step, prior, own + _RELUCTANCE)

    return _settle(reassign, theme, rounds)


def k_means_plus_plus(matrix: Matrix, k: int, rng: np.random.Generator, step: Step) -> Ints:
    """scikit-learn's k-means from k-means++ seeds, a few rounds at a time."""
    from sklearn.cluster import KMeans, kmeans_plusplus
    from sklearn.exceptions import ConvergenceWarning

    rounds = int(np.clip(_PRODUCTS_AT_ONCE // (matrix.size * k), 1, _MOST_ROUNDS))
    theme = np.zeros(0, np.intp)
    # Asked for again, because the import has only now loaded scikit-learn's own threads.
    with one_core(), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        some = matrix[some_of(matrix.shape[0], _SEED_ROWS, rng)]
        centres = kmeans_plusplus(some, k, random_state=int(rng.integers(2**31)))[0]
        for _ in range(_MOST_ROUNDS // rounds):
            step()
            fit = KMeans(k, init=centres, n_init=1, max_iter=rounds).fit(matrix)
            before, theme, centres = theme, fit.labels_, fit.cluster_centers_
            if fit.n_iter_ < rounds or np.array_equal(before, theme):
                break
    return np.unique(theme, return_inverse=True)[1]


def _settle(reassign: Callable[[Ints], Ints], theme: Ints, rounds: int) -> Ints:
    k = int(theme.max()) + 1
    for _ in range(rounds):
        before, theme = theme, reassign(theme)
        # There must still be k themes, so the points of one that would vanish stay in it.
        while (stay := (before >= 0) & (np.bincount(theme, minlength=k)[before] == 0)).any():
            theme[stay] = before[stay]
        if (before != theme).mean() <= _SETTLED_SHARE:
            break
    return theme


def _best(
    matrix: Matrix,
    scorer: Floats,
    theme: Ints,
    step: Step,
    bonus: Floats | None = None,
    own: Floats | None = None,
) -> Ints:
    """Each point's theme of highest `matrix @ scorer + bonus`; `own` is the score of its present one."""
    best = np.empty_like(theme)
    scorer = np.ascontiguousarray(scorer)
    size = _SCORES_AT_ONCE // scorer.shape[1]
    for start in range(0, len(theme), size):
        step()
        part = slice(start, start + size)
        scores = (matrix if len(theme) <= size else matrix[part]) @ scorer
        if bonus is not None:
            scores += bonus
        if own is not None:
            scores[np.arange(len(scores)), theme[part]] = own[part]
        best[part] = scores.argmax(axis=1)
    return best
