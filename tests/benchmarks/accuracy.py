"""How well names are grouped. Usage: python tests/benchmarks/accuracy.py SHARED_FOLDER [--only PART]

f1: the command line with only the year column named, scored by the shared scorers.
prescreen: the share of the links found by comparing all pairs that the prescreen lets through.

tests/fitting/fit_model.py --left-out scores each set with a model that has not seen it.
"""

import argparse
import contextlib
import csv
import io
import re
import runpy
import sys
import tempfile
from pathlib import Path

import numpy as np

from namefold.core import cli
from namefold.core.base.array_steps import distinct, pack_unordered, unpack
from namefold.core.matching.candidates.prescreen import likely_pairs
from namefold.core.matching.settings import Settings
from namefold.core.matching.spelling.links import chance_needed, find_links
from namefold.core.matching.strictness import USUAL_STRICTNESS
from namefold.core.names.guessing import guess_preset
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names

PARTLY_LABELLED = ("earlyprint", "ancestry_surnames")
MOST_PAIRS = 4_000_000
UNUSUAL_SWAPS = (("r", "l"), ("t", "m"), ("an", "ot"))


def sets(shared):
    for path in sorted((shared / "data" / "names").glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            yield path, [row for row in csv.DictReader(file) if row["value"].strip()]


def f1(shared):
    sys.path.append(str(shared / "tools"))
    scorer, chances = (runpy.run_path(str(shared / "tools" / f)) for f in ("score.py", "score_chances.py"))
    print("| Set | Guessed preset | Suggested strictness | Precision | Recall | F1 | Gap |")
    print("|---" * 7 + "|")
    gaps = []
    for path, rows in sets(shared):
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as said:
            output, mentions = f"{folder}/out.csv", f"{folder}/mentions.csv"
            years = ["--year-column", "year"] if "year" in rows[0] else []
            cli.main(["clean", str(path), "-o", output, "--column", "value", "--mentions", mentions, *years])
            found = scorer["score_file"](output)[0]
            gap = chances["gap"](chances["bands"](str(path), mentions))
        preset, strictness = re.search(r"preset (\S+), strictness (\d+)", said.getvalue()).groups()
        gaps += [] if path.stem in PARTLY_LABELLED else [gap]
        print(
            f"| {path.stem} | {preset} | {strictness} | {found.precision:.3f} | {found.recall:.3f} | "
            f"{found.f1:.4f} | {gap:.3f} |",
            flush=True,
        )
    print(f"\nMean gap of the {len(gaps)} fully labelled sets: {np.mean(gaps):.3f}")


def prescreen(shared):
    print("| Set | Links | Found | With three unusual swaps cheap |\n|---|---|---|---|")
    for path, rows in sets(shared):
        mentions = Mentions.of([row["value"] for row in rows], [int(row.get("year") or 0) for row in rows])
        settings = Settings.for_preset(guess_preset("value", mentions.spellings, mentions.year))
        names, unusual = parse_names(mentions, settings.parsing), settings.costs
        for a, b in UNUSUAL_SWAPS:
            unusual = unusual.with_cost(a, b, 0.1)
        usual, changed = (links_found(names, costs) for costs in (settings.costs, unusual))
        print(f"| {path.stem} | {len(usual):,} | {usual.mean():.1%} | {changed.mean():.1%} |", flush=True)


def links_found(names, costs):
    """Whether the prescreen finds each link of some random forms, which are compared with all the others."""
    judge, count = find_links(names, costs).judge, len(names.forms)
    some = np.random.default_rng(0).permutation(count)[: MOST_PAIRS // count]
    a, b = unpack(distinct(pack_unordered(np.repeat(some, count), np.tile(np.arange(count), len(some)))))
    links = pack_unordered(a, b)[(judge.chances(a, b) >= chance_needed(USUAL_STRICTNESS)) & (a != b)]
    found = [likely_pairs(judge.profiles, table) for table in {costs, judge.profiles.usual_costs}]
    return np.isin(links, np.concatenate(found))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (f1, prescreen)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    for name in [args.only] if args.only else parts:
        parts[name](args.shared)
        print(flush=True)
