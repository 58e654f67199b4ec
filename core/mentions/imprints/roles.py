"""The roles that an imprint's formulas give to the names after them."""

from namefold.core.mentions.imprints.formulas import AGENT, BOOKSELLER, LEAD, PRINTER, PUBLISHER
from namefold.core.mentions.imprints.known import Consulting
from namefold.core.mentions.imprints.names import Draft
from namefold.core.mentions.imprints.terms import Term


class ImprintRoles:
    """`now` is what the next name gets. A verb ("sold") waits for an agent ("by"), unlike a lead ("for")."""

    def __init__(self) -> None:
        self.now = 0
        self.guessed = True
        self.waiting = 0
        self.lead: Term | None = None
        self.just_verb = False
        self.just_lead = False

    def verb(self, term: Term) -> None:
        """Formulas with no name between them add up: "printed for, and sold by"."""
        before = self.waiting if self.just_verb else self.now if self.just_lead else 0
        self.waiting = term.formula.roles | before
        self.just_verb, self.just_lead = True, False

    def leading(self, term: Term, after_and: bool) -> None:
        own = term.formula.roles
        before = self.now if self.just_lead and after_and else 0
        repeats = self.lead is not None and self.lead.kind == AGENT and self.lead.word.key == term.word.key
        if term.kind == LEAD:
            # "Published for" says two things, but "printed for" only one.
            verb = self.waiting & ~PRINTER if self.just_verb else 0
            self.now, self.guessed = own | before | verb, False
            self.waiting = 0 if self.waiting & own else self.waiting
        elif self.waiting:
            self.fix(self.waiting | before)
        elif not repeats and (after_and or not self.just_lead):
            self.now, self.guessed = own | before, own.bit_count() > 1
        self.lead, self.just_lead, self.just_verb = term, True, False

    def fix(self, roles: int) -> None:
        """Start a new list of names with these roles."""
        self.now, self.guessed, self.waiting, self.just_lead = roles, False, 0, True

    def unspent(self) -> int:
        """The roles of the last formula, if no name has taken them."""
        return self.waiting or (self.now if self.just_lead else 0)

    def moved_on(self) -> None:
        self.just_verb = self.just_lead = False


def with_trade(roles: int, trade: int) -> int:
    """What a trade after a name makes of roles that were open: "apud ... bibliopolam"."""
    return trade | (PUBLISHER if roles or trade == BOOKSELLER else 0)


def settle_roles(drafts: list[Draft], asking: Consulting) -> None:
    """Narrow the roles that were left open, by the other names and then by the rest of the column."""
    given = 0
    for draft in drafts:
        given |= 0 if draft.guessed else draft.roles
    publisher_seen = False
    for draft in drafts:
        if not draft.guessed:
            publisher_seen |= bool(draft.roles & PUBLISHER)
            continue
        if given & PRINTER:
            draft.roles = draft.roles & ~PRINTER or PUBLISHER
        elif given & PUBLISHER:
            # The printer comes before the publisher, and the seller after.
            draft.roles = BOOKSELLER if draft.roles & BOOKSELLER and publisher_seen else PRINTER
        elif not draft.roles:
            usual = asking.known.roles.get(draft.run.keys)
            draft.roles = usual or (PUBLISHER if draft.run.firm else PRINTER | PUBLISHER)
