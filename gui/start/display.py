"""Says why no window can open, and what to do about it. Works when Qt itself cannot be loaded."""

import ctypes
import os
import sys

# What Qt needs of a Linux system, with the package that holds it on Debian and Ubuntu.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}


def explain_failure(complaint: str) -> str:
    """Turn Qt's failure to start into advice. Qt itself blames libxcb-cursor0 whatever the cause."""
    return f"namefold: {_cause(complaint)}\nTo work without a window, use namefold-cli (see its --help)."


def explain_error(details: str) -> str:
    return (
        "namefold: the window could not start. Your projects are untouched. If some of Namefold's files are "
        "missing, unpack or install it again, and keep its folder together. If you report the error, "
        f"please include this:\n\n{details.strip()}"
    )


def _cause(complaint: str) -> str:
    if sys.platform == "linux":
        display = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY")
        if not display:
            return "there is no display to open the window on. Start it from a desktop, or through ssh -X."
        if missing := [library for library in LIBRARIES if not _loads(library)]:
            return (
                f"the window needs libraries that this system lacks: {', '.join(missing)}.\n"
                f"On Debian or Ubuntu: sudo apt install {' '.join(LIBRARIES[name] for name in missing)}"
            )
        if "could not connect to display" in complaint:
            return f"the display {display} does not answer. Start it from a desktop, or through ssh -X."
    return f"the window cannot open. Qt says:\n{complaint.strip()}"


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
