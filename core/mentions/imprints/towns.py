"""The town of an imprint, from the words that open it or from a column of its own."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from rapidfuzz.distance import OSA

from namefold.core.mentions.imprints import formulas as f
from namefold.core.mentions.imprints.known import Keys
from namefold.core.mentions.imprints.names import plain
from namefold.core.mentions.imprints.terms import CAPITAL, COLON, END, INITIAL, OPEN, PAUSE, Cutter, Term
from namefold.resources import FOLDER

_LONGEST_OPENING = 200
_MISPRINT = 100
"""A town one letter away from another that is so many times as common is taken for a misprint."""
_BEFORE_A_TOWN = frozenset({f.VERB, f.AT, f.FILLER, f.PARTICLE, INITIAL})
_IN_A_TOWN = frozenset({CAPITAL, f.SAINT})


def read_towns(texts: Sequence[str], *, whole: bool) -> list[str]:
    """The town in each text, or "". With `whole` the texts give nothing but the place.

    A town has its modern name where that is known, and else the commonest of its spellings here.
    """
    counts = Counter(texts)
    cutter = Cutter(sorted(text[:_LONGEST_OPENING] for text in counts))
    written = {text: _town(text, cutter.terms(text[:_LONGEST_OPENING]), whole) for text in counts}
    spellings: Counter[str] = Counter()
    for text, town in written.items():
        spellings[town] += counts[text]
    by_key = {
        _keys(town): town.title() if town.isupper() else town
        for town in sorted(spellings, key=lambda town: (spellings[town], town))
    } | _modern_names()
    names = {text: by_key[_keys(town)] for text, town in written.items()}
    totals: Counter[str] = Counter()
    for text, town in names.items():
        totals[town] += counts[text]
    common = [town for town, count in totals.items() if town and count >= _MISPRINT]
    meant = {
        rare: town
        for rare in totals.keys() - {"", *_modern_names().values()}
        for town in sorted(common, key=lambda town: (totals[town], town))
        if totals[town] >= _MISPRINT * totals[rare] and OSA.distance(rare, town) == 1 and rare[0] == town[0]
    }
    return [meant.get(names[text], names[text]) for text in texts]


def gives_towns(header: str) -> bool:
    return _keys(header.replace("_", " ")) in map(_keys, _lists()["headers"].split(","))


def _town(text: str, terms: list[Term], whole: bool) -> str:
    # The cataloguer's "[i.e. London]" overrules a false imprint.
    corrected = [at + 1 for at, term in enumerate(terms) if term.kind == f.CORRECTION and term.words > 1]
    for start in (*corrected[-1:], 0):
        for at in range(start, len(terms) - 1):
            for last in terms[at : at + 3][::-1]:
                town = plain(text[terms[at].start : last.end])
                listed = last is terms[at] and last.kind == f.TOWN
                in_a_street = terms[at + 1].kind in (f.LANDMARK, f.STREET) and not terms[at + 1].before
                if (listed or _keys(town) in _modern_names()) and not in_a_street:
                    return town
    first = stop = next(at for at, term in enumerate(terms) if term.kind not in _BEFORE_A_TOWN)
    while terms[stop].kind in _IN_A_TOWN and (stop == first or not terms[stop].before & (PAUSE | OPEN)):
        stop += 1
    printed_at = first > 1 and terms[0].kind == f.VERB and terms[stop].kind in (END, f.AGENT, f.LEAD)
    if stop > first and (whole or printed_at or terms[stop].before & COLON):
        return plain(text[terms[first].start : terms[stop - 1].end])
    return ""


def _keys(town: str) -> Keys:
    return tuple(map(f.key_of, town.replace("-", " ").split()))


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "towns.toml").read_text(encoding="utf-8"))


@cache
def _modern_names() -> dict[Keys, str]:
    table = _lists()["towns"]
    return {_keys(form): name for name, forms in table.items() for form in (name, *forms.split(","))}
