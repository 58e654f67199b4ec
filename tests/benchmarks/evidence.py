"""Accuracy, time and memory of `namefold-cli clean` with evidence columns, beside Splink on the same tables.

Usage: python tests/benchmarks/evidence.py SHARED_FOLDER [PEER_PYTHON] [--only PART]

PEER_PYTHON is the interpreter of an environment with splink 5 and pandas; without it Splink is left out.
The parts are accuracy, columns, idle, splink and sizes, and take a few minutes each. Linux only.
"""

import argparse
import csv
import random
import sys
import tempfile
from pathlib import Path

from speed import clean, measured, medians

EVIDENCE = {
    "union_army": ["birth_year", "birth_place"],
    "historical_50k": ["dob", "birth_place", "postcode", "gender", "occupation"],
    "stationers": ["role", "author"],
}
SPLINK_THRESHOLDS = {"union_army": "0.5", "historical_50k": "0.9"}
INVENTED = ["born", "birthplace", "parish", "occupation", "father"]


def table(args, name):
    return args.shared / "data" / "evidence" / f"{name}.csv"


def with_evidence(source, folder, columns):
    options = [option for column in columns for option in ("--evidence", column)]
    record = ["--record-column", "book"] if "author" in columns else []
    return clean(source, folder, "--year-column", "year", *options, *record)


def scored(command, folder):
    """By spellings and by rows."""
    from score import score_file

    measured(command)
    return score_file(folder / "out.csv")


def accuracy(args, folder):
    """With every guess accepted, and with no sight of the labels."""
    import score_chances
    import score_initials
    import score_tables
    from score_imprints import read

    print("| Table | Names alone: rows (spellings) | Every guess | Gap of the chances |\n|---|---|---|---|")
    swiss = args.shared / "data" / "names" / "swiss_people.csv"
    for source in [*sorted(table(args, "").parent.glob("*.csv")), swiss]:
        rows, mentions = read(source), folder / "mentions.csv"
        header = [column for column in rows[0] if column not in score_tables.HIDDEN]
        shown = write(folder / "shown.csv", header, ([row[column] for column in header] for row in rows))
        cells = []
        for options in (["--year-column", "year"], ["--guess", "--mentions", mentions]):
            measured(clean(shown, folder, *options))
            cleaned = [row | out for row, out in zip(rows, read(folder / "out.csv"), strict=True)]
            write(folder / "out.csv", cleaned[0], (row.values() for row in cleaned))
            spellings, by_rows = score_tables.score(
                (r["value"], r["label"], r["value (group)"]) for r in cleaned
            )
            cells.append(f"{by_rows.f1:.3f} ({spellings.f1:.3f})")
        gap = score_chances.gap(score_chances.bands(source, mentions) or {0: [(0, 0)]})
        print(f"| {source.stem} | {' | '.join(cells)} | {gap:.3f} |", flush=True)
        if "expansion" in rows[0]:
            print(
                "Bare initials: {:.1%} resolved, {:.1%} rightly".format(
                    *score_initials.score_file(folder / "out.csv")
                )
            )


def columns(args, folder):
    """How the time grows with the number of evidence columns."""
    rng, names = random.Random(0), [f"place {number}" for number in range(16)]
    homes = [[f"{rng.randrange(3000)} Lane" for _ in names] for _ in range(50_000)]
    rows = (
        [*row[:2], *(cell if rng.random() < 0.8 else "" for cell in homes[row[-1]])]
        for row in invented(50_000)
    )
    source = write(folder / "wide.csv", ["value", "year", *names], rows)
    print("| Evidence columns, 50,000 rows | Time |\n|---|---|")
    for count in (0, 2, 4, 8, 16):
        print(f"| {count} | {measured(with_evidence(source, folder, names[:count]))[0]:.1f} s |", flush=True)


