"""Surnames that several names of a list share: "T. and R. Cotes"."""

from itertools import pairwise

from namefold.core.mentions.imprints.formulas import AND
from namefold.core.mentions.imprints.known import Asking
from namefold.core.mentions.imprints.names import Draft
from namefold.core.mentions.imprints.terms import BREAK, DOT, Term


def share_surnames(drafts: list[Draft], terms: list[Term], asking: Asking) -> None:
    """Give each name that is only forenames the surname that follows, and the family one relation and address."""
    for later, draft in pairwise(reversed(drafts)):
        whole = later.surname_from or later
        between = terms[draft.run.stop : later.run.first]
        next_to_it = len(between) < 2 and all(term.kind == AND for term in between)
        if not next_to_it or terms[draft.run.stop].before & BREAK or later.relations:
            continue
        if len(whole.run.parts) > 1 and not whole.run.initials and _lacks_surname(draft, whole, asking):
            draft.surname_from, draft.address = whole, whole.address
            if draft.guessed:
                draft.roles = whole.roles
    for draft, later in pairwise(drafts):
        if draft.surname_from:
            later.relations = draft.relations


def _lacks_surname(draft: Draft, whole: Draft, asking: Asking) -> bool:
    run, surname = draft.run, whole.run.parts[-1].word.key
    first = run.parts[0]
    if run.firm or run.body or run.titled or whole.run.body:
        return False
    if len(run.parts) == 1:
        key = first.word.key
        if len(key) == 1 or first.word.forename or first.after & DOT:
            return True
        # Latin and foreign forenames are not all in the tables, but a lone surname seldom precedes a full name.
        known = asking.known
        return key in known.forenames or (whole.run.parts[0].word.forename and (key,) not in known.roles)
    if not run.initials:
        return False
    # Two initials are mostly a whole name, unless the column knows a relative and never these alone.
    if len(run.parts) > 2:
        return len(whole.run.parts[0].word.key) == 1
    return first.end + 1 < run.parts[1].start and all(
        (key, surname) in asking.known.initialled for key in run.keys
    )
