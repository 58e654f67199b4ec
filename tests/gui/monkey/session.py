"""One seed of the monkey, in the folder that it is started in: `session.py SEED STEPS [trace]`."""

import faulthandler
import json
import os
import sys
import threading
import time
import traceback
import warnings
from collections import Counter, deque
from functools import partial
from pathlib import Path
from random import Random

from hands import Hands
from ledger import Ledger
from PySide6.QtCore import (
    QEvent,
    QMimeData,
    QObject,
    QPointF,
    QSettings,
    Qt,
    QTimer,
    QUrl,
    qInstallMessageHandler,
)
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QMessageBox, QPushButton
from world import World, confine_writing

from namefold.gui.desktop import file_type
from namefold.gui.files import recents
from namefold.gui.questions import asking
from namefold.gui.shell.window import MainWindow
from namefold.gui.start.overrides import guard_overrides
from namefold.gui.widgets import look
from namefold.gui.work.interpreter import share_interpreter
from namefold.gui.work.jobs import Jobs, end_all_jobs

HANG_SECONDS = 300
PAINTED = 0.25
# What Qt says of having no screen or no font for a script, and of the monkey's own aim.
HARMLESS = (
    "This plugin does not support",
    "Mouse event",
    "QFont",
    "Populating font",
    "QStandardPaths",
    "OpenType support missing",
)
WAIVERS = (" without finishing", "Discard the unsaved work")


class Shutter(QObject):
    """Painting is most of what a step costs, so the main window is painted only after some of them."""

    open = False

    def eventFilter(self, window, event):
        return not self.open and event.type() == QEvent.Type.UpdateRequest

    def paint(self, window):
        self.open = True
        QApplication.sendEvent(window, QEvent(QEvent.Type.UpdateRequest))
        self.open = False


