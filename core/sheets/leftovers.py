"""Temporary files are named after the process that makes them, so that a killed one's can be cleared."""

import os
import platform
import re
import shutil
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

# Whether a process on another computer still runs cannot be asked, but no save takes this long.
_ABANDONED_SECONDS = 24 * 3600
# The names without a process are version 1's. SQLite adds "-journal", and a scratch folder a random ending.
_NAME = re.compile(
    r"\.namefold-(?:(?P<computer>[0-9a-f]{8})-(?P<process>\d{1,9})-)?[0-9a-f]{12}\.tmp[\w-]*"
    r"|\..+\.namefold\.partial(?:-journal)?"
)


def temporary_name() -> str:
    return f".namefold-{_computer()}-{os.getpid()}-{os.urandom(6).hex()}.tmp"


def scratch_folder() -> TemporaryDirectory[str]:
    """A folder among the system's temporary files."""
    clear_leftovers(Path(gettempdir()))
    return TemporaryDirectory(prefix=temporary_name(), ignore_cleanup_errors=True)


def clear_leftovers(folder: Path) -> None:
    """Delete the temporary files in a folder that no running Namefold can still be writing. Never fails."""
    with suppress(OSError):
        for path in folder.glob(".*namefold*"):
            with suppress(OSError):
                if not _is_abandoned(path):
                    continue
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def _is_abandoned(path: Path) -> bool:
    found = _NAME.fullmatch(path.name)
    if found is None:
        return False
    if found["computer"] == _computer() and not _is_running(int(found["process"])):
        return True
    return time.time() - path.lstat().st_mtime > _ABANDONED_SECONDS


def _computer() -> str:
    return f"{zlib.crc32(ascii(platform.node()).encode()):08x}"


def _is_running(process: int) -> bool:
    try:
        if sys.platform == "win32":
            # There os.kill has no harmless signal.
            import _winapi

            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process)
            running = _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
            _winapi.CloseHandle(handle)
            return running
        os.kill(process, 0)
    except OSError as error:
        # Another user's process runs too.
        return isinstance(error, PermissionError)
    return True
