"""Reading one imprint from left to right: which runs of words are names, and in what role."""

from enum import Enum, auto
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from namefold.core.mentions.imprints.formulas import (
    AGENT,
    AND,
    ARTICLE,
    ASIDE,
    AT,
    BOOKSELLER,
    CORRECTION,
    FILLER,
    LANDMARK,
    LEAD,
    NOBODY,
    PARTICLE,
    PRINTER,
    PUBLISHER,
    RELATION,
    SAINT,
    SAME,
    SIC,
    SKIPPED,
    STREET,
    TOWN,
    TRADE,
    VERB,
    load_formulas,
)
from namefold.core.mentions.imprints.known import Asking, Keys, Known
from namefold.core.mentions.imprints.lists import share_surnames
from namefold.core.mentions.imprints.names import Draft, Name, plain, settle_roles, written
from namefold.core.mentions.imprints.runs import Run, is_place, run_at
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

_LONGEST_ADDRESS = 200
_MOST_WORDS = 5
_LOOK_AHEAD = 6


class Reading(NamedTuple):
    """`clear` holds the names beyond doubt, with their roles. `asked` says that more knowledge might change it."""

    names: tuple[Name, ...]
    unclear: bool
    clear: tuple[tuple[Keys, int], ...]
    asked: bool


class _Next(Enum):
    """What the words so far lead one to expect."""

    OPENING = auto()  # A town, or a name with no formula.
    NAME = auto()  # A formula has announced one.
    MORE = auto()  # A name has just ended, and a list may go on.
    OTHER = auto()  # An address, a trade or the like, after which a list may still go on.
    NOTHING = auto()  # A licence or a date: no names until the next formula.


OPENING, NAME, MORE, OTHER, NOTHING = _Next
_PASSED_OVER = frozenset({FILLER, SKIPPED, SIC})
_BEFORE_A_NAME = _PASSED_OVER | {ARTICLE, RELATION, PARTICLE}


def read_imprint(cell: str, terms: list[Term], known: Known) -> Reading:
    return _Reader(cell, terms, known).read()


