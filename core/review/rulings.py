"""What the standing decisions add up to: which mentions are bound together, and which are kept apart.

Decisions are replayed in order. Where a later one contradicts an earlier one it wins, but only for the
mentions that it names, so taking one spelling out of an accepted group leaves the rest accepted.
"""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from enum import IntEnum
from itertools import count

import numpy as np
from rapidfuzz.distance import Indel

from namefold.core.base.array_steps import commonest
from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.review.decisions import OTHER_YEARS, Clause, Decision, Kind

FREE = -1
_TAKING_OUT = ("take out", "move")
_ANSWERING = ("answer", "answers")
"""Of an answer, only what was on screen has been seen: the parts of its ASKED clause after the first two."""
MARKS = (
    *(Kind.UNSURE, Kind.RENAME, Kind.NOTE, Kind.MATCH, Kind.NOT_A_NAME, Kind.ONE_PERSON),
    *(Kind.DIED, Kind.GENERATION, Kind.WIDOW_OF, Kind.SUCCEEDED_BY),
)


class Seen(IntEnum):
    NEVER = 0
    IN_BULK = 1
    SINGLY = 2


Sides = dict[int, int]
"""For each DIFFERENT clause that names a mention, the part it is in."""


def clash(a: Sides, b: Sides) -> bool:
    """Whether some decision keeps the two apart."""
    for clause, part in a.items():  # noqa: SIM110 (faster than any(), and run often for each decision)
        if b.get(clause, part) != part:
            return True
    return False


def nearest(mentions: Mentions, mention: int, choices: Sequence[Ints]) -> int:
    """Which choice of mentions has the closest spelling to this one, and among those the closest year."""
    if len(choices) == 1:
        return 0
    text, year = mentions.spellings[mentions.spelling[mention]], mentions.year[mention]

    def remoteness(choice: Ints) -> tuple[float, float]:
        spelling = mentions.spelling[choice]
        letters, best = min(
            (Indel.normalized_distance(text, mentions.spellings[s]), s) for s in set(spelling.tolist())
        )
        years = mentions.year[choice[spelling == best]]
        years = years[years != UNKNOWN_YEAR]
        return letters, np.abs(years - year).min() if len(years) and year != UNKNOWN_YEAR else np.inf

    return min(range(len(choices)), key=lambda index: remoteness(choices[index]))


