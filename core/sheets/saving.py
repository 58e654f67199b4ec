"""Writing a file so that a failure or a cancel leaves any earlier file whole."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from namefold.core.base.errors import NamefoldError


def check_target(path: Path, keep: Iterable[Path | None] = ()) -> None:
    """Refuse a path that cannot be written, or that leads by any route to one of the files in `keep`."""
    try:
        target = Path(os.path.realpath(path))
        for kept in filter(None, keep):
            if target == Path(os.path.realpath(kept)) or (
                target.exists() and kept.exists() and target.samefile(kept)
            ):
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
    draft = target.with_name(f".namefold-{os.urandom(6).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
        if target.exists():
            # Some shared drives have no permissions to set.
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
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