class Monkey:
    """It steps from a timer, so that it goes on inside any dialog that runs an event loop of its own."""

    def __init__(self, folder, seed, steps, trace):
        self.folder, self.random, self.steps, self.trace = folder, Random(seed), steps, trace
        self.world, self.hands = World(folder, self.random), Hands(self.random)
        self.ledger = Ledger(self.complain)
        self.done, self.faults, self.seen, self.used = 0, {}, set(), Counter()
        self.log, self.recent = (folder / "steps.log").open("w", 1, "utf-8"), deque(maxlen=12)
        self.window, self.hasty, self.shutter = None, 0, Shutter()
        QSettings().setValue("folder", str(self.world.folder))

    def complain(self, what, details=""):
        self.faults.setdefault(what, "\n".join([*self.recent, what, details[-3000:]]))

    def report(self, kind, error, trace):
        where = traceback.extract_tb(trace)[-1:]
        place = "".join(f" in {Path(each.filename).name}:{each.lineno}" for each in where)
        self.complain(
            kind.__name__ + place, "".join(traceback.format_exception(kind, error, trace, limit=-9))
        )

    def hear(self, kind, context, message):
        if not message.startswith(HARMLESS):
            self.complain(f"Qt: {message[:60]}", message + "\n" + "".join(traceback.format_stack(limit=6)))

    def tick(self):
        busy = [jobs.running for jobs in self.window.findChildren(Jobs) if jobs.busy] if self.window else []
        # A command that asks a question holds up the queue until it has its answer.
        is_asking = isinstance(QApplication.activeModalWidget(), QMessageBox)
        if busy and not self.hasty and not is_asking:
            self.ledger.gate.set()
            for job in filter(None, busy):
                job.wait(50)
            QTimer.singleShot(1, self.tick)
            return
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        if self.done >= self.steps and not (self.window and self.window.isVisible()):
            self.finish()
        QTimer.singleShot(1, self.tick)
        self.pace()
        if self.window and self.random.random() < PAINTED:
            self.shutter.paint(self.window)
        moves = list(self.moves())
        # What has been done least is done more.
        weights = [weight / (1 + self.used[name]) ** 0.3 for name, weight, _ in moves]
        name, _, do = self.random.choices(moves, weights)[0]
        self.seen.update(name for name, _, _ in moves)
        self.used[name] += 1
        self.done += 1
        self.note(name)
        self.ledger.waived |= name.endswith(WAIVERS)
        do()

    def note(self, text):
        line = f"{self.done:5} {'' if self.ledger.gate.is_set() else '(jobs held) '}{text}"
        self.recent.append(line)
        print(line, file=self.log)
        if self.trace:
            print(line, flush=True)

    def pace(self):
        """Now and then, do not wait for jobs: hold them running, or race with them."""
        self.hasty = max(self.hasty - 1, 0)
        if not self.hasty and self.done < self.steps and self.random.random() < 0.05:
            self.hasty = self.random.randint(3, 12)
            if self.random.random() < 0.7:
                self.ledger.gate.clear()
        elif not self.hasty:
            self.ledger.gate.set()

    def moves(self):
        window, hands = self.window, self.hands
        popup, modal = QApplication.activePopupWidget(), QApplication.activeModalWidget()
        top = popup or modal or window
        if self.done >= self.steps:
            if self.done > self.steps + 60:
                self.complain("The window cannot be quit")
                self.finish()
            yield "End", 1, partial(self.end, top)
        elif window is None or not window.isVisible():
            yield "Start the program", 1, self.start
        elif popup:
            yield from (
                hands.in_menu(popup) if isinstance(popup, QMenu) else [("Popup Escape", 1, popup.close)]
            )
        elif isinstance(modal, QFileDialog):
            yield "Choose a file", 8, partial(self.choose_file, modal)
            yield "Choose no file", 1, modal.reject
        else:
            manual = window.dialogs.manual
            top = manual if not modal and manual and manual.isVisible() else top
            if not top.isActiveWindow():
                top.activateWindow()
            controls = list(hands.controls(top))
            total = sum(weight for _, weight, _ in controls)
            yield from controls
            yield "Any key", total / 8, partial(hands.press_any_key, top)
            if top is window:
                yield from self.in_the_window()
            else:
                yield f"{type(top).__name__} Escape", total / 15 + 0.1, top.close
                for button in top.findChildren(QPushButton):
                    if button.isDefault() and button.isEnabled() and not isinstance(top, QMessageBox):
                        yield f"{type(top).__name__} Enter", total / 2, button.click
                yield "Quit from the desktop", total / 150, window.close
                yield "Open from the desktop", total / 150, lambda: window.open_path(self.any_file())

    def in_the_window(self):
        window, project = self.window, self.window.recorder.project
        yield from self.hands.commands(window.menuBar())
        yield "Drop a file", 0.2 if project else 6, self.drop
        yield (
            "Resize",
            0.2,
            lambda: window.resize(self.random.randint(700, 1366), self.random.randint(500, 768)),
        )
        yield "Edit a catalogue", 0.8, lambda: self.world.edit_a_catalogue(project)
        if project and not self.hasty and not window.recorder.gone and project.path.exists():
            yield "A colleague works", 0.8, lambda: self.world.let_a_colleague_work(project)
            yield "Pull the plug", 0.8, self.pull_the_plug
            if os.name != "nt":
                yield "Tamper with the file", 0.3, lambda: self.note(self.world.tamper_with(project))

    def start(self):
        if self.window:
            self.window.deleteLater()
        self.window = MainWindow()
        self.window.installEventFilter(self.shutter)
        self.ledger.watch(self.window.recorder)
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1100, 640)
        self.window.show()
        self.window.activateWindow()

    def end(self, top):
        if isinstance(top, QMessageBox):
            buttons = [each for each in top.buttons() if "Discard" in each.text()]
            self.ledger.waived |= bool(buttons)
            if self.window.projects.departing and not buttons:
                self.done -= 1  # It is finishing what was confirmed.
                time.sleep(0.003)
            else:
                (buttons or top.buttons())[0].click()
        else:
            top.close()

    def any_file(self):
        return self.world.file_for("*.csv *.xlsx *.namefold", "")

    def drop(self):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path := self.any_file()))])
        self.note(path.name)
        plain = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(self.window, kind(QPointF(300, 300), *plain))

    def choose_file(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave and self.random.random() < 0.85:
            path = self.world.new_file()
        else:
            path = self.world.file_for(dialog.nameFilters()[0], dialog.windowTitle())
        self.note(f"{dialog.windowTitle()}: {path.name}")
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)

    def pull_the_plug(self):
        """The file as it is at this moment has everything that the window has shown as done."""
        recorder = self.window.recorder
        if self.window.saving.is_safe() and not recorder.jobs.busy:
            copy = self.world.copy_of(recorder.project)
            self.ledger.check_file(copy, recorder.history, recorder.workspace)
            copy.unlink()

    def finish(self):
        self.ledger.gate.set()
        end_all_jobs()
        outcome = {
            "steps": min(self.done, self.steps),
            "faults": self.faults,
            "seen": sorted(self.seen),
            "used": self.used,
            "verbs": self.ledger.verbs,
            "checks": self.ledger.checks,
        }
        (self.folder / "outcome.json").write_text(json.dumps(outcome), "utf-8")
        os._exit(0)


def main():
    folder = Path.cwd().resolve()
    faulthandler.enable()
    confine_writing(folder)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    recents.unsaved_folder = lambda: folder / "unsaved"
    file_type.register = lambda: "The monkey leaves the desktop as it is."
    QDesktopServices.openUrl = lambda url: True
    if int(sys.argv[1]) % 2:
        asking._ANSWERED_AT_ONCE = 0  # As in a large file.
    app = QApplication([])
    app.setOrganizationName("Namefold monkey")
    app.setQuitOnLastWindowClosed(False)
    guard_overrides()
    look.apply(app, dark=False)
    app.clipboard().setText("name\tyear\nZoë Roe\t1590\nZoe Roe\t1591\nZ. Roe\t\n")
    monkey = Monkey(folder, int(sys.argv[1]), int(sys.argv[2]), len(sys.argv) > 3)
    sys.excepthook = monkey.report
    threading.excepthook = lambda failure: monkey.report(*failure[:3])
    sys.unraisablehook = lambda failure: monkey.report(*failure[:3])
    warnings.simplefilter("error")
    qInstallMessageHandler(monkey.hear)
    share_interpreter(app)
    QTimer.singleShot(0, monkey.tick)
    app.exec()


if __name__ == "__main__":
    main()
