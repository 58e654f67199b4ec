"""What an edited xlsx may need outside its cells: columns in sight, a recalculation, fresh pivot tables."""

import re

from namefold.core.sheets.xlsx.parts import Markup

_NEW_WIDTH = b"24"
_ATTRIBUTE = re.compile(rb"""(\w+)\s*=\s*["']([^"']*)["']""")
_WORKBOOK = re.compile(rb"<(\w+:|)workbook\b")
# The schema fixes the order of a workbook's elements. These are the ones after calcPr.
_AFTER_CALCULATION = (
    b"oleSize|customWorkbookViews|pivotCaches|smartTagPr|smartTagTypes|webPublishing|fileRecoveryPr"
    b"|webPublishObjects|extLst"
)

Attributes = dict[bytes, bytes]


def with_columns_shown(start: bytes, markup: Markup, added: range) -> bytes:
    """The start of a sheet's XML, with those of the added columns (from 1) widened that were out of sight."""
    prefix = markup.prefix
    listing = re.search(rb"<%bcols\b[^>]*?(?:/>|>.*?</%bcols\s*>)" % (prefix, prefix), start, re.DOTALL)
    place = listing or re.search(rb"(?=<%bsheetData\b)" % prefix, start)
    if place is None:
        return start
    runs = [dict(_ATTRIBUTE.findall(tag)) for tag in re.findall(rb"<%bcol\s[^>]*>" % prefix, place[0])]
    runs = [run for run in runs if b"min" in run and b"max" in run]
    # Excel hides every unused column by giving them no width.
    default = re.search(rb"""\sdefaultColWidth=["']0(?:\.0*)?["']""", start[: place.start()])
    usual = {b"width": b"0"} if default else {}
    hidden = [
        column
        for column in added
        if _is_hidden(usual | next((run for run in runs if column in _columns(run)), {}))
    ]
    if not hidden:
        return start
    for column in hidden:
        shown = _cut({b"width": _NEW_WIDTH, b"customWidth": b"1"}, column, column)
        runs = [*(piece for run in runs for piece in _without(run, column)), shown]
    runs.sort(key=lambda run: _columns(run).start)
    tags = (b"<%bcol%b/>" % (prefix, b"".join(b' %b="%b"' % pair for pair in run.items())) for run in runs)
    columns = b"<%bcols>%b</%bcols>" % (prefix, b"".join(tags), prefix)
    return start[: place.start()] + columns + start[place.end() :]


def recalculating(workbook: bytes) -> bytes:
    """The workbook's XML, asking for every formula to be worked out afresh when it is opened."""
    prefix = found[1] if (found := _WORKBOOK.search(workbook)) else b""
    asking = b'<%bcalcPr fullCalcOnLoad="1"' % prefix
    if own := re.search(rb"<%bcalcPr\b([^>]*)>" % prefix, workbook):
        others = re.sub(rb"""\sfullCalcOnLoad\s*=\s*["']\w*["']""", b"", own[1])
        return (
            workbook if b'fullCalcOnLoad="1"' in own[1] else workbook.replace(own[0], asking + others + b">")
        )
    following = rb"(?=<%b(?:%b)\b|</%bworkbook\s*>)" % (prefix, _AFTER_CALCULATION, prefix)
    return re.sub(following, asking + b"/>", workbook, count=1)


def refreshing(cache: bytes) -> bytes:
    """A pivot cache's XML, asking for its tables to be made afresh when the workbook is opened."""
    cache = re.sub(rb"""\srefreshOnLoad\s*=\s*["']\w*["']""", b"", cache, count=1)
    return re.sub(rb"<(?:\w+:)?pivotCacheDefinition\b", rb'\g<0> refreshOnLoad="1"', cache, count=1)


def _columns(run: Attributes) -> range:
    return range(int(run[b"min"]), int(run[b"max"]) + 1)


def _is_hidden(run: Attributes) -> bool:
    return run.get(b"hidden") in (b"1", b"true") or float(run.get(b"width") or 1) < 1


def _cut(run: Attributes, first: int, last: int) -> Attributes:
    return run | {b"min": b"%d" % first, b"max": b"%d" % last}


def _without(run: Attributes, column: int) -> list[Attributes]:
    columns = _columns(run)
    if column not in columns:
        return [run]
    sides = ((columns[0], column - 1), (column + 1, columns[-1]))
    return [_cut(run, first, last) for first, last in sides if first <= last]
