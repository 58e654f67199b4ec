"""From groups of spellings to people."""

from namefold.core.base.progress import Progress, silent
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.who.weights import Weights


def identify(
    suggestions: Suggestions, weights: Weights, strictness: int, progress: Progress = silent
) -> Suggestions:
    """The suggestions, as the evidence amends them."""
    return suggestions
