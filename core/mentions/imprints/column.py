"""Reading a column of imprints, in which the clear ones help with the rest."""

from collections.abc import Iterable, Sequence

from namefold.core.base.progress import Progress, silent
from namefold.core.mentions.imprints.formulas import AGENT, LEAD, VERB
from namefold.core.mentions.imprints.known import Known
from namefold.core.mentions.imprints.reading import Reading, read_imprint
from namefold.core.mentions.imprints.terms import Cutter

_SAMPLE = 300
_REPORT_EVERY = 1000
_STAGE = "Finding the names"
_SHARE_WITH_FORMULAS = 0.35


def read_imprints(cells: Iterable[str], progress: Progress = silent) -> dict[str, Reading]:
    """The reading of each distinct cell, which depends neither on their order nor on their repeats."""
    distinct = sorted(set(cells))
    cutter = Cutter(distinct[:: len(distinct) // _SAMPLE + 1])
    readings: dict[str, Reading] = {}

    def read(some: list[str], known: Known, start: float, share: float) -> None:
        for at, cell in enumerate(some):
            if at % _REPORT_EVERY == 0:
                progress(_STAGE, start + share * at / len(some))
            readings[cell] = read_imprint(cell, cutter.terms(cell), known)

    read(distinct, Known(), 0, 0.8)
    known = Known.of(name for reading in readings.values() for name in reading.clear)
    read([cell for cell in distinct if readings[cell].asked], known, 0.8, 0.2)
    return readings


def looks_like_imprints(cells: Sequence[str]) -> bool:
    """Whether enough of the cells announce a name with a formula, as plain names and titles seldom do."""
    sample = [cell[:500] for cell in cells[:: len(cells) // _SAMPLE + 1] if cell.strip()]
    cutter = Cutter(sample)
    with_formula = 0
    for cell in sample:
        terms = cutter.terms(cell)
        # "By" and "for" alone, well into the cell, are as likely in a title.
        cued = any(
            term.kind == VERB
            or (term.kind in (LEAD, AGENT) and (term.before or at == 0 or len(term.word.key) > 3))
            for at, term in enumerate(terms[:8])
        )
        with_formula += cued and bool(read_imprint(cell, terms, Known()).clear)
    return with_formula > _SHARE_WITH_FORMULAS * len(sample)
