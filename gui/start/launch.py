"""The `namefold` command. Qt is imported late, so that its absence can be explained."""

import argparse
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from namefold.core.base.errors import NamefoldError
from namefold.gui.desktop.system import tell
from namefold.gui.start.display import explain_error, explain_failure
from namefold.resources import FOLDER

if TYPE_CHECKING:
    from namefold.gui.shell.window import MainWindow
    from namefold.gui.start.application import Application

CANNOT_OPEN = 2


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse(argv)
    if arguments.register or arguments.unregister:
        return _register(arguments.register)
    try:
        app = _start_qt()
    except ImportError as error:
        tell(explain_failure(str(error)))
        return CANNOT_OPEN
    try:
        window = _open_window(app, arguments)
    except Exception:
        # The usual error dialog waits for an event loop that would never run.
        tell(explain_error(traceback.format_exc(limit=-4)))
        return CANNOT_OPEN
    # Python would see Ctrl+C only at the next click. Decisions are already on disk, so just stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec() if window else 0


def _open_window(app: "Application", arguments: argparse.Namespace) -> "MainWindow | None":
    from PySide6.QtCore import QTimer

    from namefold.gui.start import crash

    reporter = crash.CrashReporter(app)
    reporter.install()
    reporter.log_hard_crashes()
    _introduce(app)

    from namefold.gui.start.first_frame import FirstFrame
    from namefold.gui.widgets import look
    from namefold.gui.work.interpreter import share_interpreter

    look.apply(app)
    frame = FirstFrame()
    frame.show()
    if arguments.sample:
        frame.open_sample()
    elif arguments.file:
        frame.open_path(arguments.file)
    app.file_requested.connect(frame.open_path)
    if (window := frame.load_window()) is None:
        return None
    app.file_requested.disconnect(frame.open_path)
    app.file_requested.connect(window.open_path)
    QTimer.singleShot(0, lambda: frame.pass_on(window))
    share_interpreter(app)
    return window


def _register(wanted: bool) -> int:
    from namefold.gui.desktop import file_type

    try:
        tell(file_type.register() if wanted else file_type.unregister(), failed=False)
    except NamefoldError as error:
        tell(f"namefold: {error}")
        return CANNOT_OPEN
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # Dropping two files on the program ends here too.
        tell(f"{self.format_usage()}namefold: {message}")
        sys.exit(CANNOT_OPEN)


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="namefold",
        description="Open the Namefold window, which groups the variant spellings of names.",
        epilog="To work without a window, use namefold-cli.",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a spreadsheet or a project")
    source.add_argument("--sample", action="store_true", help="open the built-in, invented catalogue")
    source.add_argument("--register", action="store_true", help="make a double-click on a project open it")
    source.add_argument("--unregister", action="store_true", help="take that back")
    return parser.parse_args(argv)


def _start_qt() -> "Application":
    from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler

    from namefold.gui.start.application import Application

    complaints: list[str] = []

    def hear(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        complaints.append(message)
        if kind == QtMsgType.QtFatalMsg:
            tell(explain_failure("\n".join(complaints)))
            os._exit(CANNOT_OPEN)  # Qt aborts as soon as this returns.

    qInstallMessageHandler(hear)
    Application.setApplicationName("Namefold")
    Application.setOrganizationName("Namefold")
    app = Application(sys.argv[:1])
    qInstallMessageHandler(None)
    for complaint in complaints:
        print(complaint, file=sys.stderr)
    return app


def _introduce(app: "Application") -> None:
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


if __name__ == "__main__":
    sys.exit(main())
