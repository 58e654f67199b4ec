"""How soon the next question is on screen. Usage: xvfb-run -a python next_question.py SHARED_FOLDER

It answers 100 questions on stationers with its evidence, in the real window, by key, at a quick reader's
pace, so that surveys run in the background meanwhile. It takes about two minutes, and fails if the
95th percentile is over 100 ms.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from namefold.gui.files import recents
from namefold.gui.shell.window import MainWindow
from namefold.gui.widgets import look
from namefold.gui.work.interpreter import share_interpreter

ANSWERS, READING, TARGET = 100, 0.8, 100


def wait(done):
    loop, timer = QEventLoop(), QTimer(interval=2)
    timer.timeout.connect(lambda: done() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


def pause(seconds):
    until = time.perf_counter() + seconds
    wait(lambda: time.perf_counter() > until)


def open_questions(path, folder):
    """The window, and its Questions tab with the first question up."""
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    recents.unsaved_folder = lambda: folder
    recents.remember_author("")
    look.apply(QApplication.instance(), dark=False)
    share_interpreter(QApplication.instance())
    window = MainWindow()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setGeometry(0, 0, 1366, 700)
    window.show()
    window.open_path(path)
    wait(lambda: (dialog := QApplication.activeModalWidget()) and not dialog.jobs.busy)
    QApplication.activeModalWidget().go.click()
    wait(lambda: window.document and not window.document.jobs.busy)
    window.activateWindow()
    start = time.perf_counter()
    window.show_tab("questions")
    tab = window.workbench.tab("questions")
    wait(lambda: tab.asking.question and window.isActiveWindow())
    print(f"First question: {time.perf_counter() - start:.1f} s")
    return window, tab


def main(shared):
    application = QApplication(["namefold"], organizationName="Namefold benchmark")
    with tempfile.TemporaryDirectory() as folder:
        table = pd.read_csv(shared / "data" / "evidence" / "stationers.csv", dtype=str)
        table.drop(columns=["label", "expansion"]).to_csv(path := Path(folder, "table.csv"), index=False)
        window, tab = open_questions(path, Path(folder))
        assert window.document.state.judge.weighs
        times = []
        for _ in range(ANSWERS):
            pause(READING)
            question, start = tab.asking.question, np.array([time.perf_counter(), time.thread_time()])
            QTest.keyClick(tab, Qt.Key.Key_S if question.chance > 0.5 else Qt.Key.Key_D)
            assert tab.asking.question not in (None, question)
            application.processEvents()
            times.append(1000 * ([time.perf_counter(), time.thread_time()] - start))
        window.projects.close_at_once()
    for name, taken in zip(
        ("From key to painted question", "of which the window's own work"), np.transpose(times), strict=True
    ):
        print(
            name + ": median {:.0f} ms, 95% {:.0f}, most {:.0f}".format(*np.percentile(taken, [50, 95, 100]))
        )
    return bool(np.percentile(times, 95, axis=0)[0] > TARGET)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
