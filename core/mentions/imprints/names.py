"""The names found in one imprint, and how each is written out."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from namefold.core.mentions.imprints.formulas import BOOKSELLER, PRINTER, PUBLISHER, SIC, role_names
from namefold.core.mentions.imprints.known import Asking
from namefold.core.mentions.imprints.runs import Run
from namefold.core.mentions.imprints.terms import DOT, INITIAL, Term

STATED = "stated"
"""The role of a name that the imprint gives, where the cataloguer says who it really was."""

_EDITORIAL = re.compile(r"[\[(](?:sic|!)[\])]|[\[\]?<>]", re.IGNORECASE)
_SHORTENED = 4


class Name(NamedTuple):
    """`start` and `end` bound its letters. `spelling` leaves out the relation, such as "widow of"."""

    start: int
    end: int
    spelling: str
    role: str
    relation: str = ""
    address: str = ""


@dataclass(slots=True)
class Draft:
    """A name while its imprint is being read. With `guessed`, the formula left its roles open."""

    run: Run
    roles: int
    guessed: bool
    announced: bool
    relations: tuple[str, ...] = ()
    address: str = ""
    surname_from: "Draft | None" = None
    correction: Run | None = None
    stated: bool = False
    possessive: bool = False
    new_sentence: bool = False


def plain(text: str) -> str:
    """Without the cataloguer's marks."""
    return " ".join(_EDITORIAL.sub("", text).split())


def settle_roles(drafts: list[Draft], asking: Asking) -> None:
    """Narrow the roles that a formula left open, by the other names and then by the rest of the column."""
    given = 0
    for draft in drafts:
        given |= 0 if draft.guessed else draft.roles
    for draft in drafts:
        if not draft.guessed:
            continue
        if given & PUBLISHER and not given & PRINTER and draft.roles != PUBLISHER | BOOKSELLER:
            draft.roles = PRINTER | draft.roles & BOOKSELLER
        elif given & PRINTER:
            draft.roles = draft.roles & ~PRINTER or PUBLISHER
        elif not draft.roles:
            usual = asking.known.roles.get(draft.run.keys)
            draft.roles = usual or (PUBLISHER if draft.run.firm else PRINTER | PUBLISHER)


def written(cell: str, terms: list[Term], draft: Draft) -> Name:
    start, end = _bounds(cell, terms, draft.run)
    end -= 2 * draft.possessive
    spelling = plain(cell[start:end])
    if draft.correction:
        run = draft.correction
        kept = draft.run.parts[max(len(draft.run.parts) - len(run.parts), 0)]
        right, last = _bounds(cell, terms, run)
        spelling = plain(f"{cell[start : kept.start]}{cell[right:last]}")
        end = last + cell.startswith(("]", ")"), last)
    if draft.surname_from:
        other = draft.surname_from.run
        spelling += " " + plain(cell[terms[_surname_start(terms, other)].start : other.parts[-1].end])
    relation = f"{' and '.join(draft.relations)} of" if draft.relations else ""
    return Name(
        start, end, spelling, STATED if draft.stated else role_names(draft.roles), relation, draft.address
    )


def _surname_start(terms: list[Term], run: Run) -> int:
    """The surname is the last word, with the particles before it."""
    before_it = run.parts[-2]
    return next(
        at for at in range(run.first, run.stop) if terms[at].start > before_it.start and terms[at].kind != SIC
    )


def _bounds(cell: str, terms: list[Term], run: Run) -> tuple[int, int]:
    last = terms[run.stop - 1]
    start, end = terms[run.first].start, last.end
    text = cell[start:end]
    if "[" in text or "]" in text:
        # Brackets that open or close within the name belong to it: "B. A[lsop]", "[J]ohn Day".
        if text.rfind("[") > text.rfind("]"):
            end += 1 if cell.startswith("]", end) else 2 if cell.startswith("?]", end) else 0
        if "]" in text.partition("[")[0] and cell.endswith("[", 0, start):
            start -= 1
    is_ending = last is not run.parts[-1]
    shortened = last.word.shape == INITIAL or (
        is_ending and last.end - last.start <= _SHORTENED + 3 * (last.words > 1)
    )
    if shortened and last.after & DOT and cell.startswith(".", end):
        end += 1
    return start, end
