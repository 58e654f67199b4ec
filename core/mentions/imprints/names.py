"""The names found in one imprint, and how each is written out."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from namefold.core.mentions.imprints.formulas import CORRECTION, SIC, key_of, load_formulas, role_names
from namefold.core.mentions.imprints.runs import Run
from namefold.core.mentions.imprints.terms import CLOSE, OPEN, Term

STATED = "stated"
"""The role of a name that the imprint gives, where the cataloguer says who it really was."""

_EDITORIAL = re.compile(
    r"[\[(](?:sic|!)[\])]|\.(?=\[[a-z]{3})|(?<=[^\W\d]{3})\]\.(?= )|[\[\]?<>]", re.IGNORECASE
)
_ALIKE = 0.6
_LONGEST_WORD = 40


class ImprintName(NamedTuple):
    """`start` and `end` bound its letters. `spelling` leaves out the relation, such as "widow of"."""

    start: int
    end: int
    spelling: str
    role: str
    relation: str = ""
    address: str = ""


@dataclass(slots=True)
class Draft:
    """A name while its imprint is being read. With `guessed`, the formula left its roles open.

    `name_from` is the father in "John Vane Senior and Junior", `surname_from` the R. of "T. and R. Vane".
    """

    run: Run
    roles: int
    guessed: bool
    relations: tuple[str, ...] = ()
    address: str = ""
    announced: bool = False
    name_from: "Draft | None" = None
    surname_from: "Draft | None" = None
    correction: Run | None = None
    stated: bool = False
    possessive: bool = False
    new_sentence: bool = False


def plain(text: str) -> str:
    """Without the cataloguer's marks."""
    return " ".join(_EDITORIAL.sub("", text).split())


def corrects(run: Run, draft: Draft, terms: list[Term]) -> bool:
    """Whether the run after an "i.e." spells the name before it better, and does not name someone else."""
    if run.first != draft.run.stop + 1 or terms[draft.run.stop].kind != CORRECTION:
        return False
    old, new = draft.run.keys[-1], run.keys[-1]
    return len(run.parts) == 1 or new[0] == old or Levenshtein.normalized_similarity(old, new) >= _ALIKE


def glosses(run: Run, draft: Draft, terms: list[Term]) -> bool:
    """Whether a name in brackets only translates the one before it: "Petrum Vanum [Pierre Vane]"."""
    return (
        run.first == draft.run.stop
        and terms[run.first].before == OPEN
        and bool(terms[run.stop].before & CLOSE)
        and not run.initials
        and Levenshtein.normalized_similarity(draft.run.keys[-1], run.keys[-1]) >= _ALIKE
    )


def written(cell: str, terms: list[Term], draft: Draft) -> ImprintName:
    start, end = _bounds(cell, terms, draft.run)
    end -= 2 * draft.possessive
    spelling = plain(cell[start:end]) or cell[start:end]
    if draft.correction:
        run = draft.correction
        kept = draft.run.parts[max(len(draft.run.parts) - len(run.parts), 0)]
        right, last = _bounds(cell, terms, run)
        spelling = plain(f"{cell[start : kept.start]}{cell[right:last]}")
        end = last + cell.startswith(("]", ")"), last)
    if draft.surname_from:
        other = draft.surname_from.run
        if cell.startswith(".", end):
            spelling, end = spelling + ".", end + 1
        spelling += " " + plain(cell[terms[_surname_start(terms, other)].start : other.parts[-1].end])
        spelling += "." * other.initials
    if draft.name_from:
        other = draft.name_from.run
        spelling = f"{plain(cell[terms[other.first].start : other.parts[-1].end])} {spelling}"
    relation = f"{' and '.join(draft.relations)} of" if draft.relations else ""
    return ImprintName(
        start, end, spelling, STATED if draft.stated else role_names(draft.roles), relation, draft.address
    )


def _surname_start(terms: list[Term], run: Run) -> int:
    """The surname is the last word, with the particles before it."""
    before_it = min(run.parts[-2:], key=lambda part: part.start)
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
    formulas, key = load_formulas(), key_of(text.replace(".", " ").rpartition(" ")[2][-_LONGEST_WORD:])
    shortened = len(key) == 1 or key in formulas.abbreviations or key.endswith(formulas.shortened_endings)
    return start, end + (shortened and cell.startswith(".", end))
