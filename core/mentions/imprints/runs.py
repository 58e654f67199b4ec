"""A run of terms that may be one name, and what its shape says of it."""

from dataclasses import dataclass

from namefold.core.mentions.imprints.formulas import (
    AGENT,
    AND,
    ARTICLE,
    ASIDE,
    BODY,
    FIRM,
    GENERATION,
    LANDMARK,
    LEAD,
    PARTICLE,
    RELATION,
    SAINT,
    SIC,
    SKIPPED,
    STREET,
    TITLE,
    TOWN,
    TRADE,
    VERB,
    load_formulas,
)
from namefold.core.mentions.imprints.known import Keys
from namefold.core.mentions.imprints.terms import (
    BREAK,
    CAPITAL,
    CLOSE,
    COLON,
    COMMA,
    DOT,
    END,
    INITIAL,
    LOWER,
    NUMBER,
    OPEN,
    PAUSE,
    Term,
)

_MOST_TERMS = 9
_LONGEST_ABBREVIATION = 7
_SHORT_SURNAME = 4
_STARTS = frozenset({INITIAL, CAPITAL, PARTICLE, TITLE, BODY, LANDMARK})
_NEVER_A_SURNAME = frozenset({VERB, AND, SIC, FIRM, NUMBER, END})


@dataclass(slots=True)
class Run:
    """`parts` are its words, without particles, titles and endings. `stop` is the term after it."""

    first: int
    stop: int
    parts: list[Term]
    titled: bool = False
    firm: bool = False
    body: bool = False

    @property
    def keys(self) -> Keys:
        return tuple([part.word.key for part in self.parts])

    @property
    def initials(self) -> bool:
        return all(len(part.word.key) == 1 for part in self.parts)

    @property
    def personal(self) -> bool:
        """It has a person's shape: a forename, an initial or a title, and then more."""
        first = self.parts[0]
        given = len(first.word.key) == 1 or first.word.forename or bool(first.after & (DOT | COLON))
        return self.titled or self.firm or (given and len(self.parts) > 1)


def run_at(terms: list[Term], first: int, cased: bool) -> Run | None:
    """The longest name that could start here. `cased` says that the imprint's capitals mean something."""
    if not _starts(terms, first, cased):
        return None
    run = Run(first, first, [], titled=terms[first - 1].kind == SKIPPED)
    parts = run.parts
    for at in range(first, min(first + _MOST_TERMS, len(terms))):
        term = terms[at]
        kind = term.kind
        if kind == SIC and parts:
            continue
        if at > first and not _joins(terms, at, run, cased):
            break
        if kind == TITLE and not parts:
            run.titled = True
        elif not _is_particle(terms, at, run):
            parts.append(term)
            run.body = run.body or kind == BODY
            run.stop = at + 1
    if not parts:
        return None
    for kind in (GENERATION, FIRM):
        after = terms[run.stop + (terms[run.stop].kind == SIC)]
        if after.kind == kind and not after.before & BREAK and not _has_own_name(terms, run.stop, after):
            run.stop += 1 + (after is not terms[run.stop])
            run.firm = kind == FIRM
    return run


def is_place(terms: list[Term], run: Run) -> bool:
    """Whether a run that no formula announces is a saint, a sign, a street or a town."""
    parts, after = run.parts, terms[run.stop]
    last = parts[-1]
    if run.firm:
        return False
    if last.word.possessive or (len(parts) == 1 and last.kind in (TOWN, LANDMARK, STREET)):
        return True
    if len(parts) > 1 and parts[0].word.key == "s" and parts[1].word.key in load_formulas().saints_names:
        return True
    if last.kind == STREET or (last.kind == LANDMARK and (len(parts) > 2 or not run.personal)):
        return not (len(parts[0].word.key) == 1 and len(parts[-2].word.key) == 1)
    if after.kind in (STREET, LANDMARK) and not after.before & (PAUSE | DOT):
        return not (run.personal and (after.word.street or after.words > 1))
    return False


