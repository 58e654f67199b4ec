"""Which of a cell's terms make its date, and what each takes from the others."""

from dataclasses import replace
from itertools import pairwise

from namefold.core.dates.calendars import common_year
from namefold.core.dates.qualifying import SHARES, TURN
from namefold.core.dates.reading import LAST_YEAR
from namefold.core.dates.terms import DateTerm, Row
from namefold.core.dates.tokens import Token

JOINS = ("to", "or", "and", "/", "×", "..")
_PROSE = 3
"""With this many unknown words, a cell is a remark, in which a year after a name cites a book."""
_FIRST_CITED_YEAR = 1800
_LONGEST_SHORT_RANGE = 25
_WINTER = 24
_ACROSS_THE_TURN = 0.15
"""“Late 14th or early 15th century” is one guess at the turn, and not two quarters."""
_HEBREW_YEARS = range(5000, LAST_YEAR + 3761)
"""Such a number is kept until it is known whether its equal in the common era stands beside it."""
_LAST_OLD_STYLE_DAY = (3, 24)


def chosen(row: Row, terms: list[DateTerm]) -> list[DateTerm]:
    """The terms that date the thing, whole and in their eras. Empty if none can be trusted."""
    tokens = row.tokens
    chains: list[list[DateTerm]] = []
    for term in terms:
        if term.link == "correction" and chains:
            last = chains[-1].pop()
            if term.years == last.years == 1 and not term.month:
                term.month, term.day = last.month, last.day
            term.number, term.link = _in_full(last, term, tokens[term.start]), last.link
            chains[-1].append(term)
        elif (term.link in JOINS or _runs_on(chains, term)) and tokens[term.start].aside == tokens[
            chains[-1][-1].start
        ].aside:
            chains[-1].append(term)
        else:
            chains.append([term])
    chains = [_completed(chain, tokens) for chain in chains]
    dayless = [term for chain in chains for term in chain if not term.number and term.day]
    chains = [kept for chain in chains if (kept := _years_among(chain, row))]
    chains = _without_equivalents(chains)
    found = _the_date_among(chains, tokens)
    if len(found) == 1 and _is_half_a_range(found[0], tokens):
        return []
    if len(found) == len(dayless) == 1 and _is_bare(found[0]) and not dayless[0].era:
        found[0].month, found[0].day = dayless[0].month, dayless[0].day
    return found


def _runs_on(chains: list[list[DateTerm]], term: DateTerm) -> bool:
    """Whether a century follows another with no link: "late 4th century early 3rd century BC"."""
    return term.link == "beside" and term.counted and chains[-1][-1].counted and not chains[-1][-1].era


def _the_date_among(chains: list[list[DateTerm]], tokens: list[Token]) -> list[DateTerm]:
    """What stands in brackets or in a remark counts only where it narrows a century, or there is no more."""
    outside = [chain for chain in chains if not tokens[chain[0].start].aside] or chains
    is_plain = any(not _is_bare(term) for chain in outside for term in chain)
    found: list[DateTerm] = []
    for chain in chains:
        first = chain[0]
        follows = bool(found) and all(term.years > 1 for term in found) and first.link == "beside"
        first.narrows = (
            follows and first.years < found[-1].years and not _passes_over(found[-1], first, tokens)
        )
        # The second of "15th century (1453, 1457)" and of "9th century (after 820; before 836)".
        if found and not follows and any(term.narrows for term in found) and tokens[found[-1].start].aside:
            between = tokens[found[-1].end : first.start]
            if first.years == 1 and all(token.aside and not token.unknown for token in between):
                found += chain
                continue
        # Beside a date that says what it is, a bare number among other words is something else.
        stray = is_plain and all(map(_is_bare, chain)) and first.start and tokens[first.start - 1].unknown
        if first.narrows or (chain in outside and not stray):
            found += chain
    return found


