"""Which kind of workbook a file is, and the refusals of one that cannot be read."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import CalamineError, PasswordError

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.limits import check_unpacked, stray_cell
from namefold.core.sheets.sheet import Format, Source
from namefold.core.sheets.xlsx.parts import open_archive

_DAMAGE = (
    CalamineError,
    BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    LookupError,
    NotImplementedError,
    StopIteration,
    ValueError,
)
_MANIFEST = "META-INF/manifest.xml"


def workbook_format(source: Source) -> Format:
    if not source.data.startswith(b"PK"):
        if "EncryptedPackage".encode("utf-16-le") in source.data:
            raise protected(source.name)
        if "WordDocument".encode("utf-16-le") not in source.data or source.name.lower().endswith(".xls"):
            return "xls"
    else:
        with open_archive(source.data) as archive:
            check_unpacked(source.name, sum(part.file_size for part in archive.infolist()))
            if any(part.flag_bits & 1 for part in archive.infolist()):
                raise protected(source.name)
            names = archive.namelist()
            if "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
                if _MANIFEST in names and b"encryption-data" in archive.read(_MANIFEST):
                    raise protected(source.name)
                return "ods"
            types = archive.read("[Content_Types].xml") if "[Content_Types].xml" in names else b""
        if "xl/workbook.bin" in names:
            return "xlsb"
        # The parts usually lie under xl/, but may lie anywhere.
        if any(name.startswith("xl/") for name in names) or b"spreadsheetml.worksheet" in types:
            return "xlsx"
    raise NamefoldError(
        f"{source.name} is an archive or another program's document, not a workbook. "
        "Unpack it, or save its table as .xlsx or .csv."
    )


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Turn whatever the libraries raise over a bad workbook into a message."""
    try:
        yield
    except PasswordError:
        raise protected(name) from None
    except _DAMAGE as error:
        if "limit exceeded" in str(error):
            raise stray_cell(name) from None
        raise NamefoldError(
            f"{name} cannot be read whole: the workbook is damaged or incomplete. Download or copy it again, "
            "or open it in your spreadsheet program and save it as a new .xlsx."
        ) from None


def protected(name: str) -> NamefoldError:
    return NamefoldError(
        f"{name} is protected by a password. Open it in your spreadsheet program and save a copy without one."
    )
