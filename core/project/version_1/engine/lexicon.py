"""A list of distinct words, and what it costs to take one for another."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.process import Matcher, cpdist

from namefold.core.base.array_steps import distinct, find, join, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.letters.costs import LONGEST_RUN, CostTable
from namefold.core.project.version_1.engine.distance import Distances, letter_codes
from namefold.core.project.version_1.engine.prescreen import hashes, pairs_one_edit_apart, pairs_sharing
from namefold.core.project.version_1.engine.skeletons import COARSE, FINE, skeletons

Texts = NDArray[np.object_]

LONGEST_WEIGHED = 40  # Longer words are measured in plain edits.
_LONG_WORD = 10
_MOST_COMPARED_IN_FULL = 10_000
_QUERIES_AT_ONCE = 1000
_OTHER_START = 0.25  # Slips are rarer in the first letter, and different names often differ only there.


def word_cost(distance: Floats, length: Floats) -> Floats:
    """An edit matters less in a longer word: one costs 1 in four letters, 0.6 in eight, and 0.5 from ten."""
    cost: Floats = distance * 6 / (np.minimum(length, _LONG_WORD) + 2)
    return cost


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
    def _first_sound(self) -> Ints:
        letters, start, _ = letter_codes(self.fine)
        return letters[start]

    @cached_property
    def _coarse(self) -> list[str]:
        return skeletons(self.words, self._costs, COARSE, drop=False)

    @cached_property
    def _barest(self) -> Ints:
        return hashes(skeletons(self.words, self._costs, COARSE))

    @cached_property
    def _fine_array(self) -> Texts:
        return np.array(self.fine, object)

    def near_pairs(self, item: Ints, word: Ints, block: Ints) -> Iterator[Ints]:
        """Packed pairs of items in the same block whose words may be alike, in a few overlapping lots."""
        most = pair_budget(len(item))
        yield pairs_one_edit_apart(self.fine, item, word, block, 2 * most)
        yield pairs_one_edit_apart(self._coarse, item, word, block, most)
        yield pairs_sharing(self._barest[word], item, block, most // 2)
        if len(self.words) <= _MOST_COMPARED_IN_FULL:
            order = np.argsort(word)
            a, b = self._two_edits_apart()
            pair, at = join(np.append(a, b), word[order])
            yield pairs_sharing(pair % max(len(a), 1), item[order[at]], block[order[at]], most)

    def _two_edits_apart(self) -> tuple[Ints, Ints]:
        """The near pairs that the index may miss. Affordable only for a short list of words."""
        eligible = np.flatnonzero((self.length > 3) & (self.length <= LONGEST_WEIGHED))
        matcher = Matcher(self._fine_array[eligible].tolist(), scorer=OSA.distance)
        keys = [np.empty(0, np.int64)]
        for start in range(0, len(eligible), _QUERIES_AT_ONCE):
            queries = eligible[start : start + _QUERIES_AT_ONCE]
            found = matcher.within(self._fine_array[queries].tolist(), score_cutoff=2)
            a, b = queries[found.query_indices], eligible[found.indices]
            keys.append(pack_unordered(a, b)[(a < b) & (found.scores == 2)])
        a, b = unpack(np.concatenate(keys))
        # With two edits between them, short words are alike only if the coarse skeleton undoes one.
        coarse = np.array(self._coarse, object)
        kept = _edits(coarse[a], coarse[b]) <= (self.length[a] + self.length[b]) // 7
        kept &= np.cumsum(kept) <= pair_budget(0)
        a, b = a[kept], b[kept]
        near = self.cost(a, b) <= 1.2
        return a[near], b[near]

    def cost(self, a: Ints, b: Ints) -> Floats:
        """The cost of taking word a[i] for word b[i]; inf if they are nothing alike."""
        differ = np.flatnonzero(a != b)
        keys, key = np.unique(pack_unordered(a[differ], b[differ]), return_inverse=True)
        x, y = unpack(keys)
        found = np.full(len(keys), np.inf, np.float32)
        hopeful = self.hopeful(x, y) & ~find(self._opposites, keys)[1]
        long = np.maximum(self.length[x], self.length[y]) > LONGEST_WEIGHED
        found[hopeful & ~long] = self._weigh(x[hopeful & ~long], y[hopeful & ~long])
        found[hopeful & long] = np.maximum(self._edits(x[hopeful & long], y[hopeful & long]), FINE)
        found += _OTHER_START * (self._first_sound[x] != self._first_sound[y])
        cost = np.zeros(len(a), np.float32)
        cost[differ] = word_cost(found, (self.length[x] + self.length[y]) / 2)[key]
        return cost

    def _weigh(self, a: Ints, b: Ints) -> Floats:
        """The weighted distance. A long shared start is passed over, but for what a rule could reach into."""
        skip = np.zeros_like(a)
        at = np.flatnonzero(np.minimum(self.length[a], self.length[b]) > _LONG_WORD)
        starts = ([self.words[word] for word in side[at].tolist()] for side in (a, b))
        skip[at] = np.maximum(cpdist(*starts, scorer=Prefix.similarity, dtype=np.int32) - LONGEST_RUN, 0)
        return self._distances.between(a, b, skip)

    def hopeful(self, a: Ints, b: Ints) -> Bools:
        """False for pairs that take too many edits, however cheap each might be."""
        few = self._edits(a, b) <= 2 + (self.length[a] + self.length[b] >= 14)
        return few | np.equal(self._barest[a], self._barest[b])

    def _edits(self, a: Ints, b: Ints) -> Ints:
        return _edits(self._fine_array[a], self._fine_array[b])


def _edits(a: Texts, b: Texts) -> Ints:
    """Plain edits between a[i] and b[i], counted as far as 4."""
    edits: Ints = cpdist(a.tolist(), b.tolist(), scorer=OSA.distance, score_cutoff=3, dtype=np.int32)
    return edits


def pair_budget(items: int) -> int:
    """How many pairs one pass of the prescreen may find, which keeps the time in step with the items."""
    return 300_000 + 2 * items
