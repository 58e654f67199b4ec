"""What counts as an address in an imprint."""

from namefold.core.mentions.imprints import formulas as f
from namefold.core.mentions.imprints.names import plain
from namefold.core.mentions.imprints.terms import CAPITAL, COMMA, DOT, LOWER, NUMBER, PAUSE, Term

_LONGEST = 200
_DIGITS_OF_A_YEAR = 4
_SHORT_WORD = 4
_STARTS = frozenset({f.AT, f.STREET, f.SAINT, f.LANDMARK})
_LEADS_ON = frozenset({f.AT, f.ARTICLE, f.PARTICLE})
_DANGLING = _LEADS_ON | {f.AND, f.AGENT}


def is_house_number(term: Term) -> bool:
    return term.kind == NUMBER and len(term.word.key) < _DIGITS_OF_A_YEAR


def starts_address(term: Term, after_a_name: bool) -> bool:
    named = after_a_name and term.word.shape == CAPITAL and term.kind != f.BODY
    return term.kind in _STARTS or is_house_number(term) or named


def goes_on_with(term: Term, previous: str) -> bool:
    """Whether the word for a trade is here part of an address: "near Stationers Hall", "next door to"."""
    return not term.before & PAUSE and (
        previous in _LEADS_ON or term.formula.foreign or term.word.key == "to"
    )


def address_of(cell: str, terms: list[Term]) -> str:
    """Nothing, unless the words tell one place from another, as "at his shop" and "next door" do not."""
    new_sentence = (
        terms and terms[0].kind == CAPITAL and terms[0].before & (DOT | COMMA) == DOT and len(terms) < 3
    )
    if not any(map(_locates, terms)) or new_sentence:
        return ""
    last = next(term for term in reversed(terms) if not _dangles(term))
    return plain(cell[terms[0].start : min(last.end, terms[0].start + _LONGEST)])


def _dangles(term: Term) -> bool:
    """The "corner" of "Amen corner" does not."""
    return term.kind in _DANGLING and bool(term.before or len(term.word.key) <= _SHORT_WORD)


def _locates(term: Term) -> bool:
    if term.kind == f.TRADE:
        return term.formula.foreign or term.word.shape == CAPITAL
    return (
        term.kind in (CAPITAL, LOWER, f.STREET, f.TOWN, f.BODY)
        and term.word.key not in f.load_formulas().shops
    )
