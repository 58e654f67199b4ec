"""Where two people's decisions about one field contradict each other, and what makes either side win.

Decisions are replayed in order of time, so a side wins by saying its part once more, last.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from namefold.core.base.array_steps import components, count_pairs, pack
from namefold.core.base.arrays import Ints
from namefold.core.review.decisions import OTHER_YEARS, Clause, Decision, Kind
from namefold.core.review.rulings import FREE, Rulings
from namefold.core.review.wording import named, names_in_words

_OURS, _THEIRS = 0, 1
_LABELS = {Kind.RENAME: "The name of", Kind.NOTE: "The note on", Kind.MATCH: "The authority entry of"}


@dataclass(frozen=True, eq=False)
class Side:
    """If a side is chosen, `says` and `sets` are decided anew and `withdraws` are taken back."""

    text: str
    author: str
    made: str
    says: tuple[Clause, ...] = ()
    withdraws: tuple[str, ...] = ()
    sets: tuple[tuple[str, Any], ...] = ()


@dataclass(frozen=True, eq=False)
class Conflict:
    about: str
    ours: Side
    theirs: Side
    field_id: str = ""


@dataclass(frozen=True, eq=False)
class OfferedDecisions:
    """`count` new decisions from elsewhere, and their conflicts with the project's own.

    `lost` lists the decisions about rows that only one of two versions of a spreadsheet has.
    """

    count: int
    conflicts: Sequence[Conflict]
    make: Callable[[Sequence[tuple[Conflict, Side]]], Decision]
    lost: Sequence[str] = ()

    def decision(self, take_theirs: Sequence[bool] = ()) -> Decision | None:
        """One step of undo, given a choice for each conflict; None if there is nothing new."""
        chosen = [
            (conflict, conflict.theirs if theirs else conflict.ours)
            for conflict, theirs in zip(self.conflicts, take_theirs, strict=True)
        ]
        return self.make(chosen) if self.count else None


def settling(winners: Iterable[Side], rulings: Rulings) -> tuple[Clause, ...]:
    """The winners' clauses, in an order and a form in which none undoes another."""
    clauses = [clause for side in sorted(winners, key=lambda side: side.made) for clause in side.says]
    catalogue = rulings.catalogue
    joined = [np.array(catalogue.resolve(c.parts[0]), int) for c in clauses if c.kind is Kind.SAME]
    settled = [clause for clause in clauses if clause.kind is Kind.SAME]
    for clause in clauses:
        if clause.kind is Kind.DIFFERENT:
            # Whoever a winner joined to these, and this clause does not name, stays with the largest part.
            parts = sorted((np.array(catalogue.resolve(part), int) for part in clause.parts), key=len)
            every = np.concatenate(parts)
            others = (np.setdiff1d(piece, every) for piece in joined if np.isin(parts[-1], piece).any())
            parts[-1] = np.unique(np.concatenate([parts[-1], *others]))
            settled.append(Clause(clause.kind, tuple(map(catalogue.members, parts))))
    return (*settled, *(clause for clause in clauses if clause.kind not in (Kind.SAME, Kind.DIFFERENT)))


def side_of(decisions: Iterable[Decision], text: str = "", **remedy: Any) -> Side:
    listed = sorted({each.id: each for each in decisions}.values(), key=lambda each: each.made)
    words = text or "; ".join(dict.fromkeys(each.label for each in listed))
    return Side(words, listed[-1].author, listed[-1].made, **remedy)


def find_conflicts(ours: Rulings, theirs: Rulings, shared: Collection[str], field_id: str) -> list[Conflict]:
    """Both rulings are on one catalogue. `shared` holds the ids of the decisions that both sides have."""
    sides = _Party(ours, shared), _Party(theirs, shared)
    if not all(side.new for side in sides):
        return []
    found = [*_joined_and_parted(sides), *_moves(sides), *_links(sides), *_marks(sides), *_no_names(sides)]
    return [Conflict(about, mine, yours, field_id) for about, mine, yours in found]


class _Party:
    """One side's rulings, and those of its clauses that the other has not seen."""

    def __init__(self, rulings: Rulings, shared: Collection[str]) -> None:
        self.rulings = rulings
        self.new = {n for n, (decision, _) in enumerate(rulings.clauses) if decision.id not in shared}
        self.pieces: list[tuple[int, Ints]] = []
        """What still holds of each new SAME clause."""
        for number in sorted(self.new):
            if rulings.clauses[number][1].kind is Kind.SAME and len(mentions := self.mentions(number)):
                bond = rulings.bond[mentions]
                self.pieces += [(number, mentions[bond == each]) for each in np.unique(bond).tolist()]

    def mentions(self, number: int) -> Ints:
        resolve = self.rulings.catalogue.resolve
        return np.array(
            [m for part in self.rulings.clauses[number][1].parts for m in resolve(part)], np.int64
        )

    def decision(self, number: int) -> Decision:
        return self.rulings.clauses[number][0]

    def key(self, number: int) -> str:
        decision, clause = self.rulings.clauses[number]
        return f"{decision.id}/{decision.clauses.index(clause)}"

    def parts(self, number: int, mentions: Ints) -> Ints:
        """The part of a DIFFERENT clause that each mention is still in, or a number of no part."""
        sides, which = np.unique(self.rulings.side[mentions], return_inverse=True)
        return np.take([self.rulings.sides[side].get(number, _NO_PART) for side in sides.tolist()], which)

    def same(self, mentions: Ints) -> Clause:
        return Clause(Kind.SAME, (self.rulings.catalogue.members(np.unique(mentions)),))

    def names(self, mentions: Ints) -> str:
        known = self.rulings.catalogue.mentions
        spellings, counts = np.unique(known.spelling[mentions], return_counts=True)
        commonest = spellings[np.argsort(-counts, kind="stable")].tolist()
        return names_in_words(named([known.spellings[spelling] for spelling in commonest]))


