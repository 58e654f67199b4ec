"""Reading old spelling through the cost table, so that “warre”, “vvarre” and “war” are one word."""

import re
from collections.abc import Sequence

import numpy as np

from namefold.core.base.array_steps import numbered
from namefold.core.base.arrays import Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.skeletons import SAME_LETTER, skeletons

DEAREST_SWAP = 0.1
LEAST_SHARE = 0.004
"""Of all words, those written with another letter than usual, for a text to count as old."""
# What the table lets names vary in but tells ordinary words apart: good from god, and ware from war.
_TELLING = re.compile("aa|ee|ii|oo|^[^aeiou]*[aeiouy][^aeiouwy]e$")


def plain_spellings(words: Sequence[str], costs: CostTable) -> list[str]:
    """A key for each word, which is the same for words that differ only by nearly free swaps."""
    guarded = [_TELLING.sub(lambda found: f"{found[0][:-1]}\0{found[0][-1]}\0", word) for word in words]
    keys = skeletons(guarded, costs, DEAREST_SWAP)
    return [key if word.isalpha() else word for word, key in zip(words, keys, strict=True)]


def looks_old(words: Sequence[str], counts: Ints, costs: CostTable) -> bool:
    """Whether the same words are often written with letters that were once one, as u and v were."""
    alike, _ = numbered(skeletons(words, costs, SAME_LETTER))
    usual = np.zeros(len(words), np.int64)
    np.maximum.at(usual, alike, counts)
    return bool(counts.sum() - usual.sum() > LEAST_SHARE * counts.sum())
