"""CSV, TSV and plain lists: whatever no other format claims."""

from namefold.core.sheets.formats import Breadth, FileFormat, when_needed

FORMAT = FileFormat(
    (".csv", ".tsv", ".tab", ".txt"),
    lambda source: True,
    when_needed(f"{__name__}.reading", "read_text"),
    asks=("header_row", "encoding", "delimiter"),
    breadth=Breadth.ANY_TEXT,
)