def idle(args, folder):
    """By how much one more column, which tells nothing, changes F1."""
    rng = random.Random(0)
    extras = {
        "row": lambda number, cell: number,
        "noise": lambda number, cell: rng.randrange(40),
        "town": lambda number, cell: f"Town {rng.randrange(500)}",
        "date": lambda number, cell: rng.randrange(1500, 1900),
        "constant": lambda number, cell: "x",
        "copy": lambda number, cell: cell.upper(),
    }
    print(f"| Table | {' | '.join(extras)} |\n|{'---|' * (len(extras) + 1)}")
    for name, columns in EVIDENCE.items():
        with table(args, name).open(encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file)
        copied = header.index(columns[1])
        more = ([*row, *(make(n, row[copied]) for make in extras.values())] for n, row in enumerate(rows))
        source = write(folder / "wide.csv", [*header, *extras], more)
        plain, *changed = (
            scored(with_evidence(source, folder, columns + extra), folder)[0].f1
            for extra in ([], *([each] for each in extras))
        )
        print(f"| {name} | {' | '.join(f'{each - plain:+.4f}' for each in changed)} |", flush=True)


def splink(args, folder):
    if not args.peer:
        return
    print("| Table | Namefold | Splink | Times as fast |\n|---|---|---|---|")
    for name, threshold in SPLINK_THRESHOLDS.items():
        ours = with_evidence(table(args, name), folder, EVIDENCE[name])
        theirs = [args.peer, args.shared / "tools" / "splink_peer.py", table(args, name), threshold]
        runs = [(measured(ours), measured(theirs)) for _ in range(3)]
        figures = [medians(side) for side in zip(*runs, strict=True)]
        cells = " | ".join("{:.1f} s, {:,.0f} MB".format(*each) for each in figures)
        print(f"| {name} | {cells} | {figures[1][0] / figures[0][0]:.2f} |", flush=True)


def sizes(args, folder):
    print("| Invented rows, five evidence columns | Time | Memory | F1 by rows |\n|---|---|---|---|")
    for count, name in ((20_000, "John Smith"), (100_000, ""), (1_000_000, "")):
        source = write(folder / "invented.csv", ["value", "year", *INVENTED, "label"], invented(count, name))
        seconds, memory = measured(with_evidence(source, folder, INVENTED))
        from score import score_file

        rows = score_file(folder / "out.csv")[1]
        print(f"| {count:,} {name} | {seconds:.1f} s | {memory:,.0f} MB | {rows.f1:.3f} |", flush=True)


def invented(count, only_name=""):
    """People who are each named a few times, with slips and blanks."""
    rng = random.Random(count)
    syllables = [start + vowel + end for start in "bcdfghlmnprstw" for vowel in "aeiou" for end in "lnrst"]

    def words(how_many, length):
        return ["".join(rng.choices(syllables, k=length)).title() for _ in range(how_many)]

    def common(values):
        return values[int(len(values) * rng.random() ** 3)]

    def slipped(text, share):
        at = rng.randrange(1, len(text))
        return text[:at] + rng.choice("aeinr") + text[at + 1 :] if rng.random() < share else text

    forenames, surnames, places, trades = words(300, 2), words(count // 20, 3), words(2000, 3), words(60, 2)
    rows = []
    while len(rows) < count:
        name, born = only_name or f"{common(forenames)} {common(surnames)}", rng.randrange(1700, 1880)
        facts = [common(places), common(places), common(trades), f"{common(forenames)} {common(surnames)}"]
        label = len(rows)
        for _ in range(rng.randint(1, 6)):
            cells = [born + rng.choice((-1, 0, 0, 0, 1)), *(slipped(fact, 0.05) for fact in facts)]
            cells = ["" if rng.random() < 0.15 else cell for cell in cells]
            rows.append([slipped(name, 0.1 * (not only_name)), born + rng.randrange(20, 60), *cells, label])
    return rows[:count]


def write(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(rows)
    return path


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, columns, idle, splink, sizes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("peer", type=Path, nargs="?")
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    sys.path.append(str(args.shared / "tools"))
    with tempfile.TemporaryDirectory() as folder:
        for name in [args.only] if args.only else parts:
            parts[name](args, Path(folder))
            print()
