"""The expected names are those that OpenRefine 3.6 gave the same files."""

import pytest

from namefold.core.exchange.openrefine import column_names
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Source


@pytest.mark.parametrize(
    ("text", "header_row", "names"),
    [
        (
            b"Name,Name,,, Full name ,Full name,name,Name,\n1,2,3,4,5,6,7,8,9,10\n",
            1,
            "Name|Name2|Column|Column2|Full name|Full name 2|name|Name3|Column3|Column 10",
        ),
        (b"a,b\nc,d\n", 0, "Column 1|Column 2"),
        (b'Column 3,"""Q"""\na,b,c,d\n', 1, "Column 3|Q|Column 4|Column 5"),
    ],
)
def test_repeated_blank_and_missing_headers_go_by_openrefines_names(text, header_row, names):
    sheet = read_sheet(Source("in.csv", text), ReadOptions(None, header_row, "utf-8", ","))
    assert column_names(sheet) == names.split("|")
