"""How long facets, sorts and edits take on a million rows, and whether a bad pattern stalls the window.

    python tests/benchmarks/edits.py [ROWS]

Each facet and sort starts from a column of which nothing has been worked out. An edit is timed from its
preview to its being on disk, in a project with a field of names, as the window's background threads do it.
"""

import os
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas  # noqa: F401 - the window has loaded it by the time a facet is asked for

from namefold.core.edits.facets import Facet, suited
from namefold.core.edits.faults import find_faults
from namefold.core.edits.previews import preview
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.edits.viewing import Sort, view_of
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.project import editing
from namefold.core.project.project import Project
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source

HEADER = ("title", "kind", "tags", "price", "date", "maker")
TITLE, KIND, TAGS, PRICE, DATE, MAKER = range(6)
PLAIN = {"pattern": False, "case": False, "whole": False}


def invented(rows):
    """Every title differs. There are 2,000 kinds, 40,000 sets of tags, 100,000 prices and 4,000 dates."""
    draw = np.random.default_rng(0)
    words = ["".join(draw.choice(list("aeioulmnrstbdk"), draw.integers(4, 10))) for _ in range(2000)]
    forms = ("{}", "ca. {}", "{}?", "before {}", "May {}", "3 June {}", "[{}]", "{}s")
    numbers = zip(draw.permutation(rows).tolist(), *draw.integers(0, 2000, (3, rows)).tolist(), strict=True)
    lines = (
        f"The {words[a]} of {words[b]} no. {n} ,{words[c]},{words[a % 200]}|{words[b % 200]},"
        f"{n % 100_000 / 100},{forms[a % 8].format(1400 + b % 500)},John {words[c % 300].title()}"
        for n, a, b, c in numbers
    )
    return read_sheet(Source("million.csv", "\n".join([",".join(HEADER), *lines]).encode()))


def timed(what, work):
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    print(
        f"{what:44}{time.perf_counter() - wall:6.2f} s   ({time.process_time() - cpu:.2f} s of CPU)",
        flush=True,
    )


def explore(sheet):
    def facet(column, kind=""):
        table = Table.of(sheet)
        view_of(table, [Facet(kind, column) if kind else suited(table, column)])

    for column in range(MAKER):
        timed(f"Facet on {HEADER[column]}", lambda column=column: facet(column))
    timed("Facet of duplicates on title", lambda: facet(TITLE, "duplicates"))
    for column in range(MAKER):
        timed(f"Sort by {HEADER[column]}", lambda column=column: view_of(Table.of(sheet), (), Sort(column)))
    timed("What needs cleaning", lambda: find_faults(Table.of(sheet)))


def edit(sheet, folder):
    inputs = Inputs((Batch(sheet, (MAKER,)),), replace(Settings.for_preset("people"), strictness=50))
    project = Project.create(Path(folder, "million.namefold"), inputs)
    (batch_id,) = editing.batch_ids(project.workspace)

    def make(step):
        trial = editing.try_step(project.workspace, batch_id, step)
        preview(trial.difference, step)
        project.commit(editing.edit(project.workspace, batch_id, step))

    first = project.workspace.setup.table(batch_id).row_ids[:1]
    for what, step in {
        "Type in a cell": Step("type", (KIND,), {"text": "x", "as read": None}, first),
        "Change the case of kind": Step("case", (KIND,), {"to": "title"}),
        "Trim title": Step("trim", (TITLE,)),
        "Replace in title": Step("replace", (TITLE,), PLAIN | {"find": "no.", "put": "number"}),
        "Replace by a pattern in title": Step(
            "replace", (TITLE,), PLAIN | {"find": "^The ", "put": "", "pattern": True}
        ),
        "Change the case of title": Step("case", (TITLE,), {"to": "title"}),
        "Split title": Step("split column", (TITLE,), {"separator": " Of ", "headers": ["a", "b"]}),
        "Join kind and tags": Step("join columns", (KIND, TAGS), {"separator": ": ", "header": "c"}),
        "Read the dates": Step("dates", (DATE,), {"circa": 5, "order": "", "corrections": {}}),
    }.items():
        timed(what, lambda step=step: make(step))
    project.close()


def bad_pattern():
    """The longest that a timer on the window's thread waits while a pattern backtracks without end."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtCore import QCoreApplication, QTimer

    from namefold.core.edits.patterns import replacer
    from namefold.gui.work.jobs import Jobs

    app, ticks, said = QCoreApplication([]), [time.perf_counter()], []
    timer, jobs = QTimer(interval=5), Jobs()
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    replaced = replacer("(a|aa)+$", "", pattern=True, case=True, whole=False)
    jobs.start(lambda progress: replaced("a" * 80 + "!"), print, lambda text: (said.append(text), app.quit()))
    app.exec()
    print(f"A bad pattern is refused after {ticks[-1] - ticks[0]:.1f} s: {said[0][:26]}")
    print(f"Longest wait of the window meanwhile: {np.diff(ticks).max() * 1000:.0f} ms")


if __name__ == "__main__":
    million = invented(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
    explore(million)
    with tempfile.TemporaryDirectory() as scratch:
        edit(million, scratch)
    bad_pattern()