def is_house(term: Term) -> bool:
    """Whether a word is a shop's name made from its founder's: "ex officina Vaniana"."""
    return not term.word.forename and term.word.key.endswith(load_formulas().house_endings)


def may_start(term: Term, cased: bool) -> bool:
    """A quick way to pass over the formulas in small letters, which are most of an imprint's words."""
    word = term.word
    return word.shape != LOWER or not cased or term.kind in (LOWER, PARTICLE, TITLE) or len(word.key) == 1


def _starts(terms: list[Term], at: int, cased: bool) -> bool:
    term = terms[at]
    if term.kind in _STARTS:
        return term.word.shape != LOWER or term.kind in (PARTICLE, TITLE) or not cased
    if term.kind == END or term.words > 1:
        return False
    after = terms[at + 1]
    if terms[at - 1].kind == SKIPPED and (cased or term.kind == ASIDE) and term.word.shape == CAPITAL:
        return term.kind != RELATION
    if len(term.word.key) == 1 and term.word.key.isalpha() and term.after & DOT:
        return after.kind in (CAPITAL, INITIAL) or not cased
    if term.kind == LOWER:
        before = terms[at - 1]
        if before.kind in (AGENT, SKIPPED) and after.kind == PARTICLE and after.word.key != "of":
            return True  # The first printers used few capitals: "by me colyn de vere".
        return term.word.forename and after.kind in (CAPITAL, LOWER, PARTICLE, SIC, LANDMARK)
    # A forename that is also a formula: "And. Clark".
    shortened = term.after & (DOT | COLON) or (
        len(term.word.key) > 3 and term.kind not in (VERB, LEAD, AGENT, SAINT)
    )
    return term.word.forename and term.word.shape == CAPITAL and after.kind == CAPITAL and bool(shortened)


