"""The terms of a cell: each day, month, year, decade or century that its tokens name."""

from dataclasses import dataclass, field

from namefold.core.dates.calendars import CALENDARS, from_kalends
from namefold.core.dates.reading import LAST_YEAR
from namefold.core.dates.tokens import Token

LINKS = ("to", "or", "and")
ERAS = ("bc", "ad", "hijri", "hebrew", "persian")
PARTS = ("beginning", "early", "earlier", "middle", "later", "late", "end", "turn", "fraction", "division")
_MONTHS = ("month", *(f"{calendar}_month" for calendar in CALENDARS))
_LAST_CENTURY = 21
_FIRST_CENTURY_BC = 40
_LAST_REPUBLICAN_YEAR = 14
_NOTHING = Token("", {"nothing": 1})


@dataclass(slots=True)
class DateTerm:
    """It covers the tokens from `start` up to `end`. `number` is the year, or the first of `years`.

    A century or millennium that is `counted` has its ordinal as `number`. A `named` period's is signed.
    """

    start: int
    end: int
    number: int
    month: int = 0
    day: int = 0
    years: int = 1
    counted: bool = False
    named: bool = False
    season: int = 0
    era: str = ""
    parts: list[tuple[float, float]] = field(default_factory=list)
    divided: bool = False
    """Its parts are stated as halves or quarters."""
    bound: str = ""
    approximate: bool = False
    uncertain: bool = False
    narrows: bool = False
    """It is the nearer date in "15th century, c. 1470"."""
    link: str = ""
    """What joins it to the term before: a link's list or sign, "beside", or "" if other words part them."""


class Row:
    """Tokens, with those that a term has taken. Beyond either end stands a token that means nothing."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.taken: set[int] = set()

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) and at not in self.taken else _NOTHING

    def past(self, at: int, step: int, *lists: str) -> int:
        """The first place from `at` whose token is in none of the lists."""
        while self[at].has(*lists) and not (self[at].number and self[at].script == "words"):
            at += step
        return at

    def take(self, term: DateTerm) -> DateTerm:
        self.taken.update(range(term.start, term.end))
        return term


def terms_of(row: Row) -> list[DateTerm]:
    """In the order of the text. A term's `number` is 0 where a day or month is given without its year."""
    places = range(len(row.tokens))
    for at in places:
        if row[at].has("reference") and row[at + 1].script == "digits":
            row.taken.update(
                range(at + 1, at + 4 if row[at + 2].has("to") and row[at + 3].number else at + 2)
            )
    terms = [
        row.take(term)
        for find in (_in_digits, _with_month, _period, _republican)
        for at in places
        if (term := find(row, at))
    ]
    for term in list(terms):
        terms += _sharing_words(row, term)
    if not any(term.counted for term in terms) and all(map(_fits_bare_centuries, row.tokens)):
        for at in places:
            if (
                row[at].script == "roman"
                and 3 < row[at].number <= _LAST_CENTURY
                and len(row.tokens) + len(row[at].text) > 2
            ):
                terms.append(row.take(DateTerm(at, at + 1, row[at].number, years=100, counted=True)))
    terms += [row.take(term) for at in places if (term := _year(row, at))]
    # A named period is only a last resort, or what a bound narrows: "Augustan, after 12 BC".
    if all(row[row.past(term.start - 1, -1, "filler")].has("before", "after") for term in terms):
        first = min((term.start for term in terms), default=len(places))
        terms += [row.take(term) for at in range(first) if (term := _named_period(row, at))]
    return sorted(terms, key=lambda term: term.start)


def _fits_bare_centuries(token: Token) -> bool:
    """Whether a token could stand in a cell such as "XII/XIII", which has no word for a century."""
    if token.script == "roman" or token.aside:
        return True
    return not token.unknown and not token.has(*_MONTHS, "republican") and token.number < 5


def _in_digits(row: Row, at: int) -> DateTerm | None:
    token = row[at]
    if token.date:
        return DateTerm(at, at + 1, *token.date)
    for name, years in (("masked_century", 100), ("masked_decade", 10)):
        if name in token.means:
            return DateTerm(at, at + 1, token.means[name], years=years)
    return None


