import os
import subprocess
import sys

import pytest

from namefold.gui.start import display

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


def launch(folder, *arguments, before="", **variables):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    environment |= {"XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder), **variables}
    code = f"import sys\n{before}\nfrom namefold.gui.start.launch import main\nsys.exit(main())"
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True, timeout=120)


@on_linux
def test_with_no_display_it_points_to_the_command_line(tmp_path):
    result = launch(tmp_path, "--sample")
    assert result.returncode == 2
    cause, remedy = result.stderr.splitlines()
    assert "no display" in cause
    assert "namefold-cli" in remedy


@on_linux
def test_qt_failing_to_load_is_explained_without_a_traceback(tmp_path):
    lacking = (
        "sys.modules['PySide6.QtWidgets'] = None\n"
        "from namefold.gui.start import display\n"
        "display.LIBRARIES = {'libc.so.6': 'libc6', 'libabsent.so.9': 'libabsent9'}"
    )
    result = launch(tmp_path, before=lacking, DISPLAY=":0")
    assert result.returncode == 2
    assert result.stderr.splitlines()[1] == "On Debian or Ubuntu: sudo apt install libabsent9"


@on_linux
def test_a_display_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("DISPLAY", ":7")
    monkeypatch.setattr(display, "LIBRARIES", {})
    assert "the display :7 does not answer" in display.explain_failure("could not connect to display :7")


def test_a_file_and_the_sample_cannot_both_be_opened(tmp_path):
    result = launch(tmp_path, "names.csv", "--sample")
    assert result.returncode == 2
    assert "not allowed with" in result.stderr


def test_garbage_is_collected_by_the_window_and_never_by_a_job(tmp_path):
    before = """
import gc, os, threading
from namefold.gui.shell.window import MainWindow

def litter(progress):
    def collected(phase, info):
        os._exit(0 if threading.current_thread() is threading.main_thread() else 3)

    gc.callbacks.append(collected)
    return [[] for _ in range(100_000)]

kept = []
MainWindow.open_sample = lambda window: window.recorder.jobs.start(litter, kept.append)
"""
    assert launch(tmp_path, "--sample", before=before, QT_QPA_PLATFORM="offscreen").returncode == 0


DOUBLE_CLICKED = """
from namefold.gui.desktop import system as desktop
sys.stderr = None
desktop._show = lambda message, failed: open("dialog.txt", "w", encoding="utf-8").write(message)
"""


@pytest.mark.parametrize(
    ("fault", "arguments", "platform", "said"),
    [
        ("sys.modules['PySide6.QtWidgets'] = None", [], "offscreen", "namefold-cli"),
        ("", [], "absent", "namefold-cli"),
        ("sys.modules['namefold.gui.shell.window'] = None", [], "offscreen", "ModuleNotFoundError"),
        ("", ["one.csv", "two.csv"], "offscreen", "two.csv"),
    ],
    ids=["no Qt", "no platform", "a part is missing", "two files"],
)
def test_a_failure_at_start_is_a_dialog_where_nobody_reads_the_output(
    tmp_path, fault, arguments, platform, said
):
    if platform == "absent" and os.name == "nt":
        pytest.skip("there Qt shows a dialog of its own, and waits")
    before = f"{DOUBLE_CLICKED}{fault}\nimport os\nos.environ['QT_QPA_PLATFORM'] = {platform!r}"
    assert launch(tmp_path, *arguments, before=before).returncode == 2
    assert said in (tmp_path / "dialog.txt").read_text("utf-8")


def test_a_file_that_the_system_hands_over_is_opened(tmp_path):
    before = """
import os
os.environ["QT_QPA_PLATFORM"] = "offscreen"
from PySide6.QtGui import QFileOpenEvent, QGuiApplication
from namefold.gui.shell.window import MainWindow

MainWindow.open_sample = lambda window: QGuiApplication.sendEvent(qApp, QFileOpenEvent("Zoë.namefold"))
MainWindow.open_path = lambda window, path: os._exit(7 if path.name == "Zoë.namefold" else 1)
"""
    assert launch(tmp_path, "--sample", before=before).returncode == 7


def test_the_welcome_page_does_not_wait_for_the_engine(tmp_path):
    shown = (
        "from PySide6.QtWidgets import QApplication\n"
        "from namefold.gui.start.first_frame import FirstFrame\n"
        "app, window = QApplication(), FirstFrame()\n"
        "window.show()\n"
        "print('numpy' in sys.modules, flush=True)\n"
        "import os; os._exit(0)"
    )
    assert launch(tmp_path, before=shown, QT_QPA_PLATFORM="offscreen").stdout == "False\n"


def test_a_click_while_the_engine_loads_is_carried_out(tmp_path):
    before = """
import os
os.environ["QT_QPA_PLATFORM"] = "offscreen"
from namefold.gui.shell.window import MainWindow
from namefold.gui.start.first_frame import FirstFrame

FirstFrame.showEvent = lambda frame, event: frame.welcome.sample_button.click()
MainWindow.open_sample = lambda window: os._exit(7 if window.isVisible() else 1)
"""
    assert launch(tmp_path, before=before).returncode == 7
