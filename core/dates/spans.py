"""From terms to the days that they cover, and to EDTF."""

from datetime import date, timedelta
from typing import NamedTuple

from namefold.core.dates.calendars import CALENDARS, common_year, converted, month_length, years_on
from namefold.core.dates.qualifying import TURN
from namefold.core.dates.reading import LAST_YEAR, Day, Reading
from namefold.core.dates.terms import DateTerm

_SEASONS = {21: (3, 5), 22: (6, 8), 23: (9, 11), 24: (1, 12)}
"""EDTF's codes, with their northern months. A winter lies at either end of its year."""
_AS_THIRDS = {
    (0, 0.1): (0, 0.3),
    (0, 0.25): (0, 0.4),
    (0.35, 0.66): (0.3, 0.7),
    (0.75, 1): (0.6, 1),
    (0.9, 1): (0.7, 1),
}
"""The early, middle and late years of a decade or a named period are a larger share than a century's."""


class Span(NamedTuple):
    """`unit` is 1 for years, 2 for months, 3 for days, 0 for a season. `code` is it as one EDTF date."""

    first: Day
    last: Day
    unit: int
    year: int
    code: str = ""
    approximate: bool = False
    uncertain: bool = False

    @property
    def mark(self) -> str:
        return ("", "~", "?", "%")[self.approximate + 2 * self.uncertain]


def reading_of(terms: list[DateTerm], circa: int) -> Reading:
    """Raises ValueError if a day does not exist, or a range runs backwards."""
    spans = [_span(term) for term in terms]
    if (near := next((at for at, term in enumerate(terms) if term.narrows), 0)) and not any(
        term.bound in ("before", "after") for term in terms
    ):
        first, last = min(span.first for span in spans[:near]), max(span.last for span in spans[:near])
        if all(first <= span.first and span.last[0] <= last[0] + 1 for span in spans[near:]):
            terms, spans = terms[near:], spans[near:]
    for at, term in enumerate(terms[1:], 1):
        if term.link in ("to", "×", "..", "/") and spans[at].last < spans[at - 1].first and term.era != "bc":
            raise ValueError("The range runs backwards.")
    if len(terms) > 1 and terms[0].approximate and terms[1].link in ("to", "×", "/"):
        # In "c. 1902-20" the word covers both ends. EDTF's own mark stands after its date, and does not.
        spans[1] = spans[1]._replace(approximate=spans[1].approximate or terms[1].link != "/")
    links = {term.link for term in terms[1:]}
    lower = [
        s
        for s, t in zip(spans, terms, strict=True)
        if t.bound == "after" or (t.bound == "from" and not links)
    ]
    upper = [
        s
        for s, t in zip(spans, terms, strict=True)
        if t.bound == "before" or (t.bound == "until" and not links)
    ]
    closed = [span for span in spans if span not in lower + upper]
    start: Span | None = min(closed or lower, key=lambda span: span.first, default=None)
    end: Span | None = max(closed or upper, key=lambda span: span.last, default=None)
    if closed and start and end:
        # A bound narrows what it falls within, and else is the far end: "1590 to after 1620".
        for span in lower + upper:
            if span.first < start.first or (span in lower and span.last <= end.last and "to" not in links):
                start = span
            elif span.last > end.last or (span in upper and "to" not in links):
                end = span
    loose = {term.bound for term in terms} & {"or_later", "or_earlier"}
    if terms[-1].bound in loose:
        start, end = (start, None) if terms[-1].bound == "or_later" else (None, end)
    if not start and not end:
        raise ValueError("Both ends are open.")
    if start and end and end.last < start.first:
        raise ValueError("The bounds leave no day.")
    choice = terms[0].bound == "between" or bool(links & {"×", ".."}) or bool(lower or upper or loose)
    choice &= not any(term.bound in ("from", "until") for term in terms)
    points = all(span.code and not span.mark and "X" not in span.code for span in spans)
    points &= not any(term.season for term in terms)
    if points and len(set(spans)) > 1 and not choice and start and end and links <= {"or", "and", "beside"}:
        listed = ",".join(span.code for span in sorted(set(spans)))
        edtf = f"[{listed}]" if "or" in links else f"{{{listed}}}"
    else:
        edtf = _edtf(start, end, choice)
    return Reading(
        edtf,
        start and _widened(start.first, start, -circa),
        end and _widened(end.last, end, circa),
        spans[0].year,
        any(span.approximate for span in spans),
        any(span.uncertain for span in spans),
        not choice
        and (bool(links & {"to", "/"}) or not (start and end))
        and not any(term.years > 1 and term.link == "/" for term in terms),
    )


