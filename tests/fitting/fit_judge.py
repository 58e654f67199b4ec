"""Fit resources/judge.json. Usage: python tests/fitting/fit_judge.py SHARED_FOLDER [--left-out]

The judge is fitted on the pairs that its own grouping meets, so grouping and fitting take turns.
With --left-out each table is also scored by a judge fitted without it or its copies.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from invented_parishes import invented_parishes
from invented_tables import invented_tables
from labelled_tables import TARGETS, altered, imprint_table, shared_table
from scipy import sparse
from threadpoolctl import threadpool_limits
from training import fit, ranges, unfitted

from namefold.core.base.array_steps import spread
from namefold.core.matching.grouping import suggest_groups
from namefold.core.matching.judge import Judge
from namefold.core.matching.settings import Settings
from namefold.core.matching.short_forms import place_mentions
from namefold.core.matching.spelling.links import find_links
from namefold.core.matching.weighing import load_network
from namefold.core.names.parsing import parse_names
from namefold.resources import FOLDER

RAISES = """odds by the parts; identifying; any likeness; one identifier; best to identify;
next best to identify;
link odds; best link; link; share of one form; a form shared; share of one name; a name shared;
surname shared; forename shared; words shared; surnames sound alike; forenames fit; middle names agree;
years for; life dates for; partners for; steady columns for; changing columns for; texts for;
second most for; most for; root of most for; agreeing; share agreeing; for, by fewer rows"""
LOWERS = """nearest parts; against identity;
surnames unlike; forenames unlike; other initials; two known forenames; middle names differ;
years against; life dates against; partners against; columns against; most against; against, by fewer rows;
against, by more rows; nearest years; years between; years between many rows; two careers; life dates apart;
another day; digits that differ; fewest namesakes; most namesakes; namesakes in one census;
namesakes in both censuses"""
SIGNS = {
    " ".join(name.split()): sign for sign, names in ((1, RAISES), (-1, LOWERS)) for name in names.split(";")
}
SAY = {"real": 3.5, "altered": 0.3, "invented": 0.3, "small": 0.08}
"""A table's say in the fit."""
NETWORK = {"hinges": 32, "steps": 6000, "decay": 1e-4, "tries": 2}
STRICTNESS, TURNS, ROWS_SAMPLED = 45, 2, 8000


@dataclass
class Examples:
    features: dict
    target: np.ndarray
    weight: np.ndarray


class Watched(Judge):
    """Keeps a sample of the pairs that it weighs, with the share of their rows' pairs that have one label."""

    label, seen = None, None

    def weigh(self, sides, a, b, hopeless=-20):
        verdicts = super().weigh(sides, a, b, hopeless)
        if self.seen is not None and len(a):
            self.seen += self.sampled(sides, a, b, verdicts.log_odds)
        return verdicts

    def sampled(self, sides, a, b, score):
        cases, known = self.cases, self.label > 0
        of_case = sparse.csr_array(
            (1 / cases.rows[cases.of_mention[known]], (cases.of_mention[known], self.label[known])),
            shape=(len(cases), self.label.max() + 1),
        )
        side, at = spread(sides.start, sides.size)
        held = (
            sparse.csr_array((sides.times[at], (side, sides.case[at])), shape=(len(sides), len(cases)))
            @ of_case
        )
        rows, top = held.sum(axis=1), np.full(len(sides), -99, np.float32)
        np.maximum.at(top, np.r_[a, b], np.r_[score, score])
        person = np.bincount(side, self.term.of_a_person[cases.form[sides.case[at]]], len(sides)) > 0
        # What matters is a join that moves many rows, and that is about to be made.
        weight = np.minimum(rows[a], rows[b]) ** 0.8 * (score > -20) * person[a] * person[b]
        weight *= np.select(
            [score >= np.maximum(top[a], top[b]), score >= np.minimum(top[a], top[b])], [2, 1], 0.25
        )
        drawn = np.maximum(4 * weight / (1 + np.cosh(score / 2)), 0.02) * min(1, ROWS_SAMPLED / known.sum())
        kept = np.random.default_rng(len(a)).random(len(a)) < drawn * (weight > 0)
        a, b, weight = a[kept], b[kept], weight[kept] / drawn[kept].clip(max=1)
        if not len(a):
            return []
        lots = self.in_lots(self.features, sides, a, b)
        features = {name: np.concatenate([lot[name] for lot in lots]).astype(np.float16) for name in lots[0]}
        return [Examples(features, held[a].multiply(held[b]).sum(axis=1) / (rows[a] * rows[b]), weight)]


