"""From a file to a sheet. A file is known by its content, whatever its name says."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.sheets.limits import MAX_BYTES, check_bytes
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

_GUESS = ReadOptions()
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")


def load_source(path: Path | str) -> Source:
    path = Path(path)
    try:
        if path.is_dir():
            raise NamefoldError(f"{path} is a folder. Choose a spreadsheet inside it.")
        size = path.stat().st_size
        check_bytes(path.name, size)
        with path.open("rb") as file:
            # A pipe has no size until it is read.
            data = file.read() if size else file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise NamefoldError(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise NamefoldError(
            f"{path} cannot be read ({error.strerror}). Close it in other programs and check its permissions."
        ) from None
    return Source(path.name, data, path.resolve())


def is_workbook(source: Source) -> bool:
    return source.data.startswith(_WORKBOOK_SIGNATURES)


def sheet_names(source: Source) -> tuple[str, ...]:
    """The sheets to choose from, where the one first tried was refused."""
    if is_workbook(source):
        from namefold.core.sheets.workbook_reading import Workbook

        with suppress(NamefoldError):
            return tuple(Workbook(source).names)
    return ()


def read_sheet(
    source: Source,
    options: ReadOptions = _GUESS,
    progress: Progress = silent,
    *,
    headings: Collection[str] = (),
) -> Sheet:
    """`headings` are columns that the user has asked for by name; they settle doubtful guesses."""
    check_bytes(source.name, len(source.data))
    # Each reader is imported when it is needed, because its libraries take as long to load as a file to read.
    try:
        if is_workbook(source):
            from namefold.core.sheets.workbook_reading import read_workbook

            return read_workbook(source, options, headings, progress)
        from namefold.core.sheets.text_reading import read_text

        return read_text(source, options, headings, progress)
    except MemoryError:
        raise NamefoldError(
            f"There is not enough memory to read {source.name}. Close other programs, or split the file."
        ) from None