class Rulings:
    """Never changed once made: `after` returns a new one.

    A bond is a set of mentions that the user said are the same. All mentions of a bond share their sides.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        size = len(catalogue.mentions)
        self.catalogue = catalogue
        self.decisions: tuple[Decision, ...] = ()
        self.clauses: list[tuple[Decision, Clause]] = []
        self.sides: list[Sides] = [{}]
        self.dropped: frozenset[str] = frozenset()
        # Not NumPy arrays: replay sets a few entries at a time, which these do many times faster.
        self._bond = array("i", [FREE]) * size
        self._side = array("i", [0]) * size
        self._seen = array("i", [Seen.NEVER]) * size
        self._marks = {kind: array("i", [FREE]) * size for kind in MARKS}
        self._bonds: dict[int, list[int]] = {}
        self._bond_clauses: dict[int, tuple[int, ...]] = {}
        self._serial = count()

    @property
    def bond(self) -> Ints:
        """Each mention's bond, or FREE."""
        return np.frombuffer(self._bond, np.int32)

    @property
    def side(self) -> Ints:
        """Each mention's entry in `sides`; 0 where no decision keeps it from anything."""
        return np.frombuffer(self._side, np.int32)

    @property
    def seen(self) -> Ints:
        """How each mention has been judged, as a `Seen`."""
        return np.frombuffer(self._seen, np.int32)

    def marked(self, kind: Kind) -> Ints:
        """For each mention, the entry in `clauses` of the last clause of this kind, or FREE."""
        return np.frombuffer(self._marks[kind], np.int32)

    def marks_by_group(self, group: Ints, kind: Kind) -> dict[int, list[int]]:
        """The clauses of one kind, oldest first, each under the group that holds most of its mentions."""
        marks, found = self.marked(kind), dict[int, list[int]]()
        if len(marked := np.flatnonzero(marks != FREE)):
            numbers, holders = commonest(marks[marked], group[marked])
            for number, holder in zip(numbers.tolist(), holders.tolist(), strict=True):
                found.setdefault(holder, []).append(number)
        return found

    def after(
        self,
        decisions: tuple[Decision, ...],
        dropped: frozenset[str] = frozenset(),
        progress: Progress = silent,
    ) -> "Rulings":
        """The rulings of `decisions` less the `dropped` clauses, built on these where possible."""
        if (decisions, dropped) == (self.decisions, self.dropped):
            return self
        extends = (decisions[: len(self.decisions)], dropped) == (self.decisions, self.dropped)
        rulings = self._copy() if extends else Rulings(self.catalogue)
        fresh = [
            (decision, clause)
            for decision in decisions[len(rulings.decisions) :]
            for number, clause in enumerate(decision.clauses)
            if not dropped or f"{decision.id}/{number}" not in dropped
        ]
        for done, (decision, clause) in enumerate(fresh):
            if done % 500 == 0:
                progress("Applying your decisions", done / len(fresh))
            rulings._apply(decision, clause)
        rulings.decisions, rulings.dropped = decisions, dropped
        return rulings

    def contradicted_by(self, decision: Decision, progress: Progress = silent) -> list[Decision]:
        """The earlier decisions that this one would overrule, oldest first."""
        overruled = set[int]().union(*self.overruled_by([(decision, c) for c in decision.clauses], progress))
        return list(dict.fromkeys(self.clauses[number][0] for number in sorted(overruled)))

    def overruled_by(
        self, said: Sequence[tuple[Decision, Clause]], progress: Progress = silent
    ) -> list[set[int]]:
        """For each of these clauses in turn, the entries in `clauses` that it would overrule."""
        trial, found = self._copy(), []
        for done, (decision, clause) in enumerate(said):
            progress("Checking against earlier decisions", done / len(said))
            earlier = (number for number in trial._apply(decision, clause) if number < len(self.clauses))
            found.append({number for number in earlier if self.clauses[number][1].value != OTHER_YEARS})
        return found

    def binding(self, mention: int) -> tuple[int, ...]:
        """The entries in `clauses` that made a mention's bond."""
        return self._bond_clauses.get(self._bond[mention], ())

    def _copy(self) -> "Rulings":
        twin = copy(self)
        twin.clauses, twin.sides = self.clauses[:], self.sides[:]
        twin._bond, twin._side, twin._seen = self._bond[:], self._side[:], self._seen[:]
        twin._marks = {kind: marks[:] for kind, marks in self._marks.items()}
        twin._bonds, twin._bond_clauses = dict(self._bonds), dict(self._bond_clauses)
        return twin

    def _apply(self, decision: Decision, clause: Clause) -> set[int]:
        """Apply one clause, and return the numbers of those that it overrules."""
        number = len(self.clauses)
        self.clauses.append((decision, clause))
        parts = [self.catalogue.resolve(part) for part in clause.parts]
        if clause.kind in MARKS:
            _fill(self._marks[clause.kind], parts[0], number)
            if clause.kind is Kind.NOT_A_NAME:
                self._see(decision, parts[0])
        elif clause.kind is Kind.SAME:
            if decision.verb not in _ANSWERING:
                self._see(decision, parts[0])
            for kind in (Kind.UNSURE, Kind.NOT_A_NAME):
                _fill(self._marks[kind], parts[0], FREE)
            return self._bind(number, parts[0])
        elif clause.kind is Kind.DIFFERENT:
            for part in parts:
                _fill(self._marks[Kind.UNSURE], part, FREE)
            # What stays behind when something is taken out of a group has not been judged.
            for part in () if decision.verb in _ANSWERING else parts[decision.verb in _TAKING_OUT :]:
                self._see(decision, part)
            return self._part(number, parts)
        elif clause.kind is Kind.ASKED:
            for part in parts[2:]:
                self._see(decision, part)
        return set()

    def _see(self, decision: Decision, mentions: list[int]) -> None:
        if decision.bulk:
            _fill(self._seen, [mention for mention in mentions if not self._seen[mention]], Seen.IN_BULK)
        else:
            _fill(self._seen, mentions, Seen.SINGLY)

    def _bind(self, number: int, mentions: list[int]) -> set[int]:
        if not mentions:
            return set()
        joined = [mention for mention in mentions if self._bond[mention] == FREE]
        reasons = [number]
        for bond in sorted({self._bond[mention] for mention in mentions} - {FREE}):
            joined += self._bonds.pop(bond)
            reasons += self._bond_clauses.pop(bond)
        self._new_bond(joined, tuple(reasons))
        sides: Sides = {}
        overruled: set[int] = set()
        for side in {self._side[mention] for mention in joined}:
            overruled.update(c for c, part in self.sides[side].items() if sides.setdefault(c, part) != part)
        # The joined mentions become a part of their own, still apart from the rest of that decision.
        sides.update(dict.fromkeys(overruled, -1 - number))
        if sides:
            self.sides.append(sides)
            _fill(self._side, joined, len(self.sides) - 1)
        return overruled

    def _part(self, number: int, parts: list[list[int]]) -> set[int]:
        part_of = {mention: index for index, part in enumerate(parts) for mention in part}
        overruled: set[int] = set()
        for bond in sorted({self._bond[mention] for mention in part_of} - {FREE}):
            reasons = self._bond_clauses.pop(bond)
            pieces = self._pieces(self._bonds.pop(bond), part_of, reasons)
            for index, piece in pieces.items():
                self._new_bond(piece, reasons)
                part_of.update(dict.fromkeys(piece, index))
            if len(pieces) > 1:
                overruled.update(self._joining(reasons, part_of) or reasons)
        grown: dict[tuple[int, int], int] = {}
        for mention, index in part_of.items():
            key = self._side[mention], index
            if key not in grown:
                grown[key] = len(self.sides)
                self.sides.append({**self.sides[key[0]], number: index})
            self._side[mention] = grown[key]
        return overruled

    def _joining(self, reasons: tuple[int, ...], part_of: dict[int, int]) -> list[int]:
        """Those SAME clauses that themselves name mentions of several parts."""
        named = {number: self.catalogue.resolve(self.clauses[number][1].parts[0]) for number in reasons}
        return [n for n, mentions in named.items() if len({part_of[m] for m in mentions if m in part_of}) > 1]

    def _followed(self, bond: set[int], part_of: dict[int, int], reasons: tuple[int, ...]) -> dict[int, int]:
        """`part_of`, with the mentions that a SAME clause ties to one part alone."""
        part_of, before = dict(part_of), 0
        said = [bond.intersection(self.catalogue.resolve(self.clauses[n][1].parts[0])) for n in reasons[::-1]]
        while before < len(part_of):
            before = len(part_of)
            for mentions in said:
                if len(parts := {part_of[m] for m in mentions if m in part_of}) == 1:
                    part_of.update(dict.fromkeys(mentions, parts.pop()))
        return part_of

    def _pieces(
        self, bond: list[int], part_of: dict[int, int], reasons: tuple[int, ...]
    ) -> dict[int, list[int]]:
        """Share a bond among the parts. Mentions that nothing ties to a part follow the nearest."""
        if len(reasons) > 1 and not all(mention in part_of for mention in bond):
            part_of = self._followed(set(bond), part_of, reasons)
        pieces: dict[int, list[int]] = defaultdict(list)
        for mention in bond:
            pieces[part_of.get(mention, FREE)].append(mention)
        unnamed = pieces.pop(FREE, [])
        indexes = sorted(pieces, key=lambda index: (-len(pieces[index]), index))
        choices = [np.array(pieces[index]) for index in indexes] if unnamed else []
        mentions = self.catalogue.mentions
        chosen: dict[tuple[int, int], int] = {}
        for mention in unnamed:
            key = mentions.spelling[mention], mentions.year[mention]
            if key not in chosen:
                chosen[key] = indexes[nearest(mentions, mention, choices)]
            pieces[chosen[key]].append(mention)
        return pieces

    def _new_bond(self, mentions: list[int], reasons: tuple[int, ...]) -> None:
        bond = next(self._serial)
        self._bonds[bond], self._bond_clauses[bond] = mentions, reasons
        _fill(self._bond, mentions, bond)


def _fill(target: "array[int]", mentions: list[int], value: int) -> None:
    for mention in mentions:
        target[mention] = value
