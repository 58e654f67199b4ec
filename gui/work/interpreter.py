"""How the window and the background thread share one Python interpreter."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

_COLLECT_EVERY_MS = 250
_YOUNG_OBJECTS = 5000


def share_interpreter(owner: QObject) -> None:
    """Call once, on the GUI thread, when the window has been built."""
    # Painting needs the interpreter hundreds of times a frame, and waits this long for it each time.
    sys.setswitchinterval(0.00005)
    # Python collects garbage on whichever thread happens to allocate, and a Qt object that is destroyed
    # off its own thread crashes the program. So only the GUI thread collects.
    gc.freeze()
    gc.disable()
    timer = QTimer(owner, interval=_COLLECT_EVERY_MS)
    timer.timeout.connect(_collect)
    timer.start()


def collect_everything() -> None:
    """For when a project's views have gone: they refer to each other, and to all of its rows."""
    if not gc.isenabled():
        QTimer.singleShot(0, gc.collect)


def _collect() -> None:
    young, middle, old = gc.get_count()
    if young > _YOUNG_OBJECTS:
        # A full collection stops every thread while it walks a catalogue's objects, so it is rare.
        gc.collect(2 if old > 100 else 1 if middle > 2 else 0)
