"""How good a division of points is: its silhouette and its Calinski-Harabasz score."""

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.themes.points import TINY, Matrix, dense, squared_distances, squares, totals

_SCORED_POINTS = 2000


class Scorer:
    """Scores many divisions of the same points: by cosine distance if `angular`, else by straight lines."""

    def __init__(self, matrix: Matrix, angular: bool) -> None:
        self._matrix = matrix
        self._squares = squares(matrix)
        # Straight-line distances are needed pair by pair, so only so many points can be scored.
        self._scored = slice(None, None, 1 if angular else -(-matrix.shape[0] // _SCORED_POINTS))
        self._distances = None
        if not angular:
            self._distances = np.sqrt(squared_distances(matrix[self._scored], matrix[self._scored]))
            np.fill_diagonal(self._distances, 0)

    def silhouette(self, theme: Ints) -> tuple[float, float]:
        """The mean over all points, and the mean over the theme that stands apart least."""
        theme = theme[self._scored]
        sizes = np.bincount(theme)
        if np.count_nonzero(sizes) < 2:
            return 0.0, 0.0
        if self._distances is None:
            # For unit vectors, the distances to a theme's points add up to a product with their sum.
            summed = sizes.astype(np.float32) - self._matrix @ self._totals(theme)
        else:
            summed = totals(self._distances, theme, len(sizes))
        own = np.arange(len(theme)), theme
        inside = summed[own] / np.maximum(sizes[theme] - 1, 1)
        means = summed / np.maximum(sizes, 1).astype(summed.dtype)
        means[own] = means[:, sizes == 0] = np.inf
        outside = means.min(axis=1)
        each = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-5)
        each *= sizes[theme] > 1
        return float(each.mean()), float((np.bincount(theme, each)[sizes > 0] / sizes[sizes > 0]).min())

    def calinski_harabasz(self, theme: Ints) -> float:
        sizes = np.bincount(theme)
        k = int(np.count_nonzero(sizes))
        if k < 2:
            return 0.0
        summed = self._totals(theme).astype(float)
        explained = float((squares(summed.T) / np.maximum(sizes, 1)).sum())
        between = explained - float((summed.sum(axis=1) ** 2).sum()) / len(theme)
        within = float(self._squares.sum(dtype=float)) - explained
        return between * (len(theme) - k) / (max(within, 1e-4 * between, TINY) * (k - 1))

    def _totals(self, theme: Ints) -> Floats:
        return dense(totals(self._matrix, theme, int(theme.max()) + 1))
