"""Whether a run that no formula announces is a name: the rest of a list, or a name that stands bare."""

from typing import NamedTuple

from namefold.core.mentions.imprints.formulas import (
    AND,
    ARTICLE,
    AT,
    BOOKSELLER,
    LANDMARK,
    LEAD,
    NOBODY,
    PARTICLE,
    RELATION,
    SAINT,
    STREET,
    TOWN,
    TRADE,
    VERB,
    load_formulas,
)
from namefold.core.mentions.imprints.known import Consulting
from namefold.core.mentions.imprints.runs import Run, is_house, is_place, run_at
from namefold.core.mentions.imprints.terms import (
    BREAK,
    CAPITAL,
    CLOSE,
    COLON,
    COMMA,
    DOT,
    END,
    INITIAL,
    NUMBER,
    OPEN,
    PAUSE,
    Term,
)

_MOST_PARTNERS = 8
_PLACE_TERMS = 6
_IN_A_PLACE = frozenset({TOWN, CAPITAL, INITIAL, AT, AND, PARTICLE, LANDMARK, SAINT})
_ANY_MARK = PAUSE | DOT | OPEN | CLOSE


class Spot(NamedTuple):
    """Where a run stands. `previous` is the kind of the term before it, and `direct` says that a name
    came just before. `surnames` says that the list so far has bare surnames."""

    terms: list[Term]
    asking: Consulting
    previous: str
    direct: bool
    in_address: bool
    surnames: bool


def belongs_to_a_place(run: Run, spot: Spot) -> bool:
    """A street, a sign or a saint, by its own words or by the word before it."""
    terms = spot.terms
    if spot.previous in (SAINT, AT, ARTICLE, PARTICLE) and not terms[run.first].before & PAUSE:
        return not (run.titled and spot.previous == PARTICLE)
    if spot.direct and spot.previous == AND and [part.kind for part in run.parts] == [LANDMARK]:
        return False  # "Vane & Hall"
    # "S. Martin" is a saint in an address, but a partner straight after a name.
    partner = spot.direct and spot.previous == AND and len(run.parts) == 2 and run.parts[0].kind == INITIAL
    return is_place(terms, run) and not (partner and terms[run.stop].kind not in (STREET, LANDMARK))


def stands_apart(run: Run, spot: Spot) -> bool:
    if spot.direct and run.parts[0].kind == INITIAL and not run.initials:
        return True  # A list without commas.
    if spot.direct and is_house(spot.terms[run.first - 1]):
        return True
    return spot.previous in (AND, NOBODY, "") or bool(spot.terms[run.first].before & _ANY_MARK)


def goes_on_the_list(run: Run, spot: Spot) -> bool:
    terms, first = spot.terms, run.parts[0]
    after, joined = terms[run.stop], spot.previous == AND
    if run.initials:
        in_list = after.kind in (AND, INITIAL) or (spot.direct and joined)
        return len(run.parts) > 1 or (bool(first.after & DOT) and in_list)
    if run.body:
        return len(run.parts) > 1 and joined and not spot.in_address
    if run.parts[-1].kind == LANDMARK and first.kind != INITIAL and not (joined or spot.direct or run.titled):
        return after.kind in (AT, AND) or run.keys in spot.asking.known.roles
    if run.personal or (joined and spot.direct):
        return True
    new_item = terms[run.first].before & BREAK or (joined and terms[run.first - 1].before & PAUSE)
    if len(run.parts) == 1:
        return _is_lone_name(run, spot, bool(new_item))
    among_names = after.before == COMMA and (after.kind == INITIAL or after.word.forename)
    if (spot.direct and (after.kind == AND or among_names)) or (new_item and after.kind in (AT, TRADE)):
        return True
    known = spot.asking.known
    return run.keys in known.roles or first.word.key in known.forenames


