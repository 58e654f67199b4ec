"""An unexpected error is logged on this computer and shown, and the program carries on."""

import faulthandler
import os
import platform
import sys
import threading
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QLabel, QPlainTextEdit, QVBoxLayout

from namefold.core.base.errors import OUT_OF_MEMORY
from namefold.gui.start.overrides import guard_overrides
from namefold.gui.widgets import look

LOG_LIMIT = 500_000


class CrashDialog(QDialog):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(self.tr("Something went wrong"))
        self.resize(680, 420)
        self.message = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName(self.tr("Details of the error"))
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.copy = buttons.addButton(self.tr("&Copy details"), QDialogButtonBox.ButtonRole.ActionRole)
        self.copy.setToolTip(self.tr("Copy the details, to paste them into a report"))
        self.copy.clicked.connect(lambda: QApplication.clipboard().setText(self.details.toPlainText()))
        layout = QVBoxLayout(self)
        for widget in (self.message, self.details, buttons):
            layout.addWidget(widget)

    def present(self, details: str, log: str) -> None:
        lines = [
            self.tr(
                "Namefold met an error of its own and could not finish that step. Your spreadsheet is "
                "untouched and your earlier decisions are saved, so you can carry on."
            ),
            self.tr("Nothing has been sent anywhere. If you report the error, please include the details."),
        ]
        if log:
            lines.append(self.tr("They are also kept in {0}").format(log))
        self.message.setText("\n\n".join(lines))
        self.details.setPlainText(details)
        self.show()


class CrashReporter(QObject):
    """Takes every exception that nothing caught, from any thread."""

    _reported = Signal(str, str)
    _ran_out = Signal()

    def __init__(self, parent: QObject | None = None, log: Path | None = None) -> None:
        super().__init__(parent)
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
        self._log = log or Path(folder) / "errors.log"
        self.dialog: QDialog | None = None
        # Queued, because the error may come from another thread or from the middle of painting.
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._ran_out.connect(self._show_out_of_memory, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.report
        threading.excepthook = lambda failure: self.report(*failure[:3])
        guard_overrides()

    def log_hard_crashes(self) -> None:
        """If the process itself dies, as in a segmentation fault, the log gets every thread's stack."""
        with suppress(OSError):
            self._rotate()
            faulthandler.enable(os.open(self._log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o666))

    def report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if issubclass(kind, MemoryError):
            self._ran_out.emit()
            return
        details = _heading() + "".join(traceback.format_exception(kind, error, trace))
        print(details, file=sys.stderr)
        self._reported.emit(details, str(self._log) if self._write(details) else "")

    def _rotate(self) -> None:
        self._log.parent.mkdir(parents=True, exist_ok=True)
        if self._log.exists() and self._log.stat().st_size > LOG_LIMIT:
            # Copied and emptied, because the crash handler holds the file open.
            self._log.with_suffix(".old.log").write_bytes(self._log.read_bytes())
            self._log.write_bytes(b"")

    def _write(self, details: str) -> bool:
        try:
            self._rotate()
            with self._log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(details + "\n")
        except OSError:
            return False
        return True

    def _show(self, details: str, log: str) -> None:
        # The first error is usually the cause of those that follow, so it stays on show.
        if self.dialog is not None and self.dialog.isVisible():
            return
        self.dialog = dialog = CrashDialog()
        # Modal only above a modal dialog, which would block it: an error in painting must not trap the user.
        dialog.setModal(QApplication.activeModalWidget() is not None)
        dialog.present(details, log)

    def _show_out_of_memory(self) -> None:
        if self.dialog is None or not self.dialog.isVisible():
            self.dialog = look.message_box(None, OUT_OF_MEMORY)
            self.dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
            self.dialog.show()


def _heading() -> str:
    from importlib.metadata import version  # Slow to import, and start-up does not need it.

    return (
        f"{datetime.now():%Y-%m-%d %H:%M:%S}  Namefold {version('namefold')}, "
        f"Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}\n"
    )