def _is_half_a_range(term: DateTerm, tokens: list[Token]) -> bool:
    """Whether the other end is there, but could not be read."""
    if term.bound == "from":
        rest = tokens[term.end :]
        return any(t.has("ending") and not after.has("open") for t, after in pairwise(rest))
    return term.bound == "between" or (term.link in JOINS and tokens[0].has("between", "starting"))


def _passes_over(last: DateTerm, term: DateTerm, tokens: list[Token]) -> bool:
    return any(token.unknown for token in tokens[last.end : term.start])


def _is_bare(term: DateTerm) -> bool:
    return (
        term.years == 1
        and not term.month
        and term.era in ("", "ad")
        and not (term.era and term.number < 1000)
    )


def _in_full(last: DateTerm, term: DateTerm, token: Token) -> int:
    """The year that "20" is in "1902-20"."""
    digits = len(token.text)
    if (
        token.script != "digits"
        or term.month
        or term.counted
        or last.counted
        or digits >= len(str(last.number))
    ):
        return term.number
    year = last.number - last.number % 10**digits + term.number
    rolls_over = year < last.number and year + 10**digits - last.number <= (50 if digits > 1 else 1)
    return int(year + 10**digits * rolls_over)


def _is_numeral(term: DateTerm, tokens: list[Token]) -> bool:
    return term.counted and tokens[term.start].script == "roman"


def _meet_at_the_turn(last: DateTerm, term: DateTerm) -> bool:
    follows = term.number - last.number == (-1 if last.era == term.era == "bc" else 1)
    return (
        follows
        and last.counted
        and term.counted
        and term.link != "and"
        and last.parts in ([SHARES["late"]], [SHARES["end"]])
        and term.parts in ([SHARES["early"]], [SHARES["beginning"]])
        and not (last.divided or term.divided)
    )


def _completed(chain: list[DateTerm], tokens: list[Token]) -> list[DateTerm]:
    """Give each term of a chain the era, year or century that it leaves to its neighbour."""
    for term, last in pairwise(reversed(chain)):
        if not last.number and term.years == 1:
            # In "28 Dec - 3 Jan 1901", December is of the year before.
            last.number = (
                term.number - (last.month > term.month and not term.era) if term.month and term.number else 0
            )
        if (
            last.years == 100
            and not last.counted
            and term.years == 10
            and 0 < term.number - last.number < 100
        ):
            last.years = 10  # "1900s-1920s"
        if not last.era and term.era:
            is_other = (
                term.link == "/"
                and term.era == "ad"
                and abs(common_year("hijri", last.number) - term.number) < 2
            )
            last.era = "hijri" if is_other else term.era
    kept = chain[:1]
    for term in chain[1:]:
        last = kept[-1]
        if not term.number and last.month:
            term.number = last.number
        ends_in_day = last.day and (tokens[last.end - 1].number == last.day or tokens[last.end - 1].date)
        if ends_in_day and not term.month and term.years == 1 and term.number <= 31 and term.link != "/":
            term.number, term.month, term.day = last.number, last.month, term.number
        goes_on = (
            term.number <= last.number
            if last.era == "bc"
            else term.link != "/" or term.number - last.number < 100
        )
        if not term.era and goes_on:
            term.era = last.era
        if term.era != "bc" and last.era == term.era:
            term.number = _in_full(last, term, tokens[term.start])
        elif (
            term.era == last.era
            and term.number < 100
            and tokens[term.start].script == "digits"
            and term.years == 1
        ):
            # "238-7 BC", but not "200-50 BC".
            step = 10 ** len(tokens[term.start].text)
            if 0 < last.number % step - term.number <= _LONGEST_SHORT_RANGE and last.number > 2 * step:
                term.number += last.number - last.number % step
        if (
            term.link == "/"
            and term.number == last.number + 1
            and _is_numeral(term, tokens)
            and not term.parts + last.parts
        ):
            last.parts, term.parts = [(1 + TURN[0], 1)], [(0, TURN[1])]  # s. xiv/xv
        if _meet_at_the_turn(last, term):
            last.parts = [(max(last.parts[0][0], 1 - _ACROSS_THE_TURN), 1)]
            term.parts = [(0, min(term.parts[0][1], _ACROSS_THE_TURN))]
        is_double = term.link == "/" and term.number == last.number + 1 and term.years == 1 and not term.month
        if is_double and last.season == _WINTER:
            last.month, last.season, term.month, term.link = 12, 0, 2, "to"
            kept.append(term)
        elif is_double and last.month and (last.month, last.day) <= _LAST_OLD_STYLE_DAY and not last.era:
            # 20 March 1697/98: the year then began on 25 March, and the second is ours.
            kept[-1] = replace(
                last, number=term.number, end=term.end, uncertain=term.uncertain or last.uncertain
            )
        else:
            term.link = "or" if is_double else term.link
            kept.append(term)
    first, last = kept[0], kept[-1]
    if (
        len(kept) == 2
        and not first.era
        and last.link == "to"
        and len(tokens[last.start].text) == 3
        and last.number < first.number < 1000
    ):
        first.era = last.era = "bc"
    return kept


