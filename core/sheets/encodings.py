"""The encodings that text may be in."""

import codecs

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.sheet import one_line

GUESSED_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-8-sig": "Unicode (UTF-8 BOM)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "utf-32": "Unicode (UTF-32)",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac Roman)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "big5": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
# The rarer ones can only be chosen: a few accents would fit one of them as well as the common one.
_CHOSEN_ENCODINGS = {
    "cp850": "Western European (DOS 850)",
    "cp437": "Western European (DOS 437)",
    "iso8859-15": "Western European (ISO 8859-15)",
    "cp852": "Central European (DOS 852)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "mac-latin2": "Central European (Mac)",
    "cp865": "Nordic (DOS 865)",
    "cp866": "Cyrillic (DOS 866)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1258": "Vietnamese (Windows-1258)",
    "euc_jp": "Japanese (EUC-JP)",
}
ENCODINGS = dict(
    sorted(
        (GUESSED_ENCODINGS | _CHOSEN_ENCODINGS).items(),
        key=lambda entry: (not entry[1].startswith("Unicode"), not entry[1].startswith("Western"), entry[1]),
    )
)

LIBRARY_ENCODINGS = {"marc-8": "MARC-8", "ansel": "ANSEL"}
"""Those that only MARC and GEDCOM have."""


class NeedsUtf8(NamefoldError):
    """A new cell has a letter that the source's encoding lacks."""

    def __init__(self, text: str, encoding: str) -> None:
        super().__init__(
            f"“{one_line(text)}” has letters that the file's encoding lacks: "
            f"{encoding_title(encoding)}. Export it as UTF-8 or as .xlsx instead.",
            "--utf8",
        )


def encoding_title(encoding: str) -> str:
    return (ENCODINGS | LIBRARY_ENCODINGS).get(encoding, encoding)


def known_encoding(given: str) -> str:
    try:
        "".encode(given)
    except (LookupError, ValueError):
        raise NamefoldError(
            f"“{given}” is not an encoding that Namefold knows. Try utf-8, utf-16, cp1252 or mac-roman.",
            "--encoding",
        ) from None
    return codecs.lookup(given).name
