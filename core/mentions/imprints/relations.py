"""What an imprint says of a person after their name: "Anne Vane, widow of John Vane"."""

from collections.abc import Sequence

from namefold.core.mentions.imprints.formulas import (
    ARTICLE,
    FILLER,
    PARTICLE,
    RELATION,
    SKIPPED,
    key_of,
    load_formulas,
)
from namefold.core.mentions.imprints.names import plain
from namefold.core.mentions.imprints.runs import run_at
from namefold.core.mentions.imprints.terms import BREAK, Cutter

_LOOK_AHEAD = 100
_WORDS_AHEAD = 3


def relations_after(tails: Sequence[str]) -> dict[int, tuple[str, str]]:
    """For the texts that follow names, by position: the relation that each states, and to whom."""
    words = {
        key
        for key, phrase in next(iter(load_formulas().phrases.values())).items()
        if phrase.formula and phrase.formula.kind == RELATION
    }
    likely = {
        at: tail[:_LOOK_AHEAD]
        for at, tail in enumerate(tails)
        if not words.isdisjoint(map(key_of, tail[:_LOOK_AHEAD].split()[:_WORDS_AHEAD]))
    }
    cutter, found = Cutter(sorted(likely.values())), {}
    for at, tail in likely.items():
        terms = cutter.terms(tail)
        said = (k for k, term in enumerate(terms) if term.kind not in (ARTICLE, FILLER, SKIPPED))
        first = next(said)
        if terms[first].kind != RELATION or terms[first].before & BREAK:
            continue
        run = run_at(terms, next(said), cased=True) if terms[next(said)].kind == PARTICLE else None
        if run and run.personal:
            name = plain(tail[terms[run.first].start : terms[run.stop - 1].end])
            found[at] = f"{terms[first].formula.relation} of", name
    return found