class _Reader:
    def __init__(self, cell: str, terms: list[Term], known: Known) -> None:
        self.cell, self.terms, self.asking = cell, terms, Asking(known)
        self.cased = not (cell.isupper() or cell.islower())
        self.drafts: list[Draft] = []
        self.listed: list[Draft] = []  # The names under the last formula that had any.
        self.expect = OPENING
        self.previous = ""  # The kind of the last term that counted.
        self.roles, self.guessed = 0, True
        self.lead: Term | None = None
        self.lead_unused = False
        self.verb = 0  # The roles of the verbs that still wait for their "by".
        self.verb_adjacent = False
        self.relations: tuple[str, ...] = ()
        self.correcting = False
        self.address: tuple[int, int] | None = None
        self.early_address = ""
        self.unclear = False
        self.refused = 0  # The end of the last run that was no name; nor is any part of it.
        self.surnames_only = False
        self.after_names: list[Draft] | None = None

    def read(self) -> Reading:
        terms, at = self.terms, 0
        while (term := terms[at]).kind != END:
            kind = term.kind
            if self.expect is NOTHING and term.before & BREAK:
                self.expect = OTHER
            if kind in _PASSED_OVER:
                terms[at + 1].before |= term.before & PAUSE
                at += 1
            elif at >= self.refused and (stop := self._name(at)) > at:
                at = stop
                self.previous, self.verb_adjacent = CAPITAL, False
            else:
                self.previous = self._other(at) or kind
                at += 1
        self._close_address()
        self._trailing_verb()
        share_surnames(self.drafts, terms, self.asking)
        settle_roles(self.drafts, self.asking)
        drafts = self.drafts
        return Reading(
            tuple([written(self.cell, terms, draft) for draft in drafts]),
            self.unclear or any(len(draft.run.parts) > _MOST_WORDS for draft in drafts),
            tuple(
                [(d.run.keys, d.roles) for d in drafts if d.announced and not d.surname_from and not d.stated]
            ),
            self.asking.asked,
        )

    def _other(self, at: int) -> str | None:
        """Take in a term that starts no name. Returns the kind that it turned out to be, if another."""
        term = self.terms[at]
        kind = term.kind
        if kind == VERB:
            self._verb(term)
        elif kind in (LEAD, AGENT):
            if not self._leads(at):
                self._in_address(term)
                return AT
            self._lead(term)
        elif kind == AND:
            if self.expect is NAME and not self.relations:
                self.expect = OTHER
        elif kind == RELATION:
            self._relation(at)
        elif kind == CORRECTION:
            self._close_address()
            self.correcting = self.expect is not NAME
            self.expect = NAME if self.drafts or self.lead else OPENING
        elif kind == TRADE:
            self._trade(at)
        elif kind in (ARTICLE, PARTICLE) and self.expect in (NAME, OPENING):
            return None
        elif (
            kind == LOWER
            and self.expect is NAME
            and self.previous != ARTICLE
            and self._starts_a_person(at + 1)
        ):
            return self.previous
        else:
            self._plain_word(term)
        return None

    def _starts_a_person(self, at: int) -> bool:
        run = run_at(self.terms, at, self.cased)
        return bool(run and run.personal and run.parts[0].word.shape != LOWER)

    def _plain_word(self, term: Term) -> None:
        kind = term.kind
        if kind == SAME and (self.verb or self.lead_unused):
            for draft in self.listed if term.word.key.startswith("the") else self.listed[-1:]:
                draft.roles |= self.verb or self.roles
        if self.expect is NAME and kind in (CAPITAL, INITIAL) and self.previous != ARTICLE:
            self.unclear = True
        if kind == ASIDE:
            self._close_address()
            self.expect = NOTHING
        elif kind == NOBODY:
            self.expect = self.expect if self.expect is NOTHING else OTHER
        elif self.expect is OPENING and kind in (TOWN, NUMBER, CAPITAL, AT) and not self._opens_address(term):
            pass
        elif self.expect is not NOTHING:
            self._in_address(term)
            self.expect = OTHER
        self.lead_unused = self.verb_adjacent = False
        self.relations = ()

    def _opens_address(self, term: Term) -> bool:
        """ "At London" is the town, but "At the Sun" is an address."""
        return (
            term.kind == AT
            and bool(term.after & PAUSE)
            or (self.previous == AT and term.kind == CAPITAL and not term.after & PAUSE)
        )

    def _verb(self, term: Term) -> None:
        self._close_address()
        joined = self.verb if self.verb_adjacent else self.roles if self.lead_unused else 0
        if self.previous != AND and not self.verb_adjacent and self.listed and self.listed[-1].guessed:
            self.after_names = self.listed
        self.verb = term.formula.roles | joined
        self.verb_adjacent, self.lead_unused, self.correcting = True, False, False
        self.expect = OTHER

    def _trailing_verb(self) -> None:
        """A verb may follow its names: "bey Hans Roth zu finden", "Petrus Niger excudebat"."""
        if self.after_names is self.listed and (roles := self.verb or self.roles * self.lead_unused):
            for draft in self.listed:
                draft.roles, draft.guessed = roles, False

    def _leads(self, at: int) -> bool:
        """Within an address, "by" may only say what the shop is near."""
        term = self.terms[at]
        if term.kind == LEAD or self.verb_adjacent or self.previous == AND or self.expect is NAME:
            return True
        if self.expect is OPENING or term.words > 1:
            return True
        for ahead in range(at + 1, at + _LOOK_AHEAD):
            kind = self.terms[ahead].kind
            if kind in (RELATION, SAME, NOBODY, AND):
                return True
            if kind not in _BEFORE_A_NAME:
                break
        run = run_at(self.terms, ahead, self.cased)
        if not run or (
            is_place(self.terms, run) and len(run.parts) + (self.terms[run.stop].kind == STREET) != 2
        ):
            return False
        if run.personal or run.body:
            return not is_place(self.terms, run) or self.terms[run.stop].kind != STREET
        if self.terms[ahead - 1].kind == ARTICLE or is_place(self.terms, run):
            return False
        return (
            bool(self.verb)
            or not self.address
            or len(term.word.key) > 2
            or run.keys in self.asking.known.roles
        )

    def _lead(self, term: Term) -> None:
        self._close_address()
        own = term.formula.roles
        joined = self.roles if self.lead_unused and self.previous == AND else 0
        if term.kind == LEAD:
            if (
                self.previous != AND
                and self.listed
                and self.listed[-1].guessed
                and not self.listed[-1].announced
            ):
                self.after_names = self.listed
            # "Printed and published for", but not the "printed" of "Printed for".
            self.roles, self.guessed = own | joined | (self.verb & ~PRINTER) * self.verb_adjacent, False
            self.verb *= not self.verb & own
        elif self.verb:
            self.roles, self.guessed, self.verb = self.verb | joined, False, 0
        elif (
            self.lead
            and (self.lead.word.key == term.word.key or self.lead_unused)
            and self.lead.kind == AGENT
        ):
            pass
        elif self.lead_unused and self.previous != AND:
            pass
        else:
            self.roles, self.guessed = own | joined, own.bit_count() > 1
        self.lead, self.lead_unused, self.verb_adjacent = term, True, False
        self.correcting = self.correcting or self.previous == CORRECTION
        self.expect, self.relations = NAME, ()

    def _relation(self, at: int) -> None:
        term, after = self.terms[at], self.terms[at + 1]
        relation = term.formula.relation
        last = self.drafts[-1] if self.drafts else None
        follows_name = last and self.expect is MORE and not term.before & (COMMA | BREAK)
        own_name = not after.before & PAUSE and after.kind in (PARTICLE, INITIAL, CAPITAL, SKIPPED)
        if last and follows_name and (self.previous != AND or (last.relations and not own_name)):
            # German puts it last: "Hans Roths Witwe und Erben".
            last.relations = tuple(dict.fromkeys([*last.relations, relation]))
            last.possessive = last.run.parts[-1].word.possessive
        elif self.expect is not NOTHING:
            self._close_address()
            self.relations = tuple(dict.fromkeys([*self.relations, relation]))
            self.expect = NAME

    def _trade(self, at: int) -> None:
        term = self.terms[at]
        roles = term.formula.roles
        if (
            roles
            and term.after & COLON
            and (term.before & (PAUSE | DOT) or at == 0)
            and self.expect is not MORE
        ):
            self.roles, self.guessed, self.expect, self.lead = roles, False, NAME, term
        elif self.expect is NAME and self.terms[at + 1].word.forename and not term.after & PAUSE:
            pass
        elif self.expect is not NOTHING:
            self._close_address()
            last = self.drafts[-1] if self.drafts else None
            if last and last.guessed and roles:
                keeps_printer = last.roles & PRINTER if roles & PRINTER else 0
                last.roles = last.roles & ~PRINTER | keeps_printer | roles | PUBLISHER * (roles == BOOKSELLER)
            elif last and self.expect is MORE and last.new_sentence and roles and term.after & (PAUSE | DOT):
                last.roles = roles
            self.expect, self.lead_unused = OTHER, False

    def _in_address(self, term: Term) -> None:
        if self.address:
            self.address = (self.address[0], term.end)
        elif term.kind in (AT, STREET, SAINT, LANDMARK) or (term.kind == NUMBER and len(term.word.key) < 4):
            if term.word.key not in ("to", "unto"):
                self.address = (term.start, term.end)
        elif self.expect is MORE and term.word.shape == CAPITAL:
            self.address = (term.start, term.end)
        self.verb_adjacent = False

    def _close_address(self) -> None:
        if not self.address:
            return
        start, end = self.address
        address = plain(self.cell[start : min(end, start + _LONGEST_ADDRESS)])
        self.address = None
        if self.drafts:
            self.drafts[-1].address = self.drafts[-1].address or address
        elif not self.verb:
            self.early_address = address

    def _name(self, at: int) -> int:
        """Take the name that starts here, if one does. Returns where reading goes on."""
        terms, expect = self.terms, self.expect
        term = terms[at]
        if term.kind == PARTICLE and term.word.shape == LOWER:
            after = terms[at + 1]
            if (
                self.relations
                or after.word.forename
                or after.kind != CAPITAL
                or term.word.key == "of"
                or expect is not NAME
            ):
                if not (self.previous == AND and expect is MORE and after.kind == CAPITAL):
                    return at
        run = run_at(terms, at, self.cased)
        if not run:
            return at
        last = run.parts[-1]
        if last.word.possessive and self._keeps_shop(run):
            self._take(run, announced=False).possessive = True
            return run.stop
        stop = at if expect is NOTHING else self._announced(run) if expect is NAME else self._unannounced(run)
        if stop == at and term.kind != TOWN and run.parts[0].kind == INITIAL:
            self.refused = run.stop
        return stop

    def _keeps_shop(self, run: Run) -> bool:
        """ "Sold at Mr. Fenn's shop"."""
        terms = self.terms
        shop = terms[run.stop].word.key in load_formulas().shops
        named = terms[run.first - 1].kind == SKIPPED or (shop and run.personal)
        if self.verb & BOOKSELLER and self.previous == AT and named:
            self.address = None
            self.roles, self.guessed, self.lead_unused = self.verb, False, True
            return True
        return False

    def _announced(self, run: Run) -> int:
        terms = self.terms
        if self.previous == ARTICLE and not self.relations and not run.body and not run.firm:
            return run.first
        if not run.personal and not run.body and terms[run.stop].kind != RELATION and is_place(terms, run):
            if len(run.parts) > 1 or terms[run.stop].kind == STREET or run.parts[0].word.possessive:
                return run.first
        last = self.drafts[-1] if self.drafts else None
        if (
            self.correcting
            and last
            and terms[last.run.stop].kind == CORRECTION
            and run.first == last.run.stop + 1
        ):
            self.correcting = False
            old, new = last.run.parts[-1].word.key, run.parts[-1].word.key
            if (
                len(run.parts) == 1
                or Levenshtein.normalized_similarity(old, new) >= 0.6
                or (len(old) == 1 and new[0] == old)
            ):
                last.correction = run
                self.expect = MORE
                return run.stop
            self.correcting = True
        if self.correcting:
            for draft in self.listed:
                draft.stated = draft.stated or bool(draft.roles & self.roles) or not draft.roles
            self.correcting, self.lead_unused = False, True
        self._take(run, announced=True)
        return run.stop

    def _unannounced(self, run: Run) -> int:
        terms, expect = self.terms, self.expect
        term, after = terms[run.first], terms[run.stop]
        joined = self.previous == AND
        apart = joined or term.before & (PAUSE | DOT | OPEN | CLOSE) or not self.previous
        if (
            run.body
            and (len(run.parts) > 1 or run.parts[0] is not term)
            and not run.parts[0].word.possessive * (self.previous == SAINT)
        ):
            if self.verb & PRINTER and not self.drafts and self.previous in (AT, ARTICLE):
                self.address = None
                self.roles, self.guessed, self.lead_unused, self.verb = PRINTER, False, True, 0
                self._take(run, announced=False)
                return run.stop
            if (
                self.previous == ARTICLE
                and run.first > 1
                and terms[run.first - 2].kind == AND
                and not self.address
            ):
                apart = joined = True
        listed_with_initial = (
            joined and expect is MORE and len(run.parts) == 2 and after.kind not in (STREET, LANDMARK)
        )
        if is_place(terms, run) and not (listed_with_initial and run.parts[0].kind == INITIAL):
            return run.first
        if (
            self.previous in (SAINT, AT, ARTICLE, PARTICLE)
            and not term.before & PAUSE
            and not joined
            and not (run.titled and self.previous == PARTICLE)
        ):
            return run.first
        if (
            not apart
            and not (run.personal and self.verb_adjacent)
            and (self.drafts or self.lead or self.previous != TOWN)
        ):
            if not run.personal or run.initials or len(run.parts) < 2:
                return run.first
            if run.keys not in self.asking.known.roles or not self.drafts:
                self.unclear = self.unclear or run.parts[0].kind == INITIAL or not self.address
                return run.first
        if not self.drafts and not self.lead:
            return self._bare(run)
        if not self._goes_on_the_list(run, joined, after):
            if (
                expect is MORE
                and len(run.parts) > 1
                and not run.body
                and after.kind in (AND, END)
                and not joined
            ):
                self.unclear = self.unclear or after.kind == AND
            return run.first
        if self.verb and self.verb_adjacent:
            self.roles, self.guessed, self.lead_unused, self.verb = self.verb, False, True, 0
        draft = self._take(run, announced=joined and expect is MORE and run.personal)
        draft.new_sentence = not joined and not term.before & COMMA
        return run.stop

    def _goes_on_the_list(self, run: Run, joined: bool, after: Term) -> bool:
        terms, first = self.terms, run.parts[0]
        direct = self.expect is MORE
        if run.initials:
            return len(run.parts) > 1 or bool(
                first.after & DOT and (after.kind in (AND, INITIAL) or (direct and joined))
            )
        if run.parts[-1].kind == LANDMARK and first.kind != INITIAL and not (joined or direct or run.titled):
            return after.kind in (AT, AND) or run.keys in self.asking.known.roles
        if run.personal or (joined and direct) or (run.body and joined and not self.address):
            return True
        if len(run.parts) == 1:
            following = terms[run.stop + 1] if after.kind == AND else after
            if first.word.forename and after.kind == AND and following.word.forename:
                return True
            if self.surnames_only and joined and self.terms[run.first - 1].before & PAUSE:
                return True
            if self.surnames_only and direct:
                return after.kind in (AND, CAPITAL, INITIAL) or (
                    after.kind != END and run.keys in self.asking.known.roles
                )
            return (
                bool(terms[run.first].before & BREAK or joined)
                and not self.address
                and run.keys in self.asking.known.roles
            )
        known = self.asking.known
        if run.keys in known.roles or first.word.key in known.forenames:
            return True
        return (direct and after.kind == AND) or (
            bool(terms[run.first].before & (PAUSE) or terms[run.first - 1].before & PAUSE)
            and joined
            and after.kind in (AT, TRADE)
        )

    def _bare(self, run: Run) -> int:
        """A name before any formula, which must be told from the town that often stands there."""
        terms = self.terms
        term, after = terms[run.first], terms[run.stop]
        if (
            self.expect is not OPENING
            or after.before & COLON
            or (run.initials and len(run.parts) == 1 and after.kind != AND)
        ):
            plain_enough = (
                run.personal and (not run.initials or after.kind == AND) and not after.before & COLON
            )
            if not plain_enough:
                return run.first
        elif not (run.personal or run.body or term.before & COLON or self.previous == TOWN):
            given = run_at(terms, run.stop, self.cased) if after.before & COMMA else None
            if (
                given
                and all(part.word.forename or part.kind == INITIAL for part in given.parts)
                and terms[given.stop].kind != AND
            ):
                run = Run(run.first, given.stop, [*given.parts, *run.parts])
            elif (
                given
                and len(given.parts) == 1
                and given.parts[0].kind == CAPITAL
                and (given.firm or terms[given.stop].kind in (AND, CAPITAL))
            ):
                pass
            elif after.kind == NUMBER and len(after.word.key) < 3 or self.previous == NUMBER:
                return run.first
            elif after.kind in (VERB, LEAD, AGENT, NOBODY, CAPITAL, INITIAL) and after.before & (
                PAUSE | DOT | OPEN
            ):
                return run.first
            elif after.kind in (VERB, AGENT):
                return run.first
            else:
                self.unclear = self.unclear or (
                    len(run.parts) == 1 and after.kind != AND and run.keys not in self.asking.known.roles
                )
        elif not run.personal and after.before & COMMA:
            given = run_at(terms, run.stop, self.cased)
            if (
                given
                and all(part.word.forename or part.kind == INITIAL for part in given.parts)
                and terms[given.stop].kind != AND
            ):
                run = Run(run.first, given.stop, [*given.parts, *run.parts])
        if self.verb:
            self.roles, self.guessed, self.verb = self.verb, False, 0
            self.unclear = True
        self._take(run, announced=False)
        return run.stop

    def _take(self, run: Run, *, announced: bool) -> Draft:
        self._close_address()
        draft = Draft(run, self.roles, self.guessed, announced, self.relations, self.early_address)
        if self.lead_unused:
            self.listed, self.surnames_only = [], False
        lone = len(run.parts) == 1 and not (
            run.initials or run.firm or run.parts[0].word.forename or self.relations
        )
        self.surnames_only = self.surnames_only or lone
        self.listed.append(draft)
        self.drafts.append(draft)
        self.expect, self.lead_unused, self.relations, self.early_address = MORE, False, (), ""
        return draft
