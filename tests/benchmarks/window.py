"""How quickly and smoothly the real window responds. It needs a display: xvfb-run -a python window.py SHARED

A frame is the time between two repaints of the Names tab's tables (or of whichever tab is showing), which a
timer asks for every 16 ms.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from namefold.core.review import commands
from namefold.core.review.listing import Show
from namefold.gui.files import recents
from namefold.gui.shell.window import MainWindow
from namefold.gui.widgets import look
from namefold.gui.work.interpreter import share_interpreter

LAUNCH = """
import os
from namefold.gui.start import launch
from namefold.gui.shell import welcome
welcome.WelcomePage.paintEvent = lambda page, event: os._exit(0)
launch.main([])
"""


def wait(done):
    loop, timer = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: done() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


def pause(seconds):
    until = time.perf_counter() + seconds
    wait(lambda: time.perf_counter() > until)


class Bench:
    def __init__(self, folder):
        self.folder = folder
        self.window = MainWindow()
        self.jobs = self.window.recorder.jobs
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 768)
        self.window.show()
        pause(2)
        self.window.open_sample()
        self.settle()

    @property
    def document(self):
        return self.window.document

    @property
    def names(self):
        return self.window.workbench.names

    def settle(self):
        wait(lambda: not self.jobs.busy)

    def preview(self, path):
        self.window.open_path(path)
        wait(lambda: (dialog := QApplication.activeModalWidget()) and not dialog.jobs.busy)

    def group(self):
        QApplication.activeModalWidget().go.click()
        self.settle()

    def timed(self, step):
        """Milliseconds until the step's result has been painted."""
        pause(0.05)
        start = time.perf_counter()
        step()
        if self.jobs.busy:
            self.settle()
        QApplication.processEvents()
        return 1000 * (time.perf_counter() - start)

    def frames(self, step):
        times = [time.perf_counter()]

        def paint():
            names = self.names
            for view in (names.groups.table.viewport(), names.view.spellings.table.viewport()):
                view.repaint()
            if not names.isVisible():
                self.window.workbench.currentWidget().repaint()
            times.append(time.perf_counter())

        timer = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(paint)
        timer.start()
        step()
        pause(0.1)
        timer.stop()
        return 1000 * np.diff(times)

    def find_themes(self):
        controls = self.window.workbench.themes.controls
        controls.column.setCurrentIndex(controls.column.findText("title"))
        controls.find_button.click()
        self.settle()
        assert self.document.state.themes

    def export(self, name):
        self.window.menus.export.trigger()
        wait(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        dialog.path.setText(str(self.folder / name))
        dialog.go.click()
        self.settle()
        dialog.reject()
        assert (self.folder / name).exists()

    def cancel_after(self, seconds):
        self.document.change_settings(
            replace(self.document.settings, ignored=(f"word{seconds}",), strictness=None)
        )
        pause(seconds)
        start = time.perf_counter()
        self.jobs.cancel()
        self.settle()
        return 1000 * (time.perf_counter() - start)


def row(name, times):
    print(f"| {name} | {np.median(times):,.0f} ms | {max(times):,.0f} ms |", flush=True)


def launch_times(folder):
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    for _ in range(6):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", LAUNCH], env=os.environ | homes, check=True)
        yield 1000 * (time.perf_counter() - start)


def decide_at_random(project, count):
    rng = random.Random(1)
    while project.history.done < count:
        state = project.state
        history = project.history
        waiting = commands.confident_groups(state, 0)
        for group in waiting[np.argsort(-state.groups.size[waiting])][:50].tolist():
            mentions = state.groups.mentions_of(group)
            last = (
                state.catalogue.mentions.spelling[mentions] == state.catalogue.mentions.spelling[mentions[-1]]
            )
            draw = rng.random()
            if draw < 0.7:
                decision = commands.accept(state, [group])
            elif draw < 0.8:
                decision = commands.reject(state, [group])
            elif draw < 0.9:
                decision = commands.take_out(state, group, mentions[last])
            else:
                decision = commands.rename(state, group, state.groups.name(group).upper())
            history = history.then(decision) if decision else history
        project.record(history)
        project.update()


def on_earlyprint(bench, shared):
    bench.preview(shared / "data/names/earlyprint.csv")
    bench.group()
    document, names, timed = bench.document, bench.names, bench.timed
    row(
        "Select a group, the 100 largest",
        [timed(lambda n=n: names.groups.table.selectRow(n)) for n in range(1, 101)],
    )
    slider, usual = bench.window.strictness.slider, document.state.strictness
    row("Change the strictness", [timed(lambda s=s: slider.setValue(s)) for s in (90, 70, 55, 25, 10, usual)])

    def edit_cost(a, b):
        document.change_settings(
            replace(document.settings, costs=document.settings.costs.with_cost(a, b, 0.2))
        )

    row("Edit a cost", [timed(lambda pair=pair: edit_cost(*pair)) for pair in ("bp", "dt", "mn", "gk", "fs")])

    decide_at_random(document.project, 2000)
    path = document.project.path
    reopened = []
    for _ in range(3):
        bench.window.projects.close()
        reopened.append(timed(lambda: bench.window.open_path(path)))
    row("Reopen with 2,000 decisions", reopened)
    document, names = bench.document, bench.names
    wait(lambda: document.state.linked)
    keys = [names.deciding.same, names.deciding.same, names.deciding.different, names.deciding.unsure] * 10
    row("Decide, with 2,000 decisions standing", [timed(key.trigger) for key in keys])
    row("Undo, with 2,000 decisions standing", [timed(document.undo) for _ in range(10)])


def large_file(shared, folder, count):
    made = subprocess.run(
        [sys.executable, shared / "tools/make_names.py", str(count)],
        capture_output=True,
        text=True,
        check=True,
    )
    lines = (shared / "data/themes/googlenews.csv").read_text(encoding="utf-8").splitlines()[1:]
    titles, rng = [line.rsplit(",", 1)[0].split() for line in lines], random.Random(1)
    header, *rows = made.stdout.splitlines()
    # An extra word makes nearly every title distinct.
    rows = [
        f"{row},{' '.join(rng.choice(titles))} {rng.choice(rng.choice(titles) or ['news'])}" for row in rows
    ]
    (path := folder / f"names{count}.csv").write_text("\n".join([f"{header},title", *rows]), encoding="utf-8")
    return path


def on_many_groups(bench, shared):
    bench.preview(large_file(shared, bench.folder, 300_000))
    bench.group()
    groups, timed = bench.names.groups, bench.timed
    groups.filter.setCurrentIndex(groups.filter.findData(Show.ALL))
    size, header = f"{groups.model.count:,} groups", groups.table.horizontalHeader()
    orders = [(column, order) for column in range(5) for order in Qt.SortOrder]
    row(f"Sort {size}", [timed(lambda order=order: header.setSortIndicator(*order)) for order in orders])
    row(f"Search {size}", [timed(lambda n=n: groups.search.setText("john wol"[:n])) for n in range(1, 9)])
    groups.search.clear()
    row(f"Filter {size}", [timed(lambda n=n: groups.smallest.setValue(n)) for n in (2, 3, 4, 1)])
    row(f"Cancel regrouping {size}", [bench.cancel_after(seconds) for seconds in (0.2, 1, 2, 3, 4, 5)])


def on_large_file(bench, shared):
    path = large_file(shared, bench.folder, 90_000)
    measured = {"Opening": bench.frames(lambda: bench.preview(path)), "Grouping": bench.frames(bench.group)}
    measured["Exporting CSV"] = bench.frames(lambda: bench.export("out.csv"))
    measured["Exporting xlsx"] = bench.frames(lambda: bench.export("out.xlsx"))
    measured["Opening xlsx"] = bench.frames(lambda: bench.preview(bench.folder / "out.xlsx"))
    QApplication.activeModalWidget().reject()
    bench.window.show_tab("themes")
    pause(0.5)
    measured["Finding themes"] = bench.frames(bench.find_themes)
    bench.window.show_tab("names")
    measured["All"] = np.concatenate(list(measured.values()))
    print("\n| 90,000 rows | Frames | Within 50 ms | Longest |\n|---|---|---|---|")
    for name, frames in measured.items():
        print(
            f"| {name} | {len(frames):,} | {(frames <= 50).mean():.1%} | {frames.max():.0f} ms |", flush=True
        )


def main():
    parts = {"earlyprint": on_earlyprint, "many": on_many_groups, "frames": on_large_file}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/ and tools/")
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("| Step | Median | Slowest |\n|---|---|---|")
        if not args.only:
            row("Warm launch to the welcome page", list(launch_times(folder))[1:])
        app = QApplication([])
        app.setOrganizationName("Namefold benchmark")
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, name)
        recents.unsaved_folder = lambda: folder / "unsaved"
        look.apply(app)
        share_interpreter(app)
        for part in [args.only] if args.only else parts:
            bench = Bench(folder)
            parts[part](bench, args.shared)
            bench.window.close()


if __name__ == "__main__":
    main()
