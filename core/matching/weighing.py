"""From what each comparison says of a pair to the features that the judge's network reads.

Columns enter without their names, as sums over them, so that the network serves any table.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from namefold.core.base.arrays import Bools, Floats
from namefold.core.matching.comparisons.comparison import Comparison
from namefold.core.matching.fitting import Worth
from namefold.core.matching.sides import Pairs
from namefold.core.matching.spelling.model import NeuralNetwork
from namefold.resources import FOLDER

_TO_ONE_NAME, _TO_TWO_NAMES = 0.9, 0.4
"""On tables that were left out of its fit, the network departs from the names too readily by this much."""
_WITH_NOTHING_SHOWN, _LITTLE = 3, 0.4
"""It leans so much further where the columns have shown nothing, and a third of that for this much gain."""
_BY_A_STRAY = 0.05
"""Sides that share less of a name than this may share only a stray row or a short form."""
_TWO_CAREERS = 2
"""A son takes over his father's shop and partners. Few labelled tables show that, so the fit has too few."""
_OPPOSED = 3
"""What one very steady column says against a pair. It takes away two thirds of the leaning."""
_MOST_COLUMNS = 8
"""More columns than the fit has met are correlated, and count as this many."""
_IDENTIFYING = ("birth", "death", "identifier", "place", "person", "parent")
_STAYS = 0.3, 0.75
"""A column stays with a person not at all, and wholly, if their rows agree in it this often."""
_CLEAR = 3
"""A log-ratio beyond this says no more for there being many rows."""


@cache
def load_network() -> NeuralNetwork:
    return NeuralNetwork.of(json.loads((FOLDER / "judge.json").read_text(encoding="utf-8")))


@dataclass(frozen=True, eq=False)
class Said:
    """What one comparison says of some pairs. `log_ratio` is log(m/u), and 0 unless `both` have a value."""

    comparison: Comparison
    steadiness: float
    both: Bools
    log_ratio: Floats
    fewer: Floats
    more: Floats
    own: dict[str, Floats]

    @classmethod
    def of(cls, comparison: Comparison, worth: Worth, pairs: Pairs) -> "Said":
        tally, found = pairs.tally(comparison.values), np.zeros(len(pairs), np.float32)
        both, rows = tally.both(pairs.a, pairs.b), np.log(tally.rows.clip(1), dtype=np.float32)
        agreeing = (worth.m[:, None] * comparison.ratios(pairs.only(both))).sum(axis=0)
        found[both] = np.log(1 - worth.steadiness + agreeing)
        fewer, more = np.minimum(rows[pairs.a], rows[pairs.b]), np.maximum(rows[pairs.a], rows[pairs.b])
        return cls(comparison, worth.steadiness, both, found, fewer, more, comparison.features(pairs))


class Sums(dict[str, Floats]):
    """Features by name. One that no column gives is 0."""

    def __init__(self, count: int) -> None:
        self._nothing = np.zeros(count, np.float32)

    def __missing__(self, name: str) -> Floats:
        return self._nothing

    def add(self, amounts: dict[str, Floats]) -> None:
        self.update({name: self[name] + amount for name, amount in amounts.items()})

    def raise_to(self, amounts: dict[str, Floats]) -> None:
        self.update({name: np.maximum(self[name], amount) for name, amount in amounts.items()})


def log_odds(network: NeuralNetwork, features: Sums, leaning: tuple[float, float]) -> Floats:
    """`leaning` is added where the sides have one name, and where they have not.

    Names that no link joins get no more than Fellegi and Sunter's sum, over their parts and the two best
    columns that stay with a person. Colleagues share all the rest, so no amount of it makes two names one.
    """
    one_name = features["share of one name"] > _BY_A_STRAY
    # It makes up for what a table fails to show, and not for what it shows against a pair.
    unopposed = (1 - features["two careers"]) * np.exp(-features["against identity"] / _OPPOSED)
    found = network.log_odds(network.levels(features)) + np.where(
        one_name, leaning[0] * unopposed, leaning[1]
    )
    found -= _TWO_CAREERS * features["two careers"] * (features["life dates for"] < 1)
    most = features["odds by the parts"] + features["identifying"] * features["any likeness"]
    linked = one_name | (features["best link"] > 0)
    return np.where(linked, found, np.minimum(found, most + features["one identifier"]))


def leaning(worth: Iterable[Worth], shift: float) -> tuple[float, float]:
    """The log-odds by which the judge leans to the name model's answer, for one name and for two.

    `shift` is what the name model takes off in a file that has hardly any variants.
    """
    shown = sum(each.gain for each in worth if each.measured)
    return _TO_ONE_NAME + _WITH_NOTHING_SHOWN * float(np.exp(-shown / _LITTLE)), shift - _TO_TWO_NAMES


def summed(said: Sequence[Said], count: int) -> Sums:
    sums = Sums(count)
    for one in said:
        ratio, steady = (
            one.log_ratio * np.float32(min(1, _MOST_COLUMNS / len(said))),
            np.float32(one.steadiness),
        )
        gain, loss = ratio.clip(0), (-ratio).clip(0)
        sums.raise_to(one.own)
        if topic := one.comparison.topic:
            sums.add({f"{topic} for": gain, f"{topic} against": loss})
        else:
            sums.add({"steady columns for": gain * steady, "changing columns for": gain * (1 - steady)})
            sums.add({"columns against": loss, "texts for": gain * (one.comparison.kind == "text")})
        if one.comparison.kind == "year":
            continue
        if one.comparison.kind == "identifier":
            sums.add({"one identifier": gain})
        if one.comparison.kind in _IDENTIFYING:
            stays = np.interp(steady, _STAYS, (0, 1))
            sums.raise_to({"next best to identify": np.minimum(gain * stays, sums["best to identify"])})
            sums.raise_to({"best to identify": gain * stays})
            sums.add({"against identity": loss * stays})
        sums.raise_to({"second most for": np.minimum(gain, sums["most for"])})
        sums.raise_to({"most for": gain, "most against": loss})
        sums.add(
            {
                "for, by fewer rows": gain.clip(max=_CLEAR) * one.fewer,
                "against, by fewer rows": loss * one.fewer,
                "against, by more rows": loss * one.more,
                "compared": one.both * steady,
                "agreeing": gain.clip(max=1) * steady,
            }
        )
    sums["identifying"] = sums["best to identify"] + sums["next best to identify"] - sums["against identity"]
    sums["share agreeing"] = (sums["agreeing"] + 0.1) / (sums["compared"] + 0.3)
    sums["root of most for"] = np.sqrt(sums["most for"])
    return sums
