"""GeoNames' downloads: 19 cells between tabs, with no header and no quoting."""

import re

HEADER = (
    *("geonameid", "name", "ascii name", "alternate names", "latitude", "longitude", "feature class"),
    *("feature code", "country code", "other country codes", "admin1 code", "admin2 code", "admin3 code"),
    *("admin4 code", "population", "elevation", "dem", "timezone", "modification date"),
)
_CELL = rb"[^\t\n]*\t"
_FIRST_ROW = re.compile(
    rb"(?:\xef\xbb\xbf)?\d+\t(?:%b){3}(?:-?[\d.]+\t){2}[A-Z]?\t(?:%b){11}\d{4}-\d\d-\d\d\r?(?:\n|\Z)"
    % (_CELL, _CELL)
)


def is_geonames(data: bytes) -> bool:
    return _FIRST_ROW.match(data) is not None
