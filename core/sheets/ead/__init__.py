"""Finding aids in EAD 2002 and EAD3."""

from namefold.core.sheets.formats import FileFormat, when_needed
from namefold.core.sheets.markup import root_name

FORMAT = FileFormat(
    (".xml", ".ead"),
    lambda source: root_name(source.data) in ("ead", "eadgrp"),
    when_needed(f"{__name__}.reading", "read_ead"),
)
