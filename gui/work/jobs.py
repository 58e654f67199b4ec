"""Long work on a background thread: the newest of several recomputations, or commands in their turn."""

import atexit
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from namefold.core.base.errors import OUT_OF_MEMORY, NamefoldError
from namefold.core.base.progress import Cancelled, Progress

T = TypeVar("T")
Stopped = Callable[[str], object]
_REPORT_EVERY = 0.03


class Job(QThread):
    progressed = Signal(str, float)

    def __init__(
        self, work: Callable[[Progress], Any], done: Callable[[Any], object], stopped: Stopped | None
    ) -> None:
        super().__init__()
        self.work, self.done, self.stopped = work, done, stopped
        self.kind = ""
        self.confirmed = False
        self.cancellable = True
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        self._reported = ("", 0.0)

    def cancel(self) -> None:
        """Stop at the next report of progress, or without starting."""
        self.cancelled = True

    def let_go(self) -> None:
        """Of the work and its result, which may be a whole catalogue."""
        self.work = self.done = _nothing
        self.stopped = self.result = self.error = None

    def run(self) -> None:
        try:
            if self.cancelled:
                raise Cancelled
            self.result = self.work(self._report)
        except Exception as error:
            self.error = error

    def _report(self, stage: str, done: float) -> None:
        if self.cancelled:
            raise Cancelled
        if stage != self._reported[0] or time.monotonic() > self._reported[1] + _REPORT_EVERY:
            self._reported = stage, time.monotonic()
            self.progressed.emit(stage, done)


# Qt aborts if a running thread is destroyed, so the threads outlive their owners here.
_threads: set[Job] = set()


@atexit.register
def end_all_jobs() -> None:
    for job in _threads:
        job.cancel()
    while _threads:
        _threads.pop().wait()


class Jobs(QObject):
    """For recomputations: a newer job cancels the one before, and starts when that has stopped.

    Work that gets past its last progress call has happened, so its result is always delivered. If the owner
    is deleted, the job is cancelled and nothing is delivered.
    """

    busy_changed = Signal(bool)
    progressed = Signal(str, float)
    failed = Signal(str)
    """The message of a failed job that has no `stopped` of its own."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._running: Job | None = None
        self._waiting: list[Job] = []
        self._delivering = False

    @property
    def busy(self) -> bool:
        return self._running is not None or bool(self._waiting)

    @property
    def running(self) -> Job | None:
        return self._running

    def start(
        self, work: Callable[[Progress], T], done: Callable[[T], object], stopped: Stopped | None = None
    ) -> Job:
        """Run `work` in the background, then exactly one of the others on this thread.

        `stopped` gets a failure's message, which it must show, or "" if the job was cancelled or replaced.
        """
        earlier = self._jobs()
        job = self._add(Job(work, done, stopped))
        self._drop(earlier)
        return job

    def cancel(self) -> None:
        self._drop(self._jobs())

    def abandon(self) -> None:
        """Cancel everything without waiting for it. Nothing more is delivered."""
        job, self._running, self._waiting = self._running, None, []
        if job is not None:
            job.cancel()

    def shut_down(self) -> None:
        """The same, but wait for the thread."""
        job = self._running
        self.abandon()
        if job is not None:
            job.wait()

    def _jobs(self) -> list[Job]:
        return [self._running, *self._waiting] if self._running else list(self._waiting)

    def _add(self, job: Job) -> Job:
        was_busy = self.busy
        self._waiting.append(job)
        self._advance()
        if not was_busy:
            self.busy_changed.emit(True)
        return job

    def _drop(self, jobs: list[Job]) -> None:
        for job in jobs:
            job.cancel()
            if job in self._waiting:
                self._waiting.remove(job)
                if not self.busy:
                    self.busy_changed.emit(False)
                if job.stopped:
                    job.stopped("")

    def _advance(self) -> None:
        if self._running is None and self._waiting and not self._delivering:
            job = self._running = self._waiting.pop(0)
            _threads.difference_update([each for each in _threads if each.isFinished()])
            _threads.add(job)
            self.destroyed.connect(job.cancel)
            job.progressed.connect(self.progressed)
            job.finished.connect(self._finish)
            job.finished.connect(job.let_go)
            job.start()

    def _finish(self) -> None:
        job = self._running
        if job is None or self.sender() is not job:  # The signal of a job that was abandoned.
            return
        job.wait()
        _threads.discard(job)
        self.destroyed.disconnect(job.cancel)
        self._running, self._delivering = None, True
        try:
            if not self._waiting:
                self.busy_changed.emit(False)
            self._deliver(job)
        finally:
            self._delivering = False
            self._advance()
            self._ended()

    def _ended(self) -> None:
        pass

    def _deliver(self, job: Job) -> None:
        if job.error is None:
            job.done(job.result)
            return
        message = _message(job.error)
        if job.stopped:
            job.stopped(message)
        elif message:
            self.failed.emit(message)


class Queue(Jobs):
    """For commands: each waits its turn, and none is dropped unless the user says so."""

    settled = Signal()
    """A job has ended, and no confirmed one is left."""
    _holds = 0

    @property
    def owing(self) -> bool:
        """Whether something that the user confirmed has yet to be done."""
        return self._delivering or self._holds > 0 or any(job.confirmed for job in self._jobs())

    def start(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        stopped: Stopped | None = None,
        *,
        replaces: str = "",
        confirmed: bool = True,
        cancellable: bool = True,
    ) -> Job:
        """As in `Jobs`. Closing the project waits for a `confirmed` job, and abandons any other.

        `replaces` names a kind of recomputation. The last job of that kind gives way to this one, unless
        something has been confirmed since.
        """
        job = Job(work, done, stopped)
        job.kind, job.confirmed, job.cancellable = replaces, confirmed, cancellable
        last = [each for each in self._jobs() if each.confirmed or each.kind == replaces][-1:]
        self._add(job)
        self._drop([each for each in last if replaces and each.kind == replaces])
        return job

    def cancel(self) -> None:
        """Stop the job that is running. Those that wait still get their turn."""
        if self._running and self._running.cancellable:
            self._running.cancel()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Count as owing while the user is asked about a command, so that its project stays open."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            QTimer.singleShot(0, self, self._settle)

    def _ended(self) -> None:
        self._settle()

    def _settle(self) -> None:
        if not self.owing:
            self.settled.emit()


def _nothing(given: object) -> None:
    pass


def _message(error: Exception) -> str:
    if isinstance(error, NamefoldError):
        return str(error)
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if not isinstance(error, Cancelled):
        sys.excepthook(type(error), error, error.__traceback__)
    return ""