def _is_day(token: Token) -> bool:
    return 1 <= token.number <= 31 and len(token.text if token.script == "digits" else "") < 3


def _is_year(token: Token) -> bool:
    if token.script == "digits":
        return 3 <= len(token.text) <= 4 and token.number > 0
    return token.number > 1000


def _with_month(row: Row, at: int) -> DateTerm | None:
    name = next((name for name in _MONTHS if name in row[at].means), "")
    if not name or (row[at].number and row[row.past(at + 1, 1, "filler")].has("month")):
        return None
    term = DateTerm(at, at + 1, 0, row[at].means[name], era=name.removesuffix("month").rstrip("_"))

    def beside(place: int, step: int) -> int:
        # In 12-Mar-1642 the hyphens are no range.
        glued = row[place].text in ("-", "/") and row[place].joined and row[place + 1].joined
        return row.past(place + step * glued, step, "filler", "comma", "year", "ad")

    before, after = beside(at - 1, -1), beside(at + 1, 1)
    mark = next((name for name in ("kalends", "nones", "ides") if name in row[before].means), "")
    if mark:
        term.start, term.day = before, 1
        before -= 1
    if row[before].has("eve") and mark:
        term.start, term.day = before, 2
    elif _is_day(row[before]) and not row[before].has("filler"):
        term.start, term.day = before, row[before].number
        before = beside(before - 1, -1)
    elif _is_day(row[after]) and not mark and term.era != "republican" and not row[after + 1].has("bc", "ad"):
        term.end, term.day = after + 1, row[after].number
        after = (
            beside(after + 1, 1) if not row[after + 1].has("to") or _is_year(row[after + 2]) else after + 1
        )
    if term.era == "republican":
        after = row.past(after, 1, "republican")
    short = row[after].number and (
        term.era == "republican" or row[after + 1].has(*ERAS) or row[after - 1].has("ad")
    )
    if _is_year(row[after]) or (short and not row[after + 1].has(*_MONTHS)):
        term.end, term.number = after + 1, row[after].number
        if row[after - 1].has("ad"):
            term.era = term.era or "ad"
        if term.era == "republican" and term.number > 1000:
            return None
    elif _is_year(row[before]) and row[before].number >= 1000:
        term.start, term.number = before, row[before].number
    if mark:
        term.month, term.day = from_kalends(term.number, term.month, mark, term.day)
    return term if term.number or term.day or row[at + 1].has(*LINKS) else None


def _is_century(token: Token) -> bool:
    return 1 <= token.number <= _LAST_CENTURY and not token.has("filler")


def _period(row: Row, at: int) -> DateTerm | None:
    """A decade, century or millennium that is named as one."""
    token = row[at]
    if "named_century" in token.means:
        return DateTerm(at, at + 1, token.means["named_century"], years=100)
    if not token.number:
        return None
    after = at + 1 + (row[at + 1].text in ("-", "–") and row[at + 1].joined)
    if [row[at + step].text for step in (1, 2, 3)] == ["(", "?", ")"] and row[at + 4].has("century"):
        return DateTerm(at, at + 5, token.number, years=100, counted=True, uncertain=True)
    before = row[at - 1]
    if token.script == "digits" and token.number % 10 == 0 and token.number <= LAST_YEAR:
        is_plural = row[after].has("plural") and (row[after].text != "s" or not _is_century(row[after + 1]))
        if is_plural or (row[row.past(at - 1, -1, "filler")].has("decade") and token.number > 1000):
            # "The 1800s" may be the decade, but the century holds both.
            years = 10 if token.number % 100 or not is_plural or token.number == 2000 else 100
            return DateTerm(at, after + 1 if is_plural else at + 1, token.number, years=years)
    if not 1 <= token.number <= _FIRST_CENTURY_BC:
        return None
    for name, years in (("century", 100), ("millennium", 1000)):
        # In "2 c. 1300" the letter is "circa", and in "C1-C2" it belongs to the next number.
        opens_next = _is_year(row[after + 1]) or (row[after + 1].joined and row[after + 1].number)
        if row[after].has(name) and not (row[after].has("circa") and opens_next):
            return DateTerm(at, after + 1, token.number, years=years, counted=True)
    if before.has("century_first") and _is_century(token) and not row[after].has("division", *_MONTHS):
        # "S. 18" is a page, and "c. 18" no century.
        letter = len(before.text) == 1 and token.script == "digits"
        if (
            not letter
            or (before.text == "c" and token.joined)
            or token.ordinal
            or (at == 1 and before.text == "s")
        ):
            return DateTerm(at - 1, at + 1, token.number, years=100, counted=True)
    return None


