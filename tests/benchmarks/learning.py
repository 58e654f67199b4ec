"""What learning the swaps gains. Usage: python tests/benchmarks/learning.py SHARED_FOLDER

The places of tudor_places are dealt into halves by label. One half stands for the user's decisions: each
label is an accepted group, and spellings that the plain table wrongly grouped are rejected pairs. Every
proposal is taken. The other half is then grouped alone, at the suggested strictness, before and after.
"""

import csv
import random
import runpy
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from namefold.core.matching.letters.costs import built_in_costs
from namefold.core.matching.letters.learning import propose_swaps
from namefold.core.matching.letters.swaps import with_entry
from namefold.core.matching.settings import Settings
from namefold.core.matching.short_forms import place_mentions
from namefold.core.matching.spelling.links import find_links
from namefold.core.matching.strictness import suggest_strictness
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names

PLAIN = Settings("places", built_in_costs("plain"))
SEEDS = range(5)


def grouped(rows, settings):
    """(value, label, group) for each row."""
    mentions = Mentions.of([value for value, _ in rows])
    links = find_links(parse_names(mentions, settings.parsing), settings.costs)
    groups = place_mentions(mentions, links, suggest_strictness(links).chosen).group
    return [(*row, group) for row, group in zip(rows, groups.tolist(), strict=True)]


def learned_from(rows):
    labels, groups = defaultdict(set), defaultdict(dict)
    for value, label, group in grouped(rows, PLAIN):
        labels[label].add(value)
        groups[group].setdefault(label, value)
    different = [pair for one_a_label in groups.values() for pair in combinations(one_a_label.values(), 2)]
    proposals = propose_swaps([sorted(values) for values in labels.values()], different, PLAIN)
    costs = PLAIN.costs
    for proposal in proposals:
        costs = with_entry(costs, proposal.swap, proposal.cost)
    return replace(PLAIN, costs=costs), len(proposals)


def main(shared):
    score = runpy.run_path(str(shared / "tools" / "score.py"))["score"]
    with (shared / "data" / "names" / "tudor_places.csv").open(encoding="utf-8", newline="") as file:
        rows = [(row["value"], row["label"]) for row in csv.DictReader(file) if row["label"]]
    labels = sorted({label for _, label in rows})
    print("| Split | Swaps learned | F1 before | F1 after | Precision before, after | Recall before, after |")
    print("|---|---|---|---|---|---|")
    gains = []
    for seed in SEEDS:
        taught = set(random.Random(seed).sample(labels, len(labels) // 2))
        settings, count = learned_from([row for row in rows if row[1] in taught])
        unseen = [row for row in rows if row[1] not in taught]
        before, after = (score(grouped(unseen, each))[0] for each in (PLAIN, settings))
        gains.append(after.f1 - before.f1)
        print(
            f"| {seed} | {count} | {before.f1:.3f} | {after.f1:.3f} | "
            f"{before.precision:.3f}, {after.precision:.3f} | {before.recall:.3f}, {after.recall:.3f} |"
        )
    print(f"\nMean gain in F1: {sum(gains) / len(gains):+.3f}; least: {min(gains):+.3f}")
    return min(gains) <= 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