_NO_PART = 1 << 30
_Found = Iterator[tuple[str, Side, Side]]


def _connected(sides: Sequence[_Party]) -> Ints:
    """The mentions that would be one if all that either side has newly joined were joined."""
    ours, theirs = (side.rulings.bond for side in sides)
    both = np.flatnonzero((ours != FREE) & (theirs != FREE))
    _, first, which = np.unique(pack(ours[both], theirs[both]), return_index=True, return_inverse=True)
    pieces = [piece for side in sides for _, piece in side.pieces]
    heads = [np.full(len(piece), piece[0]) for piece in pieces]
    return components(
        len(ours), np.concatenate([both, *pieces]), np.concatenate([both[first][which], *heads])
    )


def _joined_and_parted(sides: Sequence[_Party]) -> _Found:
    whole = _connected(sides)
    pieces: defaultdict[tuple[int, int], list[tuple[int, Ints]]] = defaultdict(list)
    for who, side in enumerate(sides):
        for number, piece in side.pieces:
            pieces[who, int(whole[piece[0]])].append((number, piece))
    their_numbers = {
        sides[_THEIRS].key(n): n
        for n, (_, clause) in enumerate(sides[_THEIRS].rulings.clauses)
        if clause.kind is Kind.DIFFERENT and n not in sides[_THEIRS].new
    }
    for who, side in enumerate(sides):
        other = sides[1 - who]
        for number, (decision, clause) in enumerate(side.rulings.clauses):
            old = number not in side.new
            if clause.kind is not Kind.DIFFERENT or clause.value == OTHER_YEARS or (old and who == _THEIRS):
                continue
            twin = their_numbers.get(side.key(number)) if old else None
            if (old and twin is None) or not len(mentions := side.mentions(number)):
                continue
            for top in _contested(whole[mentions], side.parts(number, mentions)):
                within = np.flatnonzero(whole == top)
                mine, yours = pieces[who, top], pieces[1 - who, top]
                if not yours:
                    continue
                about = f"Whether these are the same: {side.names(within)}"
                if twin is None:
                    joining = side_of(
                        (other.decision(n) for n, _ in yours),
                        _joining_in_words(other, yours),
                        says=tuple(other.same(piece) for _, piece in yours),
                        withdraws=(decision.id,) * (decision.verb == "move"),
                    )
                    found = _parting(side, number, within, [decision], other, yours), joining
                elif mine and _contested(
                    whole[at := mentions[whole[mentions] == top]], other.parts(twin, at)
                ):
                    # Neither went against what both had decided, but the two together would.
                    found = (
                        _parting(side, number, within, [side.decision(n) for n, _ in mine], other, yours),
                        _parting(other, twin, within, [other.decision(n) for n, _ in yours], side, mine),
                    )
                else:
                    continue
                yield about, found[who], found[1 - who]


def _contested(whole: Ints, part: Ints) -> list[int]:
    named_parts = part != _NO_PART
    tops, _, _ = count_pairs(whole[named_parts], np.unique(part[named_parts], return_inverse=True)[1])
    return sorted(set(tops[1:][tops[1:] == tops[:-1]].tolist()))


def _joining_in_words(side: _Party, pieces: Sequence[tuple[int, Ints]]) -> str:
    """A decision about many groups is cited for this one alone."""
    words = (
        f"Same: {side.names(piece)}" if side.decision(n).bulk else side.decision(n).label
        for n, piece in pieces
    )
    return "; ".join(dict.fromkeys(words))


def _parting(
    side: _Party,
    number: int,
    within: Ints,
    by: Sequence[Decision],
    loser: _Party,
    lost: Sequence[tuple[int, Ints]],
) -> Side:
    """A DIFFERENT clause said once more. The loser's name for the whole, or move into it, goes."""
    part = side.parts(number, within)
    parts = [within[part == each] for each in np.unique(part[part != _NO_PART]).tolist()]
    gone = [loser.decision(n).id for n, _ in lost if loser.decision(n).verb == "move"]
    for kind in (Kind.RENAME, Kind.MATCH):
        marks = np.concatenate([np.unique(loser.rulings.marked(kind)[each]) for each in parts])
        spanning = np.flatnonzero(np.bincount(marks[marks != FREE]) > 1).tolist()
        gone += [loser.key(n) for n in spanning if n in loser.new]
    text = f"Different: {' and '.join(map(side.names, parts[:3]))}" if all(each.bulk for each in by) else ""
    clause = Clause(Kind.DIFFERENT, tuple(map(side.rulings.catalogue.members, parts)))
    return side_of(by, text, says=(clause,), withdraws=tuple(gone))


