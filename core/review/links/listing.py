"""Which rows of the first file the review lists, and finding rows by name."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.names.folding import fold
from namefold.core.review.decisions import Kind
from namefold.core.review.links.standing import RowLinks
from namefold.core.review.rulings import FREE, Rulings

_WORTH_ASKING = 0.1


class Listed(StrEnum):
    QUESTIONS = "questions"
    LINKED = "linked"
    UNLINKED = "unlinked"
    UNSURE = "unsure"
    DECIDED = "decided"
    ALL = "all"
    SAMPLE = "sample"


def rows_listed(links: RowLinks, rulings: Rulings, which: Listed) -> Ints:
    """Mentions in the file's order, but for questions: the likeliest to be wrong come first.

    Exact ties come last, since nothing that was compared tells their candidates apart.
    """
    count = len(links.partner)
    unsure = rulings.marked(Kind.UNSURE)[:count] != FREE
    if which is Listed.QUESTIONS:
        doubt = links.doubt
        at = np.flatnonzero((doubt >= _WORTH_ASKING) & ~unsure)
        found, best = links.candidates, links.chance[links.candidates.asker]
        tied = np.bincount(found.asker, np.isclose(found.chance, best), count) > 1
        return at[np.lexsort((-doubt[at].round(3), tied[at]))]
    decided = links.confirmed | (rulings.side[:count] > 0)
    flags = {
        Listed.LINKED: links.linked,
        Listed.UNLINKED: ~links.linked,
        Listed.UNSURE: unsure,
        Listed.DECIDED: decided,
    }
    return np.flatnonzero(flags[which]) if which in flags else np.arange(count)


def with_words(mentions: Ints, spelling: Ints, folded: Sequence[str], text: str) -> Ints:
    """Those whose name has all these words. `folded` has an entry a spelling."""
    if not (words := fold(text).split()):
        return mentions
    fitting: Sequence[int] = range(len(folded))
    for word in words:
        fitting = [at for at in fitting if word in folded[at]]
    return mentions[np.isin(spelling[mentions], fitting)]
