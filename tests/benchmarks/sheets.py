"""How fast spreadsheets open and export. Usage: sheets.py SHARED_FOLDER"""

import csv
import itertools
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

XLSX_ROWS = (10_000, 30_000, 100_000)
CSV_ROWS = (90_000, 900_000)
REPEATS = 3


def rows_of(shared, count):
    """Real mentions, repeated as needed, among ten columns of text and numbers."""
    with (shared / "data" / "names" / "earlyprint.csv").open(encoding="utf-8", newline="") as file:
        mentions = list(csv.DictReader(file))
    yield ["id", "printer", "year", "role", "title", "shelfmark", "pages", "price", "copies", "note"]
    for n, row in enumerate(itertools.islice(itertools.cycle(mentions), count)):
        year = int(row["year"]) if row["year"].isdigit() else ""
        texts = [row["role"], f"A sermon, number {n}", f"S.{n % 977}"]
        yield [f"{n:07}", row["value"], year, *texts, n % 400, n % 90 / 4, n % 7, row["label"] or "none"]


def make_xlsx(path, rows):
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def peak_megabytes():
    """From the kernel's own count, which unlike getrusage does not carry over the parent's peak."""
    status = Path("/proc/self/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024 if status.exists() else float("nan")


def bare(path):
    from python_calamine import CalamineWorkbook

    start = time.perf_counter()
    CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python(skip_empty_area=False)
    return {"bare": time.perf_counter() - start}


def namefold(path):
    """Imports are counted, and so is the export's reading back."""
    start = time.perf_counter()
    from namefold.core.sheets.reading import load_source, read_sheet
    from namefold.core.sheets.sheet import Edits
    from namefold.core.sheets.writing import write_sheet

    sheet = read_sheet(load_source(path))
    opened = time.perf_counter() - start
    added = [("standard", sheet.columns[1]), ("group", [str(n % 5000) for n in range(sheet.row_count)])]
    start = time.perf_counter()
    write_sheet(sheet, Edits(added=added), path.with_stem("out"))
    return {"open": opened, "export": time.perf_counter() - start, "memory": peak_megabytes()}


def best_of(job, path):
    """Each run has a process of its own."""
    command = [sys.executable, __file__, job.__name__, path]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(REPEATS)]
    return {key: min(run[key] for run in runs) for key in runs[0]}


def main(shared):
    with tempfile.TemporaryDirectory() as folder:
        print("| xlsx, 10 columns | python-calamine alone | Open | Export with 2 new columns | Peak memory |")
        print("|---|---|---|---|---|")
        for count in XLSX_ROWS:
            make_xlsx(path := Path(folder, "in.xlsx"), rows_of(shared, count))
            base, own = best_of(bare, path)["bare"], best_of(namefold, path)
            times = " | ".join(f"{own[step]:.2f} s ({own[step] / base:.1f}×)" for step in ("open", "export"))
            print(f"| {count:,} rows | {base:.2f} s | {times} | {own['memory']:.0f} MB |", flush=True)
        print("\n| CSV, 3 columns | Open | Export with 2 new columns | Peak memory |\n|---|---|---|---|")
        for count in CSV_ROWS:
            with (path := Path(folder, "in.csv")).open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(row[:3] for row in rows_of(shared, count))
            own = best_of(namefold, path)
            print(
                f"| {count:,} rows | {own['open']:.2f} s | {own['export']:.2f} s | {own['memory']:.0f} MB |"
            )


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(json.dumps({"bare": bare, "namefold": namefold}[sys.argv[1]](Path(sys.argv[2]))))
    else:
        main(Path(sys.argv[1]))
