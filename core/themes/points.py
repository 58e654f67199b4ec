"""Rows as points in space, which is all that the clustering knows of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from namefold.core.base.arrays import Bools, Floats, Ints

Matrix = Any
"""A dense array or a `scipy.sparse.csr_array`, one row a point."""
TINY = 1e-9


@dataclass(frozen=True)
class Points:
    """The points stand in an order that depends on their values alone, never on the rows' order."""

    matrix: Matrix
    of_row: Ints
    """Each row's point, or -1 if it has nothing to go by."""
    structureless: Callable[[Ints, np.random.Generator], Matrix]
    """What some of the points would look like if they had no themes."""
    features: Matrix
    """The weighted words before any reduction, or the numbers before scaling."""
    labels: Sequence[str]
    """The word or header of each column of `features`."""
    kind: Ints
    """The same number for points that are copies of one another."""
    aside: Bools
    """Outliers, which take no part in finding the themes."""
    language: str = ""
    """Empty for numbers."""
    notes: tuple[str, ...] = ()

    @property
    def is_text(self) -> bool:
        return bool(self.language)

    def taking(self, some: Ints) -> "Points":
        """Some of the points, for describing; `of_row` and `structureless` do not follow."""
        return replace(
            self,
            matrix=self.matrix[some],
            features=self.features[some],
            kind=self.kind[some],
            aside=self.aside[some],
        )

    def __len__(self) -> int:
        return int(self.matrix.shape[0])


def one_core() -> Any:
    """A context in which sums are added in one order on any machine; a last digit can tip a row over."""
    return threadpool_limits(1)


def dense(matrix: Matrix) -> Floats:
    array: Floats = matrix.toarray() if sparse.issparse(matrix) else matrix
    return array


def squares(matrix: Matrix) -> Floats:
    """Each row's squared length."""
    result: Floats = (
        (matrix * matrix).sum(axis=1) if sparse.issparse(matrix) else np.einsum("ij,ij->i", matrix, matrix)
    )
    return result


def unit_length(matrix: Matrix) -> Matrix:
    return sparse.diags_array(1 / np.maximum(np.sqrt(squares(matrix)), TINY)) @ matrix


def used_columns(matrix: Matrix) -> Matrix:
    """Without the words that none of these rows has, which makes their centres far smaller."""
    if not sparse.issparse(matrix):
        return matrix
    used, indices = np.unique(matrix.indices, return_inverse=True)
    return sparse.csr_array(
        (matrix.data, indices.astype(np.int32), matrix.indptr), (matrix.shape[0], len(used))
    )


def totals(matrix: Matrix, theme: Ints, k: int) -> Matrix:
    """The sum of each theme's rows, one column a theme, as sparse as `matrix`. Theme -1 is left out."""
    inside = theme >= 0
    ends = np.concatenate(([0], np.cumsum(inside)), dtype=np.int32)
    members = sparse.csr_array(
        (np.ones(ends[-1], matrix.dtype), theme[inside].astype(np.int32), ends), (len(theme), k)
    )
    return (matrix.T @ members).tocsr() if sparse.issparse(matrix) else matrix.T @ members


def squared_distances(a: Matrix, b: Matrix) -> Floats:
    result: Floats = np.maximum(squares(a)[:, None] - 2 * dense(a @ b.T) + squares(b), 0)
    return result


def some_of(count: int, most: int, rng: np.random.Generator) -> Ints:
    """Up to `most` of the indexes below `count`, in order."""
    return np.sort(rng.choice(count, min(count, most), replace=False))
