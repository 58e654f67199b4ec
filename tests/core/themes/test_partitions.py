import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from namefold.core.themes.partitions import tree_cuts


def together(theme):
    return (theme[:, None] == theme).tolist()


def test_the_tree_is_scipys_average_linkage():
    points = np.random.default_rng(0).normal(size=(80, 3))
    ks = np.arange(1, 80, 6)
    for k, cut in zip(ks, tree_cuts(points, False, ks), strict=True):
        assert together(cut) == together(fcluster(linkage(points, "average"), k, "maxclust"))


def test_texts_with_nothing_in_common_are_still_cut_into_k():
    ks = np.arange(1, 13)
    assert [len(set(cut)) for cut in tree_cuts(np.eye(12, dtype=np.float32), True, ks)] == ks.tolist()
