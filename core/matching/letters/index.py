"""An index by hashes, which finds words that are alike without looking at every pair.

Items are filed under hashes, and two that share a hash make a pair. Filing a word under itself and under
itself with each letter deleted brings together any two words that are one edit apart.
"""

from collections.abc import Sequence

import numpy as np

from namefold.core.base.array_steps import distinct, pack, spread
from namefold.core.base.arrays import Ints
from namefold.core.matching.letters.distance import letter_codes

_LONGEST_WORD = 40
_BASE = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_BASE, n + 1, 2**64) for n in range(_LONGEST_WORD + 1)], np.uint64).view(np.int64)
_INVERSES = np.array([pow(_BASE, -n, 2**64) for n in range(_LONGEST_WORD + 1)], np.uint64).view(np.int64)
_MIXER = 0x2545F4914F6CDD1D
_WIDEST_WINDOW = 400


def hashes(words: Sequence[str]) -> Ints:
    """A hash of each word."""
    return Prefixes(words).whole


def mixed(keys: Ints) -> Ints:
    """Hashes of numbers, which may be added up to make the hash of a set."""
    spread_out = keys * _MIXER
    return (spread_out ^ spread_out >> 29) * _MIXER


class Prefixes:
    """Polynomial hashes that wrap at 64 bits, as running sums, so that deleting a letter is a subtraction."""

    def __init__(self, words: Sequence[str]) -> None:
        half = _LONGEST_WORD // 2
        if max(map(len, words), default=0) > _LONGEST_WORD:
            words = [word if len(word) <= _LONGEST_WORD else word[:half] + word[-half:] for word in words]
        letters, self.start, self.length = letter_codes(words)
        place = np.arange(len(letters) - 1) - np.repeat(self.start - 1, self.length + 1)
        self.sums = np.cumsum(letters[:-1] * _POWERS[place])
        self.whole = self.sums[self.start + self.length - 1] - self.sums[self.start - 1]

    def up_to(self, word: Ints, length: Ints | int) -> Ints:
        """The hash of each word's first letters."""
        return self.sums[self.start[word] + length - 1] - self.sums[self.start[word] - 1]

    def after(self, word: Ints, length: Ints) -> Ints:
        """The hash of what follows them."""
        ending: Ints = (self.whole[word] - self.up_to(word, length)) * _INVERSES[length]
        return ending

    def with_deletions(self, word: Ints) -> tuple[Ints, Ints]:
        """For each of these words, its hash and one for each deleted letter; and whose each one is."""
        start, length = self.start[word], self.length[word]
        owner, at = spread(start, length)
        before = self.sums[at - 1] - self.sums[start - 1][owner]
        after = self.sums[start + length - 1][owner] - self.sums[at]
        return np.append(self.whole[word], before + after * _INVERSES[1]), np.append(
            np.arange(len(word)), owner
        )


def pairs_one_edit_apart(words: Prefixes, item: Ints, word: Ints, block: Ints, most: int) -> Ints:
    """Pairs of items in the same block whose words are at most one edit apart, and some others."""
    keys, entry = words.with_deletions(word)
    return pairs_sharing(keys, item[entry], block[entry], most)


def pairs_sharing(key: Ints, item: Ints, block: Ints, most: int) -> Ints:
    """Packed pairs of items that share both a key and a block, the lower item first. Some may recur.

    Where a key is so crowded that there would be more than about `most` pairs, its items are paired only
    with those nearest in number. Items are numbered alphabetically, so those are the likeliest.
    """
    bits = int(item.max(initial=1)).bit_length()
    filed = distinct(mixed(key + block * _MIXER) >> bits << bits | item)
    key, item = filed >> bits, filed & (1 << bits) - 1
    at = np.flatnonzero(key[1:] == key[:-1])
    found = [np.empty(0, np.int64)]
    for gap in range(1, _WIDEST_WINDOW):
        found.append(pack(item[at], item[at + gap]))
        most -= len(at)
        at = at[at + gap + 1 < len(key)]
        at = at[key[at] == key[at + gap + 1]]
        if most <= 0 or not len(at):
            break
    return np.concatenate(found)
