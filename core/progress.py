"""How long work reports on itself and is cancelled."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Told a stage's name and the share of the whole call that is done. It cancels by raising."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work."""


def silent(stage: str, done: float) -> None:
    """Ignore progress."""


def share(progress: Progress, start: float, end: float) -> Progress:
    """Map one step's 0..1 onto its part of the whole."""
    return lambda stage, done: progress(stage, start + (end - start) * done)
