"""Reading old spelling through the cost table, so that “warre”, “vvarre” and “war” are one word."""

import re
from collections.abc import Sequence

import numpy as np

from namefold.core.base.array_steps import numbered
from namefold.core.base.arrays import Ints
from namefold.core.matching.letters.costs import CostTable
from namefold.core.matching.letters.skeletons import SAME_LETTER, skeletons

DEAREST_SWAP = 0.1
# The shares of all words that must be unusual spellings of another, in their letters or in any way, for a
# text to count as old. Modern headlines reach half of each, and early titles four times as much.
_OLD_LETTERS, _OLD_SPELLINGS = 0.004, 0.015
# What the table lets names vary in but tells ordinary words apart: good from god, and ware from war.
_TELLING = re.compile("aa|ee|ii|oo|^[^aeiou]*[aeiou][^aeiouw]e$")


def plain_spellings(words: Sequence[str], costs: CostTable) -> list[str]:
    """A key for each word, which is the same for words that differ only by nearly free swaps."""
    lettered = skeletons(words, costs, SAME_LETTER)
    guarded = [_TELLING.sub(lambda found: f"{found[0][:-1]}\0{found[0][-1]}\0", word) for word in lettered]
    keys = skeletons(guarded, costs, DEAREST_SWAP)
    return [key if word.isalpha() else word for word, key in zip(words, keys, strict=True)]


def looks_old(words: Sequence[str], counts: Ints, costs: CostTable) -> bool:
    """Whether the same words are often written in several ways, as with u for v or a final e."""

    def unusual(keys: list[str]) -> int:
        usual = np.zeros(len(words), np.int64)
        np.maximum.at(usual, numbered(keys)[0], counts)
        return int(counts.sum() - usual.sum())

    total = int(counts.sum())
    return (
        unusual(skeletons(words, costs, SAME_LETTER)) > _OLD_LETTERS * total
        or unusual(plain_spellings(words, costs)) > _OLD_SPELLINGS * total
    )
