"""How well names are grouped. Usage: python tests/benchmarks/accuracy.py SHARED_FOLDER [--only PART]

f1: the command line at its defaults, scored by the shared scorer, beside the best fixed strictness.
confidence: how often a group holds two labels, by the confidence that it was given.
prescreen: the share of the links found by comparing all pairs that the prescreen lets through.
"""

import argparse
import contextlib
import csv
import io
import runpy
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from namefold.core import cli
from namefold.core.matching import lexicon
from namefold.core.matching.grouping import suggest_groups
from namefold.core.matching.links import cost_limit, likely_pairs, score_pairs, scorer_for
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import parse_names
from namefold.core.project.pipeline import derive
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet

SETS = {
    "earlyprint": ("early-modern", 0.92),
    "amsterdam": ("people", 0.955),
    "inventors": ("people", 0.975),
    "tudor_places": ("places", 0.845),
    "companies": ("organisations", 0.90),
    "addresses": ("text", 0.93),
}
BANDS = (0, 0.5, 0.7, 0.85, 0.95, 1.001)
SAMPLED_SPELLINGS = 3000
UNUSUAL_SWAPS = (("r", "l"), ("t", "m"), ("an", "ot"))


def opened(shared, name):
    """The state at the defaults, and each mention's label."""
    sheet = read_sheet(load_source(shared / "data" / "names" / f"{name}.csv"))
    batch = Batch(sheet, (0,), sheet.header.index("year") if "year" in sheet.header else None)
    state = derive(Inputs((batch,), Settings.for_preset(SETS[name][0])))
    labels = sheet.columns[sheet.header.index("label")]
    return state, [labels[row] for row in state.catalogue.row]


def f1(shared):
    scorer = runpy.run_path(str(shared / "tools" / "score.py"))
    print(
        "| Set | Guessed preset | Precision | Recall | F1 | Target | `auto` | Best fixed, its F1 | Largest |"
    )
    print("|---|---|---|---|---|---|---|---|---|")
    for name, (preset, target) in SETS.items():
        state, labels = opened(shared, name)
        mentions, batch = state.catalogue.mentions, state.inputs.batches[0]
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
            output = f"{folder}/out.csv"
            years = [] if batch.year_column is None else ["--year-column", "year"]
            source = str(shared / "data" / "names" / f"{name}.csv")
            cli.main(["clean", source, "-o", output, "--column", "value", "--preset", preset, *years])
            found = scorer["score_file"](output)[0]
        values = [mentions.spellings[spelling] for spelling in mentions.spelling]
        fixed = {}
        for strictness in range(0, 101, 5):
            group = suggest_groups(mentions, state.links, strictness).group.tolist()
            fixed[strictness] = scorer["score"](zip(values, labels, group, strict=True))[0].f1
        best = max(fixed, key=fixed.get)
        print(
            f"| {name} | {guess_batch_preset(batch)} | {found.precision:.3f} | {found.recall:.3f} | "
            f"{found.f1:.3f} | {target} | {state.strictness} | {best}, {fixed[best]:.3f} | "
            f"{state.groups.spelling_count.max()} |"
        )


def confidence(shared):
    bands = [f"{low:.0%}–{min(high, 1):.0%}" for low, high in pairwise(BANDS)]
    print(f"| Set | {' | '.join(bands)} |\n|{'---|' * len(BANDS)}")
    table = defaultdict(Counter)
    for name in SETS:
        state, labels = opened(shared, name)
        groups, spelling = state.groups, state.catalogue.mentions.spelling
        held = defaultdict(lambda: defaultdict(Counter))
        for group, one, label in zip(groups.of_mention.tolist(), spelling.tolist(), labels, strict=True):
            if label:
                held[group][one][label] += 1
        for group, spellings in held.items():
            if len(spellings) > 1:
                wrong = len({counts.most_common(1)[0][0] for counts in spellings.values()}) > 1
                band = int(np.searchsorted(BANDS, groups.confidence[group], "right")) - 1
                table[name][band, wrong] += 1
    table["all"] = sum(table.values(), Counter())
    for name, counts in table.items():
        cells = [(counts[band, True], counts[band, True] + counts[band, False]) for band in range(len(bands))]
        shares = [f"{wrong / total:.0%} of {total}" if total else "none" for wrong, total in cells]
        print(f"| {name} | {' | '.join(shares)} |")


def prescreen(shared):
    print("| Set | Links | Found | With unusual swaps cheap | Found by the index alone | With those swaps |")
    print("|---|---|---|---|---|---|")
    for name, (preset, _) in SETS.items():
        with (shared / "data" / "names" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            values = {row["value"] for row in csv.DictReader(file) if row["value"].strip()}
        # Runs of neighbours by last word keep variants together, where a random sample would part them.
        ordered = sorted(values, key=lambda value: (value.lower().split()[-1], value))
        step = -(-len(ordered) // SAMPLED_SPELLINGS)
        sample = [value for at, value in enumerate(ordered) if at // 100 % step == 0]
        usual = unusual = Settings.for_preset(preset)
        for a, b in UNUSUAL_SWAPS:
            unusual = replace(unusual, costs=unusual.costs.with_cost(a, b, 0.1))
        counts = [_links_found(sample, settings) for settings in (usual, unusual)]
        shares = [f"{found[way] / total:.2%}" for way in (0, 1) for total, *found in counts]
        print(f"| {name} | {counts[0][0]:,} | {' | '.join(shares)} |")


def _links_found(values, settings):
    """The links at the preset's strictness; those prescreened; and those prescreened as in a large file."""
    names = parse_names(Mentions.of(values), settings.parsing)
    scorer = scorer_for(names, settings.costs)
    a, b = np.triu_indices(len(names.forms), 1)
    with _set(lexicon.Lexicon, "hopeful", lambda self, a, b: np.ones(len(a), bool)):
        lots = zip(np.array_split(a, 50), np.array_split(b, 50), strict=True)
        cost = np.concatenate([score_pairs(names, scorer, x, y)[2] for x, y in lots])
    limit = cost_limit(names.preset.strictness)
    a, b = a[cost <= limit], b[cost <= limit]
    links = (a << 32 | b)[score_pairs(names, scorer, a, b)[2] <= limit]
    found = np.isin(links, likely_pairs(scorer)).sum()
    with _set(lexicon, "_MOST_COMPARED_IN_FULL", 0):
        return len(a), found, np.isin(links, likely_pairs(scorer)).sum()


@contextlib.contextmanager
def _set(owner, name, value):
    before = getattr(owner, name)
    setattr(owner, name, value)
    yield
    setattr(owner, name, before)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (f1, confidence, prescreen)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    for name in [args.only] if args.only else parts:
        parts[name](args.shared)
        print(flush=True)
