"""From a file to a sheet. A file is known by its content, whatever its name says."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.sheets.formats import format_of
from namefold.core.sheets.limits import MAX_BYTES, check_bytes
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

_GUESS = ReadOptions()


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


def sheet_names(source: Source) -> tuple[str, ...]:
    """The sheets to choose from, where the one first tried was refused."""
    if "sheet" in format_of(source).asks:
        from namefold.core.sheets.xlsx.reading import Workbook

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
    try:
        return format_of(source, options).read(source, options, headings, progress)
    except MemoryError:
        raise NamefoldError(
            f"There is not enough memory to read {source.name}. Close other programs, or split the file."
        ) from None