def _republican(row: Row, at: int) -> DateTerm | None:
    if row[at].has("republican") and 1 <= row[at + 1].number <= _LAST_REPUBLICAN_YEAR:
        after = row[at + 2]
        if (not after.unknown and not after.has("bc", "ad") and row[at + 1].script != "words") or after.has(
            "republic"
        ):
            return DateTerm(at, at + 2, row[at + 1].number, era="republican")
    return None


def _sharing_words(row: Row, term: DateTerm) -> list[DateTerm]:
    """The terms that lean on this one for a word: "4th or 5th century", "s. xiv/xv", "12-15 March"."""
    found = []
    if term.counted:
        for step in (-1, 1):
            at, linked = term.start - 1 if step < 0 else term.end, False
            while True:
                token = row[at]
                is_nth = row[at + 1].has("division") or (
                    step > 0 and (token.script != "roman" and not token.ordinal)
                )
                nth_too = step > 0 and row[at + 1].has(*LINKS) and row[at + 3].has("division")
                is_half = token.script == "digits" and token.joined and row.tokens[at - 1].script == "roman"
                if _is_century(token) and linked and not (is_nth or nth_too or is_half):
                    found.append(row.take(DateTerm(at, at + 1, token.number, years=term.years, counted=True)))
                    linked = False
                elif token.has(*LINKS) or token.has("comma"):
                    linked = True
                elif not (
                    token.has(*PARTS, "last", "filler", "circa", "doubt", "comma", "bracket", "bc", "ad")
                    or 0 < token.number < 5
                    or (token.aside and not row.tokens[term.start].aside)
                ):
                    break
                at += step
    elif term.day and not row.tokens[term.start].has(*_MONTHS):
        at = term.start - 2
        if row[at + 1].has(*LINKS) and _is_day(row[at]) and not row[at].has("filler"):
            found.append(
                row.take(DateTerm(at, at + 1, term.number, term.month, row[at].number, era=term.era))
            )
    elif term.day and not term.number and row[term.end].has(*LINKS) and _is_day(row[term.end + 1]):
        at = row.past(term.end + 2, 1, "comma")
        if _is_year(row[at]):
            found.append(
                row.take(DateTerm(term.end + 1, at + 1, row[at].number, term.month, row[term.end + 1].number))
            )
    return found


def _named_period(row: Row, at: int) -> DateTerm | None:
    means = row[at].means
    if "period" not in means:
        return None
    return DateTerm(at, at + 1, means["period"], years=means["period_end"] - means["period"] + 1, named=True)


def _year(row: Row, at: int) -> DateTerm | None:
    """Any number that may be a year. Whether a short one is depends on what stands around it."""
    token = row[at]
    if token.script == "letters" and token.number > 1000:
        return DateTerm(at, at + 1, token.number, era="hebrew")
    if token.script == "digits":
        is_nth = token.ordinal or row[at + 1].has("division")
        is_half = token.number < 3 and at - 1 in row.taken and row.tokens[at - 1].script == "roman"
        is_code = len(token.text) > 4 and token.text[0] == "0"
        fits = (
            0 < token.number < 1_000_000 and not (is_half or is_code) and not (is_nth and token.number < 1000)
        )
    else:
        fits = token.number > 1000
    return DateTerm(at, at + 1, token.number) if fits else None
