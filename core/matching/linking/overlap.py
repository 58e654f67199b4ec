"""How far two files overlap, and so how likely a row is to be someone else than any of its candidates."""

from collections.abc import Callable

import numpy as np

from namefold.core.base.fit import Fit
from namefold.core.matching.linking.rivals import QUICK_SHARING, LinkOdds
from namefold.core.matching.linking.rows import TwoFiles

_ROUNDS = 8
_USUAL_ROWS = 30
"""A few rows say little of the overlap, so it is as if half of so many more had a link."""
_MOST_LINKED = 0.9
"""No more of a file than this is expected in the other, so that the last rows left are not simply paired."""


def most_links(files: TwoFiles) -> int:
    return min(files.sizes) if files.one_to_one else files.sizes[0]


def prior(files: TwoFiles, links: float) -> float:
    """The log-odds, before it is read, that a row is in the second file rather than someone else."""
    first, second = files.sizes
    links = min(links, _MOST_LINKED * most_links(files))
    free = second - links * files.one_to_one
    return float(np.log((links + 1) / (first - links + 1) * (second + 1) / (free + 1)))


def at_fitted_prior(files: TwoFiles, odds_at: Callable[[float], LinkOdds], fit: Fit) -> LinkOdds:
    """The prior is that of the overlap which the chances then add up to: expectation maximisation."""
    most, overlap = most_links(files), 0.5
    for _ in range(_ROUNDS):
        links = odds_at(prior(files, overlap * most)).shared(files.one_to_one, QUICK_SHARING).chance.sum()
        overlap = float(links + _USUAL_ROWS / 2) / (most + _USUAL_ROWS)
    return odds_at(prior(files, fit.figure("linking: overlap", round(overlap, 6)) * most))
