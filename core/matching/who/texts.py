"""Comparing many pairs of short texts at once."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from rapidfuzz.process import cpdist

from namefold.core.base.array_steps import pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints

_LONGEST = 80


class Texts:
    """Texts by number. The first is the blank."""

    def __init__(self, texts: Sequence[str]) -> None:
        short = [text[:_LONGEST] for text in texts]
        self.texts = np.array(short, object)
        self.length = np.fromiter(map(len, short), np.int16, len(short))
        codes = np.frombuffer("".join(text + " " for text in short).encode("utf-32-le", "replace"), np.uint32)
        starts = np.cumsum(self.length + 1) - self.length - 1
        self.initial = codes[starts].astype(np.int32)
        self._letters = np.bitwise_or.reduceat(np.uint64(1) << codes % 61, starts)

    def letters_apart(self, a: Ints, b: Ints, most: int) -> Bools:
        """Whether at most so many letters occur in only one of the two: a quick test before a slow one."""
        return np.less_equal(np.bitwise_count(self._letters[a] ^ self._letters[b]), most)

    def scores(self, a: Ints, b: Ints, *scorers: Callable[..., Any]) -> list[Floats]:
        """What each of rapidfuzz's scorers makes of each pair."""
        if not len(a):
            return [np.zeros(0) for _ in scorers]
        keys, pair = np.unique(pack(np.minimum(a, b), np.maximum(a, b)), return_inverse=True)
        these, those = (self.texts[side].tolist() for side in unpack(keys))
        return [cpdist(these, those, scorer=scorer, dtype=np.float32)[pair] for scorer in scorers]
