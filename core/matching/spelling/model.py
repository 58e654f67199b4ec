"""The fitted model, which turns features into chances. Its weights are in resources/model.json."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.resources import FOLDER

STEPS, WEIGHT_UNIT = 255, 64
"""Features are cut into whole steps and weights are whole, so sums are exact on any number of cores."""
_BLOCK = 96  # For products this small BLAS starts no threads, which would fight with ours.

Features = Mapping[str, Floats | Bools | Ints]
Levels = NDArray[np.uint8]


@dataclass(frozen=True)
class Topic:
    """Features that are explained together. The fields are described in resources/features.toml."""

    speaks_for: str
    speaks_against: str
    signs: dict[str, int]


@dataclass(frozen=True, eq=False)
class NeuralNetwork:
    """Log-odds as a weighted sum of features, plus and minus some hinges: such sums, cut off below at 0.

    Row 0 of `weights` and `bias` is the plain sum. Of the other rows, the first half are added.
    Each feature is held within `low` to `high`. `typical` is a doubtful pair's, to explain others against.
    """

    features: tuple[str, ...]
    low: Floats
    high: Floats
    typical: Floats
    weights: Floats
    bias: Floats

    def levels(self, features: Features, first: int = 0) -> Levels:
        """The features from the `first` on, as whole steps: a row a feature."""
        names = self.features[first:]
        found = np.empty((len(names), len(features[names[0]])), np.uint8)
        scale = (STEPS / (self.high - self.low)).astype(np.float32)
        for row, name, low, step in zip(found, names, self.low[first:], scale[first:], strict=True):
            values = features[name].astype(np.float32)
            values *= step
            values += np.float32(0.5 - low * step)
            row[:] = values.clip(0, STEPS, out=values)
        return found

    def log_odds(self, levels: Levels) -> Floats:
        count = levels.shape[1]
        found = np.empty(count + _BLOCK, np.float32)
        for start in range(0, count, 16 * _BLOCK):
            some = levels[:, start : start + 16 * _BLOCK]
            padded = np.zeros((len(levels), -(-some.shape[1] // _BLOCK) * _BLOCK), np.float32)
            padded[:, : some.shape[1]] = some
            sums = self._sums(padded.reshape(len(levels), -1, _BLOCK).swapaxes(0, 1))
            np.maximum(sums[:, 1:], 0, out=sums[:, 1:])
            found[start : start + padded.shape[1]] = (self._signs @ sums).ravel()
        return found[:count] / (STEPS * WEIGHT_UNIT)

    def slopes(self, levels: Levels, typical: Floats) -> Floats:
        """The log-odds for each step from the typical levels. They account for the whole difference."""
        sums, before = self._sums(levels), self._sums(typical[:, None])
        change = sums - before
        passed = np.maximum(sums, 0) - np.maximum(before, 0)
        share = np.divide(passed, change, out=(sums > 0).astype(np.float32), where=change != 0)
        share[0] = 1
        slopes: Floats = self.weights.T @ (share * self._signs[:, None]) / (STEPS * WEIGHT_UNIT)
        return slopes

    def _sums(self, levels: Levels | Floats) -> Floats:
        sums: Floats = self.weights @ levels.astype(np.float32, copy=False)
        sums += self.bias[:, None]
        return sums

    @property
    def _signs(self) -> Floats:
        return np.where(np.arange(len(self.bias)) <= len(self.bias) // 2, 1, -1).astype(np.float32)

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "NeuralNetwork":
        rows = stored["features"]
        low, high, typical = np.array([row[:3] for row in rows.values()], np.float32).T
        weights = np.array([row[3] for row in rows.values()], np.float32).T.copy()
        return cls(tuple(rows), low, high, typical, weights, np.array(stored["bias"], np.float32))


@dataclass(frozen=True, eq=False)
class Model:
    """`pair` judges two forms by themselves, and `link` again among their neighbours.

    The features of `link` start with those of `pair`. `member` judges a spelling in its group.
    """

    pair: NeuralNetwork
    link: NeuralNetwork
    member: NeuralNetwork


@cache
def load_model() -> Model:
    stored = json.loads((FOLDER / "model.json").read_text(encoding="utf-8"))
    return Model(**{name: NeuralNetwork.of(network) for name, network in stored.items()})


@cache
def load_topics() -> dict[str, Topic]:
    topics = tomllib.loads((FOLDER / "features.toml").read_text(encoding="utf-8"))
    signs = {"raises": 1, "lowers": -1, "either": 0}
    return {
        name: Topic(
            topic["for"],
            topic["against"],
            {feature: sign for key, sign in signs.items() for feature in topic.get(key, ())},
        )
        for name, topic in topics.items()
    }


def chance_of(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return chance


def log_odds_of(chance: Floats) -> Floats:
    held = np.clip(chance, 1e-4, 1 - 1e-4)
    return np.log(held / (1 - held))
