import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import calinski_harabasz_score, silhouette_score

from namefold.core.themes.points import unit_length
from namefold.core.themes.scores import Scorer


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_scores_agree_with_scikit_learn(kind, metric):
    rng = np.random.default_rng(0)
    theme = np.r_[rng.integers(4, size=59), 4]
    matrix = unit_length(rng.random((60, 5)) + np.eye(5)[theme])
    scorer = Scorer(kind(matrix), metric == "cosine")
    assert scorer.silhouette(theme) == pytest.approx((silhouette_score(matrix, theme, metric=metric), 0))
    assert scorer.calinski_harabasz(theme) == pytest.approx(calinski_harabasz_score(matrix, theme))
