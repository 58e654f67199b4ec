"""Long work, one job at a time on a background thread."""

import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Cancelled, Progress

T = TypeVar("T")
_REPORT_EVERY = 0.03


class _Job(QThread):
    progressed = Signal(str, float)

    def __init__(
        self,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        stopped: Callable[[str], None] | None,
    ) -> None:
        super().__init__()
        self.work, self.done, self.stopped = work, done, stopped
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        self._reported = ("", 0.0)

    def run(self) -> None:
        try:
            self.result = self.work(self._report)
        except Exception as error:
            self.error = error

    def _report(self, stage: str, done: float) -> None:
        if self.cancelled:
            raise Cancelled
        if stage != self._reported[0] or time.monotonic() > self._reported[1] + _REPORT_EVERY:
            self._reported = stage, time.monotonic()
            self.progressed.emit(stage, done)


class Jobs(QObject):
    """A newer job cancels the one before and starts when that has stopped, so two never run at once.

    Work that gets past its last progress call has happened, perhaps on disk, so its result is always
    delivered.
    """

    busy_changed = Signal(bool)
    progressed = Signal(str, float)
    failed = Signal(str)
    """The message of a failed job that has no `stopped` of its own."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._running: _Job | None = None
        self._waiting: _Job | None = None

    @property
    def busy(self) -> bool:
        return self._running is not None

    def start(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        stopped: Callable[[str], None] | None = None,
    ) -> None:
        """Run `work` in the background, then exactly one of the others on this thread.

        `stopped` gets a failure's message, which it must show, or "" if the job was cancelled or replaced.
        """
        job = _Job(work, done, stopped)
        if self._running is None:
            self._launch(job)
            self.busy_changed.emit(True)
        else:
            self.cancel()
            self._waiting = job

    def cancel(self) -> None:
        if self._running is not None:
            self._running.cancelled = True
        dropped, self._waiting = self._waiting, None
        if dropped is not None and dropped.stopped:
            dropped.stopped("")

    def shut_down(self) -> None:
        """Cancel, and wait for the thread. Call this before the owner goes. Nothing more is delivered."""
        job, self._running, self._waiting = self._running, None, None
        if job is not None:
            job.cancelled = True
            job.wait()

    def _launch(self, job: _Job) -> None:
        self._running = job
        job.progressed.connect(self.progressed)
        job.finished.connect(self._finish)
        job.start()

    def _finish(self) -> None:
        job = self._running
        if job is None or not job.isFinished():  # The signal of a job that was shut down.
            return
        job.wait()
        self._running, waiting, self._waiting = None, self._waiting, None
        if waiting is not None:
            self._launch(waiting)
        else:
            self.busy_changed.emit(False)
        if job.error is None:
            job.done(job.result)
            return
        message = self._message(job.error)
        if job.stopped:
            job.stopped(message)
        elif message:
            self.failed.emit(message)

    def _message(self, error: Exception) -> str:
        if isinstance(error, NamefoldError):
            return str(error)
        if isinstance(error, MemoryError):
            return self.tr("The computer ran out of memory. Close other programs, or use a smaller file.")
        if not isinstance(error, Cancelled):
            sys.excepthook(type(error), error, error.__traceback__)
        return ""
