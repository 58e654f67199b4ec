"""The Network tab on all the imprints. Usage: python tests/benchmarks/network.py SHARED_FOLDER

It takes under a minute. Without a display it draws off screen, with the same painter.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from namefold.core.exchange.network import edge_table, network_graphml
from namefold.core.exchange.register import register
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.finding import FindSettings
from namefold.core.project.project import Project
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.gui.network.tab import NetworkTab
from namefold.gui.widgets import look
from namefold.gui.work.document import Document
from namefold.gui.work.recorder import Recorder

TARGET_MS = 30
FRAMES = 60


def timed(work):
    start, processor = time.perf_counter(), time.process_time()
    work()
    return 1000 * (time.perf_counter() - start), 1000 * (time.process_time() - processor)


def settle(tab):
    while tab.jobs.busy:
        QApplication.processEvents()
        time.sleep(0.002)
    QApplication.processEvents()


def pan(tab):
    """Drag to and fro. A frame is one move of the mouse and the painting that follows it."""
    canvas = tab.plot.viewport()
    start = canvas.rect().center()

    def frame(step):
        QTest.mouseMove(canvas, start + QPoint(6, 3) * (10 - abs(step % 20 - 10)))
        canvas.repaint()

    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=start)
    frames, views = [], set()
    for step in range(1, FRAMES + 1):
        time.sleep(0.012)  # pyqtgraph drops moves that come faster than a hundred a second.
        frames.append(timed(lambda step=step: frame(step)))
        views.add(tab.plot.view.viewRect().left())
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=start + QPoint(6, 3))
    assert len(views) > 5, "The picture did not move."
    clock, processor = zip(*frames, strict=True)
    return statistics.median(clock), max(clock), statistics.median(processor)


def main(shared, folder):
    app = QApplication([])
    look.apply(app, dark=False)
    sheet = read_sheet(load_source(shared / "data" / "imprints" / "earlyprint.csv"))
    batch = Batch(
        sheet, (sheet.find_column("value"),), sheet.find_column("year"), FindSettings(extract="imprint")
    )
    recorder = Recorder()
    recorder.set_project(
        Project.create(folder / "p.namefold", Inputs((batch,), Settings.for_preset("early-modern")))
    )
    document = Document(recorder)
    tab = NetworkTab(document)
    tab.resize(1366, 620)
    steps = {"Building the overview": timed(lambda: (tab.show(), settle(tab)))}
    network = tab.scene.network
    print(f"{sheet.row_count:,} imprints, {len(network.people):,} people, {len(network.a):,} links\n")
    panned = {"The overview": pan(tab)}
    tab.plot.zoom_to(0)
    panned["The largest community"] = pan(tab)
    busiest = document.state.groups.mentions_of(network.degree.argmax())
    steps["Opening a circle"] = timed(lambda: (tab.reveal(busiest[:1].tolist()), settle(tab)))
    panned["The largest circle"] = pan(tab)
    steps["The register"] = timed(lambda: register([document.state]))
    steps["The edge table"] = timed(lambda: edge_table(network))
    steps["GraphML"] = timed(lambda: network_graphml(network))
    document.close()
    recorder.set_project(None)

    print(f"| Panning, target {TARGET_MS} ms | Median, ms | Slowest, ms | Processor, ms |\n|---|---|---|---|")
    for name, figures in panned.items():
        print(f"| {name} | " + " | ".join(f"{figure:.0f}" for figure in figures) + " |")
    print("\n| Step | Seconds | Processor seconds |\n|---|---|---|")
    for name, (clock, processor) in steps.items():
        print(f"| {name} | {clock / 1000:.2f} | {processor / 1000:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
