"""Reading a column of imprints, in which the clear ones help with the rest."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from namefold.core.base.progress import Progress, silent
from namefold.core.mentions.imprints.formulas import AGENT, LEAD, TOWN, VERB
from namefold.core.mentions.imprints.known import Known
from namefold.core.mentions.imprints.reading import ImprintReading, read_imprint
from namefold.core.mentions.imprints.terms import COLON, Cutter, Term

_SAMPLE = 300
_REPORT_EVERY = 1000
_STAGE = "Finding the names"
_SHARE_WITH_FORMULAS = 0.35
_SHARE_UNDER_THE_HEADER = 0.1
_OPENING = 8
_LONG = 5000


_last_long: deque[dict[str, ImprintReading]] = deque(maxlen=2)
"""Marking one name must not mean reading its whole column again."""


def read_imprints(cells: Iterable[str], progress: Progress = silent) -> Mapping[str, ImprintReading]:
    """The reading of each distinct cell, which depends neither on their order nor on their repeats."""
    distinct = set(cells)
    readings = next((each for each in list(_last_long) if each.keys() == distinct), None)
    if readings is None:
        readings = _read(sorted(distinct), progress)
        if len(distinct) > _LONG:
            _last_long.append(readings)
    return readings


def _read(distinct: list[str], progress: Progress) -> dict[str, ImprintReading]:
    cutter = Cutter(distinct)
    readings: dict[str, ImprintReading] = {}

    def read(some: list[str], known: Known, start: float, share: float) -> None:
        for at, cell in enumerate(some):
            if at % _REPORT_EVERY == 0:
                progress(_STAGE, start + share * at / len(some))
            readings[cell] = read_imprint(cell, cutter.terms(cell), known)

    read(distinct, Known(), 0, 0.8)
    known = Known.of(name for reading in readings.values() for name in reading.clear)
    read([cell for cell in distinct if readings[cell].asked], known, 0.8, 0.2)
    return readings


def looks_like_imprints(cells: Sequence[str], *, headed_so: bool = False) -> bool:
    """Whether enough of the cells give a name as imprints do, which plain names and titles seldom do.

    Under a header that says "imprint", a few are enough.
    """
    sample = [cell[:500] for cell in cells[:: len(cells) // _SAMPLE + 1] if cell.strip()]
    cutter = Cutter(sample)
    count = 0
    for cell in sample:
        terms = cutter.terms(cell)
        if _opens_as_imprint(terms):
            reading = read_imprint(cell, terms, Known())
            count += bool(reading.clear or (reading.names and terms[0].kind == TOWN))
    return count > (_SHARE_UNDER_THE_HEADER if headed_so else _SHARE_WITH_FORMULAS) * len(sample)


def _opens_as_imprint(terms: list[Term]) -> bool:
    after_town = False
    for at, term in enumerate(terms[:_OPENING]):
        if term.kind == VERB or (term.kind == TOWN and at == 0 and term.after & COLON):
            return True
        # "By" and "for" alone, well into the cell, are as likely in a title.
        early = at == 0 or after_town or (at < 3 and term.before)
        if term.kind in (LEAD, AGENT) and (early or len(term.word.key) > 3 or term.words > 1):
            return True
        after_town = term.kind == TOWN
    return False
