"""How well and how fast the names in imprints are found. It takes about a minute.

Usage: python tests/benchmarks/imprints.py SHARED_FOLDER [--repeats N]

The time is that of `namefold-cli clean`, from opening the file to the written groups, beside the same for
a file that lists the same catalogue's names one a row. Each figure is the median of its runs.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from namefold.core.mentions.finding import FindSettings, find_names

NAMEFOLD = Path(sys.executable).with_name("namefold-cli")
SHAPES = ("T. and ", "A. Vane, ", "by ", "[i.e. A. Orr] ", "widow and ", "[", "a", "A.", "Vane ", "& Co. ")


def clean(source, folder, *options):
    command = [
        NAMEFOLD,
        "clean",
        source,
        "-o",
        folder / "out.csv",
        "--column",
        "value",
        "--year-column",
        "year",
    ]
    start = time.perf_counter()
    subprocess.run([*command, *options], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def accuracy(shared, folder):
    for name in ("earlyprint", "novels"):
        source, mentions = shared / "data" / "imprints" / f"{name}.csv", folder / "mentions.csv"
        clean(source, folder, "--extract", "imprint", "--mentions", mentions)
        print(f"{name}: ", end="", flush=True)
        subprocess.run([sys.executable, shared / "tools" / "score_imprints.py", source, mentions], check=True)


def speed(shared, folder, repeats):
    runs = [
        (
            clean(shared / "data" / "imprints" / "earlyprint.csv", folder, "--extract", "imprint"),
            clean(shared / "data" / "names" / "earlyprint.csv", folder),
        )
        for _ in range(repeats)
    ]
    imprints, names = map(statistics.median, zip(*runs, strict=True))
    print(f"Imprints {imprints:.1f} s, names {names:.1f} s: {imprints / names:.1f} times as long")


def long_cells():
    def seconds(piece, count):
        start = time.process_time()
        find_names([f"Printed by {piece * (count // len(piece))} A. Orr"], FindSettings(extract="imprint"))
        return time.process_time() - start

    seconds("a", 1)
    growth, piece = max((seconds(piece, 200_000) / seconds(piece, 20_000), piece) for piece in SHAPES)
    print(f"A cell ten times as long takes at most {growth:.1f} times as long (“{piece}” repeated)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        accuracy(args.shared, Path(scratch))
        speed(args.shared, Path(scratch), args.repeats)
    long_cells()
