"""What the evidence says for and against two sets of mentions being one person, in words."""

from namefold.core.base.arrays import Ints
from namefold.core.matching.who.weights import Weights


def reasons(weights: Weights, these: Ints, those: Ints) -> list[tuple[str, float]]:
    """Each with its log-odds, the weightiest first. Mentions on both sides count only among `these`."""
    return []
