"""What a file's own names show of its language, with no table: which endings and which words come and go."""

from collections.abc import Sequence

import numpy as np

from namefold.core.base.array_steps import among, distinct, find, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.letters.index import Prefixes, mixed, pairs_sharing
from namefold.core.matching.spelling.tuning import LONGEST_ENDING, SHORTEST_STEM, UNSEEN_HOLDERS, UNSEEN_WORDS


class Endings:
    """How usual it is among these words for two of them to differ in just the endings that two others do."""

    def __init__(self, words: Sequence[str], fit: Fit) -> None:
        self._prefixes = prefixes = Prefixes(words)
        # Only every so many words vote in a large file, chosen by how they start.
        voters = np.flatnonzero(prefixes.length > SHORTEST_STEM)
        starts = prefixes.up_to(voters, SHORTEST_STEM)
        voters = voters[(mixed(starts) >> 20) % (len(voters) // 15_000 + 1) == 0]
        word = np.repeat(voters, LONGEST_ENDING + 1)
        stem = prefixes.length[word] - np.tile(np.arange(LONGEST_ENDING + 1), len(voters))
        word, stem = word[stem > SHORTEST_STEM], stem[stem > SHORTEST_STEM]
        pairs = pairs_sharing(prefixes.up_to(word, stem), word, word * 0, 20 * len(word) + 1000)
        x, y = unpack(distinct(pairs))
        keys, count = np.unique(self._key(x, y), return_counts=True)
        usual = np.log1p(1000 * (count - 1) / (len(voters) + UNSEEN_WORDS)) * (count > 2) * (keys != 0)
        self._keys = fit.table("endings", keys[usual > 0])
        self._usual = fit.table("usual endings", np.append(usual[usual > 0], [0]).astype(np.float32))

    def usual(self, x: Ints, y: Ints) -> Floats:
        """From 0, if they differ in more or no other words differ so, to about 5."""
        at, seen = find(self._keys, self._key(x, y))
        return self._usual[np.where(seen, at, -1)]

    def _key(self, x: Ints, y: Ints) -> Ints:
        prefixes = self._prefixes
        stem = np.maximum(np.maximum(prefixes.length[x], prefixes.length[y]) - LONGEST_ENDING, SHORTEST_STEM)
        found, at = np.zeros(len(x), np.int64), np.arange(len(x))
        for _ in range(LONGEST_ENDING + 1):
            at = at[stem[at] <= np.minimum(prefixes.length[x[at]], prefixes.length[y[at]])]
            at = at[prefixes.up_to(x[at], stem[at]) == prefixes.up_to(y[at], stem[at])]
            found[at] = mixed(prefixes.after(x[at], stem[at]) + 1) + mixed(
                prefixes.after(y[at], stem[at]) + 1
            )
            stem[at] += 1
        return found


def spare_words(form: Ints, word: Ints, word_count: int) -> Floats:
    """For each word, the share of the forms with it that are also in the file without it.

    The arguments have one entry for each word of each form. A word's first such form does not count, or
    every pair that differs by a word would vouch for itself.
    """
    whole = np.zeros(form.max(initial=0) + 1, np.int64)
    np.add.at(whole, form, mixed(word + 1))
    without = among(whole[form] - mixed(word + 1), whole[form])
    spared, holders = (np.bincount(among, minlength=word_count) for among in (word[without], word))
    share: Floats = (np.maximum(spared - 1, 0) / (holders + UNSEEN_HOLDERS)).astype(np.float32)
    return share
