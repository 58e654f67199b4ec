"""The columns that `dates` adds, and what it says of them."""

from argparse import Namespace

from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.dates.column import DateColumn, DateSettings, read_column
from namefold.core.dates.reading import Order
from namefold.core.sheets.sheet import Edits, Sheet

_LISTED = 10
_SHOWN_LETTERS = 60
_REMEDY = "Give --date-order day-first or month-first."


def dated(args: Namespace, sheet: Sheet) -> tuple[Edits, list[str]]:
    settings = DateSettings(args.circa, Order(args.date_order) if args.date_order else None)
    added, report = [], []
    for column in dict.fromkeys(map(sheet.find_column, args.column)):
        header = sheet.column_name(column)
        found = read_column(sheet.columns[column], settings)
        report += _report(header, found)
        added += found.columns(header)
    return Edits({}, added), report


def _report(header: str, found: DateColumn) -> list[str]:
    """Raises NamefoldError if most of the column's dates wait for an order."""
    unread, undecided = (sum(count for _, count in listed) for listed in (found.unread, found.undecided))
    lines = [f"{header}: {counted(found.read, 'date')} read, {unread:,} left blank."]
    if undecided:
        cause = (
            f"“{header}” does not show whether {_quoted(found.undecided[0][0])} has its day or month first."
        )
        if undecided > found.read:
            raise NamefoldError(f"{cause} {_REMEDY}", "--date-order")
        lines.append(f"{cause} {counted(undecided, 'such date is', 'such dates are')} left blank. {_REMEDY}")
    lines += [f"  {count:,} × {_quoted(text)}" for text, count in found.unread[:_LISTED]]
    if len(found.unread) > _LISTED:
        lines.append(f"  and {counted(len(found.unread) - _LISTED, 'other text')}")
    return lines


def _quoted(text: str) -> str:
    shown = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return f"“{shown[:_SHOWN_LETTERS]}{'…' * (len(shown) > _SHOWN_LETTERS)}”"