class Prepared:
    """A table with its links, and its scores by names and years alone."""

    def __init__(self, table):
        settings, mentions = Settings.for_preset(table.preset), table.mentions
        links = find_links(parse_names(mentions, settings.parsing), settings.costs)
        self.table, self.alone = table, table.score(place_mentions(mentions, links, STRICTNESS).group)
        self.judge = Watched(mentions, table.evidence, links)
        self.judge.label = table.label
        made = "altered" if table.origin else "invented" if len(set(table.labels)) > 40 else "small"
        self.kind = made if "altered" in table.name or not table.origin else "real"

    def grouped(self, network, seen=None):
        self.judge.network, self.judge.seen = network, seen
        return suggest_groups(self.judge, STRICTNESS)

    def examples(self, network):
        seen = []
        self.score = self.table.score(self.grouped(network, seen if self.judge.weighs else None).group)
        if not seen:
            return None
        features = {name: np.concatenate([one.features[name] for one in seen]) for name in seen[0].features}
        weight = np.concatenate([one.weight for one in seen])
        return Examples(features, np.concatenate([one.target for one in seen]), weight / weight.sum())


def tables(shared):
    real = [*(shared_table(shared, name) for name in TARGETS), imprint_table(shared)]
    sources = [*real, *(shared_table(shared, name) for name in ("inventors", "fihrist"))]
    copies = [altered(table, seed) for table in sources for seed in range(5)]
    return [*real, *copies, *invented_tables(shared, 126, 252), *invented_parishes(shared, 28)]


def fit_network(lots, without=None, say=SAY, dropped=(), **options):
    """`lots` holds (table, examples)."""
    lots = [(one, found) for one, found in lots if found and (one.table.origin or "") != without]
    names = [
        name
        for name in dict.fromkeys(name for _, found in lots for name in found.features)
        if name not in dropped
    ]
    filled = [{name: found.features.get(name, 0 * found.target) for name in names} for _, found in lots]
    blank = unfitted(ranges(filled))
    levels, target = (
        np.hstack([blank.levels(each) for each in filled]),
        np.concatenate([f.target for _, f in lots]),
    )
    weight = np.concatenate([found.weight * say[one.kind] for one, found in lots])
    return fit(blank, dict.fromkeys(names, 0) | SIGNS, levels, target, weight, **NETWORK | options)


def stored(network):
    """JSON, with a line a feature: its lowest and highest value, its typical level, and its weights."""
    columns = (
        network.low.tolist(),
        network.high.tolist(),
        network.typical.tolist(),
        network.weights.T.astype(int),
    )
    lines = ",\n".join(
        f"  {json.dumps(feature)}: {[round(low, 3), round(high, 3), int(typical), weights.tolist()]}"
        for feature, low, high, typical, weights in zip(network.features, *columns, strict=True)
    )
    return f'{{"bias": {network.bias.astype(int).tolist()}, "features": {{\n{lines}\n}}}}\n'


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--left-out", action="store_true")
    args = parser.parse_args()
    every, lots, network = [Prepared(table) for table in tables(args.shared)], [], load_network()
    for _ in range(TURNS):
        lots += [(one, one.examples(network)) for one in every]
        network = fit_network(lots)
    (FOLDER / "judge.json").write_text(stored(network), encoding="utf-8")
    print("| Table | Names alone | Shipped | Left out | Target |\n|---|---|---|---|---|")
    for one in every[: len(TARGETS)]:
        name = one.table.name
        networks = [network, fit_network(lots, name)] if args.left_out else [network]
        scores = [one.alone, *(one.table.score(one.grouped(each).group) for each in networks)]
        cells = " | ".join(f"{by_row:.3f} ({by_spelling:.3f})" for by_spelling, by_row in scores)
        print(f"| {name} | {cells} | {TARGETS[name]} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):  # Sums of fractions depend on how they are shared among threads.
        main()
