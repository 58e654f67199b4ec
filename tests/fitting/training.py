"""Fitting one network to weighted examples, by Adam, with each feature held to its sign."""

from dataclasses import replace

import numpy as np

from namefold.core.matching.spelling.model import STEPS, WEIGHT_UNIT, NeuralNetwork, chance_of

_BATCH = 512


def ranges(tables):
    """The least and the greatest value of each feature over some tables of features, outliers apart."""
    found = {}
    for name in tables[0]:
        columns = [np.asarray(table[name], np.float32) for table in tables if len(table[name])]
        values = np.concatenate([column[:: len(column) // 5000 + 1] for column in columns])
        values = values[values != 0]
        low, high = np.quantile(values, [0.002, 0.995]) if len(values) else (0, 1)
        found[name] = round(min(float(low), 0), 3), round(max(float(high), 0.01), 3)
    return found


def unfitted(ranges):
    """A network that can only cut features into levels."""
    low, high = np.array(list(ranges.values()), np.float32).T
    return NeuralNetwork(tuple(ranges), low, high, low * 0, np.zeros((1, len(low)), np.float32), np.zeros(1))


def fit(blank, signs, levels, target, weight, *, tries=1, **options):
    """The mean of several fits, which is steadier than any one. Their hinges stand side by side."""
    fits = [_fit_once(blank, signs, levels, target, weight, seed=seed, **options) for seed in range(tries)]
    half = options["hinges"] // 2

    def mean(parts):
        added, taken = (
            [part[rows] for part in parts] for rows in (slice(1, half + 1), slice(half + 1, None))
        )
        return np.rint(np.concatenate([sum(parts)[:1], *added, *taken]) / tries).astype(np.float32)

    return replace(
        fits[0], weights=mean([one.weights for one in fits]), bias=mean([one.bias for one in fits])
    )


def _fit_once(blank, signs, levels, target, weight, *, hinges, steps, decay, seed):
    """`levels` has a row a feature and a column an example; `target` is from 0 to 1."""
    rng = np.random.default_rng(seed)
    sign = np.array([signs[name] for name in blank.features], np.float32)
    out = np.where(np.arange(hinges + 1) <= hinges // 2, 1, -1).astype(np.float32)
    allowed = sign[:, None] * out
    drawn = np.searchsorted(np.cumsum(weight), rng.random((steps, _BATCH)) * weight.sum() * (1 - 1e-9))
    rows = np.ascontiguousarray(levels.T)
    sample = rows[drawn[:100].ravel()].astype(np.float32)
    mean, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.15 * STEPS)

    weights = rng.normal(0, 0.05, (len(sign) + 1, hinges + 1)).astype(np.float32)
    weights[:-1] = np.where(allowed, abs(weights[:-1]) * allowed, weights[:-1])
    # Hinges cost more than the plain sum, so they are used only where it will not do.
    shrink = np.full_like(weights, decay)
    shrink[:, 0], shrink[-1] = decay / 4, 0
    speed, square = np.zeros_like(weights), np.zeros_like(weights)
    x = np.ones((_BATCH, len(weights)), np.float32)
    for step, batch in enumerate(drawn, 1):
        x[:, :-1] = (rows[batch] - mean) / spread
        sums = x @ weights
        gate = (sums > 0) * out
        gate[:, 0] = 1
        error = (chance_of((sums * gate).sum(axis=1)) - target[batch]).astype(np.float32) / _BATCH
        gradient = x.T @ (gate * error[:, None]) + shrink * weights
        speed += 0.1 * (gradient - speed)
        square += 0.01 * (gradient**2 - square)
        weights -= 0.02 * min(step / 50, 1 - step / steps) * speed / (np.sqrt(square) + 1e-6)
        weights[:-1] *= weights[:-1] * allowed >= 0

    whole = np.rint(weights[:-1].T / spread * STEPS * WEIGHT_UNIT).astype(np.float32)
    bias = np.rint(weights[-1] * STEPS * WEIGHT_UNIT - whole @ mean).astype(np.float32)
    network = NeuralNetwork(blank.features, blank.low, blank.high, mean, whole, bias)
    chance = chance_of(network.log_odds(sample.T))
    typical = np.rint(np.average(sample, axis=0, weights=(chance * (1 - chance)) ** 2)).astype(np.float32)
    return NeuralNetwork(blank.features, blank.low, blank.high, typical, whole, bias)
