"""Speaking to the desktop without Qt, which may be the very thing that failed."""

import ctypes
import os
import stat
import subprocess
import sys

_TITLE = "Namefold"
_WARNING_ICON, _INFORMATION_ICON = 0x30, 0x40


def tell(message: str, *, failed: bool = True) -> None:
    """Print a message. A program that was double-clicked has no reader for that, and shows a dialog too."""
    print(message, file=sys.stderr, flush=True)
    if not _is_heard():
        _show(message, failed)


def run_system_program(*command: str) -> bool:
    """Whether the system has the program. It is given the system's libraries, not the bundle's."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        subprocess.run(command, env=environment, capture_output=True, check=False)
    except OSError:
        return False
    return True


def _is_heard() -> bool:
    """Whether what is printed goes to a terminal, or to another program."""
    try:
        return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    except (AttributeError, OSError):
        return False


def _show(message: str, failed: bool) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(
            None, message, _TITLE, _WARNING_ICON if failed else _INFORMATION_ICON
        )
    elif sys.platform == "darwin":
        # As an argument, the message needs no escaping.
        script = f'on run argv\ndisplay alert "{_TITLE}" message (item 1 of argv)\nend run'
        run_system_program("osascript", "-e", script, message)
    else:
        for command in (
            ("zenity", "--error" if failed else "--info", "--no-markup", f"--title={_TITLE}", "--text"),
            ("kdialog", "--title", _TITLE, "--error" if failed else "--msgbox"),
            ("xmessage", "-center"),
        ):
            if run_system_program(*command, message):
                return
