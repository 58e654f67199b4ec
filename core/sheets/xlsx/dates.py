"""Dates before March 1900, which calamine reads as a time of day or as the wrong day."""

import datetime
import re
from dataclasses import dataclass

EARLY_SERIALS = 61
"""From this serial on, every program means the same day."""

_BUILT_IN_DATE_FORMATS = {*range(14, 18), 22, *range(27, 32), 36, *range(50, 59)}
_NOT_A_FORMAT_LETTER = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_FIRST_GREGORIAN_DAY = datetime.date(1582, 10, 15).toordinal()
_DAY_SECONDS = 24 * 3600


def is_date_format(number: int, code: str | None) -> bool:
    """Whether a number format shows a day, rather than a number or only a time."""
    if code is None:
        return number in _BUILT_IN_DATE_FORMATS
    return re.search("[dy]|mmm", _NOT_A_FORMAT_LETTER.sub("", code), re.IGNORECASE) is not None


def is_calc(application: str | None) -> bool:
    """Whether the program that a workbook names as its writer is LibreOffice Calc, or one of its kin."""
    return re.match("Calc$|LibreOffice|OpenOffice|Collabora", application or "") is not None


@dataclass(frozen=True)
class Calendar:
    """How a workbook's writer showed its dates."""

    from_1904: bool = False
    calc: bool = False
    """Calc has no 29 February 1900, and shows days before 15 October 1582 in the Julian calendar."""

    def early_date(self, serial: float) -> str | None:
        """The serial's date as it was shown, or None where calamine's reading stands."""
        if self.from_1904:
            start, misread = datetime.date(1904, 1, 1), serial < 1
        else:
            start, misread = datetime.date(1899, 12, 30), serial < (EARLY_SERIALS if self.calc else 0)
        if not misread:
            return None
        days, seconds = divmod(round(max(serial, -1e9) * _DAY_SECONDS), _DAY_SECONDS)
        if start.toordinal() + days < 1:
            return f"{serial:.15g}"
        midnight = datetime.datetime.fromordinal(start.toordinal() + days)
        return self.text(midnight + datetime.timedelta(seconds=seconds))

    def text(self, moment: datetime.datetime) -> str:
        julian = self.calc and moment.toordinal() < _FIRST_GREGORIAN_DAY
        day = _julian(moment.toordinal()) if julian else str(moment.date())
        return day if moment.time() == datetime.time() else f"{day} {moment.time()}"


def _julian(ordinal: int) -> str:
    """Every fourth Julian year is a leap year, as in 2001 to 2004, so those lend their months."""
    # The Julian 1 January of the year 1 has the ordinal -1.
    cycles, day = divmod(ordinal + 1, 4 * 365 + 1)
    like = datetime.date(2001, 1, 1) + datetime.timedelta(day)
    return f"{4 * cycles + like.year - 2000:04}-{like:%m-%d}"
