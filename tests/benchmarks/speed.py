"""Whole-process time and memory of `namefold-cli clean`, beside string_grouper doing the same job.

Usage: python tests/benchmarks/speed.py SHARED_FOLDER PEER_PYTHON [--only sizes|shapes] [--slow-peer]

PEER_PYTHON is the interpreter of an environment with string-grouper, which needs an older pandas.
The two programs run in turn, and each figure is the median of its runs. Linux only.
"""

import argparse
import compileall
import csv
import os
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import namefold.core

NAMEFOLD = Path(sys.executable).with_name("namefold-cli")
SHAPE_ROWS = 100_000


def measured(command):
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def medians(runs):
    return [statistics.median(figures) for figures in zip(*runs, strict=True)]


def clean(source, folder, *options):
    return [NAMEFOLD, "clean", source, "-o", folder / "out.csv", "--column", "value", *options]


def sizes(args, folder):
    files = {"earlyprint": (args.shared / "data" / "names" / "earlyprint.csv", 5)}
    for count, repeats in ((90_000, 5), (900_000, 1)):
        with (folder / f"{count}.csv").open("w") as file:
            maker = args.shared / "tools" / "make_names.py"
            subprocess.run([sys.executable, maker, str(count)], stdout=file, check=True)
        files[f"{count:,} distinct"] = folder / f"{count}.csv", repeats
    print("| Data | Namefold | string_grouper | Times as fast |\n|---|---|---|---|")
    for name, (source, repeats) in files.items():
        ours, theirs = [], []
        peer = [args.peer, args.shared / "tools" / "string_grouper_peer.py", source, folder / "peer.csv"]
        for repeat in range(repeats):
            ours.append(measured(clean(source, folder, "--preset", "early-modern", "--year-column", "year")))
            if not name.startswith("900") or (args.slow_peer and not repeat):
                theirs.append(measured(peer))
        cells = [
            "{:.2f} s, {:,.0f} MB".format(*medians(runs)) if runs else "not run" for runs in (ours, theirs)
        ]
        ratio = f"{medians(theirs)[0] / medians(ours)[0]:.1f}" if theirs else ""
        print(f"| {name} | {' | '.join(cells)} | {ratio} |", flush=True)


def shapes(args, folder):
    rng = random.Random(0)

    def word(length=7):
        return "".join(rng.choices(string.ascii_lowercase, k=length))

    words = [word(rng.randint(2, 9)) for _ in range(5000)]
    makers = {
        "A shared prefix": lambda n: f"Worshipful Company of {word().title()}",
        "A shared prefix in one word": lambda n: f"John Featherstone{word(4)}",
        "A shared surname": lambda n: f"{word().title()} Smith",
        "Numbered": lambda n: f"Ledger box {n}",
        "One value on every row": lambda n: "John Smith",
        "Paragraphs of 60 words": lambda n: " ".join(rng.choices(words, k=60)),
        "Paragraphs of 150 words": lambda n: " ".join(rng.choices(words, k=150)),
    }
    presets = ("early-modern", "organisations", "text")
    print(f"| {SHAPE_ROWS:,} rows | {' | '.join(presets)} |\n|---|---|---|---|")
    for name, make in makers.items():
        with (folder / "shape.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("id", "value"), *((n, make(n)) for n in range(SHAPE_ROWS))])
        runs = [measured(clean(folder / "shape.csv", folder, "--preset", preset)) for preset in presets]
        print(f"| {name} | {' | '.join('{:.1f} s, {:,.0f} MB'.format(*run) for run in runs)} |", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sizes, shapes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("peer", type=Path)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--slow-peer", action="store_true", help="run the peer on 900,000 too: minutes")
    args = parser.parse_args()
    # The peer was compiled when it was installed, as Namefold is unless it runs from a clone.
    compileall.compile_dir(Path(namefold.core.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        for name in [args.only] if args.only else parts:
            parts[name](args, Path(folder))
            print()