def _years_among(chain: list[DateTerm], row: Row) -> list[DateTerm]:
    """Without the numbers that are no years."""
    tokens = row.tokens
    aside = tokens[chain[0].start].aside
    unknown = sum(token.unknown for token in tokens if aside or not token.aside)
    before = [token for token in tokens[: chain[0].start] if not token.has("comma", "bracket")][-1:]
    after = [token for token in tokens[chain[-1].end :][:3] if not token.has("comma")]
    if any(token.has("other_era") for token in before + after[:1]):
        return []
    if before and before[0].unknown and before[0].capital and len(chain) == 1 and _is_bare(chain[0]):
        cites_page = any(token.has("reference") or 0 < token.number < 1000 for token in after)
        if (
            chain[0].number >= _FIRST_CITED_YEAR
            and (unknown >= _PROSE or cites_page)
            and not _closes(chain[0], tokens)
        ):
            return []

    def is_year(term: DateTerm) -> bool:
        if not term.number or (term.era in ("", "ad") and term.number > LAST_YEAR):
            return term.number > 0 and len(tokens) > 1 and term.number in _HEBREW_YEARS
        if term.era or term.counted or term.named or term.number >= 1000:
            return True
        if len(tokens) == 3 and len(chain) == 2 and chain[1].link == "to":
            return (
                chain[0].number < 100 <= chain[1].number < 2 * chain[0].number or term.number >= 100
            )  # 98-102
        return term.number >= 100 and (not unknown or bool(term.day) or (term.approximate and not term.link))

    if any(term.link == "to" and not term.era and term.number > LAST_YEAR for term in chain):
        return []
    return [term for term in chain if is_year(term)]


def _closes(term: DateTerm, tokens: list[Token]) -> bool:
    """Whether a year closes its cell outside brackets, as an imprint's does."""
    return term.end == len(tokens) and not tokens[term.start].aside


def _without_equivalents(chains: list[list[DateTerm]]) -> list[list[DateTerm]]:
    """Of "1052/1642" or "An IX [1800/01]", keep what is given in the common era."""
    terms = [term for chain in chains for term in chain]
    common = [
        term for term in terms if term.era in ("", "ad") and term.years == 1 and term.number <= LAST_YEAR
    ]

    def is_repeated(term: DateTerm) -> bool:
        calendars = [term.era] if term.era else ["hijri", "hebrew", "persian"]
        return term.era not in ("bc", "ad") and term.years == 1 and any(
            abs(common_year(calendar, term.number) - other.number) <= 1
            and (term.era or "to" not in (term.link, other.link))
            and not (term.era and term.day and not other.day)
            for calendar in calendars
            for other in common
        )  # fmt: skip

    gone = [term for term in terms if is_repeated(term) or (not term.era and term.number > LAST_YEAR)]
    return [kept for chain in chains if (kept := [term for term in chain if term not in gone])]