def _moves(sides: Sequence[_Party]) -> _Found:
    """Both moved the same mentions, to two groups that neither takes for one."""
    moves: list[dict[int, tuple[int, Ints]]] = [{}, {}]
    for side, moved in zip(sides, moves, strict=True):
        for number, piece in side.pieces:
            if side.decision(number).verb == "move":
                moved |= dict.fromkeys(piece.tolist(), (number, piece))
    ours, theirs = sides
    seen = set()
    for mention in sorted(moves[_OURS].keys() & moves[_THEIRS].keys()):
        (a, mine), (b, yours) = moves[_OURS][mention], moves[_THEIRS][mention]
        both, common = np.union1d(mine, yours), np.intersect1d(mine, yours)
        agreed = any(len(set(side.rulings.bond[both].tolist())) == 1 for side in sides)
        target = ours.decision(a).arguments["group"] == theirs.decision(b).arguments["group"]
        if (a, b) not in seen and not agreed and not target:
            seen.add((a, b))
            yield (
                f"Where these belong: {ours.names(common)}",
                side_of([ours.decision(a)], withdraws=(theirs.decision(b).id,)),
                side_of([theirs.decision(b)], withdraws=(ours.decision(a).id,)),
            )


def _links(sides: Sequence[_Party]) -> _Found:
    """Of two files, each linked one row to another, where the row can have only one link."""
    ours, catalogue = sides[_OURS], sides[_OURS].rulings.catalogue
    mine, yours = (
        {
            mention: (side.decision(number), set(piece.tolist()))
            for number, piece in side.pieces
            if side.decision(number).verb == "link" and len(piece) > 1
            for mention in piece.tolist()
            if catalogue.batch[mention] == 0 or catalogue.batches[0].once
        }
        for side in sides
    )
    for mention in sorted(mine.keys() & yours.keys()):
        (a, here), (b, there) = mine[mention], yours[mention]
        if here != there:
            yield (
                f"The link of {ours.names(np.array([mention]))}",
                side_of([a], withdraws=(b.id,)),
                side_of([b], withdraws=(a.id,)),
            )


def _marks(sides: Sequence[_Party]) -> _Found:
    for kind, label in _LABELS.items():
        marks = [side.rulings.marked(kind) for side in sides]
        both = np.flatnonzero((marks[_OURS] != FREE) & (marks[_THEIRS] != FREE))
        for numbers in np.c_[count_pairs(marks[_OURS][both], marks[_THEIRS][both])[:2]].tolist():
            values = [side.rulings.clauses[n][1].value for side, n in zip(sides, numbers, strict=True)]
            words = [_value_in_words(kind, value) for value in values]
            if words[0] == words[1] or any(n not in side.new for side, n in zip(sides, numbers, strict=True)):
                continue
            held = [np.flatnonzero(marked == n) for marked, n in zip(marks, numbers, strict=True)]
            common = np.intersect1d(held[0], held[1])
            mine, yours = (
                side_of(
                    [side.decision(n)],
                    text,
                    says=(Clause(kind, (side.rulings.catalogue.members(at),), value),),
                )
                for side, n, text, at, value in zip(sides, numbers, words, held, values, strict=True)
            )
            yield f"{label} {sides[_OURS].names(common)}", mine, yours


def _value_in_words(kind: Kind, value: Any) -> str:
    if kind is Kind.MATCH:
        return f"“{value[0]}”" + f" ({value[1]})" * bool(value[1]) if value else "Not in the list"
    return f"“{value}”" if value else "None"


def _no_names(sides: Sequence[_Party]) -> _Found:
    """One side said that it is no name, the other whose name it is."""
    for who, side in enumerate(sides):
        other, marks = sides[1 - who], side.rulings.marked(Kind.NOT_A_NAME)
        if not (marks != FREE).any():
            continue
        for number, piece in other.pieces:
            piece = piece[other.rulings.marked(Kind.NOT_A_NAME)[piece] == FREE]
            for mark in sorted(set(marks[piece].tolist()) & side.new):
                at = piece[marks[piece] == mark]
                nameless = Clause(Kind.NOT_A_NAME, (side.rulings.catalogue.members(at),))
                found = (
                    side_of([side.decision(mark)], says=(nameless,)),
                    side_of(
                        [other.decision(number)],
                        _joining_in_words(other, [(number, piece)]),
                        says=(other.same(at),),
                    ),
                )
                yield f"Whether this is a name: {side.names(at)}", found[who], found[1 - who]
