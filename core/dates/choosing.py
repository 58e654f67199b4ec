"""Which of a cell's terms make its date, and what each takes from the others."""

from dataclasses import replace
from itertools import pairwise

from namefold.core.dates.calendars import common_year
from namefold.core.dates.reading import LAST_YEAR
from namefold.core.dates.terms import Row, Term
from namefold.core.dates.tokens import Token

JOINS = ("to", "or", "and", "/", "×", "..")
_PROSE = 3
"""With this many unknown words, a cell is a remark, in which a year after a name cites a book."""
_FIRST_CITED_YEAR = 1800
_LAST_OLD_STYLE_DAY = (3, 24)


def chosen(row: Row, terms: list[Term]) -> list[Term]:
    """The terms that date the thing, whole and in their eras. Empty if none can be trusted."""
    tokens = row.tokens
    chains: list[list[Term]] = []
    for term in terms:
        if term.link == "correction" and chains:
            last = chains[-1].pop()
            if term.years == last.years == 1 and not term.month:
                term.month, term.day = last.month, last.day
            term.number, term.link = _in_full(last, term, tokens[term.start]), last.link
            chains[-1].append(term)
        elif term.link in JOINS and tokens[term.start].aside == tokens[chains[-1][-1].start].aside:
            chains[-1].append(term)
        else:
            chains.append([term])
    chains = [_completed(chain, tokens) for chain in chains]
    dayless = [term for chain in chains for term in chain if not term.number and term.day]
    chains = [kept for chain in chains if (kept := _years_among(chain, row))]
    chains = _without_equivalents(chains)
    found = [term for chain in chains if not tokens[chain[0].start].aside for term in chain]
    found = found or [term for chain in chains for term in chain]
    if any(term.era in ("bc", "ad") or term.years > 1 for term in found):
        # Beside a date that says what it is, a bare number among other words is something else.
        bare = [chain for chain in chains if chain[0].link == "" and all(map(_is_bare, chain))]
        strays = [
            term for chain in bare if chain[0].start and tokens[chain[0].start - 1].unknown for term in chain
        ]
        found = [term for term in found if term not in strays]
    if len(found) == len(dayless) == 1 and _is_bare(found[0]) and not dayless[0].era:
        found[0].month, found[0].day = dayless[0].month, dayless[0].day
    return found


def _is_bare(term: Term) -> bool:
    return (
        term.years == 1
        and not term.month
        and term.era in ("", "ad")
        and not (term.era and term.number < 1000)
    )


def _in_full(last: Term, term: Term, token: Token) -> int:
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
    rolls_over = year < last.number and year + 10**digits - last.number <= 10**digits // 2
    return int(year + 10**digits * rolls_over)


def _completed(chain: list[Term], tokens: list[Token]) -> list[Term]:
    """Give each term of a chain the era, year or century that it leaves to its neighbour."""
    for term, last in pairwise(reversed(chain)):
        if not last.number and term.years == 1:
            last.number = term.number if term.month else 0
        if (
            not last.era
            and term.era
            and not (last.link == "" and term.link == "/" and tokens[term.start - 1].has(term.era))
        ):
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
        if not term.era and last.era != "bc" and (term.link != "/" or term.number - last.number < 100):
            term.era = last.era
        if term.era != "bc" and last.era == term.era:
            term.number = _in_full(last, term, tokens[term.start])
        is_double = term.link == "/" and term.number == last.number + 1 and term.years == 1 and not term.month
        if is_double and last.month and (last.month, last.day) <= _LAST_OLD_STYLE_DAY and not last.era:
            # 20 March 1697/98: the year then began on 25 March, and the second is ours.
            kept[-1] = replace(
                last, number=term.number, end=term.end, uncertain=term.uncertain or last.uncertain
            )
        else:
            term.link = "or" if is_double else term.link
            kept.append(term)
    first, last = kept[0], kept[-1]
    if len(kept) == 2 and not first.era and last.link == "to" and 100 <= last.number < first.number < 1000:
        first.era = last.era = "bc"
    return kept


def _years_among(chain: list[Term], row: Row) -> list[Term]:
    """Without the numbers that are no years."""
    tokens = row.tokens
    aside = tokens[chain[0].start].aside
    unknown = sum(token.unknown for token in tokens if aside or not token.aside)
    before = tokens[chain[0].start - 1] if chain[0].start else None
    after = [token for token in tokens[chain[-1].end :][:2] if not token.has("comma")]
    if before and before.unknown and before.capital and all(map(_is_bare, chain)):
        cites_page = bool(after) and (after[0].has("reference") or after[0].script == "digits")
        if chain[0].number >= _FIRST_CITED_YEAR and (unknown >= _PROSE or cites_page):
            return []

    def is_year(term: Term) -> bool:
        if not term.number or (term.era in ("", "ad") and term.number > LAST_YEAR):
            return term.number > 0 and len(tokens) > 1 and 5000 < term.number < 5860
        if term.era or term.counted or term.number >= 1000:
            return True
        return term.number >= 100 and (not unknown or bool(term.day) or term.approximate)

    return [term for term in chain if is_year(term)]


def _without_equivalents(chains: list[list[Term]]) -> list[list[Term]]:
    """Of "1052/1642" or "An IX [1800/01]", keep what is given in the common era."""
    terms = [term for chain in chains for term in chain]
    common = [
        term for term in terms if term.era in ("", "ad") and term.years == 1 and term.number <= LAST_YEAR
    ]

    def is_repeated(term: Term) -> bool:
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
