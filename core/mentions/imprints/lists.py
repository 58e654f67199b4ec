"""Surnames in a list: one that several names share, as in "T. and R. Cotes", or two in one name."""

from itertools import pairwise

from namefold.core.mentions.imprints.formulas import AND, RELATION, load_formulas
from namefold.core.mentions.imprints.known import Consulting
from namefold.core.mentions.imprints.names import Draft
from namefold.core.mentions.imprints.runs import Run, is_house
from namefold.core.mentions.imprints.terms import BREAK, DOT, Term


def join_surnames(drafts: list[Draft], terms: list[Term]) -> list[Draft]:
    """Make one name of "Juan Gómez y Ortega"."""
    joined = drafts[:1]
    for draft in drafts[1:]:
        last, run = joined[-1], draft.run
        link = terms[last.run.stop]
        second = len(run.parts) == 1 and not run.initials and run.first == last.run.stop + 1
        if (
            second
            and last.run.personal
            and link.word.key in load_formulas().surname_joins
            and not link.before
        ):
            last.run = Run(last.run.first, run.stop, [*last.run.parts, *run.parts], firm=run.firm)
            last.address = draft.address
            last.roles = draft.roles if last.guessed else last.roles
        else:
            joined.append(draft)
    return joined


def share_surnames(drafts: list[Draft], terms: list[Term], asking: Consulting) -> None:
    """Give forenames the surname that follows, and the family one relation and address."""
    for later, draft in pairwise(reversed(drafts)):
        whole = later.surname_from or later
        between = terms[draft.run.stop : later.run.first]
        next_to_it = len(between) < 2 and all(term.kind == AND for term in between)
        next_to_it = next_to_it or [term.kind for term in between] == [AND, RELATION]
        if (
            not next_to_it
            or terms[draft.run.stop].before & BREAK
            or (later.relations and draft.relations)
            or draft.name_from
        ):
            continue
        in_order = whole.run.parts[0].start < whole.run.parts[-1].start
        # "S. and B.G." are two of one family, but "S.T. and B.G." are not.
        has_surname = not whole.run.initials or (draft.run.initials and len(draft.run.parts) == 1)
        if in_order and has_surname and _lacks_surname(draft, whole, asking):
            draft.surname_from, draft.address = whole, whole.address
            if draft.guessed:
                draft.roles = whole.roles
            if whole.run.firm and terms[whole.run.stop - 1].words == 1:
                # "Petri et Pauli Vane fratrum" are two men and no firm.
                whole.run.firm, whole.run.stop = False, whole.run.stop - 1
    for draft, later in pairwise(drafts):
        if draft.surname_from:
            later.relations = later.relations or draft.relations


def _lacks_surname(draft: Draft, whole: Draft, asking: Consulting) -> bool:
    run, surname = draft.run, whole.run.parts[-1].word.key
    first = run.parts[0]
    if run.firm or run.body or run.titled or whole.run.body or is_house(first):
        return False
    if len(run.parts) == 1:
        key = first.word.key
        if len(key) == 1 or first.word.forename or first.after & DOT:
            return True
        # The tables lack many forenames, but a lone surname seldom precedes a full name.
        known = asking.known
        return key in known.forenames or (whole.run.parts[0].word.forename and (key,) not in known.roles)
    if not run.initials:
        # "Gio. Battista & Gio. Bernardo Sessa"
        return (
            len(whole.run.parts) > len(run.parts)
            and len(first.word.key) > 1
            and first.word.key == whole.run.parts[0].word.key
            and all(part.word.forename or part.after & DOT for part in run.parts)
        )
    # Two initials are mostly a whole name, unless the column knows a relative and never these alone.
    if len(run.parts) > 2:
        return len(whole.run.parts[0].word.key) == 1
    return first.end + 1 < run.parts[1].start and all(
        (key, surname) in asking.known.initialled for key in run.keys
    )
