"""How well and how fast dates are read. It takes under a minute.

Usage: python tests/benchmarks/dates.py SHARED_FOLDER

A third of the texts, chosen by a hash, were held back while the rules were written.
"""

import argparse
import csv
import random
import runpy
import time
import zlib
from datetime import date, timedelta
from pathlib import Path

from namefold.core.dates.column import read_column

ROWS = 1_000_000


def accuracy(shared, rows):
    score = runpy.run_path(str(shared / "tools" / "score_dates.py"))["score"]
    for header, cells in read_column([row["value"] for row in rows]).columns("value"):
        for row, cell in zip(rows, cells, strict=True):
            row[header] = cell
    held_back = [row for row in rows if zlib.crc32(row["value"].encode()) % 3 == 0]
    for name, part in (("Held back", held_back), ("All", rows)):
        shares = (f"{source} {right:.3f} ({wrong:.3f})" for source, (right, wrong) in score(part).items())
        print(f"{name}, right (wrong):", ", ".join(shares))


def speed(texts):
    days = [date(1700, 1, 1) + timedelta(day) for day in range(73_000)]
    kinds = {
        "years": [str(year) for year in range(1400, 2000)],
        "ISO days of two centuries": list(map(str, days)),
        "days such as 25/12/1820": [f"{day:%d/%m/%Y}" for day in days],
        "cataloguers' texts": texts,
    }
    for name, distinct in kinds.items():
        cells = random.Random(0).choices(distinct, k=ROWS)
        start = time.process_time()
        read_column(cells).columns("date")
        print(f"{ROWS:,} rows of {name}: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    shared = parser.parse_args().shared
    with (shared / "data" / "dates.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    accuracy(shared, rows)
    speed([row["value"] for row in rows])
