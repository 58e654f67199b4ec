"""How long work reports on itself and is cancelled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Progress = Callable[[str, float], None]
"""Told a stage's name and the share of the whole call that is done. It cancels by raising."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work."""


def silent(stage: str, done: float) -> None:
    """Ignore progress."""


def share(progress: Progress, start: float, end: float) -> Progress:
    """Map one step's 0..1 onto its part of the whole."""
    return lambda stage, done: progress(stage, start + (end - start) * done)


_step: ContextVar[tuple[Progress, str, float]] = ContextVar("step", default=(silent, "", 0))


@contextmanager
def one_step(progress: Progress, stage: str, done: float) -> Iterator[None]:
    """Report a step that cannot tell how far it has got. Within it, `still_working` repeats the report."""
    progress(stage, done)
    before = _step.set((progress, stage, done))
    try:
        yield
    finally:
        _step.reset(before)


def still_working() -> None:
    """Give the step that this code runs in, if any, a chance to be cancelled."""
    progress, stage, done = _step.get()
    progress(stage, done)
