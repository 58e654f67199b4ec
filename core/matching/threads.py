"""Sharing array work among the processor's cores. NumPy and RapidFuzz let go of the interpreter's lock."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from namefold.core.base.progress import still_working

T = TypeVar("T")
R = TypeVar("R")

_MOST_THREADS = 4


def in_parallel(work: Callable[[T], R], lots: Sequence[T]) -> Iterator[R]:
    """The result for each lot, in order. Lots not yet begun are dropped when the work is cancelled."""
    if len(lots) < 2:
        yield from map(work, lots)
        return
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        for result in pool.map(work, lots):
            still_working()
            yield result
    finally:
        pool.shutdown(cancel_futures=True)
