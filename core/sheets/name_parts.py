"""Putting a new name into the parts that a format keeps the old one in: subfields, slashes or elements."""

import re
from collections.abc import Sequence
from itertools import groupby

from rapidfuzz.fuzz import ratio
from rapidfuzz.utils import default_process

# Smyth and Smith score 80, Iohn and John 75, and unrelated words seldom half.
_ALIKE = 55
_DATED = re.compile(r"(.+?)(?:, ((?:[^\W\d]+\.? )?-?\d{3,4}\b[^,()]*)| \((\d{3,4}\??-[^()]*)\))")


def without_dates(name: str) -> tuple[str, str]:
    """A list's "Lee, Ann, 1600-1650" as a name and its dates, for a file that keeps the two apart."""
    found = _DATED.fullmatch(name)
    return (found[1], found[2] or found[3]) if found else (name, "")


def shared_out(parts: Sequence[str], name: str) -> list[str]:
    """The words of `name`, each in the part that had its like. They may change order between parts."""
    words = name.split()
    old = [(part, word) for part, text in enumerate(parts) for word in text.split()]
    likeness = sorted(
        (-ratio(word, was, processor=default_process), abs(at - old_at), at, old_at)
        for at, word in enumerate(words)
        for old_at, (_, was) in enumerate(old)
    )
    part_of: dict[int, int] = {}
    used = set()
    for score, _, at, old_at in likeness:
        if -score >= _ALIKE and at not in part_of and old_at not in used:
            part_of[at] = old[old_at][0]
            used.add(old_at)
    emptied = sorted({part for part, _ in old} - {*part_of.values()})
    runs = [list(run) for matched, run in groupby(range(len(words)), part_of.__contains__) if not matched]
    for run in runs:
        before, after = part_of.get(run[0] - 1), part_of.get(run[-1] + 1)
        # New words take the places of those that have gone, or else stay with their neighbour.
        free = [p for p in emptied if (before is None or p > before) and (after is None or p < after)]
        free = free[: len(run)] or [next((part for part in (before, after) if part is not None), 0)]
        part_of |= zip(run, free[:1] * (len(run) - len(free)) + free, strict=True)
    return [" ".join(word for at, word in enumerate(words) if part_of[at] == p) for p in range(len(parts))]


def shared_in_order(parts: Sequence[str], name: str) -> list[str]:
    """Parts that read as `name`, one after another. If the words change order, the first has all."""
    shared = shared_out(parts, name)
    return shared if " ".join(filter(None, shared)) == name else [name, *[""] * (len(parts) - 1)]