def _edtf(start: Span | None, end: Span | None, choice: bool) -> str:
    if start and start == end and start.code and not (start.mark and (start.unit == 0 or "X" in start.code)):
        return start.code + start.mark
    first = _code(start.first, start.unit or 2) + start.mark if start else ""
    last = _code(end.last, end.unit or 2) + end.mark if end else ""
    if choice and not any(span.mark for span in (start, end) if span):
        if not (start and end):
            return f"[{first}..{last}]"
        unit = max(start.unit or 2, end.unit or 2)
        return f"[{_code(start.first, unit)}..{_code(end.last, unit)}]"
    return first if first == last else f"{first or '..'}/{last or '..'}"


def _code(day: Day, unit: int) -> str:
    """EDTF counts a year 0, so that 44 BC is -0043."""
    year = day[0] + (day[0] < 0)
    return f"{'-' if year < 0 else ''}{abs(year):04}" + "".join(f"-{part:02}" for part in day[1:unit])


def _years(first: int, last: int) -> Span:
    code = f"{first:04}" if first > 0 else ""
    masked = {9: code[:3] + "X", 99: code[:2] + "XX"}.get(last - first, "")
    code = masked if code and first % (last - first + 1) == 0 else ""
    return Span((first, 1, 1), (last, 12, 31), 1, (first + last + 1) // 2 or 1, code)


def _span(term: DateTerm) -> Span:
    span = _period(term) if term.years > 1 else _point(term)
    if span.last[0] > LAST_YEAR or span.first[0] < -10_000:
        raise ValueError("The year is out of range.")
    return span._replace(approximate=term.approximate or term.named, uncertain=term.uncertain)


def _period(term: DateTerm) -> Span:
    first = (term.number - 1) * term.years if term.counted else term.number
    if term.era == "bc" and not term.named:
        first = -(first + term.years - (not term.counted))
    start = min((start for start, _ in term.parts), default=0)
    end = max((end for _, end in term.parts), default=1)
    if term.named or term.years == 10:
        start, end = _AS_THIRDS.get((start, end), (start, end))
    first, last = first + round(start * term.years), first + round(end * term.years) - 1
    if term.era in CALENDARS:
        first, last = converted(term.era, max(first, 1))[0][0], converted(term.era, last)[1][0]
    return _years(first or 1, last or -1)


def _point(term: DateTerm) -> Span:
    if term.era in CALENDARS:
        if not 0 < (year := common_year(term.era, term.number)) <= LAST_YEAR or term.month > 13:
            raise ValueError("The year is out of range.")
        first, last = converted(term.era, term.number, term.month, term.day)
        return Span(
            first, last, 3, first[0] if term.month else year, _code(first, 3) if first == last else ""
        )
    year, month, day = -term.number if term.era == "bc" else term.number, term.month, term.day
    if month > 12:
        raise ValueError("There is no such month.")
    if (month, day) == (2, 29) and year % 100 == 0 and month_length(year, 2) == 28:
        day = 0  # A day of the Julian calendar, which EDTF lacks.
    if month and day > month_length(year, month):
        raise ValueError("There is no such day.")
    if term.season and not month:
        start, end = _SEASONS[term.season]
        code = f"{_code((year, 1, 1), 1)}-{term.season}"
        return Span((year, start, 1), (year, end, month_length(year, end)), 0, year, code)
    if term.parts == [TURN] and year % 100 == 0:
        return _years(years_on(year, round(100 * TURN[0])), years_on(year, round(100 * TURN[1])))
    unit = 3 if day else 2 if month else 1
    first = year, month or 1, day or 1
    last = year, month or 12, day or month_length(year, month or 12)
    return Span(first, last, unit, year, _code(first, unit))


def _widened(day: Day, span: Span, by: int) -> Day:
    """Move an approximate end by so many of its own units: years, months or days."""
    if not span.approximate or not by:
        return day
    year, month, _ = day
    if span.unit == 1 or (span.unit == 3 and not span.code):
        year = years_on(year, by)
        return year, month, min(day[2], month_length(year, month))
    if span.unit == 3 and year > 1 + abs(by) // 365:
        moved = date(*day) + timedelta(by)
        return moved.year, moved.month, moved.day
    years, month = divmod(month - 1 + by, 12)
    year = years_on(year, years)
    return year, month + 1, 1 if by < 0 else month_length(year, month + 1)
