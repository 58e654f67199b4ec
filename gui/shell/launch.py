"""The `namefold` command. Qt is imported late, so that its absence can be explained."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from namefold.gui.shell.display import explain_failure
from namefold.resources import FOLDER

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

CANNOT_OPEN = 2


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse(argv)
    try:
        app = _start_qt()
    except ImportError as error:
        print(explain_failure(str(error)), file=sys.stderr)
        return CANNOT_OPEN

    from PySide6.QtCore import QTimer

    from namefold.gui.shell import crash

    crash.CrashReporter(app).install()
    _introduce(app)

    from namefold.gui.shell.window import MainWindow
    from namefold.gui.widgets import look
    from namefold.gui.work.interpreter import share_interpreter

    look.apply(app)
    window = MainWindow()
    window.show()
    if arguments.sample:
        QTimer.singleShot(0, window.open_sample)
    elif arguments.file:
        QTimer.singleShot(0, lambda: window.open_path(arguments.file))
    share_interpreter(app)
    # Python would see Ctrl+C only at the next click. Decisions are already on disk, so just stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec()


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="namefold",
        description="Open the Namefold window, which groups the variant spellings of names.",
        epilog="To work without a window, use namefold-cli.",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a spreadsheet or a project")
    source.add_argument("--sample", action="store_true", help="open the built-in, invented catalogue")
    return parser.parse_args(argv)


def _start_qt() -> "QApplication":
    from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    complaints: list[str] = []

    def hear(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        complaints.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(explain_failure("\n".join(complaints)), file=sys.stderr, flush=True)
            os._exit(CANNOT_OPEN)  # Qt aborts as soon as this returns.

    qInstallMessageHandler(hear)
    QApplication.setApplicationName("Namefold")
    QApplication.setOrganizationName("Namefold")
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    for complaint in complaints:
        print(complaint, file=sys.stderr)
    return app


def _introduce(app: "QApplication") -> None:
    """Give the desktop the program's icon, and the program the user's language."""
    from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
    from PySide6.QtGui import QIcon

    app.setDesktopFileName("namefold")
    app.setWindowIcon(QIcon(str(FOLDER / "icons" / "namefold.svg")))
    for name, folder in (
        ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        ("namefold", str(FOLDER / "translations")),
    ):
        translator = QTranslator(app)
        if translator.load(QLocale(), name, "_", folder):
            app.installTranslator(translator)
