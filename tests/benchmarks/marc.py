"""How fast 100,000 MARC records open and export. Usage: marc.py SHARED_FOLDER

Real records are repeated, each time with another ending to every heading's surname. Opening is reading the
file and guessing all that the preview shows. Each carrier runs in a process of its own.
"""

import io
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pymarc

RECORDS = 100_000
MARK = "qqq"
CARRIERS = {
    ".mrc": (b"", lambda record: record.as_marc(), b""),
    ".mrk": (b"", lambda record: f"{record}\n".encode(), b""),
    ".xml": (b"<collection>", pymarc.record_to_xml, b"</collection>"),
}


def make(shared, path):
    data = (shared / "data" / "formats" / "pride-and-prejudice-fixed.mrc").read_bytes()
    records = [each for each in pymarc.MARCReader(io.BytesIO(data)) if each and each.get("245")]
    for field in (field for each in records for field in each.get_fields("100", "700")):
        field.subfields = [
            each._replace(value=each.value.replace(",", f"{MARK},", 1)) if each.code == "a" else each
            for each in field.subfields
        ]
    start, written, end = CARRIERS[path.suffix]
    endings = map("".join, itertools.product("aeiouy", "bcdfghklmnprst", "aeiouy"))
    with path.open("wb") as file:
        file.write(start)
        raws = list(map(written, records))
        rounds = (raw.replace(MARK.encode(), ending.encode()) for ending in endings for raw in raws)
        file.writelines(itertools.islice(rounds, RECORDS))
        file.write(end)


def measure(path):
    from sheets import peak_megabytes

    from namefold.core.mentions.guessing import guess_batch
    from namefold.core.sheets.reading import load_source, read_sheet
    from namefold.core.sheets.sheet import Edits
    from namefold.core.sheets.writing import write_sheet

    began = time.perf_counter(), time.process_time()
    sheet = guess_batch(read_sheet(load_source(path))).sheet
    opened, cpu, peak = time.perf_counter() - began[0], time.process_time() - began[1], peak_megabytes()
    column = sheet.find_column("name")
    renamed = {row: f"X{name}" for row, name in enumerate(sheet.columns[column]) if name and not row % 10}
    start = time.perf_counter()
    write_sheet(sheet, Edits({column: renamed}), path.with_stem("out"))
    print(
        f"{path.suffix}, {path.stat().st_size / 1e6:.0f} MB, {sheet.row_count:,} rows: "
        f"opens in {opened:.1f} s ({cpu:.1f} s of CPU) and {peak:.0f} MB; "
        f"exports {len(renamed):,} changed headings in "
        f"{time.perf_counter() - start:.1f} s and {peak_megabytes():.0f} MB"
    )


if __name__ == "__main__":
    if sys.argv[1] == "--measure":
        measure(Path(sys.argv[2]))
    else:
        for suffix in CARRIERS:
            with tempfile.TemporaryDirectory() as folder:
                make(Path(sys.argv[1]), path := Path(folder) / f"records{suffix}")
                subprocess.run([sys.executable, __file__, "--measure", path], check=True)
