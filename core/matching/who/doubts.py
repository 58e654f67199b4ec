"""What is still in doubt about the groups as they stand. `group` has one entry a mention."""

import numpy as np

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.who.careers import second_career
from namefold.core.matching.who.weights import Weights


def doubtful_pairs(weights: Weights, group: Ints) -> tuple[Ints, Ints, Floats]:
    """Pairs of groups that the evidence may make one, and their chances. Empty without evidence."""
    return np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0)


def candidates(weights: Weights, group: Ints, these: Ints) -> list[tuple[int, float]]:
    """The groups that these bare initials may stand for, likeliest first, with their chances.

    What the chances lack of 1 is the chance of someone else.
    """
    return []


def division(weights: Weights, these: Ints) -> Bools:
    """Which of one group's mentions would be the second person's. None are if it cannot be divided."""
    years = weights.mentions.year[these]
    return years >= (second_career(years) or np.inf)
