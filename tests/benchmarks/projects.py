"""How long a project takes to reopen and to update, beside its first grouping.

Usage: python tests/benchmarks/projects.py SHARED_FOLDER [--rows N]

Each step runs in a process of its own, and is timed from reading the file to having the groups.
"""

import argparse
import csv
import multiprocessing
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.project.project import Project
from namefold.core.project.updating import plan_update, read_again
from namefold.core.review import commands
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet


def group(source, path):
    path.unlink(missing_ok=True)
    start = time.perf_counter()
    sheet = read_sheet(load_source(source))
    batch = Batch(sheet, (sheet.find_column("value"),), sheet.find_column("year"))
    with closing(Project.create(path, Inputs((batch,), Settings.for_preset("early-modern")))) as project:
        seconds = time.perf_counter() - start
        project.commit(commands.accept(project.state, commands.confident_groups(project.state, 0)[:2000]))
    return seconds


def reopen(path):
    start = time.perf_counter()
    Project.open(path).close()
    return time.perf_counter() - start


def update(path, edited):
    with closing(Project.open(path)) as project:
        start = time.perf_counter()
        sheet = read_again(project.state.catalogue.batches[0], load_source(edited))
        project.commit(plan_update(project.workspace, 0, sheet).decision)
        return time.perf_counter() - start


def edit(source, edited):
    """One row in a hundred gets a slip in its name, another year, is deleted, or has a row put before it."""
    rng = random.Random(0)
    with source.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    for at in sorted(rng.sample(range(len(rows)), len(rows) // 100), reverse=True):
        name, year, *rest = rows[at]
        rows[at : at + 1] = rng.choice(
            [[[name + "e", year, *rest]], [[name, "1611", *rest]], [], [rng.choice(rows), rows[at]]]
        )
    with edited.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return len(rows)


def apart(step, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(step, arguments)


def main(shared, rows, folder):
    with (many := folder / "many.csv").open("w") as file:
        subprocess.run(
            [sys.executable, shared / "tools" / "make_names.py", str(rows)], stdout=file, check=True
        )
    print("| Data | First grouping | Reopening | Updating, 1% of the rows changed |\n|---|---|---|---|")
    sources = ("earlyprint", shared / "data" / "names" / "earlyprint.csv", 5), (f"{rows:,} distinct", many, 1)
    for name, source, repeats in sources:
        path, edited = folder / "p.namefold", folder / "edited.csv"
        edit(source, edited)
        runs = [
            (apart(group, source, path), apart(reopen, path), apart(update, path, edited))
            for _ in range(repeats)
        ]
        first, *others = map(statistics.median, zip(*runs, strict=True))
        cells = [f"{seconds:.2f} s ({seconds / first:.2f}×)" for seconds in others]
        print(f"| {name} | {first:.2f} s | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--rows", type=int, default=1_000_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        main(args.shared, args.rows, Path(temporary))
