"""A list of distinct words, and what it costs to take one for another."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from namefold.core.arrays import Bools, Floats, Ints
from namefold.core.matching.costs import CostTable
from namefold.core.matching.distance import Distances
from namefold.core.matching.prescreen import hashes, pairs_one_edit_apart, pairs_sharing
from namefold.core.matching.runs import distinct, find, pack_unordered, unpack
from namefold.core.matching.skeletons import COARSE, FINE, skeletons

LONGEST_WEIGHED = 40  # Longer words are measured in plain edits.
_LONG_WORD = 10


def word_cost(distance: Floats, length: Floats) -> Floats:
    """An edit matters less in a longer word: one costs 1 in four letters, 0.6 in eight, and 0.5 from ten."""
    return distance * 6 / (np.minimum(length, _LONG_WORD) + 2)


class Lexicon:
    """`opposites` are pairs of words that look alike but never mean the same."""

    def __init__(
        self, words: Sequence[str], costs: CostTable, opposites: Iterable[tuple[str, str]] = ()
    ) -> None:
        self.words = words
        self._costs = costs
        self._distances = Distances(words, costs)
        self.length = self._distances.length
        pairs = list(opposites)
        number = {word: at for at, word in enumerate(words)} if pairs else {}
        found = [(number[a], number[b]) for a, b in pairs if a in number and b in number]
        self._opposites = distinct(pack_unordered(*np.array(found, np.int64).reshape(-1, 2).T))

    @cached_property
    def fine(self) -> list[str]:
        return skeletons(self.words, self._costs, FINE)

    @cached_property
    def _coarse(self) -> list[str]:
        return skeletons(self.words, self._costs, COARSE, drop=False)

    @cached_property
    def _fine_array(self) -> np.ndarray[tuple[int], np.dtype[np.object_]]:
        return np.array(self.fine, object)

    def near_pairs(self, item: Ints, word: Ints, block: Ints) -> Iterator[Ints]:
        """Packed pairs of items in the same block whose words may be alike, in a few overlapping lots."""
        most = pair_budget(len(item))
        yield pairs_one_edit_apart(self.fine, item, word, block, 2 * most)
        yield pairs_one_edit_apart(self._coarse, item, word, block, most)
        yield pairs_sharing(hashes(skeletons(self.words, self._costs, COARSE))[word], item, block, most // 2)

    def cost(self, a: Ints, b: Ints) -> Floats:
        """The cost of taking word a[i] for word b[i]; inf if they are nothing alike."""
        differ = np.flatnonzero(a != b)
        keys, key = np.unique(pack_unordered(a[differ], b[differ]), return_inverse=True)
        x, y = unpack(keys)
        found = np.full(len(keys), np.inf, np.float32)
        hopeful = self.hopeful(x, y) & ~find(self._opposites, keys)[1]
        long = np.maximum(self.length[x], self.length[y]) > LONGEST_WEIGHED
        found[hopeful & ~long] = self._distances.between(x[hopeful & ~long], y[hopeful & ~long])
        found[hopeful & long] = np.maximum(self._edits(x[hopeful & long], y[hopeful & long]), FINE)
        cost = np.zeros(len(a), np.float32)
        cost[differ] = word_cost(found, (self.length[x] + self.length[y]) / 2)[key]
        return cost

    def hopeful(self, a: Ints, b: Ints) -> Bools:
        """False for pairs that take too many edits, however cheap each might be."""
        return self._edits(a, b) <= 2 + (self.length[a] + self.length[b] >= 14)

    def _edits(self, a: Ints, b: Ints) -> Ints:
        if not len(a):
            return a
        fine = self._fine_array
        edits: Ints = cpdist(fine[a].tolist(), fine[b].tolist(), scorer=OSA.distance, score_cutoff=3)
        return edits


def pair_budget(items: int) -> int:
    """How many pairs one pass of the prescreen may find, which keeps the time in step with the items."""
    return 300_000 + 2 * items
