"""What the file shows of how many people share a name, and which rows are likeliest to be one person's."""

from collections.abc import Mapping

import numpy as np

from namefold.core.base.array_steps import distinct, pack, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.candidates.neighbours import neighbours
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.comparison import Comparison
from namefold.core.matching.comparisons.name_parts import NameParts
from namefold.core.matching.fitting import Worth
from namefold.core.matching.sides import Pairs

_MOST_PAIRS = 20_000
"""More pairs than this hardly change what a column is found to be worth."""
_ENOUGH_CASES = 6
"""A name's rows say no more of its cohesion for being more than this."""
_SLIGHT = 0.3
"""Added to what is seen and to what is expected, so that a name with few rows counts as usual."""


def in_one_census(cases: Cases) -> Floats:
    """For each name, the most rows that it has in one census: so many people at least bear it."""
    most = np.ones(cases.name.max(initial=0) + 1)
    keys, rows = np.unique(pack(cases.name, cases.census)[cases.census >= 0], return_counts=True)
    np.maximum.at(most, unpack(keys)[0], rows)
    return most


def probably_one(cases: Cases, parts: NameParts) -> tuple[Ints, Ints, Floats]:
    """Pairs of cases with one name, chosen for nothing else, and how far each is to be trusted."""
    order = np.argsort(cases.token, kind="stable")
    order = order[parts.term.profiles.linkable[cases.form[order]]]
    a, b = unpack(distinct(neighbours(order, cases.name[order] + 1, 2, cases.census)))
    a, b = (side[cases.record[a] != cases.record[b]] for side in (a, b))
    name, x, y = cases.name[a], cases.form[a], cases.form[b]
    # A name with many rows counts for little more than one with two, and one that is common here for less.
    weight = np.bincount(name)[name] ** -0.75 / in_one_census(cases)[name] ** 2
    rarity = 1 / (1 + 3 * np.maximum(parts.namesakes[x], parts.namesakes[y]))
    weight *= np.where(x == y, 1, 0.5) * rarity / (np.quantile(rarity, 0.9) if len(a) else 1)
    kept = np.argsort(cases.token[a] ^ cases.token[b] >> 1, kind="stable")[:_MOST_PAIRS]
    return a[kept], b[kept], weight[kept]


class Namesakes:
    def __init__(self, cases: Cases, parts: NameParts, worth: Mapping[Comparison, Worth], fit: Fit) -> None:
        self._names, self._listed = parts.names, np.log(np.r_[1, in_one_census(cases)])
        columns = {each: found.steadiness for each, found in worth.items() if each.kind != "year"}
        self._cohesion = np.r_[0, _cohesion(cases, columns, fit)]
        rows, steadiest = parts.name_rows[1:], [*sorted(columns.values(), reverse=True), 0, 0]
        together = (np.bincount(cases.record)[cases.record] > 1) & parts.term.profiles.linkable[cases.form]
        measures = {
            "rows a name": np.log(rows.clip(1)).mean(),
            "names met once": np.count_nonzero(rows == 1) / rows.sum(),
            "forms a name": np.log(parts.name_forms[1:][rows > 1]).sum() / max((rows > 1).sum(), 1),
            "repeated in a record": (
                1 - (len(distinct(pack(cases.record, cases.name)[together])) + 10) / (together.sum() + 10)
            ),
        }
        self._of_the_file = {
            name: fit.figure(f"judge: {name}", round(float(measure), 6)) for name, measure in measures.items()
        } | {
            "steadiest column": steadiest[0],
            "second steadiest": steadiest[1],
            "a census": float(cases.census.max() >= 0),
        }

    def features(self, pairs: Pairs) -> dict[str, Floats]:
        name = pairs.tally(self._names).lead
        x, y = name[pairs.a], name[pairs.b]
        return {name: np.full(len(pairs), figure) for name, figure in self._of_the_file.items()} | {
            "least cohesion": np.minimum(self._cohesion[x], self._cohesion[y]),
            "namesakes in one census": np.maximum(self._listed[x], self._listed[y]),
            "namesakes in both censuses": np.minimum(self._listed[x], self._listed[y]),
        }


def _cohesion(cases: Cases, steadiness: Mapping[Comparison, float], fit: Fit) -> Floats:
    """For each name, the log of how often its rows agree over how often a name's rows usually do."""
    count = cases.name.max(initial=0) + 1
    seen, expected = np.full((2, count), _SLIGHT)
    for each, steady in steadiness.items():
        at, value, _ = each.values.held(np.arange(len(cases)))
        keys, times = np.unique(pack(cases.name[at], value), return_counts=True)
        held, filled = (np.bincount(cases.name[some], minlength=count) for some in (at, distinct(at)))
        agreeing = np.bincount(unpack(keys)[0], times * (times - 1.0), count) / (held * (filled - 1)).clip(1)
        say = (filled > 1) / np.sqrt(filled.clip(1))
        usual = fit.figure(
            f"judge: cohesion of {each.key}", round((say @ agreeing + 0.1) / (say.sum() + 1), 6)
        )
        say = steady * (filled - 1).clip(0, _ENOUGH_CASES)
        seen += say * agreeing
        expected += say * usual
    cohesion: Floats = np.log(seen / expected)
    return cohesion
