"""Matching authority lists: how rightly, and how fast. Usage: authority.py SHARED_FOLDER [ENTRIES]"""

import csv
import random
import re
import resource
import sys
import tempfile
import time
from pathlib import Path

from namefold.core.cli import main

NAMES, ENTRIES = 10_000, 2_000_000
SWAPS = [("i", "y"), ("u", "v"), ("ll", "l"), ("t", "tt"), ("e", "ee"), ("ck", "k"), ("s", "z"), ("er", "ar")]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def matched(table, column, listed, out, *options):
    given = [str(table), "-o", str(out), "--column", column, "--authority", str(listed), "--guess", *options]
    assert main(["clean", *given]) == 0


def score(title, rows, column):
    given = [row for row in rows if row[f"{column} (authority id)"]]
    right = sum(row[f"{column} (authority id)"] == row["label"] for row in given)
    listed = sum(bool(row["label"]) for row in rows)
    print(f"{title}: {right / listed:.1%} get the right id; {right / len(given):.1%} of the ids are right")


def accuracy(data, out):
    matched(data / "evidence/syriac_people.csv", "value", data / "authority/syriac_people_authority.csv", out)
    score("syriac_people", rows_of(out), "value")
    matched(data / "tables/tate_artists.csv", "name", moma := data / "authority/moma_artists.csv", out)
    born = {row["ConstituentID"]: int(row["BeginDate"]) for row in rows_of(moma)}
    given = [
        (int(row["yearOfBirth"] or 0), born[key])
        for row in rows_of(out)
        if (key := row["name (authority id)"])
    ]
    far = sum(abs(ours - theirs) > 10 for ours, theirs in given if ours and theirs)
    print(f"Tate from MoMA: {len(given):,} ids, of which {far} have births over ten years apart")


def invent(data, folder, count):
    """Real forenames at their own frequencies, and real or spliced surnames. Every third entry has a variant.

    Of the names asked, half are not in the list, a third are respelled, and half have a year of birth.
    """
    values = (
        row["value"] for name in ("earlyprint", "amsterdam") for row in rows_of(data / f"names/{name}.csv")
    )
    real = [value.split() for value in values if re.fullmatch(r"[A-Z][a-z]{2,} [A-Z][a-z]{2,}", value)]
    surnames, draw = sorted({surname for _, surname in real}), random.Random(1)

    def person():
        one, other = draw.choices(surnames, k=2)
        surname = one if draw.random() < 0.2 else one[: len(one) // 2 + 1] + other[len(other) // 2 :]
        return draw.choice(real)[0], surname, draw.randint(1450, 1950)

    def respelled(word):
        return word.replace(*draw.choice([swap for swap in SWAPS if swap[0] in word] or [("", "")]), 1)

    asked = [(*person(), "") for _ in range(NAMES // 2)]
    with (folder / "list.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "name", "variants", "born", "died"])
        for number in range(count):
            forename, surname, born = person()
            variant = f"{respelled(surname)}, {forename}" * (number % 3 == 0)
            writer.writerow(
                [f"n{number}", f"{surname}, {forename}", variant, born, born + draw.randint(25, 90)]
            )
            if number < NAMES // 2:
                asked.append((forename, surname, born, f"n{number}"))
    with (folder / "names.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "born", "label"])
        for forename, surname, born, key in asked:
            surname = respelled(surname) if draw.random() < 1 / 3 else surname
            writer.writerow([f"{forename} {surname}", born if draw.random() < 0.5 else "", key])


def speed(data, folder, count):
    invent(data, folder, count)
    start, used = time.perf_counter(), time.process_time()
    matched(folder / "names.csv", "name", folder / "list.csv", folder / "out.csv", "--evidence", "born")
    seconds, used = time.perf_counter() - start, time.process_time() - used
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{NAMES:,} names against {count:,} entries: {seconds:.0f} s ({used:.0f} s of CPU), {peak:.1f} GB")
    rows = rows_of(folder / "out.csv")
    score("  with a year of birth", [row for row in rows if row["born"]], "name")
    score("  by the name alone", [row for row in rows if not row["born"]], "name")


if __name__ == "__main__":
    shared = Path(sys.argv[1]) / "data"
    with tempfile.TemporaryDirectory() as scratch:
        accuracy(shared, Path(scratch) / "out.csv")
        speed(shared, Path(scratch), int(sys.argv[2]) if len(sys.argv) > 2 else ENTRIES)
