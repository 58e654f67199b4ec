"""Writing a file so that a failure or a cancel leaves any earlier file whole."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.leftovers import clear_leftovers, temporary_name


def same_file(a: Path, b: Path) -> bool:
    """Whether two paths lead to one file, by any route. The file need not exist."""
    real_a, real_b = (os.path.normcase(os.path.realpath(path)) for path in (a, b))
    if real_a == real_b:
        return True
    try:
        one, other = a.stat(), b.stat()
    except OSError:
        return False
    if one.st_ino and other.st_ino:
        return os.path.samestat(one, other)
    # Some network drives number every file 0. They may still be blind to case.
    alike = (one.st_size, one.st_mtime_ns) == (other.st_size, other.st_mtime_ns)
    return alike and real_a.casefold() == real_b.casefold()


def check_target(path: Path, keep: Iterable[Path | None] = ()) -> None:
    """Refuse a path that cannot be written, or that leads by any route to one of the files in `keep`."""
    try:
        target = Path(os.path.realpath(path))
        for kept in filter(None, keep):
            if same_file(target, kept):
                raise NamefoldError(
                    f"{path} is a source file, and Namefold never overwrites those. Choose another name."
                )
        if not target.parent.is_dir():
            raise NamefoldError(f"The folder {path.parent} does not exist. Create it, or choose another.")
        if target.exists() and not target.is_file():
            raise NamefoldError(f"{path} is a folder or a device. Give the name of a file.")
        if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
            raise PermissionError
    except OSError as error:
        raise _unwritable(path, error) from None


@contextmanager
def saving(path: Path, keep: Iterable[Path | None] = ()) -> Iterator[Path]:
    """Give a temporary file to write and check. It becomes `path` only if the block ends without error."""
    check_target(path, keep)
    target = Path(os.path.realpath(path))
    clear_leftovers(target.parent)
    draft = target.with_name(temporary_name())
    try:
        draft.touch(exist_ok=False)
        if target.exists():
            # Some shared drives have no permissions to set.
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
        yield draft
        _flush(draft)
        draft.replace(target)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def save_bytes(path: Path, data: bytes, keep: Iterable[Path | None] = ()) -> None:
    with saving(path, keep) as draft:
        draft.write_bytes(data)
        if draft.read_bytes() != data:
            raise read_back_differently(path)


def read_back_differently(path: Path, where: str = "") -> NamefoldError:
    return NamefoldError(
        f"{path.name} was not saved, because it did not read back as intended{where}. "
        "Try another format or another disk."
    )


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There fsync stops at the drive's own cache. Network drives refuse to go further.
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _unwritable(path: Path, error: OSError) -> NamefoldError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause = "the disk is full. Free some space or choose another disk"
    elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
        cause = (
            "it is open in another program, or it or its folder is read-only. "
            "Close it there, or choose another name or folder"
        )
    else:
        cause = f"{error.strerror or error}. Choose another name or folder"
    return NamefoldError(f"{path} cannot be written: {cause}.")
