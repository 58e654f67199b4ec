"""Reading one cell."""

import re
from datetime import date, timedelta

from namefold.core.dates.calendars import month_length
from namefold.core.dates.choosing import chosen
from namefold.core.dates.qualifying import qualify
from namefold.core.dates.reading import LAST_YEAR, Day, Habits, Reading
from namefold.core.dates.spans import reading_of
from namefold.core.dates.terms import DateTerm, Row, terms_of
from namefold.core.dates.tokens import day_and_month, tokens_of
from namefold.core.dates.vocabulary import loose, plain, vocabulary

LONGEST_DATE = 600
"""In characters. A longer cell is a description, and is not read."""
_DAY_ZERO = date(1899, 12, 30)

_PLAIN = re.compile(r"([12]\d{3})(?:-(\d\d)-(\d\d)(?:[ T]\d\d:\d\d:\d\dZ?)?)?", re.ASCII)
_PLAIN_DAY = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]([12]\d{3})", re.ASCII)
_NUMBER = re.compile(r"(-?)(\d{1,14}|[12][,. ']\d{3})(?:[.,]0+|(?<=\d{5})[.,]\d+)?")
_EDTF_YEAR = re.compile(r"(?:^|(?<=[/\[{,.]))(?:-(\d{4})|0000)((?:-\d\d){0,2})(?!\d)")
_EDTF = re.compile(r"[-\d/\[\]{},.~?%]+")
_GIVE_OR_TAKE = re.compile(r"(\d{4}) ?(?:±|\+/?-) ?(\d\d?)")
_SEASON = re.compile(r"(\d{4})-(2[1-4])")
_SPACED = re.compile(r"(\d\d?|\d{4}) (\d\d?) (\d{4}|\d\d?)")
_SHORT = re.compile(
    r"\W*(?:(\d\d?)[/.-](\d\d?)[/.-]|(\d\d?)\w{0,2}[ .-]+([^\W\d]{3,10})\.?[ -]"
    r"|([^\W\d]{3,10})\.?[ -](?:(\d\d?), )?|')?"
    r"(\d\d)\W*(?:\d\d?:\d\d.{0,6})?"
)


def read_date(cell: str, habits: Habits, circa: int = 0) -> Reading | None:
    """None if the cell holds no date that can be trusted. An approximate end is widened by `circa`."""
    if found := _PLAIN.fullmatch(cell):
        year = int(found[1])
        if not found[2] and year <= LAST_YEAR:
            return Reading(cell, (year, 1, 1), (year, 12, 31), year)
        if reading := _one_day(year, int(found[2] or 0), int(found[3] or 0)):
            return reading
    elif found := _PLAIN_DAY.fullmatch(cell):
        day, month = day_and_month(int(found[1]), int(found[2]), habits)
        if reading := _one_day(int(found[3]), month, day):
            return reading
    try:
        return reading_of(terms, circa) if (terms := _terms(cell, habits)) else None
    except ValueError:
        return None


def year_alone(cell: str, habits: Habits) -> int:
    """The year of a cell that gives no date because of a slip in the rest, such as 31/02/1820; or else 0."""
    terms = _terms(cell, habits)
    is_year = terms and terms[0].years == 1 and terms[0].era in ("", "ad")
    return terms[0].number if is_year else 0


def _one_day(year: int, month: int, day: int) -> Reading | None:
    """The short way for what most columns hold. It gives what the grammar would."""
    if year <= LAST_YEAR and 0 < month <= 12 and 0 < day <= month_length(year, month):
        return Reading(f"{year}-{month:02}-{day:02}", (year, month, day), (year, month, day), year)
    return None


def _terms(cell: str, habits: Habits) -> list[DateTerm]:
    if len(cell) > LONGEST_DATE:
        return []
    row = Row(tokens_of(_spelled_out(plain(cell).strip(), habits), habits))
    if not (terms := terms_of(row)):
        return []
    qualify(row, terms)
    return chosen(row, terms)


def without_century(cell: str, habits: Habits) -> Day | None:
    """The two digits of the year, the month and the day of a date such as 04/03/61. What it lacks is 0."""
    found = _SHORT.fullmatch(plain(cell).lower()) if len(cell) < 40 else None
    if not found:
        return None
    if name := found[4] or found[5]:
        month, day = vocabulary().months.get(loose(name), 0), int(found[3] or found[6] or 0)
        return (int(found[7]), month, day) if month and day <= 31 else None
    day, month = day_and_month(int(found[1] or 0), int(found[2] or 0), habits)
    return (int(found[7]), month, day) if month <= 12 and day <= 31 else None


def _spelled_out(text: str, habits: Habits) -> str:
    """What machines write, as a person would: serial days, packed dates, and years with a minus."""
    if found := _GIVE_OR_TAKE.fullmatch(text):
        return f"{int(found[1]) - int(found[2])}×{int(found[1]) + int(found[2])}"
    if (found := _SEASON.fullmatch(text)) and int(found[2]) <= int(found[1]) % 100:
        # EDTF's seasons, where they cannot be a range such as 2001-21.
        return f"{('spring', 'summer', 'autumn', 'winter')[int(found[2]) - 21]} {found[1]}"
    if found := _SPACED.fullmatch(text):
        return "/".join(found.groups())
    if found := _NUMBER.fullmatch(text):
        minus, digits = found[1], re.sub(r"\D", "", found[2])
        if minus and not digits.startswith("0") and (habits.signed or len(digits) < 4):
            return f"{digits} BC"
        if len(digits) == 5 or (minus and len(digits) == 6):
            days = int(minus + digits)
            return (
                str(_DAY_ZERO + timedelta(days)) if habits.serials and days > -_DAY_ZERO.toordinal() else ""
            )
        if len(digits) in (8, 14):
            if 1000 <= int(digits[:4]) <= LAST_YEAR and (int(digits[4:6]) <= 12 or int(digits[2:4]) > 12):
                return f"{digits[:4]}-{digits[4:6]}-{digits[6:8]}"
            return f"{digits[:2]}/{digits[2:4]}/{digits[4:8]}"
        text = minus + digits
    if _EDTF.fullmatch(text):
        if re.search(r"(?<!\d)-0\d{3}|^-\d{4}[/?~%]|^0000(?!-00)", text):
            text = _EDTF_YEAR.sub(lambda found: f"{int(found[1] or 0) + 1:04}{found[2]} BC", text)
        text = (
            re.sub(r"(?<![\d-])0\d{3}(?:-\d\d){0,2}(?![\d ]|-\d)", r"\g<0> AD", text)
            if len(text) > 3
            else text
        )
        text = re.sub(r"^\.\./", "..", text)
        if text.startswith("["):
            text = text.replace(",", " or ")
            text = re.sub(r"^\[\.\.", "<", re.sub(r"^\[(.*)\.\.\]$", r">\1", text))
    return text
