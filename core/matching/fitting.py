"""What the judge learns from one file, with no labels: how far each column tells who is who.

Rows that share a rare name are mostly one person's. A column is worth what they agree beyond chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.base.arrays import Floats

_USUAL_PAIRS = 6
"""What a kind of column usually shows counts as this many pairs, which decides in a small file."""
_CLEAR_GAIN, _TOO_FEW_TO_REJECT = 3, 20
"""With so many pairs to go by, a column is used only if it makes them e³ = 20 times as likely."""
_ROUNDS = 30


def mixture(ratios: Floats, weight: Floats, usual: Sequence[float]) -> Floats:
    """How often one person's rows agree at each level beyond chance (m), by expectation maximisation.

    `ratios` has a row a level and a column a pair: 1/u where the pair agrees so, and else 0. The likelihood
    ratio of a pair is then `1 - sum(m) + m @ ratios`, and for a column that tells nothing m is 0.
    """
    prior = np.array([1 - sum(usual), *usual])
    ratios, shares = np.vstack([np.ones(len(weight)), ratios]), prior
    for _ in range(_ROUNDS):
        explained = shares[:, None] * ratios
        pairs = (explained * (weight / explained.sum(axis=0))).sum(axis=1)
        shares = (pairs + _USUAL_PAIRS * prior) / (weight.sum() + _USUAL_PAIRS)
    return shares[1:]


@dataclass(frozen=True)
class Worth:
    """`m` has an entry a level. `gain` is the mean log-ratio of the `pairs` measured."""

    m: Floats
    gain: float
    pairs: float

    @property
    def steadiness(self) -> float:
        """How often one person's rows agree in it beyond chance."""
        return float(self.m.sum())

    @property
    def measured(self) -> bool:
        return self.pairs >= _USUAL_PAIRS

    @property
    def shown(self) -> bool:
        """Whether it does better than no column at all, as far as the file can say."""
        return self.gain * self.pairs >= _CLEAR_GAIN or self.pairs < _TOO_FEW_TO_REJECT


def worth_of(ratios: Floats, weight: Floats, usual: Sequence[float]) -> Floats:
    """The figures of a Worth, in order."""
    m = mixture(ratios, weight, usual)
    gain = weight @ np.log(1 - m.sum() + (m[:, None] * ratios).sum(axis=0))
    return np.array([*m, gain / max(weight.sum(), 1e-9), weight.sum()]).round(6)
