"""The formats that Namefold opens. A module or folder beside this one adds one by defining `FORMAT`."""

import pkgutil
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from importlib import import_module

from namefold.core import sheets
from namefold.core.base.progress import Progress
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

Reader = Callable[[Source, ReadOptions, Collection[str], Progress], Sheet]
"""It is also given the columns that the user has asked for by name."""


class Breadth(IntEnum):
    """How many files a format would claim. The narrowest is asked first: a .gdz is a zip, as an xlsx is."""

    OWN_FILES = 0
    ANY_ARCHIVE = 1
    ANY_TEXT = 2


@dataclass(frozen=True)
class FileFormat:
    """`suffixes` are for the file dialog only. `asks` names the ReadOptions that bear on it, and
    `encodings` those that it has beside the usual ones, with their titles."""

    suffixes: tuple[str, ...]
    recognises: Callable[[Source], bool]
    read: Reader
    asks: tuple[str, ...] = ()
    encodings: Mapping[str, str] = field(default_factory=dict)
    breadth: Breadth = Breadth.OWN_FILES


@cache
def formats() -> tuple[FileFormat, ...]:
    modules = (
        import_module(f"{sheets.__name__}.{each.name}") for each in pkgutil.iter_modules(sheets.__path__)
    )
    found = (module.FORMAT for module in modules if hasattr(module, "FORMAT"))
    return tuple(sorted(found, key=lambda each: each.breadth))


def format_of(source: Source, options: ReadOptions | None = None) -> FileFormat:
    """Given a separator, any text is read as a table: a project may hold such a file."""
    as_table = options is not None and options.delimiter is not None
    return next(each for each in formats() if (each.breadth or not as_table) and each.recognises(source))


def when_needed(module: str, function: str) -> Reader:
    """A reader that is imported on first use, since its libraries take as long to load as a file to read."""

    def read(source: Source, options: ReadOptions, headings: Collection[str], progress: Progress) -> Sheet:
        reader: Reader = getattr(import_module(module), function)
        return reader(source, options, headings, progress)

    return read
