"""The lengths of months, and the days of other calendars in the common era."""

from calendar import isleap

from namefold.core.dates.reading import Day

CALENDARS = ("hijri", "hebrew", "persian", "republican")
_LENGTHS = (0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_FIRST_GREGORIAN_DAY = 2299160.5
"""15 October 1582, as a Julian day. Historians give earlier days in the Julian calendar."""
_TISHRI = 7


def month_length(year: int, month: int) -> int:
    return _LENGTHS[month] + (month == 2 and isleap(year + (year < 0)))


def years_on(year: int, years: int) -> int:
    """Add years, passing over the year 0."""
    counted = year + (year < 0) + years
    return counted - (counted <= 0)


def from_hijri(year: int) -> int:
    """The year of the common era in which most of an Islamic year fell."""
    return int(year * 0.970224 + 621.5774 + 0.485)


def common_year(calendar: str, year: int) -> int:
    """The year of the common era in which most of a year fell, or for a Republican year its start."""
    if calendar == "hijri":
        return from_hijri(year)
    return year + {"hebrew": -3760, "persian": 621, "republican": 1791}[calendar]


def converted(calendar: str, year: int, month: int = 0, day: int = 0) -> tuple[Day, Day]:
    """The first and last day of a year, month or day. Raises ValueError if the calendar has no such day."""
    # Imported late: few columns need it, and it loads tables of astronomy.
    from convertdate import french_republican, hebrew, islamic, persian

    module = (islamic, hebrew, persian, french_republican)[CALENDARS.index(calendar)]
    if not month:
        new_year = _TISHRI if calendar == "hebrew" else 1
        return _day(module.to_jd(year, new_year, 1)), _day(module.to_jd(year + 1, new_year, 1) - 1)
    if calendar == "hebrew" and month > module.year_months(year):
        raise ValueError("This year has no second Adar.")
    if calendar == "hebrew":
        # For any month but the first, convertdate's `to_jd` warns of its own deprecated call.
        months = [*range(_TISHRI, module.year_months(year) + 1), *range(1, _TISHRI)]
        passed = sum(module.month_length(year, earlier) for earlier in months[: months.index(month)])
        first = module.to_jd(year, _TISHRI, 1) + passed
    else:
        first = module.to_jd(year, month, 1)
    length = 30 if calendar == "republican" else module.month_length(year, month)
    # A Hijri month began when the moon was seen, so any may have had a 30th day.
    if day > max(length, 30 * (calendar == "hijri")):
        raise ValueError("This month has no such day.")
    return _day(first + (day or 1) - 1), _day(first + (day or length) - 1)


def from_kalends(year: int, month: int, mark: str, count: int) -> tuple[int, int]:
    """The month and day that lie `count` days, with both ends counted, before the kalends, nones or ides."""
    nones = 7 if month in (3, 5, 7, 10) else 5
    day = {"kalends": 1, "nones": nones, "ides": nones + 8}[mark] - count + 1
    if day < 1:
        month = month - 1 or 12
        day += month_length(year, month)
    return month, day


def _day(julian_day: float) -> Day:
    from convertdate import gregorian, julian

    year, month, day = (julian if julian_day < _FIRST_GREGORIAN_DAY else gregorian).from_jd(julian_day)
    return int(year) - (year <= 0), int(month), int(day)
