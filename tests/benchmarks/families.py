"""How many couples of a parish are split, with every guess accepted. Usage: families.py SHARED_FOLDER

A couple is a father's name and a mother's forename that stand together, spelled alike, in two baptisms or
more. A few such are truly two couples, so those whose baptisms come within ten years are also counted apart.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import guess_batch_preset
from namefold.core.mentions.guessing import guess_batch
from namefold.core.project.pipeline import derive
from namefold.core.review.couples import find_couples
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet


def grouped(shared, *names):
    batches = tuple(guess_batch(read_sheet(load_source(shared / "data" / "tables" / name))) for name in names)
    return derive(Inputs(batches, Settings.for_preset(guess_batch_preset(batches[0]))))


def report(state):
    catalogue, group, year = state.catalogue, state.groups.of_mention, state.catalogue.mentions.year
    fathers, mothers = (
        {catalogue.row[at]: at for at, role in enumerate(catalogue.role) if role == part}
        for part in ("father", "mother")
    )
    couples = defaultdict(list)
    for row in fathers.keys() & mothers.keys():
        pair = [fathers[row], mothers[row]]
        couples[tuple(catalogue.mentions.spelling[pair])].append(pair)
    several = [np.array(rows) for rows in couples.values() if len(rows) > 1]
    unbroken = [rows for rows in several if np.diff(np.sort(year[rows[:, 0]])).max() <= 10]
    for what, each in (("couples", several), ("with no gap over ten years", unbroken)):
        split = [len(np.unique(group[rows], axis=0)) > 1 for rows in each]
        print(f"  {sum(split)} of {len(each)} {what} are split")
    families = find_couples(state)
    whole = sum(bool(each.marriage and each.children) for each in families)
    print(f"  {len(families)} families, {whole} with both their marriage and children")


if __name__ == "__main__":
    for files in (["baptisms.csv"], ["baptisms.csv", "marriages.csv"]):
        print(" and ".join(files))
        report(grouped(Path(sys.argv[1]), *files))
