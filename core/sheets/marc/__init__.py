"""MARC 21: as exchanged (.mrc), as MARCXML and as MARCMaker's text (.mrk)."""

import re

from namefold.core.sheets.formats import FileFormat, when_needed
from namefold.core.sheets.markup import PREFIX
from namefold.core.sheets.splicing import start_of

LEADER = rb"\d{5}[a-z ]{2}.{5}\d{5}.{7}\d{12}"
"""With the first entry of the directory."""
_CARRIERS = {
    ".mrk": rb"=(?:LDR|000)  .{5}[a-z]",
    ".xml": rb"<.*?<%s(?:leader[\s>]|(?:control|data)field\s)" % PREFIX,
    # The first record may be a damaged one.
    ".mrc": rb"(?!PK)(?:.*?\x1d\s*)?%s[^\x1d]*\x1e" % LEADER,
}


def carrier_of(data: bytes) -> str:
    """The usual extension of this kind of MARC file; "" if it is none."""
    start = start_of(data)
    return next((suffix for suffix, pattern in _CARRIERS.items() if re.match(pattern, start, re.DOTALL)), "")


FORMAT = FileFormat(
    (".mrc", ".marc", ".mrk", ".xml", ".marcxml"),
    lambda source: bool(carrier_of(source.data)),
    when_needed(f"{__name__}.reading", "read_marc"),
    asks=("encoding",),
    encodings={"marc-8": "MARC-8"},
)
