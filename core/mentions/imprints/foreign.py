"""Imprints whose formulas are in no pack, where a town or a formula would pass for a name."""

from itertools import pairwise

from namefold.core.mentions.imprints.formulas import AGENT, LEAD, VERB
from namefold.core.mentions.imprints.names import Draft
from namefold.core.mentions.imprints.terms import CAPITAL, DOT, INITIAL, LOWER, PAUSE, Term


def unknown_formula(cell: str, terms: list[Term]) -> int | None:
    """Where unknown words stand in the place of a formula, before any person: "tryckt hos Lars Wenner"."""
    if any(term.kind in (VERB, AGENT, LEAD) for term in terms):
        return None
    for at, (term, after) in enumerate(pairwise(terms)):
        if after.before & PAUSE:
            continue
        if term.word.forename or (term.kind == INITIAL and term.after & DOT):
            return None
        text = cell[term.start : term.end]
        # In a script with no capitals, nothing shows where the formula ends and the name begins.
        caseless = term.kind == CAPITAL and text.lower() == text.upper()
        if (term.kind == LOWER or caseless) and any(
            later.kind == CAPITAL for later in terms[at + 1 : at + 4]
        ):
            return at
    return None


def sure_without_formula(draft: Draft, unknown: int) -> bool:
    run = draft.run
    return run.body or run.firm or (run.first > unknown and run.personal)
