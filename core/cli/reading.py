"""Reading a second file, such as a list, with reading options of its own."""

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.sheet import ReadOptions

_OPTION = re.compile(r"--(?=(?:sheet|header-row|encoding|delimiter)\b)")


def options_for(args: Namespace, file: str) -> ReadOptions:
    """`file` is the option that names it: “authority” is read by --authority-encoding and so on."""
    return ReadOptions(*(getattr(args, f"{file}_{each.name}") for each in fields(ReadOptions)))


def said_of(file: str, note: str) -> str:
    """A reader's note, naming this file's options in place of the input's."""
    return _OPTION.sub(f"--{file}-", note)


@contextmanager
def refusals_of(file: str, prefix: str = "") -> Iterator[None]:
    try:
        yield
    except NamefoldError as error:
        raise NamefoldError(f"{prefix}{error}", said_of(file, error.option)) from error
