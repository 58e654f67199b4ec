"""The prior in files with few variants. Usage: python tests/benchmarks/clean_files.py SHARED_FOLDER

The files are made from the fully labelled sets. Each name keeps its commonest spelling, and a share of them
up to two more. Errors are spellings merged wrongly, and spellings left apart wrongly.
"""

import random
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parent.parent / "fitting"))

from labelled_sets import PARTLY_LABELLED, SETS, LabelledSet, shared_rows

from namefold.core.base.array_steps import commonest, count_pairs
from namefold.core.base.fit import Fit
from namefold.core.matching.short_forms import place_mentions
from namefold.core.matching.spelling.links import find_links
from namefold.core.matching.spelling.prior import unshifted
from namefold.core.matching.strictness import suggest_strictness

SHARES_WITH_VARIANTS = (0.02, 0.1)


def cleaner(rows, share):
    spellings, chance = defaultdict(Counter), random.Random(0)
    for row in rows:
        spellings[row["label"]][row["value"]] += 1
    kept = set()
    for label, counts in spellings.items():
        usual, *others = (value for value, _ in counts.most_common())
        others = chance.sample(others, min(2, len(others))) if chance.random() < share else []
        kept.update((label, value) for value in (usual, *others))
    return [row for row in rows if (row["label"], row["value"]) in kept]


def errors(source, fit):
    links = find_links(replace(source.names, fit=fit), source.settings.costs)
    group = place_mentions(source.mentions, links, suggest_strictness(links).chosen, False).group
    group, label = (commonest(source.mentions.spelling, values)[1] for values in (group, source.label))
    parts = len(count_pairs(group, label)[0])
    return (
        parts - len(np.unique(group)),
        parts - len(np.unique(label)),
        source.score(group[source.mentions.spelling])[2],
    )


if __name__ == "__main__":
    print("| Set | With variants | Without the prior: wrong, missed, F1 | With it |\n|---|---|---|---|")
    for name in (name for name in SETS if name not in PARTLY_LABELLED):
        rows = shared_rows(Path(sys.argv[1]), name)
        preset = LabelledSet.of(name, rows).settings.preset
        for share in SHARES_WITH_VARIANTS:
            made = LabelledSet.of(name, cleaner(rows, share), preset)
            cells = ("{}, {}, {:.3f}".format(*errors(made, fit)) for fit in (unshifted(), Fit()))
            print(f"| {name} | {share:.0%} | {' | '.join(cells)} |", flush=True)