def _joins(terms: list[Term], at: int, run: Run, cased: bool) -> bool:
    term, parts = terms[at], run.parts
    kind, previous = term.kind, terms[at - 1]
    gap = term.before
    if previous.kind == SIC:
        gap = (gap | previous.before) & ~(OPEN | CLOSE)
        previous = terms[at - 2]
    given_only = all(
        len(part.word.key) == 1 or part.word.forename or part.after & (DOT | COLON) for part in parts
    )
    lacks_surname = given_only and len(parts) < 2
    if gap & BREAK or (term.word.forename and len(parts) == 1 and is_house(previous)):
        return False
    if kind == BODY and len(parts) > 1 and run.personal and terms[at + 1].kind == TRADE:
        return False  # An office: "Typographiae Regiae Director".
    if gap & COMMA:
        # A comma for the point of an initial or a short form: "J, Dallam", "Tho, Dallam".
        if lacks_surname and previous.word.forename and len(previous.word.key) == 3 and kind == CAPITAL:
            return previous.word.key in load_formulas().forename_starts and not (
                term.word.forename or run.titled
            )
        return (
            lacks_surname
            and previous.kind == INITIAL
            and (kind == CAPITAL or (kind == INITIAL and not gap & DOT))
        )
    if gap & (DOT | COLON) and not _is_shortened(previous, term, run):
        return False
    if gap & (OPEN | CLOSE) and len(parts) > 1 and not given_only and kind != PARTICLE:
        return False
    if gap & CLOSE and len(parts) > 1 and previous.kind == CAPITAL and terms[run.first].before & OPEN == 0:
        return False
    if kind == INITIAL:
        # In "J. Clark W. Orr", Clark is a surname, though it may be a forename elsewhere.
        complete = len(parts) > 1 and (
            not given_only or (parts[0].kind, parts[-1].kind) == (INITIAL, CAPITAL)
        )
        return not (complete and term.after & DOT)
    if kind == CAPITAL:
        # Without a surname before it, the word after a name that ends in a street is still the name's.
        following = terms[at + 1]
        street_next = following.kind == STREET and not following.word.street and following.words == 1
        return given_only or len(parts) < 2 or not street_next or bool(following.before & PAUSE)
    if kind == PARTICLE:
        return term.word.key != "of" or run.body
    if previous.kind == PARTICLE and (given_only or run.body) and term.word.shape == CAPITAL:
        if kind == RELATION:
            # "De Weduwe van" and "de Weduwe ende" are no surnames, but "de Erven" at the end may be one.
            return not (_goes_on(terms[at + 1]) or terms[at + 1].kind == AND)
        return kind not in _NEVER_A_SURNAME
    if kind == LOWER or (
        term.formula.foreign
        and term.word.shape == LOWER
        and previous.kind == INITIAL
        and kind not in (LEAD, AGENT, AND, VERB)
    ):
        if run.body or terms[at + 1].kind == BODY:
            # "Imprimerie royale", "English secret press".
            return len(parts) == 1 and not gap
        ends = len(parts) == 1 and (bool(term.after) or terms[at + 1].kind == END)
        wanted = lacks_surname or ends or previous.kind == PARTICLE or (not cased and given_only)
        return (wanted and len(term.word.key) > 2) or (
            len(term.word.key) == 1 and bool(term.after & DOT) and given_only
        )
    if kind == ARTICLE and run.body:
        return previous.kind == PARTICLE
    if (
        kind in _NEVER_A_SURNAME
        or (term.words > 1 and kind != BODY)
        or (cased and term.word.shape == LOWER and kind not in (LANDMARK, BODY))
    ):
        return False
    if kind in (BODY, LANDMARK):
        return term.word.shape != LOWER or lacks_surname or not cased or bool(term.formula.roles)
    if kind in (TOWN, STREET):
        whole = term.word.street and kind == STREET
        at_town = previous.word.key == "a" and not gap & DOT  # "ET A PARIS"
        return lacks_surname and not whole and not at_town
    if kind in (AGENT, LEAD, RELATION, TRADE, GENERATION) and previous.kind != INITIAL:
        # Another language's formula may be a surname in this one: "Edward Marchant".
        return cased and lacks_surname and term.formula.foreign and kind in (AGENT, TRADE)
    # Any other formula is a surname where one is wanted: "S. Price", "John March".
    return (
        (cased or kind == ASIDE) and lacks_surname and not (kind in (AGENT, LEAD) and _goes_on(terms[at + 1]))
    )


def _is_particle(terms: list[Term], at: int, run: Run) -> bool:
    if terms[at].kind == PARTICLE:
        return terms[at].word.shape == LOWER or _goes_on(terms[at + 1])
    return terms[at].kind == ARTICLE and run.body


def _goes_on(term: Term) -> bool:
    return term.kind in (CAPITAL, INITIAL, PARTICLE, LANDMARK) and not term.before & (PAUSE | DOT)


def _is_shortened(term: Term, following: Term, run: Run) -> bool:
    """Whether the point after this word marks an abbreviation, and not the end of the name."""
    key = term.word.key
    if (
        len(key) == 1
        or term.kind in (TITLE, PARTICLE, SAINT)
        or key.endswith(load_formulas().shortened_endings)
    ):
        return True
    if len(run.parts) == 1:
        return term.word.forename or len(key) <= _LONGEST_ABBREVIATION
    first = run.parts[0]
    if first.kind == INITIAL and following.kind != CAPITAL:
        return False
    # Many a short surname is also the start of some forename.
    likely = first.after & DOT or (first.word.forename and (term.word.forename or len(key) > _SHORT_SURNAME))
    return key in load_formulas().forename_starts and bool(likely)


def _has_own_name(terms: list[Term], stop: int, ending: Term) -> bool:
    """ "and Company of Stationers" ends no firm."""
    following = terms[min(stop + 1, len(terms) - 1)]
    return ending.kind == FIRM and following.word.key == "of" and not following.before & PAUSE
