"""Accuracy and time of `namefold-cli link`, beside Splink on the same files.

Usage: python tests/benchmarks/links.py SHARED_FOLDER [PEER_PYTHON] [--only PART]

PEER_PYTHON is the interpreter of an environment with splink 5 and pandas; without it Splink is left out.
The parts are accuracy, overlaps, others, households and splink. Each takes under a minute. Linux only.
"""

import argparse
import compileall
import csv
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from speed import NAMEFOLD, measured, medians

import namefold.core

SETS = ("iowa_census", "union_army")
OTHERS = ("historical_50k", "amsterdam_registers", "vienna_deeds", "yale_catalogue")
BANDS = (0.45, 0.7, 0.9, 0.99, 1.01)


def table(args, name):
    return args.shared / "data" / "evidence" / f"{name}.csv"


def command(folder, first, second, *options):
    for name, rows in (("a.csv", first), ("b.csv", second)):
        with (folder / name).open("w", newline="", encoding="utf-8") as file:
            columns = [column for column in rows[0] if column not in ("label", "source")]
            writer = csv.DictWriter(file, columns, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
    files = [folder / "a.csv", folder / "b.csv", "-o", folder / "out.csv"]
    return [NAMEFOLD, "link", *files, "--column", "value", "--guess", *options]


def linked(folder, first, second, *options):
    """The score, and for each band of chance the share of its links that are right."""
    from score_imprints import read
    from score_links import score_links

    measured(command(folder, first, second, *options))
    rows = {at: row for at, row in enumerate(read(folder / "out.csv")) if row["linked row"]}
    links, right = {at: int(row["linked row"]) - 2 for at, row in rows.items()}, defaultdict(list)
    for at, row in rows.items():
        if first[at]["label"]:
            band = sum(float(row["link chance"]) >= edge for edge in BANDS[1:])
            right[band].append(first[at]["label"] == second[links[at]]["label"])
    shares = (
        f"{sum(right[b]) / len(right[b]):.0%} of {len(right[b]):,}" if right[b] else "" for b in range(4)
    )
    return f"{score_links(first, second, links)} | {' | '.join(shares)}"


def heading(first):
    print(f"| {first} | Links | Right at 45–70% | 70–90% | 90–99% | Over 99% |\n|{'---|' * 6}")


def accuracy(args, folder):
    from score_links import halves

    heading("Files")
    for name in SETS:
        print(f"| {name} | {linked(folder, *halves(table(args, name)))} |", flush=True)


def overlaps(args, folder):
    """Without the partners of some of the first file's rows."""
    from score_links import halves

    heading("Where a link exists")
    for name in SETS:
        first, second = halves(table(args, name))
        first = [row for row in first if row["label"]]
        first = random.Random(0).sample(first, min(len(first), 5000))
        for share in (0.5, 0.1):
            gone = {row["label"] for row in first[round(share * len(first)) :]} - {""}
            kept = [row for row in second if row["label"] not in gone]
            print(f"| {name}, for {share:.0%} of the rows | {linked(folder, first, kept)} |", flush=True)


def others(args, folder):
    """Tables that were no two files. Half of the people with several rows go in both, the rest in one."""
    from score_imprints import read

    heading("Table, cut in two")
    for name in OTHERS:
        rng, people, files = random.Random(0), defaultdict(list), ([], [])
        for row in read(table(args, name)):
            people[row["label"]].append(row)
        people.pop("", None)
        for rows in people.values():
            rng.shuffle(rows)
            sides = (0, 1) if len(rows) > 1 and rng.random() < 0.5 else (rng.randrange(2),)
            for side, row in zip(sides, rows, strict=False):
                files[side].append(row)
        print(f"| {name} | {linked(folder, *files)} |", flush=True)


def households(args, folder):
    """Invented households of union_army's names, ten years apart. Some move out, arrive or are misread."""
    from score_imprints import read

    rng, rows = random.Random(0), read(table(args, "union_army"))
    surnames = [row["surname"] for row in rng.sample(rows, 400) if row["surname"].isalpha()]
    forenames, files = [row["forename"] for row in rows if len(row["forename"]) > 2], ([], [])

    def misread(word):
        at = rng.randrange(len(word))
        return word[:at] + rng.choice("AEILNORS") + word[at + 1 :] if rng.random() < 0.2 else word

    for home in range(3000):
        surname, sides = rng.choice(surnames), rng.choice([(0, 1), (0, 1), (0, 1), (0,), (1,)])
        for number, forename in enumerate(dict.fromkeys(rng.choices(forenames, k=rng.randint(1, 7)))):
            born, gone = rng.randint(1800, 1830) + 22 * (number > 1), rng.random() < 0.2
            for side in sides if rng.random() < 0.85 else sides[:1]:
                files[side].append(
                    {
                        "value": f"{misread(forename)} {misread(surname)}",
                        "birth year": born + round(rng.gauss(0, 1.5)),
                        "household": rng.randrange(3000, 9000)
                        if side and gone
                        else 2999 * side + (1 - 2 * side) * home,
                        "label": f"{home}/{number}",
                    }
                )
    heading("Invented households")
    print(f"| With their column | {linked(folder, *files)} |", flush=True)
    bare = (
        [{key: cell for key, cell in row.items() if key != "household"} for row in rows] for rows in files
    )
    print(f"| Without it | {linked(folder, *bare)} |")


def splink(args, folder):
    from score_links import halves

    if not args.peer:
        return
    print("| Files | Namefold | Splink | Times as fast |\n|---|---|---|---|")
    for name in SETS:
        ours = command(folder, *halves(table(args, name)))
        theirs = [args.peer, args.shared / "tools" / "splink_link_peer.py", table(args, name), "0.1"]
        runs = [(measured(ours), measured(theirs)) for _ in range(5)]
        figures = [medians(side) for side in zip(*runs, strict=True)]
        cells = " | ".join("{:.1f} s, {:,.0f} MB".format(*each) for each in figures)
        print(f"| {name} | {cells} | {figures[1][0] / figures[0][0]:.2f} |", flush=True)


def main():
    parts = {part.__name__: part for part in (accuracy, overlaps, others, households, splink)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("peer", nargs="?")
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    sys.path.append(str(args.shared / "tools"))
    compileall.compile_dir(Path(namefold.core.__file__).parent, quiet=1)  # As an installed copy is.
    with tempfile.TemporaryDirectory() as folder:
        for name, part in parts.items():
            if args.only in (None, name):
                part(args, Path(folder))
                print()


if __name__ == "__main__":
    main()
