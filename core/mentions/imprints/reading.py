"""Reading one imprint from left to right: which runs of words are names, and in what role."""

from enum import Enum, auto
from typing import NamedTuple

from namefold.core.mentions.imprints import formulas as f
from namefold.core.mentions.imprints.addresses import (
    address_of,
    goes_on_with,
    is_house_number,
    starts_address,
)
from namefold.core.mentions.imprints.foreign import sure_without_formula, unknown_formula
from namefold.core.mentions.imprints.known import Consulting, Keys, Known
from namefold.core.mentions.imprints.lists import join_surnames, share_surnames
from namefold.core.mentions.imprints.names import Draft, ImprintName, corrects, glosses, written
from namefold.core.mentions.imprints.roles import ImprintRoles, settle_roles, with_trade
from namefold.core.mentions.imprints.runs import Run, is_place, may_start, run_at
from namefold.core.mentions.imprints.terms import (
    BREAK,
    CAPITAL,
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
from namefold.core.mentions.imprints.unannounced import (
    Spot,
    after_the_place,
    bare_name,
    belongs_to_a_place,
    goes_on_the_list,
    stands_apart,
)

_MOST_WORDS = 5
_LOOK_AHEAD = 6
_MOST_RELATIONS = 2
_PASSED_OVER = frozenset({f.FILLER, f.SKIPPED, f.SIC})
_BEFORE_A_NAME = _PASSED_OVER | {f.ARTICLE, f.PARTICLE}


class ImprintReading(NamedTuple):
    """`clear` holds the sure names, with their roles. With `asked`, the rest of the column may change it."""

    names: tuple[ImprintName, ...]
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


def read_imprint(cell: str, terms: list[Term], known: Known) -> ImprintReading:
    reader = _Reader(cell, terms, Consulting(known))
    drafts = join_surnames(reader.read(), terms)
    if not cell.islower() and (unknown := unknown_formula(cell, terms)) is not None:
        drafts, reader.unclear = [draft for draft in drafts if sure_without_formula(draft, unknown)], True
    share_surnames(drafts, terms, reader.asking)
    settle_roles(drafts, reader.asking)
    return ImprintReading(
        tuple([written(cell, terms, draft) for draft in drafts]),
        reader.unclear or any(len(draft.run.parts) > _MOST_WORDS for draft in drafts),
        tuple([(d.run.keys, d.roles) for d in drafts if d.announced and not (d.surname_from or d.stated)]),
        reader.asking.asked,
    )


class _Reader:
    def __init__(self, cell: str, terms: list[Term], asking: Consulting) -> None:
        self.cell, self.terms, self.asking = cell, terms, asking
        self.cased = not (cell.isupper() or cell.islower())
        self.roles = ImprintRoles()
        self.drafts: list[Draft] = []
        self.listed: list[Draft] = []  # The names under the last formula that had any.
        self.expect = OPENING
        self.previous = ""  # The kind of the last term that counted.
        self.relations: tuple[str, ...] = ()
        self.address: list[Term] = []
        self.address_of_next = False
        self.early_address = ""
        self.refused = 0  # The end of the last run that was no name; nor is any part of it.
        self.surnames = self.correcting = self.formula_trails = self.relation_trails = self.unclear = False

    def read(self) -> list[Draft]:
        terms, at = self.terms, after_the_place(self.terms)
        self.previous = f.TOWN if at else ""
        while (term := terms[at]).kind != END:
            if self.expect is NOTHING and term.before & BREAK:
                self.expect = OTHER
            if term.kind == f.FIRM and term.words == 1 and terms[at + 1].kind == CAPITAL and not term.after:
                term.kind = f.SKIPPED  # "Fratelli Vanni"
            if term.kind == f.CORRECTION and term.words == 1 and len(term.word.key) == 2:
                # "Ye" and "ie" have one key.
                term.kind = term.kind if term.before & OPEN or term.after & DOT else f.ARTICLE
            if term.kind in _PASSED_OVER:
                terms[at + 1].before |= term.before & PAUSE
                at += 1
            elif (
                at >= self.refused
                and self.expect is not NOTHING
                and may_start(term, self.cased)
                and (stop := self._name(at))
            ):
                at, self.previous = stop, CAPITAL
            else:
                self.previous = self._other(at)
                at += 1
        self._close_address()
        self._give_back_relations()
        if self.formula_trails and (roles := self.roles.unspent()):
            # "Bey Hans Roth zu finden", "Petrus Niger excudebat".
            for draft in self.listed:
                draft.roles, draft.guessed = roles, False
        return self.drafts

    def _other(self, at: int) -> str:
        """Take in a term that starts no name. Returns the kind that it counts as."""
        term = self.terms[at]
        kind = term.kind
        if kind == f.AGENT and not self._announces(at):
            self._in_address(term)
            return f.AT
        if kind == f.VERB and self.previous == f.ASIDE and not term.before:
            return kind
        if kind in (f.VERB, f.LEAD, f.AGENT):
            self._formula(term)
        elif kind == f.AND:
            self.expect = OTHER if self.expect is NAME and not self.relations else self.expect
        elif kind == f.RELATION:
            self._relation(at)
        elif kind == f.FIRM and self.relations:
            self.relations = (*self.relations[:_MOST_RELATIONS], "partners")
        elif kind == f.TRADE and self.address and goes_on_with(term, self.previous):
            self.address.append(term)
            return CAPITAL if term.formula.roles else f.AT
        elif kind == f.TRADE:
            self._trade(at)
        elif kind == f.CORRECTION:
            self._close_address()
            self.correcting = bool(self.drafts) and self.expect is not NAME
            self.expect = NAME if self.drafts or self.roles.lead else OPENING
        elif kind == f.GENERATION and self.previous == f.AND and self.expect is MORE:
            father = self.drafts[-1]
            self._take(Run(at, at + 1, [term])).name_from = father.name_from or father
        elif (
            self.expect is MORE and (self.previous, kind) == (f.AND, f.PARTICLE) and self._person_follows(at)
        ):
            return f.AND  # "di Marco Vanni & d'Andrea Orsi"
        elif self.expect is NAME and kind in (LOWER, f.TOWN) and self._person_follows(at):
            return self.previous
        elif kind not in (f.ARTICLE, f.PARTICLE) or self.expect not in (NAME, OPENING):
            self._plain_word(term)
        return kind

    def _give_back_relations(self) -> None:
        """With no name after it, a widow is that of the name before: "Hans Roths, Buchdruckers, Witwe"."""
        if self.relations and self.relation_trails and not self.drafts[-1].relations:
            self.drafts[-1].relations = self.relations

    def _formula(self, term: Term) -> None:
        self._close_address()
        self._give_back_relations()
        if self.listed and self.listed[-1].guessed and self.previous != f.AND and not term.before & BREAK:
            self.formula_trails = self.formula_trails or (term.kind != f.AGENT and not term.before & DOT)
        if term.kind == f.VERB:
            self.roles.verb(term)
            self.expect = OTHER
        else:
            self.roles.leading(term, self.previous == f.AND)
            self.expect = NAME
        self.relations = ()

    def _announces(self, at: int) -> bool:
        """In an address, "by" may only say what the shop is near."""
        terms = self.terms
        if self.roles.just_verb or self.previous == f.AND or self.expect in (NAME, OPENING):
            return True
        if terms[at].word.key not in f.load_formulas().near or (self.previous == f.TOWN and terms[at].before):
            return True
        ahead = next((k for k in range(at + 1, at + _LOOK_AHEAD) if terms[k].kind not in _BEFORE_A_NAME), at)
        if terms[at].words > 1 or terms[ahead].kind in (f.RELATION, f.SAME, f.NOBODY, f.AND):
            return True
        run = run_at(terms, ahead, self.cased)
        if not run or is_place(terms, run):
            return False
        if run.personal or run.body:
            return bool(self.roles.waiting or not self.address or not self.drafts) or run.keys[0] != "s"
        if terms[ahead - 1].kind == f.ARTICLE or (self.previous == f.TRADE and not self.roles.waiting):
            return False
        first_name = len(run.parts) > 1 and not self.drafts and terms[run.stop].kind == END
        return (
            bool(self.roles.waiting or not self.address or first_name) or run.keys in self.asking.known.roles
        )

    def _person_follows(self, at: int) -> bool:
        run = run_at(self.terms, at + 1, self.cased) if self.previous != f.ARTICLE else None
        return bool(run and run.personal and run.parts[0].word.shape != LOWER)

    def _plain_word(self, term: Term) -> None:
        kind = term.kind
        if kind == f.SAME:
            for draft in (
                self.listed[-_MOST_WORDS:] if term.word.key in f.load_formulas().plurals else self.listed[-1:]
            ):
                draft.roles |= self.roles.unspent()
        self.unclear |= self.expect is NAME and kind in (CAPITAL, INITIAL) and self.previous != f.ARTICLE
        # "At London" is the town, but "At the Sun in" starts an address.
        in_town = kind in (f.TOWN, NUMBER, f.AT) or (
            kind == CAPITAL and (term.after or self.previous != f.AT)
        )
        if kind == f.ASIDE:
            self._close_address()
            self.expect = NOTHING
        elif self.expect is OPENING and in_town:
            self.address, self.address_of_next = [term] if kind == f.AT else [], False
        elif self.expect is not NOTHING:
            if kind != f.NOBODY:
                self._in_address(term)
            self.expect = OTHER
        self.roles.moved_on()
        if kind in (NUMBER, f.ASIDE):
            self._give_back_relations()
        self.relations = ()

    def _relation(self, at: int) -> None:
        term, after = self.terms[at], self.terms[at + 1]
        relation = term.formula.relation
        own_name = after.kind in (f.PARTICLE, INITIAL, CAPITAL, f.SKIPPED) and not after.before & PAUSE
        if self.expect is MORE and not term.before & BREAK:
            last = self.drafts[-1]
            if after.kind == f.PARTICLE and not after.before and self.previous == CAPITAL:
                # "Anne Vane, widow of John Vane" says who she is. He has no part in the book.
                self.expect = NOTHING
                return
            if not term.before & COMMA and (self.previous != f.AND or (last.relations and not own_name)):
                # German puts it last: "Hans Roths Witwe und Erben".
                last.relations = tuple(dict.fromkeys([*last.relations, relation]))
                last.possessive = last.run.parts[-1].word.possessive
                return
        if self.expect is not NOTHING:
            if not self.relations:
                self.relation_trails = (
                    bool(self.drafts) and self.expect is not NAME and self.previous not in (f.AND, f.ARTICLE)
                )
            self._close_address()
            self.relations = tuple(dict.fromkeys([*self.relations, relation]))
            self.expect = NAME

    def _trade(self, at: int) -> None:
        term = self.terms[at]
        trade = term.formula.roles
        if trade and term.after & COLON and (term.before or not at) and self.expect is not MORE:
            self.roles.fix(trade)
            self.expect = NAME
        elif self.expect is not NOTHING and not (
            self.expect is NAME and not term.after and self._person_follows(at)
        ):
            self._close_address()
            if trade and self.drafts:
                last = self.drafts[-1]
                if last.guessed:
                    several = term.word.key in f.load_formulas().plurals
                    for draft in self.listed[-_MOST_WORDS:] if several else [last]:
                        if draft is last or (draft.guessed and not draft.address):
                            draft.roles = with_trade(draft.roles, trade)
                elif last.new_sentence and self.expect is MORE and term.after:
                    last.roles = trade
            self.expect = OTHER
            self.roles.moved_on()

    def _in_address(self, term: Term) -> None:
        if not self.address:
            # In "reprinted at Leith by", the place is not that of the name before.
            self.address_of_next = self.previous == f.VERB and bool(self.roles.waiting & f.PRINTER)
            if starts_address(term, self.expect is MORE):
                self.address = [term]
        elif term.kind != NUMBER or is_house_number(term):
            self.address.append(term)

    def _close_address(self) -> None:
        address, self.address = address_of(self.cell, self.address), []
        if address and not self.address_of_next:
            if self.drafts:
                self.drafts[-1].address = self.drafts[-1].address or address
            elif not self.roles.waiting and self.expect is not OPENING:
                self.early_address = address

    def _name(self, at: int) -> int:
        """Take the name that starts here. Returns where it stops, or 0 if there is none."""
        run = run_at(self.terms, at, self.cased)
        if not run or self._is_preposition(run):
            return 0
        if run.parts[-1].word.possessive and self._keeps_shop(run):
            self.address = []
            self.roles.fix(self.roles.waiting)
            self.roles.waiting = self.roles.now
            self._take(run).possessive = True
            return run.stop
        if self.expect is MORE and glosses(run, self.drafts[-1], self.terms):
            return run.stop
        taken = self._announced(run) if self.expect is NAME else self._unannounced(run)
        if not taken and run.parts[0].kind == INITIAL:
            self.refused = run.stop
        return taken.stop if taken else 0

    def _is_preposition(self, run: Run) -> bool:
        """The "de" of "chez de Luynes" is the name's own, but not that of "veuve de" or "a costa de"."""
        term, before = self.terms[run.first], self.terms[run.first - 1]
        if term.kind != f.PARTICLE:
            return False
        if term.word.shape != LOWER:
            return term.word.key == "of" or (not self.cased and before.kind in (f.RELATION, f.LEAD))
        in_list = self.expect is MORE and before.kind == f.AND
        return (
            len(run.parts) > 1 or run.body or not (in_list or (before.kind == f.AGENT and before.words == 1))
        )

    def _keeps_shop(self, run: Run) -> bool:
        """As in "sold at Mr. Fenn's shop"."""
        shop = self.terms[run.stop].word.key in f.load_formulas().shops
        sold_at = self.roles.waiting & f.BOOKSELLER and self.previous == f.AT
        return bool(sold_at) and (run.titled or (shop and run.personal))

    def _announced(self, run: Run) -> Run | None:
        terms = self.terms
        if self.previous == f.ARTICLE and not (self.relations or run.body or run.firm or run.titled):
            return None
        after = terms[run.stop].kind
        # After a formula, a lone "Lane" or "York" is a surname.
        may_be_place = len(run.parts) > 1 or after == f.STREET or run.parts[0].word.possessive
        if may_be_place and not (run.personal or run.body or after == f.RELATION) and is_place(terms, run):
            return None
        if self.correcting:
            self.correcting = False
            if self.previous == f.CORRECTION and corrects(run, self.drafts[-1], terms):
                self.drafts[-1].correction, self.expect = run, MORE
                return run
            for draft in self.listed:
                draft.stated = draft.roles == self.roles.now or bool(draft.roles & self.roles.now)
            self.roles.just_lead = True
        self._take(run).announced = True
        return run

    def _unannounced(self, run: Run) -> Run | None:
        roles, term = self.roles, self.terms[run.first]
        previous = (
            f.AND
            if self.previous == f.ARTICLE
            and run.body
            and self.expect is OTHER
            and self.terms[run.first - 2].kind == f.AND
            else self.previous
        )
        spot = Spot(self.terms, self.asking, previous, self.expect is MORE, bool(self.address), self.surnames)
        house = next((part.formula.roles for part in run.parts if part.kind == f.BODY), 0)
        by_a_verb = roles.waiting and (
            roles.just_verb or (previous == f.PARTICLE and roles.waiting & f.BOOKSELLER)
        )
        if house and len(run.parts) > 1 and not self.drafts:
            # "At the Minerva Press" names the house where a street would stand.
            self.address = []
            roles.fix(house)
        elif by_a_verb and run.personal and not is_place(self.terms, run):
            self.unclear |= roles.just_verb
            roles.fix(roles.waiting)
        elif belongs_to_a_place(run, spot):
            return None
        elif not roles.lead and (self.expect is OPENING or term.before & COLON or not self.drafts):
            sure_start = self.expect is OPENING or term.before & COLON
            after = self.terms[run.stop]
            tradesman = after.kind == f.TRADE and after.formula.roles and not after.before
            found = bare_name(run, spot, self.cased) if sure_start or run.personal or tradesman else None
            if not found or not (
                sure_start or stands_apart(run, spot) or self.terms[run.stop].kind == f.TRADE
            ):
                self.unclear |= run.personal and not (run.initials or self.address)
                return None
            run = found
            alone = not (run.personal or self.previous or self.terms[run.stop].kind != END)
            self.unclear |= alone and not (run.body or run.keys in self.asking.known.roles)
            if roles.waiting:
                roles.fix(roles.waiting)
        elif not stands_apart(run, spot):
            whole = len(run.parts) > 1 and not run.initials
            if not whole or run.keys not in self.asking.known.roles:
                self.unclear |= (
                    whole
                    and run.personal
                    and previous != f.TRADE
                    and (run.parts[0].kind == INITIAL or not self.address)
                )
                return None
        elif not goes_on_the_list(run, spot):
            return None
        draft = self._take(run)
        draft.announced = spot.direct and previous == f.AND and run.personal
        draft.new_sentence = previous != f.AND and not term.before & COMMA
        return run

    def _take(self, run: Run) -> Draft:
        self._close_address()
        roles = self.roles
        # In "apud viduam & Ioannem Vanum" the widow has no name.
        relations = () if self.previous == f.AND else self.relations
        draft = Draft(run, roles.now, roles.guessed, relations, self.early_address)
        if roles.just_lead:
            self.listed, self.surnames = [], False
        lone = len(run.parts) == 1 and not (run.initials or run.firm or run.parts[0].word.forename)
        self.surnames |= lone and not self.relations
        self.listed.append(draft)
        self.drafts.append(draft)
        roles.moved_on()
        self.expect, self.relations, self.early_address, self.formula_trails = MORE, (), "", False
        return draft
