import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QPushButton, QTableView, QTabWidget, QWidget

from namefold.core.base.errors import OUT_OF_MEMORY
from namefold.gui.start.crash import LOG_LIMIT, CrashReporter
from namefold.gui.widgets.plot import Plot
from namefold.gui.widgets.tables import FixedTable

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def log(tmp_path):
    return tmp_path / "data" / "errors.log"


@pytest.fixture
def reporter(qapp, log, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    reporter = CrashReporter(log=log)
    reporter.install()
    yield reporter
    reporter.dialog.close()


def fail_in_a_thread(qtbot, reporter, work=lambda: 1 / 0):
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    qtbot.waitUntil(lambda: reporter.dialog is not None)


def test_an_error_in_a_click_is_shown_logged_and_can_be_copied(qtbot, reporter, log):
    button = QPushButton()
    button.clicked.connect(lambda: {}["<b>Wolfe"])
    button.click()
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    reporter.dialog.copy.click()
    assert QApplication.clipboard().text().endswith("KeyError: '<b>Wolfe'\n")
    assert QApplication.clipboard().text() in log.read_text("utf-8")
    assert str(log) in reporter.dialog.message.text()


def test_later_errors_are_logged_while_the_first_stays_on_show(qtbot, reporter, log):
    fail_in_a_thread(qtbot, reporter)
    fail_in_a_thread(qtbot, reporter, [].pop)
    QApplication.processEvents()
    assert "ZeroDivisionError" in reporter.dialog.details.toPlainText()
    assert "IndexError" in log.read_text("utf-8")


def test_an_error_is_shown_even_if_the_log_cannot_be_written(qtbot, reporter, log):
    log.parent.write_text("a file where the folder should be")
    fail_in_a_thread(qtbot, reporter)
    assert "ZeroDivisionError" in reporter.dialog.details.toPlainText()
    assert "errors.log" not in reporter.dialog.message.text()


def test_the_log_does_not_grow_for_ever(qtbot, reporter, log):
    log.parent.mkdir()
    log.write_text("x" * (LOG_LIMIT + 1))
    fail_in_a_thread(qtbot, reporter)
    assert log.read_text("utf-8").count("x" * 10) == 0
    assert log.with_name("errors.old.log").stat().st_size == LOG_LIMIT + 1


def test_running_out_of_memory_is_one_line(qtbot, reporter):
    reporter.report(MemoryError, MemoryError(), None)
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    assert reporter.dialog.text() == OUT_OF_MEMORY


@pytest.mark.parametrize("override", ["showEvent", "paintEvent", "sizeHint", "event"])
def test_an_error_in_a_method_that_qt_calls_is_shown(qtbot, reporter, override):
    def fail(widget, *event):
        if override == "event" and event[0].type() != QEvent.Type.Show:
            return QWidget.event(widget, *event)
        raise IndexError(override)

    tabs = QTabWidget()
    qtbot.addWidget(tabs)
    tabs.addTab(type("Faulty", (QWidget,), {override: fail})(), "Faulty")
    tabs.show()
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    assert f"IndexError: {override}" in reporter.dialog.details.toPlainText()


@pytest.mark.parametrize("override", ["rowCount", "data", "flags", "headerData"])
def test_so_is_one_in_a_table(qtbot, reporter, override):
    view = QTableView()
    qtbot.addWidget(view)
    view.setModel(type("Faulty", (FixedTable,), {override: lambda *given: 1 / 0})(["a"], [["b"]], view))
    view.show()
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    assert "ZeroDivisionError" in reporter.dialog.details.toPlainText()


def test_so_is_one_in_a_plot(qtbot, reporter):
    plot = Plot("Faulty")
    qtbot.addWidget(plot)
    plot.getAxis("left").tickStrings = lambda *given: 1 / 0
    plot.show()
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    assert "ZeroDivisionError" in reporter.dialog.details.toPlainText()


def test_a_hard_crash_leaves_its_stack_in_the_log(log):
    crash = """
import faulthandler, pathlib, sys
from namefold.gui.start.crash import CrashReporter
CrashReporter(log=pathlib.Path(sys.argv[1])).log_hard_crashes()
def fall_over():
    faulthandler._sigsegv()
fall_over()
"""
    assert subprocess.run([sys.executable, "-c", crash, log], capture_output=True).returncode
    assert "fall_over" in log.read_text("utf-8")
