"""Signatures: sets of hashes as 128 bits, whose overlap is counted in a few machine steps."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from namefold.core.base.array_steps import run_starts
from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.letters.distance import letter_codes

Bits = NDArray[np.uint64]
_SINGLE_BITS = np.kron(np.eye(2, dtype=np.uint64), np.uint64(1) << np.arange(64, dtype=np.uint64))


class Signatures:
    """One signature an item: a column of the two rows of `bits`."""

    def __init__(self, bits: Bits) -> None:
        self.bits = bits
        self._size = np.maximum(np.bitwise_count(bits).sum(axis=0), 1).astype(np.float32)

    @classmethod
    def of_texts(cls, texts: Sequence[str]) -> "Signatures":
        """A bit for each two neighbouring letters, or a letter and an end."""
        letters, start, _ = letter_codes(texts)
        bits = bit_for(letters[1:] + letters[:-1] * 1021)
        return cls(np.bitwise_or.reduceat(bits, start - 1, axis=1))

    @classmethod
    def gathered(cls, bits: Bits, item: Ints, count: int) -> "Signatures":
        """The union of the columns of each item. `item` is sorted."""
        found, starts = np.zeros((2, count), np.uint64), run_starts(item)
        found[:, item[starts]] = np.bitwise_or.reduceat(bits, starts, axis=1)
        return cls(found)

    def overlap(self, a: Ints, b: Ints, lenience: float = 0.5) -> Floats:
        """The shared bits, as a share of the larger signature or, at a `lenience` of 1, of the smaller."""
        low, high = self.bits
        shared = np.bitwise_count(low[a] & low[b]) + np.bitwise_count(high[a] & high[b])
        x, y = self._size[a], self._size[b]
        found: Floats = shared / (lenience * np.minimum(x, y) + (1 - lenience) * np.maximum(x, y))
        return found


def bit_for(codes: Ints) -> Bits:
    """A column for each code, with one bit set."""
    bit = codes.astype(np.uint32) * np.uint32(0x9E3779B1) >> np.uint32(25)
    return _SINGLE_BITS.take(bit, axis=1)