def _is_lone_name(run: Run, spot: Spot, new_item: bool) -> bool:
    after = spot.terms[run.stop]
    if run.parts[0].word.forename and after.kind == AND and spot.terms[run.stop + 1].word.forename:
        return True
    if after.before & COLON:
        return False
    if new_item and spot.previous == AND and _surnames_follow(spot.terms, run.stop):
        return True
    if spot.surnames and (new_item or (spot.direct and after.kind in (AND, CAPITAL, INITIAL))):
        return True
    if new_item and after.kind in (AT, TRADE) and after.before & COMMA:
        return True
    may_be = (spot.surnames and spot.direct and after.kind != END) or (new_item and not spot.in_address)
    return may_be and run.keys in spot.asking.known.roles


def _surnames_follow(terms: list[Term], at: int) -> bool:
    """As they do the first of "Vane, Orr, Day, and Fenn"."""
    for count, term in enumerate(terms[at : at + _MOST_PARTNERS]):
        if term.kind == AND:
            return count > 0 and terms[at + count + 1].kind == CAPITAL
        if term.kind != CAPITAL or term.before != COMMA:
            break
    return False


def after_the_place(terms: list[Term]) -> int:
    """Where the imprint goes on after a place and its colon, as in "Lowell [Mass.]: "; 0 if it has none."""
    # A letter with no point may be a preposition: "V Praze :".
    preposition = not terms[0].after and any(term.after == COLON | BREAK for term in terms[1:3])
    if (terms[0].kind == INITIAL and not preposition) or (terms[0].word.forename and terms[0].kind != TOWN):
        return 0
    for at, term in enumerate(terms[:_PLACE_TERMS]):
        if term.kind not in _IN_A_PLACE:
            break
        if term.after & COLON:
            short_form = term.after == COLON and (term.word.forename or term.kind == INITIAL)
            following = terms[at + 1]
            # "Vane & Orr: sold by" begins with people.
            goes_on = following.kind not in (END, NUMBER) and following.formula.roles != BOOKSELLER
            return at + 1 if goes_on and not short_form else 0
    return 0


def bare_name(run: Run, spot: Spot, cased: bool) -> Run | None:
    """A name before any formula, told from the town or date that often stands there. It may grow."""
    terms = spot.terms
    after = terms[run.stop]
    if after.before & COLON and (run.initials or not (after.before & DOT or run.personal)):
        return None
    if spot.previous == TOWN and not terms[run.first].before and len(run.parts) == 1:
        return None  # The rest of the town's name.
    bracketed = terms[run.first].before == OPEN and after.before & CLOSE
    if spot.previous == TOWN and bracketed and len(run.parts) == 1 and after.kind not in (END, NUMBER):
        return None  # The town's other name.
    verb_ahead = after.before and any(
        term.kind == VERB and term.formula.roles != BOOKSELLER
        for term in terms[run.stop : run.stop + _PLACE_TERMS]
    )
    if verb_ahead and (run.initials or len(run.parts) == 1) and not run.firm:
        return None  # A county or a month: "Exeter, N. H., published by".
    if run.personal or (run.body and len(run.parts) > 1):
        return run
    if run.initials:
        return run if after.kind == AND else None
    following = run_at(terms, run.stop, cased) if after.before & COMMA else None
    if following and _is_given_name(following) and terms[following.stop].kind != AND:
        return Run(run.first, following.stop, [*following.parts, *run.parts])
    if terms[run.first].before & COLON or spot.previous == TOWN:
        return run
    if following and len(following.parts) == 1 and following.parts[0].kind == CAPITAL:
        return run if following.firm or terms[following.stop].kind in (AND, CAPITAL) else None
    is_day = spot.previous == NUMBER or (after.kind == NUMBER and len(after.word.key) < 3)
    ends = after.kind in (END, NUMBER, AND, TRADE, RELATION) or (after.kind == LEAD and not after.before)
    return run if not is_day and (ends or run.keys in spot.asking.known.roles) else None


def _is_given_name(run: Run) -> bool:
    """What follows the comma of "Blaeu, Joan"."""
    patronymic = load_formulas().shortened_endings
    return all(
        part.word.forename or part.kind == INITIAL or part.word.key.endswith(patronymic) for part in run.parts
    )
